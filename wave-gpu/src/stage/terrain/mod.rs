//! Draws the bed of the water's site.

mod heights;
mod tiles;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec3Swizzles, Vec4};
use wave_core::look::Tier;
use wave_core::site::Site;
use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::{BindGroup, RenderPipeline, TextureView};

use super::globals::{CAMERAS, Frusta, SUN};
use super::lit::Lit;
use super::{Frame, models};
use crate::gpu::{self, GridIndices, GroupLayout, MipPyramid, PipelineDesc, Recorder};
use crate::gpu::{instances, uniform_buffer};
use heights::Heights;
use tiles::{CELLS, Tile};

/// The entry points of `swatches.wgsl`.
const SWATCHES: [&str; 3] = ["paint_stone", "paint_pebbles", "paint_turf"];
const SWATCH_SIZE: u32 = 512;

gpu::bind_group! {
    /// Group 1. Passes that need only the ground's shape leave out what shades it.
    struct TerrainBindings(is_shaded: bool) {
        land: gpu::uniform("Land"),
        /// The ground's height, and the distance to the waterline, which is negative on land.
        heights: gpu::unfiltered(false),
        relief if is_shaded: gpu::TEXTURE_2D,
        stone if is_shaded: gpu::TEXTURE_2D,
        pebbles if is_shaded: gpu::TEXTURE_2D,
        turf if is_shaded: gpu::TEXTURE_2D,
        drape if is_shaded: gpu::TEXTURE_2D,
    }
}

/// `Land` in `mesh.wgsl`, which documents the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    origin: Vec3,
    cell: f32,
    drape: Vec4,
    eye_height: f32,
    fineness: f32,
    sink: f32,
    floor: f32,
    beach: f32,
    cliff: f32,
    snow_line: f32,
    tile: f32,
    kind: u32,
    has_drape: u32,
    sea: f32,
    padding: u32,
}

/// What every terrain needs, made when the first is drawn.
struct Kit {
    uniform: wgpu::Buffer,
    /// Of all of group 1, and of its first two bindings.
    layouts: [GroupLayout; 2],
    lit: RenderPipeline,
    casting: RenderPipeline,
    landscape: RenderPipeline,
    survey: RenderPipeline,
    /// Each with its painter, until it is painted.
    swatches: [(MipPyramid, Option<RenderPipeline>); 3],
    tile: GridIndices,
}

impl Kit {
    fn new(lit: &Lit) -> Self {
        let (context, device) = (&lit.context, &lit.context.device);
        let layouts = [true, false].map(TerrainBindings::layout);
        let module = lit.module("terrain/paint.wgsl", &layouts[0]);
        let attributes = wgpu::vertex_attr_array![0 => Float32x3];
        let buffers = &[instances::<Tile>(&attributes)];
        let fill = |fragment| PipelineDesc { fragment, ..Default::default() };
        let drawn = |fragment| PipelineDesc { vertex: "place_land", buffers, ..fill(fragment) };
        let swatches = context.module(context.shader("terrain/swatches.wgsl"));
        Self {
            uniform: uniform_buffer(device, size_of::<Uniform>()),
            lit: Lit::pipeline(&module, drawn("paint_land")),
            casting: lit.caster(&module, &layouts[1], drawn("cast_land")),
            landscape: Lit::pipeline(&module, models::drawn("paint_landscape")),
            survey: module
                .with_groups(&[context.globals(), &layouts[1]])
                .fullscreen_pipeline("survey"),
            swatches: SWATCHES.map(|name| {
                let swatch = MipPyramid::blurred(context, "swatch", [SWATCH_SIZE; 2], [Repeat; 2]);
                (swatch, Some(swatches.fullscreen_pipeline(name)))
            }),
            tile: GridIndices::new(device, CELLS),
            layouts,
        }
    }
}

/// One site's bed, on the GPU.
struct Bed {
    site: u64,
    heights: Heights,
    /// As `relief.wgsl` surveys it.
    relief: MipPyramid,
    is_surveyed: bool,
    /// By [`Kit::layouts`].
    groups: Option<[BindGroup; 2]>,
}

#[derive(Default)]
pub struct Land {
    kit: Option<Kit>,
    bed: Option<Bed>,
    drape: Option<TextureView>,
    is_shown: bool,
    tiles: gpu::VertexStream,
    /// For each camera, its tiles.
    seen: [Range<usize>; CAMERAS],
}

fn site<'a>(frame: &Frame<'a>) -> Option<&'a Site> {
    frame.terrain.and(frame.water)?.surface.sea().site()
}

impl Land {
    pub fn drape(&mut self, picture: Option<TextureView>) {
        self.drape = picture;
        self.bed.iter_mut().for_each(|bed| bed.groups = None);
    }

