//! Inputs in which every size is as large as asked, and each name's values come in a given style.
//!
//! Settings have a short text, such as `greatest,W=least`, so a huge input can be made again.

use std::borrow::BorrowMut;
use std::collections::BTreeMap;
use std::fmt;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use turnwise_text::Diagnostic;

use super::palette::Palette;
use super::style::Style;
use super::{MIN_WORK, VAST};
use crate::build::{MAX_BYTES, Stream};
use crate::ids::FieldId;
use crate::model::{Case, Shape, Slot, Source, Step, Stuck};

/// How often a dead end is answered with other random values.
const ATTEMPTS: u32 = 4;

/// A style for the values of a shape, and other styles for some of its names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub(super) values: Style,
    pub(super) each: BTreeMap<FieldId, (String, Style)>,
}

impl Settings {
    /// The names of the styles.
    pub fn styles() -> impl Iterator<Item = &'static str> {
        Style::NAMED.iter().map(|&(name, _)| name)
    }

    /// Whether it keeps the value with this name at its least.
    pub fn keeps_least(&self, name: &str) -> bool {
        self.each.values().any(|(key, style)| key == name && *style == Style::Least)
    }

    pub(super) fn of(values: Style) -> Self {
        Self { values, each: BTreeMap::new() }
    }

    pub(super) fn with(mut self, shape: &Shape, field: FieldId, style: Style) -> Self {
        self.each.insert(field, (shape.key(field), style));
        self
    }

    /// Each field's style, or `None` for one that is to be near the size.
    pub(super) fn by_field(&self, shape: &Shape) -> Vec<Option<Style>> {
        let default = |is_size: bool| (!is_size).then_some(self.values);
        let mut styles: Vec<_> = shape.scaling_fields().into_iter().map(default).collect();
        self.each.iter().for_each(|(&field, &(_, style))| styles[field] = Some(style));
        styles
    }
}

/// Every value is uniformly random.
impl Default for Settings {
    fn default() -> Self {
        Self::of(Style::Uniform)
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |style| match (style, Style::NAMED.iter().find(|named| named.1 == style)) {
            (Style::Constant(value), _) => value.to_string(),
            (_, named) => named.expect("settings have only named styles").0.to_owned(),
        };
        f.write_str(&name(self.values))?;
        self.each.values().try_for_each(|(key, style)| write!(f, ",{key}={}", name(*style)))
    }
}

impl Shape {
    /// The settings that display as this text, if there are such.
    pub fn settings(&self, text: &str) -> Option<Settings> {
        let style = |name: &str| {
            let named = Style::NAMED.iter().find(|named| named.0.eq_ignore_ascii_case(name.trim()));
            named.map(|named| named.1).or_else(|| name.trim().parse().ok().map(Style::Constant))
        };
        text.split(',').try_fold(Settings::default(), |settings, part| {
            let Some((key, name)) = part.split_once('=') else {
                return Some(Settings { values: style(part)?, ..settings });
            };
            let field = self.settable_fields().find(|&field| self.key(field) == key.trim())?;
            Some(settings.with(self, field, style(name)?))
        })
    }

    /// The names that settings can give a style to.
    pub fn setting_names(&self) -> Vec<String> {
        self.settable_fields().map(|field| self.key(field)).collect()
    }

    /// The input with these settings, and with each other size as near `size` as it can be.
    ///
    /// # Panics
    /// Perhaps, if the settings are of another shape.
    pub fn generate_with(
        &self,
        settings: &Settings,
        size: u64,
        seed: u64,
    ) -> Result<Case, Diagnostic> {
        self.attempt_with(settings, size, seed, |source, work| self.build(source, work))
    }

