//! `trochoid info`.

use crate::{output, scene};
use serde_json::{Map, Value};
use std::io::Write;
use std::path::PathBuf;

/// Describes a sea: height, periods, steepness scale, lift, error bounds and hash
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = scene::help())]
    scene: PathBuf,
    /// The time, in seconds, for a scene whose weather changes
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true)]
    time: f64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let sea = scene::sea(&args.scene)?;
    let surface = sea.at(args.time)?;
    let summary = surface.summary();
    let site = sea.site();
    let facts: [(&str, Value, &str); _] = [
        ("physics", sea.physics().number().into(), ""),
        ("waves", summary.waves.into(), ""),
        ("level", sea.level().into(), " m"),
        ("tide", surface.tide().into(), " m"),
        ("depth", sea.depth().into(), " m"),
        ("density", surface.density().into(), " kg/m³"),
        ("wind", surface.wind().to_array().to_vec().into(), " m/s"),
        ("current", surface.current().to_array().to_vec().into(), " m/s"),
        ("significant_height", summary.significant_height.into(), " m"),
        ("peak_period", summary.peak_period.into(), " s"),
        ("energy_period", summary.energy_period.into(), " s"),
        ("mean_period", summary.mean_period.into(), " s"),
        ("zero_crossing_period", summary.zero_crossing_period.into(), " s"),
        ("steepness_scale", summary.steepness_scale.into(), ""),
        ("lift", summary.lift.into(), " m"),
        ("displacement_error", summary.displacement_error.into(), " m"),
        ("height_error", summary.height_error.into(), " m"),
        ("lakes", site.map_or(0, |site| site.desc().lakes.len()).into(), ""),
        ("rivers", site.map_or(0, |site| site.desc().rivers.len()).into(), ""),
        ("falls", site.map_or(0, |site| site.falls().len()).into(), ""),
        ("site_nodes", site.map_or(0, |site| site.grid().size.iter().product()).into(), ""),
        (
            "site_bytes",
            site.map_or(0, |site| size_of_val(wave_core::shader::texels(site))).into(),
            "",
        ),
        // As text, because many readers of JSON would round a number of 64 bits.
        ("hash", format!("{:016x}", sea.hash()).into(), ""),
    ];
    output::print(|out| {
        if args.json {
            let object: Map<_, _> = facts.into_iter().map(|(k, v, _)| (k.to_owned(), v)).collect();
            return writeln!(out, "{:#}", Value::Object(object));
        }
        facts.into_iter().try_for_each(|(name, value, unit)| {
            let text = match value {
                Value::Null => "deep".into(),
                Value::String(text) => text,
                number => format!("{number}{unit}"),
            };
            writeln!(out, "{:22}{text}", name.replace('_', " "))
        })
    })
}
