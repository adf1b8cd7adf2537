//! The page for the sea and its weather.

use super::widgets::{coordinates, free_number, heading, list, number, optional, seed};
use crate::viewer::Session;
use egui::Ui;
use wave_core::{Spectrum, SpectrumKind, Wave, limits};

pub fn show(ui: &mut Ui, session: &mut Session) {
    heading(ui, "Sea");
    if let Ok(surface) = session.world.surface() {
        let (sea, wind) = (surface.summary(), surface.wind().length());
        let (height, period) = (sea.significant_height, sea.peak_period);
        ui.weak(format!("{height:.2} m at {period:.1} s, wind {wind:.1} m/s, {} waves", sea.waves));
    }
    number(ui, "changes take", &mut session.blend, 2.0..=60.0, "s");
    let mut sea = session.world.scene.sea.clone();
    seed(ui, &mut sea.seed);
    coordinates(ui, "level", std::array::from_mut(&mut sea.level));
    optional(ui, ["shallow", "depth"], &mut sea.depth, 30.0, 0.5..=500.0, "m");

    heading(ui, "Spectra");
    spectra(ui, &mut sea.spectra, None);
    heading(ui, "Listed waves");
    listed(ui, &mut sea.waves, 30.0);
    if sea != session.world.scene.sea {
        session.attempt(|session| session.set_sea(sea));
    }
}

/// A wind that is added blows over `fetch` metres.
pub fn spectra(ui: &mut Ui, spectra: &mut Vec<Spectrum>, fetch: Option<f64>) {
    list(ui, "Spectrum", spectra, spectrum);
    ui.horizontal(|ui| {
        if ui.button("Add wind").clicked() {
            spectra.push(Spectrum::wind(7.0, fetch).waves(48));
        }
        if fetch.is_none() && ui.button("Add swell").clicked() {
            spectra.push(Spectrum::jonswap(1.0, 12.0).spread(10.0).waves(12));
        }
    });
}

/// A wave that is added has this wavelength, in metres.
pub fn listed(ui: &mut Ui, waves: &mut Vec<Wave>, wavelength: f64) {
    list(ui, "Wave", waves, wave);
    if ui.button("Add a wave").clicked() {
        let mut wave = Wave::new(wavelength);
        wave.amplitude = Some(wavelength / 75.0);
        waves.push(wave);
    }
}

fn spectrum(ui: &mut Ui, spectrum: &mut Spectrum) {
    let mut peak = |height, period, gamma: Option<&mut f64>| {
        free_number(ui, "height", height, 0.0..=16.0, "m");
        free_number(ui, "period", period, 0.5..=20.0, "s");
        gamma.into_iter().for_each(|gamma| number(ui, "gamma", gamma, 1.0..=20.0, ""));
    };
    match &mut spectrum.kind {
        SpectrumKind::PiersonMoskowitz { height, period } => peak(height, period, None),
        SpectrumKind::Jonswap { height, period, gamma }
        | SpectrumKind::Tma { height, period, gamma } => peak(height, period, Some(gamma)),
        SpectrumKind::Wind { speed, fetch } => {
            free_number(ui, "wind speed", speed, 0.0..=30.0, "m/s");
            optional(ui, ["sheltered", "fetch"], fetch, 5000.0, 10.0..=1e6, "m");
        }
        _ => drop(ui.weak("Measured")),
    }
    free_number(ui, "direction", &mut spectrum.direction, -180.0..=360.0, "degrees");
    free_number(ui, "spread", &mut spectrum.spread, 0.0..=90.0, "degrees");
    free_number(ui, "choppiness", &mut spectrum.choppiness, 0.0..=3.0, "");
    number(ui, "waves", &mut spectrum.waves, 1..=limits::WAVES, "");
}

fn wave(ui: &mut Ui, wave: &mut Wave) {
    number(ui, "wavelength", &mut wave.wavelength, limits::WAVELENGTH, "m");
    optional(ui, ["set amplitude", "amplitude"], &mut wave.amplitude, 0.4, 0.0..=8.0, "m");
    optional(ui, ["set steepness", "steepness"], &mut wave.steepness, 0.3, 0.0..=1.0, "");
    optional(ui, ["set speed", "speed"], &mut wave.speed, 5.0, 0.0..=40.0, "m/s");
    free_number(ui, "direction", &mut wave.direction, -180.0..=360.0, "degrees");
    free_number(ui, "phase", &mut wave.phase, 0.0..=360.0, "degrees");
}
