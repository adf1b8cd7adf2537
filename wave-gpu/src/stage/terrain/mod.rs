//! Draws the bed of the water's site.

mod heights;
mod tiles;

use std::ops::Range;

use crate::gpu::AddressMode::{ClampToEdge, Repeat};
use crate::gpu::{BindGroup, Pipeline, TextureView};
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec3Swizzles, Vec4};
use wave_core::site::Site;

use super::globals::{CAMERAS, Frusta, MIRROR, SUN};
use super::lit::Lit;
use super::quality::Quality;
use super::{Frame, models};
use crate::gpu::{self, GridIndices, GroupLayout, MipPyramid, PipelineDesc, Recorder};
use heights::Heights;
use tiles::{CELLS, MIN_LOD_RATIO, Tile};

/// The entry points of `textures.wgsl`.
const TEXTURE_BAKES: [&str; 3] = ["bake_stone", "bake_pebbles", "bake_turf"];
const TEXTURE_SIZE: u32 = 512;
/// In a shadow map, cells need be no smaller than this many texels.
const SHADOW_CELL: f32 = 4.0;

gpu::bind_group! {
    /// Group 1. Passes that need only geometry leave out the shading textures.
    struct TerrainBindings(is_shaded: bool) {
        /// The ground's height, and the distance to the waterline, which is negative on land.
        heights: gpu::unfiltered(false),
        relief if is_shaded: gpu::TEXTURE_2D,
        stone if is_shaded: gpu::TEXTURE_2D,
        pebbles if is_shaded: gpu::TEXTURE_2D,
        turf if is_shaded: gpu::TEXTURE_2D,
        drape if is_shaded: gpu::TEXTURE_2D,
    }
}

/// `TerrainUniform` in `uniform.wgsl`, which documents the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct TerrainUniform {
    origin: Vec3,
    cell: f32,
    drape: Vec4,
    eye_height: f32,
    sink: f32,
    floor: f32,
    beach: f32,
    cliff: f32,
    snow_line: f32,
    tile: f32,
    kind: u32,
    has_drape: u32,
    sea: f32,
    padding: [u32; 2],
}

/// What the terrain's material reads.
#[derive(Clone, Copy)]
pub struct TerrainTextures<'a> {
    pub relief: &'a TextureView,
    /// Stone, pebbles and turf.
    pub details: [&'a TextureView; 3],
    pub drape: &'a TextureView,
}

/// The pipelines that write the G-buffer in one style.
struct Style {
    terrain: Pipeline,
    landscape: Pipeline,
}

/// Pipelines and detail textures, created when the first terrain is drawn.
struct Resources {
    /// Group 1 with all its bindings, and with only the first.
    layouts: [GroupLayout; 2],
    module: gpu::Module,
    /// Realistic and cartoon. Each is made when it is first needed.
    styles: [Option<Style>; 2],
    shadow: Pipeline,
    bake_relief: Pipeline,
    /// Each with the pipeline that bakes it, until that has run.
    textures: [(MipPyramid, Option<Pipeline>); 3],
    tile: GridIndices,
}

impl Resources {
    fn new(lit: &Lit) -> Self {
        let (context, device) = (&lit.context, &lit.context.device);
        let layouts = [true, false].map(TerrainBindings::layout);
        let shader =
            lit.shader("terrain/fragment.wgsl").select("terrain_style", "terrain/cartoon.wgsl");
        let module = lit.module(shader, &layouts[0]);
        let bake = context.module(context.shader("terrain/textures.wgsl"));
        Self {
            styles: Default::default(),
            shadow: lit.caster(&module, &layouts[1], drawn("terrain_shadow_fragment")),
            bake_relief: module
                .with_groups(&[context.globals(), &layouts[1]])
                .fullscreen_pipeline("bake_relief"),
            textures: TEXTURE_BAKES.map(|name| {
                let texture =
                    MipPyramid::blurred(context, "terrain detail", [TEXTURE_SIZE; 2], [Repeat; 2]);
                (texture, Some(bake.fullscreen_pipeline(name)))
            }),
            tile: GridIndices::new(device, CELLS),
            layouts,
            module,
        }
    }

