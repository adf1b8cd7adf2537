//! One landform: a cross-section swept round a point, a path or an outline.

use glam::{DVec2, DVec3, Vec3Swizzles};

/// What a [`Form`] does with the height that its profile gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormKind {
    /// Replaces the ground's height.
    #[default]
    Set,
    /// Raises lower ground to it: a maximum.
    Raise,
    /// Cuts higher ground down to it: a minimum.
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
    /// Rows of distance from the points, height and noise amplitude, by rising distance.
    pub profile: Vec<[f64; 3]>,
    /// The distance past the profile's end over which the form fades out.
    pub fade: f64,
    /// The width of the smooth maximum or minimum, as a difference in height.
    pub blend: f64,
    /// The amplitude of the domain warp: how far noise displaces the form sideways.
    pub wander: f64,
    /// The noise's scale: the size of its largest features.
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

    /// Combines `ground` with the form's height. The caller handles `Erode`.
    pub(super) fn combine(&self, ground: f64, form_height: f64) -> f64 {
        let overlap = (self.blend - (ground - form_height).abs()).max(0.0);
        let fillet = if overlap > 0.0 { overlap * overlap / (4.0 * self.blend) } else { 0.0 };
        match self.kind {
            FormKind::Set | FormKind::Erode => form_height,
            FormKind::Raise => ground.max(form_height) + fillet,
            FormKind::Lower => ground.min(form_height) - fillet,
            FormKind::Add => ground + form_height,
        }
    }
}
