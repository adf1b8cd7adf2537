//! The crate's one error: a field, and the rule that it broke.

use std::fmt;
use std::ops::RangeInclusive;

/// A field that was refused. It prints as, for example, `haze must be from 0 to 1, got 2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    field: &'static str,
    rule: String,
}

impl Error {
    /// The field or argument at fault.
    pub fn field(&self) -> &'static str {
        self.field
    }

    /// Whether the device has been lost. Nothing that was made on it can be used again.
    pub fn is_device_lost(&self) -> bool {
        *self == Self::device_lost()
    }

    pub(crate) fn device_lost() -> Self {
        Self::new("device", "was lost: the GPU was reset, removed or out of memory")
    }

    /// `rule` continues the sentence that `field` begins: "must be finite".
    pub(crate) fn new(field: &'static str, rule: impl Into<String>) -> Self {
        Self { field, rule: rule.into() }
    }
}

/// Refuses a `value` outside `range`, as NaN always is. `unit` may be empty.
pub(crate) fn check<T: PartialOrd + fmt::Display>(
    field: &'static str,
    value: T,
    range: RangeInclusive<T>,
    unit: &str,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    let gap = if unit.is_empty() { "" } else { " " };
    Err(Error::new(field, format!("must be from {low} to {high}{gap}{unit}, got {value}")))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.field, self.rule)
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
