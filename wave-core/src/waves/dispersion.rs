//! How a wave's frequency follows from its length and the depth: ω² = g·k·tanh(k·depth).
//!
//! A `depth` of `None` is deep water. Arguments must be positive and finite.

use crate::GRAVITY;

/// Angular frequency in rad/s, of a wave number in rad/m.
pub fn angular_frequency(wave_number: f64, depth: Option<f64>) -> f64 {
    libm::sqrt(GRAVITY * wave_number * depth.map_or(1.0, |depth| libm::tanh(wave_number * depth)))
}

/// Wave number in rad/m, of an angular frequency in rad/s.
pub fn wave_number(angular_frequency: f64, depth: Option<f64>) -> f64 {
    let deep = angular_frequency * angular_frequency / GRAVITY;
    let Some(depth) = depth else { return deep };
    // Newton's method on x·tanh x = y. Eckart's start is within 5%, so four steps suffice.
    let y = deep * depth;
    let mut x = y / libm::sqrt(libm::tanh(y));
    for _ in 0..4 {
        let tanh = libm::tanh(x);
        x -= (x * tanh - y) / (tanh + x * (1.0 - tanh * tanh));
    }
    x / depth
}

/// Speed in m/s at which the energy of waves of this wave number travels.
pub fn group_speed(wave_number: f64, depth: Option<f64>) -> f64 {
    // 2kh / sinh 2kh, which is 0 where the sinh overflows.
    let shallow = depth.map_or(0.0, |depth| {
        let twice = 2.0 * wave_number * depth;
        twice / libm::sinh(twice)
    });
    0.5 * (1.0 + shallow) * angular_frequency(wave_number, depth) / wave_number
}
