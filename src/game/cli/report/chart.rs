//! An SVG chart of stacked panels that share one time axis. The file's size is bounded, however many points are added.

/// Every chart's SVG begins with this text. It includes the width, so that a chart can be told from other SVG files.
pub const SVG_PREFIX: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="900" "#;

// The layout's lengths are in pixels.
const LEFT: f64 = 76.0;
const PLOT_WIDTH: f64 = 800.0;
const WIDTH: f64 = 900.0;
const TOP: f64 = 72.0;
const PLOT_HEIGHT: f64 = 140.0;
const PANEL_HEIGHT: f64 = PLOT_HEIGHT + 58.0;
/// This many pixels are kept clear of data at the top and the bottom of each graph in a chart. Ticks that stand for
/// events are drawn in the top margin.
const INSET: f64 = 12.0;
/// A character of the chart's text is about this many pixels wide.
const CHAR_WIDTH: f64 = 6.8;

/// A series keeps only its lowest and highest point in each slice of time, and has at most this many slices.
const BUCKETS: usize = 600;
/// A logarithmic axis starts at this value, and shows any smaller value as equal to it.
const LOG_FLOOR: f64 = 0.001;

pub struct Chart {
    pub title: String,
    /// This is the length of the chart's time axis in seconds, which must be above 0.
    pub seconds: f64,
    pub panels: Vec<Panel>,
}

pub struct Panel {
    pub title: &'static str,
    pub unit: &'static str,
    pub scale: Scale,
    pub series: Vec<Series>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Linear,
    /// The chart's axis is linear, with ticks at whole numbers only.
    Whole,
    Log,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Line,
    Dashed,
    /// Each point of the chart's data series is drawn as a dot. Where many points are too close in time to draw, a pale
    /// bar joins the lowest and the highest.
    Dots,
    /// Each point of the chart's data series is an event with no value, drawn as a short tick along the top of the
    /// graph.
    Marks,
}

/// A `Series` is one labelled set of points in a chart, thinned out so that its size is bounded.
pub struct Series {
    label: &'static str,
    colour: &'static str,
    style: Style,
    /// The length of a slice of time, which doubles whenever there are too many.
    bucket_s: f64,
    buckets: Vec<Bucket>,
    is_line_open: bool,
}

/// A `Bucket` sums up the points of a data series that fall in one slice of the time axis.
#[derive(Clone, Copy)]
struct Bucket {
    lowest: Sample,
    highest: Sample,
    /// This is true if the chart's line continues into this slice of the time axis from the previous point.
    joined: bool,
    count: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct Sample {
    at_s: f64,
    value: f64,
}

impl Series {
    pub fn new(label: &'static str, colour: &'static str, style: Style) -> Self {
        Self { label, colour, style, bucket_s: 0.001, buckets: Vec::new(), is_line_open: false }
    }

    /// Adds a point to the series at `at_s` seconds. Points must be added in order of time.
    pub fn add(&mut self, at_s: f64, value: f64) {
        while at_s >= self.bucket_s * BUCKETS as f64 {
            self.bucket_s *= 2.0;
            for bucket in std::mem::take(&mut self.buckets) {
                self.push(bucket);
            }
        }
        let point = Sample { at_s, value };
        self.push(Bucket { lowest: point, highest: point, joined: self.is_line_open, count: 1 });
        self.is_line_open = true;
    }

    /// Adds a bucket, or merges it into the last one if they are in the same slice of time.
    fn push(&mut self, new: Bucket) {
        let slice = |bucket: &Bucket| (bucket.lowest.at_s / self.bucket_s) as usize;
        let Some(last) = self.buckets.last_mut().filter(|last| slice(last) == slice(&new)) else {
            return self.buckets.push(new);
        };
        last.count += new.count;
        if new.lowest.value < last.lowest.value {
            last.lowest = new.lowest;
        }
        if new.highest.value >= last.highest.value {
            last.highest = new.highest;
        }
    }

    /// Breaks the series' line, so that the next point added is not joined to the previous one.
    pub fn break_line(&mut self) {
        self.is_line_open = false;
    }

    /// Returns the points that the series has kept, in order of time, each with whether a line joins it to the previous
    /// one.
    fn points(&self) -> impl Iterator<Item = (Sample, bool)> {
        self.buckets.iter().flat_map(|&Bucket { lowest, highest, joined, .. }| {
            let (first, second) = if lowest.at_s <= highest.at_s { (lowest, highest) } else { (highest, lowest) };
            [(first, joined), (second, true)].into_iter().take(if first == second { 1 } else { 2 })
        })
    }

