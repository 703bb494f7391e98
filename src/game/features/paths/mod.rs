//! `path`: choosing a speciality within one's class, and changing it for a price.

use std::sync::Arc;

use crate::area::ruleset::Path;
use crate::area::{Archetype, Power};
use crate::command;
use crate::game::core::{Feature, Game, Happening, Outcome, gates, pager, saving};
use crate::game::engine::magic::{self, affects};
use crate::rules::{Gold, Position};
use crate::text::page::Action;
use crate::text::{Output, Style, Table, Text, words};
use crate::world::{CharId, Purse};

pub const FEATURE: Feature = Feature { name: "paths", hears: Some(hear), ..Feature::NONE };

fn hear(game: &mut Game, happening: Happening) {
    if let Happening::Entered(me) | Happening::LevelGained(me) = happening {
        remind(game, me);
    }
}

fn names<'a>(game: &'a Game, class: &'a Archetype) -> Vec<&'a str> {
    game.world.atlas.paths_of(class).map(|path| path.name.as_str()).collect()
}

pub fn remind(game: &mut Game, me: CharId) {
    let character = &game.world[me];
    let Some(class) = character.class().filter(|class| character.level >= class.path_level) else { return };
    if character.path().is_some() {
        return;
    }
    let choices = words::alternatives(names(game, class));
    if !choices.is_empty() {
        game.tell(me, Style::Notice.on(format!("You have a path to choose: {choices}. Type 'path' to see them.")));
    }
}

/// The page's buttons for the paths that the player could take now.
pub fn choices(game: &Game, me: CharId) -> Vec<Action> {
    let character = &game.world[me];
    let Some(class) = character.class().filter(|class| character.level >= class.path_level) else { return Vec::new() };
    let own = character.path().map(|path| &path.name);
    let sum = game.world.coins(price(game, me));
    let mut actions = Vec::new();
    for Path { name, about, .. } in game.world.atlas.paths_of(class) {
        let terms = match own {
            Some(own) if own == name => continue,
            Some(own) => format!("It costs {sum}, and you lose the powers of the {own}."),
            None => format!("The first choice is free. A change would now cost {sum}."),
        };
        let command = if own.is_some() { format!("path {name} pay") } else { format!("path {name}") };
        let warning = format!("{}: {about}. {terms}", words::capitalised(name));
        actions.push(Action::new(format!("Become {}", words::with_article(name)), command).warning(warning));
    }
    actions
}

fn price(game: &Game, me: CharId) -> Gold {
    Gold(u64::from(game.settings.game.path_price) * game.world[me].level as u64)
}

pub fn path(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    game.player(me)?;
    let class = game.world[me].class().cloned().filter(|class| !names(game, class).is_empty());
    let class = class.ok_or("Your class has no paths to choose from.")?;
    let Some(typed) = typed else { return list(game, me, &class) };
    let (typed, will_pay) = match typed.rsplit_once(' ') {
        Some((name, last)) if last.eq_ignore_ascii_case("pay") => (name, true),
        _ => (typed, false),
    };
    let name = command::choose("path", typed, &names(game, &class))?.to_owned();
    if game.world[me].level < class.path_level {
        refuse!("You choose a path at level {}. 'path' shows what each will bring.", class.path_level);
    }
    gates::require_position(game, me, Position::Resting)?;
    if game.world[me].fighting.is_some() {
        refuse!("That can wait until the fight is over.");
    }
    if let Some(present) = game.world[me].path() {
        if present.name == name {
            refuse!("You follow the path of the {name} already.");
        }
        pay(game, me, &name, will_pay)?;
    }
    take(game, me, name)
}

fn pay(game: &mut Game, me: CharId, name: &str, will_pay: bool) -> Outcome {
    let price = price(game, me);
    let sum = game.world.coins(price);
    if !will_pay {
        refuse!("A change of path costs {sum}, and you lose the powers of the old one. Type 'path {name} pay'.");
    }
    if game.world[me].gold() < price {
        refuse!("A change of path costs {sum}, and you carry only {}.", game.world[me].gold());
    }
    game.world.move_gold(Purse::Character(me), Purse::Outside, price)?;
    game.reply(me, format!("You pay {sum}."))
}

fn take(game: &mut Game, me: CharId, name: String) -> Outcome {
    let known = |game: &Game| -> Vec<Arc<Power>> { magic::known(&game.world, me).cloned().collect() };
    let before = known(game);
    let news = Style::Good.on(format!("You take the path of the {name}."));
    game.player_mut(me)?.path = Some(name);
    game.world.refresh(me);

    let after = known(game);
    let is_among = |powers: &[Arc<Power>], name: &str| powers.iter().any(|power| power.name == name);
    affects::end(game, me, |timed| {
        !timed.hostile && is_among(&before, &timed.source) && !is_among(&after, &timed.source)
    });
    let gained: Vec<Arc<Power>> = after.iter().filter(|power| !is_among(&before, &power.name)).cloned().collect();
    magic::commands::tell_learnt(game, me, &gained);
    saving::confirm(game, me, news);
    Ok(())
}

fn list(game: &mut Game, me: CharId, class: &Archetype) -> Outcome {
    let own = game.world[me].path();
    let mut outputs = Vec::new();
    for path in game.world.atlas.paths_of(class) {
        outputs.extend(describe(game, path, own.is_some_and(|own| own.name == path.name)));
    }
    let change = format!("A change costs {} at your level.", game.world.coins(price(game, me)));
    let footer = match own {
        Some(_) => format!("'path NAME' changes it. {change}"),
        None if game.world[me].level < class.path_level => format!("You choose one at level {}.", class.path_level),
        None => format!("Type 'path NAME' to choose. The first choice is free. {change}"),
    };
    outputs.push(Text::from(footer).advice().into());
    pager::page(game, me, outputs)
}

fn describe(game: &Game, path: &Path, is_own: bool) -> [Output; 3] {
    let mark = if is_own { " (yours)" } else { "" };
    let heading = Style::Heading.on(words::capitalised(&path.name)).and(format!("{mark}: {}", path.about));
    let mut table = Table::new(&[]);
    for (level, power) in game.world.atlas.powers_of(path) {
        table.row([format!("  level {level}"), power.name.clone(), power.about.clone()]);
    }
    [heading.into(), table.into(), "".into()]
}
