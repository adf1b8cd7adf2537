//! A stage on a device with WebGL2's limits, and texture readback.

use glam::Vec4;
use wave_gpu::Error;
use wave_gpu::stage::{Frame, Stage};
use wgpu::TextureFormat;

pub struct StageHarness {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub stage: Stage,
    format: TextureFormat,
}

/// Texels as stored, with bytes scaled to run from 0 to 1.
pub struct Picture {
    pub width: usize,
    pub texels: Vec<Vec4>,
}

impl Picture {
    /// The texel at a UV.
    pub fn at(&self, u: f32, v: f32) -> Vec4 {
        let row = (v * (self.texels.len() / self.width) as f32) as usize;
        self.texels[row * self.width + (u * self.width as f32) as usize]
    }

    /// The mean over the texels of the largest difference in a channel.
    pub fn difference(&self, other: &Self) -> f32 {
        let pairs = self.texels.iter().zip(&other.texels);
        pairs.map(|(a, b)| (a - b).abs().max_element()).sum::<f32>() / self.texels.len() as f32
    }
}

impl StageHarness {
    pub fn new(backends: wgpu::Backends, format: TextureFormat) -> Self {
        let (device, queue) = open_device(backends, wgpu::Limits::downlevel_webgl2_defaults());
        Self { stage: Stage::new(&device, format).unwrap(), device, queue, format }
    }

    pub fn render(&mut self, frame: &Frame) -> Result<Picture, Error> {
        let target =
            attachment(&self.device, frame.size.map(|side| side.clamp(1, 2048)), self.format, 1);
        let view = target.create_view(&Default::default());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.stage.render(&self.device, &self.queue, &mut encoder, frame, &view)?;
        self.queue.submit([encoder.finish()]);
        Ok(self.read(&view))
    }

    pub fn read(&self, view: &wgpu::TextureView) -> Picture {
        read(&self.device, &self.queue, view.texture())
    }
}

/// A texture to draw into and to read.
pub fn attachment(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: TextureFormat,
    sample_count: u32,
) -> wgpu::Texture {
    let mut usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
    usage.set(wgpu::TextureUsages::COPY_SRC, sample_count == 1 && !format.has_depth_aspect());
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}

pub fn open_device(
    backends: wgpu::Backends,
    required_limits: wgpu::Limits,
) -> (wgpu::Device, wgpu::Queue) {
    let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
    // Line numbers in long shaders are slow to find, and Vulkan's layers are slow to run. wgpu's own
    // validation stays on.
    let flags = defaults.flags - wgpu::InstanceFlags::DEBUG - wgpu::InstanceFlags::VALIDATION;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, ..defaults });
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
        .unwrap_or_else(|error| panic!("these tests need a {backends:?} adapter: {error}"));
    let request = adapter.request_device(&wgpu::DeviceDescriptor {
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        required_limits,
        ..Default::default()
    });
    pollster::block_on(request).unwrap()
}

/// Reads 8-bit, half-float or float channels.
pub fn read(device: &wgpu::Device, queue: &wgpu::Queue, texture: &wgpu::Texture) -> Picture {
    let texel = texture.format().block_copy_size(None).unwrap();
    let row = (texel * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (row * texture.height()).into(),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();

    let width = texture.width() as usize;
    let channels = usize::from(texture.format().components());
    let channel = |bytes: &[u8], i: usize| match texel as usize / channels {
        _ if i >= channels => 0.0,
        1 => f32::from(bytes[i]) / 255.0,
        4 => bytemuck::pod_read_unaligned(&bytes[4 * i..][..4]),
        _ => half::f16::from_le_bytes([bytes[2 * i], bytes[2 * i + 1]]).to_f32(),
    };
    let bytes = buffer.get_mapped_range(..).unwrap();
    let texels = bytes.chunks(row as usize).flat_map(|row| row.chunks(texel as usize).take(width));
    let texels = texels.map(|bytes| Vec4::from([0, 1, 2, 3].map(|i| channel(bytes, i))));
    Picture { width, texels: texels.collect() }
}
