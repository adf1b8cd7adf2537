//! A coast in plain f64, for the oracle and for the local sea state. It reads the baked maps, and
//! shares no arithmetic with the kernel.

use super::{Coast, band_of};
use crate::kernel::site::coast::{
    BREAKER_INDEX, DIRECTIONS, MARGIN, PERIODS, PLANES, SHAPE, depth, sideways,
};
use crate::kernel::site::{SITE_SETTINGS, SiteSetting, Texel};
use crate::kernel::units::{GRID, from_fine};
use crate::query::point::Point;
use crate::site::Site;
use crate::site::precise::{bilinear, gradient};
use crate::{Component, GRAVITY, Surface};
use core::f64::consts::TAU;
use glam::DVec2;

/// The sea state at one place.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LocalWaves {
    /// The significant height, in metres. Where waves break it is an estimate.
    pub significant_height: f64,
    /// Where the waves go on average along X and Z, as a unit vector. It is zero where there are none.
    pub direction: DVec2,
}

impl Surface<'_> {
    /// The height and direction of the waves at a point (x, z), once a coast has bent, raised,
    /// sheltered and broken them. Elsewhere they are those of this surface's own waves. It has the
    /// same bits on every CPU, and takes a few microseconds.
    ///
    /// **Experimental.**
    pub fn local_waves(&self, point: DVec2) -> LocalWaves {
        let (point, coast) = (point.tamed(), self.sea.site().zip(PreciseCoast::new(self)));
        let (mut energy, mut flux) = (0.0, DVec2::ZERO);
        for wave in self.waves() {
            let (gain, wave_vector) =
                coast.as_ref().map_or((1.0, wave.wave_vector), |(site, coast)| {
                    let band = |point| coast.band(site, &wave, point, 0.0);
                    (band(point)[1], wave.wave_vector + gradient(point, |point| band(point)[0]))
                });
            let square = (wave.amplitude * gain) * (wave.amplitude * gain);
            energy += 0.5 * square;
            flux += unit(wave_vector) * square;
        }
        let linear = 4.0 * libm::sqrt(energy);
        let significant_height = coast.map_or(linear, |(site, coast)| {
            // In a saturated surf zone the significant height is about 0.8 of the highest.
            let limit = 0.8 * coast.highest(site, point, 0.0)[0];
            linear * limit / libm::sqrt(libm::hypot(linear * linear, limit * limit)).max(1e-9)
        });
        LocalWaves { significant_height, direction: unit(flux) }
    }
}

fn unit(vector: DVec2) -> DVec2 {
    vector / libm::sqrt(vector.length_squared()).max(f64::MIN_POSITIVE)
}

/// A coast at one time. Each `delay` is in seconds from then.
#[derive(Clone, Debug)]
pub(crate) struct PreciseCoast {
    coast: Coast,
    settings: [i32; SITE_SETTINGS],
    edges: [f64; PERIODS - 1],
    time: f64,
    current: DVec2,
}

/// What a coast's waves do at a rest point.
pub(crate) struct Refracted {
    pub height: f64,
    pub flow: DVec2,
    pub squeeze: f64,
}

impl PreciseCoast {
    pub fn new(surface: &Surface<'_>) -> Option<Self> {
        let settings = surface.maps.as_ref()?.settings;
        let coast =
            surface.sea.site()?.coast.filter(|_| settings[SiteSetting::CoastStart as usize] > 0)?;
        Some(Self {
            coast,
            settings,
            edges: coast.band_edges(),
            time: surface.time,
            current: surface.current(),
        })
    }

    fn setting(&self, setting: SiteSetting) -> f64 {
        from_fine(self.settings[setting as usize])
    }

    pub fn covers(&self, point: DVec2) -> bool {
        let offset =
            (point - self.coast.grid.origin).clamp(DVec2::splat(-2e5), DVec2::splat(2e5)) * GRID;
        (0..2).all(|axis| {
            let bound =
                |side| f64::from(self.settings[SiteSetting::CoastLowX as usize + 2 * axis + side]);
            bound(0) < offset[axis] && offset[axis] < bound(1)
        })
    }

    /// A value of the plane that starts at this texel, between nodes.
    fn plane(&self, site: &Site, start: usize, point: DVec2, value: &dyn Fn(Texel) -> f64) -> f64 {
        let (Coast { grid, margin_cell, .. }, size) = (self.coast, self.coast.size());
        let inside = (point - grid.origin).clamp(DVec2::ZERO, grid.extent());
        let cells =
            inside / grid.cell + (point - grid.origin - inside) / margin_cell + MARGIN as f64;
        between(&site.texels[start..], size, cells, value)
    }

    /// Likewise between the levels of the tide.
    fn read(
        &self,
        site: &Site,
        plane: usize,
        (point, delay): (DVec2, f64),
        value: &dyn Fn(Texel) -> f64,
    ) -> f64 {
        let start =
            self.settings[SiteSetting::CoastLevel as usize] as usize + plane * self.coast.nodes();
        let lower = self.plane(site, start, point, value);
        if self.coast.levels == 1 {
            return lower;
        }
        let share = 2.0 * self.setting(SiteSetting::CoastTideShare)
            + self.setting(SiteSetting::CoastTideRate) * delay;
        lower
            + (self.plane(site, start + PLANES * self.coast.nodes(), point, value) - lower) * share
    }

