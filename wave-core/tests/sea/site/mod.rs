//! Seas with a site.

mod accuracy;
mod bed;
mod inland;
mod junctions;
mod noise;
mod refusals;
mod shore;

use wave_core::glam::{DVec2, dvec2};
use wave_core::site::{Edge, HeightMap, SiteDesc};
use wave_core::{Sea, SeaDesc, Spectrum};

pub fn baked(desc: &SeaDesc, site: &SiteDesc) -> Sea {
    Sea::new(desc).unwrap().with_site(site, &mut |_| ()).unwrap()
}

fn swell(height: f64, period: f64) -> SeaDesc {
    SeaDesc::default().spectrum(Spectrum::jonswap(height, period).choppiness(1.2)).seed(5)
}

/// A square map round the origin, with a sample every metre.
fn ground(half: usize, height: impl FnMut(DVec2) -> f64) -> SiteDesc {
    let corner = DVec2::splat(half as f64);
    let bed = HeightMap::from_fn([2 * half + 1; 2], -corner, 2.0 * corner, height);
    SiteDesc::default().bed(bed.unwrap())
}

/// An endless beach of 1 in 20, whose waterline is x = 0.
fn beach() -> SiteDesc {
    let bed =
        HeightMap::from_fn([1001, 21], dvec2(-800.0, -10.0), dvec2(1000.0, 20.0), |p| p.x / 20.0);
    SiteDesc::default().bed(bed.unwrap()).edge(Edge::Extend)
}

pub fn line(from: DVec2, to: DVec2, count: usize) -> Vec<DVec2> {
    (0..=count).map(|step| from.lerp(to, step as f64 / count as f64)).collect()
}
