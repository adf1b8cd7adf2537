//! What is thrown: a `TypeError` for a value of the wrong shape, and otherwise a `RangeError`.

use js_sys::{RangeError, TypeError};
use wasm_bindgen::JsValue;

pub type Result<T = ()> = std::result::Result<T, Error>;

pub struct Error(JsValue);

impl Error {
    pub fn of_type(message: &str) -> Self {
        Self(TypeError::new(message).into())
    }

    pub fn of_range(message: &str) -> Self {
        Self(RangeError::new(message).into())
    }

    /// The core's error about a value that has another name here.
    pub fn named(name: &str, error: &wave_core::Error) -> Self {
        Self::of_range(&format!("{name} {}", error.rule()))
    }
}

/// An exception from the caller's own code, such as a getter.
impl From<JsValue> for Error {
    fn from(thrown: JsValue) -> Self {
        Self(thrown)
    }
}

impl From<wave_core::Error> for Error {
    fn from(error: wave_core::Error) -> Self {
        let field = error.field();
        Self::of_range(&error.to_string().replacen(field, &camel_case(field), 1))
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        error.0
    }
}

/// A setting's name as JavaScript spells it: `maxAngle` for `max_angle`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut camel = String::from(words.next().unwrap_or_default());
    for mut letters in words.map(str::chars) {
        camel.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        camel.extend(letters);
    }
    camel
}
