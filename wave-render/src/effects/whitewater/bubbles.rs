//! Bubbles: under whatever throws spray, and behind hulls that are under way.

use glam::{DVec3, Vec3Swizzles};
use wave_core::Surface;

use super::bursts::{Emission, Kind, SprayFrame};
use crate::Object;
use crate::arena::List;
use crate::effects::hash4;

/// How long a cloud of bubbles lasts, in seconds.
pub const BUBBLE_LIFE: f64 = 3.0;
/// None are emitted further than this from the eye, in metres.
const RANGE: f64 = 35.0;
/// A hull that moves through the water more slowly than this, in m/s, leaves none.
const MIN_SPEED: f64 = 0.8;
/// The most clouds that one tick adds.
pub const MAX_CLOUDS: usize = 24;

/// The clouds that begin on `tick`, when the sea is `then` and throws `spray`, which is nearest first.
pub fn emit<'a>(
    (frame, then, tick): (&SprayFrame<'a>, &Surface, i64),
    objects: &[Object],
    spray: &[Emission],
) -> List<'a, Emission> {
    let amount = f64::from(frame.look.underwater.bubbles) * frame.sprite_share();
    let cloud = |origin: DVec3, speed: f64, radius: f64, seed: f64| {
        let nearness = 1.0 - origin.distance(frame.eye) / RANGE;
        (nearness > 0.0).then(|| Emission {
            origin,
            span: DVec3::ZERO,
            velocity: then.current().extend(-0.6 * speed.min(4.0)).xzy(),
            scatter: 0.15 * speed.min(4.0),
            radius,
            opacity: (4.0 * nearness).min(1.0),
            life: BUBBLE_LIFE,
            kind: Kind::Bubbles,
            seed,
        })
    };
    let behind = |object: &Object| {
        let state = object.state.coasted(DVec3::ZERO, then.time() - frame.surface.time());
        let random = hash4([tick, object.id as i64]);
        let is_near = || state.position.distance(frame.eye) < RANGE + object.extent().1.length();
        if state.velocity == DVec3::ZERO || random.x >= amount || !is_near() {
            return None;
        }
        let (middle, half) = Object { state, ..*object }.extent();
        let water = then.sample(middle.xz());
        let through = (state.velocity - water.velocity).xz();
        let is_afloat = water.wet && (water.position.y - middle.y).abs() < half.y;
        (is_afloat && through.length() > MIN_SPEED).then_some(())?;
        let (heading, width) = (through.normalize(), half.xz().min_element());
        let stern = middle.xz() - heading * (0.8 * heading.abs().dot(half.xz()))
            + heading.perp() * (width * (random.y - 0.5));
        let origin = stern.extend(then.height(stern) - 0.3 * half.y).xzy();
        cloud(origin, 0.4 * through.length(), (0.6 * width).clamp(0.2, 2.0), random.z)
    };
    let under = |drops: &Emission| {
        let is_chosen = drops.kind == Kind::Drops && (7.0 * drops.seed).fract() < 0.4 * amount;
        cloud(drops.origin, drops.velocity.y.abs(), 1.5 * drops.radius, drops.seed)
            .filter(|_| is_chosen)
    };
    let clouds = objects.iter().filter_map(behind).chain(spray.iter().filter_map(under));
    List::from_iter_in(clouds.take(MAX_CLOUDS), frame.arena)
}
