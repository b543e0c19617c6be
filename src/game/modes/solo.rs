//! One player, a level at a time: their attempts, their practice, and the ghost that they race.

use std::sync::Arc;

use anyhow::Result;

use super::attempt::Attempt;
use super::playlist::{Onward, Playlist};
use super::results::{Results, beaten_run};
use super::{Command, Mode, ModeContext, ModeInfo, Outcome, Transition};
use crate::game::input::Labels;
use crate::game::storage::saves::Achievement;
use crate::game::view::{Canvas, Roster};
use crate::game::world::level::{self, Source, tower};
use crate::game::world::replay::{Replay, Run};
use crate::game::world::sim::{Event, Input, Level, World};
use crate::timing::PerfectTimer;

/// `Solo` is the game mode in which one player plays one level at a time for a best time, perhaps racing a recording.
pub struct Solo {
    pub attempt: Attempt,
    playlist: Playlist,
    /// The recorded playthrough that the player has chosen to race instead of their own fastest one, if any.
    rival: Option<Arc<Run>>,
    /// The checkpoints of this level that any attempt has reached, in the order in which they were first reached.
    checkpoints: Vec<u16>,
    /// The results of a finished level, which are kept here during the short wait before the results screen opens. This
    /// is `None` at other times.
    results: Option<Results>,
}

/// An `AttemptStart` is a level, with the checkpoint to begin from if the attempt at it is practice.
type AttemptStart = (Arc<Level>, Option<u16>);

impl Solo {
    /// Begins a single-player game on `level`, which was loaded from `source`. `rival` is a recorded playthrough of
    /// that level to race. The world's frame counter starts at `frame`.
    pub fn new(source: &Source, level: Arc<Level>, rival: Option<Run>, frame: u64) -> Self {
        Self::with_playlist(Playlist::from(source), level, rival, None, frame)
    }

    /// Begins a single-player race against the best playthrough that `replay` holds, on the same level. The world's
    /// frame counter starts at `frame`.
    pub fn race(replay: &Replay, frame: u64) -> Result<Self> {
        let rival = Run::best_in(replay, None)?;
        let playlist = Playlist::of_built_in(level::built_in_index(&rival.level));
        Ok(Self::with_playlist(playlist, rival.level.clone(), Some(rival), None, frame))
    }

    /// Begins practice on the built-in level with this index, from one of its checkpoints.
    pub fn practice(index: usize, checkpoint: u16, frame: u64) -> Self {
        let level = level::built_in()[index].clone();
        Self::with_playlist(Playlist::of_built_in(Some(index)), level, None, Some(checkpoint), frame)
    }

    fn with_playlist(
        playlist: Playlist,
        level: Arc<Level>,
        rival: Option<Run>,
        practice: Option<u16>,
        frame: u64,
    ) -> Self {
        let attempt = Attempt::new(level, playlist.built_in, practice, frame);
        Self { attempt, playlist, rival: rival.map(Arc::new), checkpoints: Vec::new(), results: None }
    }

    /// Decides whether a menu command, the restart key or an edit of the level's file begins a new attempt in this
    /// frame. If so, it returns the level to play and the checkpoint to practise from, if any.
    fn next_attempt(&mut self, context: &ModeContext, outcomes: &mut Vec<Outcome>) -> Result<Option<AttemptStart>> {
        if let Some(edited) = &context.edited_level {
            return Ok(Some((edited.clone(), self.same_checkpoint_in(edited))));
        }
        let level = self.attempt.level().clone();
        let bot_goes_on = context.is_bot && self.attempt.is_over_in(1);
        Ok(match (context.command.or(bot_goes_on.then_some(Command::Continue)), self.playlist.built_in) {
            (Some(Command::Continue), _) => Some((self.playlist.next(&level), None)),
            (Some(Command::SkipLevel), Some(built_in)) if tower::has_floor_above(built_in) => {
                outcomes.push(Outcome::Achieved(Achievement::Skipped { built_in }));
                Some((self.playlist.next(&level), None))
            }
            (Some(Command::RaceTheSearch), Some(index)) => {
                self.rival = Some(Arc::new(Run::best_in(&Replay::built_in(index)?, Some(&level))?));
                Some((level, None))
            }
            (Some(Command::Practice(checkpoint)), _) => Some((level, Some(checkpoint))),
            (Some(Command::StartOver), _) => Some((level, None)),
            // The restart input would take the world to the level's start, but practice restarts at its checkpoint.
            _ if context.inputs[0].has(Input::RESTART) && self.attempt.practice.is_some() => {
                Some((level, self.attempt.practice))
            }
            _ => None,
        })
    }

