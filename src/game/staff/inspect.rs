//! `stat`: the numbers behind a room, a character or an item.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::load::Series;
use crate::command::{self, Parse, Pick, end, keyword, pick, text};
use crate::game::core::{Game, Outcome, Thing, reach};
use crate::game::engine::combat::fighter;
use crate::game::engine::things::facts;
use crate::game::scripts::tools;
use crate::rules::{Rank, Vnum};
use crate::text::{Style, Table, words};
use crate::world::{CharId, ItemId, World};

pub enum Subject<'a> {
    Room,
    Item(Pick<'a>),
    Person(&'a str),
    Anything(&'a str),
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

type Sheet = (String, Vec<(&'static str, String)>);

pub fn stat(game: &mut Game, me: CharId, subject: Subject) -> Outcome {
    let far_item =
        |game: &Game, pick: &Pick| game.items_among(me, pick, game.world.items().map(|(id, _)| id)).first().copied();
    let (typed, item) = match subject {
        Subject::Room => return show(game, me, sheet_of(game, Thing::Room(game.world[me].room()))),
        Subject::Item(pick) => {
            let item = game.find_item(me, &pick).ok().or_else(|| far_item(game, &pick));
            return show(game, me, sheet_of(game, Thing::Item(item.ok_or("There is nothing by that name anywhere.")?)));
        }
        Subject::Person(typed) => (typed, None),
        Subject::Anything(typed) => {
            let pick = command::parse(pick, typed)?;
            let far = || far_item(game, &pick).filter(|_| reach::anyone(game, me, &pick).is_err());
            (typed, game.find_item(me, &pick).ok().or_else(far).filter(|_| game.find_person(me, &pick).is_err()))
        }
    };
    if let Some(item) = item {
        return show(game, me, sheet_of(game, Thing::Item(item)));
    }
    reach::with_anyone(game, me, typed, move |game, other| {
        let (own, theirs) = (game.world[me].rank(), game.world[other].rank());
        if theirs > own {
            refuse!("{} is above you in rank.", game.world[other].name());
        }
        let mut sheet = sheet_of(game, Thing::Person(other));
        let address =
            game.world[other].player().and_then(|player| player.last_address).filter(|_| own >= Rank::Moderator);
        sheet.1.extend(address.map(|address| ("address", address.to_string())));
        show(game, me, sheet)
    })
}

/// A prototype is shown by a copy that exists only for the length of the command.
pub fn vstat(game: &mut Game, me: CharId, (series, vnum): (Series, Vnum)) -> Outcome {
    let (world, missing) = (&mut game.world, || format!("There is no {series} {vnum}."));
    let (heading, mut rows) = match series {
        Series::Room => of_room(world, world.room_id(vnum).ok_or_else(missing)?),
        Series::Mobile => {
            let proto = world.atlas.mobiles.get(&vnum).ok_or_else(missing)?.clone();
            let copy = world.create_mobile(&proto, game.start_room, None, &mut game.random.clone());
            (of_character(world, copy), world.remove_character(copy)).0
        }
        Series::Object => {
            let proto = world.atlas.objects.get(&vnum).ok_or_else(missing)?.clone();
            let copy = world.create_object(&proto, crate::world::Place::Floor(game.start_room));
            (of_item(world, copy), world.destroy_item(copy)).0
        }
    };
    rows.retain(|(label, _)| !["room", "serial"].contains(label));
    show(game, me, (heading, rows))
}

fn sheet_of(game: &Game, thing: Thing) -> Sheet {
    let mut sheet = match thing {
        Thing::Person(id) => of_character(&game.world, id),
        Thing::Item(id) => of_item(&game.world, id),
        Thing::Room(id) => of_room(&game.world, id),
    };
    sheet.1.extend(tools::facts(game, thing));
    sheet
}

fn show(game: &mut Game, me: CharId, (heading, rows): Sheet) -> Outcome {
    let mut table = Table::new(&[]);
    for (label, value) in rows.into_iter().filter(|(_, value)| !value.is_empty()) {
        table.row([format!("  {label}"), value]);
    }
    game.tell(me, Style::Heading.on(heading).capitalised());
    game.reply(me, table)
}

fn of_room(world: &World, id: crate::world::RoomId) -> Sheet {
    let (room, proto) = (&world[id], &world[id].proto);
    let exits = proto.exits.iter().map(|(&way, exit)| {
        let door =
            exit.door.as_ref().map_or(String::new(), |door| format!(" ({}, {})", door.name(), room.door_state(way)));
        format!("{way} to {}{door}", exit.to.map_or("nowhere".into(), |to| to.to_string()))
    });
    let rows = vec![
        ("source", proto.source.to_string()),
        ("area", world.atlas.zones[proto.zone.0].name.clone()),
        ("sector", proto.sector.to_string()),
        ("floor", if proto.floor > 0 { proto.floor.to_string() } else { String::new() }),
        ("flags", words::list(proto.flags)),
        ("exits", words::list(exits)),
        ("extras", words::list(proto.extras.iter().map(|extra| &extra.keywords))),
    ];
    (format!("{} [room {}]", proto.name.plain(), proto.vnum), rows)
}

fn of_character(world: &World, id: CharId) -> Sheet {
    let character = &world[id];
    let (now, most, fighter) = (character.vitals, character.max_vitals(), fighter::of(world, id));
    let mut rows = vec![
        ("level", character.level.to_string()),
        (
            "health",
            format!("hp {}/{}, mana {}/{}, moves {}/{}", now.hp, most.hp, now.mana, most.mana, now.moves, most.moves),
        ),
        ("melee", format!("ATK {:.1}, DEF {:.1}, damage {}", fighter.atk, fighter.def, fighter.dice)),
        ("room", format!("{} ({})", world.room_of(id).proto.vnum, character.position())),
        ("gold", character.gold().to_string()),
        ("alignment", character.alignment.value().to_string()),
        ("affects", words::list(character.affects())),
        ("has", words::list(character.belongings().map(|item| world[item].name()))),
    ];
    if let Some(player) = character.player() {
        rows.extend([
            ("class", player.class.to_string()),
            ("lost class", player.lost_class.clone().unwrap_or_default()),
            ("rank", player.rank.to_string()),
            ("xp", player.xp.to_string()),
            ("bank", player.bank().to_string()),
            ("skills", words::list(player.skills.iter().map(|(skill, has)| format!("{skill} {}", has.rank)))),
            ("state", words::list(states(player))),
            ("last login", format!("{} UTC", player.last_login)),
        ]);
    }
    if let Some(mobile @ crate::world::Mobile { proto, depth, .. }) = character.mobile() {
        let floor = world[mobile.home].proto.floor;
        rows.push((
            "depth",
            format!("floor {floor}; ATK {}, CON {}, INT {}: {depth}", depth.atk, depth.con, depth.int),
        ));
        rows.extend([
            ("family", world.atlas.family_of(proto).map_or(String::new(), |family| family.name.clone())),
            ("casts", words::list(&proto.casts)),
            ("special", words::list(proto.special)),
        ]);
        let written = format!("THAC0 {}, AC {}, hit dice {}", proto.stats.thac0, proto.stats.ac, proto.stats.hp);
        rows.extend([("written", written), ("flags", words::list(proto.flags)), ("source", proto.source.to_string())]);
    }
    (
        format!("{} [{}]", character.name(), character.vnum().map_or("player".into(), |vnum| format!("mobile {vnum}"))),
        rows,
    )
}

fn states(player: &crate::world::Player) -> impl Iterator<Item = &'static str> {
    let flags = &player.flags;
    let marks = [
        (player.visit.is_borrowed, "offline"),
        (flags.frozen_by.is_some(), "frozen"),
        (flags.muted_by.is_some(), "muted"),
        (flags.seen_from.is_some(), "invis"),
        (flags.holylight, "holylight"),
        (flags.nohassle, "nohassle"),
    ];
    marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark))
}

fn of_item(world: &World, id: ItemId) -> Sheet {
    let item = &world[id];
    let rows = vec![
        ("type", item.proto.kind.to_string()),
        ("keywords", item.proto.keywords.clone()),
        ("facts", facts::of(item).unwrap_or_default()),
        ("flags", words::list(item.proto.flags)),
        ("serial", item.serial().0.to_string()),
        ("room", world.room_of_item(id).map_or(String::new(), |room| world[room].proto.vnum.to_string())),
        ("bearer", world.bearer(id).map_or("", |bearer| world[bearer].name()).into()),
        ("holds", words::list(item.contents().iter().map(|&inner| world[inner].name()))),
    ];
    (format!("{} [{}]", item.name(), item.vnum().map_or("no vnum".into(), |vnum| format!("object {vnum}"))), rows)
}
