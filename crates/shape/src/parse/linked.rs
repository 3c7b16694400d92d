//! `as linked list` and `as binary search tree`, after an array.

use std::ops::Range;

use turnwise_text::message;

use super::{CATALOGUE, Parsed, Parser};
use crate::expr::{Expr, Operator};
use crate::model::{Domain, Item, Kind, Leaf, Line, Linked, List};
use crate::tree::{RIGHT, Tree};

impl Parser<'_> {
    /// Marks an array as a list or a tree, if that comes next.
    pub(super) fn linked(&mut self, item: &mut Item) -> Parsed<bool> {
        let (start, mut ahead) = (self.cursor.start(), self.cursor.clone());
        if !ahead.eat_keyword("as") || ahead.peek_name().is_none() {
            return Ok(false);
        }
        self.cursor = ahead;
        let (mut tree, mut is_strict) = (Tree::default(), false);
        let linked = loop {
            let error = self.cursor.clone().error_here(message!("expected-linked"));
            let word = self.cursor.name().unwrap_or_default().to_lowercase();
            match &*word {
                "a" | "binary" | "linked" | "singly" => {}
                "search" | "bst" => is_strict = true,
                "complete" => tree.complete = true,
                "full" => tree.full = true,
                "perfect" => (tree.perfect, tree.complete) = (true, true),
                "tree" | "treenode" => break Linked::Tree,
                "list" | "listnode" if !(is_strict || tree.complete || tree.full) => {
                    break Linked::List;
                }
                _ => return Err(error),
            }
            if word == "bst" {
                break Linked::Tree;
            }
        };
        let span = self.cursor.since(start);
        let most_dimensions = if linked == Linked::List { 2 } else { 1 };
        if item.stacked || !(1..=most_dimensions).contains(&item.dimensions.len()) {
            return Err(self.cursor.error(span, message!("linked-array")));
        }
        item.linked = Some(linked);
        if linked == Linked::Tree {
            self.tree(item, tree, is_strict, span)?;
        }
        Ok(true)
    }

    fn tree(
        &mut self,
        item: &mut Item,
        mut tree: Tree,
        is_strict: bool,
        span: Range<usize>,
    ) -> Parsed<()> {
        let has_signs = ",[]".chars().any(|sign| self.may_hold(item.field, sign));
        let field = &mut self.fields[item.field];
        // A tree is sorted from left to right, and not in the order of its list.
        tree.search = is_strict || std::mem::take(&mut field.rules.sorted);
        field.rules.sorted = false;
        field.rules.distinct |= is_strict;
        let is_number = matches!(field.kind, Kind::Number | Kind::Decimal(_));
        let is_plain = is_number
            || !(field.is_line()
                || field.rules.of_letters
                || matches!(field.kind, Kind::Either(_)));
        if has_signs || !is_plain || field.rules.falling || (tree.search && !is_number) {
            return Err(self.cursor.error(span, message!("tree-values")));
        }
        let (name, own_span) = (format!("form({})", field.name), field.span.clone());
        // A word's letters have an axis of their own.
        self.axes.truncate(self.fields[item.field].depth());
        tree.links = self.add(&name, own_span, Kind::Hidden, Domain::indices(RIGHT as usize + 1));
        self.fit_count(&item.dimensions[0], &tree, span);
        (item.list, item.tree) = (List::like("[1,2,3]"), Some(tree));
        self.reads_lines = true;
        Ok(())
    }

    /// Keeps a number of nodes to those that a tree of this kind can have.
    fn fit_count(&mut self, count: &Expr, tree: &Tree, span: Range<usize>) {
        let Expr::Field(id) = *count else { return };
        if !matches!(self.fields[id].kind, Kind::Number) {
            return;
        }
        if tree.perfect {
            let gaps = (1..32).map(|levels| [1 << levels, (2 << levels) - 2].map(Expr::Constant));
            self.fields[id].domain.except.extend(gaps.map(<(Expr, Expr)>::from));
        } else if tree.full {
            let count = self.leaf(Leaf::Single(id));
            let parity = Expr::binary(Operator::Remainder, count.clone(), Expr::Constant(2));
            let odd = Expr::binary(Operator::Equal, parity, Expr::Constant(1));
            let condition =
                self.condition_of(Expr::binary(Operator::Or, odd, count.negated()), span);
            self.implied.push(Line::Where(condition));
        }
    }
}
