//! Function-style solutions.

use serde_json::{Value, json};
use turnwise_runner::require;

use crate::program::{Desk, Ran};

const LIST: &str = "n: 1..50; numbers[n]: -9..9; k: 0..100";
const SCALED: &str = "def solution(numbers, k):\n    return [x * k for x in numbers]\n";

fn stress(desk: &Desk, solutions: &[&str], reference: &str, shape: &str, more: &[&str]) -> Ran {
    let options = ["--against", reference, "--input", shape, "--seed", "1", "--cases", "60"];
    desk.run(&[&["stress"], solutions, &options, more].concat())
}

fn verdicts(ran: &Ran) -> Vec<Value> {
    assert_ne!(ran.status, 2, "{}", ran.stderr);
    ran.json_lines().iter().map(|it| it["verdict"].clone()).collect()
}

#[test]
#[ignore = "slow"]
fn every_type_passes_between_every_language() {
    require!("py", "java", "cpp", "js");
    let shape = r#"n: 0..4; big[n]: -10^15..10^15; x: -9.50..9.50; on: true | false
        s: [a"\\ ,\]]{0..6}
        h, w: 1..3; grid[h][w]: [.#]
        q: 0..3; rows: repeat q { l: 1..9, r: l..9 }"#;
    let desk = Desk::with(&[
        (
            "a.py",
            "def solution(big, x, on, s, grid, rows):\n  print('debug')\n  return [[str(v) for v in big], [s, 'yes' if on else '아니오', str(round(x * 100))], [r[::-1] for r in grid], [str(r - l) for l, r in rows]]",
        ),
        (
            "b.js",
            "function solution(big, x, on, s, grid, rows) { console.log('debug'); return [big.map(String), [s, on ? 'yes' : '아니오', `${Math.round(x * 100)}`], grid.map(r => [...r].reverse().join('')), rows.map(([l, r]) => `${r - l}`)] }",
        ),
        (
            "c.java",
            r#"class Solution { public List<List<String>> mix(long[] big, double x, boolean on, String s, char[][] grid, List<List<Integer>> rows) {
            System.out.println("debug");
            return Arrays.asList(Arrays.stream(big).mapToObj(v -> "" + v).collect(Collectors.toList()),
                Arrays.asList(s, on ? "yes" : "아니오", "" + new Pair<>(Math.round(x * 100), 0).getKey()),
                Arrays.stream(grid).map(r -> new StringBuilder(new String(r)).reverse().toString()).collect(Collectors.toList()),
                rows.stream().map(r -> "" + (r.get(1) - r.get(0))).collect(Collectors.toList())); } }"#,
        ),
        (
            "d.cpp",
            r#"typedef long long ll;
            class Solution { public: vector<vector<string>> mix(vector<ll>& big, double x, bool on, string s, vector<vector<char>>& grid, const vector<vector<int>>& rows) {
            cout << "debug" << endl; printf("debug");
            vector<vector<string>> all = {{}, {s, on ? "yes" : "아니오", to_string(lround(x * 100))}, {}, {}};
            for (ll v : big) all[0].push_back(to_string(v));
            for (auto& r : grid) all[2].emplace_back(r.rbegin(), r.rend());
            for (auto& r : rows) all[3].push_back(to_string(r[1] - r[0]));
            return all; } };"#,
        ),
    ]);
    let ran = stress(&desk, &["b.js", "c.java", "d.cpp"], "a.py", shape, &["--json"]);
    assert_eq!(verdicts(&ran), ["passed"; 3], "{}", ran.stdout);
}

#[test]
fn a_counterexample_is_a_call_with_results_as_the_site_writes_them() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", SCALED),
        (
            "wrong.py",
            "def solution(numbers, k):\n    print('k is', k)\n    return sorted(x * k for x in numbers)\n",
        ),
        (
            "leet.py",
            "class Solution:\n    def scale(self, numbers: List[int], k: int) -> List[int]:\n        return deque(sorted(x * k for x in numbers))\n",
        ),
    ]);
    let reports =
        stress(&desk, &["wrong.py", "leet.py"], "right.py", LIST, &["--json"]).json_lines();
    let texts = |report: &Value| {
        ["input", "expected", "actual"].map(|it| report[it].as_str().unwrap().trim().to_owned())
    };
    assert_eq!(texts(&reports[0]), ["solution([1, 0], 1)", "[1, 0]", "[0, 1]"]);
    assert_eq!(texts(&reports[1]), ["scale([1,0], 1)", "[1,0]", "[0,1]"]);
    let text = stress(&desk, &["wrong.py"], "right.py", LIST, &[]).stdout;
    assert!(
        text.contains("Your result\n  [0, 1]\n   ^\n") && text.contains("count\n  k is 1\n"),
        "{text}"
    );
    assert!(text.contains("several right answers"), "{text}");
}

