//! Function-style solutions.

use serde_json::{Value, json};
use turnwise_runner::require;

use crate::program::{Desk, Ran};

const LIST: &str = "n: 1..50; numbers[n]: -9..9; k: 0..100";
const SCALED: &str = "def solution(numbers, k):\n    return [x * k for x in numbers]\n";

pub fn stress(desk: &Desk, solutions: &[&str], reference: &str, shape: &str, more: &[&str]) -> Ran {
    let options = ["--against", reference, "--input", shape, "--seed", "1", "--cases", "60"];
    desk.run(&[&["stress"], solutions, &options, more].concat())
}

pub fn verdicts(ran: &Ran) -> Vec<Value> {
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
    assert!(text.contains("give --any-order"), "{text}");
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
        ("list.py", "class Solution:\n  def f(self, head: Optional[Node], k: int): return 1"),
        ("silent.py", "def solution(numbers, k): print(k)"),
        (
            "heap.js",
            "/** @param {number} k */\nvar f = function(numbers, k) { return new MinPriorityQueue() }",
        ),
    ]);
    let starter = "n: 1..100; numbers[n]: 1..100; k: 1..100";
    let refusal =
        |solution, reference, shape| stress(&desk, &[solution], reference, shape, &[]).refusal();
    let misspelt = refusal("right.py", "right.py", "n: 1..5; numbrs[n]: 1..9; k, x: 1..9");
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
    assert!(refusal("list.py", "right.py", LIST).contains("`Optional[Node]`"));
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

#[test]
#[ignore = "slow"]
fn c_kotlin_and_typescript_take_what_their_sites_pass() {
    require!("py", "c", "kt", "ts");
    let shape = "h, w: 1..3; grid[h][w]: -9..9; n: 1..3; words[n]: [ab]{1..3}; on: true | false";
    let cell = "grid[i][j] * (on ? 2 : 1) + strlen(words[0])";
    let fill = |rows: &str, columns: &str| {
        format!(
            "long long** all = malloc({rows} * sizeof *all);\nfor (int i = 0; i < {rows}; i++) {{ all[i] = malloc(99); for (int j = 0; j < {columns}; j++) all[i][j] = {cell}; }}\nreturn all; }}"
        )
    };
    let programmers = format!(
        "#include <stdbool.h>\n#include <stdlib.h>\n#include <string.h>\nlong long** solution(int** grid, size_t grid_rows, size_t grid_cols, const char* words[], size_t words_len, bool on) {{\n{}",
        fill("grid_rows", "grid_cols")
    );
    let leetcode = format!(
        "long long** f(int** grid, int gridSize, int* gridColSize, char** words, int wordsSize, bool on, int* returnSize, int** returnColumnSizes) {{\n*returnSize = gridSize; *returnColumnSizes = gridColSize;\n{}",
        fill("gridSize", "gridColSize[i]")
    );
    let desk = Desk::with(&[
        (
            "right.py",
            "def solution(grid, words, on): return [[x * (1 + on) + len(words[0]) for x in row] for row in grid]",
        ),
        ("programmers.c", &programmers),
        ("leetcode.c", &leetcode),
        (
            "a.kt",
            "class Solution {\n  fun solution(grid: Array<IntArray>, words: Array<String>, on: Boolean): List<List<Int>> =\n    grid.map { row -> row.map { it * (if (on) 2 else 1) + words[0].length } }\n}",
        ),
        (
            "a.ts",
            "enum By { One = 1, Two }\nexport function solution(grid: number[][], words: string[], on: boolean): number[][] {\n  return grid.map(row => row.map((x): number => x * (on ? By.Two : By.One) + words[0].length));\n}",
        ),
        ("wrong.c", &programmers.replace("j++", "j += 2")),
        (
            "crash.ts",
            "type Grid = number[][];\nfunction solution(grid: number[][], words: string[], on: boolean) {\n  return (grid as Grid)[9].length;\n}",
        ),
        (
            "bad.ts",
            "function solution(grid: number[][], words: string[], on: boolean) {\n  return (;\n}",
        ),
    ]);
    let solutions = ["programmers.c", "leetcode.c", "a.kt", "a.ts", "wrong.c", "crash.ts"];
    let ran = stress(&desk, &solutions, "right.py", shape, &["--json"]);
    assert_eq!(
        verdicts(&ran),
        ["passed", "passed", "passed", "passed", "wrong-answer", "runtime-error"],
        "{}",
        ran.stdout
    );
    let crash =
        stress(&desk, &["crash.ts"], "right.py", shape, &["--json", "--reveal=line"]).json();
    assert_eq!(crash["lines"][0]["line"], 3, "{crash}");
    assert!(stress(&desk, &["bad.ts"], "right.py", shape, &[]).stdout.contains("bad.ts:2: error"));
    assert_eq!(stress(&desk, &["right.py"], "leetcode.c", shape, &[]).status, 0);
    assert!(
        stress(&desk, &["right.py"], "programmers.c", shape, &[]).refusal().contains("no length")
    );
}

