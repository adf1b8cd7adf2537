//! What is declared about one setting.

use super::Value;
use crate::error::check;
use crate::{Error, Physics};
use core::ops::RangeInclusive;

/// A setting's name, meaning and rules.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Declaration {
    /// Its name in Rust, in scene files and in Python.
    pub name: &'static str,
    /// What it means, in Markdown.
    pub about: &'static str,
    /// Whether it has no default.
    pub required: bool,
    /// What it, or each of its coordinates, may be.
    pub range: Option<RangeInclusive<f64>>,
    /// Its unit, or nothing.
    pub unit: &'static str,
    /// What leaving it out means, where the default value does not say.
    pub unset: Option<&'static str>,
    /// The usual values, for a slider.
    pub slider: Option<RangeInclusive<f64>>,
    /// The value that an editor starts an optional setting at.
    pub first: f64,
    /// The first physics that has it. Earlier ones refuse any value but the default.
    pub since: Physics,
}

#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "most descriptions need alloc"))]
impl Declaration {
    pub(crate) const fn new(name: &'static str, about: &'static str) -> Self {
        Self {
            name,
            about: about.trim_ascii(),
            required: false,
            range: None,
            unit: "",
            unset: None,
            slider: None,
            first: 0.0,
            since: Physics::V1,
        }
    }

    pub(crate) const fn required(self, required: bool) -> Self {
        Self { required, ..self }
    }

    pub(crate) const fn range(self, range: RangeInclusive<f64>, unit: &'static str) -> Self {
        Self { range: Some(range), unit, ..self }
    }

    pub(crate) const fn unset(self, meaning: &'static str) -> Self {
        Self { unset: Some(meaning), ..self }
    }

    pub(crate) const fn slider(self, usual: RangeInclusive<f64>) -> Self {
        Self { slider: Some(usual), ..self }
    }

    pub(crate) const fn first(self, first: f64) -> Self {
        Self { first, ..self }
    }

    pub(crate) const fn since(self, since: Physics) -> Self {
        Self { since, ..self }
    }

    /// Refuses a value that is out of range.
    pub(crate) fn check(&self, value: Value) -> Result<(), Error> {
        let Some(range) = &self.range else { return Ok(()) };
        let numbers: &[f64] = match value {
            Value::Number(number) | Value::OptionalNumber(Some(number)) => &[number],
            Value::Count(count) | Value::OptionalCount(Some(count)) => &[count as f64],
            Value::Point(point) => &point.to_array(),
            Value::Vector(vector) => &vector.to_array(),
            Value::OptionalNumber(None)
            | Value::OptionalCount(None)
            | Value::Seed(_)
            | Value::Switch(_) => &[],
        };
        numbers.iter().try_for_each(|&x| check(self.name, x, range.clone(), self.unit).map(drop))
    }
}
