//! The water renderer.

mod conditions;
mod copy;
mod filler;
pub(crate) mod foam;
mod host;
mod hulls;
pub(crate) mod images;
mod lens;
mod marks;
mod medium;
mod mesh;
mod object;
mod painter;
mod quality;
mod ripples;
mod shaders;
mod sky;
mod textures;
pub(crate) mod uniforms;
mod wakes;
mod waterline;
mod workshop;

use bytemuck::Zeroable;
use glam::Vec3Swizzles;
use wave_core::look::{DetailKind, GreyImage, Look, Reflections, Tier};
use wave_core::{Surface, shader};
use wgpu::util::DeviceExt;
use wgpu::{BindGroup, BufferUsages, RenderPipeline};

pub use host::{DebugView, Host, SkyImage, Target};
pub use images::ImageSlot;
pub use object::{Object, ObjectShape};
pub(crate) use {conditions::Conditions, medium::Medium};

use crate::{Error, Timer, View, WaveTable, gpu};
use filler::Recorder;
use lens::{Dip, Lens};
use mesh::{GRID, MOST_TILES, Mesh, Tile};
use painter::{Brush, Painter, Variant};
use shaders::Shaders;
use textures::Textures;
use uniforms::{Moment, Uniforms};
use workshop::Workshop;

/// What [`WaterRenderer::draw`] records.
struct Prepared {
    veil: Option<RenderPipeline>,
    pipeline: RenderPipeline,
    textures: BindGroup,
    tiles: u32,
}

/// Draws a sea into one view of a host's frame. It borrows the host's device, encoder, colour and
/// depth, and never submits.
///
/// Each frame, draw the opaque scene and end that pass; [`prepare`](Self::prepare); then
/// [`draw`](Self::draw) in a pass that loads the scene's colour and depth. A renderer prepares once
/// for each submission, so give every further view a [`fork`](Self::fork).
pub struct WaterRenderer {
    shop: Workshop,
    painter: Painter,
    uniforms: wgpu::Buffer,
    common: BindGroup,
    table: WaveTable,
    table_group: BindGroup,
    indices: wgpu::Buffer,
    tiles: wgpu::Buffer,
    textures: Textures,
    last: Option<Moment>,
    prepared: Option<Prepared>,
}

impl WaterRenderer {
    /// The name and text of each WGSL source, for [`WaterRenderer::with_shaders`].
    pub const SHADERS: &[(&str, &str)] = shaders::SOURCES;

    /// A renderer for passes with these attachments. Every tier runs within WebGL2's limits.
    pub fn new(device: &wgpu::Device, target: Target, tier: Tier) -> Result<Self, Error> {
        Self::with_shaders(device, target, tier, &|_| None)
    }

    /// As [`WaterRenderer::new`], but asks `replacement` for each of [`WaterRenderer::SHADERS`]
    /// first. wgpu reports a broken shader to the device, here or when a frame first needs it.
    pub fn with_shaders(
        device: &wgpu::Device,
        target: Target,
        tier: Tier,
        replacement: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        crate::check_adapter(&device.adapter_info())?;
        target.validate(device)?;
        let (limits, needed) = (device.limits(), wgpu::Limits::downlevel_webgl2_defaults());
        let mut lacking = None;
        needed.check_limits_with_fail_fn(&limits, true, |name, _, _| lacking = Some(name));
        if let Some(limit) = lacking {
            return Err(Error::new(
                "device",
                format!("must reach WebGL2's limits, but falls short in {limit}"),
            ));
        }
        Ok(Self::assemble(
            Workshop::new(device, Shaders::new(replacement), tier.into()),
            Painter::new(device, target),
        ))
    }

    /// A renderer for another view, with this one's target, tier, shaders and images.
    pub fn fork(&self) -> Self {
        let mut fork = Self::assemble(self.shop.clone(), self.painter.clone());
        fork.textures.images = self.textures.images.clone();
        fork
    }

