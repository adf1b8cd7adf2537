//! Hosts the water's effects, through their public API alone.

use wave_core::look::{GreyImage, Tier};

use crate::workshop::{Sources, Workshop};
use crate::{Error, Materials, Target, Whitewater, gpu};

/// The effects for the tier in use, and what those for another would need.
pub struct Effects {
    pub materials: Materials,
    pub whitewater: Whitewater,
    tier: Tier,
    shaders: Sources,
    caustics: Option<GreyImage>,
    fall: Option<GreyImage>,
}

impl Effects {
    pub fn new(shop: &Workshop) -> Result<Self, Error> {
        Self::on(&shop.device, &shop.sources, Tier::default())
    }

    fn on(device: &wgpu::Device, shaders: &Sources, tier: Tier) -> Result<Self, Error> {
        let (target, replacement) =
            (Target::new(gpu::HDR, gpu::DEPTH), &|name: &str| shaders.get(name));
        Ok(Self {
            materials: Materials::with_shaders(device, tier, replacement)?,
            whitewater: Whitewater::with_shaders(device, target, tier, replacement)?,
            tier,
            shaders: shaders.clone(),
            caustics: None,
            fall: None,
        })
    }

    pub fn set_tier(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        tier: Tier,
    ) -> Result<(), Error> {
        if tier != self.tier {
            let old = std::mem::replace(self, Self::on(device, &self.shaders, tier)?);
            self.set_caustics_image(queue, old.caustics.as_ref());
            self.set_falls_image(queue, old.fall.as_ref());
        }
        Ok(())
    }

    pub fn set_caustics_image(&mut self, queue: &wgpu::Queue, image: Option<&GreyImage>) {
        self.materials.set_caustics_image(queue, image);
        self.caustics = image.cloned();
    }

    pub fn set_falls_image(&mut self, queue: &wgpu::Queue, image: Option<&GreyImage>) {
        self.whitewater.set_falls_image(queue, image);
        self.fall = image.cloned();
    }
}
