//! What the user is told: problems, which stay, and notices, which go away.

use super::Session;
use anyhow::Result;

/// How long a notice is shown, in seconds: the least, and more for each letter to be read.
const NOTICE_TIME: f64 = 2.5;
const LETTER_TIME: f64 = 0.04;

/// Where a problem came from. It is shown until that source next succeeds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Scene,
    Shaders,
    Drawing,
    Site,
    Action,
    Opening,
}

impl Source {
    fn title(self) -> &'static str {
        match self {
            Self::Scene => "The scene file is broken, so the last good one stays",
            Self::Shaders => "A shader is broken, so the last good ones stay",
            Self::Drawing => "This cannot be drawn",
            Self::Site => "The site cannot be baked, so the last good one stays",
            Self::Action => "That was not done",
            Self::Opening => "That cannot be opened, so this scene stays",
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Message {
    pub title: String,
    /// What went wrong. A notice has none.
    pub problem: Option<String>,
}

impl Session {
    pub fn notify(&mut self, notice: String) {
        self.log.push(notice.clone());
        let seconds = NOTICE_TIME + LETTER_TIME * notice.len() as f64;
        self.notice = Some((notice, seconds));
    }

    pub(super) fn age_notice(&mut self, seconds: f64) {
        self.notice.take_if(|(_, left)| {
            *left -= seconds;
            *left < 0.0
        });
    }

    /// Shows a failure, or on success clears the last one from the same source.
    pub fn report(&mut self, source: Source, outcome: Result<()>) {
        let Err(error) = outcome else { return drop(self.problems.remove(&source)) };
        let text = format!("{error:#}");
        if self.problems.insert(source, text.clone()).as_ref() != Some(&text) {
            self.log.push(format!("error: {text}"));
        }
    }

    pub fn has_problem(&self, source: Source) -> bool {
        self.problems.contains_key(&source)
    }

    /// Does something that the user asked for, and shows why if it cannot be done.
    pub fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        let outcome = action(self);
        self.report(Source::Action, outcome);
    }

    /// All that is to be shown, from the top down: the problems, and then any notices.
    pub fn messages(&self) -> Vec<Message> {
        let problems = self.problems.iter().map(|(source, text)| Message {
            title: source.title().into(),
            problem: Some(text.trim_end().into()),
        });
        let baking = self.baking().map(|percent| format!("Baking the site: {percent}%"));
        let notices = baking.into_iter().chain(self.notice.iter().map(|(text, _)| text.clone()));
        problems.chain(notices.map(|title| Message { title, problem: None })).collect()
    }

    /// Removes the problem at this index of [`messages`](Self::messages).
    pub fn dismiss(&mut self, index: usize) {
        if let Some(source) = self.problems.keys().nth(index).copied() {
            self.problems.remove(&source);
        }
    }
}
