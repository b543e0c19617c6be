//! Running the page on menus, and the last page of the lessons, on the menu loop.

use std::time::Duration;

use anyhow::Result;

use super::frame::CpuMeter;
use super::{App, MenuScene};
use crate::game::audio::Tune;
use crate::game::modes::{Bookmark, Transition};
use crate::game::ui::learn::{self, PAGES, Reader, SleepingMenu};
use crate::game::view::lesson::Sheet;
use crate::game::view::overlays::hud::MessageSpot;
use crate::timing::Wait;

/// A `MenuLesson` is a page of the lessons that runs on the menu loop.
pub struct MenuLesson {
    pub reader: Reader,
    pub menu: SleepingMenu,
    cpu_meter: CpuMeter,
}

impl MenuLesson {
    pub fn new(bookmark: Bookmark) -> Self {
        Self { reader: Reader::new(bookmark), menu: SleepingMenu::default(), cpu_meter: CpuMeter::default() }
    }
}

impl MenuScene for MenuLesson {
    fn update(&mut self, app: &mut App) -> Result<Option<Transition>> {
        if app.should_quit() {
            return Ok(Some(Transition::Quit));
        }
        if app.session.dropped_file.is_some() {
            return Ok(Some(Transition::Leave));
        }
        for event in app.controls.events.clone() {
            app.handle_hotkey(&event);
        }
        self.menu.count_pass(app.now(), || {
            self.cpu_meter.read(app.now(), app.platform.cpu_time());
            self.cpu_meter.percent
        });
        Ok(self.reader.handle(&app.controls.events))
    }

    fn draw(&mut self, app: &mut App) {
        app.set_window_and_music(Tune::Works.into(), false);
        let (now, choice, buttons) = (app.now(), self.reader.choice(), self.reader.buttons(&app.controls.labels));
        if app.can_draw() {
            let canvas = &mut app.display.canvas;
            if self.reader.bookmark.page < PAGES.len() {
                let (place, findings) = (self.reader.place(), &self.menu.findings(choice));
                Sheet { place, moves: String::new(), choice, findings, buttons }.draw(canvas);
            } else {
                learn::draw_last_page(canvas, &buttons);
            }
            app.present(MessageSpot::ABOVE_LESSON_FOOTER);
        }
        if SleepingMenu::is_polling(choice) {
            self.menu.looks += poll_until(app, app.pacer.mnu_timer().next_tick(now));
        }
    }
}

/// Waits for the menu's `next_tick` the wrong way, by asking for events over and over, so that the menu loop finds
/// nothing left to sleep through. Returns how many times it asked.
fn poll_until(app: &mut App, next_tick: Duration) -> u64 {
    let mut polls = 0;
    while app.now() < next_tick {
        if let Some(event) = app.platform.poll_event() {
            app.controls.add_early(event);
        }
        polls += 1;
        // On a clock that moves only when it is waited on, as in the tests, this is what lets the loop end.
        app.pacer.clock.wait_until(app.now() + Duration::from_micros(1), Wait::Spin);
    }
    polls
}
