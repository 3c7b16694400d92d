//! The function that a site such as Programmers or LeetCode would call, in a source that is no
//! whole program.

mod c_arrays;
mod candidates;
mod design;
mod interactive;
mod reading;
mod signature;
mod types;

#[cfg(test)]
mod tests;

use std::collections::HashSet;

use crate::{Language, Node, Tree};
use candidates::{Candidate, definition};
pub use interactive::{asks_its_judge, judges_function, reads_after_printing};
pub use reading::reads_input;
pub use types::{Extent, Scalar, Type};

/// The classes of a linked list's nodes and of a binary tree's, which LeetCode defines.
pub const NODE_CLASSES: [&str; 2] = ["ListNode", "TreeNode"];

/// The function of a function-style solution. For a class to design, it is the constructor.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    /// Whose conventions it follows.
    pub site: Site,
    /// Its name.
    pub name: String,
    /// What the source calls it. That differs only for a class in C, as in `myStackPush`.
    pub symbol: String,
    /// The class that it is a method of, as `Outer$Inner` if that is nested.
    pub class: Option<String>,
    /// Its source up to its body, on one line.
    pub signature: String,
    /// Without `self`.
    pub parameters: Vec<Parameter>,
    /// What it gives back.
    pub result: Returns,
    /// For a class to design, what can be called on it.
    pub methods: Vec<Function>,
}

/// A site that asks for a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// The function is named `solution`.
    Programmers,
    /// Each problem names its own function.
    LeetCode,
}

/// A parameter of a [`Function`].
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// Its type, if the source or a documentation comment states one.
    pub declared: Option<Type>,
    /// Whether it has a default value.
    pub is_optional: bool,
    /// Whether the body indexes it, goes through it or takes its length.
    pub is_used_as_sequence: bool,
}

/// What a [`Function`] gives back.
#[derive(Clone, Debug, PartialEq)]
pub enum Returns {
    /// A value, of this type if one is stated.
    Value(Option<Type>),
    /// It is declared `void` or `None`.
    Void,
    /// It has no stated type, and no `return` with a value.
    Nothing,
}

/// Hints for picking the function to call from among the source's helper functions.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// What it is called in another solution.
    pub name: Option<String>,
    /// Names that its parameters are likely to have.
    pub parameters: Vec<String>,
    /// Words among which a class's name, or those of its methods, may be.
    pub words: Vec<String>,
    /// What it is for.
    pub purpose: Purpose,
}

/// What a function is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// It solves the problem.
    #[default]
    Solving,
    /// It says whether a solution's arguments are legal.
    Validating,
    /// It returns a solution's arguments.
    Generating,
}

impl Wanted {
    fn has_name(&self, name: &str) -> bool {
        name == "solution" || self.name.as_deref() == Some(name)
    }

    fn has_word(&self, word: &str) -> bool {
        word != "Solution" && self.words.iter().any(|it| it == word)
    }
}

impl Function {
    /// `None` for a program that reads its input, and for a source with no such function or class.
    pub fn find(tree: &Tree, wanted: &Wanted) -> Option<Self> {
        let root = tree.root();
        let class = solution_class(root, wanted).into_iter().flat_map(candidates::methods);
        let class = class.filter(|it| !it.is_constructor());
        let all = Vec::from_iter(
            class.chain(candidates::functions(root)).filter(|it| !NODE_CLASSES.contains(&it.name)),
        );
        let runs = runs_by_itself(root, &all);
        if (runs || !tree.language().is_typed()) && reads_input(tree) {
            return None;
        }
        let function = likeliest(&all, wanted, runs);
        let design = design::likeliest(root, wanted).filter(|_| wanted.purpose == Purpose::Solving);
        let Some((class, is_wanted)) = design else { return function.map(|it| it.1) };
        let is_class = match &function {
            _ if class.name == "Solution" => class.is_made_from_arguments(),
            Some((it, _)) if it.class.is_some() || wanted.has_name(it.name) && !class.has(it) => {
                false
            }
            _ if is_wanted => true,
            // A function that the class does not use is likelier than a class that nothing uses.
            Some((it, _)) if !class.has(it) && !class.uses(it.name) => false,
            _ => !runs && !class.is_used(root),
        };
        if is_class { Some(class.read()) } else { function.map(|it| it.1) }
    }

    /// Whether it is a class to design.
    pub fn is_class(&self) -> bool {
        !self.methods.is_empty()
    }

    /// The type of what it returns, if that is stated.
    pub fn result_type(&self) -> Option<&Type> {
        if let Returns::Value(declared) = &self.result { declared.as_ref() } else { None }
    }

