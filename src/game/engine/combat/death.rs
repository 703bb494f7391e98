//! Dying, and what it leaves behind.

use super::experience;
use crate::area::Cue;
use crate::command::Pick;
use crate::game::core::{Game, Happening, Scene, Thing};
use crate::game::engine::life;
use crate::game::engine::movement::walk;
use crate::game::engine::things::{carry, decay, wear};
use crate::rules::{Gold, Position, Span};
use crate::text::Style;
use crate::world::{CharId, ItemId, Nature, Place, Purse, RoomId, Switch};

pub fn die(game: &mut Game, victim: CharId, killer: Option<CharId>) {
    Scene::of(victim).style(Style::Notice).tell_room(game, "$n is dead!");
    if let Some(afar) = killer.filter(|&killer| game.world[killer].room() != game.world[victim].room()) {
        Scene::of(victim).style(Style::Notice).tell(game, afar, "$n is dead!");
    }
    game.announce(Happening::Dying(victim));
    let room = game.world[victim].room();
    if game.world[victim].is_player() {
        forgive(game, victim);
        return player_dies(game, victim, room);
    }
    experience::share_out(game, victim);
    let corpse = leave_corpse(game, victim, room);
    let alignment = game.world[victim].alignment;
    let (vnum, stakes) =
        (game.world[victim].vnum().unwrap_or_default(), game.world[victim].mobile().map(|mobile| &mobile.stakes));
    let fighters: Vec<CharId> =
        stakes.into_iter().flatten().filter_map(|stake| game.world.player_named(&stake.player)).collect();
    game.world.remove_character(victim);
    game.announce(Happening::Killed { slain: vnum, fighters: &fighters });
    if let Some(killer) = killer.filter(|&killer| game.world[killer].is_player()) {
        game.world[killer].alignment = game.world[killer].alignment.after_killing(alignment);
        game.world.touch(killer);
        wear::shed_what_rejects(game, killer);
        if game.world[killer].room() == room {
            loot_by_habit(game, killer, corpse);
        }
    }
}

/// Nobody could fetch a corpse from a death trap, so it is left at the start.
pub fn in_trap(game: &mut Game, victim: CharId) {
    game.tell(victim, Style::Bad.on("It is a death trap!"));
    game.announce(Happening::Dying(victim));
    player_dies(game, victim, game.start_room);
}

/// Killing someone settles a grudge.
fn forgive(game: &mut Game, victim: CharId) {
    let name = game.world[victim].name().to_owned();
    for id in game.world.room_of(victim).people().to_vec() {
        if let Some(mobile) = game.world[id].mobile_mut() {
            mobile.grudges.retain(|grudge| grudge.as_str() != name);
        }
    }
}

fn player_dies(game: &mut Game, me: CharId, corpse_room: RoomId) {
    tracing::info!(name = game.world[me].name(), room = %game.world.room_of(me).proto.vnum, "died");
    game.tell(me, Style::Bad.on("\nYou are dead!"));
    experience::lose_by_death(game, me);
    if !game.world.return_pooled(me, None, false).is_empty() {
        game.tell(me, "What you were carrying for a party has gone to its store.");
    }
    let corpse = leave_corpse(game, me, corpse_room);
    if game.world[corpse].contents().is_empty() {
        game.world.destroy_item(corpse);
    } else {
        let place = game.world[corpse_room].proto.name.plain();
        let returns = Span::minutes(game.settings.game.corpse_return_minutes);
        let or_wait = if corpse_room == game.start_room {
            String::new()
        } else {
            format!(", or wait {returns} for it to be carried to you")
        };
        game.tell(
            me,
            format!("Your things are safe on your corpse, at {place}. Go there and 'get all corpse'{or_wait}. 'hint' tells the way, and 'wear all' dresses you again."),
        );
    }
    game.world[me].timed.clear();
    game.world.refresh(me);
    let character = &mut game.world[me];
    character.vitals.hp = (character.max_vitals().hp + 1) / 2;
    (character.posture, character.leader) = (Position::Standing, None);
    game.tell(me, "You wake, aching, where you began.\n");
    walk::relocate(game, me, game.start_room, Scene::of(me), ["", "$n appears, pale and empty-handed."]);
    life::body::start_mending(game, me);
}

fn leave_corpse(game: &mut Game, victim: CharId, room: RoomId) -> ItemId {
    let character = &game.world[victim];
    let party = character.mobile().and_then(|mobile| mobile.stakes.iter().find(|stake| stake.effort.given > 0)?.party);
    let nature = Nature::Corpse {
        party,
        of: character.name().into(),
        owner: character.player().map(|player| player.name.clone()),
    };
    let (gold, things): (Gold, Vec<ItemId>) = (character.gold(), character.belongings().collect());
    let corpse = game.world.create_improvised(nature, Place::Floor(room));
    things.into_iter().rev().for_each(|item| game.world.move_item(item, Place::Inside(corpse)));
    if gold > Gold::NONE {
        carry::pile_coins(game, Purse::Character(victim), gold, Place::Inside(corpse)).expect("it has that much");
    }
    decay::watch(game, corpse);
    corpse
}

fn loot_by_habit(game: &mut Game, me: CharId, corpse: ItemId) {
    // A thing with a script to run is left to be taken by hand.
    let wanted = |&item: &ItemId| {
        (game.world[me].wants(Switch::Autoloot) && !game.is_scripted(Thing::Item(item), Cue::Get))
            || (game.world[me].wants(Switch::Autogold) && game.world[item].is_money())
    };
    for item in game.items_among(me, &Pick::ALL, game.world[corpse].contents().iter().rev().copied().filter(wanted)) {
        let outcome = carry::take(game, me, item);
        game.report(me, outcome);
    }
    match game.world[corpse].contents() {
        [] if game.world[me].wants(Switch::Autosac) => drop(carry::clear_away(game, me, corpse)),
        [_, ..] if game.world[me].level == 1 => {
            game.tell(me, Style::Faint.on("It was carrying something. Type 'get all corpse'."))
        }
        _ => {}
    }
}