    fn make_style(&mut self, is_cartoon: bool) {
        let [terrain, landscape] = match is_cartoon {
            true => ["write_cartoon_terrain", "write_cartoon_landscape"],
            false => ["write_terrain", "write_landscape"],
        };
        self.styles[usize::from(is_cartoon)].get_or_insert_with(|| Style {
            terrain: Lit::deferred(&self.module, drawn(terrain)),
            landscape: Lit::deferred(&self.module, models::drawn(landscape)),
        });
    }

    fn textures<'a>(
        &'a self,
        relief: &'a MipPyramid,
        drape: Option<&'a TextureView>,
    ) -> TerrainTextures<'a> {
        let details = self.textures.each_ref().map(|(texture, _)| &texture.view);
        TerrainTextures { relief: &relief.view, details, drape: drape.unwrap_or(details[0]) }
    }
}

/// A pipeline for tiles, with this fragment shader.
fn drawn(fragment: &'static str) -> PipelineDesc {
    let buffers = const { &[gpu::per_instance(&[gpu::VertexFormat::Float32x4])] };
    PipelineDesc { vertex: "terrain_vertex", buffers, fragment, ..Default::default() }
}

/// One site's bed, on the GPU.
struct Bed {
    site: u64,
    heights: Heights,
    /// Baked by `relief.wgsl`.
    relief: MipPyramid,
    is_baked: bool,
    /// One for each of [`Resources::layouts`].
    groups: Option<[BindGroup; 2]>,
}

#[derive(Default)]
pub struct TerrainRenderer {
    resources: Option<Resources>,
    bed: Option<Bed>,
    drape: Option<TextureView>,
    is_shown: bool,
    is_cartoon: bool,
    tiles: gpu::VertexStream,
    /// The range of visible tiles for each camera.
    visible: [Range<usize>; CAMERAS],
}

fn site<'a>(frame: &Frame<'a>) -> Option<&'a Site> {
    frame.terrain.and(frame.water)?.surface.sea().site()
}

impl TerrainRenderer {
    pub fn drape(&mut self, picture: Option<TextureView>) {
        self.drape = picture;
        self.bed.iter_mut().for_each(|bed| bed.groups = None);
    }

    /// Uploads the frame's site, if it is new. Returns its bounding sphere relative to the eye, and
    /// the eye's height over ground or water.
    pub fn follow(&mut self, lit: &Lit, frame: &Frame) -> Option<((Vec3, f32), f32)> {
        let (site, device, eye) = (site(frame)?, &lit.context.device, frame.view.eye);
        let resources = self.resources.get_or_insert_with(|| Resources::new(lit));
        self.is_cartoon = frame.banded;
        resources.make_style(frame.banded);
        self.bed.take_if(|bed| bed.site != site.id());
        let bed = self.bed.get_or_insert_with(|| {
            let heights = Heights::new(device, site);
            let relief =
                MipPyramid::blurred(&lit.context, "relief", heights.size(), [ClampToEdge; 2]);
            Bed { site: site.id(), heights, relief, is_baked: false, groups: None }
        });
        bed.groups.get_or_insert_with(|| {
            let TerrainTextures { relief, details: [stone, pebbles, turf], drape } =
                resources.textures(&bed.relief, self.drape.as_ref());
            let heights = &bed.heights.map;
            let bindings = TerrainBindings { heights, relief, stone, pebbles, turf, drape };
            resources.layouts.each_ref().map(|layout| bindings.bind(device, layout))
        });
        let (place, (middle, radius)) = (site.place(eye.xz()), bed.heights.sphere());
        Some((
            ((middle - eye).as_vec3(), radius as f32),
            (eye.y - place.bed_height.max(place.level)).abs() as f32,
        ))
    }

    /// Its part of the globals. Call it after [`TerrainRenderer::follow`].
    pub fn uniform(&self, frame: &Frame) -> TerrainUniform {
        let (Some(site), Some(terrain), Some(Bed { heights, .. })) =
            (site(frame), frame.terrain, &self.bed)
        else {
            return TerrainUniform::zeroed();
        };
        let (eye, sea) =
            (frame.view.eye, frame.water.map_or(0.0, |water| water.surface.sea().level()));
        let eye_height = (eye.y - site.place(eye.xz()).bed_height).abs() as f32;
        let origin = (heights.origin - eye).as_vec3();
        let [corner, extent] = site
            .desc()
            .bed
            .as_ref()
            .map_or([eye.xz(), glam::DVec2::ONE], |map| [map.origin(), map.extent()]);
        TerrainUniform {
            origin,
            cell: heights.cell,
            drape: Vec4::from((((eye.xz() - corner) / extent).as_vec2(), extent.recip().as_vec2())),
            eye_height,
            sink: heights.sink,
            floor: heights.floor,
            beach: terrain.beach,
            cliff: terrain.cliff.to_radians(),
            snow_line: terrain.snow_line - eye.y as f32,
            tile: terrain.tile,
            kind: terrain.kind as u32,
            has_drape: self.drape.is_some().into(),
            sea: (sea - eye.y) as f32,
            padding: [0; 2],
        }
    }

