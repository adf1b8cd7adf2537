//! The crate's one error: a kind for programs, and a message for people.

use std::{fmt, io};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument, a setting or a file's content was refused. The message names it and its rule.
    InvalidInput,
    /// The system could not read or write a file, for this reason.
    Io(io::ErrorKind),
    /// There is no GPU adapter, or none that can do what was asked.
    NoAdapter,
    /// The picture does not fit in the GPU's memory.
    OutOfMemory,
    /// The device was lost. Open a new one, and make the renderer and its targets again.
    DeviceLost,
    /// wgpu reported another failure, such as a shader that does not compile.
    Gpu,
}

/// Why a scene could not be drawn or a picture written. It prints as, for example,
/// `prop 2: pier.obj: cannot read: No such file or directory (os error 2)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// What sort of thing went wrong. Go by this, since messages may be reworded.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::InvalidInput, message)
    }

    pub(crate) fn gpu(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Gpu, message)
    }

    /// The same error, with `context` and a colon before its message.
    pub(crate) fn context(self, context: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{context}: {self}"))
    }
}

/// Returns an [`ErrorKind::InvalidInput`] with a formatted message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Error::invalid(format_args!($($message)+)));
        }
    };
}
pub(crate) use ensure;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<wave_core::Error> for Error {
    fn from(error: wave_core::Error) -> Self {
        Self::invalid(error)
    }
}

impl From<wave_io::Error> for Error {
    fn from(error: wave_io::Error) -> Self {
        Self::new(error.io_kind().map_or(ErrorKind::InvalidInput, ErrorKind::Io), error)
    }
}

impl From<wave_gpu::Error> for Error {
    fn from(error: wave_gpu::Error) -> Self {
        let kind =
            if error.is_device_lost() { ErrorKind::DeviceLost } else { ErrorKind::InvalidInput };
        Self::new(kind, error)
    }
}
