//! The commands that this game has: the built-in tables, less what its data lacks, and with the verbs that it brings.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;
use smol_str::{SmolStr, StrExt};

use super::row::{Action, Command, Needs};
use super::{built_in, staff_table, table};
use crate::area::ruleset::{Does, OwnCommand, Reach};
use crate::area::{Aim, Atlas, BuiltInVerb, Power};
use crate::command::Line;
use crate::game::core::feature::StateKind;
use crate::game::core::{Feature, Game, Happening};
use crate::game::engine::magic;
use crate::rules::{Channel, Named, Position, Rank};
use crate::text::update;
use crate::world::CharId;

pub const FEATURE: Feature =
    Feature { name: "commands", states: &[StateKind::of::<Verbs>()], hears: Some(hear), ..Feature::NONE };

/// The mark that speaks on the game's first channel.
const CHANNEL_SIGN: &[char] = &['.'];

/// The commands of the running game. They are worked out again whenever its data may have changed.
#[derive(Default)]
pub(super) struct Verbs {
    /// The earliest wins an abbreviation.
    pub commands: Vec<Arc<Command>>,
    /// The commands of each name, in the same order. A game's own may have the name of a staff command.
    pub by_name: HashMap<SmolStr, Vec<Arc<Command>>>,
    /// What the client of a player of each rank is told. It is shared, since every client keeps it.
    pub for_clients: BTreeMap<Rank, Arc<update::Game>>,
}

fn hear(game: &mut Game, happening: Happening) {
    if !matches!(happening, Happening::Started | Happening::Reloaded) {
        return;
    }
    let new = Verbs::of(&game.world.atlas);
    let of_mortals = new.commands.iter().filter(|command| !command.rank.is_staff());
    game.link_verbs = of_mortals.map(|command| (command.name.to_string(), stands_alone(command))).collect();
    let verbs = game.states.get_mut::<Verbs>();
    verbs.commands = new.commands;
    verbs.by_name = new.by_name;
    // Most reloads are a builder's edit, which changes nothing that a client has been told.
    if verbs.for_clients != new.for_clients {
        verbs.for_clients = new.for_clients;
        for player in game.world.players().collect::<Vec<_>>() {
            super::send_to_client(game, player);
        }
    }
}

/// Whether some form of the command needs no more than its name.
fn stands_alone(command: &Command) -> bool {
    command.forms().any(|form| form.split(' ').nth(1).is_none_or(|second| second.starts_with('[')))
}

impl Verbs {
    fn of(atlas: &Atlas) -> Verbs {
        let words = &atlas.rules.words;
        // Staff commands come last, so that a promotion changes nobody's abbreviations.
        let mut commands = for_players(atlas);
        commands.extend(staff_table::COMMANDS.iter().cloned());
        for command in &mut commands {
            command.usage = words.fill(&command.usage).into();
        }

        let spoken_on = atlas.rules.channels.iter().filter(|channel| channel.name != Channel::AUCTION);
        let channels: Vec<String> = spoken_on.map(|channel| channel.name.to_string()).collect();
        let mut for_clients = BTreeMap::new();
        for &rank in Rank::ALL {
            let own = commands.iter().filter(|command| command.rank <= rank);
            let game = update::Game {
                words: words.by_key().into_iter().map(|(key, word)| (key, word.to_owned())).collect(),
                commands: own.map(|command| command.name.to_string()).collect(),
                channels: channels.clone(),
            };
            for_clients.insert(rank, Arc::new(game));
        }
        let commands: Vec<Arc<Command>> = commands.into_iter().map(Arc::new).collect();
        let mut by_name: HashMap<SmolStr, Vec<Arc<Command>>> = HashMap::default();
        for command in &commands {
            by_name.entry(command.name.to_lowercase_smolstr()).or_default().push(command.clone());
        }
        Verbs { commands, by_name, for_clients }
    }
}

/// The built-in commands, as `check` is to know them.
pub fn for_check() -> Vec<BuiltInVerb> {
    let describe = |command: &'static Command| match command.needs {
        Needs::Power | Needs::Channel => BuiltInVerb::OfData(&command.name),
        Needs::Cycle => BuiltInVerb::Recent(&command.name),
        Needs::Nothing if command.rank.is_staff() => BuiltInVerb::Staff(&command.name),
        Needs::Nothing if super::is_kept_from_scripts(command) => BuiltInVerb::Fixed(&command.name),
        Needs::Nothing if command.yields_to_socials => BuiltInVerb::Recent(&command.name),
        Needs::Nothing => BuiltInVerb::Ordinary(&command.name),
    };
    built_in().map(describe).collect()
}

fn for_players(atlas: &Atlas) -> Vec<Command> {
    let rules = &atlas.rules;
    let mut commands: Vec<Command> = table::COMMANDS.iter().filter(|row| is_in_data(row, atlas)).cloned().collect();
    for own in &rules.commands {
        let Some(command) = own_command(own, atlas) else { continue };
        // One that takes a built-in command's place takes its abbreviations too.
        match commands.iter_mut().find(|other| other.name == command.name) {
            Some(replaced) => *replaced = command.signs(replaced.signs),
            None => commands.push(command),
        }
    }
    let renamed = rules.words.commands();
    let renamed = renamed.into_iter().filter_map(|(word, usual)| another_name(&word.to_lowercase(), usual));
    let other_names: Vec<Command> = renamed.collect();
    let moves = move_commands(atlas);
    share_rows_of_moves(&mut commands, &moves);
    let channels: Vec<Command> = channel_commands(atlas).collect();
    let is_replaced = |row: &Command| {
        let gives_way = row.yields_to_socials && !super::is_kept_from_scripts(row) && row.same_as.is_none();
        gives_way
            && matches!(row.action, Action::Handler(_))
            && other_names.iter().chain(&moves).chain(&channels).any(|own| own.name == row.name)
    };
    commands.retain(|row| !is_replaced(row));
    let mut names: BTreeSet<String> = commands.iter().map(|command| command.name.to_string()).collect();
    for command in other_names.into_iter().chain(moves).chain(channels) {
        if names.insert(command.name.to_string()) {
            commands.push(command);
        }
    }
    give_sign_to_first_channel(&mut commands, atlas);
    commands
}

