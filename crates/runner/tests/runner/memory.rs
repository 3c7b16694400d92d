//! Peak memory is the program's own.

use turnwise_runner::{Ending, Limits, require};

use crate::{LIMITS, MB, build, c, output, run};

#[test]
fn a_short_run_is_measured_whatever_the_size_of_the_checker() {
    require!("c");
    let ballast = std::hint::black_box(vec![1u8; 64 << 20]);
    let code = c("int mb; scanf(\"%d\", &mb); volatile char *block = malloc(mb << 20);
        for (int i = 0; i < mb << 20; i += 1024) block[i] = 1;");
    let program = build("a.c", code);
    assert!(run(&program, "0").memory < MB);
    // Some kernels count 2 MB of the supervisor in an empty program, and that is taken off.
    let memory = run(&program, "12").memory;
    assert!((9 * MB..13 * MB).contains(&memory), "{memory}");

    let mut runner = program.runner();
    let tight = Limits { memory: 8 * MB, ..LIMITS };
    assert_eq!(runner.run_fresh(b"12", &tight).unwrap().ending, Ending::OutOfMemory);
    assert_eq!(runner.run(b"1", &tight).unwrap().ending, Ending::Finished);
    drop(ballast);
}

#[test]
fn java_garbage_counts_as_it_does_at_the_judge() {
    require!("java");
    const LIMIT: u64 = 24 * MB;
    let notes = (0..1000).map(|index| ["1000 ", "-1000 "][index % 2]);
    let input = format!("1000\n{}\n", notes.collect::<String>());
    let memory = |code: &str| {
        let run = run(&build("Main.java", code), &input);
        assert_eq!(output(&run).split(' ').count(), 1000);
        run.memory
    };
    let array_deque = include_str!("Balloons.java");
    let scanner = array_deque
        .replace("BufferedReader reader = new BufferedReader", "Scanner reader = new Scanner")
        .replace("Integer.parseInt(reader.readLine())", "reader.nextInt()")
        .replace("StringTokenizer notes = new StringTokenizer(reader.readLine());", "")
        .replace("Integer.parseInt(notes.nextToken())", "reader.nextInt()");
    let linked_list = array_deque.replace("ArrayDeque", "LinkedList");
    let measured = [array_deque, &scanner, &linked_list].map(memory);
    assert!(measured[0].max(measured[1]) < LIMIT / 2, "{measured:?}");
    assert!(measured[2] > LIMIT * 3 / 4, "{measured:?}");
}
