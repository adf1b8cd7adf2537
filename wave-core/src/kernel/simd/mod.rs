//! SIMD back ends, and the choice among them at run time.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx512;
mod interleaved;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86;

pub(crate) use interleaved::Interleaved;

use super::backend::Backend;
use super::scalar::Scalar;
use super::site::Texel;
use super::value::Int;
use pulp::bytemuck::{self, Pod};

/// The most lanes that any instruction set has.
pub(crate) const MAX_WIDTH: usize = 16;

/// Runs `work` compiled for the widest instructions that this CPU has. It must be inlined whole.
/// The bound makes it a plain `FnOnce`: any other closure is called through a shim that is not inlined.
#[cfg(feature = "alloc")]
#[inline(always)]
pub(crate) fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    /// Inlined, its stack frame would lie under those of the SIMD versions.
    #[inline(never)]
    fn scalar<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    let arch = pulp::Arch::new();
    if matches!(arch, pulp::Arch::Scalar) { scalar(work) } else { arch.dispatch(work) }
}

/// A back end that runs on the CPU.
pub(crate) trait Lanes: Backend<Int: Pod> {
    const WIDTH: usize;

    /// Whether batches are quicker [`Interleaved`].
    const INTERLEAVE: bool = false;

    /// Whether [`Backend::long_wave_phases`] is quicker than [`Backend::phases`].
    const HAS_LONG_WAVE_PHASES: bool = false;

    /// The horizontal sum of each of four vectors. Doing four at once shares most of the shuffles.
    fn totals(self, four: [Self::Int; 4]) -> [i32; 4];

    /// Whether every lane, each 0 or 1, is 1.
    fn all(self, flags: Self::Int) -> bool;

    /// Runs `body` in a function of its own, compiled with this back end's target features. `body`
    /// must be `#[inline(always)]`.
    #[inline(never)]
    fn out_of_line<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    /// Runs `job` out of line, on each of this back end's vectors in turn.
    #[inline(always)]
    fn each_vector<const I: usize, const O: usize>(
        self,
        job: impl VectorJob<I, O>,
        inputs: [Self::Int; I],
    ) -> [Self::Int; O] {
        self.out_of_line(
            #[inline(always)]
            move || job.run(self, inputs),
        )
    }

    #[inline(always)]
    fn load(self, from: &[i32]) -> Self::Int {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&from[..Self::WIDTH]))
    }

    #[inline(always)]
    fn store(self, a: Self::Int, to: &mut [i32]) {
        bytemuck::cast_slice_mut(&mut to[..Self::WIDTH]).copy_from_slice(bytemuck::bytes_of(&a));
    }

    /// Each lane's entry of a table. Only the low six bits of an index count.
    #[inline(always)]
    fn look_up(self, table: &[i32; 64], index: Self::Int) -> Self::Int {
        let mut lanes = [0; MAX_WIDTH];
        self.store(index, &mut lanes);
        for lane in &mut lanes[..Self::WIDTH] {
            *lane = table[(*lane & 63) as usize];
        }
        self.load(&lanes)
    }

    /// Each lane's texel of a map, a channel to a vector.
    #[cfg_attr(optimised, inline(always))]
    fn texels(self, map: &[Texel], index: Self::Int) -> [Self::Int; 4] {
        let (mut indices, mut channels) = ([0; MAX_WIDTH], [[0; MAX_WIDTH]; 4]);
        self.store(index, &mut indices);
        for lane in 0..Self::WIDTH {
            let texel = fetch(map, indices[lane]);
            unroll!(i < 4 => { channels[i][lane] = texel[i]; });
        }
        let [a, b, c, d] = &channels;
        [self.load(a), self.load(b), self.load(c), self.load(d)]
    }
}

/// Reads a texel. The kernel's indices are always in range; the clamp only removes the bounds
/// check.
#[inline(always)]
fn fetch(map: &[Texel], index: i32) -> Texel {
    match map.len().checked_sub(1) {
        Some(last) => map[(index as u32 as usize).min(last)],
        None => [0; 4],
    }
}

/// [`Backend::iterate`] for lanes that run in step.
#[cfg_attr(optimised, inline(always))]
pub(super) fn iterate<B: Lanes, const N: usize>(
    backend: B,
    limit: u32,
    mut state: [Int<B>; N],
    mut step: impl FnMut([Int<B>; N]) -> [Int<B>; N],
) -> [Int<B>; N] {
    for _ in 0..limit {
        let (done, next) = (state[0], step(state));
        unroll!(i < N => {
            state[i] = if B::WIDTH == 1 { next[i] } else { done.if_less(1, next[i], state[i]) };
        });
        if backend.all(state[0].1) {
            break;
        }
    }
    state
}

/// [`Backend::when`] for lanes that run in step.
#[cfg_attr(optimised, inline(always))]
pub(super) fn when<B: Lanes, const N: usize>(
    flag: Int<B>,
    mut values: [Int<B>; N],
    body: impl FnOnce() -> [Int<B>; N],
) -> [Int<B>; N] {
    if !flag.0.all(flag.if_less(1, 1, 0).1) {
        let wanted = body();
        unroll!(i < N => { values[i] = flag.if_less(1, values[i], wanted[i]); });
    }
    values
}

