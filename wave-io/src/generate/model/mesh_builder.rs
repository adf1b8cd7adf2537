//! Builds a model from surfaces, boxes, lathed shapes and sweeps. UVs are in metres.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use wave_core::model::{Model, Part, Vertex};

use super::materials::{MaterialKind, TintedMaterial};
use super::noise::random;

/// Rows of points. Seen from the front, a row runs to the right and the next row lies above.
pub type Grid<T> = Vec<Vec<T>>;

/// `steps + 1` values from 0 to 1.
pub fn linspace(steps: usize) -> impl DoubleEndedIterator<Item = f32> + Clone {
    (0..=steps).map(move |step| step as f32 / steps as f32)
}

/// Points round the unit circle, the last of them the same as the first.
pub fn circle(sides: usize) -> impl DoubleEndedIterator<Item = Vec2> + Clone {
    linspace(sides).map(|fraction| Vec2::from_angle(TAU * fraction.fract()))
}

/// A translation.
pub fn at(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(vec3(x, y, z))
}

/// For each face of a cube: the directions of its rows, of its columns, and outwards.
pub fn cube_faces() -> impl Iterator<Item = [Vec3; 3]> {
    (0..6).map(|face| {
        let [along, up, out] = [1, 2, 0].map(|turn| Vec3::AXES[(face + turn) % 3]);
        if face < 3 { [along, up, out] } else { [up, along, -out] }
    })
}

pub fn vertex(position: Vec3, normal: Vec3, uv: Vec2, colour: Vec3) -> Vertex {
    Vertex::new(position.into(), normal.normalize_or(Vec3::Y).into(), uv.into(), colour.into())
}

#[derive(Default)]
pub struct MeshBuilder {
    parts: BTreeMap<MaterialKind, Part>,
    pieces: u32,
}

impl MeshBuilder {
    pub fn build(self) -> Model {
        let with_material = |(kind, part): (MaterialKind, Part)| {
            Part::new(part.vertices, part.indices, kind.material())
        };
        Model::new(self.parts.into_iter().map(with_material).collect())
    }

    pub fn grid(&mut self, kind: MaterialKind, rows: Grid<Vertex>) {
        let part = self.parts.entry(kind).or_default();
        let (first, width) = (part.vertices.len() as u32, rows[0].len() as u32);
        for row in 0..rows.len() as u32 - 1 {
            for corner in (0..width - 1).map(|column| first + row * width + column) {
                part.indices
                    .extend([0, 1, width + 1, 0, width + 1, width].map(|step| corner + step));
            }
        }
        part.vertices.extend(rows.into_iter().flatten());
    }

    /// A smooth surface. It has no seam where it closes on itself.
    pub fn surface(&mut self, material: TintedMaterial, rows: &[Vec<Vec3>]) {
        self.shaded_surface(material, rows, &[]);
    }

    /// A surface whose first rows are darkened, each by its factor in `shades`.
    fn shaded_surface(&mut self, material: TintedMaterial, rows: &[Vec<Vec3>], shades: &[f32]) {
        let start = self.next_uv_offset();
        let middle = &rows[rows.len() / 2];
        let spine: Vec<_> = rows.iter().map(|row| row[row.len() / 2]).collect();
        let (across, up) = (distances(middle), distances(&spine));
        let corner = |row: usize, column: usize| {
            let upwards = tangent(rows.len(), row, |row| rows[row][column]);
            // A row has no length at a pole, so use its neighbour's tangent.
            let sideways = [row, row.saturating_sub(1), (row + 1).min(rows.len() - 1)]
                .into_iter()
                .find_map(|row| tangent(middle.len(), column, |i| rows[row][i]).try_normalize());
            let normal = sideways.unwrap_or_default().cross(upwards);
            let colour = material.colour * shades.get(row).unwrap_or(&1.0);
            vertex(rows[row][column], normal, start + vec2(across[column], up[row]), colour)
        };
        let row = |row| (0..middle.len()).map(|column| corner(row, column)).collect();
        self.grid(material.kind, (0..rows.len()).map(row).collect());
    }

    /// A surface with a brightness for each row, and its mirror image across z = 0.
    pub fn mirrored_surface(
        &mut self,
        material: TintedMaterial,
        rows: &[Vec<Vec3>],
        shades: &[f32],
    ) {
        let mirror =
            |row: &Vec<Vec3>| row.iter().rev().map(|point| point.with_z(-point.z)).collect();
        self.shaded_surface(material, rows, shades);
        self.shaded_surface(material, &rows.iter().map(mirror).collect::<Grid<_>>(), shades);
    }

