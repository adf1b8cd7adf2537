//! Fewer triangles for a closed mesh, by collapsing the edges that change its shape least
//! (Garland and Heckbert's quadric error).

use super::{Mesh, area_vector, edges, outer};
use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::AddAssign;
use glam::{DMat3, DVec3};

/// The weight of the distance to a plane's own point, beside the distance to the plane. It keeps
/// the quadric invertible on flat regions, and makes short edges collapse first there.
const POINT_WEIGHT: f64 = 1e-5;

/// A collapse may turn a triangle until its normal's cosine with the old one falls to this.
const MIN_NORMAL_COSINE: f64 = 0.1;

/// A weighted sum of squared distances to planes: xᵀ·`quadratic`·x − 2·`linear`·x + `constant`.
#[derive(Clone, Copy)]
pub(super) struct Quadric {
    quadratic: DMat3,
    linear: DVec3,
    constant: f64,
}

impl Quadric {
    pub const ZERO: Self = Self { quadratic: DMat3::ZERO, linear: DVec3::ZERO, constant: 0.0 };

    pub fn plane(point: DVec3, normal: DVec3, weight: f64) -> Self {
        let quadratic = (outer(normal) + DMat3::IDENTITY * POINT_WEIGHT) * weight;
        let linear = quadratic * point;
        Self { quadratic, linear, constant: linear.dot(point) }
    }

    /// The point of least error, and that error.
    fn minimum(&self) -> Option<(DVec3, f64)> {
        (self.quadratic.determinant() > 0.0).then(|| {
            let point = self.quadratic.inverse() * self.linear;
            (point, (point.dot(self.quadratic * point - 2.0 * self.linear) + self.constant).abs())
        })
    }
}

impl AddAssign for Quadric {
    fn add_assign(&mut self, other: Self) {
        self.quadratic += other.quadratic;
        self.linear += other.linear;
        self.constant += other.constant;
    }
}

/// The mesh with at most `target` triangles, or as near as its holes and pieces allow.
pub(crate) fn simplify(mesh: &Mesh, target: usize) -> Mesh {
    let [low, high] = mesh.bounds();
    let middle = 0.5 * (low + high);
    let centred = mesh.clone().shifted(-middle);
    let mut quadrics = vec![Quadric::ZERO; centred.vertices.len()];
    for (triangle, face) in centred.triangles.iter().zip(centred.corners()) {
        let (normal, area) = area_vector(face).normalize_and_length();
        for (&vertex, corner) in triangle.iter().zip(face) {
            quadrics[vertex as usize] += Quadric::plane(corner, normal, area);
        }
    }
    simplify_towards(centred, quadrics, target).shifted(middle)
}

/// The same, keeping each vertex near the planes of its quadric. The mesh should be centred on the
/// origin, or the quadrics lose precision.
pub(super) fn simplify_towards(mesh: Mesh, quadrics: Vec<Quadric>, target: usize) -> Mesh {
    let mut fans = vec![Vec::new(); mesh.vertices.len()];
    for (triangle, index) in mesh.triangles.iter().zip(0..) {
        triangle.iter().for_each(|&vertex| fans[vertex as usize].push(index));
    }
    let alive = vec![true; mesh.triangles.len()];
    let mut work =
        Collapser { left: alive.len(), versions: vec![0; fans.len()], mesh, quadrics, fans, alive };
    // An edge that was refused may be allowed once its neighbours have moved.
    while work.left > target && work.sweep(target) {}
    Mesh::compact(&work.mesh.vertices, work.living().collect())
}

struct Collapser {
    mesh: Mesh,
    quadrics: Vec<Quadric>,
    /// The living triangles round each vertex.
    fans: Vec<Vec<u32>>,
    /// How often each vertex has changed, to detect stale candidates in the queue.
    versions: Vec<u32>,
    alive: Vec<bool>,
    left: usize,
}

/// An error's bits, which sort as it does; an edge; and the summed versions of its ends.
type Candidate = Reverse<(u64, [u32; 2], u32)>;

