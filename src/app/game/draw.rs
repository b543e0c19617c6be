//! A frame's picture, layer by layer.

use std::time::Duration;

use super::{Game, stretch};
use crate::app::smooth::Picture;
use crate::app::{App, Mode};
use crate::timing::PerfectTimer;
use crate::view::hud::{self, MessageSpot};
use crate::view::{overlay, palette};

impl Game {
    /// Headless or hidden, it draws nothing, and still takes as long as `load_draw_ms` says.
    pub(super) fn draw(&mut self, app: &mut App) {
        let began = app.now();
        if app.can_draw() {
            self.paint(app, self.smoother.map_or(1.0, |smoother| smoother.blend(began, self.last_picture)));
            app.present(if matches!(self.mode, Mode::Viewer(_)) {
                MessageSpot::ABOVE_TRANSPORT
            } else {
                MessageSpot::UNDER_GAME
            });
        }
        self.last_picture = Picture { began, ended: stretch(app, began, app.settings().load_draw_ms) };
    }

    /// `smooth`'s extra pictures. They use only time that would be slept, so they give way first.
    pub(super) fn draw_between_frames(&mut self, app: &mut App, deadline: Duration) {
        while let Some(smoother) = self.smoother.filter(|_| app.can_draw())
            && let Some(begin) = smoother.next_picture(app.now(), deadline, self.last_picture)
        {
            app.platform.sleep_until(begin);
            self.draw(app);
        }
    }

    fn paint(&mut self, app: &mut App, blend: f64) {
        let (world, cast, now) = (self.mode.shown(), self.mode.cast(), app.now());
        let (canvas, settings) = (&mut app.canvas, app.config.settings());
        let timer = PerfectTimer::new(self.mode.frame_speed(settings), world.timer_frames);
        self.stage.draw(canvas, world, &cast, blend, &app.time_factor, settings);
        hud::draw(canvas, world, &cast, timer);

        match &self.mode {
            Mode::Solo(solo) => solo.draw(canvas),
            Mode::Viewer(viewer) => viewer.transport().draw(canvas),
            Mode::Client(client) if client.stats().silent => {
                hud::note(canvas, palette::RED, "No word from the host. Waiting...")
            }
            Mode::Host(_) | Mode::Client(_) => {}
        }
        if self.speed_testing {
            hud::speed_test(canvas, app.timing.stats().actual_fps);
        }
        if app.show_overlay {
            overlay::draw_loop(canvas, &app.timing, now, &self.history, settings);
            overlay::draw_clocks(canvas, world);
            if let Some(link) = self.mode.link() {
                overlay::draw_link(canvas, &link, &self.history, settings.server_lead_frames);
            }
        }
        if self.show_timers {
            overlay::draw_timers(canvas, timer, self.stopwatch.real, self.stopwatch.deviation);
        }
        if let Some(menus) = &mut self.menus {
            menus.draw_over_game(app, world);
        }
    }
}
