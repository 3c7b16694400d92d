//! An answer, as it is printed.

use turnwise_engine::dials::{Certificate, Solution};
use turnwise_problems::puzzles::{Layout, PlayerPuzzle};
use turnwise_text::layout::{indented, table};
use turnwise_text::{Lang, message, printable};

use super::{Answer, CATALOGUE};

pub fn text(puzzle: &PlayerPuzzle, answer: &Answer, lang: Lang) -> String {
    let paragraphs = match answer {
        Ok(solution) => solved(puzzle, solution, lang),
        Err(certificate) => unsolvable(puzzle, certificate, lang),
    };
    paragraphs.iter().map(|text| text.trim_end()).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn solved(puzzle: &PlayerPuzzle, solution: &Solution, lang: Lang) -> Vec<String> {
    let summary = puzzle.summary(solution).render(lang);
    if solution.cost == 0 {
        return vec![summary];
    }
    let (presses, legend) = match &puzzle.layout {
        Layout::Dials { moves, .. } | Layout::Clocks { moves, .. } => {
            (list(moves, &solution.presses, lang), message!("any-order"))
        }
        Layout::Lights { columns } => {
            let cells = solution.presses.iter().map(|&times| if times == 0 { '.' } else { 'x' });
            (grid(*columns, cells), message!("press-legend"))
        }
    };
    let count = puzzle.count(solution).render(lang);
    vec![summary, presses, format!("{}\n{count}", legend.render(lang))]
}

fn unsolvable(puzzle: &PlayerPuzzle, certificate: &Certificate, lang: Lang) -> Vec<String> {
    let proof: Vec<_> = puzzle.proof(certificate).iter().map(|line| line.render(lang)).collect();
    let mut paragraphs = vec![message!("unsolvable").render(lang), proof.join("\n")];
    if let Layout::Lights { columns } = puzzle.layout {
        let cells = certificate.weights.iter().zip(puzzle.puzzle.start()).map(|cell| match cell {
            (0, _) => '.',
            (_, 0) => 'o',
            _ => '#',
        });
        paragraphs.extend([grid(columns, cells), message!("marked-legend").render(lang)]);
    }
    paragraphs
}

fn list(moves: &[String], presses: &[i64], lang: Lang) -> String {
    let row = |(name, &times): (&String, &i64)| {
        let message = if times > 0 { message!("forwards") } else { message!("backwards") };
        [printable(name).into_owned(), message.with("times", times.abs()).render(lang)]
    };
    let rows: Vec<_> =
        moves.iter().zip(presses).filter(|&(_, &times)| times != 0).map(row).collect();
    indented(&table(&rows).join("\n"))
}

fn grid(columns: usize, cells: impl Iterator<Item = char>) -> String {
    let mut text = String::new();
    for (index, cell) in cells.enumerate() {
        let column = index % columns;
        text.push_str(if column == 0 { "  " } else { " " });
        text.push(cell);
        text.extend((column + 1 == columns).then_some('\n'));
    }
    text
}
