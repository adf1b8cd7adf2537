//! How buoyancy's force and torque change with a hull's pose.

use super::spatial::{Mat6, Vec6};
use crate::mesh::clip::{Displaced, Waterplane, WorldAxes};
use glam::DVec3;

/// The hydrostatic stiffness matrix, divided by ρg, without its negative (capsizing) part.
pub(super) fn stiffness(
    displaced: &Displaced,
    plane: &Waterplane,
    axes: WorldAxes,
    centre_of_mass: DVec3,
) -> Mat6 {
    let (mut matrix, mut moments) = (Mat6::default(), DVec3::ZERO);
    let mut least = 0.0;
    if plane.area > 0.0 {
        let centre = axes.x * plane.centre().x + axes.z * plane.centre().y;
        matrix.add_outer(Vec6::force_at(centre, axes.up), plane.area);
        (moments, least) = (plane.central(), plane.principal()[0]);
    }
    let buoyancy_at = displaced.centre(axes.up).unwrap_or(centre_of_mass);
    let righting = (displaced.volume * (buoyancy_at - centre_of_mass).dot(axes.up)).max(-least);

    // A rotation about z lifts the +x side, and one about x lowers the +z side.
    let [xx, xz, zz] = moments.to_array();
    let turn = |axis: DVec3| Vec6::new(DVec3::ZERO, axis);
    matrix.add_outer(turn(axes.z), xx - xz + righting);
    matrix.add_outer(turn(axes.x), zz - xz + righting);
    matrix.add_outer(turn(axes.z - axes.x), xz);
    matrix
}
