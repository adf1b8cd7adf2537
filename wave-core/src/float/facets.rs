//! A hull of triangles, each clipped against the waves, eight at a time.

use super::lanes::{LANES, Rows, vectorized};
use super::six::Vec6;
use super::wetted::{Parts, Patch, Reading, Tally, Wetted};
use crate::mesh::cut::{Axes, Cut, Displaced, Waterplane};
use crate::mesh::{Mesh, area_vector};
use alloc::vec::Vec;
use glam::{DVec3, dvec2, dvec3};

/// Sections cut along each axis in search of the widest.
const SECTIONS: u32 = 9;

#[derive(Clone, Debug)]
pub(super) struct Facets {
    pub mesh: Mesh,
    packs: Vec<Pack>,
    /// The layer of water that a face carries if it looks along X, Y or Z.
    pub layers: DVec3,
}

/// A triangle in each lane. Spare lanes have no area.
#[derive(Clone, Copy, Debug, Default)]
struct Pack {
    vertices: [[u32; LANES]; 3],
    corners: [Rows<3>; 3],
    normals: Rows<3>,
    areas: [f64; LANES],
    layers: [f64; LANES],
}

impl Pack {
    /// One number for each corner of each triangle.
    #[inline(always)]
    fn read(&self, value: impl Fn(usize) -> f64) -> Rows<3> {
        let mut rows = Rows::default();
        for (row, vertices) in rows.0.iter_mut().zip(&self.vertices) {
            for lane in 0..LANES {
                row[lane] = value(vertices[lane] as usize);
            }
        }
        rows
    }

    #[inline(always)]
    fn cut(&self, lane: usize, depths: [f64; 3]) -> (Cut, Patch) {
        let [a, b, c] = &self.corners;
        let cut = Cut::new([a.vector(lane), b.vector(lane), c.vector(lane)], depths);
        let (normal, area) = (self.normals.vector(lane), self.areas[lane] * cut.share());
        (cut, Patch { point: cut.centre(), normal, area, layer: self.layers[lane] })
    }

    #[inline(always)]
    fn gather(&self, readings: &[Reading], axes: Axes, motion: Vec6, tally: &mut Tally) {
        let depths = self.read(|vertex| readings[vertex].depth);
        if is_dry(&depths) {
            return;
        }
        let heads = self.read(|vertex| readings[vertex].head);
        let mut flows = [Rows::default(); 3];
        for (flow, vertices) in flows.iter_mut().zip(&self.vertices) {
            for (lane, &vertex) in vertices.iter().enumerate() {
                flow.set(lane, readings[vertex as usize].flow.to_array());
            }
        }
        // On the stack, the compiler can see that the pack and the axes lie apart from what is
        // written, which it must to vectorise the loop.
        let ((pack, axes), mut wet) = (core::hint::black_box((*self, axes)), Parts::default());
        for lane in 0..LANES {
            let ((cut, patch), area) = (pack.cut(lane, depths.get(lane)), pack.areas[lane]);
            let displaced = Displaced::of(&cut, depths.get(lane), patch.normal, area, axes.up);
            let ([from, to], head, inward) =
                (cut.waterline(), cut.means(heads.get(lane)), patch.normal * -area);
            let pressure = Vec6::new(inward * head.value, head.moment.cross(inward));
            let flow =
                cut.wet_mean([flows[0].vector(lane), flows[1].vector(lane), flows[2].vector(lane)]);
            wet.set_volume(
                lane,
                displaced,
                Waterplane::of(axes.plan(from), axes.plan(to)),
                pressure,
            );
            wet.set_patch(lane, &patch, head.value / (cut.share() + 1e-300), flow);
        }
        tally.add(&wet, motion);
    }
}

#[inline(always)]
fn is_dry(depths: &Rows<3>) -> bool {
    depths.0.as_flattened().iter().fold(true, |dry, &depth| dry & (depth <= 0.0))
}

