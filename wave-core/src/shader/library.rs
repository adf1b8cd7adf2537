//! The whole shader library.

use super::dialect::{Dialect, Type};
use super::helpers::Helpers;
use super::printer::Printer;
use crate::axes::{Axes, Handedness};
use crate::kernel::sum::At;
use crate::kernel::value::Int;
use crate::kernel::{query, site};
use alloc::format;
use alloc::string::String;
use core::fmt;

/// The shader library in one dialect, for one host. Its text is the same for every sea.
///
/// ```
/// use wave_core::axes::{Axes, Handedness, Up};
/// use wave_core::shader::{Dialect, Library};
///
/// let unreal = Axes::new(Up::Z, Handedness::Left, 0.01)?;
/// let text = Library::new(Dialect::Hlsl).site(true).axes(unreal).text();
/// assert!(text.contains("int3 trochoid_displacement(int2 rest)"));
/// # Ok::<(), wave_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Library {
    dialect: Dialect,
    site: bool,
    coasts: bool,
    disturbances: bool,
    axes: Axes,
    part: Part,
}

/// Which part of a [`Library`] to print.
///
/// An Unreal material puts the functions inside a struct, where FXC allows no other struct to be
/// defined. It therefore includes the types first, by themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The whole library.
    #[default]
    All,
    /// Its structs alone.
    Types,
    /// The rest, which must come after those structs.
    Functions,
}

impl Part {
    /// Every part, with its name.
    pub const ALL: &[(&str, Self)] =
        &[("all", Self::All), ("types", Self::Types), ("functions", Self::Functions)];
}

