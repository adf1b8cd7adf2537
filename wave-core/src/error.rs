//! The crate's one error: a field, and the rule that it broke.

use core::fmt;
use core::ops::RangeInclusive;

/// Input that was refused. It prints as, for example,
/// `wave 2: amplitude must be from 0 to 50 m, got -1`.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    /// The outer list and the inner one.
    items: [Option<(&'static str, usize)>; 2],
    field: &'static str,
    kind: ErrorKind,
    rule: Rule,
    got: Option<f64>,
}

/// The kind of an [`Error`], for code that handles errors without reading their messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is out of range, past a limit, or inconsistent with another.
    InvalidInput,
    /// Bytes are damaged, cut short, or not the kind of record that was asked for.
    Damaged,
    /// Bytes were saved by a newer release, in a version or with a section that this one lacks.
    NewerVersion,
}

#[derive(Clone, Debug, PartialEq)]
enum Rule {
    Range(f64, f64, &'static str),
    Words(&'static str),
}

impl Error {
    /// What kind of input was refused.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The field or argument at fault, spelt as in a scene file.
    pub fn field(&self) -> &'static str {
        self.field
    }

    /// The list that holds the field, such as `"wave"` or `"spectrum"`, and the index in it from
    /// 0. The message counts from 1.
    pub fn item(&self) -> Option<(&'static str, usize)> {
        self.items[0]
    }

    /// The same for a list inside that item, such as a river's `"point"`.
    pub fn inner_item(&self) -> Option<(&'static str, usize)> {
        self.items[1]
    }

    /// What the message says after the field, such as `must be from 0 to 50 m, got -1`.
    pub fn rule(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            match &self.rule {
                Rule::Words(rule) => f.write_str(rule)?,
                Rule::Range(low, high, unit) => {
                    let gap = if unit.is_empty() { "" } else { " " };
                    write!(f, "must be from {} to {}{gap}{unit}", Number(*low), Number(*high))?;
                }
            }
            self.got.map_or(Ok(()), |value| write!(f, ", got {}", Number(value)))
        })
    }

    /// `rule` continues the sentence that `field` begins: "must not be empty".
    pub(crate) fn new(field: &'static str, rule: &'static str) -> Self {
        Self {
            items: [None; 2],
            field,
            kind: ErrorKind::InvalidInput,
            rule: Rule::Words(rule),
            got: None,
        }
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn got(self, value: f64) -> Self {
        Self { got: Some(value), ..self }
    }

    pub(crate) fn within(self, list: &'static str, index: usize) -> Self {
        Self { items: [Some((list, index)), self.items[0]], ..self }
    }
}

/// Passes `value` on if it lies in `range`, which NaN never does.
pub(crate) fn check(
    field: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
    unit: &'static str,
) -> Result<f64, Error> {
    if range.contains(&value) {
        Ok(value)
    } else {
        let rule = Rule::Range(*range.start(), *range.end(), unit);
        Err(Error {
            items: [None; 2],
            field,
            kind: ErrorKind::InvalidInput,
            rule,
            got: Some(value),
        })
    }
}

/// Prints huge and tiny numbers with an exponent rather than hundreds of digits.
struct Number(f64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0.0 || (1e-6..1e9).contains(&self.0.abs()) {
            write!(f, "{}", self.0)
        } else {
            write!(f, "{:e}", self.0)
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (list, index) in self.items.into_iter().flatten() {
            write!(f, "{list} {}: ", index + 1)?;
        }
        write!(f, "{} {}", self.field, self.rule())
    }
}

impl core::error::Error for Error {}
