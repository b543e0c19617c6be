//! One player's try at one level, from a start or restart on.

use std::sync::Arc;

use super::contract::{Given, Outcome};
use super::results::Split;
use super::tour;
use crate::game::storage::config::Settings;
use crate::game::storage::saves::{Course, Feat};
use crate::game::view::overlays::hud;
use crate::game::view::{Canvas, palette};
use crate::game::world::replay::{MAX_VIEWED_FRAMES, RANKED_SPEED, Run, Take};
use crate::game::world::sim::{DESIGN_FPS, Event, EventKind, Input, Level, Pose, World};

/// Frames for which a checkpoint's difference shows.
const SPLIT_FRAMES: u64 = 120;

pub struct Attempt {
    pub world: World,
    /// The level's place in the tower, if it has one.
    pub built_in: Option<usize>,
    /// The checkpoint that it began at, if it is practice.
    pub practice: Option<u16>,
    /// Without the paused frames, which change nothing.
    pub take: Take,
    /// Why it cannot be a record.
    pub unranked: Option<&'static str>,
    /// Each checkpoint passed, and the timer's frame there.
    pub checkpoints: Vec<(u16, u64)>,
    /// The run that its ghost follows.
    pub opponent: Option<Arc<Run>>,
    /// For the player's first key.
    is_waiting: bool,
    finished_for: u32,
}