#[test]
#[ignore = "slow"]
fn an_argument_that_is_changed_in_place_is_the_result() {
    require!("py", "java", "cpp", "js");
    let desk = Desk::with(&[
        ("right.js", "var flip = function(k, numbers) { numbers.reverse(); };"),
        (
            "a.java",
            "class Solution { public void flip(int k, int[] numbers) { for (int i = 0, j = numbers.length - 1; i < j; i++, j--) { int t = numbers[i]; numbers[i] = numbers[j]; numbers[j] = t; } } }",
        ),
        (
            "b.cpp",
            "class Solution { public: void flip(int k, vector<int>& numbers) { reverse(numbers.begin(), numbers.end()); } };",
        ),
        ("c.py", "class Solution:\n  def flip(self, k, numbers): numbers.reverse()"),
        ("copy.py", "class Solution:\n  def flip(self, k, numbers): return numbers[::-1]"),
    ]);
    let ran = stress(&desk, &["a.java", "b.cpp", "c.py", "copy.py"], "right.js", LIST, &["--json"]);
    assert_eq!(verdicts(&ran), ["passed", "passed", "passed", "wrong-answer"]);
    assert!(ran.json_lines()[3]["notes"][0].as_str().unwrap().contains("change it in place"));
}

#[test]
#[ignore = "slow"]
fn what_sites_accept_is_not_blamed_and_what_they_refuse_is_told() {
    require!("py", "cpp");
    let desk = Desk::with(&[
        ("right.py", SCALED),
        (
            "tested.py",
            "import sys\ninput = sys.stdin.readline\ndef solution(a, times, memo={}):\n  print('x' * 2_000_000)\n  return tuple(x * times / 1 for x in a)\nprint(solution([1], 2))\nif __name__ == '__main__': exit(1)",
        ),
        (
            "program.py",
            "input()\na = input().split()\nk = int(input())\nprint(*(int(x) * k for x in a))",
        ),
        (
            "bare.cpp",
            "vector<int> solution(vector<int> numbers, int k) { for (int& x : numbers) x *= k; return numbers; }\nint main() { solution({1}, 2); }",
        ),
        (
            "prints.py",
            "def solution(numbers, k):\n  numbers[:] = [x * k for x in numbers]\n  print(numbers)",
        ),
        (
            "unimported.py",
            "def solution(numbers, k):\n  return list(deque(x * k for x in numbers))",
        ),
    ]);
    let ran = stress(
        &desk,
        &["tested.py", "program.py", "bare.cpp", "prints.py", "unimported.py"],
        "right.py",
        LIST,
        &["--json"],
    );
    assert_eq!(
        verdicts(&ran),
        ["passed", "passed", "passed", "wrong-answer", "runtime-error"],
        "{}",
        ran.stdout
    );
    let reports = ran.json_lines();
    assert!(reports[0]["notes"].to_string().contains("by their order"));
    let is_told = |place: usize| reports[place]["coverage"].to_string().contains("an iterator");
    assert!(is_told(0) && !is_told(2));
    assert!(reports[2]["notes"].to_string().contains("Programmers adds none"));
    assert!(!reports[4]["error_output"].to_string().contains("turnwise"), "{}", reports[4]);
}

