//! Turns live items into save records, and back.

use std::sync::Arc;

use super::changes::changed;
use super::sections::{SavedChanges, SavedCountdown, SavedItemState, SavedUncursed, TimeLeft};
use super::{Countdown, Item, ItemId, Nature, Place, Purse, VaultId, World};
use crate::area::ObjectProto;
use crate::record::{Holder, ItemOrigin, ItemRecord, LooseRecord, format1};
use crate::rules::{Span, Vnum};
use crate::text::{Markup, words};

/// An export may have been edited, and a longer time could overflow the clock.
const LONGEST_COUNTDOWN: Span = Span(1 << 50);

impl World {
    /// The record of an item that no player has. It is `None` unless the item exists and needs a record of its own.
    pub fn loose_record(&self, id: ItemId) -> Option<LooseRecord> {
        let item = self.item(id)?;
        if self.loose_root(id) != Some(id) {
            return None;
        }
        let bearer = self.bearer(id).map(|bearer| &self[bearer]);
        if bearer.is_some_and(|bearer| bearer.is_player()) {
            return None;
        }
        let holder = match item.place {
            Place::Inside(container) => self[container].vnum().map(Holder::Container),
            _ => bearer.and_then(|bearer| bearer.vnum()).map(Holder::Mobile),
        };
        let room = self.room_of_item(id)?;
        // A party's floor does not outlast a restart, and nor does what nobody has picked up there.
        if self[room].copy().is_some() && !self.holds_players(id) {
            return None;
        }
        Some(LooseRecord {
            room: self[room].lasting_vnum(),
            holder: holder.unwrap_or(Holder::Floor),
            item: self.item_record(id),
        })
    }

    pub fn item_records(&self, ids: &[ItemId]) -> Vec<ItemRecord> {
        ids.iter().map(|&id| self.item_record(id)).collect()
    }

    pub(super) fn item_record(&self, id: ItemId) -> ItemRecord {
        let item = &self[id];
        let state = format1::ItemState { uses: item.uses, liquid: item.liquid, poisoned: item.poisoned, lid: item.lid };
        let mut sections = item.unknown_sections.clone();
        sections.put(&SavedItemState::V1(state));
        if item.is_uncursed {
            sections.put(&SavedUncursed::V1(true));
        }
        if !item.changes.is_empty() {
            sections.put(&SavedChanges::V1(item.changes.clone()));
        }
        match item.countdown {
            Countdown::NotBegun => {}
            Countdown::Rings(due) => sections.put(&SavedCountdown::V1(TimeLeft::Rings(due.since(self.now)))),
            Countdown::Crumbles(due) => sections.put(&SavedCountdown::V1(TimeLeft::Crumbles(due.since(self.now)))),
            Countdown::Over => sections.put(&SavedCountdown::V1(TimeLeft::Over)),
        }
        ItemRecord {
            serial: item.serial,
            origin: origin_of(item),
            claimed: item.claimed,
            placed_at: item.placed_at,
            gold: item.gold,
            contents: self.item_records(&item.contents),
            sections,
        }
    }

    /// Makes the item of a record, with its contents. The record must have passed its check.
    pub fn restore_item(&mut self, mut record: ItemRecord, place: Place) -> ItemId {
        let nature = nature_of(&record.origin);
        let proto = match record.origin {
            ItemOrigin::Object { vnum, keywords, name } => match self.atlas.objects.get(&vnum) {
                Some(proto) => proto.clone(),
                None => Arc::new(stand_in_proto(vnum, keywords, name)),
            },
            ItemOrigin::Coins | ItemOrigin::Corpse { .. } => Arc::new(nature.improvised_proto(self.words())),
        };
        let changes = record.sections.take().map_or(Vec::new(), |SavedChanges::V1(changes)| changes);
        let mut item = Item::new(changed(&proto, &changes), nature, record.serial, place, record.placed_at);
        item.changes = changes;
        let due = |left: Span| self.now + left.min(LONGEST_COUNTDOWN);
        item.countdown = match record.sections.take() {
            None => Countdown::NotBegun,
            Some(SavedCountdown::V1(TimeLeft::Rings(left))) => Countdown::Rings(due(left)),
            Some(SavedCountdown::V1(TimeLeft::Crumbles(left))) => Countdown::Crumbles(due(left)),
            Some(SavedCountdown::V1(TimeLeft::Over)) => Countdown::Over,
        };
        if let Some(SavedItemState::V1(state)) = record.sections.take() {
            // The builder may have given the object a lid or charges since it was saved.
            item.uses = state.uses.or(item.uses);
            item.liquid = state.liquid.or(item.liquid);
            item.lid = state.lid.or(item.lid);
            item.poisoned = state.poisoned;
        }
        if let Some(SavedUncursed::V1(is_uncursed)) = record.sections.take() {
            item.is_uncursed = is_uncursed;
        }
        item.claimed = record.claimed;
        item.unknown_sections = record.sections;
        let id = self.insert_item(item);
        self.mint(Purse::Pile(id), record.gold);
        for inner in record.contents {
            self.restore_item(inner, Place::Inside(id));
        }
        id
    }
}

fn origin_of(item: &Item) -> ItemOrigin {
    match item.nature.clone() {
        Nature::Object => {
            let proto = &item.proto;
            ItemOrigin::Object { vnum: proto.vnum, keywords: proto.keywords.clone(), name: proto.name.clone() }
        }
        Nature::Coins => ItemOrigin::Coins,
        Nature::Corpse { of, owner, party } => ItemOrigin::Corpse { of, owner, party: party.map(|party| party.0) },
    }
}

fn nature_of(origin: &ItemOrigin) -> Nature {
    match origin {
        ItemOrigin::Object { .. } => Nature::Object,
        ItemOrigin::Coins => Nature::Coins,
        ItemOrigin::Corpse { of, owner, party } => {
            Nature::Corpse { of: of.clone(), owner: owner.clone(), party: party.map(VaultId) }
        }
    }
}

/// A prototype for a saved object that no area has any more, so that its owner does not lose it.
fn stand_in_proto(vnum: Vnum, keywords: String, name: String) -> ObjectProto {
    let escaped_name = words::capitalised(&name).replace('{', "{{");
    let look = Markup::new(&format!("{escaped_name} lies here, faded."));
    let description = Markup::new("It has faded with the place that it came from, until that returns.");
    ObjectProto { description, ..ObjectProto::plain(vnum, keywords, name, look) }
}
