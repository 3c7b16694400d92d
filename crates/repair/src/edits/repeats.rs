//! One edit in several places. A slip is often made wherever the same code stands.

use std::collections::HashMap;

use super::Edit;
use crate::tuning::edits::MOST_REPEATED_COST;

/// `edits` are in the order of the source.
pub fn repeated(text: &str, edits: &[Edit]) -> Vec<Edit> {
    let (mut groups, mut places) = (Vec::<Vec<&Edit>>::new(), HashMap::new());
    for edit in edits.iter().filter(|it| it.changes.len() == 1 && it.cost <= MOST_REPEATED_COST) {
        let (old, new) = (&text[edit.changes[0].range.clone()], &edit.changes[0].text);
        let key = match edit.what {
            // These are alike whatever their operands are.
            "comparison" if old.len() > 3 => (edit.what, "", ""),
            "removal" => (edit.what, old.split(['(', '<']).next().unwrap_or(old).trim(), ""),
            _ => (edit.what, old, &**new),
        };
        let place = *places.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        if groups[place]
            .last()
            .is_none_or(|last| last.changes[0].range.end <= edit.changes[0].range.start)
        {
            groups[place].push(edit);
        }
    }
    let together = |edits: &[&Edit]| Edit {
        changes: edits.iter().map(|it| it.changes[0].clone()).collect(),
        // The more natural a slip is, the more readily it is made again.
        cost: edits[0].cost * (edits.len() as f32).cbrt(),
        ..edits[0].clone()
    };
    let on_one_line = groups.iter().flat_map(|group| group.chunk_by(|a, b| a.line == b.line));
    let everywhere = groups.iter().map(Vec::as_slice);
    let is_sound = |edits: &&[&Edit]| edits.len() > 1 && !edits[0].changes[0].range.is_empty();
    // The last of the prints may be the answer, and the others left from debugging.
    let all_but_last =
        groups.iter().filter(|it| it[0].what == "removal").map(|it| &it[..it.len() - 1]);
    on_one_line.chain(everywhere).chain(all_but_last).filter(is_sound).map(together).collect()
}
