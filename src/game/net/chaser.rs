//! How a client keeps its place behind the server: by the chase's formula while it is near, and by a
//! jump when it is beyond the formula's reach.

use std::fmt;
use std::time::Duration;

use super::input_offset::MAX_PAST_LEAD;
use super::pace::PaceMeter;
use crate::timing::{Rate, fps_chase};

/// A client jumps when it is this many frames behind its lead. It is more than the largest lead, so
/// that an edit of `server_lead_frames` always moves a client by the formula.
const FAR_BEHIND: i64 = 50;
/// A client that cannot keep up jumps sooner, while its inputs still reach the server in time.
const FAR_BEHIND_IF_SLOW: i64 = 12;
/// A client jumps when it is half a second ahead of its lead, counted in frames between these two.
const FAR_AHEAD: (u64, u64) = (2, 20);
/// After this long with no `sdat`, on top of the time between two, the chase lets go.
const SILENCE: Duration = Duration::from_secs(1);
/// A round trip that is too long must stay so for this long before it is reported.
const FAR_HOST_AFTER: Duration = Duration::from_secs(2);
/// However slow the host is, a client's loop must go on reading keys and packets.
const MIN_SPEED: Rate = Rate::hz(1);

/// Why a netgame does not play as it should.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    Silent,
    /// Holds the host's real speed.
    SlowHost(Rate),
    /// Holds this machine's real speed.
    SlowHere(Rate),
    FarHost,
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Silent => f.write_str("no word from the host for a second"),
            Self::SlowHost(speed) => write!(f, "the host is slow: it runs at {:.1} fps", speed.as_f64()),
            Self::SlowHere(speed) => write!(f, "this machine cannot keep up: it runs at {:.1} fps", speed.as_f64()),
            Self::FarHost => write!(f, "your keys are late: a round trip is over {MAX_PAST_LEAD} frames"),
        }
    }
}

/// What a client knows of the server's clock.
#[derive(Clone, Copy)]
pub struct ServerClock {
    /// The frame of the newest `sdat`, which is 0 before the first, and when it came.
    pub newest: u64,
    pub heard_at: Duration,
    pub frame_speed: Rate,
    /// The server's real speed, while it does not reach `frame_speed`.
    pub slow_speed: Option<Rate>,
}

impl ServerClock {
    /// The speed to follow.
    pub fn speed(&self) -> Rate {
        self.slow_speed.map_or(self.frame_speed, at_least_min_speed)
    }

    fn is_silent(&self, now: Duration) -> bool {
        now > self.heard_at + SILENCE + self.slow_speed.map_or(Duration::ZERO, |_| self.speed().period())
    }
}

/// A client's move, at once, to `server_lead_frames` behind the newest `sdat`.
#[derive(Clone, Copy)]
pub struct Jump {
    pub frame_num: u64,
    /// It is no slow client's short hop: what has been measured of the link no longer holds.
    pub is_fresh_start: bool,
}

pub struct Chaser {
    pub server_sync: i64,
    pub fps_chase: Rate,
    pub jumps: u64,
    /// As it was in the last frame.
    server: ServerClock,
    /// The part of the lead that the client has reached. It is less than the lead after that was raised.
    lead_reached: i64,
    pace: PaceMeter,
    /// When a round trip was last short enough for inputs to come in time.
    near_at: Duration,
}

impl Chaser {
    pub fn new(server: ServerClock, lead: u32) -> Self {
        Self {
            server_sync: lead.into(),
            fps_chase: server.speed(),
            jumps: 0,
            server,
            lead_reached: lead.into(),
            pace: PaceMeter::default(),
            near_at: server.heard_at,
        }
    }

    /// Call once a frame, after reading the packets.
    pub fn update(&mut self, now: Duration, server: ServerClock, frame_num: u64, lead: u32) -> Option<Jump> {
        self.pace.count_frame(now, self.fps_chase);
        let before = std::mem::replace(&mut self.server, server);
        if server.newest == before.newest {
            if server.is_silent(now) {
                self.fps_chase = server.speed();
            }
            return None;
        }

        self.server_sync = server.newest as i64 - frame_num as i64;
        let jump = self.jump(before.speed(), lead);
        if let Some(jump) = jump {
            self.server_sync = (server.newest - jump.frame_num) as i64;
            self.lead_reached = self.server_sync;
            self.jumps += 1;
        }
        self.lead_reached = self.lead_reached.max(self.server_sync).min(lead.into());
        self.fps_chase = at_least_min_speed(fps_chase(server.speed(), self.server_sync, lead));
        jump
    }

    fn jump(&self, speed_before: Rate, lead: u32) -> Option<Jump> {
        let speed = self.server.speed();
        let behind = self.server_sync - i64::from(lead);
        let ahead = self.lead_reached.min(lead.into()) - self.server_sync;
        let far_ahead = speed.ticks_in(Duration::from_millis(500)).clamp(FAR_AHEAD.0, FAR_AHEAD.1) as i64;
        let has_new_speed = !(0.75..=1.0 / 0.75).contains(&(speed.as_f64() / speed_before.as_f64()));

        let is_fresh_start = behind > FAR_BEHIND || ahead > far_ahead || has_new_speed;
        let must_catch_up = behind > FAR_BEHIND_IF_SLOW && self.pace.slow_speed().is_some();
        let frame_num = self.server.newest.saturating_sub(lead.into());
        (is_fresh_start || must_catch_up).then_some(Jump { frame_num, is_fresh_start })
    }

    /// Call once a frame. It gives the worst trouble, if there is any.
    pub fn trouble(&mut self, now: Duration, ping: Duration) -> Option<Trouble> {
        let trouble = if self.server.is_silent(now) {
            Some(Trouble::Silent)
        } else {
            self.server.slow_speed.map(Trouble::SlowHost).or(self.pace.slow_speed().map(Trouble::SlowHere))
        };
        // Each of those makes the ping long by itself.
        if trouble.is_some() || self.server.speed().ticks_in(ping) <= MAX_PAST_LEAD {
            self.near_at = now;
        }
        trouble.or((now > self.near_at + FAR_HOST_AFTER).then_some(Trouble::FarHost))
    }
}

fn at_least_min_speed(speed: Rate) -> Rate {
    if speed.as_f64() < MIN_SPEED.as_f64() { MIN_SPEED } else { speed }
}
