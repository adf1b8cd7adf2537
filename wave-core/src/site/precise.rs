//! A site in plain f64, for the oracle. It reads the baked maps, and shares no arithmetic with the
//! kernel.

use super::coast::between;
use super::{NoiseWaves, PreciseCoast, Site};
use crate::kernel::site::{PROFILE, SiteSetting, ground, water};
use crate::kernel::units::{GRID, REPEAT, from_fine};
use crate::table::{Setting, inverse_wavelength};
use crate::{Component, GRAVITY, Surface};
use alloc::sync::Arc;
use glam::DVec2;

/// One basin's view of a site at one time.
#[derive(Clone, Debug)]
pub(crate) struct PreciseSite {
    pub site: Arc<Site>,
    pub coast: Option<PreciseCoast>,
    index: u8,
    /// The tide's height, its rate in a river, one over its reach there, and the ebb in the sea.
    tide: [f64; 4],
    shoaling: [f64; 2],
    amplitude: f64,
    noise_waves: Option<NoiseWaves>,
    ticks: i64,
    /// The noise's velocity, and how far it has scrolled, in tiles.
    scroll: Option<(DVec2, DVec2)>,
}

impl PreciseSite {
    /// `surface` must answer for a single basin.
    pub fn new(surface: &Surface<'_>) -> Option<Self> {
        let (site, index) = (surface.sea.site.clone()?, surface.within.unwrap_or(0));
        let settings = &surface.table.settings;
        let shoaling = [Setting::ShoalLinear, Setting::ShoalSquare]
            .map(|term| from_fine(settings[term as usize]));
        let noise_waves = surface.noise_waves();
        let amplitude = site.shore_amplitude(index, settings, noise_waves);
        let ticks = site.moment(surface.time).ticks;
        let scroll = site.desc.noise.as_ref().filter(|_| index == 0).map(|noise| {
            let (velocity, turns) = noise.scroll(site.repeat, settings, ticks);
            (velocity, DVec2::from(turns.map(f64::from)) / 4_294_967_296.0)
        });
        let on_site = surface.maps.as_ref()?.settings;
        let tide =
            [SiteSetting::Tide, SiteSetting::TideRate, SiteSetting::TidePerReach, SiteSetting::Ebb]
                .map(|setting| from_fine(on_site[setting as usize]));
        Some(Self {
            site,
            coast: PreciseCoast::new(surface),
            index,
            tide,
            shoaling,
            amplitude,
            noise_waves,
            ticks,
            scroll,
        })
    }

    /// A channel of the plane that starts at this texel, between nodes.
    fn read(&self, start: i32, point: DVec2, value: impl Fn([i32; 4]) -> f64) -> f64 {
        let grid = self.site.grid;
        between(
            &self.site.texels[start as usize..],
            grid.size,
            (point - grid.origin) / grid.cell,
            &value,
        )
    }

    fn ground(&self, point: DVec2, channel: usize) -> f64 {
        self.read(PROFILE, point, |texel| texel[channel].into())
    }

    fn water(&self, point: DVec2, value: impl Fn([i32; 4]) -> f64) -> f64 {
        match self.site.settings[SiteSetting::WaterStart as usize] {
            0 => 0.0,
            start => self.read(start, point, value),
        }
    }

    fn edge_drop(&self, point: DVec2) -> f64 {
        let grid = self.site.grid;
        let beyond = point - point.clamp(grid.origin, grid.origin + grid.extent());
        let sinks = self.site.desc.edge == super::Edge::Sink;
        if sinks { (beyond.abs().element_sum() / 4.0).min(8192.0) } else { 0.0 }
    }

    pub fn effective_depth(&self, point: DVec2) -> f64 {
        (self.ground(point, ground::EFFECTIVE_DEPTH) / 65536.0
            + self.edge_drop(point)
            + self.tide[3])
            .max(0.0)
    }

    /// The bed's world height, in metres.
    pub fn bed(&self, point: DVec2) -> f64 {
        let rim = self.ground(point, ground::BED) / 65536.0;
        let floor = from_fine(self.site.settings[SiteSetting::Floor as usize]);
        self.site.data(0).level + (rim - self.edge_drop(point)).max(floor.min(rim))
    }

    /// Still water's world height, in metres, `delay` seconds from now.
    pub fn level(&self, point: DVec2, delay: f64) -> f64 {
        let ([tide, rate, per_reach, _], data) = (self.tide, self.site.data(self.index));
        if !data.is_river {
            return data.level + tide;
        }
        let (river, tide) =
            (self.water(point, |texel| from_fine(texel[water::LEVEL])), tide + rate * delay);
        let above = river.max(0.0);
        let added = if tide < 0.0 {
            tide * (1.0 - above * per_reach).max(0.0)
        } else {
            (tide - above).max(0.0)
        };
        self.site.data(0).level + river + added
    }

    pub fn current(&self, point: DVec2) -> DVec2 {
        let half =
            |shift| self.water(point, |texel| f64::from((texel[water::CURRENT] >> shift) as i16));
        DVec2::new(half(0), half(16)) / 1024.0
    }

