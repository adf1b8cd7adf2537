//! The page for the sea and its weather.

use super::declared;
use super::widgets::{free_number, heading, list, number, optional};
use crate::viewer::Session;
use egui::Ui;
use wave_core::{Spectrum, SpectrumKind, Wave};

pub fn show(ui: &mut Ui, session: &mut Session) {
    heading(ui, "Sea");
    if let Ok(surface) = session.world.surface() {
        let (sea, wind) = (surface.summary(), surface.wind().length());
        let (height, period) = (sea.significant_height, sea.peak_period);
        ui.weak(format!("{height:.2} m at {period:.1} s, wind {wind:.1} m/s, {} waves", sea.waves));
    }
    number(ui, "changes take", &mut session.blend, 2.0..=60.0, "s");
    let mut sea = session.world.scene.sea.clone();
    declared::rows(ui, &mut sea);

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
    list(ui, "Wave", waves, declared::rows);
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
    declared::rows(ui, spectrum);
}
