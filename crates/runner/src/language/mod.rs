//! What there is to know about a language. The languages themselves are in [`table`].

mod table;

pub use table::{LANGUAGES, OLD_CPP, PROBE};

/// The part of the harness of C and C++ that is compiled apart.
pub const NATIVE_HARNESS: &str = "turnwise_call.c";
/// The file that tells a run of edited sources what to do.
pub const CHOICE_FILE: &str = "turnwise-choice";

/// A command, in pieces that are split at spaces. A word may then hold one of these:
///
/// | Placeholder | Value |
/// |---|---|
/// | `{tool}` | the compiler or interpreter |
/// | `{java}` | the `java` that goes with it |
/// | `{folder}` | the build folder |
/// | `{source}` | the copy of the source in it |
/// | `{executable}` | where a compiler is to put its result |
/// | `{entry}` | a Java program's entry class |
/// | `{heap}` | the megabytes of the JVM's heap |
/// | `{host}` | the compiled Java host |
/// | `{source_name}`, `{executable_name}` | the same files, from inside the build folder |
/// | `{relative_folder}` | the build folder, from any temporary folder |
///
/// Compilers work inside the build folder, and they and the JVM are given no full path. A class
/// path cannot hold `:` or `;`, and on Windows they read and print paths in a local code page.
pub type Template = &'static [&'static str];

#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    /// The first language with an extension is its default.
    pub extensions: &'static [&'static str],
    /// Compilers or interpreters, of which the first that is installed is used.
    pub tools: &'static [&'static str],
    /// What provides the tool, and where to get it.
    pub install: &'static str,
    pub debian_package: &'static str,
    /// For a tool that may be a version manager's shim: arguments that make it print a path, and
    /// where the real tool is below that.
    pub locate: (&'static [&'static str], &'static str),
    /// Compiles, or only checks the syntax.
    pub compile: Template,
    /// Arguments for further tries, for source that is written to another standard.
    pub other_dialects: &'static [&'static str],
    pub versioning: Option<Versioning>,
    /// The variable that tells the compiler where to keep its own cache, if it must have one.
    pub cache_variable: Option<&'static str>,
    pub naming: Naming,
    /// Precompiles a header to `{executable_name}`. May be empty.
    pub precompile: Template,
    pub run: Template,
    /// For compiling and running. An empty value removes the variable.
    pub environment: &'static [(&'static str, &'static str)],
    /// Files to put in the build folder, by name and content.
    pub support: &'static [(&'static str, &'static str)],
    /// The program whose memory does not count.
    pub empty_program: &'static str,
    pub warm: Option<Warm>,
    pub variants: Option<Variants>,
    pub calling: Option<Calling>,
}

/// How to tell a language's versions apart.
#[derive(Debug)]
pub struct Versioning {
    /// What people write before the number.
    pub prefix: &'static str,
    /// Prints the tool's version. Empty for C++, where one compiler has many standards.
    pub ask: Template,
    /// With an older version's number after it, the argument that holds the compiler to that.
    pub restrict: Option<&'static str>,
}

/// How a language names its other files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Naming {
    #[default]
    None,
    Include,
    Class,
    PythonImport,
    Require,
}

/// How to call a function-style solution, as [`crate::build::harness`] describes.
#[derive(Debug)]
pub struct Calling {
    /// In place of the language's own.
    pub run: Template,
    pub support: &'static [(&'static str, &'static str)],
    pub linking: Linking,
    /// What LeetCode puts before a source.
    pub imports: &'static str,
    /// The source of each of [`turnwise_syntax::NODE_CLASSES`].
    pub nodes: [&'static str; 2],
}

/// How a function gets what its site supplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linking {
    /// Its harness has all that.
    AtRunTime,
    /// A file of this name includes it, and is compiled in its place.
    Main(&'static str),
    /// The classes are in files beside it.
    ClassFiles,
    /// The classes follow its last line.
    Appended,
}

/// How to run edited sources, as [`crate::variants`] describes.
#[derive(Debug)]
pub struct Variants {
    /// Empty if this system has no host for them.
    pub host: Template,
    /// Makes one run without a host.
    pub run: Template,
    /// A further file for the build folder.
    pub support: Option<(&'static str, &'static str)>,
}

/// How to run many cases without starting the runtime for each.
#[derive(Debug)]
pub struct Warm {
    /// Starts a host that speaks the protocol of [`crate::warm`].
    pub host: Template,
    /// Words in a source that may change what outlives a case. Such a solution always runs fresh.
    pub unless_it_mentions: &'static [&'static str],
}

impl Language {
    pub fn of_extension(extension: &str) -> Option<&'static Self> {
        LANGUAGES.iter().copied().find(|language| language.extensions.contains(&extension))
    }

    pub fn is_java(&self) -> bool {
        self.name == table::JAVA.name
    }

    pub fn is_cpp(&self) -> bool {
        self.name == table::CPP.name
    }

    pub fn runs_on_jvm(&self) -> bool {
        self.run[0].starts_with("{java}")
    }

    /// Whether it can be built in the other [`Profile`](crate::Profile)s.
    pub fn has_profiles(&self) -> bool {
        self.naming == Naming::Include
    }

    /// By its name or an extension, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let by_name = LANGUAGES.iter().find(|language| language.name.eq_ignore_ascii_case(name));
        by_name.copied().or_else(|| Self::of_extension(&name.to_lowercase()))
    }
}

impl Warm {
    pub fn needs_java_host(&self) -> bool {
        self.host.iter().any(|piece| piece.contains("{host}"))
    }
}
