//! Finds the line of a scene that caused an error in building its site.

use crate::{Error, Scene};

impl Scene {
    /// Puts an error on the first of `keys` that `[bed]` has. With no such table, it goes on the
    /// first prop that makes the bed.
    pub(super) fn blame_bed(&self, error: Error, keys: &[&str]) -> Error {
        let error = self.blame(error, &[("bed", None)], keys);
        match self.props.iter().position(|prop| prop.bed) {
            Some(index) if error.line().is_none() => {
                self.blame(error, &[("prop", Some(index))], &["bed"])
            }
            _ => error,
        }
    }

    /// Puts the core's refusal to bake the site on the line of its cause.
    pub(super) fn blame_bake(&self, cause: &wave_core::Error) -> Error {
        let (error, field, site) = (Error::new(cause), cause.field(), &self.site);
        if let Some(item) = cause.item() {
            let steps = [item].into_iter().chain(cause.inner_item());
            let steps: Vec<_> = steps.map(|(list, index)| (list, Some(index))).collect();
            // A flow map's velocities come from its file, and a spline's points are its tables.
            return self.blame(error, &steps, &[field, "file", "point"]);
        }
        let last_river = site.rivers.len().checked_sub(1).map(|index| ("river", Some(index)));
        let last_lake = site.lakes.len().checked_sub(1).map(|index| ("lake", Some(index)));
        match (field, last_river.or(last_lake)) {
            ("heights", _) => self.blame_bed(error, &["range", "scale", "file", "height"]),
            ("cell", _) if site.cell.is_some() => self.blame(error, &[("site", None)], &["cell"]),
            ("coast_cell" | "low_tide" | "high_tide", _) => {
                self.blame(error, &[("site", None)], &[field])
            }
            ("bake" | "bytes" | "version" | "section", _) => {
                self.blame(error, &[("site", None)], &["bake"])
            }
            // The site as a whole is too large, and the last water in it is as guilty as any.
            (_, Some(water)) => self.blame(error, &[water], &[]),
            (_, None) => self.blame_bed(error, &[field]),
        }
    }
}
