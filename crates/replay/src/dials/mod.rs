//! The run of a dial puzzle: the engine's solution, pressed one move after another.

mod layout;
mod picture;
mod remarks;
mod sentences;

use std::rc::Rc;

use serde_json::{Value, json};
use turnwise_engine::dials::{Certificate, Goal, Puzzle, Solution};
use turnwise_text::{Lang, Message, catalogue, message};

pub use layout::Layout;

use crate::line::Line;
use crate::trace::{Family, Frame, Frames, Remark, mismatch};
use crate::{Run, Trace};

catalogue!("../../locales/dials");

/// A move that is pressed more often than this makes a single step.
const MOST_REPEATS: u64 = 12;
/// The most dials in one picture on the page.
const MOST_ON_PAGE: usize = 40;

struct Dials {
    puzzle: Puzzle,
    layout: Layout,
    answer: Result<Solution, Certificate>,
    conclusion: Vec<Message>,
    plan: Rc<Plan>,
}

/// Presses, in the order of their moves.
struct Plan {
    presses: Vec<Press>,
    /// For each dial, how many steps it takes until nothing turns it any more.
    settled_after: Vec<usize>,
    is_mistaken: bool,
}

#[derive(Clone, Copy)]
struct Press {
    index: usize,
    /// Negative is backwards.
    times: i64,
    /// This is the `nth` step of the `repeats` that press this move.
    nth: u64,
    repeats: u64,
}

struct Step<'a> {
    dials: &'a Dials,
    plan: Rc<Plan>,
    /// How many steps are made, with this one.
    done: usize,
    /// `None` at rest.
    press: Option<Press>,
    before: Vec<u32>,
    after: Vec<u32>,
}

impl Trace {
    /// The run of the engine's `answer` to a puzzle, a step a press. The `conclusion` says how good
    /// the solution is, or what the certificate proves, and must not be empty.
    pub fn dials(
        puzzle: Puzzle,
        layout: Layout,
        answer: Result<Solution, Certificate>,
        conclusion: Vec<Message>,
    ) -> Self {
        let counts = answer.as_ref().map_or(&[][..], |solution| &solution.presses);
        let plan = Plan::new(&puzzle, counts, false);
        Self(Box::new(Dials { puzzle, layout, answer, conclusion, plan }))
    }
}

impl Plan {
    fn new(puzzle: &Puzzle, counts: &[i64], is_mistaken: bool) -> Rc<Self> {
        let (mut presses, mut settled_after) = (Vec::new(), vec![0; puzzle.start().len()]);
        for (index, &count) in counts.iter().enumerate().filter(|&(_, &count)| count != 0) {
            let (times, repeats) = match count.unsigned_abs() {
                repeats @ ..=MOST_REPEATS => (count.signum(), repeats),
                _ => (count, 1),
            };
            presses.extend((1..=repeats).map(|nth| Press { index, times, nth, repeats }));
            puzzle.effects(index).for_each(|(dial, _)| settled_after[dial] = presses.len());
        }
        Rc::new(Self { presses, settled_after, is_mistaken })
    }
}

impl Dials {
    fn mistaken_plan(&self, run: &Run) -> Option<Rc<Plan>> {
        let Run::Dials(counts) = run else { return None };
        (counts.len() == self.puzzle.moves()).then(|| Plan::new(&self.puzzle, counts, true))
    }

    fn position_after(&self, presses: &[Press]) -> Vec<u32> {
        let mut position = self.puzzle.start().to_vec();
        presses.iter().for_each(|press| self.puzzle.press(&mut position, press.index, press.times));
        position
    }

    fn frames_of(&self, plan: Rc<Plan>, after: usize) -> Frames<'_> {
        let after = after.min(plan.presses.len());
        let mut position = self.position_after(&plan.presses[..after]);
        Box::new((after..=plan.presses.len()).map(move |done| {
            let (before, press) =
                (position.clone(), (done > after).then(|| plan.presses[done - 1]));
            if let Some(press) = press {
                self.puzzle.press(&mut position, press.index, press.times);
            }
            let (plan, after) = (plan.clone(), position.clone());
            Box::new(Step { dials: self, plan, done, press, before, after }) as _
        }))
    }

    /// Where each dial must end, if the goal says so.
    fn goal(&self) -> Option<&[u32]> {
        match self.puzzle.goal() {
            Goal::Exactly(goal) => Some(goal),
            Goal::Equal => None,
        }
    }

    /// A dial's weight in the certificate; 0 if there is a solution.
    fn weight(&self, dial: usize) -> u32 {
        self.answer.as_ref().err().map_or(0, |certificate| certificate.weights[dial])
    }

    /// How far some presses of a move turn each dial, the short way round.
    fn turns(&self, index: usize, times: i64) -> impl Iterator<Item = (usize, i64)> {
        let positions = i64::from(self.puzzle.positions());
        self.puzzle.effects(index).map(move |(dial, steps)| {
            let steps = i64::from(steps);
            (dial, times * if 2 * steps > positions { steps - positions } else { steps })
        })
    }
}

