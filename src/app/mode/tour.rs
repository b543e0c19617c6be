//! Which level comes next, and a level file that is being edited.

use std::sync::Arc;

use anyhow::Result;

use crate::app::{App, Topic};
use crate::files::Watch;
use crate::level::Source;
use crate::sim::Level;

pub struct Tour {
    /// `None` for a level that came out of a replay.
    pub source: Option<Source>,
    watch: Option<Watch>,
}

impl Tour {
    pub fn new(source: Option<Source>) -> Self {
        let watch = if let Some(Source::File(path)) = &source { Some(Watch::new(path.clone())) } else { None };
        Self { source, watch }
    }

    /// The level above `current`. After the last comes the first; any other level comes again.
    pub fn next(&mut self, current: &Arc<Level>) -> Result<Arc<Level>> {
        match &mut self.source {
            Some(source @ Source::BuiltIn(_)) => {
                *source = source.next().unwrap_or(Source::BuiltIn(0));
                source.load()
            }
            _ => Ok(current.clone()),
        }
    }

    /// The level, if its file has just been saved with no mistake in it.
    pub fn edited(&mut self, app: &mut App) -> Option<Arc<Level>> {
        if !app.watching || !self.watch.as_mut()?.changed() {
            return None;
        }
        let loaded = self.source.as_ref()?.load();
        match &loaded {
            Ok(_) => app.messages.say(Topic::LevelFile, "Level read again"),
            Err(error) => app.messages.warn(Topic::LevelFile, format!("{error:#}")),
        }
        loaded.ok()
    }
}
