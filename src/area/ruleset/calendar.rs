//! A game's calendar, which makes a date of the days that have passed.

use serde::Deserialize;

use crate::area::native::Fields;
use crate::rules::{Clock, unknown_name};
use crate::text::fill_with;

/// What the template of a date may name.
const PARTS: [&str; 5] = ["day", "nth", "weekday", "month", "year"];
const LONGEST_CYCLE: u32 = 10_000;

#[derive(Debug, Clone, Default)]
pub struct Calendar {
    pub days_a_month: u32,
    pub months_a_year: u32,
    /// With no names, a month goes by its number.
    pub months: Vec<String>,
    pub weekdays: Vec<String>,
    first_year: u32,
    /// How `time` words a date.
    template: String,
}

/// One day of the calendar. All its numbers count from 1.
#[derive(Debug, Clone, Copy)]
pub struct Date {
    pub day: u64,
    pub month: u64,
    pub year: u64,
}

impl Calendar {
    pub fn date(&self, clock: Clock) -> Date {
        let days_a_month = u64::from(self.days_a_month.max(1));
        let months_a_year = u64::from(self.months_a_year.max(1));
        let months = clock.days / days_a_month;
        Date {
            day: clock.days % days_a_month + 1,
            month: months % months_a_year + 1,
            year: months / months_a_year + u64::from(self.first_year),
        }
    }

    /// The date as it follows "It is noon, ".
    pub fn in_words(&self, clock: Clock) -> String {
        let date = self.date(clock);
        fill_with(&self.template, |part| match part {
            "day" => Some(date.day.to_string()),
            "nth" => Some(ordinal(date.day)),
            "weekday" => self.weekdays.get(clock.days as usize % self.weekdays.len().max(1)).cloned(),
            "month" => Some(self.months.get(date.month as usize - 1).cloned().unwrap_or(date.month.to_string())),
            "year" => Some(date.year.to_string()),
            _ => None,
        })
    }
}

fn ordinal(number: u64) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// The game's calendar. A day always has 24 hours.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CalendarSpec {
    /// The days in a month; 35 by default.
    days_a_month: Option<u32>,
    /// The months in a year, if they have no names; 17 by default.
    months_a_year: Option<u32>,
    /// The months' names. A `[calendar]` without them numbers its months.
    months: Vec<String>,
    /// The weekdays' names.
    weekdays: Vec<String>,
    /// The year in which the game begins; 1 by default.
    first_year: Option<u32>,
    /// What follows "It is noon, ". It may name `{day}`, `{nth}`, `{weekday}`, `{month}` and `{year}`.
    date: Option<String>,
}

/// Lays the `[calendar]` of one file over the one so far.
pub(super) fn apply(spec: CalendarSpec, calendar: &mut Calendar, fields: &mut Fields) {
    if let Some(days) = spec.days_a_month {
        calendar.days_a_month = fields.within("calendar.days_a_month", days, 1..=LONGEST_CYCLE);
    }
    if let Some(months) = spec.months_a_year {
        calendar.months_a_year = fields.within("calendar.months_a_year", months, 1..=LONGEST_CYCLE);
    }
    if !spec.months.is_empty() {
        let count = fields.within("calendar.months", spec.months.len(), 1..=LONGEST_CYCLE as usize) as u32;
        if spec.months_a_year.is_some_and(|months| months != count) {
            fields.invalid("calendar.months_a_year", format_args!("'months' names {count}; remove this key"));
        }
        calendar.months_a_year = count;
    }
    calendar.months = spec.months;
    calendar.weekdays = spec.weekdays;
    calendar.first_year = spec.first_year.unwrap_or(calendar.first_year);
    calendar.template = match spec.date {
        Some(template) => checked_template(template, calendar, fields),
        None => usual_template(calendar),
    };
}

fn usual_template(calendar: &Calendar) -> String {
    let weekday = if calendar.weekdays.is_empty() { "" } else { "{weekday}, " };
    let month = if calendar.months.is_empty() { "month {month}" } else { "{month}" };
    format!("on {weekday}day {{day}} of {month} in the year {{year}}")
}

fn checked_template(template: String, calendar: &Calendar, fields: &mut Fields) -> String {
    fill_with(&template, |part| {
        if !PARTS.contains(&part) {
            fields.invalid("calendar.date", unknown_name("part of a date", part, &PARTS));
        } else if part == "weekday" && calendar.weekdays.is_empty() {
            fields.invalid("calendar.date", "it names {weekday}, so the calendar needs 'weekdays'");
        }
        None
    });
    fields.text("calendar.date", Some(template))
}
