//! The displays that show the game loop at work: the F3 overlay, and the timer panel that the `pton` cheat opens.

use std::collections::VecDeque;
use std::time::Duration;

use crate::game::storage::config::Settings;
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, WIDTH};
use crate::game::view::paint::font::{LINE, pen};
use crate::game::view::paint::palette::{CYAN, Color, GOLD, GREEN, MIST, NIGHT, ORANGE, PAPER, RED, SLATE};
use crate::game::view::paint::widgets::{scale_label, seconds};
use crate::game::view::scenery::clock_mark::ClockMark;
use crate::game::world::sim::{ClockId, FRAME, World};
use crate::timing::{Deviation, PerfectTimer, Rate, Recorder, Sample, Timing};

/// The graphs show the recent frames, each two pixels wide.
const GRAPH: Point = (2 * Recorder::LENGTH as i32, 48);
const PANEL_WIDTH: i32 = GRAPH.0 + 12;
const TOP: i32 = 26;
const LOOP_PANEL_HEIGHT: i32 = 8 * LINE + GRAPH.1 + 16;
/// The compact form of the frame-timing overlay is this many pixels wide, to match the heads-up display above it.
const COMPACT_WIDTH: i32 = 132;
const MAX_CLOCK_ROWS: usize = 14;

/// `Detail` says how much is shown of the overlay of frame-timing statistics, which the F3 key opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Off,
    /// The overlay of frame-timing statistics shows only a few figures in a corner of the screen.
    Compact,
    Full,
}

impl Detail {
    /// Returns the top left corner of the part of the screen that the overlay leaves free.
    pub fn free_corner(self, has_link: bool) -> Point {
        match self {
            Self::Full => (if has_link { PANEL_WIDTH } else { 0 }, TOP + LOOP_PANEL_HEIGHT),
            Self::Off | Self::Compact => (0, 0),
        }
    }

    /// Returns the level of detail that the timing overlay changes to when F3 is pressed.
    pub fn next(self) -> Self {
        match self {
            Self::Off => Self::Compact,
            Self::Compact => Self::Full,
            Self::Full => Self::Off,
        }
    }
}

/// `NetworkStats` holds the figures that the timing overlay shows about a client's connection to its server.
#[derive(Clone, Copy)]
pub struct NetworkStats {
    pub server_sync: i64,
    pub fps_chase: Rate,
    pub ping: Duration,
    pub loss_percent: u32,
    pub frames_predicted: u64,
    pub late_inputs: u64,
}

/// Returns the x coordinates at which a graph that starts at `left` plots this many recent frames.
fn columns(left: i32, frames: usize) -> impl Iterator<Item = i32> {
    (left + GRAPH.0 - 2 * frames as i32..).step_by(2)
}

/// Draws named readings, such as counters, on one line, spread evenly across a panel of the frame-timing overlay.
fn draw_readings(canvas: &mut Canvas, (x, y): Point, pairs: &[(&str, impl ToString)]) {
    for (nth, (name, value)) in (0..).zip(pairs) {
        draw_reading(canvas, (x + nth * GRAPH.0 / pairs.len() as i32, y), name, &value.to_string());
    }
}

/// Draws a name followed by its value, and returns the x coordinate at which the value ends.
fn draw_reading(canvas: &mut Canvas, (x, y): Point, name: &str, value: &str) -> i32 {
    let after = canvas.text((x, y), pen(MIST), name);
    canvas.text((after + 4, y), pen(PAPER), value)
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// An `Overlay` gathers the statistics on the game loop's timing that are drawn over the game when F3 is pressed.
pub struct Overlay<'a> {
    pub timing: &'a Timing,
    pub now: Duration,
    pub recorder: &'a Recorder,
    /// On a netplay client, how many frames it was behind the server in each recent frame.
    pub server_syncs: &'a VecDeque<i64>,
    /// This is the game's processor use over the last second, as a percentage of one core, if it is known.
    pub cpu_percent: Option<f64>,
    pub link: Option<NetworkStats>,
    pub settings: &'a Settings,
}

