//! One player: their attempt, its record, and the ghost that they race.

use std::mem;
use std::sync::Arc;

use anyhow::Result;

use super::Mode;
use super::tour::Tour;
use crate::app::App;
use crate::config::Settings;
use crate::level::{self, Source};
use crate::replay::{RANKED_SPEED, Run};
use crate::sim::{DESIGN_FPS, Event, EventKind, Input, Level, World};
use crate::store::Progress;
use crate::timing::{PerfectTimer, Rate};
use crate::view::{Canvas, Pose, hud, palette};

/// Frames from the exit to the results, so that a last jump does not dismiss them.
const RESULTS_DELAY: u32 = 24;
/// Frames for which a checkpoint's difference shows.
const SPLIT_FRAMES: u64 = 120;

#[derive(Clone, Debug)]
pub struct Results {
    pub level_name: String,
    pub time: PerfectTimer,
    /// The record before this run.
    pub best: Option<PerfectTimer>,
    /// Hundredths behind the replay that was raced.
    pub behind_rival: Option<i64>,
    pub is_record: bool,
    pub unranked: Option<&'static str>,
    /// Taken, and in all.
    pub cogs: (usize, usize),
    pub deaths: u32,
    pub leads_on: bool,
}

/// From a start or restart on.
#[derive(Default)]
struct Attempt {
    /// Without the paused frames, which change nothing.
    inputs: Vec<Input>,
    /// Why it cannot be a record.
    unranked: Option<&'static str>,
    /// The timer's frame at the last checkpoint, and the hundredths behind the ghost there.
    split: Option<(u64, i64)>,
    results: Option<Results>,
    finished_for: u32,
}

pub struct Solo {
    world: World,
    tour: Tour,
    attempt: Attempt,
    record: Option<Run>,
    /// A replay that is raced in the record's place.
    rival: Option<Run>,
    races_record: bool,
}

impl Solo {
    /// `rival` is given the level, and may answer with a run of it to race.
    pub fn start(
        app: &mut App,
        source: Source,
        rival: impl FnOnce(&Arc<Level>) -> Result<Option<Run>>,
    ) -> Result<Self> {
        let tour = Tour::new(Some(source.clone()));
        let level = source.load()?;
        let rival = rival(&level)?;
        Ok(Self::new(app, tour, level, rival))
    }

    /// Races a run on the level that it was made on.
    pub fn race(app: &mut App, rival: Run) -> Result<Self> {
        let source = level::built_in()?.iter().position(|level| level.id == rival.level.id).map(Source::BuiltIn);
        Ok(Self::new(app, Tour::new(source), rival.level.clone(), Some(rival)))
    }

    fn new(app: &mut App, tour: Tour, level: Arc<Level>, rival: Option<Run>) -> Self {
        let world = World::new(level.clone(), app.world_frame);
        let mut solo = Self { world, tour, attempt: Attempt::default(), record: None, rival, races_record: false };
        solo.load(app, level);
        solo
    }

    fn load(&mut self, app: &mut App, level: Arc<Level>) {
        self.record = app.store.record(&level);
        self.rival.take_if(|rival| rival.level.id != level.id);
        (self.world, self.attempt) = (World::new(level, self.world.frame), Attempt::default());
        app.outputs.record(app.config.settings().frame_speed, None, &self.world);
        app.timing.set_frame_num(app.timing.frame_num());
    }

    pub(super) fn next_level(&mut self, app: &mut App) -> Result<()> {
        let level = self.tour.next(self.world.level())?;
        self.load(app, level);
        Ok(())
    }

    pub(super) fn is_last(&self) -> bool {
        matches!(&self.tour.source, Some(source @ Source::BuiltIn(_)) if source.next().is_none())
    }

    pub fn update(&mut self, app: &mut App, input: Input, events: &mut Vec<Event>) -> Result<()> {
        if let Some(level) = self.tour.edited(app) {
            self.load(app, level);
        } else if app.bot.is_some() && self.attempt.finished_for + 1 == RESULTS_DELAY {
            self.next_level(app)?;
        }
        if input.has(Input::RESTART) {
            self.attempt = Attempt::default();
        }
        let frame_speed = app.settings().frame_speed;
        let was_finished = self.world.is_finished() && !input.has(Input::RESTART);
        self.world.step(&input.alone(), events);
        app.outputs.record(frame_speed, Some(&input.alone()), &self.world);
        (app.world_frame, self.races_record) = (self.world.frame, app.settings().ghost);

        if was_finished {
            self.attempt.finished_for = self.attempt.finished_for.saturating_add(1);
        } else if !self.world.is_paused() {
            self.attempt.unranked = self.attempt.unranked.or(why_unranked(app));
            self.note(input, frame_speed, events);
            if self.world.is_finished() {
                self.finish(app);
            }
        }
        Ok(())
    }

