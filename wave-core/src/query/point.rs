//! The points that queries take, and the check that they are in range.

use crate::error::check;
use crate::kernel::simd::{Job, Lanes};
use crate::{Error, Simd, limits};
use glam::{DVec2, DVec3};

/// Refuses the first point with a coordinate that is NaN or past [`limits::POSITION`].
pub fn check_points(points: &[DVec2]) -> Result<(), Error> {
    check_all(Simd::widest(), points)
}

pub(crate) trait Point: Copy + Default {
    /// Its x and z.
    fn flat(self) -> DVec2;
    fn coordinates(self) -> impl Iterator<Item = (&'static str, f64)>;
    fn is_sound(self) -> bool;
    fn tamed(self) -> Self;
}

#[inline(always)]
fn is_sound(coordinate: f64) -> bool {
    coordinate.abs() <= *limits::POSITION.end()
}

#[inline(always)]
fn tame(coordinate: f64) -> f64 {
    if is_sound(coordinate) { coordinate } else { 0.0 }
}

impl Point for DVec2 {
    #[inline(always)]
    fn flat(self) -> DVec2 {
        self
    }

    fn coordinates(self) -> impl Iterator<Item = (&'static str, f64)> {
        [("x", self.x), ("z", self.y)].into_iter()
    }

    #[inline(always)]
    fn is_sound(self) -> bool {
        is_sound(self.x) & is_sound(self.y)
    }

    fn tamed(self) -> Self {
        self.map(tame)
    }
}

impl Point for DVec3 {
    #[inline(always)]
    fn flat(self) -> DVec2 {
        DVec2::new(self.x, self.z)
    }

    fn coordinates(self) -> impl Iterator<Item = (&'static str, f64)> {
        [("x", self.x), ("y", self.y), ("z", self.z)].into_iter()
    }

    #[inline(always)]
    fn is_sound(self) -> bool {
        is_sound(self.x) & is_sound(self.y) & is_sound(self.z)
    }

    fn tamed(self) -> Self {
        self.map(tame)
    }
}

/// Whether every point is sound. With no early exit the compiler vectorises it.
struct AllSound<'a, P>(&'a [P]);

impl<P: Point> Job for AllSound<'_, P> {
    type Output = bool;

    #[inline(always)]
    fn run<B: Lanes>(self, _: B) -> bool {
        let mut all = true;
        for point in self.0 {
            all &= point.is_sound();
        }
        all
    }
}

pub(crate) fn check_all<P: Point>(simd: Simd, points: &[P]) -> Result<(), Error> {
    if simd.run(AllSound(points)) {
        return Ok(());
    }
    for (index, point) in points.iter().enumerate() {
        for (name, value) in point.coordinates() {
            check(name, value, limits::POSITION, "m")
                .map_err(|error| error.within("point", index))?;
        }
    }
    Ok(())
}