/// Implements [`Backend`] from a table of expressions. The pattern before it binds `self`.
macro_rules! operations {
    ($this:pat => $($name:ident($($argument:ident),*) $body:expr,)*) => {
        $($crate::kernel::simd::operations!(@ $name $this, $body, $($argument)*);)*

        #[inline(always)]
        fn iterate<const N: usize>(
            self,
            _: &'static [&'static str; N],
            limit: u32,
            state: [$crate::kernel::value::Int<Self>; N],
            step: impl FnMut([$crate::kernel::value::Int<Self>; N]) -> [$crate::kernel::value::Int<Self>; N],
        ) -> [$crate::kernel::value::Int<Self>; N] {
            $crate::kernel::simd::iterate(self, limit, state, step)
        }

        #[inline(always)]
        fn when<const N: usize>(
            self,
            _: &'static [&'static str; N],
            flag: $crate::kernel::value::Int<Self>,
            otherwise: [$crate::kernel::value::Int<Self>; N],
            body: impl FnOnce() -> [$crate::kernel::value::Int<Self>; N],
        ) -> [$crate::kernel::value::Int<Self>; N] {
            $crate::kernel::simd::when(flag, otherwise, body)
        }
    };
    (@ $name:ident $this:pat, $body:expr, $($argument:ident)*) => {
        $crate::kernel::simd::signature!($name $name $this, $body, $($argument)*);
    };
}

/// Gives an entry of [`operations`] the types that its name calls for.
macro_rules! signature {
    (= $name:ident $this:pat, $body:expr, $($argument:ident)*; $($Type:ty),* => $Output:ty) => {
        #[inline(always)]
        fn $name(self, $($argument: $Type),*) -> $Output {
            let $this = self;
            $body
        }
    };
    (int $($entry:tt)*) => { $crate::kernel::simd::signature!(= $($entry)*; i32 => Self::Int); };
    (abs $($entry:tt)*) => { $crate::kernel::simd::signature!(= $($entry)*; Self::Int => Self::Int); };
    (shl $($entry:tt)*) => { $crate::kernel::simd::signature!(shr $($entry)*); };
    (shr $($entry:tt)*) => { $crate::kernel::simd::signature!(= $($entry)*; Self::Int, u32 => Self::Int); };
    (if_less $($entry:tt)*) => { $crate::kernel::simd::signature!(= $($entry)*; Self::Int, Self::Int, Self::Int, Self::Int => Self::Int); };
    (pair $($entry:tt)*) => { $crate::kernel::simd::signature!(= $($entry)*; i16 => Self::Pair); };
    (high_halves $($entry:tt)*) => { $crate::kernel::simd::signature!(= $($entry)*; Self::Int, Self::Int => Self::Pair); };
    (pair_shr $($entry:tt)*) => { $crate::kernel::simd::signature!(= $($entry)*; Self::Pair, u32 => Self::Pair); };
    (pair_add $($entry:tt)*) => { $crate::kernel::simd::signature!(pair_mul $($entry)*); };
    (pair_sub $($entry:tt)*) => { $crate::kernel::simd::signature!(pair_mul $($entry)*); };
    (pair_xor $($entry:tt)*) => { $crate::kernel::simd::signature!(pair_mul $($entry)*); };
    (pair_min $($entry:tt)*) => { $crate::kernel::simd::signature!(pair_mul $($entry)*); };
    (pair_max $($entry:tt)*) => { $crate::kernel::simd::signature!(pair_mul $($entry)*); };
    (pair_mul $($entry:tt)*) => { $crate::kernel::simd::signature!(= $($entry)*; Self::Pair, Self::Pair => Self::Pair); };
    (dot $($entry:tt)*) => { $crate::kernel::simd::signature!(= $($entry)*; Self::Pair, Self::Int => Self::Int); };
    ($binary:ident $($entry:tt)*) => { $crate::kernel::simd::signature!(= $($entry)*; Self::Int, Self::Int => Self::Int); };
}

pub(super) use {operations, signature};

/// Work that any CPU back end can do.
pub(crate) trait Job {
    type Output;
    fn run<B: Lanes>(self, backend: B) -> Self::Output;
}

/// Work on one vector, with `I` inputs and `O` outputs.
pub(crate) trait VectorJob<const I: usize, const O: usize>: Copy {
    fn run<B: Lanes>(self, backend: B, inputs: [B::Int; I]) -> [B::Int; O];
}

/// An instruction set that this CPU can run queries with. All give the same bits, and a surface
/// takes the widest by itself: choose one only to test or to measure it.
#[derive(Clone, Copy, Debug)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    Scalar,
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Sse4(pulp::x86::V2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(pulp::x86::V3),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Wasm,
}

/// Whether the kernel is compiled for SSE 4.2 and AVX-512 as well as for AVX2.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
const ALL_LEVELS: bool = !cfg!(feature = "quick-build");

impl Simd {
    /// The scalar back end, which every CPU has.
    pub const SCALAR: Self = Self(Level::Scalar);

    /// Every instruction set that this CPU has, from the widest down to [`Simd::SCALAR`].
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            avx512::Avx512::try_new().filter(|_| ALL_LEVELS).map(Level::Avx512),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            pulp::x86::V3::try_new().map(Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            pulp::x86::V2::try_new().filter(|_| ALL_LEVELS).map(Level::Sse4),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Level::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Level::Wasm),
            Some(Level::Scalar),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    /// The widest instruction set that this CPU has.
    pub fn widest() -> Self {
        Self::available().next().unwrap_or(Self::SCALAR)
    }

    /// The instruction set's name: `scalar`, `sse4.2`, `avx2`, `avx512`, `neon` or `simd128`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Scalar => "scalar",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::Wasm => "simd128",
        }
    }

    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4(token) if ALL_LEVELS => run_on(token, job),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(token) => run_on(token, job),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(token) if ALL_LEVELS => run_on(token, job),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(token) => run_on(token, job),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::Wasm => run_on(wasm::Simd128, job),
            _ => run_on(Scalar, job),
        }
    }
}

#[inline(always)]
fn run_on<J: Job, B: Lanes>(backend: B, job: J) -> J::Output {
    backend.out_of_line(
        #[inline(always)]
        move || job.run(backend),
    )
}
