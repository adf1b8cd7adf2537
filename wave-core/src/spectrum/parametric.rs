//! Parametric spectra: Pierson-Moskowitz, JONSWAP, TMA, and wind over a fetch.

use crate::error::check;
use crate::waves::set::GROWN_HEIGHT;
use crate::{Error, GRAVITY, Spectrum, SpectrumKind, dispersion, limits};
use core::f64::consts::TAU;

/// All four are JONSWAP, with `gamma` 1 for a grown sea and a depth for TMA.
pub(super) struct Parametric {
    pub height: f64,
    pub period: f64,
    gamma: f64,
    depth: Option<f64>,
}

impl Parametric {
    /// `None` for a measured table.
    pub fn new(kind: &SpectrumKind, depth: Option<f64>) -> Result<Option<Self>, Error> {
        let (height, period, gamma, depth) = match *kind {
            SpectrumKind::PiersonMoskowitz { height, period } => (height, period, 1.0, None),
            SpectrumKind::Jonswap { height, period, gamma } => (height, period, gamma, None),
            SpectrumKind::Tma { height, period, gamma } => (height, period, gamma, depth),
            SpectrumKind::Wind { speed, fetch } => return Self::wind(speed, fetch).map(Some),
            _ => return Ok(None),
        };
        Ok(Some(Self {
            height: check("height", height, limits::HEIGHT, "m")?,
            period: check("period", period, 0.1..=100.0, "s")?,
            gamma: check("gamma", gamma, 1.0..=20.0, "")?,
            depth,
        }))
    }

    /// JONSWAP's growth laws, which stop at the fully grown sea of the Shore Protection Manual.
    fn wind(speed: f64, fetch: Option<f64>) -> Result<Self, Error> {
        const GROWTH: f64 = 0.0016;
        const GROWN_FETCH: f64 = (GROWN_HEIGHT / GROWTH) * (GROWN_HEIGHT / GROWTH);
        let length = check("speed", speed, limits::WIND_SPEED, "m/s")? * speed / GRAVITY;
        let fetch = fetch.map(|fetch| check("fetch", fetch, 1.0..=2e7, "m")).transpose()?;
        let scaled_fetch = fetch.map_or(GROWN_FETCH, |fetch| (fetch / length).min(GROWN_FETCH));
        let immaturity = 1.0 - scaled_fetch / GROWN_FETCH;
        Ok(Self {
            height: GROWTH * libm::sqrt(scaled_fetch) * length,
            period: (0.2857 * libm::cbrt(scaled_fetch) * speed / GRAVITY).max(0.1),
            gamma: 1.0 + (Spectrum::GAMMA - 1.0) * immaturity,
            depth: None,
        })
    }

    /// The density at a frequency in Hz, up to a constant factor.
    pub fn density(&self, frequency: f64) -> f64 {
        let x = frequency * self.period;
        // Below this the exponential is 0, and its factor may be infinite.
        if x < 0.2 {
            return 0.0;
        }
        let fourth = (x * x) * (x * x);
        let off_peak = (x - 1.0) / if x <= 1.0 { 0.07 } else { 0.09 };
        let peak = libm::pow(self.gamma, libm::exp(-0.5 * off_peak * off_peak));
        libm::exp(-1.25 / fourth) / (fourth * x) * peak * self.depth_factor(frequency)
    }

    /// Kitaigorodskii's factor, tanh²(kh) / (1 + 2kh/sinh 2kh).
    fn depth_factor(&self, frequency: f64) -> f64 {
        let Some(depth) = self.depth else { return 1.0 };
        let omega = TAU * frequency;
        let k = dispersion::wave_number(omega, Some(depth));
        let tanh = libm::tanh(k * depth);
        tanh * tanh * omega / (2.0 * k * dispersion::group_speed(k, Some(depth)))
    }

    /// The factor that normalises [`Parametric::density`] to m²/Hz. It integrates over period, in
    /// which the tail has finite length.
    pub fn scale(&self) -> f64 {
        const STEPS: usize = 4000;
        let step = 4.0 * self.period / STEPS as f64;
        let periods = (0..STEPS).map(|index| (index as f64 + 0.5) * step);
        let area: f64 =
            periods.map(|period| self.density(1.0 / period) * step / (period * period)).sum();
        self.height * self.height / (16.0 * area)
    }
}

impl Spectrum {
    /// The continuous spectrum that waves are drawn from: a function from frequency in Hz to
    /// variance density in m²/Hz, for water of this depth in metres (`None` is deep).
    pub fn density(&self, depth: Option<f64>) -> Result<impl Fn(f64) -> f64 + use<>, Error> {
        depth.map(|depth| check("depth", depth, limits::DEPTH, "m")).transpose()?;
        let parametric =
            Parametric::new(&self.kind, depth)?.map(|parametric| (parametric.scale(), parametric));
        let cells = super::bands::measured(&self.kind)?;
        Ok(move |frequency: f64| match &parametric {
            _ if !frequency.is_finite() => 0.0,
            Some((scale, parametric)) => scale * parametric.density(frequency),
            None => cells
                .get(cells.partition_point(|cell| cell.high <= frequency))
                .filter(|cell| cell.low <= frequency)
                .map_or(0.0, |cell| cell.density),
        })
    }
}
