//! Watching a replay, or the demo, which is the built-in replays one after another.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Mode, ModeContext, ModeInfo, Outcome, Transition};
use crate::game::input::{Labels, Nav};
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;
use crate::game::platform::{DeviceEvent, MouseButton};
use crate::game::view::overlays::hud;
use crate::game::view::{Canvas, Forecast, ReplayBar, Roster};
use crate::game::world::level;
use crate::game::world::replay::{Replay, Timeline};
use crate::game::world::sim::{Event, Input, Inputs, MAX_PLAYERS, World};

/// These are the playback speeds that the replay viewer offers, in quarters of normal speed.
const SPEEDS: [usize; 5] = [1, 2, 4, 8, 16];
/// The speed at this index of `SPEEDS` plays a replay as fast as it was recorded.
const NORMAL_SPEED: usize = 2;
const SEEK_SECONDS: f64 = 5.0;
/// The seek bar hides when a replay has played for this many frames with no key press or click.
const BAR_FRAMES: u32 = 100;

/// `Viewer` is the mode that shows a replay, with controls to pause it, change its speed and seek in it.
pub struct Viewer {
    timeline: Timeline,
    /// The warning to log when the viewer opens, if the replay file was cut off before its end.
    warning: Option<String>,
    /// This is the index of the built-in level whose replay is showing, while the viewer plays all the built-in replays
    /// in turn. It is `None` for any other replay.
    demo: Option<usize>,
    playing: bool,
    /// The playback speed, as an index into `SPEEDS`.
    speed: usize,
    /// The playback that is owed but not yet run, in quarters of a recorded frame. It lets a replay play slower than
    /// normal.
    quarter_steps_due: usize,
    /// The camera follows the player with this index, or if that player is absent, the next one who is present.
    followed: usize,
    /// The number of frames since the last key press or click in the replay viewer, which decides when its seek bar
    /// hides.
    idle_for: u32,
    pointer: (i32, i32),
    is_dragging: bool,
}

impl Viewer {
    pub fn open(path: &Path) -> Result<Self> {
        Self::of_file(&Replay::open_even_if_cut(path)?, path)
    }

    /// Returns a viewer of a replay that was read from `path`, which its warning and its errors name.
    pub fn of_file(replay: &Replay, path: &Path) -> Result<Self> {
        let warning = replay
            .cut_short
            .map(|cut| format!("{}: {cut}; playing the {} frames that are whole", path.display(), replay.frames()));
        let viewer = Self::new(replay).with_context(|| path.display().to_string())?;
        Ok(Self { warning, ..viewer })
    }

    pub fn demo(level: usize) -> Result<Self> {
        Ok(Self { demo: Some(level), ..Self::new(&Replay::built_in(level)?)? })
    }

    pub fn new(replay: &Replay) -> Result<Self> {
        let timeline = Timeline::new(replay)?;
        Ok(Self {
            timeline,
            warning: None,
            demo: None,
            playing: true,
            speed: NORMAL_SPEED,
            quarter_steps_due: 0,
            followed: 0,
            idle_for: 0,
            pointer: (0, 0),
            is_dragging: false,
        })
    }

    /// Handles a key press or a click in the replay viewer. `position` is the index of the replay's present frame, and
    /// the index of the frame to go to is returned.
    fn handle(&mut self, event: &DeviceEvent, position: usize) -> usize {
        let length = self.timeline.length();
        let stride = if self.playing { (SEEK_SECONDS * self.timeline.frame_speed().as_f64()) as usize } else { 1 };
        match (Nav::of(event, false), event) {
            (Some(Nav::Accept), _) => {
                self.playing = !self.playing;
                if self.playing && position == length {
                    return 0;
                }
            }
            (Some(Nav::Up), _) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (Some(Nav::Down), _) => self.speed = self.speed.saturating_sub(1),
            (Some(Nav::Left), _) => return position.saturating_sub(stride),
            (Some(Nav::Right), _) => return (position + stride).min(length),
            (_, DeviceEvent::KeyDown { key: Key::TAB, .. }) => self.followed = self.followed_slot() + 1,
            (_, DeviceEvent::KeyDown { key: Key::HOME, .. }) => return 0,
            (_, DeviceEvent::KeyDown { key: Key::END, .. }) => return length,
            (_, &DeviceEvent::KeyDown { key: key @ (Key::COMMA | Key::PERIOD), .. }) => {
                self.playing = false;
                return if key == Key::COMMA { position.saturating_sub(1) } else { (position + 1).min(length) };
            }
            (_, &DeviceEvent::Pointer(x, y)) => self.pointer = (x, y),
            (_, &DeviceEvent::Mouse(MouseButton::Left, is_down)) => self.is_dragging = is_down,
            _ => {}
        }
        match ReplayBar::hit(self.pointer.0, self.pointer.1) {
            Some(fraction) if self.is_dragging => (fraction * length as f64) as usize,
            _ => position,
        }
    }

