//! The other names that C and C++ give to types.

use crate::Node;

/// An alias may stand for others, but no honest one for more words than this.
const MOST_WORDS: usize = 40;

/// What a C++ source's `typedef`, `using` and `#define` stand for.
#[derive(Debug)]
pub struct Aliases<'t>(Vec<(&'t str, &'t str)>);

impl<'t> Aliases<'t> {
    /// Those that are declared anywhere below this node.
    pub fn of(root: Node<'t>) -> Self {
        let alias = |node: Node<'t>| {
            let (name, meaning) = match node.kind() {
                "type_definition" => ("declarator", "type"),
                "alias_declaration" => ("name", "type"),
                "preproc_def" => ("name", "value"),
                _ => return None,
            };
            let meaning = node.child(meaning).filter(|it| it.body().is_none())?;
            Some((node.child(name)?.text(), meaning.text()))
        };
        Self(root.descendants().filter_map(alias).collect())
    }

    /// The names in a type, with each alias spelt out, and `[]` or `*` for each array or pointer.
    pub fn resolve(&self, text: &'t str) -> Vec<&'t str> {
        let mut found = words(text);
        // A later alias may use an earlier one.
        for &(name, meaning) in self.0.iter().rev() {
            let each =
                found.iter().flat_map(|&it| if it == name { words(meaning) } else { vec![it] });
            found = each.take(MOST_WORDS).collect();
        }
        found
    }
}

/// Its names, and the signs that make an array or a pointer.
fn words(text: &str) -> Vec<&str> {
    let text = text.split("//").next().unwrap_or_default();
    let names = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty());
    let pairs = text.split('[').skip(1).filter(|it| it.trim_start().starts_with(']')).map(|_| "[]");
    names.chain(pairs).chain(text.matches('*')).take(MOST_WORDS).collect()
}
