//! The wake and contact map, seen from above: the distance to the nearest object's waterline, and
//! the slopes and foam of wakes and rings. Its nested levels lie ahead of the eye, and in every
//! frame are started with the surface's disturbances and then drawn from splats.

use crate::gpu::{BlendComponent, BlendFactor, BlendOperation, Pipeline, TextureTarget};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec3Swizzles, Vec4};
use wave_core::Surface;
use wave_core::site::Basin;

use super::Object;
use super::wakes::{CONTACT_REACH, Wakes, add_contact_splats, add_splash_splats};
use super::waterline::Waterline;
use crate::arena::{Bump, CollectIn, List};
use crate::gpu::{self, Recorder, RenderContext};
use crate::water::basin::BasinState;
use crate::water::disturbance::SlopePass;
use crate::water::disturbance::bow::{Bow, MAX_BOWS};
use crate::water::uniforms::Uniforms;
use crate::{FrameInputs, View};

pub const WAKE_LEVELS: usize = 3;
/// The width of the finest level for an eye near the water, in metres. Each is thrice the last.
const FINEST: f64 = 40.0;
/// Only this many objects, the largest on the screen, are drawn into the map.
const MAX_OBJECTS: usize = 256;

/// The cases of `shade_splat` in `wake_map.wgsl`.
#[derive(Clone, Copy)]
pub enum SplatKind {
    Segment,
    Wake,
    Ring,
    Wash,
    Bobbing,
}

/// `Splat` in `wake_map.wgsl`: a quadrilateral in metres from the eye.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Splat {
    corners: [Vec2; 4],
    /// For its first two corners, for its last two, and for all. The last w is its kind and level.
    values: [Vec4; 3],
}

impl Splat {
    pub fn new(kind: SplatKind, corners: [Vec2; 4], mut values: [Vec4; 3]) -> Self {
        values[2].w = (kind as usize * WAKE_LEVELS) as f32;
        Self { corners, values }
    }

    /// `half` is half its length along `heading`, and half its width.
    pub fn rectangle(
        kind: SplatKind,
        centre: Vec2,
        heading: Vec2,
        half: Vec2,
        values: Vec4,
    ) -> Self {
        let corners = [(1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (-1.0, 1.0)];
        let corners = corners.map(|signs| centre + heading.rotate(half * Vec2::from(signs)));
        Self::new(kind, corners, [values, values, Vec4::ZERO])
    }
}

const SPLAT_LAYOUT: gpu::VertexLayout = gpu::per_instance(&[gpu::VertexFormat::Float32x4; 5]);

pub struct WakeMap {
    /// Texels across a level.
    size: u32,
    /// Made when a host first lists objects or has disturbances. The levels lie side by side.
    pub resources: Option<(TextureTarget, Pipeline)>,
    pub slopes: SlopePass,
    has_slopes: bool,
    /// Rectangles in the world that cover this frame's splats.
    pub boxes: Vec<[DVec2; 2]>,
    wakes: Wakes,
    splats: gpu::VertexStream,
    counts: [usize; WAKE_LEVELS],
}

fn make_resources(context: &RenderContext, size: u32) -> (TextureTarget, Pipeline) {
    let blend = |operation| BlendComponent {
        src_factor: BlendFactor::One,
        dst_factor: BlendFactor::One,
        operation,
    };
    let blend = Some(gpu::BlendState {
        color: blend(BlendOperation::Add),
        alpha: blend(BlendOperation::Max),
    });
    let pipeline = gpu::PipelineDesc {
        vertex: "splat_vertex",
        buffers: &[SPLAT_LAYOUT],
        topology: gpu::PrimitiveTopology::TriangleStrip,
        fragment: "shade_splat",
        target: Some(gpu::ColorTargetState { blend, ..gpu::HDR.into() }),
        ..Default::default()
    };
    let descriptor = gpu::texture_desc("water wakes", [size * WAKE_LEVELS as u32, size], gpu::HDR);
    let shader =
        context.shader("water/objects/wake_map.wgsl").constant("WAKE_MAP_SIZE", size as f32);
    (TextureTarget::create(context, descriptor), context.module(shader).render_pipeline(pipeline))
}

impl WakeMap {
    pub fn new(size: u32) -> Self {
        let (boxes, (wakes, splats, slopes)) =
            (Vec::with_capacity(MAX_OBJECTS), Default::default());
        Self {
            size,
            resources: None,
            slopes,
            has_slopes: false,
            boxes,
            wakes,
            splats,
            counts: [0; WAKE_LEVELS],
        }
    }

    pub fn warm_up(&mut self, context: &RenderContext, surface: &Surface) {
        self.resources.get_or_insert_with(|| make_resources(context, self.size));
        if surface.disturbed().is_some() {
            self.slopes.warm_up(context, surface.sea().site().is_some(), self.size);
        }
    }

