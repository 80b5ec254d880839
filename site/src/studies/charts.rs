//! A comparison's results, laid out for SVG.
//!
//! A chart carries its own colours and fonts as attributes, so that it also stands alone as a file.
//! In a page, the style sheet overrides them.

use askama::Template;

use quinal_archive::games::{Comparison, Interval, Results};
use quinal_web::WebError;

pub const WIDTH: f64 = 480.0;
/// Where the plot begins and ends.
const LEFT: f64 = 150.0;
const RIGHT: f64 = 458.0;
const ROW: f64 = 19.0;
/// The row of one arm's lengths, and the tallest bar in it.
const TALL_ROW: f64 = 52.0;
const BAR: f64 = 32.0;
const BINS: f64 = 40.0;
/// How many characters fit beside the plot, and across the whole chart in small type.
const LABEL_LENGTH: usize = 19;
const NOTE_LENGTH: usize = 76;

pub struct Chart {
    /// Its name in an address.
    pub name: String,
    pub title: String,
    pub caption: String,
    pub height: f64,
    /// The SVG elements within it.
    pub body: String,
}

#[derive(Template)]
#[template(path = "parts/chart.html")]
struct Frame<'a> {
    chart: &'a Chart,
    /// Only a file has the lines that say what it shows.
    notes: Option<Vec<String>>,
    top: f64,
    height: f64,
}

/// Rows of estimates with their intervals, along one axis.
#[derive(Template)]
#[template(path = "parts/intervals.html")]
struct Plot {
    axis: Axis,
    headings: Vec<(f64, String)>,
    marks: Vec<Mark>,
    bottom: f64,
}

struct Axis {
    name: &'static str,
    low: f64,
    high: f64,
    step: f64,
    unit: &'static str,
}

struct Mark {
    label: String,
    title: String,
    y: f64,
    /// The low end, the estimate and the high end.
    x: [f64; 3],
    /// The path of a histogram that stands above it, if any.
    bars: String,
}

pub fn letter(arm: usize) -> char {
    char::from(b'A' + arm as u8)
}

/// A round step that cuts a span into at most `parts`.
fn round_step(span: f64, parts: f64) -> f64 {
    let magnitude = 10_f64.powf((span / parts).log10().floor());
    let fits = |step: &f64| span / step <= parts;
    [1.0, 2.0, 5.0]
        .map(|digit| digit * magnitude)
        .into_iter()
        .find(fits)
        .unwrap_or(10.0 * magnitude)
}

