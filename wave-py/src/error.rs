//! Turns the crates' errors into Python's exceptions.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::fmt::Display;
use std::io;
use wave_scene::ErrorKind;

pyo3::create_exception!(
    trochoid,
    GpuError,
    PyRuntimeError,
    "There is no usable GPU, or it failed. Only drawing, parity and engine=\"gpu\" need one."
);

pub struct Error(PyErr);

pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    pub fn value(message: impl Display) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }

    pub fn gpu(message: impl Display) -> Self {
        Self(GpuError::new_err(message.to_string()))
    }

    /// The `OSError` for this kind of failure.
    fn os(kind: io::ErrorKind, message: impl Display) -> Self {
        Self(io::Error::new(kind, message.to_string()).into())
    }
}

/// The message without the name and number of the outer list's item, for when that number would
/// mislead: the list has one item, or is one job's part of the user's array.
pub fn unnumbered(error: &wave_core::Error) -> String {
    let inner = error.inner_item().map(|(list, index)| format!("{list} {}: ", index + 1));
    format!("{}{} {}", inner.unwrap_or_default(), error.field(), error.rule())
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<wave_core::Error> for Error {
    fn from(error: wave_core::Error) -> Self {
        match error.item() {
            Some(("point", _)) => Self::value(format_args!("points: {}", unnumbered(&error))),
            Some(("body", _)) => Self::value(unnumbered(&error)),
            _ => Self::value(error),
        }
    }
}

impl From<wave_io::Error> for Error {
    fn from(error: wave_io::Error) -> Self {
        match error.io_kind() {
            Some(kind) => Self::os(kind, error),
            None => Self::value(error),
        }
    }
}

impl From<wave_scene::Error> for Error {
    fn from(error: wave_scene::Error) -> Self {
        match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::OutOfMemory => Self::value(error),
            ErrorKind::Io(kind) => Self::os(kind, error),
            _ => Self::gpu(error),
        }
    }
}

impl From<numpy::AsSliceError> for Error {
    fn from(error: numpy::AsSliceError) -> Self {
        Self::value(error)
    }
}

/// The value that `word` names among an argument's choices.
pub fn choose<T: Copy>(argument: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    choices.iter().find(|(name, _)| *name == word).map(|(_, value)| *value).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
        Error::value(format_args!("{argument} must be one of {}, got {word:?}", names.join(", ")))
    })
}
