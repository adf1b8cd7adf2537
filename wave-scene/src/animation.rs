//! Stills and animations as files.

use crate::error::{Error, ErrorKind, Result, ensure};
use image::codecs::gif::{GifEncoder, Repeat};
use image::codecs::jpeg::JpegEncoder;
use image::{ColorType, Delay, DynamicImage, ImageFormat};
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

/// The most pixels in all of one file's frames: about a thousand frames of 1920 by 1080.
const MOST_PIXELS: u64 = 1 << 31;

/// A GIF counts in hundredths of a second, and players slow down a frame that takes just one.
const MOST_GIF_FPS: f64 = 50.0;

/// The encoder's default of 75 blurs foam and glitter.
const JPEG_QUALITY: u8 = 85;

/// Writes frames as a still, an animated PNG or GIF, or numbered files. Each file is encoded in
/// memory and written in one step, so a failure leaves nothing half written.
#[derive(Clone, Debug)]
pub struct AnimationEncoder {
    path: PathBuf,
    format: ImageFormat,
    size: [u32; 2],
    frames: u32,
    fps: f64,
    numbering: Option<Numbering>,
}

/// A file name, split at its last run of `#`.
#[derive(Clone, Debug)]
struct Numbering {
    prefix: String,
    digits: usize,
    suffix: String,
}

impl Numbering {
    fn of(path: &Path) -> Option<Self> {
        let (head, suffix) = path.file_name()?.to_str()?.rsplit_once('#')?;
        let prefix = head.trim_end_matches('#');
        let digits = head.len() - prefix.len() + 1;
        Some(Self { prefix: prefix.into(), digits, suffix: suffix.into() })
    }
}

impl AnimationEncoder {
    /// An encoder for a `.png`, `.jpg`, `.gif` or `.exr` of this width and height. `frames` is
    /// `None` for a still. Otherwise a run of `#` in the name stands for a frame's number, from 0.
    ///
    /// # Errors
    /// If the folder does not exist, or the format cannot hold these frames. `frames` is from 1 to
    /// 1,000,000, and `fps` from 0.1 to 1,000, or to 50 for a GIF. One file holds up to 2³¹ pixels.
    pub fn new(
        path: impl AsRef<Path>,
        size: [u32; 2],
        frames: Option<u32>,
        fps: f64,
    ) -> Result<Self> {
        let path = path.as_ref();
        let name = path.display();
        let known = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::OpenExr, ImageFormat::Gif];
        let Some(format) = ImageFormat::from_path(path).ok().filter(|it| known.contains(it)) else {
            return Err(Error::invalid(format_args!(
                "{name}: must end in .png, .jpg, .exr or .gif"
            )));
        };
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        if !folder.is_dir() {
            let message = format!("{name}: cannot write: there is no folder {}", folder.display());
            return Err(Error::new(ErrorKind::Io(io::ErrorKind::NotFound), message));
        }

