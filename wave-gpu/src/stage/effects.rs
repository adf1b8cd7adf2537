//! Hosts the water's effects, through their public API alone.

use wave_core::look::{GreyImage, Tier};

use crate::gpu::{RenderContext, ShaderSources};
use crate::{Error, Target, gpu};
use wave_render::{Materials, Whitewater};

/// The effects for the tier in use, and what those for another would need.
pub struct Effects {
    pub materials: Materials,
    pub whitewater: Whitewater,
    tier: Tier,
    shaders: ShaderSources,
    caustics: Option<GreyImage>,
    fall: Option<GreyImage>,
}

impl Effects {
    pub fn new(context: &RenderContext) -> Result<Self, Error> {
        Self::for_tier(&context.device, &context.sources, Tier::default())
    }

    fn for_tier(device: &gpu::Device, shaders: &ShaderSources, tier: Tier) -> Result<Self, Error> {
        let (target, replacement) =
            (Target::new(gpu::HDR, gpu::DEPTH), &|name: &str| shaders.get(name).map(String::from));
        Ok(Self {
            materials: Materials::with_shaders(device, tier, replacement),
            whitewater: Whitewater::with_shaders(device, target, tier, replacement)?,
            tier,
            shaders: shaders.clone(),
            caustics: None,
            fall: None,
        })
    }

    pub fn set_tier(&mut self, device: &gpu::Device, tier: Tier) -> Result<(), Error> {
        if tier != self.tier {
            let old = std::mem::replace(self, Self::for_tier(device, &self.shaders, tier)?);
            self.set_caustics_image(old.caustics.as_ref());
            self.set_falls_image(old.fall.as_ref());
        }
        Ok(())
    }

    pub fn set_caustics_image(&mut self, image: Option<&GreyImage>) {
        self.materials.set_caustics_image(image);
        self.caustics = image.cloned();
    }

    pub fn set_falls_image(&mut self, image: Option<&GreyImage>) {
        self.whitewater.set_falls_image(image);
        self.fall = image.cloned();
    }
}
