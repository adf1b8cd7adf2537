//! Water in the air: spray and waterfalls.

mod bursts;
mod crests;
mod falls;
mod hulls;
mod painter;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use wave_core::Surface;
use wave_core::look::{GreyImage, Look, Style, Tier};
use wgpu::AddressMode::Repeat;
use wgpu::{BindGroup, BindingResource, TextureView};

use super::EFFECT_SHADERS;
use crate::pyramid::Pyramid;
use crate::recorder::Recorder;
use crate::water::{images, uniforms::linear};
use crate::workshop::{COMPARING, FILTERING, Sources, Workshop};
use crate::workshop::{sampler, shadow_sampler, uniform_buffer};
use crate::{Error, Host, ImageSlot, Target, Timer, View, gpu};
use bursts::{Emitter, Setting};
use painter::Painter;

/// `clock` in `common.wgsl` wraps after this many seconds.
const CLOCK: f64 = 16.0;

/// `Air` in `common.wgsl`, which documents the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Air {
    to_clip: Mat4,
    from_clip: Mat4,
    to_shadow: Mat4,
    sun_direction: Vec3,
    fog_density: f32,
    sun_irradiance: Vec3,
    far_depth: f32,
    sky_irradiance: Vec3,
    has_shadow: u32,
    foam_colour: Vec3,
    cartoon: u32,
    water_colour: Vec3,
    falls: f32,
    wind: Vec3,
    clock: f32,
    forward: Vec3,
    perspective: f32,
    right: Vec3,
    pixel: f32,
    up: Vec3,
    has_image: u32,
}

impl Air {
    fn new(surface: &Surface, view: &View, look: &Look, host: &Host, has_image: bool) -> Self {
        let is_cartoon = look.style == Style::Cartoon;
        let axis = |row| view.rotation.row(row).truncate().normalize_or_zero();
        // Close over the waves the wind has a share of its speed.
        let wind = 0.45 * surface.wind().as_vec2();
        Self {
            to_clip: view.to_clip(),
            from_clip: view.from_clip(),
            to_shadow: host.shadow.map_or(Mat4::IDENTITY, |map| map.to_clip),
            sun_direction: host.sun_direction.normalize(),
            fog_density: host.fog_density,
            sun_irradiance: host.sun_irradiance,
            far_depth: f32::from(!view.is_reversed_z()),
            sky_irradiance: host.sky_irradiance,
            has_shadow: host.shadow.is_some().into(),
            foam_colour: linear(look.foam.foam_colour),
            cartoon: is_cartoon.into(),
            water_colour: match is_cartoon {
                true => linear(look.cartoon.near).midpoint(linear(look.cartoon.crest)),
                false => linear(look.realistic.colour) + 0.3 * linear(look.realistic.tint),
            },
            falls: look.effects.falls,
            wind: Vec3::new(wind.x, 0.0, wind.y),
            clock: (surface.time() / CLOCK).rem_euclid(1.0) as f32,
            forward: view.forward(),
            perspective: f32::from(!view.is_orthographic()),
            right: axis(0),
            pixel: 2.0 / (view.projection.y_axis.y.abs() * host.depth.height() as f32).max(1e-9),
            up: axis(1),
            has_image: has_image.into(),
        }
    }
}

/// Draws spray from breaking crests, bows and impacts, and waterfalls with their foam and mist.
///
/// Each frame, once the water is drawn and its pass has ended, [`prepare`](Self::prepare); then
/// [`draw`](Self::draw) in a pass that loads the colour and has **no depth attachment**, because
/// [`Host::depth`] is read. It serves one view in each submission, and never submits.
pub struct Whitewater {
    shop: Workshop,
    tier: Tier,
    air: wgpu::Buffer,
    globals: BindGroup,
    froth: Pyramid,
    is_froth_painted: bool,
    image: Option<TextureView>,
    painter: Painter,
    emitter: Emitter,
}

impl Whitewater {
    /// A renderer for passes with the colour format and the samples of `target`, which must be one
    /// that can be blended. Every tier runs within WebGL2's limits.
    pub fn new(device: &wgpu::Device, target: Target, tier: Tier) -> Result<Self, Error> {
        Self::with_shaders(device, target, tier, &|_| None)
    }

