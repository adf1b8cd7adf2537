//! Breakers on a coast: the lip that a wave throws, and the roller of white water that it becomes.
//!
//! Both are one cross-section, which `breakers.wgsl` sweeps along the crest. The crest is where the
//! query's phase is near zero, found by marching squares on a lattice that is fixed in the world.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec3Swizzles, Vec4};
use std::f64::consts::TAU;
use wave_core::site::{Basin, Place};
use wave_core::{Breaker, GRAVITY, Surface};

use super::bursts::SprayFrame;
use crate::View;
use crate::arena::{CollectIn, List};

/// Cells from the eye to the edge of the lattice on the high tier, and a cell's width in significant heights.
const CELLS: f64 = 44.0;
const CELL_HEIGHTS: f64 = 2.4;

/// A lower sea has no breakers worth drawing, in metres.
const LEAST_HEIGHT: f64 = 0.25;

/// Waves break in no more than this many significant heights of water.
const DEEPEST: f64 = 3.2;

/// Waves under this share of the swell's length are chop.
const CHOP: f64 = 0.14;

/// On a steeper bed they surge, and `surf.rs` makes them burst.
pub const STEEPEST: f64 = 0.4;

/// One end of a piece of crest. Positions are in metres from the eye.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Section {
    /// The crest, and how far the wave has broken.
    crest: Vec4,
    /// The foot of its face, and the wave's height.
    toe: Vec4,
    /// Metres along the crest, how much it plunges, how much of it is drawn, and the surface's height halfway down the face.
    state: Vec4,
}

/// The slope of the bed.
pub fn slope(place: &Place) -> f64 {
    place.bed_normal.xz().length() / place.bed_normal.y
}

/// The sea's waves, as far as finding breakers needs them.
#[derive(Clone, Copy)]
pub struct Swell {
    pub height: f64,
    /// The mean angular frequency by energy, and the mean direction.
    frequency: f64,
    heading: DVec2,
}

impl Swell {
    /// `None` unless the surface has a coast with breakers.
    pub fn of(surface: &Surface) -> Option<Self> {
        surface.sea().site().filter(|site| site.has_coast())?;
        let (mut energy, mut periods, mut heading) = (0.0, 0.0, DVec2::ZERO);
        for wave in surface.waves() {
            let square = wave.amplitude * wave.amplitude;
            energy += square;
            periods += square / wave.omega.abs().max(0.1);
            heading += wave.wave_vector.normalize_or_zero() * square;
        }
        let height = (8.0 * energy).sqrt();
        (height > LEAST_HEIGHT).then(|| Self {
            height,
            frequency: energy / periods,
            heading: heading.normalize_or(DVec2::X),
        })
    }

    /// Its wavelength in deep water, in metres.
    fn deep_length(&self) -> f64 {
        GRAVITY * TAU / (self.frequency * self.frequency)
    }

    /// Whether waves may break at a place by depth.
    pub fn may_break(&self, place: &Place, tide: f64) -> bool {
        let depth = place.level + tide - place.bed_height;
        place.basin == Basin::Sea && (-0.2..DEEPEST).contains(&(depth / self.height))
    }

    /// A broken wave's speed in m/s and its wave number, from its height.
    pub fn travel(&self, height: f64) -> (f64, f64) {
        let speed = (GRAVITY * 1.6 * height.max(0.2)).sqrt();
        (speed, self.frequency / speed)
    }

    /// How much a wave of this height plunges rather than spills, by the Iribarren number.
    pub fn plunging(&self, place: &Place, height: f64) -> f64 {
        let deep_length = self.deep_length();
        ((slope(place) * (deep_length / height.max(0.1)).sqrt() - 0.08) / 0.2).clamp(0.0, 1.0)
    }
}

