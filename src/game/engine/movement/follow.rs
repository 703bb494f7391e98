use crate::command::Pick;
use crate::game::core::{Game, Outcome, Scene};
use crate::world::{CharId, Switch};

fn leader_of(game: &Game, id: CharId) -> Option<CharId> {
    game.world[id].leader.filter(|&leader| game.world.character(leader).is_some())
}

pub fn follow(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let Some(pick) = pick else {
        let leader = leader_of(game, me).map_or("nobody", |leader| game.world[leader].name());
        return game.reply(me, format!("You are following {leader}."));
    };
    let leader = game.find_person(me, &pick)?;
    let name = game.world[leader].name();
    if leader == me {
        return unfollow(game, me, ());
    } else if leader_of(game, me) == Some(leader) {
        refuse!("You are following {name} already.");
    } else if game.world[leader].wants(Switch::Nofollow) {
        refuse!("{name} does not want followers.");
    } else if std::iter::successors(Some(leader), |&id| leader_of(game, id)).any(|id| id == me) {
        refuse!("{name} is following you, so you would go round in circles.");
    }
    game.world[me].leader = Some(leader);
    Scene::of(me).target(leader).show_three(game, "You now follow $N.", "$n now follows you.", "");
    Ok(())
}

pub fn unfollow(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let leader = leader_of(game, me).ok_or("You are not following anyone.")?;
    game.world[me].leader = None;
    Scene::of(me).target(leader).show_three(game, "You stop following $N.", "$n stops following you.", "");
    Ok(())
}
