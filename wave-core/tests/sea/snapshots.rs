//! Owned surfaces.

use crate::{samples, scatter};
use std::sync::Arc;
use wave_core::glam::dvec2;
use wave_core::site::{Basin, Lake, SiteDesc};
use wave_core::{Change, Physics, Sea, SeaDesc, Snapshot, Wave};

fn sea() -> Sea {
    let sea = Sea::new(&SeaDesc::from_wind(9.0).physics(Physics::V2)).unwrap();
    let shore = [(-20.0, -20.0), (20.0, -20.0), (20.0, 20.0), (-20.0, 20.0)];
    let lake = Lake::new(5.0, shore.map(Into::into).to_vec()).wave(Wave::new(4.0).amplitude(0.1));
    sea.with_site(&SiteDesc::default().lake(lake), &mut |_| ()).unwrap()
}

#[test]
fn a_snapshot_answers_as_its_surface_with_its_filter_and_basin() {
    let (sea, points) = (sea(), scatter(dvec2(0.0, 0.0), 100.0, 200));
    let whole = sea.at(7.0).unwrap();
    let filtered = whole.clone().without_waves_below(20.0).unwrap();
    let [lake, open] = [Basin::Lake(0), Basin::Sea].map(|basin| whole.within(basin).unwrap());
    let both = filtered.within(Basin::Sea).unwrap();
    for surface in [whole, filtered, lake, open, both] {
        let snapshot = surface.snapshot();
        assert_eq!(samples(snapshot.surface(), &points), samples(&surface, &points));
        assert_eq!(snapshot.surface().basin(), surface.basin());
    }
}

#[test]
fn a_snapshot_outlives_its_sea_on_another_thread_and_ignores_later_changes() {
    let (mut sea, points) = (sea(), scatter(dvec2(0.0, 0.0), 100.0, 200));
    let before = samples(&sea.at(50.0).unwrap(), &points);
    let snapshots =
        [sea.at(50.0).unwrap().snapshot(), Snapshot::new(Arc::new(sea.clone()), 50.0).unwrap()];
    sea.apply(&Change::new(SeaDesc::from_wind(20.0), 0.0, 10.0)).unwrap();
    assert_ne!(samples(&sea.at(50.0).unwrap(), &points), before);
    drop(sea);
    for snapshot in snapshots {
        let points = points.clone();
        let job = std::thread::spawn(move || samples(snapshot.surface(), &points));
        assert_eq!(job.join().unwrap(), before);
    }
    assert!(Snapshot::new(Arc::new(self::sea()), f64::NAN).is_err());
}
