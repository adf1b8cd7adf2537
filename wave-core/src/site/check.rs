//! The rules of a site's description that need no bake.

use super::{Course, Lake, River, RiverPoint, SiteDesc};
use crate::error::check;
use crate::settings::{check_physics, check_ranges};
use crate::waves::checked::{CheckedWave, all_waves};
use crate::{Error, Physics, SeaDesc, Spectrum, limits};
use glam::DVec2;

/// Waves on one river.
const RIVER_WAVES: usize = 32;

impl SiteDesc {
    /// Checks all that can be checked without baking. [`Sea::with_site`](crate::Sea::with_site)
    /// does this too, and also refuses a site that is too large, too far above or below its sea, or
    /// whose rivers follow the ground uphill.
    pub fn check(&self) -> Result<(), Error> {
        check_ranges(self)?;
        if let (Some(low), Some(high)) = (self.low_tide, self.high_tide)
            && low > high
        {
            return Err(Error::new("low_tide", "must not be above high_tide").got(low));
        }
        check_ranges(&self.surf)?;
        self.noise.as_ref().map(super::Noise::check).transpose()?;
        let inland = self.lakes.len() + self.rivers.len();
        if inland > limits::BASINS {
            let rule = "and rivers must number at most 255 together";
            return Err(Error::new("lakes", rule).got(inland as f64));
        }
        for (index, lake) in self.lakes.iter().enumerate() {
            lake.check().map_err(|error| error.within("lake", index))?;
        }
        for (index, river) in self.rivers.iter().enumerate() {
            river.check(self.bed.is_some()).map_err(|error| error.within("river", index))?;
        }
        Ok(())
    }

    /// Refuses a setting that `physics` lacks.
    pub(crate) fn check_physics(&self, physics: Physics) -> Result<(), Error> {
        check_physics([self], physics)?;
        check_physics([&self.surf], physics)?;
        check_physics(&self.lakes, physics)?;
        for lake in &self.lakes {
            check_physics([&lake.surf], physics)?;
            check_physics(&lake.waves, physics)?;
            Spectrum::check_physics(&lake.spectra, physics)?;
        }
        check_physics(&self.rivers, physics)?;
        for river in &self.rivers {
            check_physics(river.waves.iter().flatten(), physics)?;
            if let Course::Spline(points) = &river.course {
                check_physics(points, physics)?;
            }
        }
        Ok(())
    }
}

fn check_position(field: &'static str, point: DVec2) -> Result<(), Error> {
    point.to_array().into_iter().try_for_each(|x| check(field, x, limits::POSITION, "m").map(drop))
}

impl Lake {
    /// Its water as a sea's description, under the physics and the period of `sea`.
    pub(crate) fn sea_desc(&self, sea: &SeaDesc) -> SeaDesc {
        let (&Self { seed, level, depth, .. }, &SeaDesc { physics, repeat, .. }) = (self, sea);
        let (waves, spectra) = (self.waves.clone(), self.spectra.clone());
        SeaDesc { physics, seed, level, depth, repeat, waves, spectra, ..SeaDesc::default() }
    }

    fn check(&self) -> Result<(), Error> {
        let corners = &self.outline;
        check("outline", corners.len() as f64, 3.0..=limits::POINTS as f64, "corners")?;
        corners.iter().try_for_each(|&corner| check_position("outline", corner))?;
        let turn = |pair: &[DVec2]| (pair[0] - corners[0]).perp_dot(pair[1] - corners[0]).abs();
        if corners.windows(2).map(turn).sum::<f64>() < 1e-6 {
            return Err(Error::new("outline", "must enclose some area"));
        }
        check_ranges(self)?;
        all_waves(&self.sea_desc(&SeaDesc::default().physics(Physics::V2)))?;
        check_ranges(&self.surf)
    }
}

impl River {
    fn check(&self, has_bed: bool) -> Result<(), Error> {
        check_ranges(self)?;
        let needs_level = Error::new("level", "must be given where there is no bed to follow");
        match &self.course {
            Course::Flow(map) if map.level().is_none() && !has_bed => return Err(needs_level),
            Course::Flow(_) => {}
            Course::Spline(points) => {
                check("points", points.len() as f64, 2.0..=limits::POINTS as f64, "in number")?;
                let (mut lowest, mut last) = (f64::INFINITY, None);
                for (index, point) in points.iter().enumerate() {
                    if point.level.is_none() && !has_bed {
                        return Err(needs_level.within("point", index));
                    }
                    point.check(last, lowest).map_err(|error| error.within("point", index))?;
                    (lowest, last) = (point.level.unwrap_or(lowest), Some(point.position));
                }
            }
        }
        let waves = self.waves.as_deref().unwrap_or_default();
        check("waves", waves.len() as f64, 0.0..=RIVER_WAVES as f64, "in number")?;
        for (index, wave) in waves.iter().enumerate() {
            let sideways = wave.steepness.filter(|&steepness| steepness != 0.0);
            let checked = match sideways {
                Some(steepness) => {
                    Err(Error::new("steepness", "must be left out on a river").got(steepness))
                }
                None => CheckedWave::listed(wave, Physics::V2, None),
            };
            checked.map_err(|error| error.within("wave", index))?;
        }
        Ok(())
    }
}

impl RiverPoint {
    fn check(&self, last: Option<DVec2>, lowest: f64) -> Result<(), Error> {
        check_ranges(self)?;
        if last.is_some_and(|last| last.distance_squared(self.position) < 1e-4) {
            return Err(Error::new("position", "must be at least 1 cm from the point before"));
        }
        if let Some(level) = self.level
            && level > lowest
        {
            let rule = "must not be above a level upstream: the river would run uphill";
            return Err(Error::new("level", rule).got(level));
        }
        Ok(())
    }
}
