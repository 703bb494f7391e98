//! `stat` and `vstat` show the numbers behind a room, a character or an item.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::load::ProtoKind;
use crate::command::{self, Parse, Pick, end, keyword, pick, text};
use crate::game::core::{Game, Outcome, Thing, reach, sight};
use crate::game::engine::combat::fighter;
use crate::game::engine::things::{disposal, facts};
use crate::game::scripts::tools;
use crate::rules::{Named, Rank, Stat, Vnum};
use crate::text::{Lexicon, Style, Table, words};
use crate::world::{CharId, Character, ItemId, Mobile, Place, Player, RoomId, World};

/// What `stat` is asked about.
pub enum Subject<'a> {
    Room,
    Item(Pick<'a>),
    Person(&'a str),
    /// A name that may be a character's or an item's.
    Anything(&'a str),
}

/// What `stat` shows: a heading, and values with their labels.
struct Sheet {
    heading: String,
    rows: Vec<(String, String)>,
}

impl Sheet {
    fn new(heading: String) -> Sheet {
        Sheet { heading, rows: Vec::new() }
    }

    /// Adds a row. One whose value is empty is not shown.
    fn add(&mut self, label: &str, value: impl ToString) {
        self.rows.push((label.to_owned(), value.to_string()));
    }
}

pub fn grammar(input: &str) -> Parse<'_, Subject<'_>> {
    alt((
        (opt(keyword("room")), end).map(|_| Subject::Room),
        preceded(alt((keyword("obj"), keyword("object"))), pick).map(Subject::Item),
        preceded(alt((keyword("mob"), keyword("mobile"), keyword("player"))), text).map(Subject::Person),
        text.map(Subject::Anything),
    ))
    .parse(input)
}

pub fn stat(game: &mut Game, me: CharId, subject: Subject) -> Outcome {
    let thing = match subject {
        Subject::Room => Thing::Room(game.world[me].room()),
        Subject::Item(pick) => {
            let item = game.find_item(me, &pick).ok().or_else(|| find_item_anywhere(game, me, &pick));
            Thing::Item(item.ok_or("There is nothing by that name anywhere.")?)
        }
        Subject::Person(typed) => return stat_character(game, me, typed),
        Subject::Anything(typed) => {
            let pick = command::parse(pick, typed)?;
            match find_item_unless_character(game, me, &pick) {
                Some(item) => Thing::Item(item),
                None => return stat_character(game, me, typed),
            }
        }
    };
    let sheet = sheet_of(game, thing);
    show(game, me, sheet)
}

fn find_item_anywhere(game: &Game, me: CharId, pick: &Pick) -> Option<ItemId> {
    let world = &game.world;
    let is_hidden = |id: ItemId| world.bearer(id).is_some_and(|bearer| sight::is_wizinvis_to(world, me, bearer));
    let all_items = world.items().map(|(id, _)| id).filter(|&id| !is_hidden(id));
    game.items_among(me, pick, all_items).first().copied()
}

/// What is here comes before what is far away, and in either place a character comes before an item.
fn find_item_unless_character(game: &Game, me: CharId, pick: &Pick) -> Option<ItemId> {
    if game.find_person_before_item(me, pick).is_some() {
        return None;
    }
    if let Ok(item) = game.find_item(me, pick) {
        return Some(item);
    }
    if reach::anyone(game, me, pick).is_ok() {
        return None;
    }
    find_item_anywhere(game, me, pick)
}

fn stat_character(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    reach::with_anyone(game, me, typed, move |game, other| {
        let own_rank = game.world[me].rank();
        let character = &game.world[other];
        if character.rank() > own_rank {
            refuse!("{} is above you in rank.", character.name());
        }
        let mut sheet = sheet_of(game, Thing::Person(other));
        if own_rank >= Rank::Moderator
            && let Some(player) = character.player()
            && let Some(address) = player.last_address
        {
            sheet.add("address", address);
        }
        show(game, me, sheet)
    })
}

/// Shows a prototype, by way of a copy that exists only for the length of the command.
pub fn vstat(game: &mut Game, me: CharId, (kind, vnum): (ProtoKind, Vnum)) -> Outcome {
    let world = &mut game.world;
    let missing = || format!("There is no {kind} {vnum}.");
    let mut sheet = match kind {
        ProtoKind::Room => {
            let room = world.room_id(vnum).ok_or_else(missing)?;
            room_sheet(world, room)
        }
        ProtoKind::Mobile => {
            let proto = world.atlas.mobiles.get(&vnum).ok_or_else(missing)?.clone();
            // The generator is copied, so that looking at a mobile changes none of the game's rolls.
            let mut random = game.random.clone();
            let copy = world.create_mobile(&proto, game.start_room, None, &mut random);
            let sheet = character_sheet(world, copy);
            world.remove_character(copy);
            sheet
        }
        ProtoKind::Object => {
            let proto = world.atlas.objects.get(&vnum).ok_or_else(missing)?.clone();
            let copy = world.create_object(&proto, Place::Floor(game.start_room));
            let sheet = item_sheet(world, copy);
            disposal::discard(game, copy);
            sheet
        }
    };
    // These rows describe the copy, and not the prototype.
    sheet.rows.retain(|(label, _)| label != "room" && label != "serial");
    show(game, me, sheet)
}

fn show(game: &mut Game, me: CharId, sheet: Sheet) -> Outcome {
    game.tell(me, Style::Heading.on(sheet.heading).capitalised());
    game.reply(me, Table::of_facts(sheet.rows))
}

/// The sheet of a live thing, with the facts about its scripts.
fn sheet_of(game: &Game, thing: Thing) -> Sheet {
    let mut sheet = match thing {
        Thing::Person(id) => character_sheet(&game.world, id),
        Thing::Item(id) => item_sheet(&game.world, id),
        Thing::Room(id) => room_sheet(&game.world, id),
    };
    for (label, value) in tools::facts(game, thing) {
        sheet.add(label, value);
    }
    sheet
}

fn room_sheet(world: &World, id: RoomId) -> Sheet {
    let room = &world[id];
    let proto = &room.proto;
    let mut exits = Vec::new();
    for (&direction, exit) in &proto.exits {
        let to = exit.to.map_or("nowhere".into(), |to| to.to_string());
        let door = match &exit.door {
            Some(door) => format!(" ({}, {})", door.name(), room.door_state(direction)),
            None => String::new(),
        };
        exits.push(format!("{direction} to {to}{door}"));
    }

    let mut sheet = Sheet::new(format!("{} [room {}]", proto.name.plain(), proto.vnum));
    sheet.add("source", &proto.source);
    sheet.add("area", &world.atlas.zones[proto.zone.0].name);
    sheet.add("sector", proto.sector);
    if proto.floor > 0 {
        sheet.add("floor", proto.floor);
    }
    sheet.add("flags", words::list(proto.flags));
    sheet.add("clan", proto.clan.as_deref().unwrap_or(""));
    sheet.add("exits", words::list(exits));
    sheet.add("extras", words::list(proto.extras.iter().map(|extra| &extra.keywords)));
    sheet
}

fn character_sheet(world: &World, id: CharId) -> Sheet {
    let character = &world[id];
    let now = character.vitals;
    let most = character.max_vitals();
    let Lexicon { hp, mana, moves, gold, .. } = world.words();
    let health =
        format!("{hp} {}/{}, {mana} {}/{}, {moves} {}/{}", now.hp, most.hp, now.mana, most.mana, now.moves, most.moves);
    let fighter = fighter::of(world, id);
    let kind = character.vnum().map_or("player".into(), |vnum| format!("mobile {vnum}"));

    let mut sheet = Sheet::new(format!("{} [{kind}]", character.name()));
    sheet.add("level", character.level);
    sheet.add("race", character.race_name().unwrap_or(""));
    sheet.add("health", health);
    sheet.add("melee", format!("ATK {:.1}, DEF {:.1}, damage {}", fighter.atk, fighter.def, fighter.dice));
    sheet.add("room", format!("{} ({})", world.room_of(id).proto.vnum, character.position()));
    sheet.add(gold, character.gold());
    sheet.add("alignment", character.alignment.value());
    sheet.add("affects", words::list(character.affects()));
    sheet.add("has", words::list(character.belongings().map(|item| world[item].name())));
    if let Some(player) = character.player() {
        add_player_rows(&mut sheet, world.words(), character, player);
    }
    if let Some(mobile) = character.mobile() {
        add_mobile_rows(&mut sheet, world, mobile);
    }
    sheet
}

fn add_player_rows(sheet: &mut Sheet, names: &Lexicon, character: &Character, player: &Player) {
    let skills = player.skills.iter().map(|(skill, proficiency)| format!("{skill} {}", proficiency.rank));
    sheet.add("class", character.class_name());
    if player.class.as_str() != character.class_name() {
        sheet.add("lost class", &player.class);
    }
    if let Some(race) = &player.race
        && character.race().is_none()
    {
        sheet.add("lost race", race);
    }
    sheet.add("rank", player.rank);
    sheet.add("clan", player.visit.clan.as_ref().map_or("", |clan| &clan.name));
    sheet.add(&names.xp.to_lowercase(), player.xp);
    sheet.add("bank", player.bank());
    sheet.add("skills", words::list(skills));
    sheet.add("attributes", words::list(Stat::ALL.iter().map(|&stat| format!("{stat} {}", character.stat(stat)))));
    sheet.add("state", words::list(flag_names(player)));
    sheet.add("last login", format!("{} UTC", player.last_login));
}

fn flag_names(player: &Player) -> impl Iterator<Item = &'static str> {
    let flags = &player.flags;
    let names = [
        (player.visit.is_offline, "offline"),
        (flags.frozen_by.is_some(), "frozen"),
        (flags.muted_by.is_some(), "muted"),
        (flags.seen_from.is_some(), "invis"),
        (flags.holylight, "holylight"),
        (flags.nohassle, "nohassle"),
    ];
    names.into_iter().filter_map(|(is_set, name)| is_set.then_some(name))
}

fn add_mobile_rows(sheet: &mut Sheet, world: &World, mobile: &Mobile) {
    let Mobile { proto, depth, .. } = mobile;
    let floor = world[mobile.home].proto.floor;
    sheet.add("depth", format!("floor {floor}; ATK {}, CON {}, INT {}: {depth}", depth.atk, depth.con, depth.int));
    if let Some(family) = world.atlas.family_of(proto) {
        sheet.add("family", &family.name);
    }
    sheet.add("casts", words::list(&proto.casts));
    sheet.add("special", words::list(proto.special));
    sheet.add("written", format!("THAC0 {}, AC {}, hit dice {}", proto.stats.thac0, proto.stats.ac, proto.stats.hp));
    sheet.add("flags", words::list(proto.flags));
    sheet.add("source", &proto.source);
}

fn item_sheet(world: &World, id: ItemId) -> Sheet {
    let item = &world[id];
    let kind = item.vnum().map_or("no vnum".into(), |vnum| format!("object {vnum}"));

    let mut sheet = Sheet::new(format!("{} [{kind}]", item.name()));
    sheet.add("type", item.proto.kind);
    sheet.add("keywords", &item.proto.keywords);
    sheet.add("facts", facts::of(world.rules(), item).unwrap_or_default());
    sheet.add("flags", words::list(item.proto.flags));
    sheet.add("serial", item.serial().0);
    if let Some(room) = world.room_of_item(id) {
        sheet.add("room", world[room].proto.vnum);
    }
    if let Some(bearer) = world.bearer(id) {
        sheet.add("bearer", world[bearer].name());
    }
    sheet.add("holds", words::list(item.contents().iter().map(|&inner| world[inner].name())));
    sheet
}
