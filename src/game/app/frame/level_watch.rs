//! A level file that may be edited while it is played.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::game::app::messages::{Messages, Topic};
use crate::game::files::Watch;
use crate::game::platform::{Platform, Worker};
use crate::game::world::level::Source;
use crate::game::world::sim::Level;

/// A `LevelWatch` notices when the file of the level that is being played is saved, and reads that level again.
pub struct LevelWatch {
    file: PathBuf,
    /// The worker thread that checks the file, and answers with the level whenever the file has been saved.
    worker: Worker<Option<Watch>, Option<Result<Arc<Level>>>>,
    /// The check of the file's encoding, as it was opened or last saved, until its answer has been shown.
    encoding_check: Worker<(), Option<String>>,
    /// The error message for the level's file as it was last saved, or `None` if it has no mistake.
    mistakes: Option<String>,
}

impl LevelWatch {
    /// Starts to watch the file that a level comes from, or returns `None` for a built-in level. Call it before reading
    /// that file, so that no change can fall in between.
    pub fn on(source: &Source, platform: &dyn Platform) -> Option<Self> {
        let file = source.path()?;
        Some(Self::new(file, Some(Watch::new(file.into())), platform))
    }

    /// Starts to watch a file that has already been read. Unlike [`on`](Self::on), this never waits for the disk.
    pub fn from_now_on(file: &Path, platform: &dyn Platform) -> Self {
        Self::new(file, None, platform)
    }

    fn new(file: &Path, watch: Option<Watch>, platform: &dyn Platform) -> Self {
        let (worker, encoding_check) =
            (Worker::new(platform.new_runner(), watch), Worker::new(platform.new_runner(), ()));
        let mut watch = Self { file: file.into(), worker, encoding_check, mistakes: None };
        watch.check_encoding();
        watch
    }

    fn check_encoding(&mut self) {
        let source = Source::File(self.file.clone());
        self.encoding_check.start(move |()| source.encoding_warning());
    }

    /// Returns the level if its file has just been saved with no mistake in it. A mistake is shown as a message
    /// instead.
    pub fn edited_level(&mut self, now: Duration, messages: &mut Messages) -> Option<Arc<Level>> {
        messages.warn_of_each(self.encoding_check.answers().into_iter().flatten().collect());
        let file = self.file.clone();
        self.worker.poll(now, |watch| {
            let watch = watch.get_or_insert_with(|| Watch::new(file));
            watch.changed().then(|| Source::File(watch.path().into()).load())
        });
        match self.worker.answers().pop()?? {
            Ok(level) => {
                self.mistakes = None;
                self.check_encoding();
                messages.say(Topic::LevelFile, "The level was changed, so it starts again");
                Some(level)
            }
            Err(error) => {
                self.mistakes = Some(format!("{error:#}"));
                self.show_mistakes(messages);
                None
            }
        }
    }

    /// Shows the level file's error message on screen, if it has one.
    pub fn show_mistakes(&self, messages: &mut Messages) {
        if let Some(mistakes) = &self.mistakes {
            messages.warn(Topic::LevelFile, mistakes.clone());
        }
    }
}
