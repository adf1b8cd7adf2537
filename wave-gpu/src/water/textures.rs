//! Every texture that the water's pixels read, and the passes that fill them.

use glam::DVec2;
use wave_core::look::{DetailKind, Look, Stop};
use wgpu::{BindGroup, Texture, TextureFormat, TextureView};

use super::basin::Body;
use super::copy::{SceneCopy, depth_view};
use super::foam::{Memory, set_whitecaps};
use super::host::{DebugView, Host};
use super::hulls::Hulls;
use super::images::{self, RAMP_WIDTH};
use super::lens::{LENS_FORMAT, LENS_SIZE};
use super::marks::Marks;
use super::pyramid::Pyramid;
use super::ripples::Ripples;
use super::sky::Dome;
use super::uniforms::Uniforms;
use super::workshop::{Cached, Workshop, bytes};
use crate::gpu;
use crate::recorder::Recorder;

pub const PATTERN_SIZE: u32 = 512;
const PATTERN: TextureFormat = TextureFormat::Rgba8Unorm;

/// The textures in a bind group that can change between frames: ours, then the host's.
type Changing = ([TextureView; 5], [Option<Texture>; 2]);

pub struct Textures {
    /// By `ImageSlot`.
    pub images: [Option<TextureView>; 3],
    pub marks: Marks,
    pub hulls: Hulls,
    pub lens: TextureView,
    ripples: Ripples,
    foam: Memory,
    dome: Dome,
    /// At full size, and at half.
    scenes: [SceneCopy; 2],
    /// Both are generated in the first frame.
    patterns: Pyramid,
    envelope: TextureView,
    is_generated: bool,
    noise: Option<TextureView>,
    ramp: TextureView,
    ramp_stops: Vec<Stop>,
    no_shadow: TextureView,
    /// One for each of foam's two maps.
    groups: Cached<Changing, [BindGroup; 2]>,
}

impl Textures {
    pub fn new(shop: &Workshop) -> Self {
        let texture =
            |label, size, format| gpu::texture(&shop.device, &gpu::describe(label, size, format));
        let envelope = shop.texture(gpu::describe("water envelope", [128; 2], gpu::HDR));
        Self {
            images: Default::default(),
            ripples: Ripples::new(shop, &envelope),
            foam: Memory::new(shop),
            dome: Dome::new(shop),
            scenes: Default::default(),
            marks: Marks::default(),
            hulls: Hulls::new(&shop.device),
            lens: texture("water lens", [LENS_SIZE; 2], LENS_FORMAT),
            patterns: Pyramid::new(
                shop,
                gpu::describe("water patterns", [PATTERN_SIZE; 2], PATTERN),
                PATTERN_SIZE.ilog2() + 1,
                "shrink_tiled",
            ),
            envelope,
            is_generated: false,
            noise: None,
            ramp: texture("water gloss", [RAMP_WIDTH, 1], gpu::HDR),
            ramp_stops: Vec::new(),
            no_shadow: texture("water no shadow", [1; 2], gpu::DEPTH),
            groups: Cached::default(),
        }
    }

    pub fn prepare(
        &mut self,
        shop: &Workshop,
        queue: &wgpu::Queue,
        uniforms: &mut Uniforms,
        Body { surface, sea, .. }: &Body,
        look: &Look,
        eye: DVec2,
    ) {
        self.ripples.prepare(shop, queue, uniforms, sea, &look.detail, (eye, surface.time()));
        self.foam.prepare(shop, queue, uniforms, (surface, sea), &look.foam, eye);
        uniforms.has_foam_image = self.images[0].is_some().into();
        if look.detail.kind == DetailKind::Noise {
            self.noise.get_or_insert_with(|| images::noise(&shop.device, queue));
        }
        if self.ramp_stops != look.cartoon.gloss {
            self.ramp_stops.clone_from(&look.cartoon.gloss);
            images::write_ramp(queue, &self.ramp, &self.ramp_stops);
        }
    }