    fn draw(&self, top: f64, seconds: f64, axis: &Axis) -> String {
        let step = |(point, joined): (Sample, bool)| {
            let (x, y) = (x_at(point.at_s, seconds), top + axis.y(point.value));
            match self.style {
                Style::Marks => format!("M{x:.1} {}v7", top + 2.0),
                Style::Line | Style::Dashed if joined => format!("L{x:.1} {y:.1}"),
                // A stroke of no length shows as its round ends.
                _ => format!("M{x:.1} {y:.1}h0"),
            }
        };
        let bars = if self.style == Style::Dots { self.bars(top, seconds, axis) } else { String::new() };
        bars + &self.stroke(&self.points().map(step).collect::<String>())
    }

    fn bars(&self, top: f64, seconds: f64, axis: &Axis) -> String {
        let bar = |Bucket { lowest, highest, .. }: &Bucket| {
            let x = x_at(highest.at_s, seconds);
            format!("M{x:.1} {:.1}V{:.1}", top + axis.y(lowest.value), top + axis.y(highest.value))
        };
        let path: String = self.buckets.iter().filter(|bucket| bucket.count > 2).map(bar).collect();
        format!("<path d=\"{path}\" stroke=\"{}\" stroke-width=\"3\" opacity=\"0.2\"/>\n", self.colour)
    }

    /// Returns the SVG of this series' entry in the legend, starting at (x, y): a sample of its style, and then its
    /// label.
    fn legend(&self, x: f64, y: f64) -> String {
        let sample = match self.style {
            Style::Line | Style::Dashed => format!("M{x:.1} {y}h18"),
            Style::Dots => format!("M{x:.1} {y}m4 0h0m6 0h0m6 0h0"),
            Style::Marks => format!("M{x:.1} {y}m15 -4v8"),
        };
        self.stroke(&sample) + &text(x + 24.0, y + 4.0, "", self.label)
    }

    fn legend_width(&self) -> f64 {
        self.label.chars().count() as f64 * CHAR_WIDTH + 40.0
    }

    fn stroke(&self, path: &str) -> String {
        let pen = match self.style {
            Style::Line => r#"stroke-width="1.2" stroke-linecap="round" stroke-linejoin="round""#,
            Style::Dashed => r#"stroke-width="1.2" stroke-dasharray="7 4""#,
            Style::Dots => r#"stroke-width="3" stroke-linecap="round""#,
            Style::Marks => r#"stroke-width="2.2""#,
        };
        format!("<path d=\"{path}\" fill=\"none\" stroke=\"{}\" {pen}/>\n", self.colour)
    }
}

impl Chart {
    /// Panels with nothing to show are left out.
    pub fn svg(&self) -> String {
        let panels: Vec<_> = self.panels.iter().filter_map(|panel| Some((panel, panel.axis()?))).collect();
        let top_of = |index: usize| TOP + PANEL_HEIGHT * index as f64;
        let height = top_of(panels.len()) - 6.0;
        let mut svg = format!(
            "{SVG_PREFIX}height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n\
             <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
            escape(&self.title)
        );
        svg += &text(LEFT, 28.0, r#"font-size="16" font-weight="bold""#, &self.title);
        for (index, (panel, axis)) in panels.iter().enumerate() {
            svg += &self.time_axis(top_of(index));
            svg += &panel.draw(top_of(index), self.seconds, axis);
        }
        svg + &text(LEFT + PLOT_WIDTH / 2.0, height - 14.0, CENTRED, "time since the first frame (s)") + "</svg>\n"
    }

    fn time_axis(&self, top: f64) -> String {
        let step = round_step(self.seconds / 12.0);
        let ticks = (0..=(self.seconds / step) as u32).map(|tick| f64::from(tick) * step);
        let draw = |at_s| {
            let x = x_at(at_s, self.seconds);
            grid_line(&format!("M{x:.1} {top}v{PLOT_HEIGHT}"))
                + &text(x, top + PLOT_HEIGHT + 16.0, CENTRED, &label(at_s))
        };
        ticks.map(draw).collect()
    }
}

impl Panel {
    fn axis(&self) -> Option<Axis> {
        let with_values = self.series.iter().filter(|series| series.style != Style::Marks);
        Axis::fit(self.scale, with_values.flat_map(Series::points).map(|(point, _)| point.value))
    }

