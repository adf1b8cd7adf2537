//! An endless sandy bed.

use glam::{DVec3, Vec3};

use super::gpu::{self, Pipeline, Workshop};

/// `CELLS` and `PERIOD` in `ground.wgsl`.
const CELLS: u32 = 128;
const PERIOD: f64 = 512.0;

pub struct Ground(wgpu::RenderPipeline);

/// In x and z, the eye's place in the repeating pattern; in y, the ground's height above the eye.
pub fn origin(eye: DVec3, height: f64) -> Vec3 {
    DVec3::new(eye.x.rem_euclid(PERIOD), height - eye.y, eye.z.rem_euclid(PERIOD)).as_vec3()
}

impl Ground {
    pub fn new(shop: &Workshop, lighting: &wgpu::BindGroupLayout) -> Self {
        let pipeline = Pipeline {
            vertex: "place_ground",
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            fragment: "paint_ground",
            depth: Some(gpu::depth_test(wgpu::CompareFunction::Greater)),
            ..Default::default()
        };
        Self(shop.pipeline(&shop.module(&["lighting.wgsl", "ground.wgsl"]), &[lighting], pipeline))
    }

    /// The lighting must be bound as group 1.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.0);
        pass.draw(0..2 * (CELLS + 1), 0..CELLS);
    }
}
