//! Help, slips on the command line, and the choice of language.

use crate::program::{command, finish, turnwise};

#[test]
fn help_shows_examples_in_either_language() {
    for arguments in [&[][..], &["--help"], &["solve", "-h"], &["help", "solve"]] {
        assert!(
            turnwise(arguments, "").output().contains("Examples:\n  turnwise "),
            "{arguments:?}"
        );
        let korean = turnwise(&[&["--lang=ko"], arguments].concat(), "").output();
        assert!(korean.contains("예시:\n  turnwise ") && !korean.contains("Usage"), "{korean}");
    }
}

#[test]
fn slips_get_a_suggestion() {
    for (arguments, meant) in [
        (&["solve", "baloons"][..], "balloons"),
        (&["slove", "gears"], "solve"),
        (&["solve", "gears", "--stict"], "--strict"),
    ] {
        let message = turnwise(arguments, "").refusal();
        assert!(message.contains(&format!("did you mean '{meant}'?")), "{message}");
    }
    assert!(turnwise(&["solve"], "").refusal().contains("<PROBLEM> is missing"));
    let no_problem = turnwise(&["check", "a.py"], "").refusal();
    assert!(no_problem.contains("for example: turnwise check balloons Main.java"), "{no_problem}");
}

#[test]
fn the_locale_chooses_the_language_unless_the_option_does() {
    let in_korea = |arguments| finish(command(arguments).env("LANG", "ko_KR.UTF-8")).refusal();
    assert!(in_korea(&["solve", "chess"]).starts_with("오류"));
    assert!(in_korea(&["solve"]).starts_with("오류"));
    assert!(in_korea(&["solve", "chess", "--lang", "en"]).starts_with("error"));
}

#[test]
fn completions_and_the_manual_cover_every_command() {
    for arguments in [&["completions", "bash"][..], &["completions", "powershell"], &["man"]] {
        let text = turnwise(arguments, "").output();
        assert!(["stress", "against", "explain", "steps"].iter().all(|word| text.contains(word)));
    }
}
