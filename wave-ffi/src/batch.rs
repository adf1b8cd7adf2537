//! Reads the caller's points, and runs a query over them without allocating.

use crate::geometry::{WAVE_DOUBLE2, WAVE_DOUBLE3, WAVE_FLOAT2, wave_points};
use crate::memory::{OutArray, at_most, stride_of};
use crate::status::{Failure, Result, choose};
use std::marker::PhantomData;
use std::ops::Range;
use std::slice;
use wave_core::axes::{Axes, Conversion, Up};
use wave_core::glam::{DVec2, DVec3};
use wave_core::{Error, limits};

/// Points converted at a time, on the stack: for answers up to a vector's size, and for larger ones,
/// which must still fit a fiber's stack. Each is a whole number of the kernel's blocks.
const CHUNK: usize = 128;
const SMALL_CHUNK: usize = 64;

/// A horizontal point (2D) or a point in space (3D).
pub(crate) trait Point: Copy + Default + std::fmt::Display {
    const FORMAT: u32;
    /// Reads a point by coordinate index. `second` is the index of the second horizontal axis.
    fn pick(coordinate: impl Fn(usize) -> f64, second: usize) -> Self;
    fn convert(self, to: Conversion) -> Self;
    fn is_in_range(self) -> bool;
}

#[inline(always)]
fn is_in_range(coordinate: f64) -> bool {
    coordinate.abs() <= *limits::POSITION.end()
}

impl Point for DVec2 {
    const FORMAT: u32 = WAVE_DOUBLE2;

    #[inline(always)]
    fn pick(coordinate: impl Fn(usize) -> f64, second: usize) -> Self {
        Self::new(coordinate(0), coordinate(second))
    }

    #[inline(always)]
    fn convert(self, to: Conversion) -> Self {
        to.planar(self)
    }

    #[inline(always)]
    fn is_in_range(self) -> bool {
        is_in_range(self.x) & is_in_range(self.y)
    }
}

impl Point for DVec3 {
    const FORMAT: u32 = WAVE_DOUBLE3;

    #[inline(always)]
    fn pick(coordinate: impl Fn(usize) -> f64, _: usize) -> Self {
        Self::new(coordinate(0), coordinate(1), coordinate(2))
    }

    #[inline(always)]
    fn convert(self, to: Conversion) -> Self {
        to.vector(self)
    }

    #[inline(always)]
    fn is_in_range(self) -> bool {
        is_in_range(self.x) & is_in_range(self.y) & is_in_range(self.z)
    }
}

/// One of the caller's points in native axes, if it is within the limits.
#[inline]
pub(crate) fn point<P: Point>(point: impl Into<P>, axes: Axes, name: &str) -> Result<P> {
    let point = point.into();
    let native = point.convert(axes.inward());
    if native.is_in_range() { Ok(native) } else { Err(out_of_range(point, name)) }
}

#[cold]
fn out_of_range(point: impl Point, name: &str) -> Failure {
    let most = limits::POSITION.end();
    Failure::value(format_args!("{name} must be within {most:e} m along each axis, got {point}"))
}

/// A caller's array of points, whose layout has been checked.
pub(crate) struct Points<'a, P> {
    source: wave_points,
    axes: Axes,
    name: &'a str,
    point: PhantomData<P>,
}

impl<'a, P: Point> Points<'a, P> {
    /// # Safety
    /// While this lives, `source` is null or describes memory that can be read.
    pub unsafe fn new(mut source: wave_points, axes: Axes, name: &'a str) -> Result<Self> {
        let size = choose("format", source.format, &[16, 24, 8, 12])?;
        if P::FORMAT == WAVE_DOUBLE3 && matches!(source.format, WAVE_DOUBLE2 | WAVE_FLOAT2) {
            let rule = "must be WAVE_DOUBLE3 or WAVE_FLOAT3";
            return Err(Failure::value(format_args!("the format of {name} {rule}")));
        }
        if source.first.is_null() && source.count > 0 {
            return Err(Failure::null(name));
        }
        source.stride = stride_of(source.stride, size, source.count, name)?;
        Ok(Self { source, axes, name, point: PhantomData })
    }

    /// Visits a range of the points, in the caller's axes.
    #[inline(always)]
    fn for_each(&self, range: Range<usize>, mut visit: impl FnMut(usize, P)) {
        let wave_points { first, count, stride, format } = self.source;
        let spatial = !matches!(format, WAVE_DOUBLE2 | WAVE_FLOAT2);
        let second = if spatial && self.axes.up() == Up::Y { 2 } else { 1 };
        macro_rules! visit_as {
            ($number:ty) => {
                for index in range.start..range.end.min(count) {
                    // SAFETY: the index is in range, and `new` saw that a point has these axes.
                    let coordinate = |axis: usize| unsafe {
                        first.byte_add(index * stride).cast::<$number>().add(axis).read_unaligned()
                    };
                    visit(index, P::pick(|axis| coordinate(axis).into(), second));
                }
            };
        }
        if matches!(format, WAVE_DOUBLE2 | WAVE_DOUBLE3) { visit_as!(f64) } else { visit_as!(f32) }
    }

