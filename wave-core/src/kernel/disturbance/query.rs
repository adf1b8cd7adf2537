//! Adds disturbances to the answers of the sea's own queries. Where none reaches, no bit changes.

use super::{HEADER, ROOT, Tree, locate};
use crate::kernel::arithmetic::{mul_q16, normalise};
use crate::kernel::backend::{Backend, Function};
use crate::kernel::site::Ground;
use crate::kernel::sum::{At, Waves};
use crate::kernel::units::ONE;
use crate::kernel::value::Int;

/// The sums are clamped to these sizes, in fine units.
const MAX_HEIGHT: i32 = 256 * ONE;
const MAX_SLOPE: i32 = 8 * ONE;
const MAX_SPEED: i32 = 64 * ONE;

/// What disturbs the water at a world point, in fine units.
#[derive(Clone, Copy)]
pub(crate) struct Disturbance<B: Backend> {
    pub height: Int<B>,
    slope: [Int<B>; 2],
    /// ∂height/∂t, for one who drifts with the current.
    pub rate: Int<B>,
    pub flow: [Int<B>; 2],
    /// The wave number times the height.
    crest: Int<B>,
    /// The share of the sea's own waves that calm zones take, with its gradient and its rate.
    pub calm: [Int<B>; 4],
    /// Still water's height with its gradient, and the current. A calm zone leaves those alone.
    pub level: [Int<B>; 3],
    pub current: [Int<B>; 2],
    /// The height as it has decayed with depth.
    pub head: Int<B>,
}

const FIELDS: &[(&str, usize)] = &[
    ("height", 1),
    ("slope", 2),
    ("rate", 1),
    ("flow", 2),
    ("crest", 1),
    ("calm", 4),
    ("level", 3),
    ("current", 2),
];

const IN_OPEN_WATER: Function = Function {
    name: "disturbance",
    doc: "What wakes, splashes and placed waves add at the point `world`. `calm` is the share of the sea's\nown waves that is lost there, with its gradient and its rate.",
    inputs: &[("world", 2), ("cutoff", 1)],
    outputs: FIELDS,
};

const ON_SITE: Function = Function {
    name: "site_disturbance",
    doc: "As trochoid_disturbance, on a site.",
    inputs: &[("world", 2), ("place", 2), ("cutoff", 1)],
    outputs: FIELDS,
};

const RAISE: Function = Function {
    name: "raise",
    doc: "The surface's height, given the undisturbed one and a disturbance's level.x, calm.x and height.",
    inputs: &[("height", 1), ("level", 1), ("calm", 1), ("added", 1)],
    outputs: &[("raised", 1)],
};

#[cfg_attr(optimised, inline(always))]
fn calmed<B: Backend>(value: Int<B>, still: Int<B>, calm: Int<B>) -> Int<B> {
    value - mul_q16(value - still, calm)
}

impl<B: Backend> Disturbance<B> {
    /// The whole of it. Under the surface, `world` has a depth.
    #[cfg_attr(optimised, inline(always))]
    pub fn at(waves: impl Waves<B>, tree: impl Tree<B>, world: At<B>) -> Self {
        let zero = Int::constant(world.x.0, 0);
        let mut head = zero;
        let words = world.function(
            if world.map_position.is_some() { &ON_SITE } else { &IN_OPEN_WATER },
            #[inline(always)]
            |world| {
                let [words @ .., last] = find(waves, tree, world);
                head = last;
                words
            },
        );
        let [height, x, z, rate, flow_x, flow_z, crest, rest @ ..] = words;
        let [calm, calm_x, calm_z, calm_rate, level, level_x, level_z, current @ ..] = rest;
        Self {
            height,
            slope: [x, z],
            rate,
            flow: [flow_x, flow_z],
            crest,
            calm: [calm, calm_x, calm_z, calm_rate],
            level: [level, level_x, level_z],
            current,
            head,
        }
    }

    /// A value of the sea's own waves, less what calm zones take.
    #[cfg_attr(optimised, inline(always))]
    pub fn calmed(self, value: Int<B>, still: Int<B>) -> Int<B> {
        calmed(value, still, self.calm[0])
    }

    /// The surface's height, given the undisturbed one.
    #[cfg_attr(optimised, inline(always))]
    pub fn raise(self, height: Int<B>) -> Int<B> {
        let [raised] = height.0.function(
            &RAISE,
            [height, self.level[0], self.calm[0], self.height],
            #[inline(always)]
            |[height, level, calm, added]| [calmed(height, level, calm) + added],
        );
        raised
    }

