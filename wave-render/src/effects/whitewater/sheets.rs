//! Sheets of water that a bow throws aside, and the jets that they are made of.
//!
//! A row of jets leaves the waterline on each tick, and flies freely. Quadrilaterals join each row to
//! the next, so a sheet keeps the history of a bow that plunges and turns.

use std::collections::{BTreeMap, VecDeque};

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, Vec4};
use wave_core::{GRAVITY, Surface};

use super::bursts::{Emission, Kind, LONGEST_FLIGHT, SprayFrame, TICK};
use crate::Object;
use crate::arena::List;
use crate::effects::hash4;
use crate::water::{Bow, Waterline};

/// Where jets leave a hull, as shares of the length of its entrance from the stem.
const STATIONS: [f32; 7] = [0.0, 0.06, 0.15, 0.28, 0.46, 0.7, 1.0];

#[derive(Clone, Copy, Default)]
pub(super) struct Jet {
    pub origin: DVec3,
    pub velocity: DVec3,
    /// From 0 to 1.
    pub thickness: f64,
}

impl Jet {
    /// Its position from the eye with its thickness, and the share of its flight that it has flown.
    fn at(&self, age: f64, eye: DVec3) -> (Vec4, f32) {
        let flight = (2.15 * self.velocity.y / GRAVITY).max(1e-3);
        let age = age.min(1.1 * flight);
        let position = self.origin + self.velocity * age - 0.5 * GRAVITY * age * age * DVec3::Y;
        ((position - eye).as_vec3().extend(self.thickness as f32), (age / flight) as f32)
    }
}

/// `Patch` in `sheets.wgsl`: a quadrilateral of a sheet.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Patch {
    /// The newer two, then the older two.
    corners: [Vec4; 4],
    flown: Vec4,
    /// In the pattern: across the sheet at its two sides, and along it at its two rows.
    coords: Vec4,
}

/// Adds the patches between two rows, each given with its age. `across` is a jet's place in the pattern.
pub(super) fn join(
    [(newer, young), (older, old)]: [(&[Jet], f64); 2],
    (across, along): (impl Fn(usize) -> f32, Vec2),
    eye: DVec3,
    out: &mut List<Patch>,
) {
    for index in 1..newer.len() {
        let jets = [
            (newer[index - 1], young),
            (newer[index], young),
            (older[index - 1], old),
            (older[index], old),
        ];
        let points = jets.map(|(jet, age)| jet.at(age, eye));
        let (corners, flown) =
            (points.map(|point| point.0), Vec4::from(points.map(|point| point.1)));
        if flown.min_element() < 1.0 && corners.iter().any(|corner| corner.w > 0.0) {
            out.push(Patch {
                corners,
                flown,
                coords: Vec4::new(across(index - 1), across(index), along.x, along.y),
            });
        }
    }
}

/// The jets of both sides of a bow.
#[derive(Clone, Copy)]
struct Row {
    tick: i64,
    sides: [[Jet; STATIONS.len()]; 2],
    /// The hull's velocity over the ground.
    velocity: DVec3,
    /// How many times the pattern repeats, which is more for a larger hull.
    grain: f32,
}

/// The rows in the air, oldest first, by their objects' ids.
#[derive(Default)]
pub struct BowSheets(BTreeMap<u64, VecDeque<Row>>);

/// Half the waterline's width on one side, this far behind the stem.
fn half_breadth(line: &Waterline, bow: &Bow, aft: f32, side: f32) -> Option<f32> {
    let stem = (bow.stem - line.middle).as_vec2();
    let local =
        |at: Vec2| Vec2::new(-bow.heading.dot(at - stem), side * bow.heading.perp_dot(at - stem));
    let crossings = line.segments.iter().filter_map(|ends| {
        let [from, to] = ends.map(local);
        ((from.x < aft) != (to.x < aft)).then(|| from.lerp(to, (aft - from.x) / (to.x - from.x)).y)
    });
    crossings.reduce(f32::max)
}

impl BowSheets {
    /// Drops the rows from before a tick, and all of them if the frame does not follow the last.
    pub fn retain(&mut self, first: i64, follows: bool) {
        self.0.retain(|_, rows| {
            rows.retain(|row| follows && row.tick >= first);
            !rows.is_empty()
        });
    }

