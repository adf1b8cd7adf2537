//! Random seas and sites, as work for a shader, and the check of its answers.

use std::sync::LazyLock;

use glam::DVec2;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use wave_core::axes::Axes;
use wave_core::shader::{self, Table, Words};
use wave_core::strategy::{self, Case};
use wave_core::{Sea, Surface};

use crate::query::{Function, Input, Query, Variant, check_place};

/// The most points in a job.
pub const POINTS: usize = 128;

static CASES: LazyLock<Vec<(Case, Sea)>> = LazyLock::new(|| {
    // PROPTEST_CASES asks for a longer run.
    let count = std::env::var("PROPTEST_CASES").map_or(32, |cases| cases.parse().unwrap());
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(6), ..Config::default() });
    let both = (strategy::case(POINTS), strategy::site_case(POINTS));
    let drawn =
        (0..count).flat_map(|_| <[Case; 2]>::from(both.new_tree(&mut runner).unwrap().current()));
    let with_sea = |mut case: Case| {
        // Physics 2 runs all of the kernel, and 1 leaves out the noise's crest factor.
        case.desc.physics = wave_core::Physics::V2;
        let sea = case.sea().unwrap();
        (case, sea)
    };
    drawn.map(with_sea).collect()
});

/// One query of one basin's surface, at some points.
pub struct Job {
    pub table: Box<Table>,
    /// Open water has one, so that there is something to bind.
    pub texels: &'static [[i32; 4]],
    pub inputs: Vec<Input>,
}

/// The surfaces that a variant can answer for.
fn surfaces(
    variant: Variant,
) -> impl Iterator<Item = (&'static Sea, Surface<'static>, &'static [DVec2])> {
    let cases =
        CASES.iter().filter(move |(case, _)| case.site.is_some() == (variant == Variant::OnSite));
    cases.flat_map(move |(case, sea)| {
        let whole =
            if variant == Variant::Unfiltered { sea.at(case.time) } else { case.surface(sea) }
                .unwrap();
        let basins = match sea.site() {
            Some(site) => site.basins().map(|basin| whole.within(basin).unwrap()).collect(),
            None => vec![whole],
        };
        basins.into_iter().map(move |surface| (sea, surface, case.points.as_slice()))
    })
}

/// Has `shader` answer each query's jobs, and compares every answer with the CPU's.
pub fn compare(axes: Axes, queries: &[Query], mut shader: impl FnMut(Query, &[Job]) -> Vec<Words>) {
    for &query in queries {
        let job = |(sea, surface, points): (&'static Sea, Surface, &[DVec2])| Job {
            table: Box::new(Table::new(&surface)),
            texels: sea.site().map_or(&[[0; 4]], shader::texels),
            inputs: points.iter().map(|&point| query.input(axes, &surface, point)).collect(),
        };
        let jobs: Vec<Job> = surfaces(query.1).map(job).collect();
        let answers = shader(query, &jobs);
        assert_eq!(answers.len(), jobs.iter().map(|job| job.inputs.len()).sum());
        println!("{query:?}: {} points on {} surfaces", answers.len(), jobs.len());

        let mut answers = answers.into_iter();
        for (sea, surface, points) in surfaces(query.1) {
            for (&point, words) in points.iter().zip(&mut answers) {
                match query.0 {
                    Function::Place => check_place(sea.site().unwrap(), &surface, point, words),
                    _ => query.check(axes, &surface, point, words),
                }
            }
        }
    }
}

/// Jobs for another program: for each, its counts of texels and of inputs, its table, and those.
#[cfg(unix)]
pub fn to_bytes(jobs: &[Job]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for Job { table, texels, inputs } in jobs {
        bytes.extend([texels.len(), inputs.len()].map(|n| (n as i32).to_ne_bytes()).as_flattened());
        for rows in [table.blocks().as_flattened(), texels, inputs.as_flattened()] {
            bytes.extend_from_slice(bytemuck::cast_slice(rows));
        }
    }
    bytes
}

/// The answers in some bytes, which need not be aligned.
pub fn from_bytes(bytes: &[u8]) -> Vec<Words> {
    bytes.chunks(size_of::<Words>()).map(bytemuck::pod_read_unaligned).collect()
}