    /// Whether it is in C and returns an array with no length, as on Programmers.
    pub fn result_has_no_length(&self) -> bool {
        self.result_type().is_some_and(|it| it.extents.first() == Some(&Extent::Unknown))
    }

    /// The first of its types that no value can be passed as, or returned as.
    pub fn unsupported_type(&self) -> Option<&str> {
        let required = self.parameters.iter().filter(|it| !it.is_optional);
        let mut types = required.filter_map(|it| it.declared.as_ref()).chain(self.result_type());
        types.find(|it| it.scalar == Scalar::Other).map(|it| &*it.text)
    }
}

fn likeliest<'t>(
    all: &[Candidate<'t>],
    wanted: &Wanted,
    runs: bool,
) -> Option<(Candidate<'t>, Function)> {
    let is_named = |it: &Candidate| wanted.has_name(it.name);
    let has_methods = all.iter().any(|it| it.class.is_some());
    // A file with nothing but definitions can only be meant to be called.
    let is_meant = |it: &&Candidate| match has_methods {
        true => it.class.is_some() || it.name == "solution",
        false if wanted.purpose == Purpose::Validating => true,
        false => is_named(it) || !runs || signature::is_documented(it.node),
    };
    let calls = Vec::from_iter(all.iter().flat_map(|caller| {
        let names = caller.node.descendants().filter_map(Node::called_name);
        names.filter(|&name| name != caller.name && caller.name != "main")
    }));
    // As a comparator is, which is passed and not called.
    let mentions =
        HashSet::<&str>::from_iter(all.iter().filter(|it| it.name != "main").flat_map(|it| {
            it.node
                .descendants()
                .filter(|it| it.is_token())
                .map(Node::text)
                .filter(|&word| word != it.name)
        }));
    let functions = all.iter().filter(is_meant).filter(|it| it.name != "main").filter_map(|it| {
        let mut function = signature::read(it);
        let parameters = &function.parameters;
        let fits =
            parameters.iter().all(|it| it.is_optional || wanted.parameters.contains(&it.name));
        let is_possible = match wanted.purpose {
            Purpose::Solving => !parameters.is_empty(),
            Purpose::Validating => !parameters.is_empty() && (fits || !runs),
            Purpose::Generating => !runs && matches!(function.result, Returns::Value(_)),
        };
        let rank = (
            !is_named(it),
            it.is_private,
            calls.contains(&it.name),
            !fits,
            mentions.contains(it.name),
            function.unsupported_type().is_some(),
            parameters.len(),
        );
        if wanted.purpose == Purpose::Generating && it.node.language() != Language::C {
            // Any tuple or array of objects will do.
            function.result = Returns::Value(None);
        }
        is_possible.then_some((rank, *it, function))
    });
    functions.min_by_key(|it| it.0).map(|(_, candidate, function)| (candidate, function))
}

/// On the JVM, a file's name makes people rename the class. A helper's may have any name.
fn solution_class<'t>(root: Node<'t>, wanted: &Wanted) -> Option<Node<'t>> {
    let classes = candidates::classes(root);
    let has_it = |&&class: &&Node<'t>| {
        let is_helper = wanted.purpose != Purpose::Solving
            && class.defined_name().is_some_and(|it| !NODE_CLASSES.contains(&it));
        let is_it =
            |it: &Candidate| !it.is_constructor() && (is_helper || wanted.has_name(it.name));
        root.language().is_jvm() && candidates::methods(class).iter().any(is_it)
    };
    let named = classes.iter().find(|it| it.defined_name() == Some("Solution"));
    named.or_else(|| classes.iter().find(has_it)).copied()
}

/// Whether it has a `main`, or prints or calls one of its own functions as it is loaded.
fn runs_by_itself(root: Node, own: &[Candidate]) -> bool {
    if root.language().is_typed() {
        let mut functions = root.descendants().filter(|it| it.is_function());
        return functions.any(|it| definition(it).is_some_and(|it| it.1 == "main"));
    }
    let is_work = |name: &str| {
        ["print", "log", "write"].contains(&name) || own.iter().any(|it| it.name == name)
    };
    let is_definition = |it: Node| {
        definition(it).is_some()
            || candidates::assigned_function(it).is_some()
            || candidates::is_class(&it)
    };
    let outside = candidates::top(root).filter(|&it| !is_definition(it));
    outside.flat_map(Node::descendants).filter_map(Node::called_name).any(is_work)
}
