//! The crate's one error: a setting, and the rule that it broke.

use std::fmt;
use std::ops::RangeInclusive;

/// A setting that was refused. It prints as, for example, `haze must be from 0 to 1, got 2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    setting: &'static str,
    rule: String,
}

impl Error {
    /// The field or argument at fault.
    pub fn setting(&self) -> &'static str {
        self.setting
    }

    /// `rule` continues the sentence that `setting` begins: "must be finite".
    pub(crate) fn new(setting: &'static str, rule: impl Into<String>) -> Self {
        Self { setting, rule: rule.into() }
    }
}

/// Refuses a `value` outside `range`, as NaN always is. `unit` may be empty.
pub(crate) fn check<T: PartialOrd + fmt::Display>(
    setting: &'static str,
    value: T,
    range: RangeInclusive<T>,
    unit: &str,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    let gap = if unit.is_empty() { "" } else { " " };
    Err(Error::new(setting, format!("must be from {low} to {high}{gap}{unit}, got {value}")))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.setting, self.rule)
    }
}

impl From<wave_core::Error> for Error {
    fn from(error: wave_core::Error) -> Self {
        let items = error.item().into_iter().chain(error.inner_item());
        let of: String = items.map(|(list, index)| format!("of {list} {} ", index + 1)).collect();
        Self::new(error.field(), format!("{of}{}", error.rule()))
    }
}

impl std::error::Error for Error {}
