//! What a caller asks the stage to draw.

use glam::{DQuat, DVec3, Vec3};

use wave_core::look::{Light, Sky, Terrain};

use super::Water;
use crate::View;
use crate::error::{Error, check};
use wave_render::Lights;
use wave_render::view::check_position;

/// The description of one frame. Start from [`Frame::new`] and set what differs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The camera.
    pub view: View,
    /// Width and height of the target, in pixels.
    pub size: [u32; 2],
    /// The time in seconds, which animates the clouds.
    pub time: f64,
    /// The sun and the weather.
    pub sky: Sky,
    /// Point and spot lights, in candelas. Each shows as a lamp. **Experimental.**
    pub lights: &'a [Light],
    /// Mean height of an endless sandy bed, in metres. It rises and falls by under half a metre.
    pub ground: Option<f64>,
    /// Draws the bed of the water's site, if it has one, in these materials.
    pub terrain: Option<Terrain>,
    /// Height of the plane to draw a reflection in, in metres.
    pub mirror: Option<f64>,
    /// The sea. If its look asks for planar reflections, it sets `mirror` to its level.
    pub water: Option<Water<'a>>,
    /// The models to draw, in any order. Those out of view cost little.
    pub instances: &'a [Instance],
    /// Lines to draw over everything else.
    pub lines: &'a [Line],
    /// Whether models and ground are cel-shaded.
    pub banded: bool,
    /// How radiance becomes the target's colours.
    pub tone_map: ToneMap,
}

impl Frame<'_> {
    /// The default sky at time 0, and nothing else.
    pub fn new(view: View, size: [u32; 2]) -> Self {
        Self {
            view,
            size,
            time: 0.0,
            sky: Sky::default(),
            lights: &[],
            ground: None,
            terrain: None,
            mirror: None,
            water: None,
            instances: &[],
            lines: &[],
            banded: false,
            tone_map: ToneMap::Filmic,
        }
    }

    pub(super) fn check(&self, limits: &wgpu::Limits) -> Result<(), Error> {
        self.view.check()?;
        self.sky.check()?;
        Lights::check(self.lights)?;
        self.terrain.iter().try_for_each(Terrain::check)?;
        for side in self.size {
            check("size", side, 1..=limits.max_texture_dimension_2d, "pixels a side")?;
        }
        check("time", self.time, -1e11..=1e11, "s")?;
        for (setting, height) in [("ground", self.ground), ("mirror", self.mirror)] {
            check(setting, height.unwrap_or(0.0), -1e9..=1e9, "m")?;
        }
        check("instances", self.instances.len(), 0..=MAX_ITEMS, "in number")?;
        check("lines", self.lines.len(), 0..=MAX_ITEMS, "in number")?;
        self.instances.iter().try_for_each(Instance::check)?;
        self.lines.iter().try_for_each(Line::check)
    }
}

/// Keeps each vertex buffer within the size that every adapter allows.
const MAX_ITEMS: usize = 1_000_000;

/// How radiance becomes a displayed colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ToneMap {
    /// A filmic curve that keeps blues saturated.
    #[default]
    Filmic,
    /// Leaves exposed values under 0.8 as they are, so that a chosen palette survives.
    Palette,
    /// Linear values as drawn, with no exposure, bloom, dither or antialiasing.
    Raw,
}

/// The handle of a model that was given to [`Stage::add_model`](super::Stage::add_model).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModelId(pub(super) u64);

/// A model and its transform.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// What to draw.
    pub model: ModelId,
    /// Where its origin is in the world, in metres.
    pub position: DVec3,
    /// The rotation from model to world axes. It need not be normalised.
    pub rotation: DQuat,
    /// The scale along each of the model's axes. Each factor must be positive.
    pub scale: Vec3,
    /// Whether it floats. It is then wet only just over the waterline, and dry wherever it faces
    /// its own origin, as the inside of a boat does.
    pub is_afloat: bool,
    /// Whether it takes the terrain's materials, by slope and height, as suits a distant mountain.
    /// With no terrain it keeps its own.
    pub is_landscape: bool,
    /// A simpler model of the same size, for when it looks small. An instance that has one is
    /// scenery, and is left out when it is a pixel or two across. **Experimental.**
    pub coarse: Option<ModelId>,
    /// Its number in [`Stage::set_labels`](super::Stage::set_labels), where even its see-through parts count. **Experimental.**
    pub label: Option<u16>,
}

impl Instance {
    /// An instance with a scale of 1.
    pub fn new(model: ModelId, position: DVec3, rotation: DQuat) -> Self {
        Self {
            model,
            position,
            rotation,
            scale: Vec3::ONE,
            is_afloat: false,
            is_landscape: false,
            coarse: None,
            label: None,
        }
    }

    /// The same instance at another scale.
    pub fn scaled(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// The same instance, with the terrain's materials.
    pub fn landscape(self) -> Self {
        Self { is_landscape: true, ..self }
    }

    /// The same instance, marked as floating.
    pub fn afloat(self) -> Self {
        Self { is_afloat: true, ..self }
    }

    fn check(&self) -> Result<(), Error> {
        check_position("position", self.position)?;
        if !self.rotation.length().is_normal() {
            return Err(Error::new("rotation", "must be finite and not zero"));
        }
        self.scale.to_array().into_iter().try_for_each(|axis| check("scale", axis, 1e-6..=1e6, ""))
    }
}

/// A line one pixel wide, for showing probes and forces.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Its ends in the world, in metres.
    pub ends: [DVec3; 2],
    /// Linear RGB from 0 to 1.
    pub colour: [f32; 3],
}

impl Line {
    /// A line between these ends, in this colour.
    pub fn new(ends: [DVec3; 2], colour: [f32; 3]) -> Self {
        Self { ends, colour }
    }

    fn check(&self) -> Result<(), Error> {
        self.ends.into_iter().try_for_each(|end| check_position("ends", end))?;
        self.colour.into_iter().try_for_each(|channel| check("colour", channel, 0.0..=1.0, ""))
    }
}