    fn note(&mut self, input: Input, frame_speed: Rate, events: &[Event]) {
        if self.attempt.unranked.is_none() {
            self.attempt.inputs.push(input & Input::BUTTONS);
        }
        for event in events {
            if let EventKind::Checkpoint(spawn) = event.kind {
                let theirs = self.opponent().and_then(|run| run.splits[usize::from(spawn)]);
                self.attempt.split = theirs.map(|theirs| (self.world.timer_frames, self.behind(theirs, frame_speed)));
            }
        }
    }

    fn finish(&mut self, app: &mut App) {
        let (level, frame_speed, unranked) =
            (self.world.level().clone(), app.settings().frame_speed, self.attempt.unranked);
        let built_in = if let Some(Source::BuiltIn(index)) = self.tour.source { Some(index) } else { None };
        let is_record = app.keeps_records && unranked.is_none() && app.store.offer_record(&level, &self.attempt.inputs);
        if let Some(index) = built_in.filter(|_| app.keeps_records) {
            let cogs = [(level::built_in_stems()[index].into(), self.world.cogs_taken())].into();
            app.store.save_progress(&Progress { cogs, ..Progress::default() });
        }
        let old_record = mem::replace(&mut self.record, app.store.record(&level));
        let time = PerfectTimer::new(frame_speed, self.world.timer_frames);
        log::info!("finished {:?} in {time}", level.name);
        self.attempt.results = Some(Results {
            level_name: level.name.clone(),
            time,
            best: old_record.map(|run| PerfectTimer::new(RANKED_SPEED, run.frames())),
            behind_rival: self
                .rival
                .as_ref()
                .filter(|run| run.finished)
                .map(|run| self.behind(run.frames(), frame_speed)),
            is_record,
            unranked,
            cogs: (self.world.cogs_taken(), level.cogs),
            deaths: self.world.players[0].map_or(0, |player| player.deaths),
            leads_on: built_in.is_some(),
        });
        // The disk may have taken a while.
        app.timing.set_frame_num(app.timing.frame_num());
    }

    /// Once, a moment after the exit.
    pub fn take_results(&mut self) -> Option<Results> {
        self.attempt.results.take_if(|_| self.attempt.finished_for >= RESULTS_DELAY)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub(super) fn ghost(&self) -> Option<Pose> {
        *self
            .opponent()
            .filter(|_| !self.world.is_finished())?
            .poses
            .get(self.world.timer_frames.checked_sub(1)? as usize)?
    }

    fn opponent(&self) -> Option<&Run> {
        self.rival.as_ref().or(self.record.as_ref().filter(|_| self.races_record))
    }

    /// Hundredths that the timer is past `frames`.
    fn behind(&self, frames: u64, frame_speed: Rate) -> i64 {
        let [ours, theirs] =
            [self.world.timer_frames, frames].map(|frames| PerfectTimer::new(frame_speed, frames).hundredths());
        ours as i64 - theirs as i64
    }

    /// The difference from the ghost, while it shows.
    pub fn split(&self) -> Option<i64> {
        self.attempt.split.filter(|(at, _)| self.world.timer_frames < at + SPLIT_FRAMES).map(|(_, behind)| behind)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if let Some(behind) = self.split() {
            hud::split(canvas, behind);
        }
        if self.attempt.unranked.is_some() {
            hud::note(canvas, palette::MIST, "unranked");
        }
    }
}

fn why_unranked(app: &App) -> Option<&'static str> {
    let Settings { frame_speed, max_catch_up_frames, load_update_ms, load_draw_ms, .. } = *app.settings();
    // A load that skipping cannot make up for is slow motion, as a lower `frame_speed` is.
    let draw_share_ms = if max_catch_up_frames == 0 { 0 } else { load_draw_ms.div_ceil(max_catch_up_frames) };
    let reasons = [
        (app.timing.speed_testing(), "ston was on"),
        (frame_speed != RANKED_SPEED, "frame_speed was not 40"),
        (load_update_ms + draw_share_ms > 1000 / DESIGN_FPS, "a load setting slowed the game"),
    ];
    reasons.into_iter().find_map(|(holds, why)| holds.then_some(why))
}

impl From<Solo> for Mode {
    fn from(solo: Solo) -> Self {
        Self::Solo(solo.into())
    }
}
