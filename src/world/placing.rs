//! Making, moving and removing items and characters. Callers decide what is allowed; nothing here can fail.

use std::sync::Arc;

use super::character::Bonuses;
use super::{
    Burden, Changed, CharId, Character, Item, ItemId, Mobile, Nature, Place, Player, Purse, Role, RoomId, SpawnId,
    World,
};
use crate::area::{Function, MobileProto, ObjectProto, ObjectType};
use crate::rules::{Affect, Gold, Random, Serial, Slot};

impl World {
    pub fn create_object(&mut self, proto: &Arc<ObjectProto>, place: Place) -> ItemId {
        let id = self.create_item(proto.clone(), Nature::Object, place);
        if let Function::Money(coins) = proto.function {
            self.mint(Purse::Pile(id), coins);
        }
        id
    }

    /// Makes a corpse, or a pile of coins that is empty until gold is moved to it.
    pub fn create_improvised(&mut self, nature: Nature, place: Place) -> ItemId {
        self.create_item(Arc::new(nature.improvised_proto(self.words())), nature, place)
    }

    fn create_item(&mut self, proto: Arc<ObjectProto>, nature: Nature, place: Place) -> ItemId {
        let serial = self.next_serial();
        self.insert_item(Item::new(proto, nature, serial, place, self.now))
    }

    pub(super) fn next_serial(&mut self) -> Serial {
        self.next_serial = Serial(self.next_serial.0 + 1);
        self.next_serial
    }

    pub(super) fn insert_item(&mut self, item: Item) -> ItemId {
        let vnum = item.vnum();
        let serial = item.serial;
        let id = self.items.insert(item);
        if let Some(vnum) = vnum {
            self.object_copies.entry(vnum).or_default().insert(serial, id);
        }
        self.attach(id);
        id
    }

    /// The one way that an item changes place. If the slot is taken, it is carried instead.
    pub fn move_item(&mut self, id: ItemId, to: Place) {
        if let Place::Inside(container) = to {
            assert!(self.outwards(container).all(|outer| outer != id), "an item cannot go inside itself");
        }
        self.detach(id);
        self.items[id].place = to;
        self.items[id].placed_at = self.now;
        self.attach(id);
    }

    /// Destroys an item, with all that is in it. The game does so only through `things::disposal`.
    pub fn destroy_item(&mut self, id: ItemId) {
        assert!(self[id].pool.is_none(), "what is pooled cannot be destroyed");
        let tree = self.tree(id);
        for &inner in &tree {
            self.burn_all(Purse::Pile(inner));
        }
        self.detach(id);
        for inner in tree {
            if let Some(item) = self.items.remove(inner)
                && let Some(vnum) = item.vnum()
                && let Some(copies) = self.object_copies.get_mut(&vnum)
            {
                copies.remove(&item.serial);
            }
        }
    }

    /// Marks an item, and what is in it, as something that is saved wherever it goes.
    pub fn claim(&mut self, id: ItemId) {
        // Claiming can change which record holds the item, so both the old and the new are noted.
        self.touch_item(id);
        for inner in self.tree(id) {
            self.items[inner].claimed = true;
        }
        self.touch_item(id);
    }

    /// Takes an item off the list of the place that it is in.
    fn detach(&mut self, id: ItemId) {
        self.touch_item(id);
        match self.items[id].place {
            Place::Floor(room) => self.rooms[room].items.retain(|&other| other != id),
            Place::Carried(bearer) => self.characters[bearer].carried.retain(|&other| other != id),
            Place::Inside(container) => {
                self.items[container].contents.retain(|&other| other != id);
                let burden = self.burden_of(id);
                self.change_loads(container, |load| load - burden);
            }
            Place::Vault(vault) => self.vault_mut(vault).items.retain(|&other| other != id),
            Place::Worn(wearer, slot) => {
                self.characters[wearer].worn.remove(&slot);
                self.refresh(wearer);
            }
        }
    }

    /// Puts an item on the list of the place that its `place` names.
    fn attach(&mut self, id: ItemId) {
        match self.items[id].place {
            Place::Floor(room) => self.rooms[room].items.push(id),
            Place::Carried(bearer) => self.characters[bearer].carried.push(id),
            Place::Inside(container) => {
                self.items[container].contents.push(id);
                let burden = self.burden_of(id);
                self.change_loads(container, |load| load + burden);
            }
            Place::Vault(vault) => self.vault_mut(vault).items.push(id),
            Place::Worn(wearer, slot) if self[wearer].worn.contains_key(&slot) => {
                self.items[id].place = Place::Carried(wearer);
                self.characters[wearer].carried.push(id);
            }
            Place::Worn(wearer, slot) => {
                self.characters[wearer].worn.insert(slot, id);
                self.refresh(wearer);
            }
        }
        if self.bearer(id).is_some_and(|bearer| self[bearer].is_player()) {
            self.claim(id);
        } else {
            self.touch_item(id);
        }
    }

