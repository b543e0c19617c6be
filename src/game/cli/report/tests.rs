use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::platform::Platform;
use crate::game::platform::fake::Fake;
use crate::timing::{Pacer, Rate, Trace};

/// `SAMPLE` is a CSV log of frame timings for the tests. It records a simulated network client that joins behind its
/// server, and later has a few slow draws.
const SAMPLE: &str = include_str!("../../../../tests/samples/trace.csv");

/// A `TraceBuilder` writes a CSV log of frame timings at 40 fps for a test. Set its fields, and then add frames that
/// have those values.
#[derive(Default)]
struct TraceBuilder {
    csv: String,
    time_us: u64,
    frame_num: u64,
    timer_frames: u64,
    timer_runs: bool,
    draw_frame: bool,
    update_us: u64,
    server_sync: Option<i64>,
    speed_testing: bool,
}

impl TraceBuilder {
    fn new() -> Self {
        let csv = "time_ns,frame_num,draw_frame,update_us,draw_us,wait_us,timer_frames,timer_hundredths,server_sync,\
                   frame_speed,server_lead_frames,fps_chase,speed_testing\n";
        let (csv, time_us) = (csv.to_owned(), 123_456_789_012);
        Self { csv, time_us, timer_runs: true, draw_frame: true, update_us: 1000, ..Self::default() }
    }

    fn frames(&mut self, count: usize, interval_us: u64) -> &mut Self {
        for _ in 0..count {
            self.time_us += interval_us;
            self.frame_num += 1;
            self.timer_frames += u64::from(self.timer_runs);
            let Self { time_us, frame_num, update_us, timer_frames, .. } = *self;
            let (drawn, testing) = (u64::from(self.draw_frame), u64::from(self.speed_testing));
            let (draw_us, wait_us) = (2000 * drawn, interval_us.saturating_sub(update_us + 2000 * drawn));
            let client = self.server_sync.map_or(",40,,".into(), |sync| format!("{sync},40,3,{}", 40 + sync - 3));
            self.csv += &format!("{time_us}000,{frame_num},{drawn},{update_us},{draw_us},{wait_us},");
            self.csv += &format!("{timer_frames},{},{client},{testing}\n", timer_frames * 100 / 40);
        }
        self
    }
}

fn report(csv: impl AsRef<[u8]>) -> String {
    summarize(csv.as_ref()).unwrap().0
}

fn error(csv: &str) -> String {
    format!("{:#}", summarize(csv.as_bytes()).unwrap_err())
}

