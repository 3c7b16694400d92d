//! Functions that take or give linked lists and binary trees.

use serde_json::Value;
use turnwise_runner::require;

use crate::functions::{stress, verdicts};
use crate::program::Desk;

const TREE: &str = "n: 0..30; root[n]: -9..9 as binary tree";
const MIRROR: &str = "class Solution:
    def mirror(self, root: Optional[TreeNode]) -> Optional[TreeNode]:
        return root and TreeNode(root.val, self.mirror(root.right), self.mirror(root.left))
";

fn texts(report: &Value) -> [&str; 3] {
    ["input", "expected", "actual"]
        .map(|it| report[it].as_str().unwrap_or_else(|| panic!("{report}")).trim())
}

#[test]
#[ignore = "slow"]
fn nodes_pass_between_every_language() {
    require!("py", "java", "cpp", "js", "c", "kt", "ts");
    // It gives a tree with each list as a chain on the left, and the given tree on the right.
    let shape = "k: 0..3; lists: repeat k { m: 0..3; nodes[m]: -9..9 as linked list }; n: 0..9; root[n]: -9..9 as binary tree";
    let desk = Desk::with(&[
        (
            "right.py",
            "def chain(it): return it and TreeNode(it.val, chain(it.next))\ndef join(lists, root): return [chain(it) for it in lists] + [root]",
        ),
        (
            "own.py",
            "class TreeNode:\n  def __init__(self, x): self.val, self.left, self.right = x, None, None\nclass Solution:\n  def join(self, lists, root):\n    def chain(it):\n      if it: node = TreeNode(it.val); node.left = chain(it.next); return node\n    assert root is None or isinstance(root, TreeNode)\n    return [*map(chain, lists), root]",
        ),
        (
            "a.js",
            "const chain = it => it && new TreeNode(it.val, chain(it.next)); var join = function(lists, root) { return [...lists.map(chain), root] }",
        ),
        (
            "a.ts",
            "class ListNode { constructor(public val: number, public next: ListNode | null = null) {} }\nconst chain = (it: ListNode | null): TreeNode | null => it && new TreeNode(it.val, chain(it.next));\nfunction join(lists: Array<ListNode | null>, root: TreeNode | null): (TreeNode | null)[] { return [...lists.map(chain), root] }",
        ),
        (
            "a.java",
            "class Solution { TreeNode chain(ListNode it) { return it == null ? null : new TreeNode(it.val, chain(it.next), null); }\npublic List<TreeNode> join(ListNode[] lists, TreeNode root) { List<TreeNode> all = new ArrayList<>(); for (ListNode it : lists) all.add(chain(it)); all.add(root); return all; } }",
        ),
        (
            "own.java",
            "package p; public class Own { static class TreeNode { int val; TreeNode left, right; TreeNode(int v) { val = v; } }\nTreeNode chain(ListNode it) { if (it == null) return null; TreeNode node = new TreeNode(it.val); node.left = chain(it.next); return node; }\npublic TreeNode[] join(List<ListNode> lists, TreeNode root) { return Stream.concat(lists.stream().map(this::chain), Stream.of(root)).toArray(TreeNode[]::new); } }",
        ),
        (
            "a.cpp",
            "class Solution { TreeNode* chain(ListNode* it) { return it ? new TreeNode(it->val, chain(it->next), nullptr) : nullptr; }\npublic: vector<TreeNode*> join(vector<ListNode*>& lists, TreeNode* root) { vector<TreeNode*> all; for (auto it : lists) all.push_back(chain(it)); all.push_back(root); return all; } };",
        ),
        (
            "own.cpp",
            "struct TreeNode { TreeNode *right, *left; long val; };\nTreeNode* chain(ListNode* it) { return it ? new TreeNode{nullptr, chain(it->next), it->val} : nullptr; }\nvector<TreeNode*> join(vector<ListNode*> lists, TreeNode* root) { vector<TreeNode*> all; for (auto it : lists) all.push_back(chain(it)); all.push_back(root); return all; }",
        ),
        (
            "a.c",
            "struct TreeNode* chain(struct ListNode* it) { if (!it) return NULL; struct TreeNode* node = calloc(1, sizeof *node); node->val = it->val; node->left = chain(it->next); return node; }\nstruct TreeNode** join(struct ListNode** lists, int listsSize, struct TreeNode* root, int* returnSize) { struct TreeNode** all = malloc((listsSize + 1) * sizeof *all); for (int i = 0; i < listsSize; i++) all[i] = chain(lists[i]); all[listsSize] = root; *returnSize = listsSize + 1; return all; }",
        ),
        (
            "a.kt",
            "class Solution {\n  private fun chain(it: ListNode?): TreeNode? = it?.let { node -> TreeNode(node.`val`).apply { left = chain(node.next) } }\n  fun join(lists: Array<ListNode?>, root: TreeNode?): List<TreeNode?> = LinkedList(lists.map(::chain) + root)\n}",
        ),
    ]);
    let solutions =
        ["own.py", "a.js", "a.ts", "a.java", "own.java", "a.cpp", "own.cpp", "a.c", "a.kt"];
    let ran = stress(&desk, &solutions, "right.py", shape, &["--json"]);
    assert_eq!(verdicts(&ran), ["passed"; 9], "{}", ran.stdout);
    assert!(ran.json_lines()[6]["notes"].to_string().contains("Take your copy out"));
}

