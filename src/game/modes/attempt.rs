//! One player's attempt at one level, which a solo game, a tower run and a test play all build on.

use std::sync::Arc;

use super::results::Split;
use super::{ModeContext, Outcome, playlist};
use crate::game::platform::DeviceEvent;
use crate::game::storage::config::Settings;
use crate::game::storage::saves::{Achievement, Course};
use crate::game::view::overlays::{climb, hud};
use crate::game::view::{Canvas, palette};
use crate::game::world::level::tower;
use crate::game::world::replay::{MAX_VIEWED_FRAMES, RANKED_SPEED, Run, Take};
use crate::game::world::sim::{DESIGN_FPS, Event, EventKind, Input, Level, Pose, World};

/// After a checkpoint, the time by which the player is ahead of or behind the recording that they are racing stays on
/// screen for this many frames.
const SPLIT_FRAMES: u64 = 120;

/// An `Attempt` is one player's try at one level, from a start or a restart until the exit.
pub struct Attempt {
    pub world: World,
    /// The level's index among the built-in levels, or `None` for a level from a file or a replay.
    pub built_in: Option<usize>,
    /// The checkpoint from which the player is practising the level, or `None` for an ordinary attempt from its start.
    pub practice: Option<u16>,
    /// The player's recorded inputs in this attempt at the level, from which a replay can be made. Paused frames are
    /// left out, since they change nothing.
    pub take: Take,
    /// The reason why this attempt cannot set a record, in words for the player, if there is one.
    pub unranked: Option<&'static str>,
    /// The number of each checkpoint that the player has passed, with the frames of play that they took to get there.
    pub checkpoints: Vec<(u16, u64)>,
    /// The recorded playthrough of this level that the player is racing, if any. It is shown as a translucent
    /// character.
    pub opponent: Option<Arc<Run>>,
    /// This is true until the player's first key press in this attempt at the level. The world and the play timer stand
    /// still until then.
    is_waiting: bool,
    /// The number of frames that have passed since the player reached the exit.
    finished_for: u32,
    /// The length of the climb to the next floor, in frames, which is 0 if none is shown.
    climb_frames: u32,
}

