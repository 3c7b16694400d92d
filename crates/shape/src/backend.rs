//! For a shape whose inputs another program writes and reads, as a validator does.
//!
//! The shape's builder still chooses every value, as an [`Atom`]. A [`Backend`] turns atoms into text
//! and back, so generating, mutating and shrinking work as for any shape.

use std::sync::Arc;

use crate::alphabet::Alphabet;
use crate::build::Output;
pub use crate::decimals::spell as spell_decimal;
pub use crate::describe::{letters, one_of};
pub use crate::draft::Follow;
pub use crate::ids::{FieldId, MAX_AXES, Path};
pub use crate::model::{Atom, Backend, Gaps, Measures, Role, Slot, Source, Step, Stuck};
use crate::model::{Domain, Kind, Shape, roles};

/// How a field's values are written, where the text of its shape has only a stand-in.
#[derive(Debug)]
pub enum Spelling {
    /// As the text says.
    Unchanged,
    /// Letters of this alphabet. Only the first so many are chosen.
    Letters(Vec<u8>, usize),
    /// One of these words.
    Choice(Vec<String>),
    /// A number with this many decimals.
    Decimal(u32),
    /// It has no token of its own.
    Hidden,
}

impl Shape {
    /// The name of each field. A word has two fields: its length, and then its letters.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.name.as_str())
    }

    /// What a field means to the rest of the shape.
    pub fn role(&self, field: FieldId) -> Role {
        self.fields[field].role
    }

    /// Gives fields their real names and spellings.
    pub fn respell(&mut self, fields: impl IntoIterator<Item = (FieldId, String, Spelling)>) {
        for (field, name, spelling) in fields {
            let field = &mut self.fields[field];
            match (spelling, &mut field.kind) {
                (Spelling::Letters(letters, usable), Kind::Letters { alphabet, .. }) => {
                    *alphabet = Alphabet::new(letters.into_iter().map(char::from));
                    field.domain = Domain::indices(usable);
                }
                (Spelling::Choice(words), kind) => *kind = Kind::Choice(words),
                (Spelling::Decimal(places), kind) => *kind = Kind::Decimal(places),
                (Spelling::Hidden, kind) => *kind = Kind::Hidden,
                _ => {}
            }
            field.name = name;
        }
        // A number that has turned out to be a real or a choice is no size.
        self.fields.iter_mut().for_each(|field| field.role = Role::default());
        roles::assign(&mut self.fields, &self.lines);
    }

    /// The same shape, with its inputs written and read by `backend`.
    pub fn with_backend(self, backend: Arc<dyn Backend>) -> Self {
        Self { backend: Some(backend), is_traced: true, ..self }
    }

    /// Gives `take` the atoms that the rules make of a source's wishes, in the order of the input.
    /// Meeting a condition builds again from the start, so each build begins with a `restart`.
    pub fn build_atoms(
        &self,
        source: &mut impl Source,
        max_work: u64,
        restart: impl Fn(),
        take: impl Fn(Atom),
    ) -> Step {
        let blank = || {
            restart();
            Output::for_wishes(self, max_work, &take)
        };
        self.write(source, blank).map(drop)
    }
}