    fn draw(&self, top: f64, seconds: f64, axis: &Axis) -> String {
        let mut svg = text(LEFT, top - 10.0, r#"font-size="13" font-weight="bold""#, self.title);
        svg += &axis.draw(top, self.unit);
        let mut x = LEFT + PLOT_WIDTH + 12.0 - self.series.iter().map(Series::legend_width).sum::<f64>();
        for series in &self.series {
            svg += &series.draw(top, seconds, axis);
            svg += &series.legend(x, top - 14.0);
            x += series.legend_width();
        }
        svg + &format!("<path d=\"M{LEFT} {top}h{PLOT_WIDTH}v{PLOT_HEIGHT}H{LEFT}z\" fill=\"none\" stroke=\"#888\"/>\n")
    }
}

/// An `Axis` is the vertical axis of a chart's panel. It runs from `first * step` to `last * step`, with a tick at
/// every step. On a logarithmic axis these numbers are logarithms: 0 is the lowest possible value, and 1 is ten times
/// that.
struct Axis {
    scale: Scale,
    step: f64,
    first: f64,
    last: f64,
}

impl Axis {
    /// Returns an axis with round ticks that covers all the `values`, and also 0 unless it is logarithmic. Returns
    /// `None` if there are no values.
    fn fit(scale: Scale, values: impl Iterator<Item = f64>) -> Option<Self> {
        let places = values.map(|value| scale.place(value)).map(|place| (place, place));
        let (low, high) = places.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let (low, high) = if scale == Scale::Log { (low, high) } else { (low.min(0.0), high.max(0.0)) };
        let min_step = if scale == Scale::Linear { 0.001 } else { 1.0 };
        let step = round_step(((high - low) / 7.0).max(min_step));
        let first = (low / step).floor();
        Some(Self { scale, step, first, last: (high / step).ceil().max(first + 1.0) })
    }

    /// Returns how many pixels below the top of its graph a value on this vertical axis is drawn.
    fn y(&self, value: f64) -> f64 {
        let fraction = (self.last - self.scale.place(value) / self.step) / (self.last - self.first);
        INSET + fraction * (PLOT_HEIGHT - 2.0 * INSET)
    }

    fn draw(&self, top: f64, unit: &str) -> String {
        let log = self.scale == Scale::Log;
        let unit = if log { format!("{unit} (log scale)") } else { unit.to_owned() };
        let turned = format!("{CENTRED} transform=\"translate(20 {}) rotate(-90)\"", top + PLOT_HEIGHT / 2.0);
        let mut svg = text(0.0, 0.0, &turned, &unit);
        for tick in self.first as i32..=self.last as i32 {
            let place = f64::from(tick) * self.step;
            let value = if log { LOG_FLOOR * 10_f64.powf(place) } else { place };
            let y = top + self.y(value);
            let at_most = if log && tick == 0 { "≤" } else { "" };
            svg += &grid_line(&format!("M{LEFT} {y:.1}h{PLOT_WIDTH}"));
            svg += &text(LEFT - 6.0, y + 4.0, r#"text-anchor="end""#, &format!("{at_most}{}", label(value)));
        }
        svg
    }
}

impl Scale {
    /// Returns a value's position along a chart's axis: the value itself on a linear scale, or on a logarithmic scale
    /// `log10(value / LOG_FLOOR)`, but at least 0.
    fn place(self, value: f64) -> f64 {
        if self == Self::Log { (value / LOG_FLOOR).max(1.0).log10() } else { value }
    }
}

fn x_at(at_s: f64, seconds: f64) -> f64 {
    LEFT + PLOT_WIDTH * at_s / seconds
}

/// Returns the smallest number that is at least `min` and is 1, 2 or 5 times a power of ten.
fn round_step(min: f64) -> f64 {
    let power = 10_f64.powf(min.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= min).unwrap_or(10.0)
}

/// Formats the number at an axis tick, without the rounding noise in a float's last digits.
fn label(value: f64) -> String {
    ((value * 1e6).round() / 1e6).to_string()
}

const CENTRED: &str = r#"text-anchor="middle""#;

fn grid_line(path: &str) -> String {
    format!("<path d=\"{path}\" stroke=\"#e4e4e4\"/>\n")
}

fn text(x: f64, y: f64, attributes: &str, content: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{}</text>\n", escape(content))
}

fn escape(content: &str) -> String {
    crate::game::files::text::plain(content, 200).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_text_stays_text() {
        let svg = Chart { title: "<b>&\x1B".into(), seconds: 1.0, panels: Vec::new() }.svg();
        assert!(svg.contains(">&lt;b&gt;&amp;<") && !svg.contains("<b>"));
    }

    #[test]
    fn long_series_is_bounded_and_keeps_its_extremes() {
        let mut series = Series::new("", "", Style::Line);
        for n in 0..100_000 {
            let outlier = [(12_345, 99.0), (12_346, -99.0)].into_iter().find(|outlier| outlier.0 == n);
            series.add(n.into(), outlier.map_or(1.0, |outlier| outlier.1));
        }
        let values: Vec<f64> = series.points().map(|(point, _)| point.value).collect();
        assert!(values.len() <= 2 * BUCKETS && values.contains(&99.0) && values.contains(&-99.0));
    }
}
