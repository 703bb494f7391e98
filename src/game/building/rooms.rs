//! Editing what joins rooms, and what appears in them: exits, `dig`, and resets.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::edit::Edit;
use super::subject::Subject;
use super::{create, editable_zone, vnum_here};
use crate::area::edit::{Draft, Section};
use crate::area::map::with_chance;
use crate::area::{Action, Atlas, Reset};
use crate::command::{self, Parse, keyword, number, vnum, word};
use crate::game::core::{Game, Outcome, Refusal};
use crate::rules::{Direction, Vnum};
use crate::text::{Table, words};
use crate::world::CharId;

/// The keys of an exit that are the same on both sides of a door.
const SHARED_KEYS: [&str; 4] = ["door", "state", "key", "pickproof"];

/// One side of an exit: a room, and the way out of it.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub room: Vnum,
    pub way: Direction,
}

impl Side {
    fn destination(self, atlas: &Atlas) -> Option<Vnum> {
        atlas.rooms.get(&self.room)?.exits.get(&self.way)?.to
    }

    /// The side that faces this one from another room.
    fn facing_from(self, room: Vnum) -> Side {
        Side { room, way: self.way.opposite() }
    }

    /// The other side of the exit, if that leads back here.
    fn way_back(self, atlas: &Atlas) -> Option<Side> {
        let back = self.facing_from(self.destination(atlas)?);
        let leads_here = back.destination(atlas) == Some(self.room);
        leads_here.then_some(back)
    }
}

/// Adds a change to one side of an exit to the edit.
fn set_side(game: &Game, me: CharId, edit: &mut Edit, side: Side, setting: &str) -> Outcome {
    let Side { room, way } = side;
    let rules = game.world.atlas.rules.clone();
    edit.try_change(game, me, room, |draft| draft.set(Section::Room, room, &format!("exits {way} {setting}"), &rules))
}

pub fn dig_grammar(input: &str) -> Parse<'_, (&str, Option<Vnum>)> {
    (word, opt(vnum)).parse(input)
}

pub fn dig(game: &mut Game, me: CharId, (way, to): (&str, Option<Vnum>)) -> Outcome {
    let way = Direction::from_typed(way).ok_or(Refusal::Usage)?;
    let near = Side { room: vnum_here(game, me), way };
    join(game, me, near, to)
}

fn join(game: &mut Game, me: CharId, near: Side, to: Option<Vnum>) -> Outcome {
    let (edit, _) = joining(game, me, near, to)?;
    edit.submit(game, me)
}

/// The edit that joins two rooms both ways, and the other room. That is made if there is none.
pub(super) fn joining(game: &Game, me: CharId, near: Side, to: Option<Vnum>) -> Outcome<(Edit, Vnum)> {
    let from = near.room;
    let to = create::typed_or_free_vnum(game, me, Section::Room, to)?;
    let far = near.facing_from(to);
    must_be_free(&game.world.atlas, near, to)?;
    must_be_free(&game.world.atlas, far, from)?;

    let mut edit = if game.world.atlas.rooms.contains_key(&to) {
        Edit::new(Subject::new(Section::Room, from), format!("Joined room {from} to {to}, both ways."))
    } else {
        let mut edit = Edit::new(Subject::new(Section::Room, to), format!("Dug room {to}."));
        edit.destination = Some(to);
        edit.change(game, me, to, |draft| draft.create(Section::Room, to))?;
        edit
    };
    for (side, other_room) in [(near, to), (far, from)] {
        // An exit that is there already keeps its description and its door.
        let is_there = game.world.atlas.rooms.get(&side.room).is_some_and(|room| room.exits.contains_key(&side.way));
        let setting = if is_there { format!("to {other_room}") } else { format!("= {other_room}") };
        set_side(game, me, &mut edit, side, &setting)?;
    }
    Ok((edit, to))
}

/// Refuses if the side already leads somewhere other than where it is wanted to.
fn must_be_free(atlas: &Atlas, side: Side, wanted: Vnum) -> Outcome {
    let Side { room, way } = side;
    if let Some(taken) = side.destination(atlas)
        && taken != wanted
    {
        refuse!("{way} of room {room} leads to {taken} already. There, 'redit {way} delete' frees it.");
    }
    Ok(())
}

/// What follows a direction in the room editor, as in `north dig 3002` or `north door gate`.
pub(super) fn edit_exit(game: &mut Game, me: CharId, room: Vnum, way: Direction, typed: &str) -> Outcome {
    let near = Side { room, way };
    let (verb, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    let verb = verb.to_lowercase();
    let setting = match verb.as_str() {
        "dig" | "link" => {
            let to = command::parse(opt(vnum), rest).map_err(|_| "Give a room's vnum.")?;
            return join(game, me, near, to);
        }
        "delete" => "none".into(),
        "room" => format!("to {rest}"),
        "desc" => format!("description {rest}"),
        _ => typed.to_owned(),
    };
    let is_deleting = verb == "delete";
    let done = if is_deleting { "Deleted" } else { "Set" };
    let mut edit = Edit::new(Subject::new(Section::Room, room), format!("{done} the exit {way}."));
    set_side(game, me, &mut edit, near, &setting)?;

    let is_shared = is_deleting || SHARED_KEYS.contains(&verb.as_str());
    if is_shared
        && let Some(far) = near.way_back(&game.world.atlas)
        && editable_zone(game, me, far.room).is_ok()
    {
        edit.message = format!("{done} the exit {way}, on both sides.");
        set_side(game, me, &mut edit, far, &setting)?;
    }
    edit.submit(game, me)
}

/// One of a room's resets.
struct RoomReset<'a> {
    /// Its place among all the resets of the area.
    index: usize,
    reset: &'a Reset,
}