    /// Changes the load of a container, and of each one around it.
    fn change_loads(&mut self, container: ItemId, change: impl Fn(Burden) -> Burden) {
        let mut place = Place::Inside(container);
        while let Place::Inside(id) = place {
            let item = &mut self.items[id];
            item.load = change(item.load);
            place = item.place;
        }
    }

    /// Gives an item another prototype, whose weight the containers around it then bear.
    pub(super) fn set_proto(&mut self, id: ItemId, proto: Arc<ObjectProto>) {
        let old = self.burden_of(id);
        self.items[id].proto = proto;
        let new = self.burden_of(id);
        if let Place::Inside(container) = self[id].place {
            self.change_loads(container, |load| load + new - old);
        }
    }

    /// Notes each record that holds this item or anything in it.
    pub(super) fn touch_item(&mut self, id: ItemId) {
        match self[id].place {
            Place::Floor(room) => self.rooms[room].item_changes += 1,
            Place::Carried(bearer) | Place::Worn(bearer, _) => self.characters[bearer].item_changes += 1,
            Place::Inside(_) | Place::Vault(_) => {}
        }
        if let Some(pool) = self[id].pool {
            self.touch_vault(pool);
        }
        if let Place::Vault(vault) = self[self.outermost(id)].place {
            self.touch_vault(vault);
        } else if let Some(bearer) = self.bearer(id)
            && self[bearer].is_player()
        {
            self.touch(bearer);
        } else if let Some(root) = self.loose_root(id) {
            self.changed.insert(Changed::Loose(self[root].serial, root));
        } else {
            for inner in self[id].contents.clone() {
                self.touch_item(inner);
            }
        }
    }

    /// The outermost thing around this item, or the item itself, that is worth saving though no player has it.
    pub(super) fn loose_root(&self, id: ItemId) -> Option<ItemId> {
        self.outwards(id).filter(|&item| self[item].claimed || self[item].is_corpse()).last()
    }

    /// Adds up the character's bonuses anew. It must be called whenever anything that counts in them has changed.
    pub fn refresh(&mut self, id: CharId) {
        self.characters[id].look_up_archetypes(&self.atlas.rules);
        let bonuses = self.bonuses_of(id);
        let character = &mut self.characters[id];
        let lights = &mut self.rooms[character.room].lights;
        *lights -= u32::from(character.has(Affect::Light));
        character.bonuses = bonuses;
        *lights += u32::from(character.has(Affect::Light));

        let vitals = character.vitals;
        let most = character.max_vitals();
        character.vitals.hp = vitals.hp.min(most.hp);
        character.vitals.mana = vitals.mana.min(most.mana);
        character.vitals.moves = vitals.moves.min(most.moves);
    }

    pub(super) fn bonuses_of(&self, id: CharId) -> Bonuses {
        let character = &self[id];
        let mut bonuses = Bonuses::default();
        if let Some(mobile) = character.mobile() {
            bonuses.affects = mobile.proto.affects;
        }
        for archetype in character.archetypes() {
            bonuses.affects |= archetype.affects;
        }
        for (slot, item) in character.worn() {
            let item = &self[item];
            bonuses.affects |= item.proto.affects;
            if slot == Slot::Light && item.proto.kind == ObjectType::Light && !item.is_used_up() {
                bonuses.affects |= Affect::Light;
            }
            // A mobile's numbers are its builder's, whatever it wears.
            if character.is_player() {
                bonuses.add_applies(&item.proto.applies);
            }
        }
        for timed in &character.timed {
            bonuses.affects |= timed.gives;
            bonuses.add_applies(&timed.applies);
        }
        self.add_perks(character, &mut bonuses);
        self.add_twist(character, &mut bonuses);
        // A light would give away staff who are `invis`, so it serves only their own eyes.
        if character.is_wizinvis() && bonuses.affects.remove(Affect::Light) {
            bonuses.affects |= Affect::Infravision;
        }
        bonuses
    }

