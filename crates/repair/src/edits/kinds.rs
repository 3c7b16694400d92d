//! The kinds of edit, as `edits.toml` gives them, made ready for one language.

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use serde::Deserialize;
use turnwise_syntax::Language;

use super::pattern::{Pattern, Template};

/// When a kind of edit is tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Round {
    #[default]
    Slips,
    Rewrites,
}

/// The failures that a kind of edit is above all for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    #[default]
    Logic,
    Size,
    Speed,
}

/// The changes that are written as code.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Coded {
    Number,
    Bound,
    String,
    Drop,
    Swap,
    Regroup,
    Widen,
    Initialise,
    Delete,
    Move,
    Reset,
    Else,
    Copy,
}

/// Where a statement is added.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spot {
    Top,
    FunctionStart,
    LoopStart,
    BlockEnd,
    Anywhere,
}

pub struct Kind {
    pub what: String,
    pub cost: f32,
    pub round: Round,
    pub purpose: Purpose,
    pub action: Action,
}

pub enum Action {
    /// What each token may become.
    Words(HashMap<String, Vec<String>>),
    Replace(Pattern, Vec<Template>),
    Insert(Spot, Vec<Template>),
    Coded(Coded),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    spelling: HashMap<String, BTreeMap<String, String>>,
    edit: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    what: String,
    cost: f32,
    only: Option<Vec<String>>,
    #[serde(default)]
    round: Round,
    #[serde(default, rename = "for")]
    purpose: Purpose,
    #[serde(default)]
    words: Vec<String>,
    from: Option<String>,
    #[serde(default, alias = "insert")]
    to: Vec<String>,
    at: Option<Spot>,
    change: Option<Coded>,
}

pub fn of(language: Language) -> &'static [Kind] {
    static KINDS: [OnceLock<Vec<Kind>>; 5] = [const { OnceLock::new() }; 5];
    KINDS[language as usize].get_or_init(|| {
        let mut file: File =
            toml::from_str(include_str!("../../edits.toml")).expect("a test reads it");
        let spelling = file.spelling.remove(language.name()).unwrap_or_default();
        let spell = |text: &String| {
            spelling.iter().fold(text.clone(), |text, (from, to)| text.replace(from, to))
        };
        let entries = file.edit.into_iter().filter(|entry| entry.is_for(language));
        entries.map(|entry| entry.into_kind(language, spell)).collect()
    })
}

impl Entry {
    fn is_for(&self, language: Language) -> bool {
        let is_meant = |name: &String| match &**name {
            "braces" => language != Language::Python,
            "native" => language.is_native(),
            name => Language::named(name).expect("a test reads it") == language,
        };
        self.only.as_ref().is_none_or(|names| names.iter().any(is_meant))
    }

    fn into_kind(self, language: Language, spell: impl Fn(&String) -> String) -> Kind {
        let templates = self.to.iter().map(|it| Template::parse(language, &spell(it))).collect();
        let action = match (self.from, self.at, self.change) {
            (Some(from), ..) => Action::Replace(Pattern::parse(language, &spell(&from)), templates),
            (_, Some(spot), _) => Action::Insert(spot, templates),
            (.., Some(coded)) => Action::Coded(coded),
            _ => Action::Words(alternatives(self.words.iter().map(spell))),
        };
        Kind { what: self.what, cost: self.cost, round: self.round, purpose: self.purpose, action }
    }
}

fn alternatives(groups: impl Iterator<Item = String>) -> HashMap<String, Vec<String>> {
    let mut alternatives = HashMap::<_, Vec<_>>::new();
    for group in groups {
        for word in group.split(' ') {
            let others = group.split(' ').filter(|&other| other != word).map(str::to_owned);
            alternatives.entry(word.to_owned()).or_default().extend(others);
        }
    }
    alternatives
}

#[test]
fn every_kind_parses_in_its_languages_and_has_its_words() {
    use turnwise_text::Lang;
    for kind in Language::WITH_ROLES.into_iter().flat_map(of) {
        let id = format!("edit-{}", kind.what);
        assert!(crate::CATALOGUE.has(&id, Lang::En) && crate::CATALOGUE.has(&id, Lang::Ko), "{id}");
        assert!(
            !matches!(&kind.action, Action::Words(words) if words.is_empty()),
            "{id} does nothing"
        );
    }
}
