//! What the benchmarks share: their sea, the baselines that they compare against, and the ratios.

mod plain;
mod runner;
mod workload;

pub use plain::{FloatWave, Plain};
pub use runner::{Baseline, Runner};
pub use workload::{TIME, ellipsoid, points, sea};
