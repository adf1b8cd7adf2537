//! The splashes of a river's rapids.

use glam::{DVec3, Vec3Swizzles, Vec4Swizzles};
use wave_core::site::Basin;
use wave_core::{GRAVITY, Surface};

use super::bursts::{Emission, Kind, SprayFrame};
use super::crests::Probe;
use crate::arena::List;
use crate::effects::hash4;
use crate::water::river_breaking;

/// Splashes stand in place, on a grid of cells this many metres wide.
const SPACING: f64 = 1.6;
/// A surface steeper than this is a waterfall, which has spray of its own.
const STEEPEST: f64 = 0.5;

/// Adds the spray of `then`, the sea on a tick.
pub fn emit(frame: &SprayFrame, then: &Surface, probes: &[Probe], emissions: &mut List<Emission>) {
    let Some(site) = then.sea().site().filter(|site| !site.desc().rivers.is_empty()) else {
        return;
    };
    let amount = f64::from(frame.look.effects.spray * frame.look.shore.rapids);
    for probe in probes.iter().filter(|probe| probe.cell < 3.0 * SPACING) {
        let cell = (probe.point / SPACING).floor();
        let random = hash4([cell.x as i64, cell.y as i64]);
        let point = (cell + random.xy()) * SPACING;
        let place = site.place(point);
        let (depth, speed) = (place.level - place.bed_height, place.current.length());
        if !matches!(place.basin, Basin::River(_)) || depth < 0.1 || speed == 0.0 {
            continue;
        }
        let heading = place.current / speed;
        let slope = place.level - site.place(point + heading).level;
        let breaking = f64::from(river_breaking(slope as f32, speed as f32, depth as f32));
        if slope > STEEPEST || random.z > 0.6 * breaking || probe.random.x > amount {
            continue;
        }
        let lift = speed.min(5.0) * (0.35 + 0.5 * random.w) * (0.6 + 0.4 * probe.random.y);
        emissions.push(Emission {
            origin: point.extend(place.level).xzy(),
            span: heading.perp().extend(0.0).xzy() * 0.35,
            velocity: (0.35 * place.current).extend(0.0).xzy() + DVec3::Y * lift,
            scatter: 0.3 * lift,
            radius: 0.12 + 0.1 * lift,
            opacity: 0.9,
            life: 0.2 + 2.0 * lift / GRAVITY,
            kind: Kind::Drops,
            seed: probe.random.y,
        });
    }
}
