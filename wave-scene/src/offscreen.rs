//! An offscreen target, and reading its pixels back.

use crate::error::{Error, Result, ensure};
use crate::{FrameDesc, Renderer, SceneState, Show, gpu};
use image::{DynamicImage, ImageBuffer};
use std::sync::mpsc::channel;
use wave_core::glam::Vec3;
use wave_gpu::stage::Label;
use wave_gpu::{DebugView, View, unless_lost};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// Rows are read back this many at a time, which keeps the buffer within every adapter's limit.
const ROWS_PER_COPY: u32 = 512;

/// A texture to draw frames to and read them back from. Its methods wait for the GPU.
pub struct Offscreen {
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: wgpu::TextureView,
    staging: wgpu::Buffer,
    row_bytes: usize,
    /// Bytes from one row of `staging` to the next.
    stride: u32,
    /// What the last frame showed.
    shown: Show,
    /// The target of each frame's labels, if they are drawn.
    labels: Option<Box<Self>>,
}

impl Offscreen {
    /// Checks a width and a height against an adapter's limits, before any slow work is done.
    ///
    /// # Errors
    /// If either is 0 or too large.
    #[doc(hidden)]
    pub fn check_size(limits: &wgpu::Limits, [width, height]: [u32; 2]) -> Result<()> {
        let most = limits.max_texture_dimension_2d;
        ensure!(
            [width, height].iter().all(|side| (1..=most).contains(side)),
            "size must be from 1 to {most} pixels a side on this adapter, got {width}x{height}"
        );
        Ok(())
    }

    /// A target of this width and height, with the renderer's device and format.
    ///
    /// # Errors
    /// If the size does not fit the device, or the format is neither 8-bit nor `Rgba32Float`.
    pub fn new(renderer: &Renderer, size: [u32; 2]) -> Result<Self> {
        let format = renderer.format();
        Self::check_size(&renderer.device().limits(), size)?;
        let texel_bytes = match format.remove_srgb_suffix() {
            TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm => 4,
            TextureFormat::Rgba32Float => 16,
            _ => {
                let rule = "format must be 8-bit or Rgba32Float to be read back";
                return Err(Error::invalid(format_args!("{rule}, got {format:?}")));
            }
        };
        Self::of_format(renderer, size, format, texel_bytes)
    }

    /// As [`new`](Self::new), for frames that have [labels](Self::read_labels) too.
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn labelled(renderer: &Renderer, size: [u32; 2]) -> Result<Self> {
        let picture = Self::new(renderer, size)?;
        let labels = Self::of_format(renderer, size, Label::FORMAT, 8)?;
        Ok(Self { labels: Some(labels.into()), ..picture })
    }

