//! A rough guess at what an expression holds. A wrong guess only costs a candidate.

use turnwise_syntax::{Language, Node};

use super::{Program, Variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort<'t> {
    pub base: Base<'t>,
    /// How many subscripts lead to the base.
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base<'t> {
    Number,
    Truth,
    Text,
    /// A declared type of this name.
    Other {
        name: &'t str,
        has_arguments: bool,
    },
    Unknown,
}

const NUMBER_TYPES: &str = "int long short char byte float double unsigned signed size_t int64_t uint64_t \
    int32_t __int128 Integer Long Double Character";
const SEQUENCES: [&str; 6] = ["vector", "array", "deque", "List", "ArrayList", "LinkedList"];
const NUMBER_CALLS: &str = "len int float abs pow sum ord round size length sqrt floor ceil gcd count index \
    indexOf nextInt nextLong parseInt parseLong charAt Number bisect_left bisect_right";
const TRUTH_CALLS: &str =
    "any all empty isEmpty equals contains containsKey startswith startsWith has includes";
const TEXT_CALLS: &str =
    "input str chr strip rstrip join substr substring toString readLine readline next nextToken";
const ITERATOR_CALLS: &str =
    "begin end rbegin rend lower_bound upper_bound max_element min_element";
const LIST_CALLS: &str =
    "list sorted set dict deque split defaultdict Counter range map zip enumerate";

impl<'t> Sort<'t> {
    pub const UNKNOWN: Self = Self::of(Base::Unknown);
    pub const NUMBER: Self = Self::of(Base::Number);
    pub const LIST: Self = Self { base: Base::Unknown, depth: 1 };

    /// An iterator or a stream.
    const OPAQUE: Self = Self::of(Base::Other { name: "", has_arguments: false });

    const fn of(base: Base<'t>) -> Self {
        Self { base, depth: 0 }
    }

    /// Whether one could stand for the other.
    pub fn fits(self, other: Self) -> bool {
        let is_vague = self.base == Base::Unknown || other.base == Base::Unknown;
        self == other
            || self == Self::UNKNOWN
            || other == Self::UNKNOWN
            || (is_vague && self.depth > 0 && other.depth > 0)
    }

    pub fn is_text(self) -> bool {
        self == Self::of(Base::Text)
    }

    pub fn is_container(self) -> bool {
        self.depth > 0 || matches!(self.base, Base::Other { has_arguments: true, .. })
    }

    fn item(self, language: Language) -> Self {
        match self {
            Self { base: Base::Text, depth: 0 } if language.is_typed() => Self::NUMBER,
            Self { base: Base::Text, depth: 0 } => self,
            Self { depth: 0, .. } => Self::UNKNOWN,
            Self { base, depth } => Self { base, depth: depth - 1 },
        }
    }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|each| each == word)
}

