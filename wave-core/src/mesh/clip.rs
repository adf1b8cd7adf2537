//! Triangles clipped by the water's surface, and the integrals over their wet parts.
//!
//! Depth is taken as linear across each triangle. By the divergence theorem, volume integrals need
//! only the wetted surface: the waterplane, where depth is zero, adds nothing. So concave hulls and
//! hulls in several pieces need no special care.

use core::hint::select_unpredictable as choose;
use glam::{DVec2, DVec3, dvec2, dvec3};

/// The wet part of a triangle. A corner at depth zero is dry.
///
/// One corner, the *tip*, is alone on its side of the surface, unless all are on the same side. The
/// wet part is split into two triangles: the *base*, on the other two corners if they are wet, and
/// the *spike*, from one wet corner to the waterline. Nothing here branches, so it vectorises
/// across triangles.
#[derive(Clone, Copy)]
pub(crate) struct ClippedTriangle {
    wet: [bool; 3],
    /// The tip, the next corner and the last.
    corners: [DVec3; 3],
    /// Where the surface crosses the edges from the tip. Both are the tip if it crosses none.
    crossings: [DVec3; 2],
    /// Shares of the triangle's area.
    base: f64,
    spike: f64,
}

/// Integrals over a triangle's wet part, divided by the whole triangle's area.
pub(crate) struct Means {
    /// Of a value, of the value times position, and of half its square.
    pub value: f64,
    pub moment: DVec3,
    pub half_square: f64,
}

impl Means {
    /// For a value that is linear over a whole triangle.
    #[inline(always)]
    pub fn of_triangle([a, b, c]: [DVec3; 3], [u, v, w]: [f64; 3]) -> Self {
        let sum = u + v + w;
        Self {
            value: sum * (1.0 / 3.0),
            moment: (a * (u + sum) + b * (v + sum) + c * (w + sum)) * (1.0 / 12.0),
            half_square: (u * (u + v) + v * (v + w) + w * (w + u)) * (1.0 / 12.0),
        }
    }
}

/// Three corners' values in winding order, from the tip.
#[inline(always)]
fn from_tip(wet: [bool; 3], [a, b, c]: [f64; 3]) -> [f64; 3] {
    let pick = |first, second, third| {
        choose(wet[1] == wet[2], first, choose(wet[2] == wet[0], second, third))
    };
    [pick(a, b, c), pick(b, c, a), pick(c, a, b)]
}

#[inline(always)]
fn choose_point(condition: bool, yes: DVec3, no: DVec3) -> DVec3 {
    dvec3(
        choose(condition, yes.x, no.x),
        choose(condition, yes.y, no.y),
        choose(condition, yes.z, no.z),
    )
}

impl ClippedTriangle {
    #[inline(always)]
    pub fn new([a, b, c]: [DVec3; 3], depths: [f64; 3]) -> Self {
        let wet = [depths[0] > 0.0, depths[1] > 0.0, depths[2] > 0.0];
        let (x, y, z) = (
            from_tip(wet, [a.x, b.x, c.x]),
            from_tip(wet, [a.y, b.y, c.y]),
            from_tip(wet, [a.z, b.z, c.z]),
        );
        let (tip, next, last) =
            (dvec3(x[0], y[0], z[0]), dvec3(x[1], y[1], z[1]), dvec3(x[2], y[2], z[2]));
        let [at_tip, at_next, at_last] = from_tip(wet, depths);
        let (crossed, base_is_wet) = ((at_tip > 0.0) != (at_next > 0.0), at_next > 0.0);
        let (s, t) = (
            choose(crossed, at_tip / (at_tip - at_next), 0.0),
            choose(crossed, at_tip / (at_tip - at_last), 0.0),
        );
        Self {
            wet,
            corners: [tip, next, last],
            crossings: [tip + (next - tip) * s, tip + (last - tip) * t],
            base: choose(base_is_wet, 1.0 - s, 0.0),
            spike: s * choose(base_is_wet, 1.0 - t, t),
        }
    }

    pub fn is_crossed(&self) -> bool {
        self.wet.contains(&true) && self.wet.contains(&false)
    }

    /// Whether two or three corners are wet.
    #[inline(always)]
    fn has_base(&self) -> bool {
        let [a, b, c] = self.wet;
        (a & b) | (b & c) | (c & a)
    }

    /// The waterline's segment, directed as the boundary of the wetted surface is.
    #[inline(always)]
    pub fn waterline(&self) -> [DVec3; 2] {
        let [p, q] = self.crossings;
        [choose_point(self.has_base(), q, p), choose_point(self.has_base(), p, q)]
    }

    /// The wet share of the area.
    #[inline(always)]
    pub fn share(&self) -> f64 {
        self.base + self.spike
    }

    #[inline(always)]
    fn apex(&self) -> DVec3 {
        choose_point(self.has_base(), self.corners[2], self.corners[0])
    }

    /// The centre of the wet part.
    #[inline(always)]
    pub fn centre(&self) -> DVec3 {
        let ([_, next, last], [p, q]) = (self.corners, self.crossings);
        let sum = (next + last + p) * self.base + (self.apex() + p + q) * self.spike;
        sum * (1.0 / (3.0 * self.share() + 1e-300))
    }

