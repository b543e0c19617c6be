//! A trace: a CSV row for each game frame. `docs/traces.md` describes the columns.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use crate::game::files::output::FileKind;
use crate::game::net::LinkStats;
use crate::game::world::sim::{Input, PIXEL, Player, World};
use crate::timing::{PerfectTimer, Rate};

pub const FILE_KIND: FileKind = FileKind { name: "a trace", begins_with: COLUMNS[0].1.as_bytes() };

/// A column of the CSV log of each frame's timing that the `--trace` option writes. `docs/traces.md` describes each
/// one.
#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    TimeNs,
    FrameNum,
    DrawFrame,
    UpdateUs,
    DrawUs,
    WaitUs,
    Buttons,
    WorldFrame,
    Checksum,
    PlayerX,
    PlayerY,
    TimerFrames,
    TimerHundredths,
    ServerSync,
    FrameSpeed,
    ServerLeadFrames,
    FpsChase,
    SpeedTesting,
}

/// The columns of the CSV log of frame timings, with their headings, in order. People's scripts read these files, so
/// add new columns only at the end.
const COLUMNS: [(Column, &str); 18] = [
    (Column::TimeNs, "time_ns"),
    (Column::FrameNum, "frame_num"),
    (Column::DrawFrame, "draw_frame"),
    (Column::UpdateUs, "update_us"),
    (Column::DrawUs, "draw_us"),
    (Column::WaitUs, "wait_us"),
    (Column::Buttons, "input"),
    (Column::WorldFrame, "world_frame"),
    (Column::Checksum, "checksum"),
    (Column::PlayerX, "player_x"),
    (Column::PlayerY, "player_y"),
    (Column::TimerFrames, "timer_frames"),
    (Column::TimerHundredths, "timer_hundredths"),
    (Column::ServerSync, "server_sync"),
    (Column::FrameSpeed, "frame_speed"),
    (Column::ServerLeadFrames, "server_lead_frames"),
    (Column::FpsChase, "fps_chase"),
    (Column::SpeedTesting, "speed_testing"),
];

impl Column {
    pub fn name(self) -> &'static str {
        COLUMNS.iter().find(|(column, _)| *column == self).expect("every column is listed").1
    }
}

pub fn header() -> String {
    COLUMNS.map(|(_, name)| name).join(",")
}

/// The measurements and the game's state for one frame, which make one row of the CSV file that `--trace` writes.
pub struct TraceRow<'a> {
    /// The time at which the game loop woke up to run this frame. In the frame-timing log it is converted to the
    /// system-wide clock.
    pub woke_at: Duration,
    pub frame_num: u64,
    pub drawn: bool,
    pub update: Duration,
    pub draw: Duration,
    pub wait: Duration,
    pub input: Input,
    pub confirmed: &'a World,
    /// The local player's character as it was drawn in this frame, for the frame-timing log, or `None` if it is not in
    /// the level.
    pub player: Option<&'a Player>,
    pub timer: PerfectTimer,
    pub frame_speed: Rate,
    /// The statistics of the connection to the server in this frame, or `None` if this is not a client in a network
    /// game.
    pub link: Option<LinkStats>,
    pub server_lead_frames: u32,
    pub speed_testing: bool,
}

impl TraceRow<'_> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for (nth, (column, _)) in COLUMNS.into_iter().enumerate() {
            if nth > 0 {
                out.write_all(b",")?;
            }
            self.write_cell(column, out)?;
        }
        writeln!(out)
    }

    fn write_cell(&self, column: Column, out: &mut impl Write) -> io::Result<()> {
        let mut put = |value: &dyn Display| write!(out, "{value}");
        let decimal = |rate: Rate| (rate.as_f64() * 1e6).round() / 1e6;
        match (column, self.player, self.link) {
            (Column::TimeNs, ..) => put(&self.woke_at.as_nanos()),
            (Column::FrameNum, ..) => put(&self.frame_num),
            (Column::DrawFrame, ..) => put(&u8::from(self.drawn)),
            (Column::UpdateUs, ..) => put(&self.update.as_micros()),
            (Column::DrawUs, ..) => put(&self.draw.as_micros()),
            (Column::WaitUs, ..) => put(&self.wait.as_micros()),
            (Column::Buttons, ..) => put(&(self.input & Input::BUTTONS).0),
            (Column::WorldFrame, ..) => put(&self.confirmed.frame),
            (Column::Checksum, ..) => put(&format_args!("{:016x}", self.confirmed.checksum())),
            (Column::TimerFrames, ..) => put(&self.timer.frames()),
            (Column::TimerHundredths, ..) => put(&self.timer.hundredths()),
            (Column::FrameSpeed, ..) => put(&decimal(self.frame_speed)),
            (Column::SpeedTesting, ..) => put(&u8::from(self.speed_testing)),

            (Column::PlayerX, Some(player), _) => put(&player.pos.x.div_euclid(PIXEL)),
            (Column::PlayerY, Some(player), _) => put(&player.pos.y.div_euclid(PIXEL)),
            (Column::PlayerX | Column::PlayerY, None, _) => Ok(()),

            (Column::ServerSync, _, Some(link)) => put(&link.server_sync),
            (Column::ServerLeadFrames, _, Some(_)) => put(&self.server_lead_frames),
            (Column::FpsChase, _, Some(link)) => put(&decimal(link.fps_chase)),
            (Column::ServerSync | Column::ServerLeadFrames | Column::FpsChase, _, None) => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn released_columns_keep_their_places_and_the_manual_lists_every_column() {
        let released = include_str!("../../../tests/samples/trace.csv").lines().next().unwrap();
        assert!(header().starts_with(released));
        let manual = include_str!("../../../docs/traces.md");
        assert!(COLUMNS.iter().all(|(_, name)| manual.contains(&format!("`{name}`"))));
    }
}
