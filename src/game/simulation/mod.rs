//! Practice fights for `mudlark simulate`. They are real ones, in a game that nobody is connected to.

pub mod hunting;
mod outfits;
mod player;
mod worth;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use outfits::Gear;
use player::Fighter;
pub use player::Play;
use serde::Serialize;

use crate::area::{Action, Atlas, Loaded, MobileFlag, MobileProto, Outfit, RoomProto, Ruleset, Zone};
use crate::game::core::{Game, players};
use crate::game::engine::magic::affects;
use crate::game::features::group;
use crate::game::{boot, timers};
use crate::record::Saved;
use crate::rules::progress::MAX_LEVEL;
use crate::rules::skills::PAR;
use crate::rules::{Class, Gold, PlayerName, Race, Slot, Span, Vnum, WallTime, balance};
use crate::settings::Settings;
use crate::world::{CharId, Place, Player, RoomId};

/// A contender may be set against a mobile five levels higher, and there must be such a level.
pub const HIGHEST_LEVEL: i32 = MAX_LEVEL - 5;

/// A fight that is not over by then counts as lost.
const MAX_ROUNDS: u64 = 300;

/// The room of the fights. The made-up foe and gear have this vnum too.
const ARENA: Vnum = Vnum(u32::MAX - 1);
/// The room in which a contender wakes after a death.
const WARD: Vnum = Vnum(u32::MAX);

/// Each member of a party needs a name of their own.
const NAMES: [&str; 8] = ["Contender", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];

/// The native area that the fights need: an arena, a room to wake in, and a mobile to take the table's numbers.
pub fn arena(floor: u32) -> String {
    format!(
        "format = 1\narea = {{ name = 'Arena', vnums = [{ARENA}, {WARD}] }}\n\
        room = [{{ vnum = {ARENA}, name = 'Arena', description = '', floor = {floor} }}, {{ vnum = {WARD}, name = 'Ward', description = '' }}]\n\
        mobile = [{{ vnum = {ARENA}, keywords = 'foe', name = 'a foe', look = 'A foe.', level = 0 }}]"
    )
}

/// The player who fights.
#[derive(Clone)]
pub struct Contender {
    pub class: Class,
    pub race: Option<Race>,
    pub path: Option<String>,
    pub level: i32,
    pub gear: Gear,
    pub play: Play,
}

impl Contender {
    /// One of each class that can be played, in the gear of that level and using all its powers.
    pub fn of_each_class(rules: &Ruleset, level: i32) -> Vec<Contender> {
        let mut contenders = Vec::new();
        for class in rules.playable_classes() {
            let race = rules.playable_races().find(|race| class.goes_with(race)).map(|race| Race::new(&race.name));
            let class = Class::new(&class.name);
            contenders.push(Contender { class, race, path: None, level, gear: Gear::Par, play: Play::Well });
        }
        contenders
    }
}

/// The mobile that is fought.
#[derive(Clone, Copy)]
pub enum Foe {
    /// One with the balance table's numbers for this level.
    Table(i32),
    /// One from an area.
    Written(Vnum),
}

/// The results of a series of fights.
#[derive(Debug, Serialize)]
pub struct Tally {
    pub class: Class,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    pub level: i32,
    pub mobile_level: i32,
    pub floor: u32,
    /// The share of the fights that were won.
    pub wins: f64,
    /// The median length of a fight.
    pub rounds: u64,
    /// The mean share of hit points lost, in which a death counts as all of them.
    pub hp_lost: f64,
    /// The mean damage taken, as a share of hit points. Healing takes nothing off it.
    pub damage_taken: f64,
}

/// How one fight went.
struct FightResult {
    has_won: bool,
    rounds: u64,
    /// The share of hit points that the player was down at its end. A fight that was lost counts as 1.
    hp_lost: f64,
    damage_taken: f64,
}

