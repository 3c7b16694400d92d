use rand::RngExt;
use turnwise_engine::ring::{Ring, Steps};

use super::Generator;

/// Long steps make a solution that walks work hardest, and wrap in every way.
pub const BALLOONS: &[Generator<Ring>] = &[
    Generator { name: "far-right", restyle: |ring, _| notes(ring, |len| len) },
    Generator { name: "far-left", restyle: |ring, _| notes(ring, |len| -len) },
    Generator {
        name: "far-both-ways",
        restyle: |ring, rng| {
            notes(ring, |len| {
                (len - rng.random_range(0..2)).max(1) * [1, -1][rng.random_range(0..2)]
            });
        },
    },
];

pub const JOSEPHUS: &[Generator<Ring>] = &[
    Generator { name: "whole-lap", restyle: |ring, _| step(ring, ring.len()) },
    Generator { name: "half-lap", restyle: |ring, _| step(ring, ring.len().div_ceil(2)) },
    Generator { name: "next", restyle: |ring, _| step(ring, 1) },
];

fn notes(ring: &mut Ring, mut note: impl FnMut(i32) -> i32) {
    *ring = Ring::balloons((0..ring.len()).map(|_| note(ring.len() as i32)).collect());
}

fn step(ring: &mut Ring, step: usize) {
    if let Steps::Fixed { reverse_after, .. } = *ring.steps() {
        *ring = Ring::reversing(ring.len(), step as i32, reverse_after);
    }
}
