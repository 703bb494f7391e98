use nom::combinator::opt;
use nom::sequence::preceded;

use crate::area::Social;
use crate::command::{self, filler, pick};
use crate::game::core::{Game, Outcome, Scene, pager};
use crate::text::{Table, words};
use crate::world::CharId;

pub fn find(game: &Game, verb: &str, by_prefix: bool) -> Option<Social> {
    let socials = &game.world.atlas.socials;
    let exact = socials.iter().find(|social| social.name.eq_ignore_ascii_case(verb));
    exact.or_else(|| socials.iter().find(|social| by_prefix && words::starts_with(&social.name, verb))).cloned()
}

pub fn perform(game: &mut Game, me: CharId, social: &Social, arguments: &str) -> Outcome {
    let pick = command::parse(opt(preceded(opt(filler), pick)), arguments)?.filter(|_| !social.target[0].is_empty());
    let scene = Scene::of(me).talk();
    match pick.map(|pick| game.find_person(me, &pick)).transpose()? {
        Some(target) if target != me => {
            let [to_actor, to_target, to_room] = &social.target;
            scene.target(target).show_three(game, to_actor, to_target, to_room);
        }
        Some(_) if !social.on_self[0].is_empty() => scene.target(me).show(game, &social.on_self[0], &social.on_self[1]),
        _ => scene.show(game, &social.alone[0], &social.alone[1]),
    }
    Ok(())
}

pub fn list(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let mut names: Vec<&str> = game.world.atlas.socials.iter().map(|social| social.name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    let grid = Table::grid(&names, pager::window_of(game, me).width.into());
    pager::page(game, me, vec!["Type one alone, or with someone's name:".into(), grid.into()])
}
