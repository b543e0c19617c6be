//! The label under which a replay is listed and saved: its level, its time and its player.

use std::fmt;

use anyhow::{Context, Result};

use super::{RANKED_SPEED, Replay, ReplayStep};
use crate::game::files::{self, text};
use crate::game::world::level;
use crate::game::world::level::tower::FLOORS;
use crate::game::world::limits::MAX_NAME_CHARS;
use crate::game::world::sim::Input;
use crate::timing::{PerfectTimer, Rate};

/// This is the title of a speed run through all of the game's main levels in order.
pub const TOWER_RUN: &str = "Tower run";

/// A label describes a replay by its level, time and player, for lists and file names.
#[derive(Clone, Debug)]
pub struct Label {
    /// A replay is listed under this title: the name of its first level, or [`TOWER_RUN`] if it is a speed run through
    /// all of the main levels.
    pub title: String,
    /// This is the time of the replay's fastest finish of its first level, or the total for a run through all of the
    /// main levels. It is `None` if there is no finish.
    pub time: Option<PerfectTimer>,
    /// This is the name of the player who recorded the replay, or empty if the replay has none.
    pub player: String,
    /// This is set if the replay does not count for best times: it starts in the middle of a level, uses an option that
    /// makes the game easier, or was not played at the standard speed.
    pub is_unranked: bool,
    /// This is set if the replay was recorded on a built-in level that has been changed since.
    pub is_of_earlier_level: bool,
}

/// This struct notes that a replay finishes a level: which level, and in what time.
struct Finish {
    name: String,
    id: u64,
    frames: u64,
    frame_speed: Rate,
}

impl Label {
    /// Plays a replay through, and returns a description of it for lists and file names: its level, time and player.
    pub fn of(replay: &Replay) -> Result<Self> {
        let mut first = None;
        let mut finishes = Vec::new();
        let mut was_finished = false;
        let mut is_unranked = false;
        let mut starts = 0;
        let mut is_solo = true;
        replay.play_for_viewing(|ReplayStep { world, frame_speed, inputs, .. }| {
            match inputs {
                Some(inputs) => is_unranked |= inputs[0].has(Input::ASSISTS) || frame_speed != RANKED_SPEED,
                None => is_unranked |= !world.is_at_start(),
            }
            starts += usize::from(inputs.is_none_or(|inputs| inputs[0].has(Input::RESTART)));
            is_solo &= world.players.iter().flatten().count() <= 1;
            first.get_or_insert_with(|| world.level().clone());
            if world.is_finished() && !was_finished {
                let (name, id) = (world.level().name.clone(), world.level().id);
                finishes.push(Finish { name, id, frames: world.timer_frames, frame_speed });
            }
            was_finished = world.is_finished();
            Ok(())
        })?;
        let first = first.context("the replay has no level")?;
        let player = text::plain(&replay.player, MAX_NAME_CHARS);

        let floors = &level::built_in()[..FLOORS];
        let climbs_every_floor = finishes.iter().map(|finish| &finish.name).eq(floors.iter().map(|floor| &floor.name));
        if climbs_every_floor && starts == FLOORS && is_solo {
            let time = PerfectTimer::new(finishes[0].frame_speed, finishes.iter().map(|finish| finish.frames).sum());
            let is_of_earlier_level = !finishes.iter().map(|finish| finish.id).eq(floors.iter().map(|floor| floor.id));
            return Ok(Self { title: TOWER_RUN.into(), time: Some(time), player, is_unranked, is_of_earlier_level });
        }
        let best = finishes.iter().filter(|finish| finish.id == first.id).min_by_key(|finish| finish.frames);
        let time = best.map(|best| PerfectTimer::new(best.frame_speed, best.frames));
        let is_of_earlier_level = level::built_in().iter().any(|it| it.name == first.name && it.id != first.id);
        Ok(Self { title: first.name.clone(), time, player, is_unranked, is_of_earlier_level })
    }

    /// Returns a file name for the replay, without an extension, such as `winding-up-0m27.40-hopper`. It is safe on any
    /// system, whatever names the replay contains.
    pub fn file_stem(&self) -> String {
        let time = self.time.map(|time| time.to_string().replace(':', "m")).unwrap_or_default();
        let unranked = if self.is_unranked { "unranked" } else { "" };
        let parts: [&str; 4] = [&files::safe_stem(&self.title), &time, unranked, &files::slug(&self.player)];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-")
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.title, if self.is_of_earlier_level { " (earlier level)" } else { "" })?;
        match self.time {
            Some(time) => write!(f, ", {time}")?,
            None => write!(f, ", unfinished")?,
        }
        if self.is_unranked {
            write!(f, " (unranked)")?;
        }
        if self.player.is_empty() { Ok(()) } else { write!(f, ", {}", self.player) }
    }
}
