//! proptest strategies for the inputs that Trochoid's own parity tests use. Test a shader of your
//! own with them: upload the [`Table`](crate::shader::Table) of a [`Case`], and compare.

use crate::site::{Edge, FlowMap, HeightMap, Lake, Noise, River, RiverPoint, SiteDesc, Surf};
use crate::{Change, Sea, SeaDesc, Spectrum, SpectrumKind, Surface, Wave, limits};
use alloc::vec::Vec;
use glam::DVec2;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;

pub use proptest;

/// Spread evenly over the orders of magnitude.
fn magnitude(low: f64, high: f64) -> impl Strategy<Value = f64> {
    (0.0..=1.0).prop_map(move |x| (low * libm::pow(high / low, x)).clamp(low, high))
}

/// A listed wave: mostly plausible, sometimes as steep or as fast as the limits allow.
pub fn wave() -> impl Strategy<Value = Wave> {
    let slope = prop_oneof![9 => 0.0..0.4_f64, 1 => magnitude(0.4, 1e4)];
    let speed = option::weighted(0.2, magnitude(0.01, 1000.0));
    let length = magnitude(*limits::WAVELENGTH.start(), *limits::WAVELENGTH.end());
    (length, slope, option::of(0.0..1.0), speed, 0.0..360.0, 0.0..360.0).prop_map(
        |(wavelength, slope, steepness, speed, direction, phase)| {
            let amplitude =
                (slope * wavelength / core::f64::consts::TAU).min(*limits::AMPLITUDE.end());
            Wave {
                steepness,
                speed,
                direction,
                phase,
                ..Wave::new(wavelength).amplitude(amplitude)
            }
        },
    )
}

/// A spectrum of any kind, with up to `waves` waves.
pub fn spectrum(waves: usize) -> impl Strategy<Value = Spectrum> {
    let size = || (magnitude(0.02, 20.0), magnitude(1.0, 25.0), 1.0..20.0);
    let kind = prop_oneof![
        size().prop_map(|(height, period, _)| SpectrumKind::PiersonMoskowitz { height, period }),
        size().prop_map(|(height, period, gamma)| SpectrumKind::Jonswap { height, period, gamma }),
        size().prop_map(|(height, period, gamma)| SpectrumKind::Tma { height, period, gamma }),
        (0.0..40.0, option::of(magnitude(10.0, 1e6)))
            .prop_map(|(speed, fetch)| SpectrumKind::Wind { speed, fetch }),
        vec(0.0..30.0, 8..40).prop_map(|density| {
            let frequency = (0..density.len()).map(|row| 0.03 + 0.01 * row as f64).collect();
            SpectrumKind::Table { frequency, density }
        }),
    ];
    (kind, 0.0..360.0, 0.0..90.0, 0.0..3.0, 1..=waves).prop_map(
        |(kind, direction, spread, choppiness, waves)| Spectrum {
            direction,
            spread,
            choppiness,
            waves,
            ..Spectrum::new(kind)
        },
    )
}

/// A valid description, from flat water to 256 waves.
pub fn desc() -> impl Strategy<Value = SeaDesc> {
    let waves = prop_oneof![
        (vec(wave(), 0..=12), Just(Vec::new())),
        (Just(Vec::new()), vec(spectrum(limits::WAVES), 1)),
        (vec(wave(), 0..=40), vec(spectrum(100), 0..=2)),
    ];
    (any::<u64>(), -100.0..100.0, option::of(magnitude(0.5, 5000.0)), waves).prop_map(
        |(seed, level, depth, (waves, spectra))| SeaDesc {
            seed,
            level,
            depth,
            waves,
            spectra,
            ..SeaDesc::default()
        },
    )
}

/// A world point in metres, out to 10,000 km.
pub fn point() -> impl Strategy<Value = DVec2> {
    let coordinate = || prop_oneof![-100.0..100.0, -1e7..1e7];
    (coordinate(), coordinate()).prop_map(|(x, z)| DVec2::new(x, z))
}

/// A time in seconds, out to 100 years either way.
pub fn time() -> impl Strategy<Value = f64> {
    prop_oneof![-100.0..100.0, -3.16e9..3.16e9]
}

