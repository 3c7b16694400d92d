//! Numbers with a fixed number of decimals, held as whole numbers: with two, 1.5 is 150.

/// The plain one, and those that come with typeset text.
pub const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '－'];

/// The most decimals that a number can have.
pub const MAX_PLACES: u32 = 18;

/// The value of a text such as `-1.5`, unless it has too many decimals or is no such number.
pub fn parse(text: &str, places: u32) -> Option<i64> {
    let text = text.replace(MINUS_SIGNS, "-");
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let (fraction, width) = (fraction.trim_end_matches('0'), places as usize);
    let plain = whole.ends_with(|c: char| c.is_ascii_digit()) && fraction.len() <= width;
    plain.then(|| format!("{whole}{fraction:0<width$}").parse().ok())?
}

/// The text of a number that is held in units of its last decimal.
pub fn spell(value: i64, places: u32) -> String {
    let (sign, unit) = (if value < 0 { "-" } else { "" }, 10u64.pow(places));
    let (size, width) = (value.unsigned_abs(), places as usize);
    format!("{sign}{}.{:0width$}", size / unit, size % unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_exact() {
        let texts = ["1.5", "-0.07", "3", "2.500", "1.234", ".", "-", "1.-2", "1e2"];
        assert_eq!(texts.map(|text| parse(text, 2))[..4], [150, -7, 300, 250].map(Some));
        assert!(texts[4..].iter().all(|text| parse(text, 2).is_none()));
        assert_eq!([150, -7, 0].map(|value| spell(value, 2)), ["1.50", "-0.07", "0.00"]);
    }
}
