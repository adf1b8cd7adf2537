//! A minimal host renderer: a plain background, unlit boxes, and the water.

use glam::{DVec3, Vec3};
use wave_core::Surface;
use wave_core::look::{Look, Tier};
use wave_gpu::{Error, Host, Target, View, WaterRenderer};
use wgpu::util::DeviceExt;
use wgpu::{Backends, LoadOp, Texture, TextureFormat, TextureUsages};

use crate::harness::{Picture, open_device, read};

/// An axis-aligned box: its minimum corner, maximum corner and radiance.
pub type Block = (DVec3, DVec3, Vec3);

pub struct WaterHarness {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub water: WaterRenderer,
    pub target: Target,
    pub look: Look,
    pub blocks: Vec<Block>,
}

/// The attachments of one view.
pub struct Screen {
    pub colour: Texture,
    pub depth: Texture,
    pub motion: Texture,
    resolved: Texture,
}

impl WaterHarness {
    /// The low tier gets a device with WebGL2's limits.
    pub fn on(backends: Backends, target: Target, tier: Tier) -> Self {
        let limits = if tier == Tier::Low {
            wgpu::Limits::downlevel_webgl2_defaults()
        } else {
            wgpu::Limits::downlevel_defaults()
        };
        let (device, queue) = open_device(backends, limits);
        let water = WaterRenderer::new(&device, target, tier).unwrap();
        Self { device, queue, water, target, look: Look::default(), blocks: Vec::new() }
    }

    pub fn new(colour: TextureFormat, tier: Tier) -> Self {
        Self::on(Backends::PRIMARY, Target::new(colour, TextureFormat::Depth32Float), tier)
    }

    pub fn hdr(tier: Tier) -> Self {
        Self::new(TextureFormat::Rgba16Float, tier)
    }

