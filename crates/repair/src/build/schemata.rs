//! Many edits in one source, which chooses among them as it runs (mutant schemata).
//!
//! Each change is put in its site: the smallest piece around it that can be replaced by a choice
//! without changing any type.

use std::collections::BTreeMap;
use std::ops::Range;

use turnwise_syntax::{Language, Node};

use super::{owned, probes};
use crate::change::{Change, Wrap, changed, wrapped};
use crate::edits::Edit;
use crate::program::{Program, RoughType};
use crate::tuning::batches::FEW;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form<'t> {
    Statement,
    Condition,
    /// With the type that it is converted to, if that is a number's.
    Value(Option<&'t str>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Site<'t> {
    start: usize,
    end: usize,
    form: Form<'t>,
}

/// The bytes that an edit adds to a source. `None` if it must have a source of its own.
pub fn size(program: &Program, edit: &Edit) -> Option<usize> {
    Some(alternatives(program, edit)?.iter().map(|(_, text)| text.len() + 12).sum())
}

/// The source, and each edit's variant in it.
pub fn source<'a>(
    program: &Program,
    edits: impl Iterator<Item = &'a Edit>,
) -> (String, Vec<usize>) {
    let mut sited =
        Vec::from_iter(edits.map(|it| alternatives(program, it).unwrap_or_default()).enumerate());
    // Number the variants by site, so that each site's are consecutive and one range test finds
    // that none is selected.
    sited.sort_by_key(|(_, alternatives)| alternatives.first().map(|it| it.0));
    let (mut variants, mut sites) = (vec![0; sited.len()], BTreeMap::<_, Vec<_>>::new());
    for ((place, alternatives), variant) in sited.into_iter().zip(1..) {
        variants[place] = variant;
        alternatives
            .into_iter()
            .for_each(|(site, text)| sites.entry(site).or_default().push((variant, text)));
    }
    let wraps = sites.iter().map(|(site, alternatives)| choice(program, site, alternatives));
    let source = wrapped(program.tree.text(), wraps.collect());
    (probes::runnable(program.language(), source, variants.len() > FEW), variants)
}

/// Makes a site choose between its own code and these variants.
fn choice(program: &Program, site: &Site, alternatives: &[(usize, String)]) -> Wrap {
    let (is_java, chosen) =
        (program.language() == Language::Java, probes::name(program.language(), "variant"));
    let runs = alternatives.chunk_by(|a, b| a.0 + 1 == b.0);
    let outside =
        runs.map(|run| format!("({chosen} < {} || {chosen} > {})", run[0].0, run[run.len() - 1].0));
    let is_own = Vec::from_iter(outside).join(" && ");
    // Wrap each variant so that a type error is reported on that variant's own line.
    let (open, close) = match site.form {
        Form::Statement => ("{".to_owned(), "\n}"),
        Form::Condition => ("!!(".to_owned(), ")"),
        Form::Value(Some(name)) if is_java => (format!("new {name}[] {{"), "}[0]"),
        Form::Value(Some(name)) => (format!("({name})("), ")"),
        Form::Value(None) => ("(".to_owned(), ")"),
    };
    let choices = alternatives.iter().map(|(variant, code)| match site.form {
        Form::Statement => {
            owned(*variant, &format!("if ({chosen} == {variant}) {open}{code}{close} else"))
        }
        _ => owned(*variant, &format!("{chosen} == {variant} ? {open}{code}{close} :")),
    });
    let (choices, own) = (choices.collect::<String>(), &program.tree.text()[site.start..site.end]);
    let (before, after) = match site.form {
        // A place between statements may follow a comment.
        Form::Statement => (
            format!("\n{{if ({is_own}) {{"),
            format!("}} else{choices}{}}}", if is_java { "throw null;" } else { "{}" }),
        ),
        Form::Condition => (
            format!("({is_own} ? !!("),
            format!(") :{choices}{})", if is_java { "false" } else { "0" }),
        ),
        Form::Value(_) => (format!("({is_own} ? ("), format!(") :{choices}({own}))")),
    };
    Wrap::new(site.start..site.end, before, after)
}

