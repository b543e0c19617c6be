//! The keys and window events that mean the same in both loops.

use super::App;
use super::config_follower::LeadAdvice;
use super::messages::Topic;
use crate::game::modes::{Bookmark, Start, Transition};
use crate::game::platform::DeviceEvent;
use crate::game::platform::key::Key;
use crate::game::ui::learn;

/// F5 and F6 step through these artificial drawing times, in milliseconds, which imitate a slow machine. They include
/// those of the table in `docs/timing.md`.
const DRAW_LOADS_MS: [u32; 9] = [0, 10, 20, 30, 40, 49, 60, 100, 300];

impl App {
    /// Notes what this frame's events have done to the window, and whether they ask the program to end.
    pub fn handle_window_events(&mut self) {
        for event in &self.controls.events {
            match *event {
                DeviceEvent::Quit => self.session.asked_to_quit = true,
                DeviceEvent::Close => self.session.asked_to_close = true,
                DeviceEvent::Dropped(ref path) => self.session.dropped_file = Some(path.clone()),
                DeviceEvent::Visible(visible) => self.display.is_visible = visible,
                DeviceEvent::Placed(placement) => self.store.save_placement(placement),
                DeviceEvent::Pointer(..) | DeviceEvent::Wheel(_) => {
                    self.display.keep_pointer_visible(self.pacer.clock.now())
                }
                _ => {}
            }
        }
    }

    /// Acts on the keys that work everywhere: F3 (the timing overlay), F5 and F6 (artificially slow drawing), and F11
    /// or Alt+Enter (full screen). It ignores every other event.
    pub(super) fn handle_hotkey(&mut self, event: &DeviceEvent) {
        let key = match *event {
            DeviceEvent::KeyDown { key, repeat: false, .. } => key,
            DeviceEvent::AltEnter(_) => Key::F11,
            _ => return,
        };
        let load = self.settings().load_draw_ms;
        match key {
            Key::F3 => self.display.overlay = self.display.overlay.next(),
            Key::F5 => self.set_draw_load(DRAW_LOADS_MS.into_iter().rfind(|&step| step < load)),
            Key::F6 => self.set_draw_load(DRAW_LOADS_MS.into_iter().find(|&step| step > load)),
            Key::F11 => self.set_for_this_run("fullscreen", !self.settings().fullscreen),
            _ => {}
        }
    }

    /// Returns the way to the lesson on `server_lead_frames`, if F2 has asked for it where it is on offer.
    pub(super) fn asked_for_lesson(&mut self) -> Option<Transition> {
        if self.config.lead_advice != LeadAdvice::OfferTheKey || !self.controls.pressed(Key::F2) {
            return None;
        }
        self.messages.clear_notices(Topic::Config);
        Some(Transition::Start(Start::Lesson(Bookmark::at(learn::page_named("chase").ok()?))))
    }

    fn set_draw_load(&mut self, load: Option<u32>) {
        if let Some(load) = load {
            self.set_for_this_run("load_draw_ms", load);
            let text = match load {
                0 => "Drawing is back to normal".into(),
                _ => format!("Drawing is slowed to {load} ms a picture. F5 speeds it up"),
            };
            self.messages.say(Topic::Keys, text);
        }
    }
}
