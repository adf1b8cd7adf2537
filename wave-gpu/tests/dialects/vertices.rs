//! `trochoid_vertex` and `trochoid_site_vertex`, which go through every helper that knows the host's
//! axes. They return floats, so the parity kit leaves them out.

use glam::DVec2;
use wave_core::axes::Axes;
use wave_core::cases::{Generator, Kind};
use wave_core::shader::{self, Dialect, Table, Words};
use wave_core::{Physics, Sample, Surface};
use wave_parity::Point;

use crate::jobs::{Job, seeds};

/// Vertices in each job.
pub const VERTICES: usize = 128;

const RATIO: f64 = 0.03125;

/// Statements that put the vertex for `a` and `b`, and then a cutoff, in the array `w`.
pub fn statements(dialect: Dialect, on_site: bool) -> String {
    let [int2, float2, to_float, to_bits] = match dialect {
        Dialect::Wgsl => ["vec2", "vec2", "bitcast<f32>", "bitcast<i32>"],
        Dialect::Hlsl => ["int2", "float2", "asfloat", "asint"],
        Dialect::Msl => ["int2", "float2", "as_type<float>", "as_type<int>"],
        _ => ["ivec2", "vec2", "intBitsToFloat", "floatBitsToInt"],
    };
    let vector = |name| ['x', 'y', 'z'].map(|axis| format!("{name}.{axis}"));
    let mut fields = ["offset", "normal", "velocity"].map(vector).concat();
    fields.push("crest".into());
    let (mut kind, mut name, mut camera) =
        ("TrochoidVertex", "vertex", format!("{int2}(a.x, a.y)"));
    if on_site {
        fields.extend(["depth", "current.x", "current.y"].map(String::from));
        (kind, name) = ("TrochoidSiteVertex", "site_vertex");
        camera += &format!(", {int2}(b.x, b.y)");
    }
    let mut words = Vec::from_iter(fields.iter().map(|field| format!("{to_bits}(r.{field})")));
    words.push(format!("trochoid_cutoff({to_float}(a.w), {RATIO})"));
    words.resize(size_of::<Words>() / 4, "0".into());

    let kind = if dialect == Dialect::Wgsl { "let" } else { kind };
    let host = if dialect == Dialect::Msl { "host, " } else { "" };
    let offset = format!("{float2}({to_float}(b.z), {to_float}(b.w))");
    let stores = words.iter().enumerate().map(|(i, word)| format!("w[{i}] = {word};\n"));
    let stores = stores.collect::<String>();
    format!("{kind} r = trochoid_{name}({host}{camera}, {offset}, a.z);\n{stores}")
}

/// Has `shader` run the [`statements`] for open water and then those for a site, on every basin of
/// random seas, and checks each vertex against the CPU's sample.
pub fn check_vertices(axes: Axes, mut shader: impl FnMut(bool, &[Job]) -> Vec<Words>) {
    for kind in [Kind::Weather, Kind::Site] {
        let draw = |seed| Generator::new(seed).case(kind, Physics::V2, [VERTICES; 2]);
        let cases = Vec::from_iter(seeds().map(draw).map(|case| (case.sea().unwrap(), case)));
        let mut surfaces = Vec::new();
        for (sea, case) in &cases {
            let whole = case.surface(sea).unwrap();
            let basins = match sea.site() {
                Some(site) => site.basins().map(|basin| whole.within(basin).unwrap()).collect(),
                None => vec![whole],
            };
            surfaces.extend(basins.into_iter().map(|surface| (surface, &case.points)));
        }
        let job = |(surface, points): &(Surface, &Vec<DVec2>)| Job {
            table: Table::new(surface).blocks().concat(),
            texels: surface.sea().site().map_or(&[[0; 4]][..], shader::texels).into(),
            inputs: points.iter().map(|&point| input(axes, surface, point)).collect(),
        };
        let answers = shader(kind == Kind::Site, &Vec::from_iter(surfaces.iter().map(job)));
        assert_eq!(answers.len(), VERTICES * surfaces.len());
        for ((surface, points), answers) in surfaces.iter().zip(answers.chunks(VERTICES)) {
            for (&point, &words) in points.iter().zip(answers) {
                check(axes, surface, point, words);
            }
        }
    }
}

/// The camera's point, the cutoff and a range; then the camera's place and an offset from it.
fn input(axes: Axes, surface: &Surface, point: DVec2) -> Point {
    let ([x, z], [place_x, place_z]) = (shader::position(point), shader::place(surface, point));
    // Any offset within 64 m of the camera will do, if it lies on the grid.
    let [dx, dz] = [x, z].map(|part| part.wrapping_mul(7919) % (1 << 18));
    let offset = axes.outward().planar(DVec2::new(dx.into(), dz.into()) / 4096.0);
    let bits = |value: f64| (value as f32).to_bits() as i32;
    let range = bits(axes.outward().length(range(point)));
    [
        [x.wrapping_sub(dx), z.wrapping_sub(dz), shader::cutoff(surface), range],
        [place_x - dx, place_z - dz, bits(offset.x), bits(offset.y)],
    ]
}

/// Floats are not exact. They must be within a few roundings of the CPU's sample.
fn check(axes: Axes, surface: &Surface, point: DVec2, words: Words) {
    let (host, on_site) = (axes.outward(), surface.sea().site().is_some());
    let floats = words.map(|word| f64::from(f32::from_bits(word as u32)));
    let near = |at: usize, cpu: &[f64], size: f64| {
        let shader = &floats[at..at + cpu.len()];
        let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= 5e-7 * (b.abs() + size);
        assert!(shader.iter().zip(cpu).all(is_near), "at {point}: {shader:?} is not {cpu:?}");
    };
    let cutoff = f64::from(words[if on_site { 13 } else { 10 }]);
    assert!((cutoff - range(point) * RATIO * 4096.0).abs() < 0.6, "{cutoff} at {point}");

    let offset = host.vector(surface.displacement(point));
    near(0, &offset.to_array(), 0.0);
    let Sample { normal, velocity, crest, depth, current, wet, .. } = surface.sample_rest(point);
    if !wet {
        return assert!(floats[10] <= 0.0, "dry ground is {} deep", floats[10]);
    }
    near(3, &host.direction(normal).to_array(), 0.0);
    near(6, &host.vector(velocity).to_array(), 0.0);
    near(9, &[crest], 0.0);
    if on_site {
        near(10, &[host.length(depth)], 2.0 * offset.length());
        near(11, &host.planar(current).to_array(), 0.0);
    }
}

/// Some distance from the eye, in metres.
fn range(point: DVec2) -> f64 {
    point.x.abs() % 1000.0
}
