//! The types that a scene's values are read as.

use std::ops::Range;
use toml::Spanned;
use toml::de::DeValue;

type Value<'a> = Spanned<DeValue<'a>>;

pub(super) trait FromToml: Sized {
    /// Completes "height must be ...".
    fn expected() -> String;

    /// Fails with the bytes that hold the misfit, which in a list is one element.
    fn from_toml(value: &Value<'_>) -> Result<Self, Range<usize>>;
}

fn integer(value: &Value<'_>) -> Option<i128> {
    let integer = value.get_ref().as_integer()?;
    i128::from_str_radix(integer.as_str(), integer.radix()).ok()
}

impl FromToml for f64 {
    fn expected() -> String {
        "a number".into()
    }

    fn from_toml(value: &Value<'_>) -> Result<Self, Range<usize>> {
        match value.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => integer(value).map(|whole| whole as f64),
        }
        .ok_or(value.span())
    }
}

impl FromToml for f32 {
    fn expected() -> String {
        f64::expected()
    }

    fn from_toml(value: &Value<'_>) -> Result<Self, Range<usize>> {
        f64::from_toml(value).map(|wide| wide as f32)
    }
}

impl FromToml for bool {
    fn expected() -> String {
        "true or false".into()
    }

    fn from_toml(value: &Value<'_>) -> Result<Self, Range<usize>> {
        value.get_ref().as_bool().ok_or(value.span())
    }
}

impl FromToml for u64 {
    fn expected() -> String {
        "a whole number from 0 to 2⁶⁴ − 1".into()
    }

    fn from_toml(value: &Value<'_>) -> Result<Self, Range<usize>> {
        // `64.0` is whole too, for as long as floats are still exact.
        let float = f64::from_toml(value).ok().filter(|f| f.fract() == 0.0 && f.abs() < 9e15);
        let whole = integer(value).or(float.map(|f| f as i128));
        whole.and_then(|whole| whole.try_into().ok()).ok_or(value.span())
    }
}

impl FromToml for usize {
    fn expected() -> String {
        "a whole number that is not negative".into()
    }

    fn from_toml(value: &Value<'_>) -> Result<Self, Range<usize>> {
        u64::from_toml(value)?.try_into().map_err(|_| value.span())
    }
}

impl FromToml for String {
    fn expected() -> String {
        "text in quotes".into()
    }

    fn from_toml(value: &Value<'_>) -> Result<Self, Range<usize>> {
        match value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Datetime(time) => Ok(time.to_string()),
            _ => Err(value.span()),
        }
    }
}

impl FromToml for Vec<f64> {
    fn expected() -> String {
        "a list of numbers".into()
    }

    fn from_toml(value: &Value<'_>) -> Result<Self, Range<usize>> {
        value.get_ref().as_array().ok_or(value.span())?.iter().map(f64::from_toml).collect()
    }
}

impl<const N: usize> FromToml for [f64; N] {
    fn expected() -> String {
        format!("a list of {N} numbers")
    }

    fn from_toml(value: &Value<'_>) -> Result<Self, Range<usize>> {
        Vec::from_toml(value)?.try_into().map_err(|_| value.span())
    }
}

impl<const N: usize> FromToml for Vec<[f64; N]> {
    fn expected() -> String {
        format!("a list of lists, each of {N} numbers")
    }

    fn from_toml(value: &Value<'_>) -> Result<Self, Range<usize>> {
        value.get_ref().as_array().ok_or(value.span())?.iter().map(<[f64; N]>::from_toml).collect()
    }
}

impl FromToml for [usize; 2] {
    fn expected() -> String {
        "a list of 2 whole numbers".into()
    }

    fn from_toml(value: &Value<'_>) -> Result<Self, Range<usize>> {
        match &value.get_ref().as_array().ok_or(value.span())?[..] {
            [first, second] => Ok([usize::from_toml(first)?, usize::from_toml(second)?]),
            _ => Err(value.span()),
        }
    }
}

impl FromToml for u32 {
    fn expected() -> String {
        "a whole number from 0 to 2³² − 1".into()
    }

    fn from_toml(value: &Value<'_>) -> Result<Self, Range<usize>> {
        u64::from_toml(value)?.try_into().map_err(|_| value.span())
    }
}
