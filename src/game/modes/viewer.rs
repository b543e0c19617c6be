//! Watching a replay, or the demo, which is the built-in replays one after another.

use std::path::Path;

use anyhow::{Context, Result};

use super::contract::{End, Given, Mode, Outcome, Role};
use crate::game::input::{Labels, Nav};
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;
use crate::game::platform::{DeviceEvent, MouseButton};
use crate::game::storage::config::Settings;
use crate::game::view::overlays::hud;
use crate::game::view::overlays::hud::MessageSpot;
use crate::game::view::{Canvas, Cast, Transport};
use crate::game::world::level;
use crate::game::world::replay::{Replay, Timeline};
use crate::game::world::sim::{Event, Input, MAX_PLAYERS, World};
use crate::timing::Rate;

/// In quarters of a step per frame.
const SPEEDS: [usize; 5] = [1, 2, 4, 8, 16];
const NORMAL_SPEED: usize = 2;
const SEEK_SECONDS: f64 = 5.0;
/// The bar hides when a replay has played for this many frames with no key or click.
const BAR_FRAMES: u32 = 100;

pub struct Viewer {
    timeline: Timeline,
    /// What to say of a recording that was cut off.
    warning: Option<String>,
    /// In the demo, the level that is showing.
    demo: Option<usize>,
    playing: bool,
    /// An index into `SPEEDS`.
    speed: usize,
    /// Quarters of a step that are owed.
    owed: usize,
    /// The camera follows the first player from this slot on.
    followed: usize,
    /// Frames since the last key or click.
    idle_for: u32,
    pointer: (i32, i32),
    is_dragging: bool,
}

impl Viewer {
    pub fn open(path: &Path) -> Result<Self> {
        let replay = Replay::open_even_if_cut(path)?;
        let warning = replay
            .cut_short
            .map(|cut| format!("{}: {cut}; playing the {} frames that are whole", path.display(), replay.frames()));
        let viewer = Self::new(&replay).with_context(|| path.display().to_string())?;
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
            owed: 0,
            followed: 0,
            idle_for: 0,
            pointer: (0, 0),
            is_dragging: false,
        })
    }

    /// Acts on a key or click, and gives the position that it asks for.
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
        let on_the_bar = Transport::hit(self.pointer.0, self.pointer.1).filter(|_| self.is_dragging);
        on_the_bar.map_or(position, |part| (part * length as f64) as usize)
    }

    fn reach_the_end(&mut self, has_window: bool) -> Result<Option<Outcome>> {
        Ok(match self.demo {
            Some(level) if level + 1 < level::built_in().len() => {
                *self = Self { speed: self.speed, idle_for: self.idle_for, ..Self::demo(level + 1)? };
                Some(Outcome::Loaded)
            }
            Some(_) => Some(Outcome::Ended(End::Left)),
            None if has_window => {
                self.playing = false;
                None
            }
            None => Some(Outcome::Ended(End::Quit)),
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
    fn role(&self) -> Role {
        Role { plays: false, shares_world: false }
    }

    fn opening(&self) -> Vec<Outcome> {
        self.warning.iter().cloned().map(Outcome::Warning).collect()
    }

    fn update(&mut self, given: Given, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let mut goal = self.timeline.position();
        self.idle_for = if given.device_events.is_empty() { self.idle_for.saturating_add(1) } else { 0 };
        for event in given.device_events {
            if Nav::of(event, false) == Some(Nav::Back) || *event == DeviceEvent::Mouse(MouseButton::Right, true) {
                return Ok(vec![Outcome::Ended(End::Left)]);
            }
            goal = self.handle(event, goal);
        }
        let mut outcomes = Vec::new();
        if goal != self.timeline.position() {
            // What a seek passes over makes no sound.
            self.timeline.seek(goal, &mut Vec::new());
        } else if self.playing && goal < self.timeline.length() {
            self.owed += SPEEDS[self.speed];
            self.timeline.seek(goal + self.owed / 4, events);
            self.owed %= 4;
        } else if self.playing {
            outcomes.extend(self.reach_the_end(given.has_window)?);
        }
        Ok(outcomes)
    }

    fn confirmed(&self) -> &World {
        self.timeline.world()
    }

    fn cast(&self) -> Cast<'_> {
        Cast { local: self.followed_slot(), ..Cast::SOLO }
    }

    fn frame_speed(&self, _: &Settings) -> Rate {
        self.timeline.frame_speed()
    }

    fn watched_input(&self) -> Option<Input> {
        Some(self.followed_input())
    }

    fn draw(&self, canvas: &mut Canvas, labels: &Labels) {
        if !self.shows_bar() {
            return;
        }
        let transport = Transport {
            playing: self.playing,
            speed: SPEEDS[self.speed] as f64 / 4.0,
            position: self.timeline.position(),
            length: self.timeline.length(),
            buttons: labels.is_on_pad.then(|| [Pad::A, Pad::B].map(|button| labels.button(button))),
        };
        transport.draw(canvas);
        hud::inputs(canvas, self.followed_input());
    }

    fn message_spot(&self) -> MessageSpot {
        MessageSpot::ABOVE_TRANSPORT
    }
}