impl Family for Dials {
    fn steps(&self) -> usize {
        self.plan.presses.len()
    }

    fn pieces(&self) -> usize {
        self.puzzle.start().len()
    }

    fn frames(&self, after: usize) -> Frames<'_> {
        self.frames_of(self.plan.clone(), after)
    }

    fn mistaken_frames<'a>(&'a self, run: &'a Run, after: usize) -> Option<Frames<'a>> {
        Some(self.frames_of(self.mistaken_plan(run)?, after))
    }

    fn steps_in_common(&self, run: &Run) -> Option<usize> {
        let mistaken = self.mistaken_plan(run)?;
        let pressed = |press: &Press| (press.index, press.times);
        mismatch(self.plan.presses.iter().map(pressed), mistaken.presses.iter().map(pressed))
    }

    fn legend(&self) -> Message {
        match self.layout {
            Layout::Clocks { .. } => message!("legend-clocks"),
            Layout::Lights { .. } => message!("legend-lights"),
            Layout::Dials { .. } => message!("legend-dials", last = self.puzzle.positions() - 1),
        }
    }

    fn scene(&self) -> Value {
        let (kind, columns) = match self.layout {
            Layout::Clocks { columns, .. } => ("clocks", Some(columns)),
            Layout::Lights { columns } => ("lights", Some(columns)),
            Layout::Dials { .. } => ("dials", None),
        };
        let named = if kind == "lights" { 0 } else { self.pieces() };
        json!({
            "kind": kind,
            "columns": columns,
            "positions": self.puzzle.positions(),
            "names": (0..named).map(|dial| self.layout.dial(dial)).collect::<Value>(),
            "goal": self.goal(),
            "weights": self.answer.as_ref().err().map(|certificate| &certificate.weights),
        })
    }

    fn remarks(&self) -> Vec<Remark> {
        remarks::of(self)
    }
}

impl Step<'_> {
    /// Up to `most` dials with how far each turns; first those that turn or are in the certificate.
    fn shown(&self, most: usize) -> Vec<(usize, i64)> {
        let mut shown: Vec<_> = (0..self.after.len()).map(|dial| (dial, 0)).collect();
        self.turns().for_each(|(dial, by)| shown[dial].1 = by);
        shown.sort_by_key(|&(dial, by)| by == 0 && self.dials.weight(dial) == 0);
        shown.truncate(most);
        shown.sort_unstable();
        shown
    }

    fn turns(&self) -> impl Iterator<Item = (usize, i64)> {
        self.press.into_iter().flat_map(|at| self.dials.turns(at.index, at.times))
    }
}

impl Frame for Step<'_> {
    fn title(&self) -> Option<Message> {
        self.press.map(|press| sentences::title(self, press))
    }

    fn text(&self) -> Message {
        sentences::text(self)
    }

    fn state(&self) -> Value {
        json!({ "pressed": self.press.map(|press| press.index + 1), "dials": self.after })
    }

    fn picture(&self, lang: Lang) -> Vec<Line> {
        picture::draw(self, lang)
    }

    fn drawing(&self) -> Value {
        if let Layout::Lights { .. } = self.dials.layout {
            // The whole board at rest, and after that only what changes.
            return json!({
                "board": self.press.is_none().then_some(&self.after),
                "pressed": self.press.map(|press| press.index),
                "changes": self.turns().map(|(light, _)| (light, self.after[light])).collect::<Vec<_>>(),
            });
        }
        let dial = |(dial, by): (usize, i64)| json!([dial, self.after[dial], by]);
        self.shown(MOST_ON_PAGE).into_iter().map(dial).collect()
    }
}