/// The row of a stock move knows only that move, so it gives way where another move starts with the same word.
fn share_rows_of_moves(commands: &mut [Command], moves: &[Command]) {
    for row in commands.iter_mut().filter(|row| row.needs == Needs::Power) {
        if let Some(shared) = moves.iter().find(|shared| shared.name == row.name && shared.forms().count() > 1) {
            *row = shared.clone();
        }
    }
}

fn is_in_data(row: &Command, atlas: &Atlas) -> bool {
    match row.needs {
        // It would be a strange word for the money of a game that has another.
        Needs::Nothing if row.name == "gold" => atlas.rules.words.gold == "gold",
        Needs::Nothing => true,
        Needs::Cycle => atlas.cycles.iter().any(|cycle| cycle.name.as_str() == row.name),
        Needs::Power => atlas.power(&row.name).is_some(),
        Needs::Channel => atlas.rules.channel(&Channel::new(&row.name)).is_some(),
    }
}

/// It is `None` only for what `check` refuses.
fn own_command(own: &OwnCommand, atlas: &Atlas) -> Option<Command> {
    let name = own.name.clone();
    let mut command = match &own.does {
        Does::Script(script) => {
            Command::of(name.clone().into(), Position::Resting, name.into(), Action::Script(script.clone()))
        }
        Does::Power(power) => {
            let usage = usage_of_power(&name, atlas.power(power)?);
            Command::of(name.into(), Position::Fighting, usage.into(), Action::Power(power.clone()))
        }
        Does::SameAs(other) => another_name(&name, other)?,
    };
    command.rank = own.rank;
    command.is_speech |= own.is_speech;
    if let Some(position) = own.position {
        // A built-in handler counts on the position that its own row asks for.
        command.position = if command.same_as.is_some() { position.max(command.position) } else { position };
    }
    if let Some(usage) = &own.usage {
        command.usage = usage.clone().into();
    }
    Some(command)
}

/// A built-in command under another name.
fn another_name(name: &str, usual: &str) -> Option<Command> {
    let row = table::COMMANDS.iter().find(|row| row.name == usual)?;
    let forms: Vec<String> =
        row.forms().filter_map(|form| Some(format!("{name}{}", form.strip_prefix(usual)?))).collect();
    let mut command = row.clone().signs(&[]);
    command.name = name.to_owned().into();
    command.usage = forms.join(" | ").into();
    command.same_as = Some(&row.name);
    Some(command)
}

/// A command for each class move, in the order of the data. Moves whose names start with one word share a command.
fn move_commands(atlas: &Atlas) -> Vec<Command> {
    let mut commands: Vec<Command> = Vec::new();
    let mut indexes = BTreeMap::new();
    for power in atlas.powers.iter().filter(|power| atlas.rules.sole_command_for(power).is_none()) {
        let Some(verb) = power.verb() else { continue };
        let usage = usage_of_power(&power.name, power);
        let index = *indexes.entry(verb).or_insert(commands.len());
        match commands.get_mut(index) {
            Some(shared) => *shared.usage.to_mut() += &format!(" | {usage}"),
            None => {
                let command = Command::of(verb.to_owned().into(), Position::Fighting, usage.into(), Action::Move);
                commands.push(command.after_socials().only_if(is_no_social));
            }
        }
    }
    commands
}

/// A world may have a social of a move's name, such as `taunt`. It stays one for those who lack the move.
fn is_no_social(game: &Game, me: CharId, line: &Line) -> bool {
    let is_social = game.world.atlas.socials.iter().any(|social| social.name.eq_ignore_ascii_case(line.verb));
    let is_the_verb = |verb: &str| verb.eq_ignore_ascii_case(line.verb);
    !is_social || magic::known(&game.world, me).any(|power| power.verb().is_some_and(is_the_verb))
}

/// How a power is typed after those words.
pub(super) fn usage_of_power(start: &str, power: &Power) -> String {
    let target = match power.aim {
        Aim::Foe => " [FOE]",
        Aim::Friend => " [FRIEND]",
        Aim::Item => " ITEM",
        Aim::Far => " NAME",
        Aim::Words => " WORDS",
        Aim::Foes | Aim::Party | Aim::Myself => "",
    };
    format!("{start}{target}")
}

fn channel_commands(atlas: &Atlas) -> impl Iterator<Item = Command> {
    atlas.rules.channels.iter().map(|channel| {
        let position = if channel.reach == Reach::Area { Position::Resting } else { Position::Sleeping };
        let usage = format!("{} TEXT", channel.name);
        Command::of(channel.name.to_string().into(), position, usage.into(), Action::Channel).speech().words()
    })
}

fn give_sign_to_first_channel(commands: &mut [Command], atlas: &Atlas) {
    if commands.iter().any(|command| command.signs == CHANNEL_SIGN) {
        return;
    }
    let Some(first) = atlas.rules.channels.iter().find(|channel| channel.name != Channel::AUCTION) else { return };
    if let Some(command) = commands.iter_mut().find(|command| command.name == first.name.as_str()) {
        command.signs = CHANNEL_SIGN;
        command.usage = format!("{} | .TEXT", command.usage).into();
    }
}
