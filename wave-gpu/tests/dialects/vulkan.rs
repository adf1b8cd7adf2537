//! HLSL, compiled by glslang and handed to Vulkan as it is; and WGSL.
#![allow(unsafe_code, reason = "wgpu does not check SPIR-V that it passes through")]

use std::fs;
use std::process::Command;

use wave_core::axes::{Axes, Handedness, Up};
use wave_core::shader::{Dialect, Library, Words};
use wave_parity::{GROUP_SIZE, TestShader};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use crate::jobs::{Job, check_kit_in_parts, from_bytes};
use crate::vertices::{self, check_vertices};

/// How a shader is given the table and the maps.
#[derive(Clone, Copy, PartialEq)]
pub enum Upload {
    Buffers,
    /// 8-bit RGBA, an integer to a pixel.
    Textures,
}

/// Of those textures, as the manual has it.
const WIDTH: usize = 4096;

pub struct Vulkan {
    upload: Upload,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The table, the maps, the inputs and the answers.
    layout: wgpu::BindGroupLayout,
}

impl Vulkan {
    pub fn new(upload: Upload) -> Self {
        let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
        let backends = wgpu::Backends::VULKAN;
        let flags = defaults.flags - wgpu::InstanceFlags::VALIDATION;
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, ..defaults });
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .expect("these tests need a Vulkan adapter");
        println!("{}, driver {}", adapter.get_info().name, adapter.get_info().driver_info);
        let required_features = wgpu::Features::PASSTHROUGH_SHADERS;
        let wanted = wgpu::DeviceDescriptor { required_features, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
        let entries = [0, 1, 2, 3].map(|binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: match (upload, binding) {
                (Upload::Textures, 0 | 1) => wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Float { filterable: false },
                    view_dimension: wgpu::TextureViewDimension::D2,
                    multisampled: false,
                },
                _ => wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Storage { read_only: binding < 3 },
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
            },
            count: None,
        });
        let layout = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
        Self { layout: device.create_bind_group_layout(&layout), upload, device, queue }
    }

    /// Runs the `main` of the kit or of [`compute_shader`], compiled by [`glslang`].
    pub fn run_spirv(&self, spirv: Vec<u32>, jobs: &[Job]) -> Vec<Words> {
        let main =
            wgpu::PassthroughShaderEntryPoint { name: "main".into(), workgroup_size: (64, 1, 1) };
        let wanted = wgpu::ShaderModuleDescriptorPassthrough {
            entry_points: vec![main].into(),
            spirv: Some(spirv.into()),
            ..Default::default()
        };
        // SAFETY: glslang made it, with the four bindings of the layout, and every job fills them.
        self.answers(&unsafe { self.device.create_shader_module_passthrough(wanted) }, jobs)
    }

    pub fn run_wgsl(&self, text: String, jobs: &[Job]) -> Vec<Words> {
        let source = wgpu::ShaderSource::Wgsl(text.into());
        let wanted = wgpu::ShaderModuleDescriptor { label: None, source };
        self.answers(&self.device.create_shader_module(wanted), jobs)
    }

    fn texture(&self, rows: &[[i32; 4]]) -> wgpu::TextureView {
        let mut pixels = rows.as_flattened().to_vec();
        let height = pixels.len().div_ceil(WIDTH);
        pixels.resize(WIDTH * height, 0);
        let wanted = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: WIDTH as u32,
                height: height as u32,
                ..Default::default()
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let (order, bytes) = (Default::default(), bytemuck::cast_slice(&pixels));
        let texture = self.device.create_texture_with_data(&self.queue, &wanted, order, bytes);
        texture.create_view(&Default::default())
    }

    fn answers(&self, module: &wgpu::ShaderModule, jobs: &[Job]) -> Vec<Words> {
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.layout)],
            ..Default::default()
        });
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&layout),
            module,
            entry_point: Some("main"),
            compilation_options: Default::default(),
            cache: None,
        });
        jobs.iter().flat_map(|job| self.answer(&pipeline, job)).collect()
    }

    fn answer(&self, pipeline: &wgpu::ComputePipeline, job: &Job) -> Vec<Words> {
        let buffer = |rows: &[[i32; 4]], usage| {
            let contents = bytemuck::cast_slice(rows);
            let wanted = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
            self.device.create_buffer_init(&wanted)
        };
        assert_eq!(job.inputs.len() % GROUP_SIZE, 0);
        let blank = vec![[-1; 4]; 4 * job.inputs.len()];
        let buffers = [&job.table, &job.texels, job.inputs.as_flattened(), &blank]
            .map(|rows| buffer(rows, BufferUsages::STORAGE | BufferUsages::COPY_SRC));
        let readable = buffer(&blank, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        // An Unreal material finds its camera after the table.
        let table = [&job.table, &job.inputs[0][..1]].concat();
        let textures = (self.upload == Upload::Textures)
            .then(|| [&table, &job.texels].map(|rows| self.texture(rows)));
        let entries = [0, 1, 2, 3].map(|binding| wgpu::BindGroupEntry {
            binding,
            resource: match textures.as_ref().and_then(|views| views.get(binding as usize)) {
                Some(view) => wgpu::BindingResource::TextureView(view),
                None => buffers[binding as usize].as_entire_binding(),
            },
        });
        let group =
            wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries: &entries };

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.device.create_bind_group(&group), &[]);
        pass.dispatch_workgroups((job.inputs.len() / GROUP_SIZE) as u32, 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&buffers[3], 0, &readable, 0, readable.size());
        self.queue.submit([encoder.finish()]);
        readable.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        from_bytes(&readable.get_mapped_range(..).unwrap())
    }
}

