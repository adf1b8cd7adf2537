//! Saved seas and worlds, changes of weather, and events. An input is a record without its checksum.

use crate::mutation::{self, Rng, mix};
use crate::properties::{accepted, check_sea, check_world};
use crate::scene;
use std::sync::LazyLock;
use wave_core::disturbance::Event;
use wave_core::glam::DVec2;
use wave_core::site::{FlowMap, Noise, River, SiteDesc};
use wave_core::world::World;
use wave_core::{Change, Physics, Sea, SeaDesc, Spectrum, Wave};
use wave_io::body::Simulation;

/// A scene's world after a few seconds, with every kind of event, and its sea.
static AFLOAT: LazyLock<(World, Sea)> = LazyLock::new(|| {
    let scene = scene::own().find(|scene| !scene.lines.is_empty()).unwrap();
    let sea = scene.build_sea(&mut |_| ()).unwrap();
    let mut afloat = Simulation::new(&scene, &sea, 10.0, 0.1).unwrap();
    afloat.advance_to(&sea, 12.0).unwrap();
    (afloat.world().clone(), sea)
});

/// What loads answers queries, takes more weather, and is saved as the same sea.
pub fn check(input: &[u8]) -> bool {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    let bytes =
        [input, &mix(input.iter().fold(0xCBF2_9CE4_8422_2325, step)).to_le_bytes()].concat();
    let (mut world, sea) = (AFLOAT.0.clone(), &AFLOAT.1);
    let heard = Event::from_bytes(&bytes).and_then(|event| world.disturbances_mut().add(event));
    if accepted(heard).or_else(|| accepted(world.restore(&bytes))).is_some() {
        check_world(world, sea, &mut Rng::from_input(input));
        return true;
    }
    let loaded = match accepted(Change::from_bytes(&bytes)) {
        Some(change) => {
            assert_eq!(change.to_bytes(), bytes);
            changed(Sea::new(&breeze()).unwrap(), &change)
        }
        None => accepted(Sea::from_bytes(&bytes)),
    };
    let Some(mut sea) = loaded else { return false };

    // The times at which something happens are among the record's own numbers.
    let (rng, numbers) = (&mut Rng::from_input(input), mutation::doubles(input));
    let [early, late] = [0.0, 0.4].map(|on| rng.pick(&numbers).map_or(0.0, |pair| pair.1) + on);
    check_sea(&sea, early, rng);
    if sea.site().is_none() || rng.below(4) == 0 {
        let mut next = breeze().level(sea.level());
        next.depth = sea.depth();
        sea = changed(sea.clone(), &Change::new(next, early, 3.0)).unwrap_or(sea);
        accepted(sea.forget_before(early.min(late)));
        assert_eq!(Sea::from_bytes(&sea.to_bytes()).unwrap().hash(), sea.hash());
    }
    check_sea(&sea, late, rng);
    true
}

/// A change that is refused leaves the sea alone.
fn changed(mut sea: Sea, change: &Change) -> Option<Sea> {
    let before = sea.hash();
    let applied = accepted(sea.apply(change));
    assert!(applied.is_some() || sea.hash() == before);
    applied.map(|()| sea)
}

fn breeze() -> SeaDesc {
    SeaDesc::default().spectrum(Spectrum::wind(5.0, Some(4e4)).waves(4))
}

/// The scenes' seas, a flow map, weather that is part way through several changes, and a world.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut seas = Vec::from_iter(scene::own().map(|scene| scene.build_sea(&mut |_| ()).unwrap()));
    // Generated noise is too large a record.
    seas.retain(|sea| sea.site().is_none_or(|site| site.desc().noise.is_none()));

    let (origin, extent) = (DVec2::splat(-9.0), DVec2::splat(18.0));
    let flow = FlowMap::new([2, 2], vec![[1.0, 0.5]; 4], origin, extent, Some(1.5), 1.2).unwrap();
    let noise = Noise::new(2, vec![0.5, -1.0, 1.0, 0.1], 30.0, 0.2, DVec2::ONE);
    let site = SiteDesc::default().river(River::flow(flow)).noise(noise).cell(2.0);
    let mut sea = Sea::new(&breeze()).unwrap();
    seas.push(sea.clone().with_site(&site, &mut |_| ()).unwrap());

    let mut records = Vec::new();
    for index in 1..7 {
        let wave = Wave::new(7.0 * f64::from(index)).amplitude(0.3).steepness(0.2).speed(3.0);
        let target = SeaDesc::default().wave(wave).spectrum(Spectrum::jonswap(2.0, 7.0).waves(3));
        let change = Change::new(target, f64::from(index), 9.0);
        sea.apply(&change).unwrap();
        records.push(change.to_bytes());
    }
    records.truncate(1);
    seas.push(sea.clone());
    sea.forget_before(4.5).unwrap();
    // A message, and a sea with weather and a site, in version 2.
    let mut later = Sea::new(&breeze().physics(Physics::V2)).unwrap();
    let change = Change::new(later.desc().clone().seed(1), 1.0, 9.0);
    later.apply(&change).unwrap();
    records.push(change.to_bytes());
    // One whose past holds a hurried blend and a waiting one, with a current and measured directions.
    let buoy = Spectrum::moments(vec![0.1, 0.2], vec![2.0, 1.0], vec![[10.0, 0.8, 20.0, 0.5]; 2]);
    let mut hurried = later.clone();
    let target = later.desc().clone().spectrum(buoy.waves(4)).current([1.0, -0.5].into());
    hurried.apply(&Change::new(target, 3.0, 4.0)).unwrap();
    hurried.forget_before(4.0).unwrap();
    seas.push(hurried);
    seas.push(later.with_site(&site, &mut |_| ()).unwrap());
    records.extend(seas.iter().chain([&sea]).map(Sea::to_bytes));
    let coasts = seas.iter().filter(|sea| sea.site().is_some_and(|site| site.has_coast()));
    records.extend(coasts.map(Sea::to_baked_bytes).min_by_key(Vec::len));
    records.extend(AFLOAT.0.disturbances().events().take(6).map(Event::to_bytes));
    records.push(AFLOAT.0.to_bytes());
    records.iter_mut().for_each(|record| record.truncate(record.len() - 8));
    records
}

/// Changes a number.
pub fn mutate(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    mutation::binary(input, rng)
}
