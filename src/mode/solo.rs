//! One player: their attempt, and the ghost that they race.

use std::mem;
use std::sync::Arc;

use anyhow::Result;

use super::contract::{End, Given, Mode, Order, Outcome, Results, Role};
use super::tour::{RESULTS_DELAY, Tour};
use crate::config::Settings;
use crate::level::{self, Source};
use crate::replay::{RANKED_SPEED, Replay, Run};
use crate::sim::{DESIGN_FPS, Event, EventKind, Input, Level, Pose, World};
use crate::store::Finish;
use crate::timing::{PerfectTimer, Rate};
use crate::view::{Canvas, Cast, hud, palette};

/// Frames for which a checkpoint's difference shows.
const SPLIT_FRAMES: u64 = 120;

/// From a start or restart on.
#[derive(Default)]
struct Attempt {
    /// Without the paused frames, which change nothing.
    inputs: Vec<Input>,
    /// Why it cannot be a record.
    unranked: Option<&'static str>,
    /// The timer's frame at the last checkpoint, and the hundredths behind the ghost there.
    split: Option<(u64, i64)>,
    /// From the exit until they are shown.
    results: Option<Results>,
    finished_for: u32,
}

pub struct Solo {
    world: World,
    tour: Tour,
    attempt: Attempt,
    /// The level's best run, if the `ghost` setting is on.
    record: Option<Arc<Run>>,
    /// A replay that is raced in the record's place.
    rival: Option<Run>,
}

impl Solo {
    /// The world's count of frames goes on from `frame`. `rival` is a run of `level`.
    pub fn new(source: &Source, level: Arc<Level>, rival: Option<Run>, frame: u64) -> Self {
        Self::on_tour(Tour::from(source), level, rival, frame)
    }

    /// Races a replay's best run, on the level that it was made on.
    pub fn race(replay: &Replay, frame: u64) -> Result<Self> {
        let rival = Run::best_in(replay, None)?;
        let built_in = level::built_in()?.iter().position(|level| level.id == rival.level.id);
        Ok(Self::on_tour(Tour { built_in }, rival.level.clone(), Some(rival), frame))
    }

    fn on_tour(tour: Tour, level: Arc<Level>, rival: Option<Run>, frame: u64) -> Self {
        Self { world: World::new(level, frame), tour, attempt: Attempt::default(), record: None, rival }
    }

    /// The level to change to in this frame, if any.
    fn other_level(&mut self, given: &Given) -> Result<Option<Arc<Level>>> {
        let bot_goes_on = given.is_bot && self.attempt.finished_for + 1 == RESULTS_DELAY;
        if given.edited_level.is_some() {
            Ok(given.edited_level.clone())
        } else if given.order == Some(Order::Onward) || bot_goes_on {
            self.tour.next(self.world.level()).map(Some)
        } else {
            Ok(None)
        }
    }

    fn begin(&mut self, level: Arc<Level>) {
        self.rival.take_if(|rival| rival.level.id != level.id);
        self.record.take_if(|record| record.level.id != level.id);
        self.world = World::new(level, self.world.frame);
        self.attempt = Attempt::default();
    }

    fn add_to_attempt(&mut self, given: &Given, events: &[Event]) {
        self.attempt.unranked = self.attempt.unranked.or(why_unranked(given));
        if self.attempt.unranked.is_none() {
            self.attempt.inputs.push(given.inputs[0] & Input::BUTTONS);
        }
        for event in events {
            if let EventKind::Checkpoint(spawn) = event.kind {
                let theirs = self.opponent().and_then(|run| run.splits[usize::from(spawn)]);
                let behind = theirs.map(|theirs| self.behind(theirs, given.settings.frame_speed));
                self.attempt.split = behind.map(|behind| (self.world.timer_frames, behind));
            }
        }
    }

