//! Height maps with no header: 16-bit words or 32-bit floats, in either byte order.

use super::{HeightFile, Raster, Samples};
use crate::limits::IMAGE_BYTES;
use crate::{Error, input};

/// The order of the bytes in each sample of a file that has no header.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    /// The least significant first, which terrain tools call "Windows" or "PC".
    Little,
    /// The most significant first, which they call "Mac".
    Big,
}

pub fn open_words(options: &HeightFile) -> Result<Raster, Error> {
    let value = |bytes| f32::from(u16::from_le_bytes(bytes));
    open(options, Samples::Levels(65535.0), value, words_look_swapped)
}

pub fn open_floats(options: &HeightFile) -> Result<Raster, Error> {
    open(options, Samples::HeightsOrLevels(1.0), f32::from_le_bytes, floats_look_swapped)
}

/// `value` reads a little-endian sample. `looks_swapped` takes all of them, and the map's width.
fn open<const N: usize>(
    options: &HeightFile,
    samples: Samples,
    value: fn([u8; N]) -> f32,
    looks_swapped: fn(&[[u8; N]], usize) -> bool,
) -> Result<Raster, Error> {
    let (file, bytes) = input::open_with_size(&options.path, IMAGE_BYTES)?;
    let (bytes, byte_order) = (bytes as usize, options.byte_order);
    let size @ [width, height] = options.size.unwrap_or([(bytes / N).isqrt(); 2]);
    if width.saturating_mul(height).saturating_mul(N) != bytes {
        let holds = format_args!("the file's {bytes} bytes at {N} to a sample");
        return Err(match options.size {
            Some(_) => Error::new(format_args!("size must fit {holds}, got {size:?}")),
            None => Error::new(format_args!("size is missing, and {holds} are no square")),
        });
    }
    Ok(Raster::new(size, samples, move || {
        let mut bytes = input::bytes(file, IMAGE_BYTES)?;
        let samples = bytes.as_chunks_mut::<N>().0;
        match byte_order {
            Some(ByteOrder::Big) => samples.iter_mut().for_each(|sample| sample.reverse()),
            None if looks_swapped(samples, width) => {
                return Err(Error::new(
                    "byte_order is missing, and the file looks big-endian: read as little-endian \
                     it is noise. Set byte_order = \"big\", or \"little\" to read it anyway",
                ));
            }
            _ => {}
        }
        Ok(samples.iter().copied().map(value).collect())
    }))
}

/// A big-endian slope that is read as little-endian is a sawtooth: it wraps round again and again,
/// and is far rougher than in its own order.
fn words_look_swapped(words: &[[u8; 2]], width: usize) -> bool {
    let (mut roughness, mut wraps) = ([0_u64; 2], 0);
    let mut add = |three: [[u8; 2]; 3]| {
        let orders = [u16::from_le_bytes, u16::from_be_bytes];
        let readings = orders.map(|read| three.map(|word| i32::from(read(word))));
        for (sum, [a, b, c]) in roughness.iter_mut().zip(readings) {
            *sum += u64::from((a - 2 * b + c).unsigned_abs());
        }
        wraps += usize::from(readings[0][0].abs_diff(readings[0][1]) > 0x8000);
    };
    // A few hundred rows tell as much as all of them.
    for first in (0..words.len()).step_by(width * (words.len() / width).div_ceil(256).max(1)) {
        words[first..].iter().take(width).zip(first..).for_each(|(&word, index)| {
            if index + 2 < first + width && index + 2 < words.len() {
                add([word, words[index + 1], words[index + 2]]);
            }
            if let Some(&last) = words.get(index + 2 * width) {
                add([word, words[index + width], last]);
            }
        });
    }
    // A few flat terraces, or 8 bits in the high byte, are smoother swapped and yet little-endian.
    let distinct = |byte: usize| {
        let mut seen = [false; 256];
        words.iter().for_each(|word| seen[usize::from(word[byte])] = true);
        seen.iter().filter(|&&seen| seen).count()
    };
    roughness[0] > 8 * roughness[1] && wraps >= 4 && distinct(0) >= 2 && distinct(1) >= 8
}

/// Swapped floats have random exponents, so many are absurdly large or small.
fn floats_look_swapped(floats: &[[u8; 4]], _width: usize) -> bool {
    let nonzero = || floats.iter().copied().filter(|&float| float != [0; 4]);
    let [little, big] = [f32::from_le_bytes, f32::from_be_bytes].map(|read| {
        let is_absurd = |value: f32| value != 0.0 && !(1e-20..1e9).contains(&value.abs());
        nonzero().filter(|&float| is_absurd(read(float))).count()
    });
    little > 8 * big && 4 * little > nonzero().count()
}
