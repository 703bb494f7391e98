//! `worth` and `levels`: what a player has, and what the levels to come will take and bring.

use crate::game::core::{Game, Outcome, pager};
use crate::rules::progress::xp_for_level;
use crate::text::{Style, Table, words};
use crate::world::CharId;

pub fn worth(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let player = game.player(me)?;
    let world = &game.world;
    let names = world.words();
    let level = world[me].level;
    let money = format!("You carry {}, and have {} in the bank.", world.coins(world[me].gold()), player.bank());
    let mut experience = format!("You have {} {}", player.xp, names.experience);
    if level < game.settings.game.level_cap {
        let needed = xp_for_level(level + 1).saturating_sub(player.xp);
        experience += &format!(", and need {needed} more for level {}", level + 1);
    }
    let pooled = match game.pooled_xp(&player.name) {
        0 => String::new(),
        xp => format!(" You have put {xp} more into a party's pool."),
    };
    game.reply(me, format!("{money}\n{experience}.{pooled}"))
}

pub fn levels(game: &mut Game, me: CharId, (): ()) -> Outcome {
    game.player(me)?;
    let world = &game.world;
    let character = &world[me];
    let cap = game.settings.game.level_cap;
    let mut brings = vec![Vec::new(); cap as usize + 1];
    if let Some(class) = character.class().filter(|class| world.atlas.paths_of(class).next().is_some())
        && let Some(names) = brings.get_mut(class.path_level as usize)
    {
        names.push("a choice of 'path'");
    }
    for power in &world.atlas.powers {
        if let Some(names) = character.level_for(power).and_then(|level| brings.get_mut(level.max(1) as usize)) {
            names.push(&power.name);
        }
    }

    let mut table = Table::new(&["Level", &words::capitalised(&world.words().experience), "Brings"]);
    for level in 1..=cap {
        let (style, mark) = if level == character.level { (Style::Heading, " (you)") } else { (Style::Plain, "") };
        let cells =
            [format!("{level:>2}{mark}"), format!("{:>10}", xp_for_level(level)), brings[level as usize].join(", ")];
        table.row(cells.map(|cell| style.on(cell)));
    }
    pager::page(game, me, vec![table.into()])
}
