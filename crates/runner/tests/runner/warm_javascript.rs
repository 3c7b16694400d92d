//! A warm run of JavaScript gives what a fresh one gives, or is not made.

use std::time::Duration;

use turnwise_runner::{BuildOptions, Cause, Ending, Limits, Program, Source, Wanted, require};

use crate::warm::{INPUTS, assert_faithful_on, is_always_fresh, warmed_up};
use crate::{LIMITS, MB, build, output};

/// `$READ` stands for the whole input, `$N` for its first number and `$LINES` for a reader of lines.
fn program(code: &str) -> Program {
    let code = code
        .replace("$N", "parseInt($READ)")
        .replace("$READ", "require('fs').readFileSync(0, 'utf8')")
        .replace("$LINES", "require('readline').createInterface({ input: process.stdin })");
    build("a.js", code)
}

fn assert_all_faithful(codes: &[&str]) {
    for code in codes {
        assert_faithful_on(&program(code), &INPUTS, code);
    }
}

#[test]
#[ignore = "slow"]
fn ways_to_read() {
    require!("js");
    // Several chunks, with a character across the end of the first, and more lines than are buffered.
    let long = format!("{}가\n{}", "7".repeat((64 << 10) - 1), "1 2\n".repeat(20_000));
    let inputs = [long.as_bytes(), b"3\r\n\r\n4\r5\n6", b"2\n1\n", b""];
    for code in [
        "const fs = require('node:fs'), path = process.platform === 'linux' ? '/dev/stdin' : 'in.txt'
        console.log(fs.readFileSync(path).toString().split('\\n'), fs.readFileSync(0).length)",
        "const bytes = Buffer.alloc(4); console.log(require('fs').readSync(0, bytes, 0, 4), bytes)",
        "const all = []; $LINES.on('line', it => all.push(it)).on('close', () => { console.log(all); process.exit() })",
        "const rl = require('readline').createInterface(process.stdin, process.stdout); let n = 0
        rl.on('line', it => { if (++n == 2) rl.close() }).on('close', () => process.nextTick(() => console.log(n)))",
        "const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout })
        rl.question('n? ', it => { console.log(it.length); rl.close() })",
        "(async () => { let n = 0; for await (const line of $LINES) n += line.length; console.log(n) })()",
        "const lines = $LINES[Symbol.asyncIterator](), next = async () => (await lines.next()).value
        void async function () { console.log((await next())?.length, await next()) }()",
        "const rl = $LINES; let n = 0; rl.on('line', () => n++)
        require('events').once(rl, 'close').then(() => console.log(n))",
        "process.stdin.on('data', it => console.log(it.length, typeof it, it.toString().slice(-2)))",
        "process.stdin.resume(); process.stdin.setEncoding('utf8'); let all = ''
        process.stdin.on('data', it => all += it); process.stdin.on('end', () => console.log(all.length))",
        "process.stdin.on('end', () => console.log('nothing reads, so this never runs'))",
        "(async () => { for await (const chunk of process.stdin) console.log(chunk.length) })()",
    ] {
        assert_faithful_on(&program(code), &inputs, code);
    }
}

#[test]
fn ways_to_write_and_end() {
    require!("js");
    assert_all_faithful(&[
        "console.log('%d%%', $N, -0, 1n, [[1], { a: new Map([[1, 2]]) }], new (class A {})); console.log()
        console.error(1); process.stdout.write('가'); process.stdout.write(Buffer.from('b'))
        require('fs').writeSync(1, 'c'); console.log(require.main === module, this, process.argv.length)",
        "try { console.log(1); process.exit($N) } catch { console.log(2) } finally { console.log(3) }",
        "process.exitCode = $N; Promise.resolve().then(() => console.log(1))",
        "Promise.resolve().then(() => console.log(1)); setTimeout(() => console.log(2)); if ($N == 20) null.x",
        "(async () => { const n = $N; await 0; console.log(1); if (n == 20) throw Error() })()",
        "const n = $N; process.nextTick(() => require('assert')(n != 20)); process.nextTick(console.log, n)",
        "setTimeout(console.log, 0, 1); Promise.resolve(2).then(console.log); process.nextTick(console.log, 3)",
        "#!/usr/bin/env node\n'use strict'; const process = require('process'); if ($N == 20) undeclared = 1",
        "const down = n => n && down(n - 1) + 1, n = $N; console.log(down(n * 200))",
    ]);
}

