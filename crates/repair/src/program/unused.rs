//! Leaves out the classes and methods of a Java source that nothing uses.
//!
//! A solution may carry thousands of lines of its author's library, and each build would compile them.

use std::collections::{HashMap, HashSet};

use turnwise_syntax::{Function, Node, Tree};

/// What Java itself calls, though no line of the source does.
const CALLED_BY_JAVA: [&str; 5] = ["main", "toString", "equals", "hashCode", "clone"];

/// The source with spaces in their place, so that all else stays where it is.
pub fn blanked(tree: &Tree, function: Option<&Function>) -> String {
    let mut waiting = HashMap::<_, Vec<_>>::new();
    let (mut used, mut open) = (HashSet::<&str>::from_iter(CALLED_BY_JAVA), vec![tree.root()]);
    for called in function.into_iter().flat_map(|it| it.methods.iter().chain([it])) {
        used.extend(called.class.iter().flat_map(|it| it.split('$')).chain([&*called.name]));
    }
    while let Some(node) = open.pop() {
        if node.is_token() && used.insert(node.text()) {
            open.extend(waiting.remove(node.text()).into_iter().flatten().flat_map(Node::children));
        }
        for child in node.children() {
            match child.defined_name().filter(|&name| is_optional(child) && !used.contains(name)) {
                Some(name) => waiting.entry(name).or_default().push(child),
                None => open.push(child),
            }
        }
    }
    let mut bytes = tree.text().as_bytes().to_vec();
    for node in waiting.into_values().flatten() {
        bytes[node.range()].iter_mut().filter(|it| !b"\r\n".contains(it)).for_each(|it| *it = b' ');
    }
    String::from_utf8(bytes).expect("only whole nodes are blanked")
}

/// Whether it is used only if its name is.
fn is_optional(node: Node) -> bool {
    match node.kind() {
        "class_declaration" | "interface_declaration" | "record_declaration" => !node
            .descendants()
            .any(|it| it.kind() == "method_declaration" && it.defined_name() == Some("main")),
        // A method may be there for an interface or a superclass of the library.
        "method_declaration" => {
            let class = node.upwards().nth(2).filter(|it| it.kind() == "class_declaration");
            let is_static =
                node.parts().next().is_some_and(|it| it.children().any(|it| it.kind() == "static"));
            is_static
                || class
                    .is_some_and(|it| it.child("superclass").or(it.child("interfaces")).is_none())
        }
        _ => false,
    }
}

#[test]
fn only_what_is_never_named_goes() {
    let code = "class Main { static int gcd() { return new 집합().size(); }
        static int lcm() { return gcd(); } static void solve() { new Pair().left(); }
        public static void main(String[] z) { solve(); } }
        class 집합 { int size() { return 0; } }
        class Pair implements Runnable { void left() {} public void run() {} static void of() {} }";
    let blanked = blanked(&Tree::parse(turnwise_syntax::Language::Java, code).unwrap(), None);
    let kept = ["gcd", "lcm", "집합", " of", "solve()", "left() {", "run", "main"]
        .map(|it| blanked.contains(it));
    assert_eq!(kept, [false, false, false, false, true, true, true, true]);
    assert_eq!((blanked.len(), blanked.find("main")), (code.len(), code.find("main")));
}
