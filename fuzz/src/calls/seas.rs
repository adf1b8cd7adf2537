//! Calls that make, change and describe seas.

use super::outcome::{checked_output, checked_value, handle, list, ok};
use super::{Arguments, Host};
use std::ptr;
use trochoid::Record;
use trochoid::geometry::*;
use trochoid::places::*;
use trochoid::sea::*;
use trochoid::site::*;
use trochoid::status::wave_status;
use trochoid::surf::*;
use trochoid::waves::*;
use trochoid::weather::*;

fn waves(args: &mut Arguments) -> Vec<wave_wave> {
    args.several(0..3, |args, _| wave_wave {
        wavelength: args.number(12.0),
        amplitude: args.number(0.2),
        steepness: args.optional(0.0),
        speed: args.optional(3.0),
        direction: args.number(30.0),
        phase: args.number(10.0),
        ..wave_wave::init()
    })
}

/// Lends `call` a description, with the arrays that it points to.
fn with_desc<T>(args: &mut Arguments, call: impl FnOnce(&wave_sea_desc) -> T) -> T {
    let (waves, table) = (waves(args), [0.06, 0.2, 3.0, 0.5].map(|usual| args.number(usual)));
    let rows = [0.01, 0.5, 0.02, 0.2, 90.0, 0.6, 80.0, 0.4].map(|usual| args.number(usual));
    let is_later = args.choice(2) == 1;
    let mut spectra = args.several(0..2, |args, _| wave_spectrum {
        kind: args.choice(if is_later { 7 } else { 5 }),
        wave_count: args.count(3) as u32,
        height: args.number(1.0),
        period: args.number(5.0),
        gamma: args.number(2.0),
        wind_speed: args.number(6.0),
        fetch: args.optional(4e4),
        spread: args.number(30.0),
        choppiness: args.number(1.0),
        frequency: table.as_ptr(),
        density: rows.as_ptr(),
        directions: table[2..].as_ptr(),
        direction_count: 2,
        moments: rows.as_ptr(),
        row_count: 2,
        ..wave_spectrum::init()
    });
    // Measured directions have their own spread.
    for measured in spectra.iter_mut().filter(|spectrum| spectrum.kind >= 5) {
        measured.spread = wave_spectrum::init().spread;
    }
    let mut desc: wave_sea_desc = args.record();
    if is_later {
        (desc.physics, desc.current, desc.gusts) = (2, args.vec2([0.5, -1.0]), args.number(0.1));
        (desc.repeat, desc.mean_wind_speed) = (args.optional(60.0), args.optional(9.0));
        if args.below(3) == 0 {
            (desc.tide_height, desc.tide_amplitude) = (args.number(0.1), args.number(0.2));
            (desc.tide_period, desc.tide_phase) = (args.number(60.0), args.number(30.0));
        }
    }
    call(&wave_sea_desc {
        level: args.number(0.0),
        depth: if args.rarely() { args.optional(9.0) } else { 30.0 },
        waves: if args.rarely() { ptr::null() } else { waves.as_ptr() },
        wave_count: waves.len(),
        spectra: spectra.as_ptr(),
        spectrum_count: spectra.len(),
        ..desc
    })
}

fn grid(args: &mut Arguments) -> wave_grid {
    let [columns, rows] = [(); 2].map(|()| args.choice(2).min(2) as usize + 2);
    wave_grid { columns, rows, origin: args.vec2([-20.0; 2]), extent: args.vec2([40.0; 2]) }
}

