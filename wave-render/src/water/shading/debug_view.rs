//! The debug views.

/// Shows one of the shader's inputs in place of the water's colour. Alpha is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugView {
    /// Position minus the eye, in metres. A target that is not float gets each metre's fraction.
    Position,
    /// The shading normal, from 0 to 1.
    Normals,
    /// The crest factor.
    Crest,
    /// Accumulated foam: old in red, and fresh in green. All other foam is in blue.
    Foam,
    /// White.
    Mask,
    /// A colour for each level of detail, with its cells.
    Rings,
    /// Red where the near plane is under water. The surface adds green from above, or blue from below.
    Underwater,
}

impl DebugView {
    /// Every view, with its name.
    pub const ALL: &[(&str, Self)] = &[
        ("position", Self::Position),
        ("normals", Self::Normals),
        ("crest", Self::Crest),
        ("foam", Self::Foam),
        ("mask", Self::Mask),
        ("rings", Self::Rings),
        ("underwater", Self::Underwater),
    ];
}
