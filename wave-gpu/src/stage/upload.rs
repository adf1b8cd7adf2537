//! Checks a model and copies it to the GPU.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;
use wave_core::model::{Alpha, Model, Part, Texture, Vertex};

use crate::error::{Error, check};
use crate::gpu::{self, BufferUsages};

gpu::bind_group! {
    /// Group 1 of `models.wgsl`.
    pub struct MaterialBindings {
        material: gpu::uniform("Material"),
        picture: gpu::TEXTURE_2D,
    }
}

/// A blended texel with this much alpha is drawn as opaque, so that it writes depth and casts a shadow.
/// Exporters often mark leaves, and even whole opaque models, as blended.
const NEARLY_OPAQUE: f32 = 0.98;

/// Position, normal, texture coordinates and colour.
pub type Corner = [f32; 11];

pub struct GpuPart {
    pub corners: gpu::Buffer,
    pub indices: gpu::Buffer,
    pub index_count: u32,
    pub material: gpu::BindGroup,
    /// Whether any of it may be opaque.
    pub has_opaque: bool,
    pub has_blended: bool,
    /// Whether some of its texels are left out of the opaque pass.
    pub is_cut: bool,
    /// Whether the G-buffer has room for its material, which is neither metal nor glowing.
    pub fits_g_buffer: bool,
}

impl GpuPart {
    /// Draws this many instances, with the pipeline and the group 1 that are bound.
    pub fn draw(&self, pass: &mut gpu::Pass, instances: usize) {
        pass.set_vertex_buffer(0, &self.corners, 0);
        let indices = (&self.indices, gpu::IndexFormat::Uint32);
        pass.draw_indexed(indices, self.index_count, instances as u32);
    }
}

pub struct GpuModel {
    pub parts: Vec<GpuPart>,
    /// Of the sphere about its origin that holds it, in metres.
    pub radius: f32,
}

pub fn upload(
    device: &gpu::Device,
    limits: &wgpu::Limits,
    model: &Model,
) -> Result<GpuModel, Error> {
    model.parts.iter().try_for_each(|part| validate(part, limits))?;
    let buffer = |contents: &[u8], usage| gpu::buffer_with(device, contents, usage);
    let white = Arc::new(Texture::new([1, 1], vec![255; 4]));
    let mut pictures = HashMap::new();
    let parts = model.parts.iter().filter(|part| !part.indices.is_empty()).map(|part| {
        let material = &part.material;
        let texture = material.texture.as_ref().unwrap_or(&white);
        let picture =
            pictures.entry(Arc::as_ptr(texture)).or_insert_with(|| upload_texture(device, texture));
        let (cutoff, opacity) = match material.alpha {
            Alpha::Mask { cutoff } => (cutoff, 1.0),
            Alpha::Blend { opacity } => (NEARLY_OPAQUE, opacity),
            _ => (0.0, 1.0),
        };
        let numbers = [
            &material.colour[..],
            &[material.roughness],
            &material.emission,
            &[material.metallic, material.translucency, cutoff, opacity, 0.0],
        ];
        let uniform = buffer(bytemuck::cast_slice(&numbers.concat()), BufferUsages::UNIFORM);
        let bindings = MaterialBindings { material: &uniform, picture: &*picture };
        let corners: Vec<Corner> = part.vertices.iter().map(corner).collect();
        GpuPart {
            corners: buffer(bytemuck::cast_slice(&corners), BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(&part.indices), BufferUsages::INDEX),
            index_count: part.indices.len() as u32,
            material: bindings.bind(device, &MaterialBindings::layout()),
            has_opaque: opacity >= NEARLY_OPAQUE,
            has_blended: matches!(material.alpha, Alpha::Blend { .. }),
            is_cut: cutoff > 0.0,
            fits_g_buffer: material.metallic == 0.0 && material.emission == [0.0; 3],
        }
    });
    let vertices = model.parts.iter().flat_map(|part| &part.vertices);
    let radius = vertices.map(|vertex| Vec3::from(vertex.position).length()).fold(0.0, f32::max);
    Ok(GpuModel { parts: parts.collect(), radius })
}

