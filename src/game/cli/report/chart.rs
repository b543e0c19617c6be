//! Stacked panels on one time axis, as SVG. Its size is bounded, however many points go in.

/// How every chart begins. Its width is part of that, which tells a chart from other drawings.
pub const OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="900" "#;

// Pixels.
const LEFT: f64 = 76.0;
const PLOT_WIDTH: f64 = 800.0;
const WIDTH: f64 = 900.0;
const TOP: f64 = 72.0;
const PLOT_HEIGHT: f64 = 140.0;
const PANEL_HEIGHT: f64 = PLOT_HEIGHT + 58.0;
/// Kept clear at a panel's top and bottom. Marks stand in the upper one.
const INSET: f64 = 12.0;
/// About the width of a character.
const CHAR_WIDTH: f64 = 6.8;

/// A series keeps only its lowest and highest point in each of this many slices of the time axis.
const BUCKETS: usize = 400;
/// A logarithmic axis shows anything less as this.
const LOG_FLOOR: f64 = 0.001;

pub struct Chart {
    pub title: String,
    /// The length of the time axis. Above 0.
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
    /// Linear, with ticks at whole numbers only.
    Whole,
    Log,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Line,
    Dashed,
    /// With a pale bar where a bucket's two dots stand for many between them.
    Dots,
    /// Moments with no value, along the panel's top.
    Marks,
}

pub struct Series {
    label: &'static str,
    colour: &'static str,
    style: Style,
    seconds: f64,
    buckets: Vec<Option<Bucket>>,
    pen_down: bool,
}

#[derive(Clone, Copy)]
struct Bucket {
    lowest: Sample,
    highest: Sample,
    /// A line comes in from the bucket before.
    joined: bool,
    count: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct Sample {
    at_s: f64,
    value: f64,
}

impl Series {
    /// An empty series for a chart of this many seconds.
    pub fn new(label: &'static str, colour: &'static str, style: Style, seconds: f64) -> Self {
        Self { label, colour, style, seconds, buckets: vec![None; BUCKETS], pen_down: false }
    }

    /// Adds a point that is no earlier than the last.
    pub fn add(&mut self, at_s: f64, value: f64) {
        let point = Sample { at_s, value };
        let index = ((at_s / self.seconds * BUCKETS as f64) as usize).min(BUCKETS - 1);
        let bucket = self.buckets[index].get_or_insert(Bucket {
            lowest: point,
            highest: point,
            joined: self.pen_down,
            count: 0,
        });
        bucket.count += 1;
        if value < bucket.lowest.value {
            bucket.lowest = point;
        } else if value >= bucket.highest.value {
            bucket.highest = point;
        }
        self.pen_down = true;
    }

    /// No line leads to the next point.
    pub fn lift_pen(&mut self) {
        self.pen_down = false;
    }

    /// The points kept, in order of time, each with whether a line leads to it.
    fn points(&self) -> impl Iterator<Item = (Sample, bool)> {
        self.buckets.iter().flatten().flat_map(|&Bucket { lowest, highest, joined, .. }| {
            let (first, second) = if lowest.at_s <= highest.at_s { (lowest, highest) } else { (highest, lowest) };
            [(first, joined), (second, true)].into_iter().take(if first == second { 1 } else { 2 })
        })
    }

    fn draw(&self, top: f64, axis: &Axis) -> String {
        let step = |(point, joined): (Sample, bool)| {
            let (x, y) = (x_at(point.at_s, self.seconds), top + axis.y(point.value));
            match self.style {
                Style::Marks => format!("M{x:.1} {}v7", top + 2.0),
                Style::Line | Style::Dashed if joined => format!("L{x:.1} {y:.1}"),
                // A stroke of no length shows as its round ends.
                _ => format!("M{x:.1} {y:.1}h0"),
            }
        };
        let bars = if self.style == Style::Dots { self.bars(top, axis) } else { String::new() };
        bars + &self.stroke(&self.points().map(step).collect::<String>())
    }

