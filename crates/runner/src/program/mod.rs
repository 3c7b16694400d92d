//! The public handle of a built program.

mod hints;
mod notes;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use turnwise_syntax::{reads_after_printing, reads_input};
use turnwise_text::Message;

use crate::build::Build;
use crate::runnable::Runnable;
use crate::{
    BuildError, BuildOptions, Canceller, Files, Finding, Function, HelperOptions, Profile, Run,
    Runner, Source, crash, profile, sandbox, source,
};

/// A solution that is ready to run. Its files go when it and all its runners are dropped.
#[derive(Clone)]
pub struct Program {
    runnable: Arc<Runnable>,
    java_classes: Vec<String>,
    files: Files,
    notes: Vec<Message>,
    /// The folder that holds its student's work and the classmates'.
    class: Option<PathBuf>,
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
        let runnable = Runnable::build(source, options, helper)?;
        let (java_classes, files, notes) = Default::default();
        let class = options.submission.as_deref().and_then(Path::parent).map(Path::to_owned);
        Ok(Self { runnable: Arc::new(runnable), java_classes, files, notes, class }
            .with_java_classes(&["Main"]))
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
        let Some(compiled) = &self.runnable.compiled else { return self };
        let notes = notes::about(compiled, &self.java_classes, &self.files);
        Self { notes, ..self }
    }

    /// The same C or C++ source in another profile. `None` for any other program, if the compiler
    /// cannot do it, or if it is cancelled.
    pub fn in_profile(&self, profile: Profile, canceller: &Canceller) -> Option<Self> {
        self.is_native().then(|| self.rebuilt(self.code()?, profile, canceller).ok())?
    }

    /// The plain build of another source, with the same headers and modules. `None` for an executable
    /// or a command, if it does not compile, or if it is cancelled.
    pub fn edited(&self, code: &str, canceller: &Canceller) -> Option<Self> {
        self.rebuilt(code, Profile::Plain, canceller).ok()
    }

    /// The error is what the compiler says.
    pub(crate) fn rebuilt(
        &self,
        code: &str,
        profile: Profile,
        canceller: &Canceller,
    ) -> Result<Self, String> {
        let compiled = self.runnable.compiled.as_ref().ok_or_else(String::new)?;
        let compiled = compiled.rebuilt(code, profile, canceller)?;
        Ok(Self { runnable: Arc::new(compiled.into_runnable()), ..self.clone() })
    }

    pub(crate) fn is_native(&self) -> bool {
        self.runnable.compiled.as_ref().is_some_and(|it| it.build.toolchain.language.has_profiles())
    }

    pub(crate) fn build_of(&self) -> &Build {
        &self.runnable.compiled.as_ref().expect("it was built from source").build
    }

    /// The lines of its own file in the stack trace of a crash, the innermost first.
    pub fn trace(&self, run: &Run) -> Vec<usize> {
        let compiled = self.runnable.compiled.as_ref().filter(|_| run.cause().is_some());
        compiled.map(|it| crash::trace(&run.stderr, &it.users_name)).unwrap_or_default()
    }

    /// What this build has to say of the source and of one of its runs: for a warned build, the
    /// variables that are never set, and for a checked one, what its checks found.
    pub fn findings(&self, run: &Run) -> Vec<Finding> {
        match &self.runnable.compiled {
            Some(it) if it.build.profile == Profile::Checked => {
                profile::in_errors(&run.stderr, &it.users_name)
            }
            compiled => compiled.iter().flat_map(|it| it.warnings.clone()).collect(),
        }
    }

    /// A runner for one thread. It starts nothing until its first run.
    pub fn runner(&self) -> Runner {
        Runner::new(Arc::clone(&self.runnable), self.files.clone())
    }

    /// What works here, but may not at the judge.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// What the [judge's](BuildOptions::destination) version of the language would refuse.
    pub fn version_warnings(&self) -> Vec<Message> {
        let compiled = self.runnable.compiled.as_ref();
        compiled.map(|it| it.build.version_warnings(&it.code.text)).unwrap_or_default()
    }

    /// Why a run's crash comes from this machine's version of the language, if it does.
    pub fn version_fault(&self, run: &Run) -> Option<Message> {
        let compiled = self.runnable.compiled.as_ref()?;
        compiled.build.run_fault(&compiled.code.text, run)
    }

    /// The language's name, unless this is an executable or a command.
    pub fn language(&self) -> Option<&'static str> {
        Some(self.runnable.compiled.as_ref()?.build.toolchain.language.name)
    }

    /// The source code, unless this is an executable or a command.
    pub fn code(&self) -> Option<&str> {
        Some(&self.runnable.compiled.as_ref()?.code.text)
    }

    /// The function that its runs call, if it was [built as one](BuildOptions::function).
    pub fn function(&self) -> Option<&Function> {
        Some(&self.runnable.compiled.as_ref()?.build.settings.harness.as_ref()?.function)
    }

    /// Whether its source shows that every run does the same: it has no function that is called,
    /// and nothing in it reads standard input.
    pub fn takes_no_input(&self) -> bool {
        let compiled = self.runnable.compiled.as_ref().filter(|_| self.function().is_none());
        let tree = compiled.and_then(|it| source::tree(it.build.toolchain.language, &it.code.text));
        tree.is_some_and(|it| !reads_input(&it)) && self.included_files().next().is_none()
    }

    /// Whether it reads after it has sent some output, as a solution of an interactive problem does.
    pub fn may_be_interactive(&self) -> bool {
        let compiled = self.runnable.compiled.as_ref();
        let tree = compiled.and_then(|it| source::tree(it.build.toolchain.language, &it.code.text));
        tree.is_some_and(|it| reads_after_printing(&it))
    }

    /// The path of each header or module that it has taken from beside its source.
    pub fn included_files(&self) -> impl Iterator<Item = &Path> {
        self.runnable
            .compiled
            .iter()
            .flat_map(|it| &it.build.settings.siblings.taken)
            .map(|it| &*it.path)
    }

    /// The text of each header or module that it has taken from beside its source.
    pub fn included_code(&self) -> impl Iterator<Item = &str> {
        self.runnable
            .compiled
            .iter()
            .flat_map(|it| &it.build.settings.siblings.taken)
            .map(|it| &*it.code.text)
    }

    /// Whether a module of this name would be another file or folder of its class.
    pub fn has_classmate(&self, name: &str) -> bool {
        let entries = self.class.iter().flat_map(|it| Path::new(".").join(it).read_dir()).flatten();
        entries.flatten().any(|it| it.path().file_stem().is_some_and(|stem| stem == name))
    }

    /// A likely cause of a fresh run that failed in any way, a wrong answer included.
    pub fn hint(&self, run: &Run) -> Option<Message> {
        let refused = sandbox::refusal_hint(&run.stderr).filter(|_| self.runnable.access.is_some());
        hints::hint(run, self.runnable.compiled.as_ref(), &self.files).or(refused)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Program").field(&self.runnable.launch.words).finish()
    }
}
