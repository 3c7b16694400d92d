//! A version of a language.

use std::fmt;

use crate::pattern::regex;

/// Its major and minor numbers. For C++, the year of the standard and 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u32, pub u32);

impl Version {
    /// The first in a text, such as a tool's answer.
    pub fn in_text(text: &str) -> Option<Self> {
        // Java 8 calls itself 1.8.
        let found = regex(r"(?:javac 1\.)?(\d+)(?:\.(\d+))?").captures(text)?;
        let minor = found.get(2).map_or(Ok(0), |it| it.as_str().parse());
        Some(Self(found[1].parse().ok()?, minor.ok()?))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(major, 0) => write!(f, "{major}"),
            Self(major, minor) => write!(f, "{major}.{minor}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Version;

    #[test]
    fn each_tools_answer_is_read() {
        for (answer, version) in [
            ("javac 1.8.0_392", "8"),
            ("javac 21", "21"),
            ("javac 17.0.15", "17"),
            ("Python 3.9.16 (7.3.11)\n[PyPy 7.3.11]", "3.9"),
            ("v20.20.2", "20.20"),
            ("go version go1.19.8 linux/amd64", "1.19"),
        ] {
            assert_eq!(Version::in_text(answer).unwrap().to_string(), version);
        }
        assert!(Version::in_text("3.9") < Version::in_text("3.10"));
    }
}
