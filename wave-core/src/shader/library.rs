//! The whole shader library.

use super::printer::Printer;
use crate::kernel::sum::At;
use crate::kernel::value::Int;
use crate::kernel::{query, site};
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
    print(dialect, false)
}

/// [`text`], and the functions for seas with a site. Their host also supplies
/// `trochoid_texel(index)`, which returns that one of the site's [`texels`](super::texels).
pub fn site_text(dialect: Dialect) -> String {
    print(dialect, true)
}

fn print(dialect: Dialect, with_site: bool) -> String {
    let Dialect::Wgsl = dialect;
    let printer = &Printer::default();
    // A function is printed when it is first called. These calls themselves go nowhere.
    let any = Int::constant(printer, 0);
    for cutoff in [None, Some(any)] {
        let at = At::new(any, any, cutoff);
        query::displacement(printer, at);
        query::height(printer, at);
        query::sample_rest(printer, at);
        query::sample(printer, at);
    }
    if with_site {
        *printer.finished.borrow_mut() += include_str!("site.wgsl");
        let at = At { place: Some([any; 2]), ..At::new(any, any, Some(any)) };
        site::basin(printer, [any; 2]);
        site::query::place(printer, [any; 2]);
        site::query::displacement(printer, at);
        site::query::height(printer, at);
        site::query::sample_rest(printer, at);
        site::query::sample(printer, at);
    }
    String::from(include_str!("prelude.wgsl")) + &printer.finished.take()
}

/// Writes [`text`].
pub fn write(dialect: Dialect, out: &mut impl fmt::Write) -> fmt::Result {
    out.write_str(&text(dialect))
}
