//! Contact with steep ground: quays, piers and cliffs.
//!
//! A hull's points can cross a wall within a step, so their paths are swept. A wall can also pass
//! between them, so its nodes are tested against the hull's outline.

use super::Body;
use super::contact::Contact;
use super::geometry::Geometry;
use crate::mesh::bounds;
use crate::site::Site;
use crate::{GRAVITY, Sea, Water};
use alloc::vec::Vec;
use core::array::from_fn;
use core::f64::consts::TAU;
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

/// Ground steeper than this is a wall. Friction stops a body from sliding up it.
const WALL_SLOPE: f64 = 1.7;

/// The corners of an outline, and the most contacts that it has.
pub(super) const OUTLINE: usize = 32;

/// The most samples of the bed along one point's path.
const MOST_SAMPLES: f64 = 4096.0;

impl Body {
    /// Adds the contacts with walls that this body could reach within a step. `positions` and
    /// `water` start with those of its points.
    pub(super) fn find_walls(
        &self,
        sea: &Sea,
        (positions, water): (&[DVec3], &[Water]),
        seconds: f64,
        contacts: &mut Vec<Contact>,
    ) {
        let Some(site) = sea.site() else { return };
        let (axes, state) = (self.axes(), &self.state);
        let centre = state.position + axes.to_world(self.hull.centre);
        let radius = self.hull.bounds[0].distance(self.hull.bounds[1]);
        let speed = state.velocity.length() + state.angular_velocity.length() * radius;
        let reach = 1.5 * (speed + GRAVITY * seconds) * seconds + 0.02;
        let positions = &positions[..self.hull.geometry.sample_count()];
        let [low, high] = bounds(positions.iter().copied());
        let margin = reach
            + site.grid().cell
            + if self.hull.triangles().is_empty() { 0.5 * radius } else { 0.0 };
        let (region, floor) = ([low.xz() - margin, high.xz() + margin], low.y - sea.level);

        let mut top = f64::NEG_INFINITY;
        site.visit_walls(region, floor - reach, WALL_SLOPE, &mut |_, height| {
            top = top.max(sea.level + height)
        });
        if top == f64::NEG_INFINITY {
            return;
        }
        for (&position, water) in positions.iter().zip(water) {
            let velocity = state.velocity + state.angular_velocity.cross(position - centre);
            if position.y >= water.bed_height
                && let Some((normal, gap)) = sweep(site, position, velocity * (1.5 * seconds))
            {
                contacts.push(Contact::new(axes, position - centre, normal, gap));
            }
        }

        // Ground that hardly rises above the keel is what the hull rests on.
        let step_height = 0.05 * (high.y - low.y) + 0.01;
        let Some(outline) = self.outline(positions, top).filter(|_| top > low.y + step_height)
        else {
            return;
        };
        let deepest = 0.1 * (self.hull.bounds[1] - self.hull.bounds[0]).xz().min_element();
        let mut nearest = [None::<(f64, DVec2, DVec3)>; OUTLINE];
        site.visit_walls(region, floor + step_height, WALL_SLOPE, &mut |node, height| {
            let (corner, gap, outward) = distance(&outline, node - centre.xz());
            if (-deepest..reach).contains(&gap) && nearest[corner].is_none_or(|known| gap < known.0)
            {
                // Level with the centre of mass if it can be, where the push does not tip the body.
                let y = (centre.y + axes.up.dot(self.centre_of_mass()))
                    .min(sea.level + height)
                    .max(low.y);
                let touch = node - centre.xz() - outward * gap;
                nearest[corner] = Some((gap, outward, dvec3(touch.x, y - centre.y, touch.y)));
            }
        });
        for (gap, outward, offset) in nearest.into_iter().flatten() {
            contacts.push(Contact::new(axes, offset, -dvec3(outward.x, 0.0, outward.y), gap));
        }
    }

