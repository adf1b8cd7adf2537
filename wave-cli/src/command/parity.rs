//! `trochoid parity`.

use crate::{output, scene};
use anyhow::{Result, ensure};
use std::io::Write;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::thread;
use wave_scene::gpu;
use wave_scene::parity::random::{self, Tally};
use wave_scene::parity::{self, Report};
use wave_scene::sampling::{self, Engine};

/// Counts the samples that differ from the CPU's, on every adapter and back end
///
/// Exits with 1 if any does.
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = scene::help(), default_value = "ocean")]
    scene: PathBuf,
    /// In place of a scene, take this many samples of random seas, coasts, tides and wakes, such as 1e9
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "scene")]
    samples: Option<u64>,
    /// The seed of the first random sea
    #[arg(long, value_name = "N", default_value_t = 0, requires = "samples")]
    seed: u64,
}

fn count(text: &str) -> Result<u64, String> {
    let number =
        text.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && (1.0..=1e12).contains(it));
    number.map(|whole| whole as u64).ok_or("must be a whole number from 1 to 1e12".into())
}

pub fn run(args: Args) -> Result<()> {
    let Some(samples) = args.samples else {
        let (sea, adapters) = (scene::sea(&args.scene)?, gpu::adapters()?);
        return print(parity::check(&sea, &adapters)?.map(line), "the scalar CPU's");
    };
    let adapters = gpu::adapters()?;
    let lines = check_random(&adapters, random::cases(samples, args.seed))?.into_iter().map(
        |(name, tally)| {
            let first = tally
                .first_seed
                .map(|seed| format!(", first with --seed {seed}"))
                .unwrap_or_default();
            (
                format!("{} of {} samples differ: {name}{first}", tally.differing, tally.samples),
                tally.differing == 0,
            )
        },
    );
    print(lines, "the CPU's")
}

/// Shares the cases among the CPU's threads, since the CPU is the slower side.
fn check_random(
    adapters: &[wgpu::Adapter],
    cases: impl Iterator<Item = (u64, usize)> + Clone + Send,
) -> Result<Vec<(String, Tally)>> {
    let mut stages = Vec::new();
    for adapter in adapters {
        let opened = gpu::open(adapter)?;
        stages.extend(
            sampling::stages(adapter).iter().map(|&stage| (adapter, stage, opened.clone())),
        );
    }
    let names = stages.iter().map(|(adapter, stage, _)| sampling::stage_name(adapter, *stage));
    let results = Mutex::new(Vec::from_iter(names.map(|name| (name, Tally::default()))));
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let (threads, cases) = (cases.clone().take(threads).count(), Mutex::new(cases));
    // wgpu gives up on an OpenGL context that another thread holds for a few seconds.
    let is_serial = adapters.iter().any(|it| it.get_info().backend == wgpu::Backend::Gl);
    let work = || -> Result<()> {
        let engines = stages.iter().map(|(_, stage, (device, queue))| {
            Ok(Engine::Gpu(wave_gpu::Sampler::new(device, queue, *stage)?.into()))
        });
        let mut engines = engines.collect::<Result<Vec<_>>>()?;
        while let Some(case) = cases.lock().ok().and_then(|mut cases| cases.next()) {
            let tallies = random::check_case(case, &mut engines)?;
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results.iter_mut().zip(tallies).for_each(|(sum, tally)| sum.1 = sum.1.and(tally));
        }
        Ok(())
    };
    // After an error the other threads find no case left.
    let work = || work().inspect_err(|_| _ = cases.lock().map(|mut cases| cases.by_ref().count()));
    thread::scope(|scope| {
        let workers =
            Vec::from_iter((0..if is_serial { 1 } else { threads }).map(|_| scope.spawn(work)));
        workers
            .into_iter()
            .try_for_each(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })?;
    Ok(results.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Prints each engine's line, and fails unless all have passed.
fn print(lines: impl Iterator<Item = (String, bool)>, reference: &str) -> Result<()> {
    let mut failures = 0;
    for (line, same) in lines {
        failures += usize::from(!same);
        match output::print(|out| writeln!(out, "{line}")) {
            // The exit status is the answer, so it must not depend on who reads the lines.
            Err(error) if output::is_closed_pipe(&error) => {}
            printed => printed?,
        }
    }
    ensure!(failures == 0, "{failures} of the above did not give {reference} bits");
    Ok(())
}

/// An engine's line of output, and whether it passed.
fn line(Report { engine, samples, differing, .. }: Report) -> (String, bool) {
    match differing {
        Ok(count) => (format!("{count} of {samples} samples differ: {engine}"), count == 0),
        Err(error) => (format!("not checked: {engine}: {error}"), false),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wave_core::Sample;

    #[test]
    fn one_differing_bit_or_a_broken_adapter_fails() {
        let report = |name: &str, got, wanted| line(Report::new(name.into(), got, wanted));
        let wanted = vec![Sample::default(); 3];
        let mut got = wanted.clone();
        assert_eq!(
            report("A", Ok(got.clone()), &wanted),
            ("0 of 3 samples differ: A".into(), true)
        );
        got[0].velocity.z = -0.0;
        got[2].folded = true;
        assert_eq!(report("A", Ok(got), &wanted), ("2 of 3 samples differ: A".into(), false));
        let error = wave_scene::Error::from(wave_io::Scene::parse("", "").unwrap_err());
        let line = format!("not checked: A: {error}");
        assert_eq!(report("A", Err(error), &wanted), (line, false));
    }
}
