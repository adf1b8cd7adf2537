//! Samples a spline river as closely spaced cross-sections, or stations, and sets their levels.

use super::grid::{length, smooth};
use super::layers::Terrain;
use crate::site::{Course, Fall, RiverPoint};
use crate::{Error, Physics, limits};
use alloc::vec;
use alloc::vec::Vec;
use glam::{DVec2, DVec3};

/// Stations past a mouth in open water, over which the current fades.
const PLUME_STATIONS: u32 = 24;

/// A cross-section. Its level is above the sea's.
#[derive(Clone, Copy)]
pub struct Station {
    pub position: DVec2,
    pub tangent: DVec2,
    /// Metres from the source.
    pub along: f64,
    pub half_width: f64,
    pub level: f64,
    pub speed: f64,
    pub depth: f64,
    /// Out in a lake or the sea, where the river is only a current.
    pub is_open: bool,
    /// The basin of the topmost lake that holds it, or 0.
    lake: u8,
    /// How much of the current is the river's: 1, falling to 0 in the plume past the mouth.
    pub current_share: f64,
    /// The point before it, and the share of the way to the next.
    span: (usize, f64),
}

impl Station {
    /// Interpolates between two stations.
    #[inline(always)]
    pub fn toward(&self, other: &Self, part: f64) -> Self {
        let mix = |a: f64, b: f64| a + (b - a) * part;
        let tangent = self.tangent.lerp(other.tangent, part);
        Self {
            position: self.position + (other.position - self.position) * part,
            tangent: tangent / length(tangent).max(1e-9),
            along: mix(self.along, other.along),
            half_width: mix(self.half_width, other.half_width),
            level: mix(self.level, other.level),
            speed: mix(self.speed, other.speed),
            depth: mix(self.depth, other.depth),
            is_open: self.is_open && other.is_open,
            current_share: mix(self.current_share, other.current_share),
            lake: self.lake,
            span: self.span,
        }
    }
}

/// The cubic from 0 to `rise` with these slopes at its ends, and its derivative.
fn hermite(rise: f64, [start, end]: [f64; 2], t: f64) -> [f64; 2] {
    let (square, cube) = (3.0 * rise - 2.0 * start - end, start + end - 2.0 * rise);
    [t * (start + t * (square + t * cube)), start + t * (2.0 * square + 3.0 * t * cube)]
}

/// `earlier` are the rivers that this one may end in.
pub fn trace(
    terrain: &Terrain<'_>,
    points: &[RiverPoint],
    carve: bool,
    earlier: &[Vec<Station>],
    progress: &mut dyn FnMut(),
) -> Result<Vec<Station>, Error> {
    let mut stations = sample_spline(points);
    if stations[stations.len() - 1].along > *limits::MAP_EXTENT.end() {
        return Err(Error::new("points", "must make a river of at most 100 km"));
    }
    let mut point_lakes = vec![0; points.len()];
    if !terrain.desc.lakes.is_empty() {
        let path: Vec<_> = points.iter().map(|point| point.position).collect();
        point_lakes = terrain.outlines.locate(&path, progress);
        let path: Vec<_> = stations.iter().map(|station| station.position).collect();
        let lakes = terrain.outlines.locate(&path, progress);
        stations.iter_mut().zip(lakes).for_each(|(station, lake)| station.lake = lake);
    }
    progress();
    set_levels(terrain, points, &point_lakes, carve, &mut stations)?;
    // A fork that follows the ground starts no higher than the river that it leaves.
    if terrain.sea.physics >= Physics::V2
        && points[0].level.is_none()
        && let Some(main) = earlier.iter().find_map(|it| station_holding(it, points[0].position))
    {
        stations[0].level = stations[0].level.min(main.level);
        descend(&mut stations);
    }
    progress();
    join(terrain, &mut stations, earlier)?;
    Ok(stations)
}

