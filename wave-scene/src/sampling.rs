//! Samples a surface through one interface, on the CPU or on a GPU.
//!
//! **Experimental.**

use crate::error::Result;
use crate::gpu;
use wave_core::glam::DVec2;
use wave_core::{Sample, Simd, Surface};
use wave_gpu::{Sampler, SamplerStage};
use wgpu::{Adapter, DownlevelFlags};

/// What computes the samples.
#[non_exhaustive]
pub enum Engine {
    /// The CPU, at this SIMD level.
    Cpu(Simd),
    /// A GPU.
    Gpu(Box<Sampler>),
}

/// The shader stages that an adapter can sample in, fastest first. There is at least one.
pub fn stages(adapter: &Adapter) -> &'static [SamplerStage] {
    if adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::COMPUTE_SHADERS) {
        &[SamplerStage::Compute, SamplerStage::Vertex]
    } else {
        &[SamplerStage::Vertex]
    }
}

/// A stage of an adapter, for people.
pub fn stage_name(adapter: &Adapter, stage: SamplerStage) -> String {
    format!("{}, {} stage", gpu::name(adapter), format!("{stage:?}").to_lowercase())
}

impl Engine {
    /// Opens a device on `adapter`, to sample in one of its [`stages`].
    pub fn gpu(adapter: &Adapter, stage: SamplerStage) -> Result<Self> {
        let (device, queue) = gpu::open(adapter)?;
        Ok(Self::Gpu(Box::new(Sampler::new(&device, &queue, stage)?)))
    }

    /// Samples at world points, or at rest points if `rest` is set.
    pub fn sample(
        &mut self,
        surface: &Surface,
        points: &[DVec2],
        rest: bool,
    ) -> Result<Vec<Sample>> {
        let mut out = vec![Sample::default(); points.len()];
        match self {
            Self::Cpu(simd) => {
                let query = if rest { Surface::sample_rest_into } else { Surface::sample_into };
                query(&surface.clone().with_simd(*simd), points, &mut out)?;
            }
            Self::Gpu(sampler) => {
                let query = if rest { Sampler::sample_rest_into } else { Sampler::sample_into };
                query(sampler, surface, points, &mut out)?;
            }
        }
        Ok(out)
    }
}
