//! Running the first and the last page of the lessons on the menu loop.

use std::time::Duration;

use anyhow::Result;

use super::frame::CpuMeter;
use super::{App, MenuScene};
use crate::game::audio::{Cue, Tune};
use crate::game::input::Nav;
use crate::game::modes::Transition;
use crate::game::ui::learn::{self, Press, SleepingMenu};
use crate::game::view::lesson::LESSON_COUNT;
use crate::game::view::overlays::hud::MessageSpot;
use crate::timing::Wait;

/// A `MenuLesson` is a page of the lessons that runs on the menu loop.
pub enum MenuLesson {
    /// This is the first lesson, on why a menu sleeps, with the meter that measures the program's use of the CPU.
    SleepingMenu(SleepingMenu, CpuMeter),
    /// This is the page that follows the last lesson.
    LastPage,
}

impl MenuLesson {
    pub fn first_page() -> Self {
        Self::SleepingMenu(SleepingMenu::default(), CpuMeter::default())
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
        let number = if matches!(self, Self::LastPage) { LESSON_COUNT + 1 } else { 1 };
        for event in app.controls.events.clone() {
            app.handle_hotkey(&event);
            match (Press::of(&event, number), Nav::of(&event, false), &mut *self) {
                (Some(Press::Go(transition)), ..) => return Ok(Some(transition)),
                (Some(Press::Turn(0)), _, Self::SleepingMenu(menu, _)) => menu.is_polling = !menu.is_polling,
                (_, Some(nav @ (Nav::Up | Nav::Down)), Self::SleepingMenu(menu, _)) => {
                    menu.move_cursor(if nav == Nav::Up { -1 } else { 1 });
                    app.sounds.play(Cue::Move);
                }
                _ => {}
            }
        }
        if let Self::SleepingMenu(menu, cpu_meter) = self {
            menu.count_pass(app.now(), || {
                cpu_meter.read(app.now(), app.platform.cpu_time());
                cpu_meter.percent
            });
        }
        Ok(None)
    }

    fn draw(&mut self, app: &mut App) {
        app.set_window_and_music(Tune::Works.into(), false);
        let now = app.now();
        if app.can_draw() {
            match self {
                Self::SleepingMenu(menu, _) => menu.draw(&mut app.display.canvas, now, &app.controls.labels),
                Self::LastPage => learn::draw_last_page(&mut app.display.canvas, &app.controls.labels),
            }
            app.present(MessageSpot::OVER_LESSON_FOOTER);
        }
        if let Self::SleepingMenu(menu, _) = self
            && menu.is_polling
        {
            menu.wake_ups += poll_until(app, app.pacer.mnu_timer().next_tick(now));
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
