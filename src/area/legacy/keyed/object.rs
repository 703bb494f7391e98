//! A keyed object.

use super::{Key, Pair, add_common, nameless};
use crate::area::legacy::dialect::Dialect;
use crate::area::legacy::scan::{Parsed, values};
use crate::area::legacy::written::{Block, Code, Flags, Object, Place, Texts, Values};

pub fn read<'a>(place: Place<'a>, pairs: &[Pair<'a>]) -> Parsed<Object<'a>> {
    let dialect = place.home.dialect;
    let style = if dialect.is_rom() { Values::Rom } else { Values::Diku };
    let mut object = Object::new(place, Texts::default(), style);
    for pair in pairs {
        match pair.key {
            Key::Name | Key::Keywords => object.texts.keywords = pair.value,
            Key::Short => object.texts.name = pair.value,
            Key::Long => object.texts.look = pair.value,
            Key::Description if object.texts.look.is_empty() => object.texts.look = pair.value,
            Key::Action => object.texts.description = pair.value,
            Key::Type => object.kind = pair.code(),
            Key::Flags => object.extra = pair.flags(dialect),
            Key::Wear => object.wear = pair.flags(dialect),
            Key::Level => object.level = pair.number()?,
            Key::Weight => object.weight = pair.number()?,
            Key::Cost => object.cost = pair.number()?,
            Key::Stats => [object.weight, object.cost, _, object.level] = pair.numbers()?,
            Key::Values => {
                for (value, word) in object.values.iter_mut().zip(pair.words()) {
                    *value = Code::of(word);
                }
            }
            Key::Spells => object.blocks.push((pair.line, Block::Spells(pair.words().collect()))),
            Key::Apply => object.blocks.push((pair.line, apply(pair, dialect).unwrap_or(Block::Unknown(pair.name)))),
            _ => add_common(pair, &mut object.blocks),
        }
    }
    if object.texts.name.is_empty() && object.texts.keywords.is_empty() {
        return Err(nameless(place));
    }
    Ok(object)
}

/// SMAUG has the amount before the location, and Dawn of Time after it.
fn apply<'a>(pair: &Pair<'a>, dialect: Dialect) -> Option<Block<'a>> {
    let words: Vec<&str> = pair.words().collect();
    let (location, amount, gives) = match words[..] {
        [_, _, amount, location, ..] if dialect.is_smaug() => (location, amount, None),
        [set, _, _, _, location, amount, flag, ..] if dialect.is_rom() => {
            let letter = set.chars().next()?.to_ascii_uppercase();
            let gives = if flag == "0" { None } else { Some((letter, Flags::Words(flag))) };
            (location, amount, gives)
        }
        _ => return None,
    };
    Some(Block::Apply { location: Code::of(location), amount: values::number(amount)?, gives })
}
