//! One way to ask for samples, whether the CPU or a GPU answers.

use crate::gpu;
use anyhow::Result;
use wave_core::glam::DVec2;
use wave_core::{Sample, Simd, Surface};
use wave_gpu::{Sampler, SamplerStage};
use wgpu::{Adapter, DownlevelFlags};

pub enum Engine {
    Cpu(Simd),
    Gpu(Box<Sampler>),
}

/// The stages that an adapter can sample in, the quickest first. There is at least one.
pub fn stages(adapter: &Adapter) -> &'static [SamplerStage] {
    if adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::COMPUTE_SHADERS) {
        &[SamplerStage::Compute, SamplerStage::Vertex]
    } else {
        &[SamplerStage::Vertex]
    }
}

impl Engine {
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
