//! `stat`: the numbers behind a room, a character or an item.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::powers;
use crate::command::{Parse, Pick, end, keyword, pick};
use crate::game::combat::fighter;
use crate::game::things::facts;
use crate::game::{Game, Outcome};
use crate::text::{Style, Table, words};
use crate::world::{CharId, ItemId, World};

pub enum Subject<'a> {
    Room,
    Item(Pick<'a>),
    Person(Pick<'a>),
    Anything(Pick<'a>),
}

pub fn grammar(input: &str) -> Parse<'_, Subject<'_>> {
    alt((
        (opt(keyword("room")), end).map(|_| Subject::Room),
        preceded(alt((keyword("obj"), keyword("object"))), pick).map(Subject::Item),
        preceded(alt((keyword("mob"), keyword("mobile"), keyword("player"))), pick).map(Subject::Person),
        pick.map(Subject::Anything),
    ))
    .parse(input)
}

type Sheet = (String, Vec<(&'static str, String)>);

pub fn stat(game: &mut Game, me: CharId, subject: Subject) -> Outcome {
    let world = &game.world;
    let near_item = |pick: &Pick| game.find_item(me, pick).ok().map(|id| of_item(world, id));
    let far_item =
        |pick: &Pick| game.items_among(me, pick, world.items().map(|(id, _)| id)).first().map(|&id| of_item(world, id));
    let person = |pick: &Pick| powers::find_anyone(game, me, pick).map(|id| of_character(world, id));
    let sheet = match &subject {
        Subject::Room => Some(of_room(world, me)),
        Subject::Item(pick) => near_item(pick).or_else(|| far_item(pick)),
        Subject::Person(pick) => person(pick),
        Subject::Anything(pick) if game.find_person(me, pick).is_ok() => person(pick),
        Subject::Anything(pick) => near_item(pick).or_else(|| person(pick)).or_else(|| far_item(pick)),
    };
    let (heading, rows) = sheet.ok_or("There is nothing by that name anywhere.")?;
    let mut table = Table::new(&[]);
    for (label, value) in rows.into_iter().filter(|(_, value)| !value.is_empty()) {
        table.row([format!("  {label}"), value]);
    }
    game.tell(me, Style::Heading.on(heading).capitalised());
    game.reply(me, table)
}

fn of_room(world: &World, me: CharId) -> Sheet {
    let (room, proto) = (world.room_of(me), &world.room_of(me).proto);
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
            ("rank", player.rank.to_string()),
            ("xp", player.xp.to_string()),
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
        ]);
        let written = format!("THAC0 {}, AC {}, hit dice {}", proto.stats.thac0, proto.stats.ac, proto.stats.hp);
        rows.extend([("written", written), ("flags", words::list(proto.flags)), ("source", proto.source.to_string())]);
    }
    (
        format!("{} [{}]", character.name(), character.vnum().map_or("player".into(), |vnum| format!("mobile {vnum}"))),
        rows,
    )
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
