//! The HUD, which a player reads during a game: the count of collected cogs, the bullet-time meter, the timer and
//! messages.

use super::countdowns;
use super::replay_bar::ReplayBar;
use crate::game::view::paint::art::THINGS;
use crate::game::view::paint::canvas::{Canvas, HEIGHT, WIDTH};
use crate::game::view::paint::font::{LINE, glyph, pen};
use crate::game::view::paint::palette::{BRASS, CYAN, Color, GOLD, GREEN, INK, MIST, NIGHT, PAPER, RED, SLATE};
use crate::game::view::paint::widgets::signed_time;
use crate::game::view::paint::{font, palette};
use crate::game::view::scenery::roster::Roster;
use crate::game::world::party::{Party, Phase};
use crate::game::world::sim::{DESIGN_FPS, Input, World};
use crate::timing::{PerfectTimer, Rate};

/// The level's name shows for this many frames after the level starts.
const TITLE_FRAMES: u64 = 90;

/// Draws the heads-up display (HUD): the count of collected cogs (the game's coins), the slow-motion meter, the
/// players' names, the timer and any countdowns.
pub fn draw(canvas: &mut Canvas, world: &World, roster: &Roster, timer: PerfectTimer) {
    // In split screen each player's meter is above their head, and their pane's border has their colour.
    let is_couch = roster.local_players > 1;
    canvas.panel((4, 3), (if is_couch { 58 } else { 132 }, 20), SLATE);
    canvas.blit(THINGS.cell(0, 0), (7, 5));
    let (taken, cogs) = (world.cogs_taken(), world.level().cogs);
    canvas.text((25, 7), pen(if taken == cogs { GOLD } else { PAPER }), &format!("{taken}/{cogs}"));
    if !is_couch {
        canvas.blit(THINGS.cell(4, 2), (64, 5));
        canvas.bar((82, 10), (48, 6), world.players[roster.local].map_or(0, |player| player.meter_percent()), CYAN);
        let names = roster.names.iter().zip(palette::PLAYERS).filter(|(name, _)| !name.is_empty());
        for (nth, (name, color)) in (0..).zip(names) {
            canvas.text((6, HEIGHT - 16 - nth * LINE), pen(color).outlined(), name);
        }
    }
    let time = timer.to_string();
    // Digits differ in width, so the panel is sized by their count and does not flicker.
    let width = 12 * time.len() as i32 + 4;
    canvas.panel(((WIDTH - width) / 2, 1), (width, 23), SLATE);
    canvas.text((WIDTH / 2, 1), pen(PAPER).big().centred(), &time);
    countdowns::draw(canvas, world, world.players[roster.local]);

    match world.closing_in {
        Some(frames @ 1..) => status_line(canvas, GOLD, &format!("The door closes in {}", frames.div_ceil(DESIGN_FPS))),
        None if world.timer_frames < TITLE_FRAMES && !world.is_paused() => draw_level_name(canvas, world),
        _ => {}
    }
}

fn draw_level_name(canvas: &mut Canvas, world: &World) {
    canvas.text((WIDTH / 2, 52), pen(GOLD).big().centred().outlined(), &world.level().name);
}

/// Draws the level's name and a prompt, for a level that is waiting for the player's first key press.
pub fn waiting(canvas: &mut Canvas, world: &World) {
    draw_level_name(canvas, world);
    canvas.text((WIDTH / 2, 76), pen(PAPER).centred().outlined(), "The clock starts when you do");
}