    /// Adds an object's row on a tick, with the drops that it sheds. Returns false if it is not under way.
    pub fn emit(
        &mut self,
        (frame, then, tick): (&SprayFrame, &Surface, i64),
        object: &Object,
        emissions: &mut List<Emission>,
    ) -> bool {
        let line = Waterline::new(object, then, (frame.wave_height, f64::INFINITY), frame.arena);
        let Some(bow) = Bow::of(object, &line) else { return false };
        let (state, amount) = (&object.state, f64::from(frame.look.effects.spray).min(1.0));
        let entrance = (0.55 * bow.length).min(4.0 * bow.half_beam);
        let sides = [-1.0, 1.0].map(|side: f32| {
            let breadth = |aft: f32| {
                half_breadth(&line, &bow, aft.max(0.004 * entrance), side).unwrap_or(0.0)
            };
            STATIONS.map(|share| {
                let (aft, stride) = (share * entrance, 0.12 * entrance);
                // Even a square bow widens from nothing.
                let widening = (breadth(aft + stride) - breadth(aft) * share.ceil()) / stride;
                let outward = (side * bow.heading.perp() + widening.clamp(0.12, 0.9) * bow.heading)
                    .normalize()
                    .as_dvec2();
                let place = bow.stem
                    + (side * bow.heading.perp() * breadth(aft) - bow.heading * aft).as_dvec2();
                let water = then.sample(place);
                let closing = state.velocity
                    + state.angular_velocity.cross(water.position - state.position)
                    - water.velocity;
                let plunging = (-closing.y).max(0.0);
                let pushing = closing.xz().dot(outward).max(0.0) + plunging;
                // It starts by climbing the bow wave. No sheet stands higher than the hull is wide.
                let climb = 1.3 * GRAVITY * f64::from(bow.height * (1.0 - 0.6 * share));
                let lift = (climb * (1.0 + 0.25 * plunging) + 0.9 * pushing * pushing)
                    .min(1.3 * GRAVITY * f64::from(bow.half_beam))
                    .sqrt();
                let level = outward * (0.5 * lift + 0.5 * pushing.min(lift))
                    + state.velocity.xz() * (0.55 - 0.25 * f64::from(share));
                let fullness = (pushing / (GRAVITY * f64::from(bow.height)).sqrt().max(1.2) - 0.1)
                    .clamp(0.0, 1.0);
                // Its leading edge is thin, so that it tears.
                let edge = (0.5 + 10.0 * f64::from(share)).min(1.0);
                Jet {
                    origin: water.position
                        + DVec3::Y * f64::from(0.8 * bow.height * (4.0 * share).min(1.0)),
                    velocity: DVec3::new(level.x, lift, level.y),
                    thickness: if share < 1.0 && water.wet {
                        amount * fullness * edge
                    } else {
                        0.0
                    },
                }
            })
        });
        for (index, jet) in (0..).zip(sides.as_flattened()) {
            let random = hash4([tick, object.id as i64, index]);
            if random.x
                < 0.55 * jet.thickness * frame.sprite_share() * f64::from(frame.look.effects.spray)
            {
                emissions.push(drops(jet, (bow.heading * 0.1 * entrance).as_dvec2(), random.y));
            }
            // The wind tears mist from a tall sheet.
            if random.z < 0.03 * (jet.velocity.y - 5.0) * jet.thickness * frame.sprite_share() {
                let (drops, lift) = (drops(jet, DVec2::ZERO, random.w), jet.velocity.y);
                emissions.push(Emission {
                    radius: 0.035 * lift * lift,
                    opacity: 0.3,
                    scatter: 0.25 * lift,
                    ..drops
                });
            }
        }
        self.0.entry(object.id).or_default().push_back(Row {
            tick,
            sides,
            velocity: state.velocity.with_y(0.0),
            grain: object.extent().1.length().sqrt().clamp(2.0, 4.0).round() as f32,
        });
        true
    }

    pub fn patches(&self, frame: &SprayFrame, out: &mut List<Patch>) {
        let now = frame.surface.time();
        for (id, rows) in &self.0 {
            let Some(last) = rows.back() else { continue };
            // The newest row is repeated where the hull is now, so that the sheet never leaves it.
            let since = now - last.tick as f64 * TICK;
            let moved = last.sides.map(|side| {
                side.map(|jet| Jet { origin: jet.origin + last.velocity * since, ..jet })
            });
            let head = (since < TICK).then_some((&moved, 0.0));
            let aged = rows.iter().rev().map(|row| (&row.sides, now - row.tick as f64 * TICK));
            let all = head.into_iter().chain(aged);
            for ((newer, young), (older, old)) in
                all.clone().zip(all.skip(1)).filter(|(a, b)| b.1 - a.1 < 1.5 * TICK)
            {
                // The pattern flies with the water.
                let along = ((now - young).rem_euclid(16.0) as f32
                    - Vec2::new(0.0, (old - young) as f32))
                    * (0.5 * last.grain);
                for side in 0..2 {
                    let across = |index: usize| {
                        0.37 * ((id % 16) as f32 + side as f32)
                            + 0.8 * last.grain * STATIONS[index].sqrt()
                    };
                    join(
                        [(&newer[side], young), (&older[side], old)],
                        (across, along),
                        frame.eye,
                        out,
                    );
                }
            }
        }
    }
}

/// The drops that a jet sheds.
pub(super) fn drops(jet: &Jet, span: DVec2, seed: f64) -> Emission {
    let lift = jet.velocity.y;
    Emission {
        origin: jet.origin,
        span: DVec3::new(span.x, 0.0, span.y),
        velocity: jet.velocity * 1.25,
        scatter: 0.13 * lift,
        radius: 0.06 + 0.017 * lift * lift,
        opacity: 0.5,
        life: (0.2 + 2.2 * lift / GRAVITY).min(LONGEST_FLIGHT),
        kind: Kind::Drops,
        seed,
    }
}