    pub fn create_mobile(
        &mut self,
        proto: &Arc<MobileProto>,
        room: RoomId,
        spawn: Option<SpawnId>,
        random: &mut Random,
    ) -> CharId {
        let mut mobile = Mobile {
            proto: proto.clone(),
            max_hp: 1,
            spawn,
            grudges: Vec::new(),
            stakes: Vec::new(),
            learning: Default::default(),
            home: room,
            depth: proto.depth,
            winding_up: None,
            boss_fight: Default::default(),
            taunted_until: self.now,
            pursuit: None,
            covered_until: self.now,
            puppeteer: None,
            is_disturbed: false,
        };
        mobile.set_depth(self[room].proto.floor, &self.atlas.balance);
        mobile.roll_hit_points(random);
        let mut character = Character::new(Role::Mobile(Box::new(mobile)), proto.level, room);
        character.sex = proto.sex;
        character.alignment = proto.alignment;
        character.posture = proto.position;

        let id = self.insert_character(character);
        self.mobile_copies.entry(proto.vnum).or_default().insert(id);
        if let Some(spawn) = spawn {
            *self.spawned.entry(spawn).or_default() += 1;
        }
        self.mint(Purse::Character(id), proto.gold);
        id
    }

    pub fn create_player(&mut self, mut player: Player, level: i32, gold: Gold, room: RoomId) -> CharId {
        let name = player.name.clone();
        assert!(!self.players.contains_key(&name), "a player has one body");
        player.visit.began = self.now;
        let character = Character::new(Role::Player(Box::new(player)), level, room);
        let id = self.insert_character(character);
        self.players.insert(name, id);
        self.mint(Purse::Character(id), gold);
        id
    }

    fn insert_character(&mut self, character: Character) -> CharId {
        let id = self.characters.insert(character);
        self.enter_room(id);
        self.refresh(id);
        self[id].vitals = self[id].max_vitals();
        id
    }

    /// The one way that a character changes room.
    pub fn move_character(&mut self, id: CharId, to: RoomId) {
        let from = self[id].room;
        self.leave_room(id);
        self.characters[id].room = to;
        self.enter_room(id);
        if self[from].copy.is_none() && self[to].copy.is_none() {
            return;
        }
        // A copy will not be there to go home to.
        let leaves_home = |mobile: &Mobile| self[mobile.home].copy.is_some() && !self.are_in_one_area(mobile.home, to);
        if self[id].mobile().is_some_and(leaves_home)
            && let Some(mobile) = self[id].mobile_mut()
        {
            mobile.home = to;
        }
        // The room's twist counts among its bonuses.
        self.refresh(id);
    }

    /// Removes a character, with all that it has. A player's record must be taken first.
    pub fn remove_character(&mut self, id: CharId) {
        self.return_pooled(id, None, true);
        let belongings: Vec<ItemId> = self[id].belongings().collect();
        for item in belongings {
            debug_assert!(self[id].is_player() || !self.holds_players(item), "a mobile takes a player's thing with it");
            self.destroy_item(item);
        }
        self.burn_all(Purse::Character(id));
        self.burn_all(Purse::Bank(id));
        self.leave_room(id);
        let Some(character) = self.characters.remove(id) else { return };
        match character.role {
            Role::Player(player) => {
                self.players.remove(&player.name);
            }
            Role::Mobile(mobile) => {
                self.mobile_copies.entry(mobile.proto.vnum).or_default().remove(&id);
                if let Some(spawn) = mobile.spawn
                    && let Some(alive) = self.spawned.get_mut(&spawn)
                {
                    *alive -= 1;
                }
            }
        }
    }

    fn enter_room(&mut self, id: CharId) {
        let character = &self.characters[id];
        let room = &mut self.rooms[character.room];
        room.people.push(id);
        room.lights += u32::from(character.has(Affect::Light));
        self.zones[room.proto.zone.0].set_for(character).insert(id);
        self.touch(id);
    }

    fn leave_room(&mut self, id: CharId) {
        self.disengage(id);
        let character = &self.characters[id];
        let room = &mut self.rooms[character.room];
        room.people.retain(|&other| other != id);
        room.lights -= u32::from(character.has(Affect::Light));
        self.zones[room.proto.zone.0].set_for(character).remove(&id);
    }

    /// Ends every fight with the character. Its foes turn to whoever else is fighting them.
    pub fn disengage(&mut self, id: CharId) {
        self[id].fighting = None;
        let foes: Vec<CharId> = self.attackers_of(id).collect();
        for foe in foes {
            let next_target = self.attackers_of(foe).next();
            self[foe].fighting = next_target;
        }
    }

    /// Those in a character's room who are fighting it, in order of arrival.
    fn attackers_of(&self, id: CharId) -> impl Iterator<Item = CharId> {
        let people = self.room_of(id).people.iter().copied();
        people.filter(move |&other| self[other].fighting == Some(id))
    }
}
