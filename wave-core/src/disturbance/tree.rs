//! Rounds terms to the kernel's integers, and lays them out as its tree.

use super::spectrum::Spectrum;
use super::term::{Form, Patch, Ring, Term};
use crate::kernel::disturbance::{INNER_RADIUS, Kind, PATCH_SHARE, ROOT, SPECTRUM};
use crate::kernel::sine::GAIN;
use crate::kernel::site::{DEEP, Texel};
use crate::kernel::units::{FINE, GRID, nearest, round, to_grid};
use crate::{GRAVITY, limits};
use alloc::vec::Vec;
use core::f64::consts::TAU;
use glam::DVec2;

/// The texels of no disturbance: a header, and a root that holds nothing.
pub(crate) const NO_TEXELS: [Texel; 2] = [[ROOT, DEEP, 0, 0], [0; 4]];

/// Children of a branch.
const FAN: usize = 6;

/// A leaf takes at most five texels, a share of the branches, and a spectrum.
pub(crate) const MOST_TEXELS: usize =
    2 + 6 * (limits::RINGS + 2 * limits::PLACED) + limits::RINGS * SPECTRUM / 4;

/// The centre of a square outside which a term is zero, and half its side.
pub(super) fn square(term: &Term) -> (DVec2, f64) {
    match &term.form {
        Form::Ring(ring) => (ring.centre, ring.inner_radius() / ring.spectrum.least),
        Form::Patch(patch) | Form::Calm(patch) => (patch.centre, patch.half.max_element()),
    }
}

