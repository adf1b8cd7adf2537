//! Draws the water in each view, between Bevy's opaque and transparent passes.

use crate::convert;
use crate::extract::{self, Extracted, Frame};
use crate::light::Lighting;
use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::{Core3d, Core3dSystems, prepass::ViewPrepassTextures};
use bevy::ecs::schedule::{InternedSystemSet, NodeId};
use bevy::ecs::{entity::EntityHashMap, query::QueryData, system::SystemParam};
use bevy::pbr::{ExtractedPointLight, LightEntity, ViewLightEntities, ViewShadowBindings};
use bevy::prelude::*;
use bevy::render::camera::{ExtractedCamera, TemporalJitter};
use bevy::render::renderer::{RenderContext, RenderQueue, ViewQuery};
use bevy::render::view::{ExtractedView, ViewDepthStencilTexture, ViewTarget};
use bevy::render::{
    RenderApp, diagnostic::RecordDiagnostics, render_asset::RenderAssets, texture::GpuImage,
};
use wave_core::glam;
use wave_core::look::{Light, Tier};
use wave_gpu::{FrameInputs, Host, Object, ShadowCascade, ShadowMap, SkyImage, Target, View};
use wave_gpu::{WaterRenderer, Whitewater, wgpu};

pub fn register(app: &mut App) {
    let Some(render) = app.get_sub_app_mut(RenderApp) else { return };
    let mut system = draw.after(main_opaque_pass_3d).before(main_transparent_pass_3d);
    for earlier in render.get_schedule(Core3d).map(between_passes).unwrap_or_default() {
        system = system.after(earlier);
    }
    render.init_resource::<Extracted>().add_systems(ExtractSchedule, extract::extract);
    render.add_systems(Core3d, system.in_set(Core3dSystems::MainPass));
}

/// What else runs between the two passes. The atmosphere's sky does, and its system is private.
fn between_passes(schedule: &Schedule) -> Vec<InternedSystemSet> {
    let graph = schedule.graph();
    let set = |set: InternedSystemSet| graph.system_sets.get_key(set).map(NodeId::Set);
    let passes = set(main_opaque_pass_3d.into_system_set().intern())
        .zip(set(main_transparent_pass_3d.into_system_set().intern()));
    let is_between = |node| {
        let order = graph.dependency().graph();
        passes.is_some_and(|(first, last)| {
            order.contains_edge(first, node) && order.contains_edge(node, last)
        })
    };
    let systems = graph.systems.iter().filter(|(key, ..)| is_between(NodeId::System(*key)));
    systems.flat_map(|(_, system, _)| system.default_system_sets()).collect()
}

#[derive(QueryData)]
struct Drawn {
    camera: &'static ExtractedCamera,
    view: &'static ExtractedView,
    colour: &'static ViewTarget,
    depth: &'static ViewDepthStencilTexture,
    prepass: Option<&'static ViewPrepassTextures>,
    jitter: Option<&'static TemporalJitter>,
    shadows: Option<(&'static ViewShadowBindings, &'static ViewLightEntities)>,
}

#[derive(SystemParam)]
struct Lit<'w, 's> {
    lamps: Query<'w, 's, &'static ExtractedPointLight>,
    shadow_views: Query<'w, 's, (&'static LightEntity, &'static ExtractedView)>,
    images: Res<'w, RenderAssets<GpuImage>>,
}

/// A view's own, since they keep the history of its foam and spray.
struct Renderers {
    kind: (Target, Tier),
    water: WaterRenderer,
    spray: Whitewater,
}

fn draw(
    view: ViewQuery<Drawn>,
    (extracted, queue, lit): (Res<Extracted>, Res<RenderQueue>, Lit),
    mut kept: Local<EntityHashMap<Renderers>>,
    mut context: RenderContext,
) {
    let Some(frame) = &extracted.0 else { return kept.clear() };
    kept.retain(|entity, _| frame.cameras.contains_key(entity));
    let (entity, drawn) = (view.entity(), view.into_inner());
    let Some((own, lighting)) = frame.cameras.get(&entity) else { return };

    let depth = drawn.depth.texture();
    let mut target = Target::new(drawn.colour.main_texture_format(), depth.format());
    target.samples = depth.sample_count();
    target.motion = drawn.prepass.is_some_and(|prepass| prepass.motion_vectors.is_some());
    let (kind, device) = ((target, own.tier), context.render_device().wgpu_device().clone());
    let recorder = context.diagnostic_recorder();
    let (recorder, encoder) = (recorder.as_deref(), context.command_encoder());
    let span = recorder.time_span(encoder, "trochoid");
    let mut attempt = || -> Result {
        let mut renderers = match kept.remove(&entity).filter(|kept| kept.kind == kind) {
            Some(renderers) => renderers,
            None => Renderers {
                kind,
                water: match kept.values().find(|other| other.kind == kind) {
                    Some(other) => other.water.fork(),
                    None => WaterRenderer::new(&device, target, own.tier)?,
                },
                spray: Whitewater::new(&device, target, own.tier)?,
            },
        };
        let outcome =
            renderers.draw((&queue, encoder), (frame, own.debug), &drawn, (&lit, lighting));
        kept.insert(entity, renderers);
        outcome
    };
    if let Err(error) = attempt() {
        error_once!("the water cannot be drawn: {error}");
    }
    span.end(encoder);
}