    fn finish(&mut self, frame_speed: Rate) -> Finish {
        let level = self.world.level().clone();
        let time = PerfectTimer::new(frame_speed, self.world.timer_frames);
        log::info!("finished {:?} in {time}", level.name);
        let finished_rival = self.rival.as_ref().filter(|run| run.finished);
        self.attempt.results = Some(Results {
            level_name: level.name.clone(),
            time,
            behind_rival: finished_rival.map(|run| self.behind(run.frames(), frame_speed)),
            unranked: self.attempt.unranked,
            cogs_taken: self.world.cogs_taken(),
            cogs: level.cogs,
            deaths: self.world.players[0].map_or(0, |player| player.deaths),
            leads_on: self.tour.built_in.is_some(),
        });
        let inputs = self.attempt.unranked.is_none().then(|| mem::take(&mut self.attempt.inputs));
        Finish { level, built_in: self.tour.built_in, cogs: self.world.cogs_taken(), inputs }
    }

    fn ghost(&self) -> Option<Pose> {
        if self.world.is_finished() {
            return None;
        }
        let frame = self.world.timer_frames.checked_sub(1)?;
        *self.opponent()?.poses.get(frame as usize)?
    }

    fn opponent(&self) -> Option<&Run> {
        self.rival.as_ref().or(self.record.as_deref())
    }

    /// Hundredths that the timer is past `frames`.
    fn behind(&self, frames: u64, frame_speed: Rate) -> i64 {
        let hundredths = |frames| PerfectTimer::new(frame_speed, frames).hundredths() as i64;
        hundredths(self.world.timer_frames) - hundredths(frames)
    }

    /// The difference from the ghost, while it shows.
    pub fn split(&self) -> Option<i64> {
        let (frame, behind) = self.attempt.split?;
        (self.world.timer_frames < frame + SPLIT_FRAMES).then_some(behind)
    }
}

impl Mode for Solo {
    fn role(&self) -> Role {
        Role { plays: true, shares_world: false }
    }

    fn opening(&self) -> Vec<Outcome> {
        vec![Outcome::Began(self.world.clone()), Outcome::WantsRecord(self.world.level().clone()), Outcome::Loaded]
    }

    fn update(&mut self, given: Given, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        if given.order == Some(Order::Onward) && self.tour.is_at_the_top() {
            return Ok(vec![Outcome::Ended(End::TowerClimbed)]);
        }
        let mut outcomes = Vec::new();
        self.record = if given.settings.ghost { given.record.clone() } else { None };
        if let Some(level) = self.other_level(&given)? {
            self.begin(level);
            outcomes = self.opening();
        }
        let restarts = given.inputs[0].has(Input::RESTART);
        if restarts {
            self.attempt = Attempt::default();
        }

        let was_finished = self.world.is_finished() && !restarts;
        let inputs = given.inputs[0].alone();
        self.world.step(&inputs, events);
        outcomes.push(Outcome::Stepped(inputs, self.world.clone()));

        if was_finished {
            self.attempt.finished_for = self.attempt.finished_for.saturating_add(1);
            if self.attempt.finished_for == RESULTS_DELAY {
                outcomes.extend(self.attempt.results.take().map(Outcome::ShowResults));
            }
        } else if !self.world.is_paused() {
            self.add_to_attempt(&given, events);
            if self.world.is_finished() {
                outcomes.push(Outcome::Finished(self.finish(given.settings.frame_speed)));
            }
        }
        Ok(outcomes)
    }

    fn confirmed(&self) -> &World {
        &self.world
    }

    fn cast(&self) -> Cast<'_> {
        Cast { ghost: self.ghost(), ..Cast::SOLO }
    }

    fn draw(&self, canvas: &mut Canvas) {
        if let Some(behind) = self.split() {
            hud::split(canvas, behind);
        }
        if self.attempt.unranked.is_some() {
            hud::status_line(canvas, palette::MIST, "unranked");
        }
    }
}

fn why_unranked(given: &Given) -> Option<&'static str> {
    let Settings { frame_speed, max_catch_up_frames, load_update_ms, load_draw_ms, .. } = *given.settings;
    // A load that skipping cannot make up for is slow motion, as a lower `frame_speed` is.
    let draw_share_ms = if max_catch_up_frames == 0 { 0 } else { load_draw_ms.div_ceil(max_catch_up_frames) };
    if given.speed_testing {
        Some("ston was on")
    } else if frame_speed != RANKED_SPEED {
        Some("frame_speed was not 40")
    } else if load_update_ms + draw_share_ms > 1000 / DESIGN_FPS {
        Some("a load setting slowed the game")
    } else {
        None
    }
}