/// A game that is used only for practice fights.
pub struct Simulator {
    game: Game,
    arena: RoomId,
    /// What each mobile wears where it lives.
    outfits: BTreeMap<Vnum, Outfit>,
    floors: BTreeMap<Vnum, u32>,
}

fn deepest_floors(atlas: &Atlas) -> BTreeMap<Vnum, u32> {
    let mut floors = BTreeMap::new();
    for reset in atlas.zones.iter().flat_map(|zone| &zone.resets) {
        if let Action::Mobile { mobile, room, .. } = reset.action
            && let Some(room) = atlas.rooms.get(&room)
        {
            let floor = floors.entry(mobile).or_insert(0);
            *floor = room.floor.max(*floor);
        }
    }
    floors
}

impl Simulator {
    /// Starts a game with no resets and no shops. The atlas must include the area of `arena`.
    pub fn new(mut atlas: Atlas, seed: u64) -> Result<Simulator, String> {
        let outfits = atlas.outfits();
        let floors = deepest_floors(&atlas);
        for zone in &mut atlas.zones {
            // Even a reset with nothing to load visits every room.
            *zone = Arc::new(Zone { resets: Vec::new(), reset_minutes: u32::MAX, ..Zone::clone(zone) });
        }
        atlas.shops.clear();

        let loaded = Loaded { atlas, ..Loaded::default() };
        let settings = Settings { start_room: Some(WARD), ..Settings::default() };
        let game = boot::start(loaded, Saved::default(), settings, seed)?;
        let arena = game.world.room_id(ARENA).ok_or("there is no arena")?;
        Ok(Simulator { game, arena, outfits, floors })
    }

    /// Like `new`, for an atlas that has no arena and is still needed. The fights are always the same ones.
    pub fn beside(atlas: &Atlas) -> Result<Simulator, String> {
        let mut atlas = atlas.clone();
        atlas.add_area(&arena(0));
        Simulator::new(atlas, 1)
    }

    pub fn tables(&self) -> &balance::Tables {
        &self.game.world.atlas.balance
    }

    /// The mobiles of the areas.
    pub fn mobiles(&self) -> Vec<Arc<MobileProto>> {
        self.game.world.atlas.mobiles.values().filter(|mobile| mobile.vnum != ARENA).cloned().collect()
    }

    /// A guardian is left out, since each floor that it guards gives it other numbers.
    pub(crate) fn bosses(&self) -> Vec<Arc<MobileProto>> {
        let dungeons = &self.game.world.atlas.dungeons;
        let is_guardian = |vnum| dungeons.iter().any(|dungeon| dungeon.guardians.contains(&vnum));
        self.mobiles().into_iter().filter(|mobile| mobile.is_boss() && !is_guardian(mobile.vnum)).collect()
    }

    /// Puts the arena on the deepest floor on which that mobile lives.
    pub fn move_to_floor_of(&mut self, mobile: Vnum) {
        self.move_to_floor(self.floors.get(&mobile).copied().unwrap_or(0));
    }

    fn move_to_floor(&mut self, floor: u32) {
        let room = &mut self.game.world[self.arena].proto;
        *room = Arc::new(RoomProto { floor, ..RoomProto::clone(room) });
    }

    /// The names of the powers that the contender would consider in a fight.
    pub fn powers_for_fights(&mut self, contender: &Contender) -> Vec<String> {
        let me = self.create_player(contender, NAMES[0], &Outfit::new());
        let fighter = Fighter::new(&self.game.world, me, &Play::Well);
        self.game.world.remove_character(me);
        fighter.powers.iter().map(|power| power.name.clone()).collect()
    }

