//! TIFF height maps, with the tags of GeoTIFF and of GDAL.

use super::{HeightFile, Raster, Samples, channel};
use crate::error::quote;
use crate::file_system::File;
use crate::limits::{IMAGE_BYTES, IMAGE_SIDE};
use crate::map::crs::{self, Horizontal, geokeys};
use crate::{Error, input, raster};
use glam::{DVec2, dvec2};
use std::io::BufReader;
use tiff::decoder::ifd::Value;
use tiff::decoder::{ChunkType, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{TiffError, TiffResult};

type Decoder = tiff::decoder::Decoder<BufReader<File>>;

const GDAL_METADATA: u16 = 42112;

/// The codes of no compression, LZW, Deflate, PackBits and the older Deflate.
const COMPRESSIONS: [u16; 5] = [1, 5, 8, 32773, 32946];

/// A mask is looked for among this many of a file's images: each overview may have its own.
const IMAGES: usize = 32;

/// How the samples of one band are stored.
struct Layout {
    size: [usize; 2],
    /// Of a strip or a tile.
    chunk: [usize; 2],
    bands: usize,
    sample_bytes: usize,
    /// Whether each band has chunks of its own.
    is_planar: bool,
}

pub fn open(options: &HeightFile) -> Result<Raster, Error> {
    read_header(options).map_err(|Failure(error)| error)
}

fn read_header(options: &HeightFile) -> Result<Raster, Failure> {
    let (file, bytes) = input::open_with_size(&options.path, IMAGE_BYTES)?;
    let mut limits = Limits::default();
    limits.decoding_buffer_size = IMAGE_BYTES as usize;
    limits.intermediate_buffer_size = IMAGE_BYTES as usize;
    let mut decoder = Decoder::new(BufReader::new(file))?;
    let tiff = &mut decoder;
    let (bits, format) = (first(tiff, Tag::BitsPerSample, 1)?, first(tiff, Tag::SampleFormat, 1)?);
    let layout = layout(tiff, bits, bytes)?;

    let metadata = text(tiff, Tag::from_u16_exhaustive(GDAL_METADATA))?.unwrap_or_default();
    let extras = tiff.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?.unwrap_or_default();
    let alpha =
        (layout.bands > 1 && matches!(extras.last(), Some(1 | 2))).then(|| layout.bands - 1);
    let name = |band| match band_item(&metadata, band, "description") {
        Some(name) => name.to_owned(),
        None if Some(band) == alpha => "alpha".to_owned(),
        None => (band + 1).to_string(),
    };
    let names: Vec<_> = (0..layout.bands).map(name).collect();
    let band = channel::choose(&names, options.channel.as_deref())?;
    let item = |role| band_item(&metadata, band, role);
    let number = |name: &str, text: &str| {
        let rule = format_args!("GDAL's {name} must be a number");
        text.trim().parse::<f64>().or_else(|_| refuse(format_args!("{rule}, got {}", quote(text))))
    };
    let factor = item("scale").map_or(Ok(1.0), |text| number("scale", text))?;
    let offset = item("offset").map_or(Ok(0.0), |text| number("offset", text))?;
    let no_data = text(tiff, Tag::GdalNodata)?.map(|text| number("no-data value", &text));

    let keys = tiff.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default();
    let numbers = doubles(tiff, Tag::GeoDoubleParamsTag)?;
    // Older tools wrote these names in other encodings than UTF-8, and the codes suffice.
    let citations = text(tiff, Tag::GeoAsciiParamsTag).ok().flatten().unwrap_or_default();
    let mut crs = geokeys::read(&keys, &numbers, &citations);
    crs.vertical = crs.vertical.or(item("unittype").and_then(crs::unit_named));
    let mut warnings = Vec::new();
    let cell = cell(tiff, &mut crs.horizontal, &mut warnings)?;
    if no_data.is_none() && options.no_data.is_none() && has_mask(tiff)? {
        return refuse(
            "no_data is missing, and the file marks missing samples with a mask, which is not \
             read. Set no_data to the value under the mask, or to nan to keep every sample",
        );
    }

    // Format 1 is unsigned, and 3 is floating point.
    let is_georeferenced = cell.is_some() || !keys.is_empty();
    let samples = match (format, bits, is_georeferenced) {
        _ if [factor, offset] != [1.0, 0.0] => Samples::Heights,
        (1, 8 | 16, false) => Samples::Levels(((1 << bits) - 1) as f32),
        (1, 8 | 16, true) => Samples::HeightsOrLevels(((1 << bits) - 1) as f32),
        (3, _, false) => Samples::HeightsOrLevels(1.0),
        _ => Samples::Heights,
    };
    let size = layout.size;
    let raster = Raster::new(size, samples, move || {
        let tiff = &mut decoder.with_limits(limits);
        let mut read = |band| read_band(tiff, &layout, band).map_err(|Failure(error)| error);
        let mut values = read(band)?;
        if let Some(alpha) = alpha.filter(|&alpha| alpha != band) {
            let opacities = read(alpha)?;
            let clear = values.iter_mut().zip(opacities).filter(|&(_, opacity)| opacity == 0.0);
            clear.for_each(|(value, _)| *value = f32::NAN);
        }
        Ok(values)
    });
    let (no_data, packing) = (no_data.transpose()?, [factor, offset]);
    Ok(Raster { no_data, packing, cell, crs, warnings, ..raster })
}

/// Refuses samples that are not read, and sizes that are past the limits.
fn layout(tiff: &mut Decoder, bits: u16, file_bytes: u64) -> Result<Layout, Failure> {
    let size = <[u32; 2]>::from(tiff.dimensions()?).map(u64::from);
    raster::check_size(size, 1, file_bytes)?;
    let bands = usize::from(first(tiff, Tag::SamplesPerPixel, 1)?);
    channel::check_count(bands)?;
    let compression = first(tiff, Tag::Compression, 1)?;
    if !COMPRESSIONS.contains(&compression) {
        return refuse(format_args!(
            "a TIFF's compression must be Deflate, LZW, PackBits or none, got code {compression}. \
             Convert it with gdal_translate -co COMPRESS=DEFLATE"
        ));
    }
    if !matches!(bits, 8 | 16 | 32 | 64) {
        let rule = "a TIFF must have 8, 16, 32 or 64 bits a sample";
        return refuse(format_args!("{rule}, got {bits}"));
    }
    let is_rgb = bands >= 3 && first(tiff, Tag::PhotometricInterpretation, 1)? == 2;
    if first(tiff, Tag::PhotometricInterpretation, 1)? != 1 && !is_rgb {
        return refuse("a TIFF must be RGB, or grey with black as zero");
    }
    if first(tiff, Tag::Orientation, 1)? != 1 {
        return refuse("a TIFF's orientation must put its first sample at the top left");
    }
    let is_planar = first(tiff, Tag::PlanarConfiguration, 1)? == 2;
    let mut chunk = <[u32; 2]>::from(tiff.chunk_dimensions()).map(u64::from);
    if tiff.get_chunk_type() == ChunkType::Strip {
        chunk[1] = chunk[1].min(size[1]);
    }
    // Tiles are decoded with their padding, and with every band that they interleave.
    let is_small = chunk.iter().all(|&side| side <= IMAGE_SIDE.into());
    let padded = || size[0].next_multiple_of(chunk[0]) * size[1].next_multiple_of(chunk[1]);
    let pixel_bytes = u64::from(bits / 8) * if is_planar { 1 } else { bands as u64 };
    if !is_small || padded() * pixel_bytes > IMAGE_BYTES {
        return refuse(format_args!(
            "a TIFF's tiles must be at most {IMAGE_SIDE} pixels a side, and unpack to at most {} MiB",
            IMAGE_BYTES >> 20
        ));
    }
    raster::check_size(size, if is_planar { 1 } else { bands }, file_bytes)?;
    let [size, chunk] = [size, chunk].map(|sides| sides.map(|side| side as usize));
    Ok(Layout { size, chunk, bands, sample_bytes: usize::from(bits / 8), is_planar })
}

/// The step east to the next column and south to the next row. It is the same whether a pixel is
/// an area or a point: that only moves the origin, which is not used.
fn cell(
    tiff: &mut Decoder,
    horizontal: &mut Horizontal,
    warnings: &mut Vec<String>,
) -> TiffResult<Option<DVec2>> {
    if let [x, y, ..] = doubles(tiff, Tag::ModelPixelScaleTag)?[..] {
        if y < 0.0 {
            let doubt = "its pixel scale is negative, but its first row is taken as north, as GDAL \
                         takes it; set flip_rows = true if it is south";
            warnings.push(doubt.into());
        }
        return Ok(Some(dvec2(x, y.abs())));
    }
    let [x, x_per_row, _, _, y_per_column, y, ..] = doubles(tiff, Tag::ModelTransformationTag)?[..]
    else {
        return Ok(None);
    };
    if x_per_row.abs() > 1e-9 * x.abs() || y_per_column.abs() > 1e-9 * y.abs() {
        *horizontal = Horizontal::Unusable("its grid is rotated from north".into());
        return Ok(Some(DVec2::ONE));
    }
    Ok(Some(dvec2(x, -y)))
}

/// Whether a later image in the file is a transparency mask.
fn has_mask(tiff: &mut Decoder) -> TiffResult<bool> {
    let Some(first) = tiff.ifd_pointer() else { return Ok(false) };
    let mut next = tiff.read_directory(first)?.next();
    for _ in 0..IMAGES {
        let Some(pointer) = next else { break };
        let directory = tiff.read_directory(pointer)?;
        let kind = tiff.read_directory_tags(&directory).find_tag_unsigned(Tag::NewSubfileType)?;
        if kind.is_some_and(|kind: u32| kind & 4 != 0) {
            return Ok(true);
        }
        next = directory.next();
    }
    Ok(false)
}

/// One band, a strip or a tile at a time. GDAL leaves out those that hold no data.
fn read_band(tiff: &mut Decoder, layout: &Layout, band: usize) -> Result<Vec<f32>, Failure> {
    let Layout { size: [width, height], chunk, bands, sample_bytes, is_planar } = *layout;
    let (across, down) = (width.div_ceil(chunk[0]), height.div_ceil(chunk[1]));
    let is_tiled = tiff.get_chunk_type() == ChunkType::Tile;
    let lengths =
        tiff.get_tag_u64_vec(if is_tiled { Tag::TileByteCounts } else { Tag::StripByteCounts })?;
    let (first, offset, stride) =
        if is_planar { (band * across * down, 0, 1) } else { (0, band, bands) };
    if !is_planar && usize::from(tiff.colortype()?.num_samples()) != bands {
        return refuse("a TIFF's extra bands must be grey ones, or one of alpha");
    }
    let (mut values, row_length) = (vec![f32::NAN; width * height], chunk[0] * stride);
    for place in (0..across * down).filter(|place| lengths.get(first + place) != Some(&0)) {
        let (left, top) = (place % across * chunk[0], place / across * chunk[1]);
        let (columns, rows) = (chunk[0].min(width - left), chunk[1].min(height - top));
        // Rows keep their padding, so that a tile is unpacked in one read. Row by row, tiff 0.11
        // reports a missing end code if an LZW stream's last code spans two reads.
        let mut samples = DecodingResult::U8(Vec::new());
        tiff.read_chunk_to_buffer(&mut samples, (first + place) as u32, row_length * sample_bytes)?;
        for (row, from) in (top..top + rows).zip(floats(samples).chunks(row_length)) {
            let to = &mut values[row * width + left..][..columns];
            to.iter_mut()
                .zip(from[offset..].iter().step_by(stride))
                .for_each(|(to, from)| *to = *from);
        }
    }
    Ok(values)
}

fn floats(samples: DecodingResult) -> Vec<f32> {
    macro_rules! convert {
        ($($kind:ident)*) => {
            match samples {
                DecodingResult::F32(values) => values,
                DecodingResult::F16(values) => values.into_iter().map(f32::from).collect(),
                $(DecodingResult::$kind(values) => values.iter().map(|&value| value as f32).collect(),)*
            }
        };
    }
    convert!(U8 U16 U32 U64 I8 I16 I32 I64 F64)
}

/// The first number of a tag.
fn first(tiff: &mut Decoder, tag: Tag, default: u16) -> TiffResult<u16> {
    let values = tiff.find_tag_unsigned_vec(tag)?;
    Ok(values.and_then(|values| values.first().copied()).unwrap_or(default))
}

fn doubles(tiff: &mut Decoder, tag: Tag) -> TiffResult<Vec<f64>> {
    tiff.find_tag(tag)?.map_or(Ok(Vec::new()), Value::into_f64_vec)
}

fn text(tiff: &mut Decoder, tag: Tag) -> TiffResult<Option<String>> {
    tiff.find_tag(tag)?.map(Value::into_string).transpose()
}

/// A band's property in GDAL's metadata: `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
fn band_item<'a>(metadata: &'a str, band: usize, role: &str) -> Option<&'a str> {
    let wanted = [format!("sample=\"{band}\""), format!("role=\"{role}\"")];
    let mut items = metadata.split("<Item").filter_map(|item| item.split_once('>'));
    let (_, rest) =
        items.find(|(tag, _)| wanted.iter().all(|attribute| tag.contains(attribute)))?;
    rest.split('<').next()
}

/// An error that the decoder's convert into. On [`Error`] itself, the conversion would be public.
struct Failure(Error);

impl From<TiffError> for Failure {
    fn from(cause: TiffError) -> Self {
        Self(Error::new(format_args!("must be a whole TIFF image: {cause}")))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

fn refuse<T>(reason: impl std::fmt::Display) -> Result<T, Failure> {
    Err(Failure(Error::new(reason)))
}
