//! Finds where objects strike the water, or the water strikes them.

use glam::{DVec3, Vec3Swizzles};
use wave_core::{GRAVITY, Surface};

use super::bursts::{Emission, Kind, LONGEST_FLIGHT, SprayFrame};
use super::sheets::BowSheets;
use crate::Object;
use crate::arena::{CollectIn, List};
use crate::effects::hash4;

/// The most objects that throw spray: the nearest that touch the water.
const MAX_OBJECTS: usize = 24;
/// Of those, the most that throw sheets.
const MAX_SHEETS: usize = 6;
/// How many of an object's triangles are tried on each tick.
const TRIES: f64 = 64.0;
/// Water that meets a hull more slowly than this, in m/s, makes no spray.
const MIN_SPEED: f64 = 1.3;

/// Adds the spray from `objects` in `then`, the sea on `tick`. Those under way on a surface with
/// disturbances throw sheets, and the others drops, if the tick has sprites.
pub fn emit(
    (frame, then, tick): (&SprayFrame, &Surface, i64),
    objects: &[Object],
    (sheets, has_sprites): (&mut BowSheets, bool),
    emissions: &mut List<Emission>,
) {
    let range = f64::from(frame.look.effects.spray_range);
    let mut touching: List<_> = (objects.iter().copied())
        .filter_map(|mut object| {
            object.state = object.state.coasted(DVec3::ZERO, then.time() - frame.surface.time());
            let (middle, half) = object.extent();
            let gap = middle.distance(frame.eye) - half.length();
            let water = (gap < range).then(|| then.sample(middle.xz()))?;
            let touches = (water.position.y - middle.y).abs() < half.y + 0.2 * half.max_element();
            (touches && water.wet).then_some((gap, object))
        })
        .collect_in(frame.arena);
    touching.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));
    let mut bows = 0;
    for (_, object) in touching.iter().take(MAX_OBJECTS) {
        let may_have_sheets = frame.surface.disturbed().is_some()
            && bows < MAX_SHEETS
            && object.state.velocity.xz().length() > MIN_SPEED;
        if may_have_sheets && sheets.emit((frame, then, tick), object, emissions) {
            bows += 1;
        } else if has_sprites {
            splash(frame, then, tick, object, emissions);
        }
    }
}

/// Cuts some triangles by the surface, and throws spray from the cuts that are closing on it.
fn splash(
    frame: &SprayFrame,
    then: &Surface,
    tick: i64,
    object: &Object,
    emissions: &mut List<Emission>,
) {
    let (state, axes, (vertices, triangles)) =
        (&object.state, object.axes(), object.shape.outline());
    let [low, high] = object.shape.bounds().map(|corner| corner.as_dvec3());
    let half = (0.5 * (high - low)).max(DVec3::splat(1e-3));
    let size = (half * object.scale.as_dvec3()).length();
    let tries =
        TRIES * frame.sprite_share() * f64::from(frame.look.effects.spray) * (0.4 * size).min(1.0);
    for attempt in 0..tries.ceil() as i64 {
        let random = hash4([tick, object.id as i64, attempt]);
        let Some(triangle) = triangles.get((random.x * triangles.len() as f64) as usize) else {
            return;
        };
        let corners = triangle.map(|index| {
            let local = vertices[index as usize].as_dvec3();
            let world = state.position + axes * local;
            (local, world.y - then.height(world.xz()))
        });
        let mut cuts = [[0, 1], [1, 2], [2, 0]].into_iter().filter_map(|ends| {
            let [(from, over), (to, next)] = ends.map(|end| corners[end]);
            ((over > 0.0) != (next > 0.0)).then(|| from.lerp(to, over / (over - next)))
        });
        let (Some(start), Some(end)) = (cuts.next(), cuts.next()) else { continue };

        // Perpendicular to the cut, and away from the object's centre.
        let (arm, span) = (axes * start.midpoint(end), axes * (0.5 * (end - start)));
        let outward = span.cross(DVec3::Y).normalize_or_zero();
        let outward = outward * outward.dot(arm - axes * low.midpoint(high)).signum();
        let water = then.sample((state.position + arm).xz());
        let velocity = state.velocity + state.angular_velocity.cross(arm);
        let closing = velocity - water.velocity;
        let (horizontal, falling) = (closing.dot(outward), (-closing.y).max(0.0));
        let speed = horizontal + falling;
        if speed <= MIN_SPEED || !water.wet {
            continue;
        }
        // No splash stands much higher than the thing that made it is wide.
        let lift = (0.4 + 0.9 * speed).min((6.0 * GRAVITY * size).sqrt());
        emissions.push(Emission {
            origin: water.position + 0.05 * outward,
            span,
            velocity: 0.45 * velocity.with_y(0.0)
                + (0.45 * outward + DVec3::Y * (0.6 + 0.4 * random.y)) * lift,
            scatter: 0.16 * lift,
            radius: (0.12 + 0.075 * lift) * size.sqrt().clamp(0.3, 1.6),
            opacity: (0.25 + 0.6 * (speed - MIN_SPEED)).min(1.0),
            life: (0.3 + 2.0 * lift / GRAVITY).min(LONGEST_FLIGHT),
            kind: Kind::Drops,
            seed: random.z,
        });
    }
}
