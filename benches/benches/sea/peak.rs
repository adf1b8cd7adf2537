//! Peak throughput: as many vector instructions as a displacement takes, with no loads, conversions
//! or dependency stalls.

use benches::Baseline;
use wave_core::Simd;

/// Independent chains, each of a product and a sum.
#[cfg(target_arch = "x86_64")]
const CHAINS: usize = 12;

/// The peak for a point in 64 waves, if the instructions of this set have been counted.
#[cfg(target_arch = "x86_64")]
pub fn peak(simd: Simd) -> Option<Baseline<'static>> {
    use std::hint::black_box;
    const ROUNDS: usize = 1 << 14;
    macro_rules! peak {
        ($Token:ident . $set:ident, $multiply:ident, $add:ident, $lanes:literal, $for_pair:literal) => {{
            let token = pulp::x86::$Token::try_new()?;
            let points = 2 * CHAINS * ROUNDS * $lanes / (32 * $for_pair);
            Some(Baseline::new("peak", points, move || {
                token.vectorize(
                    #[inline(always)]
                    move || {
                        let (set, by) = (token.$set, pulp::cast(black_box([77_i32; $lanes])));
                        let mut chains = black_box([by; CHAINS]);
                        for _ in 0..ROUNDS {
                            for chain in &mut chains {
                                *chain = set.$add(set.$multiply(*chain, by), by);
                            }
                        }
                        chains
                    },
                )
            }))
        }};
    }
    // For two long waves: phase takes 7 and 11 instructions, sine and cosine 16 and 18, and the
    // three sums 3 and 6.
    match simd.name() {
        "avx512" => peak!(V4.avx512bw, _mm512_mulhrs_epi16, _mm512_add_epi16, 16, 26),
        "avx2" => peak!(V3.avx2, _mm256_mulhrs_epi16, _mm256_add_epi16, 8, 35),
        _ => None,
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub fn peak(_: Simd) -> Option<Baseline<'static>> {
    None
}
