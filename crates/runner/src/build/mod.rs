//! Compiles a copy of the source in a temporary folder.

pub mod baseline;
pub mod harness;
pub mod helper_cache;
pub mod java;
pub mod java_host;
pub mod precompiled;
pub mod refusal;
pub mod siblings;
pub mod toolchain;
mod versions;

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use turnwise_text::{catalogue, message};

use crate::cache::{Entry, TOOLS_OWN};
use crate::language::{CHOICE_FILE, Calling, Linking, NATIVE_HARNESS, Template, Variants};
use crate::launch::Launch;
use crate::os::{self, Launcher};
use crate::pattern::regex;
use crate::process::cleanup::Folder;
use crate::process::monitor;
use crate::sandbox::{Access, Grant, Policy, Role, Tools};
use crate::source::Code;
use crate::{BuildError, Canceller, Destination, Ending, Profile, Run};
use harness::{Harness, JAVA_ENTRY};
use java::Outline;
use java_host::JavaHost;
use siblings::Siblings;
use toolchain::Toolchain;

catalogue!("../../locales/compile");

const STATIC_FLAGS: [&str; 2] = ["-static", "-Ctarget-feature=+crt-static"];
/// How a compiler passes on the system's words for a full disk.
const DISK_FULL: &str =
    r"(?im): '?(no space left on device|disk quota exceeded|there is not enough space on the disk)";
/// The JVM's heap, where the address space has room for it.
const HEAP_MEGABYTES: u64 = 4096;

/// A folder with a solution in it, ready to compile.
pub struct Build {
    pub toolchain: Toolchain,
    pub folder: Folder,
    /// Empty unless the language runs on the JVM.
    pub outline: Outline,
    /// The name of the copy, which suits the compiler whatever the user's file is called.
    pub file_name: String,
    pub settings: Settings,
    pub profile: Profile,
    pub canceller: Canceller,
}

/// What a source needs in order to compile. A rebuild inherits all of it.
#[derive(Clone, Default)]
pub struct Settings {
    /// The classes of the Java host, for a language that needs them.
    pub java_host: Option<Arc<JavaHost>>,
    pub siblings: Siblings,
    /// Set for a function-style solution.
    pub harness: Option<Harness>,
    /// The argument for another standard of the language, if the source needs one.
    pub dialect: Option<&'static str>,
    pub destination: Option<Destination>,
    /// The argument that holds the compiler to the judge's older version, if the source suits that.
    pub restriction: Option<String>,
    /// What the compiler said in that version, if the source does not.
    pub objection: Option<String>,
    /// What the compiler is given on every try.
    pub arguments: Vec<&'static str>,
    /// A helper's headers, by name and content.
    pub given_headers: &'static [(&'static str, &'static str)],
    /// The folder of a precompiled header.
    pub header: Option<PathBuf>,
}

impl Build {
    pub fn prepare(toolchain: &Toolchain, code: &Code, extension: &str) -> std::io::Result<Self> {
        let outline = match extension {
            "java" => Outline::of(&code.text),
            "kt" => Outline::of_kotlin(&code.text),
            _ => Outline::default(),
        };
        let file_name = format!("{}.{extension}", outline.public_type.as_deref().unwrap_or("Main"));
        let build = Self {
            toolchain: toolchain.clone(),
            folder: Folder::new()?,
            outline,
            file_name,
            settings: Settings::default(),
            profile: Profile::Plain,
            canceller: Canceller::default(),
        };
        build.write(Path::new(&build.file_name), code.bytes())?;
        build.write_all(toolchain.language.support)?;
        Ok(build)
    }

    /// Compiles a program of our own, so that a failure is the toolchain's.
    pub fn trusted(toolchain: &Toolchain, code: &str) -> Result<Self, BuildError> {
        let build = Self::prepare(toolchain, &code.into(), toolchain.language.extensions[0])?;
        let run = build.attempt(&[])?;
        if run.ending != Ending::Finished {
            return Err(toolchain.broken(&String::from_utf8_lossy(&run.stdout)).into());
        }
        Ok(build)
    }

