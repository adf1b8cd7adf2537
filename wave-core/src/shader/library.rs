//! The whole shader library.

use super::printer::Printer;
use crate::kernel::query;
use crate::kernel::sum::At;
use crate::kernel::value::Int;
use alloc::string::String;
use core::fmt;

/// A shading language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// WebGPU's and wgpu's.
    Wgsl,
}

/// The shader library. It is the same for every sea.
pub fn text(dialect: Dialect) -> String {
    let Dialect::Wgsl = dialect;
    let printer = &Printer::default();
    // A function is printed when it is first called. These calls themselves go nowhere.
    let any = Int::constant(printer, 0);
    for cutoff in [None, Some(any)] {
        let at = At { x: any, z: any, cutoff, half_depth: None };
        query::displacement(printer, at);
        query::height(printer, at);
        query::sample_rest(printer, at);
        query::sample(printer, at);
    }
    String::from(include_str!("prelude.wgsl")) + &printer.finished.take()
}

/// Writes [`text`].
pub fn write(dialect: Dialect, out: &mut impl fmt::Write) -> fmt::Result {
    out.write_str(&text(dialect))
}