/// HLSL that runs `statements` for each input `a` and `b`, and stores the words `w` that they set.
pub fn compute_shader(before: &str, statements: &str) -> String {
    format!(
        "{before}
        StructuredBuffer<int4> inputs : register(t2);
        RWStructuredBuffer<int> answers : register(u3);
        [numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {{
            int4 a = inputs[2 * id.x];
            int4 b = inputs[2 * id.x + 1];
            int w[16];
            {statements}
            for (uint i = 0; i < 16; i++) answers[16 * id.x + i] = w[i];
        }}"
    )
}

/// Compiles HLSL to SPIR-V. `includes` are the names and texts of files beside it.
pub fn glslang(options: &str, text: &str, includes: &[(&str, &str)]) -> Vec<u32> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in includes.iter().chain([&("test.hlsl", text)]) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let arguments = format!("-D -V {options} -e main -o test.spv test.hlsl");
    crate::run(Command::new("glslangValidator").args(arguments.split(' ')).current_dir(&folder));
    let bytes = fs::read(folder.path().join("test.spv")).unwrap();
    bytes.chunks(4).map(bytemuck::pod_read_unaligned).collect()
}

#[test]
fn hlsl_through_glslang() {
    let vulkan = Vulkan::new(Upload::Buffers);
    let run = |text: &str, jobs: &[Job]| vulkan.run_spirv(glslang("-Od -S comp", text, &[]), jobs);
    check_kit_in_parts(&TestShader::new(Dialect::Hlsl).ready(), run);
    let axes = Axes::new(Up::Z, Handedness::Left, 0.01).unwrap();
    check_vertices(axes, |on_site, jobs| {
        let library = Library::new(Dialect::Hlsl).site(on_site).axes(axes);
        let before = format!("{}{library}", crate::from_manual("hlsl", 0));
        run(&compute_shader(&before, &vertices::statements(Dialect::Hlsl, on_site)), jobs)
    });
}

#[test]
fn wgsl_through_wgpu() {
    let vulkan = Vulkan::new(Upload::Buffers);
    check_kit_in_parts(&TestShader::new(Dialect::Wgsl).ready(), |text, jobs| {
        vulkan.run_wgsl(text.into(), jobs)
    });
    let axes = Axes::new(Up::Z, Handedness::Right, 0.5).unwrap();
    check_vertices(axes, |on_site, jobs| {
        let text = format!(
            "{}
            @group(0) @binding(0) var<storage> table: array<vec4<i32>>;
            @group(0) @binding(1) var<storage> maps: array<vec4<i32>>;
            @group(0) @binding(2) var<storage> inputs: array<vec4<i32>>;
            @group(0) @binding(3) var<storage, read_write> answers: array<array<i32, 16>>;
            fn trochoid_row(block: i32, row: i32) -> vec4<i32> {{ return table[1024 * block + row]; }}
            fn trochoid_texel(index: i32) -> vec4<i32> {{ return maps[index]; }}
            @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3<u32>) {{
                let a = inputs[2 * id.x];
                let b = inputs[2 * id.x + 1];
                var w: array<i32, 16>;
                {}
                answers[id.x] = w;
            }}",
            Library::new(Dialect::Wgsl).site(true).axes(axes),
            vertices::statements(Dialect::Wgsl, on_site)
        );
        vulkan.run_wgsl(text, jobs)
    });
}