/// Each site of the edit's changes, with its new text.
fn alternatives<'t>(program: &Program<'t>, edit: &Edit) -> Option<Vec<(Site<'t>, String)>> {
    let text = program.tree.text();
    let changes = Vec::from_iter(edit.changes.iter().map(|it| without_margins(text, it)));
    let sites = changes.iter().map(|it| site(program, it.range.clone(), edit.what == "type"));
    let sites = sites.collect::<Option<Vec<_>>>()?;
    let holds = |outer: &Site, inner: &Site| match inner.start == inner.end {
        true => outer.start < inner.start && inner.end < outer.end,
        false => outer.start <= inner.start && inner.end <= outer.end,
    };
    let outermost = |site: &Site<'t>| {
        *sites
            .iter()
            .filter(|it| holds(it, site))
            .max_by_key(|it| it.end - it.start)
            .unwrap_or(site)
    };
    let sited = Vec::from_iter(sites.iter().map(outermost).zip(&changes));
    let each = sited.chunk_by(|a, b| a.0 == b.0).map(|group| {
        let site = group[0].0;
        (site, changed(text, site.start..site.end, group.iter().map(|it| it.1)))
    });
    Some(each.collect())
}

/// A removal takes its whole line, which is more than its statement.
fn without_margins(text: &str, change: &Change) -> Change {
    let old = &text[change.range.clone()];
    let start = change.range.end - old.trim_start().len();
    match change.text.is_empty() && !old.trim().is_empty() {
        true => Change::new(start..start + old.trim().len(), ""),
        false => change.clone(),
    }
}

fn site<'t>(program: &Program<'t>, range: Range<usize>, changes_type: bool) -> Option<Site<'t>> {
    if range.is_empty() {
        return Some(Site { start: range.start, end: range.end, form: Form::Statement });
    }
    let around = program.tree.covering(range).upwards().take_while(|it| !it.has_error());
    let mut around = around.take_while(|it| !it.is_function() || it.kind() == "lambda_expression");
    around.find_map(|node| {
        let form = form(program, node, changes_type)?;
        Some(Site { start: node.range().start, end: node.range().end, form })
    })
}

fn form<'t>(program: &Program<'t>, node: Node<'t>, changes_type: bool) -> Option<Form<'t>> {
    let is_braced =
        node.is_block() && node.text().starts_with('{') && node.kind() != "constructor_body";
    if (node.is_statement() && !node.is_declaration()) || is_braced {
        let is_tied = node.parent_kind() == "labeled_statement"
            || node.parent_kind().starts_with("switch_") && !node.parent()?.is_block();
        return (!is_tied).then_some(Form::Statement);
    } else if node.is_condition() && node.function().is_function() {
        return (!node.is_declaration()).then_some(Form::Condition);
    }
    // An item of a table, such as the steps of a walk on a grid.
    let is_list = |it: &Node| matches!(it.kind(), "initializer_list" | "array_initializer");
    let table = node.upwards().skip(1).take_while(is_list).last();
    // An argument of a constructor, as in `vector<int> a(n + 1)`.
    let is_argument =
        node.parent().is_some_and(|it| it.kind() == "argument_list" && it.field() == "value");
    let value = if is_argument { node.parent()? } else { table.unwrap_or(node) };
    let declarator = value
        .parent()
        .filter(|it| it.kind().ends_with("declarator") && value.field() == "value")?;
    let (name, declaration) = (declarator.parts().next()?, declarator.parent()?);
    let is_global = !node.function().is_function();
    let has_word = |word| {
        declaration
            .children()
            .take_while(|it| *it != declarator)
            .any(|it| it.text().split(' ').any(|it| it == word))
    };
    let is_literal = node.descendants().all(|it| it.kind() != "identifier");
    let is_constant = has_word("constexpr")
        || ((has_word("const") || has_word("final"))
            && (is_global || is_literal)
            && table.is_none());
    let is_fixed =
        is_constant || (node.language() == Language::C && (is_global || has_word("static")));
    let type_name = declaration.child("type")?.text();
    match type_name {
        _ if is_fixed => None,
        _ if is_argument || table.is_some() => {
            program.is_numeric(node).then_some(Form::Value(None)).filter(|_| !changes_type)
        }
        _ if name.kind() != "identifier"
            || node.is_function()
            || node.kind().contains("initializer")
            || node.kind() == "argument_list" =>
        {
            None
        }
        "var" | "auto" => (!changes_type).then_some(Form::Value(None)),
        _ => Some(Form::Value(
            program
                .variable(name)
                .filter(|it| it.rough_type == RoughType::NUMBER)
                .map(|_| type_name),
        )),
    }
}
