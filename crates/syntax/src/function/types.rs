//! The types that a signature can have, in words that hold for all languages.

use crate::{Aliases, Language};

const CONTAINERS: [&str; 10] = [
    "[]",
    "vector",
    "List",
    "ArrayList",
    "MutableList",
    "list",
    "Array",
    "Sequence",
    "Tuple",
    "tuple",
];
/// Kotlin has a name for an array of each of these, such as `IntArray`.
const KOTLIN_ITEMS: [&str; 8] =
    ["Int", "Long", "Short", "Byte", "Float", "Double", "Boolean", "Char"];
const IGNORED: [&str; 17] = [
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
    "null",
    "undefined",
    "readonly",
    "signed",
    "constexpr",
    "virtual",
    "Solution",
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
    /// In C, the further parameters that go with it.
    pub extents: Vec<Extent>,
}

/// A parameter that says how long an array of C is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// How many items or rows it has.
    Length,
    /// How long all of its rows are.
    Width,
    /// An array with the length of each row.
    RowLengths,
    /// A result has no such parameter.
    Unknown,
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
    /// A linked list.
    ListNode,
    /// A binary tree.
    TreeNode,
    /// Anything else, such as a map.
    Other,
}

impl Scalar {
    /// Whether it is a linked list or a binary tree.
    pub fn is_node(self) -> bool {
        matches!(self, Self::ListNode | Self::TreeNode)
    }
}

impl Type {
    /// `None` if it says nothing of the values, as `list` and `auto` do. In C, each pointer counts as
    /// a dimension, but for that to a node.
    pub(super) fn parse(language: Language, text: &str, aliases: &Aliases) -> Option<Self> {
        let spelt_out = |word| match str::strip_suffix(word, "Array") {
            Some(item) if KOTLIN_ITEMS.contains(&item) => vec!["Array", item],
            _ => vec![word],
        };
        let mut words = Vec::from_iter(aliases.resolve(text).into_iter().flat_map(spelt_out));
        let is_container = |it: &&str| match language {
            Language::C => ["*", "[]"].contains(it),
            Language::Cpp => *it == "vector",
            _ => CONTAINERS.contains(it),
        };
        let mut dimensions = words.iter().copied().filter(is_container).count();
        words.retain(|it| !IGNORED.contains(it) && !is_container(it));
        if language == Language::Python {
            words.dedup();
        }
        let is_node = scalar(language, &words[..words.len().saturating_sub(1)]).is_node();
        let has_pointer =
            language == Language::Cpp && is_node && words.pop_if(|it| *it == "*").is_some();
        let mut scalar = scalar(language, &words);
        let has_fixed_length =
            text.contains('[') && text.matches('[').count() > text.matches("[]").count();
        match language {
            Language::C if scalar.is_node() && dimensions > 0 => dimensions -= 1,
            Language::C | Language::Cpp if has_fixed_length || scalar.is_node() != has_pointer => {
                scalar = Scalar::Other;
            }
            // A tuple is a list of anything.
            Language::TypeScript if has_fixed_length => return None,
            _ => {}
        }
        let scalar_name = words.join(" ");
        let says_nothing = ["", "auto", "Any", "any", "object", "*"].contains(&&*scalar_name);
        (!says_nothing).then(|| Self { dimensions, scalar, scalar_name, ..Self::unsupported(text) })
    }

    /// Linked lists or binary trees, in so many lists, for a source that states no type.
    pub fn of_nodes(scalar: Scalar, dimensions: usize) -> Self {
        let name = format!("{scalar:?}");
        let text = format!("{name}{}", "[]".repeat(dimensions));
        Self { dimensions, scalar, scalar_name: name, ..Self::unsupported(&text) }
    }

    pub(super) fn unsupported(text: &str) -> Self {
        let (scalar_name, extents) = Default::default();
        Self {
            text: text.trim().to_owned(),
            dimensions: 0,
            scalar: Scalar::Other,
            scalar_name,
            extents,
        }
    }
}

fn scalar(language: Language, words: &[&str]) -> Scalar {
    let (is_unsigned, words) = match words {
        ["unsigned", rest @ ..] => (true, rest),
        _ => (false, words),
    };
    let bits = match words {
        ["ListNode"] | ["struct", "ListNode"] => return Scalar::ListNode,
        ["TreeNode"] | ["struct", "TreeNode"] => return Scalar::TreeNode,
        ["int"] if language == Language::Python => 64,
        [] | ["int" | "Int" | "Integer" | "int32_t"] => 32,
        ["long" | "Long" | "int64_t"] | ["long", "long" | "int"] | ["long", "long", "int"] => 64,
        ["size_t" | "uint64_t"] => return Scalar::Integer(0, i64::MAX),
        ["uint32_t"] => return Scalar::Integer(0, u32::MAX.into()),
        ["short" | "Short"] => 16,
        ["byte" | "Byte"] => 8,
        ["float" | "Float" | "double" | "Double" | "number"] | ["long", "double"] => {
            return Scalar::Real;
        }
        ["bool" | "_Bool" | "boolean" | "Boolean"] => return Scalar::Boolean,
        ["char" | "Char" | "Character" | "character"] if !is_unsigned => return Scalar::Letter,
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