    /// For a value that falls linearly from each wet corner to zero at the surface.
    #[inline(always)]
    pub fn means(&self, values: [f64; 3]) -> Means {
        let ([_, next, last], [p, q]) = (self.corners, self.crossings);
        let [at_tip, u, v] = from_tip(self.wet, values);
        let (w, peak) = (
            choose(self.wet[0] & self.wet[1] & self.wet[2], at_tip, 0.0),
            choose(self.has_base(), v, at_tip),
        );
        let (sum, base, spike) =
            (u + v + w, self.base * (1.0 / 12.0), self.spike * peak * (1.0 / 12.0));
        Means {
            value: 4.0 * (base * sum + spike),
            moment: (next * (u + sum) + last * (v + sum) + p * (w + sum)) * base
                + (self.apex() * 2.0 + p + q) * spike,
            half_square: (u * (u + v) + v * (v + w) + w * (w + u)) * base + peak * spike,
        }
    }

    /// The mean of a quantity over the wet corners.
    #[inline(always)]
    pub fn wet_mean(&self, [a, b, c]: [DVec3; 3]) -> DVec3 {
        let weight = choose(
            self.wet[0] & self.wet[1] & self.wet[2],
            1.0 / 3.0,
            choose(self.has_base(), 0.5, 1.0),
        );
        a * choose(self.wet[0], weight, 0.0)
            + b * choose(self.wet[1], weight, 0.0)
            + c * choose(self.wet[2], weight, 0.0)
    }
}

/// The world's axes, seen in the frame of the triangles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WorldAxes {
    pub x: DVec3,
    pub up: DVec3,
    pub z: DVec3,
}

impl WorldAxes {
    /// For a body with this rotation, which must be of unit length.
    pub fn of(rotation: glam::DQuat) -> Self {
        let inverse = glam::DMat3::from_quat(rotation.conjugate());
        Self { x: inverse.x_axis, up: inverse.y_axis, z: inverse.z_axis }
    }

    #[inline(always)]
    pub fn to_world(self, v: DVec3) -> DVec3 {
        dvec3(self.x.dot(v), self.up.dot(v), self.z.dot(v))
    }

    #[inline(always)]
    pub fn to_body(self, v: DVec3) -> DVec3 {
        self.x * v.x + self.up * v.y + self.z * v.z
    }

    /// The world's x and z of a vector.
    #[inline(always)]
    pub fn horizontal(self, v: DVec3) -> DVec2 {
        dvec2(self.x.dot(v), self.z.dot(v))
    }
}

/// The water that a hull displaces, as columns from each wet piece up to the surface.
#[derive(Clone, Copy, Default)]
pub(crate) struct Displaced {
    pub volume: f64,
    /// Σ volume × the column's foot.
    pub moment: DVec3,
    /// −∫ ½ depth² n dA. Its upward part is ∫ depth dV, the energy of buoyancy over ρg.
    pub depth_moment: DVec3,
    pub wetted_area: f64,
}

impl Displaced {
    /// The part of a triangle with this unit normal and whole area.
    #[inline(always)]
    pub fn of(
        clipped: &ClippedTriangle,
        depths: [f64; 3],
        normal: DVec3,
        area: f64,
        up: DVec3,
    ) -> Self {
        Self::of_means(clipped.means(depths), normal, area, area * clipped.share(), up)
    }

    /// The same, given the means of its depth.
    #[inline(always)]
    pub fn of_means(depth: Means, normal: DVec3, area: f64, wetted_area: f64, up: DVec3) -> Self {
        let projected_area = -area * normal.dot(up);
        Self {
            volume: projected_area * depth.value,
            moment: projected_area * depth.moment,
            depth_moment: normal * (-area * depth.half_square),
            wetted_area,
        }
    }

    /// The centre of buoyancy, unless nothing is displaced.
    pub fn centre(&self, up: DVec3) -> Option<DVec3> {
        (self.volume > 1e-30).then(|| (self.moment + up * self.depth_moment.dot(up)) / self.volume)
    }
}

/// The area inside the waterline, seen from above, and its moments in the world's x and z.
#[derive(Clone, Copy, Default)]
pub(crate) struct Waterplane {
    pub area: f64,
    pub first: DVec2,
    /// ∫ x², ∫ xz and ∫ z².
    pub second: DVec3,
}

/// x², xz and z².
#[inline(always)]
pub(crate) fn second_moments(v: DVec2) -> DVec3 {
    dvec3(v.x * v.x, v.x * v.y, v.y * v.y)
}

impl Waterplane {
    /// The triangle between a segment of the waterline and the origin.
    #[inline(always)]
    pub fn of(p: DVec2, q: DVec2) -> Self {
        let area = 0.5 * p.perp_dot(q);
        let second =
            (second_moments(p) + second_moments(q) + second_moments(p + q)) * (area * (1.0 / 12.0));
        Self { area, first: (p + q) * (area * (1.0 / 3.0)), second }
    }

    /// The centre of the area, or the origin if there is none.
    pub fn centre(&self) -> DVec2 {
        if self.area > 1e-30 { self.first / self.area } else { DVec2::ZERO }
    }

    /// The second moments about the centre.
    pub fn central(&self) -> DVec3 {
        self.second - second_moments(self.centre()) * self.area
    }

    /// The least and the greatest second moment about a level axis through the centre.
    pub fn principal(&self) -> [f64; 2] {
        let [xx, xz, zz] = self.central().to_array();
        let radius = dvec2(0.5 * (xx - zz), xz).length();
        [0.5 * (xx + zz) - radius, 0.5 * (xx + zz) + radius].map(|moment| moment.max(0.0))
    }
}
