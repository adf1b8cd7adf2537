//! Keeps the spray that is in the air, and the bubbles that are in the water.
//!
//! Spray is emitted on the ticks of a fixed clock, and then flies by a formula. The sea is known at
//! any time, so a frame emits for the ticks since the last frame, whatever the frame rate. A first
//! frame emits for every tick whose spray would still be flying.

use std::collections::VecDeque;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec3};
use wave_core::Surface;
use wave_core::look::{Look, Tier};

use super::bubbles::{self, BUBBLE_LIFE, MAX_CLOUDS};
use super::sheets::BowSheets;
use super::{crests, crowns, hulls};
use crate::Object;
use crate::arena::{Bump, CollectIn, List};

/// Seconds between ticks.
pub const TICK: f64 = 0.0625;
/// The longest that spray from a crest or a hull flies, in seconds.
pub const LONGEST_FLIGHT: f64 = 1.5;
/// The longest that a sheet flies, in seconds. Bubbles last as long.
const SHEET_FLIGHT: f64 = BUBBLE_LIFE;
/// Sprites in a burst.
pub const SPRITES: u32 = 4;
/// The most bursts that one tick keeps: the nearest.
const MAX_PER_TICK: usize = 160;

/// The part of a frame's inputs that emitters need.
pub struct SprayFrame<'a> {
    pub surface: &'a Surface<'a>,
    /// Its significant height, in metres.
    pub wave_height: f64,
    pub eye: DVec3,
    /// How far that is under the surface, or 0 if it is not in water.
    pub eye_depth: f64,
    pub look: &'a Look,
    pub tier: Tier,
    pub arena: &'a Bump,
}

impl SprayFrame<'_> {
    /// The share of the high tier's sprites that this tier draws.
    pub fn sprite_share(&self) -> f64 {
        match self.tier {
            Tier::Low => 0.4,
            Tier::Medium => 0.7,
            _ => 1.0,
        }
    }
}

/// What a burst is made of. `spray.wgsl` has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Drops = 0,
    /// It hangs in the air, where drops fall.
    Mist = 1,
    /// Fine spray that a gale tears off a crest, and carries level.
    Spindrift = 2,
    Bubbles = 3,
}

/// Some water that leaves the surface. Lengths are in metres and times in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Emission {
    pub origin: DVec3,
    /// It leaves from anywhere within this offset of the origin, either way.
    pub span: DVec3,
    pub velocity: DVec3,
    /// The most that is added to the velocity along each axis.
    pub scatter: f64,
    /// Of a sprite when it is grown.
    pub radius: f64,
    pub opacity: f64,
    pub life: f64,
    pub kind: Kind,
    /// From 0 to 1.
    pub seed: f64,
}

/// An [`Emission`] as `spray.wgsl` reads it, with its origin relative to the eye.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Burst {
    origin: Vec3,
    age: f32,
    velocity: Vec3,
    radius: f32,
    span: Vec3,
    opacity: f32,
    seed: f32,
    life: f32,
    scatter: f32,
    kind: f32,
}

impl Emission {
    /// This emission at the frame's time, if it was made on `tick` and is still in the air.
    pub fn burst(&self, frame: &SprayFrame, tick: i64) -> Option<Burst> {
        let age = frame.surface.time() - tick as f64 * TICK;
        (age < self.life + TICK).then(|| Burst {
            origin: (self.origin - frame.eye).as_vec3(),
            age: age as f32,
            velocity: self.velocity.as_vec3(),
            radius: self.radius as f32,
            span: self.span.as_vec3(),
            opacity: self.opacity as f32,
            seed: (self.seed * 65536.0).floor() as f32,
            life: self.life as f32,
            scatter: self.scatter as f32,
            kind: f32::from(self.kind as u8),
        })
    }
}

/// The ticks from `seconds` ago until `now`.
pub fn ticks(now: f64, seconds: f64) -> std::ops::RangeInclusive<i64> {
    ((now - seconds) / TICK).floor() as i64..=(now / TICK).floor() as i64
}

/// What the last frame left. A frame that does not continue from it starts afresh.
#[derive(Clone, Copy)]
struct History {
    time: f64,
    eye: DVec3,
    amount: f32,
    /// The displacement at the origin, which tells one sea from another.
    fingerprint: Option<DVec3>,
}

#[derive(Default)]
pub struct Emitter {
    /// Oldest first, each with its tick.
    flying: VecDeque<(i64, Emission)>,
    history: Option<History>,
    pub sheets: BowSheets,
}

impl Emitter {
    pub fn bursts<'a>(&mut self, frame: &SprayFrame<'a>, objects: &[Object]) -> List<'a, Burst> {
        let (surface, eye, effects) = (frame.surface, frame.eye, &frame.look.effects);
        let (time, sea, amount) = (surface.time(), surface.sea(), effects.spray);
        let fingerprint = |time: f64| sea.at(time).ok().map(|then| then.displacement(DVec2::ZERO));
        let history = self
            .history
            .replace(History { time, eye, amount, fingerprint: fingerprint(time) })
            .filter(|history| {
                (0.0..LONGEST_FLIGHT).contains(&(time - history.time))
                    && history.eye.distance(eye) < 2.0 * crests::NEAR
                    && history.amount == amount
                    && fingerprint(history.time)
                        .is_none_or(|then| Some(then) == history.fingerprint)
            });
        let (ticks, sheet_ticks) = (ticks(time, LONGEST_FLIGHT), ticks(time, SHEET_FLIGHT));
        self.sheets.retain(*sheet_ticks.start(), history.is_some());
        // Room for the most that can fly, so that it never grows.
        let most = |count: usize, seconds: f64| count * ((seconds / TICK) as usize + 2);
        let most = most(MAX_PER_TICK, LONGEST_FLIGHT) + most(MAX_CLOUDS, BUBBLE_LIFE);
        self.flying.reserve(most - self.flying.len());
        self.flying.retain(|(tick, emission)| {
            let window = if emission.kind == Kind::Bubbles { &sheet_ticks } else { &ticks };
            history.is_some() && window.contains(tick)
        });
        let is_submerged = frame.eye_depth > 0.0;

        let seen = history.map(|history| (history.time / TICK).floor() as i64);
        for tick in sheet_ticks.filter(|&tick| amount > 0.0 && Some(tick) > seen) {
            // The sea's history may no longer reach that time.
            let Ok(then) = surface.without_rings(tick as f64 * TICK) else { continue };
            // Bubbles outlast the spray that they begin under.
            let is_flying = ticks.contains(&tick);
            let (mut emissions, has_sprites) =
                (List::new_in(frame.arena), is_flying || is_submerged);
            hulls::emit(
                (frame, &then, tick),
                objects,
                (&mut self.sheets, has_sprites),
                &mut emissions,
            );
            if !has_sprites {
                continue;
            }
            crests::emit(frame, &then, tick, &mut emissions);
            crowns::shed(frame, &then, tick, &mut emissions);
            let range = |emission: &Emission| emission.origin.distance_squared(eye);
            emissions.sort_unstable_by(|a, b| range(a).total_cmp(&range(b)));
            let clouds = bubbles::emit((frame, &then, tick), objects, &emissions);
            let spray = emissions.into_iter().take(if is_flying { MAX_PER_TICK } else { 0 });
            self.flying.extend(spray.chain(clouds).map(|emission| (tick, emission)));
        }
        self.flying
            .iter()
            .filter(|(_, emission)| (emission.kind == Kind::Bubbles) == is_submerged)
            .filter_map(|(tick, emission)| emission.burst(frame, *tick))
            .collect_in(frame.arena)
    }
}
