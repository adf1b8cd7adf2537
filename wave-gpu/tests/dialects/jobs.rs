//! Work for a test shader, and the parity kit's cases as such work.

use std::sync::LazyLock;

use wave_core::shader::Words;
use wave_parity::{Error, Kind, ParityCase, Point};

/// The most points in a job.
pub const POINTS: usize = 1024;

/// One basin's surface, and a whole number of workgroups of inputs, which a shader calls `a` and `b`.
pub struct Job {
    pub table: Vec<[i32; 4]>,
    /// Open water has one, so that there is something to bind.
    pub texels: Vec<[i32; 4]>,
    pub inputs: Vec<Point>,
}

/// The seeds of each kind of case. PROPTEST_CASES asks for a longer run.
pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PROPTEST_CASES").map_or(32, |cases| cases.parse().unwrap())
}

pub static CASES: LazyLock<Vec<ParityCase>> = LazyLock::new(|| {
    let of_kind = |&(_, kind)| seeds().map(move |seed| ParityCase::seeded(kind, seed).unwrap());
    Kind::ALL.iter().flat_map(of_kind).collect()
});

/// Has `shader` answer a job for each case, and gives the kit's verdict on each.
pub fn verdicts(
    cases: &[ParityCase],
    shader: impl FnOnce(Vec<Job>) -> Vec<Words>,
) -> Vec<Result<(), Error>> {
    let job = |case: &ParityCase| Job {
        table: case.table().into(),
        texels: case.texels().into(),
        inputs: case.points().into(),
    };
    let answers = shader(cases.iter().map(job).collect());
    let mut rest = answers.as_slice();
    let mut verdict = |case: &ParityCase| {
        case.compare(bytemuck::cast_slice(rest.split_off(..case.points().len()).unwrap()))
    };
    cases.iter().map(&mut verdict).collect()
}

/// Asserts that `shader` passes every case of the kit.
pub fn check_kit(shader: impl FnOnce(&[Job]) -> Vec<Words>) {
    for verdict in verdicts(&CASES, |jobs| shader(&jobs)) {
        verdict.unwrap_or_else(|error| panic!("{error}"));
    }
}

/// Statements in GLSL or HLSL that put the kit's words for `a` and `b` in the array `w`.
#[cfg(target_os = "linux")]
pub fn kit_statements() -> String {
    let store = |i: usize| format!("w[{i}] = r.row{}.{};\n", i / 4, ['x', 'y', 'z', 'w'][i % 4]);
    format!("TrochoidWords r = trochoid_parity(a, b);\n{}", (0..16).map(store).collect::<String>())
}

/// Jobs for another program: for each, its counts of texels and of inputs, its table, and those.
#[cfg(unix)]
pub fn to_bytes(jobs: &[Job]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for Job { table, texels, inputs } in jobs {
        bytes.extend([texels.len(), inputs.len()].map(|n| (n as i32).to_ne_bytes()).as_flattened());
        for rows in [table, texels, inputs.as_flattened()] {
            bytes.extend_from_slice(bytemuck::cast_slice(rows));
        }
    }
    bytes
}

/// The answers in some bytes, which need not be aligned.
pub fn from_bytes(bytes: &[u8]) -> Vec<Words> {
    bytes.chunks(size_of::<Words>()).map(bytemuck::pod_read_unaligned).collect()
}

/// The body of `trochoid_disturbance_texel` for the kit's cases, in any dialect but Metal's.
pub const DISTURBANCE_TEXEL: &str = "return trochoid_texel(trochoid_texel(0).w + index);";
