//! The copy of the host's scene that the water looks through.
//!
//! A texel holds colour and depth together, so one load gives both and they cannot disagree at an
//! edge, which is where ghosts come from.

use wgpu::{BindGroup, BindingResource, Texture, TextureView};

use super::filler::{Canvas, Filler};
use super::host::Host;
use super::workshop::{Cached, Workshop};
use crate::gpu;
use crate::recorder::Recorder;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg32Uint;

#[derive(Default)]
pub struct SceneCopy {
    pub texture: Cached<[u32; 2], Canvas>,
    /// By whether colour and depth are multisampled.
    pipeline: Cached<[bool; 2], (wgpu::BindGroupLayout, Filler)>,
    inputs: Cached<[Texture; 2], BindGroup>,
}

/// The depth of a texture that may have a stencil too.
pub fn depth_view(texture: &Texture) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        aspect: wgpu::TextureAspect::DepthOnly,
        ..Default::default()
    })
}

/// WGSL for `depth_at`, which reads a texel of `host_depth`. WebGL2 gives zeros for a depth texture
/// unless it is read through a sampler that does not filter, which is `depth_sampler`.
pub fn depth_reader(multisampled: bool) -> String {
    let (kind, read) = if multisampled {
        ("texture_multisampled_2d", "textureLoad(host_depth, texel, 0)")
    } else {
        ("texture_2d", "textureSampleLevel(host_depth, depth_sampler, uv, 0.0)")
    };
    format!(
        "alias Depth = {kind}<f32>;
        fn depth_at(texel: vec2i) -> f32 {{
            let uv = (vec2f(texel) + 0.5) / vec2f(textureDimensions(host_depth));
            return {read}.r;
        }}"
    )
}

/// A group of these textures, and then `depth_sampler`.
pub fn bind_with_depth(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    views: &[&TextureView],
) -> BindGroup {
    let nearest = device.create_sampler(&Default::default());
    let views = views.iter().copied().map(BindingResource::TextureView);
    gpu::bind(device, layout, views.chain([BindingResource::Sampler(&nearest)]))
}

impl SceneCopy {
    /// `divisor` must be the same each time.
    pub fn record(
        &mut self,
        shop: &Workshop,
        recorder: &mut Recorder,
        host: &Host,
        divisor: u32,
    ) -> TextureView {
        let device = &shop.device;
        let size = [host.colour.width(), host.colour.height()].map(|side| side.div_ceil(divisor));
        let texture = self.texture.get_or(size, |_| {
            shop.canvas(&shop.texture(gpu::describe("water scene", size, FORMAT)), 0, 0)
        });

        let multisampled = [host.colour, host.depth].map(|texture| texture.sample_count() > 1);
        let (layout, pipeline) = self.pipeline.get_or(multisampled, |_| {
            // Depth is bound as a plain float texture, because GL cannot load from a depth texture.
            let sample_type = wgpu::TextureSampleType::Float { filterable: false };
            let view_dimension = wgpu::TextureViewDimension::D2;
            let [colour, depth] = multisampled.map(|multisampled| wgpu::BindingType::Texture {
                sample_type,
                view_dimension,
                multisampled,
            });
            let layout = shop.layout(&[colour, depth, gpu::NEAREST]);
            let colour = if multisampled[0] { "texture_multisampled_2d" } else { "texture_2d" };
            let depth = depth_reader(multisampled[1]);
            let head = format!("alias Colour = {colour}<f32>; const DIVISOR = {divisor}; {depth}");
            let pipeline = shop.filler(&head, ["copy", "copy_scene"], Some(&layout), FORMAT);
            (layout, pipeline)
        });
        let inputs =
            self.inputs.get_or([host.colour.clone(), host.depth.clone()], |[colour, depth]| {
                bind_with_depth(
                    device,
                    layout,
                    &[&colour.create_view(&Default::default()), &depth_view(depth)],
                )
            });
        recorder.fill_canvas("water scene copy", pipeline, texture, Some(inputs));
        texture.view.clone()
    }
}
