//! The surface in plain f64: the oracle that the kernel is tested against.

use crate::disturbance::{Field, Sum};
use crate::error::check;
use crate::site::precise::{DIFFERENCE_STEP, PreciseSite, gradient};
use crate::site::{PreciseCoast, Site};
use crate::table::boxed;
use crate::{Component, Error, Sample, SeaDesc, Surface, limits};
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use glam::{DMat2, DVec2, DVec3, Vec3Swizzles};

/// The sea at one time in f64, for those who want precision over parity. It is far slower than a
/// [`Surface`], and no GPU reproduces its bits. On a site it reads the same baked maps. Points must
/// be finite.
#[derive(Clone, Debug)]
pub struct Precise {
    /// One for each basin, or just one that answers everywhere.
    sheets: Vec<Sheet>,
}

/// The surface of one basin.
#[derive(Clone, Debug)]
struct Sheet {
    waves: Vec<Component>,
    level: f64,
    depth: Option<f64>,
    /// The uniform current.
    current: DVec2,
    /// The tide's height and its rate. On a site its height is part of the elevation instead.
    tide: [f64; 2],
    time: f64,
    site: Option<PreciseSite>,
    field: Option<Arc<Field>>,
}

/// Sums at a rest point. The derivatives hold each wave's weight fixed.
#[derive(Clone, Copy)]
struct Local {
    offset: DVec3,
    velocity: DVec3,
    slope: DVec2,
    jacobian: DMat2,
    /// The function whose gradient is the sideways offset.
    potential: f64,
    /// The part of the height that is the waves' lift.
    lift: f64,
    /// On a coast, the crest factor that its waves would have, to first order.
    squeeze: f64,
}

impl Local {
    fn least_stretch(&self) -> f64 {
        let DMat2 { x_axis: x, y_axis: z } = self.jacobian;
        0.5 * (x.x + z.y) - libm::hypot(0.5 * (x.x - z.y), 0.5 * (x.y + z.x))
    }
}

impl Precise {
    /// The waves of a surface as evaluated: snapped, budgeted and blended, but not filtered. Its
    /// disturbances are added.
    pub fn new(surface: &Surface<'_>) -> Self {
        let field = surface.field.clone().filter(|field| !field.is_empty());
        let sheet = |surface: &Surface<'_>| Sheet {
            waves: surface.waves().collect(),
            level: surface.level,
            depth: surface.depth,
            current: surface.current(),
            tide: match (surface.within.unwrap_or(0), &surface.maps) {
                (0, None) => [surface.tide(), surface.time_and_tide().1[1]],
                (0, Some(_)) => [0.0, surface.time_and_tide().1[1]],
                _ => [0.0; 2],
            },
            time: surface.time,
            site: PreciseSite::new(surface),
            field: field.clone(),
        };
        let sheets = match surface.shared_site() {
            Some(site) => {
                let mut one = boxed(|| Surface::unset(surface.sea, surface.time));
                let each = |basin| one.select_basin(basin).map(|()| sheet(&one));
                site.basins().flat_map(each).collect()
            }
            None => vec![sheet(surface)],
        };
        Self { sheets }
    }

    /// The waves of a description as written, at a time in seconds: not snapped, and not budgeted.
    pub fn as_written(desc: &SeaDesc, time: f64) -> Result<Self, Error> {
        let SeaDesc { level, depth, current, .. } = *desc;
        let carried = |wave: Component| Component {
            omega: wave.omega + wave.wave_vector.dot(current),
            ..wave
        };
        let waves = crate::waves::checked::all_waves(desc)?;
        let waves = waves.iter().map(|wave| carried(wave.component(depth))).collect();
        let time = check("time", time, limits::TIME, "s")?;
        desc.tide.check()?;
        let tide = desc.tide.at(desc.repeat, time);
        Ok(Self {
            sheets: vec![Sheet {
                waves,
                level,
                depth,
                current,
                tide,
                time,
                site: None,
                field: None,
            }],
        })
    }

    fn sheet(&self, point: DVec2) -> &Sheet {
        let shared = self.sheets[0].site.as_ref().filter(|_| self.sheets.len() > 1);
        &self.sheets[shared.map_or(0, |shared| shared.site.index_at(point).into())]
    }

    /// How far the water at a rest point has moved, in metres. `y` is measured from the level.
    pub fn displacement(&self, rest: DVec2) -> DVec3 {
        let sheet = self.sheet(rest);
        sheet.offset(rest) + DVec3::Y * (sheet.level - self.sheets[0].level)
    }

    /// The smaller of the two horizontal stretches at a rest point: 1 on flat water, 0 at a cusp
    /// and negative inside a fold.
    pub fn least_stretch(&self, rest: DVec2) -> f64 {
        self.sheet(rest).whole(rest).least_stretch()
    }

    /// The water's height at a world point, in metres; where it is dry, the bed's.
    pub fn height(&self, point: DVec2) -> f64 {
        self.sample(point).position.y
    }

    /// Position, normal, velocity and crest factor of the water at a rest point.
    pub fn sample_rest(&self, rest: DVec2) -> Sample {
        self.sheet(rest).sample_rest(rest)
    }

    /// Height, normal, velocity and crest factor at a world point. In a fold it answers from an
    /// upright sheet, and does not report the fold.
    pub fn sample(&self, point: DVec2) -> Sample {
        self.sheet(point).sample(point)
    }
}

