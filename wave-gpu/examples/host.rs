//! A minimal host renderer: it clears a frame to sky blue, draws the water into it, and saves
//! `host.png`. Your engine's opaque pass goes where the clear is.

use std::error::Error;

use glam::dvec3;
use wave_core::look::{Look, Tier};
use wave_core::{Sea, SeaDesc};
use wave_gpu::{Host, Target, View, WaterRenderer};
use wgpu::{LoadOp, TextureFormat, TextureUsages};

const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 640, height: 360, depth_or_array_layers: 1 };

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    [colour, depth]: [&wgpu::Texture; 2],
    (load_colour, load_depth): (LoadOp<wgpu::Color>, LoadOp<f32>),
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &colour.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: load_colour, ..Default::default() },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.create_view(&Default::default()),
            depth_ops: Some(wgpu::Operations { load: load_depth, ..Default::default() }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

fn render() -> Result<image::RgbaImage, Box<dyn Error>> {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let [colour, depth] =
        [TextureFormat::Rgba8UnormSrgb, TextureFormat::Depth32Float].map(|format| {
            // The water reads both, so they need TEXTURE_BINDING.
            let usage = TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_SRC;
            let (label, dimension, view_formats) = (None, wgpu::TextureDimension::D2, &[]);
            device.create_texture(&wgpu::TextureDescriptor {
                label,
                size: SIZE,
                mip_level_count: 1,
                sample_count: 1,
                dimension,
                format,
                usage,
                view_formats,
            })
        });

    // Once.
    let sea = Sea::new(&SeaDesc::from_wind(9.0))?;
    let mut water =
        WaterRenderer::new(&device, Target::new(colour.format(), depth.format()), Tier::Medium)?;

    // Every frame.
    let view = View::look_at(dvec3(0.0, 6.0, 25.0), dvec3(0.0, 1.0, 0.0), 50.0, 16.0 / 9.0)?;
    let mut encoder = device.create_command_encoder(&Default::default());
    let sky = LoadOp::Clear(wgpu::Color { r: 0.45, g: 0.6, b: 0.8, a: 1.0 });
    drop(begin_pass(&mut encoder, [&colour, &depth], (sky, LoadOp::Clear(0.0))));
    water.prepare(
        &queue,
        &mut encoder,
        &sea.at(12.5)?,
        &view,
        &Look::default(),
        &Host::new(&colour, &depth),
    )?;
    water.draw(&mut begin_pass(&mut encoder, [&colour, &depth], (LoadOp::Load, LoadOp::Load)));

    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (4 * SIZE.width * SIZE.height).into(),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE.width), ..Default::default() };
    encoder.copy_texture_to_buffer(
        colour.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        SIZE,
    );
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let bytes = buffer.get_mapped_range(..)?.to_vec();
    Ok(image::RgbaImage::from_raw(SIZE.width, SIZE.height, bytes).ok_or("too few bytes")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(render()?.save("host.png")?)
}

#[test]
fn the_sea_is_darker_than_the_sky_and_blue() {
    let picture = render().unwrap();
    let ([sky_red, ..], [red, _, blue, _]) = (picture[(600, 10)].0, picture[(600, 340)].0);
    assert!(red < sky_red / 2 && blue > red, "{red} {blue}");
}
