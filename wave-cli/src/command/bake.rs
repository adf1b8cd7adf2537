//! `trochoid bake`.

use crate::scene;
use std::path::PathBuf;

/// Bakes a scene's site, and saves the sea with its coast's maps for a game to ship
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = scene::help())]
    scene: PathBuf,
    /// The file to write. It loads as any saved sea does, or as `bake` in the scene's [site]
    #[arg(short, long)]
    output: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut scene = wave_io::Scene::open(&args.scene)?;
    // The bake that it names is the one that is out of date.
    scene.site.bake = None;
    Ok(wave_io::write_atomic(&args.output, scene::build_sea(&scene)?.to_baked_bytes())?)
}
