use std::io::{self, Read};

use crate::{Input, Recipe, Shape};

const BALLOONS: &str = "n: 1..10^8; notes[n]: -n..n except 0";

fn shape(text: &str) -> Shape {
    Shape::parse(text).unwrap()
}

fn error(shape_text: &str, input: &str) -> String {
    shape(shape_text).read(input).unwrap_err().to_string()
}

/// Gives at most this many bytes a read, as a slow pipe might.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.1.min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

#[test]
fn spacing_never_matters_wherever_the_reads_end() {
    let spaces = [" ", "\r\n", "\t", "\u{a0}", "\n\n \n", "\u{3000}", "\u{200b} ", "\r"];
    let notes: Vec<i64> = (1..=3000).map(|note| if note % 3 == 0 { -note } else { note }).collect();
    let tokens =
        notes.iter().zip(spaces.iter().cycle()).map(|(note, space)| format!("{space}{note}"));
    let text = format!("\n+3000{}", tokens.collect::<String>())
        .replace("-30", "−30")
        .replace("-60", "–60");
    for chunk in [1, 2, 7, 64, 4097, usize::MAX] {
        let shape = shape(BALLOONS);
        let values = shape.read(Input::stream(Trickle(text.as_bytes(), chunk))).unwrap();
        assert_eq!(values.numbers("notes"), notes, "{chunk} bytes a read");
    }
}

#[test]
fn each_fault_has_its_place_and_what_was_expected() {
    let expected = "expected a whole number from -3 to 3, except 0";
    for (input, message) in [
        ("3\n1 2\n\n", format!("2:4: the input ends before notes[3]; {expected}")),
        ("3\n1 0 2", format!("2:3: notes[2] is out of range; {expected}")),
        ("3\n1\n\n x 2", format!("4:2: notes[2] is not written as it should be; {expected}")),
        ("3\n1 - 2", format!("2:3: notes[2] is not written as it should be; {expected}")),
        ("3 1 2 18446744073709551617", format!("1:7: notes[3] is far too long; {expected}")),
        ("", "1:1: the input ends before n; expected a whole number from 1 to 100000000".into()),
        (
            "1\n1\u{a0}1",
            "2:3: the input goes on after its last value; expected the end of the input; is a count too small?".into(),
        ),
    ] {
        assert_eq!(error(BALLOONS, input), message);
    }
}

#[test]
fn a_fault_deep_in_bulk_data_is_placed_exactly() {
    for (bad, at) in ["0", "50001", "1x", "-"].into_iter().zip([0, 31, 32_767, 49_999]) {
        let mut notes = vec!["-1"; 50_000];
        notes[at] = bad;
        let message = error(BALLOONS, &format!("50000\n{}", notes.join(" ")));
        assert!(message.starts_with(&format!("2:{}: notes[{}] ", 3 * at + 1, at + 1)), "{message}");
    }
    for bad in ["0101010 1", "01010102 1", "010101010 1", "01010101 0"] {
        let input = format!("{}{bad}\n", "01010101 -1\n".repeat(29_999));
        let message = error("repeat 30000 { w: [01]{8}, d: -1 | 1 }", &input);
        assert!(message.starts_with("30000:"), "{message}");
    }
}

#[test]
fn a_missing_value_is_placed_after_the_last_token_however_much_space_follows() {
    let message = error(BALLOONS, &format!("2\n1{}", " \n".repeat(200_000)));
    assert!(message.starts_with("2:2: the input ends"), "{message}");
}

#[test]
fn an_endless_token_is_refused_at_once() {
    for (shape_text, byte) in [(BALLOONS, b'0'), (BALLOONS, 0), ("w: [01]{8}", b'1')] {
        let error = shape(shape_text).read(Input::stream(io::repeat(byte))).unwrap_err();
        assert_eq!(error.message().id(), "overflow");
        assert!(error.spot().unwrap().marked.chars().count() < 30);
    }
}

