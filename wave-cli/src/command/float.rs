//! `trochoid float`.

use crate::output::{self, Progress};
use crate::scene;
use anyhow::ensure;
use std::io::Write;
use std::path::PathBuf;
use wave_core::limits;
use wave_io::Scene;
use wave_io::body::Simulation;

/// Floats a scene's bodies from time 0
///
/// Prints the CSV time,body,x,y,z,qx,qy,qz,qw: each body's origin and rotation at the start and
/// after every step. Bodies are numbered from 0.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[arg(help = scene::help())]
    scene: PathBuf,
    /// How long to run, in seconds
    #[arg(long, value_name = "S")]
    duration: f64,
    /// The length of a step, in seconds
    #[arg(long, value_name = "S", default_value_t = 1.0 / 60.0)]
    step: f64,
    /// Print only every Nth step
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    every: u64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (duration, longest) = (args.duration, *limits::TIME.end());
    ensure!(
        (0.0..=longest).contains(&duration),
        "duration must be from 0 to {longest:e} s, got {duration}"
    );
    let scene = Scene::open(&args.scene)?;
    let sea = scene::build_sea(&scene)?;
    let mut simulation = Simulation::new(&scene, &sea, 0.0, args.step)?;
    ensure!(!scene.bodies.is_empty(), "{}: nothing floats: add a [[body]]", args.scene.display());
    simulation.notes().iter().for_each(output::note);

    // A step typed as 0.0166667 should still give sixty steps a second.
    let steps = (duration / args.step).round() as u64;
    let (mut outcome, mut progress) = (Ok(()), Progress::start());
    output::print(|out| {
        writeln!(out, "time,body,x,y,z,qx,qy,qz,qw")?;
        poses(out, &simulation)?;
        for step in 1..=steps {
            outcome = simulation.step(&sea);
            if outcome.is_err() {
                break;
            }
            if step % args.every == 0 {
                poses(out, &simulation)?;
            }
            progress.simulated(simulation.time(), duration);
        }
        Ok(())
    })?;
    Ok(outcome?)
}

fn poses(out: &mut output::Out, simulation: &Simulation) -> std::io::Result<()> {
    simulation.bodies.iter().enumerate().try_for_each(|(number, body)| {
        let (p, q) = (body.state.position, body.state.rotation);
        output::row(out, &[simulation.time(), number as f64, p.x, p.y, p.z, q.x, q.y, q.z, q.w])
    })
}
