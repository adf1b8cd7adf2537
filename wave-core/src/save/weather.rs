//! A timeline as bytes: its horizon, what forgotten changes left, and the remembered changes.

use super::bytes::{Reader, Writer, damaged};
use crate::weather::{Fade, History, Plan, Ramp, Schedule, Timeline};
use crate::{Change, Error, Physics, SeaDesc, limits};

impl Writer {
    pub fn change(&mut self, target: &SeaDesc, start: f64, duration: f64) {
        self.numbers(&[start, duration]);
        self.desc(target);
    }

    pub fn weather(&mut self, weather: &Timeline) {
        self.numbers(&[weather.horizon]);
        match &weather.plan {
            Plan::V1(history) => {
                self.count(history.past().len());
                for (desc, fade) in history.past() {
                    self.desc(desc);
                    self.numbers(&[fade.begin, fade.duration, fade.hurried]);
                }
            }
            Plan::V2(schedule) => {
                let ((first, origin), past) = schedule.past(weather.horizon);
                self.desc(first);
                self.numbers(&origin.to_array());
                self.count(past.len());
                for (target, Ramp { start, begin, duration, from, rate, to, drift }) in past {
                    self.desc(target);
                    self.numbers(&[start, begin, duration, from, rate, to]);
                    self.numbers(&drift.to_array());
                }
            }
        }
        self.count(weather.changes().len());
        weather
            .changes()
            .for_each(|(target, start, duration)| self.change(target, start, duration));
    }
}

impl Reader<'_> {
    pub fn change(&mut self) -> Result<Change, Error> {
        Ok(Change { start: self.number()?, duration: self.number()?, target: self.desc()? })
    }

    fn fade(&mut self) -> Result<Fade, Error> {
        self.numbers().map(|[begin, duration, hurried]| Fade { begin, duration, hurried })
    }

    fn ramp(&mut self) -> Result<Ramp, Error> {
        let [start, begin, duration, from, rate, to] = self.numbers()?;
        Ok(Ramp { start, begin, duration, from, rate, to, drift: self.numbers::<4>()?.into() })
    }

    pub fn weather(&mut self) -> Result<Timeline, Error> {
        let horizon = self.number()?;
        let plan = if self.physics == Physics::V1 {
            let past = self.list(limits::CHANGES, |reader| Ok((reader.desc()?, reader.fade()?)))?;
            Plan::V1(History::resume(horizon, &past)?)
        } else {
            let (first, origin) = (self.desc()?, self.numbers::<4>()?.into());
            let past = self.list(limits::CHANGES, |reader| Ok((reader.desc()?, reader.ramp()?)))?;
            Plan::V2(Schedule::resume(horizon, (&first, origin), &past)?)
        };
        let changes = self.list(limits::CHANGES, Self::change)?;
        // They are saved in order, which is also the quickest to apply.
        if !changes.is_sorted_by_key(|change| (change.start, change.hash())) {
            return Err(damaged());
        }
        let mut weather = Timeline::resume(horizon, plan)?;
        changes.iter().try_for_each(|change| weather.apply(change))?;
        Ok(weather)
    }
}
