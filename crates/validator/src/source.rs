//! A validator's source: marking its loops, and the hints that its text gives.

use std::ops::RangeInclusive;

use regex_lite::{Captures, Regex};
use turnwise_shape::backend::{Literal, literals};

/// What a keyword can hide in, and then the keywords. A number may hold an apostrophe.
const PIECES: &str = r#"//.*|/\*(?s:.*?)\*/|R"\((?s:.*?)\)"|"(?:\\.|[^"\\\n])*"|\b\d[\w']*|'(?:\\.|[^'\\\n])*'|\b(for|while|do|assert)\b"#;

/// The source with each loop announced to our header, so that a read knows its round, and
/// with `assert` as a check like any other. No line moves.
pub fn with_marked_loops(source: &str) -> String {
    let mark = |found: &Captures| match (found.get(1), found.get(0)) {
        (Some(word), _) if is_statement(word.as_str(), &source[word.end()..]) => {
            format!("TURNWISE_{}", word.as_str())
        }
        (_, whole) => whole.map_or("", |it| it.as_str()).to_owned(),
    };
    regex(PIECES).replace_all(source, mark).into_owned()
}

fn is_statement(keyword: &str, after: &str) -> bool {
    match keyword {
        "while" => has_body(after),
        "assert" => after.trim_start().starts_with('('),
        _ => true,
    }
}

/// Whether more than a semicolon follows the parentheses, as it does not at the end of a `do`.
fn has_body(after_keyword: &str) -> bool {
    let mut depth = 0;
    let close = after_keyword.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ')' && depth == 0
    });
    close.is_some_and(|close| !after_keyword[close + 1..].trim_start().starts_with(';'))
}

/// The numbers and quoted texts of some code, each once, in their order.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Literals {
    pub numbers: Vec<i64>,
    pub texts: Vec<String>,
}

pub struct Code {
    /// Without comments.
    lines: Vec<String>,
    pub literals: Literals,
}

impl Literals {
    pub fn of(code: &str) -> Self {
        let mut found = Self::default();
        for literal in literals(code) {
            match literal {
                Literal::Number(number) if !found.numbers.contains(&number) => {
                    found.numbers.push(number);
                }
                Literal::Text(text) if !text.contains('%') || text.len() == 1 => {
                    let text = text.replace("\\n", "\n").replace("\\\\", "\\");
                    found.texts.extend((!found.texts.contains(&text)).then_some(text));
                }
                _ => {}
            }
        }
        found
    }

    /// The texts that are one character.
    pub fn letters(&self) -> impl Iterator<Item = u8> {
        self.texts.iter().filter(|text| text.len() == 1).map(|text| text.as_bytes()[0])
    }
}

impl Code {
    pub fn new(source: &str) -> Self {
        let without_comment = |found: &Captures| match &found[0] {
            comment if comment.starts_with('/') => comment.matches('\n').collect(),
            code => code.to_owned(),
        };
        let code = regex(PIECES).replace_all(source, without_comment);
        let lines: Vec<_> = code.lines().map(String::from).collect();
        let is_telling = |line: &&str| !line.trim_start().starts_with("#include");
        Self {
            literals: Literals::of(&Vec::from_iter(code.lines().filter(is_telling)).join("\n")),
            lines,
        }
    }

    /// The variable that the read on this line goes into.
    pub fn variable(&self, line: usize) -> Option<String> {
        let text = self.lines.get(line.checked_sub(1)?)?;
        let assigned = regex(r"(\w+)\s*(?:\[[^=]*\])?\s*(?:=[^=;]*|\.push_back\(\s*)\binf\.")
            .captures(text)?;
        Some(assigned[1].to_owned())
    }

    /// The numbers that any check compares with.
    pub fn checked_numbers(&self) -> Vec<i64> {
        let (code, check) =
            (self.lines.join("\n"), regex(r#"\b(?:ensure\w*|assert|quitif|if)\s*\(([^";]*)"#));
        let checks = check.captures_iter(&code).map(|found| found[1].to_owned());
        Literals::of(&self.around(&checks.collect::<Vec<_>>().join(";"))).numbers
    }

    /// For each statement that reads a value, its lines.
    pub fn reads(&self) -> Vec<RangeInclusive<usize>> {
        let read =
            regex(r"\binf\.read(Int|Long|Unsigned|Double|Real|Strict|Token|Word|Line|String)");
        let more = |first: usize| {
            self.lines[first..].iter().take_while(|it| !it.contains([';', '{'])).count()
        };
        (0..self.lines.len())
            .filter(|&at| read.is_match(&self.lines[at]))
            .map(|at| at + 1..=at + 1 + more(at))
            .collect()
    }

    /// The text of the check on a line. One that always fails gets the `if` before it.
    pub fn check(&self, line: usize, condition: &str) -> String {
        let is_bare = condition.starts_with("false") || condition.starts_with('_');
        let before = self
            .lines
            .iter()
            .take(line)
            .skip(line.saturating_sub(2))
            .filter(|it| is_bare && it.contains("if"));
        self.around(&before.fold(condition.to_owned(), |text, it| text + ";" + it))
    }

    /// A check's text, and what is assigned to the names in it, other than by a read.
    fn around(&self, condition: &str) -> String {
        let mut text = condition.to_owned();
        let assignment = regex(r"(\w+)\s*(?:\[[^=]*\])?\s*[-+*]?=([^=;][^;]*)|#define\s+(\w+)(.*)");
        let names = names_in(condition);
        for found in self.lines.iter().flat_map(|line| assignment.captures_iter(line)) {
            let [name, value] =
                [1, 2].map(|at| found.get(at).or(found.get(at + 2)).map_or("", |it| it.as_str()));
            if names.iter().any(|it| it == name) && !value.contains("inf.") {
                text = text + ";" + value;
            }
        }
        text
    }
}

/// The names in some code, outside its quotes.
pub fn names_in(code: &str) -> Vec<String> {
    let pattern = regex(r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\b([A-Za-z_]\w*)"#);
    pattern
        .captures_iter(code)
        .filter_map(|found| Some(found.get(1)?.as_str().to_owned()))
        .collect()
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("our patterns are valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_loops_are_marked() {
        let source =
            "for (;;) do { f(\"for (\", 1'000); } while (g(1)); // while (x)\nwhile (t--) h('\"');";
        let marked = "TURNWISE_for (;;) TURNWISE_do { f(\"for (\", 1'000); } while (g(1)); // while (x)\nTURNWISE_while (t--) h('\"');";
        assert_eq!(with_marked_loops(source), marked);
    }

    #[test]
    fn a_check_leads_to_its_constants_and_variables() {
        let code = Code::new("const int MOST = 2e5; // 7\na[i] = inf.readInt(1, 9);\nsum += a[i];");
        assert_eq!(code.variable(2).as_deref(), Some("a"));
        let around = code.around(r#"sum <= MOST, "too much""#);
        assert_eq!(Literals::of(&around).numbers, [200_000]);
        assert_eq!(names_in(&around), ["sum", "MOST", "a", "i"]);
    }
}
