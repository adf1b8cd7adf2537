//! The visible hull: strakes (rows of planks), rails and deck.

use glam::{Affine3A, FloatExt, Vec3, vec2, vec3};

use super::lines::{deck, keel, sheer, side};
use super::{BOTTOM, BRASS, MAHOGANY, TEAL, stations};
use crate::model::materials::{MaterialKind, TintedMaterial, WHITE};
use crate::model::mesh_builder::{Grid, MeshBuilder, at, linspace, vertex};

const NAVY: TintedMaterial = MaterialKind::Paint.coloured(0.012, 0.025, 0.07);
const TEAK: TintedMaterial = MaterialKind::Deck.coloured(0.62, 0.44, 0.26);

const STEPS: usize = 44;
const STRAKES: u32 = 6;
/// The boot stripe's edges, just above the water.
const BOOT: [f32; 2] = [0.05, 0.14];
/// How far a strake's lower edge stands out over the one below.
const LAP: f32 = 0.007;
/// Thickness of the bulwark.
const WALL: f32 = 0.05;

pub fn build(builder: &mut MeshBuilder) {
    band(builder, BOTTOM, 0.0, 10, |station, up| keel(station).lerp(BOOT[0], up * up));
    band(builder, NAVY, 0.0, 1, |_, up| BOOT[0].lerp(BOOT[1], up));
    for strake in 0..STRAKES {
        let material = if strake < STRAKES - 2 { WHITE } else { TEAL };
        let height = |station, up| strake_edge(station, strake as f32 + up);
        band(builder, material.varied(strake, 0.03), LAP, 4, height);
    }
    rails(builder);
    bulwark(builder);
    lay_deck(builder);
}

fn strake_edge(station: f32, strakes: f32) -> f32 {
    BOOT[1].lerp(sheer(station), strakes / STRAKES as f32)
}

fn along_hull(point: impl Fn(f32) -> Vec3) -> Vec<Vec3> {
    stations(STEPS).map(point).collect()
}

/// A band round both sides and the transom. `height` takes a station and a fraction of the band.
fn band(
    builder: &mut MeshBuilder,
    material: TintedMaterial,
    lap: f32,
    rows: usize,
    height: impl Fn(f32, f32) -> f32,
) {
    let row =
        |up, out: f32| along_hull(|station| side(station, height(station, up)) + out * Vec3::Z);
    let face: Grid<_> = linspace(rows).map(|up| row(up, lap * (1.0 - up))).collect();
    // The lap's shadow is baked into vertex colours: it is too thin for the shadow map.
    let shades: &[f32] = if lap > 0.0 { &[1.0, 1.0, 1.0, 0.92, 0.5] } else { &[] };
    builder.mirrored_surface(material, &face, shades);
    let across = |row: &Vec<Vec3>| vec![row[0].with_z(-row[0].z), row[0]];
    builder.surface(material, &face.iter().map(across).collect::<Grid<_>>());
    if lap > 0.0 {
        builder.mirrored_surface(material, &[row(0.0, 0.0), row(0.0, lap)], &[]);
    }
}

fn rails(builder: &mut MeshBuilder) {
    let rubbing = |station| side(station, strake_edge(station, STRAKES as f32 - 2.0));
    let gunwale = |station| side(station, sheer(station)) - 0.02 * Vec3::Z;
    for (half, path) in
        [([0.04, 0.028], along_hull(rubbing)), ([0.075, 0.026], along_hull(gunwale))]
    {
        // Sections stay horizontal: a sweep round the rising bow would twist.
        let strip = |[out, up]: [f32; 2]| -> Vec<_> {
            let shift =
                |station: f32| vec3(out * half[0] * station.powi(8), up * half[1], out * half[0]);
            path.iter()
                .zip(stations(STEPS))
                .map(|(point, station)| point + shift(station))
                .collect()
        };
        let section = [
            [-1.0, -1.0],
            [0.8, -1.0],
            [1.0, -0.5],
            [1.0, 0.5],
            [0.8, 1.0],
            [-0.8, 1.0],
            [-1.0, 0.5],
            [-1.0, -1.0],
        ];
        builder.mirrored_surface(MAHOGANY, &section.map(strip), &[]);
        let size = [2.0 * half[0], 2.1 * half[1], 2.0 * (path[0].z + half[0])];
        builder.cuboid(MAHOGANY, at(path[0].x, path[0].y, 0.0), size);
    }
    let stem = |from: f32, to: f32| -> Vec<_> {
        linspace(12).map(|up| side(1.0, from.lerp(to, up * up)).with_z(0.0)).collect()
    };
    let mut backbone = along_hull(|station| side(station, keel(station)).with_z(0.0));
    backbone.extend(&stem(keel(1.0), BOOT[1])[1..]);
    builder.sweep(BOTTOM, [0.045, 0.06], &backbone);
    let mut post = stem(BOOT[1], sheer(1.0));
    let head = post[12] + vec3(0.055, 0.2, 0.0);
    post.extend([head]);
    builder.sweep(MAHOGANY, [0.052, 0.07], &post);
    let cap = at(head.x, head.y, 0.0) * Affine3A::from_rotation_z(-0.27);
    builder.cuboid(BRASS, cap, [0.15, 0.03, 0.115]);
}

/// The inside of the bulwark at height `y`.
fn inside(station: f32, y: f32) -> Vec3 {
    let outside = side(station, y);
    vec3(outside.x + WALL * (1.0 - 2.0 * station), y, (outside.z - WALL).max(0.0))
}

fn bulwark(builder: &mut MeshBuilder) {
    let rows = [sheer, deck].map(|height| along_hull(|station| inside(station, height(station))));
    builder.mirrored_surface(WHITE, &rows, &[1.0, 0.7]);
    builder.surface(WHITE, &rows.map(|row| vec![row[0].with_z(-row[0].z), row[0]]));
    for station in linspace(14).map(|fraction| 0.03 + 0.88 * fraction) {
        for sign in [vec3(1.0, 1.0, -1.0), Vec3::ONE] {
            let frame = [deck, sheer].map(|height| sign * inside(station, height(station)));
            builder.sweep(MAHOGANY, [0.028, 0.025], &frame);
        }
    }
}

fn lay_deck(builder: &mut MeshBuilder) {
    let edge = |sign: f32| {
        let corner = |station| {
            let edge = inside(station, deck(station));
            let point = edge.with_z(sign * (edge.z + 0.01));
            vertex(point, Vec3::Y, vec2(point.x / 2.0, point.z), TEAK.colour)
        };
        stations(STEPS).map(corner).collect()
    };
    builder.grid(TEAK.kind, vec![edge(1.0), edge(-1.0)]);
}
