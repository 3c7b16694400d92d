//! A crash is described, and its report is cut down to what matters.

use turnwise_runner::{Ending, require};

use crate::{build, c, java, run};

#[test]
#[cfg(unix)]
fn native_crashes_are_named() {
    require!("c");
    let code = c("int n; scanf(\"%d\", &n); if (n == 1) *(volatile int *)0 = 1;
        if (n == 2) abort(); if (n == 3) kill(getpid(), 9); return n;");
    let program = build("a.c", format!("#include <signal.h>\n{code}"));
    let crash = |input| run(&program, input).crash().map(|crash| crash.to_string());
    assert_eq!(crash("0"), None);
    assert!(crash("1").unwrap().starts_with("segmentation fault"));
    assert!(crash("2").unwrap().starts_with("aborted"));
    assert_eq!(crash("3").unwrap(), "killed by signal 9");
    assert_eq!(crash("139").unwrap(), "exit code 139");
}

#[test]
fn the_excerpt_holds_the_cause_and_the_users_line() {
    require!("java", "py", "js");
    let noise = "for (let i = 0; i < 50; i++) console.error(i);";
    let java_noise = "for (int i = 0; i < 50; i++) System.err.println(i);";
    let python = "import sys\nprint(*range(50), sep='\\n', file=sys.stderr)\n[][0]";
    for (name, code, cause, place) in [
        ("b.java", java(&format!("{java_noise} args[0] = null;")), "OutOfBounds", "(b.java:2)"),
        ("b.py", python.into(), "IndexError", "\"b.py\", line 3"),
        ("b.js", format!("{noise}\nnull.x"), "TypeError", "(b.js:2:"),
    ] {
        let run = run(&build(name, code), "");
        assert_eq!(run.ending, Ending::Failed(1));
        let excerpt = run.error_excerpt().join("\n");
        assert!(excerpt.contains(cause) && excerpt.contains(place), "{excerpt}");
        assert!(excerpt.lines().count() <= 8 && !excerpt.contains("node:"), "{excerpt}");
    }
}

#[test]
fn endless_recursion_gets_a_hint() {
    require!("java", "py", "js");
    let node_hint = if cfg!(windows) { "small-node-stack" } else { "endless-recursion" };
    for (name, code, hint) in [
        ("a.py", "def f(): f()\nf()".into(), "recursion-limit"),
        ("a.js", "const f = () => f() + 1; f()".into(), node_hint),
        ("a.java", java("main(args);"), "endless-recursion"),
    ] {
        let program = build(name, code);
        let run = run(&program, "");
        assert_eq!(run.ending, Ending::Failed(1), "{name}");
        assert_eq!(program.hint(&run).unwrap().id(), hint);
    }
}

#[test]
#[ignore = "slow"]
fn an_assertion_an_exit_and_a_lack_of_stack_are_told_from_other_crashes() {
    use turnwise_runner::Cause::{Assertion, Exhausted, Exit, Fault};
    require!("java", "py", "c", "js");
    let endless = "int f(int n) { volatile int a[99]; a[0] = n; return f(n + 1) + a[0]; }";
    for (name, code, cause) in [
        ("a.py", "assert 0".into(), Assertion),
        ("a.py", "exit('no')".into(), Exit(1)),
        ("a.py", "[][0]".into(), Fault),
        ("a.py", "def f(): f()\nf()".into(), Exhausted),
        ("a.c", format!("#include <assert.h>\n{}", c("assert(0);")), Assertion),
        ("a.c", c("abort();"), Fault),
        ("a.c", c("return 3;"), Exit(3)),
        ("a.c", format!("{endless}\n{}", c("return f(0);")), Exhausted),
        ("a.java", java("throw new AssertionError();"), Assertion),
        ("a.java", java("throw new IOException();"), Fault),
        ("a.js", "require('assert')(false)".into(), Assertion),
        ("a.js", "null.a".into(), Fault),
    ] {
        assert_eq!(run(&build(name, &code), "").cause(), Some(cause), "{code}");
    }
}
