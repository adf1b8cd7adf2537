//! The pinned world: a punt that tows a crate through every kind of disturbance.

use crate::bodies::{STEP, body, flotilla_2};
use wave_core::disturbance::{Calm, GreatWave, Splash};
use wave_core::float::{Hull, HullDesc, Weight};
use wave_core::glam::{DVec2, DVec3, dvec2, dvec3};
use wave_core::mesh::Solid;
use wave_core::world::{Behaviour, Line, World};
use wave_core::{Physics, Sample, Sea, SeaDesc, Simd, Spectrum};

pub fn all(simd: Simd) -> [(&'static str, u64); 2] {
    let desc = SeaDesc::default().physics(Physics::V2).spectrum(Spectrum::jonswap(0.5, 4.0));
    let sea = Sea::new(&desc.current(dvec2(0.25, 0.0)).seed(7)).unwrap();
    let hull = Hull::new(&Solid::cuboid(DVec3::ONE).unwrap(), &HullDesc::default()).unwrap();
    let mut towed = body(hull, Weight::Density(400.0), 2.0);
    towed.state.position.x = -8.0;

    let mut world = World::new(0.0).unwrap();
    world.add_body(0, flotilla_2().swap_remove(0), Behaviour::default()).unwrap();
    world.add_body(1, towed, Behaviour::default()).unwrap();
    let tow = Line::between((0, dvec3(-2.0, 0.0, 0.0)), (1, dvec3(0.5, 0.0, 0.0)), 2e4);
    world.set_line(0, tow).unwrap();
    let events = world.disturbances_mut();
    events.add(Splash::new(dvec2(10.0, 8.0), 9.0, 2.0)).unwrap();
    events.add(GreatWave::new(dvec2(20.0, 0.0), 8.0, 1.5).direction(120.0)).unwrap();
    events.add(Calm::new(DVec2::ZERO, 30.0).scale(0.25)).unwrap();
    (0..600).for_each(|_| world.step(&sea, STEP).unwrap());

    let place = |n: usize| dvec2((n % 10) as f64, (n / 10) as f64) * 5.0 - 10.0;
    let mut samples = [Sample::default(); 100];
    let surface = world.surface(&sea).unwrap().with_simd(simd);
    surface.sample_into(&std::array::from_fn::<_, 100, _>(place), &mut samples).unwrap();
    let vectors =
        samples.iter().flat_map(|sample| [sample.position, sample.normal, sample.velocity]);
    let numbers = vectors.flat_map(|vector| vector.to_array());
    [("world-2", world.hash()), ("disturbed-2", crate::hash(numbers.flat_map(f64::to_le_bytes)))]
}
