//! Chooses how many frames past its own `frame_num` a client plays, so that its inputs reach the server in time.

use std::collections::VecDeque;
use std::time::Duration;

const SAMPLES: usize = 200;
/// To make up for latency, a client aims its inputs at most this many frames beyond the server's newest known frame.
pub const MAX_PAST_LEAD: u64 = 20;
const FRAMES_PER_RISE: u32 = 10;
const FALL_AFTER: Duration = Duration::from_secs(5);
/// A client schedules its inputs some frames ahead, so that they reach the server in time. When that margin is just one
/// frame too large, it is lowered only after this long, because clock drift keeps moving the ideal margin up and down
/// by one.
const LAST_FALL_AFTER: Duration = Duration::from_secs(30);
const TIME_PER_FALL: Duration = Duration::from_secs(1);

/// The input offset is how many frames past its own frame number a client schedules its inputs, so that they reach the
/// server in time. Each change makes the picture skip or repeat a frame, so it follows the network slowly. It follows
/// an edit of the lead as fast as the chase does, since there the two cancel out.
pub struct InputOffset {
    frames: u64,
    /// Each of these recent samples of network delay is how many frames the server was past the newest frame number
    /// that it had received from this client.
    lags: VecDeque<u64>,
    frames_since_rise: u32,
    /// Since this time, the client has been scheduling its inputs more frames ahead than they need to reach the server
    /// in time.
    too_high_since: Duration,
    /// At this time, the client last reduced how many frames ahead it schedules its inputs for the server.
    fell_at: Duration,
    /// The lead that the chase has reached. After an edit it moves towards the new one.
    lead_reached: f64,
    /// The client's frame number and the change, each time that `lead_reached` has lately passed a whole frame.
    shifts: VecDeque<(u64, i64)>,
    /// The frames by which the offset is still to fall for a shorter lead.
    falls_owed: u64,
}

impl InputOffset {
    /// Makes a first estimate of how many frames ahead a client must schedule its inputs for them to reach the server
    /// in time. `round_trip` is in frames, and `lead` is how many frames the client stays behind the server.
    pub fn new(now: Duration, round_trip: u64, lead: u32) -> Self {
        let frames = u64::from(lead) + (round_trip + 2).min(MAX_PAST_LEAD);
        Self {
            frames,
            lags: VecDeque::new(),
            frames_since_rise: 0,
            too_high_since: now,
            fell_at: now,
            lead_reached: lead.into(),
            shifts: VecDeque::new(),
            falls_owed: 0,
        }
    }

    pub fn forget_samples(&mut self) {
        self.lags.clear();
    }

    pub fn sample(&mut self, sdat_frame: u64, echo: u64) {
        if self.lags.len() == SAMPLES {
            self.lags.pop_front();
        }
        self.shifts.retain(|&(frame_num, _)| frame_num + SAMPLES as u64 > echo);
        let shifted_since = self.shifts.iter().filter(|shift| shift.0 > echo).map(|shift| shift.1).sum();
        self.lags.push_back(sdat_frame.saturating_sub(echo).saturating_add_signed(shifted_since));
    }

    /// Follows the chase towards an edited `lead`. In the last frame the client has fallen `frames_lost` further behind
    /// the server, or has gained on it if that is negative.
    pub fn follow_lead(&mut self, frame_num: u64, lead: u32, frames_lost: f64) {
        let (before, to_go) = (self.lead_reached.ceil(), f64::from(lead) - self.lead_reached);
        self.lead_reached += frames_lost.clamp(to_go.min(0.0), to_go.max(0.0));
        let shift = (self.lead_reached.ceil() - before) as i64;
        if shift != 0 {
            self.shifts.push_back((frame_num, shift));
            self.lags.iter_mut().for_each(|lag| *lag = lag.saturating_add_signed(shift));
            if shift > 0 {
                self.frames += shift.unsigned_abs();
            } else {
                self.falls_owed += shift.unsigned_abs();
            }
        }
    }

    /// Returns how many frames ahead the client should schedule its inputs for the server, after moving that number by
    /// at most one towards what the network delay calls for. Call it once a frame. Lowering the number drops one
    /// frame's input, so that happens only when `may_fall` is true.
    pub fn update(&mut self, now: Duration, may_fall: bool) -> u64 {
        if may_fall && self.falls_owed > 0 {
            (self.frames, self.falls_owed) = (self.frames.saturating_sub(1), self.falls_owed - 1);
            return self.frames;
        }
        let most = self.lead_reached.ceil() as u64 + MAX_PAST_LEAD;
        let target = self.target().map_or(self.frames, |target| target.min(most));
        self.frames_since_rise = self.frames_since_rise.saturating_add(1);
        if target > self.frames && self.frames_since_rise >= FRAMES_PER_RISE {
            self.frames += 1;
            self.frames_since_rise = 0;
        }
        let delay = if target + 1 == self.frames { LAST_FALL_AFTER } else { FALL_AFTER };
        if target >= self.frames {
            self.too_high_since = now;
        } else if may_fall && now >= self.too_high_since + delay && now >= self.fell_at + TIME_PER_FALL {
            self.frames -= 1;
            self.fell_at = now;
        }
        self.frames
    }

    /// Returns how many frames ahead a client must schedule its inputs for most to reach the server in time: the 95th
    /// percentile of the measured delays, plus one. Returns `None` until there is a measurement.
    fn target(&self) -> Option<u64> {
        let mut lags = Vec::from(self.lags.clone());
        let rank = (lags.len() * 95).div_ceil(100).checked_sub(1)?;
        Some(*lags.select_nth_unstable(rank).1 + 1)
    }
}
