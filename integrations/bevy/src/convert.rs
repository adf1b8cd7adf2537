//! Bevy has its own version of glam. The axes and the unit are the same.

use bevy::prelude::*;
use wave_core::glam::{self, DQuat, DVec3};

pub fn vector(vector: Vec3) -> DVec3 {
    vector.as_dvec3().to_array().into()
}

pub fn to_vector(vector: DVec3) -> Vec3 {
    vector.as_vec3().to_array().into()
}

pub fn rotation(rotation: Quat) -> DQuat {
    DQuat::from_array(rotation.as_dquat().to_array())
}

pub fn to_rotation(rotation: DQuat) -> Quat {
    Quat::from_array(rotation.as_quat().to_array())
}

pub fn single(vector: Vec3) -> glam::Vec3 {
    vector.to_array().into()
}

pub fn matrix(matrix: Mat4) -> glam::Mat4 {
    glam::Mat4::from_cols_array(&matrix.to_cols_array())
}
