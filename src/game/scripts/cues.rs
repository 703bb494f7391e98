//! What sets triggers off, and which of them fit an occasion.

use super::references::reference;
use super::{Queued, enqueue, key_of, listens, run, schedule, triggers_of};
use crate::area::{Cue, ProgramDialect, Trigger};
use crate::command::Pick;
use crate::game::commands;
use crate::game::core::{Game, Outcome, Refusal, Thing, sight};
use crate::game::engine::combat;
use crate::rules::{Affect, Direction, Gold, Named};
use crate::script::mask::{bare, masked};
use crate::world::{CharId, ItemId, Place, RoomId};

#[derive(Clone)]
pub struct Occasion {
    pub(super) cue: Cue,
    actor: Option<CharId>,
    pub(super) variables: Vec<(&'static str, String)>,
    /// What a trigger's text or number is held against.
    words: String,
    amount: i64,
    object: Option<ItemId>,
}

impl Occasion {
    pub fn new(cue: Cue) -> Occasion {
        Occasion { cue, actor: None, variables: Vec::new(), words: String::new(), amount: 0, object: None }
    }

    pub fn by(cue: Cue, actor: CharId) -> Occasion {
        Occasion { actor: Some(actor), ..Occasion::new(cue) }.about("actor", Thing::Person(actor))
    }

    pub fn about(mut self, name: &'static str, thing: Thing) -> Occasion {
        self.object = self.object.or(thing.item());
        self.variables.push((name, reference(thing)));
        self
    }

    /// For text of the game's own.
    pub fn with(mut self, name: &'static str, value: &str) -> Occasion {
        self.words = value.into();
        self.variables.push((name, value.into()));
        self
    }

    pub fn typed(self, name: &'static str, text: &str) -> Occasion {
        self.with(name, &masked(text))
    }

