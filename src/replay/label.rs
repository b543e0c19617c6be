//! What a replay is called: by its level, its time and its player.

use std::fmt;

use anyhow::{Context, Result};

use super::{Moment, Replay};
use crate::level::{self, tower::FLOORS};
use crate::limits::MAX_NAME_CHARS;
use crate::text;
use crate::timing::{PerfectTimer, Rate};

pub const TOWER_RUN: &str = "Tower run";

#[derive(Clone, Debug)]
pub struct Label {
    /// The first level's name, or [`TOWER_RUN`].
    pub title: String,
    /// Of the best finish, if there is one.
    pub time: Option<PerfectTimer>,
    /// Empty for a replay that does not say.
    pub player: String,
    /// It was made on a built-in level that has since been changed.
    pub is_of_earlier_level: bool,
}

/// A level that a replay finishes.
struct Finish {
    name: String,
    id: u64,
    frames: u64,
    frame_speed: Rate,
}

impl Label {
    pub fn of(replay: &Replay) -> Result<Self> {
        let mut first = None;
        let mut finishes = Vec::new();
        let mut was_finished = false;
        replay.play_for_viewing(|Moment { world, frame_speed, .. }| {
            first.get_or_insert_with(|| world.level().clone());
            if world.is_finished() && !was_finished {
                let level = world.level();
                finishes.push(Finish {
                    name: level.name.clone(),
                    id: level.id,
                    frames: world.timer_frames,
                    frame_speed,
                });
            }
            was_finished = world.is_finished();
            Ok(())
        })?;
        let first = first.context("the replay has no level")?;
        let player = text::plain(replay.player(), MAX_NAME_CHARS);

        let floors = &level::built_in()[..FLOORS];
        if finishes.iter().map(|finish| &finish.name).eq(floors.iter().map(|floor| &floor.name)) {
            let time = PerfectTimer::new(finishes[0].frame_speed, finishes.iter().map(|finish| finish.frames).sum());
            let is_of_earlier_level = !finishes.iter().map(|finish| finish.id).eq(floors.iter().map(|floor| floor.id));
            return Ok(Self { title: TOWER_RUN.into(), time: Some(time), player, is_of_earlier_level });
        }
        let best = finishes.iter().filter(|finish| finish.id == first.id).min_by_key(|finish| finish.frames);
        Ok(Self {
            title: first.name.clone(),
            time: best.map(|best| PerfectTimer::new(best.frame_speed, best.frames)),
            player,
            is_of_earlier_level: level::built_in().iter().any(|now| now.name == first.name && now.id != first.id),
        })
    }

    /// Such as `winding-up-0m27.40-hopper`. It is safe on any system, whatever the replay calls itself.
    pub fn file_stem(&self) -> String {
        let time = self.time.map(|time| time.to_string().replace(':', "m")).unwrap_or_default();
        let [title, player] = [&self.title, &self.player].map(|name| name.to_lowercase());
        let words = |name| str::split(name, |c: char| !c.is_alphanumeric());
        let parts = words(&title).chain([time.as_str()]).chain(words(&player));
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        // One word alone might be the name of a device.
        if parts.len() < 2 { ["run"].into_iter().chain(parts).collect::<Vec<_>>().join("-") } else { parts.join("-") }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.title, if self.is_of_earlier_level { " (earlier level)" } else { "" })?;
        match self.time {
            Some(time) => write!(f, ", {time}")?,
            None => write!(f, ", unfinished")?,
        }
        if self.player.is_empty() { Ok(()) } else { write!(f, ", {}", self.player) }
    }
}
