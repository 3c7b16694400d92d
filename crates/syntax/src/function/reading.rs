//! Whether a source reads standard input, which tells a whole program from a function.

use crate::{Language, Node, Tree};

/// Calls that read standard input, beside those whose names begin with `read`.
const READERS: [&str; 10] = [
    "input",
    "open",
    "scanf",
    "scanf_s",
    "getchar",
    "getchar_unlocked",
    "gets",
    "gets_s",
    "fgets",
    "fread",
];

/// Whether it has any of the usual ways of reading standard input.
pub fn reads_input(tree: &Tree) -> bool {
    let (root, is_python) = (tree.root(), tree.language() == Language::Python);
    let functions = root.descendants().filter(|it| it.is_function());
    let own = Vec::from_iter(
        functions.filter_map(Node::defined_name).filter(|it| it.starts_with("read")),
    );
    let reads = |&node: &Node| match node.called_name() {
        // If one of its own functions reads, that shows in its body.
        Some(name) if own.contains(&name) && !has_foreign_receiver(node) => false,
        Some(name) => READERS.contains(&name) || name.starts_with("read"),
        None if !node.is_token() => false,
        None => match node.text() {
            "stdin" => !(is_python && is_only_named(node)),
            "`in`" => true,
            "in" => node.parent().is_some_and(Node::is_member),
            "readline" => !is_python,
            word => ["cin", "fileinput"].contains(&word),
        },
    };
    root.descendants().filter(reads).any(|it| !is_in_a_pause(it))
}

/// As in `os.read(0, 9)`, and not in `self.read()`.
fn has_foreign_receiver(call: Node) -> bool {
    let member = call.child("function").filter(|it| it.is_member());
    let receiver = call.child("object").or_else(|| member?.parts().next());
    receiver.is_some_and(|it| !["self", "this"].contains(&it.text()))
}

/// Whether it is part of a statement such as `cin.get();`, which only keeps a window open.
fn is_in_a_pause(node: Node) -> bool {
    const PAUSES: [&str; 6] =
        ["cin.get()", "cin.ignore()", "std::cin.get()", "getchar()", "input()", "System.in.read()"];
    let is_pause =
        |it: Node| it.parent_kind() == "expression_statement" && PAUSES.contains(&it.text());
    node.upwards().take(4).any(is_pause)
}

/// `input = sys.stdin.readline`, which many leave in from habit, reads nothing by itself.
fn is_only_named(node: Node) -> bool {
    let is_part = |it: &Node| it.is_token() || it.is_member() || it.kind() == "dotted_name";
    let whole = node.upwards().take(4).take_while(is_part).last().unwrap_or(node);
    whole.parent_kind() == "import_from_statement"
        || (whole.parent_kind() == "assignment" && whole.text().ends_with("readline"))
}
