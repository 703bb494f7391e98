//! `look` and `examine`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::listings::{self, Form};
use crate::area::ObjectProto;
use crate::command::{Parse, Pick, Which, filler, keyword, pick};
use crate::game::core::{Game, Happening, Outcome, Scene, find, sight};
use crate::game::engine::things::facts;
use crate::rules::{Affect, Clock, Direction, Named, Position, Virtue};
use crate::text::{Markup, Output, Style, Text, words};
use crate::world::{CharId, Character, ItemId, Switch, World};

/// A crowd is listed only so far, which bounds the cost of a `look`.
pub(super) const MOST_PEOPLE_LISTED: usize = 50;

/// Most rooms take no more lines than this, besides those of their people.
const USUAL_LINES: usize = 8;

/// How much of a room is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Full,
    /// The description is left out if the player has `brief` on.
    OnArrival,
}

/// What a `look` is aimed at, when it is not the room.
pub enum LookTarget<'a> {
    At(Pick<'a>),
    Into(Pick<'a>),
}

pub fn grammar(input: &str) -> Parse<'_, Option<LookTarget<'_>>> {
    let into = preceded(alt((keyword("in"), keyword("into"), keyword("inside"))), pick);
    let at = preceded(opt(filler), pick);
    opt(alt((into.map(LookTarget::Into), at.map(LookTarget::At)))).parse(input)
}

pub fn look(game: &mut Game, me: CharId, target: Option<LookTarget>) -> Outcome {
    match target {
        None => {
            show_room(game, me, Detail::Full);
            Ok(())
        }
        Some(LookTarget::At(pick)) => examine(game, me, pick),
        Some(LookTarget::Into(pick)) => look_into(game, me, &pick),
    }
}

pub fn show_room(game: &mut Game, me: CharId, detail: Detail) {
    let world = &game.world;
    let can_see = sight::sees_in(world, me, world[me].room());
    if !can_see && world[me].has(Affect::Blind) {
        game.tell(me, "You are blind, and see nothing.");
        return;
    }

    let people = world.room_of(me).people().len().min(MOST_PEOPLE_LISTED);
    let mut outputs: Vec<Output> = Vec::with_capacity(USUAL_LINES + people);
    if can_see {
        describe_room(world, me, detail, &mut outputs);
    } else {
        outputs.push("It is pitch black... You need a light.".into());
    }
    for line in listings::item_lines(world, me, world.room_of(me).items(), Form::OnFloor) {
        outputs.push(Output::Line(line));
    }
    list_people(game, me, &mut outputs);

    game.announce(Happening::SawRoom(me));
    for output in outputs {
        game.tell(me, output);
    }
}

/// Adds the room's name, and its description and exits if the player wants them.
fn describe_room(world: &World, me: CharId, detail: Detail, outputs: &mut Vec<Output>) {
    let viewer = &world[me];
    let proto = &world.room_of(me).proto;
    let vnum = if viewer.rank().is_staff() { format!(" [{}]", proto.vnum) } else { String::new() };
    let floor = if proto.floor > 0 { format!(" (floor {})", proto.floor) } else { String::new() };
    let title = proto.name.styled(Style::Heading).and(Style::Faint.on(vnum + &floor));
    outputs.push(title.into());

    let wants_description = detail == Detail::Full || !(viewer.wants(Switch::Brief) || viewer.is_running());
    let has_own = viewer.is_in_browser() && !proto.browser_description.is_empty();
    let description = if has_own { &proto.browser_description } else { &proto.description };
    if wants_description && !description.is_empty() {
        outputs.push(prose(description));
    }
    if viewer.wants(Switch::Autoexits) {
        outputs.push(Style::Exits.on(format!("[Exits: {}]", exit_letters(world, me))).into());
    }
}

fn list_people(game: &Game, me: CharId, outputs: &mut Vec<Output>) {
    let world = &game.world;
    let newest_first = world.room_of(me).people().iter().rev();
    let mut others = newest_first.filter(|&&other| other != me && sight::sees(world, me, other));
    let lines = others.by_ref().take(MOST_PEOPLE_LISTED).map(|&other| line_in_room(game, me, other));
    for (line, count) in words::counted(lines) {
        outputs.push(Output::Prose(listings::stacked(line, count)));
    }
    let unlisted = others.count();
    if unlisted > 0 {
        outputs.push(format!("... and {} besides.", words::count(unlisted, "other")).into());
    }
}

fn prose(text: &Markup) -> Output {
    Output::Prose(text.styled(Style::Plain))
}

/// The exits of the character's room that lead somewhere and are not hidden.
pub fn visible_exits(world: &World, me: CharId) -> impl Iterator<Item = Direction> {
    let room = world[me].room();
    Direction::ALL.iter().copied().filter(move |&way| world.beyond(room, way).is_some() && !world[room].conceals(way))
}

/// The exits in short, as in "n (e) u". One whose door is shut is in brackets.
pub fn exit_letters(world: &World, me: CharId) -> String {
    if !sight::sees_in(world, me, world[me].room()) {
        return "none".into();
    }
    let mut letters = String::new();
    for way in visible_exits(world, me) {
        if !letters.is_empty() {
            letters.push(' ');
        }
        if world.room_of(me).is_shut(way) {
            letters.extend(["(", way.short(), ")"]);
        } else {
            letters.push_str(way.short());
        }
    }
    if letters.is_empty() { "none".into() } else { letters }
}

/// Someone's line in a room: what they are doing, and then their marks, such as "(away)".
fn line_in_room(game: &Game, me: CharId, other: CharId) -> Text {
    let world = &game.world;
    let character = &world[other];
    let mut line = activity(world, me, other);
    if let Some(player) = character.player() {
        if player.visit.link.is_none() {
            line = line.and(Style::Faint.on(" (link lost)"));
        }
        if player.visit.away {
            line = line.and(Style::Faint.on(" (away)"));
        }
    }
    for mark in game.marks(me, other) {
        line = line.and(Style::Faint.on(mark));
    }

    let shows_virtue = world[me].has(Affect::DetectAlign) && !character.has(Affect::NonDetect);
    let virtue = character.alignment.virtue();
    let affect_marks = [
        (character.is_under(Affect::Charm), " (in thrall)"),
        (character.has(Affect::Invisible), " (invisible)"),
        (character.has(Affect::Hide), " (hiding)"),
        (character.has(Affect::Sanctuary), " (white aura)"),
        (shows_virtue && virtue == Virtue::Good, " (good)"),
        (shows_virtue && virtue == Virtue::Evil, " (evil)"),
    ];
    for (applies, mark) in affect_marks {
        if applies {
            line = line.and(Style::Faint.on(mark));
        }
    }
    line
}

/// What someone is doing. A mobile in its usual position has the line that its builder gave it.
pub fn activity(world: &World, me: CharId, other: CharId) -> Text {
    let character = &world[other];
    if let Some(seat) = world.seat_of(other) {
        let name = words::capitalised(character.name());
        return Style::Creature.on(format!("{name} is {} on {}.", character.posture, world[seat].name()));
    }
    if let Some(look) = look_at_its_stop(world, character) {
        return Markup::new(look).styled(Style::Creature);
    }
    if let Some(mobile) = character.mobile()
        && character.position() == mobile.proto.position
        && !mobile.proto.look.is_empty()
    {
        return mobile.proto.look.styled(Style::Creature);
    }
    let name = character.name();
    let line = match character.fighting {
        Some(foe) if foe == me => Style::Bad.on([name, " is here, fighting you!"].concat()),
        Some(foe) => Style::Creature.on([name, " is here, fighting ", sight::name_for(world, me, foe), "."].concat()),
        None if character.posture == Position::Standing => Style::Creature.on([name, " is here."].concat()),
        None => Style::Creature.on([name, " is ", character.posture.name(), " here."].concat()),
    };
    line.capitalised()
}

/// The line that a mobile's routine gives it, while it is where and as that has it.
fn look_at_its_stop<'a>(world: &World, character: &'a Character) -> Option<&'a str> {
    let proto = &character.mobile()?.proto;
    let stop = proto.stop_at(Clock::at(world.now).hour)?;
    let is_there = world[character.room()].proto.vnum == stop.room;
    let is_settled = character.position() == stop.position.unwrap_or(proto.position);
    if is_there && is_settled { stop.look.as_deref() } else { None }
}

