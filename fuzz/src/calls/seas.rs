//! Calls that make, change and describe seas.

use super::outcome::{got, handle, into, list, ok};
use super::{Host, Tape};
use std::ptr;
use trochoid::Record;
use trochoid::geometry::*;
use trochoid::places::*;
use trochoid::sea::*;
use trochoid::site::*;
use trochoid::status::wave_status;
use trochoid::waves::*;
use trochoid::weather::*;

fn waves(tape: &mut Tape) -> Vec<wave_wave> {
    tape.several(0..3, |tape, _| wave_wave {
        wavelength: tape.number(12.0),
        amplitude: tape.number(0.2),
        steepness: tape.optional(0.0),
        speed: tape.optional(3.0),
        direction: tape.number(30.0),
        phase: tape.number(10.0),
        ..wave_wave::init()
    })
}

/// Lends `call` a description, with the arrays that it points to.
fn with_desc<T>(tape: &mut Tape, call: impl FnOnce(&wave_sea_desc) -> T) -> T {
    let (waves, table) = (waves(tape), [0.06, 0.2, 3.0, 0.5].map(|usual| tape.number(usual)));
    let spectra = tape.several(0..2, |tape, _| wave_spectrum {
        kind: tape.choice(5),
        wave_count: tape.count(3) as u32,
        height: tape.number(1.0),
        period: tape.number(5.0),
        gamma: tape.number(2.0),
        wind_speed: tape.number(6.0),
        fetch: tape.optional(4e4),
        spread: tape.number(30.0),
        choppiness: tape.number(1.0),
        frequency: table.as_ptr(),
        density: table[2..].as_ptr(),
        row_count: 2,
        ..wave_spectrum::init()
    });
    call(&wave_sea_desc {
        level: tape.number(0.0),
        depth: if tape.rarely() { tape.optional(9.0) } else { 30.0 },
        waves: if tape.rarely() { ptr::null() } else { waves.as_ptr() },
        wave_count: waves.len(),
        spectra: spectra.as_ptr(),
        spectrum_count: spectra.len(),
        ..tape.record()
    })
}

fn grid(tape: &mut Tape) -> wave_grid {
    let [columns, rows] = [(); 2].map(|()| tape.choice(2).min(2) as usize + 2);
    wave_grid { columns, rows, origin: tape.vec2([-20.0; 2]), extent: tape.vec2([40.0; 2]) }
}

