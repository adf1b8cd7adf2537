//! What the benchmarks share: their sea, the baselines that they compare against, and the ratios.

mod plain;
mod race;
mod workload;

pub use plain::{FloatWave, Plain};
pub use race::{Baseline, Race};
pub use workload::{TIME, points, sea};
