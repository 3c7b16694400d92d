//! An answer or a certificate, in words.

use turnwise_engine::dials::{Certificate, Goal, Minimize, Solution};
use turnwise_replay::Trace;
use turnwise_text::{Message, message};

use super::{CATALOGUE, PlayerPuzzle};

/// A count with more digits than this is only described.
const LONGEST_COUNT: usize = 30;

impl PlayerPuzzle {
    /// The run of the engine's answer, for a replay.
    pub fn trace(&self, answer: Result<Solution, Certificate>) -> Trace {
        let conclusion = self.conclusion(&answer);
        Trace::dials(self.puzzle.clone(), self.layout.clone(), answer, conclusion)
    }

    fn conclusion(&self, answer: &Result<Solution, Certificate>) -> Vec<Message> {
        match answer {
            Ok(solution) if solution.cost == 0 => vec![self.summary(solution)],
            Ok(solution) => vec![self.summary(solution), self.count(solution)],
            Err(certificate) => self.proof(certificate),
        }
    }

    /// What the solution costs, and whether it is proved the cheapest.
    pub fn summary(&self, solution: &Solution) -> Message {
        let cost = match self.puzzle.minimize() {
            Minimize::Presses => message!("presses", count = solution.cost),
            Minimize::Moves => message!("different-moves", count = solution.cost),
        };
        if solution.cost == 0 {
            message!("already-solved")
        } else if solution.is_optimal() {
            message!("optimal", cost = cost)
        } else {
            message!("unproved", cost = cost, bound = solution.lower_bound)
        }
    }

    /// How many solutions there are.
    pub fn count(&self, solution: &Solution) -> Message {
        match solution.count.to_string() {
            count if count == "1" => message!("only-solution"),
            count if count.len() > LONGEST_COUNT => message!("countless", digits = count.len()),
            count => message!("solutions", count = count),
        }
    }

    /// Why there is no solution, in sentences that a player can check. For a board they speak of
    /// the marked cells: those with a weight, which the caller is to show.
    pub fn proof(&self, certificate: &Certificate) -> Vec<Message> {
        let Some((dials, _)) = self.layout.names() else {
            let lights_stay =
                matches!(self.puzzle.goal(), Goal::Exactly(goal) if goal.contains(&1));
            return vec![if lights_stay { message!("parity-to-goal") } else { message!("parity") }];
        };
        let term = |(name, &weight): (&String, &u32)| {
            // A dial named by its number must not read as a number in the sum.
            let is_plain = name.starts_with(char::is_alphabetic) && !name.contains(' ');
            let name = if is_plain { name.clone() } else { format!("[{name}]") };
            match weight {
                0 => None,
                1 => Some(name),
                _ => Some(format!("{weight}×{name}")),
            }
        };
        let terms: Vec<_> = dials.iter().zip(&certificate.weights).filter_map(term).collect();
        let start = certificate.sum(self.puzzle.start());
        let mismatch = match self.puzzle.goal() {
            Goal::Exactly(goal) => message!("differs", start = start, goal = certificate.sum(goal)),
            Goal::Equal => message!("differs-from-equal", start = start),
        };
        vec![
            message!("invariant", sum = terms.join(" + "), modulus = certificate.modulus),
            mismatch,
        ]
    }
}
