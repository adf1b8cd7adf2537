//! Calls that make surfaces and query them.

use super::Host;
use super::outcome::{checked_output, checked_value, handle, list, ok};
use trochoid::Record;
use trochoid::coast::*;
use trochoid::geometry::*;
use trochoid::places::*;
use trochoid::query::*;
use trochoid::shader::*;
use trochoid::surface::*;
use trochoid::wind::wave_surface_wind_at;

impl Host<'_> {
    pub fn move_surface(&mut self) {
        let args = &mut self.args;
        // SAFETY: the handles are live or null.
        let (sea, surface) = unsafe { (self.sea.as_ref(), self.surface.as_mut()) };
        match (args.below(4), args.number(10.0)) {
            (_, time) if surface.is_none() => {
                self.surface =
                    handle(|out| wave_surface_create(sea, time, out)).unwrap_or_default();
            }
            (0, wavelength) => _ = ok(wave_surface_drop_waves_below(surface, wavelength)),
            (1, _) => _ = ok(wave_surface_select_basin(surface, args.choice(3) as usize)),
            (_, time) => _ = ok(wave_surface_set(surface, sea, time)),
        }
    }

    pub fn describe_surface(&mut self) {
        let args = &mut self.args;
        let point = args.vec2([3.0, -5.0]);
        let words = [(); 16].map(|()| args.number(900.0) as i32);
        let count = args.count(16).min(16);
        // SAFETY: the handle is live or null, and each array is as long as is said.
        unsafe {
            let surface = self.surface.as_ref();
            checked_output(args.record(), |out| wave_surface_summary(surface, out));
            checked_output(args.record(), |out| wave_surface_shore_waves(surface, out));
            checked_output(args.record(), |out| wave_surface_anchor(surface, point, out));
            list(args, Record::init(), |items, capacity, count| {
                wave_surface_waves(surface, items, capacity, count)
            });
            for read in [wave_surface_read_sample, wave_surface_read_sample_rest] {
                checked_output(args.record(), |out| {
                    read(surface, point, words.as_ptr(), count, out)
                });
            }
        }
    }

    pub fn query_one(&mut self) {
        let args = &mut self.args;
        let (point, eye) = (args.vec2([6.0, -2.0]), args.vec3([-4.0, 3.0, 2.0]));
        let (direction, reach) = (args.vec3([1.0, -1.0, -1.0]), args.number(50.0));
        // SAFETY: the handle is live or null, and each output is one record.
        unsafe {
            let surface = self.surface.as_ref();
            let height = checked_value(0.0, |out| wave_surface_height(surface, point, out));
            assert!(height.is_none_or(f64::is_finite));
            checked_value(Default::default(), |out| wave_surface_displacement(surface, point, out));
            checked_output(args.record(), |out| wave_surface_sample(surface, point, out));
            checked_output(args.record(), |out| wave_surface_sample_rest(surface, point, out));
            checked_output(args.record(), |out| wave_surface_water(surface, direction, out));
            checked_output(args.record(), |out| wave_surface_breaker(surface, point, out));
            checked_output(args.record(), |out| wave_surface_local_waves(surface, point, out));
            checked_value(0.0, |out| wave_surface_tide(surface, out));
            let wind =
                checked_value(Default::default(), |out| wave_surface_wind_at(surface, eye, out));
            assert!(wind.is_none_or(|wind| (wind.x + wind.y + wind.z).is_finite()));
            let mut hit = args.record();
            checked_value(0.0, |distance| {
                wave_surface_cast_ray(surface, eye, direction, reach, distance, &mut hit)
            });
        }
    }

    /// In any format and at any stride, aligned or not.
    pub fn query_batch(&mut self) {
        let args = &mut self.args;
        let numbers = [3.0, -1.0, 7.0, 2.0].map(|usual| args.number(usual)).repeat(8);
        let points = wave_points {
            first: numbers.as_ptr().wrapping_byte_add(args.count(0).min(8)).cast(),
            count: args.below(4),
            stride: args.count(0).min(64),
            format: args.choice(4),
        };
        let (way, stride) = (args.below(9), 8 * args.count(0).min(3));
        // SAFETY: the handles are live or null, and each array has capacity for three at its stride.
        unsafe {
            let (sea, surface) = (self.sea.as_ref(), self.surface.as_ref());
            match way {
                0 => {
                    _ = checked_output([0.0; 9], |out| {
                        wave_surface_height_batch(surface, points, out.as_mut_ptr(), stride)
                    })
                }
                1 => {
                    _ = checked_output([Default::default(); 3], |out| {
                        wave_surface_displacement_batch(surface, points, out.as_mut_ptr(), stride)
                    })
                }
                2 => {
                    _ = checked_output([Record::init(); 3], |out| {
                        wave_surface_water_batch(surface, points, out.as_mut_ptr(), stride)
                    })
                }
                3 => {
                    _ = checked_output([Record::init(); 3], |out| {
                        wave_sea_place_batch(sea, points, out.as_mut_ptr(), stride)
                    })
                }
                8 => {
                    _ = checked_output([Record::init(); 3], |out| {
                        wave_surface_breaker_batch(surface, points, out.as_mut_ptr(), stride)
                    })
                }
                _ => {
                    let queries = [
                        wave_surface_sample_batch,
                        wave_surface_sample_rest_batch,
                        wave_surface_precise_batch,
                        wave_surface_precise_rest_batch,
                    ];
                    checked_output([Record::init(); 3], |out| {
                        queries[way - 4](surface, points, out.as_mut_ptr(), stride)
                    });
                }
            }
        }
    }
}
