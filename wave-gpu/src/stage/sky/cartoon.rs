//! The cartoon sky: gradients for night, dusk, sunset and day.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use super::{ClearSky, smoothstep};

/// Linear RGB of the horizon under the sun, the horizon opposite, the low sky, the zenith, and a
/// sunlit white surface.
type Palette = [Vec3; 5];

const NIGHT: Palette = [
    vec3(0.035, 0.07, 0.19),
    vec3(0.035, 0.07, 0.19),
    vec3(0.014, 0.03, 0.12),
    vec3(0.005, 0.012, 0.06),
    Vec3::ZERO,
];
const DUSK: Palette = [
    vec3(0.30, 0.13, 0.22),
    vec3(0.07, 0.08, 0.22),
    vec3(0.04, 0.05, 0.19),
    vec3(0.01, 0.02, 0.09),
    vec3(0.10, 0.05, 0.10),
];
const SUNSET: Palette = [
    vec3(1.00, 0.55, 0.17),
    vec3(0.78, 0.40, 0.42),
    vec3(0.52, 0.25, 0.45),
    vec3(0.08, 0.12, 0.42),
    vec3(0.95, 0.48, 0.22),
];
const DAY: Palette = [
    vec3(0.66, 0.88, 0.93),
    vec3(0.52, 0.82, 0.93),
    vec3(0.17, 0.56, 0.92),
    vec3(0.04, 0.24, 0.78),
    vec3(0.98, 0.80, 0.52),
];

pub struct CartoonSky {
    colours: Palette,
    elevation: f32,
}

impl CartoonSky {
    /// For a sun `elevation` degrees up.
    pub fn new(elevation: f32) -> Self {
        let (dawn, day) = (smoothstep(-8.0, 1.0, elevation), smoothstep(5.0, 20.0, elevation));
        let dusk = smoothstep(-16.0, -7.0, elevation);
        let colours = std::array::from_fn(|i| {
            NIGHT[i].lerp(DUSK[i], dusk).lerp(SUNSET[i], dawn).lerp(DAY[i], day)
        });
        Self { colours, elevation }
    }
}

impl ClearSky for CartoonSky {
    fn radiance(&self, ray: Vec3) -> [Vec3; 2] {
        let [sunward, opposite, low, zenith, sun] = self.colours;
        let horizon = opposite.lerp(sunward, smoothstep(-0.3, 1.0, ray.x));
        let above = low.lerp(zenith, smoothstep(0.05, 0.65, ray.y));
        [above.lerp(horizon, (-9.0 * ray.y).exp()), 0.12 * sun]
    }

    fn sunlight(&self, height: f32) -> Vec3 {
        // The sun sets later at the clouds' height.
        PI * self.colours[4] * smoothstep(-1.0, 0.5, self.elevation + 6.0 * height)
    }
}
