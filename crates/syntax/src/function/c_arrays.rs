//! C has no lists. A site passes a pointer and then its lengths, and those are one parameter here.
//!
//! ```text
//! LeetCode      int** grid, int gridSize, int* gridColSize      int* returnSize, int** returnColumnSizes
//! Programmers   int** grid, size_t grid_rows, size_t grid_cols  a result has no length
//! ```

use super::types::{Extent, Scalar, Type};
use super::{Parameter, Returns};

/// Takes the lengths out of `parameters`, and puts them in the types of their arrays. A type comes
/// with a dimension for each of its pointers.
pub fn gather(parameters: &mut Vec<Parameter>, result: &mut Returns) {
    let mut rest = std::mem::take(parameters).into_iter().peekable();
    let mut returned = Vec::new();
    while let Some(mut parameter) = rest.next() {
        let Some(declared) = parameter.declared.as_mut().filter(|it| it.dimensions > 0) else {
            parameters.push(parameter);
            continue;
        };
        // Only its name tells the length of `char* s` from a number that follows a string.
        let is_text = declared.scalar == Scalar::Letter;
        let may_be = |it: &Parameter, depth: usize, endings: &[&str]| {
            let is_named = endings.iter().any(|ending| it.name.ends_with(ending));
            declared.dimensions > depth + usize::from(is_text && !is_named)
        };
        let length = rest.next_if(|it| is_integer(it, 0) && may_be(it, 0, &["Size", "_len"]));
        let rows = rest.next_if(|it| {
            let is_length = is_integer(it, 0) || is_integer(it, 1);
            length.is_some() && is_length && may_be(it, 1, &["ColSize", "ColSizes", "_cols"])
        });
        let of_rows = |it| if is_integer(&it, 0) { Extent::Width } else { Extent::RowLengths };
        declared.extents =
            length.map(|_| Extent::Length).into_iter().chain(rows.map(of_rows)).collect();
        let is_for_result =
            declared.extents.is_empty() && declared.dimensions == returned.len() + 1;
        if is_for_result && matches!(declared.scalar, Scalar::Integer(..)) && returned.len() < 2 {
            returned.push([Extent::Length, Extent::RowLengths][returned.len()]);
        } else {
            settle(declared, declared.extents.len());
            parameters.push(parameter);
        }
    }
    match result {
        Returns::Value(Some(declared)) => {
            let is_text = declared.scalar == Scalar::Letter;
            let lists = match returned.len() {
                0 => declared.dimensions.saturating_sub(usize::from(is_text)),
                lists => lists,
            };
            declared.extents =
                if returned.is_empty() && lists > 0 { vec![Extent::Unknown] } else { returned };
            settle(declared, lists);
        }
        _ if returned.is_empty() => {}
        // A pointer to numbers with no length.
        _ => *result = Returns::Value(Some(Type::unsupported("int*"))),
    }
}

fn is_integer(parameter: &Parameter, pointers: usize) -> bool {
    let declared = parameter.declared.as_ref();
    declared.is_some_and(|it| matches!(it.scalar, Scalar::Integer(..)) && it.dimensions == pointers)
}

/// Makes so many of a type's pointers lists. One more may make a string.
fn settle(declared: &mut Type, lists: usize) {
    declared.scalar = match (declared.dimensions.checked_sub(lists), declared.scalar) {
        _ if lists > 2 => Scalar::Other,
        (Some(0), scalar) => scalar,
        (Some(1), Scalar::Letter) => Scalar::Text,
        _ => Scalar::Other,
    };
    declared.dimensions = lists;
}
