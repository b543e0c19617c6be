//! How many frames past its own `frame_num` a client plays, so that its inputs reach the server
//! in time. Each change makes the picture skip or repeat a frame, so it changes slowly.

use std::collections::VecDeque;
use std::time::Duration;

const SAMPLES: usize = 200;
/// The most that it aims for beyond `server_lead_frames`.
pub const MAX_PAST_LEAD: u64 = 20;
const FRAMES_PER_RISE: u32 = 10;
const FALL_AFTER: Duration = Duration::from_secs(5);
/// Two clocks that drift through each other's frames move the aim up and down by one for ever, so
/// a single spare frame is kept longer.
const LAST_FALL_AFTER: Duration = Duration::from_secs(30);
const TIME_PER_FALL: Duration = Duration::from_secs(1);

pub struct InputOffset {
    frames: u64,
    /// How far the server had got past the newest `frame_num` that it had seen from us.
    lags: VecDeque<u64>,
    frames_since_rise: u32,
    /// Since when the aim has been lower, and when it last fell.
    too_high_since: Duration,
    fell_at: Duration,
}

impl InputOffset {
    /// A first guess, from a round trip in frames.
    pub fn new(now: Duration, round_trip: u64, lead: u32) -> Self {
        let frames = u64::from(lead) + (round_trip + 2).min(MAX_PAST_LEAD);
        Self { frames, lags: VecDeque::new(), frames_since_rise: 0, too_high_since: now, fell_at: now }
    }

    pub fn sample(&mut self, sdat_frame: u64, echo: u64) {
        if self.lags.len() == SAMPLES {
            self.lags.pop_front();
        }
        self.lags.push_back(sdat_frame.saturating_sub(echo));
    }

    /// Call once a frame. A fall leaves out this frame's input, so it waits for `may_fall`.
    pub fn update(&mut self, now: Duration, lead: u32, may_fall: bool) -> u64 {
        let target = self.target().map_or(self.frames, |target| target.min(u64::from(lead) + MAX_PAST_LEAD));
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

    /// The 95th percentile of the lags, plus 1.
    fn target(&self) -> Option<u64> {
        let mut lags = Vec::from(self.lags.clone());
        let rank = (lags.len() * 95).div_ceil(100).checked_sub(1)?;
        Some(*lags.select_nth_unstable(rank).1 + 1)
    }
}
