//! Problem folders, with data that is right and data that is not.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;
use turnwise_runner::require;

use crate::program::{Desk, Ran, turnwise};

const VALIDATOR: &str = include_str!("../../../../examples/collection/demo/1/validator.cpp");
const READ: &str = "input()\na = list(map(int, input().split()))\n";

/// For a test that needs inputs of 100,000 numbers, which are slow to run.
const LONG: (&str, &str) = ("validator.cpp", VALIDATOR);

/// A problem whose answer is the greatest of up to 50 numbers, with these files added or replaced.
struct Folder(TempDir);

impl Folder {
    fn new(files: &[(&str, &str)]) -> Self {
        let (folder, right) = (TempDir::new().unwrap(), program("print(max(a))"));
        let metadata = "title: 가장 큰 수\ntimeLimitMs: 1000\nmemoryLimitMb: 256\n";
        let validator = VALIDATOR.replace("1, 100000,", "1, 50,");
        let usual = [
            ("metadata.yaml", metadata),
            ("validator.cpp", &validator),
            ("correct_a.py", &right),
            ("sample_1.in", "2\n5 8\n"),
            ("sample_1.out", "8\n"),
        ];
        for (name, text) in usual.iter().chain(files) {
            match *text {
                "" => fs::remove_file(folder.path().join(name)).unwrap(),
                text => fs::write(folder.path().join(name), text).unwrap(),
            }
        }
        Self(folder)
    }

    fn run(&self, command: &str, more: &[&str], stdin: &str) -> Ran {
        turnwise(&[&[command, self.0.path().to_str().unwrap()], more].concat(), stdin)
    }

    fn check(&self, solution: &str) -> Ran {
        let path = self.0.path().join("mine.py");
        fs::write(&path, solution).unwrap();
        self.run("check", &[path.to_str().unwrap(), "--json", "--seed=1", "--cases=40"], "")
    }
}

fn program(end: &str) -> String {
    format!("{READ}{end}\n")
}

/// A generator in C++, since a search starts one hundreds of times.
fn generator(body: &str) -> String {
    format!("#include <cstdio>\n#include <cstdlib>\nint main(int, char **seed) {{ {body} }}")
}

fn warning(report: &Value, id: &str) -> String {
    let warnings = report["warnings"].as_array().unwrap().iter().filter(|it| it["id"] == id);
    warnings.map(|it| it["text"].as_str().unwrap()).collect()
}

#[test]
fn a_folder_needs_nothing_else_and_reports_in_the_validators_names() {
    require!("cpp", "py");
    let folder = Folder::new(&[LONG]);
    let report = folder.check(&program("print(max(a[-2:]))")).json();
    assert_eq!(
        (&report["verdict"], &report["input"]),
        (&"wrong-answer".into(), &"3\n3 1 2\n".into())
    );
    assert!(report["nearest_passing_input"].is_string());
    let report = folder.check(&program("print(sorted(a)[-1])")).json();
    assert_eq!((&report["verdict"], &report["sizes"]["N"][1]), (&"passed".into(), &100_000.into()));
    assert_eq!(folder.run("solve", &[], "2\r\n7 3").output(), "7\n");
    assert!(folder.run("solve", &[], "2\n7 7\n").refusal().contains("the numbers must differ"));
    assert!(folder.run("gen", &["--size=4"], "").output().starts_with("4\n"));
}

