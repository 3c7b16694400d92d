//! How deep Python can recurse through `functools.cache`, which depends on its version.
//!
//! Up to 3.11, each such call counts twice against the recursion limit. In 3.12 and 3.13, it counts
//! against a second limit that `setrecursionlimit` does not move (python/cpython#112215).

use turnwise_syntax::{Language, Node, Tree};

use super::number::Version;
use crate::pattern::regex;

/// Why a recursion through the cache has stopped, where the version has a part in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// At half of the default limit. The judge allows all of it.
    CountedTwice,
    /// At the fixed limit, which the judge has too.
    FixedThereToo,
    /// At the fixed limit, which the judge is not known to have.
    FixedOnlyHere,
}

pub fn has_fixed_limit(version: Version) -> bool {
    matches!(version, Version(3, 12 | 13))
}

/// `is_raised` says whether the recursion limit is above its default.
pub fn stop(local: Version, judges: Option<Version>, is_raised: bool) -> Option<Stop> {
    let counts_once = |version| version >= Version(3, 12);
    if !is_raised {
        (!counts_once(local) && judges.is_some_and(counts_once)).then_some(Stop::CountedTwice)
    } else if judges.is_some_and(has_fixed_limit) {
        has_fixed_limit(local).then_some(Stop::FixedThereToo)
    } else {
        has_fixed_limit(local).then_some(Stop::FixedOnlyHere)
    }
}

/// The names of the functions that are cached and call themselves.
pub fn cached_functions(code: &str) -> Vec<String> {
    let tree = code.contains("cache").then(|| Tree::parse(Language::Python, code)).flatten();
    let decorator = regex(r"^@\s*(functools\.)?(lru_)?cache\b");
    let name = |node: Node| {
        let function = node.parent()?.child("definition")?;
        let name = function.defined_name()?;
        let mut calls = function.descendants().filter(|it| it.is_call());
        calls.any(|it| it.called_name() == Some(name)).then(|| name.to_owned())
    };
    let nodes = tree.iter().flat_map(|it| it.root().descendants());
    let caches = nodes.filter(|it| it.kind() == "decorator" && decorator.is_match(it.text()));
    caches.filter_map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_is_the_versions_only_where_the_judges_could_go_deeper() {
        for (local, judges, is_raised, expected) in [
            (11, Some(13), false, Some(Stop::CountedTwice)),
            (11, Some(8), false, None),
            (11, None, false, None),
            (13, Some(8), false, None),
            (11, Some(13), true, None),
            (12, Some(13), true, Some(Stop::FixedThereToo)),
            (13, Some(14), true, Some(Stop::FixedOnlyHere)),
            (13, Some(8), true, Some(Stop::FixedOnlyHere)),
            (13, None, true, Some(Stop::FixedOnlyHere)),
            (14, Some(13), true, None),
        ] {
            let found = stop(Version(3, local), judges.map(|it| Version(3, it)), is_raised);
            assert_eq!(found, expected, "{local} {judges:?} {is_raised}");
        }
    }

    #[test]
    fn only_a_cached_function_that_calls_itself_counts() {
        let code = "@lru_cache(None)\ndef a(n): return a(n)\n@cache\ndef b(n): return c(n)\n\
            def c(n): return c(n)\nclass S:\n @functools.cache\n def d(self): return self.d()\n";
        assert_eq!(cached_functions(code), ["a", "d"]);
    }
}
