//! Triggers: DG scripts with what sets them off.

use std::sync::OnceLock;

use enumset::EnumSet;

use super::{ProgramDialect, ProgramId};
use crate::area::Source;
use crate::area::legacy::colour::{self, Scheme};
use crate::rules::{Vnum, named};
use crate::script::Code;
use crate::text::Markup;

named! {
    /// The kind of thing that a trigger is attached to.
    pub enum OwnerKind as "kind of owner" { Mobile, Object, Room }
}

named! {
    /// What sets a trigger off.
    pub enum Cue as "trigger type" {
        Global, Random, Command, Speech, Act, Death, Greet, GreetAll, Entry, Receive, Fight, HitPercent, Bribe, Load,
        Memory, Cast, Leave, Door, Time, Damage, Timer, Get, Drop, Give, Wear, Remove, Consume, ZoneReset, Enter, Login,
        Talk, Engage,
    }
}

impl OwnerKind {
    /// The cues that can happen to an owner of this kind.
    pub fn cues(self) -> EnumSet<Cue> {
        use Cue::*;
        let common = Global | Random | Command | Cast | Leave | Time | Timer;
        let own = match self {
            OwnerKind::Mobile => {
                let meeting = Speech | Act | Greet | GreetAll | Entry | Receive | Bribe | Memory | Door | Talk;
                let fighting = Engage | Fight | HitPercent | Damage | Death;
                meeting | fighting | Load
            }
            OwnerKind::Object => Get | Drop | Give | Wear | Remove | Load | Consume,
            OwnerKind::Room => Speech | ZoneReset | Enter | Drop | Door | Login,
        };
        common | own
    }
}

/// A DG trigger, or what a MOBprog has been made into.
#[derive(Debug, Clone, PartialEq)]
pub struct Trigger {
    /// A MOBprog has its owner's.
    pub vnum: Vnum,
    /// Which MOBprog it was made from, if it was.
    pub program: Option<ProgramId>,
    /// It is the script of one of the game's own commands. Its vnum then only tells it from the others.
    pub is_command: bool,
    pub source: Source,
    pub name: String,
    pub on: EnumSet<Cue>,
    pub number: i32,
    pub text: String,
    pub script: String,
    pub script_at: Source,
    pub compiled: Compiled,
}

/// A trigger's code, once something has needed it. It takes ten times the room of the text, and most never runs.
#[derive(Debug, Clone, Default)]
pub struct Compiled(OnceLock<Box<Code>>);

/// The code follows from the script, so it makes no two triggers differ.
impl PartialEq for Compiled {
    fn eq(&self, _: &Compiled) -> bool {
        true
    }
}

impl Trigger {
    /// The script of the `[[command]]` that has that place in its file.
    pub fn of_command(name: &str, index: usize, script: &str, source: &Source) -> Trigger {
        Trigger {
            vnum: Vnum(u32::MAX - index as u32),
            program: None,
            is_command: true,
            source: source.clone(),
            name: name.into(),
            on: EnumSet::only(Cue::Command),
            number: 100,
            text: name.into(),
            script: script.into(),
            script_at: Trigger::start_of(script, source),
            compiled: Compiled::default(),
        }
    }

    pub fn code(&self) -> &Code {
        self.compiled.0.get_or_init(|| Box::new(Code::compile(&self.script)))
    }

    /// A copy without the code.
    pub fn uncompiled(&self) -> Trigger {
        Trigger {
            source: self.source.clone(),
            name: self.name.clone(),
            text: self.text.clone(),
            script: self.script.clone(),
            script_at: self.script_at.clone(),
            compiled: Compiled::default(),
            ..*self
        }
    }

    /// Where the first line of a table's `script` is.
    pub fn start_of(script: &str, table: &Source) -> Source {
        let key = table.of_key("script");
        // Text of several lines starts below its key.
        if script.contains('\n') { key.at(key.line + 1) } else { key }
    }

    /// Whether it was written for tbaMUD, and so counts on its ways.
    pub fn is_tbamuds(&self) -> bool {
        self.source.imported && self.program.is_none()
    }

    /// Whether it runs when, and as, it would in tbaMUD.
    pub fn plays_like_tbamud(&self) -> bool {
        self.source.plays_like_tbamud() && self.program.is_none()
    }

    /// Whether it is one of ROM's programs, which runs when it would there.
    pub fn plays_like_rom(&self) -> bool {
        self.source.plays_like_rom() && self.program.is_some_and(|program| program.dialect == ProgramDialect::Rom)
    }

    /// An imported script keeps the colour codes of its own server.
    pub fn markup(&self, text: &str) -> Markup {
        match self.program {
            Some(ProgramId { dialect: ProgramDialect::Rom, .. }) => colour::to_markup(text, Scheme::Brace.into()),
            _ if self.is_tbamuds() => colour::to_markup(text, Scheme::At.into()),
            _ => Markup::new(text),
        }
    }

    pub fn title(&self) -> String {
        match self.program {
            Some(ProgramId { owner, index, .. }) => format!("program {} of {owner} {}", index + 1, self.vnum),
            None if self.is_command => format!("the command '{}'", self.name),
            None => format!("trigger {}", self.vnum),
        }
    }
}
