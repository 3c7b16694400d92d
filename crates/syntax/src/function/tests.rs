use super::*;
use Language::{C, Cpp, Java, JavaScript, Kotlin, Python, TypeScript};

fn find(language: Language, code: &str) -> Option<Function> {
    Function::find(&Tree::parse(language, code).unwrap(), &Wanted::default())
}

/// Such as `f(a: Real 1, b) Void`.
fn outline(language: Language, code: &str) -> String {
    spelt(&find(language, code).unwrap_or_else(|| panic!("{code}")))
}

fn spelt(function: &Function) -> String {
    let spell = |it: &Type| {
        let scalar = match it.scalar {
            Scalar::Integer(_, most) => format!("i{}", most.ilog2() + 2),
            scalar => format!("{scalar:?}"),
        };
        let extents = it.extents.iter().map(|it| format!("+{it:?}"));
        scalar + &"[]".repeat(it.dimensions) + &String::from_iter(extents)
    };
    let parameters = function.parameters.iter().map(|it| match &it.declared {
        Some(declared) => format!("{}: {}", it.name, spell(declared)),
        None => it.name.clone() + if it.is_optional { "?" } else { "" },
    });
    let result = match &function.result {
        _ if function.is_class() => {
            format!("{{ {} }}", Vec::from_iter(function.methods.iter().map(spelt)).join("; "))
        }
        Returns::Value(Some(declared)) => spell(declared),
        other => format!("{other:?}"),
    };
    format!("{}({}) {result}", function.name, parameters.collect::<Vec<_>>().join(", "))
}

#[test]
fn signatures_are_read_in_every_language() {
    for (language, code, expected) in [
        (Python, "def solution(a, k, memo={}):\n  return a", "solution(a, k, memo?) Value(None)"),
        (Python, "def f(a):\n  def g(): return 1\n  a.sort()\n  return", "f(a) Nothing"),
        (
            Python,
            "class Solution:\n  @cache\n  def f(self, g: List[List[str]], x: float) -> None: pass",
            "f(g: Text[][], x: Real) Void",
        ),
        (
            Python,
            "class Solution(object):\n  def f(self, a):\n    '''\n    :type a: List[int]\n    :rtype: None Do not return anything.\n    '''",
            "f(a: i64[]) Void",
        ),
        (
            Java,
            "class Solution { public long solution(final int a[], List<List<Long>> b, char[][] c) {} }",
            "solution(a: i32[], b: i64[][], c: Letter[][]) i64",
        ),
        (
            Cpp,
            "vector<int> solution(const std::vector<vector<bool>> &a, string s) {}",
            "solution(a: Boolean[][], s: Text) i32[]",
        ),
        (
            Cpp,
            "typedef long long ll;\nusing vl = vector<ll>;\nclass Solution { public: static void f(vl& a, unsigned b) {} };",
            "f(a: i64[], b: i33) Void",
        ),
        (Cpp, "#define int long long // wide\nint solution(int n) {}", "solution(n: i64) i64"),
        (Python, "solution = lambda s, k: s[k:]", "solution(s, k) Value(None)"),
        (Python, "def Solution(n): return n", "Solution(n) Value(None)"),
        (JavaScript, "solution = function(n) { return n }", "solution(n) Value(None)"),
        (JavaScript, "const solution = n => n + 1", "solution(n) Value(None)"),
        (
            JavaScript,
            "/**\n * @param {number[]} a\n * @param {character} c\n * @return {void} In place.\n */\nvar f = function(a, c) {};",
            "f(a: Real[], c: Letter) Void",
        ),
    ] {
        assert_eq!(outline(language, code), expected);
    }
    let signature = |language, code| find(language, code).unwrap().signature;
    assert_eq!(
        signature(Python, "def f(a: int,\n  b) -> int: # sum\n  return a"),
        "def f(a: int, b) -> int"
    );
    assert_eq!(signature(JavaScript, "var f = function(a) { return a }"), "var f = function(a)");
}

