//! A frame's picture, layer by layer.

use super::smooth::Picture;
use super::{Game, stretch, trouble};
use crate::game::app::display::Display;
use crate::game::app::shared::App;
use crate::game::ui::menu::Facts;
use crate::game::view::Look;
use crate::game::view::overlays::hud;
use crate::timing::PerfectTimer;

impl Game {
    /// Headless or hidden, it draws nothing, and still takes as long as `load_draw_ms` says.
    pub(super) fn draw(&mut self, app: &mut App) {
        let began = app.now();
        if app.can_draw() {
            let blend = match self.smoother {
                Some(smoother) => app.pacer.timing.blend(smoother.shown_at(began, self.last_picture)),
                None => 1.0,
            };
            self.paint(app, blend);
            app.present(self.mode.message_spot());
        }
        self.last_picture = Picture { began, ended: stretch(app, began, app.settings().load_draw_ms) };
    }

    /// `smooth`'s extra pictures. They use only time that would be slept, so they give way first.
    pub(super) fn draw_between_frames(&mut self, app: &mut App) {
        let Some(smoother) = self.smoother else { return };
        let now = app.now();
        let deadline = now + app.pacer.timing.time_to_next_frame(now);
        while app.can_draw()
            && let Some(begin) = smoother.next_picture(app.now(), deadline, self.last_picture)
            // Asking also spares the frame its skip, should this picture take longer than the last.
            && !app.pacer.is_frame_due()
        {
            app.pacer.clock.wait_until(begin, app.pacer.wait);
            self.draw(app);
        }
    }

    fn paint(&mut self, app: &mut App, blend: f64) {
        let (world, cast, settings) = (self.mode.shown(), self.mode.cast(), app.config.settings());
        let Display { canvas, time_factor, .. } = &mut app.display;
        let timer = PerfectTimer::new(self.mode.frame_speed(settings), self.mode.timer_frames());
        let key_names = match &self.seats {
            Some(seats) => seats.key_names(&app.controls, settings),
            None => vec![app.controls.solo_key_names(settings)],
        };
        let look = Look { screen_shake: settings.screen_shake, key_names: &key_names };
        self.stage.draw(canvas, world, &cast, blend, time_factor, look);
        hud::draw(canvas, world, &cast, timer);
        let gathering = self.mode.gathering(settings);
        if let Some(gathering) = gathering {
            hud::draw_party(canvas, gathering.party, world, gathering.frame_speed);
        }
        self.mode.draw(canvas, &app.controls.labels);
        if settings.show_inputs {
            hud::inputs(canvas, self.mode.watched_input().unwrap_or(self.last_input));
        }
        if self.wants_speed_test {
            hud::speed_test(canvas, app.pacer.timing.stats().actual_fps);
        }
        self.instruments.draw(app, &*self.mode, timer);
        if let Some(menus) = &mut self.menus {
            let facts = Facts {
                now: app.now(),
                settings: app.config.settings(),
                labels: &app.controls.labels,
                store: &app.store,
                suspended_level: None,
                gathering,
                alone: self.mode.alone(),
            };
            menus.draw_over_game(&mut app.display.canvas, facts, world);
        }
        trouble::draw(&mut app.display.canvas, self.mode.trouble());
    }
}
