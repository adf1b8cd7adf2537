//! `trochoid sample`.

use crate::{output, scene};
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use wave_core::glam::DVec2;
use wave_core::{Physics, Sample, Simd};
use wave_io::Scene;
use wave_io::body::Simulation;
use wave_scene::gpu;
use wave_scene::sampling::{self, Engine};

/// Points in a batch. Each batch is printed before the next is sampled, to bound memory.
const BATCH: usize = 1 << 16;

/// Samples the surface at the points of a CSV file
///
/// Prints the CSV x,z,height,nx,ny,nz,vx,vy,vz,crest,folded,wet, a row for each point.
/// If the scene sets `start`, its bodies are floated from then, and the water has their wakes.
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = scene::help())]
    scene: PathBuf,
    /// A CSV file with the columns x and z, in metres, or - for standard input
    #[arg(long, value_name = "FILE")]
    points: PathBuf,
    /// The time, in seconds
    #[arg(long, value_name = "S", default_value_t = 0.0, allow_hyphen_values = true)]
    time: f64,
    /// Take the points as rest positions, and print where their water has moved to
    #[arg(long)]
    rest: bool,
    /// Sample on the GPU, which prints the same text
    #[arg(long)]
    gpu: bool,
}

pub fn run(args: Args) -> Result<()> {
    let mut scene = Scene::open(&args.scene)?;
    let sea = scene::build_sea(&scene)?;
    sea.at(args.time)?;
    let points = read_points(&args.points)?;
    if scene.start.is_none() || sea.physics() == Physics::V1 {
        scene.bodies.clear();
    }
    let mut world = Simulation::for_picture(&scene, &sea, args.time)?;
    world.advance_to(&sea, args.time)?;
    let is_disturbed = world.world().disturbances().events().len() > 0;
    let surface = if is_disturbed { world.surface(&sea, args.time)? } else { sea.at(args.time)? };
    let mut engine = if args.gpu {
        let adapter = gpu::best_adapter()?;
        output::note(format_args!("Sampling with {}", gpu::name(&adapter)));
        Engine::gpu(&adapter, sampling::stages(&adapter)[0])?
    } else {
        Engine::Cpu(Simd::widest())
    };

    output::print(|out| writeln!(out, "x,z,height,nx,ny,nz,vx,vy,vz,crest,folded,wet"))?;
    for points in points.chunks(BATCH) {
        let samples = engine.sample(&surface, points, args.rest)?;
        output::print(|out| samples.iter().try_for_each(|sample| output::row(out, &row(sample))))?;
    }
    Ok(())
}

fn read_points(path: &Path) -> Result<Vec<DVec2>> {
    if path == "-" {
        return wave_io::points::read(io::stdin().lock()).context("standard input");
    }
    Ok(wave_io::points::load(path)?)
}

fn row(sample: &Sample) -> [f64; 12] {
    let Sample { position: p, normal: n, velocity: v, crest, folded, wet, .. } = *sample;
    [p.x, p.z, p.y, n.x, n.y, n.z, v.x, v.y, v.z, crest, folded.into(), wet.into()]
}
