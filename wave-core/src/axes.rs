//! Conversion between a host's coordinate system (up axis, handedness and unit) and Trochoid's.
//!
//! X is the same in every host. The other horizontal axis is the host's *second* axis: Z when Y is
//! up, and Y when Z is. A scene looks the same in every host, and is never mirrored.
//!
//! | Up | Handedness | As in | The host's (x, y, z) is Trochoid's |
//! |---|---|---|---|
//! | Y | right | Godot, glTF | (x, y, z) |
//! | Y | left | Unity | (x, y, −z) |
//! | Z | right | Blender, MuJoCo | (x, z, −y) |
//! | Z | left | Unreal | (x, z, y) |
//!
//! ```
//! use wave_core::axes::{Axes, Handedness, Up};
//! use wave_core::glam::dvec3;
//!
//! let unreal = Axes::new(Up::Z, Handedness::Left, 0.01)?;
//! assert_eq!(unreal.inward().vector(dvec3(100.0, 200.0, 50.0)), dvec3(1.0, 0.5, 2.0));
//! # Ok::<(), wave_core::Error>(())
//! ```

use crate::error::check;
use crate::{Error, limits};
use glam::{DMat3, DQuat, DVec2, DVec3};

/// The axis that points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Up {
    /// Trochoid's own.
    #[default]
    Y,
    /// As in Blender and Unreal.
    Z,
}

/// The handedness of the X, Y and Z axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Handedness {
    /// Trochoid's own.
    #[default]
    Right,
    /// As in Unity and Unreal.
    Left,
}

/// A host's coordinate system. Its time is in seconds and its mass in kilograms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes {
    up: Up,
    handedness: Handedness,
    unit: f64,
}

impl Default for Axes {
    fn default() -> Self {
        Self::NATIVE
    }
}

impl Axes {
    /// Trochoid's own: Y up, right-handed, in metres. Conversion is the identity, bit for bit.
    pub const NATIVE: Self = Self { up: Up::Y, handedness: Handedness::Right, unit: 1.0 };

    /// `unit` is the host's unit of length in metres: 0.01 for centimetres.
    ///
    /// # Errors
    /// If the unit is outside [`limits::UNIT`].
    pub fn new(up: Up, handedness: Handedness, unit: f64) -> Result<Self, Error> {
        Ok(Self { up, handedness, unit: check("unit", unit, limits::UNIT, "m")? })
    }

    /// The axis that points up.
    pub fn up(&self) -> Up {
        self.up
    }

    /// The handedness.
    pub fn handedness(&self) -> Handedness {
        self.handedness
    }

    /// The unit of length, in metres.
    pub fn unit(&self) -> f64 {
        self.unit
    }

    /// Whether the host's second axis is Trochoid's −Z.
    #[inline]
    pub fn flips(&self) -> bool {
        (self.up == Up::Z) == (self.handedness == Handedness::Right)
    }

    /// The conversion from the host's coordinates to Trochoid's.
    #[inline]
    pub fn inward(&self) -> Conversion {
        Conversion { axes: *self, inward: true, scale: self.unit }
    }

    /// The conversion from Trochoid's coordinates to the host's.
    #[inline]
    pub fn outward(&self) -> Conversion {
        Conversion { axes: *self, inward: false, scale: 1.0 / self.unit }
    }
}

/// A coordinate conversion to or from a host. Axes are only swapped and negated, so it is exact
/// when the unit is a power of two.
#[derive(Clone, Copy, Debug)]
pub struct Conversion {
    axes: Axes,
    inward: bool,
    scale: f64,
}

impl Conversion {
    /// `0.0 - value` never gives −0, so a sea has the same hash in every host.
    #[inline]
    fn second(&self, value: f64) -> f64 {
        if self.axes.flips() { 0.0 - value } else { value }
    }

    /// Whether the handedness changes, so that a triangle's winding must be reversed.
    #[inline]
    pub fn mirrors(&self) -> bool {
        self.axes.handedness == Handedness::Left
    }

    /// A length, a height, a speed or the size of a force.
    #[inline]
    pub fn length(&self, length: f64) -> f64 {
        length * self.scale
    }

    /// An area.
    #[inline]
    pub fn area(&self, area: f64) -> f64 {
        self.length(self.length(area))
    }

    /// A volume.
    #[inline]
    pub fn volume(&self, volume: f64) -> f64 {
        self.length(self.area(volume))
    }

    /// An angle in the horizontal plane, from X towards the second axis.
    #[inline]
    pub fn heading(&self, angle: f64) -> f64 {
        self.second(angle)
    }

    /// A point or a velocity in the horizontal plane: along X and along the second axis.
    #[inline]
    pub fn planar(&self, point: DVec2) -> DVec2 {
        DVec2::new(point.x, self.second(point.y)) * self.scale
    }

