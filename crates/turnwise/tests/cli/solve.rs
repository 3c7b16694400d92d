//! `solve` and `problems`.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::program::turnwise;

fn ones(count: usize) -> String {
    format!("{count}\n{}", "1 ".repeat(count))
}

#[test]
fn a_file_and_standard_input_give_the_same_answer() {
    let (board, mut file) = ("3 3 0\n2 2 2\n2 1 2\n", tempfile::NamedTempFile::new().unwrap());
    file.write_all(board.as_bytes()).unwrap();
    assert_eq!(
        turnwise(&["solve", "clocks", file.path().to_str().unwrap()], "").output(),
        "4 5 8 9\n"
    );
    assert_eq!(turnwise(&["solve", "5520", "-"], board).output(), "4 5 8 9\n");
}

#[test]
fn a_solved_board_gives_an_empty_line() {
    assert_eq!(turnwise(&["solve", "clocks"], "0 ".repeat(9)).output(), "\n");
}

#[test]
fn json_holds_the_problem_and_the_answer() {
    let ran = turnwise(&["solve", "Balloons", "--json", "--lang", "ko"], "5 3 2 1 -3 -1");
    assert_eq!(ran.json(), json!({ "problem": "boj-2346", "answer": "1 4 5 3 2\n" }));
}

#[test]
fn only_strict_holds_to_the_judges_sizes() {
    let order: Vec<_> = (1..=200_000).map(|balloon| balloon.to_string()).collect();
    assert!(turnwise(&["solve", "balloons"], ones(200_000)).output() == order.join(" ") + "\n");
    assert_eq!(turnwise(&["solve", "balloons", "--strict"], ones(1000)).status, 0);
    let message = turnwise(&["solve", "balloons", "--strict"], ones(1001)).refusal();
    assert!(message.contains("from 1 to 1000\n"), "{message}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnwise"));
    command.args(["solve", "balloons"]).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(ones(300_000).as_bytes()).unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn every_listed_problem_shows_a_sample_that_solves() {
    let list = turnwise(&["problems"], "").output();
    for problem in turnwise(&["problems", "--json"], "").json().as_array().unwrap() {
        let id = problem["id"].as_str().unwrap();
        assert!(list.contains(id));
        let sample = &problem["samples"][0];
        let answer = turnwise(&["solve", id], sample["input"].as_str().unwrap()).output();
        assert_eq!(answer.trim_end(), sample["output"].as_str().unwrap().trim_end());
        for lang in ["en", "ko"] {
            let page = turnwise(&["problems", id, "--lang", lang], "").output();
            let answer =
                turnwise(&["solve", id, "--lang", lang], sample["input"].as_str().unwrap())
                    .output();
            assert!(page.contains(answer.lines().next().unwrap()), "{page}");
            assert!(page.lines().all(|line| turnwise_text::layout::width(line) <= 80), "{page}");
        }
    }
}

#[test]
fn no_turn_of_a_long_input_is_lost() {
    // The single south pole is on top only after a multiple of eight turns.
    for (turns, south) in [(100_000, "1\n"), (100_001, "0\n")] {
        let input = format!("1\n10000000\n{turns}\n{}", "1 1\n".repeat(turns));
        assert_eq!(turnwise(&["solve", "15662"], &input).output(), south);
        assert!(turnwise(&["solve", "15662"], input + "1").refusal().contains("goes on after"));
    }
}
