//! Finding the triggers that match an occasion, and starting them.

use std::sync::Arc;

use super::references::{is_untouchable, reference};
use super::restraint::Restraint;
use super::run;
use super::triggers::{key_of, triggers_of};
use crate::area::{Cue, ProgramDialect, Trigger};
use crate::command::Pick;
use crate::game::core::{Game, Outcome, Thing, sight};
use crate::rules::Affect;
use crate::script::mask::{bare, masked};
use crate::text::words;
use crate::world::{CharId, ItemId, Place, World};

// The number of an object's `command` trigger is a sum of these bits, which say where the object must be.
const WHEN_WORN: i64 = 1;
const WHEN_CARRIED: i64 = 2;
const WHEN_IN_ROOM: i64 = 4;

/// Something that has happened or is about to, as triggers see it.
#[derive(Clone)]
pub(super) struct Occasion {
    pub cue: Cue,
    /// The variables that a script starts with.
    pub variables: Vec<(&'static str, String)>,
    actor: Option<CharId>,
    /// What a trigger's text is compared with: the last text that was added.
    text: String,
    /// What a trigger's number is compared with.
    amount: i64,
    /// The first item that was added.
    object: Option<ItemId>,
    /// The whole name of the game's command that was typed, if it was one.
    command: Option<String>,
    /// With none, it is for every trigger.
    only_for: Option<Ways>,
}

/// Whose ways a trigger follows, where that decides when it runs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ways {
    Tbamuds,
    Roms,
    NotTbamuds,
    NotRoms,
}

impl Ways {
    fn are_those_of(self, trigger: &Trigger) -> bool {
        match self {
            Ways::Tbamuds => trigger.plays_like_tbamud(),
            Ways::NotTbamuds => !trigger.plays_like_tbamud(),
            Ways::Roms => trigger.plays_like_rom(),
            Ways::NotRoms => !trigger.plays_like_rom(),
        }
    }
}

impl Occasion {
    pub fn new(cue: Cue) -> Occasion {
        Occasion {
            cue,
            variables: Vec::new(),
            actor: None,
            text: String::new(),
            amount: 0,
            object: None,
            command: None,
            only_for: None,
        }
    }

    pub fn by(cue: Cue, actor: CharId) -> Occasion {
        let occasion = Occasion { actor: Some(actor), ..Occasion::new(cue) };
        occasion.with_thing("actor", Thing::Person(actor))
    }

    pub fn with_thing(mut self, name: &'static str, thing: Thing) -> Occasion {
        self.object = self.object.or(thing.item());
        self.variables.push((name, reference(thing)));
        self
    }

    /// Adds text of the game's own.
    pub fn with_text(mut self, name: &'static str, text: &str) -> Occasion {
        self.text = text.into();
        self.variables.push((name, text.into()));
        self
    }

    /// Adds text that a player may have chosen. It is masked, so that it cannot be run as script.
    pub fn with_typed(self, name: &'static str, text: &str) -> Occasion {
        self.with_text(name, &masked(text))
    }

    pub fn with_command(self, name: Option<&str>) -> Occasion {
        Occasion { command: name.map(String::from), ..self }
    }

    pub fn only_for(self, ways: Ways) -> Occasion {
        Occasion { only_for: Some(ways), ..self }
    }

    pub fn with_amount(mut self, name: &'static str, amount: i64) -> Occasion {
        self.amount = amount;
        self.with_text(name, &amount.to_string())
    }
}

/// Runs the owner's triggers that match. Returns the result of the last that ran, which is the first that forbids the
/// act or takes the command, if any does.
pub(super) fn fire(game: &mut Game, owner: Thing, occasion: &Occasion) -> Option<i64> {
    if !can_react(&game.world, owner, occasion) {
        return None;
    }
    let mut last_result = None;
    for trigger in triggers_for(game, owner, occasion) {
        // An earlier trigger may have purged the owner or the object.
        let is_object_there = occasion.object.is_none_or(|item| game.world.item(item).is_some());
        if !owner.exists(&game.world) || !is_object_there {
            continue;
        }
        let is_busy = game.scripts().busy.contains_key(&(owner, key_of(&trigger)));
        if is_busy || !is_match(game, owner, &trigger, occasion) {
            continue;
        }
        // A builder's script may greet staff above them, but may neither read their commands nor stand in their way.
        let is_outranked = is_outranked(game, owner, &trigger, occasion);
        if is_outranked && occasion.command.is_some() {
            continue;
        }
        let is_the_only_one = trigger.plays_like_rom();
        let mut result = run::start(game, owner, trigger, occasion);
        if is_outranked && !matches!(occasion.cue, Cue::Command | Cue::Damage) {
            result = 1;
        }
        last_result = Some(result);
        let is_actor_gone = occasion.actor.is_some_and(|actor| game.world.character(actor).is_none());
        if is_the_only_one || !lets_next_run(occasion.cue, result) || is_actor_gone {
            break;
        }
    }
    last_result
}

