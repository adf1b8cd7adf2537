//! Turns the crates' errors into Python's exceptions.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::fmt::Display;

pyo3::create_exception!(
    trochoid,
    GpuError,
    PyRuntimeError,
    "There is no GPU adapter, or it failed. Only drawing, parity and engine=\"gpu\" need one."
);

pub struct Error(PyErr);

pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    pub fn value(message: impl Display) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }

    pub fn gpu(message: impl Display) -> Self {
        Self(GpuError::new_err(format!("{message:#}")))
    }

    /// A system's failure is the `OSError` of its kind, and refused content is a `ValueError`.
    pub fn file(error: &wave_io::Error, message: impl Display) -> Self {
        match error.io_kind() {
            Some(kind) => Self(std::io::Error::new(kind, message.to_string()).into()),
            None => Self::value(message),
        }
    }

    /// For text that this package wrote, whose lines mean nothing to the user.
    pub fn of_own_text(error: wave_io::Error) -> Self {
        Self::file(&error, error.message().trim_start_matches("body 1: "))
    }
}

/// The message without its list's name and number: for a list of one, or a part of a longer one.
pub fn unnumbered(error: &wave_core::Error) -> String {
    let message = error.to_string();
    match message.split_once(": ").filter(|_| error.item().is_some()) {
        Some((_, rest)) => rest.to_owned(),
        None => message,
    }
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
        Self::file(&error, &error)
    }
}

impl From<numpy::AsSliceError> for Error {
    fn from(error: numpy::AsSliceError) -> Self {
        Self::value(error)
    }
}

/// The meaning of a word that an argument may be.
pub fn choose<T: Copy>(argument: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    choices.iter().find(|(name, _)| *name == word).map(|(_, meaning)| *meaning).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
        Error::value(format_args!("{argument} must be one of {}, got {word:?}", names.join(", ")))
    })
}