/// The nearest station, if the point lies between its banks.
pub fn station_holding(stations: &[Station], point: DVec2) -> Option<&Station> {
    let gap = |station: &Station| station.position.distance_squared(point);
    let holding = stations.iter().filter(|at| gap(at) < at.half_width * at.half_width);
    holding.min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

/// Stations along a cubic Hermite spline through the points, with no levels yet.
fn sample_spline(points: &[RiverPoint]) -> Vec<Station> {
    let last = points.len() - 1;
    let chord = |span: usize| points[span + 1].position - points[span].position;
    let heading = |point: usize| {
        let [before, after] = [point.max(1) - 1, point.min(last - 1)].map(chord);
        let both = before / length(before) + after / length(after);
        if length(both) > 1e-6 { both / length(both) } else { after.perp() / length(after) }
    };
    let parts = |span: usize| {
        let width = points[span].width.min(points[span + 1].width);
        ((8.0 * length(chord(span)) / width) as usize).clamp(8, 512)
    };
    let count = (0..last).map(parts).sum::<usize>() + 1 + PLUME_STATIONS as usize;
    let mut stations: Vec<Station> = Vec::with_capacity(count);
    for (span, pair) in points.windows(2).enumerate() {
        let (from, to, size) = (pair[0], pair[1], length(chord(span)));
        let ends = [span, span + 1].map(|point| heading(point) * size);
        let parts = parts(span);
        for t in (0..parts + usize::from(span + 1 == last)).map(|part| part as f64 / parts as f64) {
            let [x, z] =
                [0, 1].map(|axis| hermite(chord(span)[axis], ends.map(|end| end[axis]), t));
            let (position, tangent) =
                (from.position + DVec2::new(x[0], z[0]), DVec2::new(x[1], z[1]));
            let mix = |a: f64, b: f64| a + (b - a) * smooth(t);
            stations.push(Station {
                position,
                tangent: tangent / length(tangent).max(1e-9),
                along: stations.last().map_or(0.0, |s| s.along + length(position - s.position)),
                half_width: 0.5 * mix(from.width, to.width),
                level: 0.0,
                speed: mix(from.speed, to.speed),
                depth: mix(from.depth, to.depth),
                is_open: false,
                lake: 0,
                current_share: 1.0,
                span: (span, t),
            });
        }
    }
    stations
}

fn set_levels(
    terrain: &Terrain<'_>,
    points: &[RiverPoint],
    point_lakes: &[u8],
    carve: bool,
    stations: &mut [Station],
) -> Result<(), Error> {
    // The level that follows the ground: just under it if the river carves, and over it if not.
    let natural = |position: DVec2, depth: f64, lake: u8| {
        let ground = terrain.height(position);
        let level = if carve { ground - 0.2 * depth } else { ground + depth };
        terrain.lake_level(lake).map_or(level, |lake| level.max(lake))
    };
    let given = |point: usize| points[point].level.map(|level| level - terrain.sea_level);
    let at_point = points.iter().zip(point_lakes);
    let at_point: Vec<_> =
        at_point.map(|(at, &lake)| natural(at.position, at.depth, lake)).collect();

    // A river that carves may cut through a rise on its way, but must end no higher than it began.
    let mut lowest = given(0).unwrap_or(at_point[0]);
    for (index, point) in points.iter().enumerate().skip(1) {
        let level = given(index).unwrap_or(at_point[index]);
        let slack = if point.level.is_some() || !carve { point.depth } else { 0.01 };
        if level > lowest + slack && (!carve || index + 1 == points.len()) {
            let rule = "must not lie higher than the ground upstream: the river would run uphill";
            return Err(Error::new("position", rule).within("point", index));
        }
        lowest = if carve { lowest } else { lowest.min(level) };
    }

    // Slopes are harmonic means, with which the cubic never overshoots (Fritsch and Butland, 1984).
    let size = |span: usize| length(points[span + 1].position - points[span].position);
    let slope = |span: usize| Some((given(span + 1)? - given(span)?) / size(span));
    let mut floors: Vec<f64> =
        (0..points.len()).map(|point| given(point).unwrap_or(f64::MIN)).collect();
    (1..floors.len())
        .rev()
        .for_each(|point| floors[point - 1] = floors[point - 1].max(floors[point]));
    for stations in stations.chunk_by_mut(|a, b| a.span.0 == b.span.0) {
        let span = stations[0].span.0;
        if let (Some(start), Some(own)) = (given(span), slope(span)) {
            let after = (span + 2 < points.len()).then(|| slope(span + 1)).flatten();
            let ends = [span.checked_sub(1).and_then(slope), after].map(|other| {
                let other = other.unwrap_or(own);
                if own * other > 0.0 { 2.0 * own * other / (own + other) * size(span) } else { 0.0 }
            });
            let rise = own * size(span);
            stations.iter_mut().for_each(|at| at.level = start + hermite(rise, ends, at.span.1)[0]);
        } else {
            let [a, b] =
                [span, span + 1].map(|point| given(point).map_or(0.0, |to| to - at_point[point]));
            for at in stations {
                let level = natural(at.position, at.depth, at.lake) + a + (b - a) * at.span.1;
                at.level = level.max(floors[span + 1]);
            }
        }
    }
    descend(stations);
    // Smooths the levels that follow the ground.
    for _ in 0..4 {
        let mut before = stations[0].level;
        for index in 1..stations.len() - 1 {
            let (Station { level, span: (span, t), .. }, after) =
                (stations[index], stations[index + 1].level);
            if given(span).is_none() || (t > 0.0 && given(span + 1).is_none()) {
                stations[index].level = 0.25 * (before + after) + 0.5 * level;
            }
            before = level;
        }
    }
    Ok(())
}

/// Makes the levels non-increasing downstream.
fn descend(stations: &mut [Station]) {
    for index in 1..stations.len() {
        stations[index].level = stations[index].level.min(stations[index - 1].level);
    }
}

/// Gives the river's ends the levels of the water that they lie in.
fn join(
    terrain: &Terrain<'_>,
    stations: &mut Vec<Station>,
    earlier: &[Vec<Station>],
) -> Result<(), Error> {
    // The level of the standing water at a station, if there is any.
    let standing = |station: &Station| {
        let (lake, has_bed) = (terrain.lake_level(station.lake), terrain.desc.bed.is_some());
        let level = lake.unwrap_or(0.0);
        if has_bed { terrain.height(station.position) < level } else { lake.is_some() }
            .then_some(level)
    };
    if let Some(level) = standing(&stations[0]) {
        for station in stations.iter_mut().take_while(|station| standing(station) == Some(level)) {
            (station.level, station.is_open) = (level, true);
        }
        descend(stations);
    }

    let mouth = stations[stations.len() - 1];
    let holds_mouth = |other: &&Station| length(other.position - mouth.position) < other.half_width;
    let nearer = |a: &&Station, b: &&Station| {
        a.position
            .distance_squared(mouth.position)
            .total_cmp(&b.position.distance_squared(mouth.position))
    };
    let runs = terrain.desc.rivers.iter().zip(earlier).flat_map(|(river, stations)| {
        // Twice the greatest half width, which a plume reaches.
        let widest = match &river.course {
            Course::Spline(points) => points.iter().map(|point| point.width).fold(0.0, f64::max),
            Course::Flow(_) => 0.0,
        };
        stations.chunks(256).filter(move |run| {
            let (first, last) = (&run[0], &run[run.len() - 1]);
            length(first.position - mouth.position) < last.along - first.along + widest + 0.01
        })
    });
    let main = runs.flatten().filter(holds_mouth).min_by(nearer).map(|main| main.level);
    let open = standing(&mouth);
    let lake = terrain.lake_level(mouth.lake);
    let floor = open.or(main).unwrap_or(if lake.is_some() { f64::MIN } else { 0.0 });
    if stations[0].level < floor - 0.01 {
        let rule = "must not be below the water that the river ends in: it would run uphill";
        return Err(Error::new("level", rule)
            .got(stations[0].level + terrain.sea_level)
            .within("point", 0));
    }

    let is_out = |station: &&Station| open.is_some() && standing(station) == open;
    let first_out = stations.len() - stations.iter().rev().take_while(is_out).count();
    // A small step down into the water is spread upstream. A large one is a waterfall.
    let meeting = stations[first_out.min(stations.len() - 1)];
    let step = if open.or(main).is_some() { meeting.level - floor } else { 0.0 };
    let eased = if step < 0.5 || open.is_none() { step.max(0.0) } else { 0.0 };
    for (index, station) in stations.iter_mut().enumerate() {
        let near = smooth(1.0 - (meeting.along - station.along) / (40.0 * eased + 1e-9));
        station.level =
            if index < first_out { (station.level - eased * near).max(floor) } else { floor };
        station.is_open |= index >= first_out;
    }

    if open.is_some() {
        let mouth = stations[stations.len() - 1];
        stations.extend((1..=PLUME_STATIONS).map(|part| {
            let share = f64::from(part) / f64::from(PLUME_STATIONS);
            let run = f64::from(part) / 4.0 * mouth.half_width;
            Station {
                position: mouth.position + mouth.tangent * run,
                along: mouth.along + run,
                half_width: mouth.half_width * (1.0 + share),
                current_share: 1.0 - smooth(share),
                ..mouth
            }
        }));
    }
    Ok(())
}

/// The runs of stations that drop by 0.5 m or more, more steeply than 1 in 2.
pub fn falls(stations: &[Station], river: usize, sea_level: f64) -> Vec<Fall> {
    let is_steep = |a: &Station, b: &Station| a.level - b.level > 0.5 * (b.along - a.along);
    let runs = stations.chunk_by(is_steep).map(|run| (run[0], run[run.len() - 1]));
    let fall = |(top, foot): (Station, Station)| {
        let raised = |flat: DVec2, level: f64| DVec3::new(flat.x, sea_level + level, flat.y);
        let across = top.tangent.perp() * top.half_width;
        Fall {
            river,
            lip: [top.position - across, top.position + across].map(|end| raised(end, top.level)),
            foot: raised(foot.position, foot.level),
            velocity: DVec3::new(top.tangent.x, 0.0, top.tangent.y) * top.speed,
        }
    };
    runs.filter(|(top, foot)| top.level - foot.level >= 0.5).map(fall).collect()
}
