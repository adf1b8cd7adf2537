//! Runs benchmarks under criterion, interleaved with their baselines, and prints the ratios.

use criterion::{Criterion, SamplingMode};
use std::cell::RefCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A shorter sample is warm-up.
const MIN_SAMPLE: Duration = Duration::from_millis(1);

/// Each timing of a baseline lasts at least this long.
const BASELINE_RUN: Duration = Duration::from_millis(5);

/// Runs a given number of iterations, and returns their duration.
type Timed<'a> = Box<dyn FnMut(u64) -> Duration + 'a>;

fn timed<'a, T>(mut work: impl FnMut() -> T + 'a) -> impl FnMut(u64) -> Duration + 'a {
    move |calls| {
        let start = Instant::now();
        (0..calls).for_each(|_| drop(black_box(work())));
        start.elapsed()
    }
}

fn seconds_per_item(elapsed: Duration, calls: u64, items: usize) -> f64 {
    elapsed.as_secs_f64() / (calls as f64 * items as f64)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// What a benchmark is compared with.
pub struct Baseline<'a> {
    name: String,
    items: usize,
    /// With the number of calls that lasts `BASELINE_RUN`.
    work: RefCell<(Timed<'a>, u64)>,
}

impl<'a> Baseline<'a> {
    /// Each call of `work` processes `items` items, such as points.
    pub fn new<T>(name: &str, items: usize, work: impl FnMut() -> T + 'a) -> Self {
        Self::timed(name, items, timed(work))
    }

    /// For work that does a given number of calls and times them itself.
    pub fn timed(name: &str, items: usize, work: impl FnMut(u64) -> Duration + 'a) -> Self {
        Self { name: name.into(), items, work: RefCell::new((Box::new(work), 1)) }
    }

    /// Runs the baseline, and gives its seconds per item.
    fn measure(&self) -> f64 {
        let (work, calls) = &mut *self.work.borrow_mut();
        loop {
            let elapsed = work(*calls);
            if elapsed >= BASELINE_RUN {
                return seconds_per_item(elapsed, *calls, self.items);
            }
            *calls *= 2;
        }
    }
}

/// Runs benchmarks, and keeps a line of the report for each.
///
/// A shared machine's speed drifts by a third within seconds. So each of criterion's samples is
/// compared with a run of the baseline just after it, and times and ratios are medians.
pub struct Runner {
    criterion: Criterion,
    lines: Vec<String>,
}

impl Runner {
    /// Takes criterion's options, such as a filter, from the command line.
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_secs(1))
            .sample_size(50)
            .nresamples(2000)
            .configure_from_args();
        Self { criterion, lines: Vec::new() }
    }

    /// Times `work`, each call of which processes `items` items, such as points.
    pub fn run<T>(
        &mut self,
        name: &str,
        items: usize,
        baselines: &[&Baseline<'_>],
        work: impl FnMut() -> T,
    ) {
        self.run_timed(name, items, baselines, timed(work));
    }

    /// As [`Runner::run`], for work that does a given number of calls and times them itself.
    pub fn run_timed(
        &mut self,
        name: &str,
        items: usize,
        baselines: &[&Baseline<'_>],
        mut work: impl FnMut(u64) -> Duration,
    ) {
        let mut samples = Vec::new();
        let (group, function) = name.split_once('/').unwrap_or(("all", name));
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).bench_function(function, |bencher| {
            bencher.iter_custom(|calls| {
                let elapsed = work(calls);
                if elapsed >= MIN_SAMPLE {
                    let baseline_times = baselines.iter().map(|baseline| baseline.measure());
                    samples.push((
                        seconds_per_item(elapsed, calls, items),
                        Vec::from_iter(baseline_times),
                    ));
                }
                elapsed
            });
        });
        if samples.is_empty() {
            return;
        }
        let seconds = median(samples.iter().map(|(ours, _)| *ours).collect());
        let ratios = baselines.iter().enumerate().map(|(index, baseline)| {
            let ratio = median(samples.iter().map(|(ours, theirs)| theirs[index] / ours).collect());
            format!("  {ratio:6.2}× {}", baseline.name)
        });
        self.lines.push(format!("{name:32}{:11.3} ns{}", seconds * 1e9, String::from_iter(ratios)));
    }

    /// Prints the time that each benchmark took for an `item`, and its speed over each baseline's.
    pub fn report(self, item: &str) {
        println!("\nTime for {item}, and speed over each baseline's:\n{}", self.lines.join("\n"));
    }
}
