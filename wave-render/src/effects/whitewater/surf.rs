//! Spray on a coast: from the fronts of breakers, and where waves burst on walls. Both follow the
//! query's intensity of breaking.

use glam::{DVec2, DVec3};
use wave_core::site::{Basin, Place};
use wave_core::{Breaker, GRAVITY, Surface};

use super::breakers::{STEEPEST, Swell, slope};
use super::bursts::{Emission, Kind, LONGEST_FLIGHT, SprayFrame};
use super::crests::Probe;
use crate::arena::List;

/// With no drag, the strongest jets from a wall would rise by this many wave heights.
const BURST_HEIGHTS: f64 = 4.0;

fn lifted(flat: DVec2, height: f64) -> DVec3 {
    DVec3::new(flat.x, height, flat.y)
}

/// Adds the spray of `then`, the sea on a tick. Each probe near a front or a wall is moved onto it.
pub fn emit(frame: &SprayFrame, then: &Surface, probes: &[Probe], emissions: &mut List<Emission>) {
    let (Some(swell), Some(site)) = (Swell::of(then), then.sea().site()) else { return };
    let (mut found, mut points) = (List::new_in(frame.arena), List::new_in(frame.arena));
    for probe in probes.iter().filter(|probe| probe.random.x < f64::from(frame.look.effects.spray))
    {
        let place = site.place(probe.point);
        if place.basin == Basin::Sea && place.shore.abs() < probe.cell.max(3.0) {
            // Down the gradient of the distance to shore, to just off the waterline.
            let rise = |axis: DVec2| site.place(probe.point + axis).shore - place.shore;
            let outward = DVec2::new(rise(DVec2::X), rise(DVec2::Y)).normalize_or_zero();
            let waterline = probe.point - outward * place.shore;
            if slope(&site.place(waterline)) > STEEPEST {
                found.push((probe, place, Some(outward)));
                points.push(waterline + outward);
                continue;
            }
        }
        if swell.may_break(&place, then.tide()) {
            found.push((probe, place, None));
            points.push(probe.point);
        }
    }
    let breakers = frame.arena.alloc_slice_fill_default::<Breaker>(points.len());
    // An eye past the limit of positions has no spray.
    then.breaker_into(&points, breakers).ok();
    for ((&(probe, place, wall), &point), breaker) in found.iter().zip(&points).zip(&*breakers) {
        let thrown = match wall {
            Some(outward) => {
                [0.0, 1.0, 2.0].map(|jet| burst(then, (point, outward), breaker, (probe, jet)))
            }
            None => [splash(then, &swell, (point, &place), breaker, probe), None, None],
        };
        for emission in thrown.into_iter().flatten() {
            let nearness = 1.0
                - emission.origin.distance(frame.eye) / f64::from(frame.look.effects.spray_range);
            let opacity = emission.opacity * (4.0 * nearness).min(1.0);
            emissions.extend((opacity > 0.0).then_some(Emission { opacity, ..emission }));
        }
    }
}

/// One of three jets where a wave climbs a wall.
fn burst(
    then: &Surface,
    (point, outward): (DVec2, DVec2),
    breaker: &Breaker,
    (probe, jet): (&Probe, f64),
) -> Option<Emission> {
    if breaker.intensity < 0.02 + 0.05 * jet {
        return None;
    }
    let seed = (probe.random.y + jet / 3.0).fract();
    // A few jets go far higher than the rest.
    let strength = (2.0 * breaker.intensity).sqrt().min(1.0);
    let reach = BURST_HEIGHTS * breaker.height.min(10.0) * strength;
    let gullies = (0.55 * (point.x + point.y) + 2.0 * (0.21 * (point.x - point.y)).sin()).sin();
    let reach = reach * (0.15 + 0.85 * seed * seed) * (0.62 + 0.38 * gullies);
    let lift = (2.0 * GRAVITY * reach).sqrt();
    Some(Emission {
        origin: lifted(point, then.height(point)),
        span: lifted(outward.perp() * (0.5 * probe.cell), 0.0),
        velocity: lifted(outward * (0.16 * lift), lift),
        scatter: 0.13 * lift,
        radius: 0.25 + 0.12 * lift,
        opacity: (0.3 + strength).min(1.0) * (1.0 - 0.45 * seed),
        life: (0.5 + 1.8 * lift / GRAVITY).min(LONGEST_FLIGHT),
        kind: if seed > 0.95 { Kind::Mist } else { Kind::Drops },
        seed,
    })
}

/// What the front nearest to a point throws: most where its lip lands.
fn splash(
    then: &Surface,
    swell: &Swell,
    (point, place): (DVec2, &Place),
    near: &Breaker,
    probe: &Probe,
) -> Option<Emission> {
    let (speed, wave_number) = swell.travel(near.height);
    let ahead = (near.phase - 0.35) / wave_number;
    if near.broken < 0.1 || near.height < 0.3 || ahead.abs() > probe.cell.max(2.0) {
        return None;
    }
    let point = point - near.direction * ahead;
    let breaker = then.breaker(point);
    let landing = (1.0 - (breaker.broken - 0.82).abs() / 0.175).max(0.0)
        * swell.plunging(place, breaker.height);
    let lift = (2.0 * GRAVITY * breaker.height * (0.1 + 0.6 * landing)).sqrt();
    (breaker.intensity > 0.25 && breaker.broken > 0.7).then(|| Emission {
        origin: lifted(point, then.height(point) + 0.15 * breaker.height),
        span: lifted(breaker.direction.perp() * (0.5 * probe.cell), 0.0),
        velocity: lifted(breaker.direction * (1.05 * speed), lift),
        scatter: 0.25 * lift,
        radius: breaker.height
            * (0.16 + 0.14 * landing)
            * (0.5 * probe.cell).sqrt().clamp(0.8, 1.6),
        opacity: 0.8 * breaker.intensity.min(breaker.height),
        life: (0.35 + 2.0 * lift / GRAVITY).min(LONGEST_FLIGHT),
        kind: if probe.random.y < 0.04 * landing { Kind::Mist } else { Kind::Drops },
        seed: probe.random.y,
    })
}
