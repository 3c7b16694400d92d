//! Whom `turnwise ui` answers, and what they can ask. The page itself is tested in browsers.

mod drafts;
mod server;

use serde_json::json;
use turnwise_runner::require;

use server::{Server, job, python};

#[test]
fn nothing_runs_without_the_secret_or_for_a_foreign_host_or_origin() {
    require!("py");
    let (server, job) = (Server::start(), job("boj-2346", "print(6 * 7007)"));
    let (own, secret, port) =
        (format!("Host: {}", server.host), &*server.secret, server.host.split_once(':').unwrap().1);
    assert!(server.host.starts_with("127.0.0.1:") && secret.len() == 32);
    assert_ne!(secret, Server::start().secret);
    for (secret, headers) in [
        ("", own.clone()),
        (&secret[..31], own.clone()),
        (&"0".repeat(32), own.clone()),
        (secret, "Accept: */*".into()),
        (secret, format!("Host: example.test:{port}")),
        (secret, format!("Host: 127.0.0.1.example.test:{port}")),
        (secret, "Host: 127.0.0.1:1".into()),
        (secret, format!("{own}\r\nOrigin: http://example.test")),
        (secret, format!("{own}\r\nOrigin: http://127.0.0.1:1")),
        (secret, format!("{own}\r\nOrigin: null")),
    ] {
        for what in ["check", "run", "draft", ""] {
            let answer =
                server.post(&format!("/{secret}/{what}").replace("//", "/"), &headers, &job);
            assert!(
                answer.starts_with("HTTP/1.0 403") && !answer.contains("42042"),
                "{headers}: {answer}"
            );
        }
    }
    assert!(server.temporary_files() == 0 && !server.desk.path("data").exists());
    let headers = format!("{own}\r\nOrigin: http://{}", server.host);
    assert!(server.post(&format!("/{secret}/run"), &headers, &job).contains("42042"));
}

#[test]
fn the_page_cannot_name_a_file_or_a_command() {
    require!("py");
    let server = Server::start();
    server.desk.write("p.toml", "format = 1\nreference = 'private.py'\ninput = 'n: 1..9'");
    for problem in ["p.toml", "./p.toml", "."] {
        assert!(server.ask("check", &job(problem, "print(1)")).contains("There is no problem"));
    }
    let mut as_command = job("boj-2346", "cat private.py");
    as_command["draft"]["solution"]["language"] = json!("sh");
    assert!(server.ask("run", &as_command).contains(r#""kind":"refusal""#));
    assert!(!server.ask("examples", &json!({ "shape": "private.py" })).contains("print("));
    server.ask("draft", &job("../../../escaped", ""));
    assert_eq!(server.desk.path("data/turnwise/drafts").read_dir().unwrap().count(), 1);
}

#[test]
fn code_runs_in_the_sandbox() {
    require!("py");
    turnwise_runner::testing::require_walls();
    let server = Server::start();
    let code = format!("print(open({:?}).read())", server.desk.path("private.py"));
    assert!(server.ask("run", &job("boj-2346", &code)).contains("The sandbox seems"));
}

#[test]
#[ignore = "slow"]
fn requests_and_runs_are_bounded() {
    require!("py");
    let server = Server::start();
    assert!(
        server.ask("check", &job("boj-2346", &"#".repeat(4 << 20))).starts_with("HTTP/1.0 413")
    );
    let _running = [(); 2].map(|()| server.begin_check("import time\ntime.sleep(99)"));
    assert!(server.ask("run", &job("boj-2346", "print(1)")).starts_with("HTTP/1.0 429"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_and_its_runs() {
    require!("py");
    let mut server = Server::start();
    let _running = server.begin_check("while True: pass");
    assert_ne!(server.temporary_files(), 0);
    std::process::Command::new("kill")
        .args(["-INT", &server.child.id().to_string()])
        .status()
        .unwrap();
    assert_eq!((server.child.wait().unwrap().code(), server.temporary_files()), (Some(130), 0));
}

#[test]
fn work_ends_when_its_client_goes() {
    require!("py");
    let server = Server::start();
    let endless = json!({ "shape": "a[100000]: 1..1000; where sum(a) == 7" });
    for _ in 0..3 {
        let checks = [(); 2].map(|()| server.begin_check("while True: pass"));
        let examples = [(); 2].map(|()| server.begin("POST", "examples", &endless));
        server.get("problems");
        drop((checks, examples));
    }
    assert_eq!(server.json("POST", "examples", &json!({ "shape": "n: 7..7" })), json!(["7"]));
    assert!(server.ask("run", &job("boj-2346", "print(6 * 7007)")).contains("42042"));
}

#[test]
fn an_input_runs_where_there_is_a_validator_and_no_reference() {
    require!("py", "cpp");
    let server = Server::start();
    let validator = "#include <cstdio>\nint main() { return getchar() != '1'; }";
    for (id, validator) in [("7", validator), ("8", "int main(")] {
        server.desk.write(&format!("judge/boj/{id}/metadata.yaml"), "title: no answers");
        server.desk.write(&format!("judge/boj/{id}/validator.cpp"), validator);
    }
    server.run(&["collections", "add", "judge"]).output();
    let run = |problem: &str, input: &str| {
        let draft = json!({ "solution": python("print(6 * 7007)"), "input": input });
        server.ask("run", &json!({ "problem": problem, "draft": draft, "reveal": "input" }))
    };
    assert!(run("boj/7", "1\n1").contains("42042"));
    assert!(run("boj/7", "2").contains("the validator refuses"));
    assert!(run("boj/8", "2").contains("42042"), "a validator that cannot be built is left out");
}

#[test]
fn a_crash_in_c_gets_its_line_though_it_prints_no_trace() {
    require!("c");
    let (server, mut job) = (Server::start(), job("boj-2346", ""));
    let code = "int *volatile p;\nint main(void) {\n  *p = 1;\n}";
    job["draft"]["solution"] = json!({ "text": code, "language": "C" });
    let report = &server.json("POST", "run", &job)["report"];
    let last = report["sections"].as_array().unwrap().last().unwrap();
    assert_eq!(last["blocks"][0]["lines"][0]["number"], 3, "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_given_a_private_file_that_a_snap_can_read() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let script = "#!/bin/sh\necho \"$*\" > \"$HOME/../opened\"";
    let desk = crate::program::Desk::with(&[("home/.keep", ""), ("bin/xdg-open", script)]);
    let [home, bin, opened] = ["home", "bin", "opened"].map(|it| desk.path(it));
    fs::set_permissions(bin.join("xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&opened).status().unwrap().success());
    let server = Server::start_at(desk.into(), |it| it.env("HOME", &home).env("PATH", &bin));
    let file = std::path::PathBuf::from(fs::read_to_string(opened).unwrap().trim_end());
    assert!(file.strip_prefix(home).unwrap().to_str().unwrap().starts_with("turnwise-"));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0);
    assert!(fs::read_to_string(&file).unwrap().contains(&server.secret));
    assert!(server::whole(server.begin("GET", "", &json!(null))).contains("<!doctype html>"));
    assert!(!file.exists());
}
