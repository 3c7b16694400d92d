//! Running a function-style solution as its site does: a harness reads the arguments, calls the
//! function and prints the result. The source keeps its lines, so every other part takes it as it is.
//!
//! A run's input has one call or more, with an empty line between them. Each is lines of JSON with no
//! spaces: a header, and then each argument.
//!
//! ```text
//! [CHANGED,ARE_NODES,SURVEYS,SEED,LENGTHS]
//! ```
//!
//! | Item | Meaning |
//! |---|---|
//! | `CHANGED` | the place of the argument that counts as the result, or -1 |
//! | `ARE_NODES` | 1 if a null in the result is an empty list or tree |
//! | `SURVEYS` | 1 if a method that throws gives `thrown`, and the others go on. C and C++ cannot go on, but print the results so far |
//! | `SEED` | unless 0, it seeds Python's `random` and C's `rand` |
//! | `LENGTHS` | for an array of C that has no length, a number for each item of the right answer: the length of that row |
//!
//! A linked list is `{"ListNode":[1,2]}`, and a binary tree is `{"TreeNode":[1,null,2]}`. With a number
//! in place of the list, it is the node of the first tree that has this value, and a node in the result
//! is then written as its value.
//!
//! A class gets its constructor's arguments, the names of all its methods, and a list of calls. Each of
//! those is `[METHOD,KEEPS_RESULT,ARGUMENT…]`, with the method's place among the names.
//!
//! The output has a line of JSON for each call. Nodes are written as lists, which end in `cycle` where a
//! node leads back to itself. Whatever the function prints goes to the error output.
//!
//! The harnesses are in `support/`. C and C++ get a `main` of their own, and the others learn what to
//! call from the environment:
//!
//! ```text
//! TURNWISE_CALL="CLASS NAME COUNTS SUPPLIES_IMPORTS"
//! ```
//!
//! CLASS is `-` for a plain function, and NAME is `-` for a class to design. COUNTS has the number of
//! parameters, and after commas that of each method.

mod native;

use std::borrow::Cow;
use std::io;
use std::path::Path;

use turnwise_syntax::{Function, NODE_CLASSES, Site};
use turnwise_text::{Message, message};

use super::{Build, precompiled};
use crate::language::{Language, Linking};
use crate::pattern::regex;
use crate::source::{Code, tree};
use crate::{CATALOGUE, Destination};

pub const JAVA_ENTRY: &str = "turnwise.Call";

/// How `javac`, `kotlinc`, GCC and Clang say that they do not know a name.
const UNKNOWN_NAME: &str = "cannot find symbol|nresolved reference|not declared|not been declared|does not name a type|not a member of|undeclared|no template named|unknown type name";
/// What LeetCode gives JavaScript and C from packages, as a pattern for its use.
const PACKAGES: &str = r"(?m)^[^/\n]*?(?:new ((?:Min|Max)?PriorityQueue|Queue|Deque)\b|\b(_)\.\w+\(|\b(UT_hash_handle)\b)";

/// The function of a build, and how it is built.
#[derive(Clone)]
pub struct Harness {
    pub function: Function,
    pub supplies_imports: bool,
    /// Whether its site does.
    pub site_supplies_imports: bool,
    /// The classes of nodes that its source defines.
    pub own_nodes: Vec<&'static str>,
}

impl Harness {
    /// With no `destination`, the function's name tells its site.
    pub fn new(
        function: Function,
        language: &Language,
        code: &str,
        destination: Option<&Destination>,
    ) -> Result<Self, Message> {
        if let Some(name) = function.unsupported_type() {
            return Err(message!("unsupported-type", name = name, signature = &function.signature));
        }
        let tree = tree(language, code);
        let supplies_imports =
            destination.map_or(function.site == Site::LeetCode, |it| it.supplies_imports);
        let uses_packages =
            supplies_imports && ["JavaScript", "TypeScript", "C"].contains(&language.name);
        if let Some(name) = uses_packages.then(|| missing_package(code)).flatten() {
            return Err(message!("site-package", name = name));
        }
        let is_own = |name: &&str| tree.as_ref().is_some_and(|it| it.defines(name));
        let own_nodes = NODE_CLASSES.into_iter().filter(is_own).collect();
        Ok(Self { function, supplies_imports, site_supplies_imports: supplies_imports, own_nodes })
    }

    /// Whether the source compiles only with imports that its site does not supply.
    pub fn lacks_imports(&self) -> bool {
        self.supplies_imports && !self.site_supplies_imports
    }

    /// Supplies the imports, if the compiler's output shows that they may help.
    pub fn supply_for(&mut self, output: &str) -> bool {
        let helps = !self.supplies_imports && regex(UNKNOWN_NAME).is_match(output);
        self.supplies_imports |= helps;
        helps
    }

    /// `outer` is the class that holds a function at the top of a source, if the language has one.
    pub fn variable(&self, package: Option<&str>, outer: Option<&str>) -> String {
        let Function { name, class, methods, .. } = &self.function;
        let (class, name) = match self.function.is_class() {
            true => (class.as_deref().or(Some(name)), "-"),
            false => (class.as_deref().or(outer), &**name),
        };
        let class = match (package, class) {
            (Some(package), Some(class)) => &format!("{package}.{class}"),
            (_, class) => class.unwrap_or("-"),
        };
        let counts = [&self.function].into_iter().chain(methods);
        let counts = Vec::from_iter(counts.map(|it| it.parameters.len().to_string())).join(",");
        format!("{class} {name} {counts} {}", u8::from(self.supplies_imports))
    }
}

