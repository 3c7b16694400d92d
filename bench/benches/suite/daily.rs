//! Stored tests, watching and a class.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use crate::check::{python, solution};
use crate::harness::{Bench, Row, medians, time};
use crate::process::Process;

const STUDENTS: usize = 30;
const TESTS: u32 = 100;

pub fn run(bench: &Bench) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    stored_tests(bench, folder.path());
    for (language, extension) in [("Python", "py"), ("Java", "java"), ("C++", "cpp")] {
        watch(bench, folder.path(), language, extension);
    }
    class(bench, folder.path());
}

fn write(path: &Path, text: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().expect("it is in a folder"))
        .and_then(|()| fs::write(path, text))
        .expect("the folder is writable");
}

fn stored_tests(bench: &Bench, folder: &Path) {
    let job = &format!("test, gears, Python, {TESTS} tests");
    if !bench.wants(job) {
        return;
    }
    let (tests, file) = (folder.join("test"), solution(bench, "gears", "right", "py"));
    for seed in 0..TESTS {
        let input = tests.join(format!("{seed}.in"));
        write(&input, bench.turnwise(&["gen", "gears", "--seed", &seed.to_string()]).output());
        write(
            &input.with_extension("out"),
            bench.turnwise(&["solve", "gears"]).reading(&input).output(),
        );
    }
    let ours = bench.turnwise(&["test"]).args(&[&file, &tests]);
    let command = format!("'{}' '{}'", python().display(), file.display());
    // Its check for updates would wait for the network.
    let script =
        "import onlinejudge_command.main as oj; oj.update_checking.run = lambda: True; oj.main()";
    let oj = Process::new(python())
        .args(&["-c", script, "test", "-j", "2", "-c", &command, "-d"])
        .args(&[&tests]);
    ours.output();
    if !oj.command().output().is_ok_and(|it| it.status.success()) {
        eprintln!("oj is missing: pip install online-judge-tools setuptools");
        return Row::alone(job, &mut || ours.time()).print();
    }
    let [ours, peer] = medians([&mut || ours.time(), &mut || oj.time()]);
    Row { job, ours, peer: Some(("oj", peer)), target: Some(2.0), peak_memory: None }.print();
}

/// Each save cancels the search that the one before has begun.
fn watch(bench: &Bench, folder: &Path, language: &str, extension: &str) {
    let job = &format!("check --watch, gears, {language}, from a save to its first verdict");
    if !bench.wants(job) {
        return;
    }
    let file = folder.join(format!("Main.{extension}"));
    let save = |kind| {
        fs::copy(solution(bench, "gears", kind, extension), folder.join("new"))
            .and_then(|_| fs::rename(folder.join("new"), &file))
    };
    save("wrong/s").expect("the folder is writable");
    let mut command = bench
        .turnwise(&["check", "gears", "--watch", "--json", "--reveal=input"])
        .args(&[&file])
        .command();
    let mut child =
        command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("turnwise starts");
    let mut lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();
    lines.next();
    let mut once = || {
        std::thread::sleep(Duration::from_millis(400));
        time(|| save("right").map(|()| lines.next()))
    };
    Row::alone(job, &mut once).print();
    child.kill().and_then(|()| child.wait()).expect("it is our child");
}

/// Every third student has a wrong solution.
fn class(bench: &Bench, folder: &Path) {
    for (problem, is_mixed) in
        [("gears", false), ("gears", true), ("balloons", true), ("boj_15662", true)]
    {
        let name = &problem.replace('_', "-");
        let job = &format!(
            "check {name}, a class of {STUDENTS} in Python, {}",
            if is_mixed { "a third wrong" } else { "all right" }
        );
        if !bench.wants(job) {
            continue;
        }
        let files = |kind: &str| {
            let folder = solution(bench, problem, kind, "py").with_file_name("");
            let files =
                fs::read_dir(folder).expect("it has solutions").flatten().map(|it| it.path());
            let mut files =
                Vec::from_iter(files.filter(|it| it.extension().is_some_and(|it| it == "py")));
            files.sort();
            files.into_iter().cycle()
        };
        let (class, mut right, mut wrong) = (folder.join("class"), files("right"), files("wrong"));
        for student in 0..STUDENTS {
            let file = if is_mixed && student % 3 == 2 { wrong.next() } else { right.next() };
            write(
                &class.join(format!("{student}.py")),
                fs::read(file.expect("they go round")).expect("it is readable"),
            );
        }
        let ours = bench.turnwise(&["check", name, "--reveal=input"]).args(&[&class]).time();
        Row { job, ours, peer: None, target: None, peak_memory: None }.print();
    }
}