    /// A bevelled box of this full size. U follows the longer side of each face.
    pub fn cuboid(&mut self, material: TintedMaterial, transform: Affine3A, size: [f32; 3]) {
        let (half, start) = (Vec3::from(size) / 2.0, self.next_uv_offset());
        let bevel = (0.3 * half.min_element()).min(0.012);
        let core = half - bevel;
        for [along, up, out] in cube_faces() {
            let stops = |axis: Vec3| [-half, -core, core, half].map(|reach| reach * axis);
            let corner = |across: Vec3, upwards: Vec3| {
                let sharp = across + upwards + half * out;
                let inner = sharp.clamp(-core, core);
                let normal = (sharp - inner).normalize_or(out);
                let uv = vec2(sharp.dot(along), sharp.dot(up));
                let uv = if half.dot(along) >= half.dot(up) { uv } else { uv.perp() };
                let position = transform.transform_point3(inner + bevel * normal);
                vertex(position, transform.transform_vector3(normal), start + uv, material.colour)
            };
            let row = |upwards| stops(along).map(|across| corner(across, upwards)).to_vec();
            self.grid(material.kind, stops(up).map(row).to_vec());
        }
    }

    /// Revolves a profile of radius and height about Y. The profile runs upwards on the outside.
    /// Bends of more than 40 degrees get hard edges.
    pub fn lathe(&mut self, material: TintedMaterial, transform: Affine3A, profile: &[[f32; 2]]) {
        let widest = profile.iter().map(|[radius, _]| *radius).fold(0.0, f32::max);
        let sides = (52.0 * widest.sqrt()).clamp(6.0, 48.0) as usize;
        let ring = |&[radius, y]: &[f32; 2]| {
            let point = |turn: Vec2| vec3(radius * turn.x, y, -radius * turn.y);
            circle(sides).map(|turn| transform.transform_point3(point(turn))).collect()
        };
        let rings: Grid<_> = profile.iter().map(ring).collect();
        let edge = |end: usize| Vec2::from(profile[end]) - Vec2::from(profile[end - 1]);
        let mut start = 0;
        for end in 1..profile.len() {
            if end + 1 == profile.len() || edge(end).angle_to(edge(end + 1)).abs() > 0.7 {
                self.surface(material, &rings[start..=end]);
                start = end;
            }
        }
    }

    /// A closed cylinder along Y, with its base at the origin of `transform`.
    pub fn cylinder(
        &mut self,
        material: TintedMaterial,
        transform: Affine3A,
        radius: f32,
        height: f32,
    ) {
        self.lathe(
            material,
            transform,
            &[[0.0, 0.0], [radius, 0.0], [radius, height], [0.0, height]],
        );
    }

    /// Sweeps a rounded section of this half width and half height along `path`. The ends are open.
    pub fn sweep(&mut self, material: TintedMaterial, half: [f32; 2], path: &[Vec3]) {
        let squareness = if half[0] == half[1] { 1.0 } else { 0.45 };
        let sides = if half[0] < 0.02 { 6 } else { 12 };
        let heading = |index| tangent(path.len(), index, |i| path[i]).normalize();
        // Parallel transport of the frame prevents twisting.
        let mut side = heading(0).cross(Vec3::Y).normalize_or(Vec3::Z);
        let frames = (0..path.len()).map(|index| {
            side = side.reject_from(heading(index)).normalize();
            (path[index], side * half[0], heading(index).cross(side) * half[1])
        });
        let frames: Vec<_> = frames.collect();
        let strip = |turn: Vec2| {
            let turn = turn.abs().powf(squareness).copysign(turn);
            frames
                .iter()
                .map(|&(centre, side, down)| centre + side * turn.x - down * turn.y)
                .collect()
        };
        self.surface(material, &circle(sides).map(strip).collect::<Grid<_>>());
    }

    pub fn tube(&mut self, material: TintedMaterial, radius: f32, path: &[Vec3]) {
        self.sweep(material, [radius; 2], path);
    }

    /// A torus about Y, with major radius `radius` and minor radius `thickness`.
    pub fn torus(
        &mut self,
        material: TintedMaterial,
        transform: Affine3A,
        radius: f32,
        thickness: f32,
    ) {
        let point = |turn: Vec2| transform.transform_point3(radius * vec3(turn.x, 0.0, turn.y));
        self.tube(material, thickness, &circle(32).map(point).collect::<Vec<_>>());
    }

    /// A random UV offset for each piece, so that no two planks match.
    fn next_uv_offset(&mut self) -> Vec2 {
        self.pieces += 2;
        vec2(random(self.pieces), random(self.pieces + 1))
    }
}

/// The central-difference tangent of a polyline of `count` points. It wraps if the line is closed.
fn tangent(count: usize, index: usize, point: impl Fn(usize) -> Vec3) -> Vec3 {
    let last = count - 1;
    if (index == 0 || index == last) && point(0) == point(last) {
        return point(1) - point(last - 1);
    }
    point((index + 1).min(last)) - point(index.saturating_sub(1))
}

/// The arc length at each point of a polyline.
fn distances(line: &[Vec3]) -> Vec<f32> {
    let advance = |(total, last): &mut (f32, Vec3), &point: &Vec3| {
        (*total, *last) = (*total + last.distance(point), point);
        Some(*total)
    };
    line.iter().scan((0.0, line[0]), advance).collect()
}