impl Overlay<'_> {
    pub fn draw(&self, canvas: &mut Canvas, world: &World, detail: Detail) {
        match detail {
            Detail::Off => {}
            Detail::Compact => self.draw_compact(canvas),
            Detail::Full => {
                draw_loop(canvas, self);
                draw_clocks(canvas, world);
                if let Some(link) = &self.link {
                    draw_link(canvas, link, self.server_syncs, self.settings.server_lead_frames);
                }
            }
        }
    }

    fn draw_compact(&self, canvas: &mut Canvas) {
        let stats = self.timing.stats();
        canvas.panel((4, TOP), (COMPACT_WIDTH, (3 + i32::from(self.link.is_some())) * LINE + 6), SLATE);
        let mut y = TOP + 3;
        let mut line = |pairs: &[(&str, String)]| {
            let mut x = 10;
            for (name, value) in pairs {
                x = draw_reading(canvas, (x, y), name, value) + 10;
            }
            y += LINE;
        };
        line(&[("fps", stats.actual_fps.to_string()), ("drawn", stats.drawn_fps.to_string())]);
        line(&[("wait", self.settings.text_of("wait")), ("CPU", self.cpu())]);
        line(&[("start error p90", self.start_error(90))]);
        if let Some(link) = &self.link {
            line(&[("sync", link.server_sync.to_string()), ("ping", format!("{:.0} ms", millis(link.ping)))]);
        }
    }

    fn start_error(&self, percent: u8) -> String {
        self.recorder.percentile(percent, |frame| frame.start_error).map_or("-".into(), short_time)
    }

    fn cpu(&self) -> String {
        self.cpu_percent.map_or("-".into(), |percent| format!("{percent:.0}%"))
    }
}

/// Formats a duration in microseconds or milliseconds, such as `12 µs` or `3.1 ms`.
fn short_time(time: Duration) -> String {
    if time < Duration::from_millis(1) {
        format!("{} µs", time.as_micros())
    } else {
        format!("{:.1} ms", millis(time))
    }
}

/// Draws the frame-timing overlay's main panel: the game loop's counters, and a graph of how long recent frames took.
fn draw_loop(canvas: &mut Canvas, overlay: &Overlay) {
    let Overlay { timing, now, recorder, settings, .. } = *overlay;
    canvas.panel((4, TOP), (PANEL_WIDTH, LOOP_PANEL_HEIGHT), SLATE);
    let (x, y, stats) = (10, TOP + 3, timing.stats());
    let (frame_num, fps_timer) = (timing.frame_num(), timing.fps_timer().count(now));
    draw_readings(canvas, (x, y), &[("frame_num", frame_num), ("fps_timer", fps_timer)]);
    draw_readings(canvas, (x, y + LINE), &[("actual_fps", stats.actual_fps), ("drawn_fps", stats.drawn_fps)]);
    draw_readings(canvas, (x, y + 2 * LINE), &[("frames_skipped_last_second", stats.frames_skipped_last_second)]);

    // The frame's time budget is drawn halfway up the graph.
    let (top, budget) = (y + 3 * LINE + 2, timing.fps_timer().speed().period());
    let height = |time: Duration| ((time.div_duration_f64(budget) * f64::from(GRAPH.1 / 2)).ceil() as i32).min(GRAPH.1);
    canvas.fill((x, top), (GRAPH.0, GRAPH.1 + 5), NIGHT);
    for (x, &Sample { wait, update, draw, is_drawn, .. }) in columns(x, recorder.recent().len()).zip(recorder.recent())
    {
        for (time, color) in [(update + draw + wait, SLATE), (update + draw, ORANGE), (update, GREEN)] {
            canvas.fill((x, top + GRAPH.1 - height(time)), (2, height(time)), color);
        }
        if !is_drawn {
            canvas.fill((x, top + GRAPH.1 + 1), (2, 4), RED);
        }
    }
    canvas.fill((x, top + GRAPH.1 / 2), (GRAPH.0, 1), PAPER);
    canvas.text((x + 2, top + GRAPH.1 / 2 - LINE), pen(PAPER).outlined(), &format!("{:.1} ms", millis(budget)));

    let y = top + GRAPH.1 + 7;
    let last = recorder.recent().rfind(|frame| frame.is_drawn).copied().unwrap_or_default();
    let legend = [(0, "update", last.update, GREEN), (64, "draw", last.draw, ORANGE), (122, "wait", last.wait, MIST)];
    for (offset, name, time, color) in legend {
        canvas.text((x + offset, y), pen(color), &format!("{name} {:.1}", millis(time)));
    }
    canvas.text((x + GRAPH.0, y), pen(RED).right(), "skipped");
    draw_reading(canvas, (x, y + LINE), "load_draw_ms", &format!("{}   (F5 less, F6 more)", settings.load_draw_ms));
    draw_readings(canvas, (x, y + 2 * LINE), &[("wait", settings.text_of("wait")), ("CPU", overlay.cpu())]);
    canvas.text((x, y + 3 * LINE), pen(MIST), "start error of the frames that waited");
    let [p50, p90, max] = [50, 90, 100].map(|percent| overlay.start_error(percent));
    draw_readings(canvas, (x, y + 4 * LINE), &[("p50", p50), ("p90", p90), ("max", max)]);
}

