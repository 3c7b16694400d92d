//! The problem file: what a problem states about itself.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use turnwise_text::Lang;

/// A problem's statement, input shape, limits and samples.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    /// A short name for people.
    pub title: Prose,
    /// The rules.
    pub statement: Prose,
    /// The input shape, within the judge's limits.
    pub input: String,
    /// How far `solve` raises the bounds of the input's counts.
    #[serde(default)]
    pub ceilings: BTreeMap<String, i64>,
    /// Whose allowances for slower languages apply.
    #[serde(default)]
    pub judge: Judge,
    /// Seconds for one input.
    pub time_limit: f64,
    /// Megabytes.
    pub memory_limit: u64,
    /// Inputs with their answers.
    pub samples: Vec<Sample>,
}

/// Text in both languages.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prose {
    en: String,
    ko: String,
}

/// Where a problem is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judge {
    /// Baekjoon Online Judge, whose allowances for Java and Python are known.
    Boj,
    /// Any other.
    #[default]
    Other,
}

/// An input and its answer.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    /// The input.
    pub input: String,
    /// The answer.
    pub output: String,
}

impl Prose {
    /// The text in a language.
    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::En => self.en.trim(),
            Lang::Ko => self.ko.trim(),
        }
    }
}
