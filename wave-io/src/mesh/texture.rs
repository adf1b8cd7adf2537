//! A model's textures: where each is, and decoding it within the limits.

use crate::limits::TEXTURE_BYTES;
use crate::{Error, raster};
use image::{ImageDecoder, ImageFormat};
use std::io::Cursor;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use wave_core::model::Texture;

/// An image that has not been decoded.
#[derive(Debug)]
pub(super) struct TextureSource {
    /// What the model calls it, for messages.
    pub name: String,
    pub location: Result<Location, Error>,
}

#[derive(Debug)]
pub(super) enum Location {
    File(PathBuf),
    /// A part of a buffer, which any number of textures may share.
    Bytes(Arc<Vec<u8>>, Range<usize>),
}

impl Location {
    /// The result of a search for a texture's file.
    pub fn found(path: Option<PathBuf>) -> Result<Self, Error> {
        path.map(Self::File).ok_or_else(|| Error::new("its file is not found"))
    }
}

impl TextureSource {
    /// Reads no more than the header, and adds the encoded and decoded sizes to `total_bytes`.
    pub fn open(&self, total_bytes: &mut u64) -> Result<Box<dyn ImageDecoder + '_>, Error> {
        let mut count = |bytes: u64| {
            *total_bytes += bytes;
            if *total_bytes > TEXTURE_BYTES {
                let rule = "a model's textures must take at most";
                return Err(Error::new(format_args!("{rule} {} MiB", TEXTURE_BYTES >> 20)));
            }
            Ok(())
        };
        let decoder = match self.location.as_ref().map_err(Error::clone)? {
            Location::File(path) => {
                let (file, bytes) = crate::input::open_with_size(path, super::MESH_BYTES)?;
                count(bytes)?;
                // TGA has no signature, so only its name tells it.
                let is_tga = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("tga"));
                raster::decoder(std::io::BufReader::new(file), is_tga.then_some(ImageFormat::Tga))?
            }
            Location::Bytes(buffer, range) => {
                count(range.len() as u64)?;
                raster::decoder(Cursor::new(&buffer[range.clone()]), None)?
            }
        };
        let (width, height) = decoder.dimensions();
        count(4 * u64::from(width) * u64::from(height)).map(|()| decoder)
    }

    pub fn decode(&self, total_bytes: &mut u64) -> Result<Texture, Error> {
        let image = image::DynamicImage::from_decoder(self.open(total_bytes)?);
        let image = image.map_err(raster::unreadable)?.into_rgba8();
        Ok(Texture::new(image.dimensions().into(), image.into_raw()))
    }

    pub fn warning(&self, cause: &Error) -> String {
        format!("texture {} is left out: {cause}", self.name)
    }
}