    fn bars(&self, top: f64, axis: &Axis) -> String {
        let bar = |Bucket { lowest, highest, .. }: &Bucket| {
            let x = x_at(highest.at_s, self.seconds);
            format!("M{x:.1} {:.1}V{:.1}", top + axis.y(lowest.value), top + axis.y(highest.value))
        };
        let path: String = self.buckets.iter().flatten().filter(|bucket| bucket.count > 2).map(bar).collect();
        format!("<path d=\"{path}\" stroke=\"{}\" stroke-width=\"3\" opacity=\"0.2\"/>\n", self.colour)
    }

    /// A sample of the style and then the label, from `x` on.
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
    pub fn svg(&self) -> String {
        let top_of = |index: usize| TOP + PANEL_HEIGHT * index as f64;
        let height = top_of(self.panels.len()) - 6.0;
        let mut svg = format!(
            "{OPENING}height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n\
             <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
            escape(&self.title)
        );
        svg += &text(LEFT, 28.0, r#"font-size="16" font-weight="bold""#, &self.title);
        for (index, panel) in self.panels.iter().enumerate() {
            svg += &self.time_axis(top_of(index));
            svg += &panel.draw(top_of(index));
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
    fn draw(&self, top: f64) -> String {
        let mut svg = text(LEFT, top - 10.0, r#"font-size="13" font-weight="bold""#, self.title);
        let with_values = self.series.iter().filter(|series| series.style != Style::Marks);
        match Axis::fit(self.scale, with_values.flat_map(Series::points).map(|(point, _)| point.value)) {
            Some(axis) => {
                svg += &axis.draw(top, self.unit);
                let mut x = LEFT + PLOT_WIDTH + 12.0 - self.series.iter().map(Series::legend_width).sum::<f64>();
                for series in &self.series {
                    svg += &series.draw(top, &axis);
                    svg += &series.legend(x, top - 14.0);
                    x += series.legend_width();
                }
            }
            None => {
                svg += &text(LEFT + PLOT_WIDTH / 2.0, top + PLOT_HEIGHT / 2.0, CENTRED, "not measured in this trace")
            }
        }
        svg + &format!("<path d=\"M{LEFT} {top}h{PLOT_WIDTH}v{PLOT_HEIGHT}H{LEFT}z\" fill=\"none\" stroke=\"#888\"/>\n")
    }
}

/// A vertical axis, from tick `first` to tick `last`. On a logarithmic one `step` is in powers of ten.
struct Axis {
    scale: Scale,
    step: f64,
    first: f64,
    last: f64,
}

impl Axis {
    /// Round ticks that take in every value, and 0 on a linear scale. `None` if there are no values.
    fn fit(scale: Scale, values: impl Iterator<Item = f64>) -> Option<Self> {
        let places = values.map(|value| scale.place(value)).map(|place| (place, place));
        let (low, high) = places.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let (low, high) = if scale == Scale::Log { (low, high) } else { (low.min(0.0), high.max(0.0)) };
        let least_step = if scale == Scale::Linear { 0.001 } else { 1.0 };
        let step = round_step(((high - low) / 7.0).max(least_step));
        let first = (low / step).floor();
        Some(Self { scale, step, first, last: (high / step).ceil().max(first + 1.0) })
    }

    /// Pixels below the panel's top.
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
    /// Where a value stands: on a logarithmic scale, in powers of ten above the floor.
    fn place(self, value: f64) -> f64 {
        if self == Self::Log { (value / LOG_FLOOR).max(1.0).log10() } else { value }
    }
}

fn x_at(at_s: f64, seconds: f64) -> f64 {
    LEFT + PLOT_WIDTH * at_s / seconds
}

/// The least of 1, 2 or 5 times a power of ten that reaches `least`.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least).unwrap_or(10.0)
}

/// A tick's number, without the noise in a float's last digits.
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
        let mut series = Series::new("", "", Style::Line, 100_000.0);
        for n in 0..100_000 {
            series.add(
                n.into(),
                [(12_345, 99.0), (12_346, -99.0)].iter().find(|odd| odd.0 == n).map_or(1.0, |odd| odd.1),
            );
        }
        let values: Vec<f64> = series.points().map(|(point, _)| point.value).collect();
        assert!(values.len() <= 2 * BUCKETS && values.contains(&99.0) && values.contains(&-99.0));
    }
}
