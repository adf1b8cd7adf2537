//! Records a plan's commands into draw lists and compute lists.

use super::pipelines::NO_VERTICES;
use super::{Executor, Resource, device};
use crate::Result;
use godot::classes::rendering_device::{DrawFlags, UniformType};
use godot::classes::{FramebufferCacheRd, RdUniform, RenderingDevice};
use godot::prelude::*;
use wave_render::plan::{Bindings, Command, Draw, GroupEntry, LoadOp};
use wave_render::types::{BindingType, BufferBindingType};

/// What a pass draws to.
#[derive(Clone, Copy, Default)]
pub struct Attachments<'a> {
    pub colours: &'a [Rid],
    pub depth: Option<Rid>,
    /// The part to draw in, where a draw names none.
    pub viewport: Option<[u32; 4]>,
}

fn framebuffer(textures: impl IntoIterator<Item = Rid>) -> Rid {
    FramebufferCacheRd::get_cache_multipass(&textures.into_iter().collect(), &Array::new(), 1)
}

fn region(viewport: Option<[u32; 4]>) -> Rect2 {
    let [x, y, width, height] = viewport.unwrap_or_default().map(|pixels| pixels as f32);
    Rect2::from_components(x, y, width, height)
}

pub fn uniform(kind: UniformType, binding: u32, resources: &[Rid]) -> Gd<RdUniform> {
    let mut uniform = RdUniform::new_gd();
    uniform.set_uniform_type(kind);
    uniform.set_binding(binding as i32);
    resources.iter().for_each(|&rid| uniform.add_id(rid));
    uniform
}

/// Fills a colour attachment, or a part of it, with zeros.
pub fn clear(texture: Rid, viewport: Option<[u32; 4]>) {
    let (mut device, zeros) = (device(), PackedColorArray::from([Color::TRANSPARENT_BLACK]));
    let list = device.draw_list_begin_ex(framebuffer([texture])).region(region(viewport));
    list.draw_flags(DrawFlags::CLEAR_COLOR_0).clear_color_values(&zeros).done();
    device.draw_list_end();
}

impl Executor {
    /// Runs passes.
    pub fn run(&mut self, commands: &[Command]) -> Result {
        for pass in commands.split(|command| *command == Command::End) {
            if let [Command::BeginRender { colour: Some((view, load)), .. }, draws @ ..] = pass {
                let colours = &[self.rid(*view)?];
                if *load != LoadOp::Load {
                    clear(colours[0], None);
                }
                self.draw(draws, Attachments { colours, ..Default::default() })?;
            }
            for command in pass {
                let Command::Dispatch(dispatch) = command else { continue };
                let device = &mut device();
                let pipeline = self.pipeline(dispatch.bindings.pipeline)?.for_format(device, 0)?;
                let sets = self.uniform_sets(device, dispatch.bindings)?;
                // Godot puts barriers between lists.
                let list = device.compute_list_begin();
                device.compute_list_bind_compute_pipeline(list, pipeline);
                sets.into_iter().for_each(|(index, set)| {
                    device.compute_list_bind_uniform_set(list, set, index)
                });
                device.compute_list_dispatch(
                    list,
                    dispatch.workgroups[0],
                    dispatch.workgroups[1],
                    1,
                );
                device.compute_list_end();
            }
        }
        Ok(())
    }

    /// Draws over what the attachments hold.
    pub fn draw(&mut self, commands: &[Command], to: Attachments) -> Result {
        let (device, mut open) = (&mut device(), None);
        let mut draw = |command: &Command| {
            let Command::Draw(draw) = command else { return Ok(()) };
            // A list has one viewport, and only the attachments that its shaders write.
            let targets =
                self.pipeline(draw.bindings.pipeline)?.render.iter().flat_map(|it| &it.targets);
            let written =
                targets.zip(to.colours).filter(|(target, _)| !target.write_mask.is_empty());
            let wanted = (
                framebuffer(written.map(|pair| *pair.1).chain(to.depth)),
                draw.viewport.or(to.viewport),
            );
            let list = match open {
                Some((current, list)) if current == wanted => list,
                _ => {
                    open.take().inspect(|_| device.draw_list_end());
                    open.insert((
                        wanted,
                        device.draw_list_begin_ex(wanted.0).region(region(wanted.1)).done(),
                    ))
                    .1
                }
            };
            self.record(device, (list, wanted.0), draw)
        };
        let outcome = commands.iter().try_for_each(&mut draw);
        open.inspect(|_| device.draw_list_end());
        outcome
    }

