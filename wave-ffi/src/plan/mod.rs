//! What stands behind a `wave_renderer`: the three renderers, and their plan as C has it.

pub mod camera;
mod encode;
mod inputs;
mod pipeline;

use crate::commands::wave_command;
use crate::frame::wave_frame;
use crate::look::Images;
use crate::memory::read;
use crate::pipelines::wave_binding;
use crate::renderer::{read_language, wave_materials, wave_renderer_desc};
use crate::status::wave_status::WAVE_ERROR_ORDER;
use crate::status::{Failure, Result, choose};
use crate::surface::borrow_surface;
use crate::textures::read_format;
use bumpalo::Bump;
use camera::Clip;
use inputs::Imports;
use std::mem::take;
use std::sync::Arc;
use wave_core::axes::Axes;
use wave_core::look::{Look, Tier};
use wave_render::plan::{Capabilities, Command, Device, Id, Writes};
use wave_render::translate::{self, Language};
use wave_render::types::TextureFormat;
use wave_render::{
    FrameInputs, ImageSlot, LayerSlot, Materials, Target, WaterRenderer, Whitewater,
};

const STAGES: [&str; 4] = ["BEFORE_SCENE", "BEFORE_WATER", "WATER", "SPRAY"];

pub struct Planner {
    device: Device,
    language: Language,
    clip: Clip,
    materials: Materials,
    water: WaterRenderer,
    /// A target of 32-bit floats may not be blendable.
    whitewater: Option<Whitewater>,
    /// Those of the last frame's look, which have been uploaded.
    images: Images,
    default_look: Look,
    imports: Imports,
    /// The passes of the first two stages, before they are encoded.
    passes: [Vec<Command>; 2],
    writes: Writes,
    /// What the last frame released, for this one to destroy.
    released: Vec<Id>,
    /// Holds the frame's inputs, and all that its lists point to.
    arena: Bump,
    lists: [Vec<wave_command>; 4],
    /// How many of the first two lists have been taken, or `None` if no frame is planned.
    taken: Option<usize>,
    /// The materials' bindings, and the memory that holds them.
    material_bindings: (*const [wave_binding], Bump),
}

impl Planner {
    pub fn new(desc: &wave_renderer_desc) -> Result<Self> {
        let (language, clip) = (read_language(desc.language)?, Clip::new(desc.clip)?);
        let tier = choose("tier", desc.tier, &[Tier::Low, Tier::Medium, Tier::High])?;
        let mut capabilities = Capabilities::default();
        if desc.max_texture_size < capabilities.max_texture_size {
            let size = desc.max_texture_size;
            return Err(Failure::value(format_args!(
                "max_texture_size must be at least 2048, got {size}"
            )));
        }
        (capabilities.compute, capabilities.max_texture_size) =
            (desc.has_compute != 0, desc.max_texture_size);
        if capabilities.compute && matches!(language, Language::Glsl330 | Language::GlslEs300) {
            return Err(Failure::value(
                "has_compute must be 0 in a language that has no compute shaders",
            ));
        }
        let colour = read_format("colour_format", desc.colour_format)?;
        let mut target = Target::new(colour, read_format("depth_format", desc.depth_format)?);
        (target.samples, target.motion) = (desc.samples, desc.has_motion != 0);

        let (device, built_in) = (Device::new(capabilities), &|_: &str| None);
        let water = WaterRenderer::with_shaders(&device, target, tier, built_in)?;
        let whitewater = (colour != TextureFormat::Rgba32Float)
            .then(|| Whitewater::with_shaders(&device, target, tier, built_in));
        let memory = Bump::new();
        let slots = translate::materials(language, 0, Axes::NATIVE)?.1;
        Ok(Self {
            whitewater: whitewater.transpose()?,
            materials: Materials::with_shaders(&device, tier, built_in),
            material_bindings: (pipeline::bindings(&slots, &memory), memory),
            device,
            language,
            clip,
            water,
            images: Images::default(),
            default_look: Look::default(),
            imports: Imports::default(),
            passes: Default::default(),
            writes: Writes::default(),
            released: Vec::new(),
            arena: Bump::new(),
            lists: [(); 4].map(|()| Vec::with_capacity(256)),
            taken: None,
        })
    }

    /// # Safety
    /// `frame` is null or a record whose pointers are live.
    pub unsafe fn plan(&mut self, frame: *const wave_frame) -> Result {
        if let Some(next @ ..2) = self.taken {
            let rule = format_args!(
                "WAVE_STAGE_{} must be run before another frame is planned",
                STAGES[next]
            );
            return Err(Failure::new(WAVE_ERROR_ORDER, rule));
        }
        self.taken = None;
        self.arena.reset();
        // SAFETY: the caller's promise.
        unsafe { self.record(&read(frame, "frame")?)? };
        self.encode()?;
        self.taken = Some(0);
        Ok(())
    }