#[test]
fn a_parameter_that_the_shape_lacks_gets_the_signature_and_a_shape() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", SCALED),
        ("short.py", "def solution(numbers): return numbers"),
        ("typed.py", "def solution(numbers: list[list[int]], k: str): return 1"),
        ("list.py", "class Solution:\n  def f(self, head: Optional[ListNode], k: int): return 1"),
        ("silent.py", "def solution(numbers, k): print(k)"),
        (
            "heap.js",
            "/** @param {number} k */\nvar f = function(numbers, k) { return new MinPriorityQueue() }",
        ),
    ]);
    let starter = "n: 1..100; numbers[n]: 1..100; k: 1..100";
    let refusal =
        |solution, reference, shape| stress(&desk, &[solution], reference, shape, &[]).refusal();
    let misspelt = refusal("right.py", "right.py", "n: 1..5; numbrs[n]: 1..9; k: 1..9");
    for part in
        ["parameter 'numbers'", "the shape has 'numbrs'", "def solution(numbers, k)", starter]
    {
        assert!(misspelt.contains(part), "{misspelt}");
    }
    assert!(desk.run(&["stress", "right.py", "--against", "right.py"]).refusal().contains(starter));
    assert_eq!(stress(&desk, &["right.py"], "right.py", starter, &[]).status, 0);
    assert!(refusal("short.py", "right.py", LIST).contains("def solution(numbers)\n"));
    assert!(
        refusal("typed.py", "right.py", "numbers: 1..9; k: 1..9")
            .contains("list[list[int]], which cannot take")
    );
    assert!(refusal("list.py", "right.py", LIST).contains("`Optional[ListNode]`"));
    assert!(refusal("right.py", "silent.py", LIST).contains("returns nothing"));
    require!("js");
    assert!(refusal("heap.js", "right.py", LIST).contains("MinPriorityQueue"));
}

#[test]
#[ignore = "slow"]
fn a_function_gets_its_line_and_its_fix_in_every_language() {
    require!("py", "java", "cpp", "js");
    let body = "int most = 0;\nfor (int x : numbers)\nif (x > k) most += 1;\nreturn most;";
    let desk = Desk::with(&[
        ("right.py", "def solution(numbers, k): return sum(x >= k for x in numbers)"),
        (
            "a.py",
            "class Solution:\n  def f(self, numbers: List[int], k: int) -> int:\n    most = 0\n    most += sum(1 for x in numbers if x > k)\n    return most\n",
        ),
        (
            "b.java",
            &format!(
                "class Solution {{ public int f(List<Integer> numbers, int k) {{\n{body} }} }}"
            ),
        ),
        (
            "c.cpp",
            &format!(
                "class Solution {{ public: int f(vector<int>& numbers, int k) {{\n{body} }} }};"
            ),
        ),
        (
            "d.js",
            &format!(
                "function solution(numbers, k) {{\n{} }}",
                body.replace("int ", "let ").replace(" : ", " of ")
            ),
        ),
    ]);
    for name in ["a.py", "b.java", "c.cpp", "d.js"] {
        let shape = "--input=n: 1..3; numbers[n]: -1..2; k: 0..3";
        let arguments = ["stress", name, "--against=right.py", shape, "--seed=1", "--json"];
        let report =
            desk.run(&[&arguments[..], &["--reveal=fix", "--budget", "60"]].concat()).json();
        assert_eq!(
            (&report["lines"][0]["line"], &report["fix"]["line"]),
            (&json!(4), &json!(4)),
            "{report}"
        );
        assert!(report["fix"]["after"].as_str().unwrap().contains("x >= k"), "{report}");
    }
}

#[test]
fn a_saved_call_is_a_test_for_both_commands() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", SCALED),
        ("wrong.py", "def solution(numbers, k): return numbers"),
        ("tests/site.in", "numbers = [3, 1], k = 2"),
        ("tests/site.out", "[6,2]"),
    ]);
    assert_eq!(
        stress(&desk, &["wrong.py"], "right.py", LIST, &["--tests", "tests", "--save", "tests"])
            .status,
        1
    );
    assert_eq!(
        [desk.read("tests/counterexample-1.in"), desk.read("tests/counterexample-1.out")],
        ["solution([1], 0)\n", "[0]\n"]
    );
    assert_eq!(
        [desk.run(&["test", "right.py"]).status, desk.run(&["test", "wrong.py"]).status],
        [0, 1]
    );
    desk.write("tests/far.in", "[3, 10]\n2\n");
    let refusal = stress(&desk, &["right.py"], "right.py", LIST, &["--tests", "tests"]).refusal();
    assert!(
        refusal.contains("far.in") && refusal.contains("the shape, line 1, column 11"),
        "{refusal}"
    );
}

