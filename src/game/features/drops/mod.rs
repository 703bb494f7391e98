//! Rolled loot on creatures. It is rolled as they die, so it costs nothing until then, and cannot be stolen.

use crate::game::core::{Feature, Game, Happening};
use crate::game::engine::magic::minions::CONJURED;
use crate::game::engine::things::{describe, rolled};
use crate::text::Style;
use crate::world::{CharId, Place};

pub const FEATURE: Feature = Feature { name: "drops", hears: Some(hear), ..Feature::NONE };

fn hear(game: &mut Game, happening: Happening) {
    if let Happening::Dying(who) = happening {
        roll_for(game, who);
    }
}

fn roll_for(game: &mut Game, slain: CharId) {
    let Some(mobile) = game.world[slain].mobile() else { return };
    // What a boss or a spell has called up could be had without end, and what no player fought is nobody's prize.
    if mobile.proto.vnum == CONJURED || mobile.stakes.is_empty() {
        return;
    }
    let proto = mobile.proto.clone();
    let floor = game.world[mobile.home].proto.floor;
    for drop in &proto.drops {
        for _ in 0..drop.count {
            if game.chance(drop.chance)
                && let Some(item) = rolled::create(game, &drop.loot, proto.level, floor, Place::Carried(slain))
            {
                let news = format!("On the body is {}.", describe::with_numbers(&game.world, item));
                game.tell_room(game.world[slain].room(), Style::Good.on(news));
            }
        }
    }
}
