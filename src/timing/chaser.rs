//! The chase is how a client stays `server_lead_frames` (its lead) behind the server. While it is near that place it
//! adjusts its frame rate, with `timing::fps_chase`. When it is far away it jumps, by setting its frame number
//! outright.

use std::fmt;
use std::time::Duration;

use super::input_offset::MAX_PAST_LEAD;
use super::pace::PaceMeter;
use crate::timing::{Rate, fps_chase};

/// A network client skips its frame number forward when it lags more than this many frames behind where it should be.
/// This exceeds the largest delay that the `server_lead_frames` setting allows, so changing that setting causes no
/// skip.
const FAR_BEHIND: i64 = 50;
/// A client whose machine cannot keep up skips forward once it lags more than this many frames behind the frame that it
/// should be on, so that its inputs still reach the server in time.
const FAR_BEHIND_IF_SLOW: i64 = 12;
/// A network client sets its frame number back when it gets half a second ahead of where it should be. That half second
/// is converted to frames, and then clamped to this minimum and maximum.
const FAR_AHEAD: (u64, u64) = (2, 20);
/// A network client stops adjusting its frame rate, and warns the player, after this long with no packet from the
/// server. If the server is running slowly, the length of one of its frames is added.
const SILENCE: Duration = Duration::from_secs(1);
/// A client warns its player of a slow connection once the round trip to the host has been too long for this much time.
const FAR_HOST_AFTER: Duration = Duration::from_secs(2);
/// A client never runs below this frame rate, however slow the host is, so that it goes on reading keys and packets.
const MIN_SPEED: Rate = Rate::hz(1);

/// This enum says why a network game is not playing smoothly, so that the player can be warned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    /// No packet has come from the host for a second.
    Silent,
    /// The host cannot keep up with its frame rate, and only reaches the given one.
    SlowHost(Rate),
    /// This machine cannot keep up with the game's frame rate, and only reaches the given one.
    SlowHere(Rate),
    /// The round trip to the host is so long that the player's inputs arrive late.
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

/// This struct holds what a client knows of the server's frame number and frame rate.
#[derive(Clone, Copy)]
pub struct ServerClock {
    /// This is the frame number in the newest packet from the server, or 0 before the first has arrived.
    pub newest: u64,
    /// The newest packet from the server arrived at this time.
    pub heard_at: Duration,
    pub frame_speed: Rate,
    /// This is the frame rate that the server really reaches if it cannot keep up with its set rate, or `None` if it
    /// can.
    pub slow_speed: Option<Rate>,
}

impl ServerClock {
    /// Returns the frame rate that a client should follow: the server's set rate, or its real one if it cannot keep up.
    pub fn speed(&self) -> Rate {
        self.slow_speed.map_or(self.frame_speed, at_least_min_speed)
    }

    fn is_silent(&self, now: Duration) -> bool {
        now > self.heard_at + SILENCE + self.slow_speed.map_or(Duration::ZERO, |_| self.speed().period())
    }
}

/// A jump is an abrupt change of a client's frame number, made when it is too far out of step with the server to fix by
/// changing speed. It puts the client back at its set distance behind the server.
#[derive(Clone, Copy)]
pub struct Jump {
    pub frame_num: u64,
    /// This is true if a client must discard its measurements of the connection after this abrupt change of its frame
    /// number. It is false for the short skips with which a slow machine catches up.
    pub is_fresh_start: bool,
}

/// A chaser keeps a network client a set number of frames behind the server, by adjusting the client's frame rate, or
/// by resetting its frame number when it is far out of step.
pub struct Chaser {
    /// This is how many frames the client was behind the server's newest packet when it read that packet.
    pub server_sync: i64,
    /// The client should run at this frame rate, to reach and keep its set distance behind the server.
    pub fps_chase: Rate,
    pub jumps: u64,
    /// This is what the client knew of the server's frame number and rate at the last update.
    server: ServerClock,
    /// This is how many frames the client has so far dropped back behind the server, out of the number that the
    /// `server_lead_frames` setting asks for. It keeps a rise in that setting from looking like the client running
    /// ahead.
    lead_reached: i64,
    pace: PaceMeter,
    /// This is the last time at which the client's round trip to the server was not known to be too long. It is used to
    /// warn the player only of a connection that stays slow.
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

    /// Chooses the client's frame rate, so that it stays `lead` frames behind the server. If it is too far off for
    /// that, this returns a new frame number to skip to. Call it once a frame, after reading the packets.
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

    /// Returns the most serious reason that the network game is not playing smoothly, to warn the player of, or `None`
    /// if all is well. Call it once a frame, with the round-trip time to the server as `ping`.
    pub fn trouble(&mut self, now: Duration, ping: Duration) -> Option<Trouble> {
        let trouble = if self.server.is_silent(now) {
            Some(Trouble::Silent)
        } else {
            self.server.slow_speed.map(Trouble::SlowHost).or(self.pace.slow_speed().map(Trouble::SlowHere))
        };
        // A silent host or a slow machine makes the ping long by itself, so then the ping says nothing of the link.
        if trouble.is_some() || self.server.speed().ticks_in(ping) <= MAX_PAST_LEAD {
            self.near_at = now;
        }
        trouble.or((now > self.near_at + FAR_HOST_AFTER).then_some(Trouble::FarHost))
    }
}

fn at_least_min_speed(speed: Rate) -> Rate {
    if speed.as_f64() < MIN_SPEED.as_f64() { MIN_SPEED } else { speed }
}
