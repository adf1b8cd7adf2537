//! The pinned hashes in `hashes.txt`, which the tests of every language read.

/// FNV-1a.
pub fn hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}

/// Fails with the lines that the file would need.
#[track_caller]
pub fn assert_pinned<'a>(hashes: impl IntoIterator<Item = (&'a str, u64)>, context: &str) {
    let lines = hashes.into_iter().map(|(name, hash)| format!("{name} {hash:016x}"));
    let pinned = |line: &String| include_str!("hashes.txt").lines().any(|pinned| pinned == line);
    let changed: Vec<_> = lines.filter(|line| !pinned(line)).collect();
    assert!(changed.is_empty(), "{context}: not in golden/hashes.txt:\n{}", changed.join("\n"));
}
