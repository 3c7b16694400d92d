//! An input as the arguments of a function: each parameter takes the values of one name.

mod calls;
mod gather;
mod lay_out;
mod value;

#[cfg(test)]
mod tests;

use turnwise_text::Diagnostic;

use crate::expr::Expr;
use crate::ids::FieldId;
use crate::model::{Kind, Line, Linked, Repeat, Shape};
pub use value::Value;

/// Which values of a shape a function takes, in the order of its parameters.
#[derive(Clone, Debug)]
pub struct Binding {
    shape: Shape,
    parts: Vec<Part>,
    /// Whether one more argument lists the calls of a class.
    has_calls: bool,
}

/// What a parameter can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    /// A value or an array. From inside a repeat, a list with one of them for each round.
    Field(FieldId),
    /// A row for each round of the repeat with this first field and depth.
    Rounds(FieldId, usize),
    /// The call on the line whose first form starts with this field.
    Call(FieldId),
}

impl Shape {
    /// The names that a parameter can have.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parts().into_iter().map(|(name, _)| name)
    }

    /// The names that a function would take, in the shape's order: not those that only give a
    /// length, that lie inside a named repeat, or that belong to calls.
    pub fn outer_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.add_outer_names(&self.lines, &mut names);
        names
    }

    fn add_outer_names<'a>(&'a self, lines: &'a [Line], names: &mut Vec<&'a str>) {
        for line in lines.iter().filter(|line| !line.is_call(&self.fields)) {
            match line {
                Line::Repeat(Repeat { name: Some(name), .. }) => names.push(name),
                Line::Repeat(repeat) => self.add_outer_names(&repeat.lines, names),
                Line::Items(items) => {
                    let passed = items.iter().filter(|it| !self.only_gives_length(it.field));
                    let fields = passed.map(|it| &self.fields[it.field]);
                    names.extend(fields.filter(|it| !it.is_bare).map(|it| &*it.name));
                }
                Line::OneOf { .. } | Line::Where(_) => {}
            }
        }
    }

    /// The vertices of a tree count its edges too, but are more than a length.
    fn only_gives_length(&self, id: FieldId) -> bool {
        let is_in_count =
            |it: &Repeat| it.count != Expr::Field(id) && it.count.uses().contains(&id);
        let role = self.fields[id].role;
        let is_dimension = self.items().any(|it| it.dimensions.contains(&Expr::Field(id)));
        let numbers_edges = self.repeats().any(|it| is_in_count(it) && it.counter.is_none());
        role.counts && (is_dimension || !(role.bounds && numbers_edges))
    }

    /// Gives each of these parameters the values of its name. If that leaves just one, and just one
    /// repeat that no parameter takes anything from, it gets that repeat's rows.
    ///
    /// # Errors
    /// With the place of the first parameter that gets nothing.
    pub fn bind(&self, parameters: &[&str]) -> Result<Binding, usize> {
        let parts = self.parts_for(parameters, |_| true)?;
        Ok(Binding { shape: self.clone(), parts, has_calls: false })
    }

    /// The same for the constructor of a class. One more argument then lists the calls, each as its
    /// name and its arguments.
    ///
    /// # Errors
    /// With the place of the first parameter that gets nothing, or the number of parameters if the
    /// shape has no repeat of calls.
    pub fn bind_calls(&self, constructor: &[&str]) -> Result<Binding, usize> {
        let is_in = |line: &Line, id| match line {
            Line::Repeat(repeat) => repeat.fields.contains(&id),
            line => line.forms().concat().iter().any(|item| item.field == id),
        };
        let is_free = |part: Part| !self.call_lines().any(|line| is_in(line, part.field()));
        let parts = self.parts_for(constructor, is_free)?;
        match self.call_lines().any(|line| matches!(line, Line::Repeat(_))) {
            true => Ok(Binding { shape: self.clone(), parts, has_calls: true }),
            false => Err(constructor.len()),
        }
    }

    fn parts_for(
        &self,
        parameters: &[&str],
        is_offered: impl Fn(Part) -> bool,
    ) -> Result<Vec<Part>, usize> {
        let known = self.parts();
        let named = |name: &&str| known.iter().find(|it| it.0 == *name && is_offered(it.1));
        let mut parts = Vec::from_iter(parameters.iter().map(|name| Some(named(name)?.1)));
        let is_free = |it: &&Repeat| {
            let is_taken = |id| parts.contains(&Some(Part::Field(id)));
            it.name.is_none() && !it.inline && !it.fields.clone().any(is_taken)
        };
        let free = repeats(&self.lines).filter(is_free).filter(|it| is_offered(it.part()));
        if let ([repeat], [part]) = (
            &Vec::from_iter(free)[..],
            &mut Vec::from_iter(parts.iter_mut().filter(|it| it.is_none()))[..],
        ) {
            **part = Some(repeat.part());
        }
        parts.into_iter().enumerate().map(|(place, part)| part.ok_or(place)).collect()
    }

    /// The outermost first.
    fn parts(&self) -> Vec<(&str, Part)> {
        let (mut named, mut levels) = (Vec::new(), vec![&self.lines[..]]);
        while let Some(lines) = levels.pop() {
            for repeat in repeats(lines) {
                named
                    .extend(repeat.name.as_deref().map(|name| (repeat.depth, name, repeat.part())));
                levels.push(&repeat.lines);
            }
        }
        let fields = self.fields.iter().enumerate().filter(|(_, it)| {
            !matches!(it.kind, Kind::Hidden)
                && it.within.is_none()
                && it.name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        });
        named.extend(fields.map(|(id, it)| (it.depth(), &*it.name, Part::Field(id))));
        named.sort_by_key(|it| it.0);
        named.into_iter().map(|(_, name, part)| (name, part)).collect()
    }

    /// Whether a field of a round only says how long something else in that round is.
    fn is_length(&self, id: FieldId, repeat: &Repeat) -> bool {
        self.fields[repeat.fields.clone()].iter().any(|it| it.axes.contains(&Some(id)))
    }
}

