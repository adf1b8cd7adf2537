//! A hull of triangles, each clipped against the waves, eight at a time.

use super::lanes::{LANES, LaneArray};
use super::spatial::Vec6;
use super::wetted::{Patch, WaterSample, WetLanes};
use crate::kernel::simd::vectorized;
use crate::mesh::clip::{ClippedTriangle, Displaced, Means, Waterplane, WorldAxes};
use crate::mesh::{Mesh, area_vector};
use alloc::vec::Vec;
use glam::{DVec3, dvec2, dvec3};

/// Sections cut along each axis in search of the widest.
const SECTIONS: u32 = 9;

#[derive(Clone, Debug)]
pub(super) struct Facets {
    pub mesh: Mesh,
    packets: Vec<Packet>,
    /// The thickness of the added-mass layer on a face whose normal is X, Y or Z.
    pub layers: DVec3,
}

/// A triangle in each lane. Spare lanes have no area.
#[derive(Clone, Copy, Debug, Default)]
struct Packet {
    vertices: [[u32; LANES]; 3],
    corners: [LaneArray<3>; 3],
    normals: LaneArray<3>,
    areas: [f64; LANES],
    layers: [f64; LANES],
}

impl Packet {
    /// One number for each corner of each triangle.
    #[inline(always)]
    fn read(&self, value: impl Fn(usize) -> f64) -> LaneArray<3> {
        let mut rows = LaneArray::default();
        for (row, vertices) in rows.0.iter_mut().zip(&self.vertices) {
            for lane in 0..LANES {
                row[lane] = value(vertices[lane] as usize);
            }
        }
        rows
    }

    #[inline(always)]
    fn clip(&self, lane: usize, depths: [f64; 3]) -> (ClippedTriangle, Patch) {
        let [a, b, c] = &self.corners;
        let clipped =
            ClippedTriangle::new([a.vector(lane), b.vector(lane), c.vector(lane)], depths);
        let (normal, area) = (self.normals.vector(lane), self.areas[lane] * clipped.share());
        (clipped, Patch { point: clipped.centre(), normal, area, layer: self.layers[lane] })
    }

    /// The means over a triangle that is wholly wet.
    #[inline(always)]
    fn whole_means(&self, lane: usize, values: [f64; 3]) -> Means {
        let [a, b, c] = &self.corners;
        Means::of_triangle([a.vector(lane), b.vector(lane), c.vector(lane)], values)
    }

    /// The water's velocity on each triangle, as the mean at its corners.
    #[inline(always)]
    fn mean_flows(&self, samples: &[WaterSample]) -> LaneArray<3> {
        let mut flows = LaneArray::default();
        for lane in 0..LANES {
            let flow = |corner: usize| samples[self.vertices[corner][lane] as usize].flow;
            flows.set(lane, ((flow(0) + flow(1) + flow(2)) * (1.0 / 3.0)).to_array());
        }
        flows
    }

    /// The parts of triangles that are wholly wet.
    #[inline(always)]
    fn whole(&self, [depths, heads, flows]: [&LaneArray<3>; 3], up: DVec3, wet: &mut WetLanes) {
        for lane in 0..LANES {
            let (normal, area) = (self.normals.vector(lane), self.areas[lane]);
            let depth = self.whole_means(lane, depths.get(lane));
            let (head, inward) = (self.whole_means(lane, heads.get(lane)), normal * -area);
            wet.set_volume(
                lane,
                Displaced::of_means(depth, normal, area, area, up),
                Waterplane::default(),
                Vec6::new(inward * head.value, head.moment.cross(inward)),
            );
            let [a, b, c] = &self.corners;
            let point = (a.vector(lane) + b.vector(lane) + c.vector(lane)) * (1.0 / 3.0);
            let patch = Patch { point, normal, area, layer: self.layers[lane] };
            wet.set_patch(lane, &patch, head.value, flows.vector(lane));
        }
    }

