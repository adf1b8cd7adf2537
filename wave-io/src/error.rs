//! The crate's one error: what is wrong, in which file and on which line.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// A file that could not be read or written, or input that was refused. It prints as, for example,
/// `calm.toml:7: wave 2: amplitude must be from 0 to 50 m, got -1`.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    path: Option<PathBuf>,
    line: Option<usize>,
    message: String,
    io_kind: Option<io::ErrorKind>,
}

/// The kind of an [`Error`], for code that handles errors without reading their messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The operating system could not read or write a file. [`Error::io_kind`] says why.
    Io,
    /// The input was refused: it is malformed, ambiguous, out of range or past a limit.
    InvalidInput,
}

impl Error {
    /// Whether the system failed or the input was refused.
    pub fn kind(&self) -> ErrorKind {
        if self.io_kind.is_some() { ErrorKind::Io } else { ErrorKind::InvalidInput }
    }

    /// The file at fault, unless the text came from memory. For a fault in a file that a scene
    /// names, this is the scene's, and the message names the other.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the file and line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Why the system could not read or write a file. `None` means that its content was refused.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { path: None, line: None, message: message.to_string(), io_kind: None }
    }

    /// `verb` is what failed: "read" or "write".
    pub(crate) fn io(verb: &str, cause: &io::Error) -> Self {
        Self { io_kind: Some(cause.kind()), ..Self::new(format_args!("cannot {verb}: {cause}")) }
    }

    /// This error as the reason why `context` failed, in the file that named the faulty one.
    pub(crate) fn reason_for(self, context: impl fmt::Display) -> Self {
        Self { io_kind: self.io_kind, ..Self::new(format_args!("{context}: {self}")) }
    }

    /// This error with its file and line moved into its message, so that it can be given others.
    pub(crate) fn nested(self) -> Self {
        Self { io_kind: self.io_kind, ..Self::new(&self) }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Sets the line to that of `text` that holds byte `offset`. Lines are counted only on failure, so
    /// reading stays linear.
    pub(crate) fn at_byte(self, text: &str, offset: usize) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&i: &usize| {
            bytes[i] == b'\n' || (bytes[i] == b'\r' && bytes.get(i + 1) != Some(&b'\n'))
        };
        self.on_line(1 + (0..offset.min(bytes.len())).filter(ends_line).count())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(f, "{}:{line}: ", path.display())?,
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// A user's text for a message: cut short, with control characters escaped.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
