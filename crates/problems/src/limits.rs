//! The limits of a problem for one language, with its judge's allowance.

use std::time::Duration;

use crate::definition::{Convention, Definition, TimeBasis};

/// What a problem and its judge allow one language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LanguageLimits {
    /// CPU time.
    pub time: Duration,
    /// Whether no one has stated it.
    pub is_time_assumed: bool,
    /// The judge's limit on memory.
    pub megabytes: u64,
    /// How much of that the judge counts for an empty program.
    pub empty_kilobytes: u64,
    /// Whether the judge's allowance of memory is only a guess.
    pub is_memory_guessed: bool,
}

impl Definition {
    /// `language` is a name such as `C++`, or `None` for an executable or a command.
    pub fn limits(&self, language: Option<&str>) -> LanguageLimits {
        let (rules, name) = (self.judge.rules(), language.unwrap_or_default());
        let allowance = rules.allowance(name);
        let (factor, seconds) = if self.extra_time { allowance.time } else { (1, 0) };
        let own_time = self.time_limits.get(&name.to_lowercase()).copied();
        let is_time_assumed = match self.time_basis {
            TimeBasis::Stated => false,
            TimeBasis::Default => !rules.states_time,
            TimeBasis::Assumed => true,
        };
        // Kattis counts the whole process, and not even an empty C program takes less than this.
        let is_kattis = matches!(self.convention, Convention::Kattis(_));
        let (memory_factor, more_memory) = allowance.memory;
        LanguageLimits {
            time: own_time.unwrap_or(self.time_limit * factor + Duration::from_secs(seconds)),
            is_time_assumed: is_time_assumed && own_time.is_none(),
            megabytes: self.memory_limit.saturating_mul(memory_factor).saturating_add(more_memory),
            empty_kilobytes: if is_kattis { 1024 } else { allowance.empty },
            is_memory_guessed: allowance.is_memory_guessed,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use crate::{Definition, Judge, Problem, file};

    #[test]
    fn each_judge_and_language_has_its_own_limits() {
        // Seconds, the judge's megabytes, and those that an empty program leaves.
        for (problem, language, expected) in [
            ("balloons", "C++", (2.0, 4, 2)),
            ("balloons", "Java", (5.0, 24, 12)),
            ("balloons", "Kotlin", (5.0, 24, 12)),
            ("balloons", "Python", (8.0, 40, 9)),
            ("balloons", "PyPy", (8.0, 136, 30)),
            ("balloons", "JavaScript", (8.0, 8, 0)),
            ("balloons", "Go", (4.0, 516, 516)),
            ("balloons", "Rust", (2.0, 20, 20)),
            ("balloons", "Ruby", (8.0, 40, 40)),
            ("boj-20301", "Python", (1.0, 2080, 2049)),
            ("boj-1168", "PyPy", (0.75, 384, 278)),
            ("boj-1168", "Kotlin", (0.8, 272, 260)),
            ("boj-1168", "JavaScript", (0.15, 256, 246)),
            ("poj-1222", "C++", (1.0, 10, 10)),
            ("poj-1166", "Java", (5.0, 160, 160)),
            ("cses-2162", "Python", (1.0, 512, 512)),
        ] {
            let it = Problem::named(problem).unwrap().definition().limits(Some(language));
            let left = (it.megabytes << 10).saturating_sub(it.empty_kilobytes) >> 10;
            let found = (it.time.as_secs_f64(), it.megabytes, left);
            assert_eq!(found, expected, "{problem} {language}");
        }
    }

    /// Java's seconds, whether they are assumed, and its megabytes.
    fn for_java(problem: &Definition) -> (u64, bool, u64) {
        let limits = problem.limits(Some("Java"));
        (limits.time.as_secs(), limits.is_time_assumed, limits.megabytes)
    }

    #[test]
    fn a_judge_gives_only_the_limits_that_a_file_leaves_out() {
        for (judge, keys, expected) in [
            (Judge::Boj, "", (5, false, 1040)),
            (Judge::Programmers, "", (10, true, 512)),
            (Judge::Programmers, "time_limit = 2", (2, false, 512)),
            (Judge::LeetCode, "", (5, true, 512)),
            (Judge::LeetCode, "time_limits = { java = 3 }", (3, false, 512)),
            (Judge::AtCoder, "", (2, false, 1024)),
            (Judge::AtCoder, "memory_limit = 512", (2, false, 512)),
        ] {
            let read = |text: &str| file::read(text, Path::new("")).unwrap();
            let named = read(&format!("{keys}\njudge = '{}'", judge.rules().id));
            let mut chosen = read(keys);
            chosen.set_judge(judge);
            assert_eq!([&named, &chosen].map(for_java), [expected; 2], "{judge:?} {keys}");
        }
    }

    #[test]
    fn with_no_problem_behind_it_every_judges_time_is_assumed() {
        let mut problem = Definition::of_unknown_judge();
        let seconds = ["C++", "Java", "Python"].map(|it| problem.limits(Some(it)).time.as_secs());
        assert_eq!((seconds, for_java(&problem)), ([2, 5, 8], (5, true, 512)));
        problem.set_judge(Judge::Swea);
        assert_eq!(for_java(&problem), (8, true, 544));
        assert_eq!(problem.java_classes, ["Solution"]);
    }
}
