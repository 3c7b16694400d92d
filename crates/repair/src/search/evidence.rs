//! Ranks the lines of a wrong answer by what editing or forcing each has done.

use std::collections::BTreeMap;

use turnwise_syntax::Node;
use turnwise_text::{Message, message};

use super::Search;
use crate::CATALOGUE;
use crate::forcing::Forced;
use crate::program::statement_of;
use crate::screen::{Candidate, Share, Standing};
use crate::tuning::evidence::{COST, FORCED_CONDITION, FORCED_VALUE, FURTHER};

pub struct Evidence {
    pub line: usize,
    pub standing: Standing,
    pub score: f32,
    pub text: Message,
}

/// Each line's best evidence, the strongest first. Short of a fix, its weaker evidence adds to that.
pub fn ranked(search: &Search) -> Vec<Evidence> {
    let edited = search.candidates.iter().map(|it| of_candidate(search, it));
    let mut all = Vec::from_iter(edited.chain(search.forced.iter().map(of_forced)));
    let stronger =
        |a: &Evidence, b: &Evidence| b.standing.cmp(&a.standing).then(b.score.total_cmp(&a.score));
    all.sort_by(stronger);
    let mut lines = BTreeMap::<_, Evidence>::new();
    for mut evidence in all.into_iter().rev() {
        let weaker = lines.get(&evidence.line).filter(|_| evidence.standing == Standing::Partial);
        evidence.score += weaker.map_or(0.0, |it| FURTHER * it.score);
        lines.insert(evidence.line, evidence);
    }
    let mut lines = Vec::from_iter(lines.into_values());
    lines.sort_by(stronger);
    lines
}

/// Of candidates that do equally well, the one with the least is the likeliest to be the true fix.
pub fn unlikeliness(search: &Search, Candidate { edit, .. }: &Candidate) -> f32 {
    // If deleting the whole `if` also passes, an edit of its condition may only be disabling it, so
    // it ranks below the deletion.
    let node = search.program.tree.node(edit.node);
    let branch = statement_of(node).filter(|it| it.kind() == "if_statement" && *it != node);
    let is_removal = |it: &&Candidate| {
        it.edit.what == "removal" && Some(it.edit.node) == branch.map(Node::index)
    };
    let removal =
        search.candidates.iter().find(is_removal).filter(|it| it.standing > Standing::Partial);
    removal.map_or(edit.cost, |it| edit.cost.max(it.edit.cost.next_up()))
}

fn of_candidate(search: &Search, candidate: &Candidate) -> Evidence {
    let Candidate { ref edit, mended, broken, standing, needs_second_edit } = *candidate;
    // It had to mend one test to be run on the others, so that one says little.
    let others = match mended.of {
        ..=1 if broken.count == 0 => mended,
        of => Share { count: mended.count.saturating_sub(1), of: of.max(2) - 1 },
    };
    let does = others.fraction() * (1.0 - broken.fraction()).powi(2);
    let score = does * (1.0 - COST * unlikeliness(search, candidate));
    let text = match (standing, broken.count) {
        _ if needs_second_edit => message!("mends-with-another"),
        (Standing::Partial, 0) => message!("mends-some"),
        (Standing::Partial, _) => message!("mends-and-breaks"),
        _ => message!("mends-all"),
    };
    let text = text
        .with("edit", CATALOGUE.message(format!("edit-{}", edit.what)))
        .with("mended", mended.count)
        .with("failing", mended.of)
        .with("broken", broken.count)
        .with("passing", broken.of);
    Evidence { line: edit.line, standing, score, text }
}

fn of_forced(&Forced { line, is_condition, mended }: &Forced) -> Evidence {
    let (most, text) = match is_condition {
        true => (FORCED_CONDITION, message!("forced-condition")),
        false => (FORCED_VALUE, message!("forced-value")),
    };
    let text = text.with("mended", mended.count).with("failing", mended.of);
    Evidence { line, standing: Standing::Partial, score: most * mended.fraction(), text }
}