    /// A normal or another vector that has no unit.
    #[inline]
    pub fn direction(&self, DVec3 { x, y, z }: DVec3) -> DVec3 {
        match (self.axes.up, self.inward) {
            (Up::Y, _) => DVec3::new(x, y, self.second(z)),
            (Up::Z, true) => DVec3::new(x, z, self.second(y)),
            (Up::Z, false) => DVec3::new(x, self.second(z), y),
        }
    }

    /// A point, an offset, a velocity or a force.
    #[inline]
    pub fn vector(&self, vector: DVec3) -> DVec3 {
        self.direction(vector) * self.scale
    }

    /// The sides of a box, which keep their signs.
    #[inline]
    pub fn size(&self, size: DVec3) -> DVec3 {
        self.vector(size) * self.direction(DVec3::ONE)
    }

    /// An angular velocity. It is a pseudovector, so it changes sign with the handedness.
    #[inline]
    pub fn spin(&self, spin: DVec3) -> DVec3 {
        let turned = self.direction(spin);
        if self.mirrors() { 0.0 - turned } else { turned }
    }

    /// A torque.
    #[inline]
    pub fn torque(&self, torque: DVec3) -> DVec3 {
        self.spin(torque) * self.scale * self.scale
    }

    /// The rotation from a body's frame to the world's, when both frames are converted.
    #[inline]
    pub fn rotation(&self, rotation: DQuat) -> DQuat {
        let DVec3 { x, y, z } = self.spin(rotation.xyz());
        DQuat::from_xyzw(x, y, z, rotation.w)
    }

    /// An inertia tensor.
    #[inline]
    pub fn inertia(&self, tensor: DMat3) -> DMat3 {
        let half = |DMat3 { x_axis, y_axis, z_axis }| {
            DMat3::from_cols(self.vector(x_axis), self.vector(y_axis), self.vector(z_axis))
                .transpose()
        };
        half(half(tensor))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{Vec3Swizzles, dvec2, dvec3};

    /// Each host with a unit of 0.25 m, and its (4, 8, 12) in Trochoid's coordinates.
    fn hosts() -> [(Axes, DVec3); 4] {
        [
            (Up::Y, Handedness::Right, dvec3(1.0, 2.0, 3.0)),
            (Up::Y, Handedness::Left, dvec3(1.0, 2.0, -3.0)),
            (Up::Z, Handedness::Right, dvec3(1.0, 3.0, -2.0)),
            (Up::Z, Handedness::Left, dvec3(1.0, 3.0, 2.0)),
        ]
        .map(|(up, handedness, point)| (Axes::new(up, handedness, 0.25).unwrap(), point))
    }

    #[test]
    fn points_go_where_the_table_says_and_come_back() {
        let point = dvec3(4.0, 8.0, 12.0);
        for (axes, expected) in hosts() {
            assert_eq!(axes.inward().vector(point), expected);
            assert_eq!(axes.outward().vector(expected), point);
            assert_eq!(axes.inward().size(point), expected.abs());
            let planar = if axes.up() == Up::Y { point.xz() } else { point.xy() };
            assert_eq!(axes.inward().planar(planar), expected.xz());
            assert_eq!(axes.inward().heading(90.0), 90.0 * expected.z.signum());
            assert_eq!(axes.inward().planar(dvec2(1.0, 0.0)).y.to_bits(), 0);
        }
    }

    #[test]
    fn mechanics_has_the_same_formulas_on_both_sides() {
        let (arm, force, spin) =
            (dvec3(1.0, 2.0, 5.0), dvec3(-3.0, 7.0, 4.0), dvec3(2.0, 9.0, -6.0));
        let rotation = DQuat::from_xyzw(1.0, -2.0, 3.0, 4.0);
        let tensor = DMat3::from_cols_array(&[9.0, 1.0, 2.0, 1.0, 8.0, 3.0, 2.0, 3.0, 7.0]);
        for to in hosts().into_iter().flat_map(|(axes, _)| [axes.inward(), axes.outward()]) {
            assert_eq!(to.torque(arm.cross(force)), to.vector(arm).cross(to.vector(force)));
            assert_eq!(to.vector(spin.cross(arm)), to.spin(spin).cross(to.vector(arm)));
            assert_eq!(to.torque(tensor * spin), to.inertia(tensor) * to.spin(spin));
            let turned = to.rotation(rotation).normalize() * to.vector(arm);
            assert!(turned.abs_diff_eq(to.vector(rotation.normalize() * arm), 1e-12));
            assert_eq!(to.volume(10.0), to.size(arm).element_product());
        }
    }

    #[test]
    fn a_unit_must_be_a_length() {
        for unit in [0.0, -1.0, f64::NAN, 1e9] {
            assert_eq!(Axes::new(Up::Y, Handedness::Right, unit).unwrap_err().field(), "unit");
        }
    }
}
