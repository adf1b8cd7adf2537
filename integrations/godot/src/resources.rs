//! The resources that describe a sea, its look and a hull.

use crate::settings::{Key, Kind, Listing, class, meaning};
use godot::prelude::*;
use wave_core::float::{Coefficients, HullDesc};
use wave_core::look::{self, Cartoon, Detail, Foam, Look};
use wave_core::world::Behaviour;
use wave_core::{SeaDesc, Spectrum, Tide, Wave, Wind, site::Surf};

class! {
    "A sea: the table `sea` of a scene file. What you change here replaces the scene's."
    TrochoidSea: Resource, IResource, emit_changed, sea_keys();
}

class! {
    "A sea state, from which waves are drawn."
    TrochoidSpectrum: Resource, IResource, emit_changed, spectrum_keys();
}

class! {
    "One Gerstner wave."
    TrochoidWave: Resource, IResource, emit_changed, wave_keys();
}

class! {
    "How the water is drawn: the table `look` of a scene file. What you change here replaces the scene's."
    TrochoidLook: Resource, IResource, emit_changed, look_keys();
}

class! {
    "How a floating body meets the water. The defaults need no tuning."
    TrochoidHull: Resource, IResource, emit_changed, hull_keys();
}

pub fn listings() -> [Listing; 5] {
    [
        TrochoidSea::listing(),
        TrochoidSpectrum::listing(),
        TrochoidWave::listing(),
        TrochoidLook::listing(),
        TrochoidHull::listing(),
    ]
}

/// The lists of spectra and of waves, which a sea and a lake both have.
pub fn wave_lists() -> [Key; 2] {
    let list = |name: &str, key, class, about| Key {
        name: name.into(),
        ..Key::new("", key, Kind::Resources(class), about)
    };
    [
        list(
            "spectra",
            "spectrum",
            "TrochoidSpectrum",
            "Sea states, such as a wind sea and a swell.",
        ),
        list("waves", "wave", "TrochoidWave", "Waves that are taken as they are written."),
    ]
}

fn sea_keys() -> Vec<Key> {
    let mut keys = Vec::from(wave_lists());
    keys.extend(Key::physical::<SeaDesc>("", &[]));
    keys.extend(Key::physical::<Wind>("wind", &[]));
    keys.extend(Key::physical::<Tide>("tide", &[]));
    keys.extend(Key::physical::<Surf>("surf", &[]).into_iter().filter(|key| key.key == "strength"));
    keys
}

fn spectrum_keys() -> Vec<Key> {
    const PEAKED: &[&str] = &["jonswap", "tma", "pierson-moskowitz"];
    let kinds = Kind::Choice([PEAKED, &["wind"]].concat());
    let about = "`jonswap` is still growing, `tma` is that in shallow water, `pierson-moskowitz` is \
                 fully grown, and `wind` is what a wind raises.";
    let mut keys = vec![
        Key { is_required: true, ..Key::new("", "kind", kinds, about) },
        Key::number("height", 0.0..=100.0, "m", "The significant height.")
            .starting_at(1.5)
            .only_for(PEAKED),
        Key::number("period", 0.1..=100.0, "s", "The peak period.")
            .starting_at(6.0)
            .only_for(PEAKED),
        Key::number("gamma", 1.0..=20.0, "", "How sharp the peak is. Unticked: 3.3.")
            .only_for(&PEAKED[..2]),
        Key::number("speed", 0.0..=60.0, "m/s", "The wind's speed at 10 m.")
            .starting_at(8.0)
            .only_for(&["wind"]),
        Key::number("fetch", 1.0..=1e7, "m", "The open water upwind. Unticked: no limit.")
            .only_for(&["wind"]),
    ];
    keys.extend(Key::physical::<Spectrum>("", &[]));
    keys
}

fn wave_keys() -> Vec<Key> {
    let mut keys = Key::physical::<Wave>("", &[("wavelength", 30.0), ("amplitude", 0.5)]);
    keys.retain(|key| key.key != "period");
    keys
}

fn look_keys() -> Vec<Key> {
    let mut keys = vec![
        Key::choice(("", "style"), look::Style::ALL, meaning::<Look>("style")),
        Key::choice(
            ("", "water"),
            look::WaterKind::ALL,
            "A kind of water, which sets its colours.",
        ),
        Key::choice(
            ("", "reflections"),
            &look::Reflections::ALL[..3],
            "What the water reflects, beside the sun.",
        ),
    ];
    keys.extend(Key::visual::<Look>(""));
    keys.extend(Key::visual::<look::Realistic>("realistic"));
    keys.push(Key::choice(("cartoon", "finish"), look::Finish::ALL, meaning::<Cartoon>("finish")));
    keys.push(Key::new(
        "cartoon",
        "lit",
        Kind::Switch(Cartoon::default().lit),
        meaning::<Cartoon>("lit"),
    ));
    keys.extend(Key::visual::<Cartoon>("cartoon"));
    keys.extend(Key::visual::<Foam>("foam"));
    keys.extend(Key::visual::<Detail>("detail"));
    keys.extend(Key::visual::<look::Shore>("shore"));
    keys.extend(Key::visual::<look::Wakes>("wakes"));
    keys.extend(Key::visual::<look::Underwater>("underwater"));
    keys.extend(Key::visual::<look::Effects>("effects"));
    // These are for a host's own materials.
    keys.retain(|key| !["caustics", "wet", "drying"].iter().any(|word| key.key.starts_with(word)));
    keys
}

fn hull_keys() -> Vec<Key> {
    let mut keys = Key::physical::<Behaviour>("", &[]);
    let below =
        "Only the part of the shape under this height floats, which leaves out masts and cabins.";
    let below = Key::number("below", -100.0..=100.0, "m", below);
    keys.push(Key::new("hull", below.key, below.kind, &below.about));
    keys.extend(
        Key::physical::<HullDesc>("hull", &[]).into_iter().filter(|key| key.key != "probes"),
    );
    keys.extend(Key::physical::<Coefficients>("hull", &[]));
    keys
}
