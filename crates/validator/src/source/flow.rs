//! Where a C++ variable gets its values, and under which conditions a statement runs.

use turnwise_syntax::Node;

/// What a statement does to a variable.
#[derive(Clone, Copy)]
pub enum Change<'t> {
    Set(Node<'t>),
    /// As `push_back` does.
    Append(Node<'t>),
    /// With no amount, as `++` does.
    Add(Option<Node<'t>>),
    /// It takes each item of this in turn.
    Each(Node<'t>),
    Other,
}

/// A place that changes a variable, or one of its items.
pub struct Write<'t> {
    pub at: Node<'t>,
    /// The subscripts of the item, from the outermost.
    pub indices: Vec<Node<'t>>,
    pub change: Change<'t>,
}

/// A test, and what it must give.
pub type Guard<'t> = (Node<'t>, bool);

pub fn arguments(call: Node) -> Vec<Node> {
    call.child("arguments").into_iter().flat_map(Node::parts).collect()
}

/// What a subscript or a method's call is of.
pub fn object(node: Node) -> Option<Node> {
    node.child("function").unwrap_or(node).child("argument")
}

pub fn index(subscript: Node) -> Option<Node> {
    subscript.child("indices")?.parts().next()
}

/// The innermost loop of its function that is around it.
pub fn enclosing_loop(node: Node) -> Option<Node> {
    node.upwards().skip(1).take_while(|it| !it.is_function()).find(|it| it.is_loop())
}

/// The part of the source in which a declared name is known.
pub fn scope(name: Node) -> Node {
    let is_scope = |it: &Node| it.is_block() || it.is_loop() || it.is_function();
    name.upwards().find(is_scope).unwrap_or(name.tree().root())
}

fn namesakes(name: Node) -> impl DoubleEndedIterator<Item = Node> {
    let all = name.tree().root().descendants();
    all.filter(move |it| it.kind() == "identifier" && it.text() == name.text())
}

/// The name in the declaration of the variable or constant that `name` stands for.
pub fn declaration(name: Node) -> Option<Node> {
    let is_declared = |it: &Node| {
        it.field() == "declarator"
            || matches!(it.parent_kind(), "preproc_def" | "reference_declarator")
    };
    namesakes(name)
        .filter(is_declared)
        .rfind(|&it| it.index() <= name.index() && scope(it).contains(name))
}

/// The function of the source that a call is of.
pub fn callee(call: Node) -> Option<Node> {
    let (name, mut all) = (call.called_name()?, call.tree().root().descendants());
    all.find(|it| it.is_function() && it.defined_name() == Some(name))
}

/// In the order of the source.
pub fn writes(declared: Node) -> Vec<Write> {
    namesakes(declared).filter(|&it| declaration(it) == Some(declared)).filter_map(write).collect()
}

fn write(mut target: Node) -> Option<Write> {
    let mut indices = Vec::new();
    while let Some(outer) = target.parent().filter(|it| {
        (it.is_subscript() && target.field() == "argument") || it.kind() == "reference_declarator"
    }) {
        indices.extend(index(outer));
        target = outer;
    }
    let mut at = target.parent()?;
    let change = match (at.kind(), target.field(), at.operator().map_or("", Node::text)) {
        ("init_declarator" | "preproc_def", "declarator" | "name", _) => {
            Change::Set(at.child("value").filter(|it| it.kind() != "argument_list")?)
        }
        ("for_range_loop", "declarator", _) => Change::Each(at.child("right")?),
        ("assignment_expression", "left", "=") => Change::Set(at.child("right")?),
        ("assignment_expression", "left", "+=") => Change::Add(at.child("right")),
        ("update_expression", _, "++") => Change::Add(None),
        ("assignment_expression", "left", _) | ("update_expression", ..) => Change::Other,
        ("field_expression", "argument", _) => {
            at = at.parent()?;
            match (at.called_name()?, &arguments(at)[..]) {
                ("push_back" | "emplace_back", &[item]) => Change::Append(item),
                ("insert" | "emplace" | "emplace_back" | "push", _) => Change::Other,
                _ => return None,
            }
        }
        ("argument_list", ..) if is_lent(target)? => Change::Other,
        _ => return None,
    };
    Some(Write { at, indices, change })
}

/// Whether an argument goes to a reference that may change it.
fn is_lent(argument: Node) -> Option<bool> {
    let place = argument.parent()?.parts().position(|it| it == argument)?;
    let parameters =
        callee(argument.parent()?.parent()?)?.child("declarator")?.child("parameters")?;
    let has = |kind| {
        parameters.parts().nth(place).is_some_and(|it| it.parts().any(|it| it.kind() == kind))
    };
    Some(has("reference_declarator") && !has("type_qualifier"))
}

/// The tests of the `if`s around a node, as far out as `within`.
pub fn branches<'t>(node: Node<'t>, within: Node<'t>) -> Vec<Guard<'t>> {
    let branch = |it: Node<'t>| {
        let test = it.parent().filter(|it| it.kind() == "if_statement")?.child("condition")?;
        (it != test).then_some((test, it.field() == "consequence"))
    };
    node.upwards().take_while(|&it| it != within).filter_map(branch).collect()
}

/// The tests of the earlier `if`s that would have left by one of these statements, such as `break`.
pub fn exits<'t>(node: Node<'t>, within: Node<'t>, kinds: &[&str]) -> Vec<Guard<'t>> {
    let exit = |statement: Node<'t>| {
        let body = statement.body().filter(|_| statement.kind() == "if_statement")?;
        let last = if body.is_block() { body.parts().last()? } else { body };
        kinds.contains(&last.kind()).then_some((statement.child("condition")?, false))
    };
    let inner = node.upwards().take_while(|&it| it != within);
    let earlier =
        |it: Node<'t>| std::iter::successors(it.previous_sibling(), |it| it.previous_sibling());
    inner.flat_map(earlier).filter_map(exit).collect()
}
