use crate::game::core::{Game, Outcome};
use crate::game::engine::combat::fighter;
use crate::game::engine::things::limits;
use crate::rules::{Named, Stat, progress};
use crate::text::{Style, Table, words};
use crate::world::CharId;

pub fn score(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let (world, character, player) = (&game.world, &game.world[me], game.player(me)?);
    let (now, most, fighter) = (character.vitals, character.max_vitals(), fighter::of(world, me));
    let rank = if player.rank.is_staff() { format!(" ({})", player.rank) } else { String::new() };
    let heading =
        Style::Heading.on(format!("{}, level {} {}{rank}", player.styled_name(), character.level, player.class));
    let next_level = match character.level < game.settings.game.level_cap {
        true => progress::xp_for_level(character.level + 1).saturating_sub(player.xp).to_string(),
        false => "none".into(),
    };
    let mut table = Table::new(&[]);
    table.row([
        format!("Hit points: {}/{}", now.hp, most.hp),
        format!("Mana: {}/{}", now.mana, most.mana),
        format!("Moves: {}/{}", now.moves, most.moves),
    ]);
    table.row([
        format!("Experience: {}", player.xp),
        format!("To next level: {next_level}"),
        format!("Gold: {}", character.gold()),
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
    let stats: Vec<String> =
        Stat::ALL.iter().map(|&stat| format!("{} {}", words::capitalised(stat.name()), character.stat(stat))).collect();
    let needs =
        [(player.needs.food == 0, "hungry"), (player.needs.water == 0, "thirsty"), (player.needs.is_drunk(), "drunk")];
    let states =
        [character.position().name()].into_iter().chain(needs.into_iter().filter_map(|(is, word)| is.then_some(word)));
    let mut rest = format!("{}\nYou are {}.", stats.join(", "), words::list(states));
    if !character.affects().is_empty() {
        rest += &format!(" Affects: {}.", words::list(character.affects()));
    }
    game.tell(me, heading);
    game.tell(me, table);
    game.reply(me, rest)
}
