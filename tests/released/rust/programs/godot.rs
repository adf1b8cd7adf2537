//! The CPU's side of the Godot example, which talks to it through a pipe so that it needs no
//! extension. A game would make the same calls to libtrochoid from a GDExtension or from C#.
//!
//! For each time, x and z that it reads, it writes that point on the shader's grid, the water's
//! height above its level there, and the wave table.

use std::io::{Read, Write, stdin, stdout};
use wave_core::{glam::dvec2, shader};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scene = wave_io::Scene::open(std::env::args_os().nth(1).unwrap_or("ocean".into()))?;
    // The example's shader draws open water, so a site is left out.
    let sea = wave_core::Sea::new(&scene.sea)?;
    let (mut asked, mut out) = ([0.0_f64; 3], stdout().lock());
    while stdin().read_exact(bytemuck::cast_slice_mut(&mut asked)).is_ok() {
        let (surface, point) = (sea.at(asked[0])?, dvec2(asked[1], asked[2]));
        out.write_all(bytemuck::cast_slice(&shader::position(point)))?;
        out.write_all(&(surface.height(point) - surface.level()).to_ne_bytes())?;
        out.write_all(bytemuck::cast_slice(shader::Table::new(&surface).blocks().as_flattened()))?;
        out.flush()?;
    }
    Ok(())
}
