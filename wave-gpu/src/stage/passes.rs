//! What the stage uploads for a frame, and the order of its passes.

use crate::gpu::LoadOp;
use glam::{DVec3, Vec3};

use super::effects::Effects;
use super::globals::{MAIN, MIRROR, SUN};
use super::lamps::Lamps;
use super::lit::Lit;
use super::quality::Quality;
use super::shading;
use super::shadow::Shadows;
use super::sky::SkyRenderer;
use super::targets::Targets;
use super::transparency::{self, Transparency};
use super::water::{Water, WaterHost};
use super::{Frame, Stage};
use crate::Error;
use crate::gpu::{self, Command, Recorder, cleared, loaded};
use wave_render::{FrameInputs, Host, SkyImage};

/// The height over which haze thins by a factor of e, in metres.
const HAZE_HEIGHT: f32 = 500.0;

impl Stage {
    pub(super) fn prepare(&mut self, device: &gpu::Device, frame: &Frame) -> Result<(), Error> {
        if let Some(water) = frame.water {
            let format = if water.debug.is_some() { self.format } else { gpu::HDR };
            let host = host(
                &self.targets,
                (&self.sky, &self.lamps),
                &self.shadows,
                &self.water,
                (water, frame.view.eye),
            );
            self.water.renderer(device, water.tier, format)?.check(
                &frame.view,
                water.look,
                &host,
            )?;
            self.effects.set_tier(&self.lit, water.tier)?;
        }
        let mut casters = self.models.bounds(frame)?;
        let (quality, context) = (Quality::of(frame), &self.lit.context.clone());
        let sizes = Targets::sizes(frame.size, &quality);
        if self.targets.sizes != sizes {
            self.targets = Targets::new(context, sizes, &self.post);
        }
        if self.shadows.size() != quality.shadow_size {
            self.shadows = Shadows::new(device, quality.shadow_size);
            self.lit = Lit::new(context, &self.sky, &self.shadows);
        }
        self.sky.prepare(frame);
        self.lamps.prepare(frame);
        let light = self.sky.daylight();
        let mut nearest = casters
            .iter()
            .map(|(centre, radius)| (centre.length() - radius).abs())
            .reduce(f32::min);
        if let Some((sphere, height)) = self.land.follow(&self.lit, frame) {
            casters.push(sphere);
            nearest = Some(height);
        }
        self.shadows.fit(&frame.view, light.sun_direction, &casters, nearest.unwrap_or(0.0));
        let frusta = self.globals.write(
            frame,
            (&self.sky, self.lamps.in_view),
            self.land.uniform(frame),
            &self.shadows,
            sizes.map(|[_, rows]| rows),
        );
        self.models.prepare(device, frame, &casters, &frusta);
        self.land.prepare(device, frame, &frusta, light.sun_direction);
        self.lines.prepare(device, frame, light.exposure);
        // Frees the timer for this frame.
        self.timings();
        Ok(())
    }

    pub(super) fn record_scene(
        &mut self,
        recorder: &mut Recorder,
        frame: &Frame,
        target: &gpu::TextureView,
    ) -> Result<(), Error> {
        for (shadow, camera) in self.shadows.used().iter().zip(SUN..) {
            let mut pass = recorder.pass("shadow", None, Some((&shadow.map, LoadOp::Clear(1.0))));
            pass.set_bind_group(0, &self.globals.cameras[camera].group);
            self.land.draw(&mut pass, camera);
            self.models.draw_casters(&mut pass, camera);
        }
        if let Some(water) = frame.water {
            let host = host(
                &self.targets,
                (&self.sky, &self.lamps),
                &self.shadows,
                &self.water,
                (water, frame.view.eye),
            );
            let inputs = FrameInputs::new(water.surface, &frame.view, water.look, &host);
            self.effects.materials.prepare_frame(recorder.commands, &inputs)?;
        } else {
            self.effects.materials.drain();
        }
        if let Some(level) = frame.mirror {
            // The bed's banks stand less than a metre above its mean.
            self.record_opaque(
                recorder.commands,
                MIRROR,
                frame.ground.is_some_and(|height| height + 1.0 > level),
            );
        }
        self.record_opaque(recorder.commands, MAIN, frame.ground.is_some());

        let is_picture = frame.water.is_none_or(|water| water.debug.is_none());
        self.record_blended(is_picture, |passes, inputs| passes.record_submerged(recorder, inputs));
        if let Some(labels) = self.labels.as_mut().filter(|labels| labels.target.is_some()) {
            labels.record_opaque(&self.lit.context.device, recorder, &self.targets.scene);
        }
        self.record_water(recorder, frame, target)?;
        if let Some(labels) = &mut self.labels
            && let Some(target) = &labels.target
        {
            let target = self.executor.import_view(target);
            labels.record((&self.lit.context.device, recorder), (&self.models, frame), &target);
        }
        self.record_blended(is_picture, |passes, inputs| passes.record_emerged(recorder, inputs));
        if is_picture {
            self.lamps.record(&self.lit.context, recorder, &self.targets.scene);
        }
        if !self.effects.whitewater.draws().is_empty() && is_picture && frame.water.is_some() {
            let colour = Some(loaded(&self.targets.scene.colour.view));
            recorder.pass("water spray", colour, None).append(self.effects.whitewater.draws());
        }
        Ok(())
    }

