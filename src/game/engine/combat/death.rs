//! Dying, and what it leaves behind.

use super::{condensed, earnings, experience, narration};
use crate::area::Cue;
use crate::command::Pick;
use crate::game::core::{Game, Happening, Scene, Thing};
use crate::game::engine::movement::walk;
use crate::game::engine::things::disposal::{self, Fate};
use crate::game::engine::things::{carry, coins, decay, each, wear};
use crate::game::engine::{life, loot};
use crate::rules::{Gold, Position, Span};
use crate::text::Style;
use crate::world::{CharId, Character, ItemId, Nature, Place, Purse, RoomId, Stake, Switch, VaultId, World};

pub fn die(game: &mut Game, victim: CharId, killer: Option<CharId>) {
    condensed::report(game, game.world[victim].room());
    if !game.world[victim].is_player() {
        narration::death(game, victim);
    }
    let scene = Scene::of(victim).style(Style::Notice);
    scene.tell_room(game, "$n is dead!");
    if let Some(killer) = killer
        && game.world[killer].room() != game.world[victim].room()
    {
        scene.tell(game, killer, "$n is dead!");
    }
    game.announce(Happening::Dying(victim));

    let room = game.world[victim].room();
    if game.world[victim].is_player() {
        forget_grudges_against(game, victim);
        player_dies(game, victim, room);
    } else {
        mobile_dies(game, victim, room, killer);
    }
}

/// Kills a player who has entered a death trap. Nobody could fetch the corpse from there, so it goes to the start room.
pub fn in_trap(game: &mut Game, victim: CharId) {
    game.tell(victim, Style::Bad.on("It is a death trap!"));
    game.announce(Happening::Dying(victim));
    player_dies(game, victim, game.start_room);
}

fn mobile_dies(game: &mut Game, victim: CharId, room: RoomId, killer: Option<CharId>) {
    loot::drop_lapsed_stakes(game, victim);
    earnings::share_out(game, victim);
    let corpse = make_corpse(game, victim, room);
    let alignment = game.world[victim].alignment;
    let vnum = game.world[victim].vnum().unwrap_or_default();
    let fighters = players_who_fought(&game.world, victim);
    game.world.remove_character(victim);
    game.announce(Happening::Killed { slain: vnum, fighters: &fighters });

    if let Some(killer) = killer
        && game.world.character(killer).is_some_and(Character::is_player)
    {
        game.world[killer].alignment = game.world[killer].alignment.after_killing(alignment);
        game.world.touch(killer);
        wear::remove_anti_aligned(game, killer);
        if game.world[killer].room() == room {
            autoloot(game, killer, corpse);
        }
    }
}

/// Those who had a part in the fight. One who only missed must still be there.
fn players_who_fought(world: &World, id: CharId) -> Vec<CharId> {
    let Some(mobile) = world[id].mobile() else { return Vec::new() };
    let with_a_part = |stake: &Stake| {
        let player = world.player_named(&stake.player)?;
        (stake.effort.is_any() || world[player].room() == world[id].room()).then_some(player)
    };
    mobile.stakes.iter().filter_map(with_a_part).collect()
}

/// The mobiles that see a player die hold no grudge against them any more.
fn forget_grudges_against(game: &mut Game, victim: CharId) {
    let name = game.world[victim].name().to_owned();
    for id in game.world.room_of(victim).people().to_vec() {
        if let Some(mobile) = game.world[id].mobile_mut() {
            mobile.grudges.retain(|grudge| grudge.as_str() != name);
        }
    }
}

