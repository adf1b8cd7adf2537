//! Baking a coast in stages, and saving it.

use super::*;
use crate::probe;
use wave_core::site::Bake;
use wave_core::{ErrorKind, Physics, shader};

fn island() -> SiteDesc {
    map(120.0, |p| (p.length() - 40.0) / 10.0).coast_cell(8.0).tides(-0.5, 0.5)
}

fn texels(sea: &Sea) -> &[[i32; 4]] {
    shader::texels(sea.site().unwrap())
}

#[test]
fn threads_give_the_same_bits_and_progress_only_rises() {
    let (desc, mut reports) = (jonswap(1.0, 7.0, 20.0), vec![]);
    let alone =
        Sea::new(&desc).unwrap().with_site(&island(), &mut |done| reports.push(done)).unwrap();
    assert!(
        reports.len() > 96
            && reports.is_sorted()
            && reports[0] == 0.0
            && reports[reports.len() - 1] == 1.0
    );

    let mut bake = Bake::new(Sea::new(&desc).unwrap(), &island(), &mut |_| ()).unwrap();
    assert_eq!(bake.tasks().len(), 96);
    std::thread::scope(|scope| {
        // Some are left for `finish`.
        for share in bake.tasks()[5..].chunks_mut(31) {
            scope.spawn(|| share.iter_mut().rev().for_each(|task| task.run()));
        }
    });
    assert!(texels(&bake.finish(&mut |_| ())) == texels(&alone));
}

#[test]
fn a_saved_bake_loads_to_the_same_bits() {
    let sea = baked(&jonswap(1.0, 7.0, 20.0), &island());
    let mut bytes = sea.to_baked_bytes();
    // 31 nodes a side and a margin of 16; one plane, and 13 for each level.
    assert_eq!(bytes.len() - sea.to_bytes().len(), 20 + 63 * 63 * 27 * 16);
    let loaded = Sea::from_bytes(&bytes).unwrap();
    assert!(texels(&loaded) == texels(&sea));
    assert_eq!((loaded.hash(), probe(&loaded, 3.0)), (sea.hash(), probe(&sea, 3.0)));
    let with_bake = |desc: SeaDesc, site| Sea::new(&desc).unwrap().with_baked_site(&site, &bytes);
    let other_waves = with_bake(jonswap(2.0, 11.0, 20.0), island()).unwrap();
    assert!(texels(&other_waves) == texels(&baked(&jonswap(2.0, 11.0, 20.0), &island())));
    for stale in
        [with_bake(calm().level(0.1), island()), with_bake(calm(), island().tides(-0.5, 0.4))]
    {
        assert_eq!(stale.unwrap_err().field(), "bake");
    }
    *bytes.iter_mut().nth_back(1000).unwrap() ^= 1;
    assert_eq!(Sea::from_bytes(&bytes).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn only_a_bed_that_the_sea_covers_under_physics_2_is_a_coast() {
    let has_coast =
        |desc: SeaDesc, depth: f64| baked(&desc, &map(20.0, |_| depth)).site().unwrap().has_coast();
    assert_eq!(
        [
            has_coast(calm(), 3.0),
            has_coast(calm(), -3.0),
            has_coast(calm().physics(Physics::V1), 3.0)
        ],
        [true, false, false]
    );
    let refusal =
        Sea::new(&calm()).unwrap().with_site(&map(100.0, |_| 3.0).coast_cell(0.1), &mut |_| ());
    assert!(refusal.unwrap_err().to_string().starts_with("coast_cell must be wide enough"));
}
