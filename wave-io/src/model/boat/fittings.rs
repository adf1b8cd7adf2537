//! The mast, the stern gear, and what lies about the deck.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Vec3, vec3};

use super::lines::{deck, sheer, side};
use super::wheelhouse::EAVES;
use super::{BOTTOM, BRASS, MAHOGANY, PROPELLER, RUDDER, TEAL};
use crate::model::finish::{BLACK, Coat, Finish, LAMP, PINE, RED, STEEL, WHITE};
use crate::model::shapes::capsule_profile;
use crate::model::workbench::{Workbench, at, shares};

const SPRUCE: Coat = Finish::Varnish.coloured(0.62, 0.33, 0.11);
const ROPE: Coat = Finish::Matt.coloured(0.5, 0.4, 0.25);
const FENDER: Coat = Finish::Paint.coloured(0.9, 0.24, 0.03);

pub fn build(bench: &mut Workbench) {
    mast(bench);
    stern_gear(bench);
    deck_gear(bench);
    for hand in [vec3(1.0, 1.0, -1.0), Vec3::ONE] {
        for station in [0.13, 0.33, 0.53] {
            let rail = side(station, sheer(station));
            let centre = hand * (rail + vec3(0.0, -0.37, 0.115));
            bench.lathe(FENDER, Affine3A::from_translation(centre), &capsule_profile(0.09, 0.24));
            let lanyard =
                [[-0.18, 0.115], [0.01, 0.08], [0.04, 0.03], [0.035, -0.09], [-0.1, -0.11]];
            bench.tube(ROPE, 0.009, &lanyard.map(|[y, z]| hand * (rail + vec3(0.0, y, z))));
        }
        pulpit(bench, hand);
    }
}

fn mast(bench: &mut Workbench) {
    let on_mast = |y: f32| vec3(-0.42, y, 0.0);
    let place = |y| Affine3A::from_translation(on_mast(y));
    bench.rail(SPRUCE, [0.05; 2], &[on_mast(0.45), on_mast(3.3)]);
    bench.lathe(WHITE, place(3.3), &[[0.052, 0.0], [0.035, 0.65], [0.0, 0.65]]);
    bench.drum(LAMP, place(3.95), 0.04, 0.08);
    bench.drum(BLACK, place(4.03), 0.05, 0.025);
    bench.block(SPRUCE, place(3.2), [0.05, 0.04, 1.0]);

    let boom_end = vec3(-2.5, EAVES + 0.15, 0.0);
    bench.tube(SPRUCE, 0.036, &[on_mast(1.45), boom_end]);
    for joint in [boom_end, on_mast(1.45) - 0.04 * Vec3::X] {
        bench.lathe(STEEL, Affine3A::from_translation(joint), &capsule_profile(0.05, 0.0));
    }
    bench.tube(ROPE, 0.01, &[on_mast(3.75), boom_end]);
    bench.tube(ROPE, 0.01, &[boom_end, vec3(-3.45, sheer(0.0), 0.0)]);
    bench.tube(STEEL, 0.009, &[on_mast(3.85), side(1.0, sheer(1.0) + 0.15).with_z(0.0)]);
    for hand in [-1.0, 1.0] {
        let (spreader, plate) = (on_mast(3.2).with_z(0.49 * hand), side(0.42, sheer(0.42)));
        for end in [on_mast(3.85), plate.with_z(hand * plate.z)] {
            bench.tube(STEEL, 0.009, &[spreader, end]);
        }
    }
    let pennant = |edge: f32| -> Vec<_> {
        let point = |t: f32| {
            vec3(-0.04 - 0.5 * t, edge * (1.0 - t) - 0.05 * t * t, 0.05 * t * (9.0 * t).sin())
        };
        shares(10).map(|t| on_mast(3.83) + point(t)).collect()
    };
    bench.sheet(RED, &[pennant(-0.09), pennant(0.09)]);
}