#[test]
fn long_words_are_read_whole() {
    let word = "ab".repeat(300_000);
    let (shape, input) = (shape("s: [ab]{1..10^6}, k: len(s)"), format!("{word} 600000"));
    let values = shape.read(Input::stream(Trickle(input.as_bytes(), 5000))).unwrap();
    assert_eq!(values.letters("s"), word.as_bytes());
}

#[test]
fn batches_hold_whole_rows_and_add_up_to_the_input() {
    let input: String =
        (0..40_000).map(|row| format!("{row} {}\n", "x".repeat(row % 12 + 1))).collect();
    let (mut rows, mut batches) = (Vec::new(), 0);
    let shape = shape("repeat 40000 { a: 0..10^9, w: [x]{1..12} }");
    let read = shape.read_in_batches(input.as_str().into(), |batch| {
        let letters: i64 = batch.numbers("a").iter().map(|row| row % 12 + 1).sum();
        assert_eq!(batch.letters("w"), "x".repeat(letters as usize).as_bytes());
        rows.extend_from_slice(batch.numbers("a"));
        batches += 1;
        Ok(())
    });
    assert!(read.is_ok() && batches > 2 && rows.into_iter().eq(0..40_000));
}

#[test]
fn typed_input_ends_with_its_last_line() {
    let shape = shape(BALLOONS);
    let terminal = |line: &'static str| Input::typed(line.as_bytes().chain(&b"never read"[..]));
    assert_eq!(shape.read(terminal("1 -1\n")).unwrap().numbers("notes"), [-1]);
    assert_eq!(shape.read(terminal("1 -1 1\n")).unwrap_err().message().id(), "extra");
}

#[test]
fn each_rule_accepts_and_refuses() {
    let edges = |kind: &str| format!("n: 1..9, m: 0..9; repeat m {{ u: 1..n, v: 1..n }} as {kind}");
    let queries = "repeat 2 { one of { \"push\", x: 1..9; op: pop | top } }";
    for (shape_text, good, bad, id) in [
        ("repeat 2 { a[2]: 1..9 distinct }", "1 2 2 1", "1 2 2 2", "repeated"),
        ("repeat 3 { a: 1..9 sorted }", "1 1 2", "1 2 1", "unsorted"),
        ("g[2][2]: permutation", "4 1 2 3", "1 2 2 1", "repeated"),
        ("repeat 2 { n: 1..9 total 10 }", "9 1", "9 2", "over-total"),
        ("repeat 2 { l: 1..9, r: l..9 }", "3 3 1 9", "1 1 3 2", "out-of-range"),
        ("repeat i in 1..2 { row[i]: 0..i }", "1 2 2", "2 0 0", "out-of-range"),
        ("n: 0..2; s: [.#]{n}; c: y | n", "0 n", "2 . n", "wrong-length"),
        ("repeat 1..2 { a, b: 0..9 }", "1 2 0 0", "1 2 3", "missing"),
        ("repeat 1..2 { a: 1..9 }; 0", "1 2 0", "1 2 3 0", "many-rounds"),
        ("repeat 1..2 { a: 1..9 }; 0", "1 0", "0", "out-of-range"),
        (queries, "push 3 top", "pop peek", "malformed"),
        ("n: -1..1; a[n]: 0", "0", "-1", "bad-arithmetic"),
        ("n: 0..10^9; repeat n { a[0]: 1 }", "5", "1000000000", "empty-rounds"),
        (&edges("simple graph"), "2 1 2 1", "2 1 2 2", "edge-loop"),
        (&edges("simple graph"), "2 0", "2 2 1 2 2 1", "edge-repeated"),
        (&edges("simple directed graph"), "2 2 1 2 2 1", "2 2 1 2 1 2", "edge-repeated"),
        (&edges("ordered graph"), "2 1 1 2", "2 1 2 1", "edge-unordered"),
        (&edges("tree"), "1 0", "4 3 1 2 2 3 3 1", "graph-disconnected"),
        (&edges("tree"), "3 2 3 1 1 2", "3 3 1 2 2 3 3 1", "graph-cycle"),
        (&edges("dag"), "3 3 1 2 2 3 1 3", "3 3 1 2 2 3 3 1", "graph-cycle"),
    ] {
        let shape = shape(shape_text);
        assert!(shape.read(good).is_ok(), "{shape_text} on {good}");
        assert_eq!(shape.read(bad).unwrap_err().message().id(), id, "{shape_text} on {bad}");
    }
}

