//! Running a function-style solution as its site does: a harness reads the arguments, calls the
//! function and prints the result. The source keeps its lines, so every other part takes it as it is.
//!
//! A run's input is lines of JSON with no spaces: the place of the argument that counts as the
//! result, or -1, and then each argument. The output is one line of JSON. Whatever the function
//! prints goes to the error output.
//!
//! The harnesses are in `support/`. They learn what to call from the environment, but for C++, which
//! gets a `main` of its own:
//!
//! ```text
//! TURNWISE_CALL="CLASS NAME PARAMETERS SUPPLIES_IMPORTS"     CLASS is "-" for a plain function
//! ```

use std::borrow::Cow;
use std::io;
use std::path::Path;

use turnwise_syntax::{Function, Returns, Site, Type};
use turnwise_text::{Message, message};

use super::{Build, precompiled};
use crate::language::Language;
use crate::pattern::regex;
use crate::source::Code;
use crate::{CATALOGUE, Destination};

pub const CPP_MAIN: &str = "turnwise_main.cpp";
pub const JAVA_ENTRY: &str = "turnwise.Call";

const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.regex.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.math.*; import java.io.*; import java.text.*; ";
/// How `javac`, GCC and Clang say that they do not know a name.
const UNKNOWN_NAME: &str = "cannot find symbol|not declared|not been declared|does not name a type|not a member of|undeclared|no template named|unknown type name";
/// What LeetCode gives JavaScript from packages, as a pattern for its use.
const NODE_PACKAGES: &str =
    r"(?m)^[^/\n]*?(?:new ((?:Min|Max)?PriorityQueue|Queue|Deque)\b|\b(_)\.\w+\()";

/// The function of a build, and how it is built.
#[derive(Clone)]
pub struct Harness {
    pub function: Function,
    pub supplies_imports: bool,
    /// Whether its site does.
    pub site_supplies_imports: bool,
}

impl Harness {
    /// With no `destination`, the function's name tells its site.
    pub fn new(
        function: Function,
        language: &Language,
        code: &str,
        destination: Option<&Destination>,
    ) -> Result<Self, Message> {
        let signature = &function.signature;
        if language.calling.is_none() {
            return Err(message!(
                "no-functions-in",
                language = language.name,
                signature = signature
            ));
        }
        if let Some(name) = function.unsupported_type() {
            return Err(message!("unsupported-type", name = name, signature = signature));
        }
        let supplies_imports =
            destination.map_or(function.site == Site::LeetCode, |it| it.supplies_imports);
        let uses_packages = supplies_imports && language.name == "JavaScript";
        match uses_packages.then(|| missing_package(code)).flatten() {
            Some(name) => Err(message!("site-package", name = name)),
            None => {
                Ok(Self { function, supplies_imports, site_supplies_imports: supplies_imports })
            }
        }
    }

    /// Whether the source compiles only with imports that its site does not supply.
    pub fn lacks_imports(&self) -> bool {
        self.supplies_imports && !self.site_supplies_imports
    }

    /// Supplies the imports, if the compiler's output shows that they may help.
    pub fn supply_for(&mut self, output: &str) -> bool {
        let helps = !self.supplies_imports && regex(UNKNOWN_NAME).is_match(output);
        self.supplies_imports |= helps;
        helps
    }

    pub fn variable(&self, package: Option<&str>) -> String {
        let Function { name, class, parameters, .. } = &self.function;
        let class = match (package, class) {
            (Some(package), Some(class)) => &format!("{package}.{class}"),
            (_, class) => class.as_deref().unwrap_or("-"),
        };
        format!("{class} {name} {} {}", parameters.len(), u8::from(self.supplies_imports))
    }

