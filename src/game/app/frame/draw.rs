//! Drawing a game's pictures, layer by layer.

use std::mem;
use std::time::Duration;

use super::{Game, trouble};
use crate::game::app::App;
use crate::game::app::display::Display;
use crate::game::modes::ModeInfo;
use crate::game::ui::menu::MenuContext;
use crate::game::view::overlays::hud::{self, MessageSpot};
use crate::game::view::overlays::timing_overlay::Detail;
use crate::game::view::{Canvas, DrawOptions, Forecast};

impl Game {
    /// Draws this frame's picture. With smooth motion it draws one for each refresh until the next frame is due.
    pub fn draw(&mut self, app: &mut App) {
        if !app.is_smooth() {
            self.forecast = Forecast::default();
            return self.draw_picture(app);
        }
        while let Some(frames_ahead) = app.next_smooth_picture() {
            // A world that stands still keeps its last forecast, so that nothing moves back in a pause.
            if self.world_is_running {
                let inputs = self.expected_inputs(app);
                self.forecast = self.mode.forecast(frames_ahead, inputs);
            }
            self.draw_picture(app);
        }
    }

    /// With no visible window this draws nothing, but still takes the time that `load_draw_ms` asks for.
    fn draw_picture(&mut self, app: &mut App) {
        let (began, load) = (app.now(), app.settings().load_draw_ms);
        if app.can_draw() {
            let is_shown_later = self.paint_world(app);
            self.paint_overlays(app);
            app.display.smoother.note_cost(Duration::from_millis(load.into()).max(app.now() - began));
            if !is_shown_later {
                app.present(self.message_spot());
            }
        }
        app.simulate_load(began, load);
    }

    /// Draws the world into the canvas, and returns whether its picture will be shown by the next call.
    ///
    /// That is so in a speed test, which waits for nothing, not even for the window: a second core paints the world while
    /// this one shows the last picture.
    fn paint_world(&mut self, app: &mut App) -> bool {
        let (world, roster, settings) = (self.mode.world(), self.mode.roster(), app.config.settings());
        let (info, Display { time_factor, overlay, .. }) = (self.mode.info(), &app.display);
        let key_names = match &self.seats {
            Some(seats) => seats.key_names(&app.controls, settings),
            None => vec![app.controls.solo_key_names(settings)],
        };
        let look = DrawOptions {
            screen_shake: settings.screen_shake,
            bullet_time_tint: settings.bullet_time_tint,
            free_corner: if info.is_lesson() { (0, 0) } else { overlay.free_corner(info.link().is_some()) },
            has_words: info.is_lesson() || *overlay != Detail::Off,
            key_names: &key_names,
        };
        let (spot, time_factor) = (self.message_spot(), time_factor.clone());
        let (view, forecast) = (&mut self.world_view, &self.forecast);
        let mut paint = |canvas: &mut Canvas| view.draw(canvas, world, &roster, forecast, &time_factor, look);
        match (app.pacer.speed_testing(), self.spare_canvas.take()) {
            (true, Some(mut spare)) => {
                rayon::in_place_scope(|scope| {
                    scope.spawn(|_| paint(&mut spare));
                    app.present(spot);
                });
                self.spare_canvas = Some(mem::replace(&mut app.display.canvas, spare));
            }
            (is_speed_test, _) => {
                paint(&mut app.display.canvas);
                self.spare_canvas = is_speed_test.then(Canvas::new);
            }
        }
        self.spare_canvas.is_some()
    }

    fn paint_overlays(&mut self, app: &mut App) {
        let (world, roster, settings) = (self.mode.world(), self.mode.roster(), app.config.settings());
        let (info, timer) = (self.mode.info(), self.run_timer(app));
        let canvas = &mut app.display.canvas;
        if !info.is_lesson() {
            hud::draw(canvas, world, &roster, timer);
        }
        if let Some(multiplayer) = info.multiplayer() {
            hud::draw_party(canvas, multiplayer.party, world, info.frame_speed(settings));
        }
        self.mode.draw(canvas, &app.controls.labels);
        if settings.show_inputs && !info.is_lesson() {
            hud::inputs(canvas, self.shown_input);
        }
        if self.wants_speed_test && !info.is_lesson() {
            hud::speed_test(canvas, app.pacer.stats().actual_fps);
        }
        self.instruments.draw(app, &*self.mode, timer);
        if let Some(menus) = &mut self.menus {
            let (now, settings, labels) = (app.now(), app.config.settings(), &app.controls.labels);
            let (store, game) = (&app.store, Some(info));
            let context = MenuContext { now, settings, labels, store, suspended_level: None, game };
            menus.draw_over_game(&mut app.display.canvas, context, world);
        }
        trouble::draw(&mut app.display.canvas, info.trouble());
    }

    /// Returns the place on screen for notices and warnings.
    fn message_spot(&self) -> MessageSpot {
        match self.mode.info() {
            ModeInfo::Replay { .. } => MessageSpot::ABOVE_REPLAY_BAR,
            ModeInfo::Lesson(_) => MessageSpot::ABOVE_LESSON_FOOTER,
            _ => MessageSpot::UNDER_GAME,
        }
    }
}
