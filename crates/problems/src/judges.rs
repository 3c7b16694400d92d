//! Each judge's rules, as data. `docs/judges.md` gives the source of each, or says that it is a guess.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use turnwise_text::{Message, catalogue, message};

catalogue!("../locales/judges");

/// Where a problem is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judge {
    /// Baekjoon Online Judge.
    Boj,
    /// Programmers.
    Programmers,
    /// LeetCode.
    LeetCode,
    /// SW Expert Academy.
    Swea,
    /// AtCoder.
    AtCoder,
    /// None: the limits hold as they are for every language.
    Exact,
    /// Any other.
    Other,
    /// Not stated, and neither are the limits: they are only assumed.
    Unknown,
}

/// What a judge holds a solution to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct JudgeRules {
    /// What `--judge` and a problem file call it.
    pub id: &'static str,
    /// The hosts of its links. Only a real site has any.
    hosts: &'static [&'static str],
    /// Whether its problems state their time limits.
    pub(crate) states_time: bool,
    /// For a problem that states none.
    pub(crate) time_limit: Duration,
    /// Megabytes, for a problem that states none.
    pub(crate) memory_limit: u64,
    /// By the names of the languages.
    allowances: &'static [(&'static [&'static str], Allowance)],
    other_languages: Allowance,
    /// Which white space of an output counts.
    pub spacing: Spacing,
    /// Whether a site calls a function, or else runs a whole program.
    pub calls_function: bool,
    /// Whether a function gets the usual imports and headers without asking.
    pub supplies_imports: bool,
    /// Whether it makes all its calls of a function in one process.
    pub shares_process: bool,
    /// Whether it is known to have no package beyond each standard library.
    pub lacks_packages: bool,
    /// The Java class that it starts.
    pub(crate) java_class: Option<&'static str>,
    /// The newest version that it offers of each language: for C++ the standard, for JavaScript Node's.
    pub versions: &'static [(&'static str, &'static str)],
    /// Whether it runs C and C++ with AddressSanitizer, whose findings are then runtime errors.
    pub sanitizers_decide: bool,
}

/// What a judge gives one language.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// A factor, and seconds to add.
    pub time: (u32, u64),
    /// A factor, and megabytes to add.
    pub memory: (u64, u64),
    /// The kilobytes that the judge counts for an empty program.
    pub empty: u64,
    pub is_memory_guessed: bool,
}

/// Which white space counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    /// None.
    Ignored,
    /// That of a drawing or a table.
    #[default]
    Layout,
    /// Baekjoon forgives spaces at the end of a line, and takes a line break for a space. No more.
    Baekjoon,
    /// All, even at the end.
    Exact,
}

const NONE: Allowance = known((1, 0), (1, 0), 0);
/// Baekjoon's for Python, where a judge's own is not known.
const GUESS: Allowance = Allowance { is_memory_guessed: true, ..known((3, 2), (2, 32), 0) };
const NATIVE: &[&str] = &["C", "C++", "Rust"];

const fn known(time: (u32, u64), memory: (u64, u64), empty: u64) -> Allowance {
    Allowance { time, memory, empty, is_memory_guessed: false }
}

const fn only_time(factor: u32, seconds: u64) -> Allowance {
    Allowance { time: (factor, seconds), ..NONE }
}

const EXACT: JudgeRules = JudgeRules {
    id: "exact",
    hosts: &[],
    states_time: true,
    time_limit: Duration::from_secs(2),
    memory_limit: 512,
    allowances: &[],
    other_languages: NONE,
    spacing: Spacing::Layout,
    calls_function: false,
    supplies_imports: false,
    shares_process: false,
    lacks_packages: false,
    java_class: None,
    versions: &[],
    sanitizers_decide: false,
};

const OTHER: JudgeRules =
    JudgeRules { id: "other", allowances: &[(NATIVE, NONE)], other_languages: GUESS, ..EXACT };

const UNKNOWN: JudgeRules = JudgeRules {
    id: "unknown",
    states_time: false,
    allowances: &[
        (NATIVE, NONE),
        (&["Go"], only_time(1, 2)),
        (&["Java", "Kotlin"], only_time(2, 1)),
    ],
    other_languages: only_time(3, 2),
    ..EXACT
};

const BOJ: JudgeRules = JudgeRules {
    id: "boj",
    hosts: &["acmicpc.net", "boj.kr"],
    allowances: &[
        (&["C"], known((1, 0), (1, 0), 1112)),
        (&["C++"], known((1, 0), (1, 0), 2020)),
        (&["Rust"], known((1, 0), (1, 16), 0)),
        (&["Go"], known((1, 2), (1, 512), 0)),
        // Java 8's figure. Java 11 shows about 14,200, and the learner may choose either.
        (&["Java"], known((2, 1), (2, 16), 11_500)),
        (&["Kotlin"], known((2, 1), (2, 16), 12_000)),
        (&["Python"], known((3, 2), (2, 32), 31_256)),
        (&["PyPy"], known((3, 2), (2, 128), 108_000)),
        (&["JavaScript", "TypeScript"], known((3, 2), (2, 0), 9340)),
    ],
    other_languages: GUESS,
    spacing: Spacing::Baekjoon,
    lacks_packages: true,
    java_class: Some("Main"),
    versions: &[
        ("C++", "23"),
        ("Java", "15"),
        ("Python", "3.13"),
        ("PyPy", "3.11"),
        ("JavaScript", "16"),
    ],
    ..EXACT
};

