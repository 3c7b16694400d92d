//! From what the user hands in to something that runs.

use std::ffi::OsString;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use turnwise_text::{Message, catalogue, message};

use crate::compile::Build;
use crate::java::Outline;
use crate::java_host::JavaHost;
use crate::kept::Kept;
use crate::language::{LANGUAGES, Language, OLD_CPP};
use crate::launch::Launch;
use crate::sandbox::{self, Access, Mirror, Policy};
use crate::siblings::Siblings;
use crate::source::{Code, LARGEST_SOURCE_MB, is_source_file, regex};
use crate::toolchain::{self, Toolchain};
use crate::{
    BuildError, Canceller, Ending, Files, Finding, Profile, Run, Runner, Source, baseline,
    diagnosis, os, precompiled, profile, warm,
};

catalogue!("../locales/build");

/// How much of a compiler's output is kept. The first errors are the ones that matter.
const COMPILER_LINES: usize = 40;
const NAMED_SIBLINGS: usize = 3;
/// GCC's account of how it reached a header, which can push the error itself out of sight.
const INCLUDE_CHAIN: &str = r"(?m)^(In file included| +) from \S.*:\d+[,:]\r?$";

/// How programs are built and run.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Gives compilers and programs the user's own rights.
    pub no_sandbox: bool,
    /// Where to look for headers and modules, after the source's own folder.
    pub include: Vec<PathBuf>,
}

/// How a problem's helper is built. Unlike a solution, it is kept in the cache.
#[derive(Clone, Debug, Default)]
pub struct HelperOptions {
    /// Compiles C and C++ without optimising, which takes a third of the time with testlib.
    pub is_hasty: bool,
    /// The C or C++ compiler's argument for the standard to try first.
    pub dialect: Option<&'static str>,
    /// Headers, by name and content, that come before any other of their names.
    pub headers: &'static [(&'static str, &'static str)],
    /// Stops the compiler.
    pub canceller: Canceller,
}

/// A solution that is ready to run. Its files go when it and all its runners are dropped.
#[derive(Clone)]
pub struct Program {
    ready: Arc<Ready>,
    java_classes: Vec<String>,
    files: Files,
    notes: Vec<Message>,
}

pub(crate) struct Ready {
    pub launch: Launch,
    /// Whether it runs among the user's files, and not in an empty folder.
    pub is_command: bool,
    /// What stands in for the user's folder, for a command in the sandbox.
    pub mirror: Option<Mirror>,
    /// What it may read beside the system, unless it has the user's own rights.
    reads: Option<Vec<PathBuf>>,
    pub compiled: Option<Compiled>,
}

/// What only a program built from source has.
pub(crate) struct Compiled {
    pub build: Build,
    pub users_name: String,
    pub code: Code,
    /// The memory of an empty program.
    pub baseline: u64,
    pub warm: Option<warm::Plan>,
    /// What the compiler has warned of.
    warnings: Vec<Finding>,
    _header_job: Option<precompiled::Job>,
}

impl Ready {
    pub fn policy(&self, folder: &Path) -> Policy {
        let access = self.reads.clone().map(|reads| Access {
            // A command may compile, and a script may be a command.
            may_set_modes: self.compiled.is_none(),
            ..Access::new(reads, folder)
        });
        let build = self.compiled.as_ref().map(|compiled| compiled.build.folder.to_path_buf());
        Policy { access, litter: [folder.to_owned()].into_iter().chain(build).collect() }
    }

    /// How to run warm, as long as that is trusted.
    pub fn warm_plan(&self) -> Option<&warm::Plan> {
        self.compiled.as_ref()?.warm.as_ref().filter(|plan| plan.is_trusted())
    }
}

impl Program {
    /// Compiles a solution, or checks its syntax, or finds its command.
    ///
    /// # Errors
    /// If the solution does not compile, or cannot be tried at all.
    pub fn build(source: &Source) -> Result<Self, BuildError> {
        Self::build_with(source, &BuildOptions::default())
    }

    /// [`Self::build`], with other options than the default.
    ///
    /// # Errors
    /// As for [`Self::build`].
    pub fn build_with(source: &Source, options: &BuildOptions) -> Result<Self, BuildError> {
        Self::build_as(source, options, None)
    }

    /// [`Self::build_with`], for a program that belongs to a problem.
    ///
    /// # Errors
    /// As for [`Self::build`].
    pub fn build_helper(
        source: &Source,
        options: &BuildOptions,
        helper: &HelperOptions,
    ) -> Result<Self, BuildError> {
        Self::build_as(source, options, Some(helper))
    }