impl Sheet {
    fn offset(&self, rest: DVec2) -> DVec3 {
        let offset = self.refracted(rest).offset;
        let world = rest + offset.xz();
        let height = self.undisturbed_height(world, offset.y);
        let Some(sum) = self.disturbance(world, 0.0) else { return offset.with_y(height) };
        offset.with_y(height - sum.calm * (height - self.still(world)) + sum.height)
    }

    /// The height over the level at a world point, where the waves' own is `waves`.
    fn undisturbed_height(&self, world: DVec2, waves: f64) -> f64 {
        waves + self.site.as_ref().map_or(0.0, |site| site.elevation(world, 0.0))
    }

    /// Still water's height over the level.
    fn still(&self, world: DVec2) -> f64 {
        self.site.as_ref().map_or(self.tide[0], |site| site.level(world, 0.0) - self.level)
    }

    fn disturbance(&self, world: DVec2, delay: f64) -> Option<Sum> {
        let (field, mut sum) = (self.field.as_ref()?, Sum::default());
        let (basin, depth) =
            self.site.as_ref().map_or((0, self.depth.unwrap_or(f64::MAX)), |site| {
                (site.site.index_at(world), site.effective_depth(world))
            });
        field.terms.iter().for_each(|term| term.add((world, basin, depth), delay, &mut sum));
        Some(Sum { calm: sum.calm.min(1.0), ..sum })
    }

    fn coast(&self, rest: DVec2) -> Option<(&Site, &PreciseCoast)> {
        let site = self.site.as_ref()?;
        Some((&site.site, site.coast.as_ref().filter(|coast| coast.covers(rest))?))
    }

    /// [`Sheet::local`] with the height and the squeeze of a coast's waves, where there is one.
    fn refracted(&self, rest: DVec2) -> Local {
        let local = self.local(rest);
        let Some((site, coast)) = self.coast(rest) else { return local };
        let waves = coast.waves(site, &self.waves, rest, 0.0);
        Local {
            offset: local.offset.with_y(waves.height + local.lift),
            squeeze: waves.squeeze,
            ..local
        }
    }

    /// [`Sheet::local`] with all that a site and disturbances add, whose derivatives are central
    /// differences.
    fn whole(&self, rest: DVec2) -> Local {
        let local = self.refracted(rest);
        if self.site.is_none() && self.field.is_none() {
            return local;
        }
        let [x, z] = DVec2::AXES.map(|axis| {
            (self.offset(rest + axis * DIFFERENCE_STEP)
                - self.offset(rest - axis * DIFFERENCE_STEP))
                / (2.0 * DIFFERENCE_STEP)
        });
        let (world, mut velocity, mut current) =
            (rest + local.offset.xz(), local.velocity, self.current);
        let rate = |of: &dyn Fn(f64) -> f64| {
            (of(DIFFERENCE_STEP) - of(-DIFFERENCE_STEP)) / (2.0 * DIFFERENCE_STEP)
        };
        if let Some((site, coast)) = self.coast(rest) {
            // The flow crosses the rest points, whose own water moves only sideways.
            let at = |rest, delay| coast.waves(site, &self.waves, rest, delay);
            let flow = at(rest, 0.0).flow;
            let jacobian = DMat2::IDENTITY + DMat2::from_cols(x.xz(), z.xz());
            let across =
                self.current + jacobian.inverse_or_zero() * (flow + self.current - velocity.xz());
            let climb = rate(&|delay| at(rest + across * delay, delay).height) + self.tide[1];
            velocity = DVec3::new(flow.x + self.current.x, climb, flow.y + self.current.y);
        }
        if let Some(site) = &self.site {
            current += site.current(world);
            let flow = velocity.xz() + site.current(world) + site.surge(world);
            let climb = rate(&|delay| site.elevation(world, delay))
                + flow.dot(gradient(world, |point| site.elevation(point, 0.0)));
            velocity = DVec3::new(flow.x, velocity.y + climb, flow.y);
        }
        if let Some(sum) = self.disturbance(world, 0.0) {
            // Disturbances ride the current, so only the water's motion through that crosses them.
            let through = (velocity.xz() - current) * (1.0 - sum.calm);
            let wave = self.undisturbed_height(world, local.offset.y) - self.still(world);
            let climb = rate(&|delay| {
                let later = self.disturbance(world + through * delay, delay).unwrap_or_default();
                later.height - later.calm * wave
            });
            let flow = current + through + sum.flow;
            velocity = DVec3::new(flow.x, velocity.y * (1.0 - sum.calm) + climb, flow.y);
        }
        Local {
            offset: self.offset(rest),
            velocity,
            slope: DVec2::new(x.y, z.y),
            jacobian: DMat2::IDENTITY + DMat2::from_cols(x.xz(), z.xz()),
            ..local
        }
    }