/// Looks at whatever the words name. The order of the tries decides between things that share a word.
pub fn examine(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    find::only_one(&pick)?;
    let has_light = sight::sees_in(&game.world, me, game.world[me].room());
    let direction = match pick.words[..] {
        [word] if has_light => Direction::from_typed(word),
        _ => None,
    };
    // The mere start of a direction's name is tried last, since it may be the start of something else's.
    if let Some(direction) = direction
        && (pick.is(direction.name()) || pick.is(direction.short()))
    {
        return look_towards(game, me, direction);
    }
    let is_scenery = has_light && names_scenery(&game.world, me, &pick);
    if let Some(person) = game.find_person_before_item(me, &pick) {
        let is_partial = find::only_starts_name(&pick, &game.world, person);
        if !(is_partial && is_scenery) {
            return look_at_person(game, me, person);
        }
    }

    // A whole word of the room's own text is meant before the start of some item's keyword.
    let item = game.find_item(me, &pick).ok();
    let is_exactly_item = item.is_some_and(|item| is_whole_keyword(&pick, &game.world[item].proto.keywords));
    if is_scenery && !is_exactly_item {
        let extras = &game.world.room_of(me).proto.extras;
        if let Some(extra) = extras.iter().find(|extra| is_whole_keyword(&pick, &extra.keywords)) {
            let text = prose(&extra.text);
            return game.reply(me, text);
        }
        if item.is_none_or(|item| !game.is_exactly(&pick, item))
            && extra_description(game, me, &pick).is_none()
            && let Some(way) = door_called(&game.world, me, &pick)
        {
            return look_towards(game, me, way);
        }
    }
    if let Some(item) = item {
        return look_at_item(game, me, item, &pick);
    }

    if has_light {
        if let Some(text) = extra_description(game, me, &pick) {
            return game.reply(me, text);
        }
        if let Some(direction) = door_called(&game.world, me, &pick).or(direction) {
            return look_towards(game, me, direction);
        }
    }
    match game.shows_item(me, &pick) {
        Some(item) => describe_item(game, me, item?, &pick),
        None if has_light => refuse!("You see no '{pick}' here."),
        None => refuse!("It is too dark to see any '{pick}'."),
    }
}