    /// Call this for each basin in view, after [`Textures::prepare`] for the one that `remembers` foam.
    pub fn set_basin(
        &mut self,
        uniforms: &mut Uniforms,
        body: &Body,
        all: &[Body],
        look: &Look,
        remembers: bool,
    ) {
        // A river has no wind of its own, so it takes that of the last lake, or else the sea's.
        let breezy = all.iter().rfind(|other| !other.is_river()).filter(|_| body.is_river());
        let (wind, flows) = (breezy.unwrap_or(body).sea.wind_speed, all.iter().any(Body::is_river));
        self.ripples.weigh(uniforms, &body.sea, &look.detail, wind, flows);
        set_whitecaps(uniforms, &body.sea, &look.foam);
        uniforms.has_memory = (remembers && !body.is_river()).into();
    }

    /// Returns group 2 of the pass that draws the water.
    pub fn record(
        &mut self,
        shop: &Workshop,
        recorder: &mut Recorder,
        layout: &wgpu::BindGroupLayout,
        look: &Look,
        (host, divisor): (&Host, u32),
    ) -> BindGroup {
        if !std::mem::replace(&mut self.is_generated, true) {
            let generator =
                |fragment, format| shop.filler("", ["patterns", fragment], None, format);
            self.patterns.record(
                recorder,
                "water patterns",
                &generator("foam_patterns", PATTERN),
                None,
            );
            recorder.fill_canvas(
                "water patterns",
                &generator("envelopes", gpu::HDR),
                &shop.canvas(&self.envelope, 0, 0),
                None,
            );
        }
        if matches!(host.debug, None | Some(DebugView::Normals)) {
            self.ripples.record(recorder);
        }
        if matches!(host.debug, None | Some(DebugView::Foam)) {
            self.foam.record(recorder);
        } else {
            self.foam.forget();
        }
        self.dome.record(shop, recorder, &host.sky);
        self.marks.record(recorder);
        let scene = self.scenes[divisor as usize - 1].record(shop, recorder, host, divisor);

        // The patterns stand in for whatever is not there, and so is not read.
        let [foam, first, second] = self.images.each_ref().map(Option::as_ref);
        let layers = if look.detail.kind == DetailKind::Noise {
            [self.noise.as_ref(); 2]
        } else {
            [first, second.or(first)]
        };
        let marks = self.marks.made.as_ref().map(|(map, _)| map);
        let ours = [Some(&scene), foam, layers[0], layers[1], marks]
            .map(|view| view.unwrap_or(&self.patterns.whole).clone());
        let hosts = [host.shadow.map(|map| map.texture.clone()), host.mirror.cloned()];
        let groups = self.groups.get_or(
            (ours, hosts),
            |([scene, foam, first, second, marks], [shadow, mirror])| {
                let shadow = &shadow.as_ref().map_or(self.no_shadow.clone(), depth_view);
                let mirror = &mirror
                    .as_ref()
                    .map_or(self.ramp.clone(), |mirror| mirror.create_view(&Default::default()));
                self.foam.maps.each_ref().map(|memory| {
                    let (ripples, sky, patterns) =
                        (&self.ripples.texture, &self.dome.map.whole, &self.patterns.whole);
                    gpu::bind_textures(
                        &shop.device,
                        layout,
                        [
                            ripples,
                            scene,
                            shadow,
                            mirror,
                            sky,
                            &memory.view,
                            patterns,
                            foam,
                            first,
                            second,
                            &self.ramp,
                            marks,
                            &self.hulls.texture,
                            &self.lens,
                        ],
                    )
                })
            },
        );
        groups[self.foam.front].clone()
    }

    pub fn memory(&self) -> u64 {
        let fixed = [
            &self.ripples.texture,
            &self.dome.map.whole,
            &self.patterns.whole,
            &self.envelope,
            &self.ramp,
            &self.hulls.texture,
            &self.lens,
        ];
        let scenes = self.scenes.iter().filter_map(|scene| scene.texture.get());
        let optional = self
            .images
            .iter()
            .flatten()
            .chain(&self.noise)
            .chain(self.marks.made.iter().map(|(map, _)| map));
        fixed
            .into_iter()
            .chain(self.foam.maps.iter().chain(scenes).map(|canvas| &canvas.view))
            .chain(optional)
            .map(bytes)
            .sum::<u64>()
            + self.foam.steps.size()
    }
}