impl Host<'_> {
    fn hash(&self) -> Option<u64> {
        // SAFETY: the handle is live or null.
        got(0, |hash| wave_sea_hash(unsafe { self.sea.as_ref() }, hash))
    }

    /// A change that is refused leaves the sea alone.
    fn edit(&mut self, call: impl FnOnce(&mut Tape, *mut wave_sea) -> wave_status) {
        let before = self.hash();
        assert!(ok(call(&mut self.tape, self.sea)) || self.hash() == before);
    }

    fn adopt(&mut self, sea: Option<*mut wave_sea>) {
        if let Some(sea) = sea {
            self.destroy(1);
            (self.other, self.sea) = (self.sea, sea);
        }
    }

    pub fn create_sea(&mut self) {
        let axes = self.axes.as_ref();
        let sea = with_desc(&mut self.tape, |desc| {
            // SAFETY: the description's arrays are as long as it says.
            handle(|sea| unsafe { wave_sea_create(desc, axes, sea) })
        });
        self.adopt(sea);
    }

    pub fn copy_sea(&mut self) {
        let (tape, axes) = (&mut self.tape, self.axes.as_ref());
        // SAFETY: the handle is live or null, and each array is as long as is said.
        let copy = unsafe {
            let sea = self.sea.as_ref();
            match list(tape, 0, |bytes, room, count| wave_sea_to_bytes(sea, bytes, room, count)) {
                Some(bytes) => Some(
                    handle(|copy| wave_sea_from_bytes(bytes.as_ptr(), bytes.len(), axes, copy))
                        .unwrap(),
                ),
                None => handle(|copy| wave_sea_clone(sea, copy)),
            }
        };
        let before = self.hash();
        self.adopt(copy);
        assert_eq!(self.hash(), before);
    }

    pub fn change_weather(&mut self) {
        let other = self.other;
        self.edit(|tape, sea| {
            let (way, start) = (tape.below(5), tape.below(20) as f64);
            let change = wave_change {
                start: tape.number(start),
                duration: tape.number(4.0),
                ..tape.record()
            };
            // SAFETY: the handles are live or null, and each array is as long as is said.
            unsafe {
                match way {
                    0 => wave_sea_forget_before(sea, change.start),
                    1 => wave_sea_share_site(sea, other.as_ref()),
                    2 => {
                        let change = wave_change { target_sea: other, ..change };
                        let encode = |bytes, room, count: super::outcome::Out<usize>| {
                            wave_sea_encode_change(sea.as_ref(), &change, bytes, room, count)
                        };
                        let message = list(tape, 0, encode).unwrap_or_default();
                        wave_sea_apply_message(sea, message.as_ptr(), message.len())
                    }
                    _ => with_desc(tape, |target| {
                        wave_sea_change(sea, &wave_change { target, ..change })
                    }),
                }
            }
        });
    }

    pub fn set_site(&mut self) {
        self.edit(|tape, sea| {
            let (parts, grid, waves) = (tape.below(32), grid(tape), waves(tape));
            let has = |part: usize| parts >> part & 1;
            let heights = [-6.0, -1.0, 2.0, 3.0].map(|usual| tape.number(usual) as f32).repeat(8);
            let values = [tape.number(0.5) as f32, -0.3].repeat(16);
            let surf = wave_surf {
                strength: tape.number(1.0),
                period: tape.optional(6.0),
                reach: tape.optional(20.0),
                ..tape.record()
            };
            let corners = [[5.0, -9.0], [19.0, 0.0], [5.0, 9.0]].map(|usual| tape.vec2(usual));
            let lake = wave_lake {
                level: tape.number(0.5),
                outline: wave_points {
                    first: corners.as_ptr().cast(),
                    count: 3,
                    stride: 0,
                    format: WAVE_DOUBLE2,
                },
                depth: tape.optional(2.0),
                waves: waves.as_ptr(),
                wave_count: waves.len(),
                ..tape.record()
            };
            let points = tape.several(2..4, |tape, index| wave_river_point {
                position: tape.vec2([12.0 * index - 12.0, 3.0]),
                width: tape.number(12.0),
                level: tape.number(4.0 - 1.5 * index),
                speed: tape.optional(2.0),
                depth: tape.optional(1.0),
                ..wave_river_point::init()
            });
            let flow = wave_flow_map {
                grid,
                velocities: values.as_ptr(),
                level: tape.optional(2.0),
                depth: tape.number(1.0),
                ..wave_flow_map::init()
            };
            let river = wave_river { carve: tape.choice(2), ..wave_river::init() };
            let river = match has(0) {
                0 => wave_river { points: points.as_ptr(), point_count: points.len(), ..river },
                _ => wave_river { flow_map: &flow, ..river },
            };
            let noise = wave_noise {
                values: values.as_ptr(),
                side: grid.rows,
                tile: tape.number(30.0),
                amplitude: tape.number(0.2),
                velocity: tape.vec2([1.0, -2.0]),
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
                cell: tape.number(4.0),
                edge: tape.choice(2),
                ..tape.record()
            };
            // SAFETY: the handle is live or null, and no grid has more than 16 places.
            unsafe { wave_sea_set_site(sea, &site) }
        });
    }

    pub fn describe_sea(&mut self) {
        let tape = &mut self.tape;
        // SAFETY: the handle is live or null, and each array is as long as is said.
        unsafe {
            let sea = self.sea.as_ref();
            into(tape.record(), |desc| wave_sea_describe(sea, desc));
            into(tape.record(), |info| wave_sea_describe_site(sea, info));
            list(tape, Record::init(), |all, room, count| {
                wave_sea_listed_waves(sea, all, room, count)
            });
            list(tape, Record::init(), |all, room, count| wave_sea_spectra(sea, all, room, count));
            list(tape, Record::init(), |all, room, count| wave_sea_basins(sea, all, room, count));
            list(tape, Record::init(), |all, room, count| wave_sea_falls(sea, all, room, count));
        }
        for convert in [wave_period_of, wave_group_speed_of, wave_wavelength_of] {
            got(0.0, |out| convert(tape.number(9.0), tape.optional(20.0), out));
        }
    }
}
