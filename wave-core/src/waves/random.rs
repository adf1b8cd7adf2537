//! SplitMix64, whose sequence is fixed for good: seeds give the same sea everywhere.

#[derive(Debug)]
pub(crate) struct Random(u64);

impl Random {
    /// Streams of one seed are unrelated, so adding a spectrum leaves the others as they were.
    pub fn new([seed, stream]: [u64; 2]) -> Self {
        Self(mix(mix(seed).wrapping_add(stream)))
    }

    /// Uniform in [0, 1).
    pub fn next(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        (mix(self.0) >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// Spreads every bit of the input over the output, one to one.
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
