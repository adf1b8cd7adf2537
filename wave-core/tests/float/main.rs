//! Floating bodies, through the public API.
//!
//! The tables in `data` were computed apart from this code: the hydrostatics with trimesh and
//! manifold3d, the `_bem` columns and `seakeeping` with Capytaine, and the rest from closed forms.

mod aground;
mod closed_forms;
#[path = "../common/mod.rs"]
mod common;
mod driving;
mod energy;
mod fittings;
mod hydrostatics;
mod manoeuvring;
mod own_numbers;
mod planing;
mod probes;
mod refusals;
mod repair;
mod replay;
mod resistance;
mod seakeeping;
mod settling;
mod thrown;
mod walls;
mod waves;
mod world;

use common::{assert_near, assert_worst};
use golden::bodies::{body, storm};
use proptest::test_runner::{Config, RngSeed};
use std::collections::HashMap;
use wave_core::float::{Body, Hull, HullDesc, Load, Scratch, State, Step, Weight};
use wave_core::glam::{DMat3, DQuat, DVec3};
use wave_core::mesh::{Mesh, Repair, Solid};
use wave_core::{Physics, Sea, SeaDesc};

const RHO: f64 = 1025.0;
const G: f64 = 9.80665;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

/// One line of a table.
struct Row(HashMap<&'static str, &'static str>);

impl Row {
    /// NaN for an empty cell.
    fn get(&self, column: &str) -> f64 {
        self.0[column].parse().unwrap_or(f64::NAN)
    }

    fn vector(&self, columns: [&str; 3]) -> DVec3 {
        columns.map(|column| self.get(column)).into()
    }
}

fn rows(table: &'static str, count: usize) -> Vec<Row> {
    let header = table.lines().next().unwrap().split(',');
    let row = |line: &'static str| Row(header.clone().zip(line.split(',')).collect());
    let rows: Vec<_> = table.lines().skip(1).map(row).collect();
    assert_eq!(rows.len(), count);
    rows
}

fn reference_mesh(name: &str) -> Mesh {
    let text = match name {
        "box.obj" => include_str!("data/box.obj"),
        "catamaran.obj" => include_str!("data/catamaran.obj"),
        "torus.obj" => include_str!("data/torus.obj"),
        "barge" => include_str!("data/seakeeping/barge.obj"),
        "semi" => include_str!("data/seakeeping/semi.obj"),
        "spar" => include_str!("data/seakeeping/spar.obj"),
        "sphere" => include_str!("data/seakeeping/sphere.obj"),
        "wigley" => include_str!("data/seakeeping/wigley.obj"),
        "ship" => include_str!("data/ship.obj"),
        "speedboat" => include_str!("data/speedboat.obj"),
        "trawler" => include_str!("data/trawler.obj"),
        _ => include_str!("data/wigley.obj"),
    };
    let triples = |prefix| {
        let lines = text.lines().filter_map(move |line| line.strip_prefix(prefix));
        lines.map(|line: &str| {
            DVec3::from_slice(&Vec::from_iter(line.split(' ').map(|n| n.parse().unwrap())))
        })
    };
    Mesh::new(
        triples("v ").collect(),
        triples("f ").map(|f| f.to_array().map(|i| i as u32 - 1)).collect(),
    )
    .unwrap()
}

fn reference_solid(name: &str) -> Solid {
    Solid::repair(&reference_mesh(name), &Repair::default()).unwrap().0
}

fn hull(solid: &Solid) -> Hull {
    Hull::new(solid, &HullDesc::default()).unwrap()
}

fn cuboid(size: DVec3) -> Hull {
    hull(&Solid::cuboid(size).unwrap())
}

fn solid_of(vertices: Vec<DVec3>, triangles: Vec<[u32; 3]>) -> Solid {
    Solid::repair(&Mesh::new(vertices, triangles).unwrap(), &Repair::default()).unwrap().0
}

fn scaled(mesh: &Mesh, by: DVec3) -> Solid {
    solid_of(mesh.vertices().iter().map(|vertex| vertex * by).collect(), mesh.triangles().into())
}

/// A body that floats upright at rest.
fn afloat(hull: Hull, weight: Weight) -> Body {
    let mut body = body(hull, weight, 0.0);
    body.state.position.y = body.hull.upright(&body.mass).unwrap().unwrap().height;
    body
}

/// The load on a body that is too heavy to give way, as on a towing carriage.
fn captive_load(body: &Body, sea: &Sea) -> Load {
    let mut held = body.clone();
    // Its mass places the samples under it, so only its inertia grows. The step is short instead.
    held.mass.inertia = DMat3::IDENTITY * held.mass.mass * 1e8;
    let (surface, mut scratch) = (sea.at(0.0).unwrap(), Scratch::default());
    let mut load = Load::default();
    for _ in 0..60 {
        held.input.force = DVec3::Y * held.mass.mass * G - load.force;
        load = held.load(&surface, Step::new(1e-4), &mut scratch).unwrap();
    }
    load
}

/// The angle of the bow above level, and of the starboard side below it, in degrees.
fn trim_and_heel(body: &Body) -> [f64; 2] {
    [DVec3::X, DVec3::NEG_Z].map(|axis| (body.state.rotation * axis).y.asin().to_degrees())
}

fn sea_2(desc: SeaDesc) -> Sea {
    Sea::new(&desc.physics(Physics::V2)).unwrap()
}

/// A hull of this version that the air does not act on.
fn airless(solid: &Solid, physics: Physics) -> Hull {
    let mut desc = HullDesc::default().physics(physics);
    desc.coefficients.windage = if physics == Physics::V1 { 1.0 } else { 0.0 };
    Hull::new(solid, &desc).unwrap()
}

fn airless_box(size: DVec3, physics: Physics) -> Hull {
    airless(&Solid::cuboid(size).unwrap(), physics)
}

fn calm() -> Sea {
    Sea::new(&SeaDesc::default()).unwrap()
}

/// Steps a body from time 0, and shows it to `watch` after each step, with the time.
fn run(body: &mut Body, sea: &Sea, duration: f64, step: f64, mut watch: impl FnMut(&Body, f64)) {
    let (mut scratch, first) = (Scratch::default(), sea.at(0.0).unwrap());
    let still = first.waves().next().is_none();
    for count in 0..(duration / step).round() as u32 {
        let time = f64::from(count) * step;
        if still {
            body.step(&first, step, &mut scratch).unwrap();
        } else {
            body.step(&sea.at(time).unwrap(), step, &mut scratch).unwrap();
        }
        watch(body, time + step);
    }
}

/// The angle between the body's own up and the world's, in degrees.
fn tilt(body: &Body) -> f64 {
    (body.state.rotation * DVec3::Y).angle_between(DVec3::Y).to_degrees()
}
