//! Keeps the settings in force and their file in step, through a worker.

use std::time::Duration;

use anyhow::{Error, Result};

use super::messages::{Messages, Topic};
use crate::game::platform::{Runner, Worker};
use crate::game::storage::config::{Config, ConfigFile, Edit, Settings};

/// What the worker has to tell.
enum FileNews {
    Edited(Result<Edit>),
    NotSaved(&'static str, Error),
}

pub struct ConfigFollower {
    config: Config,
    file: Worker<ConfigFile, Option<FileNews>>,
}

impl ConfigFollower {
    pub fn new(config: Config, file: ConfigFile, runner: Runner) -> Self {
        Self { config, file: Worker::new(runner, file) }
    }

    pub fn settings(&self) -> &Settings {
        self.config.settings()
    }

    /// Changes a setting for this run, or until that key is edited in the file.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.config.set(key, value)
    }

    /// Changes a setting and has it written to the file. It is in force even if the writing fails.
    pub fn save(&mut self, key: &'static str, value: String, messages: &mut Messages) {
        match self.config.set(key, &value) {
            Ok(()) => self.file.start(move |file| Some(FileNews::NotSaved(key, file.save(key, &value).err()?))),
            Err(error) => self.act_on(FileNews::NotSaved(key, error), messages),
        }
    }

    /// Call in each pass of a loop.
    pub fn update(&mut self, now: Duration, messages: &mut Messages) {
        self.file.poll(now, |file| file.read_if_changed().map(FileNews::Edited));
        for news in self.file.answers().into_iter().flatten() {
            self.act_on(news, messages);
        }
    }

    /// Waits for the saves that are under way.
    pub fn close(&mut self, messages: &mut Messages) {
        for news in self.file.finish().into_iter().flatten() {
            self.act_on(news, messages);
        }
    }

    fn act_on(&mut self, news: FileNews, messages: &mut Messages) {
        match news {
            FileNews::Edited(Ok(edit)) => {
                self.config.apply(&edit);
                messages.say(Topic::Config, "Settings read again");
                messages.warn_of_each(edit.warnings);
            }
            FileNews::Edited(Err(error)) => messages.warn(Topic::Config, format!("{error:#} (the old settings stay)")),
            FileNews::NotSaved(key, error) => messages.warn(Topic::Keys, format!("{key} was not saved: {error:#}")),
        }
    }
}