#[test]
fn a_judge_of_whole_programs_calls_no_function() {
    require!("py");
    let report = Desk::with(&[("a.py", "def solution(N, notes): return [1]")])
        .run(&["check", "balloons", "a.py", "--json"])
        .json();
    assert_eq!(report["verdict"], "wrong-answer");
    assert!(report["notes"][0].as_str().unwrap().contains("whole program"), "{report}");
}

#[test]
fn parameters_in_another_order_are_no_pass() {
    require!("py");
    let desk = Desk::with(&[
        ("a.py", "def solution(n, k): return n - k"),
        ("b.py", "def solution(k, n): return n - k"),
    ]);
    let ran = desk.run(&["stress", "b.py", "--against=a.py", "--input=n, k: 1..5", "--json"]);
    assert_eq!((ran.status, ran.json()["warnings"][0]["id"].as_str()), (3, Some("signature")));
}

#[test]
#[ignore = "slow"]
fn a_function_is_called_as_an_editor_leaves_it_or_is_refused() {
    require!("py", "java", "js");
    let method = "public int solution(int n) { return 2 * n; }";
    let main = "public static void main(String[] a) { System.out.println(4); }";
    let desk = Desk::with(&[
        ("right.py", "solution = lambda n: 2 * n"),
        ("a.java", &format!("public class 두배 {{ {method} {main} }}")),
        (
            "b.java",
            &format!("package p; public class B {{ class Solution {{ {method} }} {main} }}"),
        ),
        ("c.py", "def soluton(n): return 2 * n"),
        ("digits.py", "def solution(n): return int('0' * 5000 + str(2 * n))"),
        ("reads.py", "def solution(n): return 2 * n\nprint(solution(int(input()) + 1))"),
        ("none.js", "Number.prototype.solution = function() { return 2 * this }"),
    ]);
    let run = |solutions, reference| stress(&desk, solutions, reference, "n: 1..9", &["--json"]);
    let ran = run(&["a.java", "b.java", "c.py", "digits.py", "reads.py"], "right.py");
    assert_eq!(verdicts(&ran), ["passed", "passed", "passed", "passed", "wrong-answer"]);
    let notes = ["class `두배`", "class `B.Solution`", "`soluton`", "", "as a whole program"];
    for (report, words) in ran.json_lines().iter().zip(notes) {
        assert!(report["notes"].to_string().contains(words), "{report}");
    }
    assert!(run(&["none.js"], "right.py").refusal().contains("this solution reads no input"));
    assert!(run(&["right.py"], "none.js").refusal().contains("the reference reads no input"));
}

#[test]
fn a_report_counts_from_0_and_marks_a_long_string_where_it_differs() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", "def solution(a): return 'x' * 200 + 'yes'"),
        ("wrong.py", "def solution(a): return 'x' * 200 + ('no' if a[0] > 4 else 'yes')"),
    ]);
    let text = stress(&desk, &["wrong.py"], "right.py", "a[1]: 1..9", &[]).stdout;
    assert!(
        ["xxyes\"", "xxno\"", "Only a[0] differs"].iter().all(|it| text.contains(it)),
        "{text}"
    );
}

#[test]
#[ignore = "slow"]
fn lines_that_end_in_a_carriage_return_are_lines() {
    require!("py", "java", "cpp", "js");
    let desk = Desk::with(&[("right.py", SCALED)]);
    let solutions = [
        ("a.py", "# scales\ndef solution(numbers, k):\n    return [x * k for x in numbers]\n"),
        (
            "a.js",
            "// scales\nfunction solution(numbers, k) { return numbers.map(x => x * k + 0) }\n",
        ),
        (
            "a.java",
            "// scales\nclass Solution { int[] solution(int[] numbers, int k) {\nreturn Arrays.stream(numbers).map(x -> x * k).toArray(); } }\n",
        ),
        (
            "a.cpp",
            "// scales\n#include <vector>\nstd::vector<int> solution(std::vector<int> numbers, int k) {\nfor (int &x : numbers) x *= k;\nreturn numbers; }\n",
        ),
    ];
    solutions.iter().for_each(|(name, code)| desk.write(name, code.replace('\n', "\r")));
    let ran = stress(&desk, &solutions.map(|it| it.0), "right.py", LIST, &["--json"]);
    assert_eq!(verdicts(&ran), ["passed"; 4]);
}