pub fn tenths(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

fn in_hundredths(interval: Interval) -> [f64; 3] {
    [interval.low, interval.estimate, interval.high].map(|part| 100.0 * part)
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < NOTE_LENGTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

impl Axis {
    /// One that covers the values, and at least five units, in whole steps.
    fn over(name: &'static str, unit: &'static str, values: &[f64]) -> Self {
        let low = values.iter().copied().fold(f64::MAX, f64::min);
        let high = values.iter().copied().fold(low + 1.0, f64::max);
        let step = round_step((high - low).max(5.0), 5.0);
        Self {
            name,
            low: (low / step).floor() * step,
            high: (high / step).ceil() * step,
            step,
            unit,
        }
    }

    fn x(&self, value: f64) -> f64 {
        let along = (value - self.low) / (self.high - self.low);
        tenths(LEFT + (RIGHT - LEFT) * along.clamp(0.0, 1.0))
    }

    /// Where each is, its label, and whether it is zero.
    fn ticks(&self) -> Vec<(f64, String, bool)> {
        let steps = (self.low / self.step).round() as i64..=(self.high / self.step).round() as i64;
        let tick = |nth| {
            let value = nth as f64 * self.step;
            (self.x(value), format!("{value}{}", self.unit), nth == 0)
        };
        steps.map(tick).collect()
    }
}

impl Plot {
    fn new(axis: Axis) -> Self {
        Self {
            axis,
            headings: Vec::new(),
            marks: Vec::new(),
            bottom: 4.0,
        }
    }

    fn add(&mut self, nth: usize, arm: &Results, figure: &str, values: [f64; 3], bars: String) {
        let mut label: String = arm.label.chars().take(LABEL_LENGTH).collect();
        if label != arm.label {
            label.pop();
            label.push('…');
        }
        self.bottom += ROW;
        self.marks.push(Mark {
            label: format!("{} {label}", letter(nth)),
            title: format!("{}: {figure}", arm.label),
            y: self.bottom - ROW / 2.0,
            x: values.map(|value| self.axis.x(value)),
            bars,
        });
    }

    fn into_chart(self, name: &str, title: &str, caption: &str) -> Result<Chart, WebError> {
        Ok(Chart {
            name: name.to_owned(),
            title: title.to_owned(),
            caption: caption.to_owned(),
            height: self.bottom + 40.0,
            body: self.render()?,
        })
    }
}

impl Chart {
    /// Those that set the arms side by side.
    pub fn all(comparison: &Comparison) -> Result<Vec<Self>, WebError> {
        let mut charts = vec![outcomes(comparison)?, lengths(comparison)?];
        charts.extend(advantage(comparison)?);
        Ok(charts)
    }

    /// An `<svg>` element for a page.
    pub fn element(&self) -> askama::Result<String> {
        let frame = Frame {
            chart: self,
            notes: None,
            top: 0.0,
            height: self.height,
        };
        frame.render()
    }

    /// An SVG file, which also says what was played.
    pub fn file(&self, comparison: &Comparison) -> askama::Result<String> {
        let (games, settings) = (comparison.games, comparison.settings());
        let mut notes = wrapped(&self.caption);
        notes.extend(wrapped(&format!("Quinal: {games} games each, {settings}.")));
        for (nth, arm) in comparison.arms.iter().enumerate() {
            let key = format!("{}: {}, rules {}", letter(nth), arm.arm, arm.rules);
            notes.extend(wrapped(&key));
        }
        let top = 36.0;
        let frame = Frame {
            chart: self,
            height: top + self.height + 14.0 * (notes.len() + 1) as f64,
            notes: Some(notes),
            top,
        };
        frame.render()
    }
}

fn outcomes(comparison: &Comparison) -> Result<Chart, WebError> {
    let mut rows = Vec::new();
    for (nth, arm) in comparison.arms.iter().enumerate() {
        let outcomes = arm.outcomes().into_iter();
        rows.extend(outcomes.map(|(outcome, share, _)| (outcome, nth, share)));
    }
    rows.sort_by_key(|(outcome, nth, _)| (!outcome.starts_with("Player"), outcome.clone(), *nth));
    let mut groups: Vec<_> = rows.chunk_by(|a, b| a.0 == b.0).collect();
    groups.retain(|group| {
        group[0].0.starts_with("Player") || group.iter().any(|row| row.2.count > 0)
    });
    let shown = groups.iter().copied().flatten();
    let values: Vec<_> = shown
        .flat_map(|row| in_hundredths(row.2.interval))
        .collect();
    let mut plot = Plot::new(Axis::over("Share of the games", "%", &values));
    for group in groups {
        plot.bottom += 1.3 * ROW;
        plot.headings
            .push((tenths(plot.bottom - ROW / 2.0), group[0].0.clone()));
        plot.bottom = plot.bottom.round();
        for (_, nth, share) in group {
            let (figure, values) = (share.interval.in_percent(), in_hundredths(share.interval));
            plot.add(*nth, &comparison.arms[*nth], &figure, values, String::new());
        }
    }
    let caption = "The share of games with each outcome, and its 95% interval.";
    plot.into_chart("outcomes", "Outcomes", caption)
}

fn advantage(comparison: &Comparison) -> Result<Option<Chart>, WebError> {
    let arms = comparison.arms.iter().enumerate();
    let leads: Vec<_> = arms
        .filter_map(|(nth, arm)| Some((nth, arm, arm.first_player_advantage?)))
        .collect();
    if leads.is_empty() {
        return Ok(None);
    }
    let values = leads.iter().flat_map(|(.., lead)| in_hundredths(*lead));
    let values: Vec<_> = values.chain([0.0]).collect();
    let mut plot = Plot::new(Axis::over("Percentage points", "", &values));
    for (nth, arm, lead) in leads {
        plot.add(
            nth,
            arm,
            &lead.in_points(),
            in_hundredths(lead),
            String::new(),
        );
    }
    let caption = "The wins of the player who begins, less those of an opponent, with the 95% \
                   interval. Where the sides or their players are unequal, that counts here too.";
    plot.into_chart("advantage", "The first player’s advantage", caption)
        .map(Some)
}

fn lengths(comparison: &Comparison) -> Result<Chart, WebError> {
    // The longest game in a hundred would otherwise squeeze all the others into a corner.
    let nearly_longest = |arm: &Results| {
        let mut passed = 0;
        let found = arm.lengths.iter().find(|length| {
            passed += length.games;
            100 * passed >= 99 * comparison.games
        });
        found
            .map_or(0.0, |length| length.turns as f64)
            .max(arm.mean_turns)
    };
    let values: Vec<_> = comparison
        .arms
        .iter()
        .map(nearly_longest)
        .chain([0.0])
        .collect();
    let mut plot = Plot::new(Axis::over("Turns", "", &values));
    let bin = round_step(plot.axis.high, BINS).max(1.0);
    for (nth, arm) in comparison.arms.iter().enumerate() {
        let mut counts = vec![0; (plot.axis.high / bin).ceil() as usize];
        for length in &arm.lengths {
            // A bar ends at its longest games, so those at a cap stand just before it.
            if let Some(count) = counts.get_mut(length.turns.saturating_sub(1) / bin as usize) {
                *count += length.games;
            }
        }
        plot.bottom += TALL_ROW - ROW;
        let (foot, most) = (plot.bottom + 3.0, counts.iter().copied().fold(1, u64::max));
        let mut bars = format!("M{LEFT} {foot}");
        for (ends, count) in (1..).zip(counts) {
            let y = tenths(foot - BAR * count as f64 / most as f64);
            bars += &format!("V{y}H{}", plot.axis.x(f64::from(ends) * bin));
        }
        let values = arm
            .mean_turns_interval
            .map_or([arm.mean_turns; 3], |turns| {
                [turns.low, turns.estimate, turns.high]
            });
        plot.add(
            nth,
            arm,
            &arm.mean_turns_in_words(),
            values,
            format!("{bars}V{foot}Z"),
        );
    }
    let caption = format!(
        "Games by their length, in steps of {bin}, and beneath them the mean with its 95% interval. \
         Each arm’s bars have their own scale. An unfinished game counts with the turns that it \
         had, and the longest game in a hundred may lie beyond the chart."
    );
    plot.into_chart("lengths", "Lengths", &caption)
}