fn is_whole_keyword(pick: &Pick, keywords: &str) -> bool {
    keywords.split(' ').any(|keyword| pick.is(keyword))
}

/// Whether the word is a whole keyword of one of the room's extra descriptions or doors.
fn names_scenery(world: &World, me: CharId, pick: &Pick) -> bool {
    let room = world.room_of(me);
    let of_doors = visible_exits(world, me).filter_map(|way| room.door(way)).map(|door| &door.keywords);
    let mut keywords = room.proto.extras.iter().map(|extra| &extra.keywords).chain(of_doors);
    keywords.any(|keywords| is_whole_keyword(pick, keywords))
}

fn door_called(world: &World, me: CharId, pick: &Pick) -> Option<Direction> {
    let room = world.room_of(me);
    let first = Pick { which: Which::Nth(1), ..pick.clone() };
    first.choose_best(visible_exits(world, me), |&way| pick.fit(&room.door(way)?.keywords, "door")).pop()
}

/// Finds an extra description on the room, on an item within reach, or on a mobile in the room.
fn extra_description(game: &Game, me: CharId, pick: &Pick) -> Option<Output> {
    let world = &game.world;
    let room = world.room_of(me);
    let items = game.within_reach(me).filter(|&item| sight::sees_item(world, me, item));
    let of_items = items.flat_map(|item| &world[item].proto.extras);
    let mobiles = room.people().iter().filter_map(|&id| world[id].mobile());
    let of_mobiles = mobiles.flat_map(|mobile| &mobile.proto.extras);

    let extras = room.proto.extras.iter().chain(of_items).chain(of_mobiles);
    let extra = pick.choose_best(extras, |extra| pick.fit(&extra.keywords, "")).pop()?;
    Some(prose(&extra.text))
}

fn look_towards(game: &mut Game, me: CharId, direction: Direction) -> Outcome {
    let world = &game.world;
    let room = world.room_of(me);
    let mut outputs: Vec<Output> = Vec::new();
    if let Some(exit) = room.exit(direction)
        && !exit.description.is_empty()
    {
        outputs.push(prose(&exit.description));
    }
    if let Some(door) = room.door(direction)
        && !room.conceals(direction)
    {
        let state = if room.is_shut(direction) { "closed" } else { "open" };
        outputs.push(format!("The {} is {state}.", door.name()).into());
    }
    if outputs.is_empty() {
        let line = match world.open_way(world[me].room(), direction) {
            Some(beyond) => {
                let name = listings::name_from_afar(world, me, beyond);
                format!("{}: {name}.", words::capitalised(direction.name()))
            }
            None => format!("You see nothing special {}.", direction.whereabouts()),
        };
        outputs.push(line.into());
    }
    for output in outputs {
        game.tell(me, output);
    }
    Ok(())
}

