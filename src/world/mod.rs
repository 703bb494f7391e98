//! The live rooms, characters and items. Ids are generational, so one that has gone stale is noticed.
//!
//! Where things are and who has what gold are private to this module: `move_item`, `move_character` and `move_gold`
//! are the only ways to change them, and each notes what must be saved.

mod archetypes;
mod audit;
mod changes;
mod character;
mod copies;
mod gold;
mod item;
mod item_records;
mod perks;
mod placing;
mod player;
mod player_data;
mod player_records;
mod renaming;
mod room;
pub mod sections;
mod swap;
mod vault;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};

use foldhash::HashMap;
use slotmap::{Key, SlotMap};

pub use changes::Change;
pub use character::{
    BossFight, Character, Learning, Mobile, Pursuit, Role, SpawnId, Stake, TimedAffect, Vitals, WindUp,
};
pub use copies::RoomCopy;
pub use gold::{GoldError, Purse};
pub use item::{Burden, Countdown, Item, Nature, Place};
pub use player::{ClanBadge, Player, PlayerFlags, Preferences, RoundTally, Run, Switch};
pub use player_data::PlayerData;
pub use room::Room;
pub use vault::VaultId;

use crate::area::{Atlas, Ruleset, ZoneId};
use crate::rules::{Gold, PlayerName, Pulse, Serial, Vnum};
use crate::text::Lexicon;

slotmap::new_key_type! {
    /// The id of a live room.
    pub struct RoomId;
    /// The id of a live player or mobile.
    pub struct CharId;
    /// The id of a live item.
    pub struct ItemId;
}

impl CharId {
    /// The word by which a client names this character. It starts with a letter, as no item's serial number does.
    pub fn handle(self) -> String {
        format!("m{}", self.data().as_ffi())
    }
}

/// Something whose record is out of date.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Changed {
    Player(PlayerName),
    Loose(Serial, ItemId),
    Vault(VaultId),
    /// One of a feature's own records, by its kind and its number.
    Record(&'static str, u64),
    AuditLog,
}

/// What is in one zone now.
#[derive(Debug, Default)]
pub struct Population {
    pub rooms: Vec<RoomId>,
    pub players: BTreeSet<CharId>,
    pub mobiles: BTreeSet<CharId>,
}

impl Population {
    /// The set that a character belongs in: the players or the mobiles.
    fn set_for(&mut self, character: &Character) -> &mut BTreeSet<CharId> {
        if character.is_player() { &mut self.players } else { &mut self.mobiles }
    }
}

/// The live state of every room, character, item and vault, with the atlas that they were made from.
pub struct World {
    pub atlas: Atlas,
    pub now: Pulse,
    rooms: SlotMap<RoomId, Room>,
    characters: SlotMap<CharId, Character>,
    items: SlotMap<ItemId, Item>,
    vaults: BTreeMap<VaultId, vault::Vault>,
    zones: Vec<Population>,
    players: BTreeMap<PlayerName, CharId>,
    // These hash maps are only ever looked up, never walked.
    room_ids: HashMap<Vnum, RoomId>,
    mobile_copies: HashMap<Vnum, BTreeSet<CharId>>,
    object_copies: HashMap<Vnum, BTreeMap<Serial, ItemId>>,
    /// How many mobiles are alive from each reset.
    spawned: HashMap<SpawnId, u32>,
    next_serial: Serial,
    spare_vnums_used: u32,
    /// All that has come from `Purse::Outside`, less all that has gone there.
    gold_in_play: i128,
    /// The gold that has gone from each player to somewhere else in the game, since this was last taken.
    gold_passed_on: BTreeMap<PlayerName, u64>,
    /// What the next commit must save.
    changed: BTreeSet<Changed>,
}

impl World {
    pub fn new(atlas: Atlas, now: Pulse, first_serial: Serial) -> World {
        let mut zones: Vec<Population> = atlas.zones.iter().map(|_| Population::default()).collect();
        let mut rooms = SlotMap::with_key();
        let mut room_ids = HashMap::default();
        for proto in atlas.rooms.values() {
            let id = rooms.insert(Room::new(proto.clone()));
            room_ids.insert(proto.vnum, id);
            zones[proto.zone.0].rooms.push(id);
        }
        World {
            atlas,
            now,
            rooms,
            characters: SlotMap::with_key(),
            items: SlotMap::with_key(),
            zones,
            players: BTreeMap::new(),
            vaults: BTreeMap::new(),
            room_ids,
            mobile_copies: HashMap::default(),
            object_copies: HashMap::default(),
            spawned: HashMap::default(),
            next_serial: first_serial,
            spare_vnums_used: copies::first_spare_vnum(first_serial),
            gold_in_play: 0,
            gold_passed_on: BTreeMap::new(),
            changed: BTreeSet::new(),
        }
    }

