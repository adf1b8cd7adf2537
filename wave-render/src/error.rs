//! The crate's one error: a kind, a field, and the rule that the field broke.

use std::fmt;
use std::ops::RangeInclusive;

/// What a caller can do about an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument or a setting breaks its rule on any device. Correct [`Error::field`].
    InvalidInput,
    /// This device or adapter cannot do what was asked. Ask for less, or use another.
    Unsupported,
    /// The device was lost. Open a new one, and make all that was on the old one again.
    DeviceLost,
    /// The device is not lost, but its results could not be read back.
    Readback,
}

/// A field that was refused. It prints as, for example, `haze must be from 0 to 1, got 2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    field: &'static str,
    rule: String,
}

impl Error {
    /// The kind of error. Match on this, since messages may be reworded.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The field or argument at fault.
    pub fn field(&self) -> &'static str {
        self.field
    }

    /// Whether the device has been lost. Nothing that was made on it can be used again.
    pub fn is_device_lost(&self) -> bool {
        self.kind == ErrorKind::DeviceLost
    }

    /// Invalid input. `rule` continues the sentence that `field` begins: "must be finite".
    #[doc(hidden)]
    pub fn new(field: &'static str, rule: impl Into<String>) -> Self {
        Self { kind: ErrorKind::InvalidInput, field, rule: rule.into() }
    }

    #[doc(hidden)]
    pub fn unsupported(field: &'static str, rule: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Unsupported, ..Self::new(field, rule) }
    }

    #[doc(hidden)]
    pub fn device_lost() -> Self {
        let rule = "was lost: the GPU was reset, removed or out of memory";
        Self { kind: ErrorKind::DeviceLost, ..Self::new("device", rule) }
    }

    #[doc(hidden)]
    pub fn readback(cause: impl fmt::Display) -> Self {
        Self {
            kind: ErrorKind::Readback,
            ..Self::new("device", format!("gave no answers: {cause}"))
        }
    }
}

/// Refuses a `value` outside `range`, as NaN always is. `unit` may be empty.
#[doc(hidden)]
pub fn check<T: PartialOrd + fmt::Display>(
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
