//! `train`, `gain` and `practice`. Nothing here is bought or drilled, so a trainer gives advice.

use super::{provider, say};
use crate::area::MobileFlag;
use crate::game::core::{Game, Outcome};
use crate::game::engine::combat::{fighter, learning};
use crate::rules::Skill;
use crate::rules::skills::PAR;
use crate::text::words;
use crate::world::CharId;

const BY_USE: &str = "Skills grow by use, so there are no sessions or points to spend.";

/// On its own, and away from a trainer, it is `skills`.
pub fn practice(game: &mut Game, me: CharId, what: Option<&str>) -> Outcome {
    if what.is_none() {
        learning::skills(game, me, ())?;
        if provider(&game.world, me, MobileFlag::Trainer).is_none() {
            return Ok(());
        }
    }
    train(game, me, what)
}

pub fn train(game: &mut Game, me: CharId, what: Option<&str>) -> Outcome {
    game.player(me)?;
    let about_power = what.and_then(|typed| about_power(game, me, typed));
    let advice =
        [BY_USE.to_owned(), about_skills(game, me)?, about_power.unwrap_or_else(|| about_next_powers(game, me))];
    let advice = advice.join(" ");
    match provider(&game.world, me, MobileFlag::Trainer) {
        Some(trainer) => say(game, trainer, me, &advice),
        None => game.tell(me, advice),
    }
    Ok(())
}

/// Names the weaker of the two skills that every fight uses, if it lags.
fn about_skills(game: &Game, me: CharId) -> Outcome<String> {
    let world = &game.world;
    let player = game.player(me)?;
    let usual = world[me].level + PAR;
    let skills = [fighter::melee_skill(world, me), Skill::DEFENCE];
    let weakest = skills.iter().min_by_key(|skill| player.skill(skill).rank).expect("there are two");
    let rank = player.skill(weakest).rank;
    if rank >= usual {
        return Ok("Yours are as good as your level calls for.".into());
    }
    let name = world.rules().skill_name(weakest);
    Ok(format!("Your {name} is {rank}, where {usual} is usual at your level: fight creatures of about your own."))
}

fn about_power(game: &Game, me: CharId, typed: &str) -> Option<String> {
    let power = game.world.atlas.power_called(typed.trim_matches('\''))?;
    let name = words::capitalised(&power.name);
    let is_learnt = game.player(me).ok()?.learnt.contains(&power.name);
    Some(match game.world[me].level_for(power) {
        Some(level) if level > game.world[me].level && !is_learnt => format!("{name} comes to you at level {level}."),
        None if !is_learnt => format!("{name} is not for your class."),
        _ => format!("{name} is yours already, and needs no practice."),
    })
}

fn about_next_powers(game: &Game, me: CharId) -> String {
    let world = &game.world;
    let to_come = world.atlas.powers.iter().filter_map(|power| Some((world[me].level_for(power)?, &power.name)));
    let reachable = world[me].level + 1..=game.settings.game.level_cap;
    let to_come: Vec<(i32, &String)> = to_come.filter(|(level, _)| reachable.contains(level)).collect();
    let Some(next) = to_come.iter().map(|&(level, _)| level).min() else {
        return "You have all that your class brings. 'learn' shows what creatures can teach you.".into();
    };
    let names = to_come.iter().filter(|(level, _)| *level == next).map(|(_, name)| name);
    format!("At level {next} you gain {}.", words::list(names))
}
