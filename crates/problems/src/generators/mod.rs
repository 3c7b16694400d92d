//! Generators that know a puzzle, for the inputs that random values hardly ever give.
//!
//! Each takes a random puzzle of the right size and changes it. The problem's
//! [`store`](crate::rules::Checks::store) then writes it back as an input.

pub mod dials;
pub mod gears;
pub mod ring;

pub type Rng = rand_pcg::Pcg64Mcg;

pub struct Generator<P> {
    pub name: &'static str,
    pub restyle: fn(&mut P, &mut Rng),
}
