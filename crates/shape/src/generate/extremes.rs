//! The inputs at the edges of a shape: its largest, and those with each name at an extreme.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Settings;
use super::style::Style;
use crate::ids::FieldId;
use crate::model::{Case, Field, Item, Line, Shape};

/// A field with up to this many values gets each of them throughout, in turn.
const FEW_VALUES: u64 = 8;
/// A size that has no input is bisected down to one part in this many.
const PRECISION: u64 = 50;
/// The same where each try is a run of a validator.
const LEARNT_PRECISION: u64 = 12;

impl Shape {
    /// The largest input with these settings, and its size. One that would have more than `bytes`
    /// has about that many instead. `None` if the settings allow no such input.
    pub fn largest(&self, settings: &Settings, bytes: u64, seed: u64) -> Option<(u64, Case)> {
        let make = |size| {
            let fits = self.length(settings, size) / 4 <= bytes;
            Some((size, fits.then(|| self.generate_with(settings, size, seed).ok())??))
        };
        let most = self.size_of_length(settings, bytes);
        // A rule may end a size before its range does, as that of a simple graph ends its edges.
        let mut halves = std::iter::successors(Some(most), |&size| (size > 1).then_some(size / 2));
        let mut best = halves.find_map(make)?;
        let mut impossible = most.min(best.0.saturating_mul(2).saturating_add(1));
        let precision = if self.is_learnt() { LEARNT_PRECISION } else { PRECISION };
        while impossible - best.0 > 1 + best.0 / precision {
            let size = best.0 + (impossible - best.0) / 2;
            match make(size) {
                Some(larger) => best = larger,
                None => impossible = size,
            }
        }
        Some(best)
    }

    /// Settings that, between them, take every size to its limit: first all sizes together, and
    /// then each at the cost of the others, for where a rule or `bytes` keeps them apart.
    pub fn peaks(&self, bytes: u64) -> Vec<Settings> {
        let (all, sizes) = (Settings::default(), self.free_sizes());
        let least = |settings: Settings, &size: &FieldId| settings.with(self, size, Style::Least);
        let is_cut = self.size_of_length(&all, bytes) < self.largest_size();
        let mut peaks = vec![all.clone()];
        for &size in sizes.iter().filter(|_| sizes.len() > 1) {
            peaks.push(sizes.iter().filter(|&&other| other != size).fold(all.clone(), least));
            peaks.extend((sizes.len() > 2).then(|| least(all.clone(), &size)));
            peaks.extend(is_cut.then(|| all.clone().with(self, size, Style::Greatest)));
        }
        peaks
    }

    /// The sizes that must come to their limits in one input, by their places in [`Case::sizes`]:
    /// each by itself, and the sides of each grid.
    pub fn size_groups(&self) -> Vec<Vec<usize>> {
        let place = |id: FieldId| self.fields[..id].iter().filter(|it| it.role.size).count();
        self.size_fields().into_iter().map(|group| group.into_iter().map(place).collect()).collect()
    }

    /// For each of those groups, settings that take it to its limit and keep the other sizes small.
    pub fn peaks_alone(&self) -> Vec<Settings> {
        let only = |kept: &[FieldId]| {
            let others = self.free_sizes().into_iter().filter(|it| !kept.contains(it));
            others.fold(Settings::default(), |all, size| all.with(self, size, Style::Least))
        };
        let mut peaks = Vec::new();
        for (group, places) in self.size_fields().into_iter().zip(self.size_groups()) {
            // Its bound may rise with an earlier size, as that of a graph's edges does, or fall.
            let mut with_bounds = group.clone();
            for id in (0..self.fields.len()).rev() {
                if with_bounds.contains(&id) {
                    with_bounds.extend(self.fields[id].domain.uses());
                }
            }
            let reach = |settings: &Settings| {
                let sizes = self.typical_sizes(settings, self.largest_size());
                places.iter().fold(1, |product: i64, &it| product.saturating_mul(sizes[it]))
            };
            let best = [only(&with_bounds), only(&group)].into_iter().max_by_key(reach);
            peaks.extend(best.filter(|it| !peaks.contains(it)));
        }
        if peaks.is_empty() { vec![Settings::default()] } else { peaks }
    }

    /// The sizes that its largest inputs really have. It builds those that promise sizes which are
    /// `wanted`, with fixed values as well, since random ones may lead to dead ends. Only conditions on
    /// sizes count, so that one which is merely hard to meet cannot pass for a limit.
    pub fn sizes_at_peaks(
        &self,
        bytes: u64,
        wanted: impl Fn(&[i64]) -> bool,
    ) -> impl Iterator<Item = Vec<i64>> {
        let looser = self.backend.as_ref().and_then(|it| it.looser());
        let looser = looser.filter(|it| it.size_names() == self.size_names());
        let mut eased = Self { backend: None, ..looser.unwrap_or(self).clone() };
        keep_conditions_on_sizes(&mut eased.lines, &self.fields);
        let peaks = [self.peaks_alone(), self.peaks(bytes)].concat();
        let styled = |values| peaks.iter().map(move |it| Settings { values, ..it.clone() });
        let all = Vec::from_iter(
            [Style::Uniform, Style::Least, Style::Greatest].into_iter().flat_map(styled),
        );
        all.into_iter().filter_map(move |settings| {
            let size = eased.size_of_length(&settings, bytes);
            let is_wanted = wanted(&eased.typical_sizes(&settings, size));
            Some(is_wanted.then(|| eased.largest(&settings, bytes, 0))??.1.sizes)
        })
    }