/// Runs the script of one of the game's own commands. Whoever typed it is its owner, so nobody waits for another's.
pub fn run_command(game: &mut Game, me: CharId, script: &Arc<Trigger>, arguments: &str) -> Outcome {
    let owner = Thing::Person(me);
    if game.scripts().busy.contains_key(&(owner, key_of(script))) {
        refuse!("You have not finished the last '{}' yet.", script.name);
    }
    let occasion = Occasion::by(Cue::Command, me).with_text("cmd", &script.name).with_typed("arg", arguments);
    run::start(game, owner, script.clone(), &occasion);
    Ok(())
}

fn is_outranked(game: &Game, owner: Thing, trigger: &Trigger, occasion: &Occasion) -> bool {
    let Some(actor) = occasion.actor.filter(|&actor| game.world.character(actor).is_some()) else { return false };
    Restraint::of(game, owner, Some(trigger)).is_some_and(|restraint| restraint.is_outranked_by(game, actor))
}

fn can_react(world: &World, owner: Thing, occasion: &Occasion) -> bool {
    if !owner.exists(world) {
        return false;
    }
    if let Some(mobile) = owner.person() {
        let must_be_awake = matches!(occasion.cue, Cue::Greet | Cue::GreetAll | Cue::Speech | Cue::Act | Cue::Leave);
        if world[mobile].is_under(Affect::Charm) || (must_be_awake && !world[mobile].is_awake()) {
            return false;
        }
    }
    let is_noticed = |actor: CharId| world.character(actor).is_some() && !is_untouchable(world, actor);
    occasion.cue == Cue::Death || occasion.actor.is_none_or(is_noticed)
}

/// The owner's triggers of the occasion's type. A mobile greets those whom it cannot see only with `greet-all`.
fn triggers_for(game: &Game, owner: Thing, occasion: &Occasion) -> Vec<Arc<Trigger>> {
    let cue = occasion.cue;
    let is_seen = match (cue, owner, occasion.actor) {
        (Cue::Greet, Thing::Person(greeter), Some(actor)) => sight::sees(&game.world, greeter, actor),
        _ => true,
    };
    let is_of_type = |trigger: &&Arc<Trigger>| {
        let greets_all = cue == Cue::Greet && trigger.on.contains(Cue::GreetAll);
        greets_all || (is_seen && trigger.on.contains(cue))
    };
    let is_meant = |trigger: &&Arc<Trigger>| occasion.only_for.is_none_or(|ways| ways.are_those_of(trigger));
    let would_at_home = |trigger: &&Arc<Trigger>| match owner {
        Thing::Person(mobile) => would_run_at_home(&game.world, mobile, trigger, occasion),
        _ => true,
    };
    triggers_of(game, owner).filter(is_of_type).filter(is_meant).filter(would_at_home).cloned().collect()
}

/// The further conditions that tbaMUD and ROM put on a mobile's triggers.
fn would_run_at_home(world: &World, id: CharId, trigger: &Trigger, occasion: &Occasion) -> bool {
    let mobile = &world[id];
    let sees_actor = || occasion.actor.is_none_or(|actor| sight::sees(world, id, actor));
    let is_by_player = || occasion.actor.is_some_and(|actor| world[actor].is_player());
    let is_at_ease = mobile.mobile().is_some_and(|own| mobile.position() == own.proto.position);
    match occasion.cue {
        Cue::Leave | Cue::Door if trigger.plays_like_tbamud() => {
            mobile.fighting.is_none() && mobile.is_awake() && sees_actor()
        }
        Cue::Greet if trigger.plays_like_tbamud() => mobile.fighting.is_none(),
        _ if !trigger.plays_like_rom() => true,
        Cue::Leave => trigger.name == "exall" || (is_at_ease && sees_actor()),
        Cue::Greet => is_by_player() && (is_at_ease || trigger.on.contains(Cue::GreetAll)),
        Cue::Speech => is_by_player(),
        Cue::Random => is_at_ease,
        _ => true,
    }
}

