//! The sea and the points that the benchmarks use.

use std::f64::consts::{PI, TAU};
use wave_core::glam::{DVec2, dvec2};
use wave_core::glam::{DVec3, dvec3};
use wave_core::mesh::{Mesh, Repair, Solid};
use wave_core::{Sea, SeaDesc, Spectrum};

/// When the sea is sampled, in seconds.
pub const TIME: f64 = 12.5;

/// A rough sea of this many waves: JONSWAP, 4 m high with a period of 9 s.
pub fn sea(waves: usize) -> Sea {
    let desc = SeaDesc::default().spectrum(Spectrum::jonswap(4.0, 9.0).waves(waves)).seed(7);
    Sea::new(&desc).expect("a count of waves within the limit")
}

/// Points in rows over a square 200 m wide round the origin, as a mesh would have them.
pub fn points(count: usize) -> Vec<DVec2> {
    let side = count.isqrt();
    let point = |index: usize| dvec2((index % side) as f64, (index / side) as f64);
    (0..count).map(|index| (point(index) / side as f64 - 0.5) * 200.0).collect()
}

/// An ellipsoid of 200 triangles and 102 vertices, with this length, height and beam.
pub fn ellipsoid(size: DVec3) -> Solid {
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for (ring, side) in (0..10).flat_map(|ring| (0..10).map(move |side| (ring, side))) {
        let (along, round) = (PI * f64::from(ring + 1) / 11.0, TAU * f64::from(side) / 10.0);
        vertices.push(
            0.5 * size * dvec3(along.cos(), along.sin() * round.sin(), along.sin() * round.cos()),
        );
        let (a, b) = (10 * ring + side, 10 * ring + (side + 1) % 10);
        triangles.extend(if ring < 9 {
            [[a, b, b + 10], [a, b + 10, a + 10]]
        } else {
            [[a, b, 101], [a - 90, b - 90, 100]]
        });
    }
    vertices.extend([0.5, -0.5].map(|end| DVec3::X * end * size));
    Solid::repair(&Mesh::new(vertices, triangles).unwrap(), &Repair::default()).unwrap().0
}
