//! Finds breaking crests, by probing the sea on nested grids round the eye.

use glam::{DVec2, DVec3, Vec3Swizzles, Vec4Swizzles};
use wave_core::site::Basin;
use wave_core::{GRAVITY, Sample, Surface};

use super::bursts::{Emission, Kind, LONGEST_FLIGHT, SprayFrame};
use crate::arena::List;
use crate::effects::hash4;
use crate::water::{SeaState, foam};

/// How far the finest grid reaches, in metres. Each of the others reaches twice as far as the last.
pub const NEAR: f64 = 20.0;
/// Cells from the middle of a grid to its edge.
const CELLS: i64 = 12;
/// The crest factor above which a shore wave breaks.
const SURF_THRESHOLD: f64 = 0.6;

/// A jittered rest point, with two random numbers and the width of its cell.
pub struct Probe {
    pub point: DVec2,
    pub random: DVec2,
    pub cell: f64,
}

/// They differ on every tick.
fn probes<'a>(frame: &SprayFrame<'a>, tick: i64) -> List<'a, Probe> {
    let (eye, range) = (frame.eye.xz(), f64::from(frame.look.effects.spray_range));
    let mut probes = List::new_in(frame.arena);
    let reaches = std::iter::successors(Some([0.0, NEAR]), |&[_, far]| Some([far, 2.0 * far]));
    for [inner, outer] in reaches.take_while(|&[inner, _]| inner < range) {
        let count = (CELLS as f64 * frame.sprite_share().sqrt()).round();
        let (cell, count) = (outer / count, count as i64);
        let [x, z] = (eye / cell).round().to_array().map(|index| index as i64);
        for z in z - count..z + count {
            for x in x - count..x + count {
                let random = hash4([tick, x, z, outer as i64]);
                let point = (DVec2::new(x as f64, z as f64) + random.xy()) * cell;
                if (inner..outer.min(range)).contains(&point.distance(eye)) {
                    probes.push(Probe { point, random: random.zw(), cell });
                }
            }
        }
    }
    probes
}

/// Adds the spray from the crests of `then`, the sea on `tick`.
pub fn emit(frame: &SprayFrame, then: &Surface, tick: i64, emissions: &mut List<Emission>) {
    let (sea, effects) = (SeaState::new(then, frame.arena), &frame.look.effects);
    // Spray is born where foam is.
    let threshold = f64::from(foam::threshold(&sea, 1.0, sea.crest_deviation(1e-3)));
    let site = then.sea().site();
    if threshold >= 1.0 && site.is_none() {
        return;
    }
    let probes = probes(frame, tick);
    super::surf::emit(frame, then, &probes, emissions);
    super::rapids::emit(frame, then, &probes, emissions);
    if threshold >= 1.0 && site.is_some_and(|site| site.has_coast() && site.basins().len() == 1) {
        return;
    }
    let points = frame.arena.alloc_slice_fill_iter(probes.iter().map(|probe| probe.point));
    let samples = frame.arena.alloc_slice_fill_default::<Sample>(points.len());
    // An eye past the limit of positions has no spray.
    then.sample_rest_into(points, samples).ok();

    let lowest = if site.is_some() { threshold.min(SURF_THRESHOLD) } else { threshold };
    for (sample, &Probe { random, cell, .. }) in samples.iter().zip(&probes) {
        if sample.crest <= lowest || !sample.wet {
            continue;
        }
        let (mut threshold, mut height) = (threshold, sea.height);
        let mut heading = (sample.velocity.xz() - then.current()).normalize_or(sea.wind_heading);
        let place = site.map(|site| (site.has_coast(), site.place(sample.position.xz())));
        if let Some((true, place)) = place.filter(|(_, place)| place.basin == Basin::Sea) {
            // In the shallows of a coast the crest factor is the breakers', which have their own spray.
            if sample.depth < 2.0 * sea.height || place.shore < 6.0 {
                continue;
            }
        } else if let Some((_, place)) = place.filter(|(_, place)| place.surf > 0.3) {
            // A shore wave is about as high as the water that it breaks in is deep.
            (threshold, height) = (SURF_THRESHOLD, 1.2 * (sample.position.y - place.bed_height));
            heading = (-place.bed_normal.xz()).normalize_or(heading);
        }
        let excess = ((sample.crest - threshold) / 0.15).min(1.0);
        let nearness = 1.0 - sample.position.distance(frame.eye) / f64::from(effects.spray_range);
        if random.x >= (0.25 + excess) * f64::from(effects.spray) || excess.min(nearness) <= 0.0 {
            continue;
        }
        // The speed that would lift a drop by a small share of the waves' height.
        let lift = (2.0 * GRAVITY * height.clamp(0.0, 8.0) * (0.04 + 0.1 * excess)).sqrt();
        let onward = sample.velocity.xz() + 0.5 * lift * heading;
        let along = heading.perp() * (0.25 * cell);
        let drops = Emission {
            origin: sample.position,
            span: DVec3::new(along.x, 0.0, along.y),
            velocity: DVec3::new(onward.x, lift + sample.velocity.y.max(0.0), onward.y),
            scatter: 0.17 * lift,
            radius: (0.1 + 0.13 * lift) * cell.sqrt(),
            opacity: (0.22 + 0.33 * excess) * (4.0 * nearness).min(1.0) * lift.min(1.0),
            life: (0.45 + 2.4 * lift / GRAVITY).min(LONGEST_FLIGHT),
            kind: Kind::Drops,
            seed: random.y,
        };
        emissions.push(drops);
        if (5.0 * random.y).fract() < 0.6 * foam::gale(&sea) {
            emissions.push(Emission {
                radius: 1.3 * drops.radius,
                life: LONGEST_FLIGHT,
                kind: Kind::Spindrift,
                ..drops
            });
        }
    }
}
