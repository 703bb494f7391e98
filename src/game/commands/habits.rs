//! What players of other games type from habit: commands that are another's under a new name, and words for things
//! that are done another way here.

use super::preferences;
use crate::command::{self, Line, Pick, Which, one_or_two_picks};
use crate::game::core::talk::Carries;
use crate::game::core::{Game, Outcome, Refusal, Scene, find, gates};
use crate::game::engine::senses::listings;
use crate::game::engine::talk::channels;
use crate::game::engine::things::describe::particulars;
use crate::game::engine::things::{carry, wear};
use crate::game::features::quests;
use crate::game::features::townsfolk::topics;
use crate::game::features::trade::shop;
use crate::rules::{Channel, Position};
use crate::text::Style;
use crate::world::{CharId, Switch};

/// Words that are no commands, and what each is answered with. The answers may name the game's words.
#[rustfmt::skip]
const ELSEWHERE: [(&[&str], &str); 22] = [
    (&["surrender"], "Nobody takes prisoners here. 'flee' leaves a fight, and 'wimpy' does so for you."),
    (&["bandage"], "Nobody lies dying here: at 0 {hit_points} one wakes at home. 'rest', a potion or a cure heals."),
    (&["groups"], "'group' shows who is with you. Powers are not bought in groups: they come with 'levels'."),
    (&["question", "answer"], "Questions go on a channel: 'channels' lists them."),
    (&["music", "quote", "qsay", "gemote", "ooc"], "That is not a channel here. 'channels' lists those that there are."),
    (&["quiet", "deaf"], "'channels NAME off' mutes a channel, 'notell' refuses tells, and 'ignore' one player."),
    (&["noauction"], "'auction off' stops the news of auctions."),
    (&["page", "beep"], "Nobody can be beeped. 'tell' reaches a player, and 'mail' one who is away."),
    (&["pose"], "'emote' and 'pmote' act things out, and 'socials' lists the ready-made ones."),
    (&["info", "story", "hindex"], "'help start' is for newcomers, and 'help search WORD' finds any page."),
    (&["version"], "'credits' says what this game runs on."),
    (&["happyhour"], "There are no happy hours: a kill is worth the same at any time."),
    (&["house"], "There are no houses. All that you carry is kept for you, and a bank keeps your {gold}."),
    (&["play"], "There are no jukeboxes. You could 'sing'."),
    (&["combine"], "Things that are alike are always listed together."),
    (&["autokey"], "'autodoor' both unlocks and opens doors as you walk."),
    (&["automap"], "'map' draws where you are, and the browser and most MUD clients keep a map in view."),
    (&["noloot"], "Nobody but you can take from your corpse, so there is nothing to set."),
    (&["nosummon"], "Only your group, your party and the one whom you follow can summon you, so there is nothing to set."),
    (&["norepeat"], "What you say is always shown to you. 'brief', 'compact' and 'condense' cut down other text."),
    (&["prefedit", "config"], "'toggle' lists your settings."),
    (&["clear", "cls"], "The game leaves your screen to your client. Ctrl-L clears most."),
];

/// What to tell a player who has typed that word, if it is a habit from elsewhere.
pub(super) fn answer_to(game: &Game, word: &str) -> Option<String> {
    let is_meant = |words: &[&str]| words.iter().any(|own| own.eq_ignore_ascii_case(word));
    let (_, answer) = ELSEWHERE.iter().find(|(words, _)| is_meant(words))?;
    Some(game.world.words().fill(answer))
}

/// `equip`: on its own it is short for `equipment`, as it always was.
pub fn equip(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    match pick {
        Some(pick) => {
            gates::require_position(game, me, Position::Resting)?;
            wear::wear(game, me, None, pick)
        }
        None => listings::equipment(game, me, ()),
    }
}

/// `loot`: empties the corpse that is named, or else every corpse here that has anything for the taking.
pub fn loot(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let pick = match pick {
        Some(pick) if !pick.words.is_empty() => pick,
        _ => Pick { which: Which::All, words: vec!["corpse"] },
    };
    let here = game.items_among(me, &pick, find::newest_first(game.world.room_of(me).items()));
    if here.is_empty() && pick.words == ["corpse"] {
        refuse!("There is no corpse here to loot.");
    }
    if here.is_empty() {
        refuse!("You see no '{pick}' here to loot.");
    }
    if here.iter().all(|&item| game.world[item].is_corpse() && game.world[item].contents().is_empty()) {
        refuse!("There is nothing left to loot.");
    }
    carry::get(game, me, (Pick::ALL, Some(pick)))
}

