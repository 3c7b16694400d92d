//! Reading a problem file. The format is in `docs/problem-files.md`.

use std::path::Path;
use std::time::Duration;

use toml::de::DeTable;
use turnwise_shape::{Misfit, Shape};
use turnwise_text::{Diagnostic, catalogue, message};

use crate::definition::{AnyOrder, Definition, Helper, Prose, Sample, TimeBasis};
use crate::judges::Judge;
use crate::toml_text::{TomlText, Value, with_plain_spaces};

catalogue!("../locales/file");

/// The newest version of the format. A file that names none is of version 1, in every release.
const FORMAT: i64 = 1;
const MAX_MEGABYTES: i64 = 1 << 20;

const KEYS: [&str; 21] = [
    "format",
    "title",
    "statement",
    "judge",
    "java_classes",
    "time_limit",
    "extra_time",
    "time_limits",
    "memory_limit",
    "input_file",
    "output_file",
    "input",
    "ceilings",
    "tolerance",
    "ignore_case",
    "any_order",
    "samples",
    "reference",
    "checker",
    "validator",
    "generator",
];

type Read<T> = Result<T, Diagnostic>;

/// Paths in the file are relative to `folder`.
pub fn read(text: &str, folder: &Path) -> Read<Definition> {
    let toml = TomlText(text);
    let table = toml
        .parse()
        .map_err(|error| Shape::parse(text).map_or(error, |_| message!("only-a-shape").into()))?;
    let mut problem = Definition::default();
    if let Some(format) = table.get("format") {
        toml.integer(format, FORMAT..=FORMAT)
            .map_err(|_| toml.fault(format.span(), message!("newer-format")))?;
    }
    if table.contains_key("positions") {
        return Err(message!("a-puzzle").into());
    }
    toml.only_keys(&table, &KEYS)?;
    // The other keys overrule the judge's defaults.
    if let Some(value) = table.get("judge") {
        let judge = Judge::with_id(toml.string(value)?);
        problem.set_judge(judge.map_err(|it| toml.fault(value.span(), it))?);
    }
    problem.has_memory_limit = table.contains_key("memory_limit");
    // The shape comes first, since ceilings and samples are checked against it.
    problem.input = table.get("input").map(|input| shape(toml, input)).transpose()?;
    for (key, value) in &table {
        match &**key.get_ref() {
            "title" => problem.title = prose(toml, value)?,
            "statement" => problem.statement = prose(toml, value)?,
            "java_classes" => {
                let names =
                    toml.list(value)?.iter().map(|name| toml.string(name).map(String::from));
                problem.java_classes = names.collect::<Read<_>>()?;
            }
            "time_limit" => {
                (problem.time_limit, problem.time_basis) =
                    (seconds(toml, value)?, TimeBasis::Stated);
            }
            "extra_time" => problem.extra_time = toml.boolean(value)?,
            "time_limits" => {
                only_inner_keys(toml, toml.table(value)?, &Definition::LANGUAGES)?;
                for (language, time) in toml.table(value)? {
                    problem
                        .time_limits
                        .insert(language.get_ref().to_string(), seconds(toml, time)?);
                }
            }
            "input_file" => problem.input_file = Some(file_name(toml, value)?),
            "output_file" => problem.output_file = Some(file_name(toml, value)?),
            "ignore_case" => problem.ignore_case = toml.boolean(value)?,
            "any_order" => problem.any_order = any_order(toml, value)?,
            "memory_limit" => problem.memory_limit = toml.integer(value, 1..=MAX_MEGABYTES)? as u64,
            "tolerance" => problem.tolerance = Some(toml.real(value, Definition::TOLERANCES)?),
            "ceilings" => {
                for (name, ceiling) in toml.table(value)? {
                    let ceiling = toml.integer(ceiling, 0..=i64::MAX)?;
                    if !problem.input.as_ref().is_some_and(|shape| shape.has_number(name.get_ref()))
                    {
                        return Err(toml.fault(name.span(), message!("unknown-count")));
                    }
                    problem.ceilings.insert(name.get_ref().to_string(), ceiling);
                }
            }
            "samples" => {
                let list = toml.list(value).map_err(|it| it.with_help(message!("samples-example")));
                problem.samples =
                    list?.iter().map(|item| sample(toml, item)).collect::<Read<_>>()?;
            }
            "reference" => problem.reference = Some(helper(toml, value, folder)?),
            "checker" => problem.checker = Some(helper(toml, value, folder)?),
            "validator" => problem.validator = Some(helper(toml, value, folder)?),
            "generator" => problem.generator = Some(helper(toml, value, folder)?),
            _ => {}
        }
    }
    Ok(problem)
}

