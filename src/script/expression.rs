//! Expressions. One is split at the leftmost use of its loosest operator, so `10 - 2 - 3` is 11, as scripts expect.

use std::cmp::Ordering;

use super::{Template, mask};

const MAX_DEPTH: u8 = 100;

/// An operator of an expression. `Not` ignores its left side.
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
    Divide,
    Times,
    Not,
}

/// Each operator's sign, from the one that binds least to the one that binds most.
#[rustfmt::skip]
const LOOSEST_FIRST: [(&str, Operator); 14] = { use Operator::*; [
    ("||", Or), ("&&", And), ("==", Equal), ("!=", Unequal), ("<=", AtMost), (">=", AtLeast), ("<", Less), (">", Greater),
    ("/=", Contains), ("-", Minus), ("+", Plus), ("/", Divide), ("*", Times), ("!", Not),
] };

/// A condition, or the value of an `eval`, as a tree.
#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Value(Template),
    Operation(Operator, Box<[Expression; 2]>),
}

/// Each character that is outside all brackets and quotes, and the closing bracket of each outermost pair.
fn outside(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0usize;
    let mut is_quoted = false;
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

/// The loosest operator outside brackets and quotes, as its place in `LOOSEST_FIRST` and its first offset in the text.
fn loosest_operator(text: &str) -> Option<(usize, usize)> {
    // A `!` that ends a word is only a word's, as in `hello!`.
    let can_negate = |at: usize| at == 0 || (text[..at].ends_with(' ') && !text[at + 1..].trim().is_empty());
    let operator_at = |at: usize| {
        LOOSEST_FIRST
            .iter()
            .position(|&(sign, operator)| text[at..].starts_with(sign) && (operator != Operator::Not || can_negate(at)))
    };
    let signs = outside(text).filter(|(_, character)| character.is_ascii_punctuation());
    signs.filter_map(|(at, _)| Some((operator_at(at)?, at))).min()
}

impl Expression {
    pub fn parse(text: &str) -> Expression {
        Expression::nested(text, 0)
    }

    fn nested(text: &str, depth: u8) -> Expression {
        let text = text.trim();
        if depth >= MAX_DEPTH {
            return Expression::Value(Template::parse(text));
        }
        if let Some((index, at)) = loosest_operator(text) {
            let (sign, operator) = LOOSEST_FIRST[index];
            let left = Expression::nested(&text[..at], depth + 1);
            let right = Expression::nested(&text[at + sign.len()..], depth + 1);
            return Expression::Operation(operator, Box::new([left, right]));
        }
        if text.starts_with('(') {
            let close = outside(text).next().map_or(text.len(), |(at, _)| at);
            return Expression::nested(&text[1..close], depth + 1);
        }
        Expression::Value(Template::parse(text))
    }

    pub fn templates(&self) -> Vec<&Template> {
        match self {
            Expression::Value(template) => vec![template],
            Expression::Operation(_, sides) => sides.iter().flat_map(Expression::templates).collect(),
        }
    }
}

/// Whether a value counts as true, which it does unless it is blank or starts with 0.
pub fn is_true(value: &str) -> bool {
    !mask::bare(value).trim_start().starts_with('0') && !value.trim().is_empty()
}

/// The number that a value starts with, or 0.
pub fn integer(value: &str) -> i64 {
    let value = mask::bare(value);
    nom::character::complete::i64::<_, ()>(value.trim_start()).map_or(0, |(_, number)| number)
}

/// Compares two values as numbers if both are numbers, and otherwise as text.
fn compare(left: &str, right: &str) -> Ordering {
    match (left.parse::<i64>(), right.parse::<i64>()) {
        (Ok(left), Ok(right)) => left.cmp(&right),
        _ => left.cmp(right),
    }
}

impl Operator {
    pub fn apply(self, left: &str, right: &str) -> String {
        let left = mask::bare(left).trim().to_lowercase();
        let right = mask::bare(right).trim().to_lowercase();
        let a = integer(&left);
        let b = integer(&right);
        let number = match self {
            Operator::Or => (is_true(&left) || is_true(&right)).into(),
            Operator::And => (is_true(&left) && is_true(&right)).into(),
            Operator::Not => right.parse::<i64>().map_or(right.is_empty(), |number| number == 0).into(),
            Operator::Equal => compare(&left, &right).is_eq().into(),
            Operator::Unequal => compare(&left, &right).is_ne().into(),
            Operator::AtMost => compare(&left, &right).is_le().into(),
            Operator::AtLeast => compare(&left, &right).is_ge().into(),
            Operator::Less => compare(&left, &right).is_lt().into(),
            Operator::Greater => compare(&left, &right).is_gt().into(),
            Operator::Contains => (!right.is_empty() && left.contains(&right)).into(),
            Operator::Minus => a.saturating_sub(b),
            Operator::Plus => a.saturating_add(b),
            Operator::Divide => a.checked_div(b).unwrap_or(0),
            Operator::Times => a.saturating_mul(b),
        };
        number.to_string()
    }
}
