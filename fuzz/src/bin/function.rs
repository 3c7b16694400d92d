//! A function-style solution, a line of dashes, and a shape. Its inputs are written as calls.
#![no_main]

use turnwise_runner::{Source, Wanted, guess_language};
use turnwise_shape::{Recipe, Shape};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (code, shape) = text.split_once("\n--\n").unwrap_or((text, "n: 1..3; a[n]: 1..9"));
    let language = guess_language("", code, "Python").to_owned();
    let source = Source::Text { language, code: code.to_owned() };
    let Some(function) = source.function(&Wanted::default()) else { return };
    assert!(turnwise_judge::needs_a_shape(std::slice::from_ref(&function)).is_some());
    let Ok(shape) = Shape::parse(shape) else { return };
    // The source's last line is also tried as a call that the user has typed.
    let inputs = shape.generate(Recipe::Plain, 2, 0).map(|it| it.text).into_iter();
    let inputs = Vec::from_iter(inputs.chain(code.lines().last().map(String::from)));
    if let Ok(calls) = turnwise_judge::calls(&function, &shape, &inputs) {
        assert_eq!(calls.len(), inputs.len());
    }
});
