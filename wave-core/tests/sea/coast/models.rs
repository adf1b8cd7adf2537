//! Textbook models of waves over a bed, which share nothing with the bake. Complex numbers are `DVec2`s.

use std::f64::consts::{PI, TAU};
use wave_core::GRAVITY;
use wave_core::dispersion::{group_speed, wave_number};
use wave_core::glam::{DVec2, dvec2};

/// The wave number, and the group speed.
pub fn travel(period: f64, depth: Option<f64>) -> (f64, f64) {
    let k = wave_number(TAU / period, depth);
    (k, group_speed(k, depth))
}

/// A deep-water wave's gain and angle on straight contours, by Snell's law.
pub fn snell(period: f64, angle: f64, depth: f64) -> (f64, f64) {
    let ((deep, deep_speed), (k, speed)) = (travel(period, None), travel(period, Some(depth)));
    let bent = (deep * angle.sin() / k).asin();
    ((deep_speed * angle.cos() / (speed * bent.cos())).max(0.0).sqrt(), bent)
}

fn over(a: DVec2, b: DVec2) -> DVec2 {
    a.rotate(dvec2(b.x, -b.y)) / b.length_squared()
}

/// Solves rows of (below, diagonal, above, right-hand side).
fn tridiagonal(mut rows: Vec<[DVec2; 4]>) -> Vec<DVec2> {
    for i in 1..rows.len() {
        let (factor, before) = (over(rows[i][0], rows[i - 1][1]), rows[i - 1]);
        rows[i][1] -= factor.rotate(before[2]);
        rows[i][3] -= factor.rotate(before[3]);
    }
    let mut found = vec![DVec2::ZERO; rows.len() + 1];
    for (i, [_, diagonal, above, right]) in rows.into_iter().enumerate().rev() {
        found[i] = over(right - above.rotate(found[i + 1]), diagonal);
    }
    found.pop();
    found
}

/// Berkhoff's mild-slope equation round a circular island, by Fourier modes. The depth is constant at `outer`.
pub struct RoundIsland {
    inner: f64,
    modes: Vec<Vec<DVec2>>,
}

impl RoundIsland {
    const STEP: f64 = 0.25;

    /// The shore at `inner` absorbs the waves or reflects them.
    pub fn new(
        period: f64,
        [inner, outer]: [f64; 2],
        absorbs: bool,
        depth: impl Fn(f64) -> f64,
    ) -> Self {
        let count = ((outer - inner) / Self::STEP) as usize;
        // r·c·cg, and the wave number, at each node and halfway to the next.
        let medium = |radius: f64| {
            let (k, speed) = travel(period, Some(depth(radius)));
            (radius * speed / k, k)
        };
        let media: Vec<_> =
            (0..=2 * count).map(|half| medium(inner + 0.5 * Self::STEP * half as f64)).collect();
        let (outer, k) = (inner + Self::STEP * count as f64, media[2 * count].1);
        let mode = |order: i32| {
            let row = |i: usize| {
                let (radius, (weight, k)) = (inner + Self::STEP * i as f64, media[2 * i]);
                let [below, above] = [(2 * i).wrapping_sub(1), 2 * i + 1]
                    .map(|half| media.get(half).map_or(0.0, |it| it.0) / Self::STEP);
                let width = if i == 0 || i == count { 0.5 * Self::STEP } else { Self::STEP };
                let own = weight * width * (k * k - (f64::from(order) / radius).powi(2));
                [below, own - below - above, above, 0.0].map(|real| dvec2(real, 0.0))
            };
            let mut rows: Vec<_> = (0..=count).map(row).collect();
            rows[0][1].y += if absorbs { media[0].0 * media[0].1 } else { 0.0 };
            // Beyond `outer` it is the incident wave's J, and an outgoing H.
            let hankel = |order: i32| dvec2(libm::jn(order, k * outer), libm::yn(order, k * outer));
            let slope = 0.5 * k * (hankel(order - 1) - hankel(order + 1));
            let (outgoing, weight) = (over(slope, hankel(order)), media[2 * count].0);
            rows[count][1] += weight * outgoing;
            rows[count][3] = weight * (outgoing * hankel(order).x - dvec2(slope.x, 0.0));
            tridiagonal(rows)
        };
        Self { inner, modes: (0..(k * outer) as i32 + 12).map(mode).collect() }
    }

    /// The gain at a point, for a wave along +X.
    pub fn gain(&self, point: DVec2) -> f64 {
        let node = ((point.length() - self.inner) / Self::STEP).round() as usize;
        let term = |(order, mode): (usize, &Vec<DVec2>)| {
            let weight =
                if order == 0 { 1.0 } else { 2.0 } * (order as f64 * point.to_angle()).cos();
            DVec2::from_angle(0.5 * PI * order as f64).rotate(mode[node]) * weight
        };
        self.modes.iter().enumerate().map(term).sum::<DVec2>().length()
    }
}