    /// The wet parts of any triangles. `flow` gives the water's velocity on each.
    #[inline(always)]
    fn clipped(
        &self,
        [depths, heads]: [&LaneArray<3>; 2],
        axes: WorldAxes,
        flow: impl Fn(usize, &ClippedTriangle) -> DVec3,
        wet: &mut WetLanes,
    ) {
        for lane in 0..LANES {
            let ((clipped, patch), area) = (self.clip(lane, depths.get(lane)), self.areas[lane]);
            let displaced = Displaced::of(&clipped, depths.get(lane), patch.normal, area, axes.up);
            let ([from, to], head, inward) =
                (clipped.waterline(), clipped.means(heads.get(lane)), patch.normal * -area);
            let pressure = Vec6::new(inward * head.value, head.moment.cross(inward));
            wet.set_volume(
                lane,
                displaced,
                Waterplane::of(axes.horizontal(from), axes.horizontal(to)),
                pressure,
            );
            wet.set_patch(
                lane,
                &patch,
                head.value / (clipped.share() + 1e-300),
                flow(lane, &clipped),
            );
        }
    }

    /// Fills `wet`, unless every triangle is dry.
    #[inline(always)]
    fn find_wet<const SHORTCUT: bool>(
        &self,
        samples: &[WaterSample],
        axes: WorldAxes,
        wet: &mut WetLanes,
    ) -> bool {
        let depths = self.read(|vertex| samples[vertex].depth);
        if is_dry(&depths) {
            return false;
        }
        let heads = self.read(|vertex| samples[vertex].head);
        if SHORTCUT {
            let flows = self.mean_flows(samples);
            if is_wet(&depths) {
                self.whole([&depths, &heads, &flows], axes.up, wet);
            } else {
                self.clipped(
                    [&depths, &heads],
                    axes,
                    #[inline(always)]
                    |lane, _| flows.vector(lane),
                    wet,
                );
            }
            return true;
        }
        let mut flows = [LaneArray::default(); 3];
        for (flow, vertices) in flows.iter_mut().zip(&self.vertices) {
            for (lane, &vertex) in vertices.iter().enumerate() {
                flow.set(lane, samples[vertex as usize].flow.to_array());
            }
        }
        let [a, b, c] = &flows;
        self.clipped(
            [&depths, &heads],
            axes,
            #[inline(always)]
            |lane, clipped| clipped.wet_mean([a.vector(lane), b.vector(lane), c.vector(lane)]),
            wet,
        );
        true
    }
}

#[inline(always)]
fn is_dry(depths: &LaneArray<3>) -> bool {
    depths.0.as_flattened().iter().fold(true, |dry, &depth| dry & (depth <= 0.0))
}

#[inline(always)]
fn is_wet(depths: &LaneArray<3>) -> bool {
    depths.0.as_flattened().iter().fold(true, |wet, &depth| wet & (depth > 0.0))
}

impl Facets {
    /// `mesh` is closed, wound outward and centred on its centroid.
    pub fn new(mesh: Mesh) -> Self {
        let layers = layers(&mesh);
        // Triangles at one height tend to be dry together, and a dry pack is skipped.
        let mut faces: Vec<_> = mesh.triangles().iter().zip(mesh.corners()).collect();
        let keel = |[a, b, c]: &[DVec3; 3]| a.y.min(b.y).min(c.y) + 0.0;
        faces.sort_by(|(_, a), (_, b)| keel(a).total_cmp(&keel(b)));
        let packets = faces.chunks(LANES).map(|faces| {
            let mut packet = Packet::default();
            for (lane, &(vertices, face)) in faces.iter().enumerate() {
                for corner in 0..3 {
                    packet.vertices[corner][lane] = vertices[corner];
                    packet.corners[corner].set(lane, face[corner].to_array());
                }
                let (normal, area) = area_vector(face).normalize_and_length();
                packet.normals.set(lane, normal.to_array());
                (packet.areas[lane], packet.layers[lane]) = (area, layers.dot(normal * normal));
            }
            packet
        });
        Self { packets: packets.collect(), mesh, layers }
    }