#[test]
#[ignore = "slow"]
fn stored_tests_and_generators_find_what_is_rare_and_are_shrunk() {
    require!("cpp", "py");
    // Its numbers are in no source, where the search would find them.
    let squares = 123_456i64.pow(2) + 758_590i64.pow(2);
    let wrong =
        program(&format!("print(0 if sum(x * x for x in a[-2:]) == {squares} else max(a))"));
    let rare = "5\n9 4 6 123456 758590";
    let prints = generator(&format!("puts({rare:?});"));
    for file in [
        ("testcase_1.txt", rare),
        ("more.in.txt", rare),
        ("generator_a.cpp", &prints),
        ("singlegen_a.cpp", &prints),
    ] {
        assert_eq!(
            Folder::new(&[file]).check(&wrong).json()["input"],
            "2\n123456 758590\n",
            "{}",
            file.0
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_fault_in_a_folder_is_never_the_solutions() {
    require!("cpp", "py");
    let (right, last) = (program("print(max(a))"), program("print(a[-1])"));
    let refusal = Folder::new(&[("sample_1.out", "9")]).check(&right).refusal();
    assert!(
        refusal.contains("correct_a.py does not give the stored answer")
            && refusal.contains("not of your solution")
    );
    for (files, verdict, words) in [
        (
            &[("correct_0.py", "print(0)")][..],
            "passed",
            "correct_0.py does not give the stored answer",
        ),
        (&[("correct_0.py", "print(")], "passed", "correct_0.py does not compile"),
        (&[("correct_0.py", &last)], "passed", "split evenly"),
        (
            &[("generator_a.cpp", &generator(r#"puts("2\n1 1");"#))],
            "passed",
            "refuses what the folder's generator_a.cpp prints",
        ),
        (&[("generator_a.py", "1 / 0")], "passed", "generator_a.py itself fails"),
        (&[("t.in", "x"), ("t.out", "1")], "passed", "refuses the folder's t.in"),
        (
            &[("correct_a.py", &last), ("metadata.yaml", "isSpecialJudge: true")],
            "inconclusive",
            "no checker",
        ),
    ] {
        let report = Folder::new(files).check(&right).json();
        assert_eq!(report["verdict"], verdict, "{report}");
        assert!(warning(&report, "folder").contains(words), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn a_reference_that_breaks_a_limit_excuses_no_wrong_answer_on_a_stored_test() {
    require!("cpp", "py");
    let metadata = "timeLimitMs: 1000\nmemoryLimitMb: 24\nexternalLink: acmicpc.net/1";
    let always = program("b = bytearray(b'x') * 10**8\nprint(max(a))");
    let folder = Folder::new(&[("correct_a.py", &always), ("metadata.yaml", metadata)]);
    assert_eq!(
        folder.check(&program("print(0 if a == [5, 8] else max(a))")).json()["input"],
        "2\n5 8\n"
    );
}

#[test]
fn a_validator_that_our_header_cannot_drive_still_filters_shrinking() {
    require!("cpp", "py");
    let plain = "#include <iostream>\nint main() { int n, x; std::cin >> n; while (std::cin >> x) n--; return n != 0; }";
    let random = generator(
        r#"srand(atoi(seed[1])); puts("30"); for (int i = 0; i < 30; i++) printf("%d ", rand() % 999);"#,
    );
    let folder = Folder::new(&[("validator.cpp", plain), ("generator_a.cpp", &random)]);
    assert_eq!(folder.check(&program("print(a[-1])")).json()["input"], "2\n1 0\n");
    let report = folder.check(&program("print(max(a))")).json();
    assert!(
        report["verdict"] == "passed"
            && warning(&report, "limits").contains("only the folder's own"),
        "{report}"
    );
}

#[test]
fn a_problem_with_no_input_has_one_test() {
    require!("py");
    let none = ["validator.cpp", "sample_1.in", "sample_1.out"].map(|name| (name, ""));
    let folder = Folder::new(
        &[&none[..], &[("metadata.yaml", "outputOnly: true"), ("correct_a.py", "print('hi')")]]
            .concat(),
    );
    let report = folder.check("print('h' + 'i')").json();
    assert_eq!(
        (&report["verdict"], &report["coverage"]["exhaustive"]),
        (&"passed".into(), &true.into())
    );
    assert_eq!(folder.check("print('ho')").json()["verdict"], "wrong-answer");
}

#[test]
fn metadata_as_people_save_it_reads_the_same_or_is_pointed_at() {
    let about =
        |text: &str| Folder::new(&[("metadata.yaml", text)]).run("problems", &["--json"], "");
    let saved =
        about("\u{feff}# note\r\ntitle: 2048\r\ntimeLimitMs: 1500\r\nnewKey: [1]\r\n").json();
    assert_eq!((&saved["title"], &saved["time_limit"]), (&"2048".into(), &1.5.into()));
    assert!(
        about("title: 가\ntimeLimitMs: fast")
            .refusal()
            .contains("metadata.yaml, line 2, column 14")
    );
    assert_eq!(about("timeLimitMs: 0").json()["time_limit"], 2.0);
    assert!(about("timeLimitMs: -1").refusal().contains("timeLimitMs"));
}

#[test]
#[ignore = "slow"]
fn stress_needs_only_a_validator_and_gives_a_huge_input_as_a_command() {
    require!("cpp", "py");
    let folder = Folder::new(&[LONG, ("mine.py", &program("print(max(a) + (len(a) == 100000))"))]);
    let [mine, right, validator] = ["mine.py", "correct_a.py", "validator.cpp"]
        .map(|it| folder.0.path().join(it).display().to_string());
    let report = turnwise(
        &["stress", &mine, "--against", &right, "--validator", &validator, "--json", "--seed=1"],
        "",
    )
    .json();
    let command: Vec<_> = report["input_command"].as_str().unwrap().split(' ').skip(1).collect();
    assert_eq!(report["input"], turnwise(&command, "").output());
    let refusal =
        turnwise(&["stress", &mine, "--against", &right, "--validator", &right], "").refusal();
    assert!(refusal.contains("only if it is C++ that uses testlib.h"), "{refusal}");
}

#[test]
fn a_limit_is_not_broken_by_more_cases_than_the_statement_seems_to_promise() {
    require!("cpp", "py");
    let hungry = program("b = bytearray(b'x') * (10**8 if len(a) > 90000 else 1)\nprint(max(a))");
    let metadata = "timeLimitMs: 1000\nmemoryLimitMb: 24\nexternalLink: acmicpc.net/1";
    let validator = VALIDATOR.replace("\"N\"", "\"T\"");
    let report = Folder::new(&[("validator.cpp", &validator), ("metadata.yaml", metadata)])
        .check(&hungry)
        .json();
    assert!(
        report["verdict"] == "passed" && warning(&report, "folder").contains("test cases"),
        "{report}"
    );
}

#[test]
#[ignore = "slow"]
fn a_checker_is_given_outputs_with_no_blanks_at_their_ends() {
    require!("cpp", "py");
    let checker = "#include <fstream>\n#include <iterator>\n#include <string>\n\
        std::string all(char *name) { std::ifstream in(name); return {std::istreambuf_iterator<char>(in), {}}; }\n\
        int main(int, char **names) { return all(names[2]) != all(names[3]); }";
    let folder = Folder::new(&[("checker.cpp", checker)]);
    assert_eq!(folder.check(&program("print(max(a), '\\n')")).json()["verdict"], "passed");
    assert_eq!(folder.check(&program("print(a[-1])")).json()["verdict"], "wrong-answer");
}

#[cfg(target_os = "linux")]
#[test]
fn a_lone_reference_that_overflows_on_large_inputs_blames_nobody() {
    require!("cpp", "py");
    let reference = "#include <cstdio>\nint main() { int n, x, sum = 0; scanf(\"%d\", &n); \
        while (n--) scanf(\"%d\", &x), sum += x; printf(\"%d\", sum); }";
    let folder = Folder::new(&[
        LONG,
        ("correct_a.py", ""),
        ("correct_a.cpp", reference),
        ("sample_1.out", "13"),
    ]);
    let report = folder.check(&program("print(sum(a))")).json();
    assert!(
        report["verdict"] == "inconclusive" && warning(&report, "folder").contains("undefined"),
        "{report}"
    );
}

/// A folder with no sample, whose validator reads this.
fn reading(reads: &str, reference: (&str, &str)) -> Folder {
    let validator = format!(
        "#include \"testlib.h\"\nint main() {{ registerValidation();\n{reads}\ninf.readEoln(); inf.readEof(); }}"
    );
    let unwanted = ["correct_a.py", "sample_1.in", "sample_1.out"].map(|name| (name, ""));
    Folder::new(&[&unwanted[..], &[("validator.cpp", &validator), reference]].concat())
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_lone_reference_that_overflows_on_a_short_input_blames_nobody() {
    require!("cpp", "py");
    let reference =
        "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n * n); }";
    let folder = reading("inf.readInt(1, 100000, \"n\");", ("correct_a.cpp", reference));
    let report = folder.check("print(int(input()) ** 2)").json();
    assert!(
        report["verdict"] == "inconclusive" && warning(&report, "folder").contains("undefined"),
        "{report}"
    );
}

#[test]
#[ignore = "slow"]
fn a_reference_that_skips_an_empty_word_blames_nobody() {
    require!("cpp", "py");
    let reads = "inf.readLine(\"[ab]{0,3}\", \"s\"); inf.readInt(1, 9, \"n\");";
    let by_tokens = reading(reads, ("correct_b.py", "print(len(open(0).read().split()[0]))"));
    let report = by_tokens.check("print(len(input()))").json();
    assert!(
        report["verdict"] == "passed" && warning(&report, "folder").contains("empty word"),
        "{report}"
    );
    let by_lines = reading(reads, ("correct_b.py", "print(len(input()))"));
    assert_eq!(by_lines.check("print(len(input()) or 1)").json()["verdict"], "wrong-answer");
}

#[test]
#[ignore = "slow"]
fn a_references_infinity_blames_nobody_unless_an_example_has_it() {
    require!("cpp", "py");
    let least_even = |infinity| format!("print(min([x for x in a if x % 2 == 0] + [{infinity}]))");
    let [reference, mine] = ["10**9 + 7", "10**18"].map(|it| program(&least_even(it)));
    let report = Folder::new(&[("correct_a.py", &reference)]).check(&mine).json();
    assert_eq!([&report["verdict"], &report["expected"]], ["inconclusive", "1000000007\n"]);
    let sample = [("sample_1.in", "1\n5\n"), ("sample_1.out", "1000000007\n")];
    let stated = Folder::new(&[("correct_a.py", &reference), sample[0], sample[1]]);
    assert_eq!(stated.check(&mine).json()["verdict"], "wrong-answer");
}

#[test]
fn a_given_test_may_end_in_blanks_and_a_refused_one_gets_its_reason() {
    require!("cpp", "py");
    let mine = program("print(0)");
    let (folder, desk) = (
        Folder::new(&[]),
        Desk::with(&[("a.py", &mine), ("1.in", "2 \n7 9 \n\n"), ("2.in", "2\n7 7")]),
    );
    let check =
        |test| desk.run(&["check", folder.0.path().to_str().unwrap(), "a.py", "--tests", test]);
    assert_eq!(check("1.in").status, 1);
    let refusal = check("2.in").refusal();
    assert!(refusal.contains("line ") && !refusal.contains("fault of"), "{refusal}");
}
