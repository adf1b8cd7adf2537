//! The hull as it is drawn: strakes, rails and deck.

use glam::{Affine3A, FloatExt, Vec3, vec2, vec3};

use super::lines::{deck, keel, sheer, side};
use super::{BOTTOM, BRASS, MAHOGANY, TEAL, stations};
use crate::model::finish::{Coat, Finish, WHITE};
use crate::model::workbench::{Grid, Workbench, at, shares, vertex};

const NAVY: Coat = Finish::Paint.coloured(0.012, 0.025, 0.07);
const TEAK: Coat = Finish::Deck.coloured(0.62, 0.44, 0.26);

const STEPS: usize = 44;
const STRAKES: u32 = 6;
/// The boot stripe's edges, just above the water.
const BOOT: [f32; 2] = [0.05, 0.14];
/// How far a strake's lower edge stands out over the one below.
const LAP: f32 = 0.007;
/// Thickness of the bulwark.
const WALL: f32 = 0.05;

pub fn build(bench: &mut Workbench) {
    band(bench, BOTTOM, 0.0, 10, |station, up| keel(station).lerp(BOOT[0], up * up));
    band(bench, NAVY, 0.0, 1, |_, up| BOOT[0].lerp(BOOT[1], up));
    for strake in 0..STRAKES {
        let coat = if strake < STRAKES - 2 { WHITE } else { TEAL };
        let height = |station, up| strake_edge(station, strake as f32 + up);
        band(bench, coat.varied(strake, 0.03), LAP, 4, height);
    }
    rails(bench);
    bulwark(bench);
    lay_deck(bench);
}

fn strake_edge(station: f32, strakes: f32) -> f32 {
    BOOT[1].lerp(sheer(station), strakes / STRAKES as f32)
}

fn run(point: impl Fn(f32) -> Vec3) -> Vec<Vec3> {
    stations(STEPS).map(point).collect()
}

/// A band round both sides and the transom. `height` takes a station and a share of the band.
fn band(
    bench: &mut Workbench,
    coat: Coat,
    lap: f32,
    rows: usize,
    height: impl Fn(f32, f32) -> f32,
) {
    let row = |up, out: f32| run(|station| side(station, height(station, up)) + out * Vec3::Z);
    let face: Grid<_> = shares(rows).map(|up| row(up, lap * (1.0 - up))).collect();
    // The shade under the next lap is painted on: a shadow so thin would break into dashes.
    let shades: &[f32] = if lap > 0.0 { &[1.0, 1.0, 1.0, 0.92, 0.5] } else { &[] };
    bench.sheets(coat, &face, shades);
    let across = |row: &Vec<Vec3>| vec![row[0].with_z(-row[0].z), row[0]];
    bench.sheet(coat, &face.iter().map(across).collect::<Grid<_>>());
    if lap > 0.0 {
        bench.sheets(coat, &[row(0.0, 0.0), row(0.0, lap)], &[]);
    }
}

fn rails(bench: &mut Workbench) {
    let rubbing = |station| side(station, strake_edge(station, STRAKES as f32 - 2.0));
    let gunwale = |station| side(station, sheer(station)) - 0.02 * Vec3::Z;
    for (half, path) in [([0.04, 0.028], run(rubbing)), ([0.075, 0.026], run(gunwale))] {
        // Level sections, since a bar swept round the rising bow would roll.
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
        bench.sheets(MAHOGANY, &section.map(strip), &[]);
        let size = [2.0 * half[0], 2.1 * half[1], 2.0 * (path[0].z + half[0])];
        bench.block(MAHOGANY, at(path[0].x, path[0].y, 0.0), size);
    }
    let stem = |from: f32, to: f32| -> Vec<_> {
        shares(12).map(|up| side(1.0, from.lerp(to, up * up)).with_z(0.0)).collect()
    };
    let mut backbone = run(|station| side(station, keel(station)).with_z(0.0));
    backbone.extend(&stem(keel(1.0), BOOT[1])[1..]);
    bench.rail(BOTTOM, [0.045, 0.06], &backbone);
    let mut post = stem(BOOT[1], sheer(1.0));
    let head = post[12] + vec3(0.055, 0.2, 0.0);
    post.extend([head]);
    bench.rail(MAHOGANY, [0.052, 0.07], &post);
    let cap = at(head.x, head.y, 0.0) * Affine3A::from_rotation_z(-0.27);
    bench.block(BRASS, cap, [0.15, 0.03, 0.115]);
}

/// The inside of the bulwark at height `y`.
fn inside(station: f32, y: f32) -> Vec3 {
    let outside = side(station, y);
    vec3(outside.x + WALL * (1.0 - 2.0 * station), y, (outside.z - WALL).max(0.0))
}

fn bulwark(bench: &mut Workbench) {
    let rows = [sheer, deck].map(|height| run(|station| inside(station, height(station))));
    bench.sheets(WHITE, &rows, &[1.0, 0.7]);
    bench.sheet(WHITE, &rows.map(|row| vec![row[0].with_z(-row[0].z), row[0]]));
    for station in shares(14).map(|share| 0.03 + 0.88 * share) {
        for hand in [vec3(1.0, 1.0, -1.0), Vec3::ONE] {
            let frame = [deck, sheer].map(|height| hand * inside(station, height(station)));
            bench.rail(MAHOGANY, [0.028, 0.025], &frame);
        }
    }
}

fn lay_deck(bench: &mut Workbench) {
    let edge = |hand: f32| {
        let corner = |station| {
            let edge = inside(station, deck(station));
            let point = edge.with_z(hand * (edge.z + 0.01));
            vertex(point, Vec3::Y, vec2(point.x / 2.0, point.z), TEAK.colour)
        };
        stations(STEPS).map(corner).collect()
    };
    bench.patch(TEAK.finish, vec![edge(1.0), edge(-1.0)]);
}
