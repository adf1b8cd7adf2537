//! A back end for `RenderingDevice`, as `docs/back-ends.md` describes one. Use it on the render thread.

mod buffers;
mod commands;
mod formats;
mod pipelines;
mod textures;

pub use commands::{Attachments, clear, uniform};
pub use formats::samples;
pub use textures::{Texture, sampler};

use crate::Result;
use buffers::Buffer;
use godot::classes::rendering_device::Limit;
use godot::classes::{RenderingDevice, RenderingServer};
use godot::prelude::*;
use pipelines::Pipeline;
use std::collections::HashMap;
use wave_render::plan::{self, Capabilities, Creation, Destination, GroupEntry, Id, Writes};
use wave_render::types::TextureViewDimension;

pub fn device() -> Gd<RenderingDevice> {
    RenderingServer::singleton().get_rendering_device().expect("only Forward+ and Mobile come here")
}

enum Resource {
    Buffer(Buffer),
    Texture(Texture),
    Imported(Texture),
    /// A sampler, or a view of part of a texture.
    Owned(Rid),
    /// A view of a whole texture, which is that texture.
    Whole(Rid),
    Group(Vec<GroupEntry>),
    Pipeline(Pipeline),
}

fn mismatch() -> Box<dyn std::error::Error> {
    "the plan names a resource that has not been made".into()
}

pub struct Executor {
    pub plan: plan::Device,
    resources: HashMap<Id, Resource>,
    /// By pipeline, group and dynamic offset.
    sets: HashMap<(Id, Id, u32), Rid>,
    writes: Writes,
}

impl Executor {
    pub fn new() -> Self {
        let mut capabilities = Capabilities::default();
        capabilities.compute = true;
        capabilities.max_texture_size = device().limit_get(Limit::MAX_TEXTURE_SIZE_2D) as u32;
        let (resources, sets, writes) = Default::default();
        Self { plan: plan::Device::new(capabilities), resources, sets, writes }
    }

    /// One of Godot's textures, for the plan.
    pub fn import(&mut self, rid: Rid) -> Result<plan::Texture> {
        let texture = Texture::imported(&mut device(), rid)?;
        let planned = self.plan.import_texture(texture.desc);
        self.resources.insert(planned.handle.id(), Resource::Imported(texture));
        Ok(planned)
    }

    /// Makes the resources that have been planned, and uploads to them.
    pub fn prepare(&mut self) -> Result {
        let device = &mut device();
        let creations = self.plan.take_creations();
        let arrays = Vec::from_iter(creations.iter().filter_map(|(_, creation)| match creation {
            Creation::View(view) if view.dimension == TextureViewDimension::D2Array => {
                Some(view.texture)
            }
            _ => None,
        }));
        for (id, creation) in creations {
            let resource = match creation {
                Creation::Buffer(size, usage) => {
                    Resource::Buffer(Buffer::new(device, size as u32, usage))
                }
                Creation::Texture(desc) => {
                    Resource::Texture(Texture::new(device, desc, arrays.contains(&id))?)
                }
                Creation::View(view) => {
                    let texture = self.texture(view.texture)?;
                    texture
                        .slice(device, &view)
                        .map_or(Resource::Whole(texture.rid), Resource::Owned)
                }
                Creation::Sampler(desc) => Resource::Owned(sampler(device, desc)),
                Creation::Group(entries) => Resource::Group(entries),
                Creation::Pipeline(pipeline) => {
                    Resource::Pipeline(Pipeline::new(device, *pipeline)?)
                }
            };
            self.resources.insert(id, resource);
        }
        let mut writes = std::mem::take(&mut self.writes);
        self.plan.take_writes(&mut writes);
        for (destination, bytes) in writes.iter() {
            match destination {
                Destination::Buffer(id, offset) => {
                    self.buffer(id)?.write(device, offset as usize, bytes)
                }
                Destination::Texture { id, level, first, size } => {
                    self.texture(id)?.write(device, (level, first), size[2], bytes);
                }
            }
        }
        self.writes = writes;
        Ok(())
    }

    /// Frees what the plan has released. Call it when all that was planned has been recorded.
    pub fn release(&mut self) {
        self.plan.take_released().into_iter().for_each(|id| self.free(id));
    }

    /// Godot frees whatever depends on a resource with it, and waits for the GPU itself.
    fn free(&mut self, id: Id) {
        let device = &mut device();
        let rids = match self.resources.remove(&id) {
            Some(Resource::Buffer(buffer)) => buffer.rids(),
            Some(Resource::Texture(Texture { rid, .. }) | Resource::Owned(rid)) => vec![rid],
            Some(Resource::Pipeline(pipeline)) => vec![pipeline.shader],
            _ => Vec::new(),
        };
        for (_, set) in self.sets.extract_if(|key, _| key.0 == id || key.1 == id) {
            if device.uniform_set_is_valid(set) {
                device.free_rid(set);
            }
        }
        rids.into_iter().for_each(|rid| device.free_rid(rid));
    }

    fn resource(&mut self, id: Id) -> Result<&mut Resource> {
        self.resources.get_mut(&id).ok_or_else(mismatch)
    }

    /// That of a view or a sampler.
    fn rid(&mut self, id: Id) -> Result<Rid> {
        let (Resource::Owned(rid) | Resource::Whole(rid)) = self.resource(id)? else {
            return Err(mismatch());
        };
        Ok(*rid)
    }

    fn buffer(&mut self, id: Id) -> Result<&mut Buffer> {
        if let Resource::Buffer(buffer) = self.resource(id)? { Ok(buffer) } else { Err(mismatch()) }
    }

    fn texture(&mut self, id: Id) -> Result<&mut Texture> {
        let (Resource::Texture(texture) | Resource::Imported(texture)) = self.resource(id)? else {
            return Err(mismatch());
        };
        Ok(texture)
    }

    fn pipeline(&mut self, id: Id) -> Result<&mut Pipeline> {
        if let Resource::Pipeline(pipeline) = self.resource(id)? {
            Ok(pipeline)
        } else {
            Err(mismatch())
        }
    }
}

impl Drop for Executor {
    /// Views go before their textures.
    fn drop(&mut self) {
        let mut ids = Vec::from_iter(
            self.resources.iter().map(|(&id, it)| (matches!(it, Resource::Texture(_)), id)),
        );
        ids.sort_unstable();
        ids.into_iter().for_each(|(_, id)| self.free(id));
    }
}
