//! `look` and `examine`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::listings;
use crate::area::Extra;
use crate::command::{Parse, Pick, Which, filler, keyword, pick};
use crate::game::core::{Game, Happening, Outcome, Scene, find, sight};
use crate::game::engine::things;
use crate::rules::{Affect, Direction, Named, Position, Virtue};
use crate::text::{Markup, Output, Style, Text, words};
use crate::world::{CharId, ItemId, Switch, World};

/// A crowd is listed only so far, which bounds the cost of a `look`.
const MOST_PEOPLE_LISTED: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Full,
    /// Without the description, if the player has asked for that.
    OnArrival,
}

pub enum Gaze<'a> {
    At(Pick<'a>),
    Into(Pick<'a>),
}

pub fn grammar(input: &str) -> Parse<'_, Option<Gaze<'_>>> {
    let into = preceded(alt((keyword("in"), keyword("into"), keyword("inside"))), pick);
    opt(alt((into.map(Gaze::Into), preceded(opt(filler), pick).map(Gaze::At)))).parse(input)
}

pub fn look(game: &mut Game, me: CharId, gaze: Option<Gaze>) -> Outcome {
    match gaze {
        None => {
            show_room(game, me, Detail::Full);
            Ok(())
        }
        Some(Gaze::At(pick)) => examine(game, me, pick),
        Some(Gaze::Into(pick)) => {
            let item = game.find_item(me, &pick)?;
            let inside =
                inside(&game.world, me, item).ok_or_else(|| format!("{} has no inside.", game.world[item].name()))?;
            game.reply(me, inside)
        }
    }
}

pub fn show_room(game: &mut Game, me: CharId, detail: Detail) {
    let world = &game.world;
    let room = world.room_of(me);
    let mut outputs: Vec<Output> = Vec::new();
    if world[me].has(Affect::Blind) && !sight::sees_in(world, me, world[me].room()) {
        return game.tell(me, "You are blind, and see nothing.");
    } else if sight::sees_in(world, me, world[me].room()) {
        let vnum = if world[me].rank().is_staff() { format!(" [{}]", room.proto.vnum) } else { String::new() };
        let floor = if room.proto.floor > 0 { format!(" (floor {})", room.proto.floor) } else { String::new() };
        outputs.push(room.proto.name.styled(Style::Heading).and(Style::Faint.on(vnum + &floor)).into());
        if !room.proto.description.is_empty() && (detail == Detail::Full || !world[me].wants(Switch::Brief)) {
            outputs.push(Output::Prose(room.proto.description.styled(Style::Plain)));
        }
        if world[me].wants(Switch::Autoexits) {
            outputs.push(Style::Exits.on(format!("[Exits: {}]", exit_letters(world, me))).into());
        }
    } else {
        outputs.push("It is pitch black... You need a light.".into());
    }
    outputs.extend(listings::listing(world, me, room.items(), listings::Form::OnFloor).into_iter().map(Output::Line));
    let mut others = room.people().iter().rev().filter(|&&other| other != me && sight::sees(world, me, other));
    outputs.extend(others.by_ref().take(MOST_PEOPLE_LISTED).map(|&other| Output::Prose(line_in_room(game, me, other))));
    if let more @ 1.. = others.count() {
        outputs.push(format!("... and {} besides.", words::count(more, "other")).into());
    }
    game.announce(Happening::SawRoom(me));
    outputs.into_iter().for_each(|output| game.tell(me, output));
}

pub fn visible_exits(world: &World, me: CharId) -> impl Iterator<Item = Direction> {
    let room = world[me].room();
    Direction::ALL.iter().copied().filter(move |&way| world.beyond(room, way).is_some() && !world[room].conceals(way))
}

/// A door that is shut is in brackets.
pub fn exit_letters(world: &World, me: CharId) -> String {
    let letters =
        |way: Direction| if world.room_of(me).is_shut(way) { format!("({})", way.short()) } else { way.short().into() };
    let all: Vec<String> =
        visible_exits(world, me).filter(|_| sight::sees_in(world, me, world[me].room())).map(letters).collect();
    if all.is_empty() { "none".into() } else { all.join(" ") }
}

/// Someone's line in a room.
fn line_in_room(game: &Game, me: CharId, other: CharId) -> Text {
    let world = &game.world;
    let character = &world[other];
    let visit = character.player().map(|player| &player.visit);
    let virtue =
        (world[me].has(Affect::DetectAlign) && !character.has(Affect::NonDetect)).then(|| character.alignment.virtue());
    let of_link = [
        (visit.is_some_and(|visit| visit.link.is_none()), " (link lost)"),
        (visit.is_some_and(|visit| visit.away), " (away)"),
    ];
    let of_affects = [
        (character.is_under(Affect::Charm), " (in thrall)"),
        (character.has(Affect::Invisible), " (invisible)"),
        (character.has(Affect::Hide), " (hiding)"),
        (character.has(Affect::Sanctuary), " (white aura)"),
        (virtue == Some(Virtue::Good), " (good)"),
        (virtue == Some(Virtue::Evil), " (evil)"),
    ];
    let own_line = character
        .mobile()
        .filter(|mobile| character.position() == mobile.proto.position && !mobile.proto.look.is_empty());
    let name = words::capitalised(character.name());
    let line = match (own_line, character.fighting) {
        (Some(mobile), _) => mobile.proto.look.styled(Style::Creature),
        (_, Some(foe)) if foe == me => Style::Bad.on(format!("{name} is here, fighting you!")),
        (_, Some(foe)) => Style::Creature.on(format!("{name} is here, fighting {}.", sight::name_for(world, me, foe))),
        _ if character.posture == Position::Standing => Style::Creature.on(format!("{name} is here.")),
        _ => Style::Creature.on(format!("{name} is {} here.", character.posture)),
    };
    let if_applies = |(applies, mark): (bool, &'static str)| applies.then_some(mark);
    let marks = of_link
        .into_iter()
        .filter_map(if_applies)
        .chain(game.marks(me, other))
        .chain(of_affects.into_iter().filter_map(if_applies));
    marks.fold(line, |line, mark| line.and(Style::Faint.on(mark)))
}

pub fn examine(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    find::only_one(&pick)?;
    let has_light = sight::sees_in(&game.world, me, game.world[me].room());
    let lone_word = if let [word] = pick.words[..] { Some(word) } else { None };
    let direction = lone_word.and_then(Direction::from_typed).filter(|_| has_light);
    if let Some(direction) = direction.filter(|way| pick.is(way.name()) || pick.is(way.short())) {
        return look_towards(game, me, direction);
    }
    if let Ok(person) = game.find_person(me, &pick) {
        return look_at_person(game, me, person);
    }
    // A whole word of the room's own text is meant before the start of some item's keyword.
    let room = game.world.room_of(me).proto.clone();
    let names_it = |extra: &&Extra| has_light && extra.keywords.split(' ').any(|keyword| pick.is(keyword));
    let item = game.find_item(me, &pick).ok();
    let is_exactly_item =
        item.is_some_and(|item| game.world[item].proto.keywords.split(' ').any(|keyword| pick.is(keyword)));
    if let Some(extra) = room.extras.iter().find(names_it).filter(|_| !is_exactly_item) {
        return game.reply(me, Output::Prose(extra.text.styled(Style::Plain)));
    }
    if let Some(item) = item {
        return look_at_item(game, me, item, &pick);
    }
    if !has_light {
        refuse!("It is too dark to see any '{pick}'.");
    }
    if let Some(text) = detail_nearby(game, me, &pick) {
        return game.reply(me, Output::Prose(text));
    }
    let door = visible_exits(&game.world, me)
        .find(|&way| game.world.room_of(me).door(way).is_some_and(|door| pick.matches(&door.keywords, "door")));
    look_towards(game, me, door.or(direction).ok_or_else(|| format!("You see no '{pick}' here."))?)
}

fn detail_nearby(game: &Game, me: CharId, pick: &Pick) -> Option<Text> {
    let (world, room) = (&game.world, game.world.room_of(me));
    let of_items = game
        .within_reach(me)
        .filter(|&item| sight::sees_item(world, me, item))
        .flat_map(|item| &world[item].proto.extras);
    let of_mobiles = room.people().iter().filter_map(|&id| world[id].mobile()).flat_map(|mobile| &mobile.proto.extras);
    let extras = room.proto.extras.iter().chain(of_items).chain(of_mobiles);
    pick.choose(extras.filter(|extra| pick.matches(&extra.keywords, "")))
        .pop()
        .map(|extra| extra.text.styled(Style::Plain))
}

fn look_towards(game: &mut Game, me: CharId, direction: Direction) -> Outcome {
    let (world, room) = (&game.world, game.world.room_of(me));
    let mut outputs: Vec<Output> = Vec::new();
    if let Some(exit) = room.exit(direction).filter(|exit| !exit.description.is_empty()) {
        outputs.push(Output::Prose(exit.description.styled(Style::Plain)));
    }
    if let Some(door) = room.door(direction).filter(|_| !room.conceals(direction)) {
        outputs.push(
            format!("The {} is {}.", door.name(), if room.is_shut(direction) { "closed" } else { "open" }).into(),
        );
    }
    if let Some(beyond) = world.open_way(world[me].room(), direction).filter(|_| outputs.is_empty()) {
        outputs.push(
            format!("{}: {}.", words::capitalised(direction.name()), listings::name_from_afar(world, me, beyond))
                .into(),
        );
    }
    if outputs.is_empty() {
        outputs.push(format!("You see nothing special {}.", direction.whereabouts()).into());
    }
    outputs.into_iter().for_each(|output| game.tell(me, output));
    Ok(())
}

fn look_at_person(game: &mut Game, me: CharId, person: CharId) -> Outcome {
    game.announce(Happening::LookedAt { who: me, other: person });
    let character = &game.world[person];
    let description = match (character.player(), character.mobile()) {
        (Some(player), _) => {
            Some(format!("{}, a level {} {}.", player.styled_name(), character.level, player.class).into())
        }
        (_, mobile) => {
            mobile.map(|mobile| mobile.proto.description.styled(Style::Plain)).filter(|text| !text.is_empty())
        }
    };
    let condition = match character.health_percent() {
        100.. => "is unhurt",
        75.. => "has a few scratches",
        50.. => "is wounded",
        25.. => "is badly wounded",
        _ => "is close to death",
    };
    let condition = format!("{} {condition}.", words::capitalised(character.name()));
    let worn = listings::worn_table(&game.world, me, person);
    if let Some(description) = description {
        game.tell(me, Output::Prose(description));
    }
    game.tell(me, condition);
    if !worn.is_empty() {
        game.tell(me, worn);
    }
    if person != me && sight::sees(&game.world, person, me) {
        Scene::of(me).target(person).talk().show_three(game, "", "$n looks at you.", "");
    }
    Ok(())
}

fn look_at_item(game: &mut Game, me: CharId, item: ItemId, pick: &Pick) -> Outcome {
    let proto = game.world[item].proto.clone();
    let first = Pick { which: Which::Nth(1), ..pick.clone() };
    let extra = proto.extras.iter().find(|extra| first.matches(&extra.keywords, "")).map(|extra| &extra.text);
    let text: Option<&Markup> = Some(&proto.description).filter(|text| !text.is_empty()).or(extra);
    game.tell(me, listings::item_label(&game.world, me, item).capitalised());
    if let Some(text) = text {
        game.tell(me, Output::Prose(text.styled(Style::Plain)));
    }
    if let Some(facts) = things::facts::of(&game.world[item]) {
        game.tell(me, facts);
    }
    if let Some(inside) = inside(&game.world, me, item) {
        game.tell(me, inside);
    }
    Ok(())
}

fn inside(world: &World, me: CharId, id: ItemId) -> Option<Text> {
    let item = &world[id];
    if let Some(liquid) = item.liquid.filter(|_| item.proto.vessel().is_some()) {
        return Some(Text::from(match item.uses {
            None => format!("It is full of {}.", liquid.words()),
            Some(0) => "It is empty.".into(),
            Some(draughts) => format!("It holds {} of {}.", words::count(draughts, "draught"), liquid.words()),
        }));
    }
    let contents = listings::listing(world, me, item.contents(), listings::Form::Held);
    item.holds_things().then(|| match contents {
        _ if item.is_shut() => "It is closed.".into(),
        _ if contents.is_empty() => "It is empty.".into(),
        _ => contents.into_iter().fold(Text::from("It holds:"), |text, line| text.and("\n").and(line)),
    })
}