    /// Selects each camera's tiles. Call it after [`TerrainRenderer::follow`].
    pub fn prepare(&mut self, device: &gpu::Device, frame: &Frame, frusta: &Frusta, to_sun: Vec3) {
        (self.is_shown, self.visible) = (site(frame).is_some(), Default::default());
        let Some(Bed { heights, .. }) = self.bed.as_ref().filter(|_| self.is_shown) else { return };
        let finest = Quality::of(frame).terrain_cells;
        // Cells need be no smaller than a few pixels.
        let focal = 0.5 * frame.size[1] as f32 * frame.view.projection.y_axis.y.abs();
        let lod_ratio = if frame.view.is_orthographic() {
            finest
        } else {
            (focal / 6.0).clamp(MIN_LOD_RATIO, finest)
        };
        let TerrainUniform { origin, eye_height, .. } = self.uniform(frame);
        let mut tiles = Vec::new();
        self.visible = std::array::from_fn(|camera| {
            let first = tiles.len();
            if let Some(frustum) = frusta[camera] {
                let lod_ratio = if camera == MIRROR { MIN_LOD_RATIO } else { lod_ratio };
                let finest = if camera < SUN { 0.0 } else { SHADOW_CELL * frustum.pixel_at(0.0) };
                let to_sun = (camera >= SUN).then_some(to_sun);
                tiles::TileSelector {
                    heights,
                    origin,
                    eye_height,
                    lod_ratio,
                    finest,
                    frustum,
                    to_sun,
                }
                .select(&mut tiles);
            }
            first..tiles.len()
        });
        self.tiles.write(device, bytemuck::cast_slice(&tiles));
    }

    /// Bakes any textures that are new.
    pub fn record(&mut self, recorder: &mut Recorder) {
        let (Some(resources), Some(bed)) = (&mut self.resources, &mut self.bed) else { return };
        for (texture, pipeline) in &mut resources.textures {
            pipeline.take().inspect(|pipeline| texture.draw(recorder, "terrain", pipeline, None));
        }
        if let (false, Some([_, inputs])) = (bed.is_baked, &bed.groups) {
            bed.relief.draw(recorder, "terrain", &resources.bake_relief, Some(inputs));
            bed.is_baked = true;
        }
    }

    /// The textures for the shading pass, if the frame leaves the terrain's material to it.
    pub fn textures(&self) -> Option<TerrainTextures<'_>> {
        let (resources, bed) = (self.resources.as_ref()?, self.bed.as_ref()?);
        (self.is_shown && !self.is_cartoon)
            .then(|| resources.textures(&bed.relief, self.drape.as_ref()))
    }

    /// The frame's resources, style and groups, if it has a terrain.
    fn shown(&self) -> Option<(&Resources, &Style, &[BindGroup; 2])> {
        let resources = self.resources.as_ref().filter(|_| self.is_shown)?;
        let style = resources.styles[usize::from(self.is_cartoon)].as_ref()?;
        Some((resources, style, self.bed.as_ref()?.groups.as_ref()?))
    }

    /// The pipeline and group 1 that shade models as terrain, if the frame has one.
    pub fn landscape_pipeline(&self) -> Option<(&Pipeline, &BindGroup)> {
        self.shown().map(|(_, style, [all, _])| (&style.landscape, all))
    }

    pub fn draw(&self, pass: &mut gpu::Pass, camera: usize) {
        let tiles = &self.visible[camera];
        let Some((resources, style, [all, geometry])) = self.shown().filter(|_| !tiles.is_empty())
        else {
            return;
        };
        let (pipeline, group) =
            if camera < SUN { (&style.terrain, all) } else { (&resources.shadow, geometry) };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(1, group);
        self.tiles.bind(pass, 0, tiles.start * size_of::<Tile>());
        resources.tile.draw(pass, tiles.len());
    }
}