fn look_at_person(game: &mut Game, me: CharId, person: CharId) -> Outcome {
    game.announce(Happening::LookedAt { who: me, other: person });
    let character = &game.world[person];
    let description = description_of(character);
    let condition = format!("{} {}.", words::capitalised(character.name()), condition_of(character));
    let worn = listings::worn_table(&game.world, me, person);

    let race = character.mobile().and(character.race_name()).map(words::with_article);

    if let Some(description) = description {
        game.tell(me, Output::Prose(description));
    }
    if let Some(race) = race {
        Scene::of(me).target(person).text(&race).tell(game, me, "$N is $t.");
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

fn description_of(character: &Character) -> Option<Text> {
    if let Some(player) = character.player() {
        let clan = player.visit.clan.as_ref().map_or(String::new(), |clan| format!(" of the clan {}", clan.name));
        let who =
            format!("{}, a level {} {}{clan}.", player.styled_name(), character.level, character.race_and_class());
        return Some(format!("{who}\n\n{}", player.description).trim_end().to_owned().into());
    }
    let description = character.mobile()?.proto.description.styled(Style::Plain);
    if description.is_empty() { None } else { Some(description) }
}

pub(super) fn condition_of(character: &Character) -> &'static str {
    match character.health_percent() {
        100.. => "is unhurt",
        75.. => "has a few scratches",
        50.. => "is wounded",
        25.. => "is badly wounded",
        _ => "is close to death",
    }
}

fn look_at_item(game: &mut Game, me: CharId, item: ItemId, pick: &Pick) -> Outcome {
    describe_item(game, me, item, pick)?;
    game.announce(Happening::LookedAtItem { who: me, item });
    Ok(())
}

fn describe_item(game: &mut Game, me: CharId, item: ItemId, pick: &Pick) -> Outcome {
    let label = listings::item_label(&game.world, me, item);
    game.tell(me, label.capitalised());
    if let Some(description) = item_description(&game.world[item].proto, pick) {
        game.tell(me, description);
    }
    if let Some(facts) = facts::of(game.world.rules(), &game.world[item]) {
        game.tell(me, facts);
    }
    if let Some(contents) = describe_contents(&game.world, me, item) {
        game.tell(me, contents);
    }
    Ok(())
}

/// An object's own description or, if it has none, the extra description that the player's words name.
fn item_description(proto: &ObjectProto, pick: &Pick) -> Option<Output> {
    if !proto.description.is_empty() {
        return Some(prose(&proto.description));
    }
    let first = Pick { which: Which::Nth(1), ..pick.clone() };
    let extra = first.choose_best(proto.extras.iter(), |extra| first.fit(&extra.keywords, "")).pop()?;
    Some(prose(&extra.text))
}

fn look_into(game: &mut Game, me: CharId, pick: &Pick) -> Outcome {
    let item = game.find_item(me, pick)?;
    match describe_contents(&game.world, me, item) {
        Some(contents) => game.reply(me, contents),
        None => refuse!("{} has no inside.", game.world[item].name()),
    }
}

/// What is in a container or a vessel. Other items have no inside.
fn describe_contents(world: &World, me: CharId, id: ItemId) -> Option<Text> {
    let item = &world[id];
    if item.proto.vessel().is_some()
        && let Some(liquid) = item.liquid
    {
        let fullness = match item.uses {
            None => format!("It is full of {}.", liquid.words()),
            Some(0) => "It is empty.".into(),
            Some(draughts) => format!("It holds {} of {}.", words::count(draughts, "draught"), liquid.words()),
        };
        return Some(fullness.into());
    }
    if !item.holds_things() {
        return None;
    }
    if item.is_shut() {
        return Some("It is closed.".into());
    }
    let lines = listings::item_lines(world, me, item.contents(), Form::Held);
    if lines.is_empty() {
        return Some("It is empty.".into());
    }
    let mut text = Text::from("It holds:");
    for line in lines {
        text = text.and("\n").and(line);
    }
    Some(text)
}
