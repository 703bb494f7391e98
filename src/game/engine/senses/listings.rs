//! Lists of things and of what is nearby: `inventory`, `equipment`, `exits`, `scan`, `where`.

use super::look::visible_exits;
use crate::area::ObjectFlag;
use crate::command::Pick;
use crate::game::core::{Game, Outcome, find, pager, sight};
use crate::rules::{Affect, Named, Slot};
use crate::text::{Style, Table, Text, words};
use crate::world::{CharId, ItemId, Nature, RoomId, World};

/// Fewer alike than this are listed one by one.
const GROUP_FROM: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    OnFloor,
    Held,
}

fn marked(world: &World, me: CharId, id: ItemId, label: Text) -> Text {
    let item = &world[id];
    let marks = [
        (item.pool().is_some(), " (pooled)"),
        (item.has(ObjectFlag::Glow), " (glowing)"),
        (item.has(ObjectFlag::Hum), " (humming)"),
        (item.has(ObjectFlag::Invisible), " (invisible)"),
        (item.has(ObjectFlag::Magic) && world[me].has(Affect::DetectMagic), " (magic)"),
        (item.has(ObjectFlag::Blessed) && world[me].has(Affect::DetectAlign), " (blessed)"),
    ];
    marks.iter().filter(|(applies, _)| *applies).fold(label, |label, (_, mark)| label.and(Style::Faint.on(*mark)))
}

pub fn item_label(world: &World, me: CharId, id: ItemId) -> Text {
    let style = if world[id].pool().is_some() { Style::Faint } else { Style::Item };
    marked(world, me, id, style.on(world[id].name()))
}

/// A line for each item that can be seen, newest first.
pub fn listing(world: &World, me: CharId, items: &[ItemId], form: Form) -> Vec<Text> {
    let mut groups: Vec<(Text, usize)> = Vec::new();
    for id in find::newest_first(items).filter(|&id| sight::sees_item(world, me, id)) {
        let item = &world[id];
        let line = match form {
            Form::Held => item_label(world, me, id),
            // A builder hides scenery by giving it no line.
            Form::OnFloor if item.proto.look.is_empty() && item.has(ObjectFlag::Fixed) => continue,
            Form::OnFloor if item.nature == Nature::Coins => {
                Style::Item.on(format!("Money lies here: {}.", item.name()))
            }
            Form::OnFloor if item.proto.look.is_empty() => {
                Style::Item.on(format!("{} lies here.", item.name())).capitalised()
            }
            Form::OnFloor => marked(world, me, id, item.proto.look.styled(Style::Item)),
        };
        match groups.iter_mut().find(|(other, _)| *other == line) {
            Some((_, count)) => *count += 1,
            None => groups.push((line, 1)),
        }
    }
    let indent = if form == Form::Held { "  " } else { "" };
    let lines = |(line, count): (Text, usize)| match count {
        GROUP_FROM.. => vec![Text::from(format!("{indent}({count}) ")).and(line)],
        _ => vec![Text::from(indent).and(line); count],
    };
    groups.into_iter().flat_map(lines).collect()
}

pub fn inventory(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let lines = listing(&game.world, me, game.world[me].carried(), Form::Held);
    game.tell(me, if lines.is_empty() { "You are carrying nothing." } else { "You are carrying:" });
    lines.into_iter().for_each(|line| game.tell(me, line));
    Ok(())
}

pub fn worn_table(world: &World, me: CharId, wearer: CharId) -> Table {
    let mut table = Table::new(&[]);
    for (slot, item) in world[wearer]
        .worn()
        .filter(|&(_, item)| sight::sees_item(world, me, item) && (wearer == me || !world[wearer].has(Affect::HideEq)))
    {
        let place = match slot {
            Slot::Wield => "wielded".into(),
            Slot::Hold => "held".into(),
            Slot::About => "about body".into(),
            slot => slot.name().replace('-', " "),
        };
        table.row([format!("  {place}").into(), item_label(world, me, item)]);
    }
    table
}

pub fn equipment(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let table = worn_table(&game.world, me, me);
    game.tell(me, if table.is_empty() { "You are using nothing." } else { "You are using:" });
    game.reply(me, table)
}

pub fn name_from_afar(world: &World, me: CharId, room: RoomId) -> String {
    let carries_light = world[me].has(Affect::Light);
    if carries_light || sight::sees_in(world, me, room) {
        world[room].proto.name.plain()
    } else {
        "too dark to tell".into()
    }
}

fn require_sight(game: &Game, me: CharId) -> Outcome {
    if sight::sees_in(&game.world, me, game.world[me].room()) { Ok(()) } else { refuse!("You cannot see a thing.") }
}

pub fn exits(game: &mut Game, me: CharId, (): ()) -> Outcome {
    require_sight(game, me)?;
    let (world, mut table) = (&game.world, Table::new(&[]));
    for way in visible_exits(world, me) {
        let sight = match world.open_way(world[me].room(), way) {
            Some(beyond) => name_from_afar(world, me, beyond),
            None => format!("the {} is closed", world.room_of(me).door(way).map_or("door", |door| door.name())),
        };
        table.row([Style::Exits.on(format!("  {way}")), sight.into()]);
    }
    game.tell(me, if table.is_empty() { "You see no way out. You could 'recall'." } else { "Ways out:" });
    game.reply(me, table)
}

pub fn scan(game: &mut Game, me: CharId, (): ()) -> Outcome {
    const MOST_NAMED: usize = 20;
    require_sight(game, me)?;
    let (world, mut table) = (&game.world, Table::new(&[]));
    let range = if world[me].has(Affect::Farsee) { 6 } else { 3 };
    for way in visible_exits(world, me) {
        let line = std::iter::successors(world.open_way(world[me].room(), way), |&room| world.open_way(room, way));
        for (distance, room) in
            (1..=range).zip(line).take_while(|&(_, room)| room != world[me].room() && sight::sees_in(world, me, room))
        {
            let mut seen = world[room].people().iter().rev().filter(|&&other| sight::sees(world, me, other));
            let mut names = words::tally(seen.by_ref().take(MOST_NAMED).map(|&other| world[other].name()));
            if seen.next().is_some() {
                names.push("more".into());
            }
            if !names.is_empty() {
                table.row([Style::Exits.on(format!("  {distance} {way}")), Style::Creature.on(words::list(names))]);
            }
        }
    }
    game.tell(me, if table.is_empty() { "You see nobody nearby." } else { "You see, by rooms away:" });
    game.reply(me, table)
}

pub fn whereabouts(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let world = &game.world;
    let zone = world.room_of(me).proto.zone;
    let population = world.zone(zone);
    let is_meant = |id: CharId| match &pick {
        _ if id != me && world[id].has(Affect::NonDetect) => false,
        Some(pick) => pick.matches(world[id].keywords(), world[id].name()),
        None => world[id].is_player(),
    };
    let mut table = Table::new(&[]);
    for &id in
        population.players.iter().chain(&population.mobiles).filter(|&&id| is_meant(id) && sight::sees(world, me, id))
    {
        table.row([format!("  {}", world[id].name()), world.room_of(id).proto.name.plain()]);
    }
    let area = &world.atlas.zones[zone.0].name;
    if table.is_empty() {
        refuse!("You find nobody like that in {area}.");
    }
    pager::page(game, me, vec![format!("In {area}:").into(), table.into()])
}
