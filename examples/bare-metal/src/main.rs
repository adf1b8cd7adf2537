//! Drives the three rams of a motion platform from a sea, on a Cortex-M4F with no allocator.
//!
//! `cargo build --release -p example-bare-metal --target thumbv7em-none-eabihf`
//!
//! On a desktop it prints the first second instead.

#![cfg_attr(target_os = "none", no_std, no_main)]

use wave_core::glam::dvec2;
use wave_core::{Error, Sea, Wave};

/// Gives `send` each ram's height in metres, a hundred times for each second of the sea's time.
fn drive(ticks: u32, mut send: impl FnMut([f64; 3])) -> Result<(), Error> {
    let swell = Wave::new(60.0).amplitude(0.8);
    let chop = Wave::new(9.0).amplitude(0.15).direction(40.0);
    let sea = Sea::from_waves(&[swell, chop], 0.0, None)?;
    let rams = [dvec2(2.0, 0.0), dvec2(-1.0, 1.5), dvec2(-1.0, -1.5)];
    for tick in 0..ticks {
        let surface = sea.at(f64::from(tick) / 100.0)?;
        send(rams.map(|ram| surface.height(ram)));
    }
    Ok(())
}

#[cfg(target_os = "none")]
#[cortex_m_rt::entry]
fn main() -> ! {
    use panic_halt as _;
    loop {
        // A real board waits for its timer here, and writes to its rams.
        _ = drive(u32::MAX, |heights| _ = core::hint::black_box(heights));
    }
}

#[cfg(not(target_os = "none"))]
fn main() -> Result<(), Error> {
    drive(100, |heights| println!("{heights:?}"))
}
