//! The programs of Merc, ROM and SMAUG, and how each is made into a trigger.

use enumset::EnumSet;

use super::{Cue, OwnerKind, Passage, Trigger};
use crate::area::Source;
use crate::area::legacy::Dialect;
use crate::rules::{Named, Vnum, named};
use crate::script::programs;

/// An object's `command` trigger with this number fires wherever the object is.
const ANYWHERE: i32 = 7;

named! {
    /// The server that a MOBprog was written for.
    pub enum ProgramDialect as "dialect" { Merc, Rom, Smaug }
}

/// A MOBprog, as written.
#[derive(Debug, Clone, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Program {
    /// Required. The server that it was written for.
    pub dialect: ProgramDialect,
    /// Required. Its trigger type, as that server names it.
    pub on: String,
    /// Its argument.
    #[serde(default)]
    pub text: String,
    /// Required. The program itself.
    pub script: String,
}

/// Which program a trigger was made from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ProgramId {
    pub dialect: ProgramDialect,
    pub owner: OwnerKind,
    /// Its place among its owner's.
    pub index: usize,
}

/// The mobile, object or room that has a program.
#[derive(Clone, Copy)]
pub struct ProgramOwner<'a> {
    pub kind: OwnerKind,
    pub vnum: Vnum,
    pub source: &'a Source,
    pub keywords: &'a str,
}

/// What sets a program off, in DG's terms.
struct Firing {
    on: EnumSet<Cue>,
    number: i32,
    text: String,
    /// The lines that come before the program's own, to make it run when it would on its own server.
    prelude: String,
}

impl Firing {
    fn on(cue: Cue, number: i32) -> Firing {
        Firing { on: cue.into(), number, text: String::new(), prelude: String::new() }
    }

    fn with_text(self, text: &str) -> Firing {
        Firing { text: text.into(), ..self }
    }

    /// DG's trigger runs before the act, and the program after it.
    fn afterwards(self) -> Firing {
        Firing { prelude: "wait 1\n".into(), ..self }
    }

    /// For a command that is typed at an object. Unless the program `takes` it, the command then goes on as usual.
    fn typed_at(keywords: &str, verb: &str, takes: bool) -> Firing {
        let result = if takes { "" } else { "return 0\nwait 1\n" };
        let prelude = format!("if !({})\nreturn 0\nhalt\nend\n{result}", is_one_of("%arg%", keywords));
        Firing { prelude, ..Firing::on(Cue::Command, ANYWHERE).with_text(verb) }
    }
}

/// DG's test of whether the variable is one of the words.
fn is_one_of(variable: &str, words: &str) -> String {
    let words = words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(20);
    let tests: Vec<String> = words.map(|word| format!("{variable} == {word}")).collect();
    if tests.is_empty() { "0".into() } else { tests.join(" || ") }
}

impl ProgramOwner<'_> {
    fn trigger(self, id: ProgramId, name: &str, firing: Firing, script: &str) -> Trigger {
        let script = firing.prelude + script;
        Trigger {
            vnum: self.vnum,
            program: Some(id),
            is_command: false,
            source: self.source.clone(),
            name: name.into(),
            on: firing.on,
            number: firing.number,
            text: firing.text,
            compiled: Default::default(),
            script,
            script_at: self.source.of_key("programs"),
        }
    }
}

impl Program {
    /// Makes it into a trigger. It also returns what the program uses that we lack, each with its line.
    pub fn compile(&self, owner: ProgramOwner, index: usize) -> (Trigger, Vec<(u32, String)>) {
        let manner = programs::Manner {
            is_smaugs: self.dialect == ProgramDialect::Smaug,
            has_body: owner.kind == OwnerKind::Mobile,
        };
        let (script, mut lacks) = programs::translate(&self.script, manner);
        let firing = self.firing(owner).unwrap_or_else(|| {
            lacks.push((0, format!("the trigger type '{}'", self.on)));
            Firing { on: EnumSet::empty(), ..Firing::on(Cue::Random, 100) }
        });
        let id = ProgramId { dialect: self.dialect, owner: owner.kind, index };
        (owner.trigger(id, &self.on, firing, &script), lacks)
    }

    fn firing(&self, owner: ProgramOwner) -> Option<Firing> {
        use OwnerKind::{Mobile, Object, Room};
        let number = self.text.trim().parse().unwrap_or(100);
        let plain = |cue| Firing::on(cue, number);
        Some(match (owner.kind, self.on.as_str()) {
            (_, "rand" | "random") | (Room, "randiw") => plain(Cue::Random),
            (_, "time" | "hour") => plain(Cue::Time),
            (Mobile, "act") => self.on_words(Cue::Act),
            (Mobile | Room, "speech") => self.on_words(Cue::Speech),
            (Mobile, "all_greet" | "grall") => plain(Cue::GreetAll),
            (Mobile, "hitprcnt" | "hpcnt") => plain(Cue::HitPercent),
            (Mobile, "kill") => plain(Cue::Engage),
            (Mobile, "delay") => plain(Cue::Timer),
            (Mobile, "give") => Firing::on(Cue::Receive, 100).with_text(&self.text).afterwards(),
            (Mobile, "exit" | "exall") => {
                let way = Dialect::Rom.direction(number.into()).map_or("nowhere", Named::name);
                Firing { prelude: "return 0\n".into(), ..Firing::on(Cue::Leave, 100).with_text(way) }
            }
            (Mobile, "greet" | "death" | "fight" | "entry" | "bribe") | (Mobile | Object, "load") => {
                plain(Cue::from_name(&self.on)?)
            }
            (Room, "entry" | "enter" | "greet") => plain(Cue::Enter).afterwards(),
            (Room, "leave") => plain(Cue::Leave),
            (Room, "login") => plain(Cue::Login),
            (Object, "get" | "drop" | "wear" | "remove") => plain(Cue::from_name(&self.on)?).afterwards(),
            // What is eaten is gone afterwards, so this one cannot wait.
            (Object, "use") => Firing { on: Cue::Wear | Cue::Consume, ..plain(Cue::Wear) },
            (Object, "exa") => Firing::typed_at(owner.keywords, "examine", false),
            (Object, "look") => Firing::typed_at(owner.keywords, "look", false),
            (Object, "push" | "pull") => Firing::typed_at(owner.keywords, &self.on, true),
            _ => return None,
        })
    }

    /// DG's number is 0 for a phrase and 1 for a list of words. Merc and SMAUG mark a phrase with a `p`.
    fn on_words(&self, cue: Cue) -> Firing {
        match self.text.strip_prefix("p ") {
            Some(phrase) if self.dialect != ProgramDialect::Rom => Firing::on(cue, 0).with_text(phrase),
            _ => Firing::on(cue, 1).with_text(&self.text),
        }
    }
}

impl Passage {
    /// Makes the trigger that takes a player through, on a keyword alone or after `enter`, `climb` or `go`.
    pub fn compile(&self, room: ProgramOwner, index: usize) -> Trigger {
        let is_a_verb = is_one_of("%cmd%", "enter climb go");
        let script = format!(
            "if ({}) || (({is_a_verb}) && ({}))\nmteleport %actor% {}\nelse\nreturn 0\nend",
            is_one_of("%cmd%", &self.keywords),
            is_one_of("%arg%", &self.keywords),
            self.to
        );
        let id = ProgramId { dialect: ProgramDialect::Smaug, owner: OwnerKind::Room, index };
        room.trigger(id, "passage", Firing::on(Cue::Command, 100).with_text("*"), &script)
    }
}
