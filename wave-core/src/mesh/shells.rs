//! How triangles join along their edges: pieces, holes and winding.

use super::{Mesh, edges, tetrahedron_volume, undirected};
use alloc::vec;
use alloc::vec::Vec;
use glam::DVec3;

/// A mesh's triangles, sorted into the pieces that edges hold together.
pub(super) struct Shells {
    /// Edges with only one triangle.
    pub open: Vec<[u32; 2]>,
    /// The number of edges with more than two.
    pub branching: usize,
    /// Some piece has no consistent winding, like a Möbius strip.
    pub non_orientable: bool,
    /// The volume of each piece, which means something only if it is closed.
    pub volumes: Vec<f64>,
    /// Each triangle's piece, and whether it faces inward.
    members: Vec<(usize, bool)>,
}

impl Shells {
    pub fn of(mesh: &Mesh) -> Self {
        let mut sides: Vec<([u32; 2], u32, bool)> = Vec::with_capacity(3 * mesh.triangles.len());
        for (&triangle, index) in mesh.triangles.iter().zip(0..) {
            sides.extend(edges(triangle).map(|edge| (undirected(edge), index, edge[0] < edge[1])));
        }
        sides.sort_unstable();

        let (mut open, mut branching, mut non_orientable) = (Vec::new(), 0, false);
        let mut pieces = UnionFind::new(mesh.triangles.len());
        for shared in sides.chunk_by(|a, b| a.0 == b.0) {
            match *shared {
                [(edge, ..)] => open.push(edge),
                // Neighbours that agree run along their common edge in opposite directions.
                [(_, a, a_rises), (_, b, b_rises)] => {
                    non_orientable |= !pieces.join(a, b, a_rises == b_rises)
                }
                _ => branching += 1,
            }
        }

        let (mut volumes, mut members) = (Vec::new(), Vec::new());
        let mut numbers = vec![usize::MAX; mesh.triangles.len()];
        for (face, index) in mesh.corners().zip(0..) {
            let (root, opposed) = pieces.root(index);
            let number = &mut numbers[root as usize];
            if *number == usize::MAX {
                *number = volumes.len();
                volumes.push(0.0);
            }
            let volume = tetrahedron_volume(face, mesh.face(mesh.triangles[root as usize])[0]);
            volumes[*number] += if opposed { -volume } else { volume };
            members.push((*number, opposed));
        }
        members.iter_mut().for_each(|(piece, inward)| *inward ^= volumes[*piece] < 0.0);
        volumes.iter_mut().for_each(|volume| *volume = volume.abs());
        Self { open, branching, non_orientable, volumes, members }
    }

    pub fn closed(&self) -> bool {
        self.open.is_empty() && self.branching == 0 && !self.non_orientable
    }

    /// Turns every triangle of a closed mesh outward, and says how many were not.
    pub fn wind_outward(&self, mesh: &mut Mesh) -> usize {
        let inward = mesh.triangles.iter_mut().zip(&self.members).filter(|(_, member)| member.1);
        inward.fold(0, |count, (triangle, _)| {
            triangle.swap(1, 2);
            count + 1
        })
    }

    /// The mesh's triangles, less the pieces that hold under `share` of the largest one's volume.
    pub fn without_small_pieces(&self, mesh: &Mesh, share: f64) -> Vec<[u32; 3]> {
        let least = share * self.volumes.iter().copied().fold(0.0, f64::max);
        let members = mesh.triangles.iter().zip(&self.members);
        let kept = members.filter(|(_, member)| self.volumes[member.0] >= least);
        kept.map(|(&triangle, _)| triangle).collect()
    }

    /// Covers each hole with a fan of triangles from the middle of its rim.
    pub fn cap_holes(&self, mesh: &mut Mesh) {
        let mut rims = UnionFind::new(mesh.vertices.len());
        for &[a, b] in &self.open {
            rims.join(a, b, false);
        }
        let mut open: Vec<_> = self.open.iter().map(|&edge| (rims.root(edge[0]).0, edge)).collect();
        open.sort_unstable();
        for rim in open.chunk_by(|a, b| a.0 == b.0) {
            let ends = rim.iter().flat_map(|(_, edge)| edge.map(|v| mesh.vertices[v as usize]));
            let middle = ends.sum::<DVec3>() / (2 * rim.len()) as f64;
            let hub = mesh.vertices.len() as u32;
            mesh.vertices.push(middle);
            mesh.triangles.extend(rim.iter().map(|&(_, [a, b])| [a, b, hub]));
        }
    }
}

/// Union-find with parity: each member records its parent, and whether their windings are opposed.
struct UnionFind(Vec<(u32, bool)>);

impl UnionFind {
    fn new(count: usize) -> Self {
        Self((0..count as u32).map(|member| (member, false)).collect())
    }

    /// The member's root, and whether the two are opposed.
    fn root(&mut self, mut member: u32) -> (u32, bool) {
        let mut opposed = false;
        loop {
            let (parent, to_parent) = self.0[member as usize];
            if parent == member {
                return (member, opposed);
            }
            let (grandparent, onward) = self.0[parent as usize];
            self.0[member as usize] = (grandparent, to_parent ^ onward);
            opposed ^= to_parent ^ onward;
            member = grandparent;
        }
    }

    /// Returns false if this contradicts what is already known of the two.
    fn join(&mut self, a: u32, b: u32, opposed: bool) -> bool {
        let ((a, a_opposed), (b, b_opposed)) = (self.root(a), self.root(b));
        let roots_opposed = opposed ^ a_opposed ^ b_opposed;
        if a != b {
            self.0[a.max(b) as usize] = (a.min(b), roots_opposed);
        }
        a != b || !roots_opposed
    }
}
