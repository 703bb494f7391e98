//! Practice fights for `mudlark simulate`. They are real ones, in a game that nobody is connected to.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::area::{Atlas, Function, Loaded, MobileFlag, MobileProto, ObjectProto, ObjectType, Outfit, Weapon, Zone};
use crate::game::core::{Game, players};
use crate::game::engine::combat::attack;
use crate::game::engine::magic::{affects, tactics};
use crate::game::{boot, timers};
use crate::record::Saved;
use crate::rules::skills::PAR;
use crate::rules::{
    Affect, Apply, Attack, Class, Gold, Named, PlayerName, Race, Skill, Slot, Span, Vnum, WallTime, balance, named, par,
};
use crate::settings::Settings;
use crate::world::{CharId, Place, Player, RoomId};

/// A fight that is not over by then counts as lost.
const MAX_ROUNDS: u64 = 300;

/// The room of the fights. The made-up foe and gear have this vnum too.
const ARENA: Vnum = Vnum(u32::MAX - 1);
/// The room in which a contender wakes after a death.
const WARD: Vnum = Vnum(u32::MAX);

/// The protections that the best gear gives, each with the level from which it does.
const BEST_AFFECTS: [(i32, Affect); 3] = [(10, Affect::Evade), (15, Affect::Sanctuary), (15, Affect::Haste)];

named! {
    /// How well a contender is equipped.
    pub enum Gear as "gear" { None, Par, Best }
}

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
    pub level: i32,
    pub gear: Gear,
    pub uses_powers: bool,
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
    pub level: i32,
    pub mobile_level: i32,
    pub floor: u32,
    /// The share of the fights that were won.
    pub wins: f64,
    /// The median length of a fight.
    pub rounds: u64,
    /// The mean share of hit points lost, in which a death counts as all of them.
    pub hp_lost: f64,
}

/// How one fight went.
struct FightResult {
    rounds: u64,
    /// The share of hit points that the player was down at its end. A fight that was lost counts as 1.
    hp_lost: f64,
}

/// A game that is used only for practice fights.
pub struct Simulator {
    game: Game,
    arena: RoomId,
    /// What each mobile wears where it lives.
    outfits: BTreeMap<Vnum, Outfit>,
}

impl Simulator {
    /// Starts a game with no resets and no shops. The atlas must include the area of `arena`.
    pub fn new(mut atlas: Atlas, seed: u64) -> Result<Simulator, String> {
        let outfits = atlas.outfits();
        for zone in &mut atlas.zones {
            // Even a reset with nothing to load visits every room.
            *zone = Arc::new(Zone { resets: Vec::new(), reset_minutes: u32::MAX, ..Zone::clone(zone) });
        }
        atlas.shops.clear();

        let loaded = Loaded { atlas, ..Loaded::default() };
        let settings = Settings { start_room: Some(WARD), ..Settings::default() };
        let game = boot::start(loaded, Saved::default(), settings, seed)?;
        let arena = game.world.room_id(ARENA).ok_or("there is no arena")?;
        Ok(Simulator { game, arena, outfits })
    }

    pub fn tables(&self) -> &balance::Tables {
        &self.game.world.atlas.balance
    }

    /// The mobiles of the areas.
    pub fn mobiles(&self) -> Vec<Arc<MobileProto>> {
        self.game.world.atlas.mobiles.values().filter(|mobile| mobile.vnum != ARENA).cloned().collect()
    }

    pub fn run(&mut self, contender: &Contender, foe: Foe, fights: u32) -> Result<Tally, String> {
        let foe = self.foe_proto(foe)?;
        let outfit = outfit(contender, self.tables().par_gear(contender.level));
        let mut results: Vec<FightResult> = (0..fights).map(|_| self.fight(contender, &outfit, &foe)).collect();
        results.sort_by_key(|result| result.rounds);

        let wins = results.iter().filter(|result| result.hp_lost < 1.0).count();
        let hp_lost: f64 = results.iter().map(|result| result.hp_lost).sum();
        Ok(Tally {
            class: contender.class.clone(),
            race: contender.race.clone(),
            level: contender.level,
            mobile_level: foe.level,
            floor: self.game.world[self.arena].proto.floor,
            wins: wins as f64 / f64::from(fights),
            rounds: results[results.len() / 2].rounds,
            hp_lost: hp_lost / f64::from(fights),
        })
    }