        let numbering = frames.and(Numbering::of(path));
        let frames = frames.unwrap_or(1);
        ensure!(
            (1..=1_000_000).contains(&frames),
            "frames must be from 1 to 1000000, got {frames}"
        );
        let most = if format == ImageFormat::Gif { MOST_GIF_FPS } else { 1000.0 };
        ensure!((0.1..=most).contains(&fps), "fps must be from 0.1 to {most} here, got {fps}");
        if frames > 1 && numbering.is_none() {
            let advice = "put #### in the name to get numbered files";
            ensure!(format != ImageFormat::OpenExr, "{name}: an EXR holds one frame: {advice}");
            ensure!(format != ImageFormat::Jpeg, "{name}: a JPEG holds one frame: {advice}");
            let most = MOST_PIXELS / (u64::from(size[0]) * u64::from(size[1])).max(1);
            ensure!(
                u64::from(frames) <= most,
                "frames must be at most {most} at this size: {advice}"
            );
        }
        Ok(Self { path: path.to_owned(), format, size, frames, fps, numbering })
    }

    /// Whether frames must be float RGB, as for an EXR, rather than 8-bit RGB.
    pub fn is_float(&self) -> bool {
        self.format == ImageFormat::OpenExr
    }

    /// Calls `draw` with each frame's number in turn, from 0, and writes what it returns.
    ///
    /// # Errors
    /// The first from `draw`, which may so stop the run; or if a frame has the wrong size or pixel
    /// type, or a file cannot be written.
    pub fn write<E: From<Error>>(
        &self,
        mut draw: impl FnMut(u32) -> Result<DynamicImage, E>,
    ) -> Result<(), E> {
        let mut frame = |index| -> Result<DynamicImage, E> { Ok(self.check(draw(index)?)?) };
        if let Some(Numbering { prefix, digits, suffix }) = &self.numbering {
            return (0..self.frames).try_for_each(|index| {
                let path = self.path.with_file_name(format!("{prefix}{index:0digits$}{suffix}"));
                Ok(save(&path, self.still(&frame(index)?)?)?)
            });
        }
        let bytes = match self.format {
            _ if self.frames == 1 => self.still(&frame(0)?)?,
            ImageFormat::Gif => self.gif(frame)?,
            _ => self.animated_png(frame)?,
        };
        Ok(save(&self.path, bytes)?)
    }

    fn check(&self, image: DynamicImage) -> Result<DynamicImage> {
        let wanted = (self.size, if self.is_float() { ColorType::Rgb32F } else { ColorType::Rgb8 });
        let got = ([image.width(), image.height()], image.color());
        ensure!(got == wanted, "each frame's size and type must be {wanted:?}, got {got:?}");
        Ok(image)
    }

    fn still(&self, image: &DynamicImage) -> Result<Vec<u8>> {
        let mut bytes = Cursor::new(Vec::new());
        let encoded = match self.format {
            ImageFormat::Jpeg => {
                image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
            }
            format => image.write_to(&mut bytes, format),
        };
        encoded.map(|()| bytes.into_inner()).map_err(Error::invalid)
    }

    fn animated_png<E: From<Error>>(
        &self,
        mut frame: impl FnMut(u32) -> Result<DynamicImage, E>,
    ) -> Result<Vec<u8>, E> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_animated(self.frames, 0).map_err(Error::invalid)?;
        // The delay in seconds is a ratio of 16-bit numbers.
        let numerator = if self.fps < 650.0 { 100 } else { 10 };
        let denominator = (f64::from(numerator) * self.fps).round() as u16;
        encoder.set_frame_delay(numerator, denominator).map_err(Error::invalid)?;
        let mut writer = encoder.write_header().map_err(Error::invalid)?;
        for index in 0..self.frames {
            writer.write_image_data(frame(index)?.as_bytes()).map_err(Error::invalid)?;
        }
        writer.finish().map_err(Error::invalid)?;
        Ok(bytes)
    }

    fn gif<E: From<Error>>(
        &self,
        mut frame: impl FnMut(u32) -> Result<DynamicImage, E>,
    ) -> Result<Vec<u8>, E> {
        let mut bytes = Vec::new();
        let mut encoder = GifEncoder::new_with_speed(&mut bytes, 10);
        encoder.set_repeat(Repeat::Infinite).map_err(Error::invalid)?;
        // Rounding each frame's start, not its length, keeps the error from adding up.
        let start_ms = |index: u32| 10 * (100.0 * f64::from(index) / self.fps).round() as u64;
        for index in 0..self.frames {
            let length = (start_ms(index + 1) - start_ms(index)) as u32;
            let (pixels, delay) =
                (frame(index)?.into_rgba8(), Delay::from_numer_denom_ms(length, 1));
            let frame = image::Frame::from_parts(pixels, 0, 0, delay);
            encoder.encode_frame(frame).map_err(Error::invalid)?;
        }
        drop(encoder);
        Ok(bytes)
    }
}

fn save(path: &Path, bytes: Vec<u8>) -> Result<()> {
    Ok(wave_io::write_atomic(path, bytes)?)
}
