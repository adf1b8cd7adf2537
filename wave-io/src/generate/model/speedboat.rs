//! A runabout with a hard-chined V bottom and an outboard.

use glam::{Affine3A, Vec3, dvec3, vec3};

use super::Floater;
use super::materials::{BLACK, MaterialKind, RED, STEEL, TintedMaterial, WHITE};
use super::mesh_builder::{MeshBuilder, at, linspace};

const MAHOGANY: TintedMaterial = MaterialKind::Varnish.coloured(0.36, 0.135, 0.045);
const CREAM: TintedMaterial = MaterialKind::Vinyl.coloured(0.8, 0.7, 0.52);
const GLASS: TintedMaterial = MaterialKind::Glass.coloured(0.10, 0.17, 0.2);
const COWLING: TintedMaterial = MaterialKind::Paint.coloured(0.03, 0.04, 0.07);

const PROPELLER: Vec3 = vec3(-2.8, -0.45, 0.0);

/// The stations between which the deck is open, and the cockpit's half width and floor.
const COCKPIT: [f32; 2] = [0.1, 0.6];
const COAMING: f32 = 0.8;
const FLOOR: f32 = 0.1;

/// The keel, and the port side's chine and sheer. A station runs from 0 at the transom to 1 at the
/// stem. Aft of 0.45 the bottom is a prism with 17° of deadrise.
fn lines(station: f32) -> [Vec3; 3] {
    let bow = ((station - 0.45) / 0.55).max(0.0);
    let (x, square) = (5.0 * station - 2.5, bow * bow);
    [
        vec3(x, 0.75 * square * square - 0.27, 0.0),
        vec3(x, 0.005 + 0.5 * square, 0.88 * square * bow - 0.9),
        vec3(x + 0.2 * square, 0.55 + 0.14 * station, square * square - 1.02),
    ]
}

/// The point of the cambered deck that is this share of the way from the centre line to port.
fn deck(station: f32, out: f32) -> Vec3 {
    let sheer = lines(station)[2];
    vec3(sheer.x, sheer.y - 0.09 * sheer.z * (1.0 - out * out), sheer.z * out)
}

/// Points from the station `from` aft to `to`.
fn run(from: f32, to: f32, point: impl Fn(f32) -> Vec3) -> Vec<Vec3> {
    linspace(24).map(|share| point(from + (to - from) * share)).collect()
}

fn across(port: Vec3) -> Vec<Vec3> {
    vec![port, port.with_z(-port.z)]
}

/// A speedboat 5.2 m long and 2 m wide, with its bow along +X and its waterline at y = 0.
pub fn speedboat() -> Floater {
    let mut builder = MeshBuilder::default();
    hull(&mut builder);
    cockpit(&mut builder);
    outboard(&mut builder);
    let section = |station: f32| {
        let [keel, chine, sheer] = lines(station);
        vec![keel, chine, sheer, sheer.with_z(0.0), sheer.with_z(-sheer.z), chine.with_z(-chine.z)]
    };
    let sections: Vec<_> = linspace(10).map(section).collect();
    Floater {
        outboard: Some(PROPELLER.as_dvec3()),
        ..Floater::new(builder.build(), &sections, 843.7, dvec3(-0.7395, 0.15, 0.0))
    }
}

fn hull(builder: &mut MeshBuilder) {
    let side = |up: f32| run(1.0, 0.0, |station| lines(station)[1].lerp(lines(station)[2], up));
    builder.mirrored_surface(WHITE, &[run(1.0, 0.0, |station| lines(station)[0]), side(0.0)], &[]);
    for (material, low, high) in [(WHITE, 0.0, 0.3), (RED, 0.3, 0.84), (WHITE, 0.84, 1.0)] {
        builder.mirrored_surface(material, &[side(low), side(high)], &[]);
    }
    builder.surface(
        WHITE,
        &[lines(0.0).map(across).as_slice(), &[0.6, 0.0].map(|out| across(deck(0.0, out)))]
            .concat(),
    );
    builder.tube(
        STEEL,
        0.025,
        &run(0.8, 1.0, |station| lines(station)[0])
            .into_iter()
            .chain([lines(1.0)[2].with_z(0.0)])
            .collect::<Vec<_>>(),
    );
    for sign in [1.0, -1.0] {
        builder.tube(
            STEEL,
            0.022,
            &run(1.0, 0.0, |station| lines(station)[2] * vec3(1.0, 1.0, sign)),
        );
    }

    let [aft, fore] = COCKPIT;
    for (from, to, inner) in [(1.0, fore, 0.0), (fore, aft, COAMING), (aft, 0.0, 0.0)] {
        let row = |share: f32| run(from, to, |station| deck(station, 1.0 + (inner - 1.0) * share));
        builder.mirrored_surface(MAHOGANY, &linspace(5).map(row).collect::<Vec<_>>(), &[]);
    }
    builder.sweep(WHITE, [0.03, 0.006], &run(0.99, fore, |station| deck(station, 0.0)));
}