impl Attempt {
    /// The world's count of frames goes on from `frame`.
    pub fn new(level: Arc<Level>, built_in: Option<usize>, practice: Option<u16>, frame: u64) -> Self {
        let start = World::from_checkpoint(level, 0, practice.unwrap_or(0));
        Self {
            world: World::from_checkpoint(start.level().clone(), frame, practice.unwrap_or(0)),
            built_in,
            practice,
            take: Take { start, inputs: Vec::new(), frame_speed: RANKED_SPEED },
            unranked: practice.map(|_| "practice"),
            checkpoints: Vec::new(),
            opponent: None,
            is_waiting: true,
            finished_for: 0,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        self.world.level()
    }

    pub fn opening(&self) -> Vec<Outcome> {
        let course = Course::Level(self.level().clone());
        vec![Outcome::Began(self.world.clone()), Outcome::WantsRecord(course), Outcome::Loaded]
    }

    /// Steps the world. Says whether this very step has finished the level.
    pub fn step(
        &mut self,
        mut input: Input,
        given: &Given,
        events: &mut Vec<Event>,
        outcomes: &mut Vec<Outcome>,
    ) -> bool {
        self.is_waiting &= given.has_window && !given.is_bot && !input.has(Input::BUTTONS);
        input |= Input::PAUSE.when(self.is_waiting);
        let was_finished = self.world.is_finished() && !input.has(Input::RESTART);
        self.world.step(&input.alone(), events);
        outcomes.push(Outcome::Stepped(input.alone(), self.world.clone()));

        if was_finished {
            self.finished_for = self.finished_for.saturating_add(1);
        } else if !self.world.is_paused() {
            self.keep(input, given);
            for event in events {
                if let EventKind::Checkpoint(checkpoint) = event.kind {
                    self.checkpoints.push((checkpoint, self.world.timer_frames));
                    outcomes.extend(self.built_in.map(|built_in| Outcome::Did(Feat::Reached { built_in, checkpoint })));
                }
            }
            if self.world.is_finished() {
                outcomes.extend(self.feats().map(Outcome::Did));
                return true;
            }
        }
        false
    }

    fn keep(&mut self, input: Input, given: &Given) {
        self.unranked = self.unranked.or(why_unranked(given));
        self.take.frame_speed = given.settings.assisted_frame_speed();
        if self.world.timer_frames <= MAX_VIEWED_FRAMES {
            self.take.inputs.push(input & (Input::BUTTONS | Input::RESPAWN | Input::ASSISTS));
        } else {
            self.unranked = self.unranked.or(Some("it took over twelve hours"));
        }
    }

    fn feats(&self) -> impl Iterator<Item = Feat> {
        let takes = self.unranked.is_none().then(|| vec![self.take.clone()]);
        let (cogs, is_flawless) = (self.world.cogs_taken(), self.is_flawless());
        let finished = self.built_in.map(|built_in| Feat::Finished { built_in, cogs, is_flawless });
        [Feat::Ran { course: Course::Level(self.level().clone()), takes }].into_iter().chain(finished)
    }

    pub fn mishaps(&self) -> u32 {
        self.world.players[0].map_or(0, |player| player.deaths)
    }

    pub fn is_flawless(&self) -> bool {
        self.unranked.is_none() && self.mishaps() == 0
    }

    /// Whether the moment after the exit ends in `frames`, so that it is time to go on.
    pub fn is_over_in(&self, frames: u32) -> bool {
        self.finished_for + frames == tour::results_delay(self.level())
    }

    pub fn is_over(&self) -> bool {
        self.finished_for >= tour::results_delay(self.level())
    }

    /// Each checkpoint and then the exit, against another run.
    pub fn splits(&self, other: Option<&Run>) -> Vec<Split> {
        // Practice has no time to compare.
        let other = other.filter(|_| self.practice.is_none());
        let at_checkpoint = |(nth, &(checkpoint, frames)): (usize, &(u16, u64))| Split {
            name: format!("Checkpoint {}{}", if self.practice.is_some() { "+" } else { "" }, nth + 1),
            frames,
            others: other.and_then(|run| run.splits[usize::from(checkpoint)]),
        };
        let at_exit = self.world.is_finished().then(|| Split {
            name: "Exit".into(),
            frames: self.world.timer_frames,
            others: other.filter(|run| run.finished).map(Run::frames),
        });
        let passed = self.checkpoints.iter().filter(|&&(checkpoint, _)| Some(checkpoint) != self.practice);
        passed.enumerate().map(at_checkpoint).chain(at_exit).collect()
    }

    /// Hundredths behind the ghost at the last checkpoint, while that shows.
    pub fn fresh_split(&self) -> Option<i64> {
        let split = self.splits(self.opponent.as_deref()).pop()?;
        let is_fresh = self.world.timer_frames < split.frames + SPLIT_FRAMES && !self.world.is_finished();
        if is_fresh { split.behind(self.take.frame_speed) } else { None }
    }

    pub fn ghost(&self) -> Option<Pose> {
        if self.world.is_finished() || self.practice.is_some() {
            return None;
        }
        let frame = self.world.timer_frames.checked_sub(1)?;
        *self.opponent.as_ref()?.poses.get(frame as usize)?
    }

    /// `unranked` is of the whole run that this is a part of.
    pub fn draw(&self, canvas: &mut Canvas, unranked: Option<&str>) {
        if let Some(behind) = self.fresh_split() {
            hud::split(canvas, behind);
        }
        if self.is_waiting {
            hud::waiting(canvas, &self.world);
        }
        if unranked.is_some() {
            hud::status_line(canvas, palette::MIST, if self.practice.is_some() { "practice" } else { "unranked" });
        }
    }
}

fn why_unranked(given: &Given) -> Option<&'static str> {
    let Settings { frame_speed, max_catch_up_frames, load_update_ms, load_draw_ms, assist_speed, .. } = *given.settings;
    // A load that skipping cannot make up for is slow motion, as a lower `frame_speed` is.
    let draw_share_ms = if max_catch_up_frames == 0 { 0 } else { load_draw_ms.div_ceil(max_catch_up_frames) };
    if given.speed_testing {
        Some("ston was on")
    } else if assist_speed < 100 || given.settings.assists() != Input::NONE {
        Some("with assists")
    } else if frame_speed != RANKED_SPEED {
        Some("frame_speed was not 40")
    } else if load_update_ms + draw_share_ms > 1000 / DESIGN_FPS {
        Some("a load setting slowed the game")
    } else {
        None
    }
}
