//! From a shape's text to its tree: lines and forms.

mod alternatives;
mod condition;
mod cursor;
mod domain;
mod drawn;
mod expression;
mod forms;
mod graph;
mod items;
mod later;
mod letters;
mod linked;
mod outline;
mod parts;
mod repeat;
mod slips;
mod stamps;

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use turnwise_text::{Diagnostic, catalogue, message};

use crate::expr::Expr;
use crate::ids::{FieldId, MAX_AXES};
use crate::model::{Domain, Field, Kind, Leaf, Limit, Line, Repeat, Role, Rules, Shape, roles};
use crate::stamp::Stamp;
use cursor::Cursor;

catalogue!("../../locales/parse");

type Parsed<T> = Result<T, Diagnostic>;

impl Shape {
    /// The longest shape, in bytes.
    pub const MAX_LEN: usize = 16 * 1024;

    /// Parses the text of a shape. An error points into that text.
    pub fn parse(text: &str) -> Parsed<Self> {
        Self::parse_part(text, 0..text.len())
    }

    /// Parses a shape that stands inside a longer text. An error points into the longer text.
    pub fn parse_part(text: &str, part: Range<usize>) -> Parsed<Self> {
        Self::parse_with(text, part, false)
    }

    /// The same shape for a function, whose string may be empty although a program's token cannot.
    /// Each word whose least length is written as 0 may be empty, and takes a line for that. It still
    /// reads all texts of this shape.
    ///
    /// `None` if there is no such word, or one cannot have a line to itself.
    pub fn for_functions(&self) -> Option<Self> {
        if self.is_learnt() {
            return None;
        }
        let shape = Self::parse_with(&self.source, self.start..self.source.len(), true).ok()?;
        let differs = |(new, old): (&Field, &Field)| new.may_be_empty != old.may_be_empty;
        shape.fields.iter().zip(&self.fields).any(differs).then(|| Self {
            for_programs: Some(Arc::new(self.clone())),
            is_traced: self.is_traced,
            labels: self.labels,
            ..shape
        })
    }

    fn parse_with(text: &str, part: Range<usize>, allows_empty_words: bool) -> Parsed<Self> {
        if part.len() > Self::MAX_LEN {
            return Err(message!("too-long", limit = Self::MAX_LEN).into());
        }
        let text = &text[..part.end];
        let cursor = Cursor { text, at: part.start };
        let mut parser = Parser { cursor, allows_empty_words, ..Parser::default() };
        let mut lines = parser.block()?;
        if !parser.cursor.rest().is_empty() {
            return Err(parser.cursor.error_here(message!("stray-brace")));
        }
        parser.close_uncounted(&mut lines, true)?;
        parser.check_lone_calls(&lines)?;
        parser.set_limits();
        roles::assign(&mut parser.fields, &lines);
        let Parser { fields, leaves, slip, lone_call, looks_back, reads_lines, .. } = parser;
        let source = text.to_owned();
        Ok(Self {
            source,
            start: part.start,
            for_programs: None,
            fields,
            lines,
            leaves,
            looks_back,
            reads_lines,
            is_traced: false,
            backend: None,
            slip,
            lone_call,
            labels: None,
        })
    }
}

#[derive(Default)]
struct Parser<'a> {
    cursor: Cursor<'a>,
    /// See [`Shape::for_functions`].
    allows_empty_words: bool,
    fields: Vec<Field>,
    /// The names in scope.
    names: Vec<FieldId>,
    /// The fields that are arrays or grids.
    arrays: Vec<FieldId>,
    /// The width of each grid.
    widths: HashMap<FieldId, Expr>,
    /// The enclosing axes, as in [`Field::axes`].
    axes: Vec<Option<FieldId>>,
    /// How long each of those is, and the same for the axes of each field.
    counts: Vec<Expr>,
    extents: Vec<Vec<Expr>>,
    /// Where the rules of each single value end in the text.
    rule_ends: HashMap<FieldId, usize>,
    /// For each enclosing repeat, the first field inside it.
    repeats: Vec<FieldId>,
    /// The first of what [`slips`] finds.
    slip: Option<Diagnostic>,
    lone_call: Option<Diagnostic>,
    /// Conditions that the latest line brings with it, and that go before it.
    implied: Vec<Line>,
    /// Whether a `|` ends the value, which is then one alternative of several.
    is_alternative: bool,
    /// How many strings of parts are open, and the first field of the innermost array of them.
    strings: usize,
    array_start: Option<FieldId>,
    /// Set while a value's range is parsed, with how its times or dates are written, if it has any.
    stamp: Option<Option<Stamp>>,
    /// The hidden fields that the value or count being parsed needs.
    computed: Vec<FieldId>,
    /// The forms that have ended.
    forms: Vec<forms::Form>,
    /// The hidden field of the `one of` being parsed, and the fields of the form.
    own_form: Option<(FieldId, Range<FieldId>)>,
    later: Option<Vec<later::Later>>,
    leaves: Vec<Leaf>,
    /// The bounds that conditions might put on values.
    limits: Vec<(FieldId, Limit)>,
    unfinished: Option<condition::Unfinished>,
    looks_back: bool,
    reads_lines: bool,
}

impl<'a> Parser<'a> {
    fn block(&mut self) -> Parsed<Vec<Line>> {
        let lines = self.lines(|parser| {
            let line = parser.line()?;
            let mut lines = std::mem::take(&mut parser.implied);
            lines.push(line);
            if parser.cursor.eat_any_where() {
                lines.push(Line::Where(parser.condition()?));
            }
            Ok(lines)
        })?;
        Ok(lines.into_iter().flatten().collect())
    }

