//! The user's images, in memory.

use crate::Error;
use alloc::sync::Arc;
use alloc::vec::Vec;

/// Checks an image's sides, and that `field` has one entry for each pixel, or `channels` of them.
fn check_size(
    size: [u32; 2],
    field: &'static str,
    entries: usize,
    channels: usize,
) -> Result<(), Error> {
    for side in size {
        crate::error::check("size", side.into(), 1.0..=8192.0, "pixels a side")?;
    }
    if entries != (size[0] * size[1]) as usize * channels {
        let rule = match channels {
            1 => "must have one entry for each pixel",
            _ => "must have three entries for each pixel",
        };
        return Err(Error::new(field, rule).got(entries as f64));
    }
    Ok(())
}

/// A tiling image with one channel: a height map, or a foam pattern whose bright parts last longest.
/// Clones share their pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct GreyImage {
    size: [u32; 2],
    values: Arc<Vec<u16>>,
}

impl GreyImage {
    /// `values` run along rows, from black at 0 to white at 65,535. A side is from 1 to 8,192.
    pub fn new(size: [u32; 2], values: Vec<u16>) -> Result<Self, Error> {
        check_size(size, "values", values.len(), 1)?;
        Ok(Self { size, values: values.into() })
    }

    /// Width and height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The pixels, row by row.
    pub fn values(&self) -> &[u16] {
        &self.values
    }
}

/// A tiling normal map in tangent space. Its columns run along +X and its rows along +Z.
/// [`Layer::green`](super::Layer::green) says which way green points. Clones share their pixels.
///
/// **Experimental.**
#[derive(Clone, Debug, PartialEq)]
pub struct NormalMap {
    size: [u32; 2],
    values: Arc<Vec<[u16; 2]>>,
}

impl NormalMap {
    /// `values` are each pixel's red and green, row by row, from −1 at 0 to 1 at 65,535. Blue
    /// follows from the normal's unit length. A side is from 1 to 8,192.
    pub fn new(size: [u32; 2], values: Vec<[u16; 2]>) -> Result<Self, Error> {
        check_size(size, "values", values.len(), 1)?;
        Ok(Self { size, values: values.into() })
    }

    /// Width and height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The pixels' red and green, row by row.
    pub fn values(&self) -> &[[u16; 2]] {
        &self.values
    }
}

/// An equirectangular sky. A direction lies at u = atan2(z, x)/2π + ½, v = acos(y)/π.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Panorama {
    /// Width and height, in pixels.
    pub size: [u32; 2],
    /// Linear RGB in rows from the top, finite and not negative.
    pub rgb: Vec<f32>,
}

impl Panorama {
    /// A panorama with these fields, if they pass [`Panorama::check`].
    ///
    /// **Experimental.**
    pub fn new(size: [u32; 2], rgb: Vec<f32>) -> Result<Self, Error> {
        let panorama = Self { size, rgb };
        panorama.check().map(|()| panorama)
    }

    /// Refuses a side that is not from 1 to 8,192, and values that do not suit `rgb`.
    ///
    /// **Experimental.**
    pub fn check(&self) -> Result<(), Error> {
        check_size(self.size, "rgb", self.rgb.len(), 3)?;
        match self.rgb.iter().find(|value| !(0.0..=f32::MAX).contains(*value)) {
            Some(&value) => {
                Err(Error::new("rgb", "must be finite and not negative").got(value.into()))
            }
            None => Ok(()),
        }
    }
}