/// Adds two sections for each piece of breaking crest in view.
pub fn sections<'a>(frame: &SprayFrame<'a>, view: &View) -> List<'a, Section> {
    let (surface, arena, eye) = (frame.surface, frame.arena, frame.eye.xz());
    let (Some(swell), Some(site), true) =
        (Swell::of(surface), surface.sea().site(), frame.look.shore.breakers > 0.0)
    else {
        return List::new_in(arena);
    };
    // The width changes in steps, so that the lattice stays put in changing weather.
    let cell = (0.5 * (2.0 * (CELL_HEIGHTS * swell.height).log2()).round()).exp2().max(1.5);
    let count = (CELLS * frame.sprite_share().sqrt()) as usize;
    let (side, first) = (2 * count + 1, (eye / cell).round() - count as f64);
    let point =
        |node: usize| (first + DVec2::new((node % side) as f64, (node / side) as f64)) * cell;
    let frustum = view.frustum();
    let is_wanted = |&node: &usize| {
        let from_eye = point(node) - eye;
        let centre =
            glam::dvec3(from_eye.x, surface.level() + surface.tide() - frame.eye.y, from_eye.y);
        from_eye.length() < count as f64 * cell
            && frustum.sees(centre, glam::DVec3::splat(3.0 * cell))
            && swell.may_break(&site.place(point(node)), surface.tide())
    };
    let nodes: List<usize> = (0..side * side).filter(is_wanted).collect_in(arena);
    let points = arena.alloc_slice_fill_iter(nodes.iter().map(|&node| point(node)));
    let found = arena.alloc_slice_fill_default::<Breaker>(points.len());
    // Chop would put kinks in the crest. An eye past the limit of positions has no breakers.
    let smooth = surface.without_rings(surface.time());
    let smooth = smooth.and_then(|smooth| smooth.without_waves_below(CHOP * swell.deep_length()));
    smooth.and_then(|smooth| smooth.breaker_into(points, found)).ok();
    let lattice = arena.alloc_slice_fill_copy(side * side, None);
    nodes
        .iter()
        .zip(&*found)
        .for_each(|(&node, breaker)| lattice[node] = Some(breaker).filter(|it| it.height > 0.0));

    let mut crossings = List::new_in(arena);
    for &node in nodes.iter().filter(|&&node| node % side + 1 < side && node / side + 1 < side) {
        let corners = [node, node + 1, node + side + 1, node + side];
        let ends = (0..4).filter_map(|edge| {
            let [from, to] = [corners[edge], corners[(edge + 1) % 4]];
            crossing([(point(from), lattice[from]?), (point(to), lattice[to]?)])
        });
        let mut ends = ends.fuse();
        if let (Some(a), Some(b), None) = (ends.next(), ends.next(), ends.next())
            // Where two trains cross, the phase is also zero along lines that run with the waves.
            && (a.point - b.point).normalize_or_zero().dot(a.direction).abs() < 0.85
        {
            crossings.extend([a, b]);
        }
    }

    // The whole sea says how far each has broken.
    let points = arena.alloc_slice_fill_iter(crossings.iter().map(|crossing| crossing.point));
    let found = arena.alloc_slice_fill_default::<Breaker>(points.len());
    surface.breaker_into(points, found).ok();
    crossings.iter_mut().zip(&*found).for_each(|(crossing, whole)| crossing.broken = whole.broken);
    let pieces = crossings.chunks(2).filter(|ends| ends[0].broken.max(ends[1].broken) > 0.0);
    let crossings: List<Crossing> = pieces.flatten().copied().collect_in(arena);

    let on_face = |crossing: &Crossing| {
        let length = FACE / swell.travel(crossing.height).1;
        [0.0, 0.5, 1.0].map(|share| crossing.point + crossing.direction * (share * length))
    };
    let points: List<DVec2> = crossings.iter().flat_map(on_face).collect_in(arena);
    let heights = arena.alloc_slice_fill_copy(points.len(), 0.0);
    surface.height_into(&points, heights).ok();
    let section = |((crossing, points), heights): ((&Crossing, &[DVec2]), &[f64])| {
        let place = site.place(crossing.point);
        let at = |index: usize| {
            (glam::dvec3(points[index].x, heights[index], points[index].y) - frame.eye).as_vec3()
        };
        let along = (crossing.point - site.grid().origin).dot(swell.heading.perp());
        let nearness = (4.0 - 4.0 * crossing.point.distance(eye) / ((count - 2) as f64 * cell))
            .clamp(0.0, 1.0);
        let shown = nearness
            * (2.0 - 2.0 * slope(&place) / STEEPEST).clamp(0.0, 1.0)
            * (6.0 * crossing.height - 1.0).clamp(0.0, 1.0);
        Section {
            crest: at(0).extend(crossing.broken as f32),
            toe: at(2).extend(crossing.height as f32),
            state: Vec4::new(
                along as f32,
                swell.plunging(&place, crossing.height) as f32,
                shown as f32,
                at(1).y,
            ),
        }
    };
    let pieces = crossings.iter().zip(points.chunks(3)).zip(heights.chunks(3));
    let mut sections: List<Section> = pieces.map(section).collect_in(arena);
    // They are blended, so the farthest go first.
    let range = |piece: &[Section; 2]| piece[0].crest.truncate().length_squared();
    sections.as_chunks_mut().0.sort_unstable_by(|a, b| range(b).total_cmp(&range(a)));
    sections
}

/// The phase from a breaker's crest to the foot of its face, in radians.
const FACE: f64 = 0.62;

/// Where a crest crosses an edge of the lattice.
#[derive(Clone, Copy)]
struct Crossing {
    point: DVec2,
    direction: DVec2,
    broken: f64,
    height: f64,
}

fn crossing([(from, a), (to, b)]: [(DVec2, &Breaker); 2]) -> Option<Crossing> {
    // A wave that has yet to pitch forward has a broad top, and breaks from the front of that.
    let [before, after] = [a, b].map(|end| end.phase - 0.08 * (1.0 - end.broken));
    // In a trough the phase changes sign too, but by a whole turn.
    if (before > 0.0) == (after > 0.0) || (before - after).abs() > 2.6 {
        return None;
    }
    let share = before / (before - after);
    let mix = |a: f64, b: f64| a + (b - a) * share;
    let direction = a.direction.lerp(b.direction, share).normalize_or_zero();
    Some(Crossing {
        point: from.lerp(to, share),
        direction,
        broken: 0.0,
        height: mix(a.height, b.height),
    })
}
