//! An endless sandy bed.

use glam::{DVec3, Vec3};

use super::lit::Lit;
use crate::gpu::{self, GroupLayout, PipelineDesc};

/// `CELLS` in `ground.wgsl`, and `PERIOD` in `sand.wgsl`.
const CELLS: u32 = 128;
const PERIOD: f64 = 512.0;

pub struct Ground {
    pipeline: gpu::Pipeline,
    /// It has no textures of its own.
    nothing: gpu::BindGroup,
}

/// In x and z, the eye's place in the repeating pattern; in y, the ground's height above the eye.
pub fn origin(eye: DVec3, height: f64) -> Vec3 {
    DVec3::new(eye.x.rem_euclid(PERIOD), height - eye.y, eye.z.rem_euclid(PERIOD)).as_vec3()
}

impl Ground {
    pub fn new(lit: &Lit) -> Self {
        let drawn = PipelineDesc {
            vertex: "place_ground",
            topology: gpu::PrimitiveTopology::TriangleStrip,
            fragment: "write_ground",
            ..Default::default()
        };
        let layout = GroupLayout::new(Vec::new());
        Self {
            pipeline: Lit::deferred(&lit.module(lit.shader("ground.wgsl"), &layout), drawn),
            nothing: layout.bind(&lit.context.device, &[]),
        }
    }

    pub fn draw(&self, pass: &mut gpu::Pass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(1, &self.nothing);
        pass.draw(2 * (CELLS + 1), CELLS);
    }
}