    /// The foe, changed so that it can be attacked and gives no XP.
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
        Ok(Arc::new(MobileProto { xp: Some(0), flags: proto.flags - MobileFlag::Protected, ..proto }))
    }

    fn fight(&mut self, contender: &Contender, outfit: &Outfit, foe: &Arc<MobileProto>) -> FightResult {
        let me = self.create_player(contender, outfit);
        let foes_outfit = self.outfits.get(&foe.vnum);
        let foe = self.game.world.create_mobile(foe, self.arena, None, &mut self.game.random);
        for (slot, proto) in foes_outfit.into_iter().flatten() {
            self.game.world.create_object(proto, Place::Worn(foe, *slot));
        }
        let rounds = self.play_rounds(contender, me, foe);

        let world = &self.game.world;
        let has_won = world.character(foe).is_none();
        let hp_lost =
            if has_won { 1.0 - f64::from(world[me].vitals.hp) / f64::from(world[me].max_vitals().hp) } else { 1.0 };
        self.clear_arena(me, foe);
        FightResult { rounds, hp_lost }
    }

    /// Plays the fight to its end, and returns how many rounds it took.
    fn play_rounds(&mut self, contender: &Contender, me: CharId, foe: CharId) -> u64 {
        let game = &mut self.game;
        if contender.uses_powers {
            tactics::use_best_power(game, me, foe);
        }
        // That power may have begun the fight, or even ended it.
        let are_both_there = game.world.character(foe).is_some() && game.world[me].room() == self.arena;
        if are_both_there && game.world[me].fighting.is_none() {
            attack(game, me, foe);
        }
        let mut rounds = 1;
        // What the foe has summoned may outlive it.
        while game.world[me].fighting.is_some() && game.world.character(foe).is_some() && rounds < MAX_ROUNDS {
            if contender.uses_powers && game.world[me].ready_at <= game.world.now {
                tactics::use_best_power(game, me, foe);
            }
            wield_again(game, me);
            rounds += 1;
            timers::advance_to(game, game.world.now + Span::ROUND);
        }
        rounds
    }

    /// Removes both fighters, wherever they are, and all else that the fight has left in the arena.
    fn clear_arena(&mut self, me: CharId, foe: CharId) {
        let game = &mut self.game;
        let mut characters = vec![me, foe];
        characters.retain(|&id| game.world.character(id).is_some());
        let people = game.world[self.arena].people().iter().copied();
        characters.extend(people.filter(|&id| id != me && id != foe));
        for character in characters {
            game.world.remove_character(character);
        }
        let items = game.world[self.arena].items().to_vec();
        for item in items {
            game.world.destroy_item(item);
        }
        game.world.take_changes();
        timers::advance_to(game, game.world.now + Span::ROUND);
    }

    fn create_player(&mut self, contender: &Contender, outfit: &Outfit) -> CharId {
        let game = &mut self.game;
        let name = PlayerName::parse("Contender").expect("it is a name");
        let mut player = Player::new(name, String::new(), contender.class.clone(), WallTime(0));
        player.race.clone_from(&contender.race);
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

/// Makes a contender's gear.
///
/// Par is the best weapon and five pieces of the best armour that the balance matrix allows. Best is armour in every
/// slot, each piece with the largest budget spent on defence, and every protection of its band.
fn outfit(contender: &Contender, par: par::Gear) -> Outfit {
    let weapon = Arc::new(weapon(par));
    let armor = Arc::new(armor(contender, par));
    let mut outfit = Vec::new();
    for &slot in Slot::ALL {
        let is_filled = match contender.gear {
            Gear::None => false,
            Gear::Par => slot == Slot::Wield || slot.armor_weight() > 0.0,
            Gear::Best => true,
        };
        if is_filled {
            let proto = if slot == Slot::Wield { &weapon } else { &armor };
            outfit.push((slot, Arc::clone(proto)));
        }
    }
    outfit
}

fn plain_gear() -> ObjectProto {
    ObjectProto::plain(ARENA, "gear".into(), "some gear".into(), Default::default())
}

fn weapon(par: par::Gear) -> ObjectProto {
    let damage = par.dice();
    // The contender is as good at every skill, so one that every game has will do.
    let weapon = Weapon {
        skill: Skill::UNARMED,
        damage,
        two_handed: false,
        flags: Default::default(),
        attack: Attack::HIT,
        range: None,
    };
    ObjectProto { kind: ObjectType::Weapon, function: Function::Weapon(weapon), ..plain_gear() }
}

fn armor(contender: &Contender, par: par::Gear) -> ObjectProto {
    let mut armor = ObjectProto { kind: ObjectType::Armor, armor: par.armor, ..plain_gear() };
    if contender.gear == Gear::Best {
        armor.applies = vec![(Apply::Dex, 6), (Apply::Armor, 30)];
        let reached = BEST_AFFECTS.into_iter().filter(|&(from_level, _)| contender.level >= from_level);
        armor.affects = reached.map(|(_, affect)| affect).collect();
    }
    armor
}
