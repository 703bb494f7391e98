//! A player's spells, moves and abilities: in menus, and in the window from which they go on the bar.

use crate::area::{Aim, Power};
use crate::game::core::Game;
use crate::game::core::pointing::{Likelihood, Offers};
use crate::game::engine::magic::{self, describe};
use crate::game::features::bestiary::hud;
use crate::game::features::paths;
use crate::text::page::{Action, Field, Row, Sheet, WindowName};
use crate::text::words;
use crate::world::CharId;

/// A menu has no more powers than this. Those on the bar come first, and then the latest learnt.
const MOST_IN_A_MENU: usize = 6;

/// The command that uses a power. A target may follow it.
fn command_for(game: &Game, power: &Power) -> String {
    match game.world.rules().sole_command_for(power) {
        Some(command) => command.name.clone(),
        None if power.name.contains('\'') => format!("cast \"{}\"", power.name),
        None => format!("cast '{}'", power.name),
    }
}

/// Offers the powers that have that aim, on whatever the handle names.
pub(super) fn offer_aimed(
    game: &Game,
    me: CharId,
    aim: Aim,
    handle: &str,
    likelihood: Likelihood,
    offers: &mut Offers,
) {
    if !offers.wants(likelihood) {
        return;
    }
    let world = &game.world;
    let mut powers: Vec<_> = magic::known(world, me).filter(|power| power.aim == aim && !power.is_passive()).collect();
    powers.sort_by_key(|power| {
        let key = hud::key_of(world, me, &power.name).unwrap_or(usize::MAX);
        (key, std::cmp::Reverse(world[me].level_for(power)))
    });
    for power in powers.into_iter().take(MOST_IN_A_MENU) {
        let command = format!("{} {handle}", command_for(game, power));
        offers.add(likelihood, || Action::new(words::capitalised(&power.name), command));
    }
}

pub(super) fn sheet(game: &Game, me: CharId) -> Sheet {
    let mut sheet = Sheet::new(WindowName::Abilities, "Abilities");
    sheet.about.push("Those on the bar take one click, and are aimed at your target.".into());
    sheet.actions.push(Action::reading("Skills", "skills"));
    sheet.actions.push(Action::reading("Still to come", "spells all"));
    sheet.actions.extend(paths::choices(game, me));
    let rows = magic::known(&game.world, me).map(|power| row(game, me, power)).collect();
    sheet.list("Yours", rows, "You have none yet.");
    sheet
}

fn row(game: &Game, me: CharId, power: &Power) -> Row {
    let world = &game.world;
    let mut row = Row::new(&power.name, &power.name);
    row.icon = Some(describe::icon(power));
    row.detail = power.about.clone();
    if power.is_passive() {
        row.note = "always on".into();
        return row;
    }
    row.note = describe::cost(world.words(), power);
    let mut using = Action::new("Use", command_for(game, power));
    if matches!(power.aim, Aim::Far | Aim::Words | Aim::Item) {
        using = using.asking(Field::text("On what, or whom", ""));
    }
    row.actions.push(match hud::key_of(world, me, &power.name) {
        Some(key) => Action::new(format!("Take off key {key}"), format!("unbind {key}")),
        None => Action::new("Put on the bar", format!("bind {}", power.name)),
    });
    row.actions.push(using);
    row
}
