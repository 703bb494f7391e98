//! Makes save records of another server's characters, for `mudlark migrate`. Each is given a body for a moment, in a
//! game that nobody is connected to, so that it is saved as any other is.

use std::sync::Arc;

use crate::area::{Effect, Loaded, ObjectProto, OldCharacter, OldClan, OldItem, Rates};
use crate::game::commands::preferences;
use crate::game::core::{Game, Refusal, players, saving};
use crate::game::engine::magic;
use crate::game::engine::things::limits;
use crate::game::features::trade::pets::Pets;
use crate::game::features::{clans, quests};
use crate::game::{boot, scripts};
use crate::record::{Key, PlayerRecord, Record, Saved};
use crate::rules::progress::{self, MAX_LEVEL};
use crate::rules::skills::PAR;
use crate::rules::{Class, Named, Needs, Race, Rank, Span, WallTime};
use crate::settings::Settings;
use crate::text::Markup;
use crate::world::{Change, CharId, Countdown, Place, Player, Purse, Switch, TimedAffect};

/// Other servers allow longer titles than we do, and those are kept up to this.
const LONGEST_TITLE: usize = 100;

/// Takes characters in, one after another.
pub struct Arrivals {
    game: Game,
    /// How the world's gear was scaled, which is how theirs is.
    rates: Rates,
}

impl Arrivals {
    pub fn new(loaded: Loaded, saved: Saved, settings: Settings, rates: Rates) -> Result<Arrivals, String> {
        Ok(Arrivals { game: boot::start(loaded, saved, settings, 0)?, rates })
    }

    /// Returns the character's record. What could not be brought is added to its losses.
    pub fn take_in(&mut self, old: &mut OldCharacter, rank: Rank, password_hash: String) -> PlayerRecord {
        let level = old.level.clamp(1, MAX_LEVEL.into()) as i32;
        let player = self.player(old, level, rank, password_hash);
        let game = &mut self.game;
        let room = old.room.and_then(|vnum| game.world.room_id(vnum)).unwrap_or(game.start_room);
        let me = players::create(game, player, level, old.gold, room);
        game.world.mint(Purse::Bank(me), old.bank);
        game.world[me].sex = old.sex;
        game.world[me].alignment = old.alignment;
        for (slot, item) in &old.belongings {
            let free = slot.filter(|&slot| self.game.world[me].wearing(slot).is_none());
            self.give(item, free.map_or(Place::Carried(me), |slot| Place::Worn(me, slot)), 1);
        }
        let game = &mut self.game;
        teach(game, me, old);
        put_under_spells(game, me, old);
        note_doings(game, me, old);
        game.world.refresh(me);
        game.world[me].vitals = game.world[me].max_vitals();

        let record = game.world.player_record(me).expect("it is a player");
        game.world.remove_character(me);
        game.world.take_changes();
        record
    }

    /// Founds a clan, and returns the record of it, or else why it cannot be.
    pub fn take_in_clan(&mut self, old: &OldClan, now: WallTime) -> Result<Vec<(Key, Option<Record>)>, String> {
        self.game.wall = now;
        match clans::move_in(&mut self.game, old) {
            Err(Refusal::Because(why)) => Err(why),
            _ => Ok(saving::take_changes(&mut self.game)),
        }
    }

    fn player(&self, old: &mut OldCharacter, level: i32, rank: Rank, password_hash: String) -> Player {
        let mut player = Player::new(old.name.clone(), password_hash, Class::new(old.class), old.created);
        player.rank = rank;
        player.race = old.race.as_deref().map(Race::new);
        // Round brackets are kept for the game's own marks.
        player.title = old.title.replace('(', "[").replace(')', "]").chars().take(LONGEST_TITLE).collect();
        player.description = old.description.trim_end().into();
        player.xp = progress::xp_for_level(level);
        player.played = old.played;
        player.last_login = old.last_seen;
        player.set_all_skills(self.game.world.rules(), level + PAR);
        // One of the staff who was frozen stays so until someone of their own rank says otherwise.
        player.flags.frozen_by = old.is_frozen.then_some(rank.max(Rank::Moderator));
        player.flags.muted_by = old.is_muted.then_some(rank.max(Rank::Moderator));
        if old.never_hungers {
            player.needs.food = Needs::NEVER;
        }
        if old.never_thirsts {
            player.needs.water = Needs::NEVER;
        }
        player.preferences.switches.extend(old.toggles.iter().filter_map(|name| Switch::from_name(name)));
        for (name, commands) in &old.aliases {
            if preferences::could_be_alias(name, commands)
                && player.preferences.aliases.len() < preferences::MAX_ALIASES
            {
                player.preferences.aliases.insert(name.to_lowercase(), commands.clone());
            } else {
                old.losses.push(format!("the alias '{name}' is not one that this game allows"));
            }
        }
        player
    }