    /// Whether its first size counts test cases, which have sizes of their own.
    pub fn starts_with_cases(&self) -> bool {
        self.fields.iter().find(|it| it.role.size).is_some_and(|it| it.role.counts_cases)
    }

    /// Settings in which all values come in one style, those likeliest to be hard first.
    pub fn styled(&self) -> Vec<Settings> {
        let first = [Style::Greatest, Style::Sweep, Style::Chain, Style::Least];
        let rest = Style::NAMED.iter().map(|named| named.1).filter(|style| !first.contains(style));
        first.into_iter().chain(rest).map(Settings::of).collect()
    }

    /// Settings with one name at its least, at its greatest or constant, whatever the others are,
    /// and with one size tiny beside long runs.
    pub fn extremes(&self) -> Vec<Settings> {
        let scales = self.scaling_fields();
        let values: Vec<_> = self.settable_fields().filter(|&field| !scales[field]).collect();
        let one = |rest, field, style| Settings::of(rest).with(self, field, style);
        let mut extremes = Vec::new();
        for &field in values.iter().filter(|_| values.len() > 1) {
            extremes.push(one(Style::Greatest, field, Style::Least));
            extremes.push(one(Style::Least, field, Style::Greatest));
        }
        for &field in &values {
            let styles = self.constants(field).unwrap_or(vec![Style::Least, Style::Greatest]);
            let settings = styles.into_iter().map(|style| one(Style::Uniform, field, style));
            extremes.extend(settings.map(|settings| self.in_form_of(field, settings)));
        }
        let sizes = self.free_sizes();
        extremes.extend(sizes.iter().map(|&size| one(Style::Uniform, size, Style::Least)));
        // A pair matches a long word or list of the same pattern again and again, as `ab` does
        // `aaabbb`, and a single value matches a run.
        for &size in sizes.iter().filter(|_| sizes.len() > 1) {
            extremes.push(one(Style::Halves, size, Style::Constant(2)));
            extremes.push(one(Style::Least, size, Style::Least));
        }
        extremes
    }

    /// The same settings, with another style for one or two names.
    pub fn tweak(&self, settings: &Settings, seed: u64) -> Settings {
        let (mut rng, scales) = (Pcg64Mcg::seed_from_u64(seed), self.scaling_fields());
        let changes = rng.random_range(1..=2);
        let fields = self.settable_fields().sample(&mut rng, changes);
        fields.into_iter().fold(settings.clone(), |mut settings, field| {
            // The first few are extremes and orders, which most often make a worst case.
            let count = if rng.random() { 5 } else { Style::NAMED.len() };
            let named = Style::NAMED[..count].iter().map(|named| named.1);
            // A count that was told its own value would ignore the size, and could be any length.
            let styles: Vec<_> = match scales[field] {
                true => vec![Style::Least, Style::Small(5)],
                false => named.chain(self.constants(field).into_iter().flatten()).collect(),
            };
            match scales[field] && settings.each.remove(&field).is_some() {
                true => settings,
                false => settings.with(self, field, *styles.choose(&mut rng).expect("not empty")),
            }
        })
    }

    /// The fields of [`Self::size_groups`]. A grid's sides are axes of one value that are given side by
    /// side, unlike a number of test cases and a size inside each.
    fn size_fields(&self) -> Vec<Vec<FieldId>> {
        let is_size = |&id: &FieldId| self.fields[id].role.size;
        let mut groups = Vec::from_iter((0..self.fields.len()).filter(is_size).map(|id| vec![id]));
        // A row that must be just `w` long is measured by `w`.
        let measure = |axis: FieldId| match &self.fields[axis].domain.ranges[..] {
            [(low, high)] if low == high => low.uses().first().copied().unwrap_or(axis),
            _ => axis,
        };
        for field in &self.fields {
            let mut axes =
                Vec::from_iter(field.axes.iter().flatten().map(|&it| measure(it)).filter(is_size));
            axes.sort_unstable();
            axes.dedup();
            for sides in axes.chunk_by(|&a, &b| self.fields[a].axes == self.fields[b].axes) {
                if !groups.iter().any(|it| it == sides) {
                    groups.push(sides.to_vec());
                }
            }
        }
        groups
    }

    fn free_sizes(&self) -> Vec<FieldId> {
        let scales = self.scaling_fields();
        self.settable_fields().filter(|&field| scales[field]).collect()
    }

    /// A style for each value of a field, if they are few and fixed.
    fn constants(&self, field: FieldId) -> Option<Vec<Style>> {
        let domain = &self.fields[field].domain;
        let values = domain.uses().next().is_none().then(|| domain.resolve(&[]))??;
        (values.len() <= FEW_VALUES).then(|| values.by_simplicity().map(Style::Constant).collect())
    }

    /// With every line in the form that has this field, if it is in one.
    fn in_form_of(&self, field: FieldId, settings: Settings) -> Settings {
        let form = self.all_lines().into_iter().find_map(|line| {
            let Line::OneOf { form, forms, .. } = line else { return None };
            let has_it = |items: &Vec<Item>| items.iter().any(|item| item.field == field);
            Some((*form, forms.iter().position(has_it).filter(|_| forms.len() > 1)?))
        });
        form.into_iter().fold(settings, |settings, (form, index)| {
            settings.with(self, form, Style::Constant(index as i64))
        })
    }
}

fn keep_conditions_on_sizes(lines: &mut Vec<Line>, fields: &[Field]) {
    lines.retain_mut(|line| match line {
        Line::Where(condition) => condition.fields.iter().all(|&field| fields[field].role.size),
        Line::Repeat(repeat) => {
            keep_conditions_on_sizes(&mut repeat.lines, fields);
            true
        }
        _ => true,
    });
}
