//! The crown that a splash throws up, as a sheet, and the drops that it sheds.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};
use wave_core::disturbance::Splash;
use wave_core::{GRAVITY, Surface};

use super::bursts::{Emission, SprayFrame, TICK};
use super::sheets::{Jet, Patch, drops, join};
use crate::arena::List;
use crate::effects::hash4;

/// Jets round a crown, and rows in it.
const CROWN_JETS: usize = 20;
const CROWN_ROWS: usize = 6;

/// The most splashes that have a crown: the latest in range.
const MAX_CROWNS: usize = 32;

/// The splashes that are near enough to have a crown, each with its unit of time.
fn near_splashes<'a>(frame: &'a SprayFrame) -> impl Iterator<Item = (&'a Splash, f64)> {
    let range = f64::from(frame.look.effects.spray_range);
    let is_near = move |splash: &&Splash| {
        splash.position.distance(frame.eye.xz()) < range * splash.radius.max(1.0)
    };
    let unit = |splash: &Splash| (splash.radius / GRAVITY).sqrt();
    let is_fresh = move |splash: &&Splash| frame.surface.time() - splash.time < 9.0 * unit(splash);
    let near =
        frame.surface.splashes().iter().rev().filter(is_near).filter(is_fresh).take(MAX_CROWNS);
    near.map(move |splash| (splash, unit(splash)))
}

/// One jet of a crown, `opened` of the way through the cavity's growth.
fn crown_jet(splash: &Splash, level: f64, index: usize, opened: f64) -> Jet {
    let (depth, turn) = (splash.cavity_depth(), (index % CROWN_JETS) as f64 / CROWN_JETS as f64);
    let random = hash4([splash.time.to_bits() as i64, (index % CROWN_JETS) as i64, 0]);
    let outward = DVec2::from_angle(std::f64::consts::TAU * turn);
    let outward = DVec3::new(outward.x, 0.0, outward.y);
    // An explosion's water rises from the middle, and far higher.
    let (radius, speed) =
        if depth < 0.0 { (0.1 + 0.7 * opened, 3.4) } else { (0.45 + 0.6 * opened, 2.3) };
    let lift =
        speed * (GRAVITY * depth.abs()).sqrt() * (1.0 - 0.7 * opened) * (0.85 + 0.3 * random.x);
    Jet {
        origin: DVec3::new(splash.position.x, level, splash.position.y)
            + outward * (radius * splash.radius),
        velocity: lift * (DVec3::Y + outward * (0.14 + 0.3 * opened)),
        thickness: if opened < 1.0 { 0.45 + 0.55 * opened.sqrt() } else { 0.5 },
    }
}

/// A cavity opens in this many of its units of time.
const OPENING: f64 = 1.6;

/// Adds the crowns of the surface's splashes. They are functions of the time alone.
pub fn patches(frame: &SprayFrame, out: &mut List<Patch>) {
    let Some(Ok(calmer)) =
        near_splashes(frame).next().map(|_| frame.surface.without_rings(frame.surface.time()))
    else {
        return;
    };
    for (splash, unit) in near_splashes(frame).filter(|_| frame.look.effects.spray > 0.0) {
        let (age, level) = (frame.surface.time() - splash.time, calmer.height(splash.position));
        let row = |number: usize| {
            let opened = (number as f64 / CROWN_ROWS as f64).min(age / (OPENING * unit));
            let jets: [Jet; CROWN_JETS + 1] =
                std::array::from_fn(|index| crown_jet(splash, level, index, opened));
            (jets, (age - opened * OPENING * unit).max(0.0), opened as f32)
        };
        for number in 0..CROWN_ROWS {
            let ((older, old, first), (newer, young, second)) = (row(number), row(number + 1));
            let across = |index: usize| 4.0 * index as f32 / CROWN_JETS as f32;
            if second > first {
                join(
                    [(&newer, young), (&older, old)],
                    (across, 0.7 * Vec2::new(second, first)),
                    frame.eye,
                    out,
                );
            }
        }
    }
}

/// Adds the drops that crowns shed on a tick, and those of the jet that rises as a cavity closes.
pub fn shed(frame: &SprayFrame, then: &Surface, tick: i64, emissions: &mut List<Emission>) {
    for (splash, unit) in near_splashes(frame) {
        let (age, level) = ((then.time() - splash.time) / unit, then.height(splash.position));
        let count =
            (CROWN_JETS as f64 * frame.sprite_share() * (TICK / unit).min(0.5)).ceil() as usize;
        for index in 0..count {
            let random = hash4([tick, splash.time.to_bits() as i64, index as i64]);
            let mut jet =
                crown_jet(splash, level, (random.x * CROWN_JETS as f64) as usize, age / OPENING);
            let is_closing =
                splash.cavity && splash.cavity_depth() > 0.0 && (2.3..3.1).contains(&age);
            if is_closing {
                let lift = 2.0 * (GRAVITY * splash.cavity_depth()).sqrt() * (3.6 - age);
                (jet.origin, jet.velocity) =
                    (DVec3::new(splash.position.x, level, splash.position.y), DVec3::Y * lift);
            }
            if is_closing || (0.0..OPENING).contains(&age) {
                let radius = 0.05 + 0.35 * splash.radius;
                emissions.push(Emission { radius, ..drops(&jet, DVec2::ZERO, random.y) });
            }
        }
    }
}
