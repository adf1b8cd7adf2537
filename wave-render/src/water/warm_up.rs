//! Makes pipelines before a frame needs them.

use super::WaterRenderer;
use super::shading::pipelines::{PipelineKey, SurfaceVariant, Terms};
use crate::{Error, FrameInputs};
use glam::Vec3;
use wave_core::look::Reflections;
use wave_core::site::Basin;

impl WaterRenderer {
    /// Makes every pipeline that frames like this one can need, wherever the camera and the objects
    /// go. The style, the reflections, the kind of detail, the use of a realistic gloss ramp or mask,
    /// there being rain, clouds or lights, the site's having a bed or rivers, the surface's having been given disturbances, and the
    /// kinds of the host's textures must stay the same.
    pub fn warm_up(&mut self, inputs: &FrameInputs) -> Result<(), Error> {
        let &FrameInputs { surface, view, look, host } = inputs;
        self.check(view, look, host)?;
        let (context, terms) = (&self.context, Terms::of(surface));
        self.textures.warm_up(context, inputs, self.quality.scene_divisor);
        if context.use_compute {
            self.pipelines.vertex_pass(context, terms);
        }
        // Water that is not at the mirror's level reflects the screen.
        let fallback = (look.reflections == Reflections::Planar).then_some(Reflections::Screen);
        // A light may go out of view, and leave none.
        let may_have_lights = !host.lights.is_empty() || host.moon_irradiance != Vec3::ZERO;
        let basins = look.basins.iter().map(|own| own.basin).chain([Basin::Sea]);
        for (basin, has_lights) in
            basins.flat_map(|basin| [(basin, false), (basin, may_have_lights)])
        {
            let plain = SurfaceVariant::plain(inputs, basin, has_lights);
            let variants = [look.reflections].into_iter().chain(fallback).flat_map(|reflections| {
                [(false, false), (false, true), (true, true)].map(|(is_submerged, has_objects)| {
                    PipelineKey::Surface(SurfaceVariant {
                        reflections,
                        is_submerged,
                        has_objects,
                        ..plain
                    })
                })
            });
            for key in variants.chain([PipelineKey::NearPlaneHeights, PipelineKey::fog(plain)]) {
                self.pipelines.pipeline(context, key, terms);
            }
        }
        Ok(())
    }
}
