//! What is usual at each level of one world.

use std::collections::BTreeMap;

use super::median;

/// A level is judged by at least so many mobiles, from as near to it as they can be found.
const SAMPLE: usize = 15;
/// The most that the trend moves from one level to the next. A top level that holds only bosses is then not taken for
/// the usual.
const STEEPEST: f64 = 0.14;

/// The running median of some logarithms, by level.
#[derive(Default)]
pub struct Trend(BTreeMap<i32, f64>);

impl Trend {
    pub fn fit(mut samples: Vec<(i32, f64)>) -> Trend {
        samples.sort_by_key(|&(level, _)| level);
        let mut levels: Vec<i32> = samples.iter().map(|&(level, _)| level).collect();
        let Some(&middle_level) = levels.get(levels.len() / 2) else { return Trend::default() };
        levels.dedup();
        let mut points: Vec<(i32, f64)> = levels.iter().map(|&level| (level, median_near(level, &samples))).collect();

        let middle = levels.partition_point(|&level| level < middle_level);
        for index in middle + 1..points.len() {
            points[index].1 = within_reach(points[index], points[index - 1]);
        }
        for index in (0..middle).rev() {
            points[index].1 = within_reach(points[index], points[index + 1]);
        }
        Trend(points.into_iter().collect())
    }

    /// It is 0 at a level that had no sample.
    pub fn at(&self, level: i32) -> f64 {
        self.0.get(&level).copied().unwrap_or(0.0)
    }
}

fn within_reach((level, value): (i32, f64), (other_level, other_value): (i32, f64)) -> f64 {
    let reach = STEEPEST * f64::from(level.abs_diff(other_level));
    value.clamp(other_value - reach, other_value + reach)
}

/// The samples are in order of level.
fn median_near(level: i32, samples: &[(i32, f64)]) -> f64 {
    let mut reach = 1;
    loop {
        let start = samples.partition_point(|&(other, _)| other < level - reach);
        let end = samples.partition_point(|&(other, _)| other <= level + reach);
        if end - start >= SAMPLE.min(samples.len()) {
            return median(samples[start..end].iter().map(|&(_, value)| value));
        }
        reach += 1 + reach / 8;
    }
}
