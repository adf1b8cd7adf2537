//! Hosts the water renderer, through its public API alone.

use std::collections::HashMap;

use crate::gpu::TextureFormat;
use wave_core::Surface;
use wave_core::look::{GreyImage, Look, NormalMap, Tier};

use crate::gpu::{self, ShaderSources};
use crate::{DebugView, Error, ImageSlot, LayerSlot, Object, Target};
use wave_render::{SkyImage, WaterRenderer};

/// The water in a [`Frame`](super::Frame).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Water<'a> {
    /// The sea at the frame's time.
    pub surface: &'a Surface<'a>,
    /// How it is drawn.
    pub look: &'a Look,
    /// How much of the GPU it takes.
    pub tier: Tier,
    /// What is in it, as for [`Host::objects`](crate::Host::objects). A list is taken to be complete.
    pub objects: Option<&'a [Object<'a>]>,
    /// Writes a signal straight to the target, with alpha 1 on water and 0 elsewhere.
    pub debug: Option<DebugView>,
}

impl<'a> Water<'a> {
    /// Water on the high tier.
    pub fn new(surface: &'a Surface<'a>, look: &'a Look) -> Self {
        Self { surface, look, tier: Tier::default(), objects: None, debug: None }
    }
}

/// A renderer for the tier and target in use, and what a new one would need.
pub struct WaterHost {
    renderer: Option<((Tier, TextureFormat), WaterRenderer)>,
    shaders: ShaderSources,
    images: HashMap<ImageSlot, GreyImage>,
    normal_maps: HashMap<LayerSlot, NormalMap>,
    pub sky: Option<SkyImage>,
}

impl WaterHost {
    pub fn new(shaders: &ShaderSources) -> Self {
        let (images, normal_maps) = Default::default();
        Self { renderer: None, shaders: shaders.clone(), images, normal_maps, sky: None }
    }

    pub fn set_image(&mut self, slot: ImageSlot, image: Option<&GreyImage>) {
        self.images.remove(&slot);
        self.images.extend(image.map(|image| (slot, image.clone())));
        if let Some((_, renderer)) = &mut self.renderer {
            renderer.set_image(slot, image);
        }
    }

    pub fn set_normal_map(&mut self, slot: LayerSlot, map: Option<&NormalMap>) {
        self.normal_maps.remove(&slot);
        self.normal_maps.extend(map.map(|map| (slot, map.clone())));
        if let Some((_, renderer)) = &mut self.renderer {
            renderer.set_normal_map(slot, map);
        }
    }

    pub fn renderer(
        &mut self,
        device: &gpu::Device,
        tier: Tier,
        format: TextureFormat,
    ) -> Result<&mut WaterRenderer, Error> {
        let renderer = match self.renderer.take().filter(|(key, _)| *key == (tier, format)) {
            Some((_, renderer)) => renderer,
            None => {
                let replacement = |name: &str| self.shaders.get(name).map(String::from);
                let mut renderer = WaterRenderer::with_shaders(
                    device,
                    Target::new(format, gpu::DEPTH),
                    tier,
                    &replacement,
                )?;
                self.images.iter().for_each(|(&slot, image)| renderer.set_image(slot, Some(image)));
                self.normal_maps
                    .iter()
                    .for_each(|(&slot, map)| renderer.set_normal_map(slot, Some(map)));
                renderer
            }
        };
        Ok(&mut self.renderer.insert(((tier, format), renderer)).1)
    }

    pub fn current(&mut self) -> Option<&mut WaterRenderer> {
        self.renderer.as_mut().map(|(_, renderer)| renderer)
    }

    pub fn memory(&self) -> u64 {
        self.renderer.as_ref().map_or(0, |(_, renderer)| renderer.memory())
    }
}
