//! Decodes images, but only once their headers show that they are within the limits.

use crate::limits::{IMAGE_BYTES, IMAGE_SIDE};
use crate::{Error, input};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::Path;

/// No format packs more samples into a byte than a 1-bit PNG, which deflate shrinks by 1,032.
const SAMPLES_PER_BYTE: u64 = 8 * 1032;

/// Reads no more than the header, and refuses an image that is past the limits.
pub(crate) fn open(path: &Path) -> Result<Box<dyn ImageDecoder>, Error> {
    let file = input::open(path, IMAGE_BYTES).map(BufReader::new);
    file.and_then(|file| decoder(file, None)).map_err(|error| error.in_file(path))
}

pub(crate) fn decode(path: &Path) -> Result<DynamicImage, Error> {
    DynamicImage::from_decoder(open(path)?).map_err(|error| unreadable(error).in_file(path))
}

/// `default_format` is assumed if the content has no signature of its own.
pub(crate) fn decoder<'a>(
    mut source: impl BufRead + Seek + 'a,
    default_format: Option<ImageFormat>,
) -> Result<Box<dyn ImageDecoder + 'a>, Error> {
    let failed = |error| Error::io("read", &error);
    let bytes = source.seek(SeekFrom::End(0)).map_err(failed)?;
    source.rewind().map_err(failed)?;
    // An EXR's size is that of its display window, but it is decoded by its data window.
    if image::guess_format(source.fill_buf().map_err(failed)?).ok() == Some(ImageFormat::OpenExr) {
        let meta = exr::meta::MetaData::read_from_buffered(&mut source, false);
        for layer in &meta.map_err(unreadable)?.headers {
            let size = [layer.layer_size.0, layer.layer_size.1].map(|side| side as u64);
            check_size(size, layer.channels.list.len(), bytes)?;
        }
        source.rewind().map_err(failed)?;
    }
    let mut reader = ImageReader::new(source);
    if let Some(format) = default_format {
        reader.set_format(format);
    }
    let mut reader = reader.with_guessed_format().map_err(failed)?;
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(IMAGE_BYTES);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(unreadable)?;
    check_size(<[u32; 2]>::from(decoder.dimensions()).map(u64::from), 1, bytes)?;
    Ok(Box::new(decoder))
}

/// Refuses a size that is past the limit, or that a file of so many `bytes` cannot hold.
pub(crate) fn check_size(size: [u64; 2], channels: usize, bytes: u64) -> Result<(), Error> {
    let [width, height] = size;
    if size.iter().any(|side| !(1..=IMAGE_SIDE.into()).contains(side)) {
        let rule = format_args!("an image must be from 1 to {IMAGE_SIDE} pixels a side");
        return Err(Error::new(format_args!("{rule}, got {width} by {height}")));
    }
    if (width * height).saturating_mul(channels as u64) > SAMPLES_PER_BYTE * bytes {
        return Err(Error::new(format_args!(
            "the file is cut short: its {bytes} bytes cannot hold {width} by {height} pixels"
        )));
    }
    Ok(())
}

pub(crate) fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(format_args!("must be a whole PNG, JPEG, HDR or EXR image: {cause}"))
}
