//! `trochoid bench`.

use crate::{output, scene, shaders, values};
use anyhow::Result;
use serde_json::{Map, Value, json};
use std::hint::black_box;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use wave_core::glam::{DVec2, DVec3, dvec2, dvec3};
use wave_core::look::{Style, Tier};
use wave_core::{Sample, Simd, Surface};
use wave_io::Scene;
use wave_scene::{FrameDesc, Offscreen, Renderer, SceneState, gpu};

/// The least warm-up. A GPU's clock rises under load, and the first frames also compile pipelines
/// and accumulate foam.
const WARM_UP_FRAMES: u32 = 3;
const WARM_UP_TIME: Duration = Duration::from_millis(500);

/// Each frame moves time and the camera on by this much, in seconds and metres.
const TIME_STEP: f64 = 1.0 / 60.0;
const CAMERA_STEP: DVec3 = dvec3(-0.05, 0.0, -0.03);

/// Measures this machine's query and frame costs
///
/// Queries run on one thread. Each tier's passes are timed on the GPU while time and the camera move.
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = scene::help(), default_value = "ocean")]
    scene: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Width and height, in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = values::size)]
    size: [u32; 2],
    /// How the water is shaded
    #[arg(long, value_parser = values::choice(Style::ALL), ignore_case = true)]
    style: Option<Style>,
    /// Measure only this tier
    #[arg(long, value_parser = values::choice(Tier::ALL), ignore_case = true)]
    tier: Option<Tier>,
    /// How many frames each median is taken over
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    frames: u32,
    /// Use this folder's shaders, as `view --shaders` writes them, in place of the built-in ones
    #[arg(long, value_name = "FOLDER")]
    shaders: Option<PathBuf>,
}

