//! Keeping the settings and the config file in step, through a worker thread.

use std::time::Duration;

use anyhow::{Error, Result};

use super::messages::{Messages, Topic};
use crate::game::platform::{Runner, Worker};
use crate::game::storage::config::{Config, ConfigFile, Edit, Settings};

/// A `ConfigEvent` is what the config file's worker thread reports: that someone has edited the file, or that a setting
/// could not be saved in it.
enum ConfigEvent {
    Edited(Result<Edit>),
    NotSaved(&'static str, Error),
}

#[derive(Clone, Copy, PartialEq)]
pub enum LeadAdvice {
    /// This machine is a netplay client, where the setting shows its own effect.
    None,
    /// F2 opens the lesson on it.
    OfferTheKey,
    /// Leaving for the lesson would end something, such as a hosted game.
    NameTheCommand,
}

/// The `ConfigFollower` holds the settings in force. It takes in edits of the config file while the game runs, and
/// writes the changes that the menus make.
pub struct ConfigFollower {
    config: Config,
    /// What to tell someone who edits `server_lead_frames` in the present scene.
    pub lead_advice: LeadAdvice,
    file: Worker<ConfigFile, Option<ConfigEvent>>,
}

impl ConfigFollower {
    pub fn new(config: Config, file: ConfigFile, runner: Runner) -> Self {
        Self { config, lead_advice: LeadAdvice::NameTheCommand, file: Worker::new(runner, file) }
    }

    pub fn settings(&self) -> &Settings {
        self.config.settings()
    }

    /// Changes a setting until the program ends, or until someone edits that key in the config file.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.config.set(key, value)
    }

    /// Changes a setting for a lesson, until [`end_trials`](Self::end_trials) is called.
    pub fn try_out(&mut self, key: &str, value: &str) {
        self.config.try_out(key, value);
    }

    pub fn end_trials(&mut self) {
        self.config.end_trials();
    }

    /// Changes a setting, and has a worker thread write it to the config file. The new value is in force even if the
    /// writing fails.
    pub fn save(&mut self, key: &'static str, value: String, messages: &mut Messages) {
        match self.config.set(key, &value) {
            Ok(()) => self.file.start(move |file| Some(ConfigEvent::NotSaved(key, file.save(key, &value).err()?))),
            Err(error) => self.act_on(ConfigEvent::NotSaved(key, error), messages),
        }
    }

    /// Applies any edit of the config file that the worker thread has found, and reports its failures. Call it once a
    /// frame.
    pub fn update(&mut self, now: Duration, messages: &mut Messages) {
        self.file.poll(now, |file| file.read_if_changed().map(ConfigEvent::Edited));
        for event in self.file.answers().into_iter().flatten() {
            self.act_on(event, messages);
        }
    }

    /// Waits until every changed setting has been written to the config file.
    pub fn close(&mut self, messages: &mut Messages) {
        for event in self.file.finish().into_iter().flatten() {
            self.act_on(event, messages);
        }
    }

    fn act_on(&mut self, event: ConfigEvent, messages: &mut Messages) {
        match event {
            ConfigEvent::Edited(Ok(edit)) => {
                let old_lead = self.settings().server_lead_frames;
                let changes = summary(self.config.apply(&edit));
                let advice = match self.lead_advice {
                    _ if self.settings().server_lead_frames == old_lead => "",
                    LeadAdvice::None => "",
                    LeadAdvice::OfferTheKey => {
                        "\nIt is for netgames that you join. Press F2 for the lesson that shows it"
                    }
                    LeadAdvice::NameTheCommand => {
                        "\nIt is for netgames that you join. \"tickhopper learn chase\" shows it"
                    }
                };
                messages.say(Topic::Config, changes + advice);
                messages.warn_of_each(edit.warnings);
            }
            ConfigEvent::Edited(Err(error)) => {
                messages.warn(Topic::Config, format!("{error:#} (the old settings stay)"))
            }
            ConfigEvent::NotSaved(key, error) => messages.warn(Topic::Keys, format!("{key} was not saved: {error:#}")),
        }
    }
}

/// Returns the message that tells the player of these changes to the settings, one on each line.
fn summary(mut changes: Vec<String>) -> String {
    const MAX_LINES: usize = 5;
    if changes.is_empty() {
        return "The settings file was saved, and no value has changed".into();
    } else if changes.len() > MAX_LINES {
        let others = changes.split_off(MAX_LINES - 1).len();
        changes.push(format!("and {others} more settings"));
    }
    changes.join("\n")
}
