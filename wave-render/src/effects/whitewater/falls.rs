//! Places the sheets of a site's waterfalls, and the spray and mist at their feet.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use wave_core::GRAVITY;
use wave_core::look::{Style, Tier};
use wave_core::site::Fall;

use super::bursts::{Burst, Emission, Kind, SprayFrame, ticks};
use crate::arena::{CollectIn, List};
use crate::effects::hash4;

/// The most waterfalls that are drawn, and that have spray and mist: the nearest.
const MAX_FALLS: usize = 64;
const MAX_MISTY: usize = 6;
/// How long mist hangs, in seconds.
const MIST_LIFE: f64 = 4.0;

/// One layer of a waterfall's sheet, as `falls.wgsl` reads it. Lengths are in metres.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SheetLayer {
    /// One end of the lip, relative to the eye, and how long the water falls for.
    left: Vec3,
    seconds: f32,
    /// The other end, and from 0 for the innermost layer to 1 for the outermost.
    right: Vec3,
    layer: f32,
    /// From the lip to where the water lands, and how far foam spreads from there.
    run: Vec3,
    reach: f32,
}

/// The offset from the lip to where the water lands, and the seconds that it takes to fall.
fn flight(fall: &Fall) -> (DVec3, f64) {
    let ramp = fall.foot - fall.lip[0].midpoint(fall.lip[1]);
    let (drop, level) = ((-ramp.y).max(0.01), ramp.with_y(0.0));
    let seconds = (2.0 * drop / GRAVITY).sqrt();
    // The river's own surface runs down a ramp, which the sheet must clear.
    let reach = level.length().max(fall.velocity.with_y(0.0).length() * seconds);
    (level.normalize_or(DVec3::X) * reach - DVec3::Y * drop, seconds)
}

/// The sheets, furthest first. Their spray and mist are added to `bursts`.
pub fn sheet_layers<'a>(frame: &SprayFrame<'a>, bursts: &mut List<Burst>) -> List<'a, SheetLayer> {
    let site = frame.surface.sea().site().filter(|_| frame.look.effects.falls > 0.0);
    let mut falls: List<_> =
        site.into_iter().flat_map(|site| site.falls()).zip(0..).collect_in(frame.arena);
    let range = |fall: &Fall| fall.foot.distance(frame.eye);
    falls.sort_unstable_by(|a, b| range(a.0).total_cmp(&range(b.0)));
    for &(fall, index) in falls.iter().take(MAX_MISTY) {
        emit_at_foot(frame, fall, index, bursts);
    }
    let layers: &[f32] = if frame.tier == Tier::Low { &[0.0, 0.7] } else { &[0.0, 0.5, 1.0] };
    let layered = falls.iter().take(MAX_FALLS).rev().flat_map(|&(fall, _)| {
        let ((run, seconds), [left, right]) =
            (flight(fall), fall.lip.map(|end| (end - frame.eye).as_vec3()));
        let reach = (1.0 + 2.6 * (-run.y).sqrt()) as f32;
        let (run, seconds) = (run.as_vec3(), seconds as f32);
        layers.iter().map(move |&layer| SheetLayer { left, seconds, right, layer, run, reach })
    });
    layered.collect_in(frame.arena)
}

fn emit_at_foot(frame: &SprayFrame, fall: &Fall, index: i64, bursts: &mut List<Burst>) {
    let ((run, seconds), effects) = (flight(fall), &frame.look.effects);
    let (speed, width) = ((GRAVITY * seconds).min(25.0), fall.lip[0].distance(fall.lip[1]));
    let (downstream, size) = (run.with_y(0.0).normalize(), 0.2 + 0.075 * speed);
    // Mist fills the most pixels, so there is a puff only every few ticks. A cartoon's billows are
    // small and brief, and so there are more, which sit on the water.
    let (puffs, raised) =
        if frame.look.style == Style::Cartoon { (0.07, 0.0) } else { (0.014, size) };
    let counts = [(false, effects.spray, 0.42), (true, effects.mist, puffs)];
    for tick in ticks(frame.surface.time(), MIST_LIFE) {
        for (is_mist, amount, rate) in counts {
            let count = (rate * width / size).min(8.0) * f64::from(amount) * frame.sprite_share();
            let emitted_by = |tick: i64| (count * tick as f64).floor() as i64;
            for serial in emitted_by(tick)..emitted_by(tick + 1) {
                let random = hash4([serial, index, is_mist.into()]);
                let origin =
                    fall.lip[0].lerp(fall.lip[1], random.x) + run + downstream * (0.6 * size);
                let lift = (0.8 + 0.26 * speed) * (0.4 + random.y * random.y);
                let drops = Emission {
                    origin,
                    span: (fall.lip[1] - fall.lip[0]) * (0.05 * size / width.max(size)),
                    velocity: (0.55 * downstream + DVec3::Y) * lift,
                    scatter: 0.3 * lift,
                    radius: size,
                    opacity: 1.0,
                    life: 0.35 + 2.0 * lift / GRAVITY,
                    kind: Kind::Drops,
                    seed: random.z,
                };
                let mist = Emission {
                    origin: origin + DVec3::Y * raised,
                    velocity: (downstream + 0.6 * DVec3::Y) * lift,
                    scatter: 0.7 * lift,
                    radius: 3.6 * size,
                    opacity: (0.018 * speed).min(0.2),
                    life: MIST_LIFE,
                    kind: Kind::Mist,
                    ..drops
                };
                bursts.extend(if is_mist { mist } else { drops }.burst(frame, tick));
            }
        }
    }
}
