//! Sends each point of a query to the basin that it lies in.

use super::Site;
use crate::Surface;
use crate::kernel::cpu::{Query, Single, Source};
use crate::query::point::Point;
use crate::query::sample::BasinQuery;
use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

/// Points that are sorted together, on the stack.
const CHUNK: usize = 128;

/// How many samples or waters are on the stack at a time, so that a query fits a fiber's.
const LARGE_ANSWERS: usize = 32;

impl<'a> Surface<'a> {
    /// The site, if points must be sorted among its basins.
    #[inline]
    pub(crate) fn shared_site(&self) -> Option<&'a Site> {
        self.sea.site().filter(|site| self.within.is_none() && site.basin_data.len() > 1)
    }

    /// Runs `answer` on one basin's data. Inland waves are steady, so their table is borrowed and
    /// only its phases are computed.
    fn with_source<T>(&self, site: &Site, index: u8, answer: impl FnOnce(&Source<'_>) -> T) -> T {
        let data = site.data(index);
        let (mut phases, maps) = (ArrayVec::new(), &mut None);
        let mut source = self.source();
        if let Some((_, steady)) = &data.waves {
            source.rows = steady.rows(site.moment(self.time), &mut phases);
            source.density = data.density;
            (source.level, source.level_offset) = (data.level, data.level - self.level);
            source.maps =
                Some(maps.insert(site.maps(index, &steady.settings, None, self.time_and_tide())));
        }
        answer(&source)
    }

    pub(crate) fn route<Q: Query<O>, const O: usize>(
        &self,
        site: &Site,
        query: Q,
        point: Q::Point,
    ) -> Q::Answer {
        let index = site.index_at(point.flat());
        self.with_source(site, index, |source| self.simd.run(Single { source, query, point }))
    }

    pub(crate) fn route_all<Q: Query<O>, const O: usize>(
        &self,
        site: &Site,
        query: Q,
        points: &[Q::Point],
        answers: &mut [Q::Answer],
    ) {
        let (mut flat, mut basins) = ([DVec2::ZERO; CHUNK], [0; CHUNK]);
        for (points, answers) in points.chunks(CHUNK).zip(answers.chunks_mut(CHUNK)) {
            let (flat, basins) = (&mut flat[..points.len()], &mut basins[..points.len()]);
            flat.iter_mut().zip(points).for_each(|(flat, point)| *flat = point.flat());
            self.answer_all(&self.source(), BasinQuery, flat, basins);
            if basins.iter().all(|&basin| basin == basins[0]) {
                self.with_source(site, basins[0], |from| {
                    self.answer_all(from, query, points, answers)
                });
            } else if const { size_of::<Q::Answer>() > size_of::<DVec3>() } {
                self.answer_by_basin::<Q, O, LARGE_ANSWERS>(site, query, (points, basins), answers);
            } else {
                self.answer_by_basin::<Q, O, CHUNK>(site, query, (points, basins), answers);
            }
        }
    }

    /// Gathers each basin's points, `N` at a time, and scatters their answers.
    #[inline(never)]
    fn answer_by_basin<Q: Query<O>, const O: usize, const N: usize>(
        &self,
        site: &Site,
        query: Q,
        (points, basins): (&[Q::Point], &[u8]),
        answers: &mut [Q::Answer],
    ) {
        let mut found = [Q::Answer::default(); N];
        let mut chosen = ArrayVec::<_, N>::new();
        let mut next = basins.iter().min();
        while let Some(&basin) = next {
            let mut own = (0..points.len()).filter(|&index| basins[index] == basin);
            self.with_source(site, basin, |source| {
                loop {
                    chosen.clear();
                    chosen.extend(own.clone().take(N).map(|index| points[index]));
                    if chosen.is_empty() {
                        break;
                    }
                    let found = &mut found[..chosen.len()];
                    self.answer_all(source, query, &chosen, found);
                    found.iter().zip(&mut own).for_each(|(answer, index)| answers[index] = *answer);
                }
            });
            next = basins.iter().filter(|&&later| later > basin).min();
        }
    }
}
