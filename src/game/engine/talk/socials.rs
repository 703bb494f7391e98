//! Socials: the stock gestures, such as `smile` and `bow`, that the areas define.

use nom::combinator::opt;
use nom::sequence::preceded;

use crate::area::Social;
use crate::command::{self, filler, pick};
use crate::game::core::talk::Carries;
use crate::game::core::{Game, Outcome, Scene, pager};
use crate::text::{Table, words};
use crate::world::CharId;

/// Finds the social with that name or, if `by_prefix` is set, the first whose name starts that way.
pub fn find(game: &Game, verb: &str, by_prefix: bool) -> Option<Social> {
    let socials = &game.world.atlas.socials;
    let mut found = socials.iter().find(|social| social.name.eq_ignore_ascii_case(verb));
    if found.is_none() && by_prefix {
        found = socials.iter().find(|social| words::starts_with(&social.name, verb));
    }
    // A world's own social takes the place of ours of that name.
    let name = &found?.name;
    socials.iter().find(|social| social.imported && social.name == *name).or(found).cloned()
}

pub fn perform(game: &mut Game, me: CharId, social: &Social, arguments: &str) -> Outcome {
    let pick = command::parse(opt(preceded(opt(filler), pick)), arguments)?;
    let takes_target = !social.target[0].is_empty();
    let target = match pick {
        Some(pick) if takes_target => Some(game.find_person(me, &pick)?),
        _ => None,
    };

    game.may_talk(me, Carries::Room, &format!("{} {arguments}", social.name))?;
    let scene = Scene::of(me).talk();
    let has_form_for_self = !social.on_self[0].is_empty();
    match target {
        Some(target) if target != me => {
            let [to_actor, to_target, to_room] = &social.target;
            scene.target(target).show_three(game, to_actor, to_target, to_room);
        }
        Some(_) if has_form_for_self => {
            let [to_actor, to_room] = &social.on_self;
            scene.target(me).show(game, to_actor, to_room);
        }
        _ => {
            let [to_actor, to_room] = &social.alone;
            scene.show(game, to_actor, to_room);
        }
    }
    Ok(())
}

pub fn list(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let mut names: Vec<&str> = game.world.atlas.socials.iter().map(|social| social.name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    let width = pager::window_of(game, me).width;
    let grid = Table::grid(&names, width.into());
    pager::page(game, me, vec!["Type one alone, or with someone's name:".into(), grid.into()])
}