fn player_dies(game: &mut Game, me: CharId, corpse_room: RoomId) {
    if let Some(haven) = game.haven_for(me) {
        game.tell(me, Style::Bad.on("\nYou have fallen!"));
        game.tell(me, "You wake, aching, with all that you had.\n");
        return revive(game, me, haven, "$n appears, pale and shaking.");
    }
    tracing::info!(name = game.world[me].name(), room = %game.world.room_of(me).proto.vnum, "died");
    game.tell(me, Style::Bad.on("\nYou are dead!"));
    experience::lose_by_death(game, me);
    let returned = game.world.return_pooled(me, None, false);
    if !returned.is_empty() {
        game.tell(me, "What you were carrying for a party has gone to its store.");
    }
    let corpse = make_corpse(game, me, corpse_room);
    if game.world[corpse].contents().is_empty() {
        disposal::destroy(game, corpse, Fate::Emptied);
    } else {
        decay::merge_corpses(game, corpse, corpse_room);
        tell_where_corpse_is(game, me, corpse_room);
    }
    game.world[me].leader = None;
    game.tell(me, "You wake, aching, where you began.\n");
    revive(game, me, game.start_room, "$n appears, pale and empty-handed.");
}

fn tell_where_corpse_is(game: &mut Game, me: CharId, corpse_room: RoomId) {
    let place = game.world[corpse_room].proto.name.plain();
    let wait = Span::minutes(game.settings.game.corpse_return_minutes);
    let or_wait = if corpse_room == game.start_room {
        String::new()
    } else {
        format!(", or wait {wait} for it to be carried to you")
    };
    let directions = format!(
        "Your things are safe on your corpse, at {place}. Go there and 'get all corpse'{or_wait}. \
         'hint' tells the way, and 'wear all' dresses you again."
    );
    game.tell(me, directions);
}

/// Brings a dead player back in that room, at half health and under no spell.
fn revive(game: &mut Game, me: CharId, room: RoomId, arrival: &str) {
    game.world[me].timed.clear();
    game.world[me].openings.clear();
    game.world.refresh(me);
    let character = &mut game.world[me];
    character.vitals.hp = (character.max_vitals().hp + 1) / 2;
    character.posture = Position::Standing;
    walk::relocate(game, me, room, Scene::of(me), ["", arrival]);
    life::body::start_regenerating(game, me);
}

/// Makes a corpse that holds all of the victim's things and gold.
fn make_corpse(game: &mut Game, victim: CharId, room: RoomId) -> ItemId {
    let character = &game.world[victim];
    let nature = Nature::Corpse {
        party: party_of_kill(character),
        of: character.name().into(),
        owner: character.player().map(|player| player.name.clone()),
    };
    let gold = character.gold();
    let belongings: Vec<ItemId> = character.belongings().collect();

    let corpse = game.world.create_improvised(nature, Place::Floor(room));
    for item in belongings.into_iter().rev() {
        game.world.move_item(item, Place::Inside(corpse));
    }
    if gold > Gold::NONE {
        let whose = coins::whose_purse(game, victim);
        coins::pile_up(game, Purse::Character(victim), gold, Place::Inside(corpse), whose).expect("it has that much");
    }
    decay::start_corpse_timer(game, corpse);
    corpse
}

/// A kill belongs to the party of the first player in the fight who did any damage.
fn party_of_kill(victim: &Character) -> Option<VaultId> {
    let first_to_hurt = victim.mobile()?.stakes.iter().find(|stake| stake.effort.given > 0)?;
    first_to_hurt.party
}

/// Does what the killer's `autoloot`, `autogold` and `autosac` switches ask for.
fn autoloot(game: &mut Game, me: CharId, corpse: ItemId) {
    let contents = game.world[corpse].contents().iter().rev().copied();
    let wanted = contents.filter(|&item| takes_automatically(game, me, item));
    let items = game.items_among(me, &Pick::ALL, wanted);
    let outcome = each(game, me, items, |game, item| carry::take(game, me, item));
    game.report(me, outcome);

    if game.world[corpse].contents().is_empty() {
        if game.world[me].wants(Switch::Autosac) {
            let _ = carry::sacrifice_item(game, me, corpse);
        }
    } else if game.world[me].level == 1 {
        game.tell(me, Style::Faint.on("It was carrying something. Type 'get all corpse'."));
    }
}

fn takes_automatically(game: &Game, me: CharId, item: ItemId) -> bool {
    let looter = &game.world[me];
    let is_wanted = looter.wants(Switch::Autoloot) || (looter.wants(Switch::Autogold) && game.world[item].is_money());
    // A thing with a script to run is left to be taken by hand.
    is_wanted && !game.is_scripted(Thing::Item(item), Cue::Get)
}
