//! Classes to design, and calls that share one process.

use turnwise_runner::require;

use crate::functions::{stress, verdicts};
use crate::program::Desk;

const CALLS: &str = "step: 1..3; q: 1..40; repeat q { one of { push x: 0..9; pop; items } }";
const STACK: &str = "class Stack:
    def __init__(self, step: int):
        self.all, self.step = [], step
    def push(self, x: int) -> None:
        self.all.append(x * self.step)
    def pop(self) -> int:
        return self.all.pop()
    def items(self) -> List[int]:
        return self.all
";
const JAVA: &str = "class Stack { ArrayList<Integer> all = new ArrayList<>(); int step;
    public Stack(int step) { this.step = step; }
    public void push(int x) { all.add(x * step); }
    public int pop() { return all.remove(all.size() - 1); }
    public List<Integer> items() { return all; } }";
const CPP: &str = "class Stack { vector<int> all; int step;
public: Stack(int step) : step(step) {}
    void push(int x) { all.push_back(x * step); }
    int pop() { int x = all.back(); all.pop_back(); return x; }
    vector<int> items() { return all; } };";
const JAVASCRIPT: &str = "var Stack = function(step) { this.all = []; this.step = step };
Stack.prototype.items = function() { return this.all };
Stack.prototype.push = function(x) { return this.all.push(x * this.step) };
Stack.prototype.pop = function() { return this.all.pop() };";

#[test]
#[ignore = "slow"]
fn a_class_is_called_in_every_language_without_the_calls_that_the_reference_refuses() {
    require!("py", "java", "cpp", "js", "c", "kt", "ts");
    let desk = Desk::with(&[
        ("a.py", STACK),
        ("a.java", JAVA),
        ("a.cpp", CPP),
        ("a.js", JAVASCRIPT),
        (
            "a.ts",
            "class Stack { private all: number[] = []; constructor(private step: number) {}\npush(x: number): void { this.all.push(x * this.step) } pop(): number { return this.all.pop()! } items(): number[] { return this.all } }",
        ),
        (
            "a.kt",
            "class Stack(val step: Int) {\n  val all = mutableListOf<Int>()\n  fun push(x: Int) { all.add(x * step) }\n  fun pop(): Int = all.removeAt(all.size - 1)\n  fun items(): IntArray = all.toIntArray()\n}",
        ),
        (
            "a.c",
            "typedef struct { int all[99], size, step; } Stack;\nStack* stackCreate(int step) { Stack* obj = calloc(1, sizeof *obj); obj->step = step; return obj; }\nvoid stackPush(Stack* obj, int x) { obj->all[obj->size++] = x * obj->step; }\nint stackPop(Stack* obj) { return obj->all[--obj->size]; }\nint* stackItems(Stack* obj, int* retSize) { *retSize = obj->size; return obj->all; }\nvoid stackFree(Stack* obj) { free(obj); }",
        ),
    ]);
    let others = ["a.java", "a.cpp", "a.js", "a.ts", "a.kt", "a.c"];
    for (reference, solutions) in
        [("a.py", &others[..]), ("a.java", &["a.py"]), ("a.cpp", &["a.py"])]
    {
        let ran = stress(&desk, solutions, reference, CALLS, &["--json"]);
        assert_eq!(verdicts(&ran), vec!["passed"; solutions.len()], "{}", ran.stdout);
        assert!(
            ran.json_lines()[0]["warnings"].to_string().contains("some calls of pop"),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn a_sequence_of_calls_shrinks_and_is_a_test_as_leetcode_writes_it() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", STACK),
        ("wrong.py", &STACK.replace("pop()", "pop(0)")),
        ("tests/.keep", ""),
    ]);
    let options = ["--json", "--reveal=input", "--save", "tests"];
    let report = stress(&desk, &["wrong.py"], "right.py", CALLS, &options).json();
    assert_eq!(
        report["input"], "[\"Stack\",\"push\",\"push\",\"pop\"]\n[[1],[0],[1],[]]\n",
        "{report}"
    );
    assert_eq!(report["expected"], "[null,null,null,1]\n");
    assert!(
        report["notes"].to_string().contains("call 3 after the constructor: pop()"),
        "{report}"
    );
    assert_eq!(["right.py", "wrong.py"].map(|it| desk.run(&["test", it, "tests"]).status), [0, 1]);
    assert_eq!(stress(&desk, &["right.py"], "right.py", CALLS, &["--tests", "tests"]).status, 0);
}

#[test]
fn a_class_that_cannot_be_compared_is_no_pass() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", STACK),
        ("broken.py", &STACK.replace("self.all.pop()", "self.al.pop()")),
        ("short.py", &STACK.replace("def items", "def _items")),
    ]);
    let ran = stress(&desk, &["right.py"], "broken.py", CALLS, &[]);
    assert!(ran.status == 3 && ran.stdout.contains("every call of pop"), "{}", ran.stdout);
    assert!(
        stress(&desk, &["short.py"], "right.py", CALLS, &[])
            .refusal()
            .contains("no method `items`")
    );
    desk.write("program.py", "print(input())");
    assert!(
        stress(&desk, &["right.py"], "program.py", CALLS, &[]).refusal().contains("only one of")
    );
    let starter = "step: 1..100; n: 1..100; repeat n { one of { push x: 1..100; pop; items } }";
    assert!(
        stress(&desk, &["right.py"], "right.py", "step: 1..9", &[]).refusal().contains(starter)
    );
    assert_eq!(stress(&desk, &["right.py"], "right.py", starter, &[]).status, 0);
}

