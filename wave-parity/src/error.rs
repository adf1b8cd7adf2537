//! Refused input, and words that differ.

use crate::MAX_POSITIONS;
use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;
use wave_core::glam::DVec2;

/// Why a case could not be made, or did not pass.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The shader's words are not the CPU's.
    Differs(Box<Difference>),
    /// The words are too few or too many.
    ByteCount {
        /// How many bytes were given.
        got: usize,
        /// How many the case's words take.
        expected: usize,
    },
    /// There are no positions, or more than [`MAX_POSITIONS`].
    PositionCount(usize),
    /// A position or a sea was refused.
    Invalid(wave_core::Error),
}

/// The first word that differs from the CPU's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The case's [name](crate::ParityCase::name).
    pub case: String,
    /// The word's index, from 0. Each point has 16 words.
    pub index: usize,
    /// The shader's word.
    pub got: i32,
    /// The CPU's word.
    pub expected: i32,
    /// The library's function, such as `trochoid_site_sample`.
    pub function: String,
    /// The field, such as `normal.y`. It is `result` for a function that returns one integer, and
    /// `padding` for the zeros after the last field.
    pub field: String,
    /// Where the function was called, in metres.
    pub position: DVec2,
    /// How many words differ.
    pub differing: usize,
    /// How many words were compared.
    pub compared: usize,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { case, index, got, expected, function, field, differing, compared, .. } = self;
        let (colon, DVec2 { x, y: z }) = (if case.is_empty() { "" } else { ": " }, self.position);
        write!(
            f,
            "{case}{colon}{field} of {function} at ({x:.3}, {z:.3}) must be {expected}, got {got} \
             (words[{index}]; {differing} of {compared} differ)"
        )
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Differs(difference) => difference.fmt(f),
            Self::ByteCount { got, expected } => {
                write!(f, "words must be {expected} bytes, 64 for each point, got {got}")
            }
            Self::PositionCount(got) => {
                write!(f, "positions must number from 1 to {MAX_POSITIONS}, got {got}")
            }
            Self::Invalid(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}

impl From<wave_core::Error> for Error {
    fn from(error: wave_core::Error) -> Self {
        Self::Invalid(error)
    }
}