impl<'t> Program<'t> {
    pub fn sort(&self, node: Node<'t>) -> Sort<'t> {
        let (node, language) = (node.bare(), self.language());
        let (first, last) = (node.parts().next(), node.parts().last());
        let sort = |part: Option<Node<'t>>| part.map_or(Sort::UNKNOWN, |it| self.sort(it));
        match (node.kind(), node.operator().map_or("", Node::kind)) {
            ("char_literal" | "character_literal", _) => Sort::NUMBER,
            _ if node.is_number() => Sort::NUMBER,
            _ if node.is_string() => Sort::of(Base::Text),
            ("true" | "false" | "comparison_operator" | "not_operator" | "boolean_operator", _)
            | (_, "!" | "&&" | "||" | "<" | "<=" | ">" | ">=" | "==" | "!=" | "===" | "!==") => {
                Sort::of(Base::Truth)
            }
            ("list" | "array" | "tuple" | "set" | "dictionary", _) | ("list_comprehension", _) => {
                let item = sort(first);
                Sort { depth: item.depth + 1, ..item }
            }
            ("conditional_expression", _) if language == Language::Python => sort(first),
            ("conditional_expression" | "ternary_expression", _) => sort(last),
            ("cast_expression", _) => {
                first.map_or(Sort::UNKNOWN, |it| self.sort_of_type(it.text(), 0))
            }
            (_, "+" | "*") if first != last => match (sort(first), sort(last)) {
                (Sort::NUMBER | Sort::UNKNOWN, Sort::NUMBER) | (Sort::NUMBER, Sort::UNKNOWN) => {
                    Sort::NUMBER
                }
                (Sort::NUMBER | Sort::UNKNOWN, other) | (other, _) => other,
            },
            (_, "=") => sort(last),
            (_, operator) if !operator.is_empty() => Sort::NUMBER,
            _ if node.is_subscript() && last.is_some_and(|it| it.kind() == "slice") => sort(first),
            _ if node.is_subscript() => sort(first).item(language),
            _ if node.is_member() && last.is_some_and(|it| it.text() == "length") => Sort::NUMBER,
            _ if node.is_member() && first.is_some_and(|it| it.text() == "System") => Sort::OPAQUE,
            _ if node.is_call() => self.sort_of_call(node),
            _ => self.variable(node).map_or(Sort::UNKNOWN, |it| it.sort),
        }
    }

    /// Whether arithmetic on it makes sense.
    pub fn is_numeric(&self, node: Node<'t>) -> bool {
        let sort = self.sort(node);
        let could_be = sort == Sort::UNKNOWN && !is_used_as_container(node) && !node.is_condition();
        sort == Sort::NUMBER || could_be
    }

    /// Whether it may be a Java object, which `==` compares by identity.
    pub fn is_object(&self, node: Node<'t>) -> bool {
        let first = node.descendants().find_map(|it| self.variable(it));
        let declared = first.and_then(Variable::declaration).and_then(|it| it.child("type"));
        let is_boxed = declared.is_some_and(|it| it.text().contains(char::is_uppercase));
        let is_plain = node.operator().is_some()
            || node.is_number()
            || matches!(node.called_name(), Some("size" | "length" | "charAt"));
        !is_plain && (is_boxed || self.sort(node).is_text() || self.sort(node) == Sort::UNKNOWN)
    }

    fn sort_of_call(&self, call: Node<'t>) -> Sort<'t> {
        let name = call.called_name().unwrap_or_default();
        let arguments = call.child("arguments").into_iter().flat_map(Node::parts);
        match name {
            "min" | "max" if arguments.clone().count() > 1 => Sort::NUMBER,
            "get" if self.language() == Language::Java => {
                call.child("object").map_or(Sort::UNKNOWN, |it| self.sort(it).item(Language::Java))
            }
            _ if is_among(ITERATOR_CALLS, name) && self.language() == Language::Cpp => Sort::OPAQUE,
            _ if is_among(NUMBER_CALLS, name) => Sort::NUMBER,
            _ if is_among(TRUTH_CALLS, name) => Sort::of(Base::Truth),
            _ if is_among(TEXT_CALLS, name) => Sort::of(Base::Text),
            _ if is_among(LIST_CALLS, name) => Sort::LIST,
            _ => Sort::UNKNOWN,
        }
    }

    /// `aliases` counts those that have been followed, since a macro may name itself.
    pub(super) fn sort_of_type(&self, text: &'t str, aliases: u8) -> Sort<'t> {
        let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
        let mut words = words.filter(|it| !matches!(*it, "" | "std" | "const" | "java" | "util"));
        let mut depth = text.matches('[').count();
        let word = words.find(|word| {
            depth += usize::from(SEQUENCES.contains(word));
            !SEQUENCES.contains(word)
        });
        let base = match word.unwrap_or("auto") {
            "auto" | "var" => Base::Unknown,
            "bool" | "boolean" | "Boolean" => Base::Truth,
            "string" | "String" => Base::Text,
            word if is_among(NUMBER_TYPES, word) => Base::Number,
            word => match self.aliases.get(word).filter(|_| aliases < 4) {
                Some(meaning) => {
                    let meant = self.sort_of_type(meaning, aliases + 1);
                    return Sort { depth: depth + meant.depth, ..meant };
                }
                None => Base::Other { name: word, has_arguments: text.contains('<') },
            },
        };
        Sort { base, depth }
    }

    /// For a variable with no declared type, what one of its uses shows.
    pub(super) fn sort_by_use(node: Node) -> Option<Sort<'t>> {
        let outer = node.dressed();
        let operator = outer.parent().and_then(Node::operator).map_or("", Node::kind);
        let is_index = outer.parent().is_some_and(Node::is_subscript);
        match operator {
            _ if is_used_as_container(node) => Some(Sort::LIST),
            "-" | "/" | "//" | "%" | "<<" | ">>" | "**" | "<" | "<=" | ">" | ">=" | "-=" => {
                Some(Sort::NUMBER)
            }
            _ => (is_index || callee_around(outer) == Some("range")).then_some(Sort::NUMBER),
        }
    }
}

fn is_used_as_container(node: Node) -> bool {
    let (outer, Some(parent)) = (node.dressed(), node.dressed().parent()) else { return false };
    let is_first = outer.range().start == parent.range().start;
    let is_iterated = parent.kind().contains("for_") && matches!(outer.field(), "right" | "value");
    is_iterated
        || (is_first && (parent.is_subscript() || parent.is_member() || parent.is_call()))
        || outer.previous_sibling().is_some_and(|it| matches!(it.kind(), "in" | "not in"))
        || parent.kind() == "list_splat"
        || callee_around(outer)
            .is_some_and(|it| is_among("len sum sorted list set enumerate zip join map", it))
}

/// The function that it is an argument of.
fn callee_around(node: Node<'_>) -> Option<&str> {
    node.parent().filter(|it| it.field() == "arguments")?.parent()?.called_name()
}
