//! Image files that a scene names: patterns, normal maps, gloss ramps and skies. Each may be a PNG, a JPEG, a
//! Radiance HDR or an OpenEXR file, whatever its name.

mod cube;

pub use cube::{CubeFiles, cube_map};
pub use wave_core::look::Panorama;

use crate::Error;
use crate::raster::{self, decode};
use glam::Vec3;
use image::{DynamicImage, GenericImageView};
use std::path::{Path, PathBuf};
use wave_core::look::{GreyImage, NormalMap, Stop};
use wave_core::model::Texture;

/// The most stops that a gloss ramp may have.
const MAX_STOPS: u32 = 256;

/// The image files that a scene names. They are decoded only to be drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Images {
    /// The foam's pattern, for [`grey`].
    pub foam: Option<PathBuf>,
    /// A height map for each layer of detail, for [`grey`]. The first layer's maps serve both if
    /// the second has none.
    pub layers: [Option<PathBuf>; 2],
    /// A normal map for each layer, for [`normal_map`]. **Experimental.**
    pub normals: [Option<PathBuf>; 2],
    /// The pattern of caustics, for [`grey`].
    pub caustics: Option<PathBuf>,
    /// What displaces a waterfall's sheet, for [`grey`].
    pub falls: Option<PathBuf>,
    /// Colours to drape over the bed's map, for [`colours`].
    pub terrain: Option<PathBuf>,
    /// The sky, for [`panorama`].
    pub panorama: Option<PathBuf>,
    /// The sky in place of a panorama, for [`cube_map`]. **Experimental.**
    pub cube: Option<CubeFiles>,
}

/// Reads a height map or a foam pattern. Values are taken as stored, with no gamma, to 16 bits.
pub fn grey(path: impl AsRef<Path>) -> Result<GreyImage, Error> {
    let image = decode(path.as_ref())?.into_luma16();
    GreyImage::new(image.dimensions().into(), image.into_raw()).map_err(Error::new)
}

/// Reads a normal map's red and green. Values are taken as stored, with no gamma, to 16 bits.
///
/// **Experimental.**
pub fn normal_map(path: impl AsRef<Path>) -> Result<NormalMap, Error> {
    let path = path.as_ref();
    check_normal_map(path)?;
    let image = decode(path)?.into_rgb16();
    let values = image.pixels().map(|pixel| [pixel[0], pixel[1]]).collect();
    NormalMap::new(image.dimensions().into(), values).map_err(Error::new)
}

/// Reads no more than the header, and refuses a grey image.
pub(crate) fn check_normal_map(path: &Path) -> Result<(), Error> {
    if raster::open(path)?.color_type().has_color() {
        return Ok(());
    }
    Err(Error::new("a normal map must have colour, and this is grey: give a height map as image")
        .in_file(path))
}

/// Whether nine in ten of a grid of an image's pixels are unit vectors that are mostly blue.
///
/// **Experimental.**
pub fn resembles_normal_map(path: &Path) -> bool {
    const SIDE: u32 = 31;
    let has_colour = raster::open(path).is_ok_and(|header| header.color_type().has_color());
    let Some(Ok(image)) = has_colour.then(|| decode(path)) else { return false };
    let is_normal = |&index: &u32| {
        let (x, y) = (index % SIDE * image.width() / SIDE, index / SIDE * image.height() / SIDE);
        let [red, green, blue, _] =
            image.get_pixel(x, y).0.map(|code| f32::from(code) / 127.5 - 1.0);
        (0.8..1.15).contains(&Vec3::new(red, green, blue).length())
            && blue > red.max(green).max(0.2) + 0.1
    };
    10 * (0..SIDE * SIDE).filter(is_normal).count() as u32 >= 9 * SIDE * SIDE
}

/// Whether an image has colour and is twice as wide as it is high. It reads only the header.
///
/// **Experimental.**
pub fn resembles_panorama(path: &Path) -> bool {
    raster::open(path).is_ok_and(|header| {
        let (width, height) = header.dimensions();
        header.color_type().has_color() && width == 2 * height
    })
}

/// Reads an sRGB image as a texture.
pub fn colours(path: impl AsRef<Path>) -> Result<Texture, Error> {
    let image = decode(path.as_ref())?.into_rgba8();
    Ok(Texture::new(image.dimensions().into(), image.into_raw()))
}

/// Reads a gloss ramp from an image's middle row, with the Fresnel term rising from left to right.
/// Alpha is the opacity; in an image with none, the brightest channel is.
pub fn ramp(path: impl AsRef<Path>) -> Result<Vec<Stop>, Error> {
    let image = decode(path.as_ref())?;
    let (width, has_alpha) = (image.width(), image.color().has_alpha());
    let row = image.crop_imm(0, image.height() / 2, width, 1).into_rgba8();
    let last = (width.min(MAX_STOPS) - 1).max(1);
    let stop = |index: u32| {
        let pixel = row.get_pixel(index * (width - 1) / last, 0).0;
        let [r, g, b, alpha] = pixel.map(|code| f32::from(code) / 255.0);
        let (at, brightest) = (index as f32 / last as f32, r.max(g).max(b));
        if has_alpha || brightest == 0.0 {
            return Stop::new(at, [r, g, b], if has_alpha { alpha } else { 0.0 });
        }
        Stop::new(at, [r, g, b].map(|channel| channel / brightest), brightest)
    };
    let stops: Vec<_> = (0..=last).map(stop).collect();
    // A stop that equals both its neighbours changes nothing, and would clutter the editor.
    let value = |index: usize| stops.get(index).map(|stop| (stop.colour, stop.opacity));
    let is_needed = |&i: &usize| i == 0 || value(i - 1) != value(i) || value(i + 1) != value(i);
    Ok((0..stops.len()).filter(is_needed).map(|index| stops[index]).collect())
}

/// Reads a panorama. Float files hold linear radiance, and the others sRGB.
pub fn panorama(path: impl AsRef<Path>) -> Result<Panorama, Error> {
    let image = decode(path.as_ref())?;
    let linear = matches!(image, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_));
    let image = image.into_rgb32f();
    let size = image.dimensions().into();
    let mut rgb = image.into_raw();
    for value in &mut rgb {
        *value = match *value {
            // Photographed skies have stray negative pixels, and an infinite sun.
            radiance if radiance.is_nan() => 0.0,
            radiance if linear => radiance.clamp(0.0, f32::MAX),
            // The sRGB transfer function.
            code @ ..=0.04045 => code / 12.92,
            code => ((code + 0.055) / 1.055).powf(2.4),
        };
    }
    Panorama::new(size, rgb).map_err(Error::new)
}
