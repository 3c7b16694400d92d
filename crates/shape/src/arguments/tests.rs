use crate::{Linked, Recipe, Shape, Value};

const EXAMPLES: &[(&str, &str, &str, &str)] = &[
    (
        "n: 1..9; a[n]: 1..9; w[n]: [가나]{1..2}; x: a, y: w",
        "a w x y",
        "1 7 가나 7 가나",
        r#"[[7], ["가나"], 7, "가나"]"#,
    ),
    (
        "n: 1..9; s: repeat 2*n { one of { '(' where count('(') < n; ')' where count(')') < count('(') } } as string",
        "s",
        "2 ( ( ) )",
        r#"["(())"]"#,
    ),
    ("n: 1..9; ops[n]: '+' | -9..9", "ops", "2 + -5", r#"[["+", "-5"]]"#),
    (
        "n: 1..9; log[n]: '{00:00..23:59} {0000..9999}'",
        "log",
        "1\n09:05 0012",
        r#"[["09:05 0012"]]"#,
    ),
    (
        "n: 1..9; all: repeat n { s: '{[ab]} {1..9}'; t: 09:00..10:00 }",
        "all",
        "1\na 1\n09:30",
        r#"[[["a 1", "09:30"]]]"#,
    ),
    ("k: 1..9; s: '{w[k]: [ab]{1..3}}'", "s", "2\nab a", r#"["ab a"]"#),
    (
        "m: 1..5; l[m]: 1..3; rows: repeat i in 1..m { r[l[i]]: 0..1 }",
        "l rows",
        "2 1 2 0 1 1",
        "[[1, 2], [[0], [1, 1]]]",
    ),
    ("n: 0..9; a[n]: 1..9 | null", "a", "3 1 null 2", "[[1, null, 2]]"),
    ("n: 0..9; root[n]: 1..9 as binary tree", "root", "2\n[1, null, 2, null]", "[[1, null, 2]]"),
    (
        "k: 1..3; all: repeat k { n: 0..5; t[n]: 1..9 as search tree }",
        "all",
        "2 0\n[]\n2\n[2,1]",
        "[[[], [2, 1]]]",
    ),
    ("k: 0..3; repeat k { n: 0..5; l[n]: 1..9 as linked list }", "l", "2 0 1 7", "[[[], [7]]]"),
    ("x, y, z: 1..3; a[x][y][z]: 0..9", "a", "2 1 2 1 2 3 4", "[[[[1, 2]], [[3, 4]]]]"),
    ("x, y: 1..3; a[x][y][2]: [.#]", "a", "1 2 .# ##", r###"[[[".#", "##"]]]"###),
    ("n: 0..5; a[n]: -9..9; k: 0.5..9.0", "k a", "2 3 -1 2.5", "[2.5, [3, -1]]"),
    ("h, w: 1..3; g[h][w]: [.#]; m[h][w]: 0..9", "g m", "1 2 .# 4 5", r#"[[".#"], [[4, 5]]]"#),
    ("q: 0..9; repeat q { l: 1..9, r: l..9 }", "queries", "2 1 2 3 4", "[[[1, 2], [3, 4]]]"),
    ("n: 1..9; repeat n { w, v: 1..9 }", "w v", "2 1 2 3 4", "[[1, 3], [2, 4]]"),
    ("n: 2..9; tree: repeat n-1 { u, v: 1..n } as tree", "tree", "2 1 2", "[[[1, 2]]]"),
    ("t: 1..3; rows: repeat t { k: 0..3; a[k]: 1..9 }", "rows", "2 0 2 7 8", "[[[], [7, 8]]]"),
    ("n: 1..3; rows: repeat i in 1..n { row[i]: 0..9 }", "rows", "2 7 3 8", "[[[7], [3, 8]]]"),
    (
        "n: 1..9; ops: repeat n { one of { I x: 1..9; D } } as strings",
        "ops",
        "2 I 5 D",
        r#"[["I 5", "D"]]"#,
    ),
    ("on: true | false; s: [a\" ]{0..5}", "on s", "true\n a\"\n", r#"[true, " a\""]"#),
    ("n: 1..9; p[i in 2..n]: 1..i-1; s: [ab]{n}", "p s", "3 1 2 aba", r#"[[1, 2], "aba"]"#),
];

#[test]
fn each_parameter_gets_the_values_of_its_name() {
    for (shape, names, input, expected) in EXAMPLES.iter().copied() {
        let binding = Shape::parse(shape).unwrap().bind(&Vec::from_iter(names.split(' '))).unwrap();
        assert_eq!(
            Value::List(binding.arguments(input).unwrap().into()).to_string(),
            expected.replace(", ", ",")
        );
    }
}

#[test]
fn arguments_lead_back_to_their_input() {
    for (shape, names, ..) in EXAMPLES.iter().copied() {
        let shape = Shape::parse(shape).unwrap();
        let binding = shape.bind(&Vec::from_iter(names.split(' '))).unwrap();
        for seed in 0..50 {
            let case = shape.generate(Recipe::Varied, 1 + seed % 5, seed).unwrap();
            let text = binding.text(&binding.arguments(&case.text).unwrap());
            assert_eq!(shape.case(&text).as_ref(), Ok(&case), "{shape:?} {text:?}");
        }
    }
}

#[test]
fn only_a_lone_repeat_goes_without_a_name() {
    let missing = |shape, names: &[&str]| Shape::parse(shape).unwrap().bind(names).err();
    assert_eq!(
        missing("n: 1..9; repeat n { a: 1..9 }; repeat n { b: 1..9 }", &["n", "x"]),
        Some(1)
    );
    assert_eq!(missing("n: 1..9; repeat n { a, b: 1..9 }", &["a", "x"]), Some(1));
    assert_eq!(missing("n: 1..9; repeat n { a, b: 1..9 }", &["x", "y"]), Some(0));
    assert_eq!(missing("x: repeat | stop", &["x"]), None);
}

#[test]
fn calls_are_one_more_argument_and_lead_back() {
    for (text, constructor, input, expected, forms) in [
        (
            "size: 1..9; q: 1..9; repeat q { one of { put key, value: 0..9; sum key: 0..9; size | total } }",
            &["size"][..],
            "2 3 put 1 2 size sum 1",
            r#"[2,[["put",1,2],["size"],["sum",1]]]"#,
            "put/2 sum/1 size/0 total/0",
        ),
        (
            "q: 0..9; next price: 1..9; repeat q { next price: 1..9 }; count",
            &[],
            "1 next 3 next 4 count",
            r#"[[["next",3],["next",4],["count"]]]"#,
            "next/1 count/0",
        ),
        (
            "n, q: 1..3; repeat n { u, v: 1..9 }
             repeat q { one of { add k: 0..2, a[k]: 1..9, s: [a ]{0..3}; set g[2][2]: 0..1 }; look }",
            &["edges"],
            "1 1 4 5 add 1 7\n a\nlook",
            r#"[[[4,5]],[["add",[7]," a"],["look"]]]"#,
            "add/2 set/1 look/0",
        ),
    ] {
        let shape = Shape::parse(text).unwrap();
        let binding = shape.bind_calls(constructor).unwrap();
        assert_eq!(Value::List(binding.arguments(input).unwrap().into()).to_string(), expected);
        let spelt = binding.forms().into_iter().map(|(name, count)| format!("{name}/{count}"));
        assert_eq!(Vec::from_iter(spelt).join(" "), forms);
        for seed in 0..50 {
            let case = shape.generate(Recipe::Varied, 1 + seed % 5, seed).unwrap();
            let mut arguments = binding.arguments(&case.text).unwrap();
            assert_eq!(shape.case(&binding.text(&arguments)).as_ref(), Ok(&case), "{text}");
            let stray = Value::List([Value::Text("other".into())].into());
            let calls = [arguments.pop().unwrap().items(), &[stray]].concat();
            arguments.push(Value::List(calls.into()));
            assert!(shape.case(&binding.text(&arguments)).is_err(), "{text}");
        }
    }
    let missing = |shape, names: &[&str]| Shape::parse(shape).unwrap().bind_calls(names).err();
    assert_eq!(missing("k: 1..9; repeat 3 { x: 1..9 }", &["k"]), Some(1));
    assert_eq!(missing("repeat 3 { add k: 1..9 }", &["k"]), Some(0));
}

#[test]
fn marks_and_outer_names_follow_the_shape() {
    let text = "n, k, m: 1..9; root[n]: 1..n as binary tree; edges: repeat m-1 { u, v: 1..m }
                lists: repeat k { c: 0..3; l[c]: 1..9 as linked list }; x: 1..9";
    let shape = Shape::parse(text).unwrap();
    assert_eq!(shape.outer_names(), ["m", "root", "edges", "lists", "x"]);
    let binding = shape.bind(&shape.outer_names()).unwrap();
    let marks = [0, 1, 2, 3, 9].map(|place| binding.linked(place));
    assert_eq!(marks, [None, Some(Linked::Tree), None, Some(Linked::List), None]);
}

#[test]
fn a_function_may_get_an_empty_word() {
    for text in [
        "s: [()]{0..9}",
        "s, t: [ab]{0..3}, k: 1..9",
        "n: 0..3; t: [ab]{n}; s: [ab]{0..n}; u: [가나]{0,2} sorted",
        "n: 0..3; a[n]: 1..9; p[i in 2..n+1]: 1..i; s: [ab]{0..3}; t: [ab]{0..3}",
        "n: 0..7; w[n]: [ab]{0..2} distinct; s: [ab]{0..2} | null",
        "n: 1..5; w[n]: [ab]{0..2} sorted; x[2]: w; where sum(len(w)) <= 6",
        "n: 0..3; root[n]: 1..9 as binary tree; s: [ab]{0..3}; t: permutation of s",
        "n: 1..3; rows: repeat n { s: [ab]{0..2}, k: 1..9 }",
        "s, t: [ab]{0..2}; where s != t",
        "n: 0..9; a[n]: 1..9; s: [a-z]{0..9}",
        "n: 0..2; a[n], b[n]: 1..9; g[2][n]: [.#]; s: [a ]{0..2}; t: [ab]{0..2}",
        "n: 0..2; a[n][n]: 1..9; b[2][n]: 1..9; s: [ab]{0..2}; t: [ab]{0..2}",
        "n: 1..9; s: [ab]{0..n}; t: [ab]{n}",
    ] {
        let old = Shape::parse_part(&format!("input = {text}"), 8..8 + text.len()).unwrap();
        let new = old.for_functions().expect(text);
        let names = old.outer_names();
        assert_eq!((new.source(), new.size_names()), (old.source(), old.size_names()));
        assert_eq!(new.outer_names(), names);
        let [before, after] = [&old, &new].map(|it| it.bind(&names).unwrap());
        let mut has_empty = false;
        for seed in 0..200 {
            let case = old.generate(Recipe::Varied, seed % 7, seed).unwrap();
            assert_eq!(after.arguments(&case.text), before.arguments(&case.text), "{text}");
            let case = new.generate(Recipe::Varied, seed % 7, seed).unwrap();
            assert_eq!(new.case(&case.text).as_ref(), Ok(&case), "{text}");
            let arguments = after.arguments(&case.text).unwrap();
            assert_eq!(after.arguments(&after.text(&arguments)).as_ref(), Ok(&arguments), "{text}");
            has_empty |= Value::List(arguments.into()).to_string().contains(r#""""#);
        }
        assert!(has_empty, "{text}");
    }
    for text in ["s: [ab]{1..9}", "n: 0..9; s: [ab]{n}", "s: [a ]{0..9}", "g[2][2]: [ab]{0..9}"] {
        assert!(Shape::parse(text).unwrap().for_functions().is_none(), "{text}");
    }
}

#[test]
fn an_exact_length_wins_over_an_upper_bound() {
    for (text, words, expected) in [
        ("n: 1..9; s: [ab]{0..n}; t: [ab]{n}", ["a", "abb"], "3\na\nabb\n"),
        ("n: 1..9; s: [ab]{1..n}; t: [ab]{1..n}", ["a", "abb"], "3\na\nabb\n"),
        ("n: 5..9; s: [ab]{1..n}; t: [ab]{1..n}", ["a", "abb"], "5\na\nabb\n"),
    ] {
        let binding = Shape::parse(text).unwrap().bind(&["s", "t"]).unwrap();
        assert_eq!(binding.text(&words.map(|it| Value::Text(it.into()))), expected, "{text}");
    }
}
