//! Pictures and animations as files. Each is encoded in memory and then written in one step, so an
//! interrupt leaves nothing half written.

use anyhow::{Context, Result, bail, ensure};
use image::codecs::gif::{GifEncoder, Repeat};
use image::codecs::jpeg::JpegEncoder;
use image::{Delay, DynamicImage, ImageFormat};
use std::io::Cursor;
use std::path::{Path, PathBuf};

/// The most pixels in all of one animation's frames: a thousand of 1920 by 1080.
const MOST_PIXELS: u64 = 1 << 31;

/// A GIF counts in hundredths of a second, and players slow down a frame that takes just one.
const MOST_GIF_FPS: f64 = 50.0;

/// The encoder's default of 75 blurs foam and glitter.
const JPEG_QUALITY: u8 = 85;

/// Where a run of frames goes.
pub struct Reel {
    path: PathBuf,
    format: ImageFormat,
    size: [u32; 2],
    frames: u32,
    fps: f64,
    /// The file's name round its last run of `#`, and that run's length, if frames are numbered.
    numbered: Option<(String, usize, String)>,
}

impl Reel {
    /// Refuses, before anything is drawn, what could not be written. `frames` is `None` for a still.
    pub fn new(path: &Path, size: [u32; 2], frames: Option<u32>, fps: f64) -> Result<Self> {
        let name = path.display();
        let known = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::OpenExr, ImageFormat::Gif];
        let format = ImageFormat::from_path(path).ok().filter(|format| known.contains(format));
        let format =
            format.with_context(|| format!("{name}: must end in .png, .jpg, .exr or .gif"))?;
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "{name}: cannot write: there is no folder {}", folder.display());

        let numbered = frames.and(path.file_name()).and_then(|name| {
            let (head, after) = name.to_str()?.rsplit_once('#')?;
            let before = head.trim_end_matches('#');
            Some((before.to_owned(), head.len() - before.len() + 1, after.to_owned()))
        });
        let frames = frames.unwrap_or(1);
        ensure!(
            (1..=1_000_000).contains(&frames),
            "frames must be from 1 to 1000000, got {frames}"
        );
        let most = if format == ImageFormat::Gif { MOST_GIF_FPS } else { 1000.0 };
        ensure!((0.1..=most).contains(&fps), "fps must be from 0.1 to {most} here, got {fps}");
        if frames > 1 && numbered.is_none() {
            let advice = "put #### in the name to get numbered files";
            ensure!(format != ImageFormat::OpenExr, "{name}: an EXR holds one frame: {advice}");
            ensure!(format != ImageFormat::Jpeg, "{name}: a JPEG holds one frame: {advice}");
            let most = MOST_PIXELS / (u64::from(size[0]) * u64::from(size[1])).max(1);
            ensure!(
                u64::from(frames) <= most,
                "frames must be at most {most} at this size: {advice}"
            );
        }
        Ok(Self { path: path.to_owned(), format, size, frames, fps, numbered })
    }

    /// Whether frames must be float RGB rather than 8-bit RGB.
    pub fn is_float(&self) -> bool {
        self.format == ImageFormat::OpenExr
    }

    /// Asks `frame` for each picture in turn, from 0, and writes them.
    pub fn write(&self, mut frame: impl FnMut(u32) -> Result<DynamicImage>) -> Result<()> {
        if let Some((before, digits, after)) = &self.numbered {
            return (0..self.frames).try_for_each(|index| {
                let name = format!("{before}{index:0digits$}{after}");
                save(&frame(index)?, self.format, &self.path.with_file_name(name))
            });
        }
        let bytes = match self.format {
            _ if self.frames == 1 => return save(&frame(0)?, self.format, &self.path),
            ImageFormat::Png => self.animated_png(frame)?,
            ImageFormat::Gif => self.gif(frame)?,
            other => bail!("{other:?} cannot be animated"),
        };
        Ok(wave_io::write_atomic(&self.path, bytes)?)
    }

    fn animated_png(&self, mut frame: impl FnMut(u32) -> Result<DynamicImage>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_animated(self.frames, 0)?;
        // The delay is a ratio of 16-bit numbers.
        let seconds = if self.fps < 650.0 { 100 } else { 10 };
        encoder.set_frame_delay(seconds, (f64::from(seconds) * self.fps).round() as u16)?;
        let mut writer = encoder.write_header()?;
        for index in 0..self.frames {
            writer.write_image_data(frame(index)?.as_bytes())?;
        }
        writer.finish()?;
        Ok(bytes)
    }

    fn gif(&self, mut frame: impl FnMut(u32) -> Result<DynamicImage>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = GifEncoder::new_with_speed(&mut bytes, 10);
        encoder.set_repeat(Repeat::Infinite)?;
        // Rounding each frame's start rather than its length keeps the pace true.
        let start = |index: u32| 10 * (100.0 * f64::from(index) / self.fps).round() as u64;
        for index in 0..self.frames {
            let delay = Delay::from_numer_denom_ms((start(index + 1) - start(index)) as u32, 1);
            encoder.encode_frame(image::Frame::from_parts(
                frame(index)?.into_rgba8(),
                0,
                0,
                delay,
            ))?;
        }
        drop(encoder);
        Ok(bytes)
    }
}

/// Writes one picture.
pub fn save(picture: &DynamicImage, format: ImageFormat, path: &Path) -> Result<()> {
    let mut bytes = Cursor::new(Vec::new());
    match format {
        ImageFormat::Jpeg => {
            picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
        }
        _ => picture.write_to(&mut bytes, format),
    }?;
    Ok(wave_io::write_atomic(path, bytes.into_inner())?)
}