/// Draws the frame-timing overlay's network panel: the connection's quality, and a graph of how many frames the client
/// is behind the server. `lead` is how many frames the client aims to stay behind.
fn draw_link(canvas: &mut Canvas, link: &NetworkStats, server_syncs: &VecDeque<i64>, lead: u32) {
    /// A client aims to stay a set number of frames behind its server. The graph of its actual lag extends this many
    /// frames above and below that target.
    const RANGE: i32 = 5;
    let top = TOP + LOOP_PANEL_HEIGHT + 3;
    canvas.panel((4, top), (PANEL_WIDTH, 4 * LINE + GRAPH.1 + 8), SLATE);
    let (x, y) = (10, top + 3);
    let fps_chase = format!("{:.2}", link.fps_chase.as_f64());
    draw_readings(canvas, (x, y), &[("server_sync", link.server_sync.to_string()), ("fps_chase", fps_chase)]);

    let (top, step) = (y + LINE + 2, 4);
    let middle = top + RANGE * step + 2;
    canvas.fill((x, top), (GRAPH.0, 2 * RANGE * step + 5), NIGHT);
    canvas.fill((x, middle - step), (GRAPH.0, 2 * step + 1), SLATE);
    canvas.fill((x, middle), (GRAPH.0, 1), GOLD);
    for (x, off) in columns(x, server_syncs.len()).zip(server_syncs.iter().map(|sync| sync - i64::from(lead))) {
        let shown = off.clamp((-RANGE).into(), RANGE.into());
        canvas.fill((x, middle - 1 - shown as i32 * step), (2, 3), if shown == off { CYAN } else { RED });
    }
    canvas.text((x + 2, top), pen(MIST).outlined(), &(lead as i32 + RANGE).to_string());
    canvas.text((x + 2, middle + 11), pen(MIST).outlined(), &(lead as i32 - RANGE).to_string());

    let y = top + GRAPH.1;
    canvas.text((x, y), pen(GOLD), &format!("server_lead_frames {lead}"));
    let (ping, loss) = (format!("{:.0} ms", millis(link.ping)), format!("{}%", link.loss_percent));
    draw_readings(canvas, (x, y + LINE), &[("ping", ping), ("loss", loss)]);
    let counts = [("frames predicted", link.frames_predicted), ("late inputs", link.late_inputs)];
    draw_readings(canvas, (x, y + 2 * LINE), &counts);
}

