//! Seas as bytes.

use crate::{samples, seeded};
use proptest::prelude::*;
use wave_core::{Change, Sea, SeaDesc, Wave, strategy};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_loaded_sea_has_the_same_bits_and_hash(case in prop_oneof![strategy::case(8), strategy::site_case(8)]) {
        let sea = case.sea().unwrap();
        let loaded = Sea::from_bytes(&sea.to_bytes()).unwrap();
        prop_assert_eq!((loaded.hash(), loaded.desc()), (sea.hash(), sea.desc()));
        let probe = |sea: &Sea| samples(&case.surface(sea).unwrap(), &case.points);
        prop_assert_eq!(probe(&loaded), probe(&sea));
    }
}

#[test]
fn any_damage_is_an_error() {
    let mut sea = Sea::new(&SeaDesc::from_wind(9.0).wave(Wave::new(5.0).steepness(0.1))).unwrap();
    let change = Change::new(SeaDesc::from_wind(3.0), 1.0, 2.0);
    let before = sea.hash();
    sea.apply(&change).unwrap();
    assert_ne!(sea.hash(), before);

    let bytes = sea.to_bytes();
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(Sea::from_bytes(&damaged).unwrap_err().field(), "bytes");
        assert!(Sea::from_bytes(&bytes[..bit / 8]).is_err());
    }
    assert!(Sea::from_bytes(&[&bytes[..], &[0]].concat()).is_err());
    assert_eq!(
        Sea::from_bytes(&change.to_bytes()).unwrap_err().to_string(),
        "bytes are not a saved sea"
    );
    assert_eq!(
        Change::from_bytes(&bytes).unwrap_err().to_string(),
        "bytes are not a change of weather"
    );
}
