//! Practice fights for `mudlark simulate`. They are real ones, in a game that nobody is connected to.

use std::sync::Arc;

use serde::Serialize;

use crate::area::{Atlas, Function, MobileFlag, MobileProto, ObjectProto, ObjectType, Weapon};
use crate::game::core::{Game, players};
use crate::game::engine::combat::attack;
use crate::game::engine::magic::{affects, tactics};
use crate::game::{boot, timers};
use crate::record::Saved;
use crate::rules::skills::{PAR, Proficiency};
use crate::rules::{
    Affect, Apply, Attack, Class, Dice, Gold, Named, PlayerName, Skill, Slot, Span, Vnum, WallTime, balance, named,
};
use crate::settings::Settings;
use crate::world::{CharId, Place, Player, RoomId};

/// A fight that is not over by then counts as lost.
const MAX_ROUNDS: u64 = 300;

named! {
    pub enum Gear as "gear" { None, Par, Best }
}

/// The native area that the fights need: an arena, a room to wake in, and a mobile to take the table's numbers.
pub fn arena(floor: u32) -> String {
    format!(
        "format = 1\narea = {{ name = 'Arena', vnums = [{ARENA}, {LAST}] }}\n\
        room = [{{ vnum = {ARENA}, name = 'Arena', description = '', floor = {floor} }}, {{ vnum = {LAST}, name = 'Ward', description = '' }}]\n\
        mobile = [{{ vnum = {ARENA}, keywords = 'foe', name = 'a foe', look = 'A foe.', level = 0 }}]"
    )
}

const ARENA: Vnum = Vnum(u32::MAX - 1);
const LAST: Vnum = Vnum(u32::MAX);

#[derive(Clone, Copy)]
pub struct Contender {
    pub class: Class,
    pub level: i32,
    pub gear: Gear,
    pub uses_powers: bool,
}

#[derive(Clone, Copy)]
pub enum Foe {
    Table(i32),
    Written(Vnum),
}

#[derive(Debug, Serialize)]
pub struct Tally {
    pub level: i32,
    pub mobile_level: i32,
    pub floor: u32,
    pub wins: f64,
    /// The median.
    pub rounds: u64,
    /// The mean, in which a death counts as all of them.
    pub hp_lost: f64,
}

pub struct Simulator {
    game: Game,
    arena: RoomId,
}

impl Simulator {
    /// The atlas must include `arena`.
    pub fn new(atlas: Atlas, seed: u64) -> Result<Simulator, String> {
        let atlas = Atlas {
            zones: atlas
                .zones
                .iter()
                .map(|zone| Arc::new(crate::area::Zone { resets: Vec::new(), ..(**zone).clone() }))
                .collect(),
            shops: Vec::new(),
            ..atlas
        };
        let game = boot::start(
            crate::area::Loaded { atlas, ..Default::default() },
            Saved::default(),
            Settings { start_room: Some(LAST), ..Settings::default() },
            seed,
        )?;
        Ok(Simulator { arena: game.world.room_id(ARENA).ok_or("there is no arena")?, game })
    }

    pub fn run(&mut self, contender: Contender, foe: Foe, fights: u32) -> Result<Tally, String> {
        let mobiles = &self.game.world.atlas.mobiles;
        let foe = match foe {
            Foe::Written(vnum) => {
                (**mobiles.get(&vnum).ok_or(format!("there is no mobile {vnum}; name its area with --areas"))?).clone()
            }
            Foe::Table(level) => {
                MobileProto { level, stats: self.game.world.atlas.balance.mobile(level), ..(*mobiles[&ARENA]).clone() }
            }
        };
        let foe = Arc::new(MobileProto { xp: Some(0), flags: foe.flags - MobileFlag::Protected, ..foe });
        let tables = &self.game.world.atlas.balance;
        let band = tables
            .band(contender.level)
            .map(|(_, band)| band)
            .or(tables.bands.last())
            .ok_or("the balance table has no bands")?;
        let gear = outfit(contender, band);
        let mut results: Vec<(u64, f64)> = (0..fights).map(|_| self.fight(contender, &gear, &foe)).collect();
        results.sort_by_key(|&(rounds, _)| rounds);
        let mean = |of: &dyn Fn(f64) -> f64| results.iter().map(|&(_, lost)| of(lost)).sum::<f64>() / f64::from(fights);
        Ok(Tally {
            level: contender.level,
            mobile_level: foe.level,
            floor: self.game.world[self.arena].proto.floor,
            wins: mean(&|lost| f64::from(lost < 1.0)),
            rounds: results[results.len() / 2].0,
            hp_lost: mean(&|lost| lost),
        })
    }

