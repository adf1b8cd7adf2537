//! Calls that make hulls and float them.

use super::outcome::{got, handle, into, list, ok};
use super::{Host, Tape, take};
use std::ptr;
use trochoid::Record;
use trochoid::body::*;
use trochoid::fittings::*;
use trochoid::geometry::*;
use trochoid::hull::*;
use trochoid::mass::*;

fn rotation(tape: &mut Tape) -> wave_quat {
    let [x, y, z, w] = [0.1, 0.0, 0.2, 1.0].map(|usual| tape.number(usual));
    wave_quat { x, y, z, w }
}

impl Host<'_> {
    pub fn create_hull(&mut self) {
        let (tape, axes) = (&mut self.tape, self.axes.as_ref());
        let propellers = tape.several(0..2, |tape, _| wave_propeller {
            position: tape.vec3([-1.0, -0.4, 0.0]),
            direction: tape.vec3([1.0, 0.0, 0.0]),
            thrust: tape.number(900.0),
            diameter: tape.number(0.3),
            top_speed: tape.number(8.0),
            control: tape.count(0),
            ..wave_propeller::init()
        });
        let foils = tape.several(0..2, |tape, _| wave_foil {
            position: tape.vec3([-1.0, -0.5, 0.0]),
            span: tape.number(0.5),
            chord: tape.number(0.3),
            max_angle: tape.number(30.0),
            control: tape.count(1),
            ..wave_foil::init()
        });
        let desc = wave_hull_desc {
            offset: tape.vec3([0.0; 3]),
            shortest_wave: tape.optional(8.0),
            for_waves: self.surface,
            max_triangles: tape.count(24),
            max_probes: tape.count(0),
            pressure_drag: tape.number(1.0),
            skin_drag: tape.number(1.0),
            wave_damping: tape.number(1.0),
            added_mass: tape.number(1.0),
            propellers: propellers.as_ptr(),
            propeller_count: propellers.len(),
            foils: foils.as_ptr(),
            foil_count: foils.len(),
            ..tape.record()
        };
        // SAFETY: the surface is live or null, and each array is as long as is said.
        let hull = handle(|hull| unsafe {
            match tape.below(16) {
                0 => {
                    wave_hull_create_capsule(tape.number(0.4), tape.number(3.0), &desc, axes, hull)
                }
                1..5 => {
                    let probes = tape.several(1..4, |tape, index| wave_probe {
                        position: tape.vec3([index, 0.0, 0.2]),
                        volume: tape.number(0.5),
                        ..wave_probe::init()
                    });
                    wave_hull_create_probes(probes.as_ptr(), probes.len(), &desc, axes, hull)
                }
                5..9 => {
                    let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
                    let corners = corners.map(|usual| tape.vec3(usual));
                    let indices = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, tape.count(3) as u32];
                    let mesh = wave_mesh {
                        vertices: wave_points {
                            first: corners.as_ptr().cast(),
                            count: 4,
                            stride: 0,
                            format: WAVE_DOUBLE3,
                        },
                        indices: indices.as_ptr().cast(),
                        triangle_count: 4,
                        index_size: tape.count(4) as u32,
                        // Proxies are slow, and the mesh target tries them.
                        proxy: WAVE_PROXY_NEVER,
                        ..wave_mesh::init()
                    };
                    wave_hull_create_mesh(&mesh, &desc, axes, hull)
                }
                _ => wave_hull_create_box(tape.vec3([2.0, 1.0, 1.5]), &desc, axes, hull),
            }
        });
        if let Some(hull) = hull {
            self.destroy(3);
            self.hull = hull;
        }
    }

    fn mass(&mut self) -> wave_mass {
        let (tape, by) = (&mut self.tape, [400.0, 300.0, 0.3]);
        // SAFETY: the handle is live or null.
        let (hull, way) = (unsafe { self.hull.as_ref() }, tape.choice(3));
        let amount = tape.number(by[way as usize % 3]);
        let mut mass = got(Default::default(), |out| wave_hull_mass(hull, way, amount, out))
            .unwrap_or_default();
        if tape.rarely() {
            (mass.mass, mass.centre) = (tape.number(mass.mass), tape.vec3([0.1; 3]));
            (0..3)
                .for_each(|axis| mass.inertia[axis][axis] = tape.number(mass.inertia[axis][axis]));
        }
        mass
    }

    pub fn describe_hull(&mut self) {
        let (mass, tape) = (self.mass(), &mut self.tape);
        let (position, rotation, heel) =
            (tape.vec3([0.0, 0.1, 0.0]), rotation(tape), tape.number(20.0));
        // SAFETY: the handle is live or null, and each array is as long as is said.
        unsafe {
            let hull = self.hull.as_ref();
            into(tape.record(), |out| wave_hull_describe(hull, out));
            into(tape.record(), |out| wave_hull_hydrostatics(hull, position, rotation, out));
            into(tape.record(), |out| wave_hull_stability(hull, Some(&mass), out));
            got(0.0, |arm| wave_hull_righting_arm(hull, Some(&mass), heel, arm));
            let points = list(tape, Default::default(), |all, room, count| {
                wave_hull_points(hull, all, room, count)
            });
            let indices =
                list(tape, 0, |all, room, count| wave_hull_indices(hull, all, room, count));
            if let Some((points, indices)) = points.zip(indices) {
                assert!(indices.iter().all(|&index| (index as usize) < points.len()));
            }
        }
    }

    pub fn float(&mut self) {
        let (mass, tape) = (self.mass(), &mut self.tape);
        let mut body = wave_body { hull: self.hull, mass, ..wave_body::init() };
        body.state = wave_state {
            position: tape.vec3([3.0, 0.1, 0.1]),
            rotation: rotation(tape),
            velocity: tape.vec3([1.0, -1.0, 0.5]),
            angular_velocity: tape.vec3([0.3, 0.1, 1.0]),
        };
        (body.force, body.torque) = (tape.vec3([90.0; 3]), tape.vec3([20.0; 3]));
        body.controls = [tape.number(0.6); WAVE_CONTROLS];
        let step = wave_step {
            seconds: tape.number(0.02),
            substeps: tape.count(1) as u32,
            grounding: tape.choice(2),
            ..tape.record()
        };
        let mut scratch = handle(|out| wave_scratch_create(out)).unwrap();
        // SAFETY: the handles are live or null, and each array is as long as is said.
        unsafe {
            let surface = self.surface.as_ref();
            ok(wave_scratch_reserve(scratch.as_mut(), self.hull.as_ref(), tape.count(2)));
            got(body.state, |out| wave_body_coast(&body, step.seconds, out));
            into(tape.record(), |load| {
                wave_bodies_load(surface, &body, 1, &step, load, scratch.as_mut())
            });
            list(tape, Default::default(), |all, room, count| {
                wave_body_waterline(surface, &body, None, all, room, count)
            });
            list(tape, Record::init(), |all, room, count| {
                wave_body_probes(surface, &body, None, all, room, count)
            });
            let mut bodies = Some([body; 2]);
            for _ in 0..2 {
                bodies = bodies.and_then(|bodies| {
                    into(bodies, |bodies| {
                        wave_bodies_step(
                            surface,
                            bodies.as_mut_ptr(),
                            2,
                            step.seconds,
                            ptr::null_mut(),
                            scratch.as_mut(),
                        )
                    })
                });
            }
            assert!(
                bodies.is_none_or(|[a, b]| format!("{:?}", a.state) == format!("{:?}", b.state))
            );
        }
        wave_scratch_destroy(take(&mut scratch));
    }
}
