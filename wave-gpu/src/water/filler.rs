//! Runs a function of a shader for every texel of a texture: in a compute pass where the tier and
//! the device allow, which some GPUs do many times faster, and otherwise in a render pass.

use wgpu::util::DeviceExt;
use wgpu::{BindGroup, BindGroupLayout, BindingResource, TextureFormat, TextureView};

use super::workshop::Workshop;
use crate::gpu;
use crate::recorder::Recorder;

const WORKGROUP: u32 = 8;

enum Pipeline {
    Render(wgpu::RenderPipeline),
    Compute(wgpu::ComputePipeline),
}

/// Group 0 of its shader is the common one, group 1 a [`Canvas`], and group 2 any inputs.
pub struct Filler(Pipeline);

/// One mip level of one layer of a texture, ready to be filled.
pub struct Canvas {
    pub view: TextureView,
    size: [u32; 2],
    group: BindGroup,
}

impl Workshop {
    fn canvas_layout(&self, format: TextureFormat) -> BindGroupLayout {
        let (access, view_dimension) =
            (wgpu::StorageTextureAccess::WriteOnly, wgpu::TextureViewDimension::D2);
        let output = wgpu::BindingType::StorageTexture { access, format, view_dimension };
        self.layout(&[gpu::UNIFORM, output][..1 + usize::from(self.computes)])
    }

    /// A layout for a filler's inputs.
    pub fn layout(&self, types: &[wgpu::BindingType]) -> BindGroupLayout {
        let stage =
            if self.computes { wgpu::ShaderStages::COMPUTE } else { wgpu::ShaderStages::FRAGMENT };
        gpu::layout_for(&self.device, stage, types)
    }

    /// A texture that fillers can fill.
    pub fn texture(&self, mut descriptor: wgpu::TextureDescriptor) -> TextureView {
        descriptor.usage.set(wgpu::TextureUsages::STORAGE_BINDING, self.computes);
        gpu::texture(&self.device, &descriptor)
    }

    pub fn canvas(&self, whole: &TextureView, layer: u32, level: u32) -> Canvas {
        let texture = whole.texture();
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_mip_level: level,
            mip_level_count: Some(1),
            base_array_layer: layer,
            array_layer_count: Some(1),
            ..Default::default()
        });
        let size = [texture.width(), texture.height()].map(|side| (side >> level).max(1));
        let shape = self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("water canvas"),
            contents: bytemuck::bytes_of(&[size[0], size[1], layer, 0]),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let resources = [shape.as_entire_binding(), BindingResource::TextureView(&view)];
        let resources = resources.into_iter().take(1 + usize::from(self.computes));
        let group = gpu::bind(&self.device, &self.canvas_layout(texture.format()), resources);
        Canvas { view, size, group }
    }

    /// `function` of `source` takes a `Texel` and returns its four channels.
    pub fn filler(
        &self,
        head: &str,
        [source, function]: [&str; 2],
        inputs: Option<&BindGroupLayout>,
        format: TextureFormat,
    ) -> Filler {
        let (name, channel) = match format {
            TextureFormat::Rg32Uint => ("rg32uint", "u32"),
            TextureFormat::Rgba8Unorm => ("rgba8unorm", "f32"),
            _ => ("rgba16float", "f32"),
        };
        let entry = if self.computes {
            format!(
                "@group(1) @binding(1) var filled: texture_storage_2d<{name}, write>;
                @compute @workgroup_size({WORKGROUP}, {WORKGROUP})
                fn fill(@builtin(global_invocation_id) id: vec3u) {{
                    if all(id.xy < canvas.xy) {{ textureStore(filled, id.xy, {function}(texel_at(vec2f(id.xy) + 0.5))); }}
                }}"
            )
        } else {
            format!(
                "@fragment fn fill(@builtin(position) pixel: vec4f) -> @location(0) vec4<{channel}> {{
                    return {function}(texel_at(pixel.xy));
                }}"
            )
        };
        let module =
            self.shaders.module(&self.device, &format!("{head}\n{entry}"), &["canvas", source]);
        let canvas = self.canvas_layout(format);
        let groups: Vec<_> = [&self.common, &canvas].into_iter().chain(inputs).collect();
        Filler(if self.computes {
            Pipeline::Compute(gpu::compute_pipeline(&self.device, &module, &groups))
        } else {
            let pipeline = gpu::Pipeline {
                fragment: "fill",
                target: Some(format.into()),
                ..Default::default()
            };
            Pipeline::Render(gpu::pipeline(&self.device, &module, &groups, pipeline))
        })
    }
}

/// A canvas to fill, with the inputs to read and their dynamic offsets.
pub struct Job<'a>(pub &'a Canvas, pub Option<&'a BindGroup>, pub Vec<u32>);

impl Recorder<'_> {
    pub fn fill_canvas(
        &mut self,
        name: &'static str,
        filler: &Filler,
        canvas: &Canvas,
        inputs: Option<&BindGroup>,
    ) {
        self.fill_each(name, filler, [Job(canvas, inputs, Vec::new())]);
    }

    /// A job may read what those before it have filled.
    pub fn fill_each<'a>(
        &mut self,
        name: &'static str,
        filler: &Filler,
        jobs: impl IntoIterator<Item = Job<'a>>,
    ) {
        match &filler.0 {
            Pipeline::Compute(pipeline) => {
                let globals = self.globals;
                let mut pass = self.compute_pass(name);
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, globals, &[]);
                for Job(canvas, inputs, offsets) in jobs {
                    pass.set_bind_group(1, &canvas.group, &[]);
                    pass.set_bind_group(2, inputs, &offsets);
                    let [x, y] = canvas.size.map(|side| side.div_ceil(WORKGROUP));
                    pass.dispatch_workgroups(x, y, 1);
                }
            }
            Pipeline::Render(pipeline) => {
                for Job(canvas, inputs, offsets) in jobs {
                    let mut pass = self.pass(name, Some(gpu::cleared(&canvas.view)), None);
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(1, &canvas.group, &[]);
                    pass.set_bind_group(2, inputs, &offsets);
                    pass.draw(0..3, 0..1);
                }
            }
        }
    }
}
