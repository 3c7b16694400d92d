//! Builds source code, from a file or a text.

use std::io;
use std::path::Path;
use std::sync::Arc;

use turnwise_syntax::{Function, Tree, asks_its_judge, judges_function, reads_input};
use turnwise_text::{Message, message};

use super::command::from_executable;
use super::{Compiled, Runnable};
use crate::build::harness::Harness;
use crate::build::helper_cache::HelperCache;
use crate::build::java_host::JavaHost;
use crate::build::refusal::refusal;
use crate::build::siblings::Siblings;
use crate::build::toolchain::Toolchain;
use crate::build::{Build, baseline, precompiled};
use crate::language::{LANGUAGES, Language};
use crate::sandbox::Secrets;
use crate::source::{Code, LARGEST_SOURCE_MB, extension, tree};
use crate::{BuildError, BuildOptions, CATALOGUE, Ending, HelperOptions, profile, readable_path};

pub fn from_file(
    path: &Path,
    language: Option<&str>,
    options: &BuildOptions,
    helper: Option<&HelperOptions>,
) -> Result<Runnable, BuildError> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => message!("no-such-file", path = path),
        io::ErrorKind::FileTooLarge => message!("too-large", path = path, mb = LARGEST_SOURCE_MB),
        _ => message!("unreadable", path = path, reason = &error),
    };
    if path.metadata().map_err(unreadable)?.is_dir() {
        return Err(message!("is-a-folder", path = path).into());
    }
    let extension = extension(path);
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
    let own_folder = path.parent().map(Path::to_owned);
    let folders = own_folder.into_iter().chain(options.include.clone());
    build.settings.siblings =
        Siblings::new(language.naming, folders.collect(), Secrets::new(options));
    let name = readable_path(Path::new(path.file_name().unwrap_or_default()));
    from_code(build, code, name, options, helper)
}

pub fn from_text(
    language: &str,
    text: &str,
    options: &BuildOptions,
    helper: Option<&HelperOptions>,
) -> Result<Runnable, BuildError> {
    let language = Language::named(language).ok_or_else(|| unknown_language(language))?;
    let (code, extension) = (Code::from(text), language.extensions[0]);
    let mut build =
        Build::prepare(&Toolchain::find(language, !options.no_sandbox)?, &code, extension)?;
    build.settings.siblings =
        Siblings::new(language.naming, options.include.clone(), Secrets::new(options));
    from_code(build, code, format!("code.{extension}"), options, helper)
}

fn from_code(
    mut build: Build,
    code: Code,
    users_name: String,
    options: &BuildOptions,
    helper: Option<&HelperOptions>,
) -> Result<Runnable, BuildError> {
    let toolchain = build.toolchain.clone();
    let tree = options.function.as_ref().and_then(|_| tree(toolchain.language, &code.text));
    tree.iter().try_for_each(|it| refuse_interactive(it, &users_name))?;
    let function =
        tree.as_ref().zip(options.function.as_ref()).and_then(|it| Function::find(it.0, it.1));
    let destination = options.destination.as_ref().filter(|_| helper.is_none());
    let harness = |it| Harness::new(it, toolchain.language, &code.text, destination);
    build.settings.harness = function.map(harness).transpose()?;
    build.settings.destination = destination.cloned();
    build.settings.restriction = build.restriction();
    build.write_harness(&code)?;
    (build.settings.header, build.canceller) =
        (precompiled::folder(&build, &code), options.canceller.clone());
    helper.iter().try_for_each(|helper| prepare_helper(&mut build, helper))?;
    let cache = helper.and_then(|_| HelperCache::of(&build, &code));
    let is_restored = cache.as_ref().and_then(|cache| cache.restore(&mut build)).is_some();
    let (compiler, baseline, java_host) = std::thread::scope(|scope| {
        let java_host = scope.spawn(|| JavaHost::for_language_of(&toolchain));
        let baseline = scope.spawn(|| baseline::memory(&toolchain));
        (
            (!is_restored).then(|| build.compile(&code)).transpose(),
            baseline.join().expect("no panic"),
            java_host.join().expect("no panic"),
        )
    });
    build.settings.java_host = java_host.map(Arc::new);
    let (compiler, baseline) = (compiler?, baseline?);
    if let Some(compiler) = compiler.filter(|it| it.ending != Ending::Finished) {
        return Err(refusal(&build, &compiler, &code, &users_name));
    }
    cache.filter(|_| !is_restored).inspect(|cache| cache.store(&build));
    let language = build.toolchain.language;
    if language.runs_on_jvm()
        && build.settings.harness.is_some()
        && build.settings.java_host.is_none()
    {
        return Err(toolchain.broken("").into());
    }
    if language.is_java() && build.settings.harness.is_none() && build.outline.entry_class.is_none()
    {
        let hint = Some(message!("no-main-method"));
        return Err(BuildError::DoesNotCompile { output: String::new(), hint });
    }
    let _header_job =
        helper.is_none().then(|| precompiled::Job::start_if_useful(&build, &code)).flatten();
    Ok(Compiled { _header_job, ..Compiled::new(build, code, users_name, baseline) }.into_runnable())
}

fn refuse_interactive(tree: &Tree, users_name: &str) -> Result<(), Message> {
    match judges_function(tree).filter(|_| !reads_input(tree)) {
        Some(name) => Err(message!("asks-site", name = name)),
        None if asks_its_judge(tree) => Err(message!("asks-judge", name = users_name)),
        None => Ok(()),
    }
}

fn prepare_helper(build: &mut Build, helper: &HelperOptions) -> io::Result<()> {
    build.settings.given_headers = helper.headers;
    if build.toolchain.language.has_profiles() {
        let flags = [(helper.is_hasty, "-O0"), (!helper.headers.is_empty(), "-I.")];
        build.settings.arguments =
            flags.into_iter().filter(|it| it.0).map(|it| it.1).chain(helper.dialect).collect();
        // A class that gives the answers must stop at a call that it cannot take.
        if build.settings.harness.as_ref().is_some_and(|it| it.function.is_class()) {
            build.settings.arguments.extend(profile::guards());
            build.settings.header = None;
        }
    }
    build.write_all(helper.headers)
}

fn unknown_language(name: &str) -> Message {
    let known = LANGUAGES.map(|language| language.name).join(", ");
    message!("unknown-language", name = name, known = known)
}
