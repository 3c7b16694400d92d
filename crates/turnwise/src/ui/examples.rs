//! A few small inputs of the shape that is being typed. For a function, they are calls.

use turnwise_judge::{Trouble, calls, wanted_by};
use turnwise_shape::Recipe;

use super::draft::{Draft, Field};
use super::typed;

/// The size and the seed of each.
const EXAMPLES: [(u64, u64); 3] = [(2, 1), (4, 2), (6, 3)];
/// The bytes of each that are shown.
const LONGEST: usize = 600;

pub fn examples(draft: &Draft) -> Result<Vec<String>, Trouble> {
    let Some(shape) = typed::shape(draft)? else {
        return typed::starter_shape(draft).map_or(Ok(Vec::new()), Err);
    };
    let cases = EXAMPLES.iter().flat_map(|&(size, seed)| shape.generate(Recipe::Plain, size, seed));
    let mut inputs = Vec::from_iter(cases.map(|it| it.text));
    inputs.dedup();
    let wanted = wanted_by(Some(&shape));
    if let Some(function) = typed::source(&draft.get(Field::Reference)).function(&wanted) {
        inputs = calls(&function, &shape, &inputs)?;
    }
    Ok(inputs.iter().map(|it| cut(it.trim_end())).collect())
}

fn cut(text: &str) -> String {
    match text.split_at(text.floor_char_boundary(LONGEST)) {
        (kept, "") => kept.to_owned(),
        (kept, _) => format!("{kept}…"),
    }
}
