//! What came in which version of a language. It holds only what learners use, and what no local tool
//! can date: a newer library than the judge's, and anything newer than the tool itself.

use turnwise_syntax::{Language, Node, Tree};

use super::number::Version;
use crate::pattern::regex;

/// How a feature shows.
#[derive(Clone, Copy)]
pub enum Sign {
    /// Any of these: `module.name`, `.method` or `function`.
    Names(&'static str),
    /// The same for C++, or `two+words`, with the macro that a compiler defines if it has them.
    Guarded(&'static str, &'static str),
    /// A kind of syntax node, and what to call it.
    Syntax(&'static str, &'static str),
    /// Code that an older Python reads, and then fails on.
    Usage { name: &'static str, is_at: fn(Node) -> bool, error: &'static str },
    /// A backslash, or the string's own quote, between an f-string's braces (PEP 701).
    FString,
    /// A compiler's complaint, which captures the name.
    Complaint(&'static str),
}

use Sign::{Complaint, FString, Guarded, Names, Syntax, Usage};

const PYTHON: &[(Version, Sign)] = &[
    (Version(3, 8), Names("math.comb math.perm math.prod math.isqrt math.dist")),
    (Version(3, 9), Names("math.lcm functools.cache .removeprefix .removesuffix")),
    (
        Version(3, 9),
        Usage { name: "list[int]", is_at: is_generic_builtin, error: "not subscriptable" },
    ),
    (Version(3, 10), Usage { name: "int | None", is_at: is_union, error: "type(s) for |" }),
    (Version(3, 10), Usage { name: "bisect(key=…)", is_at: is_bisect_key, error: "'key'" }),
    (Version(3, 10), Names("itertools.pairwise .bit_count")),
    (Version(3, 10), Syntax("match_statement", "match")),
    (Version(3, 11), Names("math.cbrt math.exp2")),
    (Version(3, 12), Names("itertools.batched math.sumprod")),
    (Version(3, 12), Syntax("type_alias_statement", "type")),
    (Version(3, 12), FString),
    (
        Version(3, 14),
        Names(
            "heapq.heapify_max heapq.heappush_max heapq.heappop_max heapq.heapreplace_max \
            heapq.heappushpop_max",
        ),
    ),
];

const JAVASCRIPT: &[(Version, Sign)] = &[
    (Version(17, 0), Names("structuredClone")),
    (Version(18, 0), Names(".findLast .findLastIndex")),
    (Version(20, 0), Names(".toSorted .toReversed .toSpliced .with")),
    (Version(21, 0), Names("Object.groupBy Map.groupBy")),
    (Version(22, 0), Names(".union .intersection .difference .isSubsetOf .isSupersetOf")),
];

const JAVA: &[(Version, Sign)] = &[
    (Version(9, 0), Complaint(r"method (of)\(.*\s+location: interface (?:List|Set|Map)\b")),
    (Version(10, 0), Complaint(r"symbol: +class (var)\b")),
    (Version(11, 0), Complaint(r"method (repeat|strip|isBlank)\(.*\s+location: .*\bString\b")),
    (Version(14, 0), Syntax("switch_rule", "case … ->")),
    (Version(16, 0), Syntax("record_declaration", "record")),
    (Version(16, 0), Complaint(r"method (toList)\(.*\s+location: .*\bStream<")),
    (Version(21, 0), Syntax("type_pattern", "case Type name")),
    (Version(21, 0), Complaint(r"method (clamp)\(.*\s+location: class Math\b")),
    (
        Version(21, 0),
        Complaint(
            r"method ((?:get|add|remove)(?:First|Last)|reversed)\(.*\s+location: .*(?:type|class|interface) (?:(?:Array)?List|TreeSet|LinkedHashSet)\b",
        ),
    ),
];

const CPP: &[(Version, Sign)] = &[
    (Version(20, 0), Guarded("format", "__cpp_lib_format")),
    (Version(23, 0), Guarded("print println", "__cpp_lib_print")),
    (Version(23, 0), Guarded("this+auto", "__cpp_explicit_this_parameter")),
    (Version(23, 0), Guarded("ranges.to", "__cpp_lib_ranges_to_container")),
    (Version(23, 0), Guarded("ranges.contains", "__cpp_lib_ranges_contains")),
    (Version(23, 0), Guarded("ranges.fold_left", "__cpp_lib_ranges_fold")),
    (Version(23, 0), Guarded("ranges.iota", "__cpp_lib_ranges_iota")),
    (Version(23, 0), Guarded("views.enumerate", "__cpp_lib_ranges_enumerate")),
    (Version(23, 0), Guarded("views.zip views.pairwise views.adjacent", "__cpp_lib_ranges_zip")),
];

const GO: &[(Version, Sign)] = &[
    (Version(1, 21), Complaint(r"undefined: (min|max|clear)\b")),
    (Version(1, 21), Complaint(r#"package "?(slices|maps|cmp)\b"#)),
];

/// A feature that a source needs.
pub struct Use {
    /// As its author knows it. Empty for [`Sign::FString`].
    pub name: String,
    pub since: Version,
    pub sign: Sign,
}

impl Use {
    /// Whether its lack shows only once the program runs. Python and Node look names up late.
    pub fn is_needed_late(&self) -> bool {
        matches!(self.sign, Names(_) | Usage { .. })
    }

    /// Whether a run's error output says that it is missing.
    pub fn is_missed_in(&self, errors: &str) -> bool {
        let name = regex_lite::escape(self.name.rsplit('.').next().unwrap_or_default());
        let unknown =
            format!(r"(no attribute|import name) '{name}'|\b{name}'? is not (defined|a function)");
        match self.sign {
            Names(_) => regex(&unknown).is_match(errors),
            Usage { error, .. } => {
                errors.lines().any(|it| it.starts_with("TypeError") && it.contains(error))
            }
            _ => false,
        }
    }
}

/// `complaints` is the compiler's output. With `has_imports`, a module's names need no import.
pub fn used(language: &str, code: &str, complaints: &str, has_imports: bool) -> Vec<Use> {
    let table = match language {
        "Python" | "PyPy" => PYTHON,
        "JavaScript" => JAVASCRIPT,
        "Java" => JAVA,
        "C++" => CPP,
        "Go" => GO,
        _ => return Vec::new(),
    };
    let tree = Language::named(language).and_then(|it| Tree::parse(it, code));
    let nodes = || tree.iter().flat_map(|it| it.root().descendants());
    let is_sound = tree.as_ref().is_some_and(|it| !it.root().has_error());
    let tokens = Vec::from_iter(nodes().filter(|it| it.is_token()));
    let names = |sign| -> Vec<String> {
        match sign {
            Names(names) => Vec::from_iter(
                names.split(' ').filter(|it| is_named(&tokens, it, has_imports)).map(shown),
            ),
            Guarded(names, _) => Vec::from_iter(
                names.split(' ').filter(|it| is_named(&tokens, it, false)).map(shown_in_cpp),
            ),
            Syntax(kind, name) if is_sound && nodes().any(|it| it.kind() == kind) => {
                vec![name.into()]
            }
            Usage { name, is_at, .. } if nodes().any(is_at) => vec![name.into()],
            FString if is_sound && nodes().any(is_newer_field) => vec![String::new()],
            Complaint(pattern) => {
                Vec::from_iter(regex(pattern).captures(complaints).map(|it| it[1].into()))
            }
            Syntax(..) | Usage { .. } | FString => Vec::new(),
        }
    };
    let uses = |&(since, sign)| names(sign).into_iter().map(move |name| Use { name, since, sign });
    table.iter().flat_map(uses).collect()
}

fn shown(name: &str) -> String {
    name.trim_start_matches('.').into()
}

fn shown_in_cpp(name: &str) -> String {
    name.replace('.', "::").replace('+', " ")
}

/// Whether the source uses the library's name, and not one of its own.
fn is_named(tokens: &[Node], whole: &str, has_imports: bool) -> bool {
    let text = |at: Option<usize>| at.and_then(|at| tokens.get(at)).map_or("", |it| it.text());
    if let Some((first, second)) = whole.split_once('+') {
        return tokens.windows(2).any(|it| it[0].text() == first && it[1].text() == second);
    }
    let (owner, name) = whole.split_once('.').map_or((None, whole), |it| (Some(it.0), it.1));
    let imports = |token: &Node| {
        let statement = token.upwards().find(|it| it.kind() == "import_from_statement");
        statement.and_then(|it| it.child("module_name")).is_some_and(|it| Some(it.text()) == owner)
    };
    let is_in_scope = match owner {
        None => true,
        Some("") => false,
        Some(_) => has_imports || tokens.iter().any(|it| it.text() == "*" && imports(it)),
    };
    let (mut is_used, mut is_own) = (false, false);
    for (at, token) in tokens.iter().enumerate().filter(|it| it.1.text() == name) {
        let [outer, before, after] = [at.checked_sub(2), at.checked_sub(1), Some(at + 1)].map(text);
        let is_member = [".", "?.", "::", "->"].contains(&before);
        let is_called = before == "@" || (after == "(" && is_callee(*token));
        if (is_member && (Some(outer) == owner || outer == "std")) || imports(token) {
            return true;
        }
        is_used |= is_called && if is_member { owner == Some("") } else { is_in_scope };
        is_own |= !is_called && (!is_member || owner == Some(""));
    }
    is_used && !is_own
}

/// Whether a name before a parenthesis is called there, and not defined.
fn is_callee(name: Node) -> bool {
    name.upwards().take(3).any(|it| it.is_call() && it.called_name() == Some(name.text()))
}

/// Python evaluates the annotations of a function's signature, unless it is told not to.
fn is_in_signature(node: Node) -> bool {
    let annotation =
        node.upwards().take_while(|it| !it.is_block()).filter(|it| it.kind() == "type").last();
    annotation.is_some_and(|it| it.parent_kind() != "assignment")
        && node.tree().root().parts().all(|it| it.kind() != "future_import_statement")
}

fn is_generic_builtin(node: Node) -> bool {
    ["list", "dict", "set", "tuple"].contains(&node.text())
        && node.next_sibling().is_some_and(|it| it.text().starts_with('['))
        && is_in_signature(node)
}

fn is_union(node: Node) -> bool {
    node.kind() == "|" && is_in_signature(node)
}

fn is_bisect_key(node: Node) -> bool {
    let is_bisect = |name: &str| name.starts_with("bisect") || name.starts_with("insort");
    node.kind() == "keyword_argument"
        && node.child("name").is_some_and(|it| it.text() == "key")
        && node.upwards().nth(2).and_then(Node::called_name).is_some_and(is_bisect)
}

fn is_newer_field(node: Node) -> bool {
    let has_own_quote = || {
        let start = node.parent().and_then(|string| string.children().next());
        let quote = start.map(|it| it.text().trim_start_matches(char::is_alphabetic));
        quote.is_some_and(|it| node.text().contains(it))
    };
    node.kind() == "interpolation" && (node.text().contains('\\') || has_own_quote())
}

#[cfg(test)]
mod tests {
    use super::used;

    fn names(language: &str, code: &str, complaints: &str, has_imports: bool) -> String {
        let uses = used(language, code, complaints, has_imports).into_iter();
        Vec::from_iter(uses.map(|it| format!("{} {}", it.name, it.since))).join(", ")
    }

    #[test]
    fn a_librarys_name_is_told_from_the_sources_own() {
        for (language, code, expected) in [
            ("Python", "import math\nprint(math.lcm(2, 3))", "math.lcm 3.9"),
            ("Python", "from itertools import chain, batched as b", "itertools.batched 3.12"),
            ("Python", "from math import *\nprint(lcm(2, 3))", "math.lcm 3.9"),
            ("Python", "from functools import *\n@cache\ndef f(): pass", "functools.cache 3.9"),
            ("Python", "from math import *\ndef lcm(a, b): pass\nlcm(2, 3)", ""),
            ("Python", "from math import *\ndist = {}\nself.prod(dist)", ""),
            ("Python", "lcm(2, 3) # math.lcm\nprint('math.lcm')", ""),
            ("PyPy", "print((5).bit_count())", "bit_count 3.10"),
            ("Python", "match a:\n    case 1: pass", "match 3.10"),
            ("Python", "def f(a: list[int]) -> int | None: pass", "list[int] 3.9, int | None 3.10"),
            ("Python", "def f(a: List[int]):\n    b: list[int] = list[0] | 1", ""),
            ("Python", "from __future__ import annotations\ndef f(a: list[int]): pass", ""),
            ("Python", "bisect.bisect_left(a, 1, key=f)", "bisect(key=…) 3.10"),
            ("Python", "bisect_left(sorted(a, key=f), 1)", ""),
            ("Python", "match = 1\ntype(match)", ""),
            ("Python", "print(f\"{d[\"a\"]}\")", " 3.12"),
            ("Python", "print(f\"{d['a']}\")", ""),
            ("JavaScript", "a?.toSorted(); structuredClone(a)", "structuredClone 17, toSorted 20"),
            ("JavaScript", "Object.groupBy(a, f); _.groupBy(a)", "Object.groupBy 21"),
            ("JavaScript", "class Sets { union(a, b) {} }\nnew Sets().union(1, 2)", ""),
            ("JavaScript", "Array.prototype.toSorted = f; a.toSorted()", ""),
            ("Java", "class A { record P(int x) {} }", "record 16"),
            ("Java", "class A { int record; }", ""),
            ("C++", "int main() { auto f = [](this auto&& f) {}; }", "this auto 23"),
            ("C++", "int main() { for (auto x : views::zip(a, b)); }", "views::zip 23"),
            ("C++", "int main() { std::println(\"\"); }", "println 23"),
            ("C++", "void print(int) {} int main() { print(1); int to = 0; }", ""),
        ] {
            assert_eq!(names(language, code, "", false), expected, "{code}");
        }
        assert_eq!(names("Python", "batched(a, 2)", "", true), "itertools.batched 3.12");
    }

    #[test]
    fn only_an_error_about_a_feature_shows_its_lack() {
        let (python, node) = ("import math\nmath.lcm(a)", "a.toSorted()");
        for (language, code, error, expected) in [
            ("Python", python, "AttributeError: module 'math' has no attribute 'lcm'", true),
            ("Python", python, "    math.lcm(a)\nNameError: name 'a' is not defined", false),
            ("JavaScript", node, "TypeError: a.toSorted is not a function", true),
            (
                "JavaScript",
                node,
                "TypeError: Cannot read properties of null (reading 'toSorted')",
                false,
            ),
        ] {
            assert_eq!(used(language, code, "", false)[0].is_missed_in(error), expected, "{error}");
        }
    }

    #[test]
    fn a_missing_method_is_new_only_on_the_types_that_got_it() {
        let missing = |on| {
            let said = format!("  symbol:   method getLast()\n  location: variable a of type {on}");
            names("Java", "", &said, false)
        };
        assert_eq!(missing("List<Integer>"), "getLast 21");
        assert_eq!(missing("Queue<List<Integer>>"), "");
    }
}
