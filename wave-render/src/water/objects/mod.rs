//! Objects that stand, float or move in the water, and what they do to its shading.

pub mod dry_hulls;
pub mod wake_map;
mod wakes;
mod waterline;

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DMat3, DVec3, Vec3};
use wave_core::Surface;
use wave_core::float::{Hull, State};
use wave_core::model::Model;

use crate::error::{Error, check};
use dry_hulls::Volume;
pub(crate) use waterline::Waterline;

/// An outline keeps at most this many triangles.
const MAX_TRIANGLES: usize = 1500;
/// As shares of a shape's size: the smallest detail that is kept, and the length that its edges are
/// split down to so that they can follow a wave.
const DETAIL: f32 = 1.0 / 40.0;
const LONGEST_EDGE: f32 = 1.0 / 4.0;

/// The shape of an [`Object`], prepared once. A clone shares the data.
#[derive(Clone, Debug)]
pub struct ObjectShape(pub(crate) Arc<ShapeData>);

#[derive(Debug)]
pub(crate) struct ShapeData {
    pub bounds: [Vec3; 2],
    /// A coarse copy, which is cut by the surface in every frame.
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// Present if the shape keeps water out.
    pub hull: Option<Volume>,
}

impl ObjectShape {
    /// A shape that has foam round it and leaves a wake. The triangles are in metres from its
    /// origin, and need not be closed. Refuses none at all, and coordinates past 100 km.
    pub fn new(triangles: impl IntoIterator<Item = [DVec3; 3]>) -> Result<Self, Error> {
        Self::build(triangles, false)
    }

    /// As [`ObjectShape::new`], and no water is drawn inside it: between its lowest and its highest
    /// triangle along its own Y axis. So close an open boat with a lid at the gunwale.
    pub fn dry(triangles: impl IntoIterator<Item = [DVec3; 3]>) -> Result<Self, Error> {
        Self::build(triangles, true)
    }

    /// The shape of all of a model's triangles, as [`ObjectShape::new`] makes it.
    pub fn of_model(model: &Model) -> Result<Self, Error> {
        Self::new(model.parts.iter().flat_map(|part| {
            let corner = |index: u32| {
                let vertex = part.vertices.get(index as usize);
                vertex.map_or(DVec3::NAN, |vertex| Vec3::from(vertex.position).as_dvec3())
            };
            part.indices.as_chunks().0.iter().map(move |triangle: &[u32; 3]| triangle.map(corner))
        }))
    }

    /// A hull's shape, as [`ObjectShape::dry`] makes it. Refuses a hull of probes, which has no triangles.
    pub fn of_hull(hull: &Hull) -> Result<Self, Error> {
        let points: Vec<_> = hull.points().collect();
        Self::dry(hull.triangles().iter().map(|corners| corners.map(|at| points[at as usize])))
    }

    /// The least and the greatest corner of the box round the shape, in metres.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.0.bounds
    }

    /// The vertices and triangles of its coarse copy.
    pub(crate) fn outline(&self) -> (&[Vec3], &[[u32; 3]]) {
        (&self.0.vertices, &self.0.triangles)
    }

    fn build(triangles: impl IntoIterator<Item = [DVec3; 3]>, is_dry: bool) -> Result<Self, Error> {
        let faces: Vec<_> = triangles.into_iter().map(|face| face.map(|at| at.as_vec3())).collect();
        check("shape", faces.len(), 1..=2_000_000, "triangles")?;
        let mut bounds = [Vec3::INFINITY, Vec3::NEG_INFINITY];
        for &corner in faces.as_flattened() {
            corner.to_array().into_iter().try_for_each(|c| check("shape", c, -1e5..=1e5, "m"))?;
            bounds = [bounds[0].min(corner), bounds[1].max(corner)];
        }
        let size = (bounds[1] - bounds[0]).max_element().max(1e-3);
        let mut cell = DETAIL * size;
        let (mut vertices, mut triangles) = clustered(&faces, cell);
        while triangles.len() > MAX_TRIANGLES {
            cell *= 1.4;
            (vertices, triangles) = clustered(&faces, cell);
        }
        split(&mut vertices, &mut triangles, (LONGEST_EDGE * size).max(1.0));
        let hull = is_dry.then(|| Volume::new(&faces, bounds));
        Ok(Self(Arc::new(ShapeData { bounds, vertices, triangles, hull })))
    }
}

