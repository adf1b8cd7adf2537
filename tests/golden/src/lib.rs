//! Hashes of sampled seas and of bodies' paths. They pin the bits: a platform, a compiler or a
//! change that alters one sample fails here. That the samples are right is for other tests to show.
//!
//! `hashes.txt` has the cases of physics 1, and `hashes-2.txt` those of physics 2. Neither is ever
//! regenerated. The tests of C and Python build the same cases, and read the same files.

pub mod bodies;
mod seas;
mod weather;
mod world;

use wave_core::Simd;

/// FNV-1a.
fn hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}

/// Computes every hash with one instruction set. On a mismatch, the error lists what it computed.
pub fn check(simd: Simd) -> Result<(), String> {
    let trajectories = [("trajectories", bodies::trajectories(simd))];
    let hashes = seas::open(simd).into_iter().chain(trajectories).chain(seas::site(simd));
    let hashes = hashes.chain(weather::all(simd));
    let hashes =
        hashes.chain([("trajectories-2", bodies::trajectories_2(simd))]).chain(world::all(simd));
    let lines: Vec<_> = hashes.map(|(name, hash)| format!("{name} {hash:016x}")).collect();
    let pinned = concat!(include_str!("../hashes.txt"), include_str!("../hashes-2.txt"));
    if pinned.lines().eq(&lines) { Ok(()) } else { Err(lines.join("\n")) }
}

#[test]
fn every_instruction_set_keeps_the_bits() {
    for simd in Simd::available() {
        check(simd).unwrap_or_else(|lines| panic!("{} gives other hashes:\n{lines}", simd.name()));
    }
}