/// A site for a sea at this level, in the square of this side in metres round `centre`: perhaps a
/// bed from gentle to cliffs, up to two lakes and two rivers, and noise. A few have a river that
/// cannot be baked.
pub fn site(level: f64, centre: DVec2, side: f64) -> impl Strategy<Value = SiteDesc> {
    let spot =
        move || (-0.5..0.5, -0.5..0.5).prop_map(move |spot| centre + DVec2::from(spot) * side);
    let (corner, extent) = (centre - 0.5 * side, DVec2::splat(side));
    let surf = || {
        (0.0..2.0, option::of(magnitude(0.5, 60.0)), option::of(magnitude(0.02 * side, side)))
            .prop_map(|(strength, period, reach)| Surf { period, reach, ..Surf::new(strength) })
    };
    let bed = (2..8_usize, 2..8_usize, vec(-1.0..0.5, 64), magnitude(0.005, 1.0)).prop_map(
        move |(columns, rows, heights, slope)| {
            let heights =
                heights[..columns * rows].iter().map(|up: &f64| (level + up * slope * side) as f32);
            HeightMap::new([columns, rows], heights.collect(), corner, extent).ok()
        },
    );
    let lake = (
        0.0..0.02,
        vec(spot(), 3..7),
        option::of(magnitude(0.3, 50.0)),
        vec(wave(), 0..4),
        vec(spectrum(40), 0..=1),
        surf(),
    )
        .prop_map(move |(up, outline, depth, waves, spectra, surf): (f64, _, _, _, _, _)| Lake {
            depth,
            waves,
            spectra,
            surf,
            ..Lake::new(level + up * side, outline)
        });
    let point = (spot(), 0.02..0.2, magnitude(1e-4, 0.1), 0.0..6.0, 0.2..3.0, any::<bool>());
    let spline = vec(point, 2..5).prop_map(move |points| {
        let mut above: f64 = points.iter().map(|point| point.2 * side).sum();
        let point = |(position, width, fall, speed, depth, is_given): (_, f64, f64, _, _, bool)| {
            above -= fall * side;
            let level = (is_given || speed > 1.0).then_some(level + above.max(0.0));
            RiverPoint { position, width: width * side, level, speed, depth }
        };
        Some(River::spline(points.into_iter().map(point).collect()))
    });
    let flow = (vec(option::of([-3.0..3.0_f32, -3.0..3.0]), 25), 0.0..0.02, 0.2..3.0).prop_map(
        move |(velocity, up, depth): (_, f64, _)| {
            let velocity = velocity.into_iter().map(Option::unwrap_or_default).collect();
            let level = Some(level + up * side);
            FlowMap::new([5, 5], velocity, corner, 0.5 * extent, level, depth).ok().map(River::flow)
        },
    );
    let rivers = vec((prop_oneof![3 => spline, 1 => flow], any::<bool>()), 0..=2);
    let noise = (2..9_usize, vec(-1.0..1.0_f32, 64), magnitude(1.0, 500.0), 0.0..0.01, -5.0..5.0)
        .prop_map(|(size, values, tile, slope, speed): (_, _, _, f64, f64)| {
            Noise::new(
                size,
                values[..size * size].to_vec(),
                tile,
                slope * tile,
                DVec2::new(speed, 1.0),
            )
        });
    let edge = prop_oneof![Just(Edge::Sink), Just(Edge::Extend)];
    let inland = prop_oneof![1 => Just((Vec::new(), Vec::new())), 2 => (vec(lake, 0..=2), rivers)];
    (option::weighted(0.85, bed), edge, surf(), inland, option::weighted(0.3, noise), 8.0..60.0)
        .prop_map(move |(bed, edge, surf, (lakes, rivers), noise, cells): (_, _, _, _, _, f64)| {
            let rivers =
                rivers.into_iter().filter_map(|(river, carve)| Some(river?.carve(carve))).collect();
            SiteDesc {
                bed: bed.flatten(),
                edge,
                surf,
                lakes,
                rivers,
                noise,
                cell: Some(side / cells),
            }
        })
}

/// A sea, a time, a filter and points to ask about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// The sea before any change.
    pub desc: SeaDesc,
    /// Its site, if it has one.
    pub site: Option<SiteDesc>,
    /// Changes of weather that are under way at `time`, or have just ended.
    pub changes: Vec<Change>,
    /// In seconds.
    pub time: f64,
    /// The longest wavelength that is left out, in metres; mostly 0.
    pub without_waves_below: f64,
    /// In metres.
    pub points: Vec<DVec2>,
}

impl Case {
    /// The sea with its site and its changes.
    pub fn sea(&self) -> Result<Sea, crate::Error> {
        let mut sea = Sea::new(&self.desc)?;
        if let Some(site) = &self.site {
            sea = sea.with_site(site, &mut |_| ())?;
        }
        self.changes.iter().try_for_each(|change| sea.apply(change))?;
        Ok(sea)
    }

    /// That sea at this case's time, with its filter.
    pub fn surface<'a>(&self, sea: &'a Sea) -> Result<Surface<'a>, crate::Error> {
        sea.at(self.time)?.without_waves_below(self.without_waves_below)
    }
}

/// A case in open water, with up to `points` points. Half of the cases have changing weather.
pub fn case(points: usize) -> impl Strategy<Value = Case> {
    let changes =
        prop_oneof![Just(Vec::new()), vec((desc(), 0.0..5.0, magnitude(0.5, 30.0)), 1..=3)];
    let cutoff = prop_oneof![2 => Just(0.0), 1 => magnitude(0.01, 3000.0)];
    (desc(), changes, time(), cutoff, vec(point(), 1..=points)).prop_map(
        |(desc, changes, time, cutoff, points)| {
            let change = |(target, ago, duration): (SeaDesc, f64, f64)| {
                Change::new(
                    SeaDesc { level: desc.level, depth: desc.depth, ..target },
                    time - ago,
                    duration,
                )
            };
            Case {
                changes: changes.into_iter().map(change).collect(),
                desc,
                site: None,
                time,
                without_waves_below: cutoff,
                points,
            }
        },
    )
}

/// As [`case`], with a site. Most of its points lie on the site's maps or just beyond them.
pub fn site_case(points: usize) -> impl Strategy<Value = Case> {
    let placed = (case(points), point(), magnitude(10.0, 2000.0));
    let sited = placed.prop_flat_map(|(case, centre, side)| {
        let spots = vec(option::weighted(0.9, (-0.6..0.6, -0.6..0.6)), case.points.len());
        (site(case.desc.level, centre, side), spots).prop_map(move |(site, spots)| {
            let near =
                spots.into_iter().map(|spot| spot.map(|spot| centre + DVec2::from(spot) * side));
            let points = near.zip(&case.points).map(|(near, &far)| near.unwrap_or(far)).collect();
            Case { site: Some(site), points, ..case.clone() }
        })
    });
    sited.prop_filter("the site must bake", |case| case.sea().is_ok())
}
