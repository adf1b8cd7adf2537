//! A target off the screen, whose pictures are read back.

use super::{Shot, Show, Studio, World};
use anyhow::{Context, Result, bail, ensure};
use image::{DynamicImage, ImageBuffer};
use pollster::block_on;
use std::sync::mpsc::channel;
use wave_gpu::{DebugView, unless_lost};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// Rows are read this many at a time, which keeps the buffer within every adapter's limit.
const BAND: u32 = 512;

pub struct Film {
    target: wgpu::TextureView,
    band: wgpu::Buffer,
    /// Bytes in a row of pixels, and in a padded row of `band`.
    row: usize,
    stride: u32,
}

impl Film {
    /// Refuses a size that the device cannot draw.
    pub fn check_size(limits: &wgpu::Limits, [width, height]: [u32; 2]) -> Result<()> {
        let most = limits.max_texture_dimension_2d;
        ensure!(
            [width, height].iter().all(|side| (1..=most).contains(side)),
            "size must be from 1 to {most} pixels a side on this adapter, got {width}x{height}"
        );
        Ok(())
    }

    pub fn new(studio: &Studio, [width, height]: [u32; 2]) -> Result<Self> {
        let Studio { device, format, .. } = studio;
        Self::check_size(&device.limits(), [width, height])?;
        let row = width * format.block_copy_size(None).context("the format cannot be read")?;
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        guarded(device, || {
            let target = device.create_texture(&describe([width, height], *format));
            let band = device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("film"),
                size: (stride * height.min(BAND)).into(),
                usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            let target = target.create_view(&Default::default());
            Ok(Self { target, band, row: row as usize, stride })
        })
    }

    /// Draws a shot of the film's size, and waits until the GPU has done so.
    pub fn expose(&self, studio: &mut Studio, world: &World, shot: &Shot) -> Result<()> {
        guarded(&studio.device.clone(), || studio.draw(world, shot, &self.target))?;
        unless_lost(&studio.device, || studio.device.poll(wgpu::PollType::wait_indefinitely()))??;
        Ok(())
    }

    /// The last picture, which was of `shot`: float RGB from a float studio, and else 8-bit RGB.
    pub fn develop(&self, studio: &Studio, shot: &Shot) -> Result<DynamicImage> {
        let (bytes, [width, height]) =
            (unless_lost(&studio.device, || self.read(studio))??, shot.size);
        let picture = if studio.format == TextureFormat::Rgba32Float {
            let positions = shot.show == Show::Signal(DebugView::Position);
            let rgb = bytes.chunks_exact(16).flat_map(|texel| {
                let [r, g, b, alpha]: [f32; 4] = bytemuck::pod_read_unaligned(texel);
                if positions && alpha == 0.0 { [f32::NAN; 3] } else { [r, g, b] }
            });
            ImageBuffer::from_raw(width, height, rgb.collect()).map(DynamicImage::ImageRgb32F)
        } else {
            let order = match studio.format.remove_srgb_suffix() {
                TextureFormat::Bgra8Unorm => [2, 1, 0],
                _ => [0, 1, 2],
            };
            let rgb = bytes.chunks_exact(4).flat_map(|texel| order.map(|channel| texel[channel]));
            ImageBuffer::from_raw(width, height, rgb.collect()).map(DynamicImage::ImageRgb8)
        };
        picture.context("the shot is larger than the film")
    }

    fn read(&self, Studio { device, queue, .. }: &Studio) -> Result<Vec<u8>> {
        let texture = self.target.texture();
        let mut bytes = Vec::with_capacity(self.row * texture.height() as usize);
        for top in (0..texture.height()).step_by(BAND as usize) {
            let height = BAND.min(texture.height() - top);
            let origin = wgpu::Origin3d { y: top, ..wgpu::Origin3d::ZERO };
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(self.stride),
                ..Default::default()
            };
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer: &self.band, layout },
                wgpu::Extent3d { height, ..texture.size() },
            );
            let (sender, mapped) = channel();
            encoder.map_buffer_on_submit(&self.band, wgpu::MapMode::Read, .., move |outcome| {
                sender.send(outcome).ok();
            });
            queue.submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely())?;
            mapped.recv()?.context("cannot read the picture back from the GPU")?;
            let band = self.band.get_mapped_range(..)?;
            for row in band.chunks(self.stride as usize).take(height as usize) {
                bytes.extend_from_slice(&row[..self.row]);
            }
            drop(band);
            self.band.unmap();
        }
        Ok(bytes)
    }
}

/// A flat texture to draw into and read back.
pub(super) fn describe(
    [width, height]: [u32; 2],
    format: TextureFormat,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some("studio"),
        size: wgpu::Extent3d { width, height, ..Default::default() },
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        format,
        dimension: wgpu::TextureDimension::D2,
        view_formats: &[],
        sample_count: 1,
        mip_level_count: 1,
    }
}

/// Runs `work`, and turns what wgpu would panic at into an error. A picture within the adapter's
/// limit may still not fit its memory, and all that is then done with the textures is invalid.
pub fn guarded<T>(device: &wgpu::Device, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let invalid = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let exhausted = device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
    let outcome = unless_lost(device, work);
    match (block_on(exhausted.pop()), block_on(invalid.pop())) {
        (Some(_), _) => bail!("size is more than this adapter has memory for"),
        (None, Some(error)) if outcome.is_ok() => bail!("{}", error.to_string().trim()),
        _ => outcome?,
    }
}
