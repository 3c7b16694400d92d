//! The passes that keep words alike while they shrink.

use std::collections::BTreeMap;
use std::ops::Range;

use super::structure::SMALL;
use super::{Shrinker, Step, halvings, starts};

/// How many of the simplest words are tried in place of one that comes several times.
const SIMPLEST: i64 = 6;

impl Shrinker<'_> {
    /// Shortens and respells equal words as one, and shortens words of one length alike.
    pub(super) fn shrink_words_together(&mut self) -> Step {
        let mut at = 0;
        while let Some((words, are_equal)) = self.alike_words().into_iter().take(SMALL).nth(at) {
            let has_gained = (are_equal && self.respell(&words)?) || self.shorten(&words)?;
            at += usize::from(!has_gained);
        }
        Ok(())
    }

    fn alike_words(&self) -> Vec<(Vec<Range<usize>>, bool)> {
        let (mut equal, mut as_long) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for word in self.draft.words() {
            as_long.entry(word.len()).or_default().push(word.clone());
            equal.entry(self.draft.letters(&word)).or_default().push(word);
        }
        let all = equal
            .into_values()
            .map(|it| (it, true))
            .chain(as_long.into_values().map(|it| (it, false)));
        all.filter(|it| it.0.len() > 1).collect()
    }

    /// A word that is too short gets the first letter for the rest.
    fn respell(&mut self, words: &[Range<usize>]) -> Step<bool> {
        for letter in 0..SIMPLEST {
            if self.attempt(self.draft.with_words(words, |_| vec![letter]))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn shorten(&mut self, words: &[Range<usize>]) -> Step<bool> {
        let total = words[0].len() - 1;
        for len in halvings(total.saturating_sub(1)) {
            for start in starts(total, len, 8) {
                let cut = |letters: Vec<i64>| [&letters[..start], &letters[start + len..]].concat();
                if self.attempt(self.draft.with_words(words, cut))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
