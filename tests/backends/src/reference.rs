//! The wgpu host, whose picture the others must match.

use wave_scene::wave_core::disturbance::{Disturbances, Splash};
use wave_scene::wave_core::float::{Hull, State};
use wave_scene::wave_core::glam::Vec3Swizzles;
use wave_scene::wave_core::mesh::Solid;
use wave_scene::wave_gpu::{
    FrameInputs, Host, Materials, Object, ObjectShape, ShadowCascade, ShadowMap, SkyImage, Target,
    WaterRenderer, Whitewater,
};
use wave_scene::wgpu::util::DeviceExt;
use wave_scene::wgpu::{self, CommandEncoder, Texture, TextureFormat, TextureUsages};

use crate::scenery::{self, BOAT_SIDES, BOAT_VELOCITY, FOG, Image, LIGHT, SPLASH, SUN};
use crate::{Case, Drawn, Scenery};

/// Draws a case on Vulkan.
pub fn draw_with_wgpu(scenery: &Scenery) -> Drawn {
    let Scenery { case, sea, look, view, .. } = scenery;
    let gpu = Gpu::new(case);
    let (device, queue, Target { samples, .. }) = (&gpu.device, &gpu.queue, case.target);
    let [colour, motion, depth] = [case.target.colour, Target::MOTION, case.target.depth]
        .map(|format| gpu.attachment(case, format, samples));
    let (mirror, shadow) = (gpu.upload(&scenery.mirror), gpu.upload(&scenery.shadow));
    let cascades = [0, 1].map(|layer| ShadowCascade::new(scenery.cascades[layer], layer as u32));
    let mut host = Host::new(&colour, &depth);
    (host.sun_direction, host.sun_irradiance, host.sky_irradiance) = (SUN, LIGHT[0], LIGHT[1]);
    (host.viewport, host.jitter, host.fog_density) = (case.viewport, case.jitter, FOG);
    host.sky = Some(SkyImage::Cube(gpu.upload(&scenery::sky_cube(|direction| direction))));
    host.mirror = Some(&mirror);
    host.shadow.insert(ShadowMap::cascaded(&shadow, &cascades)).is_reversed = case.is_reversed;

    let mut materials = Materials::new(device, case.tier).unwrap();
    let mut water = WaterRenderer::new(device, case.target, case.tier).unwrap();
    let mut spray = Whitewater::new(device, case.target, case.tier).unwrap();
    let (pipeline, images) = gpu.scene_pipeline(scenery);
    let shape = ObjectShape::of_hull(
        &Hull::new(&Solid::cuboid(BOAT_SIDES).unwrap(), &Default::default()).unwrap(),
    )
    .unwrap();
    let (mut times, mut splash) = (Vec::new(), Disturbances::default());
    splash.add(Splash::new(scenery.boat.xz(), SPLASH[0], SPLASH[1])).unwrap();
    for frame in 0..case.frames {
        let elapsed = Case::TIMES[1] * f64::from(frame);
        let mut state = State::default();
        (state.position, state.velocity) = (scenery.boat + BOAT_VELOCITY * elapsed, BOAT_VELOCITY);
        let (boat, mut host) = ([Object::new(0, &shape, state)], host.clone());
        host.objects = case.has_boat.then_some(&boat);
        let mut surface = sea.at(Case::TIMES[0] + elapsed).unwrap();
        if case.has_splash {
            surface.disturb(&splash);
        }
        let inputs = &FrameInputs::new(&surface, view, look, &host);

        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.write_timestamp(&gpu.stamps, 0);
        materials.prepare_frame(queue, &mut encoder, None, inputs).unwrap();
        encoder.write_timestamp(&gpu.stamps, 1);
        let mut pass = begin_pass(&mut encoder, &[&colour], Some(&depth));
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &images, &[]);
        pass.set_bind_group(1, materials.bind_group(), &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        if case.target.motion {
            encoder.clear_texture(&motion, &Default::default());
        }
        encoder.write_timestamp(&gpu.stamps, 2);
        water.prepare_frame(queue, &mut encoder, None, inputs).unwrap();
        spray.prepare_frame(queue, &mut encoder, None, inputs).unwrap();
        let colours = &[&colour, &motion][..1 + usize::from(case.target.motion)];
        water.draw(&mut begin_pass(&mut encoder, colours, Some(&depth)));
        spray.draw(&mut begin_pass(&mut encoder, &[&colour], None));
        encoder.write_timestamp(&gpu.stamps, 3);
        times.push(gpu.submit_timed(encoder));
    }
    times.sort_by(f64::total_cmp);
    let motion = if case.target.motion { gpu.read(case, &motion) } else { Vec::new() };
    Drawn::new(case, &gpu.read(case, &colour), &motion, [times[times.len() / 2], 0.0])
}

fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    colours: &[&Texture],
    depth: Option<&Texture>,
) -> wgpu::RenderPass<'a> {
    let view = |texture: &Texture| texture.create_view(&Default::default());
    let (views, depth) = (Vec::from_iter(colours.iter().copied().map(view)), depth.map(view));
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &Vec::from_iter(views.iter().map(|view| loaded(view, None))),
        depth_stencil_attachment: depth.as_ref().map(|view| {
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Load,
                    ..Default::default()
                }),
                stencil_ops: None,
            }
        }),
        ..Default::default()
    })
}

fn loaded<'a>(
    view: &'a wgpu::TextureView,
    resolve_target: Option<&'a wgpu::TextureView>,
) -> Option<wgpu::RenderPassColorAttachment<'a>> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, ..Default::default() };
    Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })
}

struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    stamps: wgpu::QuerySet,
}

impl Gpu {
    fn new(case: &Case) -> Self {
        let adapters = wave_scene::gpu::adapters().unwrap().into_iter();
        let adapter =
            { adapters }.find(|adapter| adapter.get_info().backend == wgpu::Backend::Vulkan);
        let required_features = wgpu::Features::TIMESTAMP_QUERY
            | wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS
            | wgpu::Features::CLEAR_TEXTURE
            | case.target.depth.required_features();
        let adapter = adapter.expect("these tests need a Vulkan adapter");
        let required_limits = adapter.limits();
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_features,
            required_limits,
            ..Default::default()
        });
        let (device, queue) = pollster::block_on(request).unwrap();
        let stamps = device.create_query_set(&wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: 4,
        });
        Self { device, queue, stamps }
    }

    fn describe(
        format: TextureFormat,
        [width, height, layers]: [u32; 3],
    ) -> wgpu::TextureDescriptor<'static> {
        wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        }
    }

    fn attachment(&self, case: &Case, format: TextureFormat, sample_count: u32) -> Texture {
        let plain = Self::describe(format, [case.size[0], case.size[1], 1]);
        let usage = plain.usage | TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        self.device.create_texture(&wgpu::TextureDescriptor { usage, sample_count, ..plain })
    }

    fn upload(&self, image: &Image) -> Texture {
        let descriptor = Self::describe(image.format, image.size);
        self.device.create_texture_with_data(
            &self.queue,
            &descriptor,
            Default::default(),
            &image.bytes,
        )
    }

    fn scene_pipeline(&self, scenery: &Scenery) -> (wgpu::RenderPipeline, wgpu::BindGroup) {
        let (device, target) = (&self.device, scenery.case.target);
        let ty = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let visibility = wgpu::ShaderStages::FRAGMENT;
        let entries = &[0, 1].map(|binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        });
        let layout = &device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let views = [&scenery.ground, &scenery.paint]
            .map(|image| self.upload(image).create_view(&Default::default()));
        let entries = &[0, 1].map(|binding| wgpu::BindGroupEntry {
            binding,
            resource: wgpu::BindingResource::TextureView(&views[binding as usize]),
        });
        let group =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });

        let source =
            wgpu::ShaderSource::Wgsl((Materials::wgsl(1) + include_str!("scene.wgsl")).into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let bind_group_layouts = &[Some(layout), Some(&Materials::layout(device))];
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts,
            ..Default::default()
        });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(target.colour.into())],
            }),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: target.depth,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
            primitive: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        (pipeline, group)
    }

    fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Submits an encoder, once `copy` has recorded the filling of a buffer, and reads that.
    fn submit(
        &self,
        mut encoder: CommandEncoder,
        bytes: u64,
        copy: impl FnOnce(&mut CommandEncoder, &wgpu::Buffer),
    ) -> Vec<u8> {
        let buffer =
            self.buffer(bytes, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        copy(&mut encoder, &buffer);
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).unwrap().to_vec()
    }

    /// Returns the milliseconds before and after the host's scene.
    fn submit_timed(&self, encoder: CommandEncoder) -> f64 {
        let resolved =
            self.buffer(32, wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC);
        let at: [u64; 4] =
            bytemuck::pod_read_unaligned(&self.submit(encoder, 32, |encoder, to| {
                encoder.resolve_query_set(&self.stamps, 0..4, &resolved, 0);
                encoder.copy_buffer_to_buffer(&resolved, 0, to, 0, None);
            }));
        let ticks = at[1].saturating_sub(at[0]) + at[3].saturating_sub(at[2]);
        ticks as f64 * f64::from(self.queue.get_timestamp_period()) * 1e-6
    }

    fn read(&self, case: &Case, texture: &Texture) -> Vec<u8> {
        let (mut encoder, mut texture) =
            (self.device.create_command_encoder(&Default::default()), texture.clone());
        if texture.sample_count() > 1 {
            let resolved = self.attachment(case, texture.format(), 1);
            let [from, to] =
                [&texture, &resolved].map(|each| each.create_view(&Default::default()));
            let color_attachments = &[loaded(&from, Some(&to))];
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments,
                ..Default::default()
            });
            texture = resolved;
        }
        let row = texture.width() * texture.format().block_copy_size(None).unwrap();
        self.submit(encoder, (row * texture.height()).into(), |encoder, buffer| {
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                texture.size(),
            );
        })
    }
}
