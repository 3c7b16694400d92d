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
pub use function::{
    Extent, Function, NODE_CLASSES, Parameter, Purpose, Returns, Scalar, Site, Type, Wanted,
    asks_its_judge, judges_function, reads_after_printing, reads_input,
};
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
    TypeScript,
    Kotlin,
}

impl Language {
    /// Those in which every node has its [role](Node::is_statement). In the others, only a
    /// [`Function`] is read.
    pub const WITH_ROLES: [Self; 5] =
        [Self::Python, Self::Java, Self::C, Self::Cpp, Self::JavaScript];

    /// By the name that judges give it.
    pub fn named(name: &str) -> Option<Self> {
        let name = if name == "PyPy" { "Python" } else { name };
        let mut all = Self::WITH_ROLES.into_iter().chain([Self::TypeScript, Self::Kotlin]);
        all.find(|language| language.name() == name)
    }

    /// Such as `C++`.
    pub fn name(self) -> &'static str {
        ["Python", "Java", "C", "C++", "JavaScript", "TypeScript", "Kotlin"][self as usize]
    }

    /// Whether it is C or C++.
    pub fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether a compiler checks its types.
    pub fn is_typed(self) -> bool {
        self.is_native() || self.is_jvm()
    }

    /// Whether it is Java or Kotlin.
    pub fn is_jvm(self) -> bool {
        matches!(self, Self::Java | Self::Kotlin)
    }
}
