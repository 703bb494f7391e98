//! Ending fights: `slay` and `peace`.

use crate::command::Pick;
use crate::game::core::{Game, Outcome, Scene, reach};
use crate::game::engine::combat;
use crate::world::CharId;

pub fn slay(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let victim = game.find_person(me, &pick)?;
    reach::must_outrank(game, me, victim)?;
    Scene::of(me).target(victim).show_three(game, "You slay $N.", "$n slays you.", "$n slays $N with a word.");
    if !game.delays_death(victim, None) {
        combat::death::die(game, victim, None);
    }
    Ok(())
}

pub fn peace(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let here = game.world.room_of(me).people().to_vec();
    for &id in &here {
        if game.world[id].fighting.is_some() {
            reach::must_be_self_or_below(game, me, id)?;
        }
    }
    for id in here {
        let character = &mut game.world[id];
        character.fighting = None;
        if let Some(mobile) = character.mobile_mut() {
            mobile.grudges.clear();
            mobile.pursuit = None;
        }
    }
    Scene::of(me).show(
        game,
        "You call for peace, and all fighting stops.",
        "$n calls for peace, and all fighting stops.",
    );
    Ok(())
}
