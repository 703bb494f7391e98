//! `buildwalk`: a step where there is no exit makes one, and the room beyond it.

use std::collections::{BTreeMap, VecDeque};

use super::rooms::{self, Side};
use super::{Workshop, editable_zone, vnum_here};
use crate::area::edit::Section;
use crate::area::{Atlas, RoomProto};
use crate::game::commands;
use crate::game::core::{Game, Outcome};
use crate::rules::{Direction, Named, Sector, Vnum};
use crate::world::CharId;

pub fn buildwalk(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let typed = typed.map(str::to_lowercase);
    let is_on = game.workshop().walkers.contains_key(&me);
    if typed.as_deref() == Some("off") || (typed.is_none() && is_on) {
        game.workshop_mut().walkers.remove(&me);
        return game.reply(me, "Buildwalk is off.");
    }
    let sector = typed.filter(|word| word != "on").map(|word| Sector::parse(&word)).transpose();
    let sector = sector.map_err(|why| format!("Type 'buildwalk on', 'off' or a sector: {why}"))?;
    editable_zone(game, me, vnum_here(game, me))?;

    let walkers = &mut game.states.get_mut::<Workshop>().walkers;
    walkers.retain(|&id, _| game.world.character(id).is_some());
    walkers.insert(me, sector);
    let kind = sector.map_or("a room like the last".into(), |sector| format!("a room of sector '{sector}'"));
    game.reply(me, format!("Buildwalk is on. A step where there is no exit makes {kind}; 'undo' takes it back."))
}

/// Takes a line that is a step into nothing, by a builder who has `buildwalk` on.
pub(super) fn takes(game: &mut Game, me: CharId, line: &str) -> Option<Outcome> {
    let &sector = game.workshop().walkers.get(&me)?;
    let rank = game.world[me].rank();
    let way = Direction::from_typed(&commands::resolve(game, rank, line.trim())?.name)?;
    let here = game.world.room_of(me).proto.clone();
    let leads_on = here.exits.get(&way).is_some_and(|exit| exit.to.is_some());
    if !rank.is_staff() || leads_on || line.trim().is_empty() {
        return None;
    }
    Some(step(game, me, &here, way, sector.unwrap_or(here.sector)))
}

fn step(game: &mut Game, me: CharId, here: &RoomProto, way: Direction, sector: Sector) -> Outcome {
    let neighbour = room_beside(&game.world.atlas, here, way);
    let (mut edit, there) = rooms::joining(game, me, Side { room: here.vnum, way }, neighbour)?;
    edit.destination = Some(there);
    if neighbour.is_none() {
        let rules = game.world.atlas.rules.clone();
        let mut set =
            |words: String| edit.try_change(game, me, there, |draft| draft.set(Section::Room, there, &words, &rules));
        if sector != Sector::Inside {
            set(format!("sector {sector}"))?;
        }
        if here.floor > 0 {
            set(format!("floor {}", here.floor))?;
        }
    }
    edit.submit(game, me)
}

/// The room of the area that already lies that way by the compass, so that a walk round a square closes it.
fn room_beside(atlas: &Atlas, here: &RoomProto, way: Direction) -> Option<Vnum> {
    let mut spots = BTreeMap::from([(here.vnum, [0; 3])]);
    let mut frontier = VecDeque::from([here]);
    while let Some(room) = frontier.pop_front() {
        let spot = spots[&room.vnum];
        if spot == way.offset() {
            let has_way_back_free = !room.exits.contains_key(&way.opposite());
            return has_way_back_free.then_some(room.vnum);
        }
        for (own_way, exit) in &room.exits {
            let Some(next) = exit.to.and_then(|to| atlas.rooms.get(&to)) else { continue };
            if next.zone == here.zone && !spots.contains_key(&next.vnum) {
                spots.insert(next.vnum, std::array::from_fn(|axis| spot[axis] + own_way.offset()[axis]));
                frontier.push_back(next);
            }
        }
    }
    None
}
