//! `trochoid parity`.

use crate::engine::{self, Engine};
use crate::{gpu, output, scene};
use anyhow::{Result, ensure};
use std::io::Write;
use std::path::PathBuf;
use wave_core::glam::{DVec2, dvec2};
use wave_core::{Sample, Sea, Simd};

const YEAR: f64 = 365.25 * 86_400.0;
const TIMES: [f64; 4] = [0.0, 12.345, 100.0 * YEAR, -100.0 * YEAR];

/// Points at each time. Each is asked for as a world point and as a rest point.
const POINTS: u32 = 2048;

/// Counts the samples that differ from the CPU's, on every adapter and back end
///
/// Exits with 1 if any does.
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = scene::help(), default_value = "ocean")]
    scene: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let sea = scene::sea(&args.scene)?;
    let adapters = gpu::adapters()?;
    let wanted = answers(&sea, Engine::Cpu(Simd::SCALAR))?;

    let levels = Simd::available().filter(|simd| simd.name() != Simd::SCALAR.name());
    let cpus = levels.map(|simd| (format!("CPU on {}", simd.name()), Ok(Engine::Cpu(simd))));
    let gpus = adapters.iter().flat_map(|adapter| {
        engine::stages(adapter).iter().map(move |&stage| {
            let stage_name = format!("{stage:?}").to_lowercase();
            (format!("{}, {stage_name} stage", gpu::name(adapter)), Engine::gpu(adapter, stage))
        })
    });

    let mut failures = 0;
    for (name, engine) in cpus.chain(gpus) {
        let (line, same) = verdict(&name, engine.and_then(|engine| answers(&sea, engine)), &wanted);
        failures += usize::from(!same);
        match output::print(|out| writeln!(out, "{line}")) {
            // The exit status is the answer, so it must not depend on who reads the lines.
            Err(error) if output::is_closed_pipe(&error) => {}
            printed => printed?,
        }
    }
    ensure!(failures == 0, "{failures} of the above did not give the scalar CPU's bits");
    Ok(())
}

fn answers(sea: &Sea, mut engine: Engine) -> Result<Vec<Sample>> {
    // A spiral from 1 m out to 10,000 km, which turns by the golden angle.
    let spiral =
        |i: f64| DVec2::from_angle(2.399_963 * i) * 1e7_f64.powf(i / f64::from(POINTS - 1));
    let mut points: Vec<DVec2> = (0..POINTS).map(f64::from).map(spiral).collect();
    if let Some(site) = sea.site() {
        // As many again, spread evenly over the map and over each lake and river.
        let grid = site.grid();
        let map = [grid.origin, grid.origin + grid.extent()];
        let areas: Vec<_> = site.basins().map(|basin| site.bounds(basin).unwrap_or(map)).collect();
        points.extend(areas.iter().cycle().zip(0..POINTS).map(|(&[least, most], i)| {
            least + (most - least) * (dvec2(0.754_877_666, 0.569_840_291) * f64::from(i)).fract()
        }));
    }
    let mut samples = Vec::new();
    for time in TIMES {
        for rest in [false, true] {
            samples.extend(engine.sample(&sea.at(time)?, &points, rest)?);
        }
    }
    Ok(samples)
}

/// An engine's line of the report, and whether it passed.
fn verdict(name: &str, got: Result<Vec<Sample>>, wanted: &[Sample]) -> (String, bool) {
    match got {
        Ok(got) => {
            let differing = got.iter().zip(wanted).filter(|(a, b)| bits(a) != bits(b)).count();
            (format!("{differing} of {} samples differ: {name}", wanted.len()), differing == 0)
        }
        Err(error) => (format!("not checked: {name}: {error:#}"), false),
    }
}

/// Comparing floats would take −0 for 0.
fn bits(sample: &Sample) -> impl PartialEq {
    let Sample { position, rest, normal, velocity, crest, folded, wet, residual, .. } = *sample;
    let vectors = [position, normal, velocity].map(|vector| vector.to_array().map(f64::to_bits));
    (vectors, [rest.x, rest.y, crest, residual].map(f64::to_bits), folded, wet)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_differing_bit_or_a_broken_adapter_fails() {
        let wanted = vec![Sample::default(); 3];
        let mut got = wanted.clone();
        assert_eq!(
            verdict("A", Ok(got.clone()), &wanted),
            ("0 of 3 samples differ: A".into(), true)
        );
        got[0].velocity.z = -0.0;
        got[2].folded = true;
        assert_eq!(verdict("A", Ok(got), &wanted), ("2 of 3 samples differ: A".into(), false));
        let lost = Err(anyhow::anyhow!("lost"));
        assert_eq!(verdict("A", lost, &wanted), ("not checked: A: lost".into(), false));
    }
}
