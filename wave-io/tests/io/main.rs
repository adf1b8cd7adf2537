//! Tests of wave-io through its public API.

mod boats;
mod bodies;
mod buoy;
mod coast;
mod columns;
mod directions;
mod faces;
mod format;
mod frozen;
mod gltf;
mod grids;
mod hulls;
mod late_errors;
mod limits;
mod look;
mod maps;
mod memory;
mod meshes;
mod obj;
mod output;
mod outside;
mod presets;
mod scene;
mod site;
mod sky;
mod soak;
mod values;
mod weather;
mod world;

use std::fmt::Debug;
use wave_core::{Spectrum, SpectrumKind};

/// The folder of other people's files. CONTRIBUTING.md says how to mark a test that reads it.
fn outside() -> std::path::PathBuf {
    std::env::var_os("TROCHOID_OUTSIDE").expect("TROCHOID_OUTSIDE is not set").into()
}

/// A measured spectrum's frequencies and densities.
fn table(spectrum: &Spectrum) -> (&[f64], &[f64]) {
    match &spectrum.kind {
        SpectrumKind::Table { frequency, density } => (frequency, density),
        other => panic!("not a table: {other:?}"),
    }
}

/// Asserts that `result` is an error on `line` whose text holds `words`.
#[track_caller]
fn refused<T: Debug>(result: Result<T, wave_io::Error>, line: Option<usize>, words: &str) {
    let error = result.expect_err(words);
    assert!(error.to_string().contains(words), "expected {words:?} in: {error}");
    assert_eq!(error.line(), line, "{error}");
}
