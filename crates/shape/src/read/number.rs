//! From a token to a whole number.

use std::num::IntErrorKind;

use super::tokens::MAX_SHORT_TOKEN;

const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// Parses a token as the C library would, and also with the minus sign of typeset text.
pub fn parse(token: &[u8]) -> Result<i64, IntErrorKind> {
    // It may have been cut short, so even its zeros say nothing about the rest.
    if token.len() > MAX_SHORT_TOKEN {
        return Err(IntErrorKind::PosOverflow);
    }
    let token = str::from_utf8(token).map_err(|_| IntErrorKind::InvalidDigit)?;
    let parsed = match token.strip_prefix('−') {
        Some(digits) => format!("-{digits}").parse(),
        None => token.parse::<i64>(),
    };
    parsed.map_err(|error| *error.kind())
}

/// As [`parse`], for the token `text[start..end]`, where at least eight bytes follow it. Up to eight
/// digits are done at once, with no branch on the sign or the length.
#[inline(always)]
pub fn parse_padded(text: &[u8], [start, end]: [u32; 2]) -> Option<i64> {
    let (start, end) = (start as usize, end as usize);
    let negative = text[start] == b'-';
    let first = start + usize::from(negative);
    let len = end - first;
    if (1..=8).contains(&len) {
        let bytes = u64::from_le_bytes(*text[first..].first_chunk()?);
        let digits = (bytes ^ (EACH_BYTE * u64::from(b'0'))) << (64 - 8 * len);
        let above_nine =
            (digits.wrapping_add(EACH_BYTE * (0x80 - 10)) | digits) & (EACH_BYTE * 0x80);
        if above_nine == 0 {
            let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
            let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
            let value = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64;
            return Some(if negative { -value } else { value });
        }
    }
    parse(&text[start..end]).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_parser_agrees_with_the_plain_one() {
        let samples = ["-1234567890", "+0099999999", "90000000001"];
        for (sample, len) in
            samples.iter().flat_map(|sample| (1..=11).map(move |len| (sample, len)))
        {
            for (at, byte) in (0..len).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
                let mut text = [&sample.as_bytes()[..len], b" 7654321"].concat();
                text[at] = byte;
                assert_eq!(parse_padded(&text, [0, len as u32]), parse(&text[..len]).ok());
            }
        }
    }
}
