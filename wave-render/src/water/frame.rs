//! Prepares one frame: what each basin draws, and the passes that they all need first.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::Vec3Swizzles;
use wave_core::look::Reflections;

use super::basin::{BasinBindings, BasinState, ShoreTexture};
use super::mesh::vertex_pass::ComputedVertices;
use super::mesh::{Mesh, MeshInputs, TILE_INDICES, Tile};
use super::shading::pipelines::{PipelineKey, SurfaceVariant, Terms};
use super::underwater::{NearPlane, Submersion};
use super::uniforms::Uniforms;
use super::{DebugView, WaterRenderer};
use crate::arena::{Bump, CollectIn, List};
use crate::gpu::{self, BindGroup, Command, IndexFormat, Pass, Pipeline, Recorder};
use crate::{Error, FrameInputs};

struct Draw {
    pipeline: Pipeline,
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

impl WaterRenderer {
    fn record_draw(&self, pass: &mut gpu::Pass, draw: &Draw) {
        pass.set_pipeline(&draw.pipeline);
        (0..).zip(&draw.groups).for_each(|(index, group)| pass.set_bind_group(index, group));
        let indices = (&self.indices, IndexFormat::Uint16);
        match &draw.shape {
            Geometry::Screen => pass.draw(3, 1),
            Geometry::Instances(tiles) => {
                self.tiles.bind(pass, 0, tiles.start * size_of::<Tile>());
                pass.draw_indexed(indices, TILE_INDICES, tiles.len() as u32);
            }
            Geometry::Computed(computed, tiles) => computed.draw(pass, indices, tiles),
        }
    }

