//! The page for the sea and its weather.

use super::declared;
use super::widgets::{coordinates, free_number, heading, list, number, optional};
use crate::viewer::Session;
use egui::Ui;
use wave_core::{Change, Physics, Spectrum, SpectrumKind, Wave};

pub fn show(ui: &mut Ui, session: &mut Session) {
    heading(ui, "Sea");
    if let Ok(surface) = session.world.surface() {
        let (sea, wind) = (surface.summary(), surface.wind().length());
        let (height, period) = (sea.significant_height, sea.peak_period);
        ui.weak(format!("{height:.2} m at {period:.1} s, wind {wind:.1} m/s, {} waves", sea.waves));
    }
    number(ui, "changes take", &mut session.blend, 2.0..=60.0, "s");
    let (time, scene) = (session.world.time(), &session.world.scene);
    let (mut sea, mut weather) = (scene.sea.clone(), scene.weather.clone());
    for warning in sea.warnings() {
        ui.colored_label(ui.visuals().warn_fg_color, warning.to_string());
    }
    declared::rows_under(ui, &mut sea, scene.sea.physics);

    heading(ui, "Spectra");
    spectra(ui, &mut sea.spectra, None);
    heading(ui, "Listed waves");
    listed(ui, &mut sea.waves, 30.0);
    if sea.physics >= Physics::V2 {
        heading(ui, "Wind");
        declared::rows(ui, &mut sea.wind);
        heading(ui, "Tide");
        declared::rows(ui, &mut sea.tide);
        heading(ui, "Weather");
        list(ui, "Change", &mut weather, change);
        if ui.button("Add a change").clicked() {
            let last = weather.last();
            let start =
                last.map_or(time, |last| time.max(last.start + last.duration)).ceil() + 10.0;
            weather.push(Change::new(last.map_or(&sea, |last| &last.target).clone(), start, 30.0));
        }
    }
    if (&sea, &weather) != (&scene.sea, &scene.weather) {
        session.attempt(|session| session.set_weather(sea, weather));
    }
}

fn change(ui: &mut Ui, Change { target, start, duration, .. }: &mut Change) {
    free_number(ui, "start", start, 0.0..=600.0, "s");
    free_number(ui, "duration", duration, 1.0..=300.0, "s");
    coordinates(ui, "current", target.current.as_mut());
    ui.collapsing("Wind", |ui| declared::rows(ui, &mut target.wind));
    ui.collapsing("Tide", |ui| declared::rows(ui, &mut target.tide));
    spectra(ui, &mut target.spectra, None);
    listed(ui, &mut target.waves, 30.0);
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
    list(ui, "Wave", waves, |ui, wave| {
        let before = *wave;
        declared::rows(ui, wave);
        // Setting one of the wavelength and the period clears the other.
        if wave.wavelength != before.wavelength {
            wave.period = None;
        } else if wave.period.is_some() != before.period.is_some() {
            wave.wavelength = if wave.period.is_some() { 0.0 } else { wavelength };
        }
    });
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
