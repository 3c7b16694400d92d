//! Syntax trees of solutions, parsed by tree-sitter.
//!
//! A [`Tree`] is a flat copy of tree-sitter's, without comments. So threads can share it, a node's
//! parent costs nothing to find, and no walk of it recurses.
//!
//! ```
//! use turnwise_syntax::{Language, Tree};
//!
//! let tree = Tree::parse(Language::Python, "while low < high:\n    low += 1\n").unwrap();
//! let header = tree.root().descendants().find(|node| node.is_loop()).unwrap();
//! assert_eq!(header.child("condition").unwrap().text(), "low < high");
//! ```

mod aliases;
mod function;
mod roles;
mod tree;

pub use aliases::Aliases;
pub use function::{Function, Parameter, Returns, Scalar, Site, Type, Wanted, reads_input};
pub use tree::{Node, Tree};

/// A language that can be parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Language {
    Python,
    Java,
    C,
    Cpp,
    JavaScript,
}

impl Language {
    /// Every one.
    pub const ALL: [Self; 5] = [Self::Python, Self::Java, Self::C, Self::Cpp, Self::JavaScript];

    /// By the name that judges give it.
    pub fn named(name: &str) -> Option<Self> {
        let name = if name == "PyPy" { "Python" } else { name };
        Self::ALL.into_iter().find(|language| language.name() == name)
    }

    /// Such as `C++`.
    pub fn name(self) -> &'static str {
        ["Python", "Java", "C", "C++", "JavaScript"][self as usize]
    }

    /// Whether it is C or C++.
    pub fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether a compiler checks its types.
    pub fn is_typed(self) -> bool {
        self.is_native() || self == Self::Java
    }
}
