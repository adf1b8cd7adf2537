//! Calls that make hulls and float them.

use super::outcome::{checked_output, checked_value, handle, list, ok};
use super::{Arguments, Host, take};
use std::ptr;
use trochoid::Record;
use trochoid::body::*;
use trochoid::fittings::*;
use trochoid::geometry::*;
use trochoid::hull::*;
use trochoid::mass::*;

fn rotation(args: &mut Arguments) -> wave_quat {
    let [x, y, z, w] = [0.1, 0.0, 0.2, 1.0].map(|usual| args.number(usual));
    wave_quat { x, y, z, w }
}

impl Host<'_> {
    pub fn create_hull(&mut self) {
        let (args, axes) = (&mut self.args, self.axes.as_ref());
        let propellers = args.several(0..2, |args, _| wave_propeller {
            position: args.vec3([-1.0, -0.4, 0.0]),
            direction: args.vec3([1.0, 0.0, 0.0]),
            thrust: args.number(900.0),
            diameter: args.number(0.3),
            top_speed: args.number(8.0),
            control: args.count(0),
            ..wave_propeller::init()
        });
        let foils = args.several(0..2, |args, _| wave_foil {
            position: args.vec3([-1.0, -0.5, 0.0]),
            span: args.number(0.5),
            chord: args.number(0.3),
            max_angle: args.number(30.0),
            control: args.count(1),
            ..wave_foil::init()
        });
        let fittings = args.several(0..2, |args, _| wave_fitting {
            kind: args.choice(3),
            steering: args.count(1) as u32,
            position: args.vec3([-1.0, -0.5, 0.0]),
            max_angle: args.number(30.0),
            span: args.number(0.5),
            chord: args.number(0.3),
            diameter: args.number(0.3),
            power: args.number(4000.0),
            top_speed: args.optional(8.0),
            control: args.count(0),
            ..wave_fitting::init()
        });
        let [added_mass, damping] = [900.0, 200.0].map(|usual| {
            let entry = |index: usize| if index.is_multiple_of(7) { usual } else { 0.0 };
            args.rarely().then(|| Vec::from_iter((0..36).map(|index| args.number(entry(index)))))
        });
        let resistance =
            args.several(0..3, |args, index| [index + 1.0, 90.0].map(|x| args.number(x)));
        let desc = wave_hull_desc {
            offset: args.vec3([0.0; 3]),
            shortest_wave: args.optional(8.0),
            for_waves: self.surface,
            max_triangles: args.count(24),
            max_probes: args.count(0),
            pressure_drag: args.number(1.0),
            skin_drag: args.number(1.0),
            wave_damping: args.number(1.0),
            added_mass: args.number(1.0),
            propellers: propellers.as_ptr(),
            propeller_count: propellers.len(),
            foils: foils.as_ptr(),
            foil_count: foils.len(),
            windage: args.number(1.0),
            fittings: fittings.as_ptr(),
            fitting_count: fittings.len(),
            added_mass_matrix: added_mass.as_ref().map_or(ptr::null(), |all| all.as_ptr()),
            damping_matrix: damping.as_ref().map_or(ptr::null(), |all| all.as_ptr()),
            resistance: resistance.as_ptr().cast(),
            resistance_count: resistance.len(),
            ..args.record()
        };
        // SAFETY: the surface is live or null, and each array is as long as is said.
        let hull = handle(|hull| unsafe {
            match args.below(16) {
                0 => {
                    wave_hull_create_capsule(args.number(0.4), args.number(3.0), &desc, axes, hull)
                }
                1..5 => {
                    let probes = args.several(1..4, |args, index| wave_probe {
                        position: args.vec3([index, 0.0, 0.2]),
                        volume: args.number(0.5),
                        ..wave_probe::init()
                    });
                    wave_hull_create_probes(probes.as_ptr(), probes.len(), &desc, axes, hull)
                }
                5..9 => {
                    let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
                    let corners = corners.map(|usual| args.vec3(usual));
                    let indices = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, args.count(3) as u32];
                    let mesh = wave_mesh {
                        vertices: wave_points {
                            first: corners.as_ptr().cast(),
                            count: 4,
                            stride: 0,
                            format: WAVE_DOUBLE3,
                        },
                        indices: indices.as_ptr().cast(),
                        triangle_count: 4,
                        index_size: args.count(4) as u32,
                        // Proxies are slow, and the mesh target tries them.
                        proxy: WAVE_PROXY_NEVER,
                        ..wave_mesh::init()
                    };
                    wave_hull_create_mesh(&mesh, &desc, axes, hull)
                }
                _ => wave_hull_create_box(args.vec3([2.0, 1.0, 1.5]), &desc, axes, hull),
            }
        });
        if let Some(hull) = hull {
            self.destroy(3);
            self.hull = hull;
        }
    }

    fn mass(&mut self) -> wave_mass {
        let (args, by) = (&mut self.args, [400.0, 300.0, 0.3]);
        // SAFETY: the handle is live or null.
        let (hull, way) = (unsafe { self.hull.as_ref() }, args.choice(3));
        let amount = args.number(by[way as usize % 3]);
        let mut mass =
            checked_value(Default::default(), |out| wave_hull_mass(hull, way, amount, out))
                .unwrap_or_default();
        if args.rarely() {
            (mass.mass, mass.centre) = (args.number(mass.mass), args.vec3([0.1; 3]));
            (0..3)
                .for_each(|axis| mass.inertia[axis][axis] = args.number(mass.inertia[axis][axis]));
        }
        mass
    }

    pub fn describe_hull(&mut self) {
        let (mass, args) = (self.mass(), &mut self.args);
        let (position, rotation, heel) =
            (args.vec3([0.0, 0.1, 0.0]), rotation(args), args.number(20.0));
        // SAFETY: the handle is live or null, and each array is as long as is said.
        unsafe {
            let hull = self.hull.as_ref();
            checked_output(args.record(), |out| wave_hull_describe(hull, out));
            checked_output(args.record(), |out| {
                wave_hull_hydrostatics(hull, position, rotation, out)
            });
            checked_output(args.record(), |out| wave_hull_stability(hull, Some(&mass), out));
            checked_value(0.0, |arm| wave_hull_righting_arm(hull, Some(&mass), heel, arm));
            let points = list(args, Default::default(), |items, capacity, count| {
                wave_hull_points(hull, items, capacity, count)
            });
            let indices = list(args, 0, |items, capacity, count| {
                wave_hull_indices(hull, items, capacity, count)
            });
            if let Some((points, indices)) = points.zip(indices) {
                assert!(indices.iter().all(|&index| (index as usize) < points.len()));
            }
        }
    }

    pub fn body(&mut self) -> wave_body {
        let (mass, args) = (self.mass(), &mut self.args);
        let mut body = wave_body { hull: self.hull, mass, ..wave_body::init() };
        body.state = wave_state {
            position: args.vec3([3.0, 0.1, 0.1]),
            rotation: rotation(args),
            velocity: args.vec3([1.0, -1.0, 0.5]),
            angular_velocity: args.vec3([0.3, 0.1, 1.0]),
        };
        (body.force, body.torque) = (args.vec3([90.0; 3]), args.vec3([20.0; 3]));
        body.controls = [args.number(0.6); WAVE_CONTROLS];
        body
    }

    pub fn float(&mut self) {
        let (body, args) = (self.body(), &mut self.args);
        let step = wave_step {
            seconds: args.number(0.02),
            substeps: args.count(1) as u32,
            grounding: args.choice(2),
            ..args.record()
        };
        let mut scratch = handle(|out| wave_scratch_create(out)).unwrap();
        // SAFETY: the handles are live or null, and each array is as long as is said.
        unsafe {
            let surface = self.surface.as_ref();
            ok(wave_scratch_reserve(scratch.as_mut(), self.hull.as_ref(), args.count(2)));
            checked_value(body.state, |out| wave_body_coast(&body, step.seconds, out));
            checked_output(args.record(), |load| {
                wave_bodies_load(surface, &body, 1, &step, load, scratch.as_mut())
            });
            list(args, Default::default(), |items, capacity, count| {
                wave_body_waterline(surface, &body, None, items, capacity, count)
            });
            list(args, Record::init(), |items, capacity, count| {
                wave_body_probes(surface, &body, None, items, capacity, count)
            });
            let mut bodies = Some([body; 2]);
            for _ in 0..2 {
                bodies = bodies.and_then(|bodies| {
                    checked_output(bodies, |bodies| {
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
