//! Triangles cut by the water's surface, and the integrals over their wet parts.
//!
//! Depth is taken as linear across each triangle. All sums are over the wet surface alone: the
//! divergence theorem makes the lid, where depth is zero, count for nothing. So concave hulls and
//! hulls in several pieces need no special care.

use glam::{DVec2, DVec3, dvec2, dvec3};

/// How the surface meets a triangle. A corner at depth zero is dry.
pub(crate) enum Cut {
    Dry,
    Wet,
    Crossed(Crossed),
}

/// A triangle with one corner alone on its side of the surface.
pub(crate) struct Crossed {
    /// The corners in winding order, the lone one first.
    order: [usize; 3],
    /// The lone corner is the wet one.
    pub tip_is_wet: bool,
    /// How far from the lone corner to each of the others the surface is, from 0 to 1.
    reach: [f64; 2],
}

impl Cut {
    #[inline(always)]
    pub fn new(depths: [f64; 3]) -> Self {
        let [a, b, c] = depths.map(|depth| depth > 0.0);
        if a == b && b == c {
            return if a { Self::Wet } else { Self::Dry };
        }
        let order = match (b == c, c == a) {
            (true, _) => [0, 1, 2],
            (_, true) => [1, 2, 0],
            _ => [2, 0, 1],
        };
        let [tip, next, last] = order.map(|corner| depths[corner]);
        let reach = [tip / (tip - next), tip / (tip - last)];
        Self::Crossed(Crossed { order, tip_is_wet: tip > 0.0, reach })
    }
}

/// A wet triangle: its share of the whole one's area, and its corners.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub share: f64,
    pub corners: [DVec3; 3],
}

impl Piece {
    #[inline(always)]
    pub fn centre(&self) -> DVec3 {
        (self.corners[0] + self.corners[1] + self.corners[2]) * (1.0 / 3.0)
    }

    /// The means of v and of v·r over the piece, for a v that is linear between these values.
    #[inline(always)]
    pub fn means(&self, [u, v, w]: [f64; 3]) -> (f64, DVec3) {
        let (sum, [a, b, c]) = (u + v + w, self.corners);
        (sum * (1.0 / 3.0), (a * (u + sum) + b * (v + sum) + c * (w + sum)) * (1.0 / 12.0))
    }
}

/// The mean over a triangle of half the square of a value that is linear between these.
#[inline(always)]
pub(crate) fn half_square([u, v, w]: [f64; 3]) -> f64 {
    (u * (u + v) + v * (v + w) + w * (w + u)) * (1.0 / 12.0)
}

impl Crossed {
    /// The stretch of waterline, directed as the rim of the wet surface is.
    #[inline(always)]
    pub fn waterline(&self, corners: [DVec3; 3]) -> [DVec3; 2] {
        let [tip, next, last] = self.order.map(|corner| corners[corner]);
        let (p, q) = (tip + (next - tip) * self.reach[0], tip + (last - tip) * self.reach[1]);
        if self.tip_is_wet { [p, q] } else { [q, p] }
    }

    /// The wet part as two triangles. The second is empty if the tip is wet.
    #[inline(always)]
    pub fn pieces(&self, corners: [DVec3; 3]) -> [Piece; 2] {
        let [tip, next, last] = self.order.map(|corner| corners[corner]);
        let ([from, to], [s, t]) = (self.waterline(corners), self.reach);
        let piece = |share, corners| Piece { share, corners };
        if self.tip_is_wet {
            [piece(s * t, [tip, from, to]), piece(0.0, [tip; 3])]
        } else {
            [piece(1.0 - s, [next, last, to]), piece(s * (1.0 - t), [last, from, to])]
        }
    }

    /// The mean of a quantity over the wet corners.
    #[inline(always)]
    pub fn wet_mean(&self, values: [DVec3; 3]) -> DVec3 {
        let [tip, next, last] = self.order.map(|corner| values[corner]);
        if self.tip_is_wet { tip } else { 0.5 * (next + last) }
    }

    /// A quantity that vanishes at the surface, at the corners of each of the two pieces.
    #[inline(always)]
    pub fn on_pieces(&self, values: [f64; 3]) -> [[f64; 3]; 2] {
        let [tip, next, last] = self.order.map(|corner| values[corner]);
        if self.tip_is_wet {
            [[tip, 0.0, 0.0], [0.0; 3]]
        } else {
            [[next, last, 0.0], [last, 0.0, 0.0]]
        }
    }
}

/// The world's axes, seen in the frame of the triangles.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub x: DVec3,
    pub up: DVec3,
    pub z: DVec3,
}

impl Axes {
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
    pub fn plan(self, v: DVec3) -> DVec2 {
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
    pub squares: DVec3,
    pub wetted_area: f64,
}

impl Displaced {
    /// Adds a piece of a triangle with this unit normal and whole area.
    #[inline(always)]
    pub fn add(&mut self, piece: &Piece, depths: [f64; 3], normal: DVec3, area: f64, up: DVec3) {
        let (area, (depth, moment)) = (area * piece.share, piece.means(depths));
        let shadow = -area * normal.dot(up);
        self.volume += shadow * depth;
        self.moment += shadow * moment;
        self.squares -= normal * (area * half_square(depths));
        self.wetted_area += area;
    }

    /// The centre of buoyancy, unless nothing is displaced.
    pub fn centre(&self, up: DVec3) -> Option<DVec3> {
        (self.volume > 1e-30).then(|| (self.moment + up * self.squares.dot(up)) / self.volume)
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
pub(crate) fn squares(v: DVec2) -> DVec3 {
    dvec3(v.x * v.x, v.x * v.y, v.y * v.y)
}

impl Waterplane {
    /// Adds the triangle between a stretch of waterline and the origin.
    #[inline(always)]
    pub fn add(&mut self, [p, q]: [DVec2; 2]) {
        let area = 0.5 * p.perp_dot(q);
        self.area += area;
        self.first += (p + q) * (area * (1.0 / 3.0));
        self.second += (squares(p) + squares(q) + squares(p + q)) * (area * (1.0 / 12.0));
    }

    /// The centre of the area, or the origin if there is none.
    pub fn centre(&self) -> DVec2 {
        if self.area > 1e-30 { self.first / self.area } else { DVec2::ZERO }
    }

    /// The second moments about the centre.
    pub fn central(&self) -> DVec3 {
        self.second - squares(self.centre()) * self.area
    }

    /// The least and the greatest second moment about a level axis through the centre.
    pub fn principal(&self) -> [f64; 2] {
        let [xx, xz, zz] = self.central().to_array();
        let swing = dvec2(0.5 * (xx - zz), xz).length();
        [0.5 * (xx + zz) - swing, 0.5 * (xx + zz) + swing].map(|moment| moment.max(0.0))
    }
}
