//! Random wakes, splashes and placed waves.

use super::Generator;
use crate::GRAVITY;
use crate::disturbance::{Calm, Event, GreatWave, Splash, Wake};
use crate::settings::Declared;
use alloc::vec::Vec;
use glam::DVec2;

impl Generator {
    /// Up to 60 events of every kind, most of which disturb a square of this side in metres round
    /// `centre` at a time in seconds.
    pub fn events(&mut self, centre: DVec2, side: f64, time: f64) -> Vec<Event> {
        self.list([1, 60], |random| {
            let (position, size) = (random.spot(centre, side), side * random.magnitude(0.01, 0.5));
            let unit = libm::sqrt(size / GRAVITY);
            match random.count([0, 9]) {
                0 => {
                    let mut calm = Calm::new(position, (2.0 * size).clamp(1.0, 5000.0));
                    (calm.scale, calm.edge) =
                        (random.uniform(0.0, 1.0), random.magnitude(0.01, 1.0));
                    calm.start = random.option(0.5, |random| time - random.uniform(0.0, 9.0));
                    calm.into()
                }
                1 => {
                    let wavelength = (2.0 * size).clamp(1.0, 1000.0);
                    let height = (wavelength * random.uniform(0.0, 0.083)).min(40.0);
                    let wave = GreatWave::new(position, time + random.signed(8.0 * unit), height);
                    wave.wavelength(wavelength).direction(random.uniform(0.0, 360.0)).into()
                }
                2 | 3 => {
                    let radius = (0.3 * size).clamp(0.02, 50.0);
                    let splash =
                        Splash::new(position, time - unit * random.magnitude(0.1, 30.0), radius);
                    splash.depth(random.signed(radius.min(10.0))).into()
                }
                _ => random.wake(position, size.clamp(0.2, 490.0), time).into(),
            }
        })
    }

    fn wake(&mut self, position: DVec2, length: f64, time: f64) -> Wake {
        let speed = self.magnitude(0.14, 9.0) * libm::sqrt(GRAVITY * length);
        let (beam, draft) =
            (length * self.magnitude(0.05, 2.0), length * self.magnitude(0.01, 0.5));
        Wake {
            position,
            time: time - self.magnitude(1.0, 20.0) * length / speed,
            direction: self.uniform(0.0, 360.0),
            speed,
            duration: self.magnitude(0.1, 2.0) * length / speed,
            length,
            beam,
            draft,
            volume: (0.5 * length * beam * draft).min(1e8),
            ..Wake::blank()
        }
    }
}
