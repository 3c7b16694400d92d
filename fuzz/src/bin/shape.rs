//! A shape, then `@` and an input. Whatever the shape makes or reads, it must read back as it is.
#![no_main]

use turnwise_fuzz::accepted;
use turnwise_shape::{Case, Recipe, Shape, Stop};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (source, input) = text.split_once('@').unwrap_or((text, ""));
    let Some(shape) = accepted(Shape::parse(source)) else { return };
    let Some(()) = accepted(shape.likely_slip().cloned().map_or(Ok(()), Err)) else { return };
    // A string of parts may split in several ways, each with a weight of its own.
    let check =
        |case: &Case| assert_eq!(shape.case(&case.text).map(|it| it.text).as_ref(), Ok(&case.text));
    let mut cases = shape.simplest(4);
    // With no simple input, even the smallest is huge, and slow to make.
    if !cases.is_empty() {
        let recipe = [Recipe::Plain, Recipe::Full, Recipe::Varied][text.len() % 3];
        cases.extend(accepted(shape.generate(recipe, text.len() as u64 % 7, input.len() as u64)));
    }
    cases.extend(accepted(shape.case(input)));
    cases.retain(|case| case.text.len() < 2000);
    cases.iter().for_each(check);
    let Some(case) = cases.last().filter(|case| case.weight.atoms < 100) else { return };
    shape.neighbours(case).take(8).for_each(|(near, _)| check(&near));
    let mut tries = 0..40;
    shape.shrink(case, |smaller| {
        check(smaller);
        tries.next().map(|count| count % 9 == 8).ok_or(Stop)
    });
});