    fn check(&self) -> Result {
        let (to, mut in_range) = (self.axes.inward(), true);
        self.for_each(0..self.source.count, |_, point| in_range &= point.convert(to).is_in_range());
        if in_range { Ok(()) } else { self.first_out_of_range() }
    }

    #[cold]
    fn first_out_of_range(&self) -> Result {
        let mut fault = None;
        self.for_each(0..self.source.count, |index, point| {
            if fault.is_none() && !point.convert(self.axes.inward()).is_in_range() {
                fault = Some(out_of_range(point, &format!("{}: point {}", self.name, index + 1)));
            }
        });
        fault.map_or(Ok(()), Err)
    }

    /// All of the points in native axes, if there are at most `most`.
    pub fn to_vec(&self, most: usize) -> Result<Vec<P>> {
        at_most(self.source.count, most, self.name)?;
        self.check()?;
        let mut all = Vec::with_capacity(self.source.count);
        self.for_each(0..self.source.count, |_, point| all.push(point.convert(self.axes.inward())));
        Ok(all)
    }

    /// The caller's array itself, if it is packed doubles in native axes.
    fn as_slice(&self) -> Option<&[P]> {
        let wave_points { first, count, stride, format } = self.source;
        let first = first.cast::<P>();
        let packed = format == P::FORMAT && stride == size_of::<P>() && first.is_aligned();
        // SAFETY: there are `count` points at `first`, laid out as glam's `repr(C)` vectors are.
        (packed && count > 0 && self.axes == Axes::NATIVE)
            .then(|| unsafe { slice::from_raw_parts(first, count) })
    }

    /// Runs `query` on each point. Nothing is written unless every point is in range.
    #[inline(always)]
    pub fn run<A: Copy + Default, T: Copy>(
        &self,
        out: &OutArray<T>,
        query: impl Fn(&[P], &mut [A]) -> std::result::Result<(), Error>,
        convert: impl Fn(A, Conversion) -> T,
    ) -> Result {
        self.check()?;
        if const { size_of::<A>() > size_of::<DVec3>() } {
            self.run_in_chunks::<A, T, SMALL_CHUNK>(out, query, convert)
        } else {
            self.run_in_chunks::<A, T, CHUNK>(out, query, convert)
        }
    }

    #[inline(always)]
    fn run_in_chunks<A: Copy + Default, T: Copy, const N: usize>(
        &self,
        out: &OutArray<T>,
        query: impl Fn(&[P], &mut [A]) -> std::result::Result<(), Error>,
        convert: impl Fn(A, Conversion) -> T,
    ) -> Result {
        // Declared together as a tuple, the arrays would be on the stack twice.
        let mut native = [P::default(); N];
        let mut answers = [A::default(); N];
        let (inward, outward) = (self.axes.inward(), self.axes.outward());
        for start in (0..self.source.count).step_by(N) {
            let count = N.min(self.source.count - start);
            let range = start..start + count;
            let points = self.as_slice().map(|all| &all[range.clone()]).unwrap_or_else(|| {
                self.for_each(range, |index, point| native[index % N] = point.convert(inward));
                &native[..count]
            });
            query(points, &mut answers[..count])?;
            let answers = answers[..count].iter();
            if self.axes == Axes::NATIVE {
                // With a constant for the conversion, it compiles to a copy.
                out.put(start, answers.map(|&answer| convert(answer, Axes::NATIVE.outward())));
            } else {
                out.put(start, answers.map(|&answer| convert(answer, outward)));
            }
        }
        Ok(())
    }

    /// As [`run`](Self::run), but in the caller's own arrays if nothing needs converting.
    ///
    /// # Safety
    /// `out` has as many items as there are points, and `T` and `A` are the same doubles.
    #[inline(always)]
    pub unsafe fn run_in_place<A: Copy + Default, T: Copy>(
        &self,
        out: &OutArray<T>,
        query: impl Fn(&[P], &mut [A]) -> std::result::Result<(), Error>,
        convert: impl Fn(A, Conversion) -> T,
    ) -> Result {
        const { assert!(size_of::<A>() == size_of::<T>() && align_of::<A>() == align_of::<T>()) };
        let (Some(points), Some(first)) = (self.as_slice(), out.packed()) else {
            return self.run(out, query, convert);
        };
        // SAFETY: the caller's promise. The core only writes to its answers.
        let answers = unsafe { slice::from_raw_parts_mut(first.cast::<A>(), points.len()) };
        query(points, answers).or_else(|error| self.first_out_of_range().and(Err(error.into())))
    }
}