/// Draws the multiplayer parts of the heads-up display: the countdown to the start of a round, and the tally of a vote
/// to restart the level.
pub fn draw_party(canvas: &mut Canvas, party: &Party, world: &World, frame_speed: Rate) {
    if party.phase != Phase::Playing {
        return;
    }
    if let Some(frames @ 1..) = party.starts_after.checked_sub(world.frame) {
        let seconds = (frames as f64 / frame_speed.as_f64()).ceil();
        draw_level_name(canvas, world);
        canvas.disc((WIDTH / 2, 100), 20, BRASS);
        canvas.disc((WIDTH / 2, 100), 18, INK);
        canvas.text((WIDTH / 2 + 1, 88), pen(PAPER).big().centred(), &seconds.to_string());
    }
    if let Some(ballot) = party.ballot.filter(|ballot| ballot.cast() > 0) {
        let text = format!("Restart? {} of {} votes. Vote in the pause menu", ballot.cast(), ballot.needed());
        canvas.text((WIDTH - 6, HEIGHT - 16), pen(GOLD).right().outlined(), &text);
    }
}

/// Draws one line of text in a panel under the game's timer.
pub fn status_line(canvas: &mut Canvas, color: Color, text: &str) {
    let width = font::width(text) + 10;
    canvas.panel(((WIDTH - width) / 2, 25), (width, LINE + 3), SLATE);
    canvas.text((WIDTH / 2, 27), pen(color).centred(), text);
}

/// Draws a warning about an ongoing problem in a red box at the top right, clear of the game and its menus.
pub fn draw_warning(canvas: &mut Canvas, text: &str) {
    let width = font::width(text) + 14;
    canvas.panel((WIDTH - 4 - width, 3), (width, LINE + 6), RED);
    canvas.text((WIDTH - 11, 6), pen(PAPER).right(), text);
}

/// Draws, beside the timer, how many hundredths of a second the player is behind the recorded playthrough that they are
/// racing. A negative number means that the player is ahead.
pub fn split(canvas: &mut Canvas, hundredths: i64) {
    let text = signed_time(hundredths);
    canvas.panel((WIDTH / 2 + 52, 5), (font::width(&text) + 9, LINE + 4), SLATE);
    canvas.text((WIDTH / 2 + 57, 7), pen(if hundredths > 0 { RED } else { GREEN }), &text);
}

/// Draws the four game buttons (left, right, jump and slow motion) in the replay viewer's control bar. Each is lit if
/// it is held in `input`.
pub fn inputs(canvas: &mut Canvas, input: Input) {
    let (mut right, top) = (WIDTH - 12, ReplayBar::TOP + 3);
    let labels = [
        (Input::BULLET_TIME, "bullet time".into()),
        (Input::JUMP, "jump".into()),
        (Input::RIGHT, glyph::RIGHT.to_string()),
        (Input::LEFT, glyph::LEFT.into()),
    ];
    for (button, label) in labels {
        let (size, down) = ((font::width(&label) + 9, 13), input.has(button));
        canvas.fill((right - size.0, top), size, if down { GOLD } else { NIGHT });
        canvas.text((right - 4, top + 1), pen(if down { INK } else { MIST }).right(), &label);
        right -= size.0 + 3;
    }
}

/// Draws the measured frame rate in the top right corner. It is shown during the speed test, a cheat that runs the game
/// with no limit on its frame rate.
pub fn speed_test(canvas: &mut Canvas, actual_fps: u64) {
    canvas.text((WIDTH - 6, 1), pen(GOLD).big().right().outlined(), &format!("{actual_fps} fps"));
}

/// A `MessageSpot` says where on screen messages are stacked. It holds, in pixels, the x of their centre, their maximum
/// width and the y of the stack's bottom.
#[derive(Clone, Copy)]
pub struct MessageSpot(i32, i32, i32);

impl MessageSpot {
    pub const UNDER_GAME: Self = Self(WIDTH / 2, 440, HEIGHT - 2);
    pub const ABOVE_REPLAY_BAR: Self = Self(WIDTH / 2, 440, ReplayBar::TOP);
    pub const ABOVE_LESSON_FOOTER: Self = Self(WIDTH / 2, 440, HEIGHT - 20);
    pub const ABOVE_PALETTE: Self = Self(236, 440, HEIGHT - 66);
    pub const BESIDE_MENU: Self = Self(528, 200, HEIGHT - 2);
}

/// Draws a stack of messages, each in a box of its colour. `messages` runs from oldest to newest, and the newest is
/// drawn lowest.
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
