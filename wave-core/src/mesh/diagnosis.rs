//! What was wrong with a mesh, and what was done about it.

use core::fmt;

/// What [`Solid::repair`](super::Solid::repair) found. It prints as a sentence for the user.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Triangles in the mesh as given.
    pub triangles: usize,
    /// Vertices that were merged into another at the same place.
    pub welded_vertices: usize,
    /// Triangles dropped because two of their corners are one.
    pub collapsed_triangles: usize,
    /// Triangles dropped as copies of another, such as the backs of two-sided faces.
    pub repeated_triangles: usize,
    /// Triangles of a closed mesh that faced inward and were turned.
    pub flipped_triangles: usize,
    /// Edges left with one triangle: the rims of holes.
    pub open_edges: usize,
    /// Edges left with more than two triangles.
    pub branching_edges: usize,
    /// Why a proxy replaces the mesh, if one does.
    pub proxy: Option<Flaw>,
    /// Triangles in the solid.
    pub solid_triangles: usize,
    /// Separate pieces of the solid.
    pub pieces: usize,
}

/// The reason that a mesh is replaced by a proxy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// It has holes or branching edges, or no consistent winding.
    NotWatertight,
    /// Its closed pieces overlap, so they would count some water twice.
    Overlapping,
    /// It is closed, but shaped like a bowl, which would float as if swamped.
    OpenTopped,
    /// It reaches above [`Repair::below`](super::Repair::below).
    Cut,
    /// Nothing: [`Proxy::Always`](super::Proxy::Always) asked for a proxy.
    Requested,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotWatertight => "the mesh is not watertight",
            Self::Overlapping => "the mesh's pieces overlap",
            Self::OpenTopped => "the mesh is open-topped",
            Self::Cut => "the mesh is cut off at a height",
            Self::Requested => "a proxy was asked for",
        })
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.proxy {
            Some(flaw) => write!(f, "{flaw}")?,
            None => f.write_str("the mesh is watertight")?,
        }
        let counts = [
            (self.open_edges, "open edges"),
            (self.branching_edges, "edges with over two faces"),
            (self.welded_vertices, "vertices welded"),
            (self.collapsed_triangles, "collapsed triangles dropped"),
            (self.repeated_triangles, "repeated triangles dropped"),
            (self.flipped_triangles, "inside-out triangles turned"),
        ];
        write!(f, " (triangles: {}", self.triangles)?;
        for (count, what) in counts.into_iter().filter(|(count, _)| *count > 0) {
            write!(f, ", {what}: {count}")?;
        }
        f.write_str(")")?;
        if self.proxy.is_some() {
            write!(
                f,
                ", so a closed proxy of {} triangles floats in its place",
                self.solid_triangles
            )?;
        }
        Ok(())
    }
}
