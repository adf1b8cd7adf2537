//! What every pass of the water shares: the device, the shaders and group 0.

use wgpu::{AddressMode, BindGroup, BindGroupLayout, RenderPipeline, TextureFormat, TextureView};

use super::quality::Quality;
use super::shaders::Shaders;
use super::uniforms::Uniforms;
use crate::{Timer, gpu};

/// Clones share their GPU objects.
#[derive(Clone)]
pub struct Workshop {
    pub device: wgpu::Device,
    pub shaders: Shaders,
    pub quality: Quality,
    pub common: BindGroupLayout,
    samplers: [wgpu::Sampler; 3],
}

impl Workshop {
    pub fn new(device: &wgpu::Device, shaders: Shaders, quality: Quality) -> Self {
        use wgpu::SamplerBindingType::{Comparison, Filtering};
        let sampler = |mode, compare| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                compare,
                ..Default::default()
            })
        };
        let [filtering, comparison] = [Filtering, Comparison].map(wgpu::BindingType::Sampler);
        Self {
            common: gpu::layout(device, &[gpu::UNIFORM, filtering, filtering, comparison]),
            samplers: [
                sampler(AddressMode::ClampToEdge, None),
                sampler(AddressMode::Repeat, None),
                sampler(AddressMode::ClampToEdge, Some(wgpu::CompareFunction::LessEqual)),
            ],
            device: device.clone(),
            shaders,
            quality,
        }
    }

    /// A buffer for [`Uniforms`], and group 0 over it.
    pub fn common_group(&self) -> (wgpu::Buffer, BindGroup) {
        let buffer = self.uniform_buffer(size_of::<Uniforms>());
        let samplers = self.samplers.iter().map(wgpu::BindingResource::Sampler);
        let group = gpu::bind(
            &self.device,
            &self.common,
            [buffer.as_entire_binding()].into_iter().chain(samplers),
        );
        (buffer, group)
    }

    pub fn uniform_buffer(&self, bytes: usize) -> wgpu::Buffer {
        gpu::buffer(
            &self.device,
            bytes as u64,
            wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        )
    }

    /// A pipeline that runs `fragment` of a source over the whole of its target.
    pub fn filler(
        &self,
        head: &str,
        source: &str,
        fragment: &str,
        inputs: &[&BindGroupLayout],
        format: TextureFormat,
    ) -> RenderPipeline {
        let module = self.shaders.module(&self.device, head, &[source]);
        let pipeline =
            gpu::Pipeline { fragment, target: Some(format.into()), ..Default::default() };
        gpu::pipeline(&self.device, &module, &[&[&self.common], inputs].concat(), pipeline)
    }
}

/// Records the passes that prepare a frame.
pub struct Recorder<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub timer: Option<&'a mut Timer>,
    pub common: &'a BindGroup,
}

impl Recorder<'_> {
    /// Begins a pass that will cover the whole of `target`.
    pub fn pass(
        &mut self,
        name: &'static str,
        target: &TextureView,
        pipeline: &RenderPipeline,
    ) -> wgpu::RenderPass<'_> {
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &[Some(gpu::cleared(target))],
            timestamp_writes: self.timer.as_mut().and_then(|timer| timer.stamps(name)),
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, self.common, &[]);
        pass
    }

    /// A whole pass, which reads `inputs` as group 1. The shader sees `index` as its instance.
    pub fn fill(
        &mut self,
        name: &'static str,
        target: &TextureView,
        pipeline: &RenderPipeline,
        inputs: Option<&BindGroup>,
        index: u32,
    ) {
        let mut pass = self.pass(name, target, pipeline);
        pass.set_bind_group(1, inputs, &[]);
        pass.draw(0..3, index..index + 1);
    }
}

/// One mip level of one layer, to draw into or to read alone.
pub fn slice(texture: &wgpu::Texture, base_array_layer: u32, base_mip_level: u32) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2),
        base_mip_level,
        mip_level_count: Some(1),
        base_array_layer,
        array_layer_count: Some(1),
        ..Default::default()
    })
}

/// A texture whose mip levels are each blurred from the one before.
pub struct Pyramid {
    pub whole: TextureView,
    levels: Vec<(TextureView, BindGroup)>,
    shrink: RenderPipeline,
}

impl Pyramid {
    /// `shrink` is `shrink_clamped` or `shrink_tiled`.
    pub fn new(
        shop: &Workshop,
        label: &'static str,
        size: u32,
        mip_level_count: u32,
        format: TextureFormat,
        shrink: &str,
    ) -> Self {
        let layout = gpu::layout(&shop.device, &[gpu::PICTURE]);
        let whole = gpu::texture(
            &shop.device,
            &wgpu::TextureDescriptor { mip_level_count, ..gpu::describe(label, [size; 2], format) },
        );
        let level = |level| {
            let view = slice(whole.texture(), 0, level);
            let group = gpu::bind_textures(&shop.device, &layout, [&view]);
            (view, group)
        };
        Self {
            levels: (0..mip_level_count).map(level).collect(),
            shrink: shop.filler("", "patterns", shrink, &[&layout], format),
            whole,
        }
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        name: &'static str,
        first: &RenderPipeline,
        inputs: Option<&BindGroup>,
    ) {
        recorder.fill(name, &self.levels[0].0, first, inputs, 0);
        for pair in self.levels.windows(2) {
            recorder.fill(name, &pair[1].0, &self.shrink, Some(&pair[0].1), 0);
        }
    }
}

/// Bytes that a texture takes.
pub fn bytes(view: &TextureView) -> u64 {
    let texture = view.texture();
    let level = |level| {
        texture
            .format()
            .theoretical_memory_footprint(texture.size().mip_level_size(level, texture.dimension()))
    };
    (0..texture.mip_level_count()).map(level).sum()
}

/// A value that is made again only when what it was made from changes.
pub struct Cached<K, V>(Option<(K, V)>);

impl<K, V> Default for Cached<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cached<K, V> {
    pub fn get_or(&mut self, key: K, make: impl FnOnce(&K) -> V) -> &V {
        self.0.take_if(|(known, _)| *known != key);
        &self
            .0
            .get_or_insert_with(|| {
                let value = make(&key);
                (key, value)
            })
            .1
    }

    pub fn get(&self) -> Option<&V> {
        self.0.as_ref().map(|(_, value)| value)
    }
}