#[test]
fn nothing_outlasts_a_case() {
    require!("js");
    assert_all_faithful(&[
        "console.log(typeof seen, typeof own); seen = 1; (function () { this.own = 1 })()",
        "console.log([].last); Array.prototype.last = 1",
        "console.log(Math.max(1, 2)); if ($N > 1) Math.max = Math.min",
        "console.log(typeof JSON.stringify, Object.isFrozen(Math)); delete JSON.stringify; Object.freeze(Math)",
        "console.log(typeof Set, [1].at(0)); delete Set; delete Array.prototype.at",
        "console.log(globalThis.seen); Object.defineProperty(globalThis, 'seen', { value: 1 })",
        "console.log(parseInt('1')); parseInt = () => 2",
        "console.log(''.seen); ''.__proto__.seen = 1",
        "console.log([].seen); []['constructor'].prototype.seen = 1",
        "const table = {}; console.log(table.seen); table['__pro' + 'to__'].seen = 1",
        "console.log(RegExp.$1); /(a)/.test('a')",
        "const fs = require('fs'), { log } = console; log(fs.readFileSync.name != 'seen', process.env.SEEN)
        console.log = fs.readFileSync = function seen() {}; process.env.SEEN = 1",
    ]);
}

#[test]
fn what_has_no_stand_in_runs_fresh() {
    require!("js");
    for code in [
        "setTimeout(() => console.log(1), 20)",
        "setTimeout(() => {}); $LINES.on('line', console.log)",
        "process.on('exit', () => console.log(1))",
        "process.stdin.on('readable', () => {})",
        "try { structuredClone(1) } catch {}",
        "import('fs')",
    ] {
        assert!(is_always_fresh(&program(code)), "{code}");
    }
    assert!(is_always_fresh(&build("a.mjs", "console.log(1)")));

    let mut runner = warmed_up(&program("if ($N == 2) console.log(require('v8') && 'late')"));
    let late = runner.run(b"2", &LIMITS).unwrap();
    assert_eq!((output(&late), late.fresh), ("late", true));
}

#[test]
fn a_recursion_that_may_overflow_runs_fresh() {
    require!("js");
    let code = "const down = n => n && down(n - 1) + 1; console.log(down($N))";
    let mut runner = warmed_up(&program(code));
    let runs = ["500000", "-1", "5"].map(|it| runner.run(it.as_bytes(), &LIMITS).unwrap());
    let expected = [(None, true), (Some(Cause::Exhausted), true), (None, false)];
    assert_eq!(runs.map(|run| (run.cause(), run.fresh)), expected);
}

#[test]
fn a_host_that_hangs_or_grows_is_replaced() {
    require!("js");
    let code = "const n = $N; while (n == 2); (async () => { while (n == 3) await 0 })()
        while (n == 4) console.log('flood'.repeat(99)); if (n == 5) new Uint8Array(150e6).fill(1)";
    let mut runner = warmed_up(&program(code));
    let short = Limits { time: Duration::from_millis(100), ..LIMITS };
    let small = Limits { memory: 64 * MB, ..LIMITS };
    for (input, limits, ending) in [
        (b"2", short, Ending::OutOfTime),
        (b"3", short, Ending::OutOfTime),
        (b"4", LIMITS, Ending::TooMuchOutput),
        (b"5", LIMITS, Ending::Finished),
        (b"5", small, Ending::OutOfMemory),
    ] {
        assert_eq!(runner.run(input, &limits).unwrap().ending, ending);
        let next = runner.run(b"1", &LIMITS).unwrap();
        assert_eq!((next.ending, next.fresh), (Ending::Finished, false));
    }
}

#[test]
fn functions() {
    require!("js");
    let options = BuildOptions { function: Some(Wanted::default()), ..BuildOptions::default() };
    for code in [
        "let calls = 0; function solution(a) { console.log(a); process.stdout.write('x'); return [++calls, a] }",
        "function solution(a) { Math.seen = (Math.seen ?? 0) + 1; return [Math.seen, a instanceof Array] }",
        "Array.prototype.last = function () { return this.at(-1) }\nfunction solution(a) { return a.last().toFixed() }",
    ] {
        let source = Source::Text { language: "js".into(), code: code.into() };
        let program = Program::build_with(&source, &options).unwrap();
        assert!(program.function().is_some());
        assert_faithful_on(
            &program,
            &["[-1,0,0,0,[]]\n[1,2]\n", "[-1,0,0,0,[]]\n[]\n", "[0,0,0,0,[]]\n[3]\n"],
            code,
        );
    }
}
