//! Dry hulls. Each shape is a small signed distance field, and a pixel of water that lies inside
//! one is discarded, so the cut is the same from any viewpoint and at any heel.

use std::sync::Arc;

use crate::gpu::TextureView;
use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3, Vec3Swizzles, Vec4};

use super::{Object, ObjectShape};
use crate::arena::{Bump, CollectIn, List};
use crate::water::uniforms::Uniforms;
use crate::{View, gpu};

/// The nearest hulls in view are dry: this many, of this many shapes.
pub const MAX_HULLS: usize = 16;
pub const SHAPES: usize = 6;
/// Voxels along each axis. The shape's box runs from the second to the last but one.
pub const SIDE: usize = 40;
const SPAN: f32 = SIDE as f32 - 3.0;
/// Distances saturate at this many voxels.
const BAND: f32 = 2.0;
/// The byte that stands for a distance of zero.
pub const BOUNDARY: f32 = 127.0;

/// A signed distance field as bytes, with x running fastest, then y. They are under [`BOUNDARY`] inside.
#[derive(Debug)]
pub struct Volume(Vec<u8>);

fn distance_to_triangle(point: Vec3, [a, b, c]: [Vec3; 3]) -> f32 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return (point - a).dot(normal.normalize()).abs();
    }
    let to_edge = |(from, to): (Vec3, Vec3)| {
        let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-12);
        point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    };
    edges.map(to_edge).into_iter().fold(f32::MAX, f32::min)
}

impl Volume {
    pub fn new(faces: &[[Vec3; 3]], bounds: [Vec3; 2]) -> Self {
        let to_voxels = to_voxels(bounds).as_affine3a();
        let mut distances = vec![BAND; SIDE.pow(3)];
        let mut spans = vec![[f32::MAX, f32::MIN]; SIDE * SIDE];
        for face in faces {
            let face @ [a, b, c] = face.map(|corner| to_voxels.transform_point3(corner));
            let (low, high) = (a.min(b).min(c) - BAND + 1.0, a.max(b).max(c) + BAND);
            let range = |axis: usize| low[axis] as usize..=(high[axis] as usize).min(SIDE - 1);
            let (normal, area) = ((b - a).cross(c - a).normalize_or_zero(), (b - a).cross(c - a).y);
            for (x, z) in range(2).flat_map(|z| range(0).map(move |x| (x, z))) {
                let column = Vec3::new(x as f32, 0.0, z as f32);
                let barycentric =
                    [(b, c), (c, a), (a, b)].map(|(p, q)| (p - column).cross(q - column).y / area);
                if area.abs() > 1e-6 && barycentric.iter().all(|&share| share > -1e-4) {
                    let height = Vec3::from(barycentric).dot(Vec3::new(a.y, b.y, c.y));
                    let [bottom, top] = &mut spans[z * SIDE + x];
                    (*bottom, *top) = (bottom.min(height), top.max(height));
                }
                for y in range(1) {
                    let (point, nearest) =
                        (column.with_y(y as f32), &mut distances[(z * SIDE + y) * SIDE + x]);
                    if (point - a).dot(normal).abs() < *nearest {
                        *nearest = nearest.min(distance_to_triangle(point, face));
                    }
                }
            }
        }
        let byte = |(index, distance): (usize, &f32)| {
            let [bottom, top] = spans[index / (SIDE * SIDE) * SIDE + index % SIDE];
            let is_inside = (bottom..=top).contains(&((index / SIDE % SIDE) as f32));
            (BOUNDARY * (1.0 + if is_inside { -distance } else { *distance } / BAND)).round() as u8
        };
        Self(distances.iter().enumerate().map(byte).collect())
    }

    /// Whether it holds a point, in the axes of the shape that has these bounds.
    pub fn contains(&self, bounds: [Vec3; 2], point: DVec3) -> bool {
        let voxel = to_voxels(bounds).transform_point3(point);
        let [x, y, z] = voxel.to_array().map(|at| (at.round() as usize).min(SIDE - 1));
        f32::from(self.0[(z * SIDE + y) * SIDE + x]) <= BOUNDARY
    }
}

