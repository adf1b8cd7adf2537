//! A long run of the stepper.

use wave_core::{Change, SeaDesc, Spectrum};
use wave_io::Scene;
use wave_io::body::Simulation;

/// A boat that circles and a raft of probes, over a bed.
const SCENE: &str = "format = 1
bed = { height = -4, extent = [200, 200], size = [9, 9] }
body = [{ model = 'boat', throttle = 0.5, rudder = 1, hull.triangles = 24 }, { box = [2, 1, 2], hull.probes = 4 }]";

#[test]
fn an_hour_in_changing_weather_holds_no_more_memory_than_a_minute() {
    let scene = Scene::parse(SCENE, "").unwrap();
    let mut sea = scene.build_sea(&mut |_| ()).unwrap();
    let mut afloat = Simulation::new(&scene, &sea, 0.0, 0.1).unwrap();
    let mut run = |seconds: std::ops::Range<u32>| {
        for start in seconds.step_by(10).map(f64::from) {
            let spectrum = Spectrum::jonswap(0.5, 4.0).waves(8).direction(start);
            sea.apply(&Change::new(SeaDesc::default().spectrum(spectrum), start, 15.0)).unwrap();
            sea.forget_before(start).unwrap();
            let steps =
                allocation_counter::measure(|| afloat.advance_to(&sea, start + 10.0).unwrap());
            assert!(start == 0.0 || steps.count_total == 0, "{steps:?} at {start} s");
        }
    };
    run(0..60);
    assert_eq!(allocation_counter::measure(|| run(60..3600)).bytes_current, 0);
    assert!(afloat.time() >= 3600.0);
}