fn stern_gear(bench: &mut Workbench) {
    bench.block(BOTTOM, at(-1.85, -0.42, 0.0), [1.9, 0.36, 0.08]);
    bench.block(BOTTOM, Affine3A::from_translation(RUDDER), [0.4, 0.46, 0.04]);
    bench.tube(BRASS, 0.025, &[RUDDER + 0.12 * Vec3::X, (RUDDER + 0.12 * Vec3::X).with_y(0.0)]);
    let shaft = Affine3A::from_translation(PROPELLER) * Affine3A::from_rotation_z(FRAC_PI_2);
    bench.lathe(BRASS, shaft, &capsule_profile(0.04, 0.24));
    for blade in 0..3 {
        let pitched =
            Affine3A::from_rotation_y(TAU * blade as f32 / 3.0) * Affine3A::from_rotation_x(0.5);
        let flat = Affine3A::from_scale(vec3(1.0, 0.1, 0.65));
        bench.lathe(BRASS, shaft * pitched * at(0.1, 0.0, 0.0) * flat, &capsule_profile(0.09, 0.0));
    }
}

fn deck_gear(bench: &mut Workbench) {
    let on_deck = |station: f32, z: f32| at(side(station, deck(station)).x, deck(station), z);
    let hatch = on_deck(0.28, 0.0);
    bench.block(WHITE, hatch * at(0.0, 0.1, 0.0), [1.0, 0.24, 0.85]);
    for board in 0..5 {
        let place = hatch * at(0.0, 0.24, 0.184 * (board as f32 - 2.0));
        bench.block(TEAL.varied(board, 0.1), place, [1.08, 0.04, 0.178]);
    }
    fish_box(bench, on_deck(0.08, -0.45) * Affine3A::from_rotation_y(0.12));
    fish_box(bench, on_deck(0.085, -0.43) * at(0.0, 0.21, 0.0) * Affine3A::from_rotation_y(-0.15));
    coil(bench, on_deck(0.09, 0.48));

    let post = on_deck(0.9, 0.0);
    bench.block(MAHOGANY, post * at(0.0, 0.18, 0.0), [0.11, 0.44, 0.11]);
    bench.block(BRASS, post * at(0.0, 0.29, 0.0), [0.03, 0.03, 0.32]);
    let forehatch = on_deck(0.8, 0.0) * Affine3A::from_rotation_z(0.2);
    bench.block(WHITE, forehatch * at(0.0, 0.04, 0.0), [0.5, 0.16, 0.5]);
    bench.block(MAHOGANY, forehatch * at(0.0, 0.13, 0.0), [0.56, 0.035, 0.56]);
}

fn fish_box(bench: &mut Workbench, place: Affine3A) {
    bench.block(PINE, place * at(0.0, 0.02, 0.0), [0.56, 0.02, 0.38]);
    for (key, hand) in [(1, -1.0), (2, 1.0)] {
        bench.block(PINE.varied(key, 0.2), place * at(0.29 * hand, 0.11, 0.0), [0.025, 0.2, 0.38]);
        for y in [0.055, 0.165] {
            bench.block(
                PINE.varied(key + 2, 0.2),
                place * at(0.0, y, 0.2 * hand),
                [0.6, 0.085, 0.02],
            );
        }
    }
}

fn coil(bench: &mut Workbench, place: Affine3A) {
    let point = |share: f32| {
        let (radius, (sin, cos)) =
            (0.21 + 0.02 * (23.0 * share).sin(), (5.0 * TAU * share).sin_cos());
        place.transform_point3(vec3(radius * cos, 0.02 + 0.14 * share, radius * sin))
    };
    bench.tube(ROPE, 0.018, &shares(100).map(point).collect::<Vec<_>>());
}

/// One half of the guard rail round the bow.
fn pulpit(bench: &mut Workbench, hand: Vec3) {
    let foot = |station: f32| hand * (side(station, sheer(station)) - 0.03 * Vec3::Z);
    let top = |station: f32| {
        let rise = 1.0 - (1.0 - ((station - 0.7) / 0.05).min(1.0)).powi(2);
        foot(station) + 0.32 * rise * Vec3::Y
    };
    let rail: Vec<_> = shares(30).map(|share| top(0.7 + 0.3 * share)).collect();
    bench.tube(STEEL, 0.015, &rail);
    for station in [0.81, 0.89, 0.96] {
        bench.tube(STEEL, 0.012, &[foot(station), top(station)]);
    }
}
