//! The surface in plain f64: the oracle that the kernel is tested against.

use crate::error::check;
use crate::{Component, Error, Sample, SeaDesc, Surface, limits};
use alloc::vec::Vec;
use glam::{DMat2, DVec2, DVec3, Vec3Swizzles};

/// The sea at one time in f64, for those who want precision over parity. It is far slower than a
/// [`Surface`], and no GPU reproduces its bits. Points must be finite.
#[derive(Clone, Debug)]
pub struct Precise {
    waves: Vec<Component>,
    level: f64,
    time: f64,
}

/// Sums at a rest point.
#[derive(Clone, Copy)]
struct Local {
    offset: DVec3,
    velocity: DVec3,
    slope: DVec2,
    jacobian: DMat2,
    /// The function whose gradient is the sideways offset.
    potential: f64,
}

impl Local {
    fn least_stretch(&self) -> f64 {
        let DMat2 { x_axis: x, y_axis: z } = self.jacobian;
        0.5 * (x.x + z.y) - libm::hypot(0.5 * (x.x - z.y), x.y)
    }
}

impl Precise {
    /// The waves of a surface as evaluated: snapped, budgeted and blended, but not filtered.
    pub fn new(surface: &Surface<'_>) -> Self {
        Self { waves: surface.waves().collect(), level: surface.level(), time: surface.time() }
    }

    /// The waves of a description as written, at a time in seconds: not snapped, and not budgeted.
    pub fn as_written(desc: &SeaDesc, time: f64) -> Result<Self, Error> {
        let waves = crate::written::all_waves(desc)?
            .iter()
            .map(|wave| wave.component(desc.depth))
            .collect();
        Ok(Self { waves, level: desc.level, time: check("time", time, limits::TIME, "s")? })
    }

    /// How far the water at a rest point has moved, in metres. `y` is measured from the level.
    pub fn displacement(&self, rest: DVec2) -> DVec3 {
        self.local(rest).offset
    }

    /// The smaller of the two horizontal stretches at a rest point: 1 on flat water, 0 at a cusp
    /// and negative inside a fold.
    pub fn least_stretch(&self, rest: DVec2) -> f64 {
        self.local(rest).least_stretch()
    }

    /// The water's height at a world point, in metres.
    pub fn height(&self, point: DVec2) -> f64 {
        self.sample(point).position.y
    }

    /// Position, normal, velocity and crest factor of the water at a rest point.
    pub fn sample_rest(&self, rest: DVec2) -> Sample {
        let local = self.local(rest);
        let Local { offset, velocity, slope, jacobian, .. } = local;
        let along_x = DVec3::new(jacobian.x_axis.x, slope.x, jacobian.x_axis.y);
        let along_z = DVec3::new(jacobian.y_axis.x, slope.y, jacobian.y_axis.y);
        let cross = along_z.cross(along_x);
        Sample {
            position: DVec3::new(rest.x, self.level, rest.y) + offset,
            rest,
            normal: cross.with_y(cross.y.max(1e-9)).normalize(),
            velocity,
            crest: (1.0 - cross.y).clamp(0.0, 1.0),
            folded: local.least_stretch() <= 0.0,
            wet: true,
            residual: 0.0,
        }
    }

    /// Height, normal, velocity and crest factor at a world point. In a fold it answers from an
    /// upright sheet, and does not report the fold.
    pub fn sample(&self, point: DVec2) -> Sample {
        // The rest point minimises |back|²/2 + potential, so a line search cannot go astray.
        let cost = |back: DVec2, local: &Local| 0.5 * back.length_squared() + local.potential;
        let (mut back, mut local) = (DVec2::ZERO, self.local(point));
        for _ in 0..100 {
            let miss = back + local.offset.xz();
            let boost = DMat2::IDENTITY * (1e-3 - local.least_stretch()).max(0.0);
            let full = -((local.jacobian + boost).inverse() * miss);
            let better = (0..40)
                .map(|halvings| back + full * libm::exp2(-f64::from(halvings)))
                .find_map(|next| {
                    let there = self.local(point + next);
                    // Near the answer the cost is lost in rounding, but the miss is not.
                    let closer = (next + there.offset.xz()).length() < 0.5 * miss.length();
                    (closer || cost(next, &there) < cost(back, &local)).then_some((next, there))
                });
            let Some(next) = better else { break };
            (back, local) = next;
            if full.length() < 1e-12 + 4.0 * f64::EPSILON * point.length() {
                break;
            }
        }
        let sample = self.sample_rest(point + back);
        Sample {
            position: DVec3::new(point.x, sample.position.y, point.y),
            residual: (back + local.offset.xz()).abs().max_element(),
            ..sample
        }
    }

    fn local(&self, rest: DVec2) -> Local {
        let (offset, velocity) = (DVec3::ZERO, DVec3::ZERO);
        let mut sum = Local {
            offset,
            velocity,
            slope: DVec2::ZERO,
            jacobian: DMat2::IDENTITY,
            potential: 0.0,
        };
        for wave in &self.waves {
            let (k, number) = (wave.wave_vector, wave.wave_number());
            let (sin, cos) = libm::sincos(k.dot(rest) - wave.omega * self.time + wave.phase);
            let vector = |sideways: f64, up: f64| {
                DVec3::new(k.x / number * sideways, up, k.y / number * sideways)
            };
            sum.offset += vector(-wave.horizontal * sin, wave.amplitude * cos + wave.lift);
            sum.velocity += vector(wave.horizontal * cos, wave.amplitude * sin) * wave.omega
                + vector(-wave.horizontal_rate * sin, wave.amplitude_rate * cos + wave.lift_rate);
            sum.slope -= k * (wave.amplitude * sin);
            sum.jacobian -= DMat2::from_cols(k * k.x, k * k.y) * (wave.horizontal * cos / number);
            sum.potential += wave.horizontal * cos / number;
        }
        sum
    }
}
