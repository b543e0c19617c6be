//! Page 7: a client that chases its server. Both are the game's own, and run in this one process.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use super::history::{Trail, time_axis};
use super::memory_link::{ADDRESS, MemoryLink};
use super::page::{Page, SettingKnob, millis};
use super::source::source_line;
use crate::game::modes::{ModeContext, Outcome, Start, Transition};
use crate::game::net::{Client, JoinState, Joining, Server};
use crate::game::platform::LinkConditions;
use crate::game::storage::config::Settings;
use crate::game::view;
use crate::game::view::lesson::{Axis, Graph, LESSON_COUNT, Mark, Series, Sheet, Style};
use crate::game::view::palette::{CYAN, GOLD, ORANGE, RED};
use crate::game::world::sim::{Event, Input, Level, World};
use crate::timing::{Rate, Timer};

const TEXT: &str = "You are the orange client, whose loop speeds up and slows down to keep server_lead_frames of \
    the server's packets in hand. With too few, a frame starves: its packet is late or lost, so the others' moves \
    arrive in bursts. With more, your news of them is older, so the game must predict them further ahead, and \
    guesses wrong more often.";

const KNOBS: [SettingKnob; 3] = [
    SettingKnob { key: "sim_latency_ms", label: "Uneven delay", choices: &["0", "50", "150"], unit: "ms" },
    SettingKnob { key: "sim_loss_percent", label: "Packets lost", choices: &["0", "10", "30"], unit: "%" },
    SettingKnob { key: "server_lead_frames", label: "server_lead_frames", choices: &["0", "1", "3", "8"], unit: "" },
];

/// Each packet's delay differs from the chosen one by up to this much, unless the setting `sim_jitter_ms` says otherwise.
const JITTER: Duration = Duration::from_millis(40);
/// After a stall of the whole program, the server makes up for at most this much time.
const MAX_CATCH_UP: Duration = Duration::from_secs(1);
/// On a perfect link, joining takes fewer rounds than this.
const MAX_JOINING_ROUNDS: usize = 50;
/// The share of starved frames is counted over this many frames.
const STARVED_OF: usize = 100;

#[derive(Clone, Copy, Default)]
struct Sample {
    server_sync: f64,
    lead: f64,
    fps_chase: f64,
    /// This is true if the server's packet for the frame had not arrived when the client ran it.
    is_starved: bool,
}

/// `Chasing` is the lesson that shows what the setting `server_lead_frames` trades.
pub struct Chasing {
    link: MemoryLink,
    server: Server,
    /// The server's own timer, which knows nothing of the client's.
    server_timer: Timer,
    /// The time up to which the server has been run.
    server_time: Duration,
    client: Box<Client>,
    /// The page begins on a poor link, unless the settings already ask for one.
    has_own_link: bool,
    samples: Trail<Sample>,
}

impl Chasing {
    /// Starts a server on `level`, and joins it at once over a link that has no delay yet.
    pub fn new(now: Duration, level: Arc<Level>, settings: &Settings) -> Result<Self> {
        let (link, [server_end, client_end]) = MemoryLink::with_ends();
        let mut server = Server::new(server_end, level, "", Some("server"), view::look_of);
        let mut joining = Box::new(Joining::new(now, client_end, vec![ADDRESS], "you", "", Default::default()));
        for _ in 0..MAX_JOINING_ROUNDS {
            server.frame(now, settings.frame_speed, Input::NONE, &mut Vec::new());
            match joining.poll(now, settings.server_lead_frames)? {
                JoinState::Waiting(still_joining) => joining = still_joining,
                JoinState::Joined(client) => {
                    let server_timer = Timer::new(now, settings.frame_speed);
                    let (has_own_link, samples) =
                        (settings.simulated_link() != LinkConditions::default(), Trail::default());
                    return Ok(Self { link, server, server_timer, server_time: now, client, has_own_link, samples });
                }
            }
        }
        bail!("the lesson's client could not join its server")
    }

    /// Runs each of the server's frames that has fallen due by `now`, as of the time of its own tick.
    fn run_server(&mut self, now: Duration, frame_speed: Rate) {
        self.server_time = self.server_time.max(now.saturating_sub(MAX_CATCH_UP));
        self.server_timer.set_speed(self.server_time, frame_speed);
        loop {
            let tick = self.server_timer.next_tick(self.server_time);
            if tick > now {
                return;
            }
            self.server_time = tick;
            self.link.set_time(tick);
            // The server's hopper runs to and fro and jumps, which gives the client something to guess.
            let frame = self.server.world().frame;
            let input = if frame % 90 < 45 { Input::RIGHT } else { Input::LEFT } | Input::JUMP.when(frame % 70 < 5);
            self.server.frame(tick, frame_speed, input, &mut Vec::new());
        }
    }
}