#[test]
fn samples_share_a_limit_on_empty_rounds() {
    let shape = Shape::parse("n: 0..10^6, m: 0..1; repeat n { a[m]: 1..9 }").unwrap();
    let full = format!("100000 1 {}", "1 ".repeat(100_000));
    assert!(shape.check_samples(&["1000000 0", "1000000 0", &full]).is_ok());
    let misfit = shape.check_samples(&["1000000 0"; 1000]).unwrap_err();
    assert_eq!((misfit.index, misfit.is_shared), (2, true));
    let misfit = shape.check_samples(&["1 0", "1 2"]).unwrap_err();
    assert_eq!((misfit.index, misfit.is_shared), (1, false));
}

#[test]
fn blank_lines_of_every_kind_read_back_in_any_order() {
    let kinds = [
        "X[n]: 1..9",
        "X[n], X2[m]: 1..9",
        "X[n][m]: 1..9",
        "X[2][n]: [.#]",
        "X[n][m][n]: 1..9",
        "X: [ab]{n}",
        "X[2][2]: [ab]{n}",
        "X[i in 1..n]: 1..i",
        "X[i in 1..2]: [ab]{n*(i-1)}",
        "X[n]: 1..9 as '1, 2, 3'",
        "X[n]: 1..9 as '[1,2,3]'",
        "X[n]: 1..9 as binary tree",
        "repeat m { X[n]: 1..9 }",
        "X: f'{[a]{0..1}}'",
        "X: [a ]{0..1}",
        "X[n]: [a ]{0..1}",
        "X: [ab]{0..1}",
    ];
    for (first, second) in kinds.iter().flat_map(|a| kinds.map(|b| (a, b))) {
        let [first, second] = [first.replace('X', "x"), second.replace('X', "y")];
        let text = format!("n, m: 0..2; {first}; {second}; s: [a ]{{0..1}}; t: [a]{{0..1}}");
        let for_programs = shape(&text);
        for shape in for_programs.for_functions().iter().chain([&for_programs]) {
            let names = Vec::from_iter(["n", "m"].into_iter().chain(shape.outer_names()));
            let binding = shape.bind(&names).unwrap();
            for seed in 0..24 {
                let case = shape.generate(Recipe::Varied, seed % 3, seed).unwrap();
                assert_eq!(shape.case(&case.text).as_ref(), Ok(&case), "{text}");
                let laid_out = binding.text(&binding.arguments(&case.text).unwrap());
                assert_eq!(shape.case(&laid_out).as_ref(), Ok(&case), "{text} {laid_out:?}");
            }
        }
    }
}

#[test]
fn an_empty_array_may_go_without_its_blank_line() {
    let shape = shape("n: 0..1; a[n]: 1..9; s: [a ]{0..3}; t: [b ]{0..3}; u: [b ]{0..3}");
    for (input, laid_out) in [
        ("0\n\na\nb\nbb\n", "0\n\na\nb\nbb\n"),
        ("0\na\nb\nbb\n", "0\n\na\nb\nbb\n"),
        ("0\n\nb\nbb\n", "0\n\n\nb\nbb\n"),
        ("0\n\n\nb\n", "0\n\n\n\nb\n"),
        ("0\n\n\nb\n\n", "0\n\n\nb\n\n"),
        ("0\n\na", "0\n\na\n\n\n"),
    ] {
        assert_eq!(shape.case(input).unwrap().text, laid_out, "{input:?}");
    }
}