    fn of_format(
        renderer: &Renderer,
        size @ [width, height]: [u32; 2],
        format: TextureFormat,
        texel_bytes: u32,
    ) -> Result<Self> {
        let (device, row_bytes) = (renderer.device(), width * texel_bytes);
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        gpu::catch_errors(device, || {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
            let texture = device.create_texture(&gpu::texture_2d("offscreen", size, format, usage));
            let staging = device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("read back"),
                size: (stride * height.min(ROWS_PER_COPY)).into(),
                usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            Ok(Self {
                device: device.clone(),
                queue: renderer.queue().clone(),
                target: texture.create_view(&Default::default()),
                staging,
                row_bytes: row_bytes as usize,
                stride,
                shown: Show::Picture,
                labels: None,
            })
        })
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.target.texture().width(), self.target.texture().height()]
    }

    /// Draws a frame, and waits until the GPU has finished it.
    ///
    /// # Errors
    /// As [`Renderer::draw`], and if the frame has another size or wgpu reports a failure.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        state: &SceneState,
        frame: &FrameDesc,
    ) -> Result<()> {
        let size = self.size();
        ensure!(frame.size == size, "size must be the target's, {size:?}, got {:?}", frame.size);
        let labels = self.labels.as_ref().map(|labels| &labels.target);
        let draw = || renderer.draw_labelled(state, frame, &self.target, labels);
        gpu::catch_errors(&self.device, draw)?;
        self.shown = frame.show;
        unless_lost(&self.device, || self.wait())?
    }

    /// The last frame, as 8-bit sRGB or, from an `Rgba32Float` target, as float RGB. A float frame
    /// of [`DebugView::Position`] has NaN where no water is drawn.
    ///
    /// # Errors
    /// If the device is lost.
    pub fn read_back(&mut self) -> Result<DynamicImage> {
        let bytes = unless_lost(&self.device, || self.read_bytes())??;
        let ([width, height], format) = (self.size(), self.target.texture().format());
        let image = if format == TextureFormat::Rgba32Float {
            let positions = self.shown == Show::Signal(DebugView::Position);
            let rgb = bytes.chunks_exact(16).flat_map(|texel| {
                let [r, g, b, alpha]: [f32; 4] = bytemuck::pod_read_unaligned(texel);
                if positions && alpha == 0.0 { [f32::NAN; 3] } else { [r, g, b] }
            });
            ImageBuffer::from_raw(width, height, rgb.collect()).map(DynamicImage::ImageRgb32F)
        } else {
            let order = match format.remove_srgb_suffix() {
                TextureFormat::Bgra8Unorm => [2, 1, 0],
                _ => [0, 1, 2],
            };
            let rgb = bytes.chunks_exact(4).flat_map(|texel| order.map(|channel| texel[channel]));
            ImageBuffer::from_raw(width, height, rgb.collect()).map(DynamicImage::ImageRgb8)
        };
        image.ok_or_else(|| Error::gpu("the GPU gave back too few pixels"))
    }

    /// What each pixel of the last frame shows, and how far along the line of sight that is in
    /// metres, row by row. The sky is infinitely far, and a body's label is its place in the scene.
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// If the device is lost, or the target is not [labelled](Self::labelled).
    pub fn read_labels(&mut self, view: &View) -> Result<Vec<(Label, f32)>> {
        let labels =
            self.labels.as_ref().ok_or_else(|| Error::invalid("target must be labelled"))?;
        let bytes = unless_lost(&self.device, || labels.read_bytes())??;
        let from_clip = view.projection.inverse();
        let pixels = bytes.chunks_exact(8).map(|texel| {
            let (label, depth) = Label::of_texel(bytemuck::pod_read_unaligned(texel));
            let depth = if view.is_reversed_z() { depth } else { 1.0 - depth };
            let distance = -from_clip.project_point3(Vec3::Z * depth).z;
            (label, if label == Label::Sky { f32::INFINITY } else { distance })
        });
        Ok(pixels.collect())
    }

    fn wait(&self) -> Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map(drop).map_err(Error::gpu)
    }

    /// The texture's rows, without padding.
    fn read_bytes(&self) -> Result<Vec<u8>> {
        let texture = self.target.texture();
        let mut bytes = Vec::with_capacity(self.row_bytes * texture.height() as usize);
        for top in (0..texture.height()).step_by(ROWS_PER_COPY as usize) {
            let height = ROWS_PER_COPY.min(texture.height() - top);
            let origin = wgpu::Origin3d { y: top, ..wgpu::Origin3d::ZERO };
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(self.stride),
                ..Default::default()
            };
            let mut encoder = self.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer: &self.staging, layout },
                wgpu::Extent3d { height, ..texture.size() },
            );
            let (sender, mapped) = channel();
            encoder.map_buffer_on_submit(&self.staging, wgpu::MapMode::Read, .., move |outcome| {
                sender.send(outcome).ok();
            });
            self.queue.submit([encoder.finish()]);
            self.wait()?;
            let mapped = mapped.recv().map_err(Error::gpu)?.map_err(Error::gpu);
            mapped.map_err(|error| error.context("cannot read the picture back from the GPU"))?;
            let rows = self.staging.get_mapped_range(..).map_err(Error::gpu)?;
            for row in rows.chunks(self.stride as usize).take(height as usize) {
                bytes.extend_from_slice(&row[..self.row_bytes]);
            }
            drop(rows);
            self.staging.unmap();
        }
        Ok(bytes)
    }
}
