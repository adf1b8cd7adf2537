//! Bad input is refused by name.

use crate::*;
use wave_core::Error;
use wave_core::float::{self, Foil, Load, Probe, Propeller, Step};
use wave_core::glam::{DMat3, dvec3};
use wave_core::mesh::Proxy;

#[track_caller]
fn refused<T>(result: Result<T, Error>, beginning: &str) {
    let message = result.err().expect(beginning).to_string();
    assert!(message.starts_with(beginning), "{message}");
}

#[test]
fn bad_meshes_are_refused() {
    let corners = vec![DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z];
    refused(Mesh::new(corners.clone(), vec![]), "mesh is empty");
    refused(Mesh::new(corners.clone(), vec![[0, 1, 4]]), "triangle 1: mesh index");
    refused(
        Mesh::new(corners.clone(), vec![[0, 1, 2]; 2_000_001]),
        "mesh must be from 0 to 2000000 triangles",
    );
    refused(Mesh::new(vec![DVec3::X, DVec3::NAN], vec![[0, 1, 1]]), "vertex 2: mesh coordinate");

    let repair = |vertices: &[DVec3], triangles: &[[u32; 3]], options| {
        Solid::repair(&Mesh::new(vertices.into(), triangles.into()).unwrap(), &options)
    };
    let (usual, cup) = (Repair::default(), [[0, 1, 2], [0, 2, 3], [0, 3, 1]]);
    refused(repair(&corners, &[[1, 2, 3], [3, 2, 1]], usual), "mesh is flat");
    refused(repair(&corners, &[[1, 1, 1]], usual), "mesh is flat");
    refused(repair(&corners, &[[0, 1, 1], [0, 2, 2], [0, 3, 3]], usual), "mesh holds no volume");
    let apart = [corners.clone(), corners.iter().map(|corner| *corner + 2.0).collect()].concat();
    refused(repair(&apart, &[[0, 1, 2], [4, 5, 7]], usual), "mesh holds no volume");
    refused(repair(&Vec::from_iter(corners.iter().map(|c| *c * 1e5)), &cup, usual), "mesh length");
    refused(repair(&corners, &cup, usual.proxy(Proxy::Never)), "proxy must be allowed");
    refused(repair(&corners, &cup, usual.below(0.0)), "below must be above");
    refused(repair(&corners, &cup, usual.below(f64::NAN)), "below");
    refused(repair(&corners, &cup, usual.triangles(3)), "proxy_triangles");
}

#[test]
fn bad_hulls_and_weights_are_refused() {
    refused(Solid::cuboid(dvec3(1.0, 0.0, 1.0)), "box must be from 0.001");
    refused(Solid::sphere(f64::NAN), "sphere");
    refused(Solid::capsule(1.0, 1.5), "capsule length must be at least twice");

    let (cube, usual) = (Solid::cuboid(DVec3::ONE).unwrap(), HullDesc::default);
    refused(Hull::new(&cube, &usual().probes(3)), "probes");
    refused(Hull::new(&cube, &usual().shortest_wave(0.0)), "shortest_wave");
    refused(
        Hull::new(&cube, &usual().propeller(Propeller::new(DVec3::X, 0.3, -1.0))),
        "propeller 1: thrust",
    );
    refused(
        Hull::new(&cube, &usual().propeller(Propeller::new(DVec3::X, 0.3, 1.0).control(8))),
        "propeller 1: control",
    );
    refused(
        Hull::new(&cube, &usual().foil(Foil::keel(DVec3::X, 1.0, 1.0).axis(DVec3::X))),
        "foil 1: direction",
    );
    refused(Hull::from_probes(&[], &usual()), "probes");
    refused(
        Hull::from_probes(&[Probe::new(DVec3::X, 1.0), Probe::new(DVec3::X, -1.0)], &usual()),
        "probe 2: volume",
    );

    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        refused(hull(&cube).mass(Weight::Mass(bad)), "mass must be");
        refused(hull(&cube).mass(Weight::Density(bad)), "density must be");
        refused(hull(&cube).mass(Weight::Draft(bad)), "draft must be");
    }
    refused(hull(&cube).mass(Weight::Draft(1.1)), "draft must be from 0.0001 to 1 m");
}