    /// The same input as [`generate_with`](Self::generate_with) gives, without holding its text.
    ///
    /// # Panics
    /// Perhaps, if the settings are of another shape.
    pub fn stream_with(
        &self,
        settings: &Settings,
        size: u64,
        seed: u64,
    ) -> Result<Stream<'_>, Diagnostic> {
        self.attempt_with(settings, size, seed, |source, work| self.build_stream(source, work))
    }

    fn attempt_with<'a, T>(
        &'a self,
        settings: &Settings,
        size: u64,
        seed: u64,
        build: impl Fn(&mut Styled<'a, Pcg64Mcg>, u64) -> Step<T>,
    ) -> Result<T, Diagnostic> {
        let bytes = self.length(settings, size);
        if bytes > MAX_BYTES {
            return Err(self.explain(Stuck::TooLong));
        }
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let mut build = || {
            let mut source = Styled::new(self, settings, size, rng.clone());
            let built = build(&mut source, 4 * bytes + MIN_WORK);
            rng = source.rng;
            built
        };
        let first = build();
        let last = (1..ATTEMPTS).fold(first, |result, _| match result {
            Ok(_) | Err(Stuck::Refused | Stuck::OutOfMemory) => result,
            Err(_) => build(),
        });
        last.map_err(|stuck| self.explain(stuck))
    }

    /// The source behind [`generate_with`](Self::generate_with).
    pub fn styled_source(&self, settings: &Settings, size: u64, rng: &mut Pcg64Mcg) -> impl Source {
        Styled::new(self, settings, size, rng)
    }

    /// The fields that can take more than one value, and that something chooses.
    pub(super) fn settable_fields(&self) -> impl Iterator<Item = FieldId> {
        (0..self.fields.len()).filter(|&id| {
            let domain = &self.fields[id].domain;
            domain.uses().next().is_some() || domain.resolve(&[]).is_some_and(|it| it.len() > 1)
        })
    }

    /// For each field, whether it is a size, or a bound that a size rests on.
    pub(super) fn scaling_fields(&self) -> Vec<bool> {
        let mut scales: Vec<_> = self.fields.iter().map(|field| field.role.size).collect();
        for (id, field) in self.fields.iter().enumerate().rev() {
            if scales[id] {
                field.domain.uses().for_each(|used| scales[used] = true);
            }
        }
        scales
    }

    /// The wish of a field that is to be near the size. A vast bound costs nothing to raise.
    pub(super) fn near_size(&self, field: FieldId, choices: u64, size: u64) -> i64 {
        let is_free = choices > VAST && !self.fields[field].role.counts && self.grows_with_size();
        if is_free { i64::MAX } else { size.try_into().unwrap_or(i64::MAX) }
    }

    /// A field's name in settings. The second field of one name is `NAME.2`.
    fn key(&self, field: FieldId) -> String {
        let is_plain =
            |name: &String| name.chars().all(|c| c.is_alphanumeric() || "_()".contains(c));
        let name = |id| Some(self.size_name(id)).filter(is_plain).unwrap_or("word".to_owned());
        let own = name(field);
        match self.settable_fields().filter(|&id| id < field && name(id) == own).count() {
            0 => own,
            earlier => format!("{own}.{}", earlier + 1),
        }
    }
}

#[derive(Clone)]
struct Styled<'a, R> {
    shape: &'a Shape,
    styles: Vec<Option<Style>>,
    size: u64,
    palette: Palette<'a>,
    rng: R,
}

impl<'a, R> Styled<'a, R> {
    fn new(shape: &'a Shape, settings: &Settings, size: u64, rng: R) -> Self {
        let styles = settings.by_field(shape);
        let palette = Palette::new(shape, |field| styles[field].unwrap_or(Style::Uniform));
        Self { shape, styles, size, palette, rng }
    }
}

impl<R: BorrowMut<Pcg64Mcg>> Source for Styled<'_, R> {
    fn uniform(
        &mut self,
        mut fields: &mut dyn Iterator<Item = FieldId>,
        _: u64,
    ) -> Option<&mut Pcg64Mcg> {
        let is_uniform = |id: FieldId| self.styles[id].is_some() && self.palette.is_uniform(id);
        Iterator::all(&mut fields, is_uniform).then(|| self.rng.borrow_mut())
    }

    fn seed(&mut self) -> Option<u64> {
        Some(self.rng.borrow_mut().random())
    }

    #[inline(always)]
    fn wish(&mut self, slot: &Slot) -> i64 {
        match self.styles[slot.field] {
            Some(_) => self.palette.next(slot, self.rng.borrow_mut()),
            None => self.shape.near_size(slot.field, slot.allowed.len(), self.size),
        }
    }
}
