//! Hosts the water's effects, through their public API alone.

use wave_core::look::{GreyImage, Tier};

use super::lit::Lit;
use crate::{Error, Target, gpu};
use wave_render::{Materials, Whitewater};

/// The effects for the tier in use, and what those for another would need.
pub struct Effects {
    pub materials: Materials,
    pub whitewater: Whitewater,
    tier: Tier,
    caustics: Option<GreyImage>,
    fall: Option<GreyImage>,
}

impl Effects {
    pub fn new(lit: &Lit, tier: Tier) -> Result<Self, Error> {
        let (device, shaders) = (&lit.context.device, &lit.context.sources);
        let (target, replacement) =
            (Target::new(gpu::HDR, gpu::DEPTH), &|name: &str| shaders.get(name).map(String::from));
        Ok(Self {
            materials: Materials::with_shaders(device, tier, replacement)
                .with_layout(&lit.materials),
            whitewater: Whitewater::with_shaders(device, target, tier, replacement)?,
            tier,
            caustics: None,
            fall: None,
        })
    }

    pub fn set_tier(&mut self, lit: &Lit, tier: Tier) -> Result<(), Error> {
        if tier != self.tier {
            let old = std::mem::replace(self, Self::new(lit, tier)?);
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
