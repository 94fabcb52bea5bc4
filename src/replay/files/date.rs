//! The dates in replay files.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

const SECOND: u64 = 1_000_000;
pub(super) const DAY: u64 = 86_400 * SECOND;

/// A moment from 1970 on.
#[derive(Clone, Copy)]
pub(super) struct Date {
    /// The microseconds since 1970 began.
    pub micros: u64,
    /// This is `false` for the player's own clock, whose time zone no file names.
    pub is_utc: bool,
}

impl Date {
    /// Reads ISO 8601 in UTC or with no zone, Arbiter's `17.4.2018.19:45:57:5503`, or Unix time
    /// in seconds or microseconds.
    pub fn parse(text: &str) -> Option<Self> {
        let is_mark = |symbol: char| !symbol.is_ascii_digit();
        let plain = text.strip_suffix('Z').unwrap_or(text);
        let marks: String = plain.matches(is_mark).take(7).collect();
        let fields: Vec<&str> = plain.split(is_mark).take(7).collect();
        let number = |index: usize| fields[index].parse::<u64>().ok();
        let (order, fraction) = match (marks.replace(' ', "T").as_str(), plain.len()) {
            ("", 9..=10) => return Some(Self { micros: number(0)? * SECOND, is_utc: true }),
            ("", 15..=16) => return Some(Self { micros: number(0)?, is_utc: true }),
            ("--T::", _) => ([0, 1, 2], 0),
            ("--T::.", _) => ([0, 1, 2], alloc::format!("{:0<6.6}", fields[6]).parse().ok()?),
            // Only the last three digits of Arbiter's fraction are milliseconds.
            ("...:::", _) => ([2, 1, 0], number(6)? % 1000 * 1000),
            _ => return None,
        };
        let within = |index, least, most| number(index).filter(|it| (least..=most).contains(it));
        let (year, month) = (within(order[0], 1970, 9999)?, within(order[1], 1, 12)?);
        let first = days_before(year, month);
        let day = first + within(order[2], 1, days_before(year, month + 1) - first)? - 1;
        let seconds = within(3, 0, 23)? * 3600 + within(4, 0, 59)? * 60 + within(5, 0, 59)?;
        Some(Self { micros: day * DAY + seconds * SECOND + fraction, is_utc: plain != text })
    }
}

/// The days from the start of 1970 to that of a month. Month 13 is the next year's first.
const fn days_before(year: u64, month: u64) -> u64 {
    // With years that begin in March, the leap day comes last and any five months have 153 days.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 - 719_468
}

/// Writes ISO 8601 with 0, 3 or 6 decimals, whichever is the fewest that lose nothing.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (days, seconds) = (self.micros / DAY, self.micros % DAY / SECOND);
        let has_begun = |year, month| days_before(year, month) <= days;
        let year = (1970..=1970 + days / 365).rfind(|&year| has_begun(year, 1)).unwrap_or(1970);
        let month = (1..=12).rfind(|&month| has_begun(year, month)).unwrap_or(1);
        write!(f, "{year}-{month:02}-{:02}", days - days_before(year, month) + 1)?;
        write!(f, "T{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)?;
        let fraction = alloc::format!(".{:06}", self.micros % SECOND);
        write!(f, "{}", fraction.trim_end_matches("000").trim_end_matches('.'))?;
        f.write_str(if self.is_utc { "Z" } else { "" })
    }
}