    /// Where the waves of a rest point are summed.
    pub fn stream(&self, rest: DVec2) -> DVec2 {
        if !self.site.data(self.index).is_river {
            return rest;
        }
        DVec2::new(
            self.ground(rest, ground::LAG),
            self.water(rest, |texel| texel[water::ACROSS].into()),
        ) / GRID
    }

    /// Each wave's weight at a rest point.
    pub fn weights(&self, rest: DVec2) -> impl Fn(&Component) -> f64 + use<> {
        let depth = self.effective_depth(rest);
        let mut unattenuated = depth * (self.shoaling[0] + self.shoaling[1] * depth);
        if let Some(coast) = &self.coast {
            unattenuated = coast.sideways_limit(&self.site, rest);
        } else if self.site.data(self.index).has_fetch {
            let fetch = self.water(rest, |texel| texel[water::ACROSS].into()) / GRID;
            unattenuated = unattenuated.min(fetch.max(0.0));
        }
        move |wave| {
            let shortfall = (1.0 - unattenuated * inverse_wavelength(wave.wavelength())).max(0.0);
            1.0 - shortfall * shortfall * shortfall
        }
    }

    /// A shore wave's travel time to the waterline, in periods.
    fn lag(&self, point: DVec2) -> f64 {
        self.ground(point, ground::LAG) / 1_048_576.0
    }

    /// The shore waves' height and breaking factor, `delay` seconds from now.
    pub fn surf(&self, point: DVec2, delay: f64) -> [f64; 2] {
        let (data, full) = (self.site.data(self.index), self.amplitude);
        let envelope =
            self.read(PROFILE, point, |texel| f64::from(texel[ground::SHORE] & 0xFFF)) / 4096.0;
        if envelope * full == 0.0 {
            return [0.0; 2];
        }
        let phase = f64::from(data.surf_phase(self.ticks)) / f64::from(1 << 30);
        let at = (self.lag(point) + phase + delay / data.period) * f64::from(PROFILE / 4);
        let [swell, steep, breaking] = [0, 1, 2].map(|channel| {
            let [a, b] = [0, 1].map(|step| {
                let index = (libm::floor(at) as i32 + step).rem_euclid(PROFILE);
                f64::from(self.site.texels[index as usize][channel] as i16) / 16384.0
            });
            a + (b - a) * (at - libm::floor(at))
        });
        let depth = (data.level + self.tide[0] - self.bed(point)).max(0.0);
        [
            envelope * full.min(0.625 * depth + 0.3125 * full) * (swell + envelope * steep),
            envelope * breaking * (2.0 - depth / (1.5 * full)).clamp(0.0, 1.0),
        ]
    }

    /// The water's velocity under shore waves.
    pub fn surge(&self, point: DVec2) -> DVec2 {
        let slowness = gradient(point, |point| self.lag(point)) * self.site.data(self.index).period;
        -GRAVITY * self.surf(point, 0.0)[0] * slowness
    }

    /// The noise's crest factor.
    pub fn noise_crest(&self, point: DVec2) -> f64 {
        let crest = |waves: NoiseWaves| waves.wave_number * self.noise(point, 0.0, waves.mean);
        self.noise_waves.map_or(0.0, crest).clamp(0.0, 1.0)
    }

    /// The noise's height above that of the map's value `datum`.
    fn noise(&self, point: DVec2, delay: f64, datum: f64) -> f64 {
        let (Some(noise), Some((velocity, scrolled))) = (&self.site.desc.noise, self.scroll) else {
            return 0.0;
        };
        let per_metre = noise.cycles() / REPEAT;
        let tiles = (point - velocity * delay) * per_metre + scrolled;
        let at = (tiles - tiles.map(libm::floor)) * noise.size as f64;
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(across, down)| {
            let [x, z] =
                [at.x as usize + across, at.y as usize + down].map(|index| index % noise.size);
            f64::from(noise.values[z * noise.size + x])
        });
        noise.amplitude.min(self.effective_depth(point) / 4.0)
            * (bilinear(corners, at - at.map(libm::floor)) - datum)
    }

    /// The surface's height above the basin's level without the waves, `delay` seconds from now.
    pub fn elevation(&self, point: DVec2, delay: f64) -> f64 {
        let still = self.level(point, delay) - self.site.data(self.index).level;
        still + self.surf(point, delay)[0] + self.noise(point, delay, 0.0)
    }
}

pub(super) fn bilinear([a, b, c, d]: [f64; 4], part: DVec2) -> f64 {
    (a * (1.0 - part.x) + b * part.x) * (1.0 - part.y) + (c * (1.0 - part.x) + d * part.x) * part.y
}

/// The step of central differences, in metres or seconds. Ten million metres out it is still
/// 50,000 times the spacing of f64.
pub(crate) const DIFFERENCE_STEP: f64 = 1e-4;

pub(crate) fn gradient(point: DVec2, of: impl Fn(DVec2) -> f64) -> DVec2 {
    DVec2::from(
        DVec2::AXES
            .map(|axis| of(point + axis * DIFFERENCE_STEP) - of(point - axis * DIFFERENCE_STEP)),
    ) / (2.0 * DIFFERENCE_STEP)
}
