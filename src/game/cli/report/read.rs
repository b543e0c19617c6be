//! Reading a trace's rows, as the game wrote them or as a spreadsheet saved them again.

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

/// The header row is within this much of the start, so what is no trace is refused unread.
const HEAD_BYTES: u64 = 64 * 1024;
/// Times that are rounded more coarsely than this say nothing about a frame's pacing.
const COARSEST_TIME_NS: f64 = 1000.0;

pub struct Trace {
    /// Never empty.
    pub rows: Vec<ReadRow>,
    /// False if a spreadsheet has rounded `time_ns`, as in `1.23457E+14`.
    pub exact_times: bool,
    /// What a reader of the report should know about the file.
    pub notes: Vec<String>,
}

/// The columns that the report uses. An `f64` holds 104 days of nanoseconds exactly, and 500 years
/// to a few microseconds.
pub struct ReadRow {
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

impl ReadRow {
    /// The time since the row before, unless a menu, a join or a cut lies between them.
    pub fn interval_ns(&self, before: &ReadRow) -> Option<f64> {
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

/// The delimiter, and where each column stands.
struct Header {
    delimiter: u8,
    required: [Option<usize>; REQUIRED.len()],
    optional: [Option<usize>; OPTIONAL.len()],
}

impl Header {
    /// The first row that names every required column, under any delimiter.
    fn find(head: &str) -> Result<Self> {
        ensure!(!head.trim().is_empty(), "not a trace: it is empty, with no column {}", TimeNs.name());
        let candidates = b",;\t|".iter().flat_map(|&by| records(head, by).map(move |record| Self::of(&record, by)));
        let best = candidates.min_by_key(|header| header.missing().len());
        match best {
            Some(header) if header.missing().is_empty() => Ok(header),
            _ => bail!(
                "not a trace: no column {}",
                best.map_or(REQUIRED.map(Column::name).into(), |best| best.missing()).join(", ")
            ),
        }
    }

    fn of(record: &StringRecord, delimiter: u8) -> Self {
        let place = |column: Column| record.iter().position(|cell| is_name(cell, column.name()));
        Self { delimiter, required: REQUIRED.map(place), optional: OPTIONAL.map(place) }
    }

    fn missing(&self) -> Vec<&'static str> {
        REQUIRED
            .into_iter()
            .zip(self.required)
            .filter(|(_, place)| place.is_none())
            .map(|(column, _)| column.name())
            .collect()
    }

    fn cells<'a>(&self, record: &'a StringRecord) -> Cells<'a> {
        let cell = |column, place: Option<usize>| Cell {
            column,
            text: place.and_then(|at| record.get(at)).unwrap_or("").trim(),
        };
        Cells {
            required: std::array::from_fn(|n| cell(REQUIRED[n], self.required[n])),
            optional: std::array::from_fn(|n| cell(OPTIONAL[n], self.optional[n])),
        }
    }
}

fn is_name(cell: &str, name: &str) -> bool {
    let letters = |text: &'_ str| text.replace(|c: char| !c.is_alphanumeric(), "");
    !cell.starts_with(|c: char| c.is_ascii_digit()) && letters(cell).eq_ignore_ascii_case(&letters(name))
}

fn read_rows(text: &str, header: &Header) -> Result<Trace> {
    let is_header = |record: &StringRecord| is_name(header.cells(record).time_ns(), TimeNs.name());
    // With the space, since `#VALUE!` is a spreadsheet's error and no comment.
    let is_comment = |record: &StringRecord| record.as_slice().starts_with("# ");
    let mut body = records(text, header.delimiter)
        .skip_while(|record| !is_header(record))
        .filter(|record| !is_header(record) && !is_comment(record) && header.cells(record).filled() > 0)
        .peekable();

    let (mut rows, mut notes) = (Vec::new(), Vec::new());
    let (mut filled_before, mut length_before) = (0, 0);
    // A spreadsheet drops trailing zeros, so the longest number shows how many digits it keeps.
    let mut time_step_ns = None;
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
        time_step_ns = time_step_ns.into_iter().chain(number::last_digit_worth(cells.time_ns())).reduce(f64::min);
    }
    ensure!(!rows.is_empty(), "the trace has a header but no frames");
    Ok(Trace { rows, exact_times: time_step_ns.is_none_or(|step| step <= COARSEST_TIME_NS), notes })
}

/// `csv`'s own count knows only `\n`, and is taken before the blank lines that precede a record.
fn line_of(record: &StringRecord, text: &str) -> usize {
    let rest = record.position().and_then(|position| text.get(position.byte() as usize..)).unwrap_or("");
    let before = &text[..text.len() - rest.trim_start_matches(['\r', '\n']).len()];
    before.matches(['\r', '\n']).count() - before.matches("\r\n").count() + 1
}

/// One row's text, in the order of [`REQUIRED`] and [`OPTIONAL`].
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

    fn row(&self) -> Result<ReadRow> {
        let [time_ns, frame_num, draw_frame, update_us, draw_us, wait_us, timer_frames, timer_hundredths] =
            self.required;
        let [server_sync, frame_speed, server_lead_frames, fps_chase, speed_testing] = self.optional;
        Ok(ReadRow {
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
        self.expect(is("true", 1.0).then_some(true).or_else(|| is("false", 0.0).then_some(false)), "1 or 0")
    }

    /// A spreadsheet that expects a decimal comma turns 29.970 into 29970, or 29.5 into a date.
    /// Such a rate counts as missing, and is inferred.
    fn rate(self, possible: RangeInclusive<f64>) -> Option<f64> {
        number::decimal(self.text).filter(|rate| possible.contains(rate))
    }

    fn unless_empty<T>(self, read: fn(Self) -> Result<T>) -> Result<Option<T>> {
        (!self.text.is_empty()).then(|| read(self)).transpose()
    }

    fn expect<T>(self, value: Option<T>, expected: &str) -> Result<T> {
        value.with_context(|| {
            format!("{} is \"{}\": expected {expected}", self.column.name(), text::plain(self.text, 24))
        })
    }
}
