//! How scripts name things: by a reference that a variable holds, by an id, or by a keyword.

use slotmap::{Key, KeyData};

use super::run::{Flow, Halt, Run};
use crate::command::{self, Fit, Pick, Which};
use crate::game::core::{Game, Thing};
use crate::rules::{PlayerName, Vnum};
use crate::script::integer;
use crate::script::mask::{REFERENCE, bare};
use crate::world::{CharId, ItemId, RoomId, World};

// An id is a thing's key, followed by two bits that say what kind of thing it is.
const KIND_BITS: u32 = 2;
const KIND_MASK: u64 = (1 << KIND_BITS) - 1;
const PERSON: u64 = 1;
const ITEM: u64 = 2;
const ROOM: u64 = 3;

pub(super) fn id_of(thing: Thing) -> u64 {
    let (key, kind) = match thing {
        Thing::Person(id) => (id.data(), PERSON),
        Thing::Item(id) => (id.data(), ITEM),
        Thing::Room(id) => (id.data(), ROOM),
    };
    (key.as_ffi() << KIND_BITS) | kind
}

/// The text that stands for a thing in a variable.
pub(super) fn reference(thing: Thing) -> String {
    format!("{REFERENCE}{}", id_of(thing))
}

/// The thing that a reference or an id stands for, if it is still there.
pub(super) fn by_id(world: &World, text: &str) -> Option<Thing> {
    let id: u64 = text.trim().trim_start_matches(REFERENCE).parse().ok()?;
    let key = KeyData::from_ffi(id >> KIND_BITS);
    let thing = match id & KIND_MASK {
        PERSON => Thing::Person(key.into()),
        ITEM => Thing::Item(key.into()),
        ROOM if world.has_room(key.into()) => Thing::Room(key.into()),
        _ => return None,
    };
    // Several numbers give the same key, and only one of them is the thing's id.
    let is_valid = id_of(thing) == id && thing.exists(world);
    is_valid.then_some(thing)
}

/// Unmasks the text, and replaces each reference in it with what `show` makes of the thing.
pub(super) fn replace_references(world: &World, text: &str, show: impl Fn(Thing) -> String) -> String {
    let mut parts = text.split(REFERENCE);
    let mut replaced = bare(parts.next().unwrap_or("")).into_owned();
    for part in parts {
        let rest = part.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let id = &part[..part.len() - rest.len()];
        match by_id(world, id) {
            Some(thing) => replaced += &show(thing),
            None => replaced += "someone",
        }
        replaced += &bare(rest);
    }
    replaced
}

/// Reads a vnum. A number that cannot be one gives a vnum that nothing has.
pub(super) fn parse_vnum(word: &str) -> Vnum {
    Vnum(u32::try_from(integer(word)).unwrap_or(u32::MAX))
}

/// Scripts leave alone those who have `nohassle` on, and do not notice those who are `invis`.
pub(super) fn is_untouchable(world: &World, id: CharId) -> bool {
    world[id].player_flags().is_some_and(|flags| flags.nohassle || flags.seen_from.is_some())
}

/// Whether the word is the item's vnum or one of its keywords.
pub(super) fn is_called(world: &World, item: ItemId, word: &str) -> bool {
    let item = &world[item];
    let word = bare(word);
    match word.parse() {
        Ok(vnum) => item.vnum() == Some(Vnum(vnum)),
        Err(_) => !word.is_empty() && Pick::first(&word).matches(&item.proto.keywords, ""),
    }
}

/// Those of the items that the word means: the ones with that vnum or whole keyword, or else those that it starts.
pub(super) fn best_called(world: &World, items: impl Iterator<Item = ItemId>, word: &str) -> Vec<ItemId> {
    let typed = bare(word);
    let all = Pick { which: Which::All, ..Pick::first(&typed) };
    let called = items.filter(|&item| is_called(world, item, word));
    all.choose_best(called, |&item| all.fit(&world[item].proto.keywords, "").or(Some(Fit::Keyword)))
}

fn pick_person(world: &World, pick: &Pick, among: impl Iterator<Item = CharId>) -> Option<Thing> {
    pick.choose_best(among, |&id| pick.fit(world[id].keywords(), "")).pop().map(Thing::Person)
}

