//! Finds the names that `javac` and `java` need, whatever the file is called.

use turnwise_syntax::{Language, Node, Tree};

/// Looking further up from each of many methods would take quadratic time.
const MOST_NESTED: usize = 64;

#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    pub package: Option<String>,
    /// The top-level type that the file must be named after.
    pub public_type: Option<String>,
    /// The class with the `main` method, as `Outer$Inner` if it is nested.
    pub entry_class: Option<String>,
}

impl Outline {
    pub fn of(code: &str) -> Self {
        let tree = Tree::parse(Language::Java, code);
        let mut outline = tree.as_ref().map(Self::of_tree).unwrap_or_default();
        // What the grammar does not know may be newer Java, and hide a `main` that is there.
        if outline.entry_class.is_none() && tree.is_none_or(|tree| tree.root().has_error()) {
            outline.entry_class = outline.public_type.clone().or(Some("Main".into()));
        }
        outline
    }

    /// Kotlin's compiler finds the rest by itself.
    pub fn of_kotlin(code: &str) -> Self {
        let package = || {
            let tree = Tree::parse(Language::Kotlin, code)?;
            let line = tree.root().parts().find(|it| it.kind() == "package_header")?;
            Some(line.parts().next()?.text().to_owned())
        };
        Self { package: package(), ..Self::default() }
    }

    fn of_tree(tree: &Tree) -> Self {
        let top = tree.root().parts();
        let package = top.clone().find(|it| it.kind() == "package_declaration");
        let package = package.and_then(|it| it.parts().last()).map(|it| it.text().to_owned());
        let public = top.filter(|&it| is_type(it) && is_public(it)).find_map(Node::defined_name);
        let mains = tree.root().descendants().filter(|it| {
            it.kind() == "method_declaration"
                && it.defined_name() == Some("main")
                && it.child("type").is_some_and(|it| it.kind() == "void_type")
        });
        let rank = |class: &String| (class != "Main", Some(&**class) != public);
        let entry_class = mains.filter_map(class_of).min_by_key(rank);
        Self { package, public_type: public.map(str::to_owned), entry_class }
    }

    /// The entry class as `java` wants it.
    pub fn qualified_entry(&self) -> Option<String> {
        let class = self.entry_class.as_ref()?;
        Some(self.package.as_ref().map_or(class.clone(), |package| format!("{package}.{class}")))
    }
}

fn is_type(node: Node) -> bool {
    let kinds =
        ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];
    kinds.contains(&node.kind())
}

fn is_public(declaration: Node) -> bool {
    let modifiers = declaration.parts().filter(|it| it.kind() == "modifiers");
    modifiers.flat_map(Node::children).any(|it| it.kind() == "public")
}

/// `None` for a method of a local or anonymous class, which `java` cannot start.
fn class_of(method: Node) -> Option<String> {
    let around = method.upwards().skip(1).take(MOST_NESTED);
    if around.clone().any(|it| it.is_block() || it.kind() == "object_creation_expression") {
        return None;
    }
    let mut path = Vec::from_iter(around.filter(|&it| is_type(it)).filter_map(Node::defined_name));
    path.reverse();
    // Since Java 25, methods may stand alone. Their class is named after the file.
    Some(if path.is_empty() { "Main".to_owned() } else { path.join("$") })
}

#[cfg(test)]
mod tests {
    use super::Outline;

    const MAIN: &str = "public static void main(String[] args) {}";

    fn names(code: &str) -> (Option<String>, Option<String>) {
        let outline = Outline::of(&code.replace("MAIN", MAIN));
        (outline.public_type.clone(), outline.qualified_entry())
    }

    #[test]
    fn the_public_type_and_the_entry_are_found() {
        for (code, public_type, entry) in [
            ("public class Main { MAIN }", Some("Main"), Some("Main")),
            ("package a.백준; public final class 풍선{MAIN}", Some("풍선"), Some("a.백준.풍선")),
            ("class Pair<T> { public class In {} } class B { MAIN }", None, Some("B")),
            ("public class A { static class B { MAIN } }", Some("A"), Some("A$B")),
            ("class Test { MAIN } public class A { MAIN }", Some("A"), Some("A")),
            ("public class A { MAIN } class Main { MAIN }", Some("A"), Some("Main")),
            ("public record R(int a) { Object o = R.class; MAIN }", Some("R"), Some("R")),
            ("public void main() {} class A {}", None, Some("Main")),
            ("public class Solution { int solve() {} }", Some("Solution"), None),
        ] {
            let expected = (public_type.map(String::from), entry.map(String::from));
            assert_eq!(names(code), expected, "{code}");
        }
    }

    #[test]
    fn what_does_not_parse_still_gets_its_names() {
        for code in [
            "public class A { MAIN int a = ; }",
            "public class A { MAIN } /* never closed",
            "import module java.base; public class A { MAIN }",
            r"public class A { public static void m\u0061in(String[] args) {} }",
        ] {
            assert_eq!(names(code), (Some("A".into()), Some("A".into())), "{code}");
        }
    }

    #[test]
    fn comments_and_literals_do_not_count() {
        let code = r#"// package old;
            /* public class Old { MAIN } */
            class A { char c = '}', q = '"'; String s = "\"}//", t = """
                } class B {"""; MAIN }"#;
        assert_eq!(names(code), (None, Some("A".into())));
    }
}