    /// The convex outline in plan of what lies below `top`, about the centroid: its farthest point
    /// in each of many directions.
    fn outline(&self, positions: &[DVec3], top: f64) -> Option<[DVec2; OUTLINE]> {
        let (axes, size) = (self.axes(), self.hull.bounds[1] - self.hull.bounds[0]);
        let centre = self.state.position + axes.to_world(self.hull.centre);
        let ahead = axes.horizontal(DVec3::X).normalize_or(DVec2::X);
        // The normals of an ellipse of the hull's proportions, none of them square to its sides.
        let directions: [DVec2; OUTLINE] = from_fn(|index| {
            let (sin, cos) = libm::sincos(TAU * (index as f64 + 0.5) / OUTLINE as f64);
            ahead.rotate(dvec2(cos * size.z, sin * size.x))
        });
        let mut farthest = [(f64::NEG_INFINITY, DVec2::ZERO); OUTLINE];
        let mut include = |point: DVec3| {
            let point = (point - centre).xz();
            for (known, direction) in farthest.iter_mut().zip(directions) {
                if direction.dot(point) > known.0 {
                    *known = (direction.dot(point), point);
                }
            }
        };
        if let Geometry::Probes(probes) = &self.hull.geometry {
            let corners = probes.corners().map(|corner| centre + axes.to_world(corner));
            corners.filter(|corner| corner.y <= top).for_each(&mut include);
        }
        positions.iter().filter(|point| point.y <= top).for_each(|&point| include(point));
        for triangle in self.hull.triangles() {
            for edge in 0..3 {
                let [from, to] =
                    [edge, (edge + 1) % 3].map(|corner| positions[triangle[corner] as usize]);
                if from.y < top && top < to.y {
                    include(from.lerp(to, (top - from.y) / (to.y - from.y)));
                }
            }
        }
        (farthest[0].0 > f64::NEG_INFINITY).then(|| farthest.map(|(_, point)| point))
    }
}

/// The normal of the first wall that a point meets on this path, and its distance along that normal.
fn sweep(site: &Site, start: DVec3, path: DVec3) -> Option<(DVec3, f64)> {
    let samples = libm::ceil(2.0 * path.xz().length() / site.grid().cell).clamp(1.0, MOST_SAMPLES);
    let is_buried =
        |share: f64| site.place((start + path * share).xz()).bed_height > start.y + path.y * share;
    let mut inside = (1..=samples as u32)
        .map(|index| f64::from(index) / samples)
        .find(|&share| is_buried(share))?;
    let mut outside = inside - 1.0 / samples;
    for _ in 0..6 {
        let middle = 0.5 * (inside + outside);
        *(if is_buried(middle) { &mut inside } else { &mut outside }) = middle;
    }
    let normal = site.place((start + path * inside).xz()).bed_normal;
    (normal.xz().length() > WALL_SLOPE * normal.y)
        .then(|| (normal, (-outside * path.dot(normal)).max(0.0)))
}

/// The corner of an outline that is nearest to a point, the point's distance outside the outline,
/// and the direction outward there.
fn distance(outline: &[DVec2; OUTLINE], point: DVec2) -> (usize, f64, DVec2) {
    let (mut nearest, mut is_inside) = ((0, f64::INFINITY, DVec2::X, DVec2::X), true);
    for (index, &from) in outline.iter().enumerate() {
        let (next, edge) = ((index + 1) % OUTLINE, outline[(index + 1) % OUTLINE] - from);
        if edge == DVec2::ZERO {
            continue;
        }
        is_inside &= edge.perp_dot(point - from) >= 0.0;
        let share = (edge.dot(point - from) / edge.length_squared()).clamp(0.0, 1.0);
        let offset = point - from - edge * share;
        if offset.length_squared() < nearest.1 {
            nearest =
                (if share < 0.5 { index } else { next }, offset.length_squared(), offset, edge);
        }
    }
    let (corner, square, offset, edge) = nearest;
    let (gap, square_on) = (libm::sqrt(square), -edge.perp().normalize_or(DVec2::X));
    if is_inside || gap < 1e-6 { (corner, -gap, square_on) } else { (corner, gap, offset / gap) }
}