    fn build_as(
        source: &Source,
        options: &BuildOptions,
        helper: Option<&HelperOptions>,
    ) -> Result<Self, BuildError> {
        let ready = match source {
            Source::File { path, language } => {
                from_file(path, language.as_deref(), options, helper)?
            }
            Source::Text { language, code } => from_text(language, code, options, helper)?,
            Source::Command(line) => from_command(line, options)?,
        };
        let (java_classes, files, notes) = Default::default();
        Ok(Self { ready: Arc::new(ready), java_classes, files, notes }.with_java_classes(&["Main"]))
    }

    /// For a judge that starts a Java class of one of these names, in place of `Main`. With no
    /// names, any will do. It changes only the [`notes`](Self::notes).
    pub fn with_java_classes(self, names: &[impl AsRef<str>]) -> Self {
        let java_classes = names.iter().map(|name| name.as_ref().to_owned()).collect();
        Self { java_classes, ..self }.with_notes()
    }

    /// For a judge that gives the input, or takes the output, in a named file. The standard streams
    /// work as well. A command that runs in the user's own folder gets no files.
    pub fn with_files(self, files: Files) -> Self {
        Self { files, ..self }.with_notes()
    }

    fn with_notes(self) -> Self {
        let Some(Compiled { build, code, .. }) = &self.ready.compiled else { return self };
        let mut notes = java_notes(&build.outline, &self.java_classes);
        notes.extend(self.files.unused_by(&code.text));
        notes.extend(code.encoding_note());
        notes.extend((build.dialect == Some(OLD_CPP)).then(|| message!("old-cpp")));
        let names = build.siblings.taken.iter().map(|it| it.name.display().to_string());
        let names: Vec<_> = names
            .take(NAMED_SIBLINGS)
            .chain(build.siblings.taken.get(NAMED_SIBLINGS).map(|_| "…".into()))
            .collect();
        notes.extend(
            (!names.is_empty()).then(|| message!("several-files", files = names.join(", "))),
        );
        Self { notes, ..self }
    }

    /// The same C or C++ source in another profile. `None` for any other program, if the compiler
    /// cannot do it, or if it is cancelled.
    pub fn in_profile(&self, profile: Profile, canceller: &Canceller) -> Option<Self> {
        let plain =
            self.ready.compiled.as_ref().filter(|it| it.build.toolchain.language.has_profiles())?;
        let (build, compiler) = plain.build.again(&plain.code, profile, canceller)?;
        let said =
            build.in_users_terms(&String::from_utf8_lossy(&compiler.stdout), &plain.users_name);
        let mut compiled =
            Compiled::new(build, plain.code.clone(), plain.users_name.clone(), plain.baseline);
        compiled.warnings = profile::in_warnings(&said, &plain.users_name);
        Some(Self { ready: Arc::new(compiled.into_ready()), ..self.clone() })
    }

    /// What this build has to say of the source and of one of its runs: for a warned build, the
    /// variables that are never set, and for a checked one, what its checks found.
    pub fn findings(&self, run: &Run) -> Vec<Finding> {
        match &self.ready.compiled {
            Some(it) if it.build.profile == Profile::Checked => {
                profile::in_errors(&run.stderr, &it.users_name)
            }
            compiled => compiled.iter().flat_map(|it| it.warnings.clone()).collect(),
        }
    }

    /// A runner for one thread. It starts nothing until its first run.
    pub fn runner(&self) -> Runner {
        Runner::new(Arc::clone(&self.ready), self.files.clone())
    }

    /// What works here, but may not at the judge.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// The language's name, unless this is an executable or a command.
    pub fn language(&self) -> Option<&'static str> {
        Some(self.ready.compiled.as_ref()?.build.toolchain.language.name)
    }

    /// The source code, unless this is an executable or a command.
    pub fn code(&self) -> Option<&str> {
        Some(&self.ready.compiled.as_ref()?.code.text)
    }

    /// The text of each header or module that it has taken from beside its source.
    pub fn included_code(&self) -> impl Iterator<Item = &str> {
        self.ready.compiled.iter().flat_map(|it| &it.build.siblings.taken).map(|it| &*it.code.text)
    }

    /// A likely cause of a fresh run that failed in any way, a wrong answer included.
    pub fn hint(&self, run: &Run) -> Option<Message> {
        let refused = sandbox::refusal_hint(&run.stderr).filter(|_| self.ready.reads.is_some());
        diagnosis::hint(run, self.ready.compiled.as_ref(), &self.files).or(refused)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Program").field(&self.ready.launch.words).finish()
    }
}

