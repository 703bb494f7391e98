//! Live players to save records, and back.

use std::collections::BTreeMap;

use super::sections::{
    self, SavedAffects, SavedAttributes, SavedBody, SavedCooldowns, SavedDescription, SavedFlags, SavedLearnt,
    SavedPath, SavedPreferences, SavedProfile, SavedRace, SavedSkills,
};
use super::{
    CharId, Character, Place, Player, PlayerData, PlayerFlags, Preferences, Purse, RoomId, Switch, TimedAffect, Vitals,
    World,
};
use crate::record::{PlayerRecord, Sections, format1};
use crate::rules::skills::Proficiency;
use crate::rules::{Channel, Class, Named, Needs, Pulse, Race, Skill};

impl World {
    /// The record of a player as they are now, or `None` for a mobile.
    pub fn player_record(&self, id: CharId) -> Option<PlayerRecord> {
        let character = &self[id];
        let player = character.player()?;
        let mut sections = player.data.to_sections();
        sections.put(&save_profile(character, player, self.now));
        sections.put(&self.save_body(character, player));
        if let Some(race) = &player.race {
            sections.put(&SavedRace::V1(race.to_string()));
        }
        if let Some(path) = &player.path {
            sections.put(&SavedPath::V1(path.clone()));
        }
        if !player.stat_changes.is_empty() {
            sections.put(&SavedAttributes::V1(player.stat_changes.clone()));
        }
        if !player.description.is_empty() {
            sections.put(&SavedDescription::V1(player.description.clone()));
        }
        sections.put(&save_skills(player));
        sections.put(&save_affects(character, self.now));
        sections.put(&save_cooldowns(character, self.now));
        sections.put(&SavedLearnt::V1(player.learnt.clone()));
        sections.put(&save_flags(player));
        sections.put(&save_preferences(&player.preferences));

        // What is pooled is saved with its party.
        let carried = character.carried.iter().filter(|&&item| self[item].pool.is_none());
        let worn = character.worn().filter(|&(_, item)| self[item].pool.is_none());
        Some(PlayerRecord {
            name: player.name.clone(),
            password_hash: player.password_hash.clone(),
            rank: player.rank,
            gold: character.gold,
            bank: player.bank,
            carried: carried.map(|&item| self.item_record(item)).collect(),
            worn: worn.map(|(slot, item)| (slot, self.item_record(item))).collect(),
            sections,
        })
    }

    fn save_body(&self, character: &Character, player: &Player) -> SavedBody {
        let Needs { food, water, drink } = player.needs;
        SavedBody::V1(format1::Body {
            hp: character.vitals.hp,
            mana: character.vitals.mana,
            moves: character.vitals.moves,
            needs: format1::Needs { food, water, drink },
            position: character.posture,
            room: self[character.room].lasting_vnum(),
        })
    }

    /// Gives a body to a record that has passed its check. `fallback` is for when the saved room has gone.
    pub fn restore_player(&mut self, record: PlayerRecord, fallback: RoomId) -> CharId {
        let mut sections = record.sections;
        let profile = sections::profile_or_default(sections.take());
        let body = sections::body_or_default(sections.take(), self[fallback].proto.vnum);
        let timed = restore_affects(&mut sections, self.now);
        let cooldowns = restore_cooldowns(&mut sections, self.now);

        let class = match self.rules().usual_class() {
            Some(usual) if profile.class.is_empty() => Class::new(&usual.name),
            _ => Class::new(&profile.class),
        };
        let mut player = Player::new(record.name, record.password_hash, class, profile.created);
        player.race = sections.take().map(|SavedRace::V1(race)| Race::new(&race));
        player.path = sections.take().map(|SavedPath::V1(path)| path);
        if let Some(SavedAttributes::V1(changes)) = sections.take() {
            player.stat_changes = changes;
        }
        if let Some(SavedDescription::V1(description)) = sections.take() {
            player.description = description;
        }
        player.rank = record.rank;
        player.title = profile.title;
        player.played = profile.played;
        player.xp = profile.xp;
        player.needs = Needs { food: body.needs.food, water: body.needs.water, drink: body.needs.drink };
        restore_skills(&mut player, &mut sections);
        restore_flags(&mut player, &mut sections);
        if let Some(SavedLearnt::V1(learnt)) = sections.take() {
            player.learnt = learnt;
        }
        if let Some(SavedPreferences::V1(preferences)) = sections.take() {
            player.preferences = restore_preferences(preferences);
        }
        player.data = PlayerData::from_sections(sections);

        let room = self.room_id(body.room).unwrap_or(fallback);
        let id = self.create_player(player, profile.level, record.gold, room);
        self.mint(Purse::Bank(id), record.bank);
        for item in record.carried {
            self.restore_item(item, Place::Carried(id));
        }
        for (slot, item) in record.worn {
            self.restore_item(item, Place::Worn(id, slot));
        }

        let character = &mut self[id];
        character.cooldowns = cooldowns;
        character.timed = timed;
        character.sex = profile.sex;
        character.alignment = profile.alignment;
        character.posture = body.position;
        character.vitals = Vitals { hp: body.hp.max(1), mana: body.mana, moves: body.moves };
        self.refresh(id);
        id
    }
}

