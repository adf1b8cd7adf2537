//! Queries on a site beside the same in open water, and how baking grows with a bed's size.

use benches::{Baseline, Runner, TIME, points, sea};
use std::hint::black_box;
use std::time::Instant;
use wave_core::glam::{DVec2, DVec3, dvec2};
use wave_core::site::{Edge, HeightMap, Lake, River, RiverPoint, SiteDesc};
use wave_core::{Sample, Sea, Water};

const POINTS: usize = 4096;

const QUERIES: [&str; 8] = [
    "displacement_into",
    "height_into",
    "sample_into",
    "sample_rest_into",
    "water_into",
    "displacement",
    "height",
    "sample",
];

/// A winding beach of 1 in 20, 1,024 m square. Every point of the benchmark is in its surf.
fn beach(side: usize) -> SiteDesc {
    let height = |p: DVec2| (p.x - 120.0 + 15.0 * (p.y / 40.0).sin()) / 20.0;
    let bed = HeightMap::from_fn([side; 2], DVec2::splat(-512.0), DVec2::splat(1024.0), height);
    SiteDesc::default().bed(bed.unwrap()).edge(Edge::Extend)
}

/// A closure that runs `query` at each of the benchmark's points.
fn query_loop(query: &str, sea: &Sea) -> impl FnMut() {
    let (surface, points) = (sea.at(TIME).unwrap(), points(POINTS));
    let below: Vec<_> = points.iter().map(|point| DVec3::new(point.x, -1.0, point.y)).collect();
    let (mut offsets, mut heights) = (vec![DVec3::ZERO; POINTS], vec![0.0; POINTS]);
    let (mut samples, mut water) =
        (vec![Sample::default(); POINTS], vec![Water::default(); POINTS]);
    move || match query {
        "displacement_into" => surface.displacement_into(&points, &mut offsets).unwrap(),
        "height_into" => surface.height_into(&points, &mut heights).unwrap(),
        "sample_into" => surface.sample_into(&points, &mut samples).unwrap(),
        "sample_rest_into" => surface.sample_rest_into(&points, &mut samples).unwrap(),
        "water_into" => surface.water_into(&below, &mut water).unwrap(),
        "displacement" => points.iter().for_each(|&p| _ = black_box(surface.displacement(p))),
        "height" => points.iter().for_each(|&p| _ = black_box(surface.height(p))),
        _ => points.iter().for_each(|&p| _ = black_box(surface.sample(p))),
    }
}

fn main() {
    let mut runner = Runner::from_args();
    let baked = |site: &SiteDesc| sea(64).with_site(site, &mut |_| ()).unwrap();
    let outline = [(400.0, -50.0), (500.0, -50.0), (450.0, 50.0)].map(DVec2::from);
    let course = [450.0, 60.0].map(|x| RiverPoint::new(dvec2(x, 0.0), 10.0));
    let inland =
        beach(1025).lake(Lake::new(18.0, outline.to_vec())).river(River::spline(course.to_vec()));
    let (open, sites) = (sea(64), [("bed", baked(&beach(1025))), ("inland", baked(&inland))]);
    for query in QUERIES {
        let open = Baseline::new("open water", POINTS, query_loop(query, &open));
        for (label, sea) in &sites {
            runner.run(&format!("{label}/{query}"), POINTS, &[&open], query_loop(query, sea));
        }
    }
    runner.report("a point");

    // The largest takes too long for criterion's hundred samples.
    println!("\nBaking, the quickest of three:");
    let mut first = None;
    for side in [512, 1024, 2048, 4096] {
        let (site, nodes) = (beach(side), (side * side) as f64);
        let once = |_| {
            let start = Instant::now();
            black_box(baked(&site));
            start.elapsed().as_secs_f64()
        };
        let seconds = (0..3).map(once).fold(f64::MAX, f64::min);
        let (each, ratio) =
            (seconds / nodes * 1e9, seconds / nodes / *first.get_or_insert(seconds / nodes));
        println!("{side}²: {seconds:.3} s, {each:.0} ns a node, {ratio:.2}× the first's");
    }
}