    /// It records nothing if no water is in view. The frame must have been checked.
    pub(super) fn record_passes(
        &mut self,
        commands: &mut Vec<Command>,
        given: &FrameInputs,
        arena: &Bump,
    ) -> Result<(), Error> {
        let &FrameInputs { surface, look, .. } = given;
        let light_scale = given.host.light_scale();
        let (view, host) = (&given.host.jittered(given.view), &given.host.exposed(light_scale));
        let inputs = &FrameInputs { surface, view, look, host };
        let (context, site) = (&self.context, surface.sea().site());
        self.shore.take_if(|shore| site.is_none_or(|site| !shore.maps.holds(site)));
        if let (Some(site), None) = (site, &self.shore) {
            self.shore = Some(ShoreTexture::new(&context.device, site)?.into());
        }
        let shore = self.shore.as_deref();
        let basins = BasinState::all(surface, shore, arena)?;

        // Both cameras get this frame's jitter, so that it cancels in the motion vectors.
        let (now, mut shared) = ((*given.view, surface.time()), Uniforms::zeroed());
        let (last_view, last_time) = self.last_camera.replace(now).unwrap_or(now);
        shared.set_camera((*view, now.1), (host.jittered(&last_view), last_time), host.region());
        shared.set_light(host, light_scale, self.pipelines.target);
        shared.set_look(look);
        shared.set_contact_sources(look.foam.contact_source, host);
        shared.lights = given.host.lamps(light_scale, view, surface);
        shared.cloud_mapping =
            host.clouds.map(|map| map.mapping(view.eye.xz())).unwrap_or_default();
        let textures = &mut self.textures;
        textures.dry_hulls.prepare(&mut shared, view, host.objects.unwrap_or_default(), arena);
        textures.wake_map.prepare(context, &mut shared, inputs, &basins, arena);
        let near_plane =
            NearPlane::new(view, surface, &basins, look.patch, textures.dry_hulls.room);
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
        let mut visible: List<_> = basins
            .iter()
            .map(|basin| (basin, Mesh::new(&mesh_inputs, basin, arena)))
            .collect_in(arena);
        visible.retain(|(basin, mesh)| {
            !mesh.is_empty() || near_plane.is_some_and(|near_plane| near_plane.basin == basin.basin)
        });
        // The first visible basin owns the foam texture and sets the wind direction.
        let Some(&(primary, ..)) = visible.first() else { return Ok(()) };
        let troughs = visible.iter().map(|(basin, _)| basin.levels[0] - basin.sea.reach.y);
        shared.lowest_water = (troughs.fold(f64::MAX, f64::min) - view.eye.y - 0.1) as f32;
        textures.prepare(context, &mut shared, (primary, shore), look, view.eye.xz());
        let missing = self.basin_bindings.len()..visible.len();
        self.basin_bindings.extend(missing.map(|_| BasinBindings::new(context)));

        let terms = Terms::of(surface);
        let disturbances =
            surface.disturbed().map(|_| self.disturbances.write(&context.device, surface));
        if let Some(texels) = disturbances {
            let (table, maps) = (&self.basin_bindings[0].table, shore.map(|shore| &shore.maps));
            textures.wake_map.slopes.bind(context, table, maps, texels);
        }
        let (mut tiles, mut to_compute) = (List::new_in(arena), List::new_in(arena));
        let (mut draws, mut at_near_plane) = (List::new_in(arena), List::new_in(arena));
        for ((basin, mesh), bindings) in visible.into_iter().zip(&mut self.basin_bindings) {
            let mut uniforms = shared;
            uniforms.set_mesh(view, &mesh, look.patch);
            uniforms.set_style(look, basin.basin, host);
            basin.set_uniforms(&mut uniforms, view, look);
            let owns_foam = basin.basin == primary.basin;
            textures.set_basin(&mut uniforms, basin, &basins, look, (view.eye.xz(), owns_foam));
            let groups = bindings.write(context, &uniforms, &basin.surface, (shore, disturbances));
            let computed = context.use_compute.then(|| {
                let parts = [&mesh.with_objects[..], &mesh.plain];
                let computed =
                    ComputedVertices::write(&mut bindings.computed, &context.device, parts);
                to_compute.push((
                    computed.clone(),
                    groups.clone(),
                    parts[0].len() + parts[1].len(),
                ));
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

            let plain = SurfaceVariant::plain(inputs, basin.basin, shared.lights.count() > 0);
            if near_plane.is_some_and(|near_plane| near_plane.basin == basin.basin)
                && matches!(host.debug, None | Some(DebugView::Underwater))
            {
                // The surfaces of all basins are drawn over it.
                draws.insert(0, draw(PipelineKey::fog(plain), Geometry::Screen));
            }
            if !mesh.at_near_plane.is_empty() {
                at_near_plane
                    .push(draw(PipelineKey::NearPlaneHeights, instances(&mesh.at_near_plane)));
            }
            let mirror = host.mirror_level.unwrap_or(surface.sea().level() + surface.tide());
            let is_mirrored = !basin.is_river() && (basin.sea.level - mirror).abs() < 0.01;
            let reflections = match look.reflections {
                Reflections::Planar if !is_mirrored || host.mirror.is_none() => Reflections::Screen,
                kind => kind,
            };
            let parts =
                [(true, &mesh.with_objects, 0), (false, &mesh.plain, mesh.with_objects.len())];
            for (has_objects, part, first) in parts.into_iter().filter(|part| !part.1.is_empty()) {
                let variant = SurfaceVariant {
                    reflections,
                    is_submerged: near_plane.is_some(),
                    has_objects: has_objects || near_plane.is_some(),
                    ..plain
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
        self.tiles.write(&context.device, bytemuck::cast_slice(&tiles));

        if draws.is_empty() {
            return Ok(());
        }
        let recorder = &mut Recorder { commands, globals: &self.basin_bindings[0].common };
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

        let mut commands = std::mem::take(&mut self.draws);
        let mut pass = Pass::in_host_pass(&mut commands);
        pass.set_viewport(host.viewport);
        pass.set_bind_group(2, &textures);
        draws.iter().for_each(|draw| self.record_draw(&mut pass, draw));
        drop(pass);
        self.draws = commands;
        Ok(())
    }
}
