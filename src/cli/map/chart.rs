//! A figure against level, as an SVG: a band of what is allowed, a line, and a dot for each thing.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::text::words::escaped;

const SIZE: [f64; 2] = [360.0, 230.0];
/// The room for the axes: left, right, top and bottom.
const MARGINS: [f64; 4] = [52.0, 12.0, 12.0, 36.0];
/// A dot that is further out than this many times the height of the band is drawn at the edge.
const MOST_STRETCH: f64 = 2.0;

/// What the tables say of one level.
pub struct Curve {
    pub line: f64,
    pub allowed: RangeInclusive<f64>,
}

pub struct Dot {
    pub level: i32,
    pub value: f64,
    /// The id of its panel.
    pub target: String,
    pub label: String,
    pub has_finding: bool,
}

/// Turns levels and values into places in the picture.
struct Axes {
    levels: RangeInclusive<i32>,
    values: RangeInclusive<f64>,
    value_step: f64,
}

impl Axes {
    fn new(levels: RangeInclusive<i32>, low: f64, high: f64) -> Axes {
        let rough = ((high - low) / 5.0).max(1.0);
        let magnitude = 10_f64.powf(rough.log10().floor());
        let steps = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * magnitude);
        let value_step = steps.into_iter().find(|&step| step >= rough).unwrap_or(rough);
        let low = (low / value_step).floor() * value_step;
        let high = ((high / value_step).ceil() * value_step).max(low + value_step);
        Axes { levels, values: low..=high, value_step }
    }

    fn x(&self, level: f64) -> f64 {
        let share = (level - f64::from(*self.levels.start()) + 0.5) / self.levels.clone().count() as f64;
        MARGINS[0] + share * (SIZE[0] - MARGINS[0] - MARGINS[1])
    }

    fn y(&self, value: f64) -> f64 {
        let (low, high) = self.values.clone().into_inner();
        let share = (value.clamp(low, high) - low) / (high - low);
        SIZE[1] - MARGINS[3] - share * (SIZE[1] - MARGINS[2] - MARGINS[3])
    }

    /// The corners of a line that has a step for each level.
    fn steps(&self, values: impl Iterator<Item = f64>) -> Vec<String> {
        let corners = self
            .levels
            .clone()
            .zip(values)
            .flat_map(|(level, value)| [(f64::from(level) - 0.5, value), (f64::from(level) + 0.5, value)]);
        corners.map(|(level, value)| format!("{:.1},{:.1}", self.x(level), self.y(value))).collect()
    }

    fn grid(&self) -> String {
        let mut svg = String::new();
        let [left, right] = [MARGINS[0], SIZE[0] - MARGINS[1]];
        let mut value = *self.values.start();
        while value <= *self.values.end() {
            let y = self.y(value);
            svg += &format!(
                r#"<path class="grid" d="M{left} {y:.1}H{right}"/><text class="value" x="{}" y="{:.1}">{}</text>"#,
                left - 6.0,
                y + 4.0,
                value + 0.0
            );
            value += self.value_step;
        }
        let bottom = SIZE[1] - MARGINS[3];
        for level in self.levels.clone().step_by(self.levels.clone().count().div_ceil(12)) {
            svg += &format!(r#"<text x="{:.1}" y="{}">{level}</text>"#, self.x(level.into()), bottom + 15.0);
        }
        svg + &format!(r#"<text x="{}" y="{}">Level</text>"#, left.midpoint(right), bottom + 31.0)
    }

    fn figure(&self, title: &str, marks: &str) -> String {
        let [width, height] = SIZE;
        let title = escaped(title);
        format!(
            "<figure><figcaption>{title}</figcaption><svg class=\"chart\" viewBox=\"0 0 {width} {height}\" aria-hidden=\"true\">{}{marks}</svg></figure>\n",
            self.grid()
        )
    }
}

/// Dots against a curve. With no dots there is no chart.
pub fn against_curve(title: &str, dots: &[Dot], curve_at: impl Fn(i32) -> Curve) -> String {
    let levels = || dots.iter().map(|dot| dot.level);
    let (Some(lowest), Some(highest)) = (levels().min(), levels().max()) else { return String::new() };
    let levels = (lowest - 2).max(0)..=highest + 2;
    let curves: Vec<Curve> = levels.clone().map(curve_at).collect();
    let floor = curves.iter().map(|curve| *curve.allowed.start()).fold(0.0, f64::min);
    let ceiling = curves.iter().map(|curve| *curve.allowed.end()).fold(0.0, f64::max);
    let stretch = (ceiling - floor).max(3.0) * MOST_STRETCH;
    let low = dots.iter().map(|dot| dot.value).fold(floor, f64::min).max(floor - stretch);
    let high = dots.iter().map(|dot| dot.value).fold(ceiling, f64::max).min(ceiling + stretch);
    let axes = Axes::new(levels, low, high);

    let mut outline = axes.steps(curves.iter().map(|curve| *curve.allowed.end()));
    outline.extend(axes.steps(curves.iter().map(|curve| *curve.allowed.start())).into_iter().rev());
    let line = axes.steps(curves.iter().map(|curve| curve.line));
    let mut marks = format!(r#"<polygon points="{}"/><polyline points="{}"/>"#, outline.join(" "), line.join(" "));
    let mut crowds: HashMap<(i32, i64), i32> = HashMap::new();
    for dot in dots {
        let y = axes.y(dot.value);
        // Dots in one spot fan out to both sides, within their level.
        let before = crowds.entry((dot.level, (y / 4.0) as i64)).or_default();
        let aside = [0.0, 0.2, -0.2, 0.4, -0.4][*before as usize % 5];
        *before += 1;
        marks += &mark(dot, [axes.x(f64::from(dot.level) + aside), y], axes.values.contains(&dot.value));
    }
    axes.figure(title, &marks)
}

/// A finding is a shape as well as a colour. What is off the chart is hollow.
fn mark(dot: &Dot, [x, y]: [f64; 2], is_on_the_chart: bool) -> String {
    let shape = match (dot.has_finding, is_on_the_chart) {
        (false, true) => format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4"/>"#),
        (false, false) => format!(r#"<circle class="off" cx="{x:.1}" cy="{y:.1}" r="4"/>"#),
        (true, true) => format!(r#"<path class="found" d="M{x:.1} {y:.1}m0-6 6 6-6 6-6-6z"/>"#),
        (true, false) => format!(r#"<path class="found off" d="M{x:.1} {y:.1}m0-6 6 6-6 6-6-6z"/>"#),
    };
    // The tables below have the same links, for the keyboard.
    format!("<a href=\"#{}\" tabindex=\"-1\"><title>{}</title>{shape}</a>", dot.target, escaped(&dot.label))
}

/// A bar for each of some levels, which are in order.
pub fn bars(title: &str, values: &[(i32, f64)]) -> String {
    let (Some(&(lowest, _)), Some(&(highest, _))) = (values.first(), values.last()) else { return String::new() };
    let axes = Axes::new(lowest..=highest, 0.0, values.iter().map(|&(_, value)| value).fold(0.0, f64::max));
    let mut marks = String::new();
    for &(level, value) in values {
        let [left, right] = [-0.4, 0.4].map(|aside| axes.x(f64::from(level) + aside));
        let [top, bottom] = [value, 0.0].map(|height| axes.y(height));
        marks += &format!(r#"<path class="bar" d="M{left:.1} {bottom:.1}V{top:.1}H{right:.1}V{bottom:.1}z"/>"#);
    }
    axes.figure(title, &marks)
}
