//! Assertions that the sea's and the bodies' tests share.

#[track_caller]
pub fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!((got - expected).abs() <= tolerance, "{got} is not within {tolerance} of {expected}");
}

/// Asserts that the worst of many errors is within `limit`, and prints it under `--nocapture`.
/// Where the manual gives the figure, `limit` is that figure.
#[track_caller]
pub fn assert_worst(what: &str, errors: impl IntoIterator<Item = f64>, limit: f64) {
    let errors: Vec<_> = errors.into_iter().map(f64::abs).collect();
    let (at, worst) = errors.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)).unwrap();
    println!("{what}: worst of {} is {worst:.3e}", errors.len());
    assert!(*worst <= limit, "{what} is over {limit}: {worst}, at {at}");
}