impl Binding {
    /// The arguments that a valid input stands for.
    pub fn arguments(&self, input: &str) -> Result<Vec<Value>, Diagnostic> {
        Ok(gather::arguments(&self.shape.read(input)?, &self.parts, self.has_calls))
    }

    /// The text that stands for these arguments, if any does. It may well not fit the shape.
    pub fn text(&self, arguments: &[Value]) -> String {
        let calls = arguments.get(self.parts.len()).filter(|_| self.has_calls);
        let (dealt, strays) = calls.map(|it| self.shape.deal(it.items())).unwrap_or_default();
        let given = self.parts.iter().copied().zip(arguments);
        let given = Vec::from_iter(given.chain(dealt.iter().map(|(part, it)| (*part, it))));
        let strays = strays.iter().map(|call| call.tokens().join(" ") + "\n");
        lay_out::text(&self.shape, &given) + &strays.collect::<String>()
    }

    /// What the innermost lists of the argument at this place are marked as.
    pub fn linked(&self, place: usize) -> Option<Linked> {
        let part = *self.parts.get(place)?;
        let repeat = self.shape.repeats().find(|it| it.part() == part);
        let is_in =
            |id| part == Part::Field(id) || repeat.is_some_and(|it| it.fields.contains(&id));
        self.shape.items().filter(|it| is_in(it.field)).find_map(|it| it.linked)
    }

    /// The name of each call, and its number of arguments.
    pub fn forms(&self) -> Vec<(String, usize)> {
        let (shape, mut forms) = (&self.shape, Vec::new());
        for form in shape.call_forms().filter(|_| self.has_calls) {
            for name in shape.fields[form[0].field].tags().unwrap_or_default() {
                let form = (name, shape.passed(form).count() - 1);
                forms.extend((!forms.contains(&form)).then_some(form));
            }
        }
        forms
    }
}

impl Part {
    fn field(self) -> FieldId {
        let (Self::Field(id) | Self::Rounds(id, _) | Self::Call(id)) = self;
        id
    }
}

impl Repeat {
    fn part(&self) -> Part {
        Part::Rounds(self.fields.start, self.depth)
    }
}

fn repeats(lines: &[Line]) -> impl Iterator<Item = &Repeat> {
    lines
        .iter()
        .filter_map(|line| if let Line::Repeat(repeat) = line { Some(repeat) } else { None })
}