impl Host<'_> {
    fn hash(&self) -> Option<u64> {
        // SAFETY: the handle is live or null.
        checked_value(0, |hash| wave_sea_hash(unsafe { self.sea.as_ref() }, hash))
    }

    /// A change that is refused leaves the sea alone.
    fn edit(&mut self, call: impl FnOnce(&mut Arguments, *mut wave_sea) -> wave_status) {
        let before = self.hash();
        assert!(ok(call(&mut self.args, self.sea)) || self.hash() == before);
    }

    fn replace_sea(&mut self, sea: Option<*mut wave_sea>) {
        if let Some(sea) = sea {
            self.destroy(1);
            (self.other, self.sea) = (self.sea, sea);
        }
    }

    pub fn create_sea(&mut self) {
        let axes = self.axes.as_ref();
        let sea = with_desc(&mut self.args, |desc| {
            // SAFETY: the description's arrays are as long as it says.
            handle(|sea| unsafe { wave_sea_create(desc, axes, sea) })
        });
        self.replace_sea(sea);
    }

    pub fn copy_sea(&mut self) {
        let (args, axes) = (&mut self.args, self.axes.as_ref());
        // SAFETY: the handle is live or null, and each array is as long as is said.
        let copy = unsafe {
            let sea = self.sea.as_ref();
            let save = [wave_sea_to_bytes, trochoid::coast::wave_sea_to_baked_bytes][args.below(2)];
            match list(args, 0, |bytes, capacity, count| save(sea, bytes, capacity, count)) {
                Some(bytes) => Some(
                    handle(|copy| wave_sea_from_bytes(bytes.as_ptr(), bytes.len(), axes, copy))
                        .unwrap(),
                ),
                None => handle(|copy| wave_sea_clone(sea, copy)),
            }
        };
        let before = self.hash();
        self.replace_sea(copy);
        assert_eq!(self.hash(), before);
    }

    pub fn change_weather(&mut self) {
        let other = self.other;
        self.edit(|args, sea| {
            let (way, start) = (args.below(5), args.below(20) as f64);
            let change = wave_change {
                start: args.number(start),
                duration: args.number(4.0),
                ..args.record()
            };
            // SAFETY: the handles are live or null, and each array is as long as is said.
            unsafe {
                match way {
                    0 => wave_sea_forget_before(sea, change.start),
                    1 => wave_sea_share_site(sea, other.as_ref()),
                    2 => {
                        let change = wave_change { target_sea: other, ..change };
                        let encode = |bytes, capacity, count: super::outcome::Out<usize>| {
                            wave_sea_encode_change(sea.as_ref(), &change, bytes, capacity, count)
                        };
                        let message = list(args, 0, encode).unwrap_or_default();
                        wave_sea_apply_message(sea, message.as_ptr(), message.len())
                    }
                    _ => with_desc(args, |target| {
                        wave_sea_change(sea, &wave_change { target, ..change })
                    }),
                }
            }
        });
    }

    pub fn set_site(&mut self) {
        self.edit(|args, sea| {
            let (parts, grid, waves) = (args.below(32), grid(args), waves(args));
            let has = |part: usize| parts >> part & 1;
            let heights = [-6.0, -1.0, 2.0, 3.0].map(|usual| args.number(usual) as f32).repeat(8);
            let values = [args.number(0.5) as f32, -0.3].repeat(16);
            let surf = wave_surf {
                strength: args.number(1.0),
                period: args.optional(6.0),
                reach: args.optional(20.0),
                ..args.record()
            };
            let corners = [[5.0, -9.0], [19.0, 0.0], [5.0, 9.0]].map(|usual| args.vec2(usual));
            let lake = wave_lake {
                level: args.number(0.5),
                outline: wave_points {
                    first: corners.as_ptr().cast(),
                    count: 3,
                    stride: 0,
                    format: WAVE_DOUBLE2,
                },
                depth: args.optional(2.0),
                waves: waves.as_ptr(),
                wave_count: waves.len(),
                ..args.record()
            };
            let points = args.several(2..4, |args, index| wave_river_point {
                position: args.vec2([12.0 * index - 12.0, 3.0]),
                width: args.number(12.0),
                level: args.number(4.0 - 1.5 * index),
                speed: args.optional(2.0),
                depth: args.optional(1.0),
                ..wave_river_point::init()
            });
            let flow = wave_flow_map {
                grid,
                velocities: values.as_ptr(),
                level: args.optional(2.0),
                depth: args.number(1.0),
                ..wave_flow_map::init()
            };
            let river = wave_river { carve: args.choice(2), ..wave_river::init() };
            let river = match has(0) {
                0 => wave_river { points: points.as_ptr(), point_count: points.len(), ..river },
                _ => wave_river { flow_map: &flow, ..river },
            };
            let noise = wave_noise {
                values: values.as_ptr(),
                side: grid.rows,
                tile: args.number(30.0),
                amplitude: args.number(0.2),
                velocity: args.vec2([1.0, -2.0]),
                ..wave_noise::init()
            };
            let site = wave_site_desc {
                grid: [wave_grid::default(), grid][has(1)],
                heights: [ptr::null(), heights.as_ptr()][has(1)],
                surf: &surf,
                lakes: &lake,
                lake_count: has(2),
                rivers: &river,
                river_count: has(3),
                noise: [ptr::null(), &raw const noise][has(4)],
                cell: args.number(4.0),
                edge: args.choice(2),
                ..args.record()
            };
            let site = match args.below(3) {
                0 => wave_site_desc {
                    coast_cell: args.optional(12.0),
                    coast_period: args.number(9.0),
                    low_tide: args.optional(-0.4),
                    high_tide: args.optional(0.4),
                    ..site
                },
                _ => site,
            };
            // SAFETY: the handle is live or null, and no grid has more than 16 places.
            unsafe { wave_sea_set_site(sea, &site) }
        });
    }

    pub fn describe_sea(&mut self) {
        let args = &mut self.args;
        // SAFETY: the handle is live or null, and each array is as long as is said.
        unsafe {
            let sea = self.sea.as_ref();
            checked_output(args.record(), |desc| wave_sea_describe(sea, desc));
            checked_output(args.record(), |info| wave_sea_describe_site(sea, info));
            list(args, Record::init(), |items, capacity, count| {
                wave_sea_listed_waves(sea, items, capacity, count)
            });
            list(args, Record::init(), |items, capacity, count| {
                wave_sea_spectra(sea, items, capacity, count)
            });
            list(args, Record::init(), |items, capacity, count| {
                wave_sea_basins(sea, items, capacity, count)
            });
            list(args, Record::init(), |items, capacity, count| {
                wave_sea_falls(sea, items, capacity, count)
            });
        }
        for convert in [wave_period_of, wave_group_speed_of, wave_wavelength_of] {
            checked_value(0.0, |out| convert(args.number(9.0), args.optional(20.0), out));
        }
    }
}
