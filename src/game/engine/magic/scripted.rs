//! Spells that scripts cast, which cost nothing.

use std::sync::Arc;

use super::aim::{self, Target};
use super::{Casting, effects, minions};
use crate::area::{Aim, Effect, MobileFlag, MobileProto, Power, RoomFlag};
use crate::game::core::{Game, Scene};
use crate::game::engine::life::mobiles;
use crate::rules::Affect;
use crate::text::Markup;
use crate::world::{CharId, RoomId};

/// The level of a stand-in that has no target to match.
const STAND_IN_LEVEL: i32 = 10;

pub fn cast_as_character(game: &mut Game, me: CharId, power: &Arc<Power>, target: Option<CharId>) {
    cast(game, me, power, target, "$n casts $t.");
    // One that cannot be attacked must not be left in a fight.
    if game.world.character(me).is_some_and(|character| character.flagged(MobileFlag::Protected)) {
        game.world.disengage(me);
    }
}

/// A room or an object casts through a temporary mobile of its name, which is as strong as the target.
pub fn cast_through_stand_in(game: &mut Game, room: RoomId, name: String, power: &Arc<Power>, target: Option<CharId>) {
    let level = target.map_or(STAND_IN_LEVEL, |target| game.world[target].level);
    let room = target.map_or(room, |target| game.world[target].room());
    let plain = MobileProto::plain(minions::CONJURED, String::new(), name, Markup::default(), level);
    let proto = MobileProto { stats: game.world.atlas.balance.mobile(level), xp: Some(0), ..plain };
    let stand_in = game.world.create_mobile(&Arc::new(proto), room, None, &mut game.random);

    cast(game, stand_in, power, target, "");
    if game.world.character(stand_in).is_some() {
        mobiles::dismiss(game, stand_in);
    }
}

fn cast(game: &mut Game, me: CharId, power: &Arc<Power>, named: Option<CharId>, to_room: &str) {
    if power.effects.iter().any(makes_minion) && minions::must_have_room(&game.world, me).is_err() {
        return;
    }
    let Some(target) = find_target(game, me, power, named) else { return };
    Scene::of(me).text(&power.name).tell_room(game, to_room);
    let casting = Casting::own(&game.world, me, power);
    effects::carry_out(game, &casting, &target);
}

/// A script may aim at anyone that it names, except to do harm in a peaceful room.
fn find_target(game: &Game, me: CharId, power: &Power, named: Option<CharId>) -> Option<Target> {
    match (named, power.aim) {
        (Some(person), Aim::Foe | Aim::Friend | Aim::Myself) => {
            if aim::would_harm(&game.world, power, person) && game.world.room_of(person).has(RoomFlag::Peaceful) {
                return None;
            }
            Some(Target::People(vec![person]))
        }
        _ => aim::find(game, me, power, None).ok(),
    }
}

fn makes_minion(effect: &Effect) -> bool {
    match effect {
        Effect::Conjure { .. } => true,
        Effect::Affect(lasting) => lasting.gives.contains(&Affect::Charm),
        _ => false,
    }
}
