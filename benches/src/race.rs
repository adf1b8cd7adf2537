//! Runs benchmarks under criterion and keeps their times, to print ratios from the same run.

use criterion::Criterion;
use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Benchmarks, and the best time of each for one item of its work.
///
/// Ratios use the quickest of criterion's samples, because other load only ever adds time.
pub struct Race {
    criterion: Criterion,
    seconds: BTreeMap<String, f64>,
}

impl Race {
    /// Takes criterion's options, such as a filter, from the command line.
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_secs(1))
            .nresamples(2000)
            .configure_from_args();
        Self { criterion, seconds: BTreeMap::new() }
    }

    /// Times `work`, each call of which does `items` of whatever is counted.
    pub fn run<T>(&mut self, name: &str, items: usize, mut work: impl FnMut() -> T) {
        self.run_timed(name, items, |calls| {
            let start = Instant::now();
            (0..calls).for_each(|_| drop(black_box(work())));
            start.elapsed()
        });
    }

    /// As [`Race::run`], for work that does a given number of calls and times them itself.
    pub fn run_timed(&mut self, name: &str, items: usize, mut work: impl FnMut(u64) -> Duration) {
        self.criterion.bench_function(name, |bencher| {
            bencher.iter_custom(|calls| {
                let elapsed = work(calls);
                let seconds = elapsed.as_secs_f64() / (calls as f64 * items as f64);
                let best = self.seconds.entry(name.into()).or_insert(seconds);
                *best = best.min(seconds);
                elapsed
            });
        });
    }

    /// Prints the time that `name` took for an item, and its speed over that of each baseline.
    /// Whatever a filter left out is skipped.
    pub fn report(&self, name: &str, baselines: &[&str]) {
        let Some(seconds) = self.seconds.get(name) else { return };
        let ratios = baselines.iter().filter_map(|baseline| {
            Some(format!("  {:6.2}× {baseline}", self.seconds.get(*baseline)? / seconds))
        });
        println!("{name:36}{:11.4} ns{}", seconds * 1e9, ratios.collect::<String>());
    }
}