#[test]
fn results_may_come_in_any_order() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", "def solution(numbers, k): return [[x, k] for x in numbers]"),
        ("outer.py", "def solution(numbers, k): return [[x, k] for x in numbers[::-1]]"),
        ("inner.py", "def solution(numbers, k): return [[k, x] for x in numbers[::-1]]"),
        ("wrong.py", "def solution(numbers, k): return [[x, k] for x in set(numbers)]"),
        ("all.toml", &format!("input = '{LIST}'\nreference = 'right.py'\nany_order = 'all'")),
    ]);
    let solutions = ["outer.py", "inner.py", "wrong.py"];
    let run = |more: &[&str]| {
        stress(&desk, &solutions, "right.py", LIST, &[more, &["--json", "--reveal=input"]].concat())
    };
    let notes = Vec::from_iter(run(&[]).json_lines().iter().map(|it| it["notes"].to_string()));
    assert!(
        notes[0].contains("--any-order (") && notes[1].contains("--any-order=all"),
        "{notes:?}"
    );
    assert_eq!(verdicts(&run(&["--any-order"])), ["passed", "wrong-answer", "wrong-answer"]);
    assert_eq!(verdicts(&run(&["--any-order=all"])), ["passed", "passed", "wrong-answer"]);
    assert_eq!(desk.run(&["check", "all.toml", "inner.py", "--cases=20"]).status, 0);
}

#[test]
fn either_program_may_rename_its_parameters() {
    require!("py");
    let desk = Desk::with(&[
        ("site.py", "def solution(k, n): return k - n"),
        ("blog.py", "def solution(a, b):\n  assert a > b\n  return a - b"),
        ("half.py", "def solution(k, tn): return k - tn"),
    ]);
    for (solution, reference) in
        [("site.py", "blog.py"), ("blog.py", "site.py"), ("blog.py", "half.py")]
    {
        let ran = stress(&desk, &[solution], reference, "n: 1..9; k: 10..19", &[]);
        assert!(
            ran.status == 0 && ran.stdout.contains("in place of"),
            "{}{}",
            ran.stdout,
            ran.stderr
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_starter_shape_has_the_types_of_either_program() {
    require!("py", "java");
    let desk = Desk::with(&[
        ("a.py", "def f(a, b): return 1"),
        ("b.java", "class Solution { public int f(String[] words, TreeNode root) { return 1; } }"),
    ]);
    for (solution, reference, [words, root]) in
        [("a.py", "b.java", ["a", "b"]), ("b.java", "a.py", ["words", "root"])]
    {
        let starter = format!(
            "n: 1..100; {words}[n]: [a-z]{{1..10}}; m: 1..100; {root}[m]: 1..100 as binary tree"
        );
        assert!(
            desk.run(&["stress", solution, "--against", reference]).refusal().contains(&starter)
        );
    }
}

/// Each car leaves after it enters.
const LOG: &str = "n: 1..12; cars[n]: 1..3; k: 0..9";
const PARKED: &str =
    "def solution(cars, k):\n  assert len(cars) % 2 == 0\n  return len(cars) // 2 + k";

#[test]
fn a_validator_or_a_generator_may_be_a_function() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", PARKED),
        ("wrong.py", "def solution(cars, k): return len(set(cars)) + k"),
        ("valid.py", "def valid(cars): return all(cars.count(it) % 2 == 0 for it in cars)"),
        ("other.py", "def valid(n, cars): return n % 2 == 0 and n == len(cars)"),
        ("asserts.py", "def valid(log, extra): assert len(log) % 2 == 0"),
        (
            "make.py",
            "import random\ndef make():\n  return random.choices([1, 2, 3], k=random.randint(1, 6)) * 2, random.randint(0, 9)",
        ),
    ]);
    for helper in [
        ["--validator", "valid.py"],
        ["--validator", "other.py"],
        ["--validator", "asserts.py"],
        ["--generator", "make.py"],
    ] {
        let ran = stress(
            &desk,
            &["right.py", "wrong.py"],
            "right.py",
            LOG,
            &[&helper[..], &["--json", "--reveal=input"]].concat(),
        );
        assert_eq!(verdicts(&ran), ["passed", "wrong-answer"], "{}", ran.stdout);
    }
    let alone = [
        "stress",
        "wrong.py",
        "--against=right.py",
        "--generator=make.py",
        "--validator=asserts.py",
        "--seed=1",
        "--json",
    ];
    let [first, again] = [(); 2]
        .map(|()| desk.run(&[&alone[..], &["--reveal=input", "--cases=50"]].concat()).json());
    assert_eq!((&first["verdict"], &first["input"]), (&json!("wrong-answer"), &again["input"]));
}

