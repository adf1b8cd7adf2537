//! One landform: a cross-section swept round a point, a path or an outline.

use glam::{DVec2, DVec3, Vec3Swizzles};

/// What a [`Form`] does with the height that its profile gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormKind {
    /// The ground takes that height.
    #[default]
    Set,
    /// Lower ground is raised to it.
    Raise,
    /// Higher ground is cut down to it.
    Lower,
    /// It is added to the ground.
    Add,
    /// It is the strength, from 0 to 1, of erosion by rain.
    Erode,
}

impl FormKind {
    /// Each kind with its name in a scene file.
    pub const ALL: &[(&str, Self)] = &[
        ("set", Self::Set),
        ("raise", Self::Raise),
        ("lower", Self::Lower),
        ("add", Self::Add),
        ("erode", Self::Erode),
    ];
}

/// A hill, ridge, valley, basin or coast. Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Form {
    /// How it changes the ground.
    pub kind: FormKind,
    /// One point, or a path through several. Their Y is added to the profile's heights.
    pub points: Vec<DVec3>,
    /// Whether the points are an outline, within which distances are negative.
    pub closed: bool,
    /// Distance from the points, height there, and the height of its noise, by rising distance.
    pub profile: Vec<[f64; 3]>,
    /// How far past the profile's end the form dies away.
    pub fade: f64,
    /// The difference in height over which raised or lowered ground is rounded into the rest.
    pub blend: f64,
    /// How far noise bends it sideways.
    pub wander: f64,
    /// The size of its noise's largest features.
    pub grain: f64,
    /// From 0, rolling noise, to 1, sharp ridges.
    pub ridged: f64,
}

impl Form {
    /// A smooth form with an abrupt end.
    pub fn new(kind: FormKind, points: Vec<DVec3>, profile: Vec<[f64; 3]>) -> Self {
        let (fade, blend, wander, grain, ridged) = (0.0, 0.0, 0.0, 50.0, 0.0);
        Self { kind, points, closed: false, profile, fade, blend, wander, grain, ridged }
    }

    /// The bounding box of what it can change.
    pub(super) fn bounds(&self) -> [DVec2; 2] {
        let end = self.profile.last().map_or(0.0, |[distance, ..]| distance.max(0.0));
        let reach = end + self.fade + 1.5 * self.wander;
        let grow = |[least, most]: [DVec2; 2], point: &DVec3| {
            [least.min(point.xz() - reach), most.max(point.xz() + reach)]
        };
        self.points.iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], grow)
    }

    /// What `ground` becomes where the form's height is `own`. The caller handles `Erode`.
    pub(super) fn combine(&self, ground: f64, own: f64) -> f64 {
        let overlap = (self.blend - (ground - own).abs()).max(0.0);
        let fillet = if overlap > 0.0 { overlap * overlap / (4.0 * self.blend) } else { 0.0 };
        match self.kind {
            FormKind::Set | FormKind::Erode => own,
            FormKind::Raise => ground.max(own) + fillet,
            FormKind::Lower => ground.min(own) - fillet,
            FormKind::Add => ground + own,
        }
    }
}