fn from_file(
    path: &Path,
    language: Option<&str>,
    options: &BuildOptions,
    helper: Option<&HelperOptions>,
) -> Result<Ready, BuildError> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => message!("no-such-file", path = path),
        io::ErrorKind::FileTooLarge => message!("too-large", path = path, mb = LARGEST_SOURCE_MB),
        _ => message!("unreadable", path = path, reason = &error),
    };
    if path.metadata().map_err(unreadable)?.is_dir() {
        return Err(message!("is-a-folder", path = path).into());
    }
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let language = match language {
        Some(name) => Some(Language::named(name).ok_or_else(|| unknown_language(name))?),
        None => Language::of_extension(&extension),
    };
    let Some(language) = language else { return from_executable(path, options) };

    let code = Code::read(path).map_err(unreadable)?;
    let extension = language.extensions.iter().find(|known| **known == extension);
    let toolchain = Toolchain::find(language, !options.no_sandbox)?;
    let mut build =
        Build::prepare(&toolchain, &code, extension.unwrap_or(&language.extensions[0]))?;
    let folders = path.parent().map(Path::to_owned).into_iter().chain(options.include.clone());
    build.siblings = Siblings::new(language.naming, folders.collect());
    from_code(
        build,
        code,
        path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        helper,
    )
}

fn from_text(
    language: &str,
    text: &str,
    options: &BuildOptions,
    helper: Option<&HelperOptions>,
) -> Result<Ready, BuildError> {
    let language = Language::named(language).ok_or_else(|| unknown_language(language))?;
    let (code, extension) = (Code::from(text), language.extensions[0]);
    let mut build =
        Build::prepare(&Toolchain::find(language, !options.no_sandbox)?, &code, extension)?;
    build.siblings = Siblings::new(language.naming, options.include.clone());
    from_code(build, code, format!("code.{extension}"), helper)
}

fn from_code(
    mut build: Build,
    code: Code,
    users_name: String,
    helper: Option<&HelperOptions>,
) -> Result<Ready, BuildError> {
    let toolchain = build.toolchain.clone();
    build.header = precompiled::folder(&toolchain, &code);
    helper.iter().try_for_each(|helper| prepare_helper(&mut build, helper))?;
    let kept = helper.and_then(|helper| Kept::of(&build, &code, helper.headers));
    let is_restored = kept.as_ref().and_then(|kept| kept.restore(&mut build)).is_some();
    let (compiler, baseline, java_host) = std::thread::scope(|scope| {
        let java_host = scope.spawn(|| JavaHost::for_language_of(&toolchain));
        let baseline = scope.spawn(|| baseline::memory(&toolchain));
        (
            (!is_restored).then(|| build.compile(&code)).transpose(),
            baseline.join().expect("no panic"),
            java_host.join().expect("no panic"),
        )
    });
    build.java_host = java_host;
    let (compiler, baseline) = (compiler?, baseline?);
    if let Some(compiler) = compiler.filter(|it| it.ending != Ending::Finished) {
        return Err(refusal(&build, &compiler, &code, &users_name));
    }
    kept.filter(|_| !is_restored).inspect(|kept| kept.store(&build));
    let language = build.toolchain.language;
    if language.name == "Java" && build.outline.entry_class.is_none() {
        let hint = Some(message!("no-main-method"));
        return Err(BuildError::DoesNotCompile { output: String::new(), hint });
    }
    let _header_job =
        helper.is_none().then(|| precompiled::Job::start_if_useful(&toolchain, &code)).flatten();
    Ok(Compiled { _header_job, ..Compiled::new(build, code, users_name, baseline) }.into_ready())
}

fn prepare_helper(build: &mut Build, helper: &HelperOptions) -> io::Result<()> {
    (build.is_helper, build.canceller) = (true, helper.canceller.clone());
    if build.toolchain.language.has_profiles() {
        let flags = [(helper.is_hasty, "-O0"), (!helper.headers.is_empty(), "-I.")];
        build.arguments =
            flags.into_iter().filter(|it| it.0).map(|it| it.1).chain(helper.dialect).collect();
    }
    helper.headers.iter().try_for_each(|(name, text)| build.write(Path::new(name), text.as_bytes()))
}

impl Compiled {
    fn new(build: Build, code: Code, users_name: String, baseline: u64) -> Self {
        let (warm, warnings) = (warm::Plan::new(&build, &code.text), Vec::new());
        Self { build, users_name, code, baseline, warm, warnings, _header_job: None }
    }

