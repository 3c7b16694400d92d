//! The page's fields in an ordinary problem file. All else in the file stays as it is.

use std::path::{Path, PathBuf};

use toml_edit::{Decor, DocumentMut, Item, RawString, Table, TableLike, Value};
use turnwise_files::{Digest, Proof};
use turnwise_judge::Trouble;
use turnwise_problems::Problem;
use turnwise_runner::{guess_language, language_names};
use turnwise_text::{Diagnostic, Message, message, read_text};

use super::disk;
use crate::failure::Failure;
use crate::ui::CATALOGUE;
use crate::ui::draft::{Draft, Field, Typed};

const NEW: &str = "format = 1\njava_classes = [\"Main\", \"Solution\"]\n";
/// Where no judge is named: Baekjoon starts the first, and SW Expert Academy the second.
const JAVA_CLASSES: [&str; 2] = ["Main", "Solution"];
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone)]
pub struct ProblemFile {
    pub path: PathBuf,
    /// As they were read.
    bytes: Vec<u8>,
    /// The error is the text, if that is not TOML.
    document: Result<DocumentMut, String>,
}

impl ProblemFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, bytes: Vec::new(), document: Ok(NEW.parse().expect("it is TOML")) }
    }

    /// One that is missing or empty is new.
    pub fn read(path: PathBuf) -> Result<Self, Message> {
        let unreadable = |error| message!("cannot-read", file = path.as_path(), reason = &error);
        let bytes = disk::read(&path).map_err(unreadable)?;
        let text = read_text(&bytes[..], 2 * bytes.len()).map_err(unreadable)?.unwrap_or_default();
        let text = if bytes.is_empty() { NEW.into() } else { text.replace("\r\n", "\n") };
        Ok(Self { path, bytes, document: text.parse().map_err(|_| text) })
    }

    /// Whether the page can change a field without harm to the rest of the file.
    pub fn takes(&self, field: Field) -> bool {
        let is_in_place = |it: &Item| it.is_table_like() && it.get("file").is_none();
        let reference = self.get(&["reference"]).filter(|_| field == Field::Reference);
        self.document.is_ok()
            && str::from_utf8(&self.bytes).is_ok()
            && reference.is_none_or(is_in_place)
    }

    /// Why the page can change none of it.
    pub fn fault(&self) -> Option<Trouble> {
        let unfit = || message!("unfit-problem-file", file = self.path.as_path()).into();
        (!self.takes(Field::Shape)).then(|| self.unfinished_problem().err().unwrap_or_else(unfit))
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(&[key]).is_some()
    }

    pub fn fields(&self) -> Draft {
        let text = |keys: &[&str]| match self.get(keys).and_then(Item::as_value) {
            Some(Value::String(text)) => text.value().clone(),
            Some(value) => value.clone().decorated("", "").to_string(),
            None => String::new(),
        };
        let value = |field| match (field, text(self.keys(field))) {
            (Field::Reference, code) => {
                Typed::Code { text: code, language: language(&text(&["reference", "language"])) }
            }
            (Field::IgnoreCase | Field::AnyOrder, flag) if flag == "false" => {
                Typed::Text(String::new())
            }
            (Field::AnyOrder, flag) if flag == "true" => Typed::Text("outer".into()),
            (Field::Judge | Field::AnyOrder, id) => Typed::Text(id.to_lowercase()),
            (_, text) => Typed::Text(text),
        };
        let fields = Field::ALL.into_iter().filter(|it| it.is_of_problem());
        Draft(fields.map(|field| (field, value(field))).collect())
    }

    /// The file with those of a draft's fields that it takes. What is half typed goes in as text.
    pub fn with(&self, draft: &Draft) -> Self {
        let (mut file, old) = (self.clone(), self.fields());
        let Ok(document) = &mut file.document else { return file };
        for (&field, new) in &draft.0 {
            let old = old.get(field);
            if field.is_of_problem() && self.takes(field) && *new != old {
                match new.is_blank() {
                    true => clear(document, field, self.keys(field)),
                    false => fill(document, field, self.keys(field), new, &old),
                }
            }
        }
        file
    }

    /// Replaces the file, if it still is as it was read. It keeps the ways of a Windows editor.
    pub fn write(&self) -> Result<(), Message> {
        let has_crlf = self.bytes.windows(2).any(|it| it == b"\r\n");
        let mut text = if has_crlf { self.text().replace('\n', "\r\n") } else { self.text() };
        if self.bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) {
            text.insert_str(0, BYTE_ORDER_MARK);
        }
        disk::write(&self.path, text.as_bytes(), Proof::Digest(Digest::of(&self.bytes))).map(drop)
    }

    /// The problem, as the command line reads it.
    pub fn problem(&self) -> Result<Problem, Trouble> {
        self.parse(Problem::from_file)
    }

    /// The problem, even if nothing says yet what its inputs are.
    pub fn unfinished_problem(&self) -> Result<Problem, Trouble> {
        self.parse(Problem::from_unfinished_file)
    }

    fn parse(
        &self,
        read: fn(&Path, &str) -> Result<Problem, Diagnostic>,
    ) -> Result<Problem, Trouble> {
        let in_file = |error| Failure::in_file(self.path.display().to_string(), error).to_trouble();
        read(&self.path, &self.text()).map_err(in_file)
    }

    fn text(&self) -> String {
        self.document.as_ref().map_or_else(String::clone, DocumentMut::to_string)
    }

    fn get(&self, keys: &[&str]) -> Option<&Item> {
        keys.iter().try_fold(self.document.as_ref().ok()?.as_item(), |item, key| item.get(key))
    }

    /// The way to a field's value.
    fn keys(&self, field: Field) -> &'static [&'static str] {
        match field {
            Field::Name if self.get(&["title", "ko"]).is_some() => &["title", "ko"],
            Field::Name if self.get(&["title"]).is_some_and(Item::is_table_like) => {
                &["title", "en"]
            }
            Field::Name => &["title"],
            Field::Reference => &["reference", "code"],
            Field::Shape => &["input"],
            Field::Judge => &["judge"],
            Field::TimeLimit => &["time_limit"],
            Field::Tolerance => &["tolerance"],
            Field::IgnoreCase => &["ignore_case"],
            Field::AnyOrder => &["any_order"],
            Field::Solution | Field::Input => unreachable!("a problem file does not hold these"),
        }
    }
}