/// As [`read`], with what a user's file must have beyond being well-formed.
pub fn read_and_check(text: &str, folder: &Path) -> Read<Definition> {
    let text = &with_plain_spaces(text);
    let problem = read(text, folder)?;
    let Some(shape) = &problem.input else {
        let has_inputs = problem.generator.is_some()
            || problem.validator.is_some()
            || !problem.samples.is_empty();
        return has_inputs.then_some(problem).ok_or(message!("no-input").into());
    };
    let inputs: Vec<_> = problem.samples.iter().map(|sample| sample.input.as_str()).collect();
    let Err(Misfit { index, diagnostic, is_shared }) = shape.check_samples(&inputs) else {
        return Ok(problem);
    };
    let in_file = (!is_shared).then(|| misfit_in_file(TomlText(text), shape, index)).flatten();
    Err(in_file
        .map(|misfit| misfit.with_help(message!("sample-misfit", number = index + 1)))
        .unwrap_or_else(|| diagnostic.with_help(message!("in-sample", number = index + 1))))
}

/// What is wrong with the sample of this index, at its place in the file.
fn misfit_in_file(toml: TomlText, shape: &Shape, index: usize) -> Option<Diagnostic> {
    let table = toml.parse().ok()?;
    let input = table.get("samples")?.get_ref().get(index)?.get_ref().get("input")?;
    let place = toml.verbatim(input)?;
    let blank = |c| if c == '\n' { c } else { ' ' };
    let before: String = toml.0[..place.start].chars().map(blank).collect();
    shape.read(&*(before + &toml.0[place])).err()
}

pub fn no_engine() -> Diagnostic {
    message!("no-engine").into()
}

fn shape(toml: TomlText, value: &Value) -> Read<Shape> {
    Shape::parse(toml.string(value)?).map_err(|error| {
        let in_file = toml.verbatim(value).and_then(|part| Shape::parse_part(toml.0, part).err());
        in_file.unwrap_or_else(|| error.with_help(message!("in-shape")))
    })
}

fn seconds(toml: TomlText, value: &Value) -> Read<Duration> {
    toml.real(value, Definition::TIME_LIMITS).map(Duration::from_secs_f64)
}

/// Whether a name cannot lead out of a run's folder, on any system.
pub fn is_plain_file_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
}

fn file_name(toml: TomlText, value: &Value) -> Read<String> {
    let name = toml.string(value)?;
    match is_plain_file_name(name) {
        true => Ok(name.to_owned()),
        false => Err(toml.fault(value.span(), message!("not-a-file-name"))),
    }
}

fn prose(toml: TomlText, value: &Value) -> Read<Prose> {
    let Some(table) = value.get_ref().as_table() else {
        return Ok(Prose { en: toml.string(value)?.to_owned(), ko: String::new() });
    };
    only_inner_keys(toml, table, &["en", "ko"])?;
    let [en, ko] =
        ["en", "ko"].map(|lang| table.get(lang).map_or(Ok(""), |text| toml.string(text)));
    Ok(Prose { en: en?.to_owned(), ko: ko?.to_owned() })
}

fn any_order(toml: TomlText, value: &Value) -> Read<Option<AnyOrder>> {
    match (toml.boolean(value), toml.string(value).ok().and_then(AnyOrder::named)) {
        (Ok(is_on), _) => Ok(is_on.then_some(AnyOrder::Outer)),
        (_, Some(order)) => Ok(Some(order)),
        _ => Err(toml.fault(value.span(), message!("bad-any-order"))),
    }
}

fn sample(toml: TomlText, value: &Value) -> Read<Sample> {
    let table = toml.table(value)?;
    only_inner_keys(toml, table, &["input", "output"])?;
    let (Some(input), Some(output)) = (table.get("input"), table.get("output")) else {
        return Err(toml.fault(value.span(), message!("half-a-sample")));
    };
    let lines = |value: &Value| {
        let is_number = value.get_ref().is_integer() || value.get_ref().is_float();
        let text =
            if is_number { &toml.0[value.span()].replace('_', "") } else { toml.string(value)? };
        Read::Ok(text.trim_end().lines().flat_map(|line| [line, "\n"]).collect())
    };
    Ok(Sample { input: lines(input)?, output: lines(output)? })
}

fn helper(toml: TomlText, value: &Value, folder: &Path) -> Read<Helper> {
    let Some(table) = value.get_ref().as_table() else {
        return Ok(Helper::File(folder.join(toml.string(value)?)));
    };
    let keys = ["file", "language", "code"];
    only_inner_keys(toml, table, &keys)?;
    let [file, language, code] =
        keys.map(|key| table.get(key).map(|text| toml.string(text)).transpose());
    match [file?, language?, code?] {
        [Some(file), None, None] => Ok(Helper::File(folder.join(file))),
        [None, Some(language), Some(code)] => {
            Ok(Helper::Code { language: language.to_owned(), code: code.to_owned() })
        }
        _ => Err(toml.fault(value.span(), message!("bad-helper"))),
    }
}

/// In TOML, a key written below a `[table]` belongs to that table, which surprises many.
fn only_inner_keys(toml: TomlText, table: &DeTable, known: &[&str]) -> Read<()> {
    let is_stray = |name: &str| KEYS.contains(&name) && !known.contains(&name);
    match table.keys().find(|key| is_stray(key.get_ref())) {
        Some(key) => {
            Err(toml.fault(key.span(), message!("below-a-table", name = &**key.get_ref())))
        }
        None => toml.only_keys(table, known),
    }
}
