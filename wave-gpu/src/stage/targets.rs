//! The textures whose size follows the frame's.

use crate::gpu::TextureView;

use super::post::{Post, PostTargets};
use super::sky::{Backdrop, SkyRenderer};
use crate::gpu;

/// Colour and depth that a camera draws into. Both can be sampled and copied.
pub struct Canvas {
    /// Radiance before exposure, as `Rgba16Float`.
    pub colour: TextureView,
    /// `Depth32Float`, reversed whatever the view's projection: 0 where there is only sky.
    pub depth: TextureView,
}

impl Canvas {
    pub fn views(&self) -> [&TextureView; 2] {
        [&self.colour, &self.depth]
    }

    fn new(device: &gpu::Device, label: &'static str, size: [u32; 2]) -> Self {
        let [colour, depth] = [gpu::HDR, gpu::DEPTH]
            .map(|format| gpu::texture(device, &gpu::texture_desc(label, size, format)));
        Self { colour, depth }
    }
}

pub struct Targets {
    pub size: [u32; 2],
    pub scene: Canvas,
    pub mirror: Canvas,
    pub backdrop: Backdrop,
    pub post: PostTargets,
}

impl Targets {
    pub fn new(device: &gpu::Device, size: [u32; 2], sky: &SkyRenderer, post: &Post) -> Self {
        let scene = Canvas::new(device, "scene", size);
        // Clouds are soft and reflections are rippled, so past 720 rows neither needs every pixel.
        let divisor = size[1].div_ceil(720);
        let reduced = size.map(|side| side.div_ceil(divisor));
        Self {
            size,
            mirror: Canvas::new(device, "mirror", reduced),
            backdrop: sky.backdrop(device, reduced),
            post: post.targets(device, size, &scene.colour),
            scene,
        }
    }
}
