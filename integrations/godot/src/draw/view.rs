//! Plans and draws each view, on the render thread.

use super::deferred::Layers;
use super::executor::{self, Attachments, Executor};
use super::light::Lighting;
use super::{Frame, Images};
use crate::{Result, convert};
use godot::classes::rendering_device::{DataFormat, TextureUsageBits};
use godot::classes::{Engine, RenderData, RenderSceneBuffersRd, RenderSceneData, RenderingServer};
use godot::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;
use wave_core::glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use wave_core::look::Tier;
use wave_render::plan::{Device, Texture};
use wave_render::types::TextureFormat;
use wave_render::{FrameInputs, Host, ImageSlot, LayerSlot, Object, SkyImage, Target, View};
use wave_render::{WaterRenderer, Whitewater};

/// A view that has not been drawn for this many frames gives up its renderers.
const KEPT_FRAMES: i32 = 600;

/// A view's own, since they keep the history of its foam and spray.
struct Renderers {
    kind: (Target, Tier),
    water: WaterRenderer,
    spray: Whitewater,
    images: Arc<Images>,
    /// Godot's textures, as the plan knows them.
    imports: HashMap<Rid, Texture>,
    last_frame: i32,
}

impl Renderers {
    fn new(
        device: &Device,
        kind @ (target, tier): (Target, Tier),
        like: Option<&Self>,
    ) -> Result<Self> {
        let water = match like {
            Some(other) => other.water.fork(),
            None => WaterRenderer::with_shaders(device, target, tier, &|_| None)?,
        };
        let layer = Target::new(TextureFormat::Rgba16Float, target.depth);
        let spray = Whitewater::with_shaders(device, layer, tier, &|_| None)?;
        let (images, imports, last_frame) = Default::default();
        Ok(Self { kind, water, spray, images, imports, last_frame })
    }

    fn set_images(&mut self, images: &Arc<Images>) {
        if !Arc::ptr_eq(&self.images, images) {
            self.water.set_image(ImageSlot::Foam, images.foam.as_ref());
            self.water.set_image(ImageSlot::FirstLayer, images.layers[0].as_ref());
            self.water.set_image(ImageSlot::SecondLayer, images.layers[1].as_ref());
            self.water.set_normal_map(LayerSlot::First, images.normals[0].as_ref());
            self.water.set_normal_map(LayerSlot::Second, images.normals[1].as_ref());
            self.spray.set_falls_image(images.falls.as_ref());
            self.images = images.clone();
        }
    }
}

/// All that is on the GPU.
struct Gpu {
    /// By the view's buffers.
    views: HashMap<InstanceId, Renderers>,
    layers: Layers,
    executor: Executor,
}

pub struct Views {
    pub frame: Option<(Frame, Lighting)>,
    pub has_drawn: bool,
    /// Those of [`Quads`](super::deferred::Quads).
    materials: [Rid; 2],
    gpu: Option<Gpu>,
    /// It is printed once.
    last_error: String,
}

impl Views {
    pub fn new(materials: [Rid; 2]) -> Self {
        Self { frame: None, has_drawn: false, materials, gpu: None, last_error: String::new() }
    }

    pub fn draw(&mut self, data: &RenderData) {
        let buffers = data.get_render_scene_buffers().and_then(|buffers| buffers.try_cast().ok());
        let (Some(frame), Some(mut buffers), Some(scene)) =
            (&self.frame, buffers, data.get_render_scene_data())
        else {
            return;
        };
        self.has_drawn = true;
        let gpu = self.gpu.get_or_insert_with(|| Gpu {
            views: HashMap::new(),
            layers: Layers::new(self.materials),
            executor: Executor::new(),
        });
        if let Err(error) = gpu.draw(frame, &mut buffers, &scene)
            && self.last_error != error.to_string()
        {
            self.last_error = error.to_string();
            godot_error!("TrochoidWater cannot be drawn: {error}");
        }
    }

    /// After a view's transparent pass.
    pub fn finish(&mut self) {
        self.gpu.iter_mut().for_each(|gpu| gpu.layers.hide());
    }

    pub fn free(&mut self) {
        (self.frame, self.gpu) = (None, None);
    }
}

/// The camera, and its jitter in pixels. Godot's projection has that in it, and Vulkan's Y.
fn camera(scene: &RenderSceneData, size: Vector2i) -> Result<(View, Vec2)> {
    let (place, flip) = (scene.get_cam_transform(), Vec3::new(1.0, -1.0, 1.0));
    let projection = Mat4::from_scale(flip) * convert::matrix(scene.get_cam_projection());
    let shift = projection.project_point3(Vec3::NEG_Z).xy();
    let jitter = 0.5 * shift * flip.xy() * Vec2::new(size.x as f32, size.y as f32);
    // More than a pixel is the offset of an off-axis camera.
    let (shift, jitter) =
        if jitter.abs().max_element() > 1.0 { Default::default() } else { (shift, jitter) };
    let rotation = Mat4::from_quat(convert::rotation(place.basis).inverse().as_quat());
    let projection = Mat4::from_translation(-shift.extend(0.0)) * projection;
    Ok((View::new(convert::vector(place.origin), rotation, projection)?, jitter))
}

