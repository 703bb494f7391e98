//! A game's own commands.

use std::sync::Arc;

use serde::Deserialize;

use super::reading::{self, MOST_OF_A_KIND};
use crate::area::files::TextFile;
use crate::area::native::{Document, Entry, Fields};
use crate::area::{Findings, Power, Source, Trigger};
use crate::rules::{Group, Position, Rank};
use crate::text::Markup;

/// A `[[command]]`.
#[derive(Debug)]
pub struct OwnCommand {
    pub source: Source,
    pub name: String,
    /// With none, it is the usual one for what the command does. So is the usage.
    pub position: Option<Position>,
    pub rank: Rank,
    pub usage: Option<String>,
    pub help: Markup,
    /// The muted cannot use it.
    pub is_speech: bool,
    pub does: Does,
}

impl OwnCommand {
    pub fn uses(&self, power: &Power) -> bool {
        matches!(&self.does, Does::Power(name) if *name == power.name)
    }

    pub fn script(&self) -> Option<&Arc<Trigger>> {
        if let Does::Script(trigger) = &self.does { Some(trigger) } else { None }
    }
}

/// What a game's own command does.
#[derive(Debug)]
pub enum Does {
    Script(Arc<Trigger>),
    /// It uses the power of this name.
    Power(String),
    /// It is another name for this built-in command.
    SameAs(String),
}

/// A game's own commands.
#[derive(schemars::JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "it is only described; the loader reads each table on its own")]
pub struct CommandsFile {
    /// The game's own commands.
    command: Option<Vec<CommandSpec>>,
}

/// One command. It has exactly one of script, power and same_as.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct CommandSpec {
    /// Required. The one word that is typed.
    name: Option<String>,
    /// The lowest position for it; by default `resting` for a script and `fighting` for a power.
    position: Option<Position>,
    /// The lowest rank that has it; `player` by default.
    rank: Option<Rank>,
    /// Its forms, with `|` between them.
    usage: Option<String>,
    /// Its help page. Required, except with `same_as`.
    help: Option<String>,
    /// With `true`, the muted cannot use it.
    speech: bool,
    /// A DG script, in which `%actor%` typed the command and `%arg%` is the rest of the line.
    script: Option<String>,
    /// A power to use. The player must have it, unless nobody learns it.
    power: Option<String>,
    /// A built-in command that this is another name for.
    same_as: Option<String>,
}

pub(super) fn read(file: &TextFile, findings: &mut Findings) -> Vec<Arc<OwnCommand>> {
    let Some(mut document) = Document::parse(file, findings) else { return Vec::new() };
    document.allow_format();
    document.allow_only(&["command"]);
    let mut commands: Vec<Arc<OwnCommand>> = Vec::new();
    for entry in document.many("command") {
        let Some(command) = build(entry, commands.len(), findings) else { continue };
        let at = command.source.of_key("name");
        if commands.len() >= MOST_OF_A_KIND {
            findings.error("bad-value", &at, None, format!("a game has at most {MOST_OF_A_KIND} commands of its own"));
            break;
        }
        match commands.iter().find(|first| first.name == command.name) {
            Some(first) => {
                let message = format!("name: '{}' is already defined at {}; rename one", first.name, first.source);
                findings.error("bad-value", &at, None, message);
            }
            None => commands.push(Arc::new(command)),
        }
    }
    commands
}

fn build(entry: Entry<CommandSpec>, index: usize, findings: &mut Findings) -> Option<OwnCommand> {
    let (spec, mut fields) = entry.open("the command", findings);
    let name = Group::new(fields.required("name", spec.name.as_ref())?).to_string();
    if !reading::is_usable_verb("name", &name, &mut fields) {
        return None;
    }
    // Another name for a command shares that command's page.
    let help = if spec.same_as.is_some() { spec.help.as_ref() } else { fields.required("help", spec.help.as_ref()) };
    Some(OwnCommand {
        help: Markup::new(help.map_or("", String::as_str)),
        does: does(&spec, &name, index, &mut fields)?,
        usage: spec.usage.map(|usage| fields.text("usage", Some(usage))),
        name,
        position: spec.position,
        rank: spec.rank.unwrap_or(Rank::Player),
        is_speech: spec.speech,
        source: fields.source,
    })
}

fn does(spec: &CommandSpec, name: &str, index: usize, fields: &mut Fields) -> Option<Does> {
    match (&spec.script, &spec.power, &spec.same_as) {
        (Some(script), None, None) => {
            Some(Does::Script(Trigger::of_command(name, index, script, &fields.source).into()))
        }
        (None, Some(power), None) => Some(Does::Power(Group::new(power).to_string())),
        (None, None, Some(other)) => Some(Does::SameAs(Group::new(other).to_string())),
        (None, None, None) if ["script", "power", "same_as"].iter().any(|key| fields.is_excused(key)) => None,
        _ => {
            fields.invalid("name", format_args!("'{name}' needs exactly one of script, power and same_as"));
            None
        }
    }
}