#[test]
#[ignore = "slow"]
fn a_class_gets_its_line_and_its_fix_in_every_language() {
    require!("py", "java", "cpp", "js");
    let desk = Desk::with(&[("right.py", STACK)]);
    for (name, code, line) in
        [("a.py", STACK, 5), ("a.java", JAVA, 3), ("a.cpp", CPP, 3), ("a.js", JAVASCRIPT, 3)]
    {
        desk.write(name, code.replace("x * ", "x + "));
        let arguments =
            ["stress", name, "--against=right.py", "--input", CALLS, "--seed=1", "--json"];
        let report = desk.run(&[&arguments[..], &["--reveal=fix", "--budget=60"]].concat()).json();
        assert_eq!(report["lines"][0]["line"], line, "{report}");
        assert!(report["fix"]["after"].as_str().unwrap().contains("x * "), "{report}");
    }
}

const SUM: &str = "n: 1..20; nums[n]: 0..9";
const STALE: &str = "total = 0\nclass Solution:\n    def add(self, nums):\n        global total\n        for x in nums:\n            total += x\n        return total\n";

#[test]
fn a_global_that_is_not_reset_fails_in_two_calls_on_leetcode_alone() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", "def add(nums): return sum(nums)"),
        ("stale.py", STALE),
        ("tests/.keep", ""),
    ]);
    let run = |more: &[&str]| {
        stress(
            &desk,
            &["stale.py"],
            "right.py",
            SUM,
            &[more, &["--json", "--reveal=input"]].concat(),
        )
        .json()
    };
    let report = run(&["--save", "tests"]);
    assert_eq!(
        [&report["input"], &report["expected"], &report["actual"]],
        ["add([1])\nadd([0])\n", "1\n0\n", "1\n1\n"]
    );
    assert_eq!(run(&["--judge=programmers"])["verdict"], "passed");
    assert_eq!(["right.py", "stale.py"].map(|it| desk.run(&["test", it, "tests"]).status), [0, 1]);
    assert_eq!(stress(&desk, &["right.py"], "right.py", SUM, &["--tests", "tests"]).status, 0);
    // Tests that each pass alone are made together too.
    desk.write("apart/1.in", "nums = [2]");
    desk.write("apart/1.out", "2");
    assert!(desk.run(&["test", "stale.py", "apart"]).stdout.contains("add([2])\n  add([2])"));
}

#[test]
#[ignore = "slow"]
fn a_static_that_is_not_reset_gets_its_line_and_its_fix_in_every_language() {
    require!("py", "java", "cpp", "js");
    let body = "\nfor (int x : nums) total += x;\nreturn total; }";
    let desk = Desk::with(&[
        ("right.py", "def add(nums): return sum(nums)"),
        ("a.py", STALE),
        (
            "a.java",
            &format!("class Solution {{ static int total;\npublic int add(int[] nums) {{{body} }}"),
        ),
        (
            "a.cpp",
            &format!(
                "int total;\nclass Solution {{ public: int add(vector<int>& nums) {{{body} }};"
            ),
        ),
        (
            "a.js",
            &format!(
                "let total = 0;\nvar add = function(nums) {{{}",
                body.replace("int x :", "const x of")
            ),
        ),
    ]);
    for name in ["a.py", "a.java", "a.cpp", "a.js"] {
        let arguments =
            ["stress", name, "--against=right.py", "--input", SUM, "--seed=1", "--json"];
        let report = desk.run(&[&arguments[..], &["--reveal=fix", "--budget=60"]].concat()).json();
        assert_eq!(report["input"], "add([1])\nadd([0])\n");
        assert!(
            report["fix"]["after"].as_str().is_some_and(|it| it.contains("total = 0")),
            "{report}"
        );
    }
}

#[test]
fn a_right_class_that_draws_lots_is_not_blamed() {
    require!("py");
    let code = "class Bag:\n  def __init__(self): self.all = [0]\n  def add(self, x): self.all.append(x)\n  def draw(self): return random.choice(self.all)";
    let desk = Desk::with(&[("a.py", code), ("b.py", &code.replace("random.choice", "max"))]);
    let shape = "q: 1..9; repeat q { one of { add x: 1..9; draw } }";
    let ran = stress(&desk, &["a.py", "b.py"], "a.py", shape, &["--json", "--reveal=input"]);
    assert_eq!(verdicts(&ran), ["inconclusive"; 2], "{}", ran.stdout);
}

#[test]
#[ignore = "slow"]
fn a_reference_that_hangs_on_a_call_blames_nobody() {
    require!("py");
    let hangs = STACK.replace(
        "return self.all.pop()",
        "while not self.all: pass\n        return self.all.pop()",
    );
    let desk = Desk::with(&[("right.py", STACK), ("hangs.py", &hangs)]);
    let refusal = stress(&desk, &["right.py"], "hangs.py", CALLS, &[]).refusal();
    assert!(
        refusal.contains("count(push) > count(pop)") && refusal.contains("\"pop\"]"),
        "{refusal}"
    );
}

#[test]
fn two_names_with_no_comma_are_a_call_only_for_a_class() {
    require!("py");
    let desk = Desk::with(&[("a.py", "print(input())")]);
    let shape = "n: 1..9; repeat n { start end: 1..9 }";
    assert!(stress(&desk, &["a.py"], "a.py", shape, &[]).refusal().contains("comma"));
}
