//! Telling the language of code that was pasted.

use std::path::Path;

use crate::language::{LANGUAGES, Language};
use crate::pattern::regex;
use crate::source::extension;

/// What only a language's programs have. The first that matches wins.
const SIGNS: [(&str, &str); 9] = [
    (
        "C++",
        r"^\s*(#\s*include\s*<(\w+|bits/.*)>|using namespace\b|public:)|\bstd::(c(in|out)|vector)\b",
    ),
    ("C", r"^\s*#\s*include\s*<|^\w[^=]*\(.*(\bint \w+Size|struct \w+ ?\*)"),
    ("Go", r"^func main\("),
    ("Rust", r"^\s*fn main\("),
    ("Kotlin", r"^\s*fun \w+\("),
    (
        "TypeScript",
        r"[\w)]: (number|string|boolean|void|ListNode \| null|TreeNode \| null)\b[^:\n]*\{\s*$",
    ),
    (
        "Java",
        r"\bstatic void main\(|^import java\.|^(public )?class Solution\s*\{|^\s*public \w[^=]*\(.*\{",
    ),
    (
        "JavaScript",
        r"\b(require|console\.log)\(|^function \w+\(|^(const|let|var) \w+ = |^\s*constructor\(",
    ),
    ("Python", r"^\s*(def \w+\(|import \w+\s*$|from \w+ import )|\b(print|input)\("),
];

/// The names that a [`Source`](crate::Source) takes.
pub fn language_names() -> Vec<&'static str> {
    LANGUAGES.iter().map(|language| language.name).collect()
}

/// The language of this code, by its file's name or else by its look. The `current` choice stays if
/// it would do as well, as PyPy does for Python.
pub fn guess_language<'a>(name: &str, code: &str, current: &'a str) -> &'a str {
    let named = Language::of_extension(&extension(Path::new(name))).map(|it| it.name);
    let by_look = || SIGNS.iter().find(|(_, sign)| regex(&format!("(?m){sign}")).is_match(code));
    match (named.or_else(|| Some(by_look()?.0)), current) {
        (None, _) | (Some("Python"), "PyPy") => current,
        (Some("C"), "C++") if named.is_none() => current,
        (Some(guess), _) => guess,
    }
}

#[cfg(test)]
mod tests {
    use super::guess_language;

    #[test]
    fn code_is_told_by_its_name_and_then_by_its_look() {
        for (code, language) in [
            ("#include <cstdio>\nint main() {}", "C++"),
            ("class Solution {\npublic:\n};", "C++"),
            ("#include <stdio.h>", "C"),
            ("import java.io.*\nfun main() { print(1) }", "Kotlin"),
            ("class Solution {\n  public int solution() { System.out.print(1); }\n}", "Java"),
            ("use std::io;\nfn main() {}", "Rust"),
            ("const input = require('fs');", "JavaScript"),
            ("# include every item\nclass Solution:\n    def f(self): pass", "Python"),
            ("function f(a: number[]): number {\n}", "TypeScript"),
            ("class MinStack {\n    public MinStack() {\n", "Java"),
            ("class MinStack {\n    constructor() {\n", "JavaScript"),
            ("int f(int* nums, int numsSize) {", "C"),
            ("", "Go"),
        ] {
            assert_eq!(guess_language("", code, "Go"), language, "{code}");
        }
        assert_eq!(guess_language("a.c.txt", "print(1)", "C++"), "C");
        assert_eq!(guess_language("a.py", "", "PyPy"), "PyPy");
    }
}
