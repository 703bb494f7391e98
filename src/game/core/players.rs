//! Giving a player a body, and taking it away. These are silent, so they also serve for a player who is offline.

use super::{Game, Happening, feature};
use crate::record::{Damage, PlayerRecord};
use crate::rules::{Gold, PlayerName};
use crate::world::{Changed, CharId, Player, RoomId};

/// What the store says of a name: a character, none, or a record that cannot be read.
pub type Stored = Result<Option<Box<PlayerRecord>>, Damage>;

/// The latest record of a player who is not in the game. It has passed its check, so it can be restored.
pub fn latest_record(game: &Game, name: &PlayerName, stored: Stored) -> Stored {
    let latest = game.saving.latest(name, stored)?;
    if let Some(record) = &latest {
        feature::known_sections(game.features.rows).check_player(record)?;
    }
    Ok(latest)
}

pub fn create(game: &mut Game, player: Player, level: i32, gold: Gold, room: RoomId) -> CharId {
    let id = game.world.create_player(player, level, gold, room);
    claim_data(game, id);
    id
}

/// Gives a body to the player of a record that came from `latest_record`.
pub fn restore(game: &mut Game, record: PlayerRecord) -> CharId {
    let id = game.world.restore_player(record, game.start_room);
    claim_data(game, id);
    game.announce(Happening::Restored(id));
    id
}

/// Lets each feature take its sections, or start from its defaults.
fn claim_data(game: &mut Game, id: CharId) {
    let Some(player) = game.world[id].player_mut() else { return };
    for kind in game.features.rows.iter().flat_map(|feature| feature.player_data) {
        (kind.claim)(&mut player.data);
    }
}

/// Takes the body out of the world, and keeps its record until that is on disk.
pub fn unload(game: &mut Game, me: CharId) {
    let Some(record) = game.world.player_record(me) else { return };
    game.saving.keep_departed(record.name.clone(), Some(record));
    game.world.touch(me);
    game.world.remove_character(me);
}

/// Replaces the record of a character who has no body, or with `None` deletes it.
pub fn overwrite(game: &mut Game, name: &PlayerName, record: Option<PlayerRecord>) {
    game.saving.keep_departed(name.clone(), record);
    game.world.mark_changed([Changed::Player(name.clone())]);
}
