//! The `.prob` files of CPH, which hold what Competitive Companion has sent and the user has added.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use turnwise_text::message;

use super::{CATALOGUE, Judging};
use crate::file::is_plain_file_name;
use crate::reading::{Read, fault, read_json};
use crate::{Helper, Test};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cph {
    #[serde(skip)]
    pub file: PathBuf,
    tests: Vec<CphTest>,
    url: Option<String>,
    group: Option<String>,
    local: Option<bool>,
    src_path: Option<PathBuf>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    custom_checker_path: Option<String>,
    input: Option<Stream>,
    output: Option<Stream>,
    input_file_name: Option<String>,
    output_file_name: Option<String>,
}

#[derive(Deserialize)]
struct CphTest {
    input: String,
    #[serde(default)]
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: Option<String>,
    file_name: Option<String>,
}

impl Cph {
    pub fn read(file: &Path) -> Read<Self> {
        Ok(Self { file: file.to_owned(), ..read_json(file, message!("bad-cph"))? })
    }

    /// Whether it was made for the solution at this very path.
    pub fn is_for(&self, solution: &Path) -> bool {
        let whole = |path: &Path| path.canonicalize().ok();
        self.src_path.as_deref().and_then(whole).is_some_and(|it| Some(it) == whole(solution))
    }

    pub fn tests(&self) -> Read<Vec<Test>> {
        if self.interactive == Some(true) {
            return Err(fault(&self.file, message!("interactive", key = "interactive")));
        }
        let lines = |text: &str| text.lines().flat_map(|line| [line, "\n"]).collect::<String>();
        // CPH starts a new problem, and each new test, with both boxes empty.
        let is_typed = |it: &CphTest| !(it.input.trim().is_empty() && it.output.trim().is_empty());
        let tests = self.tests.iter().zip(1..).filter(|it| is_typed(it.0));
        let test = |(CphTest { input, output }, number): (&CphTest, u32)| {
            Test::new(
                format!("CPH {number}"),
                lines(input),
                (!output.is_empty()).then(|| lines(output)),
            )
        };
        Ok(tests.map(test).collect())
    }

    pub fn judging(&self) -> Read<Judging> {
        // A problem that came from no judge has CPH's placeholders for its limits.
        if self.local == Some(true) || self.group.as_deref() == Some("local") {
            return Ok(Judging::default());
        }
        let judging = Judging::exact(self.time_limit.map(|it| it / 1000.0), self.memory_limit);
        judging.at(self.url.as_deref()).checked(&self.file)
    }

    /// The path is absolute, so in a folder that has been moved it is sought beside the solution.
    pub fn checker(&self) -> Option<Read<Helper>> {
        let path =
            self.custom_checker_path.as_deref().map(str::trim).filter(|it| !it.is_empty())?;
        let folder = self.file.parent().unwrap_or(Path::new(""));
        let folder = folder
            .parent()
            .filter(|_| folder.file_name() == Some(".cph".as_ref()))
            .unwrap_or(folder);
        let places =
            [path, path.rsplit(['/', '\\']).next().unwrap_or(path)].map(|it| folder.join(it));
        let found = places.into_iter().find(|it| it.is_file()).map(Helper::File);
        Some(found.ok_or_else(|| fault(&self.file, message!("no-cph-checker", path = path))))
    }

    /// The judge's files for the input and for the output.
    pub fn named_files(&self) -> Read<[Option<String>; 2]> {
        let name = |stream: &Option<Stream>, own: &Option<String>| {
            let sent = stream.as_ref().filter(|it| it.kind.as_deref() == Some("file"));
            let names = own.iter().chain(sent.and_then(|it| it.file_name.as_ref()));
            match names.map(|it| it.trim()).find(|it| !it.is_empty()) {
                Some(name) if !is_plain_file_name(name) => {
                    Err(fault(&self.file, message!("bad-file-name", name = name)))
                }
                name => Ok(name.map(String::from)),
            }
        };
        Ok([name(&self.input, &self.input_file_name)?, name(&self.output, &self.output_file_name)?])
    }
}