    /// Has a party fight, which is often of one. The tally names its first member, and counts all their hit points.
    pub fn run(&mut self, party: &[Contender], foe: Foe, fights: u32) -> Result<Tally, String> {
        if !(1..=NAMES.len()).contains(&party.len()) {
            return Err(format!("a party has from 1 to {} members", NAMES.len()));
        }
        let contender = &party[0];
        let foe = self.foe_proto(foe)?;
        let party: Vec<(&Contender, Outfit)> = party.iter().map(|member| (member, self.outfit_of(member))).collect();
        let mut results: Vec<FightResult> = (0..fights).map(|_| self.fight(&party, &foe)).collect();
        results.sort_by_key(|result| result.rounds);

        let wins = results.iter().filter(|result| result.has_won).count();
        let hp_lost: f64 = results.iter().map(|result| result.hp_lost).sum();
        let damage_taken: f64 = results.iter().map(|result| result.damage_taken).sum();
        Ok(Tally {
            class: contender.class.clone(),
            race: contender.race.clone(),
            path: contender.path.clone(),
            level: contender.level,
            mobile_level: foe.level,
            floor: self.game.world[self.arena].proto.floor,
            wins: wins as f64 / f64::from(fights),
            rounds: results[results.len() / 2].rounds,
            hp_lost: hp_lost / f64::from(fights),
            damage_taken: damage_taken / f64::from(fights),
        })
    }

    fn outfit_of(&self, contender: &Contender) -> Outfit {
        let class = self.game.world.rules().class(contender.class.as_str());
        outfits::make(contender, self.tables().par_gear(contender.level), class.and_then(|class| class.armor_limit))
    }

    /// The foe, changed so that it can be attacked, fights to the end and gives no XP.
    fn foe_proto(&self, foe: Foe) -> Result<Arc<MobileProto>, String> {
        let atlas = &self.game.world.atlas;
        let proto = match foe {
            Foe::Written(vnum) => match atlas.mobiles.get(&vnum) {
                Some(written) => MobileProto::clone(written),
                None => return Err(format!("there is no mobile {vnum}; name its area with --areas")),
            },
            Foe::Table(level) => {
                let blank = MobileProto::clone(&atlas.mobiles[&ARENA]);
                MobileProto { level, stats: atlas.balance.mobile(level), ..blank }
            }
        };
        Ok(Arc::new(MobileProto {
            xp: Some(0),
            flags: proto.flags - MobileFlag::Protected - MobileFlag::Sparring,
            ..proto
        }))
    }

    fn fight(&mut self, party: &[(&Contender, Outfit)], foe: &Arc<MobileProto>) -> FightResult {
        let mut fighters = Vec::new();
        for ((contender, outfit), name) in party.iter().zip(NAMES) {
            let me = self.create_player(contender, name, outfit);
            fighters.push(Fighter::new(&self.game.world, me, &contender.play));
        }
        let members: Vec<CharId> = fighters.iter().map(|fighter| fighter.me).collect();
        for &member in &members[1..] {
            group::enrol(&mut self.game, members[0], member);
        }
        for fighter in &fighters {
            fighter.prepare(&mut self.game, &members);
        }
        let foe = self.create_foe(foe);
        let (rounds, wounds) = self.play_rounds(&fighters, foe);

        let world = &self.game.world;
        let has_won = world.character(foe).is_none();
        let most: f64 = members.iter().map(|&id| f64::from(world[id].max_vitals().hp)).sum();
        let hp_lost = if has_won { 1.0 - self.hit_points_here(&members) / most } else { 1.0 };
        self.clear_arena(&members, foe);
        FightResult { has_won, rounds, hp_lost, damage_taken: wounds / most }
    }

    /// The dead have woken in the ward, and count as having none.
    fn hit_points_here(&self, members: &[CharId]) -> f64 {
        let here = members.iter().map(|&id| &self.game.world[id]).filter(|member| member.room() == self.arena);
        here.map(|member| f64::from(member.vitals.hp)).sum()
    }

    fn survivors(&self, fighters: &[Fighter]) -> Vec<CharId> {
        fighters.iter().map(|fighter| fighter.me).filter(|&id| self.game.world[id].room() == self.arena).collect()
    }

