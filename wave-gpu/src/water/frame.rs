//! Prepares one frame: what each basin draws, and the passes that they all need first.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::Vec3Swizzles;
use wave_core::look::Reflections;
use wgpu::{BindGroup, RenderPipeline};

use super::basin::{BasinBindings, BasinState, ShoreTexture};
use super::mesh::vertex_pass::ComputedVertices;
use super::mesh::{Mesh, MeshInputs, TILE_INDICES, Tile};
use super::shading::pipelines::{PipelineKey, SiteTerms, SurfaceVariant};
use super::underwater::{Medium, NearPlane, Submersion};
use super::uniforms::Uniforms;
use super::{DebugView, WaterRenderer};
use crate::gpu::{self, Recorder};
use crate::{Error, FrameInputs, Timer};

pub struct Draw {
    pipeline: RenderPipeline,
    groups: [BindGroup; 2],
    shape: Geometry,
}

enum Geometry {
    Screen,
    /// A range of the frame's tiles, drawn as instances.
    Instances(Range<usize>),
    /// A range of the tiles whose vertices the compute pass has written.
    Computed(ComputedVertices, Range<usize>),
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
            Geometry::Screen => pass.draw(0..3, 0..1),
            Geometry::Instances(tiles) => {
                self.tiles.bind(pass, 0, tiles.start * size_of::<Tile>());
                pass.draw_indexed(0..TILE_INDICES, 0, 0..tiles.len() as u32);
            }
            Geometry::Computed(computed, tiles) => computed.draw(pass, tiles),
        }
    }

    /// `None` if no water is in view. The frame must have been checked.
    pub(super) fn record_passes(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        timer: Option<&mut Timer>,
        inputs: &FrameInputs,
    ) -> Result<Option<Prepared>, Error> {
        let &FrameInputs { surface, view, look, host } = inputs;
        let (context, site) = (&self.context, surface.sea().site());
        self.shore.take_if(|shore| site.is_none_or(|site| !shore.maps.holds(site)));
        if let (Some(site), None) = (site, &self.shore) {
            self.shore = Some(ShoreTexture::new(&context.device, queue, site)?.into());
        }
        let shore = self.shore.as_deref();
        let basins = BasinState::all(surface, shore)?;

        let (now, mut shared) = ((*view, surface.time()), Uniforms::zeroed());
        shared.set_camera(
            now,
            self.last_camera.replace(now).unwrap_or(now),
            [host.colour.width(), host.colour.height()],
        );
        shared.set_light(host);
        shared.set_look(look);
        shared.medium =
            Medium::new(look, host.sun_direction, host.sun_irradiance, host.sky_irradiance);
        let textures = &mut self.textures;
        textures.dry_hulls.prepare(queue, &mut shared, view, host.objects.unwrap_or_default());
        textures.wake_map.prepare(context, queue, &mut shared, inputs, &basins);
        let near_plane = NearPlane::new(view, surface, &basins, look.patch)
            .filter(|_| !textures.dry_hulls.contains_eye);
        near_plane.inspect(|near_plane| near_plane.set_uniforms(&mut shared, view));
        let divisor = if near_plane.is_some() { 1 } else { self.quality.scene_divisor };
        shared.scene_size = (1.0 / shared.pixel_size).round() / divisor as f32;

        let (dry_hulls, wake_map) = (&textures.dry_hulls.boxes[..], &textures.wake_map.boxes[..]);
        let mesh_inputs = MeshInputs {
            view,
            quality: &self.quality,
            patch: look.patch,
            near_plane,
            dry_hulls,
            wake_map,
        };
        let mut visible: Vec<_> =
            basins.iter().map(|basin| (basin, Mesh::new(&mesh_inputs, basin))).collect();
        visible.retain(|(basin, mesh)| {
            !mesh.is_empty() || near_plane.is_some_and(|near_plane| near_plane.basin == basin.basin)
        });
        // The first visible basin owns the foam texture and sets the wind direction.
        let Some(&(primary, ..)) = visible.first() else { return Ok(None) };
        textures.prepare(context, queue, &mut shared, primary, look, view.eye.xz());
        let missing = self.basin_bindings.len()..visible.len();
        self.basin_bindings.extend(missing.map(|_| BasinBindings::new(context)));

        let terms = shore.map_or(SiteTerms::None, |shore| {
            if shore.has_rivers { SiteTerms::Rivers } else { SiteTerms::Shores }
        });
        let (mut tiles, mut draws, mut at_near_plane) = (Vec::new(), Vec::new(), Vec::new());
        let mut to_compute = Vec::new();
        for ((basin, mesh), bindings) in visible.into_iter().zip(&mut self.basin_bindings) {
            let mut uniforms = shared;
            uniforms.set_mesh(view, &mesh, look.patch);
            basin.set_uniforms(&mut uniforms, view, look);
            textures.set_basin(&mut uniforms, basin, &basins, look, basin.basin == primary.basin);
            let groups = bindings.write(context, queue, &uniforms, &basin.surface, shore);
            let computed = context.use_compute.then(|| {
                let all = [&mesh.with_objects[..], &mesh.plain].concat();
                let computed =
                    ComputedVertices::write(&mut bindings.computed, &context.device, queue, &all);
                to_compute.push((computed.clone(), groups.clone(), all.len()));
                computed
            });
            let mut instances = |part: &[Tile]| {
                tiles.extend_from_slice(part);
                Geometry::Instances(tiles.len() - part.len()..tiles.len())
            };
            let mut draw = |key, shape| {
                let pipeline = self.pipelines.pipeline(context, key, terms);
                Draw { pipeline, groups: groups.clone(), shape }
            };

            let shows_mask = host.debug == Some(DebugView::Underwater);
            if near_plane.is_some()
                && basin.basin == primary.basin
                && (host.debug.is_none() || shows_mask)
            {
                draws.push(draw(PipelineKey::UnderwaterFog { shows_mask }, Geometry::Screen));
            }
            if !mesh.at_near_plane.is_empty() {
                at_near_plane
                    .push(draw(PipelineKey::NearPlaneHeights, instances(&mesh.at_near_plane)));
            }
            let mirror = host.mirror_level.unwrap_or(surface.sea().level());
            let is_mirrored = !basin.is_river() && (basin.sea.level - mirror).abs() < 0.01;
            let reflections = match look.reflections {
                Reflections::Planar if !is_mirrored => Reflections::Screen,
                kind => kind,
            };
            let parts =
                [(true, &mesh.with_objects, 0), (false, &mesh.plain, mesh.with_objects.len())];
            for (has_objects, part, first) in parts.into_iter().filter(|part| !part.1.is_empty()) {
                let variant = SurfaceVariant {
                    style: look.style,
                    reflections,
                    debug: host.debug,
                    is_reversed_z: view.is_reversed_z(),
                    is_submerged: near_plane.is_some(),
                    has_objects: has_objects || near_plane.is_some(),
                };
                let shape = match &computed {
                    Some(computed) => {
                        Geometry::Computed(computed.clone(), first..first + part.len())
                    }
                    None => instances(part),
                };
                draws.push(draw(PipelineKey::Surface(variant), shape));
            }
        }
        self.tiles.write(&context.device, queue, bytemuck::cast_slice(&tiles));

        let Some(first) = draws.first() else { return Ok(None) };
        let recorder = &mut Recorder { encoder, timer, globals: &first.groups[0] };
        let textures = textures.record(context, recorder, look, host, divisor);
        if context.use_compute {
            let pipeline = self.pipelines.vertex_pass(context, terms);
            let mut pass = recorder.compute_pass("water mesh");
            for (computed, groups, count) in &to_compute {
                computed.dispatch(&mut pass, pipeline, groups, *count);
            }
        }
        if near_plane.is_some_and(|near_plane| near_plane.submersion == Submersion::Partial) {
            let heights = gpu::cleared(&self.textures.near_plane_heights);
            let mut pass = recorder.pass("water near plane", Some(heights), None);
            at_near_plane.iter().for_each(|draw| self.record_draw(&mut pass, draw));
        }
        Ok(Some(Prepared { textures, draws }))
    }
}