impl Build {
    /// Writes what the function's harness needs, if it has one.
    pub fn write_harness(&self, code: &Code) -> io::Result<()> {
        let Some((harness, calling)) = self.settings.harness.as_ref().zip(self.calling()) else {
            return Ok(());
        };
        let write = |name: &str, text: &str| self.write(Path::new(name), text.as_bytes());
        self.write_all(calling.support)?;
        let is_missing = |name: &str| harness.supplies_imports && !self.has_class(name);
        let nodes = NODE_CLASSES.iter().zip(calling.nodes).filter(|it| is_missing(it.0));
        match calling.linking {
            Linking::AtRunTime => Ok(()),
            Linking::Main(name) => {
                let imports = if harness.supplies_imports { calling.imports } else { "" };
                // A precompiled header serves only if it comes first.
                let is_first = self.toolchain.language.is_cpp()
                    && (harness.supplies_imports || precompiled::begins_with_the_header(code));
                let first = if is_first { "#include <bits/stdc++.h>\n" } else { "" };
                let (nodes, source) = (String::from_iter(nodes.map(|it| it.1)), &self.file_name);
                let main = native::main(self.toolchain.language, &harness.function);
                write(
                    name,
                    &format!(
                        "{first}#include \"turnwise_call.h\"\n{imports}{nodes}#define main turnwise_own_main\n#include \"{source}\"\n#undef main\n{main}"
                    ),
                )
            }
            // `javac` reads these only for a source that has no class of that name.
            Linking::ClassFiles => {
                let pair = harness
                    .supplies_imports
                    .then_some((&"Pair", include_str!("../../../support/Pair.java")));
                for (name, text) in nodes.chain(pair.filter(|_| is_missing("Pair"))) {
                    let (folder, line) = match &self.outline.package {
                        Some(it) => (it.replace('.', "/") + "/", format!("package {it};\n")),
                        None => Default::default(),
                    };
                    write(&format!("{folder}{name}.java"), &(line + text))?;
                }
                write(&self.file_name, &self.with_imports(&code.text))
            }
            Linking::Appended => {
                let nodes = String::from_iter(nodes.map(|it| it.1));
                write(&self.file_name, &format!("{}\n{nodes}", self.with_imports(&code.text)))
            }
        }
    }

    /// Whether the source, or a file beside it that has been taken, defines this class.
    fn has_class(&self, name: &str) -> bool {
        let language = self.toolchain.language;
        let mut taken = self.settings.siblings.taken.iter().map(|it| &it.code.text);
        self.settings.harness.as_ref().is_some_and(|it| it.own_nodes.contains(&name))
            || taken.any(|it| {
                it.contains(name) && tree(language, it).is_some_and(|it| it.defines(name))
            })
    }

    /// Takes the learner's own classes of nodes from beside a Java source, in place of those that are
    /// supplied. Returns whether there were any.
    pub fn take_own_nodes(&mut self) -> bool {
        let before = self.settings.siblings.taken.len();
        let is_java = self.calling().is_some_and(|it| it.linking == Linking::ClassFiles);
        for name in NODE_CLASSES.iter().filter(|_| is_java).map(|it| format!("{it}.java")) {
            if self.settings.siblings.take_again(Path::new(&name)).is_some() {
                let _ = std::fs::remove_file(self.folder.join(name));
            }
        }
        self.settings.siblings.taken.len() > before
    }

    /// What goes into the source itself: on the JVM, the imports that are supplied.
    fn inserted(&self) -> &'static str {
        let is_wanted = self.toolchain.language.runs_on_jvm() && self.supplies_imports();
        self.calling().filter(|_| is_wanted).map_or("", |it| it.imports)
    }

    /// A source with the imports that are supplied, and every line in its old place.
    pub fn with_imports<'a>(&self, code: &'a str) -> Cow<'a, str> {
        if self.inserted().is_empty() {
            return code.into();
        }
        let package = self.outline.package.as_ref().and_then(|_| regex(PACKAGE_LINE).find(code));
        let (before, after) = code.split_at(package.map_or(0, |it| it.end()));
        let gap = if package.is_some() && !before.ends_with(';') { ";" } else { "" };
        format!("{before}{gap}{}{after}", self.inserted()).into()
    }

    pub fn supplies_imports(&self) -> bool {
        self.settings.harness.as_ref().is_some_and(|it| it.supplies_imports)
    }

    /// A compiler's words, without what the harness has added to the source's first line.
    pub fn without_imports(&self, output: &str) -> String {
        let imports = self.inserted();
        let quoted = format!(r"{}(.*\n) {{{}}}", regex_lite::escape(imports), imports.len());
        regex(&quoted).replace_all(output, "$1").into_owned()
    }
}

/// In Kotlin it needs no semicolon.
const PACKAGE_LINE: &str = r"(?m)^\s*package\s+[^;\s]+(\s*;)?";

fn missing_package(code: &str) -> Option<String> {
    let uses = regex(PACKAGES);
    let mut names = uses
        .captures_iter(code)
        .filter_map(|it| Some(it.iter().skip(1).flatten().next()?.as_str()));
    let is_defined = |name: &str| {
        let definition =
            format!(r"\b(class|function|const|let|var)\s+(\{{[^}}]*)?{name}\b|uthash\.h");
        regex(&definition).is_match(code)
    };
    names.find(|name| !is_defined(name)).map(str::to_owned)
}
