//! Live items to save records, and back.

use std::sync::Arc;

use super::sections::SavedItemState;
use super::{Item, ItemId, Nature, Place, Purse, VaultId, World};
use crate::area::ObjectProto;
use crate::record::{Holder, ItemOrigin, ItemRecord, LooseRecord, format1};
use crate::text::{Markup, words};

impl World {
    /// `None` unless the item exists and needs a record of its own.
    pub fn loose_record(&self, id: ItemId) -> Option<LooseRecord> {
        let item = self.item(id)?;
        if self.loose_root(id) != Some(id) || self.bearer(id).is_some_and(|bearer| self[bearer].is_player()) {
            return None;
        }
        let holder = match item.place {
            Place::Inside(container) => self[container].vnum().map(Holder::Container),
            _ => self.bearer(id).and_then(|bearer| self[bearer].vnum()).map(Holder::Mobile),
        };
        let room = self[self.room_of_item(id)?].proto.vnum;
        Some(LooseRecord { room, holder: holder.unwrap_or(Holder::Floor), item: self.item_record(id) })
    }

    pub fn item_records(&self, ids: &[ItemId]) -> Vec<ItemRecord> {
        ids.iter().map(|&id| self.item_record(id)).collect()
    }

    pub(super) fn item_record(&self, id: ItemId) -> ItemRecord {
        let item = &self[id];
        let state = format1::ItemState { uses: item.uses, liquid: item.liquid, poisoned: item.poisoned, lid: item.lid };
        let mut sections = item.unknown_sections.clone();
        sections.put(&SavedItemState::V1(state));
        ItemRecord {
            serial: item.serial,
            origin: match item.nature.clone() {
                Nature::Object => {
                    let ObjectProto { vnum, keywords, name, .. } = &*item.proto;
                    ItemOrigin::Object { vnum: *vnum, keywords: keywords.clone(), name: name.clone() }
                }
                Nature::Coins => ItemOrigin::Coins,
                Nature::Corpse { of, owner, party } => {
                    ItemOrigin::Corpse { of, owner, party: party.map(|party| party.0) }
                }
            },
            claimed: item.claimed,
            placed_at: item.placed_at,
            gold: item.gold,
            contents: self.item_records(&item.contents),
            sections,
        }
    }

    /// The record must have passed its check.
    pub fn restore_item(&mut self, mut record: ItemRecord, place: Place) -> ItemId {
        let improvised = |nature: Nature| (Arc::new(nature.improvised_proto()), nature);
        let (proto, nature) = match record.origin {
            ItemOrigin::Object { vnum, keywords, name } => {
                let stand_in = || {
                    let look =
                        Markup::new(&format!("{} lies here, faded.", words::capitalised(&name).replace('{', "{{")));
                    let description = Markup::new("It has faded with the place that it came from, until that returns.");
                    Arc::new(ObjectProto { description, ..ObjectProto::plain(vnum, keywords, name, look) })
                };
                (self.atlas.objects.get(&vnum).cloned().unwrap_or_else(stand_in), Nature::Object)
            }
            ItemOrigin::Coins => improvised(Nature::Coins),
            ItemOrigin::Corpse { of, owner, party } => {
                improvised(Nature::Corpse { of, owner, party: party.map(VaultId) })
            }
        };
        let mut item = Item::new(proto, nature, record.serial, place, record.placed_at);
        if let Some(SavedItemState::V1(state)) = record.sections.take() {
            // The builder may have given the object a lid or charges since it was saved.
            item.uses = state.uses.or(item.uses);
            item.liquid = state.liquid.or(item.liquid);
            item.lid = state.lid.or(item.lid);
            item.poisoned = state.poisoned;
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