    /// The rounds that it took, and the share of hit points that the player was down at its end.
    fn fight(&mut self, contender: Contender, gear: &[(Slot, Arc<ObjectProto>)], foe: &Arc<MobileProto>) -> (u64, f64) {
        let me = self.enter(contender, gear);
        let game = &mut self.game;
        let foe = game.world.create_mobile(foe, self.arena, None, &mut game.random);
        if contender.uses_powers {
            tactics::act(game, me, foe);
        }
        if game.world.character(foe).is_some()
            && game.world[me].fighting.is_none()
            && game.world[me].room() == self.arena
        {
            attack(game, me, foe);
        }
        let mut rounds = 1;
        // What the foe has summoned may outlive it.
        while game.world[me].fighting.is_some() && game.world.character(foe).is_some() && rounds < MAX_ROUNDS {
            if contender.uses_powers && game.world[me].ready_at <= game.world.now {
                tactics::act(game, me, foe);
            }
            rounds += 1;
            timers::advance_to(game, game.world.now + Span::ROUND);
        }
        let has_won = game.world.character(foe).is_none();
        let lost = if has_won {
            1.0 - f64::from(game.world[me].vitals.hp) / f64::from(game.world[me].max_vitals().hp)
        } else {
            1.0
        };

        [me, foe]
            .into_iter()
            .chain(game.world[self.arena].people().iter().copied().filter(|id| ![me, foe].contains(id)))
            .filter(|&id| game.world.character(id).is_some())
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|id| game.world.remove_character(id));
        game.world[self.arena].items().to_vec().into_iter().for_each(|item| game.world.destroy_item(item));
        game.world.take_changes();
        timers::advance_to(game, game.world.now + Span::ROUND);
        (rounds, lost)
    }

    fn enter(&mut self, contender: Contender, gear: &[(Slot, Arc<ObjectProto>)]) -> CharId {
        let game = &mut self.game;
        let mut player = Player::new(
            PlayerName::parse("Contender").expect("it is a name"),
            String::new(),
            contender.class,
            WallTime(0),
        );
        let rank = contender.level + if contender.gear == Gear::Best { game.settings.game.skill_lead } else { PAR };
        player.skills = Skill::ALL.iter().map(|&skill| (skill, Proficiency { rank, practice: 0 })).collect();
        let me = players::create(game, player, contender.level, Gold::NONE, self.arena);
        for (slot, proto) in gear {
            game.world.create_object(proto, Place::Worn(me, *slot));
        }
        game.world[me].vitals = game.world[me].max_vitals();
        affects::resume(game, me);
        me
    }
}

/// Par is the best weapon and five pieces of the best armour that the balance matrix allows. Best is armour in every
/// slot, each piece with the largest budget spent on defence, and every protection of its band.
fn outfit(Contender { level, gear, .. }: Contender, band: &balance::Band) -> Vec<(Slot, Arc<ObjectProto>)> {
    let plain = ObjectProto::plain(ARENA, "gear".into(), "some gear".into(), Default::default());
    let damage = Dice::new(1, (band.weapon_damage * 2.0 - 1.0) as u32, 0);
    let weapon = Weapon { skill: Skill::Sword, damage, two_handed: false, attack: Attack::Slash, range: None };
    let weapon = ObjectProto { kind: ObjectType::Weapon, function: Function::Weapon(weapon), ..plain.clone() };
    let mut armor = ObjectProto { kind: ObjectType::Armor, armor: band.armor, ..plain };
    if gear == Gear::Best {
        armor.applies = vec![(Apply::Dex, 6), (Apply::Armor, 30)];
        armor.affects = [(10, Affect::Evade), (15, Affect::Sanctuary), (15, Affect::Haste)]
            .iter()
            .filter(|(from, _)| level >= *from)
            .map(|&(_, affect)| affect)
            .collect();
    }
    let (weapon, armor) = (Arc::new(weapon), Arc::new(armor));
    let is_filled = |slot: &&Slot| match gear {
        Gear::None => false,
        Gear::Par => **slot == Slot::Wield || slot.armor_weight() > 0.0,
        Gear::Best => true,
    };
    Slot::ALL
        .iter()
        .filter(is_filled)
        .map(|&slot| (slot, if slot == Slot::Wield { weapon.clone() } else { armor.clone() }))
        .collect()
}
