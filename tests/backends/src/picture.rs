//! What a host has drawn.

use half::f16;
use wave_scene::image::RgbImage;
use wave_scene::wgpu::TextureFormat;

use crate::Case;

/// A case's last frame, with its rows from the top.
pub struct Drawn {
    /// In sRGB, clipped at white.
    pub picture: RgbImage,
    /// Each pixel's two components, rightwards and down, if the case has them.
    pub motion: Vec<f32>,
    /// The median time of the water on the GPU, if the case is timed.
    pub gpu_milliseconds: f64,
    /// The median time of planning, if a C++ host was timed.
    pub planning_milliseconds: f64,
}

impl Drawn {
    /// From the bytes of the attachments.
    pub(crate) fn new(case: &Case, colour: &[u8], motion: &[u8], times: [f64; 2]) -> Self {
        let halves = |bytes: &[u8]| {
            Vec::from_iter(
                bytes.as_chunks().0.iter().map(|&half| f16::from_le_bytes(half).to_f32()),
            )
        };
        let encode = |light: f32| {
            assert!(light.is_finite());
            let curved = if light < 0.003_130_8 {
                12.92 * light
            } else {
                1.055 * light.powf(1.0 / 2.4) - 0.055
            };
            (255.0 * curved).round() as u8
        };
        let channels = match case.target.colour {
            TextureFormat::Rgba16Float => halves(colour).into_iter().map(encode).collect(),
            _ => colour.to_vec(),
        };
        let rgb = channels.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        let picture = RgbImage::from_raw(case.size[0], case.size[1], rgb).unwrap();
        Self {
            picture,
            motion: halves(motion),
            gpu_milliseconds: times[0],
            planning_milliseconds: times[1],
        }
    }

    /// How far two pictures' channels are apart, out of 255: on average, and on average in the
    /// worst square of 8 pixels a side.
    pub fn difference(&self, other: &Self) -> [f64; 2] {
        let columns = self.picture.width() / 8;
        let mut squares = vec![0.0; (columns * self.picture.height() / 8) as usize];
        for ((x, y, own), other) in self.picture.enumerate_pixels().zip(other.picture.pixels()) {
            let sum: f64 =
                own.0.iter().zip(other.0).map(|(own, other)| f64::from(own.abs_diff(other))).sum();
            squares[(y / 8 * columns + x / 8) as usize] += sum / (3.0 * 64.0);
        }
        [
            squares.iter().sum::<f64>() / squares.len() as f64,
            squares.into_iter().fold(0.0, f64::max),
        ]
    }
}
