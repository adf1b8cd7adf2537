//! OpenEXR height maps. Terrain tools write channels of any name, which `image` does not read.

use super::{HeightFile, Raster, Samples, channel};
use crate::file_system::File;
use crate::limits::IMAGE_BYTES;
use crate::{Error, input, raster};
use exr::block::reader::{ChunksReader, Reader};
use exr::meta::attribute::SampleType;
use exr::prelude::{Vec2, f16};
use std::io::BufReader;

pub fn open(options: &HeightFile) -> Result<Raster, Error> {
    let (file, bytes) = input::open_with_size(&options.path, IMAGE_BYTES)?;
    let reader = exr::block::read(BufReader::new(file), false).map_err(unreadable)?;
    let parts = reader.headers();
    channel::check_count(parts.iter().map(|part| part.channels.list.len()).sum())?;
    let (mut names, mut places) = (Vec::new(), Vec::new());
    for (index, part) in parts.iter().enumerate() {
        let size = [part.layer_size.0, part.layer_size.1].map(|side| side as u64);
        raster::check_size(size, part.channels.list.len(), bytes)?;
        let layer = part.own_attributes.layer_name.as_ref().filter(|_| parts.len() > 1);
        let prefix = layer.map(|layer| format!("{layer}.")).unwrap_or_default();
        for (number, channel) in part.channels.list.iter().enumerate() {
            names.push(format!("{prefix}{}", channel.name));
            places.push((index, number));
        }
    }
    let (part, channel) = places[channel::choose(&names, options.channel.as_deref())?];
    let Vec2(width, height) = parts[part].layer_size;
    let decode = move || decode(reader, part, channel).map_err(unreadable);
    Ok(Raster::new([width, height], Samples::HeightsOrLevels(1.0), decode))
}

/// Keeps one channel of one part, so that the others take no memory.
fn decode(
    reader: Reader<BufReader<File>>,
    part: usize,
    channel: usize,
) -> exr::error::Result<Vec<f32>> {
    let size = reader.headers()[part].layer_size;
    let mut values = vec![f32::NAN; size.area()];
    let blocks = reader
        .filter_chunks(false, |_, _, block| block.layer == part && block.level == Vec2(0, 0))?;
    blocks.decompress_sequential(false, |meta, block| {
        let misplaced = || exr::error::Error::Invalid("a block is out of place".into());
        if block.index.layer != part {
            return Err(misplaced());
        }
        let channels = &meta.headers[part].channels;
        for line in block.lines(channels).filter(|line| line.location.channel == channel) {
            let Vec2(column, row) = line.location.position;
            let start = row * size.0 + column;
            let to = values.get_mut(start..start + line.location.sample_count);
            let to = to.ok_or_else(misplaced)?.iter_mut();
            match channels.list[channel].sample_type {
                SampleType::F16 => copy(to, line.read_samples(), f16::to_f32),
                SampleType::F32 => copy(to, line.read_samples(), |value: f32| value),
                SampleType::U32 => copy(to, line.read_samples(), |value: u32| value as f32),
            }?;
        }
        Ok(())
    })?;
    Ok(values)
}

fn copy<T>(
    to: std::slice::IterMut<'_, f32>,
    from: impl Iterator<Item = exr::error::Result<T>>,
    convert: impl Fn(T) -> f32,
) -> exr::error::UnitResult {
    to.zip(from).try_for_each(|(to, from)| from.map(|value| *to = convert(value)))
}

fn unreadable(cause: exr::error::Error) -> Error {
    Error::new(format_args!("must be a whole EXR image: {cause}"))
}
