//! Maps of a site from files: heights, currents and noise.
//!
//! A file's first row is the one of least Z, so it is seen from above with +X to the right.
//! North is −Z.
//!
//! ```no_run
//! use wave_core::glam::dvec2;
//! use wave_io::map::HeightFile;
//!
//! let file = HeightFile::new("coast.png").range([-20.0, 80.0]);
//! let bed = file.load(dvec2(-256.0, -256.0), dvec2(512.0, 512.0))?;
//! # Ok::<(), wave_io::Error>(())
//! ```

mod crs;
mod flow;
mod height;

pub use flow::FlowFile;
pub use height::{ByteOrder, Fill, HeightFile};

use crate::limits::NOISE_SIDE;
use crate::{Error, raster};
use glam::DVec2;
use image::ImageDecoder;
use std::path::Path;
use wave_core::site::Noise;

/// Reverses the order of the rows of `width` samples.
fn flip_rows<T>(samples: &mut [T], width: usize) {
    samples.reverse();
    samples.chunks_mut(width).for_each(<[T]>::reverse);
}

/// Reads a square, tiling image as noise, from −1 at black to 1 at white. The other arguments are
/// those of [`Noise::new`].
///
/// # Errors
/// If the image is not square, or is too large.
pub fn noise(
    path: impl AsRef<Path>,
    tile: f64,
    amplitude: f64,
    velocity: DVec2,
) -> Result<Noise, Error> {
    let path = path.as_ref();
    let (width, height) = raster::open(path)?.dimensions();
    if width != height || !(2..=NOISE_SIDE).contains(&width) {
        let rule = format_args!("noise must be square and from 2 to {NOISE_SIDE} pixels a side");
        return Err(Error::new(format_args!("{rule}, got {width} by {height}")).in_file(path));
    }
    let image = raster::decode(path)?.into_rgb16();
    let value =
        |rgb: &[u16; 3]| rgb.iter().copied().map(f32::from).sum::<f32>() / (1.5 * 65535.0) - 1.0;
    let values = image.as_chunks().0.iter().map(value).collect();
    Ok(Noise::new(width as usize, values, tile, amplitude, velocity))
}