#[test]
fn a_tree_shrinks_as_a_tree() {
    require!("py");
    let wrong = "class Solution:\n  def mirror(self, root):\n    if root: root.left, root.right = self.mirror(root.right), root.left\n    return root";
    let desk = Desk::with(&[("right.py", MIRROR), ("wrong.py", wrong)]);
    let report =
        stress(&desk, &["wrong.py"], "right.py", TREE, &["--json", "--reveal=input"]).json();
    let [input, expected, actual] = texts(&report);
    assert_eq!(input.matches('0').count(), 3, "{report}");
    assert!(input.starts_with("mirror([0,0,null,") && expected != actual, "{report}");
    let refusal = stress(&desk, &["wrong.py"], "right.py", "n: 1..9; root[n]: 1..9", &[]).refusal();
    assert!(refusal.contains("root[n]: 1..100 as binary tree"), "{refusal}");
}

#[test]
#[ignore = "slow"]
fn a_cycle_is_a_wrong_answer_and_a_shared_node_is_none() {
    require!("py", "java", "cpp", "js");
    let desk = Desk::with(&[
        (
            "right.py",
            "def twice(root: TreeNode) -> TreeNode: return TreeNode(1, root, copy.deepcopy(root))",
        ),
        (
            "a.py",
            "def twice(root):\n  top = TreeNode(1, root, root)\n  if root and root.right: root.right.left = top\n  return top",
        ),
        (
            "a.js",
            "function twice(root) { const top = new TreeNode(1, root, root); if (root?.right) root.right.left = top; return top }",
        ),
        (
            "a.java",
            "class Solution { TreeNode twice(TreeNode root) { TreeNode top = new TreeNode(1, root, root); if (root != null && root.right != null) root.right.left = top; return top; } }",
        ),
        (
            "a.cpp",
            "TreeNode* twice(TreeNode* root) { auto top = new TreeNode(1, root, root); if (root && root->right) root->right->left = top; return top; }",
        ),
    ]);
    let ran = stress(
        &desk,
        &["a.py", "a.js", "a.java", "a.cpp"],
        "right.py",
        TREE,
        &["--json", "--reveal=input"],
    );
    assert_eq!(verdicts(&ran), ["wrong-answer"; 4]);
    for report in ran.json_lines() {
        let expected =
            ["twice([0,null,0])", "[1,0,0,null,0,null,0]", "[1,0,0,null,0,null,0,cycle]"];
        assert_eq!(texts(&report), expected);
        assert!(report["notes"].to_string().contains("has a cycle"), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn a_statements_examples_run_as_they_are_written() {
    require!("py", "java", "cpp", "js");
    let desk = Desk::with(&[
        ("above/1.in", "root = [3,5,1,null,2], p = 2"),
        ("above/1.out", "5"),
        (
            "above.py",
            "def above(root: 'TreeNode', p: 'TreeNode') -> 'TreeNode': return root.left if root.left.right is p else p",
        ),
        (
            "above.js",
            "function above(root, p) { return root.left.right === p ? root.left : p.left }",
        ),
        (
            "above.java",
            "class Solution { TreeNode above(TreeNode root, TreeNode p) { return root.left.right == p ? root.left : p; } }",
        ),
        (
            "above.cpp",
            "TreeNode* above(TreeNode* root, TreeNode* p) { return root->left->right == p ? root->left : p; }",
        ),
        ("cut/1.in", "head = [1,2,3]"),
        ("cut/1.out", "[1]"),
        ("cut/2.in", "head = []"),
        ("cut/2.out", "[]"),
        ("cut.py", "def cut(head):\n  if head: head.next = None"),
        ("cut.js", "function cut(head) { if (head) head.next = null }"),
        (
            "cut.java",
            "class Solution { void cut(ListNode head) { if (head != null) head.cut(); } }",
        ),
        ("ListNode.java", "class ListNode { int val; ListNode next; void cut() { next = null; } }"),
        (
            "cut.cpp",
            "#include \"list.h\"\nvoid cut(ListNode* head) { if (head) head->next = nullptr; }",
        ),
        ("list.h", "struct ListNode { int val; ListNode* next; };"),
    ]);
    for (name, language) in
        ["above", "cut"].into_iter().flat_map(|it| ["py", "js", "java", "cpp"].map(|end| (it, end)))
    {
        let ran = desk.run(&["test", &format!("{name}.{language}"), name]);
        assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
    }
    desk.write("above/1.in", "root = [3,5,1], p = 2");
    assert!(desk.run(&["test", "above.py", "above"]).refusal().contains("cannot take 2"));
    desk.write("above/1.in", "root = [3,null,null,1], p = 3");
    assert!(desk.run(&["test", "above.py", "above"]).refusal().contains("cannot take [3,null"));
}

#[test]
#[ignore = "slow"]
fn a_function_of_a_tree_gets_its_line_and_its_fix_in_every_language() {
    require!("py", "java", "cpp", "js");
    let body = "if (root == null) return 0;\nint left = depth(root.left), right = depth(root.right);\nreturn Math.min(left, right) + 1;";
    let native = body.replace("null", "nullptr").replace("root.", "root->").replace("Math.", "");
    let python = "class Solution:\n  def depth(self, root):\n    if not root: return 0\n    return max(self.depth(root.left), self.depth(root.right)) + 1\n";
    let desk = Desk::with(&[
        ("right.py", python),
        ("a.py", &python.replace("max", "min")),
        ("a.java", &format!("class Solution {{ public int depth(TreeNode root) {{\n{body} }} }}")),
        (
            "a.cpp",
            &format!("class Solution {{ public: int depth(TreeNode* root) {{\n{native} }} }};"),
        ),
        ("a.js", &format!("function depth(root) {{\n{} }}", body.replace("int ", "let "))),
    ]);
    for name in ["a.py", "a.java", "a.cpp", "a.js"] {
        let arguments =
            ["stress", name, "--against=right.py", "--input", TREE, "--seed=1", "--json"];
        let report = desk.run(&[&arguments[..], &["--reveal=fix", "--budget=60"]].concat()).json();
        assert_eq!(report["lines"][0]["line"], 4, "{report}");
        assert!(report["fix"]["after"].as_str().unwrap().contains("max("), "{report}");
    }
}
