//! How scripts name things: by a reference that a variable holds, by an id, or by a keyword.

use slotmap::{Key, KeyData};

use super::run::{Flow, Halt, Run};
use crate::command::{self, pick};
use crate::game::core::{Game, Thing};
use crate::rules::Vnum;
use crate::script::mask::{REFERENCE, bare};
use crate::world::{CharId, ItemId, RoomId, World};

pub(super) fn id_of(thing: Thing) -> u64 {
    match thing {
        Thing::Person(id) => id.data().as_ffi() << 2 | 1,
        Thing::Item(id) => id.data().as_ffi() << 2 | 2,
        Thing::Room(id) => id.data().as_ffi() << 2 | 3,
    }
}

pub(super) fn reference(thing: Thing) -> String {
    format!("{REFERENCE}{}", id_of(thing))
}

/// A reference or an id, if that thing is still there.
pub(super) fn by_id(world: &World, text: &str) -> Option<Thing> {
    let id: u64 = text.trim().trim_start_matches(REFERENCE).parse().ok()?;
    let key = KeyData::from_ffi(id >> 2);
    let thing = match id & 3 {
        1 => Thing::Person(key.into()),
        2 => Thing::Item(key.into()),
        _ => Thing::Room(Some(key.into()).filter(|&room| world.has_room(room))?),
    };
    Some(thing).filter(|&thing| id_of(thing) == id && thing.exists(world))
}

/// With each reference replaced by what `show` makes of it, and nothing masked.
pub(super) fn spelled(world: &World, text: &str, show: impl Fn(Thing) -> String) -> String {
    let mut parts = text.split(REFERENCE);
    let mut whole = bare(parts.next().unwrap_or("")).into_owned();
    for part in parts {
        let rest = part.trim_start_matches(|digit: char| digit.is_ascii_digit());
        whole += &by_id(world, &part[..part.len() - rest.len()]).map_or("someone".into(), &show);
        whole += &bare(rest);
    }
    whole
}

pub(super) fn is_untouchable(world: &World, id: CharId) -> bool {
    world[id].player_flags().is_some_and(|flags| flags.nohassle)
}

impl Run {
    pub fn here(&self, game: &Game) -> Flow<RoomId> {
        self.elsewhere.or(self.owner.room(&game.world)).ok_or(Halt::Absent)
    }

    /// A keyword is sought in the room and on the owner, and then among the people of the area and all players.
    pub fn find(&self, game: &Game, word: &str) -> Flow<Thing> {
        let (world, typed) = (&game.world, bare(word));
        if word.starts_with(REFERENCE) {
            return by_id(world, word).ok_or(Halt::Absent);
        }
        let pick = command::parse(pick, &typed).ok().filter(|pick| !pick.words.is_empty()).ok_or(Halt::Absent)?;
        let room = &world[self.here(game)?];
        let person = |among: &mut dyn Iterator<Item = CharId>| {
            pick.choose(among.filter(|&id| pick.matches(world[id].keywords(), ""))).pop().map(Thing::Person)
        };
        let item = || {
            let bearer = self.owner.person().or(self.owner.item().and_then(|item| world.bearer(item)));
            let held = bearer.into_iter().flat_map(|bearer| world[bearer].belongings());
            let near = held.chain(room.items().iter().rev().copied());
            pick.choose(near.filter(|&id| pick.matches(&world[id].proto.keywords, ""))).pop().map(Thing::Item)
        };
        let by_name =
            || crate::rules::PlayerName::parse(&typed).and_then(|name| world.player_named(&name)).map(Thing::Person);
        (pick.is_self().then_some(self.owner))
            .or_else(|| by_name().filter(|player| player.room(world) == self.here(game).ok()))
            .or_else(|| person(&mut room.people().iter().rev().copied()))
            .or_else(item)
            .or_else(by_name)
            .or_else(|| person(&mut world.zone(room.proto.zone).mobiles.iter().copied()))
            .ok_or(Halt::Absent)
    }

    pub fn person(&self, game: &Game, word: &str) -> Flow<CharId> {
        self.find(game, word)?.person().filter(|&id| !is_untouchable(&game.world, id)).ok_or(Halt::Absent)
    }

    /// One, or with `all` everyone here but the owner.
    pub fn people(&self, game: &Game, word: &str) -> Flow<Vec<CharId>> {
        if !word.eq_ignore_ascii_case("all") {
            return Ok(vec![self.person(game, word)?]);
        }
        let here = game.world[self.here(game)?].people().iter().copied();
        Ok(here.filter(|&id| Thing::Person(id) != self.owner && !is_untouchable(&game.world, id)).collect())
    }

    /// By its vnum, or as the place where something is.
    pub fn room(&self, game: &Game, word: &str) -> Flow<RoomId> {
        match bare(word).parse() {
            Ok(vnum) => game.world.room_id(Vnum(vnum)).ok_or_else(|| Halt::Fault(format!("there is no room {vnum}"))),
            Err(_) => self.find(game, word)?.room(&game.world).ok_or(Halt::Absent),
        }
    }
}

/// By its vnum or by a keyword.
pub(super) fn is_called(world: &World, item: ItemId, word: &str) -> bool {
    let (item, word) = (&world[item], bare(word));
    word.parse().map_or_else(
        |_| !word.is_empty() && command::Pick::first(&word).matches(&item.proto.keywords, ""),
        |vnum| item.vnum() == Some(Vnum(vnum)),
    )
}
