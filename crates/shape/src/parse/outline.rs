//! Looking ahead over what is nested: brackets, quotes, and strings made of parts.

use super::Cursor;

impl<'a> Cursor<'a> {
    /// The characters of the rest of the line that lie in no nest, each with its place in the text.
    /// Of a nest it gives the opening sign. It ends with a sign that closes what was open before.
    pub fn outline(&self) -> impl Iterator<Item = (usize, char)> + use<'a> {
        let (start, text) = (self.at, self.text);
        let mut chars = text[start..].char_indices().map(move |(at, c)| (start + at, c)).peekable();
        // Each closing sign that is awaited, and whether it ends a string of parts.
        let mut open: Vec<(char, bool)> = Vec::new();
        let mut has_ended = false;
        std::iter::from_fn(move || {
            while !has_ended {
                let (at, c) = chars.next().unwrap_or((text.len(), '\n'));
                let is_outside = open.is_empty();
                match (open.last().copied(), c) {
                    (_, '\n' | '\r') | (None, ';' | '#' | ')' | '}' | ']') => has_ended = true,
                    (Some((']', _)), '\\') => _ = chars.next_if(|it| it.1 != '\n'),
                    (Some((closer, _)), _) if c == closer => _ = open.pop(),
                    (Some((_, true)), '{') if chars.next_if(|it| it.1 == '{').is_none() => {
                        open.push(('}', false));
                    }
                    (Some((']' | '"' | '\'', _)), _) => {}
                    (_, '"' | '\'') => {
                        let at = at - usize::from(text[..at].ends_with('f'));
                        open.push((c, Cursor { text, at }.has_parts()));
                    }
                    // After a name, brackets hold a place. Otherwise they hold any characters.
                    (_, '[')
                        if text[..at].ends_with(|it: char| it.is_alphanumeric() || it == ']') =>
                    {
                        open.push((')', false));
                    }
                    (Some((')', _)), ']') => _ = open.pop(),
                    (_, '[') => open.push((']', false)),
                    (_, '(') => open.push((')', false)),
                    (_, '{') => open.push(('}', false)),
                    _ => {}
                }
                if is_outside || has_ended {
                    return Some((at, c));
                }
            }
            None
        })
    }

    /// Where the rest of the line, or of the nest that it is in, ends.
    pub fn end_of_line(&self) -> usize {
        self.outline().last().map_or(self.at, |it| it.0)
    }

    /// Skips the nest that opens next.
    pub fn skip_nest(&mut self) {
        self.at = self.outline().nth(1).map_or(self.text.len(), |it| it.0);
    }

    /// Whether a string of parts comes next. Without its `f`, it must be what no word in quotes is:
    /// one with a space, or one that opens a brace right before a further quote.
    pub fn has_parts(&self) -> bool {
        let rest = self.clone().rest();
        let quoted = rest.strip_prefix('f').unwrap_or(rest);
        let Some(quote) = quoted.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
            return false;
        };
        let text = quoted[1..].split([quote, '\n']).next().unwrap_or_default();
        let goes_on = |c: char| !c.is_whitespace() && !"|,;})#=!&".contains(c);
        quoted.len() < rest.len()
            || (text.contains('{') && text.contains(' '))
            || (text.ends_with('{') && quoted[text.len() + 1..].chars().nth(1).is_some_and(goes_on))
    }
}
