//! Lines of the user's file on the terminal: those at fault, and a fix.

use turnwise_judge::{Fix, Hunk, Line};
use turnwise_text::layout::wrapped;
use turnwise_text::printable;
use turnwise_text::style::{BAD, FAINT, GOOD};

use crate::console::Console;

/// Of a longer line, only this many characters are shown.
const LONGEST: usize = 200;

pub fn lines(lines: &[Line], console: Console) -> String {
    let width = lines.iter().map(|it| it.number.to_string().len()).max().unwrap_or(0);
    let each = lines.iter().map(|Line { number, code, text, .. }| {
        format!(
            "{FAINT}{number:width$} |{FAINT:#} {}\n{}",
            shown(code, 0),
            wrapped(&console.text(text))
        )
    });
    each.collect::<Vec<_>>().join("\n")
}

pub fn fix(fix: &Fix, console: Console) -> String {
    let last = |it: &Hunk| it.line + it.before.len().max(it.after.len());
    let width = fix.hunks.iter().map(|it| last(it).to_string().len()).max().unwrap_or(0);
    let mut text = String::new();
    for Hunk { line, before, after } in &fix.hunks {
        let same = |(old, new): (&String, &String)| {
            old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count()
        };
        let start = before.first().zip(after.first()).map_or(0, same);
        for (sign, style, codes) in [('-', BAD, before), ('+', GOOD, after)] {
            for (code, number) in codes.iter().zip(*line..) {
                text += &format!("{style}{number:width$} {sign}{style:#} {}\n", shown(code, start));
            }
        }
    }
    text + &fix.tested.iter().map(|it| wrapped(&console.text(it))).collect::<String>()
}

/// A line of code, or the part of a long one that has this character in it.
fn shown(code: &str, at: usize) -> String {
    let code = code.trim_end().replace('\t', "    ");
    let length = code.chars().count();
    let skipped = at.saturating_sub(LONGEST / 2).min(length.saturating_sub(LONGEST));
    let part: String = code.chars().skip(skipped).take(LONGEST).collect();
    let dots = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", dots(skipped > 0), printable(&part), dots(skipped + LONGEST < length))
}
