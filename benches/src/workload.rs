//! The sea and the points that the benchmarks use.

use wave_core::glam::{DVec2, dvec2};
use wave_core::{Sea, SeaDesc, Spectrum};

/// When the sea is sampled, in seconds.
pub const TIME: f64 = 12.5;

/// A rough sea of this many waves: JONSWAP, 4 m high with a period of 9 s.
pub fn sea(waves: usize) -> Sea {
    let desc = SeaDesc::default().spectrum(Spectrum::jonswap(4.0, 9.0).waves(waves)).seed(7);
    Sea::new(&desc).expect("a count of waves within the limit")
}

/// Points in rows over a square 200 m wide round the origin, as a mesh would have them.
pub fn points(count: usize) -> Vec<DVec2> {
    let side = count.isqrt();
    let point = |index: usize| dvec2((index % side) as f64, (index / side) as f64);
    (0..count).map(|index| (point(index) / side as f64 - 0.5) * 200.0).collect()
}