#[test]
fn the_function_is_told_from_its_helpers() {
    for (language, code) in [
        (Python, "class Solution:\n  def dfs(self, v): pass\n  def f(self, a, b): self.dfs(a)"),
        (Java, "class Solution { int g(int v) {} public int f(int a, int b) {} }"),
        (
            Cpp,
            "int g(int v) {} class Solution { int h(int v) {} public: Solution() {} int f(int a, int b) {} };",
        ),
        (Cpp, "struct Solution { static bool less(int a) {} int f(int a, int b) { g(less); } };"),
        (JavaScript, "function ListNode(val) {} var f = function(a, b) {}"),
        (JavaScript, "class Unused { push(x) {} } var f = function(a, b) {}"),
        (
            C,
            "Q* qCreate() {} int qPeek(Q* q) {} void qFree(Q* q) {} int f(int a, int b) { qCreate(); }",
        ),
        (JavaScript, "function g(v) {} var f = function(a, b) { g(a) }"),
    ] {
        assert_eq!(find(language, code).unwrap().name, "f", "{code}");
    }
    let tree = Tree::parse(Python, "def old(v): pass\ndef f(a, b): pass").unwrap();
    let wanted =
        Wanted { parameters: ["n", "a", "b"].map(String::from).into(), ..Wanted::default() };
    assert_eq!(Function::find(&tree, &wanted).unwrap().name, "f");
}

#[test]
fn a_program_that_reads_its_input_is_no_function() {
    for (language, code, is_function) in [
        (Python, "def solution(n): return n\nprint(solution(int(input())))", false),
        (Python, "import sys\ndef solution(n): print(n)\nfor n in sys.stdin: solution(n)", false),
        (Python, "def solution(): print(1)", false),
        (Python, "def f(n): return n\nprint(f(3))", false),
        (
            Python,
            "import sys\ninput = sys.stdin.readline\ndef solution(n): return n\nprint(solution(3))",
            true,
        ),
        (
            Java,
            "class Solution { int f(int n) {} static void main(String[] a) { new Scanner(System.in); } }",
            false,
        ),
        (Java, "class Solution { int f(int n) {} static void main(String[] a) { f(3); } }", true),
        (Cpp, "int solution(int n) {} int main() { cin >> n; }", false),
        (Cpp, "int solution(int n) {} int main() { cout << solution(3); }", true),
        (Cpp, "int solution(int n) {} int main() { cout << solution(3); cin.get(); }", true),
        (Cpp, "int solution(int n) {} int main() { cout << solution(cin.get()); }", false),
        (Python, "def solution(s):\n  def read(): return s.pop()\n  return read()", true),
        (
            Python,
            "def read(): return os.read(0, 9)\ndef solution(s): pass\nsolution(read())",
            false,
        ),
        (Python, "def solution(s): pass\ninput()\nsolution(input())", false),
        (JavaScript, "function solution(n) {} solution(require('fs').readFileSync(0))", false),
        (JavaScript, "function solution(n) {} require('readline').createInterface({})", false),
    ] {
        assert_eq!(find(language, code).is_some(), is_function, "{code}");
    }
}

#[test]
fn a_java_class_may_be_renamed_or_nested() {
    for (code, class) in [
        ("class A { static int solution(int n) {} static void main(String[] a) {} }", Some("A")),
        ("class A { static class Solution { public int f(int n) {} } }", Some("A$Solution")),
        ("class A { int solution(int n) {} } class Solution { int f(int n) {} }", Some("Solution")),
        ("class A { int f(int n) {} static void main(String[] a) {} }", None),
    ] {
        assert_eq!(find(Java, code).and_then(|it| it.class).as_deref(), class, "{code}");
    }
}

#[test]
fn a_sequence_is_told_by_its_use() {
    let code = "def f(a, b, c, i):\n  for x in a: b[i] = len(set(c)) + i";
    let parameters = find(Python, code).unwrap().parameters;
    assert!(parameters.iter().map(|it| it.is_used_as_sequence).eq([true, true, true, false]));
}

