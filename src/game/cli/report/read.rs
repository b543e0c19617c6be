//! Parsing of a trace's rows, either as the game wrote them or as a spreadsheet has saved them again.

use std::io::Read;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use csv::StringRecord;

use super::number;
use crate::game::files::text::{self, Encoding};
use crate::game::storage::trace::Column;
use crate::game::storage::trace::Column::*;
use crate::game::world::limits;

const REQUIRED: [Column; 8] = [TimeNs, FrameNum, DrawFrame, UpdateUs, DrawUs, WaitUs, TimerFrames, TimerHundredths];
const OPTIONAL: [Column; 5] = [ServerSync, FrameSpeed, ServerLeadFrames, FpsChase, SpeedTesting];

/// The header row of a CSV log of frame timings must be within this many bytes of the start, so that any other file is
/// refused without being read in full.
const HEAD_BYTES: u64 = 64 * 1024;
/// If the timestamps in a log of frame timings have been rounded to steps of more than this many nanoseconds, they are
/// too coarse to measure frame pacing.
const MAX_TIME_STEP_NS: f64 = 1000.0;

/// A `Trace` is a parsed log of the timing of every game frame, read from the CSV file that `--trace` writes.
pub struct Trace {
    /// These are the rows of the frame-timing log, one for each game frame. There is always at least one.
    pub rows: Vec<TraceRow>,
    /// This is false if a spreadsheet has rounded the frame-timing log's timestamps too coarsely to use, as in
    /// `1.23457E+14`.
    pub exact_times: bool,
    /// These notes warn about anything that was missing or damaged in the frame-timing log. They are printed at the end
    /// of the report on it.
    pub notes: Vec<String>,
}

/// A `TraceRow` is one game frame's row of a CSV log of frame timings, with only the columns that a report needs. The
/// numbers are `f64`, which holds 104 days of nanoseconds exactly, and 500 years to within a few microseconds.
pub struct TraceRow {
    pub time_ns: f64,
    pub frame_num: f64,
    pub draw_frame: bool,
    pub update_us: f64,
    pub draw_us: f64,
    pub wait_us: f64,
    pub timer_frames: f64,
    pub timer_hundredths: f64,
    pub server_sync: Option<f64>,
    pub frame_speed: Option<f64>,
    pub server_lead_frames: Option<f64>,
    pub fps_chase: Option<f64>,
    pub speed_testing: Option<bool>,
}

impl TraceRow {
    /// Returns the nanoseconds from the frame `before` to this frame of a timing log, or `None` if they are not
    /// consecutive, as when a menu was open, a network game was joined or rows were cut from the file.
    pub fn interval_ns(&self, before: &TraceRow) -> Option<f64> {
        let follows = self.frame_num == before.frame_num + 1.0 && self.time_ns >= before.time_ns;
        follows.then_some(self.time_ns - before.time_ns)
    }
}

pub fn read(mut input: impl Read) -> Result<Trace> {
    let mut bytes = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
    let header = Header::find(&text::decode(&bytes))?;
    input.read_to_end(&mut bytes)?;
    let text = Encoding::of(&bytes).decode(&bytes);
    drop(bytes);
    read_rows(&text, &header)
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    // With these options, text that is already in memory cannot fail to read.
    builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

/// A `Header` describes the layout of a CSV log of frame timings: its delimiter, and the position of each known column
/// in a row.
struct Header {
    delimiter: u8,
    required: [Option<usize>; REQUIRED.len()],
    optional: [Option<usize>; OPTIONAL.len()],
}

impl Header {
    /// Finds and parses the header of a CSV log of frame timings: the first row in `head`, the start of the file, that
    /// names every required column. Each possible delimiter is tried.
    fn find(head: &str) -> Result<Self> {
        ensure!(!head.trim().is_empty(), "not a trace: it is empty, with no column {}", TimeNs.name());
        let candidates = b",;\t|".iter().flat_map(|&by| records(head, by).map(move |record| Self::of(&record, by)));
        match candidates.min_by_key(|header| header.missing().len()) {
            Some(header) if header.missing().is_empty() => Ok(header),
            Some(header) => bail!("not a trace: no column {}", header.missing().join(", ")),
            None => bail!("not a trace: no column {}", REQUIRED.map(Column::name).join(", ")),
        }
    }

    fn of(record: &StringRecord, delimiter: u8) -> Self {
        let position = |column: Column| record.iter().position(|cell| is_name(cell, column.name()));
        Self { delimiter, required: REQUIRED.map(position), optional: OPTIONAL.map(position) }
    }

    fn missing(&self) -> Vec<&'static str> {
        let columns = REQUIRED.into_iter().zip(self.required);
        columns.filter(|(_, position)| position.is_none()).map(|(column, _)| column.name()).collect()
    }

    fn cells<'a>(&self, record: &'a StringRecord) -> Cells<'a> {
        let text = |position: Option<usize>| position.and_then(|at| record.get(at)).unwrap_or("").trim();
        Cells {
            required: std::array::from_fn(|n| Cell { column: REQUIRED[n], text: text(self.required[n]) }),
            optional: std::array::from_fn(|n| Cell { column: OPTIONAL[n], text: text(self.optional[n]) }),
        }
    }
}

/// Returns whether a header cell names the column `name`, ignoring case and punctuation.
fn is_name(cell: &str, name: &str) -> bool {
    let letters = |text: &'_ str| text.replace(|c: char| !c.is_alphanumeric(), "");
    !cell.starts_with(|c: char| c.is_ascii_digit()) && letters(cell).eq_ignore_ascii_case(&letters(name))
}