impl Page for Chasing {
    fn settings(&self) -> Vec<(&'static str, &'static str)> {
        if self.has_own_link { Vec::new() } else { vec![("sim_latency_ms", "50"), ("sim_loss_percent", "10")] }
    }

    fn turn(&mut self, knob: usize, context: &ModeContext) -> Option<Outcome> {
        Some(KNOBS.get(knob)?.turn(context.settings))
    }

    fn step(&mut self, _: &mut World, input: Input, context: &ModeContext, events: &mut Vec<Event>) -> Vec<Outcome> {
        let ModeContext { now, frame_num, settings, .. } = *context;
        let link = settings.simulated_link();
        let jitter = if link.jitter.is_zero() { link.latency.min(JITTER) } else { link.jitter };
        self.client.socket().set_conditions(LinkConditions { jitter, ..link });
        self.run_server(now, settings.frame_speed);

        self.link.set_time(now);
        let (lead, mut outcomes) = (settings.server_lead_frames, Vec::new());
        let mut record = |inputs: Option<&_>, world: &World| outcomes.push(Outcome::of_step(inputs, world));
        let Ok(jumped_to) = self.client.frame(now, frame_num, lead, input, events, &mut record) else {
            // The connection has timed out, so the page begins again.
            return vec![Outcome::Ended(Transition::Start(Start::Lesson(LESSON_COUNT)))];
        };
        outcomes.extend(jumped_to.map(Outcome::Jumped));

        let (stats, is_starved) = (self.client.stats(), self.client.confirmed().frame < jumped_to.unwrap_or(frame_num));
        let (server_sync, fps_chase) = (stats.server_sync as f64, stats.fps_chase.as_f64());
        self.samples.push(now, Sample { server_sync, lead: lead.into(), fps_chase, is_starved });
        outcomes
    }

    fn sheet(&self, context: &ModeContext) -> Sheet {
        let (settings, newest) = (context.settings, self.samples.newest().copied().unwrap_or_default());
        let recent = || self.samples.samples().rev().take(STARVED_OF);
        let starved_percent = 100 * recent().filter(|(_, sample)| sample.is_starved).count() / recent().count().max(1);
        let starved = self.samples.samples().filter(|(_, sample)| sample.is_starved).map(|(x, _)| (x, -3.5));
        let guessed = millis(settings.frame_speed.time_for(self.client.stats().frames_predicted));
        let (speed, behind) = (settings.frame_speed.as_f64().round(), newest.server_sync - newest.lead);
        let reaction = match behind {
            ..-0.5 => "too close, so slow down",
            0.5.. => "too far back, so speed up",
            _ => "at its lead",
        };
        Sheet {
            question: "What does server_lead_frames trade?",
            text: TEXT,
            knobs: KNOBS.iter().map(|knob| knob.shown(settings)).collect(),
            graphs: vec![
                Graph {
                    x: time_axis(),
                    y: Axis::new("in hand", &[-4.0, 0.0, 4.0, 8.0, 12.0]),
                    series: vec![
                        Series::new("aim", GOLD, Style::Line(3), self.samples.points(|sample| sample.lead)),
                        Series::new("actual", CYAN, Style::Line(1), self.samples.points(|sample| sample.server_sync)),
                        Series::new("starved", RED, Style::Bars(1), starved),
                    ],
                },
                Graph {
                    x: time_axis(),
                    y: Axis::new("your frames a second", &[-8.0, -4.0, 0.0, 4.0, 8.0].map(|change| speed + change)),
                    series: vec![Series::new(
                        "",
                        ORANGE,
                        Style::Line(1),
                        self.samples.points(|sample| sample.fps_chase),
                    )],
                },
            ],
            readings: vec![
                ("others are predicted ahead by", format!("{guessed:.0} ms")),
                ("starved frames", format!("{starved_percent}%")),
            ],
            verdict: if starved_percent > 5 {
                "The lead is too short for this link: packets often come too late."
            } else if settings.server_lead_frames > 3 {
                "Packets are in time, but the news is old and much is guessed."
            } else {
                "Packets are in time, and the news is still fresh."
            }
            .into(),
            code: vec![
                source_line!("timing/chase.rs", "let frames_behind = ").marked(Mark::Running, format!("{behind:+}")),
                source_line!("timing/chase.rs", "let chase_ticks = ").marked(Mark::Running, reaction),
                source_line!("game/app/frame/update.rs", "app.pacer.chase(")
                    .marked(Mark::Running, format!("{:.1} frames a second", newest.fps_chase)),
                source_line!("game/net/client.rs", "let Some(inputs) = self.connection.inputs.remove(").marked(
                    if starved_percent > 0 { Mark::Alert } else { Mark::Plain },
                    format!("starved: {starved_percent}%"),
                ),
            ],
            ..Sheet::default()
        }
    }

    fn client(&self) -> Option<&Client> {
        Some(&self.client)
    }
}
