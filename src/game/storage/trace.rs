//! The game's own columns in a trace. `docs/traces.md` describes them.

use std::fmt::Display;
use std::io::{self, Write};

use crate::game::files::output::FileKind;
use crate::game::net::LinkStats;
use crate::game::world::sim::{Input, PIXEL, Player, World};
use crate::timing::{PerfectTimer, Rate};

pub const FILE_KIND: FileKind = FileKind { name: "a trace", begins_with: b"time_ns" };

/// People's scripts read traces, so these keep their places.
pub const COLUMNS: [&str; 12] = [
    "input",
    "world_frame",
    "checksum",
    "player_x",
    "player_y",
    "timer_frames",
    "timer_hundredths",
    "server_sync",
    "frame_speed",
    "server_lead_frames",
    "fps_chase",
    "speed_testing",
];

/// The game's state in one frame, which fills its [`COLUMNS`] in one row.
pub struct GameCells<'a> {
    pub input: Input,
    pub confirmed: &'a World,
    /// The local player as drawn, or `None` if they are not in the level.
    pub player: Option<&'a Player>,
    pub timer: PerfectTimer,
    pub frame_speed: Rate,
    /// The connection to the server, if this is a netplay client.
    pub link: Option<LinkStats>,
    pub server_lead_frames: u32,
    pub speed_testing: bool,
}

impl GameCells<'_> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let decimal = |rate: Rate| (rate.as_f64() * 1e6).round() / 1e6;
        let Self { input, confirmed, player, timer, link, .. } = *self;
        write!(out, "{},{},{:016x},", (input & Input::BUTTONS).0, confirmed.frame, confirmed.checksum())?;
        write_cell(out, player.map(|player| player.pos.x.div_euclid(PIXEL)))?;
        write_cell(out, player.map(|player| player.pos.y.div_euclid(PIXEL)))?;
        write!(out, "{},{},", timer.frames(), timer.hundredths())?;
        write_cell(out, link.map(|link| link.server_sync))?;
        write!(out, "{},", decimal(self.frame_speed))?;
        write_cell(out, link.and(Some(self.server_lead_frames)))?;
        write_cell(out, link.map(|link| decimal(link.fps_chase)))?;
        write!(out, "{},", u8::from(self.speed_testing))
    }
}

fn write_cell(out: &mut impl Write, value: Option<impl Display>) -> io::Result<()> {
    match value {
        Some(value) => write!(out, "{value},"),
        None => write!(out, ","),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::timing::Trace;

    #[test]
    fn released_columns_keep_their_places_and_the_manual_lists_every_column() {
        let header = String::from_utf8(Trace::new(Vec::new(), &COLUMNS).unwrap().into_inner()).unwrap();
        let released = include_str!("../../../tests/samples/trace.csv").lines().next().unwrap();
        assert!(header.starts_with(released) && header.split(',').nth(17) == Some("speed_testing"));
        let manual = include_str!("../../../docs/traces.md");
        assert!(header.trim().split(',').all(|name| manual.contains(&format!("`{name}`"))));
    }
}
