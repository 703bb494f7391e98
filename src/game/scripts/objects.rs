//! The commands that make, unmake and remake things. Items go through the world's usual functions.

use super::fields::slot_called;
use super::references::{is_called, reference};
use super::run::{Flow, Halt, Run};
use super::schedule;
use crate::area::{Door, Exit, ObjectFlag};
use crate::game::core::{Game, Happening, Loss, Thing};
use crate::game::engine::life;
use crate::game::engine::things::limits;
use crate::rules::{Direction, DoorState, Vnum};
use crate::script::mask::bare;
use crate::script::{first_word, integer};
use crate::text::Markup;
use crate::world::{CharId, ItemId, Place, World};

const LOADS_A_RUN: u32 = 100;
const MOST_COPIES: usize = 2000;
const MOST_IN_A_ROOM: usize = 200;
const MOST_CARRIED: usize = 1000;

pub(super) fn vnum(word: &str) -> Vnum {
    Vnum(u32::try_from(integer(word)).unwrap_or(u32::MAX))
}

/// A party's pool and a player's corpse are beyond a script's reach.
fn is_sacred(world: &World, item: ItemId) -> bool {
    world[item].pool().is_some()
        || world[world.outermost(item)].corpse_owner().is_some()
        || world.room_of_item(item).is_none()
}

/// What a player has put in it is tipped out.
pub(super) fn destroy(game: &mut Game, item: ItemId) {
    let Some(room) =
        game.world.item(item).and_then(|_| game.world.room_of_item(item)).filter(|_| !is_sacred(&game.world, item))
    else {
        return;
    };
    let bearer = game.world.bearer(item);
    for inner in game.world[item]
        .contents()
        .to_vec()
        .into_iter()
        .filter(|&inner| game.world[inner].is_claimed())
        .collect::<Vec<_>>()
    {
        game.world.move_item(inner, bearer.map_or(Place::Floor(room), Place::Carried));
    }
    game.world.destroy_item(item);
    tell_bearer(game, bearer, Loss::Taken);
}

fn tell_bearer(game: &mut Game, bearer: Option<CharId>, how: Loss) {
    if let Some(who) = bearer {
        game.announce(Happening::BelongingsChanged { who, how });
    }
}

impl Run {
    pub fn load(&mut self, game: &mut Game, words: &str) -> Flow {
        let [kind, number, target, slot] = {
            let mut words = words.split_whitespace();
            [(); 4].map(|()| words.next().unwrap_or(""))
        };
        let (vnum, here, world) = (vnum(number), self.here(game)?, &game.world);
        self.loads += 1;
        let within = |fits: bool| match fits && self.loads <= LOADS_A_RUN {
            true => Ok(()),
            false => Err(Halt::Limit(format!("it has loaded {LOADS_A_RUN} things, or there is no room for more"))),
        };
        let thing = if kind.starts_with(['m', 'M']) {
            let proto = world
                .atlas
                .mobiles
                .get(&vnum)
                .ok_or_else(|| Halt::Fault(format!("there is no mobile {number}")))?
                .clone();
            let room = if target.is_empty() { here } else { self.room(game, target)? };
            within(
                world.copies_of_mobile(vnum).len() < MOST_COPIES
                    && world[room].people().iter().filter(|&&id| !world[id].is_player()).count() < MOST_IN_A_ROOM,
            )?;
            Thing::Person(game.world.create_mobile(&proto, room, None, &mut game.random))
        } else {
            let proto = world
                .atlas
                .objects
                .get(&vnum)
                .ok_or_else(|| Halt::Fault(format!("there is no object {number}")))?
                .clone();
            let own_hands =
                self.owner.person().filter(|_| target.is_empty() && !proto.has(ObjectFlag::Fixed)).map(Thing::Person);
            let place = match own_hands.or_else(|| self.find(game, target).ok()) {
                Some(Thing::Person(id))
                    if world[id].carried().len() < MOST_CARRIED && proto.kind != crate::area::ObjectType::Money =>
                {
                    slot_called(slot)
                        .filter(|&slot| proto.slots().any(|fit| fit == slot))
                        .map_or(Place::Carried(id), |slot| Place::Worn(id, slot))
                }
                Some(Thing::Item(outer))
                    if !is_sacred(world, outer)
                        && world.outwards(outer).count() < 4
                        && limits::room_inside(world, outer, None).is_ok() =>
                {
                    Place::Inside(outer)
                }
                other => Place::Floor(other.and_then(|thing| thing.room(world)).unwrap_or(here)),
            };
            let is_littered = matches!(place, Place::Floor(room) if limits::room_on_floor(world, room).is_err());
            within(
                !is_littered
                    && world
                        .copies_of_object(vnum)
                        .filter(|&copy| !world[copy].is_claimed())
                        .nth(MOST_COPIES)
                        .is_none(),
            )?;
            Thing::Item(game.world.create_object(&proto, place))
        };
        schedule::loaded(game, thing);
        self.set("lastloaded", reference(thing))
    }

