//! What the user types for one problem.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use turnwise_files::Digest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Field {
    Solution,
    Input,
    Name,
    Reference,
    Shape,
    /// An id, or empty for none.
    Judge,
    TimeLimit,
    Tolerance,
    /// Empty for no.
    IgnoreCase,
    /// `outer`, `all`, or empty for no.
    AnyOrder,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Typed {
    Text(String),
    Code { text: String, language: String },
}

/// Some of the fields.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "BTreeMap<Field, Typed>")]
pub struct Draft(pub BTreeMap<Field, Typed>);

impl Field {
    pub const ALL: [Self; 10] = [
        Self::Solution,
        Self::Input,
        Self::Name,
        Self::Reference,
        Self::Shape,
        Self::Judge,
        Self::TimeLimit,
        Self::Tolerance,
        Self::IgnoreCase,
        Self::AnyOrder,
    ];

    /// Whether it says what the problem is, and is not an attempt at it.
    pub fn is_of_problem(self) -> bool {
        !matches!(self, Self::Solution | Self::Input)
    }

    fn is_code(self) -> bool {
        matches!(self, Self::Solution | Self::Reference)
    }
}

impl Typed {
    pub fn text(&self) -> &str {
        let (Self::Text(text) | Self::Code { text, .. }) = self;
        text
    }

    /// Empty unless it is code.
    pub fn language(&self) -> &str {
        if let Self::Code { language, .. } = self { language } else { "" }
    }

    pub fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }

    pub fn digest(&self) -> Digest {
        Digest::of([self.language(), self.text()].join("\n"))
    }
}

impl Draft {
    /// A field that it lacks is blank.
    pub fn get(&self, field: Field) -> Typed {
        self.0.get(&field).cloned().unwrap_or_else(|| match field.is_code() {
            true => Typed::Code { text: String::new(), language: "Python".into() },
            false => Typed::Text(String::new()),
        })
    }

    /// A field's text without the blanks around it, if any is left.
    pub fn filled(&self, field: Field) -> Option<&str> {
        Some(self.0.get(&field)?.text().trim()).filter(|it| !it.is_empty())
    }
}

impl TryFrom<BTreeMap<Field, Typed>> for Draft {
    type Error = &'static str;

    fn try_from(fields: BTreeMap<Field, Typed>) -> Result<Self, Self::Error> {
        let fits =
            |(field, value): (&Field, _)| field.is_code() == matches!(value, &Typed::Code { .. });
        if fields.iter().all(fits) { Ok(Self(fields)) } else { Err("only code has a language") }
    }
}
