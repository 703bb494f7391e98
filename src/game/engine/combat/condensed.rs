//! A round in one line, for those who have turned `condense` on.

use std::mem;

use crate::game::core::{Game, sight};
use crate::game::engine::magic::minions;
use crate::text::{Style, words};
use crate::world::{CharId, RoomId, RoundTally, Switch, World};

fn readers(world: &World, room: RoomId) -> Vec<CharId> {
    world[room].people().iter().copied().filter(|&id| world[id].wants(Switch::Condense)).collect()
}

/// Counts some damage for each reader in the victim's room.
pub(super) fn count(game: &mut Game, attacker: Option<CharId>, victim: CharId, damage: u64) {
    let is_on_players_side = game.world[minions::master_or_self(&game.world, victim)].is_player();
    for reader in readers(&game.world, game.world[victim].room()) {
        let Some(player) = game.world[reader].player_mut() else { continue };
        let round = &mut player.visit.round;
        if reader == victim {
            round.taken += damage;
        } else if attacker == Some(reader) {
            round.dealt += damage;
        } else if is_on_players_side {
            round.taken_by_others += damage;
        } else {
            round.dealt_by_others += damage;
        }
    }
}

/// Gives each reader in the room the line for all that has been counted.
pub(super) fn report(game: &mut Game, room: RoomId) {
    for reader in readers(&game.world, room) {
        report_to(game, reader);
    }
}

pub(super) fn report_to(game: &mut Game, reader: CharId) {
    let Some(player) = game.world[reader].player_mut() else { return };
    let round = mem::take(&mut player.visit.round);
    let me = &game.world[reader];
    let is_idle = round == RoundTally::default() && me.fighting.is_none();
    if is_idle || !me.is_awake() || !me.wants(Switch::Condense) {
        return;
    }

    let mut sentences = Vec::new();
    if me.fighting.is_some() || round.dealt > 0 || round.taken > 0 {
        sentences.push(format!("You deal {} and take {}.", round.dealt, round.taken));
    }
    if round.dealt_by_others > 0 || round.taken_by_others > 0 {
        sentences.push(format!("Others deal {} and take {}.", round.dealt_by_others, round.taken_by_others));
    }
    if let Some(foe) = me.fighting.filter(|&foe| game.world[foe].vitals.hp > 0) {
        let name = words::capitalised(sight::name_for(&game.world, reader, foe));
        sentences.push(format!("{name} is at {}%.", game.world[foe].health_percent()));
    }
    let style = if round.taken > round.dealt { Style::Bad } else { Style::Plain };
    game.tell(reader, style.on(sentences.join(" ")));
}