    pub fn rules(&self) -> &Ruleset {
        &self.atlas.rules
    }

    /// What this game calls its money, its mana and the like.
    pub fn words(&self) -> &Lexicon {
        &self.atlas.rules.words
    }

    /// A sum in this game's money: "1 coin", "20 coins".
    pub fn coins(&self, gold: Gold) -> String {
        self.words().sum(gold)
    }

    pub fn room_id(&self, vnum: Vnum) -> Option<RoomId> {
        self.room_ids.get(&vnum).copied()
    }

    pub fn has_room(&self, id: RoomId) -> bool {
        self.rooms.contains_key(id)
    }

    pub fn character(&self, id: CharId) -> Option<&Character> {
        self.characters.get(id)
    }

    pub fn item(&self, id: ItemId) -> Option<&Item> {
        self.items.get(id)
    }

    pub fn characters(&self) -> impl Iterator<Item = (CharId, &Character)> {
        self.characters.iter()
    }

    pub fn items(&self) -> impl Iterator<Item = (ItemId, &Item)> {
        self.items.iter()
    }

    /// Every player in the game, in the order of their names.
    pub fn players(&self) -> impl ExactSizeIterator<Item = CharId> {
        self.players.values().copied()
    }

    pub fn player_named(&self, name: &PlayerName) -> Option<CharId> {
        self.players.get(name).copied()
    }

    pub fn zone(&self, id: ZoneId) -> &Population {
        &self.zones[id.0]
    }

    pub fn room_of(&self, id: CharId) -> &Room {
        &self[self[id].room]
    }

    pub fn copies_of_mobile(&self, vnum: Vnum) -> impl ExactSizeIterator<Item = CharId> {
        self.mobile_copies.get(&vnum).map(BTreeSet::iter).unwrap_or_default().copied()
    }

    /// Whether a copy of that object is in the character's inventory, not counting what is worn or in a container.
    pub fn carries(&self, who: CharId, object: Vnum) -> bool {
        self[who].carried().iter().any(|&item| self[item].vnum() == Some(object))
    }

    /// The live copies of an object, oldest first.
    pub fn copies_of_object(&self, vnum: Vnum) -> impl ExactSizeIterator<Item = ItemId> + DoubleEndedIterator {
        self.object_copies.get(&vnum).map(BTreeMap::values).unwrap_or_default().copied()
    }

    /// How many of the mobiles that a reset has loaded are still alive.
    pub fn alive_from(&self, spawn: SpawnId) -> u32 {
        self.spawned.get(&spawn).copied().unwrap_or(0)
    }

    /// Borrows a player for a change that must be saved. It returns `None` for a mobile.
    pub fn player_mut(&mut self, id: CharId) -> Option<&mut Player> {
        self.touch(id);
        self[id].player_mut()
    }

    /// Borrows an item for a change that must be saved.
    pub fn item_mut(&mut self, id: ItemId) -> &mut Item {
        self.touch_item(id);
        &mut self.items[id]
    }

    /// Has the character saved with the next commit, if it is a player.
    pub fn touch(&mut self, id: CharId) {
        if let Some(player) = self.characters[id].player() {
            self.changed.insert(Changed::Player(player.name.clone()));
        }
    }

    pub fn mark_changed(&mut self, changed: impl IntoIterator<Item = Changed>) {
        self.changed.extend(changed);
    }

    pub fn changes(&self) -> &BTreeSet<Changed> {
        &self.changed
    }

    pub fn take_changes(&mut self) -> BTreeSet<Changed> {
        std::mem::take(&mut self.changed)
    }
}

impl Index<RoomId> for World {
    type Output = Room;

    fn index(&self, id: RoomId) -> &Room {
        &self.rooms[id]
    }
}

impl IndexMut<RoomId> for World {
    fn index_mut(&mut self, id: RoomId) -> &mut Room {
        &mut self.rooms[id]
    }
}

impl Index<CharId> for World {
    type Output = Character;

    fn index(&self, id: CharId) -> &Character {
        &self.characters[id]
    }
}

/// Borrows a character for a change that may be saved lazily, or not at all. Any other needs `touch` or `player_mut`.
impl IndexMut<CharId> for World {
    fn index_mut(&mut self, id: CharId) -> &mut Character {
        &mut self.characters[id]
    }
}

impl Index<ItemId> for World {
    type Output = Item;

    fn index(&self, id: ItemId) -> &Item {
        &self.items[id]
    }
}