impl Attempt {
    /// Begins an attempt at `level`, from its start, or from the checkpoint `practice` if that is given. The new
    /// world's frame counter starts at `frame`, so that logged frame numbers never run backward.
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
            climb_frames: 0,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        self.world.level()
    }

    /// Returns the notices that tell the game loop that this attempt at a level has begun, so that it can record the
    /// new world, load the level's best time, and not try to catch up on the time spent loading.
    pub fn opening(&self) -> Vec<Outcome> {
        let course = Course::Level(self.level().clone());
        vec![Outcome::Began(self.world.clone()), Outcome::WantsRecord(course), Outcome::Loaded]
    }

    /// Steps the world with the player's input, and returns whether this very step has finished the level.
    pub fn step(
        &mut self,
        mut input: Input,
        context: &ModeContext,
        events: &mut Vec<Event>,
        outcomes: &mut Vec<Outcome>,
    ) -> bool {
        self.is_waiting &=
            context.has_window && !context.is_bot && !context.speed_testing && !input.has(Input::BUTTONS);
        input |= Input::PAUSE.when(self.is_waiting);
        let was_finished = self.world.is_finished() && !input.has(Input::RESTART);
        self.world.step(&input.alone(), events);
        outcomes.push(Outcome::Stepped(input.alone(), self.world.clone()));

        if was_finished {
            self.finished_for = self.finished_for.saturating_add(1);
            if self.climbed().is_some_and(|part| part < 1.0) && context.device_events.iter().any(is_a_press) {
                self.finished_for = self.end();
            }
        } else if !self.world.is_paused() {
            self.record_input(input, context);
            for event in events {
                if let EventKind::Checkpoint(checkpoint) = event.kind {
                    self.checkpoints.push((checkpoint, self.world.timer_frames));
                    if let Some(built_in) = self.built_in {
                        outcomes.push(Outcome::Achieved(Achievement::Reached { built_in, checkpoint }));
                    }
                }
            }
            if self.world.is_finished() {
                let is_watched = context.has_window && !context.is_bot && self.practice.is_none();
                if is_watched && self.built_in.is_some_and(tower::has_floor_above) {
                    self.climb_frames = DESIGN_FPS;
                }
                outcomes.extend(self.achievements().map(Outcome::Achieved));
                return true;
            }
        }
        false
    }

    fn record_input(&mut self, input: Input, context: &ModeContext) {
        self.unranked = self.unranked.or(why_unranked(context));
        self.take.frame_speed = context.settings.assisted_frame_speed();
        if self.world.timer_frames <= MAX_VIEWED_FRAMES {
            self.take.inputs.push(input & (Input::BUTTONS | Input::RESPAWN | Input::ASSISTS));
        } else {
            self.unranked = self.unranked.or(Some("it took over twelve hours"));
        }
    }

    /// Returns what a finished attempt adds to the player's saved records and progress.
    fn achievements(&self) -> impl Iterator<Item = Achievement> {
        let takes = self.unranked.is_none().then(|| vec![self.take.clone()]);
        let (cogs, is_flawless) = (self.world.cogs_taken(), self.is_flawless());
        let finished = self.built_in.map(|built_in| Achievement::Finished { built_in, cogs, is_flawless });
        [Achievement::Ran { course: Course::Level(self.level().clone()), takes }].into_iter().chain(finished)
    }

    /// Returns how often the player has died in this attempt. The game calls a death a mishap.
    pub fn mishaps(&self) -> u32 {
        self.world.players[0].map_or(0, |player| player.deaths)
    }

    pub fn is_flawless(&self) -> bool {
        self.unranked.is_none() && self.mishaps() == 0
    }

    /// Returns the number of frames from reaching the exit to the results, with any climb.
    fn end(&self) -> u32 {
        playlist::results_delay(self.level()) + self.climb_frames
    }

    /// Returns how much of the climb to the next floor is done, from 0 to 1, or `None` if it is not showing.
    fn climbed(&self) -> Option<f64> {
        let frames = self.finished_for.checked_sub(playlist::results_delay(self.level()))?;
        (self.climb_frames > 0).then(|| (f64::from(frames) / f64::from(self.climb_frames)).min(1.0))
    }

    /// Returns whether the short wait between the player's reaching the exit and the results screen ends in exactly
    /// `frames` frames.
    pub fn is_over_in(&self, frames: u32) -> bool {
        self.finished_for + frames == self.end()
    }

    /// Returns whether the player has reached the exit, and the short wait before the results has passed.
    pub fn is_over(&self) -> bool {
        self.finished_for >= self.end()
    }

    /// Returns the player's time at each checkpoint and at the exit, each beside the time that the recorded playthrough
    /// `other` had there, for comparison.
    pub fn splits(&self, other: Option<&Run>) -> Vec<Split> {
        // Practice has no time to compare.
        let other = if self.practice.is_some() { None } else { other };
        let at_checkpoint = |(nth, &(checkpoint, frames)): (usize, &(u16, u64))| Split {
            name: format!("Checkpoint {}{}", if self.practice.is_some() { "+" } else { "" }, nth + 1),
            frames,
            other_frames: other.and_then(|run| run.splits[usize::from(checkpoint)]),
        };
        let at_exit = self.world.is_finished().then(|| Split {
            name: "Exit".into(),
            frames: self.world.timer_frames,
            other_frames: other.filter(|run| run.finished).map(Run::frames),
        });
        let passed = self.checkpoints.iter().filter(|&&(checkpoint, _)| Some(checkpoint) != self.practice);
        passed.enumerate().map(at_checkpoint).chain(at_exit).collect()
    }

    /// Returns how many hundredths of a second the player was behind the recording that they are racing at the last
    /// checkpoint. It returns `None` unless they passed that checkpoint in the last few seconds.
    pub fn recent_split(&self) -> Option<i64> {
        let split = self.splits(self.opponent.as_deref()).pop()?;
        let is_recent = self.world.timer_frames < split.frames + SPLIT_FRAMES && !self.world.is_finished();
        if is_recent { split.behind(self.take.frame_speed) } else { None }
    }

    /// Returns the poses, in this frame and in those to come, of the ghost, which is the character of the recording that
    /// the player is racing. The list is empty if no ghost is to be shown.
    pub fn ghost(&self) -> &[Option<Pose>] {
        match (&self.opponent, self.world.timer_frames.checked_sub(1)) {
            (Some(run), Some(frame)) if !self.world.is_finished() && self.practice.is_none() => {
                run.poses.get(frame as usize..).unwrap_or_default()
            }
            _ => &[],
        }
    }

    /// Draws this attempt's notices over the game, such as the time gained or lost at a checkpoint. `unranked` is the
    /// reason, if any, why the playthrough cannot set a record.
    pub fn draw(&self, canvas: &mut Canvas, unranked: Option<&str>) {
        if let Some((floor, part)) = self.built_in.zip(self.climbed()) {
            return climb::draw(canvas, floor, part);
        }
        if let Some(behind) = self.recent_split() {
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

fn is_a_press(event: &DeviceEvent) -> bool {
    matches!(
        event,
        DeviceEvent::KeyDown { repeat: false, .. } | DeviceEvent::Pad(_, _, true) | DeviceEvent::Mouse(_, true)
    )
}

/// Returns the reason, if any, why a playthrough with the present settings cannot count as a best time.
fn why_unranked(context: &ModeContext) -> Option<&'static str> {
    let Settings { frame_speed, max_catch_up_frames, load_update_ms, load_draw_ms, assist_speed, .. } =
        *context.settings;
    // An artificial load that skipped draws cannot make up for slows the game, just as a lower `frame_speed` does.
    let draw_share_ms = if max_catch_up_frames == 0 { 0 } else { load_draw_ms.div_ceil(max_catch_up_frames) };
    if context.speed_testing {
        Some("sped up by a cheat")
    } else if assist_speed < 100 || context.settings.assists() != Input::NONE {
        Some("with assists")
    } else if frame_speed != RANKED_SPEED {
        Some("not played at normal speed")
    } else if load_update_ms + draw_share_ms > 1000 / DESIGN_FPS {
        Some("the game was slowed down")
    } else {
        None
    }
}
