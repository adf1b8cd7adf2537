//! What water does beyond its own surface: to the materials under and beside it, and in the air.

mod materials;
mod whitewater;

use glam::Vec3Swizzles;
use wave_core::site::Basin;

use crate::{FrameInputs, is_in_water};
pub use materials::Materials;
pub use whitewater::Whitewater;

/// How far the eye is under the surface, in metres, or 0 if it is not in water.
fn eye_depth(&FrameInputs { surface, view, host, .. }: &FrameInputs) -> f64 {
    match is_in_water(surface, host.objects.unwrap_or_default(), view.eye) {
        true => surface.height(view.eye.xz()) - view.eye.y,
        false => 0.0,
    }
}

/// The basin over or under the eye.
fn basin_at_eye(&FrameInputs { surface, view, .. }: &FrameInputs) -> Basin {
    surface.sea().site().map_or(Basin::Sea, |site| site.place(view.eye.xz()).basin)
}

/// Hashes a list of integers to four numbers from 0 to 1.
fn hash4<const N: usize>(keys: [i64; N]) -> glam::DVec4 {
    let mix = |bits: u64, key: i64| {
        let bits = (bits ^ key as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        (bits ^ bits >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(29)
    };
    let bits = keys.into_iter().fold(0x2545_F491_4F6C_DD1D, mix);
    glam::DVec4::from([0, 16, 32, 48].map(|shift| f64::from((bits >> shift) as u16))) / 65536.0
}
