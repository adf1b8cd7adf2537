//! `sample`.

use crate::{Folder, K, ONE_WAVE, assert_near, fails, omega, rows, scattered, stdout};
use std::fs::File;
use wave_core::{Sea, glam::dvec2};

const HEADER: &str = "x,z,height,nx,ny,nz,vx,vy,vz,crest,folded,wet";

/// Gerstner's closed form for the water that rests at `(x, z)`.
fn trochoid(x: f64, z: f64, time: f64) -> [f64; 12] {
    let (sin, cos) = (K * x - omega() * time).sin_cos();
    let normal = dvec2(K * sin, 1.0 - K * cos).normalize();
    let (vx, vy, crest) = (omega() * cos, omega() * sin, (K * cos).max(0.0));
    [x - sin, z, 2.0 + cos, normal.x, normal.y, 0.0, vx, vy, 0.0, crest, 0.0, 1.0]
}

#[test]
fn one_wave_matches_its_closed_form_at_rest_and_world_points() {
    let rest = [[0.0, 0.0], [11.0, -4.5], [-37.25, 900.0], [5e6, 1.0]];
    let wanted = rest.map(|[x, z]| trochoid(x, z, -7.5));
    let folder = Folder::with(&[
        ("one.toml", ONE_WAVE),
        ("rest.csv", &rest.map(|[x, z]| format!("{x},{z}\n")).concat()),
        ("world.csv", &wanted.map(|[x, z, ..]| format!("{x},{z}\n")).concat()),
    ]);
    for args in ["rest.csv --rest --time -7.5", "world.csv --time -75e-1", "world.csv --time=-7.5"]
    {
        let got = rows(
            &stdout(&mut folder.trochoid(&format!("sample one.toml --points {args}"))),
            HEADER,
        );
        assert_eq!(got.len(), wanted.len());
        got.iter().zip(&wanted).for_each(|(got, wanted)| assert_near(got, wanted, 1.1e-3));
    }
}

#[test]
fn printed_numbers_read_back_to_the_librarys_bits() {
    // More points than one batch.
    let points = scattered(70_000);
    let folder = Folder::with(&[("p.csv", &points)]);
    let got = rows(&stdout(&mut folder.trochoid("sample ocean --points p.csv --time 1e9")), HEADER);
    let sea = Sea::new(&wave_io::Scene::open("ocean").unwrap().sea).unwrap();
    let surface = sea.at(1e9).unwrap();
    assert_eq!(got.len(), 70_000);
    for (got, point) in got.iter().zip(rows(&points, "x,z")).step_by(7) {
        let s = surface.sample(dvec2(point[0], point[1]));
        let wanted =
            [&point, &[s.position.y][..], &s.normal.to_array(), &s.velocity.to_array(), &[s.crest]];
        assert!(
            got.iter().zip(wanted.concat()).all(|(a, b)| a.to_bits() == b.to_bits()),
            "{got:?}"
        );
    }
}

#[test]
fn flat_water_from_standard_input() {
    let folder = Folder::with(&[("flat.toml", "format = 1"), ("p.csv", "z;x\n-2;0,1\n")]);
    let input = File::open(folder.0.path().join("p.csv")).unwrap();
    let text = stdout(folder.trochoid("sample flat.toml --points -").stdin(input));
    assert_eq!(text, format!("{HEADER}\n0.1,-2,0,0,1,0,0,0,0,0,0,1\n"));
}

#[test]
fn bad_input_exits_with_1_before_any_data() {
    let folder = Folder::with(&[
        ("p.csv", "x,z\n1,2\n"),
        ("bad.csv", "x,z\n1,2\n3,nan\n"),
        ("bad.toml", &ONE_WAVE.replace("amplitude = 1", "amplitude = -1")),
    ]);
    for (args, words) in [
        ("ocean --points bad.csv", "bad.csv:3: z must be from"),
        ("ocean --points lost.csv", "lost.csv: cannot read"),
        ("ocean --points -", "standard input: the file has no table"),
        ("ocean --points p.csv --time nan", "time must be from"),
        ("ocean --points p.csv --time -inf", "time must be from"),
        ("bad.toml --points p.csv", "bad.toml:5: wave 1: amplitude must be from 0 to 50 m, got -1"),
        ("lost.toml --points p.csv", "lost.toml: cannot read"),
        ("osean --points p.csv", "the presets are ocean"),
    ] {
        fails(&mut folder.trochoid(&format!("sample {args}")), 1, words);
    }
}