/// Draws a diagnostic table of the level's time sources ("clocks"), each of which sets how fast time passes for a group
/// of objects. Each row gives one's speed, its game time and its last step, and is indented under the source that
/// drives it. All of these count frames, so they run ahead of the wall clock in a speed test.
pub fn draw_clocks(canvas: &mut Canvas, world: &World) {
    let defs = &world.level().clocks;
    let (mut rows, mut todo) = (Vec::new(), vec![(ClockId::DEFAULT, 0)]);
    while rows.len() < MAX_CLOCK_ROWS
        && let Some((id, depth)) = todo.pop()
    {
        rows.push((id, depth));
        let children = (1..defs.len()).rev().filter(|&child| defs[child].parent == id);
        todo.extend(children.map(|child| (ClockId(child as u8), depth + 1)));
    }

    let (left, right) = (WIDTH - 254, WIDTH - 10);
    canvas.panel((left - 6, TOP), (256, (rows.len() as i32 + 2) * LINE + 6), SLATE);
    let mut line = |row: i32, indent: i32, color: Color, cells: [&str; 4]| {
        let y = TOP + 3 + row * LINE;
        canvas.text((left + indent, y), pen(color), cells[0]);
        for (cell, x) in cells[1..].iter().zip([right - 122, right - 62, right]) {
            canvas.text((x, y), pen(if row == 0 { MIST } else { PAPER }).right(), cell);
        }
    };
    line(0, 0, MIST, ["clock", "scale", "game time", "game step"]);
    for (row, &(id, depth)) in (1..).zip(&rows) {
        let clock = world.clocks.get(id);
        let time = format!("{:.2} s", seconds(clock.time));
        let delta = format!("{:.1} ms", seconds(clock.delta_time) * 1000.0);
        let color = ClockMark::of(world, id).map_or(PAPER, |mark| mark.color);
        line(row, 5 * depth.min(6), color, [&defs[id.index()].name, &scale_label(clock.scale), &time, &delta]);
    }
    let unscaled = format!("{:.2} s", seconds(world.clocks.real_time()));
    let frame = format!("{:.1} ms", seconds(FRAME) * 1000.0);
    line(rows.len() as i32 + 1, 0, MIST, ["frames × 25 ms", "", &unscaled, &frame]);
}

/// Draws a diagnostic panel that compares the game's timer (`perfect`), which counts frames, with the `real` time
/// elapsed. `deviation` tracks the difference between the two.
pub fn draw_timers(canvas: &mut Canvas, perfect: PerfectTimer, real: Duration, deviation: Deviation) {
    let hundredths = PerfectTimer::new(Rate::hz(100), (real.as_millis() / 10) as u64);
    let digits: Vec<_> = perfect.digit_cycle().iter().map(u8::to_string).collect();
    let cycle = if digits.len() == 10 { "all ten".into() } else { digits.join(" ") };
    let rows = [
        ("perfect timer", perfect.to_string()),
        ("real-clock timer", hundredths.to_string()),
        ("frame", perfect.frames().to_string()),
        ("digit cycle", cycle),
        ("deviation", format!("{:+}", deviation.last())),
        ("cycle deviation", format!("{:+}", deviation.cycle())),
    ];
    let (left, top) = (WIDTH - 164, HEIGHT - 134);
    canvas.panel((left, top), (160, 6 * LINE + 6), SLATE);
    for (y, (name, value)) in (top + 3..).step_by(LINE as usize).zip(rows) {
        canvas.text((left + 6, y), pen(MIST), name);
        canvas.text((WIDTH - 10, y), pen(if y == top + 3 { GOLD } else { PAPER }).right(), &value);
    }
}

pub fn draw_menu_rate(canvas: &mut Canvas, menu_hz: u64) {
    canvas.panel((4, 4), (PANEL_WIDTH, LINE + 6), SLATE);
    draw_readings(canvas, (10, 7), &[("menu_hz", menu_hz.to_string()), ("mnu_timer", "10 ms".into())]);
}
