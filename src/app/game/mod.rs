//! The game loop. Solo games, replays, hosts and clients all run this one; they differ only in
//! their [`Mode`], which says where a frame's inputs come from.

mod draw;
mod update;

use std::time::Duration;

use anyhow::Result;

use super::outputs::TraceRow;
use super::smooth::{Picture, Smoother};
use super::stopwatch::Stopwatch;
use super::{App, Menus, Mode, Scene, Topic};
use crate::cheat::Typed;
use crate::sim::{Event, Input};
use crate::timing::Stats;
use crate::view::Stage;
use crate::view::overlay::{FrameCost, History};

pub struct Game {
    pub mode: Mode,
    /// The pause menu or the results, over a loop that goes on.
    menus: Option<Menus>,
    typed: Typed,
    speed_testing: bool,
    show_timers: bool,
    /// The local player's, in this frame.
    input: Input,
    /// What happened in this frame.
    events: Vec<Event>,
    /// The names as they were in the last frame, to tell who has come and gone.
    names: Vec<String>,
    stage: Stage,
    history: History,
    pub(super) stopwatch: Stopwatch,
    smoother: Option<Smoother>,
    last_picture: Picture,
}

/// Where a frame can lead.
pub enum Exit {
    To(Scene),
    /// To the title screen. A solo game is kept, to go on with.
    Leave,
}

impl Game {
    pub fn new(mode: Mode) -> Box<Self> {
        Box::new(Self {
            mode,
            menus: None,
            typed: Typed::default(),
            speed_testing: false,
            show_timers: false,
            input: Input::NONE,
            events: Vec::new(),
            names: Vec::new(),
            stage: Stage::new(),
            history: History::default(),
            stopwatch: Stopwatch::default(),
            smoother: None,
            last_picture: Picture::default(),
        })
    }

    pub(super) fn run(mut self: Box<Self>, app: &mut App) -> Result<Scene> {
        self.enter(app);
        let exit = loop {
            if let Some(exit) = self.frame(app)? {
                break exit;
            }
        };
        app.timing.set_speed_testing(false);
        Ok(match exit {
            Exit::To(scene) => scene,
            Exit::Leave => {
                if matches!(&self.mode, Mode::Solo(solo) if !solo.world().is_finished()) {
                    app.suspended = Some(self);
                }
                Scene::Menu(Menus::title())
            }
        })
    }

    /// Starts from a clean count, whatever came before.
    pub fn enter(&mut self, app: &mut App) {
        // Watching a replay leaves a suspended game as it is. Any new game takes its place.
        if !matches!(self.mode, Mode::Viewer(_)) && app.suspended.take().is_some() {
            app.messages.clear(Topic::LevelFile);
        }
        app.controls.spend_accept();
        app.timing.set_speed(app.now(), self.mode.frame_speed(app.settings()));
        app.timing.start_game(self.mode.first_frame_num(app.settings()));
        self.stopwatch.resume(app.now());
    }

    /// One frame: `proc_frame_delay`, the wait, input, network and update, and perhaps a draw.
    pub fn frame(&mut self, app: &mut App) -> Result<Option<Exit>> {
        let began = app.now();
        let frame = app.timing.proc_frame_delay(began);
        if let Some(stats) = frame.tally {
            self.log_stats(app, stats);
        }

        if let Some(deadline) = frame.wait_until {
            self.draw_between_frames(app, deadline);
            app.platform.sleep_until(deadline);
        }
        let woke = app.now();

        app.proc_controllers(false);
        if app.should_quit() {
            return Ok(Some(Exit::To(Scene::Quit)));
        }
        let exit = self.update(app, woke)?;
        let updated = stretch(app, woke, app.settings().load_update_ms);

        if frame.draw_frame {
            self.draw(app);
        }

        let cost = FrameCost {
            wait: woke - began,
            update: updated - woke,
            draw: app.now() - updated,
            drawn: frame.draw_frame,
        };
        self.note(app, woke, cost);
        Ok(exit)
    }

    fn log_stats(&self, app: &App, Stats { actual_fps, drawn_fps, frames_skipped_last_second, .. }: Stats) {
        let more = match &self.mode {
            Mode::Host(host) => format!(" players={}", host.players()),
            Mode::Client(client) => {
                let (link, lead) = (client.stats(), app.settings().server_lead_frames);
                format!(
                    " server_sync={} fps_chase={} server_lead_frames={lead} \
                     ping_ms={} loss_percent={} frames_predicted={} late_inputs={}",
                    link.server_sync,
                    (link.fps_chase.as_f64() * 100.0).round() / 100.0,
                    link.ping.as_millis(),
                    link.loss_percent,
                    link.frames_predicted,
                    link.late_inputs,
                )
            }
            Mode::Solo(_) | Mode::Viewer(_) => String::new(),
        };
        log::info!(
            "stats loop=game actual_fps={actual_fps} drawn_fps={drawn_fps} \
             frames_skipped_last_second={frames_skipped_last_second} frame_num={} speed_testing={}{more}",
            app.timing.frame_num(),
            app.timing.speed_testing(),
        );
    }

    /// For the overlay's graphs and the trace.
    fn note(&mut self, app: &mut App, woke_at: Duration, cost: FrameCost) {
        let link = self.mode.link();
        self.history.push(cost, link.map(|link| link.server_sync));
        app.outputs.trace(&TraceRow {
            woke_at,
            frame_num: app.timing.frame_num(),
            cost,
            input: self.input,
            confirmed: self.mode.confirmed(),
            shown: self.mode.shown(),
            local: self.mode.cast().local,
            frame_speed: self.mode.frame_speed(app.config.settings()),
            link: link.map(|link| (link, app.config.settings().server_lead_frames)),
            speed_testing: app.timing.speed_testing(),
        });
    }
}

/// The `load_` settings: makes work that started at `began` last `millis`. Gives the time after.
fn stretch(app: &mut App, began: Duration, millis: u32) -> Duration {
    if millis > 0 {
        app.platform.sleep_until(began + Duration::from_millis(millis.into()));
    }
    app.now()
}
