//! Machines that are set up in an unusual way.

use std::process::Command;

use turnwise_runner::{Program, Source, require};

use crate::{c, java, output, run};

/// Prints what becomes of a solution, which `COMMAND` runs if it is set. Alone, it does nothing.
#[test]
#[ignore = "started by other tests"]
fn reporter() {
    let Some(path) = std::env::var_os("SOLUTION") else { return };
    let command = std::env::var("COMMAND").map(|line| Source::command_for(&line, path.as_ref()));
    match Program::build(&command.unwrap_or_else(|_| Source::file(path))) {
        Ok(program) => println!("printed {}", output(&run(&program, ""))),
        Err(error) => println!("{error}"),
    }
}

/// What [`reporter`] says in a new folder, after the shell commands of `setup`.
pub fn report(setup: &str, name: &str, code: &str) -> String {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join(name), code).unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-ec", &format!("{setup}\nexec \"$0\" \"$@\"")]);
    shell.arg(std::env::current_exe().unwrap());
    shell.args(["--ignored", "--exact", "--nocapture", "machines::reporter"]);
    shell.env("SOLUTION", name).env("TURNWISE_CACHE_DIR", home.path());
    let result = shell.current_dir(&home).output().unwrap();
    String::from_utf8_lossy(&[result.stdout, result.stderr].concat()).into_owned()
}

/// Shell commands that put a script in place of `gcc`. The real one is `$GCC`.
fn with_gcc(script: &str) -> String {
    format!(
        "printf '#!/bin/sh\\nGCC=%s\\n%s' \"$(command -v gcc)\" '{script}' >gcc; chmod +x gcc
        export PATH=\"$PWD:$PATH\""
    )
}

#[test]
fn the_temporary_folder_may_have_any_name() {
    require!("java", "c");
    let setup = "mkdir '홍 길동:;%'; export TMPDIR=\"$PWD/홍 길동:;%\"";
    for (name, code) in [("a.java", java("System.out.print(7);")), ("a.c", c("puts(\"7\");"))] {
        let said = report(setup, name, &code);
        assert!(said.contains("printed 7"), "{said}");
    }
}

#[test]
fn threads_start_under_a_limit_on_address_space() {
    require!("c");
    let body = "pthread_t thread; int failures = 0;
        for (int i = 0; i < 8; i++) failures += !!pthread_create(&thread, 0, (void *)pause, 0);
        printf(\"%d\", failures);";
    let said = report("ulimit -v 2000000", "a.c", &format!("#include <pthread.h>\n{}", c(body)));
    assert!(said.contains("printed 0"), "{said}");
}

#[test]
fn a_program_that_may_not_start_is_blamed_on_the_folder() {
    require!("c");
    let said = report(&with_gcc(r#""$GCC" "$@" && chmod -x solution"#), "a.c", &c(""));
    assert!(said.contains("noexec") && said.contains("TMPDIR"), "{said}");
}

#[test]
fn a_compiler_without_the_newer_dialect_still_shows_the_error() {
    require!("c");
    let old = r#"case "$*" in *gnu2x*) echo "error: unknown option"; exit 1; esac; "$GCC" "$@""#;
    let said = report(&with_gcc(old), "a.c", &c("return first + second;"));
    assert!(said.contains("a.c:5") && !said.contains("unknown option"), "{said}");
}

/// Windows and macOS run every Python solution through this script.
#[test]
fn python_on_a_large_stack_is_still_the_main_program() {
    require!("py");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.py");
    let line = "ulimit -s 2048; python3 support/large_stack.py";
    let run = |code: &str| {
        std::fs::write(&path, code).unwrap();
        run(&Program::build(&Source::command_for(line, &path)).unwrap(), "7")
    };
    // Before 3.12, a call through C takes native stack, and nothing else limits it.
    let deep = "import functools, sys
sys.setrecursionlimit(10**6)
down = functools.lru_cache(None)(lambda n: n and down(n - 1) + 1)
if sys.version_info < (3, 12): down(50000)
if __name__ == '__main__': print(input(), len(sys.argv))";
    assert_eq!(output(&run(deep)), "7 1");
    assert_eq!(output(&run("import threading\nthreading.Timer(0.05, print, [1]).start()")), "1");
    assert_eq!(output(&run("print(1, end='')\nexit()\nprint(2)")), "1");
    assert_eq!(run("exit(4)").crash().unwrap().to_string(), "exit code 4");
    let crash = run("\n[][0]");
    assert_eq!(crash.crash().unwrap().to_string(), "exit code 1");
    assert!(crash.stderr.contains("a.py\", line 2"), "{crash:?}");
    assert!(!crash.stderr.contains("large_stack"), "{crash:?}");
}

#[test]
#[ignore = "slow"]
fn a_small_stack_or_address_space_changes_nothing() {
    require!("js", "java");
    let deep = "const down = n => n && down(n - 1) + 1; console.log(down(300000) && 7);";
    for (setup, name, code) in [
        ("ulimit -s 8192", "a.js", deep),
        ("ulimit -v 6000000", "a.java", &java("System.out.print(7);")),
    ] {
        let said = report(setup, name, code);
        assert!(said.contains("printed 7"), "{said}");
    }
}

#[test]
fn toolchains_and_libraries_under_the_home_folder_work() {
    require!("py", "c");
    let venv = "export HOME=$PWD; python3 -m venv --without-pip env; . env/bin/activate
        echo 'SEVEN = 7' >\"$(echo env/lib/*/site-packages)/installed.py\"";
    let headers =
        "export HOME=$PWD; mkdir kit; echo '#define SEVEN 7' >kit/kit.h; export CPATH=$PWD/kit";
    for (setup, name, code) in [
        (venv, "a.py", "import installed; print(installed.SEVEN)"),
        (headers, "a.c", &format!("#include <kit.h>\n{}", c("printf(\"%d\", SEVEN);"))),
    ] {
        let said = report(setup, name, code);
        assert!(said.contains("printed 7"), "{said}");
    }
}

#[test]
fn a_toolchain_file_above_the_temporary_folder_is_not_obeyed() {
    require!("rs");
    let setup = "mkdir tmp; export TMPDIR=$PWD/tmp
        printf '[toolchain]\\npath = \"%s/none\"' \"$PWD\" >rust-toolchain.toml; unset RUSTUP_TOOLCHAIN";
    let said = report(setup, "a.rs", "fn main() { print!(\"7\") }");
    assert!(said.contains("printed 7"), "{said}");
}
