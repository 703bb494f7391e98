//! What makes one game differ from another, apart from its world: classes, races, skills, words and commands.
//!
//! Each part is read from a file of `data/`, which `docs/game-data.md` describes. As in `native`, each `...Spec` is a
//! table as it is written. Its doc comments become the descriptions that an editor shows from the JSON Schema.

mod archetype;
mod barred_names;
mod calendar;
mod channels;
mod combat;
mod commands;
mod elements;
mod kinds;
mod page;
mod paths;
mod reading;
mod restriction;
mod skills;
mod words;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub use archetype::{Archetype, ArchetypeSpec};
pub use barred_names::BarredNames;
pub use calendar::Calendar;
pub use channels::{ChannelRules, ChannelSpec, Reach};
pub use combat::{Combat, CombatSpec, Moment, state_name};
pub use commands::{CommandsFile, Does, OwnCommand};
pub use elements::ElementRules;
pub use kinds::NameKind;
pub use page::PageSpec;
pub use paths::Path;
pub use restriction::{Bar, Identity, Restriction};
pub use skills::{SkillRules, SkillSpec};
pub use words::WordsSpec;

use super::data::DataFolder;
use super::{Findings, Power, Source, Trigger};
use crate::rules::{Apply, Attack, Channel, Class, Element, Named, Race, Skill, unknown_name};
use crate::text::{Lexicon, Markup, Theme};

static STOCK: LazyLock<Ruleset> = LazyLock::new(|| Ruleset::read(&DataFolder::of(None), &mut Findings::default()));

/// A class, and a race if the game has any.
pub type Choice<'a> = (&'a Archetype, Option<&'a Archetype>);

/// One game's classes, races, skills, elements, words, channels and commands. Each list is in the order of its file.
#[derive(Debug, Default)]
pub struct Ruleset {
    pub classes: Vec<Arc<Archetype>>,
    pub races: Vec<Arc<Archetype>>,
    /// The weapon skills, and then the basic ones.
    pub skills: Vec<SkillRules>,
    pub elements: Vec<ElementRules>,
    /// Each verb of a blow, and the form in which an onlooker reads it.
    pub attacks: BTreeMap<Attack, String>,
    pub combat: Combat,
    pub channels: Vec<ChannelRules>,
    pub commands: Vec<Arc<OwnCommand>>,
    pub words: Lexicon,
    /// Where the words were last changed.
    pub words_source: Source,
    /// The template of the prompt of a player who has set none.
    pub prompt: String,
    /// What a player who quits is told.
    pub farewell: String,
    pub calendar: Calendar,
    /// What a new connection is shown. In it `{name}` stands for the game's name.
    pub greeting: Markup,
    /// Whether the greeting is not the built-in one, and so comes before a world's.
    pub has_own_greeting: bool,
    pub credits: Markup,
    pub barred_names: BarredNames,
    pub theme: Arc<Theme>,
    /// One of its files could not be read at all, so it lacks names that the game is meant to have.
    pub is_incomplete: bool,
}

impl Ruleset {
    pub(super) fn read(data: &DataFolder, findings: &mut Findings) -> Ruleset {
        let mut rules = Ruleset::default();
        let start = findings.mark();
        // A game's words are laid over the stock ones, so that it need name only those that it changes.
        for file in data.layers("words.toml", findings) {
            words::read(&file, &mut rules, findings);
        }
        for file in data.layers("combat.toml", findings) {
            combat::read(&file, &mut rules.combat, findings);
        }
        rules.skills = skills::read(&data.layers("skills.toml", findings), findings);
        if let Some(file) = data.file("classes.toml", findings) {
            rules.classes = archetype::read_classes(&file, &rules, findings);
        }
        if let Some(file) = data.file("races.toml", findings) {
            rules.races = archetype::read_races(&file, &rules, findings);
        }
        rules.is_incomplete = findings.since(&start).iter().any(|found| ["syntax", "unreadable"].contains(&found.rule));
        rules.channels = channels::read(data.file("channels.toml", findings).as_ref(), findings);
        if let Some(file) = data.file("commands.toml", findings) {
            rules.commands = commands::read(&file, findings);
        }
        rules.greeting = reading::screen(data.file("greeting.txt", findings), findings);
        let built_in = reading::screen(DataFolder::of(None).file("greeting.txt", findings), findings);
        rules.has_own_greeting = !rules.greeting.is_empty() && rules.greeting != built_in;
        if !rules.has_own_greeting {
            rules.greeting = built_in;
        }
        rules.credits = reading::screen(data.file("credits.txt", findings), findings);
        for file in data.layers("names.txt", findings) {
            rules.barred_names.read(&file, findings);
        }
        rules.theme = Arc::new(page::read(data, findings));
        rules
    }