fn fill(document: &mut Table, field: Field, keys: &[&str], new: &Typed, old: &Typed) {
    if field == Field::Reference && (new.language() != old.language() || old.is_blank()) {
        set(document, &["reference", "language"], new.language().into());
    }
    if field == Field::Judge {
        remove_stand_ins(document);
    }
    let value = match field {
        Field::TimeLimit | Field::Tolerance => number(new.text().trim()),
        Field::IgnoreCase => Some(true.into()),
        _ => None,
    };
    set(document, keys, value.unwrap_or_else(|| new.text().into()));
    // A limit that is typed in holds as it is for every language, unless the file says otherwise.
    let has_rules = document.contains_key("judge") || document.contains_key("extra_time");
    if field == Field::TimeLimit && old.is_blank() && !has_rules {
        set(document, &["extra_time"], false.into());
    }
}

/// A key's comments would go with it, so one that has any stays, with a value that says nothing.
fn clear(document: &mut Table, field: Field, keys: &[&str]) {
    if is_commented(document, keys[0]) || keys.len() > 1 && field == Field::Name {
        let nothing = match field {
            Field::Judge => "other".into(),
            Field::TimeLimit => 2.into(),
            Field::Tolerance => 0.into(),
            Field::IgnoreCase | Field::AnyOrder => false.into(),
            _ => "".into(),
        };
        return set(document, keys, nothing);
    }
    document.remove(keys[0]);
    if field == Field::TimeLimit && has_page_allowance(document) {
        document.remove("extra_time");
    }
    if field == Field::Judge {
        add_stand_ins(document);
    }
}

/// Whether `extra_time` is as [`fill`] leaves it.
fn has_page_allowance(document: &Table) -> bool {
    document.get("extra_time").and_then(Item::as_bool) == Some(false)
        && !document.contains_key("judge")
        && !is_commented(document, "extra_time")
}

/// Takes out what the page has written for want of a judge, as that would overrule one.
fn remove_stand_ins(document: &mut Table) {
    if has_page_allowance(document) {
        document.remove("extra_time");
    }
    let classes = document.get("java_classes").and_then(Item::as_array);
    if classes.is_some_and(|it| it.iter().map(Value::as_str).eq(JAVA_CLASSES.map(Some)))
        && !is_commented(document, "java_classes")
    {
        document.remove("java_classes");
    }
}

fn add_stand_ins(document: &mut Table) {
    document.entry("java_classes").or_insert(Value::from_iter(JAVA_CLASSES).into());
    if document.contains_key("time_limit") {
        document.entry("extra_time").or_insert(false.into());
    }
}

fn set(table: &mut dyn TableLike, keys: &[&str], mut value: Value) {
    let [key, inner @ ..] = keys else { return };
    if !inner.is_empty() {
        let table = table.entry(key).or_insert(toml_edit::table()).as_table_like_mut();
        return table.into_iter().for_each(|table| set(table, inner, value.clone()));
    }
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, value.into())),
    }
}

