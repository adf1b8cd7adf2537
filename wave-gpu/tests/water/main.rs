//! The water renderer, in a minimal test host and on the stage.

mod art_direction;
mod embedding;
mod geometry;
#[path = "../stage/harness.rs"]
#[allow(dead_code, reason = "the stage's tests use the rest")]
mod harness;
mod hosts;
mod lights;
mod motion;
mod objects;
mod pictures;
mod shading;
mod sites;
mod underwater;
mod water_harness;
mod weather;

use glam::DVec3;
use wave_core::{Sea, SeaDesc, Spectrum};
use wave_gpu::View;

const SIZE: [u32; 2] = [128, 72];

/// A 3 m sea.
fn ocean() -> SeaDesc {
    SeaDesc::default().spectrum(Spectrum::jonswap(3.0, 7.5).choppiness(1.3)).seed(5)
}

fn sea(desc: &SeaDesc) -> Sea {
    Sea::new(desc).unwrap()
}

fn view(eye: DVec3, target: DVec3, fov: f32) -> View {
    View::look_at(eye, target, fov, 16.0 / 9.0).unwrap()
}
