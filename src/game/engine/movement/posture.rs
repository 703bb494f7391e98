//! Standing, sitting, resting, sleeping and waking.

use crate::command::Pick;
use crate::game::core::{Game, Outcome, Scene, gates};
use crate::game::engine::magic::affects;
use crate::rules::{Affect, Position};
use crate::text::words;
use crate::world::CharId;

pub fn change(game: &mut Game, me: CharId, to: Position, (): ()) -> Outcome {
    let from = game.world[me].posture;
    if to == from {
        refuse!("You are {to} already.");
    }
    if game.world[me].is_under(Affect::Sleep) {
        refuse!("You are under {} of sleep, and cannot wake yet.", words::with_article(&game.world.words().spell));
    }
    let is_getting_up = matches!(to, Position::Standing | Position::Fighting);
    if !is_getting_up && game.world[me].fighting.is_some() {
        // The gate words the refusal, so that it is the same as for any other command in a fight.
        return gates::require_position(game, me, Position::Standing);
    }

    let [to_actor, to_room] = match to {
        Position::Standing if from == Position::Sleeping => ["You wake and stand up.", "$n wakes and stands up."],
        Position::Standing | Position::Fighting => ["You stand up.", "$n stands up."],
        Position::Sitting => ["You sit down.", "$n sits down."],
        Position::Resting => ["You settle down to rest.", "$n settles down to rest."],
        Position::Sleeping => ["You lie down and go to sleep.", "$n lies down and goes to sleep."],
    };
    game.world[me].posture = to;
    Scene::of(me).show(game, to_actor, to_room);
    Ok(())
}

pub fn wake(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let sleeper = match pick {
        Some(pick) => game.find_person(me, &pick)?,
        None => me,
    };
    if sleeper == me {
        if game.world[me].is_awake() {
            refuse!("You are awake already.");
        }
        return change(game, me, Position::Standing, ());
    }

    gates::require_position(game, me, Position::Resting)?;
    if game.world[sleeper].is_awake() {
        refuse!("{} is awake already.", game.world[sleeper].name());
    }
    gates::must_not_be_ignored(game, me, sleeper)?;
    game.world[sleeper].disturb();
    affects::end(game, sleeper, |timed| timed.gives.contains(Affect::Sleep));
    game.world[sleeper].posture = Position::Sitting;
    Scene::of(me).target(sleeper).show_three(game, "You wake $N.", "$n wakes you, and you sit up.", "$n wakes $N.");
    Ok(())
}
