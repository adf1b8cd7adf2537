//! Height maps. Each format's module reads a header into a [`Raster`], and this one turns its
//! samples into metres.

mod channel;
mod esri;
mod exr;
mod geotiff;
mod missing;
mod png;
mod raw;

pub use missing::Fill;
pub use raw::ByteOrder;

use super::crs::Crs;
use super::flip_rows;
use crate::Error;
use glam::DVec2;
use std::path::PathBuf;
use wave_core::limits::{MAP_EXTENT, MAP_SIDE, POSITION};
use wave_core::site::HeightMap;

/// A height map's file, and how to read it.
///
/// Its extension gives the format: GeoTIFF or plain TIFF (`.tif`, `.tiff`), an ESRI ASCII grid
/// (`.asc`, `.txt`), a grey `.png`, an `.exr`, or samples with no header, of 16 bits (`.raw`,
/// `.r16`) or floats (`.r32`).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeightFile {
    /// The file's path.
    pub path: PathBuf,
    /// The heights in metres of black and of white. A file of floats needs none, and is then in
    /// metres.
    pub range: Option<[f64; 2]>,
    /// Samples along X and Z. Only a file with no header that is not square needs it.
    pub size: Option<[usize; 2]>,
    /// Metres in one unit of the file's values, in place of a `range`: 0.3048 for feet, or −1 for
    /// depths. By default it is what the file states, or else 1.
    ///
    /// **Experimental.**
    pub scale: Option<f64>,
    /// The byte order of a file with no header. With `None` it is little-endian, and a file that
    /// looks big-endian is refused.
    ///
    /// **Experimental.**
    pub byte_order: Option<ByteOrder>,
    /// Whether to reverse the order of the rows, as Unity's RAW files need.
    ///
    /// **Experimental.**
    pub flip_rows: bool,
    /// The name of an EXR's channel, or the name or number of a TIFF's band.
    ///
    /// **Experimental.**
    pub channel: Option<String>,
    /// The value that marks missing samples, in place of the file's own. NaN means that no number
    /// does.
    ///
    /// **Experimental.**
    pub no_data: Option<f64>,
    /// What replaces missing samples. With `None`, a file that has any is refused.
    ///
    /// **Experimental.**
    pub fill: Option<Fill>,
}

/// What a file's numbers mean.
#[derive(Clone, Copy, PartialEq)]
enum Samples {
    /// Grey levels from 0 to this, which need a range or a scale.
    Levels(f32),
    /// Heights, or with a range grey levels from 0 to this.
    HeightsOrLevels(f32),
    /// Heights, to which no range applies.
    Heights,
}

/// Reads a file's samples in rows, as they are stored. NaN is a sample that is absent.
type Decoder = Box<dyn FnOnce() -> Result<Vec<f32>, Error>>;

/// A file whose header has been read.
struct Raster {
    size: [usize; 2],
    samples: Samples,
    decode: Decoder,
    /// The value that the file says marks missing samples.
    no_data: Option<f64>,
    /// The factor and the offset that turn a stored number into the file's unit of height.
    packing: [f64; 2],
    /// The step east to the next column and south to the next row, in the file's unit of length.
    cell: Option<DVec2>,
    crs: Crs,
    warnings: Vec<String>,
}

impl Raster {
    /// One that says nothing of where it lies.
    fn new(
        size: [usize; 2],
        samples: Samples,
        decode: impl FnOnce() -> Result<Vec<f32>, Error> + 'static,
    ) -> Self {
        let (decode, crs, warnings) = (Box::new(decode), Crs::default(), Vec::new());
        Self {
            size,
            samples,
            decode,
            no_data: None,
            packing: [1.0, 0.0],
            cell: None,
            crs,
            warnings,
        }
    }

    /// From the first sample to the last, in metres, and any doubt about that.
    fn extent(&self) -> Result<(DVec2, Option<String>), Error> {
        let missing = |reason: String| Error::new(format_args!("extent is missing, and {reason}"));
        let cell = self.cell.ok_or_else(|| missing("the file has no cell size".into()))?.abs();
        let (unit, warning) = self.crs.horizontal_unit(cell).map_err(missing)?;
        let extent = unit * cell * DVec2::from(self.size.map(|side| (side - 1) as f64));
        if !extent.to_array().iter().all(|side| MAP_EXTENT.contains(side)) {
            let (least, most, DVec2 { x, y }) = (MAP_EXTENT.start(), MAP_EXTENT.end(), extent);
            let rule = format_args!("a map must be from {least} to {most} m a side");
            return Err(Error::new(format_args!("{rule}, got {x:?} by {y:?}")));
        }
        Ok((extent, warning))
    }
}

