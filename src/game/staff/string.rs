//! `string`: gives one item words of its own, as a prize for an event. Its prototype and all other copies stay.

use nom::Parser;
use nom::combinator::opt;

use crate::command::{self, Parse, keyword, pick, text, word};
use crate::game::core::{Game, Outcome, Refusal, saving};
use crate::rules::{Named, named};
use crate::text::{Markup, words};
use crate::world::{Change, CharId, ItemId};

const LONGEST_LINE: usize = 160;
const LONGEST_DESCRIPTION: usize = 4000;

named! {
    /// These are the editors' words for an object's texts.
    enum Field as "field" { Name, Short, Keywords, Long, Desc, Description, Reset }
}

/// Reads the item, the field and its text. ROM has `obj` before them.
pub fn grammar(input: &str) -> Parse<'_, (&str, &str, Option<&str>)> {
    (opt(keyword("obj")), word, word, opt(text)).map(|(_, item, field, text)| (item, field, text)).parse(input)
}

pub fn string(game: &mut Game, me: CharId, (item, field, text): (&str, &str, Option<&str>)) -> Outcome {
    let item = game.find_item(me, &command::parse(pick, item)?)?;
    let old_name = game.world[item].name().into_owned();
    let Some(original) = game.world[item].vnum().and_then(|vnum| game.world.atlas.objects.get(&vnum)).cloned() else {
        refuse!("Only a copy of a builder's object can be renamed, and {old_name} is none.");
    };
    let Some(field) = Field::from_name(field) else {
        refuse!("After the item comes name, keywords, long, desc or reset.")
    };
    let longest = if matches!(field, Field::Desc | Field::Description) { LONGEST_DESCRIPTION } else { LONGEST_LINE };
    if text.is_some_and(|text| text.chars().count() > longest) {
        refuse!("That has at most {longest} characters. Shorten it.");
    }
    let changes = match (field, text.map(words::single_spaced)) {
        (Field::Reset, None) => {
            game.world.restore_words(item, &original);
            Vec::new()
        }
        (Field::Reset, Some(_)) | (_, None) => return Err(Refusal::Usage),
        (Field::Name | Field::Short, Some(name)) => renaming(game, item, name),
        (Field::Keywords, Some(keywords)) => vec![Change::Keywords(keywords)],
        (Field::Long, Some(look)) => vec![Change::Look(look)],
        (Field::Desc | Field::Description, Some(description)) => vec![Change::Description(description)],
    };
    for change in changes {
        game.world.change_item(item, change);
    }
    // Otherwise one that lies on the ground would not be saved.
    game.world.claim(item);
    let name = game.world[item].name();
    let news =
        if name == old_name { format!("You change {name}.") } else { format!("You turn {old_name} into {name}.") };
    saving::confirm(game, me, news);
    Ok(())
}

/// A new name is of no use unless the item answers to it, and lies on the ground under it.
fn renaming(game: &Game, item: ItemId, name: String) -> Vec<Change> {
    let proto = &game.world[item].proto;
    let original = game.world.atlas.objects.get(&proto.vnum).map_or(&proto.keywords, |original| &original.keywords);
    let lowered = name.to_lowercase();
    let is_telling = |word: &&str| !["", "a", "an", "the", "of"].contains(word);
    let own = lowered.split(|letter: char| !letter.is_alphanumeric() && !"'-".contains(letter)).filter(is_telling);
    let keywords = words::counted(own.chain(original.split_whitespace())).into_iter().map(|(word, _)| word);
    let mut changes = vec![Change::Keywords(keywords.collect::<Vec<_>>().join(" "))];

    let lying = |name: &str| format!("{} lies here.", words::capitalised(name).replace('{', "{{"));
    let is_unwritten =
        |look: &Markup| game.world.atlas.objects.get(&proto.vnum).is_some_and(|original| original.look == *look);
    if is_unwritten(&proto.look) || proto.look.source() == lying(&proto.name) {
        changes.push(Change::Look(lying(&name)));
    }
    changes.push(Change::Name(name));
    changes
}
