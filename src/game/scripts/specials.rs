//! What mobiles with a special do between fights. What they do in one is in `Special::powers`.

use rand::seq::IndexedRandom;

use crate::area::{ObjectFlag, ObjectType, Special};
use crate::game::commands::{self, Will};
use crate::game::core::{Game, Happening, Loss, Scene, sight};
use crate::game::engine::things::carry;
use crate::game::engine::{combat, magic};
use crate::rules::{Date, Gold, Span, Virtue};
use crate::world::{CharId, ItemId, Place, Purse};

/// From his office round both of Midgaard's gates and back, with a `*` at each gate.
const MAYORS_ROUND: &str = "wwnnwwwnnneeeneee*wwwwww*ssssseesseseeee";

/// Returns whether the mobile has a special, and has used its turn on it.
pub fn take_turn(game: &mut Game, me: CharId) -> bool {
    let special = game.world[me].mobile().and_then(|mobile| mobile.proto.special);
    special.is_some_and(|special| act(game, me, special))
}

fn act(game: &mut Game, me: CharId, special: Special) -> bool {
    let world = &game.world;
    let others: Vec<CharId> =
        world.room_of(me).people().iter().copied().filter(|&id| id != me && sight::sees(world, me, id)).collect();
    let player = others
        .iter()
        .copied()
        .filter(|&id| world[id].is_player() && !world[id].rank().is_staff())
        .collect::<Vec<_>>()
        .choose(&mut game.random)
        .copied();
    let special_of = |id: CharId| world[id].mobile().and_then(|mobile| mobile.proto.special);
    let foe = |is_meant: &dyn Fn(CharId) -> bool| {
        others.iter().copied().find(|&id| is_meant(id) && combat::is_fair_fight(game, me, id))
    };
    let lying =
        |is_meant: &dyn Fn(ItemId) -> bool| world.room_of(me).items().iter().copied().find(|&item| is_meant(item));
    let is_villain = |id: CharId| {
        world[id].alignment.virtue() == Virtue::Evil
            && world[id].fighting.is_some_and(|victim| world[victim].alignment.value() > world[id].alignment.value())
    };
    let done = match special {
        Special::Guard | Special::Executioner => {
            foe(&is_villain).map(|villain| set_upon(game, me, villain, "Not on my watch!"))
        }
        Special::Patrolman => foe(&|id| {
            world[id].fighting.is_some() && matches!(special_of(id), Some(Special::TrollMember | Special::OgreMember))
        })
        .map(|brawler| set_upon(game, me, brawler, "That's enough of that!")),
        Special::TrollMember | Special::OgreMember => {
            let rival = if special == Special::TrollMember { Special::OgreMember } else { Special::TrollMember };
            let is_watched = others.iter().any(|&id| special_of(id) == Some(Special::Patrolman));
            foe(&|id| special_of(id) == Some(rival) && !is_watched)
                .map(|rival| set_upon(game, me, rival, "This is our street."))
        }
        Special::Thief | Special::Nasty => {
            player.filter(|_| game.chance(5)).map(|victim| rob(game, me, victim, special == Special::Nasty))
        }
        Special::CastAdept => {
            player.filter(|&id| game.world[id].level <= 10 && game.chance(15)).map(|pupil| bless(game, me, pupil))
        }
        Special::Fido => lying(&|item| world[item].is_corpse() && world[item].corpse_owner().is_none())
            .map(|corpse| devour(game, me, corpse)),
        Special::Janitor => {
            let is_litter = |item: ItemId| {
                !world[item].has(ObjectFlag::Fixed)
                    && !world[item].is_money()
                    && world[item].contents().is_empty()
                    && (world[item].proto.kind == ObjectType::Trash || world[item].value() < Gold(10))
            };
            lying(&is_litter).map(|litter| drop(carry::take(game, me, litter)))
        }
        Special::Mayor => walk_the_round(game, me),
        _ => None,
    };
    done.is_some()
}

fn set_upon(game: &mut Game, me: CharId, foe: CharId, cry: &str) {
    Scene::of(me).text(cry).tell_room(game, "$n shouts, '$t'");
    combat::attack(game, me, foe);
}

/// The gold can be had back from its corpse.
fn rob(game: &mut Game, me: CharId, victim: CharId, by_force: bool) {
    if combat::may_attack(game, victim, me).is_err() {
        return;
    }
    let scene = Scene::of(me).target(victim);
    if !by_force && game.world[victim].is_awake() && game.chance(40) {
        return scene.show_three(game, "", "You catch $n's hand in your purse!", "$N catches $n's hand in $S purse.");
    }
    let most = Gold((game.world[victim].gold().0 / 10).min(10 * game.world[me].level.max(1) as u64));
    let taken = game.world.pour_gold(Purse::Character(victim), Purse::Character(me), most).coins();
    if most > Gold::NONE {
        scene.text(&taken).tell(
            game,
            victim,
            if by_force {
                "$n snatches $t from you, and runs!"
            } else {
                "$n brushes past you, and your purse is $t lighter."
            },
        );
        game.announce(Happening::BelongingsChanged { who: victim, how: Loss::Robbed });
    }
    if by_force {
        crate::game::engine::life::mobiles::wander(game, me);
    }
}

fn bless(game: &mut Game, me: CharId, pupil: CharId) {
    let name = ["armor", "bless", "cure light", "cure poison", "refresh"].choose(&mut game.random);
    if let Some(power) = name.and_then(|name| game.world.atlas.power(name)).cloned() {
        magic::cast_by_script(game, Ok(me), &power, Some(pupil));
    }
}

fn devour(game: &mut Game, me: CharId, corpse: ItemId) {
    Scene::of(me).item(corpse).tell_room(game, "$n gulps down $p.");
    let floor = Place::Floor(game.world[me].room());
    game.world[corpse].contents().to_vec().into_iter().for_each(|item| game.world.move_item(item, floor));
    game.world.destroy_item(corpse);
}

/// A step each turn from six in the morning, to open the gates, and from eight in the evening, to lock them.
fn walk_the_round(game: &mut Game, me: CharId) -> Option<()> {
    let (hour, into_hour) = (Date::at(game.world.now).hour, game.world.now.0 % Span::GAME_HOUR.0);
    let start = [20, 6].into_iter().find(|&start| start <= hour)?;
    let turn = (u64::from(hour - start) * Span::GAME_HOUR.0 + into_hour) / crate::game::engine::life::mobiles::TURN.0;
    let lines = match MAYORS_ROUND.get(turn as usize..=turn as usize)? {
        "*" if start == 6 => vec!["unlock gate", "open gate", "say Another day, and the town is open."],
        "*" => vec!["close gate", "lock gate", "say That is the town shut for the night."],
        way => vec!["stand", way],
    };
    lines.into_iter().for_each(|line| {
        game.world.character(me).is_some().then(|| commands::perform(game, me, line, Will::Compelled)).map_or((), drop)
    });
    Some(())
}