/// Whether the owner's next trigger is tried, after one has run with this result.
fn lets_next_run(cue: Cue, result: i64) -> bool {
    match cue {
        Cue::Command => result == 0,
        Cue::Greet | Cue::Timer | Cue::Time => result != 0,
        _ => false,
    }
}

/// Whether the trigger's text and number match the occasion. For most types the number is a chance, which is rolled.
fn is_match(game: &mut Game, owner: Thing, trigger: &Trigger, occasion: &Occasion) -> bool {
    let number = i64::from(trigger.number);
    let text = bare(&occasion.text);
    let is_program = trigger.program.is_some();
    match occasion.cue {
        Cue::Command => {
            // An abbreviation is no way round a trigger that names the whole command.
            let names_command = occasion.command.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(&trigger.text));
            is_in_place(&game.world, owner, number) && (names_command || matches_command(&trigger.text, &text))
        }
        Cue::Speech | Cue::Act => matches_speech(trigger, &text),
        Cue::Bribe => occasion.amount >= number,
        Cue::HitPercent => occasion.amount <= number,
        Cue::Time => occasion.amount == number,
        Cue::Timer | Cue::Wear | Cue::Remove | Cue::Consume => true,
        // ROM's program is for one exit, and SMAUG's for all.
        Cue::Leave if is_program && !trigger.text.is_empty() => {
            trigger.text.as_str() == text && occasion.actor.is_some_and(|actor| game.world[actor].is_player())
        }
        Cue::Receive if is_program => {
            occasion.object.is_some_and(|item| matches_gift(&game.world, &trigger.text, item))
        }
        _ => game.chance(trigger.number.max(0) as u32),
    }
}

/// Whether an object is in one of the places that its `command` trigger asks for. Other owners always are.
fn is_in_place(world: &World, owner: Thing, places: i64) -> bool {
    let Some(item) = owner.item() else { return true };
    let place = match world[item].place() {
        Place::Worn(..) => WHEN_WORN,
        Place::Carried(_) => WHEN_CARRIED,
        _ => WHEN_IN_ROOM,
    };
    places & place != 0
}

fn matches_command(wanted: &str, typed: &str) -> bool {
    wanted == "*" || (!wanted.is_empty() && words::starts_with(typed, wanted))
}

/// A MOBprog names the gifts that it wants as `all`, by a vnum, or by any of a list of keywords.
fn matches_gift(world: &World, wanted: &str, item: ItemId) -> bool {
    let proto = &world[item].proto;
    wanted == "all"
        || wanted == proto.vnum.to_string()
        || wanted.split(' ').any(|word| Pick::first(word).matches(&proto.keywords, ""))
}

/// With the number 0 the trigger's text is one phrase. Otherwise it is a list of words, any of which will do, and in
/// which quotes keep a phrase together.
fn matches_speech(trigger: &Trigger, heard: &str) -> bool {
    if trigger.program.is_some_and(|program| program.dialect == ProgramDialect::Rom) {
        return heard.contains(&trigger.text);
    }
    let heard = heard.to_lowercase();
    let wanted = trigger.text.to_lowercase();
    if trigger.number == 0 {
        return contains_phrase(&heard, &wanted);
    }
    wanted.split('"').enumerate().any(|(index, part)| {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            contains_phrase(&heard, part)
        } else {
            part.split_whitespace().any(|word| contains_phrase(&heard, word))
        }
    })
}

/// Whether the phrase is there as whole words. A `*` matches anything.
fn contains_phrase(heard: &str, phrase: &str) -> bool {
    if phrase == "*" {
        return true;
    }
    if phrase.is_empty() {
        return false;
    }
    heard.match_indices(phrase).any(|(start, _)| {
        let before = &heard[..start];
        let after = &heard[start + phrase.len()..];
        !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    })
}
