//! The timestamp of a buoy record, and its text formats.

use crate::Error;
use crate::error::quote;
use jiff::civil::DateTime;
use jiff::{Timestamp, tz::TimeZone};
use std::fmt;
use std::str::FromStr;

/// A date and time in UTC. It prints as `2018-01-18T01:40`.
///
/// It parses from that and the other ISO 8601 forms, with or without an offset; from NDBC's own
/// `2018 01 18 01 40`; and from common spellings such as `18 Jan 2018 01:40`, unless day and month
/// could be swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(DateTime);

const DATES: [&str; 9] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%d.%m.%Y",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d %b %Y",
    "%d %B %Y",
    "%b %d, %Y",
    "%B %d, %Y",
];
const CLOCKS: [&str; 4] = [" %H:%M", " %H:%M:%S", "T%H:%M", "T%H:%M:%S"];

impl Time {
    /// From NDBC's year, month, day, hour and perhaps minute.
    pub(super) fn from_fields(fields: &[&str]) -> Option<Self> {
        // A file that has been through an array library has `2018.0` or `2.018e+03`.
        let whole = |field: &&str| {
            field.parse().ok().filter(|n: &f64| n.fract() == 0.0 && *n >= 0.0).map(|n| n as i16)
        };
        let numbers = fields.iter().map(whole).collect::<Option<Vec<_>>>()?;
        let (year, rest) = match numbers[..] {
            [year, month, day, hour] => (year, [month, day, hour, 0]),
            [year, month, day, hour, minute] => (year, [month, day, hour, minute]),
            _ => return None,
        };
        let year = match year {
            // NDBC's records start in the 1970s.
            0..70 => year + 2000,
            70..100 => year + 1900,
            _ => year,
        };
        let [month, day, hour, minute] = rest.map(|n| i8::try_from(n).ok());
        DateTime::new(year, month?, day?, hour?, minute?, 0, 0).ok().map(Self)
    }

    pub(super) fn distance(self, other: Self) -> jiff::SignedDuration {
        self.0.duration_since(other.0).abs()
    }
}

impl FromStr for Time {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = text.trim().trim_end_matches("UTC").trim_end();
        if let Ok(instant) = bare.parse::<Timestamp>() {
            return Ok(Self(TimeZone::UTC.to_datetime(instant)));
        }
        let fields: Vec<&str> = bare.split_whitespace().collect();
        if let Some(time) = bare.parse().ok().map(Self).or_else(|| Self::from_fields(&fields)) {
            return Ok(time);
        }
        let mut readings = DATES
            .iter()
            .flat_map(|date| CLOCKS.map(|clock| format!("{date}{clock}")))
            .filter_map(|format| DateTime::strptime(format, bare).ok().map(Self))
            // A two-digit year would otherwise be read as the first century.
            .filter(|time| time.0.year() >= 1000);
        let Some(time) = readings.next() else {
            let rule = "time must be a date and time such as 2018-01-18T01:40";
            return Err(Error::new(format_args!("{rule}, got {}", quote(text))));
        };
        match readings.find(|other| *other != time) {
            Some(other) => Err(Error::new(format!(
                "time {} is ambiguous: write {time} or {other}",
                quote(text)
            ))),
            None => Ok(time),
        }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole_minute = self.0.second() == 0 && self.0.subsec_nanosecond() == 0;
        if whole_minute { self.0.strftime("%Y-%m-%dT%H:%M").fmt(f) } else { self.0.fmt(f) }
    }
}