#[test]
fn any_other_type_is_named() {
    for (language, code, name) in [
        (Python, "class Solution:\n  def f(self, head: Optional[Node]): pass", "Optional[Node]"),
        (
            Java,
            "class Solution { public Map<String, Integer> f(int a) {} }",
            "Map<String, Integer>",
        ),
        (C, "int solution(int a[][2], size_t a_len) {}", "int[][2]"),
        (C, "void f(int k, int* a) {}", "int*"),
        (Cpp, "class Solution { public: TreeNode f(int a) {} };", "TreeNode"),
        (Cpp, "int solution(int a[], int n) {}", "int[]"),
        (Cpp, "int solution(vector<pair<int, int>> a) {}", "vector<pair<int, int>>"),
        (JavaScript, "/** @param {_Node} root */\nvar f = function(root) {}", "_Node"),
    ] {
        assert_eq!(find(language, code).unwrap().unsupported_type(), Some(name));
    }
}

#[test]
fn nodes_are_read_from_a_type_or_from_their_use() {
    let typed = "f(a: ListNode[], b: TreeNode) TreeNode";
    for (language, code, expected) in [
        (
            Python,
            "def f(a: List[Optional[ListNode]], b: 'TreeNode') -> TreeNode | None: pass",
            typed,
        ),
        (Java, "class Solution { TreeNode f(ListNode[] a, Solution.TreeNode b) {} }", typed),
        (Cpp, "TreeNode *f(vector<ListNode*>& a, const TreeNode* b) {}", typed),
        (
            TypeScript,
            "export function f(a: Array<ListNode | null>, b: TreeNode | null): TreeNode {}",
            typed,
        ),
        (
            Kotlin,
            "class Solution { fun f(a: Array<ListNode?>, b: TreeNode?): TreeNode? = b }",
            typed,
        ),
        (
            Python,
            "def f(a, b, c): return a.next.val + b.left.val + c.next()",
            "f(a: ListNode, b: TreeNode, c) Value(None)",
        ),
        (
            JavaScript,
            "var f = root => { const g = it => it.left; return g(root) }",
            "f(root: TreeNode) Value(None)",
        ),
        (Python, "def solution(root): return Node(root).left", "solution(root) Value(None)"),
    ] {
        assert_eq!(outline(language, code), expected);
    }
}

#[test]
fn an_array_of_c_takes_its_lengths_with_it() {
    for (code, expected) in [
        (
            "int** f(int** g, int gSize, int* gColSize, int k, int* returnSize, int** returnColumnSizes) {}",
            "f(g: i32[][]+Length+RowLengths, k: i32) i32[][]+Length+RowLengths",
        ),
        (
            "char* f(char* s, int k, char** w, int wSize, int* a, int n) {}",
            "f(s: Text, k: i32, w: Text[]+Length, a: i32[]+Length) Text",
        ),
        (
            "void f(char* s, int sSize, char** b, int bSize, int* bColSize) {}",
            "f(s: Letter[]+Length, b: Letter[][]+Length+RowLengths) Void",
        ),
        (
            "struct ListNode* f(struct ListNode** a, int aSize) {}",
            "f(a: ListNode[]+Length) ListNode",
        ),
        (
            "char** solution(const char* w[], size_t w_len, int** g, size_t g_rows, size_t g_cols, bool on[], size_t on_len) {}",
            "solution(w: Text[]+Length, g: i32[][]+Length+Width, on: Boolean[]+Length) Text[]+Unknown",
        ),
        (
            "long long* solution(const char*** t, size_t t_rows, size_t t_cols) {}",
            "solution(t: Text[][]+Length+Width) i64[]+Unknown",
        ),
    ] {
        assert_eq!(outline(C, code), expected);
    }
}

