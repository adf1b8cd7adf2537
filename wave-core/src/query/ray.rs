//! Where a ray meets the surface.

use crate::error::check;
use crate::{Component, Error, Sample, Surface, limits};
use glam::{DVec3, Vec3Swizzles};

/// Where a ray first crosses the surface, from above or from below.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Distance from the ray's origin, in metres.
    pub distance: f64,
    /// The surface there.
    pub sample: Sample,
}

/// The march never steps less than this, in metres, plus [`SPREAD`] of the way come. That bounds
/// its cost, and is the thinnest crest that a grazing ray is sure to hit.
const SHORTEST_STEP: f64 = 0.005;
const SPREAD: f64 = 1e-4;

/// The heights that a surface lies between, and a slope that it passes only at the very tip of a
/// cusp or on a cliff.
struct Relief {
    low: f64,
    high: f64,
    steepest: f64,
}

impl Relief {
    fn of_waves(waves: impl Iterator<Item = Component>, level: f64) -> Self {
        let (mut low, mut high) = (level, level);
        let (mut slope, mut steepness) = (0.0, 0.0);
        for wave in waves {
            (low, high) = (low - wave.amplitude, high + wave.amplitude + wave.lift);
            slope += wave.wave_number() * wave.amplitude;
            steepness += wave.wave_number() * wave.horizontal;
        }
        Self { low, high, steepest: (slope / f64::max(1.0 - steepness, 0.01)).min(slope.max(3.0)) }
    }
}

impl Surface<'_> {
    fn relief(&self) -> Relief {
        let own = self.undisturbed_relief();
        #[cfg(feature = "alloc")]
        if let Some(field) = self.field.as_ref().filter(|field| !field.is_empty()) {
            let (low, high) = (own.low - field.extent.height, own.high + field.extent.height);
            return Relief { low, high, steepest: own.steepest + 1.0 };
        }
        own
    }

    fn undisturbed_relief(&self) -> Relief {
        #[cfg(feature = "alloc")]
        if let Some(site) = self.sea.site() {
            let mut all = Relief { low: f64::MAX, high: site.summit, steepest: 3.0 };
            for basin in site.basins() {
                let (Some((blend, level, surf_height)), Some([lowest, highest])) =
                    (self.basin_waves(basin), site.levels(basin))
                else {
                    continue;
                };
                let noise = site.desc().noise.as_ref().map_or(0.0, |noise| noise.amplitude);
                let Relief { low, high, steepest } = Relief::of_waves(blend.components(), level);
                // A coast's gain is under 4, and a breaker's crest under twice its amplitude.
                let shoaled = if site.has_coast() { 7.0 * (level - low) } else { 0.0 };
                let more = surf_height + noise + shoaled + site.highest_tide();
                all.low = all.low.min(low - more);
                all.high = all.high.max(high + highest - lowest + more);
                all.steepest = all.steepest.max(steepest);
            }
            return all;
        }
        let tide = self.table.settings[crate::table::Setting::Tide as usize];
        Relief::of_waves(self.waves(), self.level + crate::kernel::units::from_fine(tide))
    }

    /// Casts a ray up to `max_distance` metres, which may be infinite. `direction` need not be a
    /// unit vector. A ray that runs among the waves is followed for 100 km at most, and may pass
    /// through the tip of a crest thinner than 5 mm plus 10⁻⁴ of the way that it has run there.
    ///
    /// On a site it stops at dry ground too, where the hit is not `wet`. It may pass through
    /// something thin that is steeper than 3 in 1.
    pub fn cast_ray(
        &self,
        origin: DVec3,
        direction: DVec3,
        max_distance: f64,
    ) -> Result<Option<Hit>, Error> {
        for axis in 0..3 {
            check("origin", origin[axis], limits::POSITION, "m")?;
            check("direction", direction[axis], limits::POSITION, "")?;
        }
        check("max_distance", max_distance, 0.0..=f64::INFINITY, "m")?;
        let length = libm::sqrt(direction.length_squared());
        if length == 0.0 {
            return Err(Error::new("direction", "must not be zero"));
        }
        let direction = direction / length;

        // Only the part of the ray between the lowest trough and the highest crest can hit.
        let Relief { low, high, steepest } = self.relief();
        let (middle, half_height) = (0.5 * (low + high), 0.5005 * (high - low) + 0.001);
        let (near, far) = if direction.y == 0.0 {
            (0.0, if (origin.y - middle).abs() <= half_height { f64::INFINITY } else { -1.0 })
        } else {
            let [a, b] = [-half_height, half_height].map(|y| (middle + y - origin.y) / direction.y);
            (a.min(b).max(0.0), a.max(b))
        };
        let far = far.min(max_distance).min(near + 100_000.0).min(*limits::POSITION.end());
        if near > far {
            return Ok(None);
        }

        let closing = direction.y.abs() + steepest * libm::sqrt(direction.xz().length_squared());
        let gap = |distance: f64| {
            let point = origin + direction * distance;
            point.y - self.height(point.xz())
        };

        let (mut before, mut after) = (near, near);
        let mut clearance = gap(near);
        let side = clearance.signum();
        while clearance * side > 0.0 {
            if after >= far {
                return Ok(None);
            }
            before = after;
            let step = (clearance.abs() / closing).max(SHORTEST_STEP + SPREAD * (after - near));
            after = (after + step).min(far);
            clearance = gap(after);
        }
        while after - before > 1e-5 {
            let middle = 0.5 * (before + after);
            if gap(middle) * side > 0.0 { before = middle } else { after = middle }
        }
        Ok(Some(Hit { distance: after, sample: self.sample((origin + direction * after).xz()) }))
    }
}