/// Named costs, in the order in which they are printed.
type Costs = Vec<(&'static str, f64)>;

/// One tier's medians, in milliseconds. Without timestamps there are no passes and no totals.
struct FrameCosts {
    passes: Costs,
    water: Option<f64>,
    gpu: Option<f64>,
    /// From the start of recording until the GPU has finished.
    wall: f64,
    water_bytes: u64,
}

pub fn run(args: Args) -> Result<()> {
    let mut scene = Scene::open(&args.scene)?;
    scene.look.style = args.style.unwrap_or(scene.look.style);
    let adapter = gpu::best_adapter()?;
    Offscreen::check_size(&adapter.limits(), args.size)?;
    if cfg!(debug_assertions) {
        output::note("warning: this is a debug build, so the CPU's costs are too high");
    }
    let assets = scene::assets(&scene)?;
    let mut state = scene::state_at(scene, 0.0)?;
    let (waves, queries) = (state.surface()?.summary().waves, queries(&state.surface()?)?);

    let (device, queue) = gpu::open(&adapter)?;
    let mut renderer = Renderer::new(&device, &queue, wgpu::TextureFormat::Rgba8UnormSrgb)?;
    renderer.set_assets(assets)?;
    if let Some(folder) = &args.shaders {
        let texts = shaders::read(folder)?;
        renderer = renderer.with_shaders(&|name| texts.get(name).cloned())?;
    }
    renderer.start_timing()?;
    let mut tiers = Vec::new();
    for &(name, tier) in Tier::ALL.iter().filter(|(_, t)| args.tier.is_none_or(|only| only == *t)) {
        output::note(format_args!("Timing the {name} tier"));
        state.scene.tier = tier;
        tiers.push((name, frames(&mut renderer, &mut state, &args)?));
    }

    let (adapter, simd) = (gpu::name(&adapter), Simd::widest().name());
    let style = Style::ALL.iter().find(|(_, style)| *style == state.scene.look.style);
    let style = style.map_or("", |(name, _)| name);
    output::print(|out| {
        if args.json {
            let tiers: Map<_, _> =
                tiers.iter().map(|(name, cost)| (name.to_string(), cost.json())).collect();
            let report = json!({
                "waves": waves, "simd": simd, "query_ns": object(&queries),
                "adapter": adapter, "size": args.size, "style": style, "tiers": tiers,
            });
            return writeln!(out, "{report:#}");
        }
        writeln!(out, "Queries of {waves} waves on one thread with {simd}, in ns a point")?;
        queries.iter().try_for_each(|(name, cost)| {
            writeln!(out, "  {:24}{cost:10.1}", name.replace('_', " "))
        })?;
        let [width, height] = args.size;
        writeln!(out, "\nFrames of {width}x{height}, {style}, in ms, with {adapter}")?;
        table(out, &tiers)
    })
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Nanoseconds a point for each kind of query.
fn queries(surface: &Surface) -> Result<Costs> {
    let points: Vec<DVec2> =
        (0..4096).map(|i| dvec2((i % 64).into(), (i / 64).into()) * 1.7).collect();
    let (mut offsets, mut heights) = (vec![DVec3::ZERO; points.len()], vec![0.0; points.len()]);
    let mut samples = vec![Sample::default(); points.len()];
    let time = |query: &mut dyn FnMut(&[DVec2]) -> Result<(), wave_core::Error>| {
        let mut once = || {
            let start = Instant::now();
            query(black_box(&points))
                .map(|()| 1e9 * start.elapsed().as_secs_f64() / points.len() as f64)
        };
        (0..15)
            .map(|_| once())
            .collect::<Result<Vec<_>, _>>()
            .map(|costs| median(costs.into_iter()))
    };
    let singly = |points: &[DVec2], query: &dyn Fn(DVec2) -> f64| {
        black_box(points.iter().map(|&point| query(point)).sum::<f64>());
        Ok(())
    };
    Ok(vec![
        (
            "batch_displacement",
            time(&mut |at| surface.displacement_into(at, black_box(&mut offsets)))?,
        ),
        ("batch_height", time(&mut |at| surface.height_into(at, black_box(&mut heights)))?),
        ("batch_sample", time(&mut |at| surface.sample_into(at, black_box(&mut samples)))?),
        ("single_height", time(&mut |at| singly(at, &|point| surface.height(point)))?),
        (
            "single_sample",
            time(&mut |at| singly(at, &|point| black_box(surface.sample(point)).crest))?,
        ),
    ])
}

fn frames(renderer: &mut Renderer, state: &mut SceneState, args: &Args) -> Result<FrameCosts> {
    let (mut target, mut camera) = (Offscreen::new(renderer, args.size)?, state.scene.camera);
    let milliseconds = |time: Duration| 1e3 * time.as_secs_f64();
    let mut frame = || -> Result<(f64, Costs)> {
        state.advance_to(state.time() + TIME_STEP)?;
        camera.eye += CAMERA_STEP;
        camera.target += CAMERA_STEP;
        let (desc, start) = (FrameDesc::new(camera, args.size)?, Instant::now());
        target.draw(renderer, state, &desc)?;
        let wall = milliseconds(start.elapsed());
        Ok((
            wall,
            renderer.timings().iter().map(|&(name, time)| (name, milliseconds(time))).collect(),
        ))
    };
    frame()?;
    let (start, mut drawn) = (Instant::now(), 1);
    while drawn < WARM_UP_FRAMES || start.elapsed() < WARM_UP_TIME {
        frame()?;
        drawn += 1;
    }
    let steady: Vec<_> = (0..args.frames).map(|_| frame()).collect::<Result<_>>()?;

    let total = |counts: &dyn Fn(&str) -> bool| {
        let sum = |passes: &Costs| {
            passes.iter().filter(|(name, _)| counts(name)).fold(0.0, |sum, pass| sum + pass.1)
        };
        median(steady.iter().map(|(_, passes)| sum(passes)))
    };
    let names = names(steady.iter().map(|(_, passes)| passes));
    let timed = !names.is_empty();
    Ok(FrameCosts {
        passes: names.into_iter().map(|name| (name, total(&|pass| pass == name))).collect(),
        water: timed.then(|| total(&|pass| pass.starts_with("water"))),
        gpu: timed.then(|| total(&|_| true)),
        wall: median(steady.iter().map(|(wall, _)| *wall)),
        water_bytes: renderer.water_memory(),
    })
}

/// Every name in the lists, once, with the longest list's order.
fn names<'a>(lists: impl Iterator<Item = &'a Costs> + Clone) -> Vec<&'static str> {
    let mut names = Vec::new();
    for (name, _) in lists.clone().max_by_key(|list| list.len()).into_iter().chain(lists).flatten()
    {
        if !names.contains(name) {
            names.push(*name);
        }
    }
    names
}

fn object(costs: &Costs) -> Value {
    costs.iter().copied().collect()
}

impl FrameCosts {
    fn json(&self) -> Value {
        json!({
            "pass_ms": object(&self.passes), "water_ms": self.water, "gpu_ms": self.gpu,
            "wall_ms": self.wall, "water_bytes": self.water_bytes,
        })
    }
}

fn table(out: &mut output::Out, tiers: &[(&str, FrameCosts)]) -> io::Result<()> {
    let heads: String = tiers.iter().map(|(name, _)| format!("{name:>10}")).collect();
    writeln!(out, "  {:24}{heads}", "")?;
    let mut row = |name: &str, cell: &dyn Fn(&FrameCosts) -> Option<f64>| {
        let text = |frames| cell(frames).map_or("-".into(), |value| format!("{value:.3}"));
        let cells: String =
            tiers.iter().map(|(_, frames)| format!("{:>10}", text(frames))).collect();
        writeln!(out, "  {name:24}{cells}")
    };
    for name in names(tiers.iter().map(|(_, frames)| &frames.passes)) {
        row(name, &|frames| frames.passes.iter().find(|pass| pass.0 == name).map(|pass| pass.1))?;
    }
    row("all water passes", &|frames| frames.water)?;
    row("all passes", &|frames| frames.gpu)?;
    row("by the clock", &|frames| Some(frames.wall))?;
    row("water's memory, MB", &|frames| Some(frames.water_bytes as f64 / 1e6))
}
