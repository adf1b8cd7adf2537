//! `trochoid shader`.

use crate::output;
use std::io::Write;
use wave_core::axes::{Axes, Handedness, Up};
use wave_core::shader::{Dialect, Library, Part};

/// Prints the generated shader library, which gives the CPU's bits
#[derive(clap::Args)]
pub struct Args {
    /// The shading language
    #[arg(long, ignore_case = true, default_value = "wgsl", value_parser = crate::values::choice(Dialect::ALL))]
    dialect: Dialect,
    /// Add the functions for shores, lakes and rivers
    #[arg(long)]
    site: bool,
    /// Leave coasts out of those, which suits sites of physics 1 and sites with no bed (experimental)
    #[arg(long, requires = "site")]
    no_coasts: bool,
    /// Add the functions for wakes, splashes and placed waves (experimental)
    #[arg(long)]
    disturbances: bool,
    /// Print only the structs, or only the functions that follow them
    #[arg(long, ignore_case = true, default_value = "all", value_parser = crate::values::choice(Part::ALL))]
    part: Part,
    /// The host's axis that points up
    #[arg(long, ignore_case = true, default_value = "y")]
    up: Axis,
    /// The handedness of the host's axes
    #[arg(long, ignore_case = true, default_value = "right")]
    handedness: Hand,
    /// The host's unit of length in metres: 0.01 for centimetres
    #[arg(long, value_name = "METRES", default_value_t = 1.0, allow_negative_numbers = true)]
    unit: f64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Axis {
    Y,
    Z,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Hand {
    Right,
    Left,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let up = match args.up {
        Axis::Y => Up::Y,
        Axis::Z => Up::Z,
    };
    let handedness = match args.handedness {
        Hand::Right => Handedness::Right,
        Hand::Left => Handedness::Left,
    };
    let axes = Axes::new(up, handedness, args.unit)?;
    let library = Library::new(args.dialect).site(args.site).disturbances(args.disturbances);
    let library = library.coasts(!args.no_coasts).axes(axes).part(args.part);
    output::print(|out| write!(out, "{library}"))
}
