//! Standard output and standard error.

use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

pub type Out = BufWriter<StdoutLock<'static>>;

/// Gives `write` a buffer on standard output. Unlike `println!`, a failure is an error, not a panic.
pub fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).context("cannot write to standard output")
}

/// Writes a row of CSV, each number with the fewest digits that read back to the same `f64`.
pub fn row(out: &mut Out, values: &[f64]) -> io::Result<()> {
    for (i, value) in values.iter().enumerate() {
        write!(out, "{}{value}", if i == 0 { "" } else { "," })?;
    }
    writeln!(out)
}

/// Tells the user something on standard error. Unlike `eprintln!`, it never panics.
pub fn note(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// Whether the reader of the output has merely had enough, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let of_file = error.downcast_ref().and_then(wave_io::Error::io_kind);
    error.downcast_ref().map(io::Error::kind).or(of_file) == Some(ErrorKind::BrokenPipe)
}
