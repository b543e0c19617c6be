//! Watching a replay, or the demo, which is the built-in replays one after another.

use std::path::Path;

use anyhow::{Context, Result};

use super::Mode;
use crate::app::controls::Nav;
use crate::app::game::Exit;
use crate::app::{App, Scene};
use crate::key::Key;
use crate::level::Source;
use crate::platform;
use crate::replay::{Replay, Timeline};
use crate::sim::{Event, Input, MAX_PLAYERS};
use crate::view::hud::Transport;

/// In quarters of a step per frame.
const SPEEDS: [usize; 5] = [1, 2, 4, 8, 16];
const NORMAL_SPEED: usize = 2;
const SEEK_SECONDS: f64 = 5.0;

pub struct Viewer {
    pub timeline: Timeline,
    /// In the demo, the level that is showing.
    demo: Option<usize>,
    playing: bool,
    /// An index into `SPEEDS`.
    speed: usize,
    /// Quarters of a step that are owed.
    owed: usize,
    /// The camera follows the first player from this slot on.
    followed: usize,
}

impl Viewer {
    pub fn open(path: &Path) -> Result<Self> {
        let timeline = Timeline::new(&Replay::open(path)?).with_context(|| path.display().to_string())?;
        Ok(Self { timeline, demo: None, playing: true, speed: NORMAL_SPEED, owed: 0, followed: 0 })
    }

    pub fn demo(level: usize) -> Result<Self> {
        let timeline = Timeline::new(&Replay::built_in(level)?)?;
        Ok(Self { timeline, demo: Some(level), playing: true, speed: NORMAL_SPEED, owed: 0, followed: 0 })
    }

    pub(super) fn update(&mut self, app: &mut App, events: &mut Vec<Event>) -> Result<Option<Exit>> {
        let mut goal = self.timeline.position();
        for event in &app.controls.events {
            match Nav::of(event, false) {
                Some(Nav::Back) => return Ok(Some(Exit::Leave)),
                nav => goal = self.follow(event, nav, goal),
            }
        }
        if goal != self.timeline.position() {
            // What a seek passes over makes no sound.
            self.timeline.seek(goal, &mut Vec::new());
        } else if self.playing && goal < self.timeline.length() {
            self.owed += SPEEDS[self.speed];
            self.timeline.seek(goal + self.owed / 4, events);
            self.owed %= 4;
        } else if self.playing {
            match self.demo.map(|level| Source::BuiltIn(level).next()) {
                Some(Some(Source::BuiltIn(next))) => {
                    *self = Self { speed: self.speed, ..Self::demo(next)? };
                    app.timing.set_frame_num(app.timing.frame_num());
                }
                Some(_) => return Ok(Some(Exit::Leave)),
                None if app.platform.screen().is_none() => return Ok(Some(Exit::To(Scene::Quit))),
                None => self.playing = false,
            }
        }
        Ok(None)
    }

    /// Gives the position that a key or click asks for.
    fn follow(&mut self, event: &platform::Event, nav: Option<Nav>, position: usize) -> usize {
        let length = self.timeline.length();
        let stride = if self.playing { (SEEK_SECONDS * self.timeline.frame_speed().as_f64()) as usize } else { 1 };
        match (nav, event) {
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
            (_, platform::Event::KeyDown { key: Key::TAB, .. }) => self.followed = self.local() + 1,
            (_, platform::Event::KeyDown { key: Key::HOME, .. }) => return 0,
            (_, platform::Event::KeyDown { key: Key::END, .. }) => return length,
            (_, &platform::Event::KeyDown { key: key @ (Key::COMMA | Key::PERIOD), .. }) => {
                self.playing = false;
                return if key == Key::COMMA { position.saturating_sub(1) } else { (position + 1).min(length) };
            }
            (_, &platform::Event::Pointer(x, y)) => {
                return Transport::hit(x, y).map_or(position, |part| (part * length as f64) as usize);
            }
            _ => {}
        }
        position
    }

    pub(super) fn local(&self) -> usize {
        let mut slots = (0..MAX_PLAYERS).map(|nth| (self.followed + nth) % MAX_PLAYERS);
        slots.find(|&slot| self.timeline.world().players[slot].is_some()).unwrap_or(0)
    }

    pub fn input(&self) -> Input {
        self.timeline.inputs()[self.local()]
    }

    pub fn transport(&self) -> Transport {
        let (position, length) = (self.timeline.position(), self.timeline.length());
        Transport {
            playing: self.playing,
            speed: SPEEDS[self.speed] as f64 / 4.0,
            position,
            length,
            input: self.input(),
        }
    }
}

impl From<Viewer> for Mode {
    fn from(viewer: Viewer) -> Self {
        Self::Viewer(viewer.into())
    }
}