    pub fn prepare(
        &mut self,
        context: &RenderContext,
        uniforms: &mut Uniforms,
        &FrameInputs { surface, view, look, host }: &FrameInputs,
        basins: &[BasinState],
        arena: &Bump,
    ) {
        let disturbed = surface.disturbed();
        (self.counts, self.has_slopes) = ([0; WAKE_LEVELS], false);
        uniforms.contact_range = CONTACT_REACH * look.foam.contact;
        self.boxes.clear();
        let Some(objects) = host.objects.or(disturbed.map(|_| &[][..])) else { return };
        self.warm_up(context, surface);

        // Levels are snapped to their own texels, so that wakes do not shimmer as the eye moves.
        let (eye, size) = (view.eye.xz(), f64::from(self.size));
        let doublings = ((view.eye.y - surface.height(eye)).abs() / (0.6 * FINEST)).log2().ceil();
        let levels: [(Vec2, f32); WAKE_LEVELS] = std::array::from_fn(|level| {
            let width = FINEST * doublings.max(0.0).exp2() * 3_f64.powi(level as i32);
            let centre = eye + view.forward().xz().as_dvec2() * (0.36 * width);
            (((centre * size / width).round() * width / size - eye).as_vec2(), 0.5 * width as f32)
        });

        let (centre, half) = levels[WAKE_LEVELS - 1];
        let region = (eye + centre.as_dvec2(), f64::from(half));
        let mut splats = List::new_in(arena);
        self.wakes.advance(surface);
        let mut bows = 0;
        for object in select_objects(objects, view, region, arena) {
            let centre = object.extent().0.xz();
            let basin = surface.sea().site().map_or(Basin::Sea, |site| site.basin(centre));
            let Some(state) = basins.iter().find(|state| state.basin == basin) else { continue };
            let line =
                Waterline::new(object, &state.surface, (state.sea.height, state.range()), arena);
            if let Some(bow) =
                disturbed.filter(|_| bows < MAX_BOWS).and_then(|_| Bow::of(object, &line))
            {
                uniforms.bows.0[3 * bows..][..3].copy_from_slice(&bow.rows(eye));
                self.boxes.push(bow.bounds());
                bows += 1;
            }
            self.wakes.follow(object, &line, surface, look);
            add_contact_splats(object, &line, look, eye, &mut splats);
        }
        let ringless = disturbed.and_then(|_| surface.without_rings(surface.time()).ok());
        self.wakes.splats(ringless.as_ref().unwrap_or(surface), eye, &mut splats);
        add_splash_splats(surface, eye, &mut splats);
        let square = [region.0 - region.1, region.0 + region.1];
        let seen = disturbed.map(|it| [it.bounds[0].max(square[0]), it.bounds[1].min(square[1])]);
        self.boxes.extend(seen.filter(|[low, high]| low.cmplt(*high).all()));
        (self.has_slopes, uniforms.bow_count[0]) = (!self.boxes.is_empty(), bows as i32);

        let mut drawn = List::new_in(arena);
        for (level, &(centre, half)) in levels.iter().enumerate() {
            uniforms.wake_mappings.0[level] = Vec4::from((centre, 1.0 / half, 0.0));
            for &(mut splat) in &splats {
                let [a, b, c, d] = splat.corners;
                let (low, high) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
                // Well inside a finer level, this one is never read.
                let is_covered = level.checked_sub(1).is_some_and(|finer| {
                    let (centre, half) = levels[finer];
                    (centre - low).max(high - centre).max_element() < 0.85 * half
                });
                if (low - centre).max(centre - high).max_element() < half && !is_covered {
                    splat.values[2].w += level as f32;
                    drawn.push(splat);
                    self.counts[level] += 1;
                    let texel = 2.0 * half / size as f32;
                    add_bounds(
                        &mut self.boxes,
                        [low - texel, high + texel].map(|at| eye + at.as_dvec2()),
                    );
                }
            }
        }
        uniforms.has_wake_map = (self.has_slopes || !drawn.is_empty()).into();
        if !drawn.is_empty() {
            self.splats.write(&context.device, bytemuck::cast_slice(&drawn));
        }
    }

    pub fn record(&self, recorder: &mut Recorder) {
        let Some((map, pipeline)) = &self.resources else { return };
        if self.has_slopes {
            self.slopes.record(recorder, map);
        }
        if self.counts == [0; WAKE_LEVELS] {
            return;
        }
        let start = if self.has_slopes { gpu::loaded(&map.view) } else { gpu::cleared(&map.view) };
        let (mut pass, size) = (recorder.pass("water wakes", Some(start), None), self.size);
        pass.set_pipeline(pipeline);
        let mut first = 0;
        for (level, &count) in self.counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            pass.set_viewport(Some([level as u32 * size, 0, size, size]));
            self.splats.bind(&mut pass, 0, first * size_of::<Splat>());
            pass.draw(4, count as u32);
            first += count;
        }
    }
}

/// Adds a rectangle, merging it into the last one where that adds little area.
fn add_bounds(boxes: &mut Vec<[DVec2; 2]>, new: [DVec2; 2]) {
    let area = |[low, high]: [DVec2; 2]| (high - low).element_product();
    let joined = |old: [DVec2; 2]| [old[0].min(new[0]), old[1].max(new[1])];
    match boxes.last_mut() {
        Some(last) if area(joined(*last)) < 1.2 * area(*last) + 2.0 * area(new) => {
            *last = joined(*last)
        }
        _ => boxes.push(new),
    }
}

/// Of the objects in a square, those that move or are nearly in view.
fn select_objects<'a>(
    objects: &'a [Object],
    view: &View,
    (region_centre, reach): (DVec2, f64),
    arena: &'a Bump,
) -> impl Iterator<Item = &'a Object<'a>> {
    let frustum = view.frustum();
    let rank = |object: &'a Object| {
        let (centre, half) = object.extent();
        let is_near = ((centre.xz() - region_centre).abs() - half.xz()).max_element() < reach;
        let is_relevant = object.state.velocity != glam::DVec3::ZERO
            || frustum.sees(centre - view.eye, half + 6.0);
        (is_near && is_relevant)
            .then(|| (centre.distance(view.eye) / half.length().max(1e-3), object))
    };
    let mut near: List<_> = objects.iter().filter_map(rank).collect_in(arena);
    near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));
    near.into_iter().take(MAX_OBJECTS).map(|(_, object)| object)
}