    /// Takes up the frame's site, if it has one to draw. Gives the sphere round its map, about the
    /// eye, and the eye's height over ground or water.
    pub fn follow(
        &mut self,
        lit: &Lit,
        queue: &wgpu::Queue,
        frame: &Frame,
    ) -> Option<((Vec3, f32), f32)> {
        let (site, device, eye) = (site(frame)?, &lit.context.device, frame.view.eye);
        let kit = self.kit.get_or_insert_with(|| Kit::new(lit));
        self.bed.take_if(|bed| bed.site != site.id());
        let bed = self.bed.get_or_insert_with(|| {
            let heights = Heights::new(device, queue, site);
            let relief =
                MipPyramid::blurred(&lit.context, "relief", heights.size(), [ClampToEdge; 2]);
            Bed { site: site.id(), heights, relief, is_surveyed: false, groups: None }
        });
        bed.groups.get_or_insert_with(|| {
            let [stone, pebbles, turf] = kit.swatches.each_ref().map(|(swatch, _)| &swatch.view);
            let drape = self.drape.as_ref().unwrap_or(stone);
            let (land, heights, relief) = (&kit.uniform, &bed.heights.map, &bed.relief.view);
            let bindings = TerrainBindings { land, heights, relief, stone, pebbles, turf, drape };
            kit.layouts.each_ref().map(|layout| bindings.bind(device, layout))
        });
        let (place, (middle, radius)) = (site.place(eye.xz()), bed.heights.sphere());
        Some((
            ((middle - eye).as_vec3(), radius as f32),
            (eye.y - place.bed_height.max(place.level)).abs() as f32,
        ))
    }

    /// Chooses each camera's tiles. It comes after [`Land::follow`].
    pub fn prepare(
        &mut self,
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        frame: &Frame,
        frusta: &Frusta,
    ) {
        (self.is_shown, self.seen) = (site(frame).is_some(), Default::default());
        let (Some(site), Some(terrain), Some(water), Some(kit), Some(Bed { heights, .. })) =
            (site(frame), frame.terrain, frame.water, &self.kit, &self.bed)
        else {
            return;
        };
        let (eye, sea) = (frame.view.eye, water.surface.sea().level());
        let finest = match water.tier {
            Tier::Low => 40.0,
            Tier::Medium => 64.0,
            _ => 100.0,
        };
        // Cells need be no smaller than a few pixels.
        let focal = 0.5 * frame.size[1] as f32 * frame.view.projection.y_axis.y.abs();
        let fineness =
            if frame.view.is_orthographic() { finest } else { (focal / 6.0).clamp(40.0, finest) };
        let eye_height = (eye.y - site.place(eye.xz()).bed_height).abs() as f32;
        let origin = (heights.origin - eye).as_vec3();
        let [corner, extent] = site
            .desc()
            .bed
            .as_ref()
            .map_or([eye.xz(), glam::DVec2::ONE], |map| [map.origin(), map.extent()]);
        let uniform = Uniform {
            origin,
            cell: heights.cell,
            drape: Vec4::from((((eye.xz() - corner) / extent).as_vec2(), extent.recip().as_vec2())),
            eye_height,
            fineness,
            sink: heights.sink,
            floor: heights.floor,
            beach: terrain.beach,
            cliff: terrain.cliff.to_radians(),
            snow_line: terrain.snow_line - eye.y as f32,
            tile: terrain.tile,
            kind: terrain.kind as u32,
            has_drape: self.drape.is_some().into(),
            sea: (sea - eye.y) as f32,
            padding: 0,
        };
        queue.write_buffer(&kit.uniform, 0, bytemuck::bytes_of(&uniform));

        let mut tiles = Vec::new();
        self.seen = frusta.map(|frustum| {
            let first = tiles.len();
            if let Some(frustum) = frustum {
                tiles::Choice { heights, origin, eye_height, fineness, frustum }.choose(&mut tiles);
            }
            first..tiles.len()
        });
        self.tiles.write(device, queue, bytemuck::cast_slice(&tiles));
    }

    /// Paints whatever textures are new.
    pub fn record(&mut self, recorder: &mut Recorder) {
        let (Some(kit), Some(bed)) = (&mut self.kit, &mut self.bed) else { return };
        for (swatch, painter) in &mut kit.swatches {
            painter.take().inspect(|painter| swatch.draw(recorder, "terrain", painter, None));
        }
        if let (false, Some([_, inputs])) = (bed.is_surveyed, &bed.groups) {
            bed.relief.draw(recorder, "terrain", &kit.survey, Some(inputs));
            bed.is_surveyed = true;
        }
    }

    /// What paints models as landscape, if the frame has a terrain.
    pub fn painter(&self) -> Option<(&RenderPipeline, &BindGroup)> {
        let [all, _] = self.bed.as_ref()?.groups.as_ref()?;
        self.is_shown.then_some((&self.kit.as_ref()?.landscape, all))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, camera: usize) {
        let (groups, tiles) =
            (self.bed.as_ref().and_then(|bed| bed.groups.as_ref()), &self.seen[camera]);
        let (Some(kit), Some([all, few]), false) = (&self.kit, groups, tiles.is_empty()) else {
            return;
        };
        let (pipeline, group) = if camera < SUN { (&kit.lit, all) } else { (&kit.casting, few) };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(1, group, &[]);
        self.tiles.bind(pass, 0, tiles.start * size_of::<Tile>());
        kit.tile.draw(pass, tiles.len());
    }
}