    pub fn counted(self, name: &'static str, amount: i64) -> Occasion {
        Occasion { amount, ..self.with(name, &amount.to_string()) }
    }
}

/// As whole words: the phrase, or any one of a list in which quotes keep a phrase together.
fn is_heard(trigger: &Trigger, heard: &str) -> bool {
    if matches!(trigger.program, Some((ProgramDialect::Rom, _))) {
        return heard.contains(&trigger.text);
    }
    let (heard, wanted) = (heard.to_lowercase(), trigger.text.to_lowercase());
    let has = |phrase: &str| {
        let is_whole = |(at, _): (usize, &str)| {
            !heard[..at].ends_with(char::is_alphanumeric)
                && !heard[at + phrase.len()..].starts_with(char::is_alphanumeric)
        };
        phrase == "*" || (!phrase.is_empty() && heard.match_indices(phrase).any(is_whole))
    };
    let any_in =
        |(index, part): (usize, &str)| if index % 2 == 1 { has(part) } else { part.split_whitespace().any(has) };
    if trigger.number == 0 { has(&wanted) } else { wanted.split('"').enumerate().any(any_in) }
}

fn fits(game: &mut Game, owner: Thing, trigger: &Trigger, occasion: &Occasion) -> bool {
    let (number, text, words) = (i64::from(trigger.number), trigger.text.as_str(), bare(&occasion.words));
    match occasion.cue {
        Cue::Command => {
            let place = owner.item().map_or(-1, |item| match game.world[item].place() {
                Place::Worn(..) => 1,
                Place::Carried(_) => 2,
                _ => 4,
            });
            (place < 0 || number & place != 0)
                && (text == "*" || (!text.is_empty() && crate::text::words::starts_with(&words, text)))
        }
        Cue::Speech | Cue::Act => is_heard(trigger, &words),
        Cue::Bribe => occasion.amount >= number,
        Cue::HitPercent => occasion.amount <= number,
        Cue::Time => occasion.amount == number,
        Cue::Timer | Cue::Wear | Cue::Remove | Cue::Consume => true,
        Cue::Leave if trigger.program.is_some() => {
            text == words && occasion.actor.is_some_and(|actor| game.world[actor].is_player())
        }
        Cue::Receive if trigger.program.is_some() => occasion.object.is_some_and(|item| {
            let proto = &game.world[item].proto;
            text == "all"
                || text == proto.vnum.to_string()
                || text.split(' ').any(|word| Pick::first(word).matches(&proto.keywords, ""))
        }),
        _ => game.chance(trigger.number.max(0) as u32),
    }
}

/// Returns the result of the last that ran, or of the first that forbids the act or takes the command.
pub(super) fn fire(game: &mut Game, owner: Thing, occasion: &Occasion) -> Option<i64> {
    let (world, cue) = (&game.world, occasion.cue);
    let is_unnoticed = |actor: CharId| {
        world.character(actor).is_none_or(|actor| actor.player_flags().is_some_and(|flags| flags.nohassle))
    };
    let is_distracted = |id: CharId| {
        world[id].is_under(Affect::Charm)
            || (!world[id].is_awake()
                && matches!(cue, Cue::Greet | Cue::GreetAll | Cue::Speech | Cue::Act | Cue::Leave))
    };
    if !owner.exists(world)
        || owner.person().is_some_and(is_distracted)
        || (cue != Cue::Death && occasion.actor.is_some_and(is_unnoticed))
    {
        return None;
    }
    let is_seen = owner
        .person()
        .zip(occasion.actor)
        .is_none_or(|(owner, actor)| cue != Cue::Greet || sight::sees(world, owner, actor));
    let is_for_it = |trigger: &&std::sync::Arc<Trigger>| {
        (is_seen && trigger.on.contains(cue)) || (cue == Cue::Greet && trigger.on.contains(Cue::GreetAll))
    };
    let mut result = None;
    for trigger in triggers_of(game, owner).filter(is_for_it).cloned().collect::<Vec<_>>() {
        let is_there = owner.exists(&game.world) && occasion.object.is_none_or(|item| game.world.item(item).is_some());
        if is_there
            && !game.scripts().busy.contains_key(&(owner, key_of(&trigger)))
            && fits(game, owner, &trigger, occasion)
        {
            result = Some(run::start(game, owner, trigger, occasion));
            let goes_on = if cue == Cue::Command {
                result == Some(0)
            } else {
                matches!(cue, Cue::Greet | Cue::Timer | Cue::Time) && result != Some(0)
            };
            if !goes_on || occasion.actor.is_some_and(|actor| game.world.character(actor).is_none()) {
                break;
            }
        }
    }
    result
}

/// For when the command or the timer is over.
pub fn notify(game: &mut Game, owner: Thing, occasion: impl FnOnce() -> Occasion, cue: Cue) {
    if listens(game, owner, cue) {
        enqueue(game, Queued::Cue(owner, occasion()));
    }
}

/// Asks each in turn. It refuses if one forbids the act, or if the actor or one of `things` is not where it was.
fn ask(game: &mut Game, me: CharId, owners: Vec<Thing>, things: &[Thing], occasion: &Occasion) -> Outcome {
    let whereabouts = |game: &Game| -> Vec<_> {
        let of = |thing: &Thing| {
            (thing.room(&game.world), thing.item().and_then(|item| game.world.item(item)).map(|item| item.place()))
        };
        things.iter().chain([&Thing::Person(me)]).map(of).collect()
    };
    let before = whereabouts(game);
    for owner in owners {
        let is_stopped =
            fire(game, owner, occasion).is_some_and(|result| (result == 0) != (occasion.cue == Cue::Command));
        if is_stopped || whereabouts(game) != before {
            return Err(Refusal::Silent);
        }
    }
    Ok(())
}

/// `things` are what the act is done to, or with.
pub fn permit(
    game: &mut Game,
    me: CharId,
    owner: Thing,
    things: &[Thing],
    cue: Cue,
    dress: impl FnOnce(Occasion) -> Occasion,
) -> Outcome {
    if listens(game, owner, cue) { ask(game, me, vec![owner], things, &dress(Occasion::by(cue, me))) } else { Ok(()) }
}

pub fn permit_with(game: &mut Game, me: CharId, item: ItemId, cue: Cue) -> Outcome {
    permit(game, me, Thing::Item(item), &[Thing::Item(item)], cue, |occasion| occasion)
}

/// The room, its mobiles, and with `items` what is worn, carried or lying there.
fn around(game: &Game, me: CharId, cue: Cue, items: bool) -> Vec<Thing> {
    let (character, room) = (&game.world[me], game.world.room_of(me));
    let mobiles = room.people().iter().filter(|&&id| id != me).map(|&id| Thing::Person(id));
    let at_hand = character
        .belongings()
        .filter(|_| cue == Cue::Command)
        .chain(room.items().iter().copied())
        .filter(|_| items)
        .map(Thing::Item);
    [Thing::Room(character.room())]
        .into_iter()
        .chain(mobiles)
        .chain(at_hand)
        .filter(|&owner| listens(game, owner, cue))
        .collect()
}

fn ask_around(game: &mut Game, me: CharId, cue: Cue, items: bool, dress: impl FnOnce(Occasion) -> Occasion) -> Outcome {
    match around(game, me, cue, items) {
        nobody if nobody.is_empty() => Ok(()),
        owners => ask(game, me, owners, &[], &dress(Occasion::by(cue, me))),
    }
}

pub fn command(game: &mut Game, me: CharId, verb: &str, arguments: &str) -> Outcome {
    ask_around(game, me, Cue::Command, true, |occasion| occasion.typed("arg", arguments).typed("cmd", verb))
}

pub fn door(game: &mut Game, me: CharId, verb: &str, way: Direction) -> Outcome {
    ask_around(game, me, Cue::Door, false, |occasion| occasion.with("cmd", verb).with("direction", way.name()))
}

pub fn before_step(game: &mut Game, me: CharId, way: Direction, to: RoomId) -> Outcome {
    ask_around(game, me, Cue::Leave, true, |occasion| occasion.with("direction", way.name()))?;
    permit(game, me, Thing::Room(to), &[], Cue::Enter, |occasion| occasion.with("direction", way.opposite().name()))
}

/// Returns whether the walker is to be sent back.
pub fn after_step(game: &mut Game, me: CharId, way: Direction) -> bool {
    let room = game.world[me].room();
    let mut greeters = around(game, me, Cue::Greet, false);
    greeters
        .extend(around(game, me, Cue::GreetAll, false).into_iter().filter(|&owner| !listens(game, owner, Cue::Greet)));
    schedule::recall_faces(game, me);
    let outcome =
        permit(game, me, Thing::Person(me), &[], Cue::Entry, |occasion| occasion).and_then(|()| {
            match greeters.is_empty() {
                true => Ok(()),
                false => {
                    ask(game, me, greeters, &[], &Occasion::by(Cue::Greet, me).with("direction", way.opposite().name()))
                }
            }
        });
    outcome.is_err() && Thing::Person(me).room(&game.world) == Some(room)
}

pub fn speech(game: &mut Game, me: CharId, text: &str) {
    for owner in around(game, me, Cue::Speech, false) {
        enqueue(game, Queued::Cue(owner, Occasion::by(Cue::Speech, me).typed("speech", text)));
    }
}

pub fn bribe(game: &mut Game, me: CharId, receiver: CharId, amount: Gold) {
    notify(
        game,
        Thing::Person(receiver),
        || Occasion::by(Cue::Bribe, me).counted("amount", amount.0 as i64),
        Cue::Bribe,
    );
}

pub fn gift(game: &mut Game, me: CharId, item: ItemId, receiver: CharId) -> Outcome {
    let things @ [object, victim] = [Thing::Item(item), Thing::Person(receiver)];
    permit(game, me, object, &things, Cue::Give, |occasion| occasion.about("victim", victim))?;
    permit(game, me, victim, &things, Cue::Receive, |occasion| occasion.about("object", object))
}

pub fn dropping(game: &mut Game, me: CharId, item: ItemId) -> Outcome {
    permit_with(game, me, item, Cue::Drop)?;
    let object = Thing::Item(item);
    permit(game, me, Thing::Room(game.world[me].room()), &[object], Cue::Drop, |occasion| {
        occasion.about("object", object)
    })
}

pub fn round(game: &mut Game, fighter: CharId, foe: CharId) {
    let (owner, health) = (Thing::Person(fighter), game.world[fighter].health_percent());
    notify(game, owner, || Occasion::by(Cue::Fight, foe), Cue::Fight);
    notify(game, owner, || Occasion::by(Cue::HitPercent, foe).counted("amount", health.into()), Cue::HitPercent);
}

/// It runs in the middle of a blow, so it pauses for a pulse before it changes anything.
pub fn damage(game: &mut Game, attacker: CharId, victim: CharId, damage: i32) -> i32 {
    if !listens(game, Thing::Person(victim), Cue::Damage) {
        return damage;
    }
    let occasion =
        Occasion::by(Cue::Damage, attacker).about("victim", Thing::Person(victim)).counted("damage", damage.into());
    fire(game, Thing::Person(victim), &occasion).map_or(damage, |result| result.clamp(0, i32::MAX.into()) as i32)
}

/// A mobile with last words stays on its feet until it has said them. Returns whether this one does.
pub fn put_off_death(game: &mut Game, victim: CharId, killer: Option<CharId>) -> bool {
    let has_last_words = listens(game, Thing::Person(victim), Cue::Death);
    if has_last_words {
        game.world[victim].vitals.hp = 1;
        game.world.disengage(victim);
        if !std::mem::replace(&mut game.scripts_mut().notes.entry(Thing::Person(victim)).or_default().is_dying, true) {
            enqueue(game, Queued::Death { victim, killer });
        }
    }
    has_last_words
}

/// Where a script could see someone flee, that waits until the blow is over. Returns whether it does.
pub fn put_off_flight(game: &mut Game, me: CharId) -> bool {
    let (world, from) = (&game.world, game.world[me].room());
    let rooms = Direction::ALL.iter().filter_map(|&way| world.beyond(from, way)).chain([from]);
    let mut things = rooms.flat_map(|room| {
        let people = world[room].people().iter().map(|&id| Thing::Person(id));
        people.chain(world[room].items().iter().map(|&id| Thing::Item(id))).chain([Thing::Room(room)])
    });
    let is_watched = things.any(|thing| triggers_of(game, thing).next().is_some());
    if is_watched {
        enqueue(game, Queued::Flight(me));
    }
    is_watched
}

pub(super) fn carry_out(game: &mut Game, queued: Queued) {
    match queued {
        Queued::Cue(owner, occasion) => drop(fire(game, owner, &occasion)),
        Queued::Flight(me) if game.world.character(me).is_some_and(|me| me.fighting.is_some()) => {
            let outcome = commands::perform(game, me, "flee", commands::Will::Compelled);
            game.report(me, outcome);
        }
        Queued::Flight(_) => {}
        Queued::Order(mobile, line) => schedule::obey(game, mobile, &line),
        Queued::Death { victim, killer } => {
            let occasion = killer.map_or(Occasion::new(Cue::Death), |killer| Occasion::by(Cue::Death, killer));
            fire(game, Thing::Person(victim), &occasion);
            if game.world.character(victim).is_some() {
                combat::death::die(game, victim, killer.filter(|&killer| game.world.character(killer).is_some()));
            }
        }
    }
}