impl Collapser {
    fn living(&self) -> impl Iterator<Item = [u32; 3]> + '_ {
        self.mesh.triangles.iter().zip(&self.alive).filter(|(_, alive)| **alive).map(|(t, _)| *t)
    }

    /// Collapses edges, cheapest first, and says whether there was any.
    fn sweep(&mut self, target: usize) -> bool {
        let before = self.left;
        let once = self.living().flat_map(edges).filter(|[a, b]| a < b);
        let mut queue: BinaryHeap<_> = once.map(|edge| self.candidate(edge)).collect();
        while self.left > target
            && let Some(Reverse((_, edge, version))) = queue.pop()
        {
            if version != self.version(edge) {
                continue;
            }
            let (point, _) = self.merged(edge);
            if self.keeps_topology(edge) && self.keeps_normals(edge, point) {
                self.collapse(edge, point);
                queue
                    .extend(self.neighbours(edge[0]).map(|other| self.candidate([edge[0], other])));
            }
        }
        self.left < before
    }

    fn version(&self, [a, b]: [u32; 2]) -> u32 {
        self.versions[a as usize] + self.versions[b as usize]
    }

    fn candidate(&self, edge: [u32; 2]) -> Candidate {
        Reverse((self.merged(edge).1.to_bits(), edge, self.version(edge)))
    }

    /// Where the edge's ends should meet, and the error there.
    fn merged(&self, [a, b]: [u32; 2]) -> (DVec3, f64) {
        let mut sum = self.quadrics[a as usize];
        sum += self.quadrics[b as usize];
        sum.minimum().unwrap_or((self.mesh.vertices[a as usize], 0.0))
    }

    fn fan(&self, vertex: u32) -> impl Iterator<Item = [u32; 3]> + '_ {
        self.fans[vertex as usize].iter().map(|&index| self.mesh.triangles[index as usize])
    }

    fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> + '_ {
        self.fan(vertex).flat_map(edges).filter(move |edge| edge[0] == vertex).map(|edge| edge[1])
    }

    /// The link condition: the ends share only the two neighbours across the edge, and do not
    /// belong to a lone tetrahedron.
    fn keeps_topology(&self, [a, b]: [u32; 2]) -> bool {
        let mut all: Vec<u32> = self.neighbours(a).chain(self.neighbours(b)).collect();
        let listed = all.len();
        all.sort_unstable();
        all.dedup();
        listed > 6 && listed - all.len() == 2
    }

    fn keeps_normals(&self, [a, b]: [u32; 2], point: DVec3) -> bool {
        let mut moved =
            self.fan(a).chain(self.fan(b)).filter(|t| !(t.contains(&a) && t.contains(&b)));
        moved.all(|triangle| {
            let after = triangle
                .map(|v| if v == a || v == b { point } else { self.mesh.vertices[v as usize] });
            let (old, new) = (area_vector(self.mesh.face(triangle)), area_vector(after));
            old.dot(new) >= MIN_NORMAL_COSINE * old.length() * new.length()
        })
    }

    fn collapse(&mut self, [kept, gone]: [u32; 2], point: DVec3) {
        for index in core::mem::take(&mut self.fans[gone as usize]) {
            let triangle = &mut self.mesh.triangles[index as usize];
            if triangle.contains(&kept) {
                triangle
                    .iter()
                    .for_each(|&v| self.fans[v as usize].retain(|&other| other != index));
                self.alive[index as usize] = false;
                self.left -= 1;
            } else {
                *triangle = triangle.map(|vertex| if vertex == gone { kept } else { vertex });
                self.fans[kept as usize].push(index);
            }
        }
        let (kept, gone) = (kept as usize, gone as usize);
        let inherited = self.quadrics[gone];
        self.quadrics[kept] += inherited;
        self.mesh.vertices[kept] = point;
        self.versions[kept] += 1;
        self.versions[gone] += 1;
    }
}
