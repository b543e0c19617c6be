//! A level file that may be edited while it is played.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::game::app::messages::{Messages, Topic};
use crate::game::files::Watch;
use crate::game::platform::{Platform, Worker};
use crate::game::world::level::Source;
use crate::game::world::sim::Level;

pub struct LevelWatch {
    /// The worker answers with the level when the file has been saved.
    worker: Worker<Watch, Option<Result<Arc<Level>>>>,
    /// What is wrong with the file as it stands.
    mistakes: Option<String>,
}

impl LevelWatch {
    /// `None` for a built-in level. Make it before reading the file, so that no change falls in between.
    pub fn on(source: &Source, platform: &dyn Platform) -> Option<Self> {
        let Source::File(path) = source else { return None };
        Some(Self { worker: Worker::new(platform.new_runner(), Watch::new(path.clone())), mistakes: None })
    }

    /// The level, if its file has just been saved with no mistake in it.
    pub fn edited_level(&mut self, now: Duration, messages: &mut Messages) -> Option<Arc<Level>> {
        self.worker.poll(now, |watch| watch.changed().then(|| Source::File(watch.path().into()).load()));
        match self.worker.answers().pop()?? {
            Ok(level) => {
                self.mistakes = None;
                messages.say(Topic::LevelFile, "Level read again");
                Some(level)
            }
            Err(error) => {
                self.mistakes = Some(format!("{error:#}"));
                self.repeat_mistakes(messages);
                None
            }
        }
    }

    /// For a game that is resumed.
    pub fn repeat_mistakes(&self, messages: &mut Messages) {
        if let Some(mistakes) = &self.mistakes {
            messages.warn(Topic::LevelFile, mistakes.clone());
        }
    }
}
