//! Short messages at the foot of the screen.

use std::time::Duration;

use crate::game::view::palette::{self, Color};

const MAX_SHOWN: usize = 3;

/// A `Topic` is what an on-screen message is about. A message replaces the previous one on its topic, unless that topic
/// is `Other` and its text is new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// This on-screen message is about the config file. A warning about it stays on screen until the file is mended.
    Config,
    /// This on-screen message is about the file of the level that is being played. A warning about it stays on screen
    /// until the file is mended.
    LevelFile,
    /// This on-screen message is about a player's gamepad. A warning about it stays on screen until that player has a
    /// gamepad again.
    Pads,
    /// This on-screen message answers a key that the player has pressed.
    Keys,
    Other,
}

struct ShownMessage {
    topic: Topic,
    text: String,
    color: Color,
    until: Duration,
}

/// `Messages` holds the short notices and warnings that are shown at the foot of the screen.
#[derive(Default)]
pub struct Messages {
    now: Duration,
    list: Vec<ShownMessage>,
}

impl Messages {
    /// Removes the messages whose time on screen is over. Call it once a frame.
    pub fn expire(&mut self, now: Duration) {
        self.now = now;
        self.list.retain(|message| message.until > now);
    }

    pub fn say(&mut self, topic: Topic, text: impl Into<String>) {
        let text = text.into();
        let time_to_read = Duration::from_secs(2 + text.lines().count().max(1 + text.len() / 20) as u64);
        self.add(topic, text, palette::BRASS, self.now + time_to_read);
    }

    /// Shows a warning on screen, and writes it to the log.
    pub fn warn(&mut self, topic: Topic, text: String) {
        log::warn!("{text}");
        let stays = matches!(topic, Topic::Config | Topic::LevelFile | Topic::Pads);
        self.add(topic, text, palette::RED, if stays { Duration::MAX } else { self.now + Duration::from_secs(8) });
    }

    pub fn warn_of_each(&mut self, warnings: Vec<String>) {
        for warning in warnings {
            self.warn(Topic::Other, warning);
        }
    }

    pub fn clear(&mut self, topic: Topic) {
        self.list.retain(|message| message.topic != topic);
    }

    /// Removes the messages on a topic, except for a warning that must stay.
    pub fn clear_notices(&mut self, topic: Topic) {
        self.list.retain(|message| message.topic != topic || message.until == Duration::MAX);
    }

    fn add(&mut self, topic: Topic, text: String, color: Color, until: Duration) {
        self.list.retain(|old| old.topic != topic || (topic == Topic::Other && old.text != text));
        if self.list.len() == MAX_SHOWN {
            self.list.remove(self.list.iter().position(|message| message.until != Duration::MAX).unwrap_or(0));
        }
        self.list.push(ShownMessage { topic, text, color, until });
    }

    pub fn shown(&self) -> impl DoubleEndedIterator<Item = (&str, Color)> {
        self.list.iter().map(|message| (message.text.as_str(), message.color))
    }
}