    /// The surface's area, shared among the axes by the squares of its normal's components.
    pub fn facing_areas(&self) -> DVec3 {
        let faces = self.mesh.corners().map(|face| area_vector(face).normalize_and_length());
        faces.map(|(normal, area)| normal * normal * area).sum()
    }

    #[inline(always)]
    pub fn visit_wet<const SHORTCUT: bool>(
        &self,
        samples: &[WaterSample],
        axes: WorldAxes,
        mut visit: impl FnMut(&WetLanes),
    ) {
        let mut wet = WetLanes::default();
        for packet in &self.packets {
            if packet.find_wet::<SHORTCUT>(samples, axes, &mut wet) {
                visit(&wet);
            }
        }
    }

    pub fn potential_and_area(&self, depths: &[f64], up: DVec3) -> [f64; 2] {
        vectorized(
            #[inline(always)]
            || {
                let mut sums = LaneArray::default();
                for packet in &self.packets {
                    let depths = packet.read(|vertex| depths[vertex]);
                    let projected =
                        |lane: usize| -packet.areas[lane] * packet.normals.vector(lane).dot(up);
                    if is_wet(&depths) {
                        for lane in 0..LANES {
                            let depth = packet.whole_means(lane, depths.get(lane));
                            sums.add(
                                lane,
                                [projected(lane) * depth.half_square, packet.areas[lane]],
                            );
                        }
                    } else if !is_dry(&depths) {
                        for lane in 0..LANES {
                            let (clipped, patch) = packet.clip(lane, depths.get(lane));
                            let depth = clipped.means(depths.get(lane));
                            sums.add(lane, [projected(lane) * depth.half_square, patch.area]);
                        }
                    }
                }
                sums.totals()
            },
        )
    }

    pub fn energies(&self, depths: &[f64], up: DVec3, motion: Vec6) -> [f64; 2] {
        vectorized(
            #[inline(always)]
            || {
                let mut sums = LaneArray::default();
                for packet in &self.packets {
                    let depths = packet.read(|vertex| depths[vertex]);
                    if is_dry(&depths) {
                        continue;
                    }
                    for lane in 0..LANES {
                        let (clipped, patch) = packet.clip(lane, depths.get(lane));
                        let displaced = Displaced::of(
                            &clipped,
                            depths.get(lane),
                            patch.normal,
                            packet.areas[lane],
                            up,
                        );
                        sums.add(
                            lane,
                            [displaced.depth_moment.dot(up), patch.added_energy(motion)],
                        );
                    }
                }
                sums.totals()
            },
        )
    }

    pub fn visit_patch_changes(
        &self,
        before: &[WaterSample],
        after: &[f64],
        mut visit: impl FnMut(Patch, Patch),
    ) {
        for packet in &self.packets {
            let (before, after) =
                (packet.read(|vertex| before[vertex].depth), packet.read(|vertex| after[vertex]));
            for lane in 0..LANES {
                visit(packet.clip(lane, before.get(lane)).1, packet.clip(lane, after.get(lane)).1);
            }
        }
    }
}

/// The waterline's segments on a mesh whose vertices lie at these depths.
pub(super) fn waterline(
    mesh: &Mesh,
    depth: impl Fn(usize) -> f64,
) -> impl Iterator<Item = [DVec3; 2]> {
    mesh.triangles().iter().zip(mesh.corners()).filter_map(move |(triangle, face)| {
        let clipped = ClippedTriangle::new(face, triangle.map(|vertex| depth(vertex as usize)));
        clipped.is_crossed().then(|| clipped.waterline())
    })
}

/// The added-mass layer along each axis: the widest section's area over its perimeter. That gives
/// potential flow's added mass for a sphere and a cylinder, and comes within a quarter of it for
/// discs, plates and boxes.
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