    /// The mean of a texel's bytes, by each direction's share of the energy.
    fn mean(&self, texel: Texel) -> f64 {
        let term = |direction: usize| {
            let shares = self.settings
                [SiteSetting::CoastShares0 as usize + direction / 4 * 2 + direction % 2];
            let share = f64::from((shares >> (direction / 2 % 2 * 16)) as u16) / 16384.0;
            share * f64::from(texel[direction / 4].to_le_bytes()[direction % 4])
        };
        (0..DIRECTIONS).map(term).sum()
    }

    /// The longest wavelength that keeps its sideways motion, in metres.
    pub fn sideways_limit(&self, site: &Site, point: DVec2) -> f64 {
        self.plane(site, self.coast.planes_start(), point, &|texel| {
            self.mean(texel) * self.setting(SiteSetting::CoastLengthUnit)
                + f64::from(texel[sideways::EXTRA] >> 16 & 0xFFF)
        })
    }

    /// A wave's delay in radians, and its gain.
    fn band(&self, site: &Site, wave: &Component, point: DVec2, delay: f64) -> [f64; 2] {
        let band = band_of(wave.wave_vector, self.edges);
        let read = |unpack: fn(i32) -> i32| {
            self.read(site, band / PERIODS, (point, delay), &|texel| {
                unpack(texel[band % PERIODS]).into()
            })
        };
        [read(|word| word >> 10) * (TAU / 8192.0), read(|word| word & 1023) / 256.0]
    }

    /// The highest wave that the depth can carry, and the skew.
    fn highest(&self, site: &Site, point: DVec2, delay: f64) -> [f64; 2] {
        let read =
            |value: &dyn Fn(Texel) -> f64| self.read(site, DIRECTIONS, (point, delay), value);
        let bar = read(&|texel| self.mean(texel)) / 255.0;
        let (water, passed) =
            (read(&|texel| (texel[depth::DEPTH] >> 10).into()) / 256.0, bar * bar);
        [BREAKER_INDEX * water.max(0.0) * passed, passed * passed]
    }

    pub fn waves(&self, site: &Site, waves: &[Component], rest: DVec2, delay: f64) -> Refracted {
        let (mut sum, mut flows, mut squeeze) = (DVec2::ZERO, [DVec2::ZERO; 2], 0.0);
        for wave in waves {
            let [late, gain] = self.band(site, wave, rest, delay);
            let (k, number) = (wave.wave_vector, wave.wave_number());
            let angle =
                k.dot(rest) - wave.omega * self.time + wave.phase - wave.omega * delay + late;
            let (sin, cos) = libm::sincos(angle);
            sum += DVec2::new(cos, sin) * ((wave.amplitude + wave.amplitude_rate * delay) * gain);
            let deep_speed =
                GRAVITY / TAU * self.coast.band_period(band_of(k, self.edges) % PERIODS);
            let orbit = k * (wave.horizontal * (wave.omega - k.dot(self.current)) / number)
                + gradient(rest, |point| self.band(site, wave, point, delay)[0])
                    * (wave.amplitude * deep_speed);
            flows = [flows[0] + orbit * (gain * cos), flows[1] + orbit * (gain * sin)];
            squeeze += wave.horizontal * number * gain * cos;
        }
        let [highest, skew] = self.highest(site, rest, delay);
        let length = libm::sqrt(sum.length_squared() + highest * highest).max(1e-9);
        let disc = sum / length;
        let table = |value: &dyn Fn(Texel) -> i32| {
            let cells = (disc + 1.0) * (SHAPE / 2) as f64;
            between(&site.texels[self.coast.start..], [SHAPE; 2], cells, &|texel| {
                from_fine(value(texel))
            })
        };
        let limit = 1.0 + table(&|texel| texel[2]);
        let multiplier =
            DVec2::new(limit + skew * table(&|texel| texel[0]), skew * table(&|texel| texel[1]));
        let beach = self
            .read(site, DIRECTIONS, (rest, delay), &|texel| (texel[depth::DEPTH] & 1023).into())
            / 4096.0;
        let run_up = (beach * self.setting(SiteSetting::CoastRunUp))
            .min(self.setting(SiteSetting::CoastMostRunUp));
        let height =
            multiplier.rotate(sum).x + run_up * length * 4.0 * table(&|texel| texel[3] >> 16);

        let swash = 13.0 / 32.0 * run_up * libm::pow(disc.length_squared(), 4.0);
        let rolling =
            4.0 * table(&|texel| texel[3] & 0xFFFF) * skew * (4.0 * sum.length()).min(1.0);
        let roller = (flows[0] * disc.x + flows[1] * disc.y) * (2.5 * limit * rolling);
        let flow = flows[0] * (multiplier.x + swash) - flows[1] * multiplier.y + roller;
        Refracted { height, flow, squeeze: squeeze * limit }
    }
}

/// A value of a grid of texels, at a position in cells that is clamped to it.
pub(in crate::site) fn between(
    texels: &[Texel],
    size: [usize; 2],
    cells: DVec2,
    value: &dyn Fn(Texel) -> f64,
) -> f64 {
    let last = DVec2::from(size.map(|side| (side - 1) as f64));
    let at = cells.clamp(DVec2::ZERO, last);
    let first = at.map(libm::floor).min(last - 1.0);
    let node = first.y as usize * size[0] + first.x as usize;
    bilinear([0, 1, size[0], size[0] + 1].map(|step| value(texels[node + step])), at - first)
}