impl HeightFile {
    /// The file at `path`, with no options set.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            range: None,
            size: None,
            scale: None,
            byte_order: None,
            flip_rows: false,
            channel: None,
            no_data: None,
            fill: None,
        }
    }

    /// Sets the heights of black and of white, in metres.
    pub fn range(self, range: [f64; 2]) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Sets the samples along X and Z.
    pub fn size(self, size: [usize; 2]) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The distance from the first sample to the last along X and Z, in metres, by the cell size
    /// of a GeoTIFF or an ESRI grid. It reads only the header.
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// If the file has no cell size, or has it in degrees.
    pub fn extent(&self) -> Result<DVec2, Error> {
        let extent = self.open().and_then(|raster| raster.extent());
        extent.map(|(extent, _)| extent).map_err(|error| error.in_file(&self.path))
    }

    /// Reads the map. The first sample lies at `origin` and the last at `origin + extent`, both
    /// (x, z) in metres. A GeoTIFF or an ESRI grid has north at −Z.
    ///
    /// # Errors
    /// If the file is of the wrong kind or size, is ambiguous, or has missing samples and there is
    /// no `fill`.
    pub fn load(&self, origin: DVec2, extent: DVec2) -> Result<HeightMap, Error> {
        let load = || {
            let raster = self.open()?;
            let (size, unit) = (raster.size, self.vertical_unit(&raster).0);
            let mut heights = (raster.decode)()?;
            missing::mark(&mut heights, size[0], self.no_data.or(raster.no_data), self.fill)?;
            match (self.range, raster.samples) {
                (Some([low, high]), Samples::Levels(white) | Samples::HeightsOrLevels(white)) => {
                    let metres = |level: f32| low + (high - low) * f64::from(level / white);
                    heights.iter_mut().for_each(|height| *height = metres(*height) as f32);
                }
                _ if unit == 1.0 && raster.packing == [1.0, 0.0] => {}
                _ => {
                    let [factor, offset] = raster.packing;
                    let metres = |value: f32| unit * (factor * f64::from(value) + offset);
                    heights.iter_mut().for_each(|height| *height = metres(*height) as f32);
                }
            }
            if let Some(fill) = self.fill {
                fill.apply(&mut heights, size[0])?;
            }
            let cell = raster.cell.unwrap_or(DVec2::ONE);
            if cell.x < 0.0 {
                heights.chunks_mut(size[0]).for_each(<[f32]>::reverse);
            }
            if (cell.y < 0.0) != self.flip_rows {
                flip_rows(&mut heights, size[0]);
            }
            HeightMap::new(size, heights, origin, extent).map_err(Error::new)
        };
        load().map_err(|error| error.in_file(&self.path))
    }

    /// What a user should know of how the file is read, such as that 8 bits make steps. Doubts
    /// about its [`extent`](Self::extent) are included if that is `used`. It reads only the header.
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// If the header is bad, or does not suit the options.
    pub fn warnings(&self, used: bool) -> Result<Vec<String>, Error> {
        let mut raster = self.open().map_err(|error| error.in_file(&self.path))?;
        let mut warnings = std::mem::take(&mut raster.warnings);
        warnings.extend(self.vertical_unit(&raster).1);
        warnings.extend(raster.extent().ok().filter(|_| used).and_then(|(_, doubt)| doubt));
        if let (Samples::Levels(255.0) | Samples::HeightsOrLevels(255.0), Some([low, high])) =
            (raster.samples, self.range)
        {
            let step = (high - low) / 255.0;
            warnings.push(format!(
                "it has 8 bits a sample, so slopes become steps {step:.3} m high; 16 bits are smoother"
            ));
        }
        Ok(warnings.iter().map(|warning| format!("{}: {warning}", self.path.display())).collect())
    }

    /// Metres in the unit of the file's heights, and any doubt about that.
    fn vertical_unit(&self, raster: &Raster) -> (f64, Option<String>) {
        match (self.scale, self.range) {
            (None, None) => raster.crs.vertical_unit(),
            (scale, _) => (scale.unwrap_or(1.0), None),
        }
    }

    /// Reads the header, and checks it and the options against each other.
    fn open(&self) -> Result<Raster, Error> {
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        let extension = extension.to_str().unwrap_or_default();
        let raster = match extension {
            "tif" | "tiff" => geotiff::open(self)?,
            "asc" | "txt" => esri::open(&self.path)?,
            "png" => png::open(&self.path)?,
            "exr" => exr::open(self)?,
            "raw" | "r16" => raw::open_words(self)?,
            "r32" => raw::open_floats(self)?,
            _ => {
                let rule = "a height map must be a .tif, .asc, .png, .exr, .raw, .r16 or .r32 file";
                return Err(Error::new(rule));
            }
        };
        if self.byte_order.is_some() && !matches!(extension, "raw" | "r16" | "r32") {
            return Err(Error::new("byte_order goes only with a .raw, .r16 or .r32 file"));
        }
        if self.channel.is_some() && !matches!(extension, "tif" | "tiff" | "exr") {
            return Err(Error::new("channel goes only with an .exr or a .tif file"));
        }
        let size @ [width, height] = raster.size;
        if size.iter().any(|side| !(2..=MAP_SIDE).contains(side)) {
            let rule = format_args!("a height map must be from 2 to {MAP_SIDE} samples a side");
            return Err(Error::new(format_args!("{rule}, got {width} by {height}")));
        }
        if let Some(given) = self.size.filter(|&given| given != size) {
            return Err(Error::new(format_args!(
                "size must be the file's, {size:?}, got {given:?}"
            )));
        }
        if let Some(Fill::Height(height)) = self.fill
            && !POSITION.contains(&height)
        {
            return Err(Error::new(format_args!(
                "fill must be a height in metres, got {height:?}"
            )));
        }
        self.check_units(raster.samples).map(|()| raster)
    }

    fn check_units(&self, samples: Samples) -> Result<(), Error> {
        Err(Error::new(match (self.range, self.scale, samples) {
            (Some(_), Some(_), _) => "scale cannot be given with range".into(),
            (None, None, Samples::Levels(_)) => {
                "range is missing: give the heights of black and of white".into()
            }
            (Some(_), _, Samples::Heights) => {
                "range does not apply, as the file holds heights; scale converts their unit".into()
            }
            (Some(range @ [low, high]), ..) if !(low < high && (high - low).is_finite()) => {
                format!("range must be finite and rise, got {range:?}")
            }
            (_, Some(scale), _) if !(1e-9..=1e9).contains(&scale.abs()) => {
                format!("scale must be from 1e-9 to 1e9 of either sign, got {scale:?}")
            }
            _ => return Ok(()),
        }))
    }
}
