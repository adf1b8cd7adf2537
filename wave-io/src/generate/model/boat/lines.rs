//! The hull's lines plan. A station runs from 0 at the transom to 1 at the stem.

use glam::{FloatExt, Vec3, vec3};

/// Half the thickness of the stem and the keel, where the planking ends.
const RABBET: f32 = 0.03;
const HALF_BEAM: f32 = 1.25;

/// Height of the top of the planking.
pub fn sheer(station: f32) -> f32 {
    0.74 + 1.4 * (station - 0.28).powi(2)
}

pub fn deck(station: f32) -> f32 {
    sheer(station) - 0.27
}

/// Height of the bottom of the planking, which rises aft to clear the propeller.
pub fn keel(station: f32) -> f32 {
    let (run, forefoot) = ((1.0 - station / 0.45).max(0.0), ((station - 0.7) / 0.3).max(0.0));
    -0.5 + 0.36 * run * run + 0.16 * forefoot.powi(3)
}

/// The point of the starboard (+Z) side at height `y`.
pub fn side(station: f32, y: f32) -> Vec3 {
    let up = ((y - keel(station)) / (sheer(station) - keel(station))).clamp(0.0, 1.0);
    let taper = if station > 0.42 {
        ((station - 0.42) / 0.58).powf(2.9)
    } else {
        0.24 * (1.0 - station / 0.42).powi(2)
    };
    // Round bilges amidships become a hollow flare at the bow.
    let round = (1.0 - (1.0 - up).powi(4)).powf(0.7) * (0.88 + 0.12 * up);
    let flared = 0.5 * up.powf(0.6) + 0.5 * up * up;
    let section = round.lerp(flared, ((station - 0.4) / 0.6).max(0.0).powf(1.4));
    let stem = 0.5 * up - 0.5 * (1.0 - up).powi(5);
    let x = -3.35 + 6.35 * station + stem * station.powi(5) - 0.15 * up * (1.0 - station).powi(5);
    vec3(x, y, RABBET + (HALF_BEAM - RABBET) * (1.0 - taper).max(0.0) * section)
}

/// A section of the coarse hull, up to the deck and anticlockwise from ahead.
pub fn section(station: f32) -> Vec<Vec3> {
    let (bottom, top) = (keel(station), deck(station));
    let starboard =
        [0.0, 0.16, 0.45, 1.0].map(|fraction| side(station, bottom.lerp(top, fraction)));
    let port = starboard.map(|point| point.with_z(-point.z));
    let middle = starboard[3].with_z(0.0);
    let below = starboard[0].with_z(0.0);
    [below]
        .into_iter()
        .chain(port.into_iter().skip(1))
        .chain([middle])
        .chain(starboard.into_iter().skip(1).rev())
        .collect()
}
