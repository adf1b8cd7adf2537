//! Every texture that the water's pixels read, and the passes that fill them.

use crate::gpu::{AddressMode, BindGroup, Texture, TextureFormat, TextureView};
use glam::{DVec2, Vec4};
use wave_core::look::{Look, Stop, Style};

use super::DebugView;
use crate::FrameInputs;
use crate::gpu::{self, Cached, GroupLayout, MipFilter, MipPyramid, Recorder, RenderContext};
use crate::gpu::{TextureJob, TexturePass, TextureTarget};
use crate::host::{Host, ShadowBindings};
use crate::water::basin::{BasinState, ShoreTexture};
use crate::water::detail::foam::{FoamAccumulation, set_whitecaps};
use crate::water::detail::images::{self, RAMP_WIDTH};
use crate::water::detail::layers::Layers;
use crate::water::detail::ripples::Ripples;
use crate::water::host::{EnvironmentMap, SceneCopy, bearings::Bearings};
use crate::water::objects::{dry_hulls::DryHulls, wake_map::WakeMap};
use crate::water::quality::Quality;
use crate::water::underwater::{HEIGHTS_FORMAT, HEIGHTS_SIZE};
use crate::water::uniforms::Uniforms;

gpu::bind_group! {
    /// Group 2 of the surface and of the underwater fog. wgpu's OpenGL back end allows a pipeline 16
    /// textures in all its stages together, and group 1 has up to three.
    pub struct SurfaceTextures(is_shadow_layered: bool) {
        ripple_bands: gpu::TEXTURE_2D_ARRAY,
        scene_copy: gpu::UINT_TEXTURE,
        shadow_map: ShadowBindings::map_type(is_shadow_layered),
        mirror: gpu::TEXTURE_2D,
        environment: gpu::TEXTURE_2D,
        foam_map: gpu::TEXTURE_2D,
        patterns: gpu::TEXTURE_2D,
        foam_image: gpu::TEXTURE_2D,
        first_layer: gpu::TEXTURE_2D,
        second_layer: gpu::TEXTURE_2D,
        wake_map: gpu::TEXTURE_2D,
        hull_volumes: gpu::TEXTURE_3D,
        near_plane_heights: gpu::UINT_TEXTURE,
        shadow_cascades: ShadowBindings::cascades_type(),
        gloss_ramp: gpu::uniform(&format!("array<vec4f, {RAMP_WIDTH}>")),
    }
}

impl SurfaceTextures<'_> {
    pub fn fragment_layout(is_shadow_layered: bool) -> GroupLayout {
        Self::layout(is_shadow_layered).visible_to(gpu::ShaderStages::FRAGMENT)
    }
}

pub const PATTERN_SIZE: u32 = 512;
const PATTERN: TextureFormat = TextureFormat::Rgba8Unorm;

/// The textures that can change between frames. `None` is one that the frame does not read.
#[derive(PartialEq)]
struct GroupKey {
    scene_copy: TextureView,
    foam_image: Option<TextureView>,
    layers: [Option<TextureView>; 2],
    wake_map: Option<TextureView>,
    shadow_map: Option<Texture>,
    mirror: Option<Texture>,
    bearings: Option<TextureView>,
}

pub struct Textures {
    pub foam_image: Option<TextureView>,
    pub layers: Layers,
    pub wake_map: WakeMap,
    pub dry_hulls: DryHulls,
    pub near_plane_heights: TextureView,
    ripples: Ripples,
    foam: FoamAccumulation,
    environment: EnvironmentMap,
    /// At full size, and at half.
    scenes: [SceneCopy; 2],
    bearings: Option<Bearings>,
    /// Both are generated in the first frame.
    patterns: MipPyramid,
    envelope: TextureView,
    /// The passes that generate them, until they have run.
    generators: Option<[TexturePass; 2]>,
    ramp: gpu::Buffer,
    ramp_stops: Vec<Stop>,
    shadow: ShadowBindings,
    /// One for each of foam's two maps.
    groups: Cached<GroupKey, [BindGroup; 2]>,
}

