//! Height maps: PNG, EXR and bare samples.

use crate::limits::IMAGE_BYTES;
use crate::{Error, input, raster};
use exr::prelude::{ReadChannels, ReadLayers};
use glam::DVec2;
use image::{DynamicImage, ImageDecoder};
use std::io::BufReader;
use std::path::PathBuf;
use wave_core::limits::MAP_SIDE;
use wave_core::site::HeightMap;

/// A height map's file: a 16-bit grey `.png`, an `.exr`, or little-endian samples with no header,
/// of 16 bits in a `.raw` or `.r16` and float in an `.r32`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeightFile {
    /// Where it is.
    pub path: PathBuf,
    /// The heights in metres of black and of white. A file of floats needs none, and is then in
    /// metres.
    pub range: Option<[f64; 2]>,
    /// Samples along X and Z. Only a file with no header that is not square needs it.
    pub size: Option<[usize; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Png,
    Exr,
    Words,
    Floats,
}

impl HeightFile {
    /// The file at `path`, with no range or size.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), range: None, size: None }
    }

    /// Sets the heights of black and of white, in metres.
    pub fn range(self, range: [f64; 2]) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Sets the samples along X and Z.
    pub fn size(self, size: [usize; 2]) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Reads it. The first sample lies at `origin` and the last at `origin + extent`, both (x, z)
    /// in metres.
    ///
    /// # Errors
    /// If the file is of the wrong kind or size, or a height is not finite.
    pub fn load(&self, origin: DVec2, extent: DVec2) -> Result<HeightMap, Error> {
        let (kind, size) = self.examine()?;
        let load = || {
            let mut heights = self.samples(kind)?;
            if let Some([low, high]) = self.range {
                let metres = |share: f32| (low + (high - low) * f64::from(share)) as f32;
                heights.iter_mut().for_each(|height| *height = metres(*height));
            }
            HeightMap::new(size, heights, origin, extent).map_err(Error::new)
        };
        load().map_err(|error| error.in_file(&self.path))
    }

    /// Refuses all that its header and its length show to be wrong.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.examine().map(drop)
    }

    fn examine(&self) -> Result<(Kind, [usize; 2]), Error> {
        let examine = || {
            let kind = match self.path.extension().unwrap_or_default().to_ascii_lowercase().to_str()
            {
                Some("png") => Kind::Png,
                Some("exr") => Kind::Exr,
                Some("raw" | "r16") => Kind::Words,
                Some("r32") => Kind::Floats,
                _ => {
                    return Err(Error::new(
                        "a height map must be a .png, .exr, .raw, .r16 or .r32 file",
                    ));
                }
            };
            let size @ [width, height] = self.measure(kind)?;
            if size.iter().any(|side| !(2..=MAP_SIDE).contains(side)) {
                let rule = format_args!("a height map must be from 2 to {MAP_SIDE} samples a side");
                return Err(Error::new(format_args!("{rule}, got {width} by {height}")));
            }
            if let Some(given) = self.size.filter(|&given| given != size) {
                return Err(Error::new(format_args!(
                    "size must be the file's, {size:?}, got {given:?}"
                )));
            }
            match self.range {
                None if matches!(kind, Kind::Png | Kind::Words) => {
                    Err(Error::new("range is missing: give the heights of black and of white"))
                }
                Some(range @ [low, high]) if !(low < high && (high - low).is_finite()) => {
                    Err(Error::new(format_args!("range must be finite and rise, got {range:?}")))
                }
                _ => Ok((kind, size)),
            }
        };
        examine().map_err(|error| error.in_file(&self.path))
    }

    fn measure(&self, kind: Kind) -> Result<[usize; 2], Error> {
        let file = input::open(&self.path, IMAGE_BYTES)?;
        let bytes = file.metadata().map_err(|e| Error::io("read", &e))?.len();
        match kind {
            Kind::Png => {
                let decoder = raster::open(&self.path)?;
                let colour = decoder.color_type();
                let bits = colour.bits_per_pixel() / u16::from(colour.channel_count());
                if bits != 16 {
                    let rule =
                        "a height map must be a PNG of 16 bits a sample, or its slopes are stairs";
                    return Err(Error::new(format_args!("{rule}, got {bits} bits")));
                }
                Ok(<[u32; 2]>::from(decoder.dimensions()).map(|side| side as usize))
            }
            Kind::Exr => {
                let meta = exr::meta::MetaData::read_from_buffered(BufReader::new(file), false);
                match &meta.map_err(bad_exr)?.headers[..] {
                    [layer] if layer.channels.list.len() <= 4 => {
                        let size = [layer.layer_size.0, layer.layer_size.1];
                        let channels = layer.channels.list.len();
                        raster::check_size(size.map(|side| side as u64), channels, bytes)?;
                        Ok(size)
                    }
                    _ => {
                        Err(Error::new("a height map must have one layer of at most four channels"))
                    }
                }
            }
            Kind::Words | Kind::Floats => {
                let bytes = bytes as usize;
                let each = if kind == Kind::Words { 2 } else { 4 };
                let size @ [width, height] = self.size.unwrap_or([(bytes / each).isqrt(); 2]);
                if width.saturating_mul(height).saturating_mul(each) == bytes {
                    return Ok(size);
                }
                let holds = format_args!("the file's {bytes} bytes at {each} to a sample");
                Err(match self.size {
                    Some(_) => Error::new(format_args!("size must fit {holds}, got {size:?}")),
                    None => Error::new(format_args!("size is missing, and {holds} are no square")),
                })
            }
        }
    }

    /// From 0 to 1, or floats as they are.
    fn samples(&self, kind: Kind) -> Result<Vec<f32>, Error> {
        let share = |code: u16| f32::from(code) / 65535.0;
        let bytes = || input::bytes(input::open(&self.path, IMAGE_BYTES)?, IMAGE_BYTES);
        let coloured = || Error::new("a height map must be grey, got one in colour");
        match kind {
            Kind::Words => Ok(bytes()?
                .as_chunks()
                .0
                .iter()
                .map(|&word| share(u16::from_le_bytes(word)))
                .collect()),
            Kind::Floats => {
                Ok(bytes()?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
            }
            Kind::Png => match raster::decode(&self.path)? {
                DynamicImage::ImageLuma16(grey) => Ok(grey.iter().copied().map(share).collect()),
                image => {
                    let grey = |&[r, g, b]: &[u16; 3]| (r == g && g == b).then(|| share(r));
                    image
                        .into_rgb16()
                        .as_chunks()
                        .0
                        .iter()
                        .map(grey)
                        .collect::<Option<_>>()
                        .ok_or_else(coloured)
                }
            },
            // Terrain tools write one channel of any name, which `image` does not read.
            Kind::Exr => {
                let reader =
                    exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
                let image = reader
                    .first_valid_layer()
                    .all_attributes()
                    .non_parallel()
                    .from_file(&self.path);
                let channels = image.map_err(bad_exr)?.layer_data.channel_data.list;
                let red = channels.iter().find(|channel| channel.name.eq("R"));
                let channel = red.or(channels.last()).ok_or_else(coloured)?;
                Ok(channel.sample_data.values_as_f32().collect())
            }
        }
    }
}

fn bad_exr(cause: exr::error::Error) -> Error {
    Error::new(format_args!("must be a whole EXR image: {cause}"))
}