#[test]
fn a_class_to_design_is_told_from_its_helpers() {
    let typed = "Sums(k: i32) { add(x: i32) Void; total() i32 }";
    for (language, code, expected) in [
        (
            Python,
            "def g(x): return x\nclass Sums:\n  def __init__(self, k): self.a = Heap()\n  def add(self, x): g(x)\n  def _h(self): pass\nclass Heap:\n  def push(self, x): pass",
            "Sums(k) { add(x) Nothing }",
        ),
        (
            Java,
            "class Node { void f() {} } class Sums { Node n; public Sums(int k) {} public void add(int x) {} int total() {} private int g() {} }",
            typed,
        ),
        (
            Cpp,
            "class Sums { int g() {} public: Sums(int k) : a(k) {} ~Sums() {} void add(int x) {} int total() const {} };",
            typed,
        ),
        (
            Kotlin,
            "class Sums(val k: Int) {\n fun add(x: Int): Unit {}\n fun total(): Int = 1\n private fun g() = 1\n}",
            typed,
        ),
        (
            C,
            "typedef struct { int k; } Sums;\nSums* sumsCreate(int k) {} void sumsAdd(Sums* obj, int x) {} int sumsTotal(Sums* obj) {} void sumsFree(Sums* obj) {}",
            typed,
        ),
        (
            JavaScript,
            "var Sums = function(k) {}; Sums.prototype.add = function(x) { return g(x) }; function g(x) {}",
            "Sums(k) { add(x) Value(None) }",
        ),
        (
            TypeScript,
            "class Sums { constructor(private k: number) {} add = (x: number): void => {} }",
            "Sums(k: Real) { add(x: Real) Void }",
        ),
        (
            Python,
            "class Solution:\n  def __init__(self, w): pass\n  def pick(self): return 1",
            "Solution(w) { pick() Value(None) }",
        ),
        (
            JavaScript,
            "class Heap { push(x) {} } var f = function(a) { return new Heap() }",
            "f(a) Value(None)",
        ),
        (
            Python,
            "class Heap:\n  def push(self, x): pass\nclass Solution:\n  def f(self, a): return 1",
            "f(a) Value(None)",
        ),
    ] {
        assert_eq!(outline(language, code), expected);
    }
}

#[test]
fn a_helper_is_a_function_only_if_it_is_no_program() {
    use Purpose::{Generating, Validating};
    for (purpose, language, code, name) in [
        (Generating, Python, "def word(): return 'a'\ndef make(): return word(), 1", Some("make")),
        (Generating, Python, "def make(seed): return 1\nprint(make(1))", None),
        (Generating, Java, "class Gen { static Object[] make(int seed) {} }", Some("make")),
        (
            Generating,
            Java,
            "class Gen { static int g(int a) {} static void main(String[] a) {} }",
            None,
        ),
        (Validating, Python, "def ok(a): return True\nprint(ok([1]))", Some("ok")),
        (Validating, Python, "from lib import words\ndef ok(word): assert word\nok(words())", None),
        (Validating, Python, "def ok(a): assert a\nok(input())", None),
    ] {
        let wanted = Wanted { purpose, parameters: vec!["a".into()], ..Wanted::default() };
        let found = Function::find(&Tree::parse(language, code).unwrap(), &wanted);
        assert_eq!(found.map(|it| it.name).as_deref(), name, "{code}");
    }
}

#[test]
fn an_interactive_solution_is_told_by_its_questions() {
    for (language, code, is_interactive) in [
        (Python, "def f(n): return isBadVersion(n)", true),
        (Cpp, "int guess(int n); int f(int n) { return guess(n); }", true),
        (Python, "def f(n):\n  def guess(x): return x\n  return guess(n) + self.knows(n)", false),
        (Cpp, "int f(int n) { auto guess = [](int x) { return x; }; return guess(n); }", false),
        (Python, "while True:\n  print('?', m, flush=True)\n  r = input()", true),
        (Cpp, "int main() { cout << \"? \" << m << endl; cin >> r; }", true),
        (
            Cpp,
            "int main() { while (cin >> s) { if (s == \"?\") cout << 1 << endl; cin >> r; } }",
            false,
        ),
        (Python, "print('?')\nr = input()", false),
    ] {
        let tree = Tree::parse(language, code).unwrap();
        assert_eq!(
            judges_function(&tree).is_some() || asks_its_judge(&tree),
            is_interactive,
            "{code}"
        );
    }
}
