//! All that watches the game loop: the log's statistics, the trace, the F3 overlay and `pton`'s panel.

use std::time::Duration;

use super::cpu_meter::CpuMeter;
use super::stopwatch::Stopwatch;
use crate::game::app::shared::App;
use crate::game::modes::Mode;
use crate::game::net::LinkStats;
use crate::game::storage::trace::TraceRow;
use crate::game::view::overlays::overlay;
use crate::game::view::overlays::overlay::{FrameCost, History, LinkReadings, Overlay};
use crate::game::world::sim::Input;
use crate::timing::{PerfectTimer, Stats};

#[derive(Default)]
pub struct Instruments {
    history: History,
    cpu_meter: CpuMeter,
    pub stopwatch: Stopwatch,
    /// `pton` has been typed.
    pub shows_timers: bool,
}

impl Instruments {
    /// The time until now, in a menu perhaps, does not count.
    pub fn resume(&mut self, app: &App) {
        self.stopwatch.resume(app.now());
        self.cpu_meter = CpuMeter::default();
        self.cpu_meter.read(app.now(), app.platform.cpu_time());
    }

    pub fn end_second(&mut self, app: &App, mode: &dyn Mode, stats: Stats) {
        self.cpu_meter.read(app.now(), app.platform.cpu_time());
        log::info!(
            "stats loop=game actual_fps={} drawn_fps={} frames_skipped_last_second={} frame_num={} speed_testing={}{}",
            stats.actual_fps,
            stats.drawn_fps,
            stats.frames_skipped_last_second,
            app.pacer.timing.frame_num(),
            app.pacer.timing.speed_testing(),
            mode.stats(app.settings()),
        );
    }

    /// `input` is the local player's.
    pub fn end_frame(&mut self, app: &mut App, mode: &dyn Mode, input: Input, woke_at: Duration, cost: FrameCost) {
        let link = mode.link();
        self.history.push(cost, link.map(|link| link.server_sync));
        let (settings, shown) = (app.config.settings(), mode.shown());
        let frame_speed = mode.frame_speed(settings);
        app.outputs.trace(TraceRow {
            woke_at,
            frame_num: app.pacer.timing.frame_num(),
            drawn: cost.drawn,
            update: cost.update,
            draw: cost.draw,
            wait: cost.wait,
            input: mode.watched_input().unwrap_or(input),
            confirmed: mode.confirmed(),
            player: shown.players[mode.cast().local].as_ref(),
            timer: PerfectTimer::new(frame_speed, shown.timer_frames),
            frame_speed,
            link,
            server_lead_frames: settings.server_lead_frames,
            speed_testing: app.pacer.timing.speed_testing(),
        });
    }

    pub fn draw(&self, app: &mut App, mode: &dyn Mode, timer: PerfectTimer) {
        let overlay = Overlay {
            timing: &app.pacer.timing,
            now: app.now(),
            history: &self.history,
            cpu_percent: self.cpu_meter.percent,
            link: mode.link().map(readings),
            settings: app.config.settings(),
        };
        overlay.draw(&mut app.display.canvas, mode.shown(), app.display.overlay);
        if self.shows_timers {
            overlay::draw_timers(&mut app.display.canvas, timer, self.stopwatch.real, self.stopwatch.deviation);
        }
    }
}

fn readings(link: LinkStats) -> LinkReadings {
    let LinkStats { server_sync, fps_chase, ping, loss_percent, frames_predicted, late_inputs, .. } = link;
    LinkReadings { server_sync, fps_chase, ping, loss_percent, frames_predicted, late_inputs }
}
