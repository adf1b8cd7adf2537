//! The parity kit catches the usual faults of a port. Each is made on purpose, on a GPU.

use wave_core::shader::Dialect;
use wave_parity::{Error, Kind, ParityCase, TestShader};

use crate::jobs::{Job, verdicts};
use crate::vulkan::{Upload, Vulkan};

/// Of each kind, as the manual has it.
const SEEDS: u64 = 32;

/// Asserts that at least `share` of the cases fail, with a word named, when the shader's text is
/// `edit`ed and each job is `spoil`t.
fn assert_caught(share: f64, edit: fn(String) -> String, spoil: fn(&mut Job)) {
    let of_kind = |kind| (0..SEEDS).map(move |seed| ParityCase::seeded(kind, seed).unwrap());
    let cases = Vec::from_iter([Kind::Open, Kind::Weather].into_iter().flat_map(of_kind));
    let verdicts = verdicts(&cases, |mut jobs| {
        jobs.iter_mut().for_each(spoil);
        let text = edit(TestShader::new(Dialect::Wgsl).site(false).disturbances(false).ready());
        Vulkan::new(Upload::Buffers).run_wgsl(text, &jobs)
    });
    let errors = Vec::from_iter(verdicts.into_iter().filter_map(Result::err));
    println!(
        "{} of {} cases fail. The first: {:?}",
        errors.len(),
        cases.len(),
        errors.first().map(Error::to_string)
    );
    assert!(errors.iter().all(|error| matches!(error, Error::Differs(_))));
    assert!(errors.len() as f64 >= share * cases.len() as f64);
    assert_eq!(errors.is_empty(), share == 0.0);
}

#[test]
fn with_no_fault_no_case_fails() {
    assert_caught(0.0, |text| text, |_| ());
}

#[test]
fn a_table_passed_through_floats_is_caught() {
    let through_floats = |job: &mut Job| {
        job.table.as_flattened_mut().iter_mut().for_each(|word| *word = *word as f32 as i32);
    };
    assert_caught(0.8, |text| text, through_floats);
}

/// As in GLSL ES, where the function `trochoid_row` is declared with no `highp` in force.
#[test]
fn rows_truncated_to_16_bits_are_caught() {
    let truncate = |text: String| {
        let row = "trochoid_table[1024 * block + row]";
        text.replace(row, &format!("({row} << vec4(16u)) >> vec4(16u)"))
    };
    assert_caught(0.8, truncate, |_| ());
}
