//! The `score` command, which shows a player their own character.

use crate::area::Ruleset;
use crate::game::core::{Game, Outcome};
use crate::game::engine::combat::fighter;
use crate::game::engine::things::limits;
use crate::rules::{Named, Stat, progress};
use crate::text::{Style, Table, Text, words};
use crate::world::{CharId, Character, Player};

pub fn score(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let character = &game.world[me];
    let player = game.player(me)?;
    let heading = heading(character, player);
    let figures = figures(game, me, player);
    let footer = format!("{}\n{}", stats(character), condition(game.world.rules(), character, player));
    game.tell(me, heading);
    game.tell(me, figures);
    game.reply(me, footer)
}

fn heading(character: &Character, player: &Player) -> Text {
    let mut heading = format!("{}, level {} {}", player.styled_name(), character.level, character.race_and_class());
    if let Some(path) = character.path() {
        heading += &format!(", {}", path.name);
    }
    if player.rank.is_staff() {
        heading += &format!(" ({})", player.rank);
    }
    Style::Heading.on(heading)
}

fn figures(game: &Game, me: CharId, player: &Player) -> Table {
    let world = &game.world;
    let character = &world[me];
    let names = world.words();
    let current = character.vitals;
    let max = character.max_vitals();
    let fighter = fighter::of(world, me);
    let next_level = if character.level < game.settings.game.level_cap {
        let needed = progress::xp_for_level(character.level + 1);
        needed.saturating_sub(player.xp).to_string()
    } else {
        "none".into()
    };

    let mut table = Table::new(&[]);
    table.row([
        format!("{}: {}/{}", words::capitalised(&names.hit_points), current.hp, max.hp),
        format!("{}: {}/{}", words::capitalised(&names.mana), current.mana, max.mana),
        format!("{}: {}/{}", words::capitalised(&names.moves), current.moves, max.moves),
    ]);
    table.row([
        format!("{}: {}", words::capitalised(&names.experience), player.xp),
        format!("To next level: {next_level}"),
        format!("{}: {}", words::capitalised(&names.gold), character.gold()),
    ]);
    table.row([
        format!("Attack: {:.1}", fighter.atk),
        format!("Defence: {:.1}", fighter.def),
        format!("Armour: {:.0}", fighter.armor * 8.0),
    ]);
    table.row([
        format!("Load: {}/{} lb", world.burden(me).weight, limits::weight_limit(world, me)),
        format!("Alignment: {} ({})", character.alignment.value(), character.alignment.virtue()),
        format!("Played: {}", player.time_played(world.now)),
    ]);
    table
}

fn stats(character: &Character) -> String {
    let describe = |&stat: &Stat| format!("{} {}", words::capitalised(stat.name()), character.stat(stat));
    let stats: Vec<String> = Stat::ALL.iter().map(describe).collect();
    stats.join(", ")
}

/// The character's position, needs and affects, in sentences.
fn condition(rules: &Ruleset, character: &Character, player: &Player) -> String {
    let mut states = vec![character.position().name()];
    states.extend(player.needs.states());
    let mut condition = format!("You are {}.", words::list(states));
    if !character.affects().is_empty() {
        condition += &format!(" Affects: {}.", rules.list_affects(character.affects()));
    }
    condition
}
