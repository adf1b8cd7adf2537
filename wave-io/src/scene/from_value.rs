//! The Rust types that a scene's values are read as.

use super::value::{Data, Value};
use crate::body::SharedMesh;
use glam::DVec3;

pub(super) trait FromValue: Sized {
    /// Completes "height must be ...".
    fn expected() -> String;

    /// Fails with the value of the wrong type, which in a list is one element.
    fn from_value(value: &Value) -> Result<Self, &Value>;
}

fn list<T: FromValue>(value: &Value) -> Result<Vec<T>, &Value> {
    value.as_list().ok_or(value)?.iter().map(T::from_value).collect()
}

impl FromValue for f64 {
    fn expected() -> String {
        "a number".into()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        match value.data {
            Data::Number(number) => Ok(number),
            Data::Unsigned(whole) => Ok(whole as f64),
            _ => Err(value),
        }
    }
}

impl FromValue for f32 {
    fn expected() -> String {
        f64::expected()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        f64::from_value(value).map(|wide| wide as f32)
    }
}

impl FromValue for bool {
    fn expected() -> String {
        "true or false".into()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        if let Data::Bool(flag) = value.data { Ok(flag) } else { Err(value) }
    }
}

impl FromValue for u64 {
    fn expected() -> String {
        "a whole number from 0 to 2⁶⁴ − 1".into()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        match value.data {
            Data::Unsigned(whole) => Ok(whole),
            // `64.0` is whole too, in the range where an f64 holds every integer.
            Data::Number(number) if number.fract() == 0.0 && (0.0..9e15).contains(&number) => {
                Ok(number as u64)
            }
            _ => Err(value),
        }
    }
}

impl FromValue for u32 {
    fn expected() -> String {
        "a whole number from 0 to 2³² − 1".into()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        u64::from_value(value)?.try_into().or(Err(value))
    }
}

impl FromValue for usize {
    fn expected() -> String {
        "a whole number that is not negative".into()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        u64::from_value(value)?.try_into().or(Err(value))
    }
}

impl FromValue for String {
    fn expected() -> String {
        "text in quotes".into()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        value.as_text().map(Self::from).ok_or(value)
    }
}

impl FromValue for SharedMesh {
    fn expected() -> String {
        "a mesh".into()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        if let Data::Mesh(mesh) = &value.data { Ok(mesh.clone()) } else { Err(value) }
    }
}

impl FromValue for Vec<f64> {
    fn expected() -> String {
        "a list of numbers".into()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        list(value)
    }
}

impl FromValue for Vec<Vec<f64>> {
    fn expected() -> String {
        "a list of lists of numbers".into()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        value.as_list().ok_or(value)?.iter().map(Vec::from_value).collect()
    }
}

impl<const N: usize> FromValue for [f64; N] {
    fn expected() -> String {
        format!("a list of {N} numbers")
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        list(value)?.try_into().or(Err(value))
    }
}

impl FromValue for DVec3 {
    fn expected() -> String {
        <[f64; 3]>::expected()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        <[f64; 3]>::from_value(value).map(Self::from)
    }
}

impl<const N: usize> FromValue for Vec<[f64; N]> {
    fn expected() -> String {
        format!("a list of lists, each of {N} numbers")
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        list(value)
    }
}

impl FromValue for [usize; 2] {
    fn expected() -> String {
        "a list of 2 whole numbers".into()
    }

    fn from_value(value: &Value) -> Result<Self, &Value> {
        match value.as_list() {
            Some([first, second]) => Ok([usize::from_value(first)?, usize::from_value(second)?]),
            _ => Err(value),
        }
    }
}