fn is_commented(table: &dyn TableLike, key: &str) -> bool {
    let has_comment = |decor: &Decor| {
        let parts = decor.prefix().into_iter().chain(decor.suffix());
        parts.filter_map(RawString::as_str).any(|it| it.contains('#'))
    };
    table.get_key_value(key).is_some_and(|(key, item)| {
        let decor = item.as_value().map(Value::decor).or(item.as_table().map(Table::decor));
        let inner = item.as_table_like();
        decor.into_iter().chain([key.leaf_decor()]).any(has_comment)
            || inner.is_some_and(|table| table.iter().any(|(key, _)| is_commented(table, key)))
    })
}

/// As it was typed, where TOML allows that.
fn number(text: &str) -> Option<Value> {
    let number = text.parse::<f64>().ok().filter(|it| it.is_finite())?;
    Some(text.parse().unwrap_or_else(|_| number.into()))
}

/// The page's name for a language, which a file may also give by its extension.
fn language(name: &str) -> String {
    let named = language_names().into_iter().find(|it| it.eq_ignore_ascii_case(name));
    named.unwrap_or_else(|| guess_language(&format!("reference.{name}"), "", "Python")).into()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn edited(bytes: &[u8], fields: serde_json::Value) -> (ProblemFile, Vec<u8>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("p.toml");
        std::fs::write(&path, bytes).unwrap();
        let draft = serde_json::from_value(fields).unwrap();
        ProblemFile::read(path.clone()).unwrap().with(&draft).write().unwrap();
        (ProblemFile::read(path.clone()).unwrap(), std::fs::read(path).unwrap())
    }

    #[test]
    fn any_text_comes_back_as_it_was_typed() {
        for text in
            ["'''\"\"\"\\\n\n[x]\ny = '\t\0 ", "\n가\u{a0}\u{3000}\n", "1.5초", "1e-6", "a\r\nb"]
        {
            let code = json!({ "text": text, "language": "C++" });
            let fields = json!({ "name": text, "shape": text, "timeLimit": text, "reference": code,
                "tolerance": text, "ignoreCase": "true", "anyOrder": "all", "judge": "boj" });
            assert_eq!(json!(edited(b"", fields.clone()).0.fields()), fields);
        }
    }

    #[test]
    fn a_chosen_judge_brings_its_own_class_and_allowance_until_it_is_cleared() {
        let rules = |file: &ProblemFile| {
            let problem = file.unfinished_problem().unwrap();
            let definition = problem.definition();
            (definition.java_classes.join(" "), definition.limits(Some("Java")).time.as_secs())
        };
        let (unnamed, bytes) = edited(b"", json!({ "timeLimit": "1" }));
        let (named, bytes) = edited(&bytes, json!({ "judge": "boj" }));
        let (cleared, _) = edited(&bytes, json!({ "judge": "" }));
        assert_eq!(rules(&named), ("Main".into(), 3));
        assert_eq!(rules(&unnamed), ("Main Solution".into(), 1));
        assert_eq!(rules(&cleared), rules(&unnamed));
    }

    #[test]
    fn all_else_in_a_file_stays() {
        let file = |limit: &str, code: &str| {
            let text = format!(
                "\u{feff}# mine\ntitle = {{ en = 'Sum', ko = '합' }}\n\n# by the statement\n\
                time_limit   = {limit} # seconds\ninput = '''\nn: 1..9\n'''\n\n\
                [[samples]] # first\ninput = 1\noutput = 1\n\n[reference]\nlanguage = 'py'\ncode = {code}\n"
            );
            text.replace('\n', "\r\n").into_bytes()
        };
        let reference = json!({ "text": "print(2)", "language": "Python" });
        let fields =
            json!({ "name": "합", "shape": "n: 1..9\n", "timeLimit": "3", "reference": reference });
        let (read, bytes) = edited(&file("1", "'print(1)'"), fields);
        assert_eq!(String::from_utf8(bytes), String::from_utf8(file("3", "\"print(2)\"")));
        assert_eq!(read.problem().unwrap().definition().samples.len(), 1);
        let cleared = edited(&file("1", "'print(1)'"), json!({ "timeLimit": "" })).1;
        assert_eq!(cleared, file("2", "'print(1)'"));
    }

    #[test]
    fn what_it_could_not_write_back_is_not_taken() {
        let read = |bytes: &[u8]| {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, bytes).unwrap();
            ProblemFile::read(file.path().into()).unwrap()
        };
        let named = read(b"reference = 'right.py'");
        assert!(
            !named.takes(Field::Reference) && named.takes(Field::Shape) && named.fault().is_none()
        );
        for bytes in [&b"input = 'n: 1..9"[..], b"# \xb0\xa1\ninput = 'n: 1..9'"] {
            assert!(!read(bytes).takes(Field::Shape) && read(bytes).fault().is_some());
        }
    }
}
