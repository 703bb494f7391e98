//! Quick judgements: of someone's wounds, and of one piece of gear against another.

use super::look;
use crate::area::ObjectProto;
use crate::command::Pick;
use crate::game::core::{Game, Outcome, sight};
use crate::game::engine::combat::{fighter, openings};
use crate::game::engine::things::facts;
use crate::text::{Table, words};
use crate::world::{CharId, ItemId, World};

/// The commands `diagnose` and `glance`. With no name they are about the foe, or else everyone who is hurt here.
pub fn diagnose(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let world = &game.world;
    let people = match (pick, world[me].fighting) {
        (Some(pick), _) => vec![game.find_person(me, &pick)?],
        (None, Some(foe)) => vec![foe],
        (None, None) => {
            let is_hurt = |&id: &CharId| world[id].health_percent() < 100 && sight::sees(world, me, id);
            world.room_of(me).people().iter().copied().filter(is_hurt).take(look::MOST_PEOPLE_LISTED).collect()
        }
    };
    let lines: Vec<String> = people.into_iter().map(|id| diagnosis(world, me, id)).collect();
    game.reply(me, if lines.is_empty() { "Nobody here is hurt.".into() } else { lines.join("\n") })
}

pub fn diagnosis(world: &World, me: CharId, id: CharId) -> String {
    let character = &world[id];
    let name = words::capitalised(sight::name_for(world, me, id));
    let mut line = format!("{name} {} ({}%)", look::condition_of(character), character.health_percent());
    let states = words::list(openings::of(world, me, id));
    if !states.is_empty() {
        line += &format!(", and is {states}");
    }
    line + "."
}

/// The two things that the words name or, if they name only one, that and its counterpart.
fn items_to_compare(game: &Game, me: CharId, first: Pick, second: Option<Pick>) -> Outcome<(ItemId, ItemId)> {
    let with_counterpart = |item: ItemId| -> Outcome<(ItemId, ItemId)> {
        let other = counterpart(&game.world, me, item)?;
        Ok((item, other))
    };
    let one = game.find_item(me, &first);
    let Some(second) = second else { return with_counterpart(one?) };
    let other = game.find_item(me, &second);
    if let Ok(one) = one
        && let Ok(other) = other
        && one != other
    {
        return Ok((one, other));
    }

    // "compare rusty sword" names one thing.
    let whole = Pick { words: [first.words, second.words].concat(), ..first };
    if let Ok(item) = game.find_item(me, &whole) {
        return with_counterpart(item);
    }
    // Either one of the words names nothing, which is refused, or both name the same thing.
    let item = one?;
    other?;
    with_counterpart(item)
}

/// `compare`: sets a thing beside another, or beside what is worn in its place.
pub fn compare(game: &mut Game, me: CharId, (first, second): (Pick, Option<Pick>)) -> Outcome {
    let (one, other) = items_to_compare(game, me, first, second)?;
    let world = &game.world;
    let verdict = verdict(world, me, &world[one].proto, &world[other].proto)?;
    let row = |item: ItemId| {
        (words::capitalised(&world[item].name()), facts::of(world.rules(), &world[item]).unwrap_or_default())
    };
    let table = Table::of_facts([row(one), row(other)]);
    game.tell(me, words::capitalised(&verdict));
    game.reply(me, table)
}

fn counterpart(world: &World, me: CharId, item: ItemId) -> Outcome<ItemId> {
    let mut worn = world[item].proto.slots().filter_map(|slot| world[me].wearing(slot));
    match worn.find(|&other| other != item) {
        Some(other) => Ok(other),
        None => {
            refuse!("You are using nothing else in the place of {}. Name two things to compare.", world[item].name())
        }
    }
}

fn verdict(world: &World, me: CharId, one: &ObjectProto, other: &ObjectProto) -> Outcome<String> {
    let share_a_place = one.slots().any(|slot| other.slots().any(|other| other == slot));
    let (figures, measure) = match (fighter::force_of(world, me, one), fighter::force_of(world, me, other)) {
        (Some(one), Some(other)) => ([one, other], "in your hands, with your skills as they are"),
        (None, None) if share_a_place => ([one, other].map(|proto| f64::from(proto.armor)), "as armour"),
        _ => refuse!("{} and {} are not for the same job.", one.name, other.name),
    };
    let relation = match figures[0].total_cmp(&figures[1]) {
        std::cmp::Ordering::Greater => "is better than",
        std::cmp::Ordering::Equal => "is as good as",
        std::cmp::Ordering::Less => "is worse than",
    };
    Ok(format!("{} {relation} {}, {measure}.", one.name, other.name))
}