/// Radder's parabolic approximation, marched along +X by Crank-Nicolson from `first`. Returns the gain
/// at each step, for `count` points across. The sides reflect.
pub fn parabolic(
    period: f64,
    angle: f64,
    (first, step, [steps, count]): (DVec2, f64, [usize; 2]),
    depth: impl Fn(DVec2) -> f64,
) -> Vec<Vec<f64>> {
    let media = |along: f64| -> Vec<_> {
        (0..count)
            .map(|j| travel(period, Some(depth(first + step * dvec2(along, j as f64)))))
            .collect()
    };
    let start = media(0.0);
    // The unknown is the amplitude times √cg, over a carrier with the local mean wave number.
    let mut field: Vec<_> = (0..count)
        .map(|j| DVec2::from_angle(start[0].0 * angle.sin() * step * j as f64) * start[j].1.sqrt())
        .collect();
    let march = |i: usize| {
        let (middle, end) = (media(i as f64 + 0.5), media(i as f64 + 1.0));
        let row = |j: usize| {
            let spread = DVec2::Y / (4.0 * middle[j].0 * step);
            let [below, above] = [j > 0, j + 1 < count].map(|exists| spread * f64::from(exists));
            let own = DVec2::Y * (0.5 * step * (middle[j].0 - middle[count / 2].0)) - below - above;
            let neighbours = below.rotate(field[j.saturating_sub(1)])
                + above.rotate(field[(j + 1).min(count - 1)]);
            [-below, DVec2::X - own, -above, (DVec2::X + own).rotate(field[j]) + neighbours]
        };
        field = tridiagonal((0..count).map(row).collect());
        field.iter().zip(end).map(|(value, (_, speed))| value.length() / speed.sqrt()).collect()
    };
    (0..steps).map(march).collect()
}

/// The wave vectors of a wave on a square grid round the origin, by fast sweeping, for a heading between +X and
/// +Z. `k` is none on land, and is constant on the rim.
pub fn eikonal(
    heading: DVec2,
    (cell, side): (f64, usize),
    k: impl Fn(DVec2) -> Option<f64>,
) -> Vec<DVec2> {
    let point = |x: usize, z: usize| (dvec2(x as f64, z as f64) - (side / 2) as f64) * cell;
    let numbers: Vec<_> = (0..side * side).map(|node| k(point(node % side, node / side))).collect();
    let mut phases = vec![1e9; side * side];
    for node in (0..side).flat_map(|along| [along, along * side]) {
        phases[node] = numbers[0].unwrap() * heading.dot(point(node % side, node / side));
    }
    for sweep in 0..12 {
        let order = |index: usize, bit: usize| if sweep & bit == 0 { index } else { side - index };
        for (x, z) in (1..side).flat_map(|z| (1..side).map(move |x| (order(x, 1), order(z, 2)))) {
            let Some(step) = numbers[z * side + x].map(|k| k * cell) else { continue };
            let a = f64::min(phases[z * side + x - 1], phases[z * side + (x + 1).min(side - 1)]);
            let b = f64::min(phases[(z - 1) * side + x], phases[(z + 1).min(side - 1) * side + x]);
            let reached = if (a - b).abs() >= step {
                a.min(b) + step
            } else {
                0.5 * (a + b + (2.0 * step * step - (a - b).powi(2)).sqrt())
            };
            phases[z * side + x] = phases[z * side + x].min(reached);
        }
    }
    let at = |node: usize| phases[node % phases.len()];
    (phases.len()..2 * phases.len())
        .map(|node| {
            dvec2(at(node + 1) - at(node - 1), at(node + side) - at(node - side)) / (2.0 * cell)
        })
        .collect()
}

/// Battjes and Janssen's (1978) RMS height at depths a metre apart, with Battjes and Stive's (1985) γ.
pub fn battjes_janssen(height: f64, period: f64, depths: &[f64]) -> Vec<f64> {
    let gamma = 0.5 + 0.4 * (33.0 * height / (GRAVITY * period * period / TAU)).tanh();
    let mut flux = height * height / 8.0 * travel(period, Some(depths[0])).1;
    let step = |&depth: &f64| {
        let (k, speed) = travel(period, Some(depth));
        let highest = 0.88 / k * (gamma * k * depth / 0.88).tanh();
        let height = (8.0 * flux.max(0.0) / speed).sqrt().min(highest);
        let broken =
            (0..60).fold(0.0, |share: f64, _| ((share - 1.0) / (height / highest).powi(2)).exp());
        flux = height * height / 8.0 * speed - broken * highest * highest / (4.0 * period);
        height
    };
    depths.iter().map(step).collect()
}

/// The skewness and the asymmetry that Ruessink, Ramaekers and van Rijn (2012) fitted to the Ursell number.
pub fn ruessink(significant_height: f64, period: f64, depth: f64) -> DVec2 {
    let k = travel(period, Some(depth)).0;
    let ursell = 0.375 * significant_height * k / (k * depth).powi(3);
    let size = 0.857 / (1.0 + ((-0.471 - ursell.log10()) / 0.297).exp());
    DVec2::from_angle(0.5 * PI * ((0.815 / ursell.powf(0.672)).tanh() - 1.0)) * size
}

/// The run-up that 2% of waves pass, by Stockdon and others (2006).
pub fn stockdon(height: f64, period: f64, slope: f64) -> f64 {
    let size = (height * GRAVITY * period * period / TAU).sqrt();
    1.1 * size * (0.35 * slope + 0.5 * (0.563 * slope * slope + 0.004).sqrt())
}

#[test]
fn the_models_give_known_answers() {
    // A tiny island scatters nothing, and nor does a flat bed.
    let island = RoundIsland::new(8.0, [0.25, 120.0], false, |_| 10.0);
    crate::assert_near(island.gain(dvec2(60.0, 35.0)), 1.0, 0.01);
    let flat = parabolic(1.0, 0.0, (DVec2::ZERO, 0.1, [50, 20]), |_| 0.4);
    crate::assert_near(flat[49][7], 1.0, 1e-9);
}
