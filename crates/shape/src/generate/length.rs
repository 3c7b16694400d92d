//! How long an input would be, worked out from one typical round of each repeat.

use super::Settings;
use super::style::Style;
use crate::ids::FieldId;
use crate::model::{Item, Kind, Line, Shape, origin};

/// How many values, evenly spread over a range, stand for all of it.
const SAMPLES: u64 = 16;
/// A validator traces each token, which costs at least as much as a token this long.
const TRACED_BYTES: f64 = 6.0;

impl Shape {
    /// About how many bytes [`generate_with`](Self::generate_with) would give.
    pub fn length(&self, settings: &Settings, size: u64) -> u64 {
        Estimate::new(self, settings, size).lines(&self.lines, 1.0) as u64
    }

    /// The sizes that such an input would have, if no condition held them back.
    pub(super) fn typical_sizes(&self, settings: &Settings, size: u64) -> Vec<i64> {
        let mut estimate = Estimate::new(self, settings, size);
        estimate.lines(&self.lines, 1.0);
        self.fields.iter().zip(estimate.scope).filter(|it| it.0.role.size).map(|it| it.1).collect()
    }

    /// The least size at which an input has about this many bytes, or else the largest size.
    pub fn size_of_length(&self, settings: &Settings, bytes: u64) -> u64 {
        let (mut short, mut long) = (0, self.largest_size().max(1));
        while long - short > 1 {
            let size = short + (long - short) / 2;
            *(if self.length(settings, size) < bytes { &mut short } else { &mut long }) = size;
        }
        long
    }
}

struct Estimate<'a> {
    shape: &'a Shape,
    styles: Vec<Option<Style>>,
    size: u64,
    /// Each field's typical value.
    scope: Vec<i64>,
    widths: Vec<f64>,
}

impl<'a> Estimate<'a> {
    fn new(shape: &'a Shape, settings: &Settings, size: u64) -> Self {
        let (scope, widths) = (vec![0; shape.fields.len()], vec![0.0; shape.fields.len()]);
        Self { shape, styles: settings.by_field(shape), size, scope, widths }
    }

    /// The bytes of all `copies` of these lines.
    fn lines(&mut self, lines: &[Line], copies: f64) -> f64 {
        let line = |line: &Line| match line {
            Line::Items(items) => self.items(items, copies),
            Line::Where(_) => 0.0,
            Line::OneOf { forms, .. } => {
                let all: f64 = forms.iter().map(|items| self.items(items, copies)).sum();
                all / forms.len() as f64
            }
            Line::Repeat(repeat) => {
                self.compute(&repeat.computed);
                if let Some(uncounted) = &repeat.uncounted {
                    self.settle(uncounted.rounds, copies);
                }
                let count = repeat.count.value(&self.scope).unwrap_or(0).max(0);
                if let Some((counter, first)) = &repeat.counter {
                    let first = first.value(&self.scope).unwrap_or(0);
                    self.scope[*counter] = first.saturating_add(count / 2);
                }
                let rounds = copies * count as f64;
                self.lines(&repeat.lines, rounds).max(rounds)
            }
        };
        lines.iter().map(line).sum()
    }

    fn items(&mut self, items: &[Item], copies: f64) -> f64 {
        let item = |item: &Item| {
            self.compute(&item.computed);
            item.own_count.into_iter().for_each(|count| _ = self.settle(count, copies));
            let extent = item.dimensions.iter().map(|count| count.value(&self.scope).unwrap_or(0));
            let copies = extent.fold(copies, |copies, count| copies * count.max(0) as f64);
            // A tree has about a null for each node.
            let width =
                self.width(item.field, copies) + if item.tree.is_some() { 5.0 } else { 0.0 };
            copies * (width + 1.0).max(if self.shape.is_traced { TRACED_BYTES } else { 0.0 })
        };
        items.iter().map(item).sum()
    }

    fn compute(&mut self, fields: &[FieldId]) {
        for &id in fields {
            let about =
                self.shape.fields[id].computed.as_ref().and_then(|it| it.about.value(&self.scope));
            self.scope[id] = about.unwrap_or(0);
        }
    }

    /// The mean width of a field's tokens.
    fn width(&mut self, id: FieldId, copies: f64) -> f64 {
        self.widths[id] = match &self.shape.fields[id].kind {
            Kind::Letters { alphabet, length } => {
                self.settle(*length, copies);
                self.scope[*length] as f64 * alphabet.letter(0).len_utf8() as f64
            }
            Kind::Parts(parts) => {
                (self.items(parts, copies) / copies.max(1.0) - parts.len() as f64).max(0.0)
            }
            Kind::Drawn(_) if origin(&self.shape.fields, id).1 => 1.0,
            Kind::Drawn(draw) => self.widths[draw.source.field],
            Kind::Either(alternatives) => {
                let all: f64 = alternatives.iter().map(|&it| self.width(it, copies)).sum();
                all / alternatives.len() as f64
            }
            _ => self.settle(id, copies),
        };
        self.widths[id]
    }

    /// Gives a field its typical value, and returns the mean width of its tokens.
    fn settle(&mut self, id: FieldId, copies: f64) -> f64 {
        let field = &self.shape.fields[id];
        let allowed = field.domain.resolve(&self.scope).unwrap_or_default();
        let (wish, is_fixed) = match self.styles[id] {
            None => (self.shape.near_size(id, allowed.len(), self.size), true),
            Some(Style::Least) => (i64::MIN, true),
            Some(Style::Constant(value)) => (value, true),
            Some(style) => (i64::MAX, style == Style::Greatest),
        };
        let share = field.rules.total.map_or(i64::MAX, |total| (total as f64 / copies) as i64);
        let Some(value) = allowed.nearest(wish.min(share)) else { return 0.0 };
        self.scope[id] = value;
        let sample = |index: u64| match is_fixed || field.rules.total.is_some() {
            true => value,
            false => {
                allowed.nth((allowed.len() as f64 * (index as f64 + 0.5) / SAMPLES as f64) as u64)
            }
        };
        let widths = (0..SAMPLES).map(|index| field.kind.spell(sample(index)).len());
        widths.sum::<usize>() as f64 / SAMPLES as f64
    }
}
