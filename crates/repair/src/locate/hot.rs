//! Where the time of a run that was stopped has gone.

use turnwise_syntax::{Node, Tree};
use turnwise_text::{Message, message};

use crate::CATALOGUE;
use crate::build::probes::{Hits, is_probed};
use crate::tuning::evidence::HOT;

/// A statement that takes this many seconds each time does work of its own, beside its probe's.
const HEAVY: f64 = 1e-6;

/// The line of the one statement that is slow, or else of the loop or function that repeats most.
pub fn line(tree: &Tree, hits: &Hits) -> Option<(usize, Message)> {
    let time = |it: Node| hits.of(it).time.as_secs_f64();
    let total = tree.root().descendants().map(time).sum::<f64>();
    let percent = |seconds: f64| (100.0 * seconds / total).round() as u64;
    let slowest = tree
        .root()
        .descendants()
        .max_by(|&a, &b| time(a).total_cmp(&time(b)))
        .filter(|_| total > 0.0)?;
    let count = hits.of(slowest).count;
    if time(slowest) >= HOT * total && time(slowest) >= HEAVY * count as f64 && !slowest.is_loop() {
        return Some((
            slowest.line(),
            message!("slow-line", percent = percent(time(slowest)), count = count),
        ));
    }
    let (busiest, repeaters) = (slowest.function(), tree.root().descendants());
    let hot = repeaters.filter(|it| it.is_loop() || it.is_function()).filter_map(|node| {
        let rounds = hits.of(node.body()?.descendants().find(|&it| is_probed(it))?).count;
        let entries =
            if node.is_loop() { hits.of(node).count } else { u64::from(calls(node, node)) };
        // The time of a function that a loop calls is that loop's doing.
        let called = busiest.descendants().filter(|&it| !node.contains(it));
        let called =
            (node.is_loop() && calls(node, busiest)).then_some(called).into_iter().flatten();
        let seconds = node.descendants().chain(called).map(time).sum::<f64>();
        (seconds >= HOT * total && entries > 0).then(|| (rounds / entries, node, seconds, rounds))
    });
    let (_, node, seconds, rounds) = hot.max_by_key(|it| it.0)?;
    let text = if node.is_loop() { message!("slow-loop") } else { message!("slow-function") };
    Some((node.line(), text.with("percent", percent(seconds)).with("count", rounds)))
}

fn calls(code: Node, function: Node) -> bool {
    let name = function.defined_name();
    name.is_some() && code.descendants().any(|it| it.called_name() == name)
}
