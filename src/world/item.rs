//! Live items, and the questions that can be asked about where they are and what they weigh.

use std::borrow::Cow;
use std::iter;
use std::ops::{Add, Sub};
use std::sync::Arc;

use super::{Change, CharId, ItemId, RoomId, VaultId, World};
use crate::area::{Function, ObjectFlag, ObjectProto, ObjectType};
use crate::record::{Loan, Sections};
use crate::rules::{DoorState, Gold, Liquid, PlayerName, Pulse, Serial, Slot, Vnum};
use crate::text::{Lexicon, Markup};

/// Where an item is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Floor(RoomId),
    Carried(CharId),
    Worn(CharId, Slot),
    Inside(ItemId),
    Vault(VaultId),
}

/// Whether an item is a builder's object, or something that the game has made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Nature {
    /// A copy of a builder's object.
    Object,
    Coins,
    /// A corpse. Only a player's has an owner. A mobile's belongs to the party that struck the first blow, if any did.
    Corpse {
        /// The name of whoever died.
        of: String,
        owner: Option<PlayerName>,
        party: Option<VaultId>,
    },
}

impl Nature {
    /// The prototype of a thing that no builder wrote.
    pub(super) fn improvised_proto(&self, words: &Lexicon) -> ObjectProto {
        match self {
            Nature::Corpse { of, .. } => {
                let look = Markup::new(&format!("The corpse of {} lies here.", of.replace('{', "{{")));
                let proto = ObjectProto::plain(Vnum(0), "corpse".into(), format!("the corpse of {of}"), look);
                ObjectProto { flags: ObjectFlag::Fixed.into(), ..proto }
            }
            Nature::Coins | Nature::Object => {
                let proto = ObjectProto::plain(Vnum(0), words.money_keywords(), words.coin.clone(), Markup::default());
                let function = Function::Pile { plural: words.coins.clone() };
                ObjectProto { kind: ObjectType::Money, function, ..proto }
            }
        }
    }
}

/// An item's timer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Countdown {
    NotBegun,
    /// Its `timer` triggers fire then.
    Rings(Pulse),
    /// It is gone then.
    Crumbles(Pulse),
    Over,
}

impl Countdown {
    pub fn due(self) -> Option<Pulse> {
        match self {
            Countdown::Rings(due) | Countdown::Crumbles(due) => Some(due),
            Countdown::NotBegun | Countdown::Over => None,
        }
    }
}

/// One live thing: a copy of an object, a pile of coins or a corpse.
#[derive(Debug)]
pub struct Item {
    pub proto: Arc<ObjectProto>,
    pub nature: Nature,
    /// The hours of light, the draughts or the charges that are left. `None` means that it never runs out.
    pub uses: Option<u32>,
    pub liquid: Option<Liquid>,
    pub poisoned: bool,
    pub lid: Option<DoorState>,
    /// Its curse has been lifted for good.
    pub is_uncursed: bool,
    pub countdown: Countdown,
    /// How it differs from its builder's object. `proto` has them made already.
    pub(super) changes: Vec<Change>,
    pub(super) serial: Serial,
    pub(super) place: Place,
    pub(super) placed_at: Pulse,
    pub(super) contents: Vec<ItemId>,
    /// The burden of all that is in it, at any depth. It is kept so that no limit has to walk the contents.
    pub(super) load: Burden,
    pub(super) gold: Gold,
    /// Whether a player has had it. If so, it is saved wherever it goes.
    pub(super) claimed: bool,
    pub(super) pool: Option<VaultId>,
    /// Who is to have it back. This is set only while it is pooled and its borrower is away.
    pub(super) loan: Option<Loan>,
    /// The saved sections that this build does not know, which are written back as they came.
    pub(super) unknown_sections: Sections,
}

