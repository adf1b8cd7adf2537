//! Worlds: wakes, lines, and rollback.

mod bodies;
mod lines;
mod rollback;
mod wakes;

use crate::*;
use wave_core::float::{Foil, Propeller, RUDDER, THROTTLE};
use wave_core::glam::{DVec2, dvec2, dvec3};
use wave_core::world::{Behaviour, World};

fn still() -> Sea {
    sea_2(SeaDesc::default())
}

fn world_of(bodies: impl IntoIterator<Item = Body>, behaviour: Behaviour) -> World {
    let mut world = World::new(0.0).unwrap();
    for (id, body) in (0..).zip(bodies) {
        world.add_body(id, body, behaviour).unwrap();
    }
    world
}

/// Steps a world for some seconds, and shows it to `watch` after each step.
fn advance(
    world: &mut World,
    sea: &Sea,
    duration: f64,
    step: f64,
    mut watch: impl FnMut(&mut World),
) {
    for _ in 0..(duration / step).round() as u32 {
        world.step(sea, step).unwrap();
        watch(world);
    }
}

fn state(world: &World, id: u32) -> State {
    world.body(id).unwrap().state
}

/// An 8 m launch at this place and heading, under way at about 5 m/s.
fn launch(place: DVec2, heading: f64, rudder: f64) -> Body {
    static HULL: std::sync::OnceLock<Body> = std::sync::OnceLock::new();
    let mut boat = (HULL.get_or_init(|| {
        let solid = scaled(&reference_mesh("wigley.obj"), dvec3(0.8, 1.1, 2.6));
        let desc = HullDesc::default()
            .triangles(150)
            .propeller(Propeller::new(dvec3(-3.3, 0.1, 0.0), 0.4, 5300.0))
            .foil(Foil::rudder(dvec3(-3.8, 0.1, 0.0), 0.7, 0.45))
            .foil(Foil::keel(dvec3(-2.2, 0.0, 0.0), 0.5, 1.2));
        let mut boat = afloat(Hull::new(&solid, &desc).unwrap(), Weight::Draft(0.55));
        boat.mass.centre.y = 0.45;
        boat
    }))
    .clone();
    (boat.state.position.x, boat.state.position.z) = place.into();
    boat.state.rotation = State::rotation_of(heading, 0.0, 0.0);
    boat.state.velocity = boat.state.rotation * DVec3::X * 5.0;
    (boat.input.controls[THROTTLE], boat.input.controls[RUDDER]) = (1.0, rudder);
    boat
}

/// That many launches on a grid over a 500 m square, each on its own heading.
fn fleet(count: u32, rudder: f64) -> World {
    let place = |n: u32| dvec2(f64::from(n % 6), f64::from(n / 6)) * 80.0 - 200.0;
    world_of(
        (0..count).map(|n| launch(place(n), 137.5 * f64::from(n), rudder)),
        Behaviour::default(),
    )
}

fn heights(surface: &wave_core::Surface, points: &[DVec2]) -> Vec<f64> {
    let mut heights = vec![0.0; points.len()];
    surface.height_into(points, &mut heights).unwrap();
    heights
}

fn grid([low, high]: [DVec2; 2], [columns, rows]: [u32; 2]) -> Vec<DVec2> {
    let share = |n: u32| {
        dvec2(
            f64::from(n % columns) / f64::from(columns - 1),
            f64::from(n / columns) / f64::from(rows.max(2) - 1),
        )
    };
    (0..columns * rows).map(|n| low + (high - low) * share(n)).collect()
}

fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, |most, value| value.abs().max(most))
}
