//! Editing what joins rooms, and what appears in them: exits, `dig`, and resets.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::{Edit, editor, own_zone};
use crate::area::edit::{Draft, Section};
use crate::area::{Action, Atlas, Reset, ZoneId};
use crate::command::{self, Parse, keyword, number, vnum, word};
use crate::game::core::{Game, Outcome, Refusal};
use crate::rules::{Direction, Vnum};
use crate::text::{Table, words};
use crate::world::CharId;

/// These are the same on both sides of a door.
const SHARED: [&str; 4] = ["door", "state", "key", "pickproof"];

fn here(game: &Game, me: CharId) -> Vnum {
    game.world.room_of(me).proto.vnum
}

/// Sets something of one side of an exit.
fn side(edit: Edit, game: &Game, me: CharId, (room, way): (Vnum, Direction), words: &str) -> Outcome<Edit> {
    edit.change(game, me, room, |draft| draft.set(Section::Room, room, &format!("exits {way} {words}")))
}

pub fn dig(game: &mut Game, me: CharId, (way, to): (&str, Option<Vnum>)) -> Outcome {
    join(game, me, here(game, me), Direction::from_typed(way).ok_or(Refusal::Usage)?, to)
}

/// Both ways, making the other room if there is none.
fn join(game: &mut Game, me: CharId, from: Vnum, way: Direction, to: Option<Vnum>) -> Outcome {
    let (to, rooms) = (to.map_or_else(|| editor::free_vnum(game, me, Section::Room), Ok)?, &game.world.atlas.rooms);
    for (room, way, other) in [(from, way, to), (to, way.opposite(), from)] {
        if let Some(taken) = rooms.get(&room).and_then(|room| room.exits.get(&way)?.to).filter(|&taken| taken != other)
        {
            refuse!("{way} of room {room} leads to {taken} already. There, 'redit {way} delete' frees it.");
        }
    }
    let mut edit = Edit::about((Section::Room, from), format!("Joined room {from} to {to}, both ways."));
    if !rooms.contains_key(&to) {
        let create = |draft: &mut Draft| {
            draft.create(Section::Room, to);
            Ok(())
        };
        edit = Edit { leads_to: Some(to), ..Edit::about((Section::Room, to), format!("Dug room {to}.")) }
            .change(game, me, to, create)?;
    }
    let edit = side(edit, game, me, (from, way), &format!("= {to}"))?;
    side(edit, game, me, (to, way.opposite()), &format!("= {from}"))?.submit(game, me)
}

