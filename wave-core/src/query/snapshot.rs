//! A surface that owns its sea.

use crate::{Error, Sea, Surface};
use alloc::{boxed::Box, sync::Arc};
use core::fmt;

type BoxedSurface<'a> = Box<Surface<'a>>;

self_cell::self_cell! {
    struct Owned {
        owner: Arc<Sea>,
        #[covariant]
        dependent: BoxedSurface,
    }
}

/// A [`Surface`] that borrows nothing, to keep in a struct or hand to other threads. Clones share
/// it, and later changes to the sea do not reach it.
///
/// **Experimental.**
///
/// ```
/// use wave_core::{Physics, Sea, SeaDesc, glam::dvec2};
///
/// let sea = Sea::new(&SeaDesc::from_wind(9.0).physics(Physics::V2))?;
/// let snapshot = sea.at(12.5)?.snapshot();
/// drop(sea);
/// let job = std::thread::spawn(move || snapshot.surface().height(dvec2(3.0, 4.0)));
/// assert!(job.join().unwrap().abs() < 3.0);
/// # Ok::<(), wave_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Snapshot(Arc<Owned>);

impl Snapshot {
    /// [`Sea::at`] for a sea that is already shared, which it does not copy.
    pub fn new(sea: Arc<Sea>, time: f64) -> Result<Self, Error> {
        Ok(Self(Arc::new(Owned::try_new(sea, |sea| sea.boxed_at(time))?)))
    }

    /// The surface, for queries, bodies and drawing.
    pub fn surface(&self) -> &Surface<'_> {
        self.0.borrow_dependent()
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Snapshot").field(self.surface()).finish()
    }
}

impl Surface<'_> {
    /// An owned copy, with the same filter, basin, disturbances and instruction set. It copies the
    /// sea's waves and weather, and shares its site.
    ///
    /// **Experimental.**
    pub fn snapshot(&self) -> Snapshot {
        let owned = Owned::try_new(Arc::new(self.sea.clone()), |sea| {
            let mut copy = sea.boxed_at(self.time)?;
            (copy.simd, copy.cutoff, copy.field) = (self.simd, self.cutoff, self.field.clone());
            match self.within.and(self.basin()) {
                Some(basin) => copy.select_basin(basin)?,
                None => copy.table.trim(self.cutoff.unwrap_or(0)),
            }
            Ok::<_, Error>(copy)
        });
        Snapshot(Arc::new(owned.expect("the same sea has already accepted this time and basin")))
    }
}