impl Renderers {
    fn draw(
        &mut self,
        (queue, encoder): (&wgpu::Queue, &mut wgpu::CommandEncoder),
        (frame, debug): (&Frame, Option<wave_gpu::DebugView>),
        drawn: &DrawnItem,
        (lit, lighting): (&Lit, &Lighting),
    ) -> Result {
        let (_, turn, eye) = drawn.view.world_from_view.to_scale_rotation_translation();
        let [rotation, projection] =
            [Mat4::from_quat(turn.inverse()), drawn.view.clip_from_view].map(convert::matrix);
        let view = View::new(convert::vector(eye), rotation, projection)?;
        let surface = frame.sea.at(frame.time)?.with_disturbances(&frame.disturbances);
        let objects =
            frame.objects.iter().map(|(id, shape, state)| Object::new(*id, shape, *state));
        let objects = Vec::from_iter(objects.filter(|object| object.check().is_ok()));
        let (lamps, cascades) = (lit.lamps(), lit.cascades(drawn, lighting, eye));

        let mut host = Host::new(drawn.colour.main_texture(), drawn.depth.texture());
        (host.objects, host.lights, host.debug) = (Some(&objects[..]), &lamps[..], debug);
        (host.viewport, host.exposure) =
            (Some(drawn.view.viewport.to_array()), drawn.camera.exposure);
        host.jitter = drawn.jitter.map_or(Vec2::ZERO, |jitter| -jitter.offset).to_array().into();
        host.shadow = drawn.shadows.filter(|_| !cascades.is_empty()).map(|(maps, _)| {
            let mut map = ShadowMap::cascaded(&maps.directional_light_depth_texture, &cascades);
            map.is_reversed = true;
            map
        });
        lit.apply(lighting, &mut host);

        let inputs = FrameInputs::new(&surface, &view, &frame.look, &host);
        self.water.prepare_frame(queue, encoder, None, &inputs)?;
        let motion = drawn.prepass.and_then(|prepass| prepass.motion_vectors.as_ref());
        let colours =
            [Some(drawn.colour.get_color_attachment()), motion.map(|it| it.get_attachment())];
        self.water.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("trochoid water"),
            color_attachments: &colours[..1 + usize::from(motion.is_some())],
            depth_stencil_attachment: Some(drawn.depth.get_attachment(wgpu::StoreOp::Store)),
            ..default()
        }));
        self.spray.prepare_frame(queue, encoder, None, &inputs)?;
        if !self.spray.is_empty() && debug.is_none() {
            self.spray.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("trochoid spray"),
                color_attachments: &[Some(drawn.colour.get_color_attachment())],
                ..default()
            }));
        }
        Ok(())
    }
}

/// The most lamps and cascades that the water takes.
const LAMPS: usize = 4096;
const CASCADES: usize = 8;

impl Lit<'_, '_> {
    fn lamps(&self) -> Vec<Light> {
        let each = self.lamps.iter().map(|lamp| {
            let mut light = Light::point(
                convert::vector(lamp.transform.translation()),
                lamp.intensity.min(1e8),
            );
            light.colour =
                Srgba::from(lamp.color).to_f32_array_no_alpha().map(|it| it.clamp(0.0, 1.0));
            (light.range, light.radius) =
                (lamp.range.clamp(0.1, 1e4), light.radius.max(lamp.radius));
            if let Some((inner, outer)) = lamp.spot_light_angles {
                light = light
                    .spot(convert::vector(*lamp.transform.forward()), outer.to_degrees().max(1.0));
                light.softness = (1.0 - inner / outer).max(0.0);
            }
            light
        });
        each.filter(|light| light.check().is_ok()).take(LAMPS).collect()
    }

    /// Those of the brightest directional light. Each light's follow the last one's in the texture.
    fn cascades(&self, drawn: &DrawnItem, lighting: &Lighting, eye: Vec3) -> Vec<ShadowCascade> {
        let views = drawn
            .shadows
            .iter()
            .flat_map(|(_, views)| self.shadow_views.iter_many(&views.lights).flatten());
        let layers = views.filter_map(|(light, view)| match *light {
            LightEntity::Directional { light_entity, .. } => Some((light_entity, view)),
            _ => None,
        });
        let sun = lighting.distant.first().map(|sun| sun.entity);
        let own = layers.zip(0..).filter(|((light, _), _)| Some(*light) == sun);
        let cascades = own.filter_map(|((_, view), layer)| {
            let to_clip = view.clip_from_world? * Mat4::from_translation(eye);
            Some(ShadowCascade::new(convert::matrix(to_clip), layer))
        });
        cascades.take(CASCADES).collect()
    }

    fn apply(&self, lighting: &Lighting, host: &mut Host) {
        let distant = |index: usize| {
            let light = lighting.distant.get(index).map(|it| [it.direction, it.irradiance]);
            light.unwrap_or([Vec3::Y, Vec3::ZERO]).map(convert::single)
        };
        [host.sun_direction, host.sun_irradiance] = distant(0);
        [host.moon_direction, host.moon_irradiance] = distant(1);
        host.sky_irradiance = convert::single(lighting.sky_irradiance);
        (host.fog_density, host.fog_colour) =
            (lighting.fog_density, lighting.fog_colour.map(convert::single));
        if let Some(sky) = &lighting.sky
            && let Some(image) = self.images.get(sky.image)
        {
            host.sky = Some(SkyImage::Cube((*image.texture).clone()));
            // Bevy's cube maps are left-handed.
            let turn =
                Mat4::from_scale(vec3(1.0, 1.0, -1.0)) * Mat4::from_quat(sky.rotation.inverse());
            (host.sky_intensity, host.sky_rotation) =
                (sky.intensity, glam::Mat3::from_mat4(convert::matrix(turn)));
        }
    }
}