/// In the room editor: `north dig 3002`, `north door gate` and the like.
pub fn exit(game: &mut Game, me: CharId, from: Vnum, way: Direction, typed: &str) -> Outcome {
    let (verb, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    let (rooms, verb) = (&game.world.atlas.rooms, verb.to_lowercase());
    let leads = |room: Vnum, way: Direction| rooms.get(&room)?.exits.get(&way)?.to;
    let back = leads(from, way).filter(|&to| leads(to, way.opposite()) == Some(from) && own_zone(game, me, to).is_ok());
    let (words, is_shared) = match verb.as_str() {
        "dig" | "link" => {
            return join(game, me, from, way, command::parse(opt(vnum), rest).map_err(|_| "Give a room's vnum.")?);
        }
        "delete" => ("none".into(), true),
        "room" => (format!("to {rest}"), false),
        "desc" => (format!("description {rest}"), false),
        _ => (typed.to_owned(), SHARED.contains(&&*verb)),
    };
    let done = if verb == "delete" { "Deleted" } else { "Set" };
    let edit =
        side(Edit::about((Section::Room, from), format!("{done} the exit {way}.")), game, me, (from, way), &words)?;
    match back.filter(|_| is_shared) {
        Some(to) => side(
            Edit { news: format!("{done} the exit {way}, on both sides."), ..edit },
            game,
            me,
            (to, way.opposite()),
            &words,
        )?,
        None => edit,
    }
    .submit(game, me)
}

/// Those of the room's own area, each with its place among that area's.
fn resets_in(atlas: &Atlas, zone: ZoneId, place: Vnum) -> Vec<(usize, &Reset)> {
    let is_here = |(_, reset): &(usize, &Reset)| match reset.action {
        Action::Mobile { room, .. }
        | Action::Remove { room, .. }
        | Action::Door { room, .. }
        | Action::Shuffle { room, .. } => room == place,
        Action::Object { room, .. } | Action::Attach { room, .. } | Action::Variable { room, .. } => {
            room == Some(place)
        }
        Action::Put { .. } => false,
    };
    atlas.zones[zone.0].resets.iter().enumerate().filter(is_here).collect()
}

fn nth_reset(game: &Game, me: CharId, number: u64) -> Outcome<(usize, Reset)> {
    let all = resets_in(&game.world.atlas, game.world.room_of(me).proto.zone, here(game, me));
    let &(index, reset) =
        all.get((number as usize).wrapping_sub(1)).ok_or("No reset here has that number. 'resets' lists them.")?;
    Ok((index, reset.clone()))
}

fn change_resets(
    game: &mut Game,
    me: CharId,
    subject: crate::game::building::Subject,
    news: &str,
    change: impl FnOnce(&mut Draft),
) -> Outcome {
    let change = |draft: &mut Draft| {
        change(draft);
        Ok(())
    };
    Edit::about(subject, news).change(game, me, here(game, me), change)?.submit(game, me)
}

pub fn resets(game: &mut Game, me: CharId, deleted: Option<u64>) -> Outcome {
    if let Some(number) = deleted {
        let (index, _) = nth_reset(game, me, number)?;
        return change_resets(game, me, (Section::Room, here(game, me)), "Deleted the reset.", |draft| {
            draft.remove_spawn(index)
        });
    }
    let (atlas, mut table) = (&game.world.atlas, Table::new(&["No.", "Loads", "With"]));
    let object = |vnum: Vnum| format!("{} [{vnum}]", atlas.objects.get(&vnum).map_or("object", |object| &object.name));
    let odds = |chance: u32| if chance < 100 { format!(", {chance} %") } else { String::new() };
    for ((_, reset), number) in resets_in(atlas, game.world.room_of(me).proto.zone, here(game, me)).into_iter().zip(1..)
    {
        let what = match reset.action {
            Action::Mobile { mobile, count, .. } => format!(
                "{} of {} [{mobile}]",
                count.unwrap_or(1),
                atlas.mobiles.get(&mobile).map_or("mobile", |mobile| &mobile.name)
            ),
            Action::Object { object: vnum, .. } => object(vnum),
            Action::Remove { object: vnum, .. } => format!("removes {}", object(vnum)),
            Action::Door { direction, state, .. } => format!("the door {direction} is {state}"),
            Action::Shuffle { .. } => "shuffles the exits".into(),
            _ => "sets up a script".into(),
        };
        table.row([
            format!("{number:>3}"),
            what + &odds(reset.when.chance),
            words::list(reset.loads().iter().map(|load| object(load.object) + &odds(load.when.chance))),
        ]);
    }
    if table.is_empty() {
        refuse!("Nothing loads here. 'mreset VNUM' adds a mobile, and 'oreset VNUM' an object.");
    }
    game.reply(me, table)
}

pub fn resets_grammar(input: &str) -> Parse<'_, Option<u64>> {
    opt(preceded(keyword("delete"), number)).parse(input)
}

pub fn add_mobile(game: &mut Game, me: CharId, (mobile, count): (Vnum, Option<u64>)) -> Outcome {
    let keys = format!(
        "mobile = {mobile}\nroom = {}\n{}",
        here(game, me),
        count.map_or(String::new(), |count| format!("count = {count}"))
    );
    change_resets(game, me, (Section::Mobile, mobile), "Added the reset.", |draft| draft.add("spawn", &keys))
}

/// The object, whether it is worn, the reset that it comes with, and its chance.
type Placing = (Vnum, Option<(bool, u64)>, Option<u64>);

pub fn oreset_grammar(input: &str) -> Parse<'_, Placing> {
    let with = alt((value(true, keyword("worn")), value(false, alt((keyword("on"), keyword("in"))))));
    (vnum, opt((with, number)), opt(preceded(keyword("chance"), number))).parse(input)
}

pub fn add_object(game: &mut Game, me: CharId, (object, with, chance): Placing) -> Outcome {
    let (subject, news) = ((Section::Object, object), "Added the reset. It comes with the next one that loads.");
    let Some((is_worn, number)) = with else {
        let keys = format!(
            "object = {object}\nroom = {}\n{}",
            here(game, me),
            chance.map_or(String::new(), |chance| format!("chance = {chance}"))
        );
        return change_resets(game, me, subject, "Added the reset.", |draft| draft.add("spawn", &keys));
    };
    let (index, reset) = nth_reset(game, me, number)?;
    let list = match reset.action {
        Action::Mobile { .. } => {
            if is_worn {
                "wears"
            } else {
                "carries"
            }
        }
        _ => "contains",
    };
    change_resets(game, me, subject, news, |draft| draft.add_load(index, list, object, chance))
}

pub fn dig_grammar(input: &str) -> Parse<'_, (&str, Option<Vnum>)> {
    (word, opt(vnum)).parse(input)
}
