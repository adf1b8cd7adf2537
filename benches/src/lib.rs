//! Baselines that the benchmarks compare against.