#[test]
fn a_bad_body_is_refused_and_no_other_moves() {
    let (sea, scratch) = (calm(), &mut Scratch::default());
    let (surface, good) =
        (sea.at(0.0).unwrap(), body(cuboid(DVec3::ONE), Weight::Density(500.0), 3.0));
    let faults: [(fn(&mut Body), _); _] = [
        (|body| body.state.position.x = f64::NAN, "body 2: position"),
        (|body| body.state.rotation = DQuat::from_xyzw(0.0, 0.0, 0.0, 0.0), "body 2: rotation"),
        (|body| body.state.velocity.y = f64::INFINITY, "body 2: velocity"),
        (|body| body.mass.mass = 0.0, "body 2: mass"),
        (|body| body.mass.inertia = -DMat3::IDENTITY, "body 2: inertia"),
        (|body| body.input.torque.z = f64::NAN, "body 2: torque"),
        (|body| body.input.controls[3] = 1.5, "body 2: controls"),
        (|body| body.state.position.z = 1e9, "body 2: position"),
    ];
    for (spoil, message) in faults {
        let mut bodies = [good.clone(), good.clone()];
        spoil(&mut bodies[1]);
        refused(float::step(&surface, &mut bodies, 0.01, None, scratch), message);
        assert_eq!(bodies[0].state, good.state);
    }
    refused(good.load(&surface, Step::new(0.0), scratch), "step must be");
    refused(good.load(&surface, Step::new(0.1).substeps(0), scratch), "substeps");
    refused(
        float::loads(&surface, &[good], Step::new(0.1), &mut [Load::default(); 2], scratch),
        "loads",
    );
    refused(State::from_bytes(&[0xFF; State::BYTES]), "position");
}

#[test]
fn each_limit_of_a_body_works_and_the_next_number_is_refused() {
    type Edit = fn(&mut Body, f64) -> Result<(), Error>;
    fn rebuild(body: &mut Body, side: f64, desc: HullDesc) -> Result<(), Error> {
        let hull = Hull::new(&Solid::cuboid(DVec3::splat(side))?, &desc)?;
        (body.mass, body.hull) = (hull.mass(Weight::Density(500.0))?, hull.into());
        Ok(())
    }
    fn set(field: &mut f64, value: f64) -> Result<(), Error> {
        *field = value;
        Ok(())
    }
    let size: Edit = |body, x| rebuild(body, x, HullDesc::default().triangles(48));
    let density: Edit = |body, x| body.hull.mass(Weight::Density(x)).map(|mass| body.mass = mass);
    let keels: Edit = |body, n| {
        let add = |desc: HullDesc, _| desc.foil(Foil::keel(DVec3::NEG_Y, 1.0, 1.0));
        rebuild(body, 1.0, (0..n as u32).fold(HullDesc::default(), add))
    };
    let limits: [(&str, f64, f64, Edit); _] = [
        ("box", 0.001, 0.000_999, size),
        ("box", 1e4, 10_000.01, size),
        ("density", 0.01, 0.009_99, density),
        ("density", 1e6, 1_000_001.0, density),
        ("probes", 4096.0, 4097.0, |body, n| {
            rebuild(body, 1.0, HullDesc::default().probes(n as usize))
        }),
        ("propellers and foils", 64.0, 65.0, keels),
        ("position", 9.9e8, 990_000_001.0, |body, x| set(&mut body.state.position.x, x)),
        ("velocity", -1e6, -1_000_001.0, |body, x| set(&mut body.state.velocity.y, x)),
        ("angular_velocity", 1e6, 1_000_001.0, |body, x| {
            set(&mut body.state.angular_velocity.z, x)
        }),
        ("force", 1e20, 1.000_001e20, |body, x| set(&mut body.input.force.x, x)),
    ];
    let (sea, scratch) = (storm(), &mut Scratch::default());
    let (surface, cube) =
        (sea.at(0.0).unwrap(), body(cuboid(DVec3::ONE), Weight::Density(500.0), 0.0));
    let mut step = |edit: Edit, value, seconds| {
        let mut body = cube.clone();
        edit(&mut body, value)?;
        body.step(&surface, seconds, scratch).map(|_| body.state)
    };
    for (field, at, past, edit) in limits {
        for seconds in [1e-6, 1.0] {
            let state = step(edit, at, seconds).unwrap();
            assert!(state.position.is_finite() && state.rotation.is_normalized(), "{field} {at}");
        }
        assert_eq!(step(edit, past, 0.1).unwrap_err().field(), field);
    }
    for seconds in [1e-6_f64.next_down(), 1.0_f64.next_up()] {
        assert_eq!(step(size, 1.0, seconds).unwrap_err().field(), "step");
    }
}