fn save_profile(character: &Character, player: &Player, now: Pulse) -> SavedProfile {
    SavedProfile::V1(format1::Profile {
        class: player.class.to_string(),
        sex: character.sex,
        title: player.title.clone(),
        created: player.created,
        played: player.time_played(now),
        level: character.level,
        xp: player.xp,
        alignment: character.alignment,
    })
}

fn save_skills(player: &Player) -> SavedSkills {
    let mut skills = BTreeMap::new();
    for (skill, &Proficiency { rank, practice }) in &player.skills {
        skills.insert(skill.to_string(), format1::Proficiency { rank, practice });
    }
    SavedSkills::V1(skills)
}

fn restore_skills(player: &mut Player, sections: &mut Sections) {
    let Some(SavedSkills::V1(skills)) = sections.take() else { return };
    for (name, format1::Proficiency { rank, practice }) in skills {
        player.skills.insert(Skill::new(&name), Proficiency { rank, practice });
    }
}

fn save_affects(character: &Character, now: Pulse) -> SavedAffects {
    let save = |timed: &TimedAffect| format1::TimedAffect {
        source: timed.source.clone(),
        left: timed.until.since(now),
        gives: timed.gives.iter().collect(),
        applies: timed.applies.clone(),
        hostile: timed.hostile,
        venom: timed.venom,
    };
    SavedAffects::V1(character.timed.iter().map(save).collect())
}

fn restore_affects(sections: &mut Sections, now: Pulse) -> Vec<TimedAffect> {
    let Some(SavedAffects::V1(affects)) = sections.take() else { return Vec::new() };
    let restore = |saved: format1::TimedAffect| TimedAffect {
        source: saved.source,
        until: now + saved.left,
        gives: saved.gives.into_iter().collect(),
        applies: saved.applies,
        hostile: saved.hostile,
        venom: saved.venom,
        caster: None,
    };
    affects.into_iter().map(restore).collect()
}

fn save_cooldowns(character: &Character, now: Pulse) -> SavedCooldowns {
    let waits = character.cooldowns.iter().map(|(power, ready)| (power.clone(), ready.since(now)));
    SavedCooldowns::V1(waits.collect())
}

fn restore_cooldowns(sections: &mut Sections, now: Pulse) -> BTreeMap<String, Pulse> {
    let Some(SavedCooldowns::V1(waits)) = sections.take() else { return BTreeMap::new() };
    waits.into_iter().map(|(power, left)| (power, now + left)).collect()
}

fn save_flags(player: &Player) -> SavedFlags {
    let PlayerFlags { frozen_by, muted_by, seen_from, holylight, nohassle, wiznet_off } = player.flags;
    SavedFlags::V1(format1::Standing {
        frozen_by,
        muted_by,
        seen_from,
        holylight,
        nohassle,
        wiznet_off,
        last_login: player.last_login,
        last_address: player.last_address,
    })
}

fn restore_flags(player: &mut Player, sections: &mut Sections) {
    let Some(SavedFlags::V1(saved)) = sections.take() else { return };
    let format1::Standing { frozen_by, muted_by, seen_from, holylight, nohassle, wiznet_off, .. } = saved;
    player.flags = PlayerFlags { frozen_by, muted_by, seen_from, holylight, nohassle, wiznet_off };
    player.last_login = saved.last_login;
    player.last_address = saved.last_address;
}

fn save_preferences(preferences: &Preferences) -> SavedPreferences {
    let switches = Switch::ALL.iter().map(|&switch| (switch.name().into(), preferences.switches.contains(switch)));
    SavedPreferences::V1(format1::Preferences {
        switches: switches.chain(preferences.unknown_switches.clone()).collect(),
        muted_channels: preferences.muted.iter().map(Channel::to_string).collect(),
        ignored: preferences.ignored.iter().cloned().collect(),
        aliases: preferences.aliases.clone(),
        prompt: preferences.prompt.clone(),
        wimpy: preferences.wimpy,
        width: preferences.width,
        page_length: preferences.page_length,
    })
}

fn restore_preferences(saved: format1::Preferences) -> Preferences {
    let mut preferences = Preferences {
        muted: saved.muted_channels.iter().map(|name| Channel::new(name)).collect(),
        ignored: saved.ignored.into_iter().collect(),
        aliases: saved.aliases,
        prompt: saved.prompt,
        wimpy: saved.wimpy,
        width: saved.width,
        page_length: saved.page_length,
        ..Preferences::default()
    };
    for (name, is_on) in saved.switches {
        match Switch::from_name(&name) {
            Some(switch) if is_on => preferences.switches |= switch,
            Some(switch) => preferences.switches -= switch,
            None => {
                preferences.unknown_switches.insert(name, is_on);
            }
        }
    }
    preferences
}
