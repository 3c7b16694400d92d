//! What wishes for an input's values, and why a wish may lead nowhere.

use rand_pcg::Pcg64Mcg;

use crate::ids::{FieldId, Path};
use crate::memory::OutOfMemory;
use crate::numbers::Numbers;

/// One number, letter, word length or choice of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atom {
    /// What it is a value of.
    pub field: FieldId,
    /// Where it stands.
    pub path: Path,
    /// A letter or a choice goes by its index.
    pub value: i64,
}

/// The place of an atom that is still to be chosen.
#[derive(Debug)]
pub struct Slot<'a> {
    /// What it is a value of.
    pub field: FieldId,
    /// Where it stands.
    pub path: &'a Path,
    /// How long each of the field's axes is here.
    pub lengths: &'a [u32],
    /// Never empty.
    pub allowed: &'a Numbers,
}

/// Proposes the values of an input. The builder grants the nearest valid ones.
pub trait Source {
    /// A field's slots come in the order of their paths.
    fn wish(&mut self, slot: &Slot) -> i64;

    /// A seed, if any other values would do as well as those that it wished for.
    fn seed(&mut self) -> Option<u64> {
        None
    }

    /// Its generator, if its wish for any of these fields is one uniform draw from it. The caller
    /// then makes so many `wishes` in its place.
    fn uniform(
        &mut self,
        _fields: &mut dyn Iterator<Item = FieldId>,
        _wishes: u64,
    ) -> Option<&mut Pcg64Mcg> {
        None
    }
}

impl Source for &mut dyn Source {
    fn wish(&mut self, slot: &Slot) -> i64 {
        (**self).wish(slot)
    }

    fn seed(&mut self) -> Option<u64> {
        (**self).seed()
    }

    fn uniform(
        &mut self,
        fields: &mut dyn Iterator<Item = FieldId>,
        wishes: u64,
    ) -> Option<&mut Pcg64Mcg> {
        (**self).uniform(fields, wishes)
    }
}

/// Why the wishes so far lead to no valid input.
#[derive(Clone, Copy, Debug)]
pub enum Stuck {
    /// No valid value remained for this field.
    NoValue(FieldId),
    /// The condition that starts here in the source could not be met.
    Unmet(usize),
    /// The validator of a learnt shape does not accept it.
    Refused,
    /// It takes more work than was allowed.
    TooLarge,
    /// It has more bytes than any input may, or than its reader takes.
    TooLong,
    /// The system has no room for it.
    OutOfMemory,
    /// See [`interruptible`](crate::interruptible).
    Interrupted,
}

impl From<OutOfMemory> for Stuck {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

/// The result of a part of a build.
pub type Step<T = ()> = Result<T, Stuck>;
