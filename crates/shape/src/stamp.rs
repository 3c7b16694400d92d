//! Times, dates and padded numbers: text that stands for one whole number.
//!
//! A stamp counts in units of its last group of digits, so `01:30` is 90, and the day after a date
//! is one more.

use std::fmt::Write;

const MONTHS: [i64; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const DAYS_IN_400_YEARS: i64 = 146_097;

/// How stamps are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    start: Start,
    /// Each group's width, and the sign before it.
    groups: Vec<(Option<char>, usize)>,
    /// How many values each group after the start has.
    radices: Vec<i64>,
}

/// What the first groups are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Start {
    /// One number of any size, such as the hours.
    Number,
    YearMonth,
    /// In a year that is no leap year.
    MonthDay,
    Date,
}

impl Stamp {
    /// The way that an example such as `09:05`, `2021.05.02` or `007` is written.
    pub fn like(example: &str) -> Option<Self> {
        let signs =
            [None].into_iter().chain(example.chars().filter(|c| !c.is_ascii_digit()).map(Some));
        let widths = example.split(|c: char| !c.is_ascii_digit()).map(str::len);
        let mut groups = Vec::from_iter(signs.zip(widths));
        let (start, skipped) = match groups[..] {
            [(_, 1..=18)] if !example.starts_with('0') => {
                groups[0].1 = 1;
                (Start::Number, 1)
            }
            [(_, 4), (_, 2), (_, 2), ..] => (Start::Date, 3),
            [(_, 4), (Some('-' | '.' | '/'), 2)] => (Start::YearMonth, 2),
            [(_, 2), (Some('-' | '.' | '/'), 2), ..] => (Start::MonthDay, 2),
            [(_, 1..=18)] | [(_, 1..=6), (Some(':'), 2), ..] => (Start::Number, 1),
            _ => return None,
        };
        let radix = |(at, group): (usize, &(Option<char>, usize))| match *group {
            (Some(' ' | 'T' | ':'), 2) if at == 0 && start != Start::Number => Some(24),
            (Some(':'), 2) if at < 3 => Some(60),
            (Some('.'), width @ 1..=6) if at > 0 && skipped + at + 1 == groups.len() => {
                Some(10i64.pow(width as u32))
            }
            _ => None,
        };
        let radices = groups[skipped..].iter().enumerate().map(radix).collect::<Option<_>>()?;
        Some(Self { start, groups, radices })
    }

    /// Whether it is one number, padded or not.
    pub fn is_number(&self) -> bool {
        self.groups.len() == 1
    }

    pub fn may_hold(&self, c: char) -> bool {
        c.is_ascii_digit() || self.groups.iter().any(|group| group.0 == Some(c))
    }

    /// How many units a day has, if it starts with a date.
    pub fn day(&self) -> Option<i64> {
        (self.start == Start::Date).then(|| self.radices.iter().product())
    }

    /// The least and the greatest value that it can write.
    pub fn bounds(&self) -> (i64, i64) {
        let firsts = match self.start {
            Start::Number => return (0, i64::MAX),
            Start::YearMonth => 12 * 10_000,
            Start::MonthDay => 365,
            Start::Date => 25 * DAYS_IN_400_YEARS,
        };
        (0, firsts * self.radices.iter().product::<i64>() - 1)
    }

    /// The value of a text that is written just so.
    pub fn parse(&self, text: &str) -> Option<i64> {
        let groups = text.split(|c: char| !c.is_ascii_digit()).map(|it| it.parse::<i64>().ok());
        let groups = groups.take(self.groups.len() + 1).collect::<Option<Vec<_>>>()?;
        let (first, rest) = match (self.start, &groups[..]) {
            (Start::Number, [number, rest @ ..]) => (*number, rest),
            (Start::YearMonth, &[year @ ..=9999, month @ 1..=12]) => {
                (12 * year + month - 1, &[][..])
            }
            (Start::MonthDay, &[month @ 1..=12, day @ 1..=31, ref rest @ ..]) => {
                (days([1, month, day]) - days([1, 1, 1]), rest)
            }
            (Start::Date, &[year @ ..=9999, month @ 1..=12, day @ 1..=31, ref rest @ ..]) => {
                (days([year, month, day]), rest)
            }
            _ => return None,
        };
        let add = |value: i64, (radix, digit): (&i64, &i64)| {
            value.checked_mul(*radix)?.checked_add(*digit)
        };
        let value = self.radices.iter().zip(rest).try_fold(first, add)?;
        // This refuses 02-30 and 10:60 as well as a missing zero.
        (self.spell(value) == text).then_some(value)
    }

    pub fn spell(&self, value: i64) -> String {
        let (mut first, mut rest) = (value.max(0), Vec::new());
        for radix in self.radices.iter().rev() {
            rest.push(first % radix);
            first /= radix;
        }
        let start = match self.start {
            Start::Number => vec![first],
            Start::YearMonth => vec![first / 12, first % 12 + 1],
            Start::MonthDay => date(first % 365 + days([1, 1, 1]))[1..].to_vec(),
            Start::Date => date(first).to_vec(),
        };
        let mut text = String::new();
        for (&(sign, width), number) in
            self.groups.iter().zip(start.iter().chain(rest.iter().rev()))
        {
            text.extend(sign);
            write!(text, "{number:0width$}").expect("a string takes anything");
        }
        text
    }
}

fn month_len(year: i64, month: i64) -> i64 {
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    MONTHS[month as usize - 1] + i64::from(month == 2 && is_leap)
}

/// How many days come before this one, from the year 0 of the Gregorian calendar.
fn days([year, month, day]: [i64; 3]) -> i64 {
    let leap_days = (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400;
    365 * year + leap_days + (1..month).map(|it| month_len(year, it)).sum::<i64>() + day - 1
}

/// The year, the month and the day that come after so many days.
pub fn date(after: i64) -> [i64; 3] {
    let after = after.clamp(0, 1 << 40);
    let mut year = after * 400 / DAYS_IN_400_YEARS + 1;
    while days([year, 1, 1]) > after {
        year -= 1;
    }
    let (mut month, mut left) = (1, after - days([year, 1, 1]));
    while left >= month_len(year, month) {
        (left, month) = (left - month_len(year, month), month + 1);
    }
    [year, month, left + 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_value_is_the_next_stamp() {
        for (stamp, next) in [
            ("09:59", "10:00"),
            ("99:59:59", "100:00:00"),
            ("0099", "0100"),
            ("99", "100"),
            ("1900.02.28", "1900.03.01"),
            ("2000-02-28", "2000-02-29"),
            ("2023/12", "2024/01"),
            ("02-28", "03-01"),
            ("2016-12-31 23:59:59.999", "2017-01-01 00:00:00.000"),
        ] {
            let format = Stamp::like(stamp).unwrap();
            assert_eq!(format.spell(format.parse(stamp).unwrap() + 1), next);
        }
        let [time, day] = ["09:05", "2021-05-02"].map(|it| Stamp::like(it).unwrap());
        assert!(
            ["9:05", "09:60", "09.05", "09:05:00", ""].iter().all(|it| time.parse(it).is_none())
        );
        assert_eq!([day.parse("2021-02-29"), day.parse("2021-13-01")], [None; 2]);
        assert_eq!(day.parse("2027-01-05").unwrap() - day.parse("1970-01-01").unwrap(), 20_823);
        assert!((0..800_000).step_by(7).all(|it| days(date(it)) == it));
    }
}
