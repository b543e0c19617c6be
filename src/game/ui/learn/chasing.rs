//! The page on a client that chases its server. Both are the game's own, and run in this one process.

use std::time::Duration;

use anyhow::{Result, bail};

use super::history::{Trail, time_axis};
use super::memory_link::{ADDRESS, MemoryLink};
use super::page::{Experiment, Page, millis, room};
use crate::game::modes::{ModeContext, Outcome};
use crate::game::net::{Client, JoinState, Joining, Server};
use crate::game::platform::LinkConditions;
use crate::game::storage::config::Settings;
use crate::game::view;
use crate::game::view::lesson::{Axis, Figure, Findings, Graph, Note, Series, Style, Words};
use crate::game::view::palette::{CYAN, GOLD, RED};
use crate::game::world::sim::{Event, Input, World};
use crate::timing::{Rate, Timer};

pub const CHASE: Page = Page {
    name: "chase",
    words: Words {
        question: "When should you raise server_lead_frames?",
        text: "In a netgame a server sends you everyone's keys for each frame, and a poor network, like this one, makes some \
            late. So your game speeds up or slows down to keep a few frames in reserve: that many is the lead.",
        knob: "server_lead_frames",
        choices: &["0", "1", "4", "10"],
        unit: "",
        first_choice: 1,
        file: "src/timing/chase.rs",
        code: &[
            "reserve = the server's newest frame - your frame",
            "your frames a second = 40 + reserve - server_lead_frames",
        ],
    },
    setting: Some("server_lead_frames"),
    begin: Some(|now, settings| Ok(Box::new(Chasing::new(now, settings)?))),
};

const FRAME_SPEED: Rate = Rate::hz(40);
const POOR_LINK: LinkConditions =
    LinkConditions { latency: Duration::from_millis(50), jitter: Duration::from_millis(40), loss_percent: 10 };
/// After a stall of the whole program, the server makes up for at most this much time.
const MAX_CATCH_UP: Duration = Duration::from_secs(1);
/// On a perfect link, joining takes fewer rounds than this.
const MAX_JOINING_ROUNDS: usize = 50;
/// The share of starved frames is counted over this many frames.
const STARVED_OF: usize = 80;

#[derive(Clone, Copy, Default)]
struct Sample {
    server_sync: f64,
    lead: f64,
    /// This is true if the server's packet for the frame had not arrived when the client ran it.
    is_starved: bool,
}

/// `Chasing` is the lesson that shows what the setting `server_lead_frames` trades.
struct Chasing {
    link: MemoryLink,
    server: Server,
    /// The server's own timer, which knows nothing of the client's.
    server_timer: Timer,
    /// The time up to which the server has been run.
    server_time: Duration,
    client: Box<Client>,
    samples: Trail<Sample>,
}

impl Chasing {
    /// Starts a server, and joins it at once over a link that has no delay yet.
    fn new(now: Duration, settings: &Settings) -> Result<Self> {
        let (link, [server_end, client_end]) = MemoryLink::with_ends();
        let mut server = Server::new(server_end, room(), "", Some("server"), view::look_of);
        let mut joining = Box::new(Joining::new(now, client_end, vec![ADDRESS], "you", "", Default::default()));
        for _ in 0..MAX_JOINING_ROUNDS {
            server.frame(now, FRAME_SPEED, Input::NONE, &mut Vec::new());
            match joining.poll(now, settings.server_lead_frames)? {
                JoinState::Waiting(still_joining) => joining = still_joining,
                JoinState::Joined(client) => {
                    let server_timer = Timer::new(now, FRAME_SPEED);
                    return Ok(Self {
                        link,
                        server,
                        server_timer,
                        server_time: now,
                        client,
                        samples: Trail::default(),
                    });
                }
            }
        }
        bail!("the lesson's client could not join its server")
    }

    /// Runs each of the server's frames that has fallen due by `now`, as of the time of its own tick.
    fn run_server(&mut self, now: Duration) {
        self.server_time = self.server_time.max(now.saturating_sub(MAX_CATCH_UP));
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
            self.server.frame(tick, FRAME_SPEED, input, &mut Vec::new());
        }
    }
}

impl Experiment for Chasing {
    fn play(&mut self, input: Input, context: &ModeContext, events: &mut Vec<Event>) -> Option<Result<Vec<Outcome>>> {
        let ModeContext { now, frame_num, settings, .. } = *context;
        self.client.socket().set_conditions(POOR_LINK);
        self.run_server(now);

        self.link.set_time(now);
        let (lead, mut outcomes) = (settings.server_lead_frames, Vec::new());
        let mut record = |inputs: Option<&_>, world: &World| outcomes.push(Outcome::of_step(inputs, world));
        let jumped_to = match self.client.frame(now, frame_num, lead, input, events, &mut record) {
            Ok(jumped_to) => jumped_to,
            Err(reason) => return Some(Err(reason.into())),
        };
        outcomes.extend(jumped_to.map(Outcome::Jumped));

        let is_starved = self.client.confirmed().frame < jumped_to.unwrap_or(frame_num);
        self.samples
            .push(now, Sample { server_sync: self.client.stats().server_sync as f64, lead: lead.into(), is_starved });
        Some(Ok(outcomes))
    }

    fn show(&mut self, _: &str, context: &ModeContext) -> Findings {
        let (stats, lead) = (self.client.stats(), context.settings.server_lead_frames);
        let recent = || self.samples.samples().rev().take(STARVED_OF).map(|(_, sample)| sample);
        let starved_percent = 100 * recent().filter(|sample| sample.is_starved).count() / recent().count().max(1);
        let is_settling = recent().filter(|sample| sample.lead == f64::from(lead)).count() < STARVED_OF;
        let starved = self.samples.samples().filter(|(_, sample)| sample.is_starved).map(|(x, _)| (x, -3.0));
        let series = vec![
            Series::new("lead", GOLD, Style::Line(3), self.samples.points(|sample| sample.lead)),
            Series::new("reserve", CYAN, Style::Line(1), self.samples.points(|sample| sample.server_sync)),
            Series::new("keys came late", RED, Style::Bars(1), starved),
        ];
        let guessed = millis(FRAME_SPEED.time_for(stats.frames_predicted));
        Findings {
            figure: Figure::Room(Graph {
                x: time_axis(),
                y: Axis::new("frames", &[-4.0, 0.0, 4.0, 8.0, 12.0]),
                series,
            }),
            readings: vec![
                ("late", format!("{starved_percent}%")),
                ("green is guessed ahead by", format!("{guessed:.0} ms")),
            ],
            verdict: match (is_settling, starved_percent > 2, lead > 5) {
                (true, ..) => "Your game is changing its speed until the reserve matches the lead.",
                (_, true, _) => "Keys often come late, so other players move in jerks. That is when to raise the lead.",
                (_, _, false) => "Keys are almost never late now. Raise the lead no further than this.",
                (_, _, true) => {
                    "More reserve than this network needs: your game only has to guess more of what others do."
                }
            }
            .into(),
            notes: vec![
                Note::running(0, stats.server_sync.to_string()),
                Note::running(1, format!("{:.0}", stats.fps_chase.as_f64())),
            ],
        }
    }

    fn client(&self) -> Option<&Client> {
        Some(&self.client)
    }
}
