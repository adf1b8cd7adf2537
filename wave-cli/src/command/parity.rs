//! `trochoid parity`.

use crate::{output, scene};
use anyhow::{Result, ensure};
use std::io::Write;
use std::path::PathBuf;
use wave_scene::gpu;
use wave_scene::parity::{self, Report};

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
    let mut failures = 0;
    for report in parity::check(&sea, &adapters)? {
        let (line, same) = line(report);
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
