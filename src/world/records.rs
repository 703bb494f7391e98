//! Live things to save records, and back.

use std::sync::Arc;

use super::player::Visit;
use super::{
    Channel, CharId, Item, ItemId, Nature, Place, Player, Preferences, Purse, RoomId, Switch, VaultId, Vitals, World,
};
use super::{QuestState, Timed};
use crate::area::ObjectProto;
use crate::record::{AffectRecord, QuestRecord};
use crate::record::{Holder, ItemOrigin, ItemRecord, LooseRecord, PlayerRecord, PreferencesRecord};
use crate::rules::{Gold, Named};
use crate::text::{Markup, words};

impl World {
    /// `None` for a mobile.
    pub fn player_record(&self, id: CharId) -> Option<PlayerRecord> {
        let (character, player) = (&self[id], self[id].player()?);
        Some(PlayerRecord {
            name: player.name.clone(),
            password_hash: player.password_hash.clone(),
            rank: player.rank,
            class: player.class,
            sex: character.sex,
            title: player.title.clone(),
            created: player.created,
            played: player.time_played(self.now),
            level: character.level,
            xp: player.xp,
            alignment: character.alignment,
            hp: character.vitals.hp,
            mana: character.vitals.mana,
            moves: character.vitals.moves,
            needs: player.needs,
            position: character.posture,
            room: self.room_of(id).proto.vnum,
            gold: character.gold,
            skills: player.skills.clone(),
            affects: character.timed.iter().map(|timed| self.affect_record(timed)).collect(),
            cooldowns: character.cooldowns.iter().map(|(name, ready)| (name.clone(), ready.since(self.now))).collect(),
            quests: player
                .quests
                .iter()
                .map(|(&vnum, quest)| {
                    (vnum, QuestRecord { was_finished: quest.was_finished, progress: quest.progress })
                })
                .collect(),
            lore: player.lore.clone(),
            standing: player.standing.clone(),
            papers: player.papers.clone(),
            variables: player.variables.clone(),
            bank: player.bank,
            active_party: player.active_party.map(|party| party.0),
            carried: character
                .carried
                .iter()
                .filter(|&&item| self[item].pool.is_none())
                .map(|&item| self.item_record(item))
                .collect(),
            worn: character
                .worn()
                .filter(|&(_, item)| self[item].pool.is_none())
                .map(|(slot, item)| (slot, self.item_record(item)))
                .collect(),
            preferences: preferences_record(&player.preferences),
        })
    }

    fn affect_record(&self, timed: &Timed) -> AffectRecord {
        let Timed { source, until, gives, applies, hostile, venom, .. } = timed.clone();
        AffectRecord { source, left: until.since(self.now), gives: gives.iter().collect(), applies, hostile, venom }
    }

    /// `fallback` is for when the saved room has gone.
    pub fn restore_player(&mut self, record: PlayerRecord, fallback: RoomId) -> CharId {
        let player = Player {
            name: record.name,
            password_hash: record.password_hash,
            rank: record.rank,
            class: record.class,
            title: record.title,
            created: record.created,
            xp: record.xp,
            needs: record.needs,
            active_party: record.active_party.map(VaultId),
            bank: Gold::NONE,
            skills: record.skills,
            lore: record.lore,
            standing: record.standing,
            papers: record.papers,
            variables: record.variables,
            quests: record
                .quests
                .into_iter()
                .map(|(vnum, QuestRecord { was_finished, progress })| (vnum, QuestState { was_finished, progress }))
                .collect(),
            preferences: restore_preferences(record.preferences),
            played: record.played,
            visit: Visit::default(),
        };
        let id = self.create_player(player, record.level, record.gold, self.room_id(record.room).unwrap_or(fallback));
        self.mint(Purse::Bank(id), record.bank);
        for item in record.carried {
            self.restore_item(item, Place::Carried(id));
        }
        for (slot, item) in record.worn {
            self.restore_item(item, Place::Worn(id, slot));
        }
        let now = self.now;
        let character = &mut self[id];
        character.cooldowns = record.cooldowns.into_iter().map(|(name, left)| (name, now + left)).collect();
        for AffectRecord { source, left, gives, applies, hostile, venom } in record.affects {
            character.timed.push(Timed {
                source,
                until: now + left,
                gives: gives.into_iter().collect(),
                applies,
                hostile,
                venom,
                caster: None,
            });
        }
        (character.sex, character.alignment, character.posture) = (record.sex, record.alignment, record.position);
        character.vitals = Vitals { hp: record.hp.max(1), mana: record.mana, moves: record.moves };
        self.refresh(id);
        id
    }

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

    fn item_record(&self, id: ItemId) -> ItemRecord {
        let item = &self[id];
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
            uses: item.uses,
            liquid: item.liquid,
            poisoned: item.poisoned,
            lid: item.lid,
            contents: self.item_records(&item.contents),
        }
    }

    pub fn restore_item(&mut self, record: ItemRecord, place: Place) -> ItemId {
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
        let fresh = Item::new(proto, nature, record.serial, place, record.placed_at);
        let id = self.insert_item(Item {
            // The builder may have given the object a lid or charges since it was saved.
            uses: record.uses.or(fresh.uses),
            liquid: record.liquid.or(fresh.liquid),
            lid: record.lid.or(fresh.lid),
            poisoned: record.poisoned,
            claimed: record.claimed,
            ..fresh
        });
        self.mint(Purse::Pile(id), record.gold);
        for inner in record.contents {
            self.restore_item(inner, Place::Inside(id));
        }
        id
    }
}

fn preferences_record(preferences: &Preferences) -> PreferencesRecord {
    PreferencesRecord {
        switches: Switch::ALL
            .iter()
            .map(|&switch| (switch.to_string(), preferences.switches.contains(switch)))
            .collect(),
        muted_channels: preferences.muted.iter().map(|channel| channel.to_string()).collect(),
        ignored: preferences.ignored.iter().cloned().collect(),
        aliases: preferences.aliases.clone(),
        prompt: preferences.prompt.clone(),
        wimpy: preferences.wimpy,
        width: preferences.width,
        page_length: preferences.page_length,
    }
}

fn restore_preferences(record: PreferencesRecord) -> Preferences {
    let usual = Preferences::default().switches;
    let is_on = |switch: &Switch| record.switches.get(switch.name()).copied().unwrap_or(usual.contains(*switch));
    Preferences {
        switches: Switch::ALL.iter().copied().filter(is_on).collect(),
        muted: record.muted_channels.iter().filter_map(|name| Channel::from_name(name)).collect(),
        ignored: record.ignored.into_iter().collect(),
        aliases: record.aliases,
        prompt: record.prompt,
        wimpy: record.wimpy,
        width: record.width,
        page_length: record.page_length,
    }
}