#[test]
#[ignore = "slow"]
fn a_helper_function_may_be_in_any_language() {
    require!("py", "java", "cpp", "js");
    let desk = Desk::with(&[
        ("right.py", PARKED),
        ("v.js", "const valid = (cars, k) => cars.length % 2 === 0"),
        (
            "v.java",
            "class Valid { static boolean valid(int[] cars, int k) { return cars.length % 2 == 0; } }",
        ),
        ("v.cpp", "bool valid(vector<int> cars) { return cars.size() % 2 == 0; }"),
        (
            "g.js",
            "function make(seed) { return [Array(2 + seed % 6 * 2).fill(1 + seed % 7 % 3), seed % 11 % 10] }",
        ),
        (
            "g.java",
            "class Make { Object[] make(long seed) { Random r = new Random(seed); return new Object[] { r.ints(2 + 2 * r.nextInt(6), 1, 4).toArray(), r.nextInt(10) }; } }",
        ),
        (
            "g.cpp",
            "tuple<vector<int>, int> make() { return {vector<int>(2 + rand() % 6 * 2, 1 + rand() % 3), rand() % 10}; }",
        ),
    ]);
    for language in ["js", "java", "cpp"] {
        for helper in [format!("--validator=v.{language}"), format!("--generator=g.{language}")] {
            let ran = stress(&desk, &["right.py"], "right.py", LOG, &[&helper]);
            assert_eq!(ran.status, 0, "{helper}: {}{}", ran.stdout, ran.stderr);
        }
    }
}

#[test]
fn an_interactive_problem_is_refused_by_name() {
    require!("py");
    let desk = Desk::with(&[
        (
            "site.py",
            "class Solution:\n  def first(self, n): return next(it for it in range(n) if isBadVersion(it))",
        ),
        (
            "asks.py",
            "n = int(input())\nfor it in range(n):\n  print('?', it, flush=True)\n  if input() == '1': print('!', it)",
        ),
    ]);
    for name in ["site.py", "asks.py"] {
        assert!(
            stress(&desk, &[name], name, "n: 1..9", &[]).refusal().contains("nteractive problem")
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_reference_that_overflows_blames_nobody() {
    require!("py", "cpp");
    let desk = Desk::with(&[
        ("right.py", "def solution(n): return n * n"),
        ("blog.cpp", "long long solution(int n) { int square = n * n; return square; }"),
    ]);
    let ran = stress(&desk, &["right.py"], "blog.cpp", "n: 1..10^6", &["--json", "--reveal=input"]);
    assert!(ran.status == 3 && ran.stdout.contains("undefined behaviour"), "{}", ran.stdout);
}

#[test]
fn a_functions_string_may_be_empty() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", "def solution(a, s): return s[:1]"),
        ("wrong.py", "def solution(a, s): return s[0]"),
    ]);
    let shape = "n: 1..9; a[n]: 1..9; s: [a-z]{0..9}";
    let ran =
        stress(&desk, &["right.py", "wrong.py"], "right.py", shape, &["--json", "--reveal=input"]);
    assert_eq!(verdicts(&ran), ["passed", "runtime-error"]);
    assert_eq!(ran.json_lines()[1]["input"], "solution([1], \"\")\n");
}
