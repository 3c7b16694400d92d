//! An argument of a function.

use std::fmt::{self, Write};

/// An argument of a function. It displays as JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// No value, as for a child that a tree lacks.
    Null,
    /// A whole number.
    Integer(i64),
    /// Any other number, as it is written.
    Real(Box<str>),
    /// True or false.
    Boolean(bool),
    /// A string or a character.
    Text(Box<str>),
    /// An array.
    List(Box<[Value]>),
}

impl Value {
    /// Its single values in order, as an input would have them.
    pub fn tokens(&self) -> Vec<String> {
        match self {
            Self::List(items) => items.iter().flat_map(Self::tokens).collect(),
            Self::Text(text) => vec![text.to_string()],
            single => vec![single.to_string()],
        }
    }

    /// A list's items, or else itself alone.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Integer(number) => number.fmt(f),
            Self::Real(number) => f.write_str(number),
            Self::Boolean(truth) => truth.fmt(f),
            Self::Text(text) => f.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?),
            Self::List(items) => {
                f.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        f.write_char(',')?;
                    }
                    item.fmt(f)?;
                }
                f.write_char(']')
            }
        }
    }
}
