//! Vectors, axes and arrays of points

use crate::status::{Result, WAVE_UNSET, choose};
use std::ffi::c_void;
use wave_core::axes::{Axes, Handedness, Up};
use wave_core::glam::{DQuat, DVec2, DVec3};

/// A point or a velocity in the horizontal plane.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct wave_vec2 {
    /// Along X.
    pub x: f64,
    /// Along the second axis: Z when Y is up, and Y when Z is.
    pub y: f64,
}

/// A point or a vector.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct wave_vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A rotation. It need not be of unit length.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct wave_quat {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub w: f64,
}

/// For wave_axes.up: as in Godot and Unity.
pub const WAVE_Y_UP: u32 = 0;
/// As in Blender and Unreal.
pub const WAVE_Z_UP: u32 = 1;

/// For wave_axes.handedness: as in Godot and Blender.
pub const WAVE_RIGHT_HANDED: u32 = 0;
/// As in Unity and Unreal.
pub const WAVE_LEFT_HANDED: u32 = 1;

/// Your engine's axes and unit. NULL in its place is Y up, right-handed and in metres, as scene
/// files and saved bytes always are. A scene looks the same in any axes, and X stays X. Peers in
/// different axes get equal bits if their units differ by a power of two.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_axes {
    /// The axis that points up.
    pub up: u32,
    /// WAVE_RIGHT_HANDED or WAVE_LEFT_HANDED.
    pub handedness: u32,
    /// Your unit of length in m, from 0.0001 to 1000: 0.01 for centimetres.
    pub unit: f64,
}

/// For wave_points.format: two doubles, as in a wave_vec2.
pub const WAVE_DOUBLE2: u32 = 0;
/// Three doubles. A query of a horizontal point ignores the one that points up.
pub const WAVE_DOUBLE3: u32 = 1;
/// Two floats.
pub const WAVE_FLOAT2: u32 = 2;
/// Three floats.
pub const WAVE_FLOAT3: u32 = 3;

/// A strided array of your own points: {&things[0].position, count, sizeof things[0], WAVE_FLOAT3}.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_points {
    /// The first point's first coordinate.
    pub first: *const c_void,
    /// How many points there are.
    pub count: usize,
    /// Bytes from one point to the next, or 0 if they are packed.
    pub stride: usize,
    /// A point's type, such as WAVE_FLOAT3.
    pub format: u32,
}

pub(crate) fn read_axes(axes: Option<&wave_axes>) -> Result<Axes> {
    let Some(axes) = axes else { return Ok(Axes::NATIVE) };
    let up = choose("up", axes.up, &[Up::Y, Up::Z])?;
    let handedness = choose("handedness", axes.handedness, &[Handedness::Right, Handedness::Left])?;
    Ok(Axes::new(up, handedness, axes.unit)?)
}

impl wave_vec3 {
    pub(crate) const UNSET: Self = Self { x: WAVE_UNSET, y: WAVE_UNSET, z: WAVE_UNSET };

    /// The vector unless it is unset.
    pub(crate) fn given(self) -> Option<DVec3> {
        (self != Self::UNSET).then(|| self.into())
    }
}

impl Default for wave_quat {
    fn default() -> Self {
        DQuat::IDENTITY.into()
    }
}

macro_rules! same_as {
    ($ours:ident, $glam:ident: $($field:ident)*) => {
        impl From<$glam> for $ours {
            #[inline]
            fn from($glam { $($field),* }: $glam) -> Self {
                Self { $($field),* }
            }
        }

        impl From<$ours> for $glam {
            #[inline]
            fn from($ours { $($field),* }: $ours) -> Self {
                Self { $($field),* }
            }
        }
    };
}

same_as!(wave_vec2, DVec2: x y);
same_as!(wave_vec3, DVec3: x y z);
same_as!(wave_quat, DQuat: x y z w);
