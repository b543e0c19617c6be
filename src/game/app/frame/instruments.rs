//! All that watches the game loop: the log's statistics, the trace, the F3 overlay and `pton`'s panel.

use std::collections::VecDeque;

use super::cpu_meter::CpuMeter;
use super::stopwatch::Stopwatch;
use crate::game::app::App;
use crate::game::modes::{Measured, Mode, ModeInfo, MultiplayerInfo, Role};
use crate::game::net::LinkStats;
use crate::game::storage::trace::GameCells;
use crate::game::view::overlays::timing_overlay::{self, NetworkStats, Overlay};
use crate::game::world::sim::Input;
use crate::timing::{PerfectTimer, Recorder, Stats};

/// `Instruments` measures the game loop's timing, for the log, the `--trace` file and the on-screen timing displays.
#[derive(Default)]
pub struct Instruments {
    /// On a netplay client, `server_sync` in each of the recent frames.
    server_syncs: VecDeque<i64>,
    cpu_meter: CpuMeter,
    /// The number of pictures that have been drawn.
    pictures: u64,
    pub stopwatch: Stopwatch,
    /// This is true while the panel that compares real play time with frame-counted time is open. The cheat `pton`
    /// opens it.
    pub shows_timers: bool,
}

impl Instruments {
    /// Restarts the measurements of the game loop's timing, so that the time before this call, which may have been
    /// spent in a menu, does not count.
    pub fn resume(&mut self, app: &App) {
        self.stopwatch.resume(app.now());
        self.cpu_meter = CpuMeter::default();
        self.cpu_meter.read(app.now(), app.platform.cpu_time());
    }

    /// Writes the game loop's timing statistics for the last second to the log, and measures the processor's use.
    pub fn end_second(&mut self, app: &App, info: ModeInfo, stats: Stats) {
        self.cpu_meter.read(app.now(), app.platform.cpu_time());
        log::info!(
            "stats loop=game actual_fps={} drawn_fps={} frames_skipped_last_second={} frame_num={} speed_testing={}{}",
            stats.actual_fps,
            stats.drawn_fps,
            stats.frames_skipped_last_second,
            app.pacer.frame_num(),
            app.pacer.speed_testing(),
            netgame_stats(info, app.settings().server_lead_frames),
        );
    }

    /// Ends the pacer's measurement of a frame, and writes the trace. `input` holds the buttons of the player on screen.
    pub fn end_frame(&mut self, app: &mut App, mode: &dyn Mode, input: Input) {
        let (sample, link) = (app.pacer.end_frame(), mode.info().link());
        if self.server_syncs.len() == Recorder::LENGTH {
            self.server_syncs.pop_front();
        }
        self.server_syncs.extend(link.map(|link| link.server_sync));
        let (settings, shown) = (app.config.settings(), mode.world());
        let frame_speed = mode.info().frame_speed(settings);
        app.outputs.trace(
            sample,
            GameCells {
                input,
                confirmed: mode.confirmed_world(),
                player: shown.players[mode.roster().local].as_ref(),
                timer: PerfectTimer::new(frame_speed, shown.timer_frames),
                frame_speed,
                link,
                server_lead_frames: settings.server_lead_frames,
                speed_testing: app.pacer.speed_testing(),
            },
        );
    }

    pub fn measured<'a>(&self, app: &'a App) -> Measured<'a> {
        let (recorder, cpu_percent) = (&app.pacer.recorder, self.cpu_meter.percent);
        Measured { recorder, stats: app.pacer.stats(), cpu_percent, pictures: self.pictures }
    }

    /// Counts a picture, and draws the overlay and the timer panel on it if they are open.
    pub fn draw(&mut self, app: &mut App, mode: &dyn Mode, timer: PerfectTimer) {
        self.pictures += 1;
        let overlay = Overlay {
            timing: &app.pacer.timing,
            now: app.now(),
            recorder: &app.pacer.recorder,
            server_syncs: &self.server_syncs,
            cpu_percent: self.cpu_meter.percent,
            link: mode.info().link().map(readings),
            settings: app.config.settings(),
        };
        overlay.draw(&mut app.display.canvas, mode.world(), app.display.overlay);
        if self.shows_timers {
            timing_overlay::draw_timers(&mut app.display.canvas, timer, self.stopwatch.real, self.stopwatch.deviation);
        }
    }
}

/// Returns the network figures to append to the once-a-second statistics line in the log, such as ` players=2`. The
/// text is empty unless this is a network game.
fn netgame_stats(info: ModeInfo, server_lead_frames: u32) -> String {
    match (info.multiplayer(), info.link()) {
        (Some(MultiplayerInfo { party, role: Role::Host { .. }, .. }), _) => {
            format!(" players={}", party.slots().count())
        }
        (_, Some(link)) => {
            let LinkStats { server_sync, loss_percent, frames_predicted, late_inputs, jumps, .. } = link;
            let (fps_chase, ping_ms) = ((link.fps_chase.as_f64() * 100.0).round() / 100.0, link.ping.as_millis());
            format!(
                " server_sync={server_sync} fps_chase={fps_chase} server_lead_frames={server_lead_frames} \
                 ping_ms={ping_ms} loss_percent={loss_percent} frames_predicted={frames_predicted} \
                 late_inputs={late_inputs} jumps={jumps}"
            )
        }
        _ => String::new(),
    }
}

fn readings(link: LinkStats) -> NetworkStats {
    let LinkStats { server_sync, fps_chase, ping, loss_percent, frames_predicted, late_inputs, .. } = link;
    NetworkStats { server_sync, fps_chase, ping, loss_percent, frames_predicted, late_inputs }
}
