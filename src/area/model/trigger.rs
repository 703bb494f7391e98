//! Triggers: DG scripts with what sets them off, and the MOBprogs that are made into them.

use enumset::EnumSet;

use crate::area::Source;
use crate::area::legacy::{Dialect, colour, numbered_direction};
use crate::rules::{Named, Vnum, named};
use crate::script::{Code, programs};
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

named! {
    /// The server that a MOBprog was written for.
    pub enum ProgramDialect as "dialect" { Merc, Rom }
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

/// A MOBprog, as written.
#[derive(Debug, Clone, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Program {
    pub dialect: ProgramDialect,
    pub on: String,
    #[serde(default)]
    pub text: String,
    pub script: String,
}

/// A DG trigger, or what a MOBprog has been made into.
#[derive(Debug, Clone, PartialEq)]
pub struct Trigger {
    /// A MOBprog has its mobile's.
    pub vnum: Vnum,
    /// A MOBprog's dialect, and its place among its mobile's.
    pub program: Option<(ProgramDialect, usize)>,
    /// It is the script of one of the game's own commands. Its vnum then only tells it from the others.
    pub is_command: bool,
    pub source: Source,
    pub name: String,
    pub on: EnumSet<Cue>,
    pub number: i32,
    pub text: String,
    pub script: String,
    pub script_at: Source,
    pub code: Code,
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
            code: Code::compile(script),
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

    /// An imported script keeps the colour codes of its own server.
    pub fn markup(&self, text: &str) -> Markup {
        match self.program {
            Some((ProgramDialect::Rom, _)) => colour::to_markup(text, Dialect::Rom),
            _ if self.is_tbamuds() => colour::to_markup(text, Dialect::Tba),
            _ => Markup::new(text),
        }
    }

    pub fn title(&self) -> String {
        match self.program {
            Some((_, index)) => format!("program {} of mobile {}", index + 1, self.vnum),
            None if self.is_command => format!("the command '{}'", self.name),
            None => format!("trigger {}", self.vnum),
        }
    }
}

impl Program {
    /// Makes it into a trigger. It also returns what the program uses that we lack, each with its line.
    pub fn compile(&self, mobile: &super::MobileProto, index: usize) -> (Trigger, Vec<(u32, String)>) {
        let (mut script, mut lacks) = programs::translate(&self.script);
        let mut number = self.text.trim().parse().unwrap_or(100);
        let mut text = String::new();
        let cue = match self.on.as_str() {
            "rand" | "random" => Some(Cue::Random),
            "all_greet" | "grall" => Some(Cue::GreetAll),
            "hitprcnt" | "hpcnt" => Some(Cue::HitPercent),
            "kill" => Some(Cue::Engage),
            "delay" => Some(Cue::Timer),
            "act" | "speech" => {
                // DG's number is 0 for a phrase and 1 for a list of words. Merc marks a phrase with a `p`.
                if self.dialect == ProgramDialect::Merc
                    && let Some(phrase) = self.text.strip_prefix("p ")
                {
                    number = 0;
                    text = phrase.into();
                } else {
                    number = 1;
                    text = self.text.clone();
                }
                Cue::from_name(&self.on)
            }
            "give" => {
                number = 100;
                text = self.text.clone();
                Some(Cue::Receive)
            }
            "exit" | "exall" => {
                text = numbered_direction(number.into()).map_or("nowhere", |way| way.name()).into();
                number = 100;
                Some(Cue::Leave)
            }
            "greet" | "death" | "fight" | "entry" | "bribe" => Cue::from_name(&self.on),
            other => {
                lacks.push((0, format!("the trigger type '{other}'")));
                None
            }
        };
        let prelude = match cue {
            Some(Cue::Leave) => "return 0\n",
            // DG's runs before the gift changes hands, and a MOBprog's after.
            Some(Cue::Receive) => "wait 1\n",
            _ => "",
        };
        script.insert_str(0, prelude);
        let trigger = Trigger {
            vnum: mobile.vnum,
            program: Some((self.dialect, index)),
            is_command: false,
            source: mobile.source.clone(),
            name: self.on.clone(),
            on: cue.map_or(EnumSet::empty(), EnumSet::only),
            number,
            text,
            code: Code::compile(&script),
            script,
            script_at: mobile.source.of_key("programs"),
        };
        (trigger, lacks)
    }
}