impl Textures {
    pub fn new(context: &RenderContext, quality: Quality) -> Self {
        let texture = |label, size, format| {
            gpu::texture(&context.device, &gpu::texture_desc(label, size, format))
        };
        let envelope = context.texture(gpu::texture_desc("water envelope", [128; 2], gpu::HDR));
        Self {
            foam_image: None,
            layers: Layers::default(),
            ripples: Ripples::new(context, quality, &envelope),
            foam: FoamAccumulation::new(context, quality),
            environment: EnvironmentMap::new(context, quality.environment_size),
            scenes: Default::default(),
            bearings: None,
            wake_map: WakeMap::new(quality.wake_map_size),
            dry_hulls: DryHulls::new(&context.device),
            near_plane_heights: texture("water near plane", [HEIGHTS_SIZE; 2], HEIGHTS_FORMAT),
            patterns: MipPyramid::new(
                context,
                gpu::texture_desc("water patterns", [PATTERN_SIZE; 2], PATTERN),
                MipFilter::Box,
                [AddressMode::Repeat; 2],
            ),
            envelope,
            generators: Some([("foam_patterns", PATTERN), ("envelopes", gpu::HDR)].map(
                |(function, format)| {
                    let shader = context.shader("water/detail/patterns.wgsl");
                    TexturePass::new(context, shader, function, None, format)
                },
            )),
            ramp: gpu::uniform_buffer(&context.device, RAMP_WIDTH * size_of::<Vec4>()),
            ramp_stops: Vec::new(),
            shadow: ShadowBindings::new(&context.device),
            groups: Cached::default(),
        }
    }

    pub fn prepare(
        &mut self,
        context: &RenderContext,
        uniforms: &mut Uniforms,
        (BasinState { surface, sea, .. }, shore): (&BasinState, Option<&ShoreTexture>),
        look: &Look,
        eye: DVec2,
    ) {
        self.ripples.prepare(sea, surface.time());
        self.foam.prepare(uniforms, (surface, sea), &look.foam, eye);
        self.foam.bind(context, shore.filter(|_| sea.noise.is_some()).map(|shore| &shore.maps));
        uniforms.has_foam_image = self.foam_image.is_some().into();
        self.layers.prepare(&context.device, look.detail.kind);
        let stops =
            if look.style == Style::Cartoon { &look.cartoon.gloss } else { &look.realistic.gloss };
        if !stops.is_empty() && self.ramp_stops != *stops {
            self.ramp_stops.clone_from(stops);
            self.ramp.write(0, bytemuck::cast_slice(&images::ramp(stops)));
        }
    }

    /// Call this for each basin in view, after [`Textures::prepare`] for the one that `owns_foam`.
    pub fn set_basin(
        &mut self,
        uniforms: &mut Uniforms,
        basin: &BasinState,
        all: &[BasinState],
        look: &Look,
        (eye, owns_foam): (DVec2, bool),
    ) {
        // Every pattern rides the basin's current.
        let (adrift, time) = (eye - basin.surface.drift(), basin.surface.time());
        self.ripples.place(uniforms, &look.detail, (adrift, time));
        self.layers.place(uniforms, look, (adrift, time));
        self.foam.place_pattern(uniforms, &look.foam, adrift);

        // A river has no wind of its own, so it takes that of the last lake, or else the sea's.
        let wind_source = all.iter().rfind(|other| !other.is_river()).filter(|_| basin.is_river());
        let (wind, flows) =
            (wind_source.unwrap_or(basin).sea.wind_speed, all.iter().any(BasinState::is_river));
        self.ripples.weigh(uniforms, &basin.sea, &look.detail, wind, flows);
        set_whitecaps(uniforms, &basin.sea, &look.foam);
        uniforms.has_foam_map = (owns_foam && !basin.is_river()).into();
    }

    /// Makes the pipelines that [`Textures::record`] can need. Under water the divisor is 1.
    pub fn warm_up(
        &mut self,
        context: &RenderContext,
        &FrameInputs { surface, look, host, .. }: &FrameInputs,
        divisor: u32,
    ) {
        self.foam.warm_up(context, surface.noise_waves().is_some());
        self.environment.warm_up(context, host);
        self.wake_map.warm_up(context, surface);
        if Bearings::are_used(look, host) {
            self.bearings.get_or_insert_with(|| Bearings::new(context));
        }
        (1..=divisor)
            .zip(&mut self.scenes)
            .for_each(|(at, scene)| scene.warm_up(context, host, at));
    }

