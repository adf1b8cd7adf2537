//! Queries in the surf of a coast beside the same in open water, and the time and memory of its bake.

use benches::{Baseline, Runner, TIME, points};
use std::time::Instant;
use wave_core::glam::{DVec2, dvec2};
use wave_core::site::{Edge, HeightMap, SiteDesc};
use wave_core::{Breaker, Physics, Sample, Sea, SeaDesc, Spectrum, shader};

const POINTS: usize = 4096;

/// A winding beach of 1 in 20 on a map of this extent, with a sample every `cell` metres.
fn beach(extent: DVec2, cell: f64) -> SiteDesc {
    let height = |p: DVec2| ((p.x - 120.0 + 15.0 * (p.y / 40.0).sin()) / 20.0).max(-30.0);
    let size = (extent / cell).to_array().map(|cells| cells as usize + 1);
    let bed = HeightMap::from_fn(size, -0.5 * extent, extent, height);
    SiteDesc::default().bed(bed.unwrap()).edge(Edge::Extend)
}

fn sea(spread: f64) -> Sea {
    let spectrum = Spectrum::jonswap(2.0, 7.0).spread(spread).waves(64);
    Sea::new(&SeaDesc::default().physics(Physics::V2).spectrum(spectrum).seed(7)).unwrap()
}

/// A closure that runs `query` over a square of surf, 40 m wide.
fn query_loop(query: &str, sea: &Sea) -> impl FnMut() {
    let surface = sea.at(TIME).unwrap();
    let points: Vec<_> = points(POINTS).iter().map(|p| 0.2 * *p + dvec2(80.0, 0.0)).collect();
    let (mut heights, mut samples) = (vec![0.0; POINTS], vec![Sample::default(); POINTS]);
    let mut breakers = vec![Breaker::default(); POINTS];
    move || match query {
        "height_into" => surface.height_into(&points, &mut heights).unwrap(),
        "sample_into" => surface.sample_into(&points, &mut samples).unwrap(),
        "breaker_into" => surface.breaker_into(&points, &mut breakers).unwrap(),
        _ => points.iter().zip(&mut heights).for_each(|(&p, height)| *height = surface.height(p)),
    }
}

fn main() {
    let (mut runner, square) = (Runner::from_args(), beach(DVec2::splat(1024.0), 1.0));
    let mut bakes = Vec::new();
    let mut bake = |name: &str, site: &SiteDesc| {
        let start = Instant::now();
        let sea = sea(15.0).with_site(site, &mut |_| ()).unwrap();
        let megabytes = size_of_val(shader::texels(sea.site().unwrap())) as f64 / 1e6;
        bakes.push(format!("{name}: {:.2} s, {megabytes:.1} MB", start.elapsed().as_secs_f64()));
        sea
    };
    let (still, tidal) = (bake("1 km", &square), bake("three levels", &square.tides(-1.0, 1.0)));
    bake("20 km by 1 km", &beach(dvec2(1024.0, 20_480.0), 4.0).coast_cell(8.0));

    for (label, spread, site) in
        [("15°", 15.0, &still), ("tide", 15.0, &tidal), ("60°", 60.0, &still)]
    {
        let (open, coast) = (sea(spread), sea(spread).with_site_of(site).unwrap());
        for query in ["height_into", "sample_into", "breaker_into", "height"] {
            let like = if query == "breaker_into" { "sample_into" } else { query };
            let open = Baseline::new("open water", POINTS, query_loop(like, &open));
            runner.run(&format!("{label}/{query}"), POINTS, &[&open], query_loop(query, &coast));
        }
    }
    runner.report("a point");
    println!("\nBaking on one thread, and the texels:\n{}", bakes.join("\n"));
}