    fn sample_rest(&self, rest: DVec2) -> Sample {
        let local = self.whole(rest);
        let Local { offset, velocity, slope, jacobian, .. } = local;
        let along_x = DVec3::new(jacobian.x_axis.x, slope.x, jacobian.x_axis.y);
        let along_z = DVec3::new(jacobian.y_axis.x, slope.y, jacobian.y_axis.y);
        let cross = along_z.cross(along_x);
        let position = DVec3::new(rest.x, self.level, rest.y) + offset;
        let own = 2.0 - jacobian.x_axis.x - jacobian.y_axis.y;
        let refracted = self.coast(rest).map_or(0.0, |_| local.squeeze - own);
        let open = Sample {
            position,
            rest,
            normal: cross.with_y(cross.y.max(1e-9)).normalize(),
            velocity,
            crest: (1.0 - cross.y + refracted).clamp(0.0, 1.0),
            folded: local.least_stretch() <= 0.0,
            wet: true,
            depth: (offset.y + self.depth.unwrap_or(f64::INFINITY)).max(0.0),
            level: self.level + self.tide[0],
            current: self.current,
            residual: 0.0,
        };
        let Some(site) = &self.site else { return open };
        let (world, bed) = (position.xz(), site.bed(position.xz()));
        let sample = Sample {
            crest: open.crest.max(site.surf(world, 0.0)[1]).max(site.noise_crest(world)),
            depth: position.y - bed,
            level: site.level(world, 0.0),
            current: self.current + site.current(world),
            ..open
        };
        if position.y > bed { sample } else { sample.dried(bed) }
    }

    fn sample(&self, point: DVec2) -> Sample {
        // In open water the rest point minimises |back|²/2 + potential, so a line search cannot go
        // astray. Over a bed there is no potential, and any step that misses by less will do.
        let gain = if self.site.is_some() { 0.999 } else { 0.5 };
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
                    let closer = (next + there.offset.xz()).length() < gain * miss.length();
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
        let (offset, velocity) =
            (DVec3::Y * self.tide[0], DVec3::new(self.current.x, self.tide[1], self.current.y));
        let mut sum = Local {
            offset,
            velocity,
            slope: DVec2::ZERO,
            jacobian: DMat2::IDENTITY,
            potential: 0.0,
            lift: 0.0,
            squeeze: 0.0,
        };
        let weights = self.site.as_ref().map(|site| site.weights(rest));
        let rest = self.site.as_ref().map_or(rest, |site| site.stream(rest));
        for wave in &self.waves {
            let weight = weights.as_ref().map_or(1.0, |weight| weight(wave));
            let (k, number) = (wave.wave_vector, wave.wave_number());
            let (sin, cos) = libm::sincos(k.dot(rest) - wave.omega * self.time + wave.phase);
            let (sin, cos) = (weight * sin, weight * cos);
            let vector = |sideways: f64, up: f64| {
                DVec3::new(k.x / number * sideways, up, k.y / number * sideways)
            };
            sum.offset += vector(-wave.horizontal * sin, wave.amplitude * cos + weight * wave.lift);
            sum.velocity += vector(wave.horizontal * cos, wave.amplitude * sin)
                * (wave.omega - k.dot(self.current))
                + vector(-wave.horizontal_rate * sin, wave.amplitude_rate * cos + wave.lift_rate);
            sum.lift += weight * wave.lift;
            sum.slope -= k * (wave.amplitude * sin);
            sum.jacobian -= DMat2::from_cols(k * k.x, k * k.y) * (wave.horizontal * cos / number);
            sum.potential += wave.horizontal * cos / number;
        }
        sum
    }
}