/// The resets for the builder's room. Only those of the room's own area count.
fn resets_here(game: &Game, me: CharId) -> Vec<RoomReset<'_>> {
    let room = &game.world.room_of(me).proto;
    let zone = &game.world.atlas.zones[room.zone.0];
    let all = zone.resets.iter().enumerate().map(|(index, reset)| RoomReset { index, reset });
    all.filter(|entry| entry.reset.action.room() == Some(room.vnum)).collect()
}

/// Finds a reset by the number that `resets` shows for it.
fn find_reset(game: &Game, me: CharId, number: u64) -> Outcome<RoomReset<'_>> {
    let position = (number as usize).checked_sub(1);
    match position.and_then(|position| resets_here(game, me).into_iter().nth(position)) {
        Some(reset) => Ok(reset),
        None => refuse!("No reset here has that number. 'resets' lists them."),
    }
}

/// Changes the area that the builder stands in.
fn change_resets(
    game: &mut Game,
    me: CharId,
    subject: Subject,
    message: &str,
    change: impl FnOnce(&mut Draft),
) -> Outcome {
    let mut edit = Edit::new(subject, message);
    edit.change(game, me, vnum_here(game, me), change)?;
    edit.submit(game, me)
}

pub fn resets_grammar(input: &str) -> Parse<'_, Option<u64>> {
    opt(preceded(keyword("delete"), number)).parse(input)
}

/// `resets`, which lists the resets here or deletes one.
pub fn resets(game: &mut Game, me: CharId, deleted: Option<u64>) -> Outcome {
    match deleted {
        Some(number) => delete_reset(game, me, number),
        None => list_resets(game, me),
    }
}

fn delete_reset(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let index = find_reset(game, me, number)?.index;
    let subject = Subject::new(Section::Room, vnum_here(game, me));
    change_resets(game, me, subject, "Deleted the reset.", |draft| draft.remove_spawn(index))
}

fn list_resets(game: &mut Game, me: CharId) -> Outcome {
    let atlas = &game.world.atlas;
    let mut table = Table::new(&["No.", "Loads", "With"]);
    for (position, RoomReset { reset, .. }) in resets_here(game, me).into_iter().enumerate() {
        let what = with_chance(describe_action(atlas, &reset.action), reset.when.chance);
        let loads = reset.loads();
        let loads = loads.iter().map(|load| with_chance(describe_object(atlas, load.object), load.when.chance));
        table.row([format!("{:>3}", position + 1), what, words::list(loads)]);
    }
    if table.is_empty() {
        refuse!("Nothing loads here. 'mreset VNUM' adds a mobile, and 'oreset VNUM' an object.");
    }
    game.reply(me, table)
}

fn describe_action(atlas: &Atlas, action: &Action) -> String {
    match *action {
        Action::Mobile { mobile, count, .. } => {
            let name = atlas.mobiles.get(&mobile).map_or("mobile", |proto| &proto.name);
            format!("{} of {name} [{mobile}]", count.unwrap_or(1))
        }
        Action::Object { object, .. } => describe_object(atlas, object),
        Action::Remove { object, .. } => format!("removes {}", describe_object(atlas, object)),
        Action::Door { direction, state, .. } => format!("the door {direction} is {state}"),
        Action::Shuffle { .. } => "shuffles the exits".into(),
        _ => "sets up a script".into(),
    }
}

fn describe_object(atlas: &Atlas, vnum: Vnum) -> String {
    let name = atlas.objects.get(&vnum).map_or("object", |proto| &proto.name);
    format!("{name} [{vnum}]")
}

/// `mreset`.
pub fn add_mobile(game: &mut Game, me: CharId, (mobile, count): (Vnum, Option<u64>)) -> Outcome {
    let mut keys = format!("mobile = {mobile}\nroom = {}\n", vnum_here(game, me));
    if let Some(count) = count {
        keys += &format!("count = {count}");
    }
    let subject = Subject::new(Section::Mobile, mobile);
    change_resets(game, me, subject, "Added the reset.", |draft| draft.add("spawn", &keys))
}

/// The arguments of `oreset`: the object; whether it is worn and the number of the reset that it comes with, if it
/// comes with one; and its chance.
type OresetArguments = (Vnum, Option<(bool, u64)>, Option<u64>);

pub fn oreset_grammar(input: &str) -> Parse<'_, OresetArguments> {
    let worn = value(true, keyword("worn"));
    let not_worn = value(false, alt((keyword("on"), keyword("in"))));
    let parent = (alt((worn, not_worn)), number);
    let chance = preceded(keyword("chance"), number);
    (vnum, opt(parent), opt(chance)).parse(input)
}

/// `oreset`.
pub fn add_object(game: &mut Game, me: CharId, (object, parent, chance): OresetArguments) -> Outcome {
    let subject = Subject::new(Section::Object, object);
    let Some((is_worn, number)) = parent else {
        let mut keys = format!("object = {object}\nroom = {}\n", vnum_here(game, me));
        if let Some(chance) = chance {
            keys += &format!("chance = {chance}");
        }
        return change_resets(game, me, subject, "Added the reset.", |draft| draft.add("spawn", &keys));
    };
    let RoomReset { index, reset } = find_reset(game, me, number)?;
    let list = match reset.action {
        Action::Mobile { .. } if is_worn => "wears",
        Action::Mobile { .. } => "carries",
        _ => "contains",
    };
    let message = "Added the reset. It comes with the next one that loads.";
    change_resets(game, me, subject, message, |draft| draft.add_load(index, list, object, chance))
}