/// `pick up sword`, which is `get`.
pub(super) fn pick_up(game: &mut Game, me: CharId, things: &str) -> Outcome {
    let whole = command::parse(command::pick, things)?;
    // "pick up rusty sword" is one thing, though "get rusty sword" could be read as two.
    let picks =
        if game.find_item(me, &whole).is_ok() { (whole, None) } else { command::parse(one_or_two_picks, things)? };
    carry::get(game, me, picks)
}

/// `id` is also short for `idea`. An idea is longer than the name of a thing, and names none.
pub(super) fn means_identify(game: &Game, me: CharId, line: &Line) -> bool {
    let Ok(pick) = command::parse(command::pick, line.arguments) else { return false };
    let names_a_kind = || game.world.atlas.objects.values().any(|proto| pick.matches(&proto.keywords, &proto.name));
    pick.words.len() == 1 || game.find_item(me, &pick).is_ok() || names_a_kind()
}

/// `identify`: the figures of a thing within reach, or of one that is for sale here.
pub fn identify(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let pick = command::parse(command::pick, typed)?;
    let item = match game.find_item(me, &pick) {
        Ok(item) => item,
        Err(not_here) => return shop::value(game, me, command::parse(shop::choice, typed)?).map_err(|_| not_here),
    };
    let facts = particulars(&game.world, item);
    game.reply(me, facts.trim_end().to_owned())
}

/// `talk`: does whatever business there is with a mobile, and then says what else it can be asked.
pub fn talk(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let other = game.find_person(me, &pick)?;
    quests::commands::talk(game, me, pick)?;
    if game.world.character(other).is_some() {
        topics::suggest(game, me, other);
    }
    Ok(())
}

/// `ask`: puts a question to one person. A creature with no topics answers as it would to `talk`.
pub fn ask(game: &mut Game, me: CharId, (whom, question): (&str, Option<&str>)) -> Outcome {
    let pick = Pick::first(whom);
    let listener = game.find_person(me, &pick)?;
    if listener == me {
        refuse!("You know that already.");
    }
    if let Some(question) = question {
        game.may_talk(me, Carries::Room, question)?;
        let scene = Scene::of(me).target(listener).text(question).talk().style(Style::Tell);
        let is_about = command::after_word("about", question).is_some();
        let [to_me, to_listener] = if is_about && topics::has_any(&game.world, listener) {
            ["You ask $N $t.", "$n asks you $t."]
        } else {
            ["You ask $N, '$t'", "$n asks you, '$t'"]
        };
        scene.show_three(game, to_me, to_listener, "$n asks $N a question.");
    }
    match (game.world[listener].is_player(), question) {
        (true, Some(_)) => Ok(()),
        (true, None) => Err(Refusal::Usage),
        (false, Some(question)) if topics::has_any(&game.world, listener) => {
            topics::answer(game, me, listener, question)
        }
        (false, _) => talk(game, me, pick),
    }
}

fn must_have_channel(game: &Game, name: &str) -> Outcome<Channel> {
    let channel = Channel::new(name);
    if game.world.rules().channel(&channel).is_none() {
        refuse!("That is not a channel here. 'channels' lists those that there are.");
    }
    Ok(channel)
}

/// Another game's word for speaking on one of our channels.
pub fn speak(game: &mut Game, me: CharId, channel: &str, text: &str) -> Outcome {
    must_have_channel(game, channel)?;
    channels::speak(game, me, channel, Some(text))
}

/// The commands `nogossip` and the like, which turn a channel off or on.
pub fn mute(game: &mut Game, me: CharId, channel: &str, (): ()) -> Outcome {
    let channel = must_have_channel(game, channel)?;
    channels::switch(game, me, &channel, None)
}

/// `autoall`: turns on everything that a kill or a walk can do by itself.
pub fn autoall(game: &mut Game, me: CharId, on: Option<bool>) -> Outcome {
    use Switch::{Autoassist, Autodoor, Autoexits, Autogold, Autoloot, Autosac, Autosplit};
    for switch in [Autoexits, Autoloot, Autogold, Autosac, Autosplit, Autoassist, Autodoor] {
        preferences::switch(game, me, switch, Some(on.unwrap_or(true)))?;
    }
    Ok(())
}
