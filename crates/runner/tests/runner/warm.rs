//! A warm run gives what a fresh one gives.

use std::time::Duration;

use turnwise_runner::{Ending, Limits, Program, Run, Runner, require};

use crate::{LIMITS, MB, build, java, output};

/// A runner that is past the first runs, which are all compared with fresh ones.
pub fn warmed_up(program: &Program) -> Runner {
    let mut runner = program.runner();
    first_warm_run(&mut runner, b"1\n").expect("a warm run");
    runner
}

fn first_warm_run(runner: &mut Runner, input: &[u8]) -> Option<Run> {
    (0..6).map(|_| runner.run(input, &LIMITS).unwrap()).find(|run| !run.fresh)
}

/// They shrink, so that what is left of one would show in the next.
pub const INPUTS: [&str; 3] = ["300 4\n5\n", "20\n", "0\n"];

fn assert_faithful(name: &str, code: &str) {
    assert_faithful_on(&build(name, code), &INPUTS, code);
}

pub fn assert_faithful_on(program: &Program, inputs: &[impl AsRef<[u8]>], code: &str) {
    let mut runner = program.runner();
    // A runner's first runs are fresh anyway, so they serve for the comparison.
    let fresh_run = |input: &[u8]| match runner.run(input, &LIMITS).unwrap() {
        run if run.fresh => run,
        _ => runner.run_fresh(input, &LIMITS).unwrap(),
    };
    let fresh_runs = Vec::from_iter(inputs.iter().map(AsRef::as_ref).map(fresh_run));
    for (index, (input, fresh)) in inputs.iter().zip(fresh_runs).enumerate() {
        let warm = first_warm_run(&mut runner, input.as_ref()).expect(code);
        assert_eq!(
            (warm.cause(), warm.ending, warm.stdout),
            (fresh.cause(), fresh.ending, fresh.stdout),
            "input {index} of {code}"
        );
    }
}