    /// Returns group 2 of the pass that draws the water.
    pub fn record(
        &mut self,
        context: &RenderContext,
        recorder: &mut Recorder,
        look: &Look,
        host: &Host,
        divisor: u32,
    ) -> BindGroup {
        if let Some([patterns, envelopes]) = self.generators.take() {
            self.patterns.fill(recorder, "water patterns", &patterns, None);
            let envelope = TextureTarget::new(context, &self.envelope, 0, 0);
            envelopes.record(recorder, "water patterns", [TextureJob::new(&envelope, None)]);
        }
        self.shadow.write(host.shadow);
        if matches!(host.debug, None | Some(DebugView::Normals)) {
            self.ripples.record(recorder);
        }
        if matches!(host.debug, None | Some(DebugView::Foam)) {
            self.foam.record(recorder);
        } else {
            self.foam.reset();
        }
        self.environment.record(context, recorder, host);
        self.wake_map.record(recorder);
        let scene_copy = self.scenes[divisor as usize - 1].record(context, recorder, host, divisor);
        let bearings = Bearings::are_used(look, host).then(|| {
            self.bearings.get_or_insert_with(|| Bearings::new(context)).record(
                context,
                recorder,
                &scene_copy,
            )
        });

        let key = GroupKey {
            bearings,
            scene_copy,
            foam_image: self.foam_image.clone(),
            layers: self.layers.textures(look.detail.kind),
            wake_map: self.wake_map.resources.as_ref().map(|(map, _)| map.view.clone()),
            shadow_map: host.shadow.map(|map| map.texture.clone()),
            mirror: host.mirror.cloned(),
        };
        let groups = self.groups.get_or_make(key, |key| {
            // Every binding needs a texture, so the patterns stand in for those that are not read.
            let patterns = &self.patterns.view;
            let shadow_map = self.shadow.view(key.shadow_map.as_ref());
            let mirror = key.mirror.as_ref().map(Texture::view);
            self.foam.maps.each_ref().map(|foam_map| {
                SurfaceTextures {
                    ripple_bands: &self.ripples.texture,
                    scene_copy: &key.scene_copy,
                    shadow_map: &shadow_map,
                    mirror: key.bearings.as_ref().or(mirror.as_ref()).unwrap_or(patterns),
                    environment: &self.environment.map.view,
                    foam_map: &foam_map.view,
                    patterns,
                    foam_image: key.foam_image.as_ref().unwrap_or(patterns),
                    first_layer: key.layers[0].as_ref().unwrap_or(patterns),
                    second_layer: key.layers[1].as_ref().unwrap_or(patterns),
                    gloss_ramp: &self.ramp,
                    wake_map: key.wake_map.as_ref().unwrap_or(patterns),
                    hull_volumes: &self.dry_hulls.texture,
                    near_plane_heights: &self.near_plane_heights,
                    shadow_cascades: &self.shadow.cascades,
                }
                .bind(
                    &context.device,
                    &SurfaceTextures::fragment_layout(ShadowBindings::is_layered(host.shadow)),
                )
            })
        });
        groups[self.foam.front].clone()
    }

    pub fn memory(&self) -> u64 {
        let fixed = [
            &self.ripples.texture,
            &self.environment.map.view,
            &self.patterns.view,
            &self.envelope,
            &self.dry_hulls.texture,
            &self.near_plane_heights,
        ];
        let scenes = self.scenes.iter().filter_map(|scene| scene.target.get());
        let optional =
            self.foam_image.iter().chain(self.wake_map.resources.iter().map(|(map, _)| &map.view));
        fixed
            .into_iter()
            .chain(self.foam.maps.iter().chain(scenes).map(|target| &target.view))
            .chain(optional)
            .map(gpu::texture_bytes)
            .sum::<u64>()
            + self.layers.memory()
            + self.foam.steps.memory()
    }
}
