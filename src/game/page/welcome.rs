//! What the page's first screen says of the game, before anyone has signed in.

use std::sync::Arc;

use crate::area::Archetype;
use crate::game::core::Game;
use crate::text::page::{Calling, Welcome};
use crate::text::{Secret, words};

const MOST_NAMED: usize = 20;

pub(super) fn of(game: &Game) -> Welcome {
    let world = &game.world;
    let rules = world.rules();
    let seen = || world.players().filter(|&id| !world[id].is_wizinvis());
    let mut races: Vec<Calling> = rules.playable_races().map(calling).collect();
    for race in &mut races {
        let classes = rules.classes_for(rules.race(&race.name).map(|race| &**race));
        race.classes = classes.map(|class| class.name.clone()).collect();
    }
    let mut classes: Vec<Calling> = rules.playable_classes().map(calling).collect();
    // The only race is given without a question, and may bar some classes.
    if let [only] = &races[..] {
        classes.retain(|class| only.classes.contains(&class.name));
        races.clear();
    }
    Welcome {
        about: rules.theme.about.clone().unwrap_or_else(|| usual_about(game)),
        player_count: seen().count(),
        players: seen().take(MOST_NAMED).map(|id| world[id].name().to_owned()).collect(),
        races,
        classes,
        shortest_password: Secret::SHORTEST,
    }
}

fn calling(archetype: &Arc<Archetype>) -> Calling {
    Calling { name: archetype.name.clone(), about: archetype.about.clone(), classes: Vec::new() }
}

/// Words that are true of any game.
fn usual_about(game: &Game) -> String {
    let atlas = &game.world.atlas;
    let rooms = words::count(atlas.rooms.len(), "place");
    format!(
        "A world told in words, which you share with everyone else who is playing. There are {rooms} to explore, \
         creatures to fight, and people to trade and travel with. Play by pointing, or type if you prefer."
    )
}