/// Returns one statistic from the report on the frame-timing log `csv`, for a test to check: the text that follows
/// `label`, with repeated spaces reduced to one.
fn stat(csv: &str, label: &str) -> String {
    let report = report(csv);
    let rest = report.lines().find_map(|line| line.trim_start().strip_prefix(&format!("{label} ")));
    rest.unwrap_or_else(|| panic!("no {label} in\n{report}")).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Returns an altered copy of the frame-timing log `csv` for a test, with the cells of each row passed through `change`
/// and joined with `delimiter`.
fn rewrite(csv: &str, delimiter: &str, change: impl Fn(Vec<String>) -> Vec<String>) -> String {
    csv.lines().map(|line| change(line.split(',').map(String::from).collect()).join(delimiter) + "\n").collect()
}

#[test]
fn skipped_frames_count_for_the_rate_but_not_for_the_draw_cost() {
    let mut game = TraceBuilder::new();
    for (count, drawn) in [(10, true), (5, false), (10, true), (15, false), (1, true), (9, false)] {
        game.draw_frame = drawn;
        game.frames(count, 25_000);
    }
    assert_eq!(stat(&game.csv, "frame rate"), "40.00 fps (frame_speed 40.00)");
    assert_eq!(stat(&game.csv, "drawn"), "21 (42.0%, 16.80 fps)");
    assert_eq!(stat(&game.csv, "skipped"), "29 (58.0%)");
    assert_eq!(stat(&game.csv, "longest run of skips"), "15");
    assert_eq!(stat(&game.csv, "draw"), "2.000 2.000 2.000 2.000");
}

#[test]
fn percentiles_are_by_nearest_rank() {
    let mut game = TraceBuilder::new();
    for update_us in (1..=100).rev() {
        game.update_us = update_us;
        game.frames(1, 25_000);
    }
    assert_eq!(stat(&game.csv, "update"), "0.050 0.090 0.099 0.100");
}

#[test]
fn early_frame_is_as_much_an_error_as_a_late_one() {
    let mut game = TraceBuilder::new();
    game.frames(51, 25_000).frames(40, 25_100).frames(9, 26_000).frames(1, 20_000);
    assert_eq!(stat(&game.csv, "interval error"), "0.000 0.100 1.000 5.000");
}

#[test]
fn jump_in_frame_num_is_no_interval() {
    let mut game = TraceBuilder::new();
    for frame_num in [0, 0, 5000] {
        game.frame_num = frame_num;
        game.frames(1, 9_000_000).frames(40, 25_000);
    }
    assert_eq!(stat(&game.csv, "frames"), "123 in 3.00 s");
    assert_eq!(stat(&game.csv, "interval error"), "0.000 0.000 0.000 0.000");
    assert_eq!(stat(&game.csv, "before rounding"), "0.000 to 0.000 ms, 0.000 at the end");
    assert!(stat(&game.csv, "gaps").starts_with("2 "));
}

#[test]
fn speed_testing_is_left_out_of_interval_error() {
    let mut game = TraceBuilder::new();
    for (testing, interval_us) in [(false, 25_000), (true, 3000), (false, 25_000)] {
        game.speed_testing = testing;
        game.frames(40, interval_us);
    }
    assert_eq!(stat(&game.csv, "interval error"), "0.000 0.000 0.000 0.000");
    assert!(stat(&game.csv, "speed testing").starts_with("40 frames"));
    assert!(!report(game.csv.replace("speed_testing", "other")).contains("speed testing"), "it is never guessed");
}

#[test]
fn real_timer_leaves_out_pauses_and_starts_again_at_a_reset() {
    let mut game = TraceBuilder::new();
    game.frames(10, 25_000).frames(1, 55_000);
    game.timer_runs = false;
    game.frames(10, 100_000);
    game.timer_runs = true;
    game.frames(9, 25_000);
    assert!(stat(&game.csv, "timer deviation").starts_with("0 to 3 hundredths, 3 at the end"));

    game.timer_frames = 0;
    game.timer_runs = false;
    game.frames(1, 400_000).timer_runs = true;
    game.frames(2, 24_000);
    assert!(stat(&game.csv, "timer deviation").starts_with("-1 to 3 hundredths, -1 at the end"));
    assert_eq!(stat(&game.csv, "before rounding"), "-2.000 to 30.000 ms, -2.000 at the end");
}

#[test]
fn client_interval_is_held_against_the_chase_of_the_row_before() {
    let mut game = TraceBuilder::new();
    game.server_sync = Some(13);
    game.frames(5, 20_000).server_sync = Some(3);
    game.frames(1, 20_000).frames(50, 25_000);
    assert_eq!(stat(&game.csv, "interval error"), "0.000 0.000 0.000 0.000");
}

#[test]
fn lock_is_the_start_of_the_first_whole_second_near_the_lead() {
    let mut game = TraceBuilder::new();
    for (count, sync) in [(20, 9), (39, 3), (1, 5), (20, 4)] {
        game.server_sync = Some(sync);
        game.frames(count, 25_000);
    }
    assert!(stat(&game.csv, "time to lock").starts_with("never"));
    game.server_sync = Some(2);
    game.frames(30, 25_000);
    assert_eq!(stat(&game.csv, "time to lock"), "1.50 s");
    assert_eq!(stat(&game.csv, "from the lock on"), "min 2, p1 2, p50 2, p99 4, max 4; 100.0% within 1 of the lead");
}

#[test]
fn trace_with_a_row_for_each_picture_gives_both_rates_and_finds_the_stall() {
    let mut pacer = Pacer::with_clock(Fake::alone().clock(), Rate::hz(60));
    pacer.max_picture_rate = Some(Rate::hz(144));
    let mut trace = Trace::new(Vec::new(), &[]).unwrap();
    while pacer.clock.now() < Duration::from_secs(3) {
        let _picture = pacer.next_picture();
        if pacer.frame_num() == 90 {
            pacer.clock.wait_until(pacer.clock.now() + Duration::from_millis(100), pacer.wait);
        }
        trace.write(pacer.end_frame()).unwrap();
    }
    let whole = String::from_utf8(trace.into_inner()).unwrap();
    for csv in [rewrite(&whole, ",", |cells| cells[..6].to_vec()), whole] {
        assert!(stat(&csv, "frames").ends_with(" in 3.01 s") && stat(&csv, "frame rate") == "59.88 fps");
        assert!(stat(&csv, "drawn").contains("100.0%, 139."));
        assert_eq!(stat(&csv, "longest interval"), "100.0 ms, from 1.49 s (update 100.0, draw 0.0, wait 0.0)");
    }
}

#[test]
fn only_a_client_has_a_lock_and_a_server_sync_panel() {
    let solo = summarize(TraceBuilder::new().frames(50, 25_000).csv.as_bytes()).unwrap();
    let client = summarize(SAMPLE.as_bytes()).unwrap();
    assert!(!solo.0.contains("lock") && !solo.1.contains("server_sync"));
    assert!(client.0.contains("time to lock") && client.1.contains("server_sync"));
}

#[test]
fn trace_saved_by_a_spreadsheet_gives_the_same_report() {
    let each = |change: fn(&str) -> String| move |cells: Vec<String>| cells.iter().map(|cell| change(cell)).collect();
    let german = |cell: &str| match cell.parse::<u64>() {
        Ok(number @ 1000..1_000_000) => format!("{}.{:03}", number / 1000, number % 1000),
        _ => cell.replace('.', ","),
    };
    let files = [
        format!("\u{FEFF}sep=;\r\n{}", rewrite(SAMPLE, ";", each(german)).replace('\n', "\r\n")).into_bytes(),
        format!("My trace,,\n\n{}", SAMPLE.replace('\n', "\n,,,\n")).into_bytes(),
        rewrite(SAMPLE, ",", each(|cell| format!("\"{}\"", cell.to_uppercase()))).into_bytes(),
        rewrite(SAMPLE, ",", |cells| cells.into_iter().rev().collect()).into_bytes(),
        format!("\u{FEFF}{}", SAMPLE.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        SAMPLE.trim_end().replace('\n', "\r").into_bytes(),
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(report(file), report(SAMPLE), "file {index}");
    }
}

#[test]
fn rounded_times_are_named_and_not_measured() {
    let csv = TraceBuilder::new().frames(80, 25_000).csv.clone();
    let with_decimals = |decimals: usize| {
        rewrite(&csv, ",", |mut cells| {
            cells[0] = cells[0].parse().map_or(cells[0].clone(), |time: f64| format!("{time:.decimals$E}"));
            cells
        })
    };
    assert_eq!(report(with_decimals(14)), report(&csv));
    let rounded = with_decimals(5);
    assert!(stat(&rounded, "note:").starts_with("precision was lost"));
    assert!(stat(&rounded, "frame rate").starts_with("40.00 fps"));
    assert!(stat(&rounded, "interval error") == "not measured" && !report(&rounded).contains("hundredths"));
}

#[test]
fn last_row_cut_anywhere_is_left_out() {
    let mut game = TraceBuilder::new();
    let whole = game.frames(50, 25_000).csv.clone();
    let longer = &game.frames(1, 25_000).csv;
    let expected = report(&whole) + "\nnote: the last row, on line 52, is not whole and was left out\n";
    for end in whole.len() + 1..longer.len() - 1 {
        assert_eq!(report(&longer[..end]), expected);
    }
}

#[test]
fn bad_cell_before_the_last_row_is_an_error_with_line_and_column() {
    let csv = TraceBuilder::new().frames(5, 25_000).csv.replace(",3,1,1000,", ",3,1,slow,");
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(error(&csv.replace('\n', line_end)), "line 4: update_us is \"slow\": expected a number from 0 up");
    }
}

#[test]
fn spreadsheet_error_is_not_taken_for_a_comment() {
    assert_eq!(report(SAMPLE.replacen('\n', "\n# my note\n", 1)), report(SAMPLE));
    assert!(error(&SAMPLE.replacen('\n', "\n#VALUE!\n", 1)).starts_with("line 2: time_ns is \"#VALUE!\""));
}

#[test]
fn file_that_is_no_trace_is_refused_with_the_missing_column() {
    assert_eq!(error(&SAMPLE.replace("wait_us", "other")), "not a trace: no column wait_us");
    for file in ["", "name,score\nme,3", "# nothing"] {
        assert!(error(file).contains("no column time_ns"), "{file}");
    }
    assert!(summarize(std::io::repeat(b'x')).is_err());
    assert!(summarize(SAMPLE.as_bytes().chain(std::io::repeat(b'x'))).is_err());
    assert_eq!(error(&TraceBuilder::new().csv), "the trace has a header but no frames");
}

#[test]
fn plot_is_written_but_never_over_the_trace() {
    let folder = tempfile::tempdir().unwrap();
    let [trace, plot] = ["trace.csv", "plot.svg"].map(|name| folder.path().join(name));
    std::fs::write(&trace, SAMPLE).unwrap();
    assert!(run(&trace, Some(&trace)).is_err());
    assert_eq!(run(&trace, Some(&plot)).unwrap(), report(SAMPLE));
    assert!(std::fs::read_to_string(&plot).unwrap().starts_with("<svg "));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_numbers_give_a_small_finite_report(
        rows in prop::collection::vec("((0|1|2|5|40|1e-300|1e19),){2}[01](,(0|1|2|5|40|1e-300|1e19)){5},(-1e19|0|3)?,(5|1e3)?,(0|1e19)?,(2|1e4)?,[01]?", 1..8),
    ) {
        let (text, svg) = summarize((TraceBuilder::new().csv + &rows.join("\n")).as_bytes()).unwrap();
        prop_assert!(svg.len() < 50_000);
        prop_assert!([text, svg].iter().all(|output| !output.contains("NaN") && !output.contains("inf")));
    }

    #[test]
    fn damaged_trace_never_panics(damage in prop::collection::vec((0..1000_usize, any::<u8>()), 0..4)) {
        let mut file = SAMPLE.as_bytes()[..1000].to_vec();
        for (at, byte) in damage {
            file[at] = byte;
        }
        let _ = summarize(file.as_slice());
    }
}