fn read_rows(text: &str, header: &Header) -> Result<Trace> {
    let is_header = |record: &StringRecord| is_name(header.cells(record).time_ns(), TimeNs.name());
    // A comment needs the space after its `#`, because `#VALUE!` is a spreadsheet's error and must be reported.
    let is_comment = |record: &StringRecord| record.as_slice().starts_with("# ");
    let mut body = records(text, header.delimiter)
        .skip_while(|record| !is_header(record))
        .filter(|record| !is_header(record) && !is_comment(record) && header.cells(record).filled() > 0)
        .peekable();

    let (mut rows, mut notes) = (Vec::new(), Vec::new());
    let (mut filled_before, mut length_before) = (0, 0);
    // A spreadsheet drops trailing zeros, so the longest number shows how many digits it keeps.
    let mut time_step_ns: Option<f64> = None;
    while let Some(record) = body.next() {
        let cells = header.cells(&record);
        let row = cells.row();
        let shorter = cells.filled() < filled_before || record.len() < length_before;
        if body.peek().is_none() && !rows.is_empty() && (shorter || row.is_err()) {
            notes.push(format!("the last row, on line {}, is not whole and was left out", line_of(&record, text)));
            break;
        }
        rows.push(row.with_context(|| format!("line {}", line_of(&record, text)))?);
        filled_before = cells.filled();
        length_before = record.len();
        if let Some(step) = number::last_digit_value(cells.time_ns()) {
            time_step_ns = Some(time_step_ns.unwrap_or(step).min(step));
        }
    }
    ensure!(!rows.is_empty(), "the trace has a header but no frames");
    Ok(Trace { rows, exact_times: time_step_ns.is_none_or(|step| step <= MAX_TIME_STEP_NS), notes })
}

/// Returns the number of the line in `text` on which a CSV record starts. The `csv` crate's own line number will not
/// do: it counts only `\n`, and is taken before any blank lines that precede the record.
fn line_of(record: &StringRecord, text: &str) -> usize {
    let rest = record.position().and_then(|position| text.get(position.byte() as usize..)).unwrap_or("");
    let before = &text[..text.len() - rest.trim_start_matches(['\r', '\n']).len()];
    before.matches(['\r', '\n']).count() - before.matches("\r\n").count() + 1
}

/// `Cells` holds the unparsed text of one row of a CSV log of frame timings, with the columns in the order of
/// [`REQUIRED`] and [`OPTIONAL`].
struct Cells<'a> {
    required: [Cell<'a>; REQUIRED.len()],
    optional: [Cell<'a>; OPTIONAL.len()],
}

impl Cells<'_> {
    fn time_ns(&self) -> &str {
        self.required[0].text
    }

    fn filled(&self) -> usize {
        self.required.iter().chain(&self.optional).filter(|cell| !cell.text.is_empty()).count()
    }

    fn row(&self) -> Result<TraceRow> {
        let [time_ns, frame_num, draw_frame, update_us, draw_us, wait_us, timer_frames, timer_hundredths] =
            self.required;
        let [server_sync, frame_speed, server_lead_frames, fps_chase, speed_testing] = self.optional;
        Ok(TraceRow {
            time_ns: time_ns.count()?,
            frame_num: frame_num.count()?,
            draw_frame: draw_frame.flag()?,
            update_us: update_us.count()?,
            draw_us: draw_us.count()?,
            wait_us: wait_us.count()?,
            timer_frames: timer_frames.count()?,
            timer_hundredths: timer_hundredths.count()?,
            server_sync: server_sync.unless_empty(Cell::signed)?,
            frame_speed: frame_speed.rate(limits::frame_speeds()),
            server_lead_frames: server_lead_frames.unless_empty(Cell::count)?,
            fps_chase: fps_chase.rate(1.25..=10_000.0),
            speed_testing: speed_testing.unless_empty(Cell::flag)?,
        })
    }
}

#[derive(Clone, Copy)]
struct Cell<'a> {
    column: Column,
    text: &'a str,
}

impl Cell<'_> {
    fn signed(self) -> Result<f64> {
        self.expect(number::whole(self.text), "a number")
    }

    fn count(self) -> Result<f64> {
        self.expect(number::whole(self.text).filter(|&number| number >= 0.0), "a number from 0 up")
    }

    fn flag(self) -> Result<bool> {
        let is = |word: &str, digit| self.text.eq_ignore_ascii_case(word) || number::whole(self.text) == Some(digit);
        let (is_true, is_false) = (is("true", 1.0), is("false", 0.0));
        self.expect((is_true || is_false).then_some(is_true), "1 or 0")
    }

    /// Parses this CSV cell as a frame rate, and returns `None` unless it is in the `possible` range. A spreadsheet
    /// that expects a decimal comma turns 29.970 into 29970, or 29.5 into a date, and such a rate must count as
    /// missing.
    fn rate(self, possible: RangeInclusive<f64>) -> Option<f64> {
        number::decimal(self.text).filter(|rate| possible.contains(rate))
    }

    fn unless_empty<T>(self, read: fn(Self) -> Result<T>) -> Result<Option<T>> {
        if self.text.is_empty() { Ok(None) } else { read(self).map(Some) }
    }

    fn expect<T>(self, value: Option<T>, expected: &str) -> Result<T> {
        let name = self.column.name();
        value.with_context(|| format!("{name} is \"{}\": expected {expected}", text::plain(self.text, 24)))
    }
}
