//! The marks that objects leave on the water, seen from above: the distance to the nearest, and the
//! slopes and foam of wakes and rings. Nested maps ahead of the eye are drawn afresh in each frame.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec3Swizzles, Vec4};
use wave_core::Surface;
use wave_core::look::Look;
use wave_core::site::Basin;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, RenderPipeline, TextureView};

use super::basin::Body;
use super::object::Object;
use super::uniforms::Uniforms;
use super::wakes::{CONTACT_REACH, Wakes, surround};
use super::waterline::Waterline;
use super::workshop::Workshop;
use crate::recorder::Recorder;
use crate::{View, gpu};

pub const MARK_LEVELS: usize = 3;
/// The width of the finest level for an eye near the water, in metres. Each is thrice the last.
const FINEST: f64 = 40.0;
/// Only this many objects, the largest on the screen, mark the water.
const MOST_OBJECTS: usize = 256;

/// The cases of `mark` in `marks.wgsl`.
#[derive(Clone, Copy)]
pub enum Kind {
    Segment,
    Wake,
    Ring,
    Bobbing,
}

/// `Splat` in `marks.wgsl`: a quadrilateral in metres from the eye.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Splat {
    corners: [Vec2; 4],
    /// For its first two corners, for its last two, and for all. The last w is its kind and level.
    values: [Vec4; 3],
}

impl Splat {
    pub fn new(kind: Kind, corners: [Vec2; 4], mut values: [Vec4; 3]) -> Self {
        values[2].w = (kind as usize * MARK_LEVELS) as f32;
        Self { corners, values }
    }

    /// `half` is half its length along `heading`, and half its width.
    pub fn rectangle(kind: Kind, middle: Vec2, heading: Vec2, half: Vec2, values: Vec4) -> Self {
        let corners = [(1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (-1.0, 1.0)];
        let corners = corners.map(|signs| middle + heading.rotate(half * Vec2::from(signs)));
        Self::new(kind, corners, [values, values, Vec4::ZERO])
    }
}

const SPLAT_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Splat>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4],
};

#[derive(Default)]
pub struct Marks {
    /// Made when a host first lists objects. The levels lie side by side.
    pub made: Option<(TextureView, RenderPipeline)>,
    /// Rectangles in the world that cover this frame's marks.
    pub boxes: Vec<[DVec2; 2]>,
    wakes: Wakes,
    splats: gpu::Stream,
    counts: [usize; MARK_LEVELS],
}

fn make(shop: &Workshop) -> (TextureView, RenderPipeline) {
    let (device, size) = (&shop.device, shop.quality.marks_size);
    let head = format!("const MARK_SIZE = {size}.0;");
    let blend = |operation| BlendComponent {
        src_factor: BlendFactor::One,
        dst_factor: BlendFactor::One,
        operation,
    };
    let blend = Some(wgpu::BlendState {
        color: blend(BlendOperation::Add),
        alpha: blend(BlendOperation::Max),
    });
    let pipeline = gpu::Pipeline {
        vertex: "place_splat",
        buffers: &[Some(SPLAT_LAYOUT)],
        topology: wgpu::PrimitiveTopology::TriangleStrip,
        fragment: "mark",
        target: Some(wgpu::ColorTargetState { blend, ..gpu::HDR.into() }),
        ..Default::default()
    };
    (
        gpu::texture(
            device,
            &gpu::describe("water marks", [size * MARK_LEVELS as u32, size], gpu::HDR),
        ),
        gpu::pipeline(
            device,
            &shop.shaders.module(device, &head, &["marks"]),
            &[&shop.common],
            pipeline,
        ),
    )
}