    /// Calls `record` if the frame is a picture, not a debug view, and has see-through parts.
    fn record_blended(
        &mut self,
        is_picture: bool,
        record: impl FnOnce(&mut Transparency, &transparency::Inputs),
    ) {
        let Self { models, lit, effects, targets, transparency, .. } = self;
        if is_picture && models.has_blended() {
            let (materials, scene) = (&effects.materials, &targets.scene);
            let inputs = transparency::Inputs { models, lit, materials, scene };
            record(transparency.get_or_insert_with(|| Transparency::new(lit)), &inputs);
        }
    }

    /// Draws one camera's G-buffer, shades it, and then draws the opaque parts that it has no room for.
    fn record_opaque(&mut self, commands: &mut Vec<Command>, camera: usize, has_ground: bool) {
        let Self { lit, models, land, targets, effects: Effects { materials, .. }, .. } = self;
        let recorder = &mut Recorder { commands, globals: &self.globals.cameras[camera].group };
        let (canvas, [drawing, shading]) = match camera {
            MAIN => (&targets.scene, ["opaque", "shading"]),
            _ => (&targets.mirror, ["mirror"; 2]),
        };
        let depth = |load| Some((&canvas.depth, load));
        // The G-buffer is read only where depth was written, so it needs no clearing.
        let mut pass =
            recorder.pass(drawing, Some(loaded(&canvas.g_buffer)), depth(LoadOp::Clear(0.0)));
        lit.bind(&mut pass, materials);
        land.draw(&mut pass, camera);
        models.draw_deferred(&mut pass, camera, land.landscape_pipeline());
        if has_ground {
            self.ground.draw(&mut pass);
        }
        drop(pass);

        if camera == MAIN {
            self.sky.record_backdrop(recorder, &targets.backdrop);
        }
        let (backdrop, terrain) = (&targets.backdrop.target.view, land.textures());
        let inputs = shading::Inputs { lit, materials, backdrop, terrain };
        self.shading.record(recorder, shading, (camera, canvas), &inputs);

        let mut pass =
            recorder.pass(drawing, Some(loaded(&canvas.colour.view)), depth(LoadOp::Load));
        lit.bind(&mut pass, materials);
        models.draw_forward(&mut pass, camera, land.landscape_pipeline());
    }

    fn record_water(
        &mut self,
        recorder: &mut Recorder,
        frame: &Frame,
        target: &gpu::TextureView,
    ) -> Result<(), Error> {
        let Some(water) = frame.water else { return Ok(()) };
        let mut host = host(
            &self.targets,
            (&self.sky, &self.lamps),
            &self.shadows,
            &self.water,
            (water, frame.view.eye),
        );
        host.mirror_level = frame.mirror;
        let Some(renderer) = self.water.current() else { return Ok(()) };
        let inputs = FrameInputs::new(water.surface, &frame.view, water.look, &host);
        renderer.prepare_frame(recorder.commands, &inputs)?;
        let scene = &self.targets.scene;
        let colour =
            if water.debug.is_some() { cleared(target) } else { loaded(&scene.colour.view) };
        recorder
            .pass("water surface", Some(colour), Some((&scene.depth, LoadOp::Load)))
            .append(renderer.draws());
        if water.debug.is_none() {
            self.effects.whitewater.prepare_frame(recorder.commands, &inputs)?;
        }
        Ok(())
    }
}

/// The stage's frame, as the water wants to be told of it.
fn host<'a>(
    targets: &'a Targets,
    (sky, lamps): (&'a SkyRenderer, &'a Lamps),
    shadows: &'a Shadows,
    hosted: &WaterHost,
    (water, eye): (Water<'a>, DVec3),
) -> Host<'a> {
    let light = sky.daylight();
    let mut host = Host::new(targets.scene.colour.view.texture(), targets.scene.depth.texture());
    // The first frame is checked before there is any light.
    (host.sun_direction, host.sun_irradiance) =
        (light.sun_direction.normalize_or(Vec3::Y), light.sun_irradiance);
    (host.sky_irradiance, host.fog_density) = (light.sky_irradiance, light.fog_density);
    // Haze thins with height, so from the air the sea shows through less of it.
    let altitude = ((eye.y - water.surface.level()).abs() as f32 / HAZE_HEIGHT).max(1e-2);
    host.fog_density *= -(-altitude).exp_m1() / altitude;
    host.sky =
        hosted.sky.clone().or_else(|| Some(SkyImage::Panorama(sky.panorama().texture().clone())));
    (host.lights, host.clouds) = (&lamps.lights, sky.cloud_map(eye));
    host.shadow = Some(shadows.for_water());
    host.mirror = Some(targets.mirror.colour.view.texture());
    (host.objects, host.debug) = (water.objects, water.debug);
    host.lists_all_objects = true;
    host
}
