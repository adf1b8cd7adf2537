//! A site in plain f64, for the oracle. It reads the baked maps, and shares no arithmetic with the
//! kernel.

use super::Site;
use super::basin::turns;
use crate::kernel::site::{PROFILE, SiteSetting, ground, water};
use crate::kernel::units::{GRID, REPEAT, from_fine};
use crate::table::{Setting, per_room};
use crate::waves::component::to_ticks;
use crate::{Component, GRAVITY, Surface};
use alloc::sync::Arc;
use glam::DVec2;

/// One basin's view of a site at one time.
#[derive(Clone, Debug)]
pub(crate) struct PreciseSite {
    pub site: Arc<Site>,
    index: u8,
    shoaling: [f64; 2],
    amplitude: f64,
    ticks: i64,
}

impl PreciseSite {
    /// `surface` is of one basin.
    pub fn new(surface: &Surface<'_>) -> Option<Self> {
        let (site, index) = (surface.sea.site.clone()?, surface.within.unwrap_or(0));
        let settings = &surface.table.settings;
        let shoaling = [Setting::ShoalLinear, Setting::ShoalSquare]
            .map(|term| from_fine(settings[term as usize]));
        let amplitude = site.body(index).surf_amplitude(settings);
        Some(Self { site, index, shoaling, amplitude, ticks: to_ticks(surface.time) })
    }