/// Interleaves the bits of a point in units of 16 m, so that near points sort near each other.
fn morton(centre: DVec2) -> u64 {
    let spread = |metres: f64| {
        let bits = u64::from(to_grid(metres) as u32 >> 16);
        [(8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)]
            .into_iter()
            .fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(centre.x) | spread(centre.y) << 1
}

/// `depth` is that of open water.
pub(super) fn build(terms: &[Term], depth: Option<f64>) -> Vec<Texel> {
    let Some(first) = terms.first() else { return NO_TEXELS.into() };
    let keys = terms.iter().zip(0..).map(|(term, index)| morton(square(term).0) << 32 | index);
    let mut order: Vec<u64> = keys.collect();
    order.sort_unstable();

    let mut builder = Builder {
        terms,
        texels: Vec::with_capacity(5 * terms.len() + 8 * SPECTRUM),
        origin: square(first).0.to_array().map(to_grid),
        rings: Vec::with_capacity(terms.len()),
    };
    builder.texels.push([0; 4]);
    builder.node(&order);
    let Builder { mut texels, rings, .. } = builder;
    let depth = depth.map_or(DEEP, |depth| round((depth * GRID).min(DEEP.into())));
    texels[0] = [texels.len() as i32, depth, 0, 0];

    let mut known = Vec::new();
    for (texel, spectrum) in rings {
        let place = known.binary_search_by_key(&spectrum.shape, |&(shape, _)| shape);
        let place = place.unwrap_or_else(|place| {
            known.insert(place, (spectrum.shape, texels.len() as i32));
            texels.extend(spectrum.words.as_chunks().0);
            place
        });
        texels[texel][1] = known[place].1;
    }
    texels
}

struct Builder<'a> {
    terms: &'a [Term],
    texels: Vec<Texel>,
    /// Positions wrap, so boxes are kept as offsets from this one, in grid units.
    origin: [i32; 2],
    /// For each ring, the texel that must name its spectrum.
    rings: Vec<(usize, &'a Spectrum)>,
}

impl<'a> Builder<'a> {
    /// Writes the node over the terms whose indices are the low halves of `order`. Returns the least
    /// and the greatest corner of their squares.
    fn node(&mut self, order: &[u64]) -> [DVec2; 2] {
        let at = self.texels.len();
        self.texels.push([0; 4]);
        let (kind, [low, high]) = match *order {
            [only] => self.leaf(&self.terms[only as u32 as usize]),
            _ => {
                let children = order.chunks(FAN.pow((order.len() - 1).ilog(FAN)));
                let none = [DVec2::MAX, DVec2::MIN];
                let boxes = children.map(|child| self.node(child));
                (Kind::Branch, boxes.fold(none, |[a, b], [c, d]| [a.min(c), b.max(d)]))
            }
        };
        let centre = low.midpoint(high).map(nearest);
        let half = (high - centre).max(centre - low).max_element() as i32;
        let [x, z] = [0, 1].map(|i| round(centre[i]).wrapping_add(self.origin[i]).wrapping_neg());
        self.texels[at] = [x, z, half, (self.texels.len() as i32) << 2 | kind as i32];
        [low, high]
    }

    fn leaf(&mut self, term: &'a Term) -> (Kind, [DVec2; 2]) {
        let (centre, half) = square(term);
        let half = match &term.form {
            Form::Ring(ring) => {
                self.rings.push((self.texels.len() + 1, &ring.spectrum));
                let (texels, half) = ring_texels(ring, term.basin);
                self.texels.extend(texels);
                half
            }
            Form::Patch(patch) => {
                self.texels.extend(patch_texels(patch, term.basin));
                round(half * GRID)
            }
            Form::Calm(patch) => {
                let words =
                    [round(256.0 * patch.edge), fine(patch.amplitude), fine(patch.growth), 0];
                self.texels.extend([axes(patch), words]);
                round(half * GRID)
            }
        };
        let offset = [0, 1].map(|i| f64::from(to_grid(centre[i]).wrapping_sub(self.origin[i])));
        let (offset, half) = (DVec2::from(offset), f64::from(half));
        (term.kind(), [offset - half, offset + half])
    }
}

fn fine(value: f64) -> i32 {
    round(value * FINE)
}

/// The two words with which the kernel divides by a wavelength in metres.
fn wavelength_words(wavelength: f64) -> [i32; 2] {
    let per_length = round(8192.0 / wavelength).max(1);
    [per_length, 65535 * 32768 / per_length]
}

/// A ring's texels, and half the side of its square.
fn ring_texels(ring: &Ring, basin: u8) -> ([Texel; 3], i32) {
    // The rest follows from the rounded scale, so that every wave keeps its phase.
    let unit_scale = f64::from(INNER_RADIUS) * 65536.0 / GRID;
    let scale = round(unit_scale / ring.inner_radius()).max(1);
    let inner_radius = unit_scale / f64::from(scale);
    let top = 0.5 * GRAVITY * ring.age / inner_radius;
    let (k, speed) = (top * top / GRAVITY, ring.velocity * (1024.0 * top / GRAVITY));
    let [per_length, longest] = wavelength_words(TAU / k);
    let size = |factor: f64| {
        round((ring.amplitude * factor * (4096.0 / GAIN)).clamp(-32767.0, 32767.0)) & 0xFFFF
    };
    let texels = [
        [scale, round(0.5 * top * ring.age * (131_072.0 / TAU)), round(speed.x), round(speed.y)],
        [round(top * ring.interval * (8192.0 / (0.6 * TAU))), 0, basin.into(), per_length],
        [longest, size(1.0), size(top), size(k)],
    ];
    (texels, (inner_radius * GRID / ring.spectrum.least) as i32)
}

fn axes(patch: &Patch) -> Texel {
    let [along, across] = [patch.direction / patch.half.x, patch.direction.perp() / patch.half.y];
    // Rounding up keeps the ellipse within its square.
    [along.x, along.y, across.x, across.y].map(|part| {
        libm::copysign(libm::ceil(part.abs() * (2_147_483_648.0 / GRID) - 1e-6), part) as i32
    })
}

fn patch_texels(patch: &Patch, basin: u8) -> [Texel; 4] {
    let axes = axes(patch);
    let half = (2_147_483_648.0 / GRID) / libm::hypot(axes[0].into(), axes[1].into());
    let turns = round(patch.wave_number() * half * (131_072.0 / TAU));
    let (phase, flow) =
        (round(patch.phase * (4_294_967_296.0 / TAU)), patch.direction * patch.omega);
    let [per_length, longest] =
        wavelength_words(patch.wavelength * f64::from(PATCH_SHARE) / 32768.0);
    [
        axes,
        [round(256.0 * patch.edge), phase, turns, basin.into()],
        [patch.amplitude / GAIN, patch.growth / GAIN, patch.speed / half, patch.omega].map(fine),
        [fine(flow.x), fine(flow.y), per_length, longest],
    ]
}