    /// Plays the fight to its end, and returns how many rounds it took and how much damage the players took.
    fn play_rounds(&mut self, fighters: &[Fighter], foe: CharId) -> (u64, f64) {
        let mut wounds = 0.0;
        for round in 1..=MAX_ROUNDS {
            for fighter in fighters {
                let survivors = self.survivors(fighters);
                if survivors.contains(&fighter.me) && self.game.world.character(foe).is_some() {
                    wield_again(&mut self.game, fighter.me);
                    wounds += self.damage_during(&survivors, |game| fighter.act(game, foe, &survivors));
                }
            }
            // What the foe has summoned may outlive it.
            let survivors = self.survivors(fighters);
            let is_on = survivors.iter().any(|&id| self.game.world[id].fighting.is_some());
            if !is_on || self.game.world.character(foe).is_none() {
                return (round, wounds);
            }
            wounds += self.damage_during(&survivors, |game| timers::advance_to(game, game.world.now + Span::ROUND));
        }
        (MAX_ROUNDS, wounds)
    }

    fn damage_during(&mut self, members: &[CharId], step: impl FnOnce(&mut Game)) -> f64 {
        let before = self.hit_points_here(members);
        step(&mut self.game);
        (before - self.hit_points_here(members)).max(0.0)
    }

    /// Removes the fighters, wherever they are, and all else that the fight has left in the arena.
    fn clear_arena(&mut self, members: &[CharId], foe: CharId) {
        let game = &mut self.game;
        for &member in members {
            group::leave(game, member);
        }
        let mut characters = [members, &[foe], game.world[self.arena].people()].concat();
        characters.sort();
        characters.dedup();
        characters.retain(|&id| game.world.character(id).is_some());
        for character in characters {
            // A thief among the mobiles may have a player's things, which in a real game would be dropped.
            for item in game.world[character].belongings().collect::<Vec<_>>() {
                game.world.destroy_item(item);
            }
            game.world.remove_character(character);
        }
        let items = game.world[self.arena].items().to_vec();
        for item in items {
            game.world.destroy_item(item);
        }
        game.world.take_changes();
        timers::advance_to(game, game.world.now + Span::ROUND);
    }

    fn create_foe(&mut self, proto: &Arc<MobileProto>) -> CharId {
        let foe = self.game.world.create_mobile(proto, self.arena, None, &mut self.game.random);
        for (slot, item) in self.outfits.get(&proto.vnum).into_iter().flatten() {
            self.game.world.create_object(item, Place::Worn(foe, *slot));
        }
        foe
    }

    fn create_player(&mut self, contender: &Contender, name: &str, outfit: &Outfit) -> CharId {
        let game = &mut self.game;
        let name = PlayerName::parse(name).expect("it is a name");
        let mut player = Player::new(name, String::new(), contender.class.clone(), WallTime(0));
        player.race.clone_from(&contender.race);
        player.path.clone_from(&contender.path);
        let lead = if contender.gear == Gear::Best { game.settings.game.skill_lead } else { PAR };
        let rank = contender.level + lead;
        player.set_all_skills(game.world.rules(), rank);

        let me = players::create(game, player, contender.level, Gold::NONE, self.arena);
        for (slot, proto) in outfit {
            game.world.create_object(proto, Place::Worn(me, *slot));
        }
        game.world[me].vitals = game.world[me].max_vitals();
        affects::set_timers(game, me);
        me
    }
}

/// A player who has been disarmed wields the weapon again at once. It is all that a contender ever carries.
fn wield_again(game: &mut Game, me: CharId) {
    if game.world[me].wearing(Slot::Wield).is_none()
        && let Some(&weapon) = game.world[me].carried().iter().find(|&&item| game.world[item].vnum() == Some(ARENA))
    {
        game.world.move_item(weapon, Place::Worn(me, Slot::Wield));
    }
}
