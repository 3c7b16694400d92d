//! The types that a signature can have, in words that hold for all languages.

use crate::{Aliases, Language};

const MOST_DIMENSIONS: usize = 2;
const CONTAINERS: [&str; 9] =
    ["[]", "vector", "List", "ArrayList", "list", "Array", "Sequence", "Tuple", "tuple"];
const IGNORED: [&str; 13] = [
    "const",
    "std",
    "static",
    "inline",
    "final",
    "java",
    "util",
    "typing",
    "Optional",
    "None",
    "signed",
    "constexpr",
    "virtual",
];

/// A stated type.
#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    /// As the source has it.
    pub text: String,
    /// How many arrays or lists are around its values.
    pub dimensions: usize,
    /// What those values are.
    pub scalar: Scalar,
    /// The language's own name for them, such as `long long`.
    pub scalar_name: String,
}

/// A kind of single value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// A whole number from the first to the second.
    Integer(i64, i64),
    /// Any number.
    Real,
    /// True or false.
    Boolean,
    /// One character.
    Letter,
    /// A string.
    Text,
    /// Anything else, such as `ListNode`.
    Other,
}

impl Type {
    /// `None` if it says nothing of the values, as `list` and `auto` do.
    pub(super) fn parse(language: Language, text: &str, aliases: &Aliases) -> Option<Self> {
        let mut words = aliases.resolve(text);
        let dimensions = words.iter().filter(|it| CONTAINERS.contains(it)).count();
        // In C++ that is a pointer, and these are not arrays.
        let is_foreign = |it: &&str| language.is_native() && *it != "vector";
        words.retain(|it| !IGNORED.contains(it) && (!CONTAINERS.contains(it) || is_foreign(it)));
        if language == Language::Python {
            words.dedup();
        }
        let scalar_name = words.join(" ");
        let says_nothing = ["", "auto", "Any", "any", "object", "*"].contains(&&*scalar_name);
        let scalar = scalar(language, &words);
        (!says_nothing).then(|| Self {
            text: text.trim().to_owned(),
            dimensions,
            scalar,
            scalar_name,
        })
    }

    pub(super) fn is_supported(&self) -> bool {
        self.scalar != Scalar::Other && self.dimensions <= MOST_DIMENSIONS
    }
}

fn scalar(language: Language, words: &[&str]) -> Scalar {
    let (is_unsigned, words) = match words {
        ["unsigned", rest @ ..] => (true, rest),
        _ => (false, words),
    };
    let bits = match words {
        ["int"] if language == Language::Python => 64,
        [] | ["int" | "Integer" | "int32_t"] => 32,
        ["long" | "Long" | "int64_t"] | ["long", "long" | "int"] | ["long", "long", "int"] => 64,
        ["size_t" | "uint64_t"] => return Scalar::Integer(0, i64::MAX),
        ["uint32_t"] => return Scalar::Integer(0, u32::MAX.into()),
        ["short" | "Short"] => 16,
        ["byte" | "Byte"] => 8,
        ["float" | "Float" | "double" | "Double" | "number"] | ["long", "double"] => {
            return Scalar::Real;
        }
        ["bool" | "boolean" | "Boolean"] => return Scalar::Boolean,
        ["char" | "Character" | "character"] if !is_unsigned => return Scalar::Letter,
        ["str" | "string" | "String"] => return Scalar::Text,
        _ => return Scalar::Other,
    };
    let most = i64::MAX >> (64 - bits);
    if is_unsigned {
        Scalar::Integer(0, most.saturating_mul(2) | 1)
    } else {
        Scalar::Integer(!most, most)
    }
}