/// The attachment for deferred shadows and fog, which Godot frees with the view's buffers.
fn deferred_attachment(buffers: &mut Gd<RenderSceneBuffersRd>, samples: u32) -> Rid {
    let usage = TextureUsageBits::SAMPLING_BIT | TextureUsageBits::COLOR_ATTACHMENT_BIT;
    let (format, size) = (DataFormat::R16G16B16A16_SFLOAT, buffers.get_internal_size());
    let samples = executor::samples(samples);
    buffers.create_texture(
        "trochoid",
        "deferred",
        format,
        usage.ord() as u32,
        samples,
        size,
        1,
        1,
        true,
        false,
    )
}

impl Gpu {
    fn draw(
        &mut self,
        (frame, lighting): &(Frame, Lighting),
        buffers: &mut Gd<RenderSceneBuffersRd>,
        scene: &RenderSceneData,
    ) -> Result {
        if buffers.get_view_count() > 1 {
            return Err("a stereo view is not supported".into());
        }
        let (Self { views, layers, executor }, now) =
            (self, Engine::singleton().get_frames_drawn());
        let samples = 1 << buffers.get_texture_samples().ord();
        let (msaa, size) = (samples > 1, buffers.get_internal_size());
        let (colour, depth) = (
            buffers.get_color_texture_ex().msaa(msaa).done(),
            buffers.get_depth_texture_ex().msaa(msaa).done(),
        );
        let motion =
            Some(buffers.get_velocity_texture_ex().msaa(msaa).done()).filter(Rid::is_valid);
        let deferred = (lighting.has_shadow || lighting.fog_density.is_some())
            .then(|| deferred_attachment(buffers, samples));
        let sky =
            lighting.sky.map(|sky| RenderingServer::singleton().texture_get_rd_texture(sky.0));

        let id = buffers.instance_id();
        let mut known =
            views.get_mut(&id).map(|view| std::mem::take(&mut view.imports)).unwrap_or_default();
        let mut imports = HashMap::new();
        for rid in [colour, depth].into_iter().chain(sky) {
            imports.insert(rid, known.remove(&rid).map_or_else(|| executor.import(rid), Ok)?);
        }
        let mut target = Target::new(imports[&colour].desc.format, imports[&depth].desc.format);
        (target.samples, target.motion, target.deferred) =
            (samples, motion.is_some(), deferred.is_some());
        let kind = (target, frame.tier);
        views.retain(|&other, view| {
            if other == id { view.kind == kind } else { now - view.last_frame < KEPT_FRAMES }
        });
        if !views.contains_key(&id) {
            let new = Renderers::new(
                &executor.plan,
                kind,
                views.values().find(|view| view.kind == kind),
            )?;
            views.insert(id, new);
        }
        let Some(renderers) = views.get_mut(&id) else { return Ok(()) };
        renderers.set_images(&frame.images);
        (renderers.imports, renderers.last_frame) = (imports, now);
        let Renderers { water, spray, imports, .. } = renderers;

        let (view, jitter) = camera(scene, size)?;
        let surface = frame.sea.at(frame.time)?.with_disturbances(&frame.disturbances);
        let objects =
            frame.objects.iter().map(|(id, shape, state)| Object::new(*id, shape, *state));
        let objects = Vec::from_iter(objects.filter(|object| object.check().is_ok()));
        let mut host = Host::new(&imports[&colour], &imports[&depth]);
        (host.objects, host.lights, host.jitter) =
            (Some(&objects[..]), &lighting.lamps[..], jitter);
        let distant = |index| lighting.distant.get(index).copied().unwrap_or([Vec3::Y, Vec3::ZERO]);
        [host.sun_direction, host.sun_irradiance] = distant(0);
        [host.moon_direction, host.moon_irradiance] = distant(1);
        host.sky_irradiance = lighting.sky_irradiance;
        host.sky = sky.map(|rid| SkyImage::Panorama(imports[&rid].clone()));
        host.sky_rotation = lighting.sky.map_or(host.sky_rotation, |sky| sky.1);

        // Mobile's target holds half of the light, so as to reach 2.
        let exposure = if target.colour == TextureFormat::Rgb10a2Unorm { 0.5 } else { 1.0 };
        let mut commands = Vec::new();
        host.exposure = exposure;
        water
            .prepare_frame(&mut commands, &FrameInputs::new(&surface, &view, &frame.look, &host))?;
        (host.exposure, host.fog_density) = (1.0, lighting.fog_density.unwrap_or_default());
        spray
            .prepare_frame(&mut commands, &FrameInputs::new(&surface, &view, &frame.look, &host))?;
        executor.prepare()?;
        executor.run(&commands)?;
        deferred.inspect(|&texture| executor::clear(texture, None));
        let colours = &Vec::from_iter([colour].into_iter().chain(motion).chain(deferred));
        executor
            .draw(water.draws(), Attachments { colours, depth: Some(depth), viewport: None })?;

        if let Some(spray_layer) = layers.fit(size)? {
            let (has_spray, viewport) =
                (!spray.draws().is_empty(), Some([0, 0, size.x as u32, size.y as u32]));
            if has_spray {
                executor::clear(spray_layer, viewport);
                executor.draw(
                    spray.draws(),
                    Attachments { colours: &[spray_layer], depth: None, viewport },
                )?;
            }
            if let Some(deferred) = deferred {
                layers.resolve([colour, deferred], (size, samples), exposure.recip())?;
            }
            layers.show(deferred.is_some(), has_spray);
        }
        executor.release();
        Ok(())
    }
}