impl Library {
    /// The whole library for open water, in [`Axes::NATIVE`].
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            site: false,
            coasts: true,
            disturbances: false,
            axes: Axes::NATIVE,
            part: Part::All,
        }
    }

    /// Whether to add the functions for seas with a site. Their host also supplies
    /// `trochoid_texel(index)`, which returns that one of the site's [`texels`](super::texels).
    #[must_use]
    pub fn site(self, site: bool) -> Self {
        Self { site, ..self }
    }

    /// Whether a site's functions include coasts, as they do by default. Without them the text is
    /// shorter and quicker to compile, but is right only where [`Site::has_coast`](crate::site::Site::has_coast) is false.
    ///
    /// **Experimental.**
    #[must_use]
    pub fn coasts(self, coasts: bool) -> Self {
        Self { coasts, ..self }
    }

    /// Whether to add the functions that include wakes, splashes and placed waves. Their host also
    /// supplies `trochoid_disturbance_texel(index)`, which returns that one of the surface's
    /// [`disturbance_texels`](super::disturbance_texels).
    ///
    /// **Experimental.**
    #[must_use]
    pub fn disturbances(self, disturbances: bool) -> Self {
        Self { disturbances, ..self }
    }

    /// The axes and unit of every float that the text takes or returns. Its integers, the table and
    /// the maps are the same for every host.
    #[must_use]
    pub fn axes(self, axes: Axes) -> Self {
        Self { axes, ..self }
    }

    /// Which part to print. The default is all of it.
    #[must_use]
    pub fn part(self, part: Part) -> Self {
        Self { part, ..self }
    }

    /// Prints the library.
    pub fn text(&self) -> String {
        let printer = &Printer::new(self.dialect, self.part, self.coasts);
        let helpers = Helpers { printer, axes: self.axes };
        *printer.output.borrow_mut() = self.preamble();
        printer.define_operations();
        // A function is printed when it is first called. The calls made here are not printed.
        let any = Int::constant(printer, 0);
        for cutoff in [None, Some(any)] {
            let at = At::new(any, any, cutoff);
            query::displacement(printer, at);
            query::height(printer, at);
            query::sample_rest(printer, at);
            query::sample(printer, at);
        }
        helpers.define_for_open_water();
        if self.disturbances {
            printer.define_disturbed_queries(At::new(any, any, Some(any)));
            helpers.define_vertex("disturbed_", "disturbed_sample_rest");
        }
        if self.site {
            let at = At { map_position: Some([any; 2]), ..At::new(any, any, Some(any)) };
            site::basin(printer, [any; 2]);
            site::query::place(printer, [any; 2]);
            site::query::displacement(printer, at);
            site::query::height(printer, at);
            site::query::sample_rest(printer, at);
            site::query::sample(printer, at);
            site::query::breaker(printer, at);
            if self.coasts {
                site::query::surf_rest(printer, at);
            }
            helpers.define_for_site();
            if self.disturbances {
                printer.define_disturbed_queries(at);
                helpers.define_site_vertex("disturbed_");
            }
        }
        printer.output.take()
    }

    /// The comment that tells a host what to do, and what the dialect needs before any function.
    fn preamble(&self) -> String {
        let head = |name, inputs: &[&str]| {
            let inputs = inputs.iter().map(|&name| (name.into(), Type::Int(1)));
            let inputs = alloc::vec::Vec::from_iter(inputs);
            self.dialect.function_head(name, true, &inputs, &Type::Int(4))
        };
        let (row, texel) = (head("row", &["block", "row"]), head("texel", &["index"]));
        let disturbance = head(super::disturbances::HOST, &["index"]);
        let hosts = [(true, &row), (self.site, &texel), (self.disturbances, &disturbance)];
        let hosts = hosts.iter().filter(|host| host.0 && self.part != Part::Types);
        let prototypes: String = hosts
            .map(|(_, head)| {
                format!(
                    "{head};
"
                )
            })
            .collect();
        let (when, start) = match self.dialect {
            Dialect::Wgsl => ("Beside this text", String::new()),
            Dialect::Glsl => (
                "After its #version line and this text",
                format!("\nprecision highp float;\nprecision highp int;\n\n{prototypes}"),
            ),
            Dialect::Msl => (
                "Before this text, with a struct TrochoidHost that holds its buffers",
                "\n#include <metal_stdlib>\nusing namespace metal;\n".into(),
            ),
            Dialect::Hlsl | Dialect::Godot => ("Before this text", String::new()),
        };
        if self.part == Part::Types {
            let about = "// Trochoid's types, which come before its functions. Generated, so do not edit it.\n";
            return [about, &start].concat();
        }
        let (up, unit) = (self.axes.up(), self.axes.unit());
        let hand = if self.axes.handedness() == Handedness::Right { "right" } else { "left" };
        let open = format!(
            "\
// Trochoid's water surface. Generated from the kernel that the CPU runs, so do not edit it.
//
// {when}, the host defines
//
//     {row}
//
// which returns a row of the wave table, two blocks of 1,024. To draw, it calls trochoid_vertex with
// a trochoid_cutoff. Floats are the host's: {up:?} up, {hand}-handed, in units of {unit} m.
//
// trochoid_displacement, trochoid_height, trochoid_sample and trochoid_sample_rest give integers that
// are the same on every CPU and GPU. Each has a variant, ending in _filtered, that leaves out short
// waves. Integers are Y up and right-handed. Points and cutoffs are in grid units of 2^-12 m, and
// points wrap. Offsets, heights, velocities, crest factors and residuals are in units of 2^-16;
// normals in units of 2^-22. Heights are measured from the water's level.
"
        );
        let site = format!(
            "\
//
// For shores, lakes and rivers the host also defines
//
//     {texel}
//
// which returns a texel of the site's maps, and calls those functions with trochoid_site_ for
// trochoid_. They answer for the basin whose table is bound, so draw each basin by itself and drop the
// pixels that trochoid_site_basin gives to another. A `place` is a point's offset from the origin of
// the maps, in grid units. A cutoff of 0 leaves every wave in.
"
        );
        let disturbed = format!(
            "\
//
// For wakes, splashes and placed waves the host also defines
//
//     {disturbance}
//
// which returns a texel of the surface's disturbances, and calls those functions with disturbed_ before
// their last part, as in trochoid_disturbed_vertex. Each takes a cutoff.
"
        );
        let parts =
            [(true, open), (self.site, site), (self.disturbances, disturbed), (true, start)];
        parts.into_iter().filter_map(|(is_wanted, text)| is_wanted.then_some(text)).collect()
    }
}

impl fmt::Display for Library {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text())
    }
}