#[test]
#[cfg(unix)]
fn python() {
    require!("py");
    for code in [
        "import math, sys\nmath.seen = getattr(math, 'seen', 0) + 1\nprint(math.seen, input())",
        "import sys\nif __name__ == '__main__': print(sys.argv[1:], __file__[-3:], {'a', 'b', 'c'})",
        "print(open(0).read(), open('/dev/stdin').closed)",
        "import os\nos.write(1, os.read(0, os.fstat(0).st_size))",
        "import sys\nprint(sys.getrecursionlimit())\nsys.setrecursionlimit(10**6)",
        "import atexit\natexit.register(print, 'last')\nprint(input())",
        "import io, sys, atexit\nsys.stdout = out = io.StringIO()\nprint(input())
atexit.register(lambda: sys.__stdout__.write(out.getvalue()))",
        "import threading, time\nthreading.Thread(target=lambda: (time.sleep(.02), print(input()))).start()",
        "out = open(1, 'w')\nout.write(input())",
        "import os\nprint('never flushed')\nos._exit(3)",
        "import sys\nprint(input())\nsys.stdout.close()",
        "print(1)\nexit(int(input().split()[0]))",
        "import sys\nsys.exit('a message')",
        "print(1)\nprint(1 // int(input().split()[0]))",
        "import os\nif input() == '20': os.abort()",
        "import os\nprint(os.listdir())\nopen('output.txt', 'w')",
        "print(os.name, collections)",
        "def f():\n import heapq\n print(hasattr(heapq, 'seen'))\n heapq.seen = 1\nf()",
        "print('n' in globals(), __name__, __doc__)\nn = input()",
        "import sys\nsys.stdin = open(0)\nprint(input(), sys.stdin.read())",
        "import sys\nprint(sys.stdin.buffer.readline(), sys.stdin.newlines, sys.stdout.encoding)",
        "from collections import Counter\nprint(hasattr(Counter, 'seen'))\nCounter.seen = 1",
        "print(input())\nexit()",
        "cycle = [open(0)]\ncycle.append(cycle)\nprint(cycle[0].readline())",
        "import sys\nprint(sys.getswitchinterval())\nsys.setswitchinterval(1)",
        "print(len('ab'))\n__builtins__.len = print",
        "import io, os\nprint(io.BytesIO(os.read(0, os.fstat(0).st_size)).readline())",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())\nprint(input())",
        "import os\nprint(os.environ.get('SEEN'))\nos.environ['SEEN'] = '1'",
        "import os\nprint(os.getcwd() == '/')\nos.chdir('/')",
        "from os import *\nprint(umask(0))",
        "import os.path\nprint(hasattr(os.path, 'seen'))\nos.path.seen = 1",
        "import os\nprint(os.path.exists('/dev/fd/20'))\nwhile os.open('/dev/null', 0) < 20: pass",
        "import random\nrandom.seed(input())\nprint(random.random(), random.gauss(0, 1))",
        "import decimal\nprint(decimal.Decimal(1) / 3)\ndecimal.getcontext().prec = 2",
    ] {
        assert_faithful("a.py", code);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_python_fork_is_used_again_until_a_case_fails_or_grows() {
    require!("py");
    // It is silent during the warm-up, where it has to agree with fresh runs.
    let code = "import io, os.path, random, time\nn = int(input())\nhog = b'x' * n
if n != 1: print(os.path.realpath('/proc/self'))\n1 // n";
    let mut runner = warmed_up(&build("a.py", code));
    let mut process = |input: &str| runner.run(input.as_bytes(), &LIMITS).unwrap().stdout;
    let ids = ["2", "2", "0", "2", "9000000", "2"].map(&mut process);
    assert_eq!(ids.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>(), [3, 2, 1]);
}

#[test]
#[cfg(unix)]
fn a_seed_does_not_outlast_its_case() {
    require!("py");
    let code = "import random\nif input() == '1': random.seed(1)\nprint(random.getrandbits(64))";
    let mut runner = warmed_up(&build("a.py", code));
    let [_, first, _, second] = [b"1", b"2", b"1", b"2"].map(|it| runner.run(it, &LIMITS).unwrap());
    assert!(!first.fresh && !second.fresh);
    assert_ne!(output(&first), output(&second));
}

#[test]
#[cfg(target_os = "linux")]
fn c_and_cpp() {
    require!("c", "cpp");
    assert_faithful(
        "a.c",
        "#include <stdio.h>
        int read[9], write, connect, socket, clone;
        int main(int count, char **_) { scanf(\"%d\", read); printf(\"%d\", write += count); return *read; }",
    );
    assert_faithful(
        "a.cpp",
        "#include <iostream>\n#include <thread>
        struct Global { int n; Global() { std::cin >> n; } ~Global() { std::cout << n; } } global;
        int main() { std::thread([] { std::cout << 1; }).join(); if (global.n == 20) throw 1; }",
    );
}

#[test]
#[cfg(unix)]
fn python_still_finds_its_site_packages() {
    require!("py");
    let code = "import sys\ntry: import no_such_module\nexcept ImportError: print(sys.path[1:])";
    assert_faithful("a.py", code);
}

const READ: &str = "int n = new Scanner(System.in).nextInt();";

/// Each body is given `n`. They share a program, since compiling takes longer than all their runs.
fn assert_faithful_java(bodies: &[&str]) {
    let mut code =
        "Scanner in = new Scanner(System.in); int body = in.nextInt(), n = in.nextInt();"
            .to_owned();
    let mut inputs = Vec::new();
    for (index, body) in bodies.iter().enumerate() {
        code += &format!("\nif (body == {index}) {{ {body} }}");
        inputs.extend(INPUTS.map(|input| format!("{index} {input}")));
    }
    assert_faithful_on(&build("a.java", java(&code)), &inputs, &code);
}

#[test]
#[ignore = "slow"]
fn java_state_and_streams() {
    require!("java");
    assert_faithful(
        "a.java",
        "package 덱; class 풍선 { static int runs; static class In { static long sum = 1L << 40; }
            public static void main(String[] args) { System.out.println(++runs + \"풍선\" + ++In.sum); } }",
    );
    assert_faithful_java(&[
        "System.out.print(n); System.in.close(); System.out.close(); System.out.print(1);",
        "new PrintWriter(System.out).print(n); System.out.write('x');",
        "System.setOut(new PrintStream(new BufferedOutputStream(System.out))); System.out.print(n);",
        "PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out));
        out.print(n); if (n == 20) out.close();",
    ]);
    assert_faithful(
        "a.java",
        &java("System.out.print(new FileInputStream(FileDescriptor.in).read());"),
    );
}

#[test]
#[ignore = "slow"]
fn java_endings() {
    require!("java");
    assert_faithful_java(&[
        "System.out.print(n); try { System.exit(n); } finally { System.out.print(\"after\"); }",
        "for (;;) try { System.exit(n); } catch (Throwable caught) { System.out.print(1); }",
        "try { System.exit(0); } finally { new FileOutputStream(FileDescriptor.out).write(65); }",
        "System.out.print(1); System.out.print(1 / n);",
    ]);
    let initializer = format!("class Main {{ static {{ {READ} if (1 / n == 0) System.exit(n); }}");
    assert_faithful("a.java", &java("").replace("public class Main {", &initializer));
}

#[test]
#[ignore = "slow"]
fn java_threads() {
    require!("java");
    let nap = "java.util.concurrent.locks.LockSupport.parkNanos";
    assert_faithful_java(&[
        &format!(
            "new Thread(null, () -> {{ {nap}(20000000); System.out.print(1 / n); }}, \"\", 1 << 26).start();"
        ),
        "Thread t = new Thread(() -> System.exit(n)); t.start(); t.join(); System.out.print(1);",
        &format!(
            "Thread t = new Thread(() -> {{ {nap}(9000000000L); System.out.print(n); }});
            t.setDaemon(true); t.start();"
        ),
    ]);
}

#[test]
#[ignore = "slow"]
fn a_host_that_hangs_or_overflows_is_replaced() {
    require!("py", "java");
    let python = "import time\nn = int(input())\nwhile n == 2: pass\nif n == 3: time.sleep(60)
while n == 4: print('flood')\nif n == 5: hog = [b'x' * 999 + bytes(1 + i % 2) for i in range(300000)]\nprint(n)";
    let java = java(&format!(
        "{READ} while (n == 2); if (n == 3) Thread.sleep(60000); while (n == 4) System.out.print(\"flood\".repeat(99));
        if (n == 5) Arrays.fill(new int[75000000], 1); System.out.print(n);"
    ));
    let short = Limits { time: Duration::from_millis(100), ..LIMITS };
    let small = Limits { memory: 64 * MB, ..LIMITS };
    for (name, code) in
        [("a.java", &*java), ("a.py", python)].into_iter().take(1 + cfg!(unix) as usize)
    {
        let mut runner = warmed_up(&build(name, code));
        for (input, limits, ending) in [
            (b"2", short, Ending::OutOfTime),
            (b"3", short, Ending::OutOfWallTime),
            (b"4", LIMITS, Ending::TooMuchOutput),
            (b"5", small, Ending::OutOfMemory),
        ] {
            assert_eq!(runner.run(input, &limits).unwrap().ending, ending, "{name}");
            let next = runner.run(b"1", &LIMITS).unwrap();
            assert_eq!((output(&next), next.fresh), ("1", false));
        }
    }
}

pub fn is_always_fresh(program: &Program) -> bool {
    first_warm_run(&mut program.runner(), b"1\n").is_none()
}

#[test]
fn one_disagreement_ends_warm_runs_for_all_runners() {
    require!("java");
    let program = build("a.java", java("System.out.print(new Error().getStackTrace().length);"));
    assert_eq!(output(&program.runner().run(b"", &LIMITS).unwrap()), "1");
    assert!(is_always_fresh(&program));
}

#[test]
#[cfg(unix)]
fn a_later_disagreement_is_noticed_too() {
    require!("py");
    let program = build("a.py", "import sys\nprint(input() == '2' and not sys._getframe().f_back)");
    let mut runner = warmed_up(&program);
    let mut outputs = (0..20).map(|_| runner.run(b"2", &LIMITS).unwrap());
    assert!(outputs.any(|run| run.fresh));
    assert!(outputs.all(|run| run.fresh && output(&run) == "True"));
}

#[test]
fn the_source_can_rule_warm_runs_out() {
    require!("java");
    assert!(is_always_fresh(&build("a.java", java("Locale.setDefault(Locale.GERMANY);"))));
}
