//! Draws the bed of the water's site.

mod heights;
mod tiles;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec3Swizzles, Vec4};
use wave_core::look::Tier;
use wave_core::site::Site;
use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::{BindGroup, BindGroupLayout, BindingResource, RenderPipeline, TextureView};

use super::globals::{CAMERAS, Frusta, SUN};
use super::lit::Lit;
use super::{Frame, models};
use crate::gpu::{self, PICTURE, Pipeline, UNIFORM};
use crate::pyramid::Pyramid;
use crate::recorder::Recorder;
use crate::workshop::{Lattice, UNFILTERED, instances, uniform_buffer};
use heights::Heights;
use tiles::{CELLS, Tile};

/// The entry points of `swatches.wgsl`.
const SWATCHES: [&str; 3] = ["paint_stone", "paint_pebbles", "paint_turf"];
const SWATCH_SIZE: u32 = 512;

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
    layouts: [BindGroupLayout; 2],
    lit: RenderPipeline,
    casting: RenderPipeline,
    landscape: RenderPipeline,
    survey: RenderPipeline,
    /// Each with its painter, until it is painted.
    swatches: [(Pyramid, Option<RenderPipeline>); 3],
    tile: Lattice,
}

impl Kit {
    fn new(lit: &Lit) -> Self {
        let (shop, device) = (&lit.shop, &lit.shop.device);
        let types = [UNIFORM, UNFILTERED, PICTURE, PICTURE, PICTURE, PICTURE, PICTURE];
        let layouts = [&types[..], &types[..2]].map(|types| gpu::layout(device, types));
        let module = lit.module(&[
            "models.wgsl",
            "sand.wgsl",
            "terrain/mesh.wgsl",
            "terrain/relief.wgsl",
            "terrain/cartoon.wgsl",
            "terrain/natural.wgsl",
            "terrain/pool.wgsl",
            "terrain/land.wgsl",
        ]);
        let attributes = wgpu::vertex_attr_array![0 => Float32x3];
        let buffers = &[instances::<Tile>(&attributes)];
        let fill = |fragment| Pipeline { fragment, ..Default::default() };
        let drawn = |fragment| Pipeline { vertex: "place_land", buffers, ..fill(fragment) };
        let swatches = shop.module(&["effects/noise.wgsl", "terrain/swatches.wgsl"]);
        Self {
            uniform: uniform_buffer(device, size_of::<Uniform>()),
            lit: lit.pipeline(&module, &layouts[0], drawn("paint_land")),
            casting: lit.caster(&module, &layouts[1], drawn("cast_land")),
            landscape: lit.pipeline(&module, &layouts[0], models::drawn("paint_landscape")),
            survey: shop.pipeline(&module, &[&layouts[1]], fill("survey")),
            swatches: SWATCHES.map(|name| {
                let swatch = Pyramid::new(shop, "swatch", [SWATCH_SIZE; 2], [Repeat; 2]);
                (swatch, Some(shop.pipeline(&swatches, &[], fill(name))))
            }),
            tile: Lattice::new(device, CELLS),
            layouts,
        }
    }
}

/// One site's bed, on the GPU.
struct Bed {
    site: u64,
    heights: Heights,
    /// As `relief.wgsl` surveys it.
    relief: Pyramid,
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
    tiles: gpu::Stream,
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
        let (site, device, eye) = (site(frame)?, &lit.shop.device, frame.view.eye);
        let kit = self.kit.get_or_insert_with(|| Kit::new(lit));
        self.bed.take_if(|bed| bed.site != site.id());
        let bed = self.bed.get_or_insert_with(|| {
            let heights = Heights::new(device, queue, site);
            let relief = Pyramid::new(&lit.shop, "relief", heights.size(), [ClampToEdge; 2]);
            Bed { site: site.id(), heights, relief, is_surveyed: false, groups: None }
        });
        bed.groups.get_or_insert_with(|| {
            let [stone, pebbles, turf] = kit.swatches.each_ref().map(|(swatch, _)| &swatch.whole);
            let drape = self.drape.as_ref().unwrap_or(stone);
            let views = [&bed.heights.map, &bed.relief.whole, stone, pebbles, turf, drape];
            [(&kit.layouts[0], 6), (&kit.layouts[1], 1)].map(|(layout, count)| {
                let views = views.into_iter().take(count).map(BindingResource::TextureView);
                gpu::bind(
                    device,
                    layout,
                    [kit.uniform.as_entire_binding()].into_iter().chain(views),
                )
            })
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
            painter.take().inspect(|painter| swatch.paint(recorder, "terrain", painter));
        }
        if let (false, Some([_, inputs])) = (bed.is_surveyed, &bed.groups) {
            recorder.fill("terrain", bed.relief.top(), &kit.survey, inputs);
            bed.relief.fill_levels(recorder, "terrain");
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