impl Item {
    pub(super) fn new(proto: Arc<ObjectProto>, nature: Nature, serial: Serial, place: Place, now: Pulse) -> Item {
        let uses = match &proto.function {
            Function::Light { hours } => *hours,
            // A vessel with no capacity never runs dry.
            Function::Vessel(vessel) if vessel.capacity.is_some() => Some(vessel.amount),
            Function::Magic(magic) => Some(magic.charges),
            Function::Ammo(ammo) => Some(ammo.count),
            Function::Portal(portal) => portal.uses,
            _ => None,
        };
        let liquid = match &proto.function {
            Function::Vessel(vessel) => Some(vessel.liquid),
            _ => None,
        };
        let poisoned = match &proto.function {
            Function::Vessel(vessel) => vessel.poisoned,
            Function::Food { poisoned, .. } => *poisoned,
            _ => false,
        };
        Item {
            lid: proto
                .container()
                .and_then(|container| container.lid)
                .or(proto.portal().and_then(|portal| portal.door)),
            proto,
            nature,
            uses,
            liquid,
            poisoned,
            serial,
            place,
            placed_at: now,
            is_uncursed: false,
            countdown: Countdown::NotBegun,
            changes: Vec::new(),
            contents: Vec::new(),
            load: Burden::default(),
            gold: Gold::NONE,
            claimed: false,
            pool: None,
            loan: None,
            unknown_sections: Sections::default(),
        }
    }

    pub fn name(&self) -> Cow<'_, str> {
        if let Function::Pile { plural } = &self.proto.function {
            let noun = if self.gold == Gold(1) { &self.proto.name } else { plural };
            return format!("{} {noun}", self.gold).into();
        }
        if let Some(count) = self.uses
            && self.proto.ammo().is_some()
        {
            return format!("{} ({count})", self.proto.name).into();
        }
        self.proto.name.as_str().into()
    }

    /// What it is worth. A bundle, a wand or a light is worth only what is left in it.
    pub fn value(&self) -> Gold {
        let when_new = match &self.proto.function {
            Function::Ammo(ammo) => Some(ammo.count),
            Function::Magic(magic) => Some(magic.charges),
            Function::Light { hours } => *hours,
            _ => None,
        };
        if let Some(left) = self.uses
            && let Some(when_new) = when_new
            && when_new > 0
        {
            let left = left.min(when_new);
            return Gold(self.proto.value.0 * u64::from(left) / u64::from(when_new));
        }
        self.proto.value
    }

    pub fn vnum(&self) -> Option<Vnum> {
        (self.nature == Nature::Object).then_some(self.proto.vnum)
    }

    pub fn serial(&self) -> Serial {
        self.serial
    }

    pub fn place(&self) -> Place {
        self.place
    }

    pub fn placed_at(&self) -> Pulse {
        self.placed_at
    }

    /// What is directly inside it, oldest first.
    pub fn contents(&self) -> &[ItemId] {
        &self.contents
    }

    pub fn gold(&self) -> Gold {
        self.gold
    }

    pub fn pool(&self) -> Option<VaultId> {
        self.pool
    }

    pub fn is_claimed(&self) -> bool {
        self.claimed
    }

    /// Whether the thing itself is a player's: one has had it, or it is their corpse.
    pub fn is_players(&self) -> bool {
        self.claimed || self.corpse_owner().is_some()
    }

    pub fn has(&self, flag: ObjectFlag) -> bool {
        let is_lifted = flag == ObjectFlag::Cursed && self.is_uncursed;
        self.proto.has(flag) && !is_lifted
    }

    /// Whether it has all the charges, light, draughts or ammunition of a new one.
    pub fn is_unused(&self) -> bool {
        let new = self.remade_from(&self.proto);
        self.uses >= new.uses && self.liquid == new.liquid && self.poisoned == new.poisoned
    }

    /// How many charges, hours of light or the like it has fewer than a new one.
    pub fn uses_lacking(&self) -> u32 {
        let when_new = self.remade_from(&self.proto).uses.unwrap_or(0);
        self.uses.map_or(0, |left| when_new.saturating_sub(left))
    }

    /// Gives it the charges, the liquid and the lid of a new one.
    pub fn renew(&mut self) {
        let new = self.remade_from(&self.proto);
        self.uses = new.uses;
        self.liquid = new.liquid;
        self.poisoned = new.poisoned;
        self.lid = new.lid;
    }

    /// This item as it would be if it were newly made from `proto`.
    pub(super) fn remade_from(&self, proto: &Arc<ObjectProto>) -> Item {
        Item::new(proto.clone(), self.nature.clone(), self.serial, self.place, self.placed_at)
    }

    pub fn is_money(&self) -> bool {
        self.proto.kind == ObjectType::Money
    }

    pub fn is_corpse(&self) -> bool {
        matches!(self.nature, Nature::Corpse { .. })
    }

    pub fn corpse_owner(&self) -> Option<&PlayerName> {
        if let Nature::Corpse { owner, .. } = &self.nature { owner.as_ref() } else { None }
    }

    /// Whether things can be taken out of it.
    ///
    /// A bag whose area has gone is no container, but still gives up its contents.
    pub fn holds_things(&self) -> bool {
        self.proto.container().is_some() || self.is_corpse() || !self.contents.is_empty()
    }

    pub fn is_shut(&self) -> bool {
        self.proto.container().is_some() && self.lid.is_some_and(|lid| lid != DoorState::Open)
    }

    pub fn is_used_up(&self) -> bool {
        self.uses == Some(0)
    }
}