fn to_voxels([low, high]: [Vec3; 2]) -> DAffine3 {
    let scale = (SPAN / (high - low).max(Vec3::splat(1e-4))).as_dvec3();
    DAffine3::from_mat3_translation(DMat3::from_diagonal(scale), 1.0 - scale * low.as_dvec3())
}

pub struct DryHulls {
    /// The volumes, one after another along z.
    pub texture: TextureView,
    resident: [Option<ObjectShape>; SHAPES],
    /// This frame's hulls: the least x and z of each in the world, and the greatest.
    pub boxes: Vec<[DVec2; 2]>,
    /// The least and the greatest corner of the box round the hull that the eye is in.
    pub room: Option<[DVec3; 2]>,
}

impl DryHulls {
    pub fn new(device: &gpu::Device) -> Self {
        let mut descriptor =
            gpu::texture_desc("water hulls", [SIDE as u32; 2], gpu::TextureFormat::R8Unorm);
        descriptor.dimension = gpu::TextureDimension::D3;
        descriptor.size.depth_or_array_layers = (SHAPES * SIDE) as u32;
        descriptor.usage = gpu::TextureUsages::TEXTURE_BINDING | gpu::TextureUsages::COPY_DST;
        let texture = gpu::texture(device, &descriptor);
        Self {
            texture,
            resident: Default::default(),
            boxes: Vec::with_capacity(MAX_HULLS),
            room: None,
        }
    }

    pub fn prepare(
        &mut self,
        uniforms: &mut Uniforms,
        view: &View,
        objects: &[Object],
        arena: &Bump,
    ) {
        let frustum = view.frustum();
        let mut visible: List<_> = objects
            .iter()
            .filter_map(|object| Some((object, object.shape.0.hull.as_ref()?, object.extent())))
            .filter(|(_, _, (middle, half))| frustum.sees(middle - view.eye, *half))
            .collect_in(arena);
        let distance = |(middle, half): (DVec3, DVec3)| middle.distance(view.eye) - half.length();
        visible.sort_unstable_by(|a, b| {
            distance(a.2).total_cmp(&distance(b.2)).then(a.0.id.cmp(&b.0.id))
        });

        let mut is_used = [false; SHAPES];
        self.boxes.clear();
        self.room = None;
        for (object, volume, (middle, half)) in visible.into_iter().take(MAX_HULLS) {
            let Some(slot) = self.slot_for(object.shape, volume, is_used) else { continue };
            is_used[slot] = true;
            let to_world =
                DAffine3::from_mat3_translation(object.axes(), object.state.position - view.eye);
            let from_eye = to_voxels(object.shape.bounds()) * to_world.inverse();
            if self.room.is_none() && object.keeps_dry(view.eye) {
                self.room = Some([middle - half, middle + half]);
                uniforms.room = self.boxes.len() as u32 + 1;
            }
            let rows = glam::DMat4::from(from_eye).as_mat4().transpose();
            uniforms.hulls.0[4 * self.boxes.len()..][..4].copy_from_slice(&[
                rows.x_axis,
                rows.y_axis,
                rows.z_axis,
                Vec4::splat((slot * SIDE) as f32),
            ]);
            self.boxes.push([(middle - half).xz(), (middle + half).xz()]);
        }
    }

    /// The slot that holds a shape's volume. If none does, uploads it to one that this frame has not used.
    fn slot_for(
        &mut self,
        shape: &ObjectShape,
        volume: &Volume,
        is_used: [bool; SHAPES],
    ) -> Option<usize> {
        let holds = |resident: &Option<ObjectShape>| {
            resident.as_ref().is_some_and(|resident| Arc::ptr_eq(&resident.0, &shape.0))
        };
        self.resident.iter().position(holds).or_else(|| {
            let slot = (0..SHAPES)
                .filter(|&slot| !is_used[slot])
                .min_by_key(|&slot| self.resident[slot].is_some())?;
            self.texture.texture().write(0, (slot * SIDE) as u32, &volume.0);
            self.resident[slot] = Some(shape.clone());
            Some(slot)
        })
    }
}
