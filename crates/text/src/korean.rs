//! Korean particles, whose form depends on how the word before them ends.

use fluent_bundle::{FluentArgs, FluentValue};

/// `PARTICLE($value, "을", "를")`: the value, then the form for a final consonant or for a vowel.
pub fn particle<'a>(arguments: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    let [value, FluentValue::String(after_consonant), FluentValue::String(after_vowel)] = arguments
    else {
        return FluentValue::Error;
    };
    let word = match value {
        FluentValue::String(text) => text.clone(),
        FluentValue::Number(number) => number.as_string(),
        _ => return FluentValue::Error,
    };
    format!("{word}{}", form_after(&word, after_consonant, after_vowel)).into()
}

fn form_after<'a>(word: &str, after_consonant: &'a str, after_vowel: &'a str) -> &'a str {
    const RIEUL: u32 = 8;
    let last = word.chars().rfind(|c| c.is_alphanumeric()).unwrap_or_default();
    // Digits and Latin letters end as they are read aloud.
    let syllable = match last.to_ascii_lowercase() {
        '1' | '7' | '8' | 'l' | 'r' => '일',
        '0' | '3' | '6' | 'm' | 'n' => '삼',
        '가'..='힣' => last,
        _ => '이',
    };
    match (syllable as u32 - '가' as u32) % 28 {
        0 => after_vowel,
        RIEUL if after_consonant == "으로" => after_vowel,
        _ => after_consonant,
    }
}

#[cfg(test)]
mod tests {
    use super::form_after;

    #[test]
    fn the_form_follows_the_last_sound() {
        for (word, form) in
            [("풍선", "을"), ("시계", "를"), ("-10", "을"), ("'25'", "를"), ("n", "을")]
        {
            assert_eq!(form_after(word, "을", "를"), form, "{word}");
        }
        assert_eq!(form_after("7", "으로", "로"), "로");
        assert_eq!(form_after("3", "으로", "로"), "으로");
    }
}
