//! Short messages at the foot of the screen.

use std::time::Duration;

use crate::game::view::palette;
use crate::game::view::palette::Color;

const MAX_SHOWN: usize = 3;

/// A message replaces the last one on its topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// An error on `Config` or `LevelFile` stays up until the file is mended.
    Config,
    LevelFile,
    /// A warning on `Pads` stays up until the player has a pad again.
    Pads,
    /// Answers to the player's keys.
    Keys,
    Other,
}

struct ShownMessage {
    topic: Topic,
    text: String,
    color: Color,
    until: Duration,
}

#[derive(Default)]
pub struct Messages {
    now: Duration,
    list: Vec<ShownMessage>,
}

impl Messages {
    /// Call once in each pass of a loop.
    pub fn expire(&mut self, now: Duration) {
        self.now = now;
        self.list.retain(|message| message.until > now);
    }

    pub fn say(&mut self, topic: Topic, text: impl Into<String>) {
        self.add(topic, text.into(), palette::BRASS, self.now + Duration::from_secs(3));
    }

    /// A warning goes to the log as well.
    pub fn warn(&mut self, topic: Topic, text: String) {
        log::warn!("{text}");
        let stays = matches!(topic, Topic::Config | Topic::LevelFile | Topic::Pads);
        self.add(topic, text, palette::RED, if stays { Duration::MAX } else { self.now + Duration::from_secs(8) });
    }

    pub fn warn_of_each(&mut self, troubles: Vec<String>) {
        troubles.into_iter().for_each(|trouble| self.warn(Topic::Other, trouble));
    }

    pub fn clear(&mut self, topic: Topic) {
        self.list.retain(|message| message.topic != topic);
    }

    fn add(&mut self, topic: Topic, text: String, color: Color, until: Duration) {
        if topic != Topic::Other {
            self.clear(topic);
        }
        if self.list.len() == MAX_SHOWN {
            self.list.remove(self.list.iter().position(|message| message.until != Duration::MAX).unwrap_or(0));
        }
        self.list.push(ShownMessage { topic, text, color, until });
    }

    pub fn shown(&self) -> impl DoubleEndedIterator<Item = (&str, Color)> {
        self.list.iter().map(|message| (message.text.as_str(), message.color))
    }
}
