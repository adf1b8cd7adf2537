//! The C structs are complete: each setting that the core declares has a field.
//!
//! `../c/fields.c` and `../c/site.c` check that each field reaches its setting.

use std::fmt::Debug;
use trochoid::{events, fittings, hull, lines, sea, site, surf, waves, world};
use wave_core::disturbance::{Calm, GreatWave, Splash};
use wave_core::float::{Coefficients, Foil, HullDesc, Probe, Propeller, Thruster};
use wave_core::settings::Declared;
use wave_core::site::{Lake, River, RiverPoint, SiteDesc, Surf};
use wave_core::world::{Behaviour, Line};
use wave_core::{SeaDesc, Spectrum, Tide, Wave, Wind};

/// The settings of `Core` that `C` has no field for. `renamed` pairs a setting with its name in C.
fn missing<Core: Declared, C: Default + Debug>(renamed: &[(&str, &str)]) -> Vec<&'static str> {
    // The struct's own fields are the lines that are indented once.
    let printed = format!("{:#?}", C::default());
    let has = |name: &str| {
        let name = renamed.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1);
        printed.contains(&format!("\n    {name}: "))
    };
    Core::SETTINGS.iter().map(|setting| setting.name).filter(|name| !has(name)).collect()
}

#[test]
fn every_declared_setting_has_a_field() {
    let hull_names = [("triangles", "max_triangles"), ("probes", "max_probes")];
    let all = [
        missing::<Wave, waves::wave_wave>(&[]),
        missing::<Spectrum, waves::wave_spectrum>(&[("waves", "wave_count")]),
        missing::<SeaDesc, sea::wave_sea_desc>(&[]),
        missing::<Wind, sea::wave_sea_desc>(&[
            ("speed", "mean_wind_speed"),
            ("direction", "mean_wind_direction"),
        ]),
        missing::<Tide, sea::wave_sea_desc>(&[
            ("height", "tide_height"),
            ("amplitude", "tide_amplitude"),
            ("period", "tide_period"),
            ("phase", "tide_phase"),
        ]),
        missing::<Surf, surf::wave_surf>(&[]),
        missing::<Lake, site::wave_lake>(&[]),
        missing::<River, site::wave_river>(&[]),
        missing::<RiverPoint, site::wave_river_point>(&[]),
        missing::<SiteDesc, site::wave_site_desc>(&[]),
        missing::<HullDesc, hull::wave_hull_desc>(&hull_names),
        missing::<Coefficients, hull::wave_hull_desc>(&[]),
        missing::<Propeller, fittings::wave_propeller>(&[]),
        missing::<Foil, fittings::wave_foil>(&[]),
        missing::<Thruster, fittings::wave_fitting>(&[]),
        missing::<Foil, fittings::wave_fitting>(&[]),
        missing::<Probe, fittings::wave_probe>(&[("size", "sides")]),
        missing::<Behaviour, world::wave_behaviour>(&[]),
        missing::<Line, lines::wave_line>(&[]),
        missing::<Splash, events::wave_event>(&[]),
        missing::<GreatWave, events::wave_event>(&[]),
        missing::<Calm, events::wave_event>(&[]),
    ];
    assert_eq!(all.concat(), [""; 0]);
}

#[test]
fn a_struct_that_lacks_a_setting_is_found() {
    assert_eq!(missing::<Surf, waves::wave_spectrum>(&[]), ["strength", "reach"]);
}
