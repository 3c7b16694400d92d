//! For tests, in any crate, that need a compiler.

use std::io::Write;

use crate::language::Language;
use crate::toolchain::Toolchain;

/// Whether a language, given by an extension or its name, can be built here. If not, this says on
/// the terminal that the test is skipped.
///
/// # Panics
/// If there is no such language, or if it is missing and `CI` is `true`.
pub fn is_installed(language: &str) -> bool {
    let known = Language::of_extension(language).or_else(|| Language::named(language));
    let Err(missing) = Toolchain::find(known.expect("a known language")) else { return true };
    assert!(!std::env::var("CI").is_ok_and(|value| value == "true"), "{missing}");
    let thread = std::thread::current();
    // The test harness would swallow `eprintln!`.
    let _ = writeln!(std::io::stderr(), "SKIPPED {}: {missing}", thread.name().unwrap_or("a test"));
    false
}

/// Returns from a test unless [`is_installed`] holds for each language: `require!("java", "cpp")`.
/// A value to return may follow a semicolon.
#[macro_export]
macro_rules! require {
    ($($language:expr),+ $(; $value:expr)?) => {
        if $(!$crate::testing::is_installed($language))||+ {
            return $($value)?;
        }
    };
}
