//! Grey PNG height maps, of 8 or 16 bits.

use super::{Raster, Samples};
use crate::{Error, raster};
use image::{DynamicImage, ImageDecoder};
use std::path::Path;

pub fn open(path: &Path) -> Result<Raster, Error> {
    let decoder = raster::open(path)?;
    let colour = decoder.color_type();
    let white = if colour.bytes_per_pixel() == colour.channel_count() { 255.0 } else { 65535.0 };
    let size = <[u32; 2]>::from(decoder.dimensions()).map(|side| side as usize);
    let path = path.to_owned();
    let decode = move || match raster::decode(&path)? {
        DynamicImage::ImageLuma16(grey) => Ok(grey.iter().copied().map(f32::from).collect()),
        image if white == 255.0 => greys(image.into_rgb8().as_chunks().0),
        image => greys(image.into_rgb16().as_chunks().0),
    };
    Ok(Raster::new(size, Samples::Levels(white), decode))
}

fn greys<T: Copy + PartialEq + Into<f32>>(pixels: &[[T; 3]]) -> Result<Vec<f32>, Error> {
    let grey = |&[r, g, b]: &[T; 3]| (r == g && g == b).then(|| r.into());
    let greys = pixels.iter().map(grey).collect::<Option<_>>();
    greys.ok_or_else(|| Error::new("a height map must be grey, got one in colour"))
}