    /// # Safety
    /// The frame's pointers are live.
    unsafe fn record(&mut self, frame: &wave_frame) -> Result {
        // SAFETY: the caller's promise.
        let (surface, look) = unsafe { (frame.surface.as_ref(), frame.look.as_ref()) };
        let (surface, axes) = borrow_surface(surface)?;
        let view = camera::view(frame, axes, self.clip)?;
        self.imports.update(&self.device, frame)?;
        self.set_images(look.map_or(&Images::default(), |look| &look.images));
        // SAFETY: the caller's promise.
        let host = unsafe { inputs::host(frame, &self.imports, (axes, self.clip), &self.arena)? };
        let look = look.map_or(&self.default_look, |look| &look.look);
        let inputs = &FrameInputs::new(surface, &view, look, &host);

        // All that can be refused is, before any renderer has moved on to this frame.
        self.water.check(&view, inputs.look, &host)?;
        self.materials.warm_up(inputs)?;
        if frame.warm_up != 0 {
            self.water.warm_up(inputs)?;
        }
        self.passes.iter_mut().for_each(Vec::clear);
        let [before_scene, before_water] = &mut self.passes;
        self.materials.prepare_frame(before_scene, inputs)?;
        self.water.prepare_frame(before_water, inputs)?;
        self.whitewater.iter_mut().try_for_each(|each| each.prepare_frame(before_water, inputs))?;
        Ok(())
    }

    fn set_images(&mut self, Images { grey, normal_maps }: &Images) {
        for (slot, (uploaded, image)) in self.images.grey.iter_mut().zip(grey).enumerate() {
            if !replace_if_other(uploaded, image) {
                continue;
            }
            let image = image.as_deref();
            match slot {
                0 => self.water.set_image(ImageSlot::Foam, image),
                1 => self.water.set_image(ImageSlot::FirstLayer, image),
                2 => self.water.set_image(ImageSlot::SecondLayer, image),
                3 => self.materials.set_caustics_image(image),
                _ => self.whitewater.iter_mut().for_each(|each| each.set_falls_image(image)),
            }
        }
        let layers = [LayerSlot::First, LayerSlot::Second].into_iter().zip(normal_maps);
        for (uploaded, (slot, map)) in self.images.normal_maps.iter_mut().zip(layers) {
            if replace_if_other(uploaded, map) {
                self.water.set_normal_map(slot, map.as_deref());
            }
        }
    }

    /// Fills the lists. What this frame releases is destroyed by the next, when no command needs it.
    fn encode(&mut self) -> Result {
        let arena = &self.arena;
        self.lists.iter_mut().for_each(Vec::clear);
        let first = &mut self.lists[0];
        first.extend(take(&mut self.released).into_iter().map(encode::destroy));
        for import in self.imports.0.iter_mut().flatten().filter(|import| !import.is_announced) {
            first.push(encode::import(import.texture.handle.id(), import.given));
            import.is_announced = true;
        }
        for (id, creation) in self.device.take_creations() {
            first.push(encode::creation(id, &creation, (self.language, self.clip), arena)?);
        }
        self.device.take_writes(&mut self.writes);
        first.extend(self.writes.iter().map(encode::write));

        let spray = self.whitewater.as_ref().map_or(&[][..], Whitewater::draws);
        let stages = [&self.passes[0], &self.passes[1], self.water.draws(), spray];
        for (list, commands) in self.lists.iter_mut().zip(stages) {
            list.extend(commands.iter().map(|command| encode::command(command, arena)));
        }
        self.released = self.device.take_released();
        Ok(())
    }

    pub fn take(&mut self, stage: usize) -> Result<&[wave_command]> {
        let refuse = |rule: &dyn std::fmt::Display| {
            Failure::new(WAVE_ERROR_ORDER, format_args!("WAVE_STAGE_{} {rule}", STAGES[stage]))
        };
        let taken =
            self.taken.ok_or_else(|| refuse(&"must follow a wave_renderer_plan that succeeded"))?;
        if stage < taken {
            return Err(refuse(&"must be run only once for each plan"));
        }
        if stage.min(2) > taken {
            return Err(refuse(&format_args!("must follow WAVE_STAGE_{}", STAGES[taken])));
        }
        self.taken = Some((stage + 1).min(2));
        Ok(&self.lists[stage])
    }

    pub fn materials(&self) -> wave_materials {
        let bindings = self.material_bindings.0;
        let group = if self.taken > Some(0) { self.materials.group().id() } else { 0 };
        wave_materials { bindings: bindings.cast(), binding_count: bindings.len(), group }
    }
}

/// Makes `kept` the same image as `given`, and says whether it was another.
fn replace_if_other<T>(kept: &mut Option<Arc<T>>, given: &Option<Arc<T>>) -> bool {
    let is_other = kept.as_ref().map(Arc::as_ptr) != given.as_ref().map(Arc::as_ptr);
    if is_other {
        kept.clone_from(given);
    }
    is_other
}

impl From<wave_render::Error> for Failure {
    fn from(error: wave_render::Error) -> Self {
        Self::value(error)
    }
}
