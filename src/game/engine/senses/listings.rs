//! Lists of things and of what is nearby: `inventory`, `equipment`, `exits`, `scan`, `where`.

use super::look::visible_exits;
use crate::area::ObjectFlag;
use crate::command::Pick;
use crate::game::core::{Game, Outcome, Refusal, find, pager, sight};
use crate::rules::{Affect, Direction, Named, Slot};
use crate::text::{Style, Table, Text, words};
use crate::world::{CharId, ItemId, Nature, RoomId, World};

/// A list of items stops at about this many lines. Those left out can still be named.
const MOST_ITEM_LINES: usize = 100;
/// How many rooms away `scan` sees.
const SCAN_RANGE: usize = 3;
const FARSEE_SCAN_RANGE: usize = 6;
/// The most people that `scan` names in one room.
const MOST_SCANNED: usize = 20;

/// How the items in a list are worded.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Each has the sentence that it shows in a room.
    OnFloor,
    /// Each has its name, indented under a heading.
    Held,
}

/// Adds the marks that `me` can see on an item, such as "(glowing)", to its label.
fn with_marks(world: &World, me: CharId, id: ItemId, mut label: Text) -> Text {
    let item = &world[id];
    let marks = [
        (item.pool().is_some(), " (pooled)"),
        (item.has(ObjectFlag::Glow), " (glowing)"),
        (item.has(ObjectFlag::Hum), " (humming)"),
        (item.has(ObjectFlag::Invisible), " (invisible)"),
        (item.has(ObjectFlag::Magic) && world[me].has(Affect::DetectMagic), " (magic)"),
        (item.has(ObjectFlag::Blessed) && world[me].has(Affect::DetectAlign), " (blessed)"),
    ];
    for (applies, mark) in marks {
        if applies {
            label = label.and(Style::Faint.on(mark));
        }
    }
    label
}

pub(super) fn item_label(world: &World, me: CharId, id: ItemId) -> Text {
    let style = if world[id].pool().is_some() { Style::Faint } else { Style::Item };
    with_marks(world, me, id, style.on(world[id].name()))
}

/// The line that an item has in a room, if it has one.
fn floor_line(world: &World, me: CharId, id: ItemId) -> Option<Text> {
    let item = &world[id];
    let has_own_line = !item.proto.look.is_empty();
    // A builder hides scenery by giving it no line.
    if !has_own_line && item.has(ObjectFlag::Fixed) {
        return None;
    }
    let line = if item.nature == Nature::Coins {
        Style::Item.on(format!("Money lies here: {}.", item.name()))
    } else if has_own_line {
        with_marks(world, me, id, item.proto.look.styled(Style::Item))
    } else {
        Style::Item.on(format!("{} lies here.", item.name())).capitalised()
    };
    Some(line)
}

/// The one line that stands for so many that look alike.
pub(super) fn stacked(line: Text, count: usize) -> Text {
    if count > 1 { Text::from(format!("({count}) ")).and(line) } else { line }
}

/// The lines for the items that can be seen, newest first.
pub(super) fn item_lines(world: &World, me: CharId, items: &[ItemId], form: Form) -> Vec<Text> {
    let visible = find::newest_first(items).filter(|&id| sight::sees_item(world, me, id));
    let groups = words::counted(visible.filter_map(|id| match form {
        Form::Held => Some(item_label(world, me, id)),
        Form::OnFloor => floor_line(world, me, id),
    }));

    let indent = if form == Form::Held { "  " } else { "" };
    let mut lines = Vec::new();
    let mut unlisted = 0;
    for (line, count) in groups {
        if lines.len() >= MOST_ITEM_LINES {
            unlisted += count;
        } else {
            lines.push(Text::from(indent).and(stacked(line, count)));
        }
    }
    if unlisted > 0 {
        lines.push(format!("{indent}... and {} besides.", words::count(unlisted, "other thing")).into());
    }
    lines
}

pub fn inventory(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let lines = item_lines(&game.world, me, game.world[me].carried(), Form::Held);
    let heading = if lines.is_empty() { "You are carrying nothing." } else { "You are carrying:" };
    game.tell(me, heading);
    for line in lines {
        game.tell(me, line);
    }
    Ok(())
}

/// What `me` can see of the equipment of `wearer`.
pub(super) fn worn_table(world: &World, me: CharId, wearer: CharId) -> Table {
    let mut table = Table::new(&[]);
    if wearer != me && world[wearer].has(Affect::HideEq) {
        return table;
    }
    for (slot, item) in world[wearer].worn() {
        if sight::sees_item(world, me, item) {
            let is_second_weapon = slot == Slot::Hold && world[item].proto.weapon().is_some();
            let label = if is_second_weapon { "other hand".into() } else { slot_label(slot) };
            table.row([format!("  {label}").into(), item_label(world, me, item)]);
        }
    }
    table
}

