//! `trochoid waves`.

use crate::{output, scene};
use std::io::Write;
use std::path::PathBuf;

/// Lists the waves as evaluated, after snapping and budgeting
///
/// Prints the CSV kx,kz,omega,phase,amplitude,horizontal, in radians, metres and seconds.
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = scene::help())]
    scene: PathBuf,
    /// The time, in seconds, for a scene whose weather changes
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true)]
    time: f64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let sea = scene::sea(&args.scene)?;
    let surface = sea.at(args.time)?;
    output::print(|out| {
        writeln!(out, "kx,kz,omega,phase,amplitude,horizontal")?;
        surface.waves().try_for_each(|wave| {
            let k = wave.wave_vector;
            output::row(out, &[k.x, k.y, wave.omega, wave.phase, wave.amplitude, wave.horizontal])
        })
    })
}
