//! Prepares one frame: what each basin draws, and the passes that they all need first.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::Vec3Swizzles;
use wave_core::Surface;
use wave_core::look::{Look, Reflections};
use wgpu::{BindGroup, RenderPipeline};

use super::basin::Body;
use super::chart::Chart;
use super::lens::{Dip, Lens};
use super::mesh::{Mesh, Scope, TILE_INDICES, Tile};
use super::painter::{Brush, Ground, Variant};
use super::placer::Placed;
use super::sheet::Sheet;
use super::uniforms::Uniforms;
use super::{DebugView, Host, Medium, WaterRenderer};
use crate::recorder::Recorder;
use crate::{Error, Timer, View, gpu};

pub struct Draw {
    pipeline: RenderPipeline,
    groups: [BindGroup; 2],
    shape: Shape,
}

enum Shape {
    Screen,
    /// Of the frame's stream of tiles.
    Instances(Range<usize>),
    Placed(Placed, Range<usize>),
}

/// What [`WaterRenderer::draw`] records.
pub struct Prepared {
    pub textures: BindGroup,
    pub draws: Vec<Draw>,
}

impl WaterRenderer {
    pub(super) fn record_draw(&self, pass: &mut wgpu::RenderPass, draw: &Draw) {
        pass.set_pipeline(&draw.pipeline);
        (0..).zip(&draw.groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        match &draw.shape {
            Shape::Screen => pass.draw(0..3, 0..1),
            Shape::Instances(tiles) => {
                self.tiles.bind(pass, 0, tiles.start * size_of::<Tile>());
                pass.draw_indexed(0..TILE_INDICES, 0, 0..tiles.len() as u32);
            }
            Shape::Placed(placed, tiles) => placed.draw(pass, tiles),
        }
    }

    /// `None` if no water is in view. The frame must have been checked.
    pub(super) fn prepare_frame(
        &mut self,
        queue: &wgpu::Queue,
        (encoder, timer): (&mut wgpu::CommandEncoder, Option<&mut Timer>),
        surface: &Surface,
        (view, look, host): (&View, &Look, &Host),
    ) -> Result<Option<Prepared>, Error> {
        let (shop, site) = (&self.shop, surface.sea().site());
        self.chart.take_if(|chart| site.is_none_or(|site| !chart.maps.holds(site)));
        if let (Some(site), None) = (site, &self.chart) {
            self.chart = Some(Chart::new(&shop.device, queue, site)?.into());
        }
        let chart = self.chart.as_deref();
        let bodies = Body::all(surface, chart)?;

        let (now, mut shared) = ((*view, surface.time()), Uniforms::zeroed());
        shared.set_camera(
            now,
            self.last.replace(now).unwrap_or(now),
            [host.colour.width(), host.colour.height()],
        );
        shared.set_light(host);
        shared.set_look(look);
        shared.medium =
            Medium::new(look, host.sun_direction, host.sun_irradiance, host.sky_irradiance);
        let textures = &mut self.textures;
        textures.hulls.prepare(queue, &mut shared, view, host.objects.unwrap_or_default());
        textures.marks.prepare(
            (shop, queue),
            &mut shared,
            (surface, &bodies),
            (view, look),
            host.objects,
        );
        let lens =
            Lens::new(view, surface, &bodies, look.patch).filter(|_| !textures.hulls.contains_eye);
        lens.inspect(|lens| lens.set_uniforms(&mut shared, view));
        let divisor = if lens.is_some() { 1 } else { shop.quality.scene_divisor };
        shared.scene_size = (1.0 / shared.pixel_size).round() / divisor as f32;

        let (hulls, marks) = (&textures.hulls.boxes[..], &textures.marks.boxes[..]);
        let scope = Scope { view, quality: &shop.quality, patch: look.patch, lens, hulls, marks };
        let mut seen: Vec<_> = bodies.iter().map(|body| (body, Mesh::new(&scope, body))).collect();
        seen.retain(|(body, mesh)| {
            !mesh.is_empty() || lens.is_some_and(|lens| lens.basin == body.basin)
        });
        // The first sets the wind's direction, and keeps foam's memory.
        let Some(&(chief, ..)) = seen.first() else { return Ok(None) };
        textures.prepare(shop, queue, &mut shared, chief, look, view.eye.xz());
        self.sheets.extend((self.sheets.len()..seen.len()).map(|_| Sheet::new(shop)));

        let ground = chart.map_or(Ground::Open, |chart| {
            if chart.has_rivers { Ground::Rivers } else { Ground::Shores }
        });
        let (mut tiles, mut draws, mut over_lens) = (Vec::new(), Vec::new(), Vec::new());
        let mut to_place = Vec::new();
        for ((body, mesh), sheet) in seen.into_iter().zip(&mut self.sheets) {
            let mut uniforms = shared;
            uniforms.set_mesh(view, &mesh, look.patch);
            body.set_uniforms(&mut uniforms, view, look);
            textures.set_basin(&mut uniforms, body, &bodies, look, body.basin == chief.basin);
            let groups = sheet.write((shop, &self.painter, queue), &uniforms, &body.surface, chart);
            let placed = shop.computes.then(|| {
                let all = [&mesh.busy[..], &mesh.plain].concat();
                let placed = Placed::write(&mut sheet.placed, &shop.device, queue, &all);
                to_place.push((placed.clone(), groups.clone(), all.len()));
                placed
            });
            let mut instances = |part: &[Tile]| {
                tiles.extend_from_slice(part);
                Shape::Instances(tiles.len() - part.len()..tiles.len())
            };
            let mut draw = |brush, shape| {
                let pipeline = self.painter.pipeline(shop, brush, ground);
                Draw { pipeline, groups: groups.clone(), shape }
            };

            let shows_mask = host.debug == Some(DebugView::Underwater);
            if lens.is_some() && body.basin == chief.basin && (host.debug.is_none() || shows_mask) {
                draws.push(draw(Brush::Veil { shows_mask }, Shape::Screen));
            }
            if !mesh.over_lens.is_empty() {
                over_lens.push(draw(Brush::Lens, instances(&mesh.over_lens)));
            }
            let mirror = host.mirror_level.unwrap_or(surface.sea().level());
            let is_mirrored = !body.is_river() && (body.sea.level - mirror).abs() < 0.01;
            let reflections = match look.reflections {
                Reflections::Planar if !is_mirrored => Reflections::Screen,
                kind => kind,
            };
            let parts = [(true, &mesh.busy, 0), (false, &mesh.plain, mesh.busy.len())];
            for (is_busy, part, first) in parts.into_iter().filter(|part| !part.1.is_empty()) {
                let variant = Variant {
                    style: look.style,
                    reflections,
                    debug: host.debug,
                    is_reversed_z: view.is_reversed_z(),
                    is_submerged: lens.is_some(),
                    is_busy: is_busy || lens.is_some(),
                };
                let shape = match &placed {
                    Some(placed) => Shape::Placed(placed.clone(), first..first + part.len()),
                    None => instances(part),
                };
                draws.push(draw(Brush::Surface(variant), shape));
            }
        }
        self.tiles.write(&shop.device, queue, bytemuck::cast_slice(&tiles));

        let Some(first) = draws.first() else { return Ok(None) };
        let recorder = &mut Recorder { encoder, timer, globals: &first.groups[0] };
        let textures =
            textures.record(shop, recorder, &self.painter.textures, look, (host, divisor));
        if shop.computes {
            let (placer, mut pass) =
                (self.painter.placer(shop, ground), recorder.compute_pass("water mesh"));
            for (placed, groups, count) in &to_place {
                placed.place(&mut pass, placer, groups, *count);
            }
        }
        if lens.is_some_and(|lens| lens.dip == Dip::Across) {
            let mut pass =
                recorder.pass("water lens", Some(gpu::cleared(&self.textures.lens)), None);
            over_lens.iter().for_each(|draw| self.record_draw(&mut pass, draw));
        }
        Ok(Some(Prepared { textures, draws }))
    }
}