    fn describe(
        size: [u32; 3],
        format: TextureFormat,
        sample_count: u32,
    ) -> wgpu::TextureDescriptor<'static> {
        let mut usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        usage.set(TextureUsages::COPY_SRC, sample_count == 1 && !format.is_depth_stencil_format());
        wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: size[0],
                height: size[1],
                depth_or_array_layers: size[2],
            },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        }
    }

    /// An 8-bit image with these layers.
    pub fn image(&self, size: [u32; 3], texel: impl Fn(u32, u32) -> [u8; 4]) -> Texture {
        let bytes: Vec<u8> = (0..size.iter().product())
            .flat_map(|i: u32| texel(i / size[0] % size[1], i / (size[0] * size[1])))
            .collect();
        self.device.create_texture_with_data(
            &self.queue,
            &Self::describe(size, TextureFormat::Rgba8Unorm, 1),
            Default::default(),
            &bytes,
        )
    }

    pub fn screen(&self, [width, height]: [u32; 2]) -> Screen {
        let make = |format, samples| {
            self.device.create_texture(&Self::describe([width, height, 1], format, samples))
        };
        let Target { colour, depth, samples, .. } = self.target;
        Screen {
            colour: make(colour, samples),
            depth: make(depth, samples),
            motion: make(Target::MOTION, samples),
            resolved: make(colour, 1),
        }
    }

    /// Begins a pass. With `far` it clears the attachments, and otherwise it loads them.
    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        screen: &Screen,
        far: Option<f32>,
    ) -> wgpu::RenderPass<'a> {
        let [colour, depth, motion, resolved] =
            [&screen.colour, &screen.depth, &screen.motion, &screen.resolved]
                .map(|t| t.create_view(&Default::default()));
        let ops = wgpu::Operations {
            load: far.map_or(LoadOp::Load, |_| LoadOp::Clear(wgpu::Color::TRANSPARENT)),
            ..Default::default()
        };
        let attach = |view, resolve_target| {
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })
        };
        let attachments = [
            attach(&colour, (self.target.samples > 1).then_some(&resolved)),
            attach(&motion, None),
        ];
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &attachments[..1 + usize::from(self.target.motion && far.is_none())],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(wgpu::Operations {
                    load: far.map_or(LoadOp::Load, LoadOp::Clear),
                    ..Default::default()
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    /// The boxes' vertices are constants in the shader, so it needs no buffers.
    pub fn draw_blocks(&self, encoder: &mut wgpu::CommandEncoder, screen: &Screen, view: &View) {
        let mut pass =
            self.begin(encoder, screen, Some(if view.is_reversed_z() { 0.0 } else { 1.0 }));
        for &(low, high, colour) in &self.blocks {
            let corner = |i: u32| {
                let corner =
                    DVec3::select(glam::BVec3::from([1, 2, 4].map(|bit| i & bit != 0)), high, low);
                format!(
                    "vec4f{:?}",
                    <(f32, f32, f32, f32)>::from(
                        view.to_clip() * (corner - view.eye).as_vec3().extend(1.0)
                    )
                )
            };
            let strip = [6, 7, 4, 5, 1, 7, 3, 6, 2, 4, 0, 1, 2, 3].map(corner).join(",");
            let text = format!(
                "@vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {{ var strip = array({strip}); return strip[i]; }}
                @fragment fn paint() -> @location(0) vec4f {{ return vec4f({}, {}, {}, 1.0); }}",
                colour.x, colour.y, colour.z
            );
            let module = &self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(text.into()),
            });
            let compare = if view.is_reversed_z() {
                wgpu::CompareFunction::Greater
            } else {
                wgpu::CompareFunction::Less
            };
            pass.set_pipeline(&self.device.create_render_pipeline(
                &wgpu::RenderPipelineDescriptor {
                    label: None,
                    layout: None,
                    vertex: wgpu::VertexState {
                        module,
                        entry_point: None,
                        compilation_options: Default::default(),
                        buffers: &[],
                    },
                    primitive: wgpu::PrimitiveState {
                        topology: wgpu::PrimitiveTopology::TriangleStrip,
                        ..Default::default()
                    },
                    depth_stencil: Some(wgpu::DepthStencilState {
                        format: self.target.depth,
                        depth_write_enabled: Some(true),
                        depth_compare: Some(compare),
                        stencil: Default::default(),
                        bias: Default::default(),
                    }),
                    multisample: wgpu::MultisampleState {
                        count: self.target.samples,
                        ..Default::default()
                    },
                    fragment: Some(wgpu::FragmentState {
                        module,
                        entry_point: None,
                        compilation_options: Default::default(),
                        targets: &[Some(self.target.colour.into())],
                    }),
                    multiview_mask: None,
                    cache: None,
                },
            ));
            pass.draw(0..14, 0..1);
        }
    }

    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        screen: &Screen,
        surface: &Surface,
        view: &View,
        host: &Host,
    ) -> Result<(), Error> {
        self.draw_blocks(encoder, screen, view);
        self.water.prepare(&self.queue, encoder, surface, view, &self.look, host)?;
        self.water.draw(&mut self.begin(encoder, screen, None));
        Ok(())
    }

    pub fn read(&self, screen: &Screen) -> Picture {
        read(
            &self.device,
            &self.queue,
            if self.target.samples > 1 { &screen.resolved } else { &screen.colour },
        )
    }

    pub fn render_with(
        &mut self,
        screen: &Screen,
        surface: &Surface,
        view: &View,
        host: &Host,
    ) -> Result<Picture, Error> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.record(&mut encoder, screen, surface, view, host)?;
        self.queue.submit([encoder.finish()]);
        Ok(self.read(screen))
    }

    pub fn render(&mut self, surface: &Surface, view: &View) -> Picture {
        let screen = self.screen(crate::SIZE);
        self.render_with(&screen, surface, view, &screen.host(None)).unwrap()
    }
}

impl Screen {
    pub fn host(&self, debug: Option<wave_gpu::DebugView>) -> Host<'_> {
        let mut host = Host::new(&self.colour, &self.depth);
        host.debug = debug;
        host
    }
}