pub fn slot_label(slot: Slot) -> String {
    match slot {
        Slot::Wield => "wielded".into(),
        Slot::Hold => "held".into(),
        Slot::About => "about body".into(),
        _ => slot.name().replace('-', " "),
    }
}

pub fn equipment(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let table = worn_table(&game.world, me, me);
    let heading = if table.is_empty() { "You are using nothing." } else { "You are using:" };
    game.tell(me, heading);
    game.reply(me, table)
}

/// The name of a room next door, if there is light enough to tell it.
pub fn name_from_afar(world: &World, me: CharId, room: RoomId) -> String {
    let carries_light = world[me].has(Affect::Light);
    if carries_light || sight::sees_in(world, me, room) {
        world[room].proto.name.plain()
    } else {
        "too dark to tell".into()
    }
}

fn require_sight(game: &Game, me: CharId) -> Outcome {
    if !sight::sees_in(&game.world, me, game.world[me].room()) {
        refuse!("You cannot see a thing.");
    }
    Ok(())
}

pub fn exits(game: &mut Game, me: CharId, (): ()) -> Outcome {
    require_sight(game, me)?;
    let world = &game.world;
    let here = world[me].room();
    let mut table = Table::new(&[]);
    for way in visible_exits(world, me) {
        let destination = match world.open_way(here, way) {
            Some(beyond) => name_from_afar(world, me, beyond),
            None => {
                let door = world[here].door(way).map_or("door", |door| door.name());
                format!("the {door} is closed")
            }
        };
        table.row([Style::Exits.on(format!("  {way}")), destination.into()]);
    }
    let heading = if table.is_empty() { "You see no way out. You could 'recall'." } else { "Ways out:" };
    game.tell(me, heading);
    game.reply(me, table)
}

pub fn scan(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    require_sight(game, me)?;
    let mut ways: Vec<Direction> = visible_exits(&game.world, me).collect();
    if let Some(typed) = typed {
        let only = Direction::from_typed(typed).ok_or(Refusal::Usage)?;
        if !ways.contains(&only) {
            refuse!("You see no way {only}.");
        }
        ways = vec![only];
    }
    let mut table = Table::new(&[]);
    for way in ways {
        scan_towards(&game.world, me, way, &mut table);
    }
    let heading = if table.is_empty() { "You see nobody nearby." } else { "You see, by rooms away:" };
    game.tell(me, heading);
    game.reply(me, table)
}

/// Adds a row for each room in a straight line in which `me` sees someone.
fn scan_towards(world: &World, me: CharId, way: Direction, table: &mut Table) {
    let range = if world[me].has(Affect::Farsee) { FARSEE_SCAN_RANGE } else { SCAN_RANGE };
    let here = world[me].room();
    let mut room = here;
    for distance in 1..=range {
        let Some(next) = world.open_way(room, way) else { break };
        room = next;
        if room == here || !sight::sees_in(world, me, room) {
            break;
        }
        let names = names_seen_in(world, me, room);
        if !names.is_empty() {
            table.row([Style::Exits.on(format!("  {distance} {way}")), Style::Creature.on(words::list(names))]);
        }
    }
}

fn names_seen_in(world: &World, me: CharId, room: RoomId) -> Vec<String> {
    let mut seen = world[room].people().iter().rev().filter(|&&other| sight::sees(world, me, other));
    let named = seen.by_ref().take(MOST_SCANNED);
    let mut names = words::tally(named.map(|&other| world[other].name()));
    if seen.next().is_some() {
        names.push("more".into());
    }
    names
}

/// The `where` command, which lists the players in the area, or everyone there who has a name.
pub fn whereabouts(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let world = &game.world;
    let zone = world.room_of(me).proto.zone;
    let population = world.zone(zone);
    let mut found = Vec::new();
    for &id in population.players.iter().chain(&population.mobiles) {
        let character = &world[id];
        let is_undetected = id != me && character.has(Affect::NonDetect);
        if is_undetected || !world.are_in_one_area(world[me].room(), character.room()) {
            continue;
        }
        let is_meant = match &pick {
            Some(pick) => pick.matches(character.keywords(), character.name()),
            None => character.is_player(),
        };
        if is_meant && sight::sees(world, me, id) {
            found.push((character.name(), world.room_of(id).proto.name.plain()));
        }
    }
    let mut table = Table::new(&[]);
    for ((name, room), count) in words::counted(found) {
        table.row([Text::from("  ").and(stacked(name.into(), count)), room.into()]);
    }

    let area = &world.atlas.zones[zone.0].name;
    if table.is_empty() {
        refuse!("You find nobody like that in {area}.");
    }
    pager::page(game, me, vec![format!("In {area}:").into(), table.into()])
}
