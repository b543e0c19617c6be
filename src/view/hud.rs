//! What a player reads during a game: cogs, the meter, the timer, and messages.

use super::art::THINGS;
use super::canvas::{Canvas, HEIGHT, WIDTH};
use super::cast::Cast;
use super::font::{self, LINE, pen};
use super::palette::{self, BRASS, CYAN, Color, GOLD, GREEN, INK, MIST, PAPER, RED, SLATE};
use super::transport::Transport;
use super::widgets::{scale_label, seconds};
use crate::party::{Party, Phase};
use crate::sim::{ClockId, DESIGN_FPS, World};
use crate::timing::{PerfectTimer, Rate};

/// Frames for which the level's name shows.
const TITLE_FRAMES: u64 = 90;

pub fn draw(canvas: &mut Canvas, world: &World, cast: &Cast, timer: PerfectTimer) {
    // On a couch, each player's meter is the one above their head, and their pane has their colour.
    let is_couch = cast.players_here > 1;
    canvas.panel((4, 3), (if is_couch { 58 } else { 132 }, 20), SLATE);
    canvas.blit(THINGS.cell(0, 0), (7, 5));
    let (taken, cogs) = (world.cogs_taken(), world.level().cogs);
    canvas.text((25, 7), pen(if taken == cogs { GOLD } else { PAPER }), &format!("{taken}/{cogs}"));
    if is_couch {
        // The timer stands on the line between two panes.
        canvas.panel((WIDTH / 2 - 44, 1), (88, 23), SLATE);
    } else {
        canvas.blit(THINGS.cell(4, 2), (64, 5));
        canvas.bar((82, 10), (48, 6), world.players[cast.local].map_or(0, |player| player.meter_percent()), CYAN);
        let names = cast.names.iter().zip(palette::PLAYERS).filter(|(name, _)| !name.is_empty());
        for (nth, (name, color)) in (0..).zip(names) {
            canvas.text((6, HEIGHT - 16 - nth * LINE), pen(color).outlined(), name);
        }
    }
    canvas.text((WIDTH / 2, 1), pen(PAPER).big().centred().outlined(), &timer.to_string());
    draw_countdowns(canvas, world);

    match world.closing_in {
        Some(frames @ 1..) => status_line(canvas, GOLD, &format!("The door closes in {}", frames.div_ceil(DESIGN_FPS))),
        None if world.timer_frames < TITLE_FRAMES && !world.is_paused() => {
            canvas.text((WIDTH / 2, 52), pen(GOLD).big().centred().outlined(), &world.level().name);
        }
        _ => {}
    }
}

/// The clocks that a switch has set for a while, and how long they have left.
fn draw_countdowns(canvas: &mut Canvas, world: &World) {
    let clocks = (0..).map(ClockId).zip(&world.level().clocks).map(|(id, def)| (id, def, world.clocks.get(id)));
    for (nth, (id, def, clock)) in (0..4).zip(clocks.filter(|(_, _, clock)| clock.revert_in > 0)) {
        let (color, y) = (palette::of_clock(id).unwrap_or(MIST), 40 + nth * 14);
        let longest =
            world.level().switches.iter().filter(|switch| switch.clock == id).map(|switch| switch.lasts).max();
        canvas.bar(
            (WIDTH / 2 - 40, y + 3),
            (80, 5),
            (clock.revert_in as f64 * 100.0 / longest.unwrap_or(1) as f64) as i32,
            color,
        );
        canvas.text(
            (WIDTH / 2 - 45, y),
            pen(color).right().outlined(),
            &format!("{} {}", def.name, scale_label(clock.scale)),
        );
        canvas.text((WIDTH / 2 + 46, y), pen(color).outlined(), &format!("{:.1}", seconds(clock.revert_in)));
    }
}

/// The countdown to a party's start, and their vote on a restart.
pub fn draw_party(canvas: &mut Canvas, party: &Party, world: &World, frame_speed: Rate) {
    if party.phase != Phase::Playing {
        return;
    }
    if let Some(frames @ 1..) = party.starts_after.checked_sub(world.frame) {
        let seconds = (frames as f64 / frame_speed.as_f64()).ceil();
        canvas.text((WIDTH / 2, 52), pen(GOLD).big().centred().outlined(), &world.level().name);
        canvas.disc((WIDTH / 2, 100), 20, BRASS);
        canvas.disc((WIDTH / 2, 100), 18, INK);
        canvas.text((WIDTH / 2 + 1, 88), pen(PAPER).big().centred(), &seconds.to_string());
    }
    if let Some(ballot) = party.ballot.filter(|ballot| ballot.cast() > 0) {
        let text = format!("Restart? {} of {} votes. Vote in the Esc menu", ballot.cast(), ballot.needed());
        canvas.text((WIDTH - 6, HEIGHT - 16), pen(GOLD).right().outlined(), &text);
    }
}

/// A line under the timer.
pub fn status_line(canvas: &mut Canvas, color: Color, text: &str) {
    canvas.text((WIDTH / 2, 24), pen(color).centred().outlined(), text);
}

/// Something that is wrong for as long as it shows. It stands beside the timer, clear of the game and its menus.
pub fn alarm(canvas: &mut Canvas, text: &str) {
    let width = font::width(text) + 14;
    canvas.panel((WIDTH - 4 - width, 3), (width, LINE + 6), RED);
    canvas.text((WIDTH - 11, 6), pen(PAPER).right(), text);
}

/// The difference from the ghost, in hundredths. Below 0 is ahead.
pub fn split(canvas: &mut Canvas, hundredths: i64) {
    canvas.text(
        (WIDTH / 2 + 46, 7),
        pen(if hundredths > 0 { RED } else { GREEN }).outlined(),
        &signed_time(hundredths),
    );
}

pub fn signed_time(hundredths: i64) -> String {
    format!("{}{}.{:02}", if hundredths < 0 { '-' } else { '+' }, hundredths.abs() / 100, hundredths.abs() % 100)
}

pub fn speed_test(canvas: &mut Canvas, actual_fps: u64) {
    canvas.text((WIDTH - 6, 1), pen(GOLD).big().right().outlined(), &format!("{actual_fps} fps"));
}

/// Where messages go: the middle and the width of their column, and the line that they stand on.
#[derive(Clone, Copy)]
pub struct MessageSpot(i32, i32, i32);

impl MessageSpot {
    pub const UNDER_GAME: Self = Self(WIDTH / 2, 440, HEIGHT - 2);
    pub const ABOVE_TRANSPORT: Self = Self(WIDTH / 2, 440, Transport::TOP);
    pub const BESIDE_MENU: Self = Self(528, 200, HEIGHT - 2);
}

/// The newest is lowest.
pub fn messages<'a>(
    canvas: &mut Canvas,
    MessageSpot(middle, width, mut bottom): MessageSpot,
    messages: impl DoubleEndedIterator<Item = (&'a str, Color)>,
) {
    for (text, color) in messages.rev() {
        let mut lines = font::wrap(text, width);
        lines.truncate(7);
        let size = (lines.iter().map(|line| font::width(line)).max().unwrap_or(0) + 14, lines.len() as i32 * LINE + 6);
        bottom -= size.1 + 3;
        canvas.panel((middle - size.0 / 2, bottom), size, color);
        for (nth, line) in (0..).zip(lines) {
            canvas.text((middle, bottom + 3 + nth * LINE), pen(PAPER).centred(), line);
        }
    }
}