    /// Returns the checkpoint of the `edited` level that is nearest to the one that the player last reached. It returns
    /// `None` if they have reached none, or have finished the level.
    fn same_checkpoint_in(&self, edited: &Level) -> Option<u16> {
        let world = &self.attempt.world;
        let spawn = world.players[0].filter(|player| player.spawn > 0 && !world.is_finished())?.spawn;
        let place = world.level().spawns[usize::from(spawn)];
        let nearest = (0..edited.spawns.len()).min_by_key(|&index| (edited.spawns[index] - place).max_abs())?;
        (nearest > 0).then_some(nearest as u16)
    }

    fn begin(&mut self, level: Arc<Level>, practice: Option<u16>) {
        if level.id != self.attempt.level().id {
            self.rival = None;
            self.checkpoints.clear();
        }
        self.attempt = Attempt::new(level, self.playlist.built_in, practice, self.attempt.world.frame);
        self.results = None;
    }

    fn results(&self, record: Option<&Run>) -> Results {
        let Attempt { world, take, unranked, .. } = &self.attempt;
        log::info!("finished {:?} in {}", world.level().name, PerfectTimer::new(take.frame_speed, world.timer_frames));
        let against_rival = self.attempt.splits(self.rival.as_deref()).pop();
        Results {
            level: Some(world.level().clone()),
            built_in: self.playlist.built_in,
            onward: self.playlist.onward(),
            frame_speed: take.frame_speed,
            splits: self.attempt.splits(record),
            behind_rival: against_rival.and_then(|at_exit| at_exit.behind(take.frame_speed)),
            beaten_run: self
                .playlist
                .built_in
                .filter(|_| unranked.is_none())
                .and_then(|index| beaten_run(index, world.timer_frames)),
            unranked: *unranked,
            cogs_taken: world.cogs_taken(),
            cogs: world.level().cogs,
            mishaps: self.attempt.mishaps(),
        }
    }
}

impl Mode for Solo {
    fn opening(&self) -> Vec<Outcome> {
        self.attempt.opening()
    }

    fn step(&mut self, context: ModeContext, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        self.playlist.update(context.next_in_set.as_ref());
        if context.command == Some(Command::Continue) && self.playlist.is_at_the_top() {
            return Ok(vec![Outcome::Ended(Transition::TowerClimbed)]);
        }
        if context.command == Some(Command::Continue)
            && self.playlist.onward() == Onward::EndOfSet
            && let Some(folder) = self.playlist.file_in_set.as_ref().and_then(|file| file.parent())
        {
            return Ok(vec![Outcome::Ended(Transition::SetFinished(folder.into()))]);
        }
        let mut outcomes = Vec::new();
        let mut input = context.inputs[0];
        if let Some((level, practice)) = self.next_attempt(&context, &mut outcomes)? {
            self.begin(level, practice);
            outcomes.extend(self.opening());
            input = input.without(Input::RESTART);
        } else if input.has(Input::RESTART) {
            self.begin(self.attempt.level().clone(), None);
        }

        let record = context.store.record(self.attempt.level());
        let own_ghost = if context.settings.ghost { record } else { None };
        self.attempt.opponent = self.rival.as_ref().or(own_ghost).cloned();
        if self.attempt.step(input, &context, events, &mut outcomes) {
            self.results = Some(self.results(record.map(Arc::as_ref)));
            if self.playlist.file_in_set.is_some() && self.attempt.practice.is_none() {
                let (level_id, cogs) = (self.attempt.level().id, self.attempt.world.cogs_taken());
                outcomes.push(Outcome::Achieved(Achievement::FinishedInSet { level_id, cogs }));
            }
        }
        if let Some(&(checkpoint, _)) = self.attempt.checkpoints.last()
            && !self.checkpoints.contains(&checkpoint)
        {
            self.checkpoints.push(checkpoint);
        }
        if self.attempt.is_over_in(0)
            && let Some(results) = self.results.take()
        {
            outcomes.push(Outcome::ShowResults(Results { onward: self.playlist.onward(), ..results }));
        }
        Ok(outcomes)
    }

    fn world(&self) -> &World {
        &self.attempt.world
    }

    fn roster(&self) -> Roster<'_> {
        Roster { ghost: self.attempt.ghost(), ..Roster::SOLO }
    }

    fn info(&self) -> ModeInfo<'_> {
        let (is_practice, take) = (self.attempt.practice.is_some(), &self.attempt.take);
        ModeInfo::Solo { playlist: &self.playlist, is_practice, checkpoints: &self.checkpoints, take }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Labels) {
        self.attempt.draw(canvas, self.attempt.unranked);
    }
}
