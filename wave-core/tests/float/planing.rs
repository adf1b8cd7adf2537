//! Prismatic hulls, against Savitsky's method.

use crate::resistance::ittc;
use crate::*;
use wave_core::glam::dvec3;

/// Beam, deadrise in degrees, mass, and the centre of mass's distance from the transom.
#[derive(Clone, Copy, Debug)]
struct Prism(f64, f64, f64, f64);

impl Prism {
    fn body(self) -> Body {
        let Self(beam, deadrise, mass, centre) = self;
        let (chine, length) = (0.5 * beam * deadrise.to_radians().tan(), 2.7 * centre);
        let section = [
            (0.0, 0.0),
            (chine, 0.5),
            (chine + 0.3 * beam, 0.5),
            (chine + 0.3 * beam, -0.5),
            (chine, -0.5),
        ];
        let vertices = [0.0, length].map(|x| section.map(|(y, z)| dvec3(x, y, z * beam)));
        let ends = (1..4).flat_map(|i| [[0, i, i + 1], [5, i + 5, i + 6]]);
        let sides =
            (0..5).flat_map(|i| [[i, (i + 1) % 5, i + 5], [(i + 1) % 5, (i + 1) % 5 + 5, i + 5]]);
        let mut desc = HullDesc::default();
        // The method leaves out the air.
        desc.coefficients.windage = 0.0;
        let hull =
            Hull::new(&solid_of(vertices.concat(), ends.chain(sides).collect()), &desc).unwrap();
        let mut body = afloat(hull, Weight::Mass(mass));
        body.mass.centre = dvec3(centre, 0.22 * beam, 0.0);
        body
    }

    /// The trim in degrees and the drag, where every force passes through the centre of mass.
    fn savitsky(self, speed: f64) -> [f64; 2] {
        let Self(beam, deadrise, mass, centre) = self;
        let root = |f: &dyn Fn(f64) -> f64| {
            (1..50).fold(10.0, |x, halving| x - f(x).signum() * 10.0 / 2_f64.powi(halving))
        };
        let (froude_squared, load) =
            (speed * speed / (G * beam), mass * G / (0.5 * RHO * (speed * beam).powi(2)));
        let flat = root(&|flat| flat - 0.0065 * deadrise * flat.powf(0.6) - load);
        let ratio = root(&|ratio| {
            ratio * beam * (0.75 - 1.0 / (5.21 * froude_squared / (ratio * ratio) + 2.39)) - centre
        });
        let trim = (flat / (0.012 * ratio.sqrt() + 0.0055 * ratio.powf(2.5) / froude_squared))
            .powf(1.0 / 1.1);
        let (tan, cos) = (trim.to_radians().tan(), trim.to_radians().cos());
        let bottom = speed * (1.0 - 0.012 * trim.powf(1.1) / (ratio.sqrt() * cos)).sqrt();
        let area = ratio * beam * beam / deadrise.to_radians().cos();
        [
            trim,
            mass * G * tan + 0.5 * RHO * bottom * bottom * area * ittc(bottom, ratio * beam) / cos,
        ]
    }
}

/// Tows a body from its centre of mass, and gives its trim, its drag and the share of its weight that
/// it displaces.
pub fn tow(mut body: Body, speed: f64, step: f64) -> [f64; 3] {
    let (sea, mut scratch) = (calm(), Scratch::default());
    let (surface, mut load) = (sea.at(0.0).unwrap(), Load::default());
    for count in 0..(20.0 / step) as u32 {
        body.state.velocity.x = speed * (f64::from(count) * step / 5.0).min(1.0);
        body.input.force.x = -load.force.x;
        load = body.step(&surface, step, &mut scratch).unwrap();
    }
    [trim_and_heel(&body)[0], -load.force.x, RHO * load.displaced_volume / body.mass.mass]
}

#[test]
fn trim_and_drag_are_savitskys() {
    // The third is the example in Savitsky's paper.
    let prisms = [
        Prism(1.8, 17.0, 900.0, 1.9),
        Prism(2.4, 22.0, 3500.0, 3.2),
        Prism(4.27, 10.0, 27_200.0, 8.84),
        Prism(1.2, 0.0, 300.0, 1.5),
    ];
    let (mut trims, mut drags) = (Vec::new(), Vec::new());
    for prism in prisms {
        let body = prism.body();
        // The method holds for trims over 2°.
        for speed in [1.5, 2.0, 3.0, 4.0]
            .map(|froude| froude * (G * prism.0).sqrt())
            .into_iter()
            .filter(|&speed| prism.savitsky(speed)[0] > 2.0)
        {
            let ([trim, drag, _], expected) =
                (tow(body.clone(), speed, 1.0 / 60.0), prism.savitsky(speed));
            println!("{prism:?} at {speed:.1} m/s: {trim:.2}° and {drag:.0} N, for {expected:.2?}");
            trims.push(trim - expected[0]);
            drags.push(drag / expected[1] - 1.0);
        }
    }
    assert_worst("trim, degrees", trims, 0.1);
    assert_worst("drag, relative", drags, 0.05);
}

#[test]
fn a_speedboat_climbs_a_hump_and_then_rises_and_flattens() {
    let boat = afloat(hull(&reference_solid("speedboat")), Weight::Mass(900.0));
    let [slow, hump, fast] = [2.0, 6.0, 15.0].map(|speed| tow(boat.clone(), speed, 1.0 / 60.0));
    assert!(hump[0] > slow[0] + 2.0 && hump[0] > fast[0] + 1.0, "{slow:?} {hump:?} {fast:?}");
    assert!(hump[1] / 36.0 > 2.0 * fast[1] / 225.0 && slow[2] > 0.95 && fast[2] < 0.45, "{fast:?}");
}
