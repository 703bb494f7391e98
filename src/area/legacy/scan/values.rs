//! What one word stands for: a number, a set of flags or dice.

use nom::Parser;
use nom::character::complete::{alpha0, char, digit0, i64, one_of, space0};
use nom::combinator::{all_consuming, opt};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded};

use crate::rules::{Sex, Vnum};

/// The result of a parser whose error says nothing, since the caller words its own.
type Nom<'a, T> = nom::IResult<&'a str, T, ()>;

/// Which letter stands for the lowest bit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Letters {
    /// Circle starts at `a`, and goes on to `A`.
    SmallFirst,
    /// ROM starts at `A`, and goes on to `a`.
    CapitalsFirst,
}

/// Dice as written: the count, the sides and the bonus.
pub type Throws = [i64; 3];

/// A number, or several that `|` adds up. A fraction or a comment may follow it with no blank between.
pub fn number(word: &str) -> Option<i64> {
    if let Ok(number) = word.parse() {
        return Some(number);
    }
    if !word.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '-' | '+')) {
        return None;
    }
    let length = word.find(|c: char| !c.is_alphanumeric() && !"+-|&".contains(c)).unwrap_or(word.len());
    let numeral = &word[..length];
    if numeral.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(numeral.parse().unwrap_or(i64::MAX));
    }
    if numeral.contains(char::is_alphabetic) { None } else { sum(numeral) }
}

/// The value of a word such as `12`, `1|4` or `ABd`. ROM adds its letters up, and lets digits carry on from them.
pub fn sum(word: &str) -> Option<i64> {
    let term = (opt(one_of("+-")), alpha0, digit0);
    let parsed: Nom<_> = all_consuming(separated_list1(char('|'), term)).parse(word);
    let (_, terms) = parsed.ok()?;
    let mut total = 0i64;
    for (sign, letters, digits) in terms {
        if letters.is_empty() && digits.is_empty() {
            return None;
        }
        let mut value = 0i64;
        for letter in letters.bytes() {
            let bit = if letter.is_ascii_uppercase() { letter - b'A' } else { letter - b'a' + 26 };
            value = value.checked_add(1 << bit)?;
        }
        for digit in digits.bytes() {
            value = value.checked_mul(10)?.checked_add((digit - b'0').into())?;
        }
        total = total.checked_add(if sign == Some('-') { -value } else { value })?;
    }
    Some(total)
}

/// A set of flags: a number, letters, a row of marks, or SMAUG's numbers of 32 bits joined by `&`, the lowest first.
pub fn flags(word: &str, letters: Letters) -> Option<u128> {
    if let Ok(bits) = word.parse() {
        return Some(bits);
    }
    if word.contains('&') {
        let mut bits = 0;
        for (index, part) in word.split('&').take(4).enumerate() {
            bits |= u128::from(number(part)? as u32) << (32 * index);
        }
        return Some(bits);
    }
    if let Some(number) = number(word) {
        return Some(as_bits(number));
    }
    if let Some(bits) = marks(word) {
        return Some(bits);
    }
    match letters {
        Letters::CapitalsFirst => sum(word).map(as_bits),
        Letters::SmallFirst => small_letters(word),
    }
}

/// A negative set is one of 32 bits whose highest is set.
fn as_bits(number: i64) -> u128 {
    u128::try_from(number).unwrap_or((number as u32).into())
}

/// Some games with long sets write a yes or a no for each bit, the lowest first, as in `+YnnY`.
fn marks(word: &str) -> Option<u128> {
    let marks = word.strip_prefix('+').filter(|marks| marks.bytes().all(|mark| matches!(mark, b'Y' | b'n')))?;
    let set = (0..u128::BITS).zip(marks.bytes()).filter(|&(_, mark)| mark == b'Y');
    Some(set.map(|(bit, _)| 1 << bit).sum())
}

/// Whether the word would be read as letters, though it has one twice, as no editor writes a set.
pub fn repeats_a_letter(word: &str) -> bool {
    let mut letters = word.char_indices().filter(|(_, letter)| letter.is_ascii_alphabetic());
    letters.any(|(at, letter)| word[..at].contains(letter)) && marks(word).is_none()
}

/// Circle passes over whatever is no letter.
fn small_letters(word: &str) -> Option<u128> {
    if !word.starts_with(|first: char| first.is_ascii_alphanumeric()) {
        return None;
    }
    let mut bits = 0;
    for letter in word.bytes() {
        match letter {
            b'a'..=b'z' => bits |= 1 << (letter - b'a'),
            b'A'..=b'Z' => bits |= 1 << (letter - b'A' + 26),
            _ => {}
        }
    }
    Some(bits)
}

/// `2d6`, `2D6+1`, `1d4-2`, or Circle's `1d4+-2`.
pub fn dice(word: &str) -> Option<Throws> {
    let sign = delimited(space0, one_of("+-"), space0);
    let bonus = (sign, i64).map(|(sign, amount)| if sign == '-' { amount.saturating_neg() } else { amount });
    let sides = preceded(delimited(space0, one_of("dD"), space0), i64);
    let parsed: Nom<_> = all_consuming((i64, sides, opt(bonus))).parse(word);
    let (_, (count, sides, bonus)) = parsed.ok()?;
    Some([count, sides, bonus.unwrap_or(0)])
}

pub fn vnum(number: i64) -> Result<Vnum, String> {
    u32::try_from(number).map(Vnum).map_err(|_| format!("the vnum {number} is not from 0 to {}", u32::MAX))
}

/// Both -1 and, in tbaMUD, 65535 are written for "none".
pub fn optional_vnum(number: i64) -> Option<Vnum> {
    vnum(number).ok().filter(|vnum| vnum.0 != 65535)
}

/// Brings a number into what the game allows.
pub fn clamped<N: TryFrom<i64> + Into<i64> + Copy>(number: i64, low: N, high: N) -> N {
    N::try_from(number.clamp(low.into(), high.into())).unwrap_or(low)
}

/// The entry that a number from a file picks, if it is within the table.
pub fn nth<T: Copy>(table: &[T], index: i64) -> Option<T> {
    table.get(usize::try_from(index).ok()?).copied()
}

/// The entries of the table whose bits are set.
pub fn of_bits<T: Copy>(bits: u128, table: &[(u32, T)]) -> impl Iterator<Item = T> {
    table.iter().filter(move |(bit, _)| bits >> bit & 1 == 1).map(|&(_, entry)| entry)
}

/// The sex that has this number in the whole family.
pub fn sex(number: i64) -> Sex {
    nth(&[Sex::Neuter, Sex::Male, Sex::Female], number).unwrap_or(Sex::Neuter)
}
