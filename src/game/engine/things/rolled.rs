//! Makes rolled items, for a creature's corpse or a party's haul.

use rand::seq::IndexedRandom;

use crate::area::{Label, rolling};
use crate::game::core::{Game, Happening, Thing};
use crate::rules::depth;
use crate::world::{Change, ItemId, Place};

/// The least percentage of its budget that a roll spends: on the surface, and at the limit of depth.
const LEAST_SPENT: [f64; 2] = [40.0, 100.0];

/// Rolls one item from the table, for a drop of that level on that floor. The table may have nothing so low.
pub fn create(game: &mut Game, table: &Label, level: i32, floor: u32, place: Place) -> Option<ItemId> {
    let atlas = &game.world.atlas;
    let table = atlas.loot_table(table.as_str())?;
    let base = (*rolling::bases(atlas, table, level).choose(&mut game.random)?).clone();
    let [shallow, deepest] = LEAST_SPENT;
    let least_percent = shallow + (deepest - shallow) * depth::progress(floor, atlas.balance.depth_a_floor);
    let rolled = rolling::roll(atlas, table, &base, least_percent as u32, &mut game.random);

    let item = game.world.create_object(&base, place);
    for change in Change::between(&base, &rolled) {
        game.world.change_item(item, change);
    }
    game.announce(Happening::Loaded(Thing::Item(item)));
    Some(item)
}