impl Run {
    /// The room that the script acts in.
    pub fn here(&self, game: &Game) -> Flow<RoomId> {
        self.at_room.or(self.owner.room(&game.world)).ok_or(Halt::Absent)
    }

    /// The owner, for the commands that only a mobile has.
    pub fn mobile(&self) -> Flow<CharId> {
        self.owner.person().ok_or_else(|| Halt::Fault("only a mobile can do that".into()))
    }

    /// Finds a thing by a reference or a keyword. A keyword is sought in the room and on the owner, and then among all
    /// players and the mobiles of the area.
    pub fn find(&self, game: &Game, word: &str) -> Flow<Thing> {
        let world = &game.world;
        if word.starts_with(REFERENCE) {
            return by_id(world, word).ok_or(Halt::Absent);
        }
        let typed = bare(word);
        let pick = command::parse(command::pick, &typed).map_err(|_| Halt::Absent)?;
        if pick.words.is_empty() {
            return Err(Halt::Absent);
        }
        let here = self.here(game)?;
        if pick.is_self() {
            return Ok(self.owner);
        }

        let player = PlayerName::parse(&typed).and_then(|name| world.player_named(&name)).map(Thing::Person);
        let player_here = player.filter(|player| player.room(world) == Some(here));
        let room = &world[here];
        let person = pick_person(world, &pick, room.people().iter().rev().copied());
        let item = self.pick_item(world, &pick, here);
        let is_exact = |thing: &Thing| match *thing {
            Thing::Person(id) => pick.fit(world[id].keywords(), "") > Some(Fit::Start),
            Thing::Item(id) => pick.fit(&world[id].proto.keywords, "") > Some(Fit::Start),
            Thing::Room(_) => true,
        };
        player_here
            .or(person.filter(is_exact))
            .or(item.filter(is_exact))
            .or(player)
            .or(person)
            .or(item)
            .or_else(|| pick_person(world, &pick, world.zone(room.proto.zone).mobiles.iter().copied()))
            .ok_or(Halt::Absent)
    }

    /// Looks among the belongings of the owner, or of whoever has the owner, and then on the floor.
    fn pick_item(&self, world: &World, pick: &Pick, here: RoomId) -> Option<Thing> {
        let bearer = match self.owner {
            Thing::Person(id) => Some(id),
            Thing::Item(item) => world.bearer(item),
            Thing::Room(_) => None,
        };
        let held = bearer.into_iter().flat_map(|bearer| world[bearer].belongings());
        let lying = world[here].items().iter().rev().copied();
        pick.choose_best(held.chain(lying), |&id| pick.fit(&world[id].proto.keywords, "")).pop().map(Thing::Item)
    }

    /// Finds someone whom the script may act on.
    pub fn find_person(&self, game: &Game, word: &str) -> Flow<CharId> {
        let found = self.find(game, word)?;
        let person = found.person().ok_or(Halt::Absent)?;
        // Staff who type one of the game's own commands have asked for what it does.
        if found != self.owner && is_untouchable(&game.world, person) {
            return Err(Halt::Absent);
        }
        self.may_act_on(game, found)?;
        Ok(person)
    }

    /// Finds one person, or with `all` everyone here but the owner.
    pub fn find_people(&self, game: &Game, word: &str) -> Flow<Vec<CharId>> {
        if !word.eq_ignore_ascii_case("all") {
            return Ok(vec![self.find_person(game, word)?]);
        }
        let people = game.world[self.here(game)?].people().iter().copied();
        let is_meant = |&id: &CharId| {
            let person = Thing::Person(id);
            person != self.owner && !is_untouchable(&game.world, id) && self.may_act_on(game, person).is_ok()
        };
        Ok(people.filter(is_meant).collect())
    }

    /// Finds a room by its vnum, or as the place where something is.
    pub fn find_room(&self, game: &Game, word: &str) -> Flow<RoomId> {
        match bare(word).parse() {
            Ok(vnum) => game.world.room_id(Vnum(vnum)).ok_or_else(|| Halt::Fault(format!("there is no room {vnum}"))),
            Err(_) => self.find(game, word)?.room(&game.world).ok_or(Halt::Absent),
        }
    }
}