    /// Changes a sample's height, normal, velocity and crest factor.
    #[cfg_attr(optimised, inline(always))]
    pub fn add_to<const N: usize>(self, words: &mut [Int<B>; N]) {
        let zero = Int::constant(self.height.0, 0);
        let wave = (words[1] - self.level[0]).clamp(-MAX_HEIGHT, MAX_HEIGHT).named("wave");
        let (mut tilt, mut velocity, mut climb) = ([zero; 2], [zero; 2], self.rate);
        unroll!(i < 2 => {
            // The surface is a height field, whose normal is (−∇height, 1) times its own y.
            let slope = self.slope[i] - mul_q16(wave, self.calm[1 + i]);
            let slope = slope.clamp(-MAX_SLOPE, MAX_SLOPE).named("slope");
            let of_waves = words[3 + 2 * i] + mul_q16(words[4], self.level[1 + i]);
            tilt[i] = (mul_q16(words[4], slope) + mul_q16(of_waves, self.calm[0])).named("tilt");
            velocity[i] = self.calmed(words[6 + 2 * i], self.current[i]).named("velocity");
            let through = (velocity[i] - self.current[i]).clamp(-MAX_SPEED, MAX_SPEED);
            climb = climb + mul_q16(through, slope);
        });
        let normal = [words[3], words[4], words[5]];
        [words[3], words[4], words[5]] = zero.0.when(
            &["normal_x", "normal_y", "normal_z"],
            tilt[0].abs() + tilt[1].abs(),
            normal,
            #[inline(always)]
            || {
                let [x, y, z] = normalise([normal[0] - tilt[0], normal[1], normal[2] - tilt[1]]);
                [x, y.max(1), z]
            },
        );
        words[1] = self.raise(words[1]);
        words[6] = velocity[0] + self.flow[0];
        words[7] = self.calmed(words[7], zero) + climb - mul_q16(wave, self.calm[3]);
        words[8] = velocity[1] + self.flow[1];
        words[9] = (self.calmed(words[9], zero) + self.crest).clamp(0, ONE);
    }
}

/// The fields of a [`Disturbance`] in order. They are zero outside the tree's root.
#[cfg_attr(optimised, inline(always))]
fn find<B: Backend>(waves: impl Waves<B>, tree: impl Tree<B>, world: At<B>) -> [Int<B>; 17] {
    const NAMES: &[&str; 17] = &[
        "height",
        "slope_x",
        "slope_z",
        "rate",
        "flow_x",
        "flow_z",
        "crest",
        "calm",
        "calm_x",
        "calm_z",
        "calm_rate",
        "level",
        "level_x",
        "level_z",
        "current_x",
        "current_z",
        "head",
    ];
    let [_, _, inside] = locate(world, tree.texel(ROOT));
    inside.0.when(
        NAMES,
        inside,
        [Int::constant(inside.0, 0); 17],
        #[inline(always)]
        || {
            let ground = Ground::at(waves, world, tree.texel(HEADER)[1]);
            let [height, x, z, rate, flow_x, flow_z, crest, head, calm, calm_x, calm_z, calm_rate] =
                tree.sum(world, ground);
            // Where zones overlap enough to take all the waves, the surface is level.
            let partial = calm.if_less(ONE + 1, -1, 0).named("partial");
            [
                height.clamp(-MAX_HEIGHT, MAX_HEIGHT),
                x.clamp(-MAX_SLOPE, MAX_SLOPE),
                z.clamp(-MAX_SLOPE, MAX_SLOPE),
                rate.clamp(-MAX_SPEED, MAX_SPEED),
                flow_x.clamp(-MAX_SPEED, MAX_SPEED),
                flow_z.clamp(-MAX_SPEED, MAX_SPEED),
                crest.clamp(-ONE, ONE),
                calm.min(ONE),
                calm_x.clamp(-MAX_SLOPE, MAX_SLOPE) & partial,
                calm_z.clamp(-MAX_SLOPE, MAX_SLOPE) & partial,
                calm_rate.clamp(-MAX_SLOPE, MAX_SLOPE) & partial,
                ground.level[0],
                ground.level[1],
                ground.level[2],
                ground.current[0],
                ground.current[1],
                head.clamp(-MAX_HEIGHT, MAX_HEIGHT),
            ]
        },
    )
}