    /// The compiler's run. Where GCC lacks what the source uses, it is Clang's if that does better.
    pub fn compile(&mut self, code: &Code) -> Result<Run, BuildError> {
        let (first, settings) = (self.toolchain.clone(), self.settings.clone());
        let run = self.compile_with_own_tool(code)?;
        let said = String::from_utf8_lossy(&run.stdout);
        let is_lacking = |_: &Toolchain| self.compile_fault(&code.text, &said).is_some();
        let other = (run.ending != Ending::Finished).then(|| first.other()).flatten();
        let Some(other) = other.filter(is_lacking) else { return Ok(run) };
        let tried = std::mem::replace(&mut self.settings, Settings { header: None, ..settings });
        self.toolchain = other;
        self.write_harness(code)?;
        let second = self.compile_with_own_tool(code)?;
        if second.ending == Ending::Finished {
            return Ok(second);
        }
        (self.toolchain, self.settings) = (first, tried);
        Ok(run)
    }

    /// With the siblings and in the dialect that the source needs. If every dialect fails, the run is
    /// the one with the least to complain of.
    fn compile_with_own_tool(&mut self, code: &Code) -> Result<Run, BuildError> {
        // With the judge's version first, a source that suits it is compiled only once.
        let mut best = self.attempt_with_needs(code)?;
        if matches!(best.ending, Ending::Failed(_)) && self.settings.restriction.is_some() {
            let is_usual = self.other_standard().is_none();
            self.settings.restriction = None;
            self.settings.objection = Some(String::from_utf8_lossy(&best.stdout).into_owned());
            if !is_usual {
                self.settings.header = precompiled::folder(self, code);
                best = self.attempt_with_needs(code)?;
            }
        }
        let best = self.in_other_dialects(best)?;
        let is_of_other_version =
            self.settings.objection.is_some() || self.settings.dialect.is_some();
        if best.ending == Ending::Finished && is_of_other_version {
            self.drop_needless_imports(code);
        }
        Ok(best)
    }

    /// Tries again with each sibling, and with the imports, that the compiler misses.
    fn attempt_with_needs(&mut self, code: &Code) -> Result<Run, BuildError> {
        let mut best = self.attempt(&[])?;
        while self
            .settings
            .siblings
            .take_missing(&code.text, &String::from_utf8_lossy(&best.stdout))
            || (best.ending != Ending::Finished && self.take_own_nodes())
        {
            self.write_siblings()?;
            self.write_harness(code)?;
            best = self.attempt(&[])?;
        }
        let said = String::from_utf8_lossy(&best.stdout);
        if best.ending != Ending::Finished
            && self.settings.harness.as_mut().is_some_and(|it| it.supply_for(&said))
        {
            self.write_harness(code)?;
            best = self.attempt(&[])?;
        }
        // A precompiled header must never change what compiles.
        if best.ending != Ending::Finished && self.settings.header.take().is_some() {
            best = self.attempt(&[])?;
            if best.ending == Ending::Finished {
                precompiled::discard(self, code);
            }
        }
        Ok(best)
    }

    /// A name that the first version did not know may have been taken for a missing import.
    fn drop_needless_imports(&mut self, code: &Code) {
        let Some(harness) = self.settings.harness.clone().filter(Harness::lacks_imports) else {
            return;
        };
        self.settings.harness = Some(Harness { supplies_imports: false, ..harness.clone() });
        if self.again(code, Profile::Plain, &self.canceller).is_err() {
            self.settings.harness = Some(harness);
        }
    }

    fn in_other_dialects(&mut self, mut best: Run) -> Result<Run, BuildError> {
        let errors = |run: &Run| memchr::memmem::find_iter(&run.stdout, "error").count();
        for (index, dialect) in self.other_dialects().iter().copied().enumerate() {
            if !matches!(best.ending, Ending::Failed(_)) {
                break;
            }
            let run = self.attempt(&[dialect.as_ref()])?;
            // An old compiler complains only that it does not know the dialect.
            let is_about_source =
                memchr::memmem::find(&run.stdout, self.file_name.as_bytes()).is_some();
            if run.ending == Ending::Finished
                || (index == 0 && is_about_source && errors(&run) < errors(&best))
            {
                (best, self.settings.dialect) = (run, Some(dialect));
            }
        }
        Ok(best)
    }

