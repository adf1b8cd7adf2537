//! A plan's resources, uploads and commands as C has them. What they point to is put in an arena.

use super::camera::Clip;
use super::pipeline::{self, c_string, kind, stages};
use crate::commands::*;
use crate::status::Result;
use crate::textures::{format_constant, wave_texture};
use bumpalo::Bump;
use wave_render::plan::{
    Command, Creation, Destination, GroupEntry, Id, LoadOp, SamplerDesc, TextureDesc, ViewDesc,
};
use wave_render::translate::Language;
use wave_render::types::{
    AddressMode, BufferUsages, IndexFormat, TextureDimension, TextureUsages, TextureViewDimension,
};

const NOTHING: wave_arguments = wave_arguments { pipeline: std::ptr::null() };

pub fn destroy(id: Id) -> wave_command {
    wave_command { kind: WAVE_DESTROY, id, with: NOTHING }
}

pub fn import(id: Id, host_texture: wave_texture) -> wave_command {
    wave_command { kind: WAVE_IMPORT_TEXTURE, id, with: wave_arguments { host_texture } }
}

pub fn creation(
    id: Id,
    creation: &Creation,
    (language, clip): (Language, Clip),
    arena: &Bump,
) -> Result<wave_command> {
    let (kind, with) = match creation {
        &Creation::Buffer(bytes, usage) => {
            let usage = flags([
                (usage.contains(BufferUsages::VERTEX), WAVE_USAGE_VERTEX),
                (usage.contains(BufferUsages::INDEX), WAVE_USAGE_INDEX),
                (usage.contains(BufferUsages::UNIFORM), WAVE_USAGE_UNIFORM),
                (usage.contains(BufferUsages::STORAGE), WAVE_USAGE_STORAGE),
            ]);
            (WAVE_CREATE_BUFFER, wave_arguments { buffer: wave_buffer_desc { bytes, usage } })
        }
        Creation::Texture(desc) => (WAVE_CREATE_TEXTURE, wave_arguments { texture: texture(desc) }),
        Creation::View(desc) => (WAVE_CREATE_VIEW, wave_arguments { view: view(desc) }),
        &Creation::Sampler(desc) => {
            (WAVE_CREATE_SAMPLER, wave_arguments { sampler: sampler(desc) })
        }
        Creation::Group(entries) => {
            let entries = arena.alloc_slice_fill_iter(entries.iter().map(entry));
            let group = wave_group_desc { entries: entries.as_ptr(), count: entries.len() };
            (WAVE_CREATE_GROUP, wave_arguments { group })
        }
        Creation::Pipeline(desc) => {
            let pipeline = arena.alloc(pipeline::encode(desc, language, clip, arena)?);
            (WAVE_CREATE_PIPELINE, wave_arguments { pipeline })
        }
    };
    Ok(wave_command { kind, id, with })
}

fn flags<const N: usize>(all: [(bool, u32); N]) -> u32 {
    all.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum()
}

fn texture(desc: &TextureDesc) -> wave_texture_desc {
    let depth = desc.size.depth_or_array_layers;
    wave_texture_desc {
        format: format_constant(desc.format),
        dimension: match desc.dimension {
            TextureDimension::D3 => WAVE_DIMENSION_3D,
            _ if depth > 1 => WAVE_DIMENSION_2D_ARRAY,
            _ => WAVE_DIMENSION_2D,
        },
        width: desc.size.width,
        height: desc.size.height,
        depth,
        levels: desc.mip_level_count,
        usage: flags([
            (desc.usage.contains(TextureUsages::STORAGE_BINDING), WAVE_USAGE_STORAGE),
            (desc.usage.contains(TextureUsages::RENDER_ATTACHMENT), WAVE_USAGE_ATTACHMENT),
        ]),
    }
}

fn view(desc: &ViewDesc) -> wave_view_desc {
    wave_view_desc {
        texture: desc.texture,
        dimension: match desc.dimension {
            TextureViewDimension::D2Array => WAVE_DIMENSION_2D_ARRAY,
            TextureViewDimension::D3 => WAVE_DIMENSION_3D,
            TextureViewDimension::Cube => WAVE_DIMENSION_CUBE,
            _ => WAVE_DIMENSION_2D,
        },
        first_level: desc.levels.start,
        levels: desc.levels.len() as u32,
        first_layer: desc.layers.start,
        layers: desc.layers.len() as u32,
    }
}

fn sampler(desc: SamplerDesc) -> wave_sampler_desc {
    let repeats = match desc {
        SamplerDesc::Linear(modes) => modes.map(|mode| (mode == AddressMode::Repeat).into()),
        _ => [0; 2],
    };
    let (is_linear, compares) = (desc != SamplerDesc::Nearest, desc == SamplerDesc::Comparison);
    wave_sampler_desc { is_linear: is_linear.into(), compares: compares.into(), repeats }
}

fn entry(
    &GroupEntry { layout, resource, bytes: [offset, bytes] }: &GroupEntry,
) -> wave_group_entry {
    wave_group_entry {
        binding: layout.binding,
        kind: kind(&layout),
        stages: stages(&layout),
        resource,
        offset,
        bytes,
    }
}

pub fn write((destination, bytes): (Destination, &[u8])) -> wave_command {
    let write =
        wave_write { data: bytes.as_ptr().cast(), bytes: bytes.len(), ..Default::default() };
    let (kind, id, write) = match destination {
        Destination::Buffer(id, offset) => (WAVE_WRITE_BUFFER, id, wave_write { offset, ..write }),
        Destination::Texture { id, level, first, size } => {
            (WAVE_WRITE_TEXTURE, id, wave_write { level, first, extent: size, ..write })
        }
    };
    wave_command { kind, id, with: wave_arguments { write } }
}

pub fn command(command: &Command, arena: &Bump) -> wave_command {
    let pass = |name, loads: bool| wave_arguments {
        pass: wave_pass { name: c_string(name, arena), loads: loads.into() },
    };
    let (kind, id, with) = match *command {
        Command::BeginRender { name, colour: Some((view, load)), depth: None } => {
            (WAVE_BEGIN_RENDER, view, pass(name, load == LoadOp::Load))
        }
        Command::BeginCompute(name) => (WAVE_BEGIN_COMPUTE, 0, pass(name, false)),
        Command::End => (WAVE_END_PASS, 0, NOTHING),
        Command::Draw(
            draw @ wave_render::plan::Draw {
                vertex_buffers: [(vertex_buffer, vertex_offset), (0, _)],
                indices: None | Some((_, IndexFormat::Uint16)),
                first_instance: 0,
                ..
            },
        ) => {
            let arguments = wave_draw {
                groups: draw.bindings.groups,
                dynamic_offset: draw.bindings.dynamic_offset,
                vertex_buffer,
                vertex_offset,
                index_buffer: draw.indices.map_or(0, |(buffer, _)| buffer),
                count: draw.count,
                instances: draw.instances,
                viewport: draw.viewport.unwrap_or_default(),
            };
            (WAVE_DRAW, draw.bindings.pipeline, wave_arguments { draw: arguments })
        }
        Command::Dispatch(each) => {
            let dispatch = wave_dispatch {
                groups: each.bindings.groups,
                dynamic_offset: each.bindings.dynamic_offset,
                workgroups: each.workgroups,
                is_independent: each.is_independent.into(),
            };
            (WAVE_DISPATCH, each.bindings.pipeline, wave_arguments { dispatch })
        }
        other => unreachable!("only the stage records {other:?}"),
    };
    wave_command { kind, id, with }
}
