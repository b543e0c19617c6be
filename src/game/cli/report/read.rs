//! Parsing of a trace's rows, either as the game wrote them or as a spreadsheet has saved them again.

use std::io::{self, Cursor, Read, Take};
use std::mem;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use csv::StringRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::number;
use crate::game::files::text;
use crate::game::world::limits;

/// The columns that a report reads. The first [`REQUIRED`] of them must be there.
const COLUMNS: [&str; 16] = [
    "time_ns",
    "frame_num",
    "draw_frame",
    "update_us",
    "draw_us",
    "wait_us",
    "updates",
    "dropped_frames",
    "period_ns",
    "timer_frames",
    "timer_hundredths",
    "server_sync",
    "frame_speed",
    "server_lead_frames",
    "fps_chase",
    "speed_testing",
];
const REQUIRED: usize = 6;
/// The header must be within this many bytes of the start, and no row may be longer.
const MAX_ROW_BYTES: u64 = 64 * 1024;
/// Times that have been rounded to steps of more than this many nanoseconds are too coarse to measure pacing.
const MAX_TIME_STEP_NS: f64 = 1000.0;

/// A row of a trace. The numbers are `f64`, which holds 104 days of nanoseconds exactly, and 500 years to within a few
/// microseconds.
#[derive(Clone, Copy)]
pub struct Row {
    pub time_ns: f64,
    /// The worth of the last digit of `time_ns`, if it is written like `1.23457E+14`.
    time_step_ns: Option<f64>,
    pub frame_num: f64,
    pub draw_frame: bool,
    pub update_us: f64,
    pub draw_us: f64,
    pub wait_us: f64,
    pub updates: Option<f64>,
    pub dropped_frames: f64,
    pub period_ns: Option<f64>,
    /// The perfect timer, in frames and in hundredths of a second.
    pub timer: Option<(f64, f64)>,
    pub server_sync: Option<f64>,
    pub frame_speed: Option<f64>,
    pub server_lead_frames: Option<f64>,
    pub fps_chase: Option<f64>,
    pub speed_testing: bool,
}

/// A spreadsheet drops trailing zeros, so the longest number shows how many digits it keeps.
pub fn has_exact_times(rows: &[Row]) -> bool {
    rows.iter().filter_map(|row| row.time_step_ns).reduce(f64::min).is_none_or(|step| step <= MAX_TIME_STEP_NS)
}

/// The rows of a trace, read one at a time.
pub struct Rows<'a> {
    reader: csv::Reader<Take<Box<dyn Read + 'a>>>,
    header: Header,
    /// The next record and its line. One is read ahead, to know which is the last.
    next: Option<(StringRecord, u64)>,
    /// The number of cells of the row before: those that the report reads and are filled, and all.
    cells_before: Option<(usize, usize)>,
    pub note: Option<String>,
}

impl<'a> Rows<'a> {
    pub fn new(input: impl Read + 'a) -> Result<Self> {
        let input = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(input);
        let mut input = LineFeeds { input, is_after_return: false }.chain(&b"\n"[..]);
        let mut head = Vec::new();
        input.by_ref().take(MAX_ROW_BYTES).read_to_end(&mut head)?;
        let header = Header::find(&String::from_utf8_lossy(&head))?;

        let input: Box<dyn Read> = Box::new(Cursor::new(head).chain(input));
        let reader = csv_reader(input.take(0), header.delimiter);
        let mut rows = Self { reader, header, next: None, cells_before: None, note: None };
        while rows.read_record()?.is_some_and(|(record, _)| !rows.header.is_in(&record)) {}
        rows.next = rows.read_data()?;
        Ok(rows)
    }

    fn read_record(&mut self) -> Result<Option<(StringRecord, u64)>> {
        let (mut record, first_line) = (StringRecord::new(), self.reader.position().line());
        self.reader.get_mut().set_limit(2 * MAX_ROW_BYTES);
        let has_record = self.reader.read_record(&mut record)?;
        ensure!(self.reader.get_ref().limit() > 0, "line {first_line}: a row is longer than {MAX_ROW_BYTES} bytes");
        Ok(has_record.then(|| (record, self.reader.position().line() - 1)))
    }

    fn read_data(&mut self) -> Result<Option<(StringRecord, u64)>> {
        while let Some((record, line)) = self.read_record()? {
            // A comment needs the space after its `#`, because `#VALUE!` is a spreadsheet's error and must be reported.
            let is_comment = record.as_slice().starts_with("# ");
            if !is_comment && !self.header.is_in(&record) && filled(&self.header.cells(&record)) > 0 {
                return Ok(Some((record, line)));
            }
        }
        Ok(None)
    }

