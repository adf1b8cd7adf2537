//! The sea's queries on one thread, against the plain loop and float SIMD.

mod float_simd;

use benches::{Plain, Race, TIME, points, sea};
use float_simd::FloatSimd;
use std::hint::black_box;
use wave_core::glam::{DVec2, DVec3, Vec3};
use wave_core::{Change, Sample, SeaDesc, Simd, Surface, Water};

const POINTS: usize = 4096;

const PLAIN_DISPLACEMENT: &str = "plain/displacement";
const PLAIN_HEIGHT: &str = "plain/height";
const FLOAT_SIMD: &str = "float_simd/displacement";

/// A race that remembers what each benchmark is to be compared with.
struct Lineup {
    race: Race,
    rows: Vec<(String, &'static [&'static str])>,
}

impl Lineup {
    fn run<T>(
        &mut self,
        name: &str,
        baselines: &'static [&str],
        items: usize,
        work: impl FnMut() -> T,
    ) {
        self.race.run(name, items, work);
        self.rows.push((name.into(), baselines));
    }

    /// Times a query of one point, called for each of `points`.
    fn each<P: Copy, T>(
        &mut self,
        name: &str,
        baselines: &'static [&str],
        points: &[P],
        query: impl Fn(P) -> T,
    ) {
        self.run(name, baselines, points.len(), || {
            points.iter().for_each(|&point| drop(black_box(query(point))));
        });
    }
}

fn baselines(lineup: &mut Lineup, surface: &Surface<'_>, points: &[DVec2]) {
    let plain = Plain::new(surface);
    let narrow: Vec<_> = points.iter().map(|point| point.as_vec2()).collect();
    let float_simd = FloatSimd::new(&plain);
    let axes = [0, 1].map(|axis| narrow.iter().map(|point| point[axis]).collect());
    let mut out = [(); 3].map(|()| vec![0.0; points.len()]);

    // A baseline counts only if it works out the same sea.
    float_simd.displacement_into(&axes, &mut out);
    for (index, &point) in points.iter().enumerate() {
        let expected = surface.displacement(point).as_vec3();
        assert!(expected.distance(plain.displacement(narrow[index])) < 2e-3);
        assert!(expected.distance(Vec3::from(out.each_ref().map(|axis| axis[index]))) < 2e-3);
        assert!((surface.height(point) as f32 - plain.height(narrow[index])).abs() < 0.1);
    }

    lineup.each(PLAIN_DISPLACEMENT, &[], &narrow, |point| plain.displacement(point));
    lineup.each(PLAIN_HEIGHT, &[], &narrow, |point| plain.height(point));
    lineup.run(FLOAT_SIMD, &[PLAIN_DISPLACEMENT], points.len(), || {
        float_simd.displacement_into(&axes, black_box(&mut out));
    });
}

/// The three queries that every instruction set and every size of sea is measured by.
fn headline(
    lineup: &mut Lineup,
    label: &str,
    compared: bool,
    surface: &Surface<'_>,
    points: &[DVec2],
) {
    let n = points.len();
    let (mut offsets, mut heights) = (vec![DVec3::ZERO; n], vec![0.0; n]);
    let [for_offsets, for_heights]: [&[&str]; 2] =
        if compared { [&[PLAIN_DISPLACEMENT, FLOAT_SIMD], &[PLAIN_HEIGHT]] } else { [&[], &[]] };
    lineup.run(&format!("{label}/displacement_into"), for_offsets, n, || {
        surface.displacement_into(points, black_box(&mut offsets))
    });
    lineup.run(&format!("{label}/height_into"), for_heights, n, || {
        surface.height_into(points, black_box(&mut heights))
    });
    lineup.each(&format!("{label}/height"), for_heights, points, |point| surface.height(point));
}

fn other_queries(lineup: &mut Lineup, surface: &Surface<'_>, points: &[DVec2]) {
    let n = points.len();
    let (mut samples, mut water) = (vec![Sample::default(); n], vec![Water::default(); n]);
    let below: Vec<_> = points.iter().map(|point| DVec3::new(point.x, -1.0, point.y)).collect();
    lineup.each("query/displacement", &[PLAIN_DISPLACEMENT], points, |p| surface.displacement(p));
    lineup.each("query/sample", &[PLAIN_HEIGHT], points, |point| surface.sample(point));
    lineup.run("query/sample_into", &[PLAIN_HEIGHT], n, || {
        surface.sample_into(points, black_box(&mut samples))
    });
    lineup.run("query/sample_rest_into", &[PLAIN_DISPLACEMENT], n, || {
        surface.sample_rest_into(points, black_box(&mut samples))
    });
    lineup.run("query/water_into", &[PLAIN_HEIGHT], n, || {
        surface.water_into(&below, black_box(&mut water))
    });
}

fn surfaces(lineup: &mut Lineup) {
    let mut changing = sea(64);
    changing.apply(&Change::new(SeaDesc::from_wind(18.0), 0.0, 2.0 * TIME)).unwrap();
    for (name, sea) in [("at/steady", sea(64)), ("at/changing", changing)] {
        lineup.run(name, &[], 1, || {
            black_box(&sea.at(black_box(TIME)));
        });
    }
}

fn main() {
    let mut lineup = Lineup { race: Race::from_args(), rows: Vec::new() };
    let (usual, points) = (sea(64), points(POINTS));
    let surface = usual.at(TIME).unwrap();
    baselines(&mut lineup, &surface, &points);
    for simd in Simd::available() {
        headline(&mut lineup, simd.name(), true, &surface.clone().with_simd(simd), &points);
    }
    other_queries(&mut lineup, &surface, &points);
    for waves in [16, 256] {
        let label = format!("{waves}_waves");
        headline(&mut lineup, &label, false, &sea(waves).at(TIME).unwrap(), &points);
    }
    surfaces(&mut lineup);

    println!("\nTime for a point (for a call of `at`), and speed over each baseline's:");
    for (name, baselines) in &lineup.rows {
        lineup.race.report(name, baselines);
    }
}