    /// One or more lines, up to a closing brace or the end.
    fn lines<T>(&mut self, line: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut lines = Vec::new();
        self.cursor.eat_line_breaks();
        loop {
            lines.push(line(self)?);
            let broken = self.cursor.eat_line_breaks();
            let rest = self.cursor.rest();
            if rest.is_empty() || rest.starts_with('}') {
                return Ok(lines);
            }
            if !broken {
                return Err(self.unexpected_after_value());
            }
        }
    }

    fn braced<T>(&mut self, inside: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.cursor.eat_line_breaks();
        let open = self.cursor.start();
        self.cursor.expect("{")?;
        let lines = inside(self)?;
        match self.cursor.eat("}") {
            true => Ok(lines),
            false => Err(self.cursor.error(open..open + 1, message!("unclosed-brace"))),
        }
    }

    fn line(&mut self) -> Parsed<Line> {
        let one_of = |cursor: &mut Cursor| {
            (cursor.eat_keyword("one") && cursor.eat_keyword("of")).then_some(())
        };
        let counted_array = |cursor: &mut Cursor<'a>| {
            let name = cursor.name().filter(|_| cursor.eat("["))?;
            let mut ahead = cursor.clone();
            ahead.name().filter(|_| ahead.eat_keyword("in")).map(|_| name)
        };
        let named_repeat = |cursor: &mut Cursor<'a>| {
            let name = cursor.name().filter(|_| cursor.eat(":") && cursor.eat_keyword("repeat"))?;
            // Without a count after it, `repeat` is a word to choose.
            cursor
                .rest()
                .starts_with(|c: char| c.is_alphanumeric() || "(_".contains(c))
                .then_some(name)
        };
        let start = self.cursor.start();
        if self.cursor.eat_where() {
            self.condition().map(Line::Where)
        } else if self.cursor.eat_keyword("repeat") {
            self.repeat(start, |parser| parser.braced(Self::block)).map(Line::Repeat)
        } else if let Some(name) = self.cursor.attempt(named_repeat) {
            let repeat = self.repeat(start, |parser| parser.braced(Self::block))?;
            Ok(Line::Repeat(Repeat { name: Some(name.to_owned()), ..repeat }))
        } else if self.cursor.attempt(one_of).is_some() {
            self.one_of(start)
        } else if let Some(name) = self.cursor.attempt(counted_array) {
            let repeat = self.repeat(start, |parser| {
                parser.cursor.expect("]")?;
                let item = parser.named_item(name, start, true)?;
                match parser.fields[item.field].is_line() {
                    true => {
                        Err(parser.cursor.error(parser.cursor.since(start), message!("line-alone")))
                    }
                    false => Ok(vec![Line::Items(vec![item])]),
                }
            })?;
            Ok(Line::Repeat(Repeat { inline: true, ..repeat }))
        } else if self.dimensions_ahead() > 2 {
            let name = self.cursor.name().expect("it was looked at");
            self.layers(name, start)
        } else if let Some(call) = self.lone_call()? {
            Ok(call)
        } else {
            self.items(None, false).map(Line::Items)
        }
    }

    /// How many pairs of brackets follow the name that comes next.
    fn dimensions_ahead(&self) -> usize {
        let mut ahead = self.cursor.clone();
        ahead.name().map_or(0, |_| ahead.skip_brackets())
    }

    /// `a[x][y][z]`, after its name: a grid for each of `x` rounds.
    fn layers(&mut self, name: &str, start: usize) -> Parsed<Line> {
        self.cursor.expect("[")?;
        let layers = self.repeat(start, |parser| {
            parser.cursor.expect("]")?;
            Ok(vec![match parser.cursor.clone().skip_brackets() {
                3.. => parser.layers(name, start)?,
                _ => Line::Items(vec![parser.named_item(name, start, false)?]),
            }])
        })?;
        Ok(Line::Repeat(layers))
    }

    fn enter_axis(&mut self, count: &Expr, span: Range<usize>) -> Parsed<()> {
        if self.axes.len() == MAX_AXES {
            return Err(self.cursor.error(span, message!("too-deep", limit = MAX_AXES)));
        }
        self.counts.truncate(self.axes.len());
        self.counts.push(count.clone());
        self.axes.push(count.uses().first().copied());
        Ok(())
    }

    fn add(&mut self, name: &str, span: Range<usize>, kind: Kind, domain: Domain) -> FieldId {
        self.doubt_words(&kind, span.clone());
        let (name, axes) = (name.to_owned(), self.axes.clone());
        self.extents.truncate(self.fields.len());
        self.extents.push(self.counts[..axes.len()].to_vec());
        let (has_spaces, may_be_empty) = match &kind {
            Kind::Choice(words) => {
                (words.iter().any(|it| it.contains(' ')), words.iter().any(String::is_empty))
            }
            Kind::Stamp(stamp) => (stamp.may_hold(' '), false),
            _ => (false, false),
        };
        self.fields.push(Field {
            name,
            span,
            kind,
            domain,
            rules: Rules::default(),
            axes,
            role: Role::default(),
            within: None,
            is_bare: false,
            has_spaces,
            may_be_empty,
            computed: None,
            limits: Vec::new(),
            pace: None,
        });
        self.fields.len() - 1
    }

    /// Brings a field's name into scope.
    fn declare(&mut self, field: FieldId) -> Parsed<()> {
        let Field { name, span, .. } = &self.fields[field];
        if self.lookup(name).is_some() {
            return Err(self.cursor.error(span.clone(), message!("name-taken", name = name)));
        }
        self.names.push(field);
        Ok(())
    }

    fn lookup(&self, name: &str) -> Option<FieldId> {
        self.names.iter().copied().find(|&field| self.fields[field].name == name)
    }
}