    fn into_ready(self) -> Ready {
        let toolchain = &self.build.toolchain;
        let launch = self.build.launch(toolchain.language.run);
        let reads = toolchain.is_sandboxed.then(|| self.build.reads().collect());
        Ready { launch, is_command: false, mirror: None, reads, compiled: Some(self) }
    }
}

fn refusal(build: &Build, compiler: &Run, code: &Code, users_name: &str) -> BuildError {
    let output = String::from_utf8_lossy(&compiler.stdout);
    // A complaint that is not about the file may be about the machine, such as a missing library.
    if !output.contains(&format!("{}:", build.file_name))
        && let Err(broken) = baseline::measure(&build.toolchain)
    {
        return broken;
    }
    let output = build.in_users_terms(&regex(INCLUDE_CHAIN).replace_all(&output, ""), users_name);
    let lines: Vec<_> = diagnosis::telling_lines(&output).take(COMPILER_LINES).collect();
    let was_stopped = !compiler.ending.is_exit() && compiler.ending != Ending::TooMuchOutput;
    let refused = sandbox::refusal_hint(&output).filter(|_| build.toolchain.is_sandboxed);
    let hint = (was_stopped.then(|| message!("compiler-stopped")))
        .or(refused)
        .or_else(|| missing_header(&output))
        .or_else(|| code.encoding_note());
    BuildError::DoesNotCompile { output: lines.join("\n"), hint }
}

fn missing_header(output: &str) -> Option<Message> {
    Some(match crate::siblings::missing_headers(output).first()? {
        name if name.ends_with("testlib.h") => message!("no-testlib"),
        name if name.starts_with("atcoder/") => message!("no-atcoder"),
        name if name.starts_with('/') || name.starts_with("..") => {
            message!("far-header", name = name)
        }
        name => message!("no-header", name = name),
    })
}

fn java_notes(outline: &Outline, classes: &[String]) -> Vec<Message> {
    let package = outline.package.as_ref().map(|name| message!("package-line", name = name));
    let misnamed = |class: &Option<String>| class.clone().filter(|name| !classes.contains(name));
    let class = classes.first().and_then(|wanted| {
        let note = match misnamed(&outline.entry_class) {
            Some(name) => message!("entry-not-main", name = name),
            None => message!("public-not-main", name = misnamed(&outline.public_type)?),
        };
        Some(note.with("wanted", wanted))
    });
    package.into_iter().chain(class).collect()
}

fn unknown_language(name: &str) -> Message {
    let known = LANGUAGES.map(|language| language.name).join(", ");
    message!("unknown-language", name = name, known = known)
}

fn from_executable(path: &Path, options: &BuildOptions) -> Result<Ready, BuildError> {
    let executable = which::which(std::path::absolute(path)?).ok().filter(|it| os::can_start(it));
    let executable = executable.ok_or_else(|| {
        // Notepad adds `.txt` to a name.
        if let Some(name) = path.file_stem().map(Path::new).filter(|name| is_source_file(name)) {
            return message!("double-extension", path = path, name = name);
        }
        let mut known = LANGUAGES.map(|language| format!(".{}", language.extensions[0])).to_vec();
        known.dedup();
        message!("unknown-extension", path = path, known = known.join(" "))
    })?;
    let reads = (!options.no_sandbox).then(|| {
        [sandbox::of_every_tool(), sandbox::companions(&executable), vec![executable.clone()]]
            .concat()
    });
    let launch = Launch::new(vec![executable.into()]);
    Ok(Ready { launch, is_command: false, mirror: None, reads, compiled: None })
}

fn from_command(line: &str, options: &BuildOptions) -> Result<Ready, BuildError> {
    let words = match os::split_command(line).as_deref() {
        None => os::shell_command(line),
        Some([]) => return Err(message!("empty-command").into()),
        Some([name, arguments @ ..]) => {
            let language = LANGUAGES.iter().find(|language| language.tools.contains(&&**name));
            let program = language.and_then(|language| toolchain::locate(language, name));
            let program = program.or_else(|| which::which(name).ok());
            let program = program.ok_or_else(|| message!("no-such-command", name = name))?;
            std::iter::once(program.into()).chain(arguments.iter().map(OsString::from)).collect()
        }
    };
    // On Windows, only an administrator may make the links.
    let mirror =
        (!options.no_sandbox && cfg!(unix)).then(|| Mirror::for_command(line)).transpose()?;
    let tools = [sandbox::of_every_tool(), sandbox::of_tool(Path::new(&words[0]))].concat();
    let reads =
        (!options.no_sandbox).then(|| mirror.iter().flat_map(Mirror::reads).chain(tools).collect());
    Ok(Ready { launch: Launch::new(words), is_command: true, mirror, reads, compiled: None })
}
