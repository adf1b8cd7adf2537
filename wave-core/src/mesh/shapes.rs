//! Boxes, spheres and capsules.

use super::{Mesh, Solid};
use crate::error::check;
use crate::{Error, limits};
use alloc::vec::Vec;
use core::f64::consts::{FRAC_PI_2, PI, TAU};
use glam::{DVec3, dvec3};

/// Facets round a capsule's circumference.
const SIDES: u32 = 16;

/// Rings of vertices in each of a capsule's caps.
const RINGS: u32 = SIDES / 4;

impl Solid {
    /// A box of this full size in metres, centred on the origin.
    ///
    /// # Errors
    /// If a side is not from 1 mm to 10 km.
    pub fn cuboid(size: DVec3) -> Result<Self, Error> {
        super::check_vector("box", size, limits::BODY_SIZE, "m")?;
        let corner = |i: u32| dvec3((i & 1).into(), (i >> 1 & 1).into(), (i >> 2).into()) - 0.5;
        let vertices = (0..8).map(|i| corner(i) * size).collect();
        // Opposite faces share the direction of their diagonal, so that the two sides of a thin
        // plate read the waves at the same places.
        let quads =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let triangles = quads.into_iter().flat_map(split_quad).collect();
        Ok(Self::measure(Mesh { vertices, triangles }))
    }

    /// A ball of this radius in metres, centred on the origin. Its 224 facets hold the volume of
    /// the true sphere.
    ///
    /// # Errors
    /// If the radius is not from 1 mm to 10 km.
    pub fn sphere(radius: f64) -> Result<Self, Error> {
        Ok(rounded(check("sphere", radius, limits::BODY_SIZE, "m")?, 0.0))
    }

    /// A capsule that lies along X, as a log floats, centred on the origin. `length` is from tip
    /// to tip; both are in metres. Its facets hold the volume of the true shape.
    ///
    /// # Errors
    /// If either is not from 1 mm to 10 km, or the length is less than twice the radius.
    pub fn capsule(radius: f64, length: f64) -> Result<Self, Error> {
        check("capsule radius", radius, limits::BODY_SIZE, "m")?;
        check("capsule length", length, limits::BODY_SIZE, "m")?;
        if length < 2.0 * radius {
            return Err(
                Error::new("capsule length", "must be at least twice the radius").got(length)
            );
        }
        Ok(rounded(radius, length - 2.0 * radius))
    }
}

pub(super) fn split_quad([a, b, c, d]: [u32; 4]) -> [[u32; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

/// Two half spheres joined by a cylinder of length `shaft`.
fn rounded(radius: f64, shaft: f64) -> Solid {
    let cap = (1..=RINGS).map(|ring| {
        let (sin, cos) = libm::sincos(FRAC_PI_2 * f64::from(ring) / f64::from(RINGS));
        (0.5 * shaft + radius * cos, radius * sin)
    });
    let shared_equator = usize::from(shaft < 1e-6 * radius);
    let rings = cap.clone().map(|(x, r)| (-x, r)).chain(cap.rev().skip(shared_equator));

    let mut vertices = Vec::new();
    for (x, r) in rings {
        vertices.extend((0..SIDES).map(|side| {
            let (sin, cos) = libm::sincos(TAU * f64::from(side) / f64::from(SIDES));
            dvec3(x, r * cos, r * sin)
        }));
    }
    let (tips, tip) = (vertices.len() as u32, DVec3::X * (0.5 * shaft + radius));
    vertices.extend([-tip, tip]);

    let last_ring = tips - SIDES;
    let mut triangles = Vec::new();
    for side in 0..SIDES {
        let next = (side + 1) % SIDES;
        triangles.extend([[tips, next, side], [tips + 1, last_ring + side, last_ring + next]]);
        for ring in (0..last_ring).step_by(SIDES as usize) {
            let (a, b) = (ring + side, ring + next);
            // Alternate diagonals: all leaning one way, they would turn the body like a screw.
            let mut quad = [a, b, b + SIDES, a + SIDES];
            quad.rotate_left(side as usize % 2);
            triangles.extend(split_quad(quad));
        }
    }

    let mut inscribed = Solid::measure(Mesh { vertices, triangles });
    let wanted = PI * radius * radius * (shaft + 4.0 / 3.0 * radius);
    let scale = libm::cbrt(wanted / inscribed.volume());
    inscribed.mesh.vertices.iter_mut().for_each(|vertex| *vertex *= scale);
    let mut solid = Solid::measure(inscribed.mesh);
    solid.round = true;
    solid
}
