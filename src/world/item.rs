use std::borrow::Cow;
use std::sync::Arc;

use super::{CharId, ItemId, RoomId, VaultId, World};
use crate::area::{Function, ObjectFlag, ObjectProto, ObjectType};
use crate::record::{Loan, Sections};
use crate::rules::{DoorState, Gold, Liquid, PlayerName, Pulse, Serial, Slot, Vnum};
use crate::text::Markup;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Floor(RoomId),
    Carried(CharId),
    Worn(CharId, Slot),
    Inside(ItemId),
    Vault(VaultId),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Nature {
    /// A copy of a builder's object.
    Object,
    Coins,
    /// Only a player's has an owner. A mobile's belongs to the party that struck the first blow, if any did.
    Corpse {
        of: String,
        owner: Option<PlayerName>,
        party: Option<VaultId>,
    },
}

impl Nature {
    /// The prototype of a thing that no builder wrote.
    pub(super) fn improvised_proto(&self) -> ObjectProto {
        match self {
            Nature::Corpse { of, .. } => {
                let look = Markup::new(&format!("The corpse of {} lies here.", of.replace('{', "{{")));
                let proto = ObjectProto::plain(Vnum(0), "corpse".into(), format!("the corpse of {of}"), look);
                ObjectProto { flags: ObjectFlag::Fixed.into(), ..proto }
            }
            Nature::Coins | Nature::Object => {
                let proto = ObjectProto::plain(Vnum(0), "coins gold money".into(), "coins".into(), Markup::default());
                ObjectProto { kind: ObjectType::Money, ..proto }
            }
        }
    }
}

#[derive(Debug)]
pub struct Item {
    pub proto: Arc<ObjectProto>,
    pub nature: Nature,
    /// Hours of light, draughts or charges. `None` never runs out.
    pub uses: Option<u32>,
    pub liquid: Option<Liquid>,
    pub poisoned: bool,
    pub lid: Option<DoorState>,
    pub(super) serial: Serial,
    pub(super) place: Place,
    pub(super) placed_at: Pulse,
    pub(super) contents: Vec<ItemId>,
    pub(super) gold: Gold,
    /// A player has had it, so it is saved wherever it goes.
    pub(super) claimed: bool,
    pub(super) pool: Option<VaultId>,
    /// Set only while it is pooled and its borrower is away.
    pub(super) loan: Option<Loan>,
    /// The saved sections that this build does not know, which are written back as they came.
    pub(super) unknown_sections: Sections,
}

impl Item {
    pub(super) fn new(proto: Arc<ObjectProto>, nature: Nature, serial: Serial, place: Place, now: Pulse) -> Item {
        let (uses, liquid, poisoned) = match &proto.function {
            Function::Light { hours } => (*hours, None, false),
            Function::Vessel(vessel) => (vessel.capacity.map(|_| vessel.amount), Some(vessel.liquid), vessel.poisoned),
            Function::Food { poisoned, .. } => (None, None, *poisoned),
            Function::Magic(magic) => (Some(magic.charges), None, false),
            Function::Ammo(ammo) => (Some(ammo.count), None, false),
            _ => (None, None, false),
        };
        Item {
            lid: proto.container().and_then(|container| container.lid),
            proto,
            nature,
            uses,
            liquid,
            poisoned,
            serial,
            place,
            placed_at: now,
            contents: Vec::new(),
            gold: Gold::NONE,
            claimed: false,
            pool: None,
            loan: None,
            unknown_sections: Sections::default(),
        }
    }

    pub fn name(&self) -> Cow<'_, str> {
        match self.uses {
            _ if self.nature == Nature::Coins => self.gold.coins().into(),
            Some(count) if self.proto.ammo().is_some() => format!("{} ({count})", self.proto.name).into(),
            _ => self.proto.name.as_str().into(),
        }
    }

    /// A bundle, a wand or a light is worth only what is left in it.
    pub fn value(&self) -> Gold {
        let when_new = match &self.proto.function {
            Function::Ammo(ammo) => Some(ammo.count),
            Function::Magic(magic) => Some(magic.charges),
            Function::Light { hours } => *hours,
            _ => None,
        };
        match self.uses.zip(when_new) {
            Some((left, new @ 1..)) => Gold(self.proto.value.0 * u64::from(left.min(new)) / u64::from(new)),
            _ => self.proto.value,
        }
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

    /// Oldest first.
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

    pub fn has(&self, flag: ObjectFlag) -> bool {
        self.proto.has(flag)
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

    /// Things can be taken out of it. A bag whose area has gone is no container, but still gives up its contents.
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
        let (mut tree, mut next) = (vec![id], 0);
        while let Some(&item) = tree.get(next) {
            tree.extend(&self[item].contents);
            next += 1;
        }
        tree
    }

    /// The item, then each container around it.
    pub fn outwards(&self, id: ItemId) -> impl Iterator<Item = ItemId> {
        std::iter::successors(
            Some(id),
            |&item| if let Place::Inside(outer) = self[item].place { Some(outer) } else { None },
        )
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

    pub fn room_of_item(&self, id: ItemId) -> Option<RoomId> {
        match self[self.outermost(id)].place {
            Place::Floor(room) => Some(room),
            _ => self.bearer(id).map(|bearer| self[bearer].room),
        }
    }

    /// With its contents.
    pub fn load_of(&self, id: ItemId) -> Burden {
        Burden { weight: self[id].proto.weight.into(), count: 1 } + self.load_of_all(self[id].contents.iter().copied())
    }

    pub fn load_of_all(&self, items: impl IntoIterator<Item = ItemId>) -> Burden {
        items.into_iter().fold(Burden::default(), |sum, item| sum + self.load_of(item))
    }

    pub fn burden(&self, id: CharId) -> Burden {
        self.load_of_all(self[id].belongings())
    }

    /// 1 for a thing with nothing in it.
    pub fn depth_of(&self, id: ItemId) -> usize {
        1 + self[id].contents.iter().map(|&inner| self.depth_of(inner)).max().unwrap_or(0)
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Burden {
    pub weight: i64,
    pub count: usize,
}

impl std::ops::Add for Burden {
    type Output = Burden;

    fn add(self, other: Burden) -> Burden {
        Burden { weight: self.weight + other.weight, count: self.count + other.count }
    }
}
