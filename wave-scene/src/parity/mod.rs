//! The parity check: takes the same samples on each engine, and compares their bits with the scalar
//! CPU's.
//!
//! **Experimental.**

pub mod random;

use crate::error::Result;
use crate::sampling::{self, Engine};
use wave_core::cases::Generator;
use wave_core::glam::DVec2;
use wave_core::{Sample, Sea, Simd, Surface};

const YEAR: f64 = 365.25 * 86_400.0;
const TIMES: [f64; 4] = [0.0, 12.345, 100.0 * YEAR, -100.0 * YEAR];

/// Points at each time. Each is sampled as a world point and as a rest point.
const POINTS: usize = 2048;

/// How many bits of a sample are compared: thirteen numbers and two flags.
pub const SAMPLE_BITS: usize = 13 * 64 + 2;

/// How one engine did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The engine's name, for people.
    pub engine: String,
    /// How many samples were compared.
    pub samples: usize,
    /// How many of them differ, or why the engine gave none.
    pub differing: Result<usize>,
}

impl Report {
    /// Compares an engine's samples with the reference.
    pub fn new(engine: String, got: Result<Vec<Sample>>, wanted: &[Sample]) -> Self {
        let differing = got.map(|got| differences(&got, wanted).filter(|&bits| bits > 0).count());
        Self { engine, samples: wanted.len(), differing }
    }
}

/// Checks each SIMD level, and each stage of each adapter. The iterator does the work lazily.
pub fn check(sea: &Sea, adapters: &[wgpu::Adapter]) -> Result<impl Iterator<Item = Report>> {
    let wanted = samples(sea, Engine::Cpu(Simd::SCALAR))?;
    let cpus = simd_levels().map(|simd| (format!("CPU on {}", simd.name()), Ok(Engine::Cpu(simd))));
    let gpus = adapters.iter().flat_map(|adapter| {
        let engine = |&stage| (sampling::stage_name(adapter, stage), Engine::gpu(adapter, stage));
        sampling::stages(adapter).iter().map(engine)
    });
    Ok(cpus.chain(gpus).map(move |(name, engine)| {
        Report::new(name, engine.and_then(|engine| samples(sea, engine)), &wanted)
    }))
}

/// The SIMD levels that this CPU has, without the scalar reference.
pub fn simd_levels() -> impl Iterator<Item = Simd> {
    Simd::available().filter(|simd| simd.name() != Simd::SCALAR.name())
}

/// The check's samples, from one engine.
pub fn samples(sea: &Sea, mut engine: Engine) -> Result<Vec<Sample>> {
    pollster::block_on(samples_async(sea, async |surface, points, rest| {
        engine.sample(surface, points, rest)
    }))
}

/// The check's samples, from a function that takes the arguments of [`Engine::sample`].
pub async fn samples_async(
    sea: &Sea,
    mut sample: impl AsyncFnMut(&Surface, &[DVec2], bool) -> Result<Vec<Sample>>,
) -> Result<Vec<Sample>> {
    let mut random = Generator::new(0);
    let mut points: Vec<DVec2> = (0..POINTS).map(|_| random.point()).collect();
    if let Some(site) = sea.site() {
        points.extend(random.points_on(site, POINTS));
    }
    let mut samples = Vec::new();
    for time in TIMES {
        for rest in [false, true] {
            samples.extend(sample(&sea.at(time)?, &points, rest).await?);
        }
    }
    Ok(samples)
}

/// How many bits differ in each sample. Comparing floats would take −0 for 0.
pub fn differences(got: &[Sample], wanted: &[Sample]) -> impl Iterator<Item = u32> {
    let bits = |sample: &Sample| {
        let Sample { position, rest, normal, velocity, crest, folded, wet, residual, .. } = *sample;
        let vectors = [position, normal, velocity].into_iter().flat_map(|vector| vector.to_array());
        let numbers = vectors.chain([rest.x, rest.y, crest, residual]).map(f64::to_bits);
        numbers.chain([folded, wet].map(u64::from))
    };
    let pairs = got.iter().zip(wanted);
    pairs.map(move |(a, b)| bits(a).zip(bits(b)).map(|(a, b)| (a ^ b).count_ones()).sum())
}