impl World {
    /// The item and all that is in it, outermost first.
    pub fn tree(&self, id: ItemId) -> Vec<ItemId> {
        let mut tree = vec![id];
        let mut next = 0;
        while let Some(&item) = tree.get(next) {
            tree.extend(&self[item].contents);
            next += 1;
        }
        tree
    }

    /// Whether an item is a player's, or holds anything of a player's at any depth. All that destroys or carries off
    /// what is not its own asks this.
    pub fn holds_players(&self, id: ItemId) -> bool {
        self[id].is_players() || self[id].contents.iter().any(|&inner| self.holds_players(inner))
    }

    /// Players' things in an item, at any depth. One that is a container stands for all that is in it.
    pub fn players_things_in(&self, id: ItemId) -> Vec<ItemId> {
        let mut things = Vec::new();
        for &inner in &self[id].contents {
            if self[inner].is_players() {
                things.push(inner);
            } else {
                things.extend(self.players_things_in(inner));
            }
        }
        things
    }

    /// The item, then each container around it.
    pub fn outwards(&self, id: ItemId) -> impl Iterator<Item = ItemId> {
        iter::successors(Some(id), |&item| match self[item].place {
            Place::Inside(container) => Some(container),
            _ => None,
        })
    }

    pub fn outermost(&self, id: ItemId) -> ItemId {
        self.outwards(id).last().unwrap_or(id)
    }

    /// Who has it, however deep in their bags.
    pub fn bearer(&self, id: ItemId) -> Option<CharId> {
        match self[self.outermost(id)].place {
            Place::Carried(bearer) | Place::Worn(bearer, _) => Some(bearer),
            _ => None,
        }
    }

    /// The furniture that someone is on.
    pub fn seat_of(&self, id: CharId) -> Option<ItemId> {
        let character = &self[id];
        let seat = self.item(character.seat?)?;
        let suits = seat.proto.furniture()?.postures.contains(character.position());
        character.seat.filter(|_| suits && seat.place == Place::Floor(character.room))
    }

    pub fn room_of_item(&self, id: ItemId) -> Option<RoomId> {
        match self[self.outermost(id)].place {
            Place::Floor(room) => Some(room),
            _ => self.bearer(id).map(|bearer| self[bearer].room),
        }
    }

    /// The burden of an item with its contents.
    pub fn burden_of(&self, id: ItemId) -> Burden {
        let item = &self[id];
        let own = Burden { weight: item.proto.weight.into(), count: 1 };
        own + item.load
    }

    pub fn burden_of_all(&self, items: impl IntoIterator<Item = ItemId>) -> Burden {
        items.into_iter().fold(Burden::default(), |sum, item| sum + self.burden_of(item))
    }

    pub fn burden(&self, id: CharId) -> Burden {
        self.burden_of_all(self[id].belongings())
    }

    /// How deeply things are nested in an item. One with nothing in it has a depth of 1.
    pub fn nesting_of(&self, id: ItemId) -> usize {
        let deepest_inside = self[id].contents.iter().map(|&inner| self.nesting_of(inner)).max();
        1 + deepest_inside.unwrap_or(0)
    }
}

/// The weight and the number of some items, which both limit what can be carried.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Burden {
    pub weight: i64,
    pub count: usize,
}

impl Add for Burden {
    type Output = Burden;

    fn add(self, other: Burden) -> Burden {
        Burden { weight: self.weight + other.weight, count: self.count + other.count }
    }
}

impl Sub for Burden {
    type Output = Burden;

    fn sub(self, other: Burden) -> Burden {
        Burden { weight: self.weight - other.weight, count: self.count - other.count }
    }
}