    /// The rules of the game that is built in.
    pub fn stock() -> &'static Ruleset {
        &STOCK
    }

    pub fn class(&self, name: &str) -> Option<&Arc<Archetype>> {
        self.classes.iter().find(|class| class.name == name)
    }

    pub fn race(&self, name: &str) -> Option<&Arc<Archetype>> {
        self.races.iter().find(|race| race.name == name)
    }

    /// The classes and then the races.
    pub fn archetypes(&self) -> impl Iterator<Item = &Arc<Archetype>> {
        self.classes.iter().chain(&self.races)
    }

    /// The class of one whose own has gone from the game, and of the simulator's contender.
    pub fn usual_class(&self) -> Option<&Arc<Archetype>> {
        self.playable_classes().next()
    }

    pub fn playable_classes(&self) -> impl Iterator<Item = &Arc<Archetype>> {
        self.classes.iter().filter(|class| class.is_playable)
    }

    pub fn playable_races(&self) -> impl Iterator<Item = &Arc<Archetype>> {
        self.races.iter().filter(|race| race.is_playable)
    }

    /// The classes that a new character of that race may choose from.
    pub fn classes_for<'a>(&'a self, race: Option<&'a Archetype>) -> impl Iterator<Item = &'a Arc<Archetype>> {
        self.playable_classes().filter(move |class| race.is_none_or(|race| class.goes_with(race)))
    }

    /// The ways in which a new player can choose that class.
    pub fn choices_of<'a>(&'a self, class: &'a Archetype) -> Vec<Choice<'a>> {
        if self.playable_races().next().is_none() {
            return vec![(class, None)];
        }
        self.playable_races().filter(|race| class.goes_with(race)).map(|race| (class, Some(&**race))).collect()
    }

    /// Reads the name of a class, with an error that says what would have worked.
    pub fn parse_class(&self, typed: &str) -> Result<Class, String> {
        let class = Class::new(typed);
        match self.class(class.as_str()) {
            Some(_) => Ok(class),
            None => Err(unknown_name("class", typed, &names_of(&self.classes))),
        }
    }

    /// Like `parse_class`, for a race.
    pub fn parse_race(&self, typed: &str) -> Result<Race, String> {
        let race = Race::new(typed);
        match self.race(race.as_str()) {
            Some(_) => Ok(race),
            None => Err(unknown_name("race", typed, &names_of(&self.races))),
        }
    }

    pub fn skill(&self, skill: &Skill) -> Option<&SkillRules> {
        self.skills.iter().find(|rules| rules.id == *skill)
    }

    /// Finds a skill by what the game calls it, or by its name in the stock game.
    pub fn skill_called(&self, typed: &str) -> Option<&SkillRules> {
        let typed = Skill::new(typed);
        self.skills.iter().find(|skill| skill.name == typed.as_str()).or_else(|| self.skill(&typed))
    }

    /// What the game calls a skill.
    pub fn skill_name<'a>(&'a self, skill: &'a Skill) -> &'a str {
        self.skill(skill).map_or(skill.as_str(), |rules| &rules.name)
    }

    /// The skill that a weapon trains. One whose own has gone from the game counts as bare hands do.
    pub fn skill_or_unarmed(&self, skill: &Skill) -> Skill {
        if self.skill(skill).is_some() { skill.clone() } else { Skill::UNARMED }
    }

    pub fn weapon_skills(&self) -> impl Iterator<Item = &SkillRules> {
        self.skills.iter().filter(|skill| !Skill::BASIC.contains(&skill.id))
    }

    /// The skill that a new weapon starts with: the first that is used hand to hand.
    pub fn usual_weapon_skill(&self) -> &str {
        let skill = self.weapon_skills().find(|skill| skill.is_ranged != Some(true));
        skill.map_or("unarmed", |skill| &skill.name)
    }

    pub fn element(&self, element: &Element) -> Option<&ElementRules> {
        self.elements.iter().find(|rules| rules.id == *element)
    }

    /// A verb of a blow as an onlooker reads it: "hits", "slashes".
    pub fn third_person<'a>(&'a self, attack: &'a Attack) -> &'a str {
        self.attacks.get(attack).map_or(attack.as_str(), String::as_str)
    }

    /// An apply as players read it. One that adds to vitals has the game's word for them, if it has its own.
    pub fn apply_name(&self, apply: Apply) -> &str {
        let stock = &Ruleset::stock().words;
        match apply {
            Apply::MaxHit | Apply::HitPoints if self.words.hit_points != stock.hit_points => &self.words.hit_points,
            Apply::Move if self.words.moves != stock.moves => &self.words.moves,
            Apply::Mana => &self.words.mana,
            _ => apply.name(),
        }
    }

    /// The command that is the only way for a player to use a power, since nobody learns it.
    pub fn sole_command_for(&self, power: &Power) -> Option<&Arc<OwnCommand>> {
        if !power.has_no_learners() {
            return None;
        }
        self.commands.iter().find(|command| command.uses(power))
    }

    /// The scripts of the game's own commands.
    pub fn scripts(&self) -> impl Iterator<Item = &Arc<Trigger>> {
        self.commands.iter().filter_map(|command| command.script())
    }

    pub fn channel(&self, channel: &Channel) -> Option<&ChannelRules> {
        self.channels.iter().find(|rules| rules.name == *channel)
    }
}

fn names_of(archetypes: &[Arc<Archetype>]) -> Vec<&str> {
    archetypes.iter().map(|archetype| archetype.name.as_str()).collect()
}