    fn assemble(shop: Workshop, painter: Painter) -> Self {
        let device = &shop.device;
        let ((uniforms, common), table) = (shop.common_group(), WaveTable::new(device));
        Self {
            table_group: gpu::bind(device, &painter.layouts[0], table.bindings()),
            indices: device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some("water tile"),
                contents: bytemuck::cast_slice(&mesh::indices()),
                usage: BufferUsages::INDEX,
            }),
            tiles: gpu::buffer(
                device,
                (MOST_TILES * size_of::<Tile>()) as u64,
                BufferUsages::VERTEX | BufferUsages::COPY_DST,
            ),
            textures: Textures::new(&shop),
            last: None,
            prepared: None,
            shop,
            painter,
            uniforms,
            common,
            table,
        }
    }

    /// Sets or clears one of the user's images.
    pub fn set_image(&mut self, queue: &wgpu::Queue, slot: ImageSlot, image: Option<&GreyImage>) {
        self.textures.images[slot as usize] =
            image.map(|image| images::upload(&self.shop.device, queue, slot, image));
    }

    /// Records the passes that the water needs first: ripples, foam, the sky, and a copy of the
    /// host's scene. A refused frame records nothing, and [`WaterRenderer::draw`] then draws nothing.
    ///
    /// A pipeline is made when a style, a kind of reflection or a debug view is first used, and a
    /// texture when the host's size changes. A steady frame makes neither.
    pub fn prepare(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        surface: &Surface,
        view: &View,
        look: &Look,
        host: &Host,
    ) -> Result<(), Error> {
        self.prepare_timed(queue, (encoder, None), surface, view, look, host)
    }

    /// As [`WaterRenderer::prepare`], stamping each pass with a timer if there is one.
    pub fn prepare_timed(
        &mut self,
        queue: &wgpu::Queue,
        (encoder, timer): (&mut wgpu::CommandEncoder, Option<&mut Timer>),
        surface: &Surface,
        view: &View,
        look: &Look,
        host: &Host,
    ) -> Result<(), Error> {
        self.prepared = None;
        self.check(view, look, host)?;

        let (shop, sea, now) = (&self.shop, Conditions::new(surface), (*view, surface.time()));
        let mut uniforms = Uniforms::zeroed();
        let hulls = &mut self.textures.hulls;
        hulls.prepare(queue, &mut uniforms, view, host.objects.unwrap_or_default());
        let mut lens = Lens::new(view, (surface, &sea), look.patch);
        if hulls.contains_eye {
            lens.dip = Dip::Above;
        }
        lens.set_uniforms(&mut uniforms, view);
        let mesh =
            Mesh::new(view, &shop.quality, (surface, &sea), look.patch, (&lens, &hulls.boxes));
        let is_submerged = lens.dip != Dip::Above;
        let divisor = if is_submerged { 1 } else { shop.quality.scene_divisor };
        self.textures.marks.prepare(
            (shop, queue),
            &mut uniforms,
            (surface, &sea),
            (view, look),
            host.objects,
        );
        uniforms.set_camera(
            now,
            self.last.replace(now).unwrap_or(now),
            sea.level,
            [host.colour.width(), host.colour.height()],
        );
        uniforms.set_mesh(view, &mesh, look.patch);
        uniforms.set_light(host);
        uniforms.set_look(look);
        uniforms.medium =
            Medium::new(look, host.sun_direction, host.sun_irradiance, host.sky_irradiance);
        uniforms.scene_size = (1.0 / uniforms.pixel_size).round() / divisor as f32;
        uniforms.per_rise = 1.0 / (0.6 * sea.height).max(0.05) as f32;
        uniforms.wave_height = sea.height as f32;
        uniforms.least_cutoff = (f64::from(shader::cutoff(surface)) / GRID) as f32;
        self.textures.prepare(shop, queue, &mut uniforms, (surface, &sea), look, view.eye.xz());
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        queue.write_buffer(&self.tiles, 0, bytemuck::cast_slice(&mesh.tiles));
        self.table.write(queue, surface);

        let recorder = &mut Recorder { encoder, timer, common: &self.common };
        let variant = Variant {
            style: look.style,
            reflections: look.reflections,
            debug: host.debug,
            is_reversed_z: view.is_reversed_z(),
            is_submerged,
            cuts: mesh.meets_hull,
        };
        if lens.dip == Dip::Across {
            let mut pass = recorder.pass("water lens", &self.textures.lens);
            pass.set_pipeline(&self.painter.pipeline(shop, Brush::Lens));
            self.draw_tiles(&mut pass, mesh.over_lens);
        }
        let shows_mask = host.debug == Some(DebugView::Underwater);
        let is_veiled = is_submerged && (host.debug.is_none() || shows_mask);
        self.prepared = Some(Prepared {
            textures: self.textures.record(
                shop,
                recorder,
                &self.painter.layouts[1],
                look,
                (host, divisor),
            ),
            veil: is_veiled.then(|| self.painter.pipeline(shop, Brush::Veil { shows_mask })),
            pipeline: self.painter.pipeline(shop, Brush::Surface(variant)),
            tiles: mesh.tiles.len() as u32,
        });
        Ok(())
    }

    /// Checks a frame as [`WaterRenderer::prepare`] will, for a host that would rather know first.
    pub fn check(&self, view: &View, look: &Look, host: &Host) -> Result<(), Error> {
        view.validate()?;
        look.validate()?;
        host.validate(&self.shop.device)?;
        if look.reflections == Reflections::Planar && host.mirror.is_none() {
            return Err(Error::new("mirror", "must be given for planar reflections"));
        }
        if look.detail.kind == DetailKind::Maps
            && self.textures.images[ImageSlot::FirstLayer as usize].is_none()
        {
            return Err(Error::new(
                "kind",
                "of detail is maps, so the first layer must have an image",
            ));
        }
        Ok(())
    }

    /// Draws the prepared water over the whole of a pass with the [`Target`]'s attachments. It
    /// changes the pass's pipeline, bind groups 0 to 2, vertex buffer 0 and index buffer.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        let Some(prepared) = &self.prepared else { return };
        for (index, group) in (0..).zip([&self.common, &self.table_group, &prepared.textures]) {
            pass.set_bind_group(index, group, &[]);
        }
        if let Some(veil) = &prepared.veil {
            pass.set_pipeline(veil);
            pass.draw(0..3, 0..1);
        }
        pass.set_pipeline(&prepared.pipeline);
        self.draw_tiles(pass, prepared.tiles);
    }

    fn draw_tiles(&self, pass: &mut wgpu::RenderPass, count: u32) {
        pass.set_bind_group(1, &self.table_group, &[]);
        pass.set_vertex_buffer(0, self.tiles.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..6 * mesh::CELLS * mesh::CELLS, 0, 0..count);
    }

    /// Bytes of GPU memory in this renderer's textures and buffers.
    pub fn memory(&self) -> u64 {
        let table = size_of::<shader::Table>() as u64;
        self.textures.memory()
            + self.uniforms.size()
            + self.indices.size()
            + self.tiles.size()
            + table
    }
}
