//! Dice such as `2d6+1`: reading, writing and rolling them.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::character::complete::{char, i64, one_of, space0, u32};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{delimited, preceded};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::Random;

/// `count` dice of `sides` sides, plus `bonus`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    count: u32,
    sides: u32,
    bonus: i32,
}

impl Dice {
    const MAX_COUNT: u32 = 10_000;
    pub const MAX_TOTAL: i64 = 100_000_000;

    pub const fn new(count: u32, sides: u32, bonus: i32) -> Dice {
        Dice { count, sides, bonus }
    }

    /// Like `new`, for numbers that people wrote. It refuses dice that would be slow to roll or could overflow.
    pub fn checked(count: i64, sides: i64, bonus: i64) -> Result<Dice, String> {
        let most = count.saturating_mul(sides).saturating_add(bonus.saturating_abs());
        let count_fits = (0..=i64::from(Dice::MAX_COUNT)).contains(&count);
        let sides_fit = (0..=Dice::MAX_TOTAL).contains(&sides);
        if !count_fits || !sides_fit || most > Dice::MAX_TOTAL {
            return Err(format!(
                "the dice {count}d{sides}{bonus:+} are out of range: 0 to {} dice, and {} at most in all",
                Dice::MAX_COUNT,
                Dice::MAX_TOTAL
            ));
        }
        Ok(Dice::new(count as u32, sides as u32, bonus as i32))
    }

    pub fn plus(self, more: i32) -> Dice {
        Dice { bonus: self.bonus.saturating_add(more), ..self }
    }

    pub fn count(self) -> u32 {
        self.count
    }

    pub fn sides(self) -> u32 {
        self.sides
    }

    pub fn bonus(self) -> i32 {
        self.bonus
    }

    /// Dice of much the same shape, whose mean is about so many times as large, and at least 1.
    pub fn times(self, factor: f64) -> Dice {
        let mean = (self.average() * factor).clamp(1.0, Dice::MAX_TOTAL as f64 / 4.0);
        if (mean - self.average()).abs() < 0.25 {
            return self;
        }
        let count = if self.sides == 0 { 0 } else { self.count.min(mean as u32) };
        let bonus_share = (f64::from(self.bonus) / self.average().max(1.0)).clamp(0.0, 1.0);
        let rolled = mean * (1.0 - bonus_share);
        let sides = (2.0 * rolled / f64::from(count.max(1)) - 1.0).round().max(1.0) as u32;
        let dice = Dice::new(count, sides, 0);
        dice.plus((mean - dice.average()).round() as i32)
    }

    /// The standard deviation of a roll.
    pub fn spread(self) -> f64 {
        let sides = f64::from(self.sides.max(1));
        (f64::from(self.count) * (sides * sides - 1.0) / 12.0).sqrt()
    }

    pub fn roll(self, random: &mut Random) -> i32 {
        let rolled: u32 = match self.sides {
            0 => 0,
            sides => (0..self.count).map(|_| random.random_range(1..=sides)).sum(),
        };
        rolled as i32 + self.bonus
    }

    pub fn average(self) -> f64 {
        let die = if self.sides == 0 { 0.0 } else { f64::from(self.sides + 1) / 2.0 };
        f64::from(self.count) * die + f64::from(self.bonus)
    }
}

impl FromStr for Dice {
    type Err = String;

    /// `2d6`, `2D6 + 1`, `1d4-2`, Circle's `1d4+-2`, or a plain number.
    fn from_str(text: &str) -> Result<Dice, String> {
        let sign = delimited(space0, one_of("+-"), space0);
        let bonus = (sign, opt(char('-')), u32).map(|(sign, minus, amount)| {
            // Two minus signs cancel out.
            let is_negative = (sign == '-') != minus.is_some();
            if is_negative { -i64::from(amount) } else { i64::from(amount) }
        });
        let sides = preceded(one_of("dD"), i64);
        let rolled = (i64, sides, opt(bonus)).map(|(count, sides, bonus)| (count, sides, bonus.unwrap_or(0)));
        let fixed = i64.map(|amount| (0, 0, amount));
        let parsed: nom::IResult<_, _, ()> = all_consuming(rolled.or(fixed)).parse(text.trim());
        let Ok((_, (count, sides, bonus))) = parsed else {
            return Err(format!("'{text}' is not dice; write them like 2d6+1"));
        };
        Dice::checked(count, sides, bonus)
    }
}

impl TryFrom<String> for Dice {
    type Error = String;

    fn try_from(text: String) -> Result<Dice, String> {
        text.parse()
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> String {
        dice.to_string()
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        if self.bonus != 0 { write!(f, "{:+}", self.bonus) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_read_as_people_write_them() {
        for (text, average) in [("2d6", 7.0), ("2D6 + 1", 8.0), ("1d4-2", 0.5), ("1d4+-2", 0.5), ("0d0+30", 30.0)] {
            assert_eq!(text.parse::<Dice>().map(Dice::average), Ok(average), "{text}");
        }
        for text in ["", "d6", "2d", "-1d6", "1d-6", "99999d1", "9999d999999", "0d99999999999", "1d6+99999999999"] {
            assert!(text.parse::<Dice>().is_err(), "{text}");
        }
    }
}
