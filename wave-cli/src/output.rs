//! Standard output and standard error.

use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use web_time::{Duration, Instant};

/// The time before the first line of progress, and between lines.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);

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

pub fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
}

/// Lines of progress on standard error. Quick work prints none.
pub struct Progress {
    printed: Instant,
}

impl Progress {
    pub fn start() -> Self {
        Self { printed: Instant::now() }
    }

    /// Prints `message` if a line is due.
    pub fn report(&mut self, message: impl Display) {
        if self.printed.elapsed() >= PROGRESS_INTERVAL {
            note(message);
            self.printed = Instant::now();
        }
    }

    /// Reports that bodies have been simulated for `done` of `total` seconds.
    pub fn simulated(&mut self, done: f64, total: f64) {
        self.report(format_args!("Simulating the bodies: {done:.0} of {total:.0} s"));
    }
}

/// Why the system could not read or write, if that is what went wrong.
pub fn io_kind(error: &anyhow::Error) -> Option<ErrorKind> {
    match error.downcast_ref().map(wave_scene::Error::kind) {
        Some(wave_scene::ErrorKind::Io(kind)) => Some(kind),
        _ => (error.downcast_ref().map(io::Error::kind))
            .or(error.downcast_ref().and_then(wave_io::Error::io_kind)),
    }
}

/// Whether the output's reader has closed the pipe, as `head` does. That is not a failure.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    io_kind(error) == Some(ErrorKind::BrokenPipe)
}