/// Vertex clustering: merges the corners in each cell of a grid, and drops degenerate triangles.
fn clustered(faces: &[[Vec3; 3]], cell: f32) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let (mut indices, mut sums) = (HashMap::<[i32; 3], u32>::new(), Vec::new());
    let mut index = |corner: Vec3| {
        let index = *indices
            .entry((corner / cell).to_array().map(|c| c.round() as i32))
            .or_insert_with(|| {
                sums.push(glam::Vec4::ZERO);
                sums.len() as u32 - 1
            });
        sums[index as usize] += corner.extend(1.0);
        index
    };
    let mut triangles: Vec<_> = faces.iter().map(|face| face.map(&mut index)).collect();
    triangles.iter_mut().for_each(|triangle| triangle.sort_unstable());
    triangles.retain(|[a, b, c]| a != b && b != c);
    triangles.sort_unstable();
    triangles.dedup();
    (sums.iter().map(|sum| sum.truncate() / sum.w).collect(), triangles)
}

/// Halves edges that are longer than `longest`, while there is room for more triangles.
fn split(vertices: &mut Vec<Vec3>, triangles: &mut Vec<[u32; 3]>, longest: f32) {
    let (mut midpoints, mut next) = (HashMap::new(), 0);
    while next < triangles.len() && triangles.len() < MAX_TRIANGLES {
        let [a, b, c] = triangles[next];
        let length = |[a, b, _]: [u32; 3]| vertices[a as usize].distance(vertices[b as usize]);
        let rotations = [[b, c, a], [c, a, b]].into_iter();
        let rotation @ [a, b, c] =
            rotations.fold([a, b, c], |x, y| if length(y) > length(x) { y } else { x });
        if length(rotation) <= longest {
            next += 1;
            continue;
        }
        let midpoint = *midpoints.entry([a.min(b), a.max(b)]).or_insert_with(|| {
            vertices.push(vertices[a as usize].midpoint(vertices[b as usize]));
            vertices.len() as u32 - 1
        });
        triangles[next] = [a, midpoint, c];
        triangles.push([midpoint, b, c]);
    }
}

/// A thing in or near the water, for [`Host::objects`](crate::Host::objects).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Object<'a> {
    /// Identifies it from frame to frame, so that it keeps its wake. No other object may share it.
    pub id: u64,
    /// Its shape.
    pub shape: &'a ObjectShape,
    /// Its pose and motion. A thing that stands still has [`State::at`].
    pub state: State,
    /// Stretches the shape along its own axes, by a positive factor each.
    pub scale: Vec3,
}

impl<'a> Object<'a> {
    /// The shape at its own size.
    pub fn new(id: u64, shape: &'a ObjectShape, state: State) -> Self {
        Self { id, shape, state, scale: Vec3::ONE }
    }

    /// The same object at another scale.
    pub fn scaled(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// Takes a point of the shape to its offset from the position, along the world's axes.
    pub(crate) fn axes(&self) -> DMat3 {
        DMat3::from_quat(self.state.rotation.normalize())
            * DMat3::from_diagonal(self.scale.as_dvec3())
    }

    /// The middle of the box round it in the world, and half of that box's size.
    pub(crate) fn extent(&self) -> (DVec3, DVec3) {
        let ([low, high], axes) = (self.shape.bounds().map(|at| at.as_dvec3()), self.axes());
        (self.state.position + axes * low.midpoint(high), axes.abs() * (0.5 * (high - low)))
    }

    /// Whether its shape is dry, and holds a point of the world.
    ///
    /// **Experimental.**
    pub fn keeps_dry(&self, point: DVec3) -> bool {
        self.shape.0.hull.as_ref().is_some_and(|volume| {
            volume.contains(
                self.shape.bounds(),
                self.axes().inverse() * (point - self.state.position),
            )
        })
    }

    /// Refuses, by name, a state or a scale that is out of range.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        self.state.check()?;
        self.scale.to_array().into_iter().try_for_each(|axis| check("scale", axis, 1e-6..=1e6, ""))
    }
}

/// Whether a point is in water: under the surface, over the bed, and in no object whose shape is
/// [dry](ObjectShape::dry). A shape's walls are found to within 2% of its size.
///
/// **Experimental.**
pub fn is_in_water(surface: &Surface, objects: &[Object], point: DVec3) -> bool {
    let water = surface.water(point);
    (water.bed_height..water.surface_height).contains(&point.y)
        && !objects.iter().any(|object| object.keeps_dry(point))
}
