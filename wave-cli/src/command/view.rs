//! `trochoid view`.

use crate::viewer::{self, Files};
use crate::{scene, values};
use std::path::PathBuf;
use wave_core::look::Tier;

/// Opens a scene in a window, with live controls
///
/// The scene's file is read again whenever it changes.
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = scene::help(), default_value = "ocean")]
    scene: PathBuf,
    /// The time to start at, in seconds
    #[arg(long, value_name = "S", default_value_t = 0.0, allow_hyphen_values = true)]
    time: f64,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// The window's width and height
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::size)]
    size: [u32; 2],
    /// Draw this tier at full size [default: the tier and size that hold the frame rate]
    #[arg(long, value_parser = values::choice(Tier::ALL), ignore_case = true)]
    tier: Option<Tier>,
    /// Use this folder's shaders, and reload them as they change. A new folder gets the built-in ones
    #[arg(long, value_name = "DIR")]
    shaders: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (files, mut session, assets) =
        Files::open(&args.scene, args.time, args.shaders.as_deref())?;
    (session.paused, session.tier) = (args.paused, args.tier);
    viewer::run(files, session, assets, args.size)
}