    /// As [`Whitewater::new`], but asks `replacement` for each of [`EFFECT_SHADERS`] first.
    pub fn with_shaders(
        device: &wgpu::Device,
        target: Target,
        tier: Tier,
        replacement: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        crate::check_adapter(&device.adapter_info())?;
        crate::loss::check(device)?;
        target.check(device)?;
        let features = target.colour.guaranteed_format_features(device.features());
        if !features.flags.contains(wgpu::TextureFormatFeatureFlags::BLENDABLE) {
            let rule = format!("must be a format that can be blended, got {:?}", target.colour);
            return Err(Error::unsupported("colour", rule));
        }
        let shop = Workshop {
            device: device.clone(),
            globals: gpu::layout(device, &[gpu::UNIFORM, FILTERING, COMPARING]),
            sources: Sources::new(EFFECT_SHADERS, replacement),
            head: &["effects/screen.wgsl", "effects/noise.wgsl"],
        };
        let air = uniform_buffer(device, size_of::<Air>());
        let samplers = [sampler(device, [Repeat; 2]), shadow_sampler(device)];
        let globals = std::iter::once(air.as_entire_binding())
            .chain(samplers.iter().map(BindingResource::Sampler));
        Ok(Self {
            globals: gpu::bind(device, &shop.globals, globals),
            froth: Pyramid::new(&shop, "froth", [256; 2], [Repeat; 2]),
            is_froth_painted: false,
            image: None,
            painter: Painter::new(&shop, target, tier),
            emitter: Emitter::default(),
            shop,
            tier,
            air,
        })
    }

    /// Sets or clears a tiling height map that displaces waterfalls, except on the low tier.
    pub fn set_falls_image(&mut self, queue: &wgpu::Queue, image: Option<&GreyImage>) {
        self.image =
            image.map(|image| images::upload(&self.shop.device, queue, ImageSlot::Foam, image));
    }

    /// Finds what is in the air, with [`Host::objects`] for bows and impacts. A refused frame
    /// records nothing, and [`Whitewater::draw`] then draws nothing. The first makes the pipelines,
    /// and records a pass that paints a texture.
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

    /// As [`Self::prepare`], stamping each pass with a timer if there is one.
    pub fn prepare_timed(
        &mut self,
        queue: &wgpu::Queue,
        (encoder, timer): (&mut wgpu::CommandEncoder, Option<&mut Timer>),
        surface: &Surface,
        view: &View,
        look: &Look,
        host: &Host,
    ) -> Result<(), Error> {
        self.painter.clear();
        view.check()?;
        look.check()?;
        host.check(&self.shop.device)?;
        if !std::mem::replace(&mut self.is_froth_painted, true) {
            let module = self.shop.module(&["effects/whitewater/froth.wgsl"]);
            let paint = gpu::Pipeline { fragment: "paint_froth", ..Default::default() };
            let recorder = &mut Recorder { encoder, timer, globals: &self.globals };
            self.froth.paint(recorder, "water spray", &self.shop.pipeline(&module, &[], paint));
        }
        let setting = Setting { surface, eye: view.eye, look, tier: self.tier };
        let mut bursts = self.emitter.bursts(&setting, host.objects.unwrap_or_default());
        let mut curtains = falls::curtains(&setting, &mut bursts);
        // The surface does not hide what stands on it at a distance, as the water between would.
        if view.eye.y < surface.height(glam::dvec2(view.eye.x, view.eye.z)) {
            (bursts, curtains) = Default::default();
        }
        let air = Air::new(surface, view, look, host, self.image.is_some());
        queue.write_buffer(&self.air, 0, bytemuck::bytes_of(&air));
        let pictures = [&self.froth.whole, self.image.as_ref().unwrap_or(&self.froth.whole)];
        self.painter.prepare(&self.shop, queue, host, pictures, &bursts, &curtains);
        Ok(())
    }

    /// Whether there is nothing to draw, so that the pass can be left out.
    pub fn is_empty(&self) -> bool {
        self.painter.is_empty()
    }

    /// Blends what was prepared over the pass's colour. It changes the pass's pipeline, bind groups
    /// 0 and 1, vertex buffer 0 and index buffer.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(0, &self.globals, &[]);
        self.painter.draw(pass);
    }
}
