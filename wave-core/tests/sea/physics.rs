//! Versions of the physics, and the version of saved bytes that each gets.

use crate::{samples, seeded};
use proptest::prelude::*;
use wave_core::float::{Hull, HullDesc};
use wave_core::glam::DVec3;
use wave_core::mesh::Solid;
use wave_core::site::{SiteDesc, Surf};
use wave_core::{Change, ErrorKind, Physics, Sea, SeaDesc, strategy};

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
    fn physics_2_has_the_water_of_1_and_is_saved_as_version_2(
        mut case in prop_oneof![strategy::case(8), strategy::site_case(8)]
    ) {
        // Under physics 2, noise counts as waves.
        case.site.iter_mut().for_each(|site| site.noise = None);
        let first = case.sea().unwrap();
        case.desc.physics = Physics::V2;
        let second = case.sea().unwrap();
        let saved = second.to_bytes();
        prop_assert_eq!((&first.to_bytes()[4..6], &saved[4..6]), (&[1, 0][..], &[2, 0][..]));
        prop_assert_ne!(first.hash(), second.hash());

        let loaded = Sea::from_bytes(&saved).unwrap();
        prop_assert_eq!((loaded.physics(), loaded.hash()), (Physics::V2, second.hash()));
        prop_assert_eq!((loaded.desc(), loaded.to_bytes()), (second.desc(), saved));
        let probe = |sea: &Sea| samples(&case.surface(sea).unwrap(), &case.points);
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
