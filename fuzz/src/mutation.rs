//! Structure-aware mutations. They keep a file well formed, and so reach the code after its parser.

use std::ops::Range;

/// Boundary values: the ends of the product's ranges and of f64's, and some small numbers.
const EDGES: &[f64] = &[
    0.0,
    5e-324,
    1e-300,
    1e-160,
    1e-30,
    1e-12,
    1e-9,
    1e-6,
    1e-4,
    0.001,
    0.01,
    0.05,
    0.1,
    0.5,
    1.0,
    2.0,
    3.0,
    4.0,
    12.0,
    20.0,
    25.0,
    50.0,
    60.0,
    90.0,
    100.0,
    180.0,
    256.0,
    1000.0,
    2000.0,
    5000.0,
    1e4,
    1e5,
    524_288.0,
    1e6,
    9.9e8,
    1e9,
    4_294_967_295.0,
    1e10,
    1e17,
    1e20,
    1e38,
    1e160,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];

/// A seeded random number generator.
pub struct Rng(u64);

impl Rng {
    /// Any seed will do.
    pub fn new(seed: u32) -> Self {
        Self(seed.into())
    }

    /// Seeded by a hash of the input.
    pub(crate) fn from_input(input: &[u8]) -> Self {
        Self(input.iter().fold(0, |sum: u64, &byte| sum.wrapping_mul(31).wrapping_add(byte.into())))
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.0 = mix(self.0.wrapping_add(0x9E37_79B9_7F4A_7C15));
        (self.0 % count as u64) as usize
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len().max(1)))
    }

    /// A boundary value, or a perturbation of `old`.
    pub(crate) fn number(&mut self, old: f64) -> f64 {
        let edge = edge(self.below(256) as u8);
        match self.below(8) {
            0 => old + edge,
            1 => old * [-1.0, 0.01, 0.1, 0.5, 2.0, 10.0, 100.0][self.below(7)],
            2 => old + self.below(21) as f64 - 10.0,
            3 => edge,
            _ => edge.abs(),
        }
    }
}

/// SplitMix64's finaliser.
pub(crate) fn mix(x: u64) -> u64 {
    let x = (x ^ (x >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ (x >> 31)
}

/// A boundary value. A quarter of the codes give a negative one.
pub(crate) fn edge(code: u8) -> f64 {
    EDGES[usize::from(code) % EDGES.len()] * if code >= 192 { -1.0 } else { 1.0 }
}

/// Each offset in `bytes` that holds a plausible f64, with its value.
pub(crate) fn doubles(bytes: &[u8]) -> Vec<(usize, f64)> {
    let all = bytes.array_windows().map(|&word| f64::from_le_bytes(word)).enumerate();
    all.filter(|(_, value)| (1e-12..=1e20).contains(&value.abs())).collect()
}

/// Changes one f64.
pub(crate) fn binary(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = input.to_vec();
    if let Some(&(at, old)) = rng.pick(&doubles(input)) {
        // Zeros cannot be told from padding, but often lie beside other numbers.
        let at = [at, at, at + 8, at.saturating_sub(8)][rng.below(4)].min(bytes.len() - 8);
        bytes[at..at + 8].copy_from_slice(&rng.number(old).to_le_bytes());
    }
    bytes
}

/// Changes a number, or else drops a line or adds some from `others`.
pub(crate) fn text(input: &[u8], others: &[Vec<u8>], rng: &mut Rng) -> Vec<u8> {
    let splice =
        |part: Range<usize>, new: &[u8]| [&input[..part.start], new, &input[part.end..]].concat();
    let (numbers, line) = (numbers(input), rng.pick(&lines(input)).cloned().unwrap_or_default());
    match (rng.below(10), rng.pick(&numbers), rng.pick(others)) {
        (0, ..) => splice(line, b""),
        (1 | 2, _, Some(other)) => {
            let all = lines(other);
            let first = rng.below(all.len());
            let last = (first + rng.below(2) * rng.below(8)).min(all.len() - 1);
            let at = [line.start, input.len()][rng.below(2)];
            splice(at..at, &other[all[first].start..all[last].end])
        }
        (3, Some((part, _)), _) => {
            let (other, _) = &numbers[rng.below(numbers.len())];
            splice(part.clone(), &input[other.clone()])
        }
        (_, Some((part, old)), _) => {
            let new = format!("{:?}", rng.number(*old)).to_lowercase();
            splice(part.clone(), new.trim_end_matches(".0").as_bytes())
        }
        _ => input.to_vec(),
    }
}

fn lines(text: &[u8]) -> Vec<Range<usize>> {
    runs(text.split_inclusive(|&byte| byte == b'\n')).collect()
}

fn numbers(text: &[u8]) -> Vec<(Range<usize>, f64)> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b".-+_".contains(byte);
    let value =
        |part: Range<usize>| Some((part.clone(), str::from_utf8(&text[part]).ok()?.parse().ok()?));
    runs(text.chunk_by(|a, b| in_word(a) == in_word(b))).filter_map(value).collect()
}

fn runs<'a>(parts: impl Iterator<Item = &'a [u8]>) -> impl Iterator<Item = Range<usize>> {
    parts.scan(0, |end, part| Some(std::mem::replace(end, *end + part.len())..*end))
}