const PROGRAMMERS: JudgeRules = JudgeRules {
    id: "programmers",
    hosts: &["programmers.co.kr"],
    states_time: false,
    time_limit: Duration::from_secs(10),
    calls_function: true,
    java_class: Some("Solution"),
    versions: &[("C++", "17"), ("Java", "14"), ("Python", "3.8"), ("JavaScript", "16")],
    ..EXACT
};

const LEETCODE: JudgeRules = JudgeRules {
    id: "leetcode",
    hosts: &["leetcode.com", "leetcode.cn"],
    calls_function: true,
    supplies_imports: true,
    shares_process: true,
    java_class: Some("Solution"),
    versions: &[
        ("C++", "23"),
        ("Java", "21"),
        ("Python", "3.14"),
        ("JavaScript", "22"),
        ("Go", "1.23"),
    ],
    sanitizers_decide: true,
    ..UNKNOWN
};

const SWEA: JudgeRules = JudgeRules {
    id: "swea",
    hosts: &["swexpertacademy.com"],
    memory_limit: 256,
    java_class: Some("Solution"),
    versions: &[("C++", "14"), ("Java", "8"), ("Python", "3.7"), ("PyPy", "3.7")],
    // Each problem gives each language a time of its own, by no rule.
    ..OTHER
};

const ATCODER: JudgeRules = JudgeRules {
    id: "atcoder",
    hosts: &["atcoder.jp"],
    memory_limit: 1024,
    java_class: Some("Main"),
    versions: &[
        ("C++", "23"),
        ("Java", "24"),
        ("Python", "3.13"),
        ("PyPy", "3.11"),
        ("JavaScript", "22"),
        ("Go", "1.25"),
    ],
    ..EXACT
};

impl Judge {
    /// Those that a user can name.
    pub const ALL: [Self; 7] = [
        Self::Boj,
        Self::Programmers,
        Self::LeetCode,
        Self::Swea,
        Self::AtCoder,
        Self::Exact,
        Self::Other,
    ];

    /// What it holds a solution to.
    pub fn rules(self) -> &'static JudgeRules {
        match self {
            Self::Boj => &BOJ,
            Self::Programmers => &PROGRAMMERS,
            Self::LeetCode => &LEETCODE,
            Self::Swea => &SWEA,
            Self::AtCoder => &ATCODER,
            Self::Exact => &EXACT,
            Self::Other => &OTHER,
            Self::Unknown => &UNKNOWN,
        }
    }

    /// By its [id](JudgeRules::id), in any letter case.
    ///
    /// # Errors
    /// The ids that there are.
    pub fn with_id(id: &str) -> Result<Self, Message> {
        let ids = Self::ALL.map(|it| it.rules().id);
        let found = Self::ALL.into_iter().find(|it| it.rules().id.eq_ignore_ascii_case(id));
        found.ok_or_else(|| message!("unknown-judge", ids = ids.join(", ")))
    }

    /// The site that a link leads to, if it is a known one.
    pub(crate) fn of_link(link: &str) -> Option<Self> {
        let address = link.split_once("://").map_or(link, |it| it.1);
        let host = format!(".{}", address.split(['/', ':', '?']).next()?.to_lowercase());
        let is_its = |known: &&str| host.ends_with(&format!(".{known}"));
        Self::ALL.into_iter().find(|it| it.rules().hosts.iter().any(is_its))
    }

    /// What people call it.
    pub fn name(self) -> Message {
        message!("judge-name", id = self.rules().id)
    }

    /// Whether it is a real site, and not just a way to count limits.
    pub fn is_site(self) -> bool {
        !self.rules().hosts.is_empty()
    }
}

impl JudgeRules {
    pub(crate) fn allowance(&self, language: &str) -> Allowance {
        let own = self.allowances.iter().find(|it| it.0.contains(&language));
        own.map_or(self.other_languages, |it| it.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Definition;

    #[test]
    fn a_link_names_its_judge_by_its_host_alone() {
        for (link, judge) in [
            ("https://www.acmicpc.net/problem/1000", Some(Judge::Boj)),
            ("boj.kr/1000", Some(Judge::Boj)),
            ("https://school.programmers.co.kr/learn/courses/30", Some(Judge::Programmers)),
            ("https://LeetCode.com/problems/two-sum/", Some(Judge::LeetCode)),
            ("https://swexpertacademy.com/main/main.do", Some(Judge::Swea)),
            ("https://atcoder.jp/contests/abc300", Some(Judge::AtCoder)),
            ("https://example.com/atcoder.jp/", None),
            ("https://notleetcode.com/", None),
        ] {
            assert_eq!(Judge::of_link(link), judge, "{link}");
        }
    }

    #[test]
    fn the_table_agrees_with_the_stored_names_and_the_languages() {
        for judge in Judge::ALL {
            let rules = judge.rules();
            assert_eq!(serde_json::json!(judge), rules.id);
            assert_eq!(Judge::with_id(&rules.id.to_uppercase()), Ok(judge));
            let allowed = rules.allowances.iter().flat_map(|it| it.0);
            for language in allowed.chain(rules.versions.iter().map(|it| &it.0)) {
                assert!(Definition::LANGUAGES.contains(&&*language.to_lowercase()), "{language}");
            }
        }
        assert!(Judge::with_id("unknown").is_err());
    }
}