    /// With no target it spares what players have left there.
    pub fn purge(&mut self, game: &mut Game, word: &str) -> Flow {
        let things = if word.is_empty() {
            let (world, room) = (&game.world, &game.world[self.here(game)?]);
            let items = room.items().iter().filter(|&&item| !world[item].is_claimed()).map(|&item| Thing::Item(item));
            room.people()
                .iter()
                .map(|&id| Thing::Person(id))
                .chain(items)
                .filter(|&thing| thing != self.owner)
                .collect()
        } else {
            vec![self.find(game, word)?]
        };
        for thing in things {
            match thing {
                Thing::Item(item) => destroy(game, item),
                Thing::Person(id) if !game.world[id].is_player() => life::mobiles::dismiss(game, id),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn junk(&mut self, game: &mut Game, word: &str) -> Flow {
        let (me, world) = (self.mobile()?, &game.world);
        let (name, most) = word
            .strip_prefix("all")
            .filter(|rest| rest.is_empty() || rest.starts_with('.'))
            .map_or((word, 1), |rest| (rest.trim_start_matches('.'), usize::MAX));
        let is_meant = |&item: &ItemId| {
            (name.is_empty() && most > 1) || is_called(world, item, name) || reference(Thing::Item(item)) == name
        };
        world[me]
            .belongings()
            .filter(is_meant)
            .take(most)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|item| destroy(game, item));
        Ok(())
    }

    /// It keeps its triggers.
    pub fn transform(&mut self, game: &mut Game, word: &str) -> Flow {
        let (atlas, vnum, missing) = (&game.world.atlas, vnum(word.trim_start_matches('-')), || {
            Halt::Fault(format!("there is nothing numbered {word} to become"))
        });
        let triggers: Vec<Vnum> = crate::game::scripts::vnums_of(game, self.owner).collect();
        match self.owner {
            Thing::Person(id) => {
                game.world.transform_mobile(id, &atlas.mobiles.get(&vnum).ok_or_else(missing)?.clone())
            }
            Thing::Item(id) if !is_sacred(&game.world, id) => {
                game.world.transform_item(id, &atlas.objects.get(&vnum).ok_or_else(missing)?.clone());
                tell_bearer(game, game.world.bearer(id), Loss::Transformed);
            }
            _ => return Err(Halt::Absent),
        }
        let dropped: Vec<Vnum> = crate::game::scripts::vnums_of(game, self.owner).collect();
        let changes =
            dropped.into_iter().map(|vnum| (vnum, false)).chain(triggers.into_iter().map(|vnum| (vnum, true)));
        game.scripts_mut().attached.entry(self.owner).or_default().extend(changes);
        Ok(())
    }

    pub fn move_items(&mut self, game: &mut Game, items: Vec<ItemId>, to: &str) -> Flow {
        let room = self.room(game, to)?;
        for item in items {
            if !is_sacred(&game.world, item) && limits::room_on_floor(&game.world, room).is_ok() {
                tell_bearer(game, game.world.bearer(item), Loss::Taken);
                game.world.move_item(item, Place::Floor(room));
            }
        }
        Ok(())
    }

    pub fn door(&mut self, game: &mut Game, words: &str) -> Flow {
        let (place, rest) = first_word(words);
        let (room, rest) = (self.room(game, place)?, bare(rest));
        let (way, rest) = first_word(&rest);
        let (way, (field, value)) = (
            Direction::from_typed(way).ok_or_else(|| Halt::Fault(format!("'{way}' is no direction")))?,
            first_word(rest),
        );
        let mut exit = game.world[room].exit(way).cloned().unwrap_or(Exit {
            line: 0,
            to: None,
            description: Markup::default(),
            door: None,
        });
        let mut door = exit.door.clone().unwrap_or(Door {
            keywords: "door".into(),
            key: None,
            pickproof: false,
            hidden: false,
            reset_state: None,
        });
        let mut state = game.world[room].door_state(way);
        match ["purge", "description", "flags", "key", "name", "room"]
            .into_iter()
            .find(|name| !field.is_empty() && crate::text::words::starts_with(name, field))
        {
            Some("purge") => {
                game.world[room].set_exit(way, None);
                return Ok(());
            }
            Some("description") => exit.description = Markup::new(&value.replace('{', "{{")),
            Some("room") => exit.to = Some(game.world[self.room(game, value)?].proto.vnum),
            Some("key") => exit.door = Some(Door { key: Some(vnum(value)), ..door }),
            Some("name") => exit.door = Some(Door { keywords: value.into(), ..door }),
            Some(_) => {
                let has = |letter: char| value.contains(letter) || integer(value) >> (letter as u8 - b'a') & 1 == 1;
                state = if has('c') {
                    DoorState::Locked
                } else if has('b') {
                    DoorState::Closed
                } else {
                    DoorState::Open
                };
                // What is closed and yet no door cannot be opened by hand.
                (door.pickproof, door.hidden) = (has('d'), has('e') || !has('a'));
                exit.door = Some(door).filter(|_| has('a') || has('b'));
            }
            None => return Err(Halt::Fault(format!("'{field}' is no part of an exit"))),
        }
        game.world[room].set_exit(way, Some(exit));
        game.world[room].set_door(way, state);
        Ok(())
    }
}
