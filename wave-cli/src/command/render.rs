//! `trochoid render`.

use crate::{adapter, output, scene, values};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use std::path::PathBuf;
use wave_core::glam::DVec3;
use wave_core::look::{Finish, Style, Tier, WaterKind};
use wave_io::Scene;
use wave_scene::{AnimationEncoder, FrameDesc, Offscreen, Renderer, Show, gpu};
use wgpu::TextureFormat;

/// Draws a scene to a PNG, a JPEG, an EXR or an animation
///
/// The options override the scene's own camera and look.
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = scene::help(), default_value = "ocean")]
    scene: PathBuf,
    /// A .png, a .jpg, a .gif, or an .exr of linear float32. With --frames, #### stands for a frame's number
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The time of the first frame, in seconds
    #[arg(long, value_name = "S", default_value_t = 0.0, allow_hyphen_values = true)]
    time: f64,
    /// Width and height, in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::size)]
    size: [u32; 2],
    /// Where the camera is, in metres
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    eye: Option<DVec3>,
    /// The point in the middle of the picture, in metres
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    target: Option<DVec3>,
    /// The vertical field of view, in degrees
    #[arg(long, value_name = "DEG", allow_hyphen_values = true)]
    fov: Option<f64>,
    /// Where the sun stands, in degrees
    #[arg(long, value_name = "AZIMUTH,ELEVATION", value_parser = values::sun, allow_hyphen_values = true)]
    sun: Option<[f32; 2]>,
    /// Draw this many times as wide and high, and shrink the picture, for smoother edges
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=4))]
    supersample: u32,
    /// How the water is shaded
    #[arg(long, value_parser = values::choice(Style::ALL), ignore_case = true)]
    style: Option<Style>,
    /// Draw a cartoon with this finish
    #[arg(long, value_parser = values::choice(Finish::ALL), ignore_case = true, conflicts_with = "style")]
    finish: Option<Finish>,
    /// The colours and clarity of the water
    #[arg(long, value_name = "KIND", value_parser = values::choice(WaterKind::ALL), ignore_case = true)]
    water: Option<WaterKind>,
    /// How hard it rains, in mm/h
    #[arg(long, value_name = "MM", allow_hyphen_values = true)]
    rain: Option<f32>,
    /// How much of the sky is cloud, from 0 to 1
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true)]
    clouds: Option<f32>,
    /// The water's quality tier
    #[arg(long, value_parser = values::choice(Tier::ALL), ignore_case = true)]
    tier: Option<Tier>,
    /// Show a debug view in place of the picture. position is in metres from the eye in an EXR
    #[arg(long, value_name = "NAME", value_parser = values::choice(&Show::all()[1..]), ignore_case = true)]
    debug: Option<Show>,
    /// Draw this many frames, as one animation or as numbered files
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Frames per second
    #[arg(long, value_name = "N", default_value_t = 30.0, allow_hyphen_values = true)]
    fps: f64,
}

pub fn run(args: Args) -> Result<()> {
    let encoder = AnimationEncoder::new(&args.output, args.size, args.frames, args.fps)?;
    ensure!(args.supersample == 1 || !encoder.is_float(), "supersample must be 1 for an EXR");
    let scene = args.scene()?;
    let size = args.size.map(|side| side.saturating_mul(args.supersample));
    let format =
        if encoder.is_float() { TextureFormat::Rgba32Float } else { TextureFormat::Rgba8Unorm };
    let adapter = gpu::best_adapter_for(format)?;
    Offscreen::check_size(&adapter.limits(), size)?;
    let mut frame = FrameDesc::new(scene.camera, size)?;
    (frame.show, frame.linear) = (args.debug.unwrap_or_default(), encoder.is_float());
    let assets = scene::assets(&scene)?;
    let mut state = scene::start(scene, args.time)?;
    let frames = args.frames.unwrap_or(1);
    let time_of = |index: u32| args.time + f64::from(index) / args.fps;
    state.sea.at(time_of(frames - 1))?;
    scene::advance(&mut state, args.time)?;

    adapter::announce(&adapter);
    let (device, queue) = gpu::open(&adapter)?;
    let mut renderer = Renderer::new(&device, &queue, format)?;
    renderer.set_assets(assets)?;
    let mut target = Offscreen::new(&renderer, size)?;
    let progress = progress_bar(frames)?;
    encoder.write(|index| {
        scene::advance(&mut state, time_of(index))?;
        target.draw(&mut renderer, &state, &frame)?;
        progress.inc(1);
        // A log gets no bar, but a line for each tenth.
        if frames > 1 && progress.is_hidden() && (index + 1) * 10 / frames > index * 10 / frames {
            output::note(format_args!("frame {} of {frames}", index + 1));
        }
        let (image, [width, height]) = (target.read_back()?, args.size);
        Ok(if args.supersample > 1 { image.thumbnail_exact(width, height) } else { image })
    })
}

impl Args {
    fn scene(&self) -> Result<Scene> {
        let mut scene = Scene::open(&self.scene)?;
        let Scene { camera, look, tier, sky, .. } = &mut scene;
        camera.eye = self.eye.unwrap_or(camera.eye);
        camera.target = self.target.unwrap_or(camera.target);
        camera.fov = self.fov.unwrap_or(camera.fov);
        [sky.sun_azimuth, sky.sun_elevation] =
            self.sun.unwrap_or([sky.sun_azimuth, sky.sun_elevation]);
        sky.cloud_cover = self.clouds.unwrap_or(sky.cloud_cover);
        sky.check()?;
        look.style = self.style.unwrap_or(look.style);
        if let Some(finish) = self.finish {
            (look.style, look.cartoon.finish) = (Style::Cartoon, finish);
        }
        self.water.iter().for_each(|kind| kind.apply(&mut look.realistic, &mut look.cartoon));
        look.effects.rain = self.rain.unwrap_or(look.effects.rain);
        look.check()?;
        *tier = self.tier.unwrap_or(*tier);
        Ok(scene)
    }
}

fn progress_bar(frames: u32) -> Result<ProgressBar> {
    if frames == 1 {
        return Ok(ProgressBar::hidden());
    }
    let style = ProgressStyle::with_template("{wide_bar} frame {pos} of {len}, {eta} left")?;
    let bar = ProgressBar::new(frames.into()).with_style(style);
    bar.tick();
    Ok(bar)
}
