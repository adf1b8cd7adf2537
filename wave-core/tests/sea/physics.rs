//! Versions of the physics, and the version of saved bytes that each gets.

use crate::{calm, samples, scatter, seeded};
use proptest::prelude::*;
use wave_core::float::{Hull, HullDesc};
use wave_core::glam::{DVec2, DVec3};
use wave_core::mesh::Solid;
use wave_core::site::{Lake, SiteDesc, Surf};
use wave_core::{Change, ErrorKind, Physics, Sea, SeaDesc, Spectrum, Wave, Wind, strategy};

fn breeze(physics: Physics) -> Sea {
    Sea::new(&SeaDesc::from_wind(6.0).physics(physics)).unwrap()
}

/// Ends a record with the checksum that the manual describes: FNV-1a, then SplitMix64's mixer.
fn sealed(record: &[u8]) -> Vec<u8> {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    let mut sum = record.iter().fold(0xCBF2_9CE4_8422_2325, step);
    sum = (sum ^ (sum >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    sum = (sum ^ (sum >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    [record, &(sum ^ (sum >> 31)).to_le_bytes()].concat()
}

/// A version 2 record's sections, each with its tag and length.
fn sections(bytes: &[u8]) -> Vec<&[u8]> {
    let mut rest = &bytes[6..bytes.len() - 8];
    let next = || {
        let length = u64::from_le_bytes(rest.get(4..12)?.try_into().unwrap());
        rest.split_off(..12 + length as usize)
    };
    std::iter::from_fn(next).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn steady_deep_water_is_the_same_under_physics_2_and_is_saved_as_version_2(
        desc in strategy::desc(),
        time in strategy::time(),
        centre in strategy::point(),
    ) {
        let mut desc = desc;
        desc.depth = None;
        let first = Sea::new(&desc).unwrap();
        let second = Sea::new(&desc.physics(Physics::V2));
        prop_assume!(!second.as_ref().is_err_and(|error| error.field() == "velocity"));
        let second = second.unwrap();
        let saved = second.to_bytes();
        prop_assert_eq!((&first.to_bytes()[4..6], &saved[4..6]), (&[1, 0][..], &[2, 0][..]));
        prop_assert_ne!(first.hash(), second.hash());

        let loaded = Sea::from_bytes(&saved).unwrap();
        prop_assert_eq!((loaded.physics(), loaded.hash()), (Physics::V2, second.hash()));
        prop_assert_eq!((loaded.desc(), loaded.to_bytes()), (second.desc(), saved));
        let probe = |sea: &Sea| samples(&sea.at(time).unwrap(), &scatter(centre, 500.0, 8));
        prop_assert_eq!(probe(&loaded), probe(&first));
    }
}

#[test]
fn a_sea_defaults_to_physics_1_and_a_hull_to_2() {
    assert_eq!(Sea::new(&SeaDesc::default()).unwrap().physics(), Physics::V1);
    assert_eq!(Sea::from_waves(&[], 0.0, None).unwrap().physics(), Physics::V1);
    let cube = Solid::cuboid(DVec3::ONE).unwrap();
    let physics = |desc: HullDesc| Hull::new(&cube, &desc).unwrap().physics();
    assert_eq!(physics(HullDesc::default()), Physics::V2);
    assert_eq!(physics(HullDesc::default().physics(Physics::V1)), Physics::V1);
    assert_eq!(Physics::from_number(3).unwrap_err().to_string(), "physics must be 1 or 2, got 3");
}

#[test]
fn a_change_takes_the_physics_of_the_sea_that_it_is_given_to() {
    let gale = |physics| Change::new(SeaDesc::from_wind(18.0).physics(physics), 5.0, 10.0);
    for own in [Physics::V1, Physics::V2] {
        let mut expected = breeze(own);
        expected.apply(&gale(own)).unwrap();
        let mut sea = breeze(own);
        for other in [Physics::V2, Physics::V1] {
            let message = Change::from_bytes(&gale(other).to_bytes()).unwrap();
            assert_eq!(message, gale(other));
            sea.apply(&message).unwrap();
            assert_eq!((sea.desc().physics, sea.to_bytes()), (own, expected.to_bytes()));
        }
    }
}

#[test]
fn version_2_refuses_what_it_does_not_know() {
    let site = SiteDesc::default().surf(Surf::new(0.5).reach(30.0));
    let saved = breeze(Physics::V2).with_site(&site, &mut |_| ()).unwrap().to_bytes();
    let [physics, weather, site] = sections(&saved)[..] else { panic!("not three sections") };
    assert_eq!([physics, weather, site].map(|section| &section[..4]), [b"PHYS", b"WTHR", b"SITE"]);
    let load = |parts: &[&[u8]]| {
        Sea::from_bytes(&sealed(&parts.concat())).map(|sea| sea.to_bytes()).map_err(|e| e.kind())
    };
    let header = &saved[..6];
    assert_eq!(load(&[header, physics, weather, site]), Ok(saved.clone()));

    let unknown = &[&b"TIDE"[..], &[0; 8]].concat()[..];
    let numbered = |number: u32| [&physics[..12], &number.to_le_bytes()].concat();
    for newer in [
        &[header, physics, weather, site, unknown][..],
        &[header, physics, unknown, weather],
        &[header, &numbered(3), weather],
        &[b"TSEA\x03\x00", physics, weather],
    ] {
        assert_eq!(load(newer), Err(ErrorKind::NewerVersion));
    }
    for damaged in [
        &[header, weather][..],
        &[header, physics],
        &[header, &numbered(1), weather],
        &[header, physics, site, weather],
        &[header, physics, weather, weather],
        &[header, physics, &weather[..weather.len() - 1]],
        &[header, physics, b"WTHR", &[0xFF; 8]],
    ] {
        assert_eq!(load(damaged), Err(ErrorKind::Damaged));
    }
}

#[test]
fn physics_1_refuses_each_setting_of_2_by_name() {
    let measured = Spectrum::moments(vec![0.1, 0.2], vec![1.0; 2], vec![[0.0, 0.5, 0.0, 0.2]; 2]);
    for (desc, field) in [
        (calm().current(DVec2::X), "current"),
        (calm().density(1000.0), "density"),
        (calm().repeat(60.0), "repeat"),
        (calm().wind(Wind::new().gusts(0.1)), "wind"),
        (calm().wave(Wave::with_period(5.0).amplitude(0.1)), "period"),
        (calm().spectrum(measured), "directions"),
    ] {
        Sea::new(&desc).unwrap();
        let change = Change::new(desc.physics(Physics::V1), 0.0, 1.0);
        assert_eq!(Sea::new(&change.target).unwrap_err().field(), field);
        // Its message keeps the setting, whatever physics the target named.
        let message = Change::from_bytes(&change.to_bytes()).unwrap();
        assert_eq!(message.target, change.target.physics(Physics::V2));
        assert_eq!(breeze(Physics::V1).apply(&message).unwrap_err().field(), field);
    }
}

#[test]
fn a_saved_sea_can_name_its_site_by_hash() {
    let site =
        |level| SiteDesc::default().lake(Lake::new(level, vec![DVec2::ZERO, DVec2::X, DVec2::Y]));
    let baked = |physics, level| breeze(physics).with_site(&site(level), &mut |_| ()).unwrap();
    let (mut server, map) = (baked(Physics::V2, 2.0), baked(Physics::V2, 2.0));
    server.apply(&Change::new(SeaDesc::from_wind(12.0), 3.0, 10.0)).unwrap();
    let bytes = server.to_bytes_without_site().unwrap();
    assert!(bytes.len() < 400, "{}", bytes.len());
    let joiner = Sea::from_bytes_with_site_of(&bytes, &map).unwrap();
    assert_eq!((joiner.hash(), joiner.to_bytes()), (server.hash(), server.to_bytes()));
    assert!(std::ptr::eq(joiner.site().unwrap(), map.site().unwrap()));

    for other in [baked(Physics::V2, 2.5), baked(Physics::V1, 2.0), breeze(Physics::V2)] {
        assert_eq!(Sea::from_bytes_with_site_of(&bytes, &other).unwrap_err().field(), "site");
    }
    assert_eq!(Sea::from_bytes(&bytes).unwrap_err().field(), "site");
    assert_eq!(baked(Physics::V1, 2.0).to_bytes_without_site().unwrap_err().field(), "site");
    // A shared site takes the physics of the sea that it is given to.
    let shared = breeze(Physics::V2).with_site_of(&baked(Physics::V1, 2.0)).unwrap();
    assert_eq!(shared.hash(), map.hash());
}