    /// A channel of the plane that starts at this texel, between nodes.
    fn read(&self, start: i32, point: DVec2, value: impl Fn([i32; 4]) -> f64) -> f64 {
        let grid = self.site.grid;
        let last = DVec2::from(grid.size.map(|side| (side - 1) as f64));
        let at = ((point - grid.origin) / grid.cell).clamp(DVec2::ZERO, last);
        let first = at.map(libm::floor).min(last - 1.0);
        let node = start as usize + first.y as usize * grid.size[0] + first.x as usize;
        let corners =
            [0, 1, grid.size[0], grid.size[0] + 1].map(|step| value(self.site.texels[node + step]));
        bilinear(corners, at - first)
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

    fn sunk(&self, point: DVec2) -> f64 {
        let grid = self.site.grid;
        let beyond = point - point.clamp(grid.origin, grid.origin + grid.extent());
        let sinks = self.site.desc.edge == super::Edge::Sink;
        if sinks { (beyond.abs().element_sum() / 4.0).min(8192.0) } else { 0.0 }
    }

    fn felt(&self, point: DVec2) -> f64 {
        (self.ground(point, ground::FELT) / 65536.0 + self.sunk(point)).max(0.0)
    }

    /// In the world.
    pub fn bed(&self, point: DVec2) -> f64 {
        let rim = self.ground(point, ground::BED) / 65536.0;
        let floor = from_fine(self.site.settings[SiteSetting::Floor as usize]);
        self.site.body(0).level + (rim - self.sunk(point)).max(floor.min(rim))
    }

    /// In the world.
    pub fn level(&self, point: DVec2) -> f64 {
        match self.site.body(self.index) {
            body if body.is_river => {
                self.site.body(0).level + self.water(point, |texel| from_fine(texel[water::LEVEL]))
            }
            body => body.level,
        }
    }

    pub fn current(&self, point: DVec2) -> DVec2 {
        let half =
            |shift| self.water(point, |texel| f64::from((texel[water::CURRENT] >> shift) as i16));
        DVec2::new(half(0), half(16)) / 1024.0
    }

    /// Where the waves of a rest point are summed.
    pub fn stream(&self, rest: DVec2) -> DVec2 {
        if !self.site.body(self.index).is_river {
            return rest;
        }
        DVec2::new(
            self.ground(rest, ground::LAG),
            self.water(rest, |texel| texel[water::ACROSS].into()),
        ) / GRID
    }

    /// Each wave's weight at a rest point.
    pub fn weights(&self, rest: DVec2) -> impl Fn(&Component) -> f64 + use<> {
        let depth = self.felt(rest);
        let room = depth * (self.shoaling[0] + self.shoaling[1] * depth);
        move |wave| {
            let lacking = (1.0 - room * per_room(wave.wavelength())).max(0.0);
            1.0 - lacking * lacking * lacking
        }
    }

    /// In turns.
    fn lag(&self, point: DVec2) -> f64 {
        self.ground(point, ground::LAG) / 1_048_576.0
    }

    /// The shore waves' height and how much they break, `later` seconds on.
    pub fn surf(&self, point: DVec2, later: f64) -> [f64; 2] {
        let (body, full) = (self.site.body(self.index), self.amplitude);
        let envelope =
            self.read(PROFILE, point, |texel| f64::from(texel[ground::SHORE] & 0xFFF)) / 4096.0;
        if envelope * full == 0.0 {
            return [0.0; 2];
        }
        let phase = f64::from(body.surf_phase(self.ticks)) / f64::from(1 << 30);
        let at = (self.lag(point) + phase + later / body.period) * f64::from(PROFILE / 4);
        let [swell, steep, breaking] = [0, 1, 2].map(|channel| {
            let [a, b] = [0, 1].map(|step| {
                let index = (libm::floor(at) as i32 + step).rem_euclid(PROFILE);
                f64::from(self.site.texels[index as usize][channel] as i16) / 16384.0
            });
            a + (b - a) * (at - libm::floor(at))
        });
        let depth = (body.level - self.bed(point)).max(0.0);
        [
            envelope * full.min(0.625 * depth + 0.3125 * full) * (swell + envelope * steep),
            envelope * breaking * (2.0 - depth / (1.5 * full)).clamp(0.0, 1.0),
        ]
    }

    /// The water's velocity under shore waves.
    pub fn surge(&self, point: DVec2) -> DVec2 {
        let slowness = gradient(point, |point| self.lag(point)) * self.site.body(self.index).period;
        -GRAVITY * self.surf(point, 0.0)[0] * slowness
    }

    fn noise(&self, point: DVec2, later: f64) -> f64 {
        let Some(noise) = self.site.desc.noise.as_ref().filter(|_| self.index == 0) else {
            return 0.0;
        };
        let per_metre = noise.cycles() / REPEAT;
        let come = noise
            .velocity
            .map(|speed| f64::from(turns(-speed * per_metre, self.ticks)) / 4_294_967_296.0);
        let tiles = (point - noise.velocity * later) * per_metre + come;
        let at = (tiles - tiles.map(libm::floor)) * noise.size as f64;
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(across, down)| {
            let [x, z] =
                [at.x as usize + across, at.y as usize + down].map(|index| index % noise.size);
            f64::from(noise.values[z * noise.size + x])
        });
        noise.amplitude.min(self.felt(point) / 4.0) * bilinear(corners, at - at.map(libm::floor))
    }

    /// The height of the surface without the waves, above the basin's level, `later` seconds on.
    pub fn rise(&self, point: DVec2, later: f64) -> f64 {
        let still = self.level(point) - self.site.body(self.index).level;
        still + self.surf(point, later)[0] + self.noise(point, later)
    }
}

fn bilinear([a, b, c, d]: [f64; 4], part: DVec2) -> f64 {
    (a * (1.0 - part.x) + b * part.x) * (1.0 - part.y) + (c * (1.0 - part.x) + d * part.x) * part.y
}

/// The step of central differences, in metres or seconds. Ten million metres out it is still
/// 50,000 times the spacing of f64.
pub(crate) const NUDGE: f64 = 1e-4;

pub(crate) fn gradient(point: DVec2, of: impl Fn(DVec2) -> f64) -> DVec2 {
    DVec2::from(DVec2::AXES.map(|axis| of(point + axis * NUDGE) - of(point - axis * NUDGE)))
        / (2.0 * NUDGE)
}