    fn cpp_main(&self, file_name: &str, code: &Code) -> String {
        let Function { name, class, parameters, result, .. } = &self.function;
        let spell = |Type { dimensions, scalar_name, .. }: &Type| {
            let space = if scalar_name == "string" { "std::" } else { "" };
            format!(
                "{}{space}{scalar_name}{}",
                "std::vector<".repeat(*dimensions),
                ">".repeat(*dimensions)
            )
        };
        let (mut reads, mut ends, mut arguments) = (String::new(), String::new(), Vec::new());
        for (place, parameter) in parameters.iter().filter(|it| !it.is_optional).enumerate() {
            let (kind, name) = (
                parameter.declared.as_ref().map_or("int".into(), spell),
                format!("turnwise_{place}"),
            );
            reads += &format!("    {kind} {name} = {{}};\n    turnwise::turnwise_read({name});\n");
            ends +=
                &format!("    if (turnwise_changed == {place}) turnwise::turnwise_end({name});\n");
            arguments.push(name);
        }
        let call = format!(
            "{}{name}({})",
            if class.is_some() { "(new Solution())->" } else { "" },
            arguments.join(", ")
        );
        let call = match result {
            Returns::Value(_) => format!(
                "auto turnwise_result = {call};\n    if (turnwise_changed < 0) turnwise::turnwise_end(turnwise_result);"
            ),
            _ => format!("{call};"),
        };
        let everything = self.supplies_imports || precompiled::begins_with_the_header(code);
        let header = if everything { "#include <bits/stdc++.h>\n" } else { "" };
        let using = if self.supplies_imports { "using namespace std;\n" } else { "" };
        format!(
            "{header}#include \"turnwise_call.h\"\n{using}#define main turnwise_own_main\n#include \"{file_name}\"\n#undef main\n\
            signed main() {{\n    auto turnwise_changed = turnwise::turnwise_begin();\n{reads}    {call}\n{ends}}}\n"
        )
    }
}

impl Build {
    /// Writes what the function's harness needs, if it has one.
    pub fn write_harness(&self, code: &Code) -> io::Result<()> {
        let Some((harness, calling)) = self.settings.harness.as_ref().zip(self.calling()) else {
            return Ok(());
        };
        let write = |name: &str, text: &str| self.write(Path::new(name), text.as_bytes());
        self.write_all(calling.support)?;
        match self.toolchain.language.name {
            "C++" => write(CPP_MAIN, &harness.cpp_main(&self.file_name, code)),
            "Java" if harness.supplies_imports => {
                // The compiler reads it only for a source that has no class of that name.
                write("Pair.java", include_str!("../../support/Pair.java"))?;
                write(&self.file_name, &self.with_imports(&code.text))
            }
            _ => Ok(()),
        }
    }

    /// A Java source with the imports that are supplied, and every line in its old place.
    pub fn with_imports<'a>(&self, code: &'a str) -> Cow<'a, str> {
        if !self.toolchain.language.is_java() || !self.supplies_imports() {
            return code.into();
        }
        let package = self
            .outline
            .package
            .as_ref()
            .and_then(|_| regex(r"(?m)^\s*package\s[^;]+;").find(code));
        let (before, after) = code.split_at(package.map_or(0, |it| it.end()));
        format!("{before}{JAVA_IMPORTS}{after}").into()
    }

    pub fn supplies_imports(&self) -> bool {
        self.settings.harness.as_ref().is_some_and(|it| it.supplies_imports)
    }

    /// A compiler's words, without what the harness has added to the source's first line.
    pub fn without_imports(&self, output: &str) -> String {
        let quoted =
            format!(r"{}(.*\n) {{{}}}", regex_lite::escape(JAVA_IMPORTS), JAVA_IMPORTS.len());
        regex(&quoted).replace_all(output, "$1").into_owned()
    }
}

fn missing_package(code: &str) -> Option<String> {
    let uses = regex(NODE_PACKAGES);
    let mut names =
        uses.captures_iter(code).filter_map(|it| Some(it.get(1).or(it.get(2))?.as_str()));
    let is_defined = |name: &str| {
        regex(&format!(r"\b(class|function|const|let|var)\s+(\{{[^}}]*)?{name}\b")).is_match(code)
    };
    names.find(|name| !is_defined(name)).map(str::to_owned)
}