    /// A thing that lies deeper than our containers go is put beside its container.
    fn give(&mut self, old: &OldItem, place: Place, depth: usize) {
        let world = &mut self.game.world;
        let vnum = old.own.vnum;
        let blank =
            || Arc::new(ObjectProto::plain(vnum, old.own.keywords.clone(), old.own.name.clone(), Markup::default()));
        let proto = world.atlas.objects.get(&vnum).cloned().unwrap_or_else(blank);
        let id = world.create_object(&proto, place);
        let written = old.written.as_ref().unwrap_or(&proto);
        if !Arc::ptr_eq(written, &old.own) {
            let [written, own] = [written, &old.own].map(|object| self.rates.scaled(object));
            for change in Change::between(&written, &own) {
                world.change_item(id, change);
            }
        }
        let now = world.now;
        let item = world.item_mut(id);
        item.uses = old.uses.or(item.uses);
        item.liquid = old.liquid.or(item.liquid);
        item.lid = old.lid.or(item.lid);
        item.poisoned = old.is_poisoned.unwrap_or(item.poisoned);
        if let Some(hours) = old.timer {
            item.countdown = Countdown::Crumbles(now + Span::GAME_HOUR.times(hours));
        }
        let (inside, inner_depth) =
            if depth < limits::MAX_NESTING { (Place::Inside(id), depth + 1) } else { (place, depth) };
        for inner in &old.contents {
            self.give(inner, inside, inner_depth);
        }
    }
}

/// They keep the spells and moves that they had practised, even those that their class here gets later or never.
fn teach(game: &mut Game, me: CharId, old: &OldCharacter) {
    let known: Vec<&str> = magic::known(&game.world, me).map(|power| power.name.as_str()).collect();
    let is_new = |name: &&String| {
        !known.contains(&name.as_str()) && game.world.atlas.power(name).is_some_and(|power| !power.is_ability)
    };
    let learnt = old.practised.iter().filter(is_new).cloned().collect();
    if let Some(player) = game.world.player_mut(me) {
        player.learnt = learnt;
    }
}

/// Each helpful spell goes on as ours of that name, for no longer than ours lasts.
fn put_under_spells(game: &mut Game, me: CharId, old: &OldCharacter) {
    for (name, &hours) in &old.affects {
        let Some(power) = game.world.atlas.power(name).cloned() else { continue };
        let [Effect::Affect(lasting)] = &power.effects[..] else { continue };
        let left = Span::GAME_HOUR.times(u32::try_from(hours).unwrap_or(u32::MAX).max(1));
        if !lasting.hostile {
            let timed = TimedAffect {
                source: name.clone(),
                until: game.world.now + left.min(Span::seconds(lasting.seconds)),
                gives: lasting.gives.iter().collect(),
                applies: lasting.applies.iter().map(|(&apply, &amount)| (apply, amount)).collect(),
                hostile: false,
                venom: 0,
                caster: None,
            };
            game.world[me].timed.push(timed);
        }
    }
}

/// Their quests, what scripts had noted of them, and their pet.
fn note_doings(game: &mut Game, me: CharId, old: &mut OldCharacter) {
    quests::take_over(game, me, &old.finished_quests, old.quest);
    for (name, value) in &old.variables {
        if !scripts::note_on_player(game, me, name, value) {
            old.losses.push(format!("the variable '{name}' does not fit"));
        }
    }
    match old.pet {
        Some(vnum) if !game.world.atlas.mobiles.contains_key(&vnum) => {
            old.losses.push(format!("the world has no mobile {vnum}, which was their pet"));
        }
        pet => {
            if let Ok(Pets(pets)) = game.data_mut(me) {
                pets.extend(pet);
            }
        }
    }
}