fn cockpit(builder: &mut MeshBuilder) {
    let [aft, fore] = COCKPIT;
    let edge = |station: f32| deck(station, COAMING);
    let foot = |station: f32| edge(station).with_y(FLOOR);
    builder.mirrored_surface(WHITE, &[run(fore, aft, edge), run(fore, aft, foot)], &[0.9, 0.6]);
    let floor = [run(fore, aft, foot), run(fore, aft, |station| foot(station).with_z(0.0))];
    builder.mirrored_surface(MaterialKind::Deck.coloured(0.4, 0.26, 0.13), &floor, &[]);
    for (station, [from, to]) in [(fore, [COAMING, 0.0]), (aft, [0.0, COAMING])] {
        let top: Vec<_> =
            linspace(5).map(|share| deck(station, from + (to - from) * share)).collect();
        let bottom = top.iter().map(|point| point.with_y(FLOOR)).collect();
        builder.mirrored_surface(WHITE, &[bottom, top], &[0.6, 0.9]);
    }

    for (x, z, width) in [(-0.35, -0.4, 0.56), (-0.35, 0.4, 0.56), (-1.62, 0.0, 1.55)] {
        builder.cuboid(CREAM, at(x, FLOOR + 0.13, z), [0.52, 0.26, width]);
        builder.cuboid(
            CREAM,
            at(x - 0.28, 0.54, z) * Affine3A::from_rotation_z(0.2),
            [0.12, 0.46, width],
        );
    }
    builder.torus(BLACK, at(0.34, 0.62, 0.4) * Affine3A::from_rotation_z(1.15), 0.16, 0.016);
    builder.tube(STEEL, 0.018, &[vec3(0.34, 0.62, 0.4), vec3(0.52, 0.54, 0.4)]);

    // The windscreen wraps round the cockpit's front, and leans aft.
    let pane = |up: f32| -> Vec<Vec3> {
        let point = |out: f32| {
            let base = deck(fore + 0.075 - 0.13 * out.powi(4), 0.88 * out);
            base + up * (1.0 - 0.45 * out.powi(4)) * vec3(-0.26, 0.36, -0.08 * base.z)
        };
        linspace(12).map(point).collect()
    };
    builder.mirrored_surface(GLASS, &[pane(0.0), pane(1.0)], &[]);
    builder.mirrored_surface(GLASS, &[pane(1.0), pane(0.0)], &[]);
    for sign in [1.0, -1.0] {
        let frame =
            pane(1.0).into_iter().chain(pane(0.0).pop()).map(|point| point * vec3(1.0, 1.0, sign));
        builder.tube(STEEL, 0.014, &frame.collect::<Vec<_>>());
    }
}

fn outboard(builder: &mut MeshBuilder) {
    let x = PROPELLER.x + 0.04;
    let cowling = [
        [0.0, 0.0],
        [0.15, 0.0],
        [0.19, 0.08],
        [0.19, 0.28],
        [0.16, 0.39],
        [0.09, 0.44],
        [0.0, 0.45],
    ];
    let stretched = at(x, 0.56, 0.0) * Affine3A::from_scale(vec3(1.5, 1.0, 1.0));
    builder.lathe(COWLING, stretched, &cowling);
    builder.lathe(WHITE, stretched, &[[0.193, 0.14], [0.193, 0.19]]);
    builder.cuboid(COWLING, at(x, 0.05, 0.0), [0.2, 1.05, 0.09]);
    builder.cuboid(COWLING, at(x + 0.17, 0.42, 0.0), [0.2, 0.24, 0.22]);
    builder.cuboid(COWLING, at(x - 0.08, -0.26, 0.0), [0.4, 0.015, 0.2]);
    builder.cuboid(COWLING, at(x, -0.55, 0.0), [0.16, 0.18, 0.015]);
    let hub = at(x - 0.16, PROPELLER.y, 0.0);
    for blade in [0.0, 2.1, 4.2] {
        let turned = hub * Affine3A::from_rotation_x(blade) * Affine3A::from_rotation_y(0.5);
        builder.cuboid(STEEL, turned * at(0.0, 0.08, 0.0), [0.012, 0.16, 0.09]);
    }
}
