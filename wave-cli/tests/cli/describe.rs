//! `waves`, `info` and `shader`.

use crate::{Folder, K, ONE_WAVE, assert_near, fails, omega, rows, stdout};
use serde_json::Value;
use std::f64::consts::{FRAC_PI_2, TAU};
use wgpu::naga;
use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};

const HEADER: &str = "kx,kz,omega,phase,amplitude,horizontal";

fn info(folder: &Folder, scene: &str) -> Value {
    serde_json::from_str(&stdout(&mut folder.trochoid(&format!("info {scene} --json")))).unwrap()
}

#[test]
fn waves_are_listed_in_radians() {
    let folder = Folder::with(&[("one.toml", &format!("{ONE_WAVE}direction = 90\nphase = 90"))]);
    let waves = rows(&stdout(&mut folder.trochoid("waves one.toml")), HEADER);
    assert_near(&waves.concat(), &[0.0, K, omega(), FRAC_PI_2, 1.0, 1.0], 1e-8);
}

#[test]
fn info_describes_one_wave() {
    let folder =
        Folder::with(&[("one.toml", ONE_WAVE), ("other.toml", &format!("{ONE_WAVE}phase = 1"))]);
    let one = info(&folder, "one.toml");
    for (key, wanted) in [
        ("waves", 1.0),
        ("level", 2.0),
        ("significant_height", 8_f64.sqrt()),
        ("peak_period", TAU / omega()),
        ("energy_period", TAU / omega()),
        ("steepness_scale", 1.0),
        ("lift", 0.0),
        ("displacement_error", 0.55e-3),
        ("height_error", 1.1e-3),
    ] {
        assert_near(&[one[key].as_f64().expect(key)], &[wanted], 1e-7);
    }
    assert_ne!(one["hash"], info(&folder, "other.toml")["hash"]);

    let text = stdout(&mut folder.trochoid("info one.toml"));
    assert!(text.contains("significant height    2.828427"), "{text}");
    assert!(text.contains("deep") && text.contains(one["hash"].as_str().unwrap()), "{text}");
}

#[test]
fn waves_and_lift_are_enough_to_rebuild_the_surface() {
    let folder = Folder::with(&[("p.csv", "x,z\n30,-12\n")]);
    for preset in ["ocean", "storm"] {
        let waves = rows(&stdout(&mut folder.trochoid(&format!("waves {preset}"))), HEADER);
        let info = info(&folder, preset);
        let number = |key: &str| info[key].as_f64().unwrap();
        let mut wanted = [30.0, -12.0, number("level") + number("lift")];
        for wave in &waves {
            let [kx, kz, omega, phase, amplitude, horizontal] = wave[..] else {
                panic!("{wave:?}")
            };
            let (sin, cos) = (kx * 30.0 - kz * 12.0 - omega * 4.0 + phase).sin_cos();
            wanted[0] -= horizontal * kx / kx.hypot(kz) * sin;
            wanted[1] -= horizontal * kz / kx.hypot(kz) * sin;
            wanted[2] += amplitude * cos;
        }
        let args = format!("sample {preset} --points p.csv --rest --time 4");
        let text = stdout(&mut folder.trochoid(&args));
        let got = rows(&text, text.lines().next().unwrap());
        assert_near(&got[0][..3], &wanted, number("displacement_error"));
    }
}

#[test]
fn the_shader_is_valid_wgsl_that_binds_nothing() {
    let text = stdout(&mut Folder::with(&[]).trochoid("shader --dialect wgsl"));
    assert!(!text.contains("@binding"));
    let host = "
        fn trochoid_row(block: i32, row: i32) -> vec4<i32> { return vec4(block, row, 0, 0); }
        @fragment fn main() -> @location(0) vec4<i32> {
            return vec4(trochoid_sample(vec2(1, 2)).offset, trochoid_height(vec2(3, 4)));
        }";
    let module = naga::front::wgsl::parse_str(&(text + host)).unwrap();
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
}

#[test]
fn the_shader_takes_a_dialect_a_site_and_axes() {
    let folder = Folder::with(&[]);
    for (dialect, head) in [
        ("wgsl", "fn trochoid_site_basin(place: vec2<i32>) -> i32 {"),
        ("GLSL", "precision highp int;"),
        ("hlsl", "\nint trochoid_site_basin(int2 place) {"),
        ("msl", "int trochoid_site_basin(TrochoidHost host, int2 place) {"),
        ("godot", "int trochoid_site_basin(ivec2 place) {"),
    ] {
        let text = stdout(&mut folder.trochoid(&format!("shader --site --dialect {dialect}")));
        assert!(text.contains(head), "{dialect}");
    }
    let unreal = "shader --dialect hlsl --up z --handedness left --unit 0.01";
    let text = stdout(&mut folder.trochoid(unreal));
    assert!(text.contains("float3(int3(value.x, value.z, value.y)) * (1.0 / 655.36)"));
    assert!(!text.contains("trochoid_site"));
    let [types, functions] = ["types", "functions"]
        .map(|part| stdout(&mut folder.trochoid(&format!("{unreal} --part {part}"))));
    assert!(types.contains("struct TrochoidVertex") && !types.contains("trochoid_vertex("));
    assert!(functions.contains("trochoid_vertex(") && !functions.contains("\nstruct "));
    fails(&mut folder.trochoid("shader --unit -1"), 1, "unit must be from");
}
