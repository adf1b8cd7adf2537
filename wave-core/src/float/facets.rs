//! A hull of triangles, each clipped against the waves.

use super::six::Vec6;
use super::wetted::{Patch, Reading, Wetted};
use crate::mesh::cut::{Axes, Cut, Piece, Waterplane, half_square};
use crate::mesh::{Mesh, area_vector};
use alloc::vec::Vec;
use glam::{DVec3, dvec2, dvec3};

/// Sections cut along each axis in search of the widest.
const SECTIONS: u32 = 9;

#[derive(Clone, Debug)]
pub(super) struct Facets {
    pub mesh: Mesh,
    facets: Vec<Facet>,
    /// The layer of water that a face carries if it looks along X, Y or Z.
    pub layers: DVec3,
}

#[derive(Clone, Copy, Debug)]
struct Facet {
    corners: [u32; 3],
    normal: DVec3,
    centre: DVec3,
    area: f64,
    layer: f64,
}

impl Facet {
    #[inline(always)]
    fn pick<T, U>(&self, values: &[T], part: impl Fn(&T) -> U) -> [U; 3] {
        let [a, b, c] = self.corners;
        [part(&values[a as usize]), part(&values[b as usize]), part(&values[c as usize])]
    }

    #[inline(always)]
    fn whole(&self) -> Patch {
        Patch { point: self.centre, normal: self.normal, area: self.area, layer: self.layer }
    }

    #[inline(always)]
    fn part(&self, [a, b]: &[Piece; 2]) -> Patch {
        let share = a.share + b.share;
        let point = a.centre().lerp(b.centre(), b.share / share.max(f64::MIN_POSITIVE));
        Patch { point, area: self.area * share, ..self.whole() }
    }
}

impl Facets {
    /// `mesh` is closed, wound outward and centred on its centroid.
    pub fn new(mesh: Mesh) -> Self {
        let layers = layers(&mesh);
        let facets = mesh.triangles().iter().zip(mesh.faces()).filter_map(|(&corners, face)| {
            let (normal, area) = area_vector(face).normalize_and_length();
            let centre = Piece { share: 1.0, corners: face }.centre();
            (area > 0.0).then_some(Facet {
                corners,
                normal,
                centre,
                area,
                layer: layers.dot(normal * normal),
            })
        });
        Self { facets: facets.collect(), mesh, layers }
    }

    /// The area of the surface, shared among the axes by how squarely it faces each.
    pub fn facing_areas(&self) -> DVec3 {
        self.facets.iter().map(|facet| facet.normal * facet.normal * facet.area).sum()
    }

    #[inline(always)]
    fn corners(&self, facet: &Facet) -> [DVec3; 3] {
        facet.pick(self.mesh.vertices(), |&vertex| vertex)
    }

    pub fn gather(&self, readings: &[Reading], axes: Axes, wetted: &mut Wetted) {
        for facet in &self.facets {
            let depths = facet.pick(readings, |reading| reading.depth);
            let cut = Cut::new(depths);
            if matches!(cut, Cut::Dry) {
                continue;
            }
            let corners = self.corners(facet);
            let heads = facet.pick(readings, |reading| reading.head);
            let flows = facet.pick(readings, |reading| reading.flow);
            let mut press = |piece: &Piece, depths, heads| {
                wetted.displaced.add(piece, depths, facet.normal, facet.area, axes.up);
                let (inward, (head, moment)) =
                    (facet.normal * -(facet.area * piece.share), piece.means(heads));
                wetted.pressure += Vec6::new(inward * head, moment.cross(inward));
                head
            };
            let (patch, head, flow) = if let Cut::Crossed(crossed) = cut {
                let pieces = crossed.pieces(corners);
                let (depths, heads) = (crossed.on_pieces(depths), crossed.on_pieces(heads));
                let head = press(&pieces[0], depths[0], heads[0]);
                if !crossed.tip_is_wet {
                    press(&pieces[1], depths[1], heads[1]);
                }
                wetted.waterplane.add(crossed.waterline(corners).map(|end| axes.plan(end)));
                (facet.part(&pieces), head, crossed.wet_mean(flows))
            } else {
                let head = press(&Piece { share: 1.0, corners }, depths, heads);
                (facet.whole(), head, (flows[0] + flows[1] + flows[2]) * (1.0 / 3.0))
            };
            wetted.add(&patch, head, flow);
        }
    }

    #[inline(always)]
    pub fn patches(&self, depths: &[f64], up: DVec3, mut visit: impl FnMut(usize, Patch, f64)) {
        for (index, facet) in self.facets.iter().enumerate() {
            let depths = facet.pick(depths, |&depth| depth);
            let (patch, square) = match Cut::new(depths) {
                Cut::Dry => continue,
                Cut::Wet => (facet.whole(), half_square(depths)),
                Cut::Crossed(crossed) => {
                    let (pieces, [a, b]) =
                        (crossed.pieces(self.corners(facet)), crossed.on_pieces(depths));
                    (
                        facet.part(&pieces),
                        pieces[0].share * half_square(a) + pieces[1].share * half_square(b),
                    )
                }
            };
            visit(index, patch, -square * facet.area * facet.normal.dot(up));
        }
    }

    pub fn wet_area(&self, index: usize, readings: &[Reading]) -> f64 {
        let facet = &self.facets[index];
        match Cut::new(facet.pick(readings, |reading| reading.depth)) {
            Cut::Dry => 0.0,
            Cut::Wet => facet.area,
            Cut::Crossed(crossed) => facet.part(&crossed.pieces(self.corners(facet))).area,
        }
    }
}

/// The stretches of waterline on a mesh whose vertices lie at these depths.
pub(super) fn waterline(
    mesh: &Mesh,
    depth: impl Fn(usize) -> f64,
) -> impl Iterator<Item = [DVec3; 2]> {
    mesh.triangles().iter().zip(mesh.faces()).filter_map(move |(triangle, face)| {
        match Cut::new(triangle.map(|vertex| depth(vertex as usize))) {
            Cut::Crossed(crossed) => Some(crossed.waterline(face)),
            _ => None,
        }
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
            let (mut plane, mut perimeter) = (Waterplane::default(), 0.0);
            for ends in waterline(mesh, |vertex| level - mesh.vertices()[vertex][axis]) {
                plane.add(ends.map(|end| dvec2(end[(axis + 2) % 3], end[(axis + 1) % 3])));
                perimeter += ends[0].distance(ends[1]);
            }
            (plane.area, perimeter)
        });
        let (area, perimeter) = sections.fold((0.0, 1.0), |a, b| if b.0 > a.0 { b } else { a });
        area / perimeter
    };
    dvec3(along(0), along(1), along(2))
}