impl Facets {
    /// `mesh` is closed, wound outward and centred on its centroid.
    pub fn new(mesh: Mesh) -> Self {
        let layers = layers(&mesh);
        // Triangles at one height tend to be dry together, and a dry pack is skipped.
        let mut faces: Vec<_> = mesh.triangles().iter().zip(mesh.corners()).collect();
        let keel = |[a, b, c]: &[DVec3; 3]| a.y.min(b.y).min(c.y) + 0.0;
        faces.sort_by(|(_, a), (_, b)| keel(a).total_cmp(&keel(b)));
        let packs = faces.chunks(LANES).map(|faces| {
            let mut pack = Pack::default();
            for (lane, &(vertices, face)) in faces.iter().enumerate() {
                for corner in 0..3 {
                    pack.vertices[corner][lane] = vertices[corner];
                    pack.corners[corner].set(lane, face[corner].to_array());
                }
                let (normal, area) = area_vector(face).normalize_and_length();
                pack.normals.set(lane, normal.to_array());
                (pack.areas[lane], pack.layers[lane]) = (area, layers.dot(normal * normal));
            }
            pack
        });
        Self { packs: packs.collect(), mesh, layers }
    }

    /// The area of the surface, shared among the axes by how squarely it faces each.
    pub fn facing_areas(&self) -> DVec3 {
        let faces = self.mesh.corners().map(|face| area_vector(face).normalize_and_length());
        faces.map(|(normal, area)| normal * normal * area).sum()
    }

    #[inline(always)]
    pub fn gather(&self, readings: &[Reading], axes: Axes, motion: Vec6) -> Wetted {
        let mut tally = Tally::default();
        for pack in &self.packs {
            pack.gather(readings, axes, motion, &mut tally);
        }
        tally.finish()
    }

    pub fn energies(&self, depths: &[f64], up: DVec3, motion: Vec6) -> [f64; 2] {
        vectorized(
            #[inline(always)]
            || {
                let mut sums = Rows::default();
                for pack in &self.packs {
                    let depths = pack.read(|vertex| depths[vertex]);
                    if is_dry(&depths) {
                        continue;
                    }
                    for lane in 0..LANES {
                        let (cut, patch) = pack.cut(lane, depths.get(lane));
                        let displaced = Displaced::of(
                            &cut,
                            depths.get(lane),
                            patch.normal,
                            pack.areas[lane],
                            up,
                        );
                        sums.add(lane, [displaced.squares.dot(up), patch.stirred(motion)]);
                    }
                }
                sums.totals()
            },
        )
    }

    pub fn changes(&self, before: &[Reading], after: &[f64], mut visit: impl FnMut(Patch, Patch)) {
        for pack in &self.packs {
            let (before, after) =
                (pack.read(|vertex| before[vertex].depth), pack.read(|vertex| after[vertex]));
            for lane in 0..LANES {
                visit(pack.cut(lane, before.get(lane)).1, pack.cut(lane, after.get(lane)).1);
            }
        }
    }
}

/// The stretches of waterline on a mesh whose vertices lie at these depths.
pub(super) fn waterline(
    mesh: &Mesh,
    depth: impl Fn(usize) -> f64,
) -> impl Iterator<Item = [DVec3; 2]> {
    mesh.triangles().iter().zip(mesh.corners()).filter_map(move |(triangle, face)| {
        let cut = Cut::new(face, triangle.map(|vertex| depth(vertex as usize)));
        cut.is_crossed().then(|| cut.waterline())
    })
}

/// Along each axis, the widest section's area over its perimeter. As the thickness of water that a
/// face carries, this gives potential flow's added mass for a sphere and a cylinder, and comes
/// within a quarter of it for discs, plates and boxes.
fn layers(mesh: &Mesh) -> DVec3 {
    let [low, high] = mesh.bounds();
    let along = |axis: usize| {
        let sections = (0..SECTIONS).map(|section| {
            let level =
                low[axis] + (high - low)[axis] * (f64::from(section) + 0.5) / f64::from(SECTIONS);
            let (mut area, mut perimeter) = (0.0, 0.0);
            for ends in waterline(mesh, |vertex| level - mesh.vertices()[vertex][axis]) {
                let [p, q] = ends.map(|end| dvec2(end[(axis + 2) % 3], end[(axis + 1) % 3]));
                area += Waterplane::of(p, q).area;
                perimeter += ends[0].distance(ends[1]);
            }
            (area, perimeter)
        });
        let (area, perimeter) = sections.fold((0.0, 1.0), |a, b| if b.0 > a.0 { b } else { a });
        area / perimeter
    };
    dvec3(along(0), along(1), along(2))
}
