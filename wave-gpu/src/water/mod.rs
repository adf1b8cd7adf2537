//! The water renderer.

mod basin;
mod chart;
mod conditions;
mod copy;
mod filler;
pub(crate) mod foam;
mod frame;
mod host;
mod hulls;
pub(crate) mod images;
mod lens;
mod marks;
mod medium;
mod mesh;
mod object;
mod painter;
mod placer;
mod pyramid;
mod quality;
mod ripples;
mod shaders;
mod sheet;
mod sky;
mod textures;
pub(crate) mod uniforms;
mod wakes;
mod waterline;
mod workshop;

use std::sync::Arc;

use wave_core::Surface;
use wave_core::look::{DetailKind, GreyImage, Look, Reflections, Tier};

pub use basin::mirror_level;
pub(crate) use copy::{bind_with_depth, depth_reader, depth_view};
pub use host::{DebugView, Host, ShadowMap, SkyImage, Target};
pub use images::ImageSlot;
pub use object::{Object, ObjectShape};
pub(crate) use {conditions::Conditions, medium::Medium};

use crate::{Error, Timer, View, gpu};
use chart::Chart;
use frame::Prepared;
use painter::Painter;
use shaders::Shaders;
use sheet::Sheet;
use textures::Textures;
use uniforms::Moment;
use workshop::Workshop;

/// Draws a sea into one view of a host's frame. It borrows the host's device, encoder, colour and
/// depth, and never submits.
///
/// Each frame, draw the opaque scene and end that pass; [`prepare`](Self::prepare); then
/// [`draw`](Self::draw) in a pass that loads the scene's colour and depth. A renderer prepares once
/// for each submission, so give every further view a [`fork`](Self::fork).
pub struct WaterRenderer {
    shop: Workshop,
    painter: Painter,
    /// One for each basin in view.
    sheets: Vec<Sheet>,
    chart: Option<Arc<Chart>>,
    indices: wgpu::Buffer,
    tiles: gpu::Stream,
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
        crate::loss::check(device)?;
        target.check(device)?;
        let (limits, needed) = (device.limits(), wgpu::Limits::downlevel_webgl2_defaults());
        let mut lacking = None;
        needed.check_limits_with_fail_fn(&limits, true, |name, _, _| lacking = Some(name));
        if let Some(limit) = lacking {
            return Err(Error::unsupported(
                "device",
                format!("must reach WebGL2's limits, but falls short in {limit}"),
            ));
        }
        let shop = Workshop::new(device, Shaders::new(replacement), tier.into());
        let painter = Painter::new(&shop, target);
        Ok(Self::assemble(shop, painter))
    }

    /// A renderer for another view, with this one's target, tier, shaders, images and site.
    pub fn fork(&self) -> Self {
        let mut fork = Self::assemble(self.shop.clone(), self.painter.clone());
        fork.textures.images = self.textures.images.clone();
        fork.chart.clone_from(&self.chart);
        fork
    }

    fn assemble(shop: Workshop, painter: Painter) -> Self {
        Self {
            indices: placer::indices(&shop),
            tiles: gpu::Stream::default(),
            sheets: Vec::new(),
            chart: None,
            textures: Textures::new(&shop),
            last: None,
            prepared: None,
            shop,
            painter,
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
    /// texture when the host's size or the site changes. A steady frame makes neither.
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
        self.prepared = self.prepare_frame(queue, (encoder, timer), surface, (view, look, host))?;
        Ok(())
    }

    /// Checks a frame as [`WaterRenderer::prepare`] will, for a host that would rather know first.
    pub fn check(&self, view: &View, look: &Look, host: &Host) -> Result<(), Error> {
        crate::loss::check(&self.shop.device)?;
        view.check()?;
        look.check()?;
        host.check(&self.shop.device)?;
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
        pass.set_bind_group(2, &prepared.textures, &[]);
        prepared.draws.iter().for_each(|draw| self.record_draw(pass, draw));
    }

    /// Bytes of GPU memory in this renderer's textures and buffers.
    pub fn memory(&self) -> u64 {
        let chart = self.chart.as_ref().map_or(0, |chart| chart.memory());
        let sheets: u64 = self.sheets.iter().map(Sheet::memory).sum();
        self.textures.memory() + chart + self.tiles.size() + self.indices.size() + sheets
    }
}
