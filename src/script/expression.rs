//! Expressions. One is split at the leftmost use of its loosest operator, so `10 - 2 - 3` is 11, as scripts expect.

use std::cmp::Ordering;

use super::{Template, mask};

const MAX_DEPTH: u8 = 100;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Less,
    Greater,
    Contains,
    Minus,
    Plus,
    Over,
    Times,
    Not,
}

#[rustfmt::skip]
const LOOSEST_FIRST: [(&str, Operator); 14] = { use Operator::*; [
    ("||", Or), ("&&", And), ("==", Equal), ("!=", Unequal), ("<=", AtMost), (">=", AtLeast), ("<", Less), (">", Greater),
    ("/=", Contains), ("-", Minus), ("+", Plus), ("/", Over), ("*", Times), ("!", Not),
] };

#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Value(Template),
    Operation(Operator, Box<[Expression; 2]>),
}

/// Each character that is outside all brackets and quotes, and the closing bracket of each outermost pair.
fn outside(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut is_quoted) = (0usize, false);
    text.char_indices().filter(move |&(_, character)| {
        match character {
            '"' => is_quoted = !is_quoted,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && !is_quoted
    })
}

impl Expression {
    pub fn parse(text: &str) -> Expression {
        Expression::nested(text, 0)
    }

    fn nested(text: &str, depth: u8) -> Expression {
        let text = text.trim();
        let loosest_at = |(at, character): (usize, char)| {
            let is_here = |&(sign, operator): &(&str, Operator)| {
                text[at..].starts_with(sign) && (operator != Operator::Not || at == 0)
            };
            Some((character.is_ascii_punctuation().then(|| LOOSEST_FIRST.iter().position(is_here))??, at))
        };
        match (outside(text).filter_map(loosest_at).min(), text.strip_prefix('(')) {
            _ if depth >= MAX_DEPTH => Expression::Value(Template::parse(text)),
            (Some((index, at)), _) => {
                let (sign, operator) = LOOSEST_FIRST[index];
                Expression::Operation(
                    operator,
                    Box::new([&text[..at], &text[at + sign.len()..]].map(|side| Expression::nested(side, depth + 1))),
                )
            }
            (None, Some(inside)) => {
                Expression::nested(outside(text).next().map_or(inside, |(close, _)| &text[1..close]), depth + 1)
            }
            (None, None) => Expression::Value(Template::parse(text)),
        }
    }

    pub fn templates(&self) -> Vec<&Template> {
        match self {
            Expression::Value(template) => vec![template],
            Expression::Operation(_, sides) => sides.iter().flat_map(Expression::templates).collect(),
        }
    }
}

pub fn is_true(value: &str) -> bool {
    !mask::bare(value).trim_start().starts_with('0') && !value.trim().is_empty()
}

/// The number that it starts with, or 0.
pub fn integer(value: &str) -> i64 {
    let value = mask::bare(value);
    nom::character::complete::i64::<_, ()>(value.trim_start()).map_or(0, |(_, number)| number)
}

impl Operator {
    pub fn apply(self, left: &str, right: &str) -> String {
        let [left, right] = [left, right].map(|side| mask::bare(side).trim().to_lowercase());
        let order = || {
            left.parse::<i64>().ok().zip(right.parse::<i64>().ok()).map_or_else(|| left.cmp(&right), |(a, b)| a.cmp(&b))
        };
        let (a, b) = (integer(&left), integer(&right));
        let number = match self {
            Operator::Or => (is_true(&left) || is_true(&right)).into(),
            Operator::And => (is_true(&left) && is_true(&right)).into(),
            Operator::Not => right.parse::<i64>().map_or(right.is_empty(), |number| number == 0).into(),
            Operator::Equal => (order() == Ordering::Equal).into(),
            Operator::Unequal => order().is_ne().into(),
            Operator::AtMost => order().is_le().into(),
            Operator::AtLeast => order().is_ge().into(),
            Operator::Less => order().is_lt().into(),
            Operator::Greater => order().is_gt().into(),
            Operator::Contains => (!right.is_empty() && left.contains(&right)).into(),
            Operator::Minus => a.saturating_sub(b),
            Operator::Plus => a.saturating_add(b),
            Operator::Over => a.checked_div(b).unwrap_or(0),
            Operator::Times => a.saturating_mul(b),
        };
        number.to_string()
    }
}