fn corner(vertex: &Vertex) -> Corner {
    let Vertex { position: [x, y, z], normal: [i, j, k], uv: [u, v], colour: [r, g, b], .. } =
        *vertex;
    [x, y, z, i, j, k, u, v, r, g, b]
}

fn validate(part: &Part, limits: &wgpu::Limits) -> Result<(), Error> {
    let all = |setting, values: &[f32], low, high| {
        values.iter().try_for_each(|&value| check(setting, value, low..=high, ""))
    };
    let room = limits.max_buffer_size.min(u32::MAX.into());
    let most_vertices = room / size_of::<Corner>() as u64;
    check("vertices", part.vertices.len() as u64, 0..=most_vertices, "in number")?;
    check("indices", part.indices.len() as u64, 0..=room / 4, "in number")?;
    let dangling = part.indices.iter().any(|&index| index as usize >= part.vertices.len());
    if dangling || !part.indices.len().is_multiple_of(3) {
        return Err(Error::new("indices", "must come in threes and name vertices of their part"));
    }
    for vertex in &part.vertices {
        all("position", &vertex.position, -1e7, 1e7)?;
        all("normal", &vertex.normal, -2.0, 2.0)?;
        all("uv", &vertex.uv, -1e7, 1e7)?;
        all("colour", &vertex.colour, 0.0, 1.0)?;
    }
    let material = &part.material;
    all("colour", &material.colour, 0.0, 1.0)?;
    all("roughness", &[material.roughness], 0.0, 1.0)?;
    all("metallic", &[material.metallic], 0.0, 1.0)?;
    all("translucency", &[material.translucency], 0.0, 1.0)?;
    all("emission", &material.emission, 0.0, 1000.0)?;
    if let Alpha::Mask { cutoff: value } | Alpha::Blend { opacity: value } = material.alpha {
        all("alpha", &[value], 0.0, 1.0)?;
    }
    material.texture.iter().try_for_each(|texture| check_texture(texture, limits))
}

pub fn check_texture(texture: &Texture, limits: &wgpu::Limits) -> Result<(), Error> {
    for side in texture.size {
        check("texture", side, 1..=limits.max_texture_dimension_2d, "texels a side")?;
    }
    if texture.rgba.len() as u64 != 4 * texture.size.map(u64::from).iter().product::<u64>() {
        return Err(Error::new("texture", "must have four bytes for each texel"));
    }
    Ok(())
}

pub fn upload_texture(device: &gpu::Device, texture: &Texture) -> gpu::TextureView {
    let mut descriptor =
        gpu::texture_desc("model", texture.size, gpu::TextureFormat::Rgba8UnormSrgb);
    descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
    let mut levels = texture.rgba.clone();
    let (mut start, mut size) = (0, texture.size.map(|side| side as usize));
    for _ in 1..descriptor.mip_level_count {
        let next = halve(&levels[start..], size);
        (start, size) = (levels.len(), size.map(|side| (side / 2).max(1)));
        levels.extend(next);
    }
    gpu::texture_with(device, &descriptor, &levels)
}

/// Averages squares, which is near enough to averaging light.
fn halve(rgba: &[u8], [width, height]: [usize; 2]) -> Vec<u8> {
    let mut half = Vec::with_capacity(rgba.len() / 4);
    for y in 0..(height / 2).max(1) {
        let rows = [2 * y, (2 * y + 1).min(height - 1)].map(|row| &rgba[4 * width * row..]);
        for x in 0..(width / 2).max(1) {
            let (left, right) = (8 * x, 4 * (2 * x + 1).min(width - 1));
            for channel in 0..4 {
                let square = |row: &[u8], column: usize| f32::from(row[column + channel]).powi(2);
                let pair = |row| square(row, left) + square(row, right);
                half.push(((pair(rows[0]) + pair(rows[1])) / 4.0).sqrt().round() as u8);
            }
        }
    }
    half
}