    /// Handles the end of a replay. If the built-in replays are playing in turn, the next one begins. Otherwise
    /// playback pauses, or the program quits if it has no window.
    fn reach_the_end(&mut self, has_window: bool) -> Result<Option<Outcome>> {
        Ok(match self.demo {
            Some(level) if level + 1 < level::built_in().len() => {
                *self = Self { speed: self.speed, idle_for: self.idle_for, ..Self::demo(level + 1)? };
                Some(Outcome::Loaded)
            }
            Some(_) => Some(Outcome::Ended(Transition::Leave)),
            None if has_window => {
                self.playing = false;
                None
            }
            None => Some(Outcome::Ended(Transition::Quit)),
        })
    }

    pub fn shows_bar(&self) -> bool {
        !self.playing || self.idle_for < BAR_FRAMES
    }

    fn followed_slot(&self) -> usize {
        let mut slots = (0..MAX_PLAYERS).map(|nth| (self.followed + nth) % MAX_PLAYERS);
        slots.find(|&slot| self.timeline.world().players[slot].is_some()).unwrap_or(0)
    }

    fn followed_input(&self) -> Input {
        self.timeline.inputs()[self.followed_slot()]
    }
}

impl Mode for Viewer {
    fn opening(&self) -> Vec<Outcome> {
        let Some(warning) = &self.warning else { return Vec::new() };
        log::warn!("{warning}");
        vec![Outcome::Message("This replay's file was cut short, so it ends early".into())]
    }

    fn step(&mut self, context: ModeContext, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let mut goal = self.timeline.position();
        self.idle_for = if context.device_events.is_empty() { self.idle_for.saturating_add(1) } else { 0 };
        for event in context.device_events {
            if Nav::of(event, false) == Some(Nav::Back) || *event == DeviceEvent::Mouse(MouseButton::Right, true) {
                return Ok(vec![Outcome::Ended(Transition::Leave)]);
            }
            goal = self.handle(event, goal);
        }
        let mut outcomes = Vec::new();
        if goal != self.timeline.position() {
            // The events that a seek passes over are thrown away, so that they make no sound.
            self.timeline.seek(goal, &mut Vec::new());
        } else if self.playing && goal < self.timeline.length() {
            self.quarter_steps_due += SPEEDS[self.speed];
            self.timeline.seek(goal + self.quarter_steps_due / 4, events);
            self.quarter_steps_due %= 4;
        } else if self.playing {
            outcomes.extend(self.reach_the_end(context.has_window)?);
        }
        Ok(outcomes)
    }

    fn world(&self) -> &World {
        self.timeline.world()
    }

    fn forecast(&self, frames_ahead: f64, _: Inputs) -> Forecast {
        let quarter_steps = self.quarter_steps_due as f64 + frames_ahead * SPEEDS[self.speed] as f64;
        Forecast::new(self.world(), quarter_steps / 4.0, self.timeline.inputs_to_come())
    }

    fn roster(&self) -> Roster<'_> {
        Roster { local: self.followed_slot(), ..Roster::SOLO }
    }

    fn info(&self) -> ModeInfo<'_> {
        let is_playing = self.playing && !self.is_dragging;
        ModeInfo::Replay { frame_speed: self.timeline.frame_speed(), input: self.followed_input(), is_playing }
    }

    fn draw(&self, canvas: &mut Canvas, labels: &Labels) {
        if !self.shows_bar() {
            return;
        }
        let transport = ReplayBar {
            playing: self.playing,
            speed: SPEEDS[self.speed] as f64 / 4.0,
            position: self.timeline.position(),
            length: self.timeline.length(),
            frame_speed: self.timeline.frame_speed(),
            buttons: labels.is_on_pad.then(|| [Pad::A, Pad::B].map(|button| labels.button(button))),
        };
        transport.draw(canvas);
        hud::inputs(canvas, self.followed_input());
    }
}
