use enumset::EnumSet;

use crate::area::Source;
use crate::area::legacy::{Dialect, colour};
use crate::rules::{Direction, Named, Vnum, named};
use crate::script::{Code, programs};
use crate::text::Markup;

named! {
    /// In the order of tbaMUD's numbers.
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
    pub enum ProgramDialect as "dialect" { Merc, Rom }
}

impl OwnerKind {
    /// Those that can happen to it.
    pub fn cues(self) -> EnumSet<Cue> {
        use Cue::*;
        Global
            | Random
            | Command
            | Cast
            | Leave
            | Time
            | Timer
            | match self {
                OwnerKind::Mobile => {
                    Speech
                        | Act
                        | Death
                        | Greet
                        | GreetAll
                        | Entry
                        | Receive
                        | Fight
                        | HitPercent
                        | Bribe
                        | Load
                        | Memory
                        | Door
                        | Damage
                        | Talk
                        | Engage
                }
                OwnerKind::Object => Get | Drop | Give | Wear | Remove | Load | Consume,
                OwnerKind::Room => Speech | ZoneReset | Enter | Drop | Door | Login,
            }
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
    /// Written for tbaMUD, and so counting on its ways.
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
        self.program.map_or(format!("trigger {}", self.vnum), |(_, index)| {
            format!("program {} of mobile {}", index + 1, self.vnum)
        })
    }
}

impl Program {
    /// With what it uses that we lack, by line.
    pub fn compile(&self, mobile: &super::MobileProto, index: usize) -> (Trigger, Vec<(u32, String)>) {
        let (mut script, mut lacks) = programs::translate(&self.script);
        let (mut number, mut text) = (self.text.trim().parse().unwrap_or(100), String::new());
        let cue = match self.on.as_str() {
            "rand" | "random" => Some(Cue::Random),
            "all_greet" | "grall" => Some(Cue::GreetAll),
            "hitprcnt" | "hpcnt" => Some(Cue::HitPercent),
            "kill" => Some(Cue::Engage),
            "delay" => Some(Cue::Timer),
            "act" | "speech" => {
                let phrase = self.text.strip_prefix("p ").filter(|_| self.dialect == ProgramDialect::Merc);
                (number, text) = (phrase.is_none().into(), phrase.unwrap_or(&self.text).into());
                Cue::from_name(&self.on)
            }
            "give" => {
                (number, text) = (100, self.text.clone());
                Some(Cue::Receive)
            }
            "exit" | "exall" => {
                (number, text) = (100, Direction::ALL.get(number as usize).map_or("nowhere", |way| way.name()).into());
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
        let (source, script_at) = (mobile.source.clone(), mobile.source.of_key("programs"));
        let (name, program, code) = (self.on.clone(), Some((self.dialect, index)), Code::compile(&script));
        (
            Trigger {
                vnum: mobile.vnum,
                program,
                source,
                name,
                on: cue.into_iter().collect(),
                number,
                text,
                script,
                script_at,
                code,
            },
            lacks,
        )
    }
}
