//! Forces one evaluation of a condition or a value, to see whether the output becomes right.
//!
//! No edit need exist for that, so it can point at a line that needs rewriting. It says less than an
//! edit does, since every place that the wrong value passes through may answer to it.

use turnwise_runner::Choice;
use turnwise_syntax::{Language, Node};

use crate::build::probes;
use crate::change::Change;
use crate::corpus::Corpus;
use crate::edits::{Edit, Purpose, is_clause};
use crate::lab::{Bench, Lab, Stopped};
use crate::program::{Program, RoughType, statement_of};
use crate::screen::{Screening, Share};
use crate::tuning::forcing::{EVALUATIONS, NUDGES, TESTS};
use crate::tuning::time::GLANCE;

/// A place, and the failing tests that forcing it has mended.
pub struct Forced {
    pub line: usize,
    pub is_condition: bool,
    pub mended: Share,
}

pub fn force<'t>(
    lab: &mut Lab,
    program: &Program<'t>,
    corpus: &Corpus,
    nodes: impl Iterator<Item = Node<'t>>,
) -> Vec<Forced> {
    let (places, edits): (Vec<_>, Vec<_>) =
        nodes.filter_map(|it| Some((it, forcing(program, it)?))).unzip();
    let mut tests = corpus.panel().0;
    tests.retain(|it| !corpus.is_costly(it));
    tests.sort_by_key(|it| it.hits.each.values().map(|hit| hit.count).sum::<u64>());
    tests.truncate(TESTS);
    let Some(&first_failing) = tests.first() else { return Vec::new() };
    let (clock, deadline) = (lab.clock, lab.now() + GLANCE);
    let screening = Screening { program, corpus, edits: &edits, deadline };
    let visit = |bench: &mut dyn Bench, index: usize, choice| {
        let (place, mut mended) = (places[index], Share::default());
        let nudges = if place.is_condition() { &NUDGES[..1] } else { &NUDGES };
        for entry in &tests {
            // A loop's condition is worked out once more than its body runs.
            let inside = statement_of(place).into_iter().flat_map(Node::descendants);
            let count = inside.map(|it| entry.hits.of(it).count).max().unwrap_or(0) as u32;
            let count =
                count + u32::from(count > 0 && statement_of(place).is_some_and(Node::is_loop));
            let turns =
                (1..=count).filter(|&nth| nth <= EVALUATIONS / 2 || count - nth < EVALUATIONS / 2);
            let mut is_mended = false;
            for (nudge, nth) in
                nudges.iter().flat_map(|&nudge| turns.clone().map(move |nth| (nudge, nth)))
            {
                (clock() < deadline).then_some(()).ok_or(Stopped)?;
                is_mended =
                    is_mended || entry.is_passed(bench, Choice { nth, nudge, ..choice }, false)?;
            }
            mended.add(is_mended);
            if mended.of >= 2 && mended.count == 0 {
                return Ok(None);
            }
        }
        Ok(Some(Forced { line: place.line(), is_condition: place.is_condition(), mended }))
    };
    let found = screening.each(lab, first_failing, |_| true, visit);
    found.into_iter().map(|it| it.1).filter(|it| it.mended.count > 0).collect()
}

fn forcing<'t>(program: &Program<'t>, node: Node<'t>) -> Option<Edit> {
    let (code, nudge) = (node.text(), probes::name(node.language(), "nudge()"));
    let parent = node.parent()?;
    let is_stored = matches!(node.field(), "right" | "value")
        && (parent.is_assignment() || parent.kind().ends_with("declarator"));
    let is_result = (is_stored || parent.kind() == "return_statement") && node.is_named();
    let is_condition = node.is_condition() && is_clause(node);
    let text = match node.language() {
        _ if node.has_error() => return None,
        Language::Python if is_condition => format!(" bool({code}) != bool({nudge})"),
        Language::Java if is_condition => format!("({code}) != ({nudge} != 0)"),
        _ if is_condition => format!("!({code}) == !!{nudge}"),
        _ if is_result && program.type_of(node) == RoughType::NUMBER => {
            format!(" ({code}) + {nudge}")
        }
        _ => return None,
    };
    let changes = vec![Change::new(node.range(), text)];
    Some(Edit {
        changes,
        line: node.line(),
        node: node.index(),
        cost: 0.0,
        what: "value",
        purpose: Purpose::Logic,
    })
}
