//! The values of all the fields of one input, each field in its own style.

use rand::RngExt;
use rand_pcg::Pcg64Mcg as Rng;

use super::style::{Style, Values};
use crate::ids::FieldId;
use crate::model::{Field, Pace, Shape, Slot};
use crate::numbers::Numbers;

#[derive(Clone)]
pub struct Palette<'a> {
    shape: &'a Shape,
    values: Vec<Values>,
    /// For a sweep or a chain, the field before it in the same rounds and the same style.
    leaders: Vec<Option<FieldId>>,
}

impl<'a> Palette<'a> {
    pub fn new(shape: &'a Shape, style_of: impl FnMut(FieldId) -> Style) -> Self {
        let styles: Vec<_> = (0..shape.fields.len()).map(style_of).collect();
        let leader = |id: FieldId| {
            let is_alike = |&other: &FieldId| {
                let field = &shape.fields[other];
                styles[other] == styles[id]
                    && field.axes == shape.fields[id].axes
                    && !field.role.size
            };
            matches!(styles[id], Style::Sweep | Style::Chain).then(|| (0..id).rfind(is_alike))?
        };
        let leaders = (0..styles.len()).map(leader).collect();
        Self { shape, values: styles.into_iter().map(Values::new).collect(), leaders }
    }

    /// Whether each value of a field is one uniform draw.
    pub fn is_uniform(&self, field: FieldId) -> bool {
        self.values[field].is_uniform() && self.shape.fields[field].rules.once == 0
    }

    #[inline(always)]
    pub fn next(&mut self, slot: &Slot, rng: &mut Rng) -> i64 {
        if let Some(leader) = self.leaders[slot.field] {
            self.values[slot.field].lag = self.values[leader].lag_of_follower;
        }
        match &self.shape.fields[slot.field] {
            field if field.rules.once > 0 => self.cell(slot, field.plain_letters(), rng),
            Field { pace: Some(pace), .. } => self.paced(slot, pace, rng),
            _ => self.values[slot.field].next(slot, rng),
        }
    }

    /// A value that goes one way from round to round takes about its share of the room that is left.
    fn paced(&mut self, slot: &Slot, pace: &Pace, rng: &mut Rng) -> i64 {
        let axis = slot.lengths.len() - 1;
        let rounds = u64::from(slot.lengths[axis] - slot.path[axis] - 1);
        let [values, gaps] =
            [0, 1].map(|it| pace.round[it].saturating_mul(rounds).saturating_add(pace.rest[it]));
        let (last, shares) = (slot.allowed.len() - 1, values.saturating_add(2));
        let room = last.saturating_sub(gaps);
        let stride = ((2 * u128::from(room) + u128::from(rng.random_range(0..shares)))
            / u128::from(shares)) as u64;
        let mut allowed = slot.allowed.clone();
        match (stride < last, pace.falls) {
            (true, false) => allowed.remove(allowed.nth(stride + 1), i64::MAX),
            (true, true) => allowed.remove(i64::MIN, allowed.nth(last - stride - 1)),
            (false, _) => {}
        }
        let wish = self.values[slot.field].next(&Slot { allowed: &allowed, ..*slot }, rng);
        allowed.nearest(wish).unwrap_or(wish)
    }

    /// A letter that comes once is as likely in any cell. The `plain` ones follow the style.
    fn cell(&mut self, slot: &Slot, plain: i64, rng: &mut Rng) -> i64 {
        let place = slot.allowed.index_of(plain) + rng.random_range(0..slot.cells_left());
        if place < slot.allowed.len() {
            return slot.allowed.nth(place);
        }
        let mut allowed = Numbers::default();
        allowed.add(0, plain - 1);
        self.values[slot.field].next(&Slot { allowed: &allowed, ..*slot }, rng).min(plain - 1)
    }
}