impl Marks {
    pub fn prepare(
        &mut self,
        (shop, queue): (&Workshop, &wgpu::Queue),
        uniforms: &mut Uniforms,
        (surface, bodies): (&Surface, &[Body]),
        (view, look): (&View, &Look),
        objects: Option<&[Object]>,
    ) {
        (self.counts, uniforms.has_objects) = ([0; MARK_LEVELS], objects.is_some().into());
        uniforms.mark_reach = CONTACT_REACH * look.foam.contact;
        self.boxes.clear();
        let Some(objects) = objects else { return };
        self.made.get_or_insert_with(|| make(shop));

        // Levels are snapped to their own texels, so that marks do not shimmer as the eye moves.
        let (eye, size) = (view.eye.xz(), f64::from(shop.quality.marks_size));
        let doublings = ((view.eye.y - surface.height(eye)).abs() / (0.6 * FINEST)).log2().ceil();
        let levels: [(Vec2, f32); MARK_LEVELS] = std::array::from_fn(|level| {
            let width = FINEST * doublings.max(0.0).exp2() * 3_f64.powi(level as i32);
            let middle = eye + view.forward().xz().as_dvec2() * (0.36 * width);
            (((middle * size / width).round() * width / size - eye).as_vec2(), 0.5 * width as f32)
        });

        let (middle, half) = levels[MARK_LEVELS - 1];
        let region = (eye + middle.as_dvec2(), f64::from(half));
        let mut splats = Vec::new();
        self.wakes.advance(surface, look);
        for object in chosen(objects, view, region) {
            let middle = object.extent().0.xz();
            let basin = surface.sea().site().map_or(Basin::Sea, |site| site.basin(middle));
            let Some(body) = bodies.iter().find(|body| body.basin == basin) else { continue };
            let line = Waterline::new(object, body);
            self.wakes.follow(object, &line, surface, look);
            surround(object, &line, look, eye, &mut splats);
        }
        self.wakes.splats(surface, look, eye, &mut splats);

        let mut drawn = Vec::new();
        for (level, &(middle, half)) in levels.iter().enumerate() {
            uniforms.mark_places.0[level] = Vec4::from((middle, 1.0 / half, 0.0));
            for &(mut splat) in &splats {
                let [a, b, c, d] = splat.corners;
                let (low, high) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
                // Well inside a finer level, this one is never read.
                let is_covered = level.checked_sub(1).is_some_and(|finer| {
                    let (middle, half) = levels[finer];
                    (middle - low).max(high - middle).max_element() < 0.85 * half
                });
                if (low - middle).max(middle - high).max_element() < half && !is_covered {
                    splat.values[2].w += level as f32;
                    drawn.push(splat);
                    self.counts[level] += 1;
                    let texel = 2.0 * half / size as f32;
                    cover(
                        &mut self.boxes,
                        [low - texel, high + texel].map(|at| eye + at.as_dvec2()),
                    );
                }
            }
        }
        if !drawn.is_empty() {
            uniforms.has_marks = 1;
            self.splats.write(&shop.device, queue, bytemuck::cast_slice(&drawn));
        }
    }

    pub fn record(&self, recorder: &mut Recorder) {
        let Some((map, pipeline)) = self.made.as_ref().filter(|_| self.counts != [0; MARK_LEVELS])
        else {
            return;
        };
        let mut pass = recorder.pass("water marks", Some(gpu::cleared(map)), None);
        let size = map.texture().height() as f32;
        pass.set_pipeline(pipeline);
        let mut first = 0;
        for (level, &count) in self.counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            pass.set_viewport(level as f32 * size, 0.0, size, size, 0.0, 1.0);
            self.splats.bind(&mut pass, 0, first * size_of::<Splat>());
            pass.draw(0..4, 0..count as u32);
            first += count;
        }
    }
}

/// Adds a rectangle, by widening the last where that takes in little more.
fn cover(boxes: &mut Vec<[DVec2; 2]>, new: [DVec2; 2]) {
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
fn chosen<'a>(
    objects: &'a [Object],
    view: &View,
    (centre, reach): (DVec2, f64),
) -> impl Iterator<Item = &'a Object<'a>> {
    let frustum = view.frustum();
    let weigh = |object: &'a Object| {
        let (middle, half) = object.extent();
        let is_near = ((middle.xz() - centre).abs() - half.xz()).max_element() < reach;
        let matters = object.state.velocity != glam::DVec3::ZERO
            || frustum.sees(middle - view.eye, half + 6.0);
        (is_near && matters).then(|| (middle.distance(view.eye) / half.length().max(1e-3), object))
    };
    let mut near: Vec<_> = objects.iter().filter_map(weigh).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    near.into_iter().take(MOST_OBJECTS).map(|(_, object)| object)
}