    fn record(
        &mut self,
        device: &mut RenderingDevice,
        (list, framebuffer): (i64, Rid),
        draw: &Draw,
    ) -> Result {
        let (format, pipeline) =
            (device.framebuffer_get_format(framebuffer), self.pipeline(draw.bindings.pipeline)?);
        let (rid, vertex_format) = (pipeline.for_format(device, format)?, pipeline.vertex_format);
        device.draw_list_bind_render_pipeline(list, rid);
        for (index, set) in self.uniform_sets(device, draw.bindings)? {
            device.draw_list_bind_uniform_set(list, set, index);
        }
        if vertex_format != NO_VERTICES {
            let (mut buffers, mut offsets) = (Array::new(), PackedInt64Array::new());
            for &(id, offset) in draw.vertex_buffers.iter().filter(|buffer| buffer.0 != 0) {
                buffers.push(self.buffer(id)?.bound(device, 0..0));
                offsets.push(offset as i64);
            }
            device
                .draw_list_bind_vertex_buffers_format_ex(list, vertex_format, 1, &buffers)
                .offsets(&offsets)
                .done();
        }
        match draw.indices {
            Some((id, _)) => {
                let indices = self.buffer(id)?.indices(device, draw.count);
                device.draw_list_bind_index_array(list, indices);
                device.draw_list_draw(list, true, draw.instances);
            }
            None => device
                .draw_list_draw_ex(list, false, draw.instances)
                .procedural_vertex_count(draw.count)
                .done(),
        }
        Ok(())
    }

    /// Each set that the pipeline uses, with its index.
    fn uniform_sets(
        &mut self,
        device: &mut RenderingDevice,
        bindings: Bindings,
    ) -> Result<Vec<(u32, Rid)>> {
        let mut sets = Vec::new();
        for (index, group) in (0..).zip(bindings.groups) {
            let pipeline = self.pipeline(bindings.pipeline)?;
            let slots = pipeline.slots.iter().filter(|slot| slot.group == index);
            let (shader, used) = (pipeline.shader, Vec::from_iter(slots.map(|slot| slot.layout)));
            if used.is_empty() {
                continue;
            }
            let is_dynamic = used.iter().any(|layout| layout.ty.has_dynamic_offset());
            let key =
                (bindings.pipeline, group, if is_dynamic { bindings.dynamic_offset } else { 0 });
            if !self.sets.get(&key).is_some_and(|&set| device.uniform_set_is_valid(set)) {
                let Resource::Group(entries) = self.resource(group)? else {
                    return Err(super::mismatch());
                };
                let mut entries = entries.clone();
                entries.retain(|entry| {
                    used.iter().any(|layout| layout.binding == entry.layout.binding)
                });
                let uniforms = entries.iter().map(|entry| self.uniform(device, entry, key.2));
                let uniforms = uniforms.collect::<Result<_>>()?;
                self.sets.insert(key, device.uniform_set_create(&uniforms, shader, index));
            }
            sets.push((index, self.sets[&key]));
        }
        Ok(sets)
    }

    fn uniform(
        &mut self,
        device: &mut RenderingDevice,
        entry: &GroupEntry,
        dynamic: u32,
    ) -> Result<Gd<RdUniform>> {
        let (kind, rid) = match entry.layout.ty {
            BindingType::Buffer { ty, has_dynamic_offset, .. } => {
                let start =
                    entry.bytes[0] as usize + if has_dynamic_offset { dynamic as usize } else { 0 };
                let is_uniform = ty == BufferBindingType::Uniform;
                let kind = if is_uniform {
                    UniformType::UNIFORM_BUFFER
                } else {
                    UniformType::STORAGE_BUFFER
                };
                (
                    kind,
                    self.buffer(entry.resource)?
                        .bound(device, start..start + entry.bytes[1] as usize),
                )
            }
            BindingType::Sampler(_) => (UniformType::SAMPLER, self.rid(entry.resource)?),
            BindingType::StorageTexture { .. } => (UniformType::IMAGE, self.rid(entry.resource)?),
            _ => (UniformType::TEXTURE, self.rid(entry.resource)?),
        };
        Ok(uniform(kind, entry.layout.binding, &[rid]))
    }
}