    fn read_row(&mut self) -> Result<Option<Row>> {
        let Some((record, line)) = self.next.take() else { return Ok(None) };
        self.next = self.read_data()?;
        let cells = self.header.cells(&record);
        let (row, counts) = (row(cells), (filled(&cells), record.len()));
        let is_damaged = |before: (usize, usize)| counts.0 < before.0 || counts.1 < before.1 || row.is_err();
        if self.cells_before.replace(counts).is_some_and(is_damaged) && self.next.is_none() {
            self.note = Some(format!("the last row, on line {line}, is not whole and was left out"));
            return Ok(None);
        }
        row.map(Some).with_context(|| format!("line {line}"))
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        self.read_row().transpose()
    }
}

/// Turns each kind of line end into `\n`, the only one that the `csv` crate counts.
struct LineFeeds<R> {
    input: R,
    is_after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let (count, mut kept) = (self.input.read(bytes)?, 0);
        for at in 0..count {
            let byte = bytes[at];
            let was_after_return = mem::replace(&mut self.is_after_return, byte == b'\r');
            bytes[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(was_after_return && byte == b'\n'));
        }
        if kept == 0 && count > 0 { self.read(bytes) } else { Ok(kept) }
    }
}

fn csv_reader<R: Read>(input: R, delimiter: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(input)
}

/// The layout of a trace: its delimiter, and the place in a row of each of the [`COLUMNS`].
struct Header {
    delimiter: u8,
    places: [Option<usize>; COLUMNS.len()],
}

impl Header {
    /// Finds the first row in `head` that names every required column, with any delimiter.
    fn find(head: &str) -> Result<Self> {
        ensure!(!head.trim().is_empty(), "not a trace: it is empty, with no column {}", COLUMNS[0]);
        ensure!(!head.contains('\0'), "not a trace: {}", text::HAS_ZERO_BYTES);
        let candidates = b",;\t|".iter().flat_map(|&delimiter| {
            csv_reader(head.as_bytes(), delimiter).into_records().map_while(Result::ok).map(move |record| Self {
                delimiter,
                places: COLUMNS.map(|name| record.iter().position(|cell| is_name(cell, name))),
            })
        });
        match candidates.min_by_key(|header| header.missing().len()) {
            Some(header) if header.missing().is_empty() => Ok(header),
            Some(header) => bail!("not a trace: no column {}", header.missing().join(", ")),
            None => bail!("not a trace: no column {}", COLUMNS[..REQUIRED].join(", ")),
        }
    }

    fn missing(&self) -> Vec<&'static str> {
        (0..REQUIRED).filter(|&nth| self.places[nth].is_none()).map(|nth| COLUMNS[nth]).collect()
    }

    fn is_in(&self, record: &StringRecord) -> bool {
        self.places[0].and_then(|at| record.get(at)).is_some_and(|cell| is_name(cell, COLUMNS[0]))
    }

    fn cells<'a>(&self, record: &'a StringRecord) -> Cells<'a> {
        let text = |nth: usize| self.places[nth].and_then(|at| record.get(at)).unwrap_or("").trim();
        std::array::from_fn(|nth| Cell { column: COLUMNS[nth], text: text(nth) })
    }
}

/// Returns whether a header cell names the column `name`, ignoring case and punctuation.
fn is_name(cell: &str, name: &str) -> bool {
    let letters = |text: &'_ str| text.replace(|c: char| !c.is_alphanumeric(), "");
    !cell.starts_with(|c: char| c.is_ascii_digit()) && letters(cell).eq_ignore_ascii_case(&letters(name))
}

type Cells<'a> = [Cell<'a>; COLUMNS.len()];

fn filled(cells: &Cells) -> usize {
    cells.iter().filter(|cell| !cell.text.is_empty()).count()
}

fn row(cells: Cells) -> Result<Row> {
    let [time_ns, frame_num, draw_frame, update_us, draw_us, wait_us, updates, dropped_frames, period_ns, ..] = cells;
    let [.., timer_frames, timer_hundredths, server_sync, frame_speed, lead, fps_chase, speed_testing] = cells;
    Ok(Row {
        time_ns: time_ns.count()?,
        time_step_ns: number::last_digit_value(time_ns.text),
        frame_num: frame_num.count()?,
        draw_frame: draw_frame.flag()?,
        update_us: update_us.count()?,
        draw_us: draw_us.count()?,
        wait_us: wait_us.count()?,
        updates: updates.unless_empty(Cell::count)?,
        dropped_frames: dropped_frames.unless_empty(Cell::count)?.unwrap_or(0.0),
        period_ns: period_ns.unless_empty(Cell::count)?,
        timer: timer_frames.unless_empty(Cell::count)?.zip(timer_hundredths.unless_empty(Cell::count)?),
        server_sync: server_sync.unless_empty(Cell::signed)?,
        frame_speed: frame_speed.rate(limits::frame_speeds()),
        server_lead_frames: lead.unless_empty(Cell::count)?,
        fps_chase: fps_chase.rate(1.25..=10_000.0),
        speed_testing: speed_testing.unless_empty(Cell::flag)?.unwrap_or(false),
    })
}

#[derive(Clone, Copy)]
struct Cell<'a> {
    column: &'static str,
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
        value.with_context(|| format!("{} is \"{}\": expected {expected}", self.column, text::plain(self.text, 24)))
    }
}
