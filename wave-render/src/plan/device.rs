//! The lists that a back end takes, and the handles that fill them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, mem};

use wgpu_types::Features;

use super::{Creation, Destination, Id, TextureDesc, Writes};

/// What a back end can do beyond WebGL2.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Capabilities {
    /// Whether it has compute shaders: 128 invocations in a workgroup, two storage buffers, and
    /// stores to `Rgba8Unorm`, `Rgba16Float` and `Rg32Uint` textures.
    pub compute: bool,
    /// The longest side of a 2D texture.
    pub max_texture_size: u32,
    /// They decide which of a host's textures can be filtered.
    pub features: Features,
}

impl Default for Capabilities {
    fn default() -> Self {
        Self { compute: false, max_texture_size: 2048, features: Features::empty() }
    }
}

#[derive(Default)]
struct Lists {
    creations: Vec<(Id, Creation)>,
    writes: Writes,
    released: Vec<Id>,
    free: Vec<Id>,
    highest: Id,
}

/// Collects what renderers ask of the GPU, for a back end to take. Clones share the lists.
#[derive(Clone)]
pub struct Device(Arc<(Capabilities, Mutex<Lists>)>);

impl Device {
    /// A device with nothing on it.
    pub fn new(capabilities: Capabilities) -> Self {
        Self(Arc::new((capabilities, Mutex::default())))
    }

    /// What it was made with.
    pub fn capabilities(&self) -> &Capabilities {
        &self.0.0
    }

    /// Stands for one of the host's own textures. It is not among the creations: the caller tells
    /// the back end what its id means.
    pub fn import_texture(&self, desc: TextureDesc) -> Texture {
        Texture { handle: self.reserve(), desc }
    }

    /// Takes the resources to make, in an order in which they can be made.
    pub fn take_creations(&self) -> Vec<(Id, Creation)> {
        mem::take(&mut self.lists().creations)
    }

    /// Replaces `writes` by the uploads since the last call. Its memory is used again.
    pub fn take_writes(&self, writes: &mut Writes) {
        writes.clear();
        mem::swap(writes, &mut self.lists().writes);
    }

    /// Takes the resources that nothing holds any more. Their ids are then free, so call this only
    /// when all that has been planned has been taken.
    pub fn take_released(&self) -> Vec<Id> {
        let mut lists = self.lists();
        let released = mem::take(&mut lists.released);
        lists.free.extend(&released);
        released
    }

    /// An id whose resource the back end supplies.
    #[doc(hidden)]
    pub fn reserve(&self) -> Handle {
        let mut lists = self.lists();
        let id = lists.free.pop().unwrap_or(lists.highest + 1);
        lists.highest = lists.highest.max(id);
        Handle(Arc::new(Owned { id, device: self.clone(), _parts: Vec::new() }))
    }

    /// `parts` are the resources that the new one refers to, which it keeps alive.
    pub(crate) fn create(&self, creation: Creation, parts: Vec<Handle>) -> Handle {
        let mut handle = self.reserve();
        if let Some(owned) = Arc::get_mut(&mut handle.0) {
            owned._parts = parts;
        }
        self.lists().creations.push((handle.id(), creation));
        handle
    }

    pub(crate) fn write(&self, destination: Destination, bytes: &[u8]) {
        self.lists().writes.push(destination, bytes);
    }

    fn lists(&self) -> MutexGuard<'_, Lists> {
        self.0.1.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Owned {
    id: Id,
    device: Device,
    _parts: Vec<Handle>,
}

impl Drop for Owned {
    // The parts are dropped after this, so a resource is released before those that it refers to.
    fn drop(&mut self) {
        self.device.lists().released.push(self.id);
    }
}

/// Keeps a resource. It is released when the last clone is dropped.
#[derive(Clone)]
pub struct Handle(Arc<Owned>);

impl Handle {
    /// The resource's id.
    pub fn id(&self) -> Id {
        self.0.id
    }

    pub(crate) fn device(&self) -> &Device {
        &self.0.device
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.id())
    }
}

/// A texture of the renderer's or of the host's.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// Keeps it.
    pub handle: Handle,
    /// Its description.
    pub desc: TextureDesc,
}
