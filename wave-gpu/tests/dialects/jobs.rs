//! Work for a test shader, and the parity kit's cases as such work.

use std::sync::LazyLock;

use wave_core::shader::Words;
use wave_parity::{Error, Kind, ParityCase, Point};

/// The most points in a job.
pub const POINTS: usize = 1024;

/// One basin's surface, and a whole number of workgroups of inputs, which a shader calls `a` and `b`.
#[derive(Clone)]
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

/// The numbers of the kit's calls that sum a coast's waves.
#[cfg(target_os = "linux")]
const COAST_CALLS: [i32; 9] = [10, 11, 12, 13, 18, 19, 20, 21, 22];

/// [`check_kit`] for a compute shader on llvmpipe, which compiles one in time that grows as the square of
/// its size. So each call that reads a coast gets a copy of `text` to itself.
#[cfg(target_os = "linux")]
pub fn check_kit_in_parts(text: &str, run: impl Fn(&str, &[Job]) -> Vec<Words>) {
    let part_of = |call: i32| COAST_CALLS.iter().position(|&other| other == call);
    check_kit(|jobs| {
        let mut answers = Vec::from_iter(jobs.iter().map(|job| vec![[0; 16]; job.inputs.len()]));
        for part in (0..COAST_CALLS.len()).map(Some).chain([None]) {
            let mut branches = text.split("    if (first.w == ");
            let mut text = String::from(branches.next().unwrap());
            for branch in branches {
                let call = branch.split_once(')').unwrap().0.parse().unwrap();
                text += &match part_of(call) == part {
                    true => format!("    if (first.w == {branch}"),
                    false => branch.split_once("\n    }\n").unwrap().1.into(),
                };
            }
            let is_wanted = |input: &Point| part_of(input[0][3]) == part;
            let wanted = jobs.iter().zip(&mut answers);
            let (jobs, answers): (Vec<Job>, Vec<_>) = wanted
                .filter(|(job, _)| job.inputs.iter().any(is_wanted))
                .map(|(job, answers)| (job.clone(), answers))
                .unzip();
            let inputs = jobs.iter().flat_map(|job| &job.inputs);
            let found = inputs.zip(run(&text, &jobs)).zip(answers.into_iter().flatten());
            found
                .filter(|((input, _), _)| is_wanted(input))
                .for_each(|((_, words), out)| *out = words);
        }
        answers.concat()
    });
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
