//! The textures whose size follows the frame's.

use super::post::{Post, PostTargets};
use super::quality::Quality;
use super::sky::Backdrop;
use crate::gpu::{self, RenderContext, TextureTarget, TextureView};

/// The format of a G-buffer. `surface.wgsl` gives its bits.
pub const G_BUFFER: gpu::TextureFormat = gpu::TextureFormat::Rg32Uint;

/// What a camera draws into. Colour and depth can be sampled and copied.
pub struct Canvas {
    /// Radiance before exposure, as `Rgba16Float`.
    pub colour: TextureTarget,
    /// `Depth32Float`, reversed whatever the view's projection: 0 where there is only sky.
    pub depth: TextureView,
    pub g_buffer: TextureView,
}

impl Canvas {
    pub fn views(&self) -> [&TextureView; 2] {
        [&self.colour.view, &self.depth]
    }

    fn new(context: &RenderContext, label: &'static str, size: [u32; 2]) -> Self {
        let describe = |format| gpu::texture_desc(label, size, format);
        let [depth, g_buffer] =
            [gpu::DEPTH, G_BUFFER].map(|format| gpu::texture(&context.device, &describe(format)));
        Self { colour: TextureTarget::create(context, describe(gpu::HDR)), depth, g_buffer }
    }
}

pub struct Targets {
    /// The size of the scene, and that of the mirror and the backdrop.
    pub sizes: [[u32; 2]; 2],
    pub scene: Canvas,
    pub mirror: Canvas,
    pub backdrop: Backdrop,
    pub post: PostTargets,
}

impl Targets {
    pub fn sizes(size: [u32; 2], quality: &Quality) -> [[u32; 2]; 2] {
        let divisor = size[1].div_ceil(quality.reduced_rows);
        [size, size.map(|side| side.div_ceil(divisor))]
    }

    pub fn new(
        context: &RenderContext,
        sizes @ [size, reduced]: [[u32; 2]; 2],
        post: &Post,
    ) -> Self {
        let scene = Canvas::new(context, "scene", size);
        Self {
            sizes,
            mirror: Canvas::new(context, "mirror", reduced),
            backdrop: Backdrop::new(context, reduced, &scene.depth),
            post: post.targets(context, size, &scene.colour.view),
            scene,
        }
    }
}