    /// The restriction, unless it is what the compiler gets anyway.
    pub fn other_standard(&self) -> Option<&str> {
        let usual = || self.toolchain.language.compile.iter().flat_map(|it| it.split_whitespace());
        self.settings.restriction.as_deref().filter(|&it| usual().all(|word| word != it))
    }

    /// The standards to try, in order, on a source that the usual one refuses.
    fn other_dialects(&self) -> &'static [&'static str] {
        self.toolchain.language.other_dialects
    }

    /// A source with the same settings, in some profile, and what the compiler says of it. The error
    /// is also what the compiler says.
    pub fn again(
        &self,
        code: &Code,
        profile: Profile,
        canceller: &Canceller,
    ) -> Result<(Self, String), String> {
        let build = self.copy(code, profile, canceller).map_err(|error| error.to_string())?;
        let is_native = build.toolchain.language.has_profiles();
        if profile == Profile::Variants && !is_native {
            return Ok((build, String::new()));
        }
        let mut said = String::new();
        for flags in profile.attempts() {
            let arguments = Vec::from_iter(
                flags.split_whitespace().chain(self.settings.dialect).map(OsStr::new),
            );
            let run = build.attempt(&arguments).map_err(|error| error.to_string())?;
            said = String::from_utf8_lossy(&run.stdout).into_owned();
            if run.ending == Ending::Finished {
                return Ok((build, said));
            } else if said.contains(&format!("{}:", build.file_name))
                && profile == Profile::Variants
            {
                break;
            }
        }
        Err(said)
    }

    fn copy(&self, code: &Code, profile: Profile, canceller: &Canceller) -> std::io::Result<Self> {
        let extension = self.file_name.rsplit('.').next().unwrap_or_default();
        let build = Self {
            settings: self.settings.clone(),
            canceller: canceller.clone(),
            profile,
            ..Self::prepare(&self.toolchain, code, extension)?
        };
        build.write_siblings()?;
        build.write_harness(code)?;
        build.write_all(build.settings.given_headers)?;
        build.write_all(build.variants().and_then(|it| it.support).as_slice())?;
        Ok(build)
    }

    /// How it runs edited sources, if that is what it is for.
    pub fn variants(&self) -> Option<&'static Variants> {
        self.toolchain.language.variants.as_ref().filter(|_| self.profile == Profile::Variants)
    }

    /// How it calls its function, if it has one.
    pub fn calling(&self) -> Option<&'static Calling> {
        self.settings.harness.as_ref().and(self.toolchain.language.calling.as_ref())
    }

    /// How a fresh run starts.
    pub fn run(&self) -> Template {
        let own = self.variants().map(|it| it.run).or(self.calling().map(|it| it.run));
        own.unwrap_or(self.toolchain.language.run)
    }

    /// The file that is compiled in place of the source, for a function in C or C++.
    fn own_main(&self) -> Option<&'static str> {
        if let Linking::Main(name) = self.calling()?.linking { Some(name) } else { None }
    }

    pub fn attempt(&self, arguments: &[&OsStr]) -> Result<Run, BuildError> {
        let run = self.static_or_dynamic(arguments)?;
        let must_start = self.toolchain.language.run == ["{executable}"];
        if run.ending == Ending::Finished && must_start && which::which(self.executable()).is_err()
        {
            let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
            let folder = std::env::temp_dir();
            return Err(
                message!("cannot-start", folder = folder.as_path(), variable = variable).into()
            );
        }
        Ok(run)
    }

    fn static_or_dynamic(&self, arguments: &[&OsStr]) -> Result<Run, BuildError> {
        let always =
            self.settings.arguments.iter().copied().chain(self.settings.restriction.as_deref());
        let always = Vec::from_iter(always.map(OsStr::new));
        let launch = self.launch(self.toolchain.language.compile);
        let mut launch = launch.with_arguments(&always).with_arguments(arguments);
        launch.words.extend(self.own_main().map(|_| NATIVE_HARNESS.into()));
        launch.words.extend(self.settings.siblings.arguments().map(OsString::from));
        launch
            .words
            .extend(self.settings.header.iter().flat_map(|folder| ["-I".into(), folder.into()]));
        launch.drop_words(self.profile.dropped());
        let run = self.run_compiler(launch.clone())?;
        // Some systems do not install static libraries with the compiler.
        if memchr::memmem::find(&run.stdout, b" -l").is_none() || run.ending == Ending::Finished {
            return Ok(run);
        }
        launch.drop_words(&STATIC_FLAGS);
        self.run_compiler(launch)
    }

    /// Compilers report a full disk as an error at some line of the source, which is not to blame.
    fn run_compiler(&self, launch: Launch) -> Result<Run, BuildError> {
        let run = self.run_tool(launch)?;
        if run.ending != Ending::Finished
            && let Some(found) = regex(DISK_FULL).captures(&String::from_utf8_lossy(&run.stdout))
        {
            return Err(std::io::Error::other(&found[1]).into());
        }
        Ok(run)
    }

    /// Runs a tool inside the folder, which is all that it may write.
    pub fn run_tool(&self, launch: Launch) -> Result<Run, BuildError> {
        let mut launch = launch.inside(&self.folder);
        // We read what the tools say, so it must not be translated.
        launch.set("LANGUAGE", "C");
        let access = self.access(Role::Compiler, Tools::of_compilers());
        let mut access = access.map(|it| it.writing_in(&self.folder));
        if let Some(variable) = self.toolchain.language.cache_variable {
            let cache = self.compilers_cache().unwrap_or_else(|| self.folder.join("cache"));
            launch.set(variable, &cache);
            access = access.map(|it| it.writing_in(&cache));
        }
        let launcher =
            Launcher::new(Policy { access, temp_folders: vec![self.folder.to_path_buf()] });
        Ok(monitor::run_tool(&launcher, &launch, &self.canceller)?)
    }

    fn compilers_cache(&self) -> Option<PathBuf> {
        let entry = Entry::new("compiler", self.toolchain.fingerprint())?;
        if entry.get().is_none() {
            entry.store(|_| Ok(()));
        }
        Some(entry.get()?.join(TOOLS_OWN)).filter(|folder| fs::create_dir_all(folder).is_ok())
    }

    /// What its compiler or its program may read, with these further `tools`. `None` for anything.
    pub fn access(&self, role: Role, mut tools: Tools) -> Option<Access> {
        let Self { toolchain, settings, .. } = self;
        toolchain.is_sandboxed.then(|| {
            tools.add(&toolchain.tool);
            toolchain.language.runs_on_jvm().then(|| tools.add(&toolchain.java()));
            let host = settings.java_host.as_ref().map(|host| host.path().into());
            let ours = [host, settings.header.clone(), Some(self.folder.to_path_buf())];
            let ours = ours.into_iter().flatten().map(Grant::Read);
            Access::new(role, ours.chain(tools.into_grants()), &settings.siblings.secrets)
        })
    }

    pub fn launch(&self, template: Template) -> Launch {
        let words = template.iter().flat_map(|piece| piece.split_whitespace());
        let mut launch = Launch::new(words.map(|word| self.fill_in(word)).collect());
        let environment = self.toolchain.language.environment.iter();
        environment
            .chain(self.profile.environment())
            .for_each(|(name, value)| launch.set(name, value));
        if self.profile == Profile::Variants {
            launch.set("TURNWISE_CHOICE", self.folder.join(CHOICE_FILE));
        }
        if let Some(harness) = &self.settings.harness {
            // Kotlin puts the functions at the top of `Main.kt` in this class.
            let outer = self.toolchain.language.runs_on_jvm().then_some("MainKt");
            launch.set("TURNWISE_CALL", harness.variable(self.outline.package.as_deref(), outer));
        }
        // Older sanitizers cannot cope with the wide random addresses of newer kernels.
        Launch { fixed_addresses: self.profile == Profile::Checked, ..launch }
    }

    fn fill_in(&self, word: &str) -> OsString {
        let Some((placeholder, rest)) = word.split_once('}') else { return word.into() };
        let (flag, placeholder) =
            placeholder.split_once('{').expect("a placeholder has both braces");
        let value: OsString = match placeholder {
            "tool" => self.toolchain.tool.clone().into(),
            "java" => self.toolchain.java().into(),
            "folder" => self.folder.as_os_str().into(),
            "source" => self.folder.join(&self.file_name).into(),
            "executable" => self.executable().into(),
            "source_name" => self.own_main().unwrap_or(&self.file_name).into(),
            "executable_name" => executable_name().into(),
            "relative_folder" => Path::new("..").join(self.folder.name()).into(),
            "entry" if self.settings.harness.is_some() => JAVA_ENTRY.into(),
            "entry" => self.outline.qualified_entry().unwrap_or_default().into(),
            "host" => self.settings.java_host.as_deref().map(JavaHost::path).unwrap_or_default(),
            "heap" => HEAP_MEGABYTES.min(os::address_space() >> 22).to_string().into(),
            _ => unreachable!("{word} has no known placeholder"),
        };
        [flag.as_ref(), &*value, rest.as_ref()].into_iter().collect()
    }

    pub fn executable(&self) -> PathBuf {
        self.folder.join(executable_name())
    }

    /// A tool's or a program's words, as if the user's file had been used in place of the copy.
    pub fn in_users_terms(&self, text: &str, users_name: &str) -> String {
        let folders = [self.folder.canonicalize().unwrap_or_default(), self.folder.to_path_buf()];
        let without = |text: String, folder: &PathBuf| {
            text.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "")
        };
        let folders = folders.iter().filter(|folder| folder.is_absolute());
        let text = folders.fold(text.to_owned(), without);
        without_windows_path(text, &self.folder.name().to_string_lossy())
            .replace(&self.file_name, users_name)
    }

    fn write_siblings(&self) -> std::io::Result<()> {
        let places = self
            .settings
            .siblings
            .taken
            .iter()
            .map(|it| (self.settings.siblings.place(it), it.code.bytes()));
        let mut missing = places.filter(|(place, _)| !self.folder.join(place).exists());
        missing.try_for_each(|(place, bytes)| self.write(&place, bytes))
    }

    /// Writes files that are given by name and content.
    pub fn write_all(&self, files: &[(&str, &str)]) -> std::io::Result<()> {
        files.iter().try_for_each(|(name, text)| self.write(Path::new(name), text.as_bytes()))
    }

    fn write(&self, name: &Path, content: &[u8]) -> std::io::Result<()> {
        let path = self.folder.join(name);
        path.parent().into_iter().try_for_each(fs::create_dir_all)?;
        fs::write(path, content)
    }
}

fn executable_name() -> String {
    format!("solution{EXE_SUFFIX}")
}

/// Windows tools spell the way to a folder in a local code page, with short names, or as a URL.
fn without_windows_path(text: String, folder_name: &str) -> String {
    if !text.contains(folder_name) {
        return text;
    }
    let path = format!(r"(file:///)?\b[A-Za-z]:[\\/][^:\n]*?{folder_name}[\\/]");
    regex(&path).replace_all(&text, "").into_owned()
}

#[cfg(test)]
mod tests {
    use super::without_windows_path;

    #[test]
    fn the_folder_is_hidden_however_windows_spells_it() {
        for path in [
            "C:\\Users\\\u{fffd}\u{fffd} \u{fffd}\\Temp\\turnwise-a1\\",
            r"c:\Users\7E2D~1\Temp\turnwise-a1/",
            "file:///C:/Users/%ED%99%8D/Temp/turnwise-a1/",
        ] {
            let text = format!("C:/bin/ld.exe: {path}a.o: no f");
            assert_eq!(without_windows_path(text, "turnwise-a1"), "C:/bin/ld.exe: a.o: no f");
        }
    }
}
