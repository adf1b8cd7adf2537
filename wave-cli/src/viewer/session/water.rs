//! Edits of the sea and the site. The bodies and their history carry on through them.

use super::{Session, Source};
use anyhow::Result;
use wave_core::{Change, Sea, SeaDesc};
use wave_io::Scene;
use wave_io::site::{Bed, SiteSource};

impl Session {
    /// Blends into another sea, and keeps the scene's weather.
    pub fn set_sea(&mut self, desc: SeaDesc) -> Result<()> {
        self.set_weather(desc, self.world.scene.weather.clone())
    }

    /// Blends into another sea. The change is made at once where a blend cannot be: while paused,
    /// before a later change, with weather of the scene's own, or to another level, depth, density
    /// or period, for which a site is baked again. So it is for a tide that the site has no room for.
    pub fn set_weather(&mut self, desc: SeaDesc, weather: Vec<Change>) -> Result<()> {
        let (time, scene) = (self.world.time(), &self.world.scene);
        if (&desc, &weather) == (&scene.sea, &scene.weather) {
            return Ok(());
        }
        let fixed = |sea: &SeaDesc| (sea.level, sea.depth, sea.density, sea.repeat);
        let moved = fixed(&desc) != fixed(&scene.sea);
        let is_scripted = !weather.is_empty() || !scene.weather.is_empty();
        let mut edited = Scene::default();
        (edited.sea, edited.weather) = (desc, weather);
        let sea = edited.build_sea(&mut |_| ())?;
        let outgrown = !moved && sea.clone().with_site_of(&self.world.sea).is_err();
        if self.baking().is_some() || outgrown || (moved && self.world.sea.site().is_some()) {
            self.baker.stale = true;
        } else {
            if self.paused || time < self.last_change || moved || is_scripted {
                self.replace_sea(sea.with_site_of(&self.world.sea)?);
            } else {
                self.world.sea.apply(&Change::new(edited.sea.clone(), time, self.blend))?;
                self.last_change = time;
            }
            let baked = &mut self.baker.baked;
            (baked.sea, baked.weather) = (edited.sea.clone(), edited.weather.clone());
        }
        (self.world.scene.sea, self.world.scene.weather) = (edited.sea, edited.weather);
        Ok(())
    }

    /// Changes to another sea at once, for all time.
    pub(super) fn replace_sea(&mut self, sea: Sea) {
        (self.world.sea, self.last_change) = (sea, f64::MIN);
    }

    /// Edits the site. The water follows once it has been baked.
    pub fn set_site(&mut self, mut site: SiteSource) {
        if site != self.world.scene.site {
            // A saved bake no longer fits.
            (site.bake, self.baker.stale) = (None, true);
        }
        self.world.scene.site = site;
    }

    /// Sets the bed, and reads its file even if the last one had the same name.
    pub fn set_bed(&mut self, bed: Bed) {
        self.world.scene.site.bed = Some(bed);
        self.baker.forget_bed();
    }

    /// The bake's progress in per cent, while the site has edits that are not yet drawn.
    pub fn baking(&self) -> Option<u8> {
        self.baker.percent()
    }

    /// Applies a finished bake. An edit that the core refuses is undone, unless there are later ones.
    pub(super) fn take_bake(&mut self) {
        let Some(outcome) = self.baker.poll(&self.world.scene, &self.world.sea) else { return };
        if outcome.is_err() && !self.baker.stale {
            let (scene, good) = (&mut self.world.scene, &self.baker.baked);
            (scene.site, scene.sea) = (good.site.clone(), good.sea.clone());
            scene.weather.clone_from(&good.weather);
        }
        let outcome = outcome.map(|sea| {
            self.world.props = self.world.scene.scenery(&sea);
            self.replace_sea(sea);
        });
        self.report(Source::Site, outcome);
    }
}
