//! Classes to design: a site makes one object, and then calls its methods in turn.

use std::collections::BTreeMap;

use super::candidates::{self, Candidate};
use super::{Function, NODE_CLASSES, Returns, Site, Wanted, signature};
use crate::{Language, Node};

/// A class, in any of the ways to write one.
pub struct Class<'t> {
    pub name: String,
    /// Where it is a class in the language's own syntax, its definition.
    node: Option<Node<'t>>,
    constructor: Option<Candidate<'t>>,
    methods: Vec<Candidate<'t>>,
}

/// The class that a site would be likeliest to make, and whether there is a sign that it would.
pub fn likeliest<'t>(root: Node<'t>, wanted: &Wanted) -> Option<(Class<'t>, bool)> {
    let mut all = match root.language() {
        Language::C => of_c(root),
        _ => candidates::classes(root).into_iter().filter_map(declared).collect(),
    };
    all.extend(of_prototypes(root));
    all.retain(|it| !it.methods.is_empty() && !NODE_CLASSES.contains(&&*it.name));
    let is_named = |it: &Class| wanted.name.as_ref() == Some(&it.name) || wanted.has_word(&it.name);
    let called = |it: &Class| it.methods.iter().filter(|m| wanted.has_word(&it.name_of(m))).count();
    let best = all.into_iter().max_by_key(|it| (is_named(it), !it.is_used(root), called(it)))?;
    let is_wanted = is_named(&best) || (called(&best) > 0 && !best.is_used(root));
    Some((best, is_wanted))
}

fn declared(node: Node<'_>) -> Option<Class<'_>> {
    let (mut constructors, mut methods): (Vec<_>, Vec<_>) =
        candidates::methods(node).into_iter().partition(Candidate::is_constructor);
    constructors.sort_by_key(|it| it.is_private);
    // In Java a learner may leave `public` out, which a site's own class in the package does not mind.
    let is_open = |it: &Candidate| {
        let mut modifiers = it.node.parts().filter(|it| it.kind() == "modifiers");
        node.language() == Language::Java && !modifiers.any(|it| it.text().contains("private"))
    };
    methods.retain(|it| (!it.is_private || is_open(it)) && it.name != "main");
    let name = node.defined_name()?;
    let primary = node.child("parameters").map(|_| Candidate {
        node,
        name,
        class: Some(node),
        is_private: false,
    });
    let constructor = primary.or(constructors.first().copied());
    Some(Class { name: name.to_owned(), node: Some(node), constructor, methods })
}

/// As in `var Stack = function () {}; Stack.prototype.push = function (x) {}`.
fn of_prototypes<'t>(root: Node<'t>) -> Vec<Class<'t>> {
    let mut methods = BTreeMap::<_, Vec<_>>::new();
    for (target, node) in root.parts().filter_map(candidates::assigned_function) {
        if let Some((owner, name)) = target.text().split_once(".prototype.") {
            let method = Candidate { node, name, class: None, is_private: false };
            methods.entry(owner).or_default().push(method);
        }
    }
    let class = |constructor: Candidate<'t>| {
        let (name, methods) = (constructor.name.to_owned(), methods.remove(constructor.name)?);
        Some(Class { name, node: None, constructor: Some(constructor), methods })
    };
    candidates::functions(root).filter_map(class).collect()
}

/// LeetCode writes a class `MyStack` in C as `myStackCreate`, `myStackPush(obj, x)` and so on.
fn of_c<'t>(root: Node<'t>) -> Vec<Class<'t>> {
    let functions = Vec::from_iter(candidates::functions(root));
    let class = |&constructor: &Candidate<'t>| {
        let prefix = constructor.name.strip_suffix("Create").filter(|it| !it.is_empty())?;
        let is_method = |it: &&Candidate| {
            it.name.strip_prefix(prefix).is_some_and(|rest| {
                rest.starts_with(char::is_uppercase) && !["Create", "Free"].contains(&rest)
            })
        };
        let name = with_first(prefix, char::to_ascii_uppercase);
        let method = |it: &Candidate<'t>| Candidate { class: Some(constructor.node), ..*it };
        let methods = functions.iter().filter(is_method).map(method).collect();
        Some(Class { name, node: None, constructor: Some(constructor), methods })
    };
    functions.iter().filter_map(class).collect()
}

fn with_first(word: &str, change: fn(&char) -> char) -> String {
    let mut letters = word.chars();
    letters.next().iter().map(change).chain(letters).collect()
}

impl Class<'_> {
    /// What a list of calls names a method.
    fn name_of(&self, method: &Candidate) -> String {
        match method.node.language() {
            Language::C => with_first(&method.name[self.name.len()..], char::to_ascii_lowercase),
            _ => method.name.to_owned(),
        }
    }

    fn functions(&self) -> impl Iterator<Item = Node<'_>> {
        self.methods.iter().chain(&self.constructor).map(|it| it.node)
    }

    /// Whether a function at the top of the source is part of it, as in C and JavaScript.
    pub fn has(&self, function: &Candidate) -> bool {
        let is_destructor =
            function.node.language() == Language::C && function.name.ends_with("Free");
        is_destructor || self.functions().any(|it| it == function.node)
    }

    pub fn uses(&self, name: &str) -> bool {
        let mut all = self.node.into_iter().chain(self.functions()).flat_map(Node::descendants);
        all.any(|it| it.is_token() && it.text() == name)
    }

    pub fn is_made_from_arguments(&self) -> bool {
        self.constructor.is_some_and(|it| !signature::read(&it).parameters.is_empty())
    }

    /// Whether another class or function names it, which makes it a helper of theirs.
    pub fn is_used(&self, root: Node) -> bool {
        let is_foreign = |name: Node| {
            let is_own = |it: Node| Some(it) == self.node || self.functions().any(|own| own == it);
            let in_main = |it: Node| candidates::definition(it).is_some_and(|it| it.1 == "main");
            name.upwards().any(|it| it.is_function() || candidates::is_class(&it))
                && !name.upwards().any(|it| is_own(it) || in_main(it))
        };
        let maker = self.constructor.filter(|_| root.language() == Language::C);
        let name = maker.map_or(&*self.name, |it| it.name);
        root.descendants().any(|it| it.is_token() && it.text() == name && is_foreign(it))
    }

    pub fn read(&self) -> Function {
        let method = |it: &Candidate| Function { name: self.name_of(it), ..signature::read(it) };
        let constructor = self.constructor.as_ref().map(signature::read);
        let parameters = constructor.map(|it| it.parameters).unwrap_or_default();
        let names = Vec::from_iter(parameters.iter().map(|it| &*it.name));
        Function {
            site: Site::LeetCode,
            signature: format!("class {}({})", self.name, names.join(", ")),
            name: self.name.clone(),
            symbol: self
                .constructor
                .filter(|_| self.node.is_none())
                .map_or(&*self.name, |it| it.name)
                .to_owned(),
            class: self.node.map(signature::path),
            parameters,
            result: Returns::Value(None),
            methods: self.methods.iter().map(method).collect(),
        }
    }
}
