//! `quest` and `talk`.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;
use rand::Rng;

use super::{QuestLog, active_quests, find_active, given_by, hint, may_take, narrate, progress, tell_task};
use crate::area::{Atlas, Cue, Goal, MobileProto, Quest};
use crate::command::{Parse, Pick, end, keyword, text};
use crate::game::core::numbering::{self, List, Mark};
use crate::game::core::{Game, Happening, Outcome, Scene, Thing, pager, sight};
use crate::game::engine::combat::experience;
use crate::game::engine::exchange::payouts;
use crate::rules::Gold;
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

const MAX_UNDER_WAY: usize = 20;

/// The forms of `quest`.
#[derive(Clone)]
pub enum QuestCommand<'a> {
    Log,
    List,
    History,
    Accept(Option<&'a str>),
    Abandon(Option<&'a str>),
    Show(&'a str),
}

pub fn grammar(input: &str) -> Parse<'_, QuestCommand<'_>> {
    alt((
        value(QuestCommand::Log, (opt(alt((keyword("log"), keyword("progress")))), end)),
        value(QuestCommand::List, keyword("list")),
        value(QuestCommand::History, keyword("history")),
        preceded(alt((keyword("accept"), keyword("join"))), opt(text)).map(QuestCommand::Accept),
        preceded(alt((keyword("abandon"), keyword("leave"))), opt(text)).map(QuestCommand::Abandon),
        preceded(opt(keyword("show")), text).map(QuestCommand::Show),
    ))
    .parse(input)
}

pub fn quest(game: &mut Game, me: CharId, command: QuestCommand) -> Outcome {
    match command {
        QuestCommand::Log => log(game, me),
        QuestCommand::List => list(game, me),
        QuestCommand::History => history(game, me),
        QuestCommand::Accept(typed) => accept(game, me, typed),
        QuestCommand::Abandon(typed) => abandon(game, me, typed),
        QuestCommand::Show(typed) => show(game, me, typed),
    }
}

/// The quests of the givers whom the player can see here.
fn given_here(game: &Game, me: CharId) -> Vec<Arc<Quest>> {
    let mut quests = Vec::new();
    for &giver in game.world.room_of(me).people() {
        if sight::sees(&game.world, me, giver) {
            quests.extend(given_by(&game.world, giver).cloned());
        }
    }
    quests.sort_by_key(|quest| quest.vnum);
    quests.dedup_by_key(|quest| quest.vnum);
    quests
}

/// The quests that are given here, and that the player could take.
pub(super) fn on_offer(game: &Game, me: CharId) -> Vec<Arc<Quest>> {
    let mut quests = given_here(game, me);
    quests.retain(|quest| may_take(game, me, quest).is_ok());
    quests
}

fn marks(quests: &[Arc<Quest>]) -> Vec<Mark> {
    quests.iter().map(|quest| Mark::of(quest.vnum)).collect()
}

/// Picks a quest by its number in the list, by words of its name, or as the only one.
fn choose(game: &mut Game, me: CharId, list: List, quests: &[Arc<Quest>], typed: Option<&str>) -> Option<Arc<Quest>> {
    let Some(typed) = typed else {
        return if let [only] = quests { Some(only.clone()) } else { None };
    };
    if let Ok(number) = typed.parse() {
        let index = numbering::find_own(game, me, list, number, &marks(quests))?;
        return Some(quests[index].clone());
    }
    let pick = Pick::first(typed);
    pick.choose_best(quests.iter(), |quest| pick.fit(&quest.name, &quest.name)).pop().cloned()
}

/// Picks one of the quests that the player has under way.
fn choose_own(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome<Arc<Quest>> {
    let under_way: Vec<Arc<Quest>> = active_quests(&game.world, me).into_iter().map(|active| active.quest).collect();
    match choose(game, me, List::Quests, &under_way, typed) {
        Some(quest) => Ok(quest),
        None => refuse!("Name one of your quests, by its number in 'quest'."),
    }
}

fn log(game: &mut Game, me: CharId) -> Outcome {
    let mut table = Table::new(&["No.", "Quest", "Next"]);
    let under_way = active_quests(&game.world, me);
    numbering::remember(game, me, List::Quests, under_way.iter().map(|active| Mark::of(active.quest.vnum)).collect());
    for (index, active) in under_way.iter().enumerate() {
        table.row([format!("{:>3}", index + 1), active.quest.name.clone(), active.task(&game.world.atlas)]);
    }
    if table.is_empty() {
        game.tell(me, "You are on no quest. Those marked (quest) have one for you: 'talk' to them.");
        return hint::hint(game, me, ());
    }
    let footer = Style::Faint.on("'hint' tells the way. 'quest NUMBER' repeats what you were asked.");
    pager::page(game, me, vec![table.into(), footer.into()])
}

fn list(game: &mut Game, me: CharId) -> Outcome {
    let has_shown_any = show_offers(game, me, |_| true);
    if !has_shown_any {
        refuse!("Nobody here has a quest for you.");
    }
    Ok(())
}

fn history(game: &mut Game, me: CharId) -> Outcome {
    let QuestLog(log) = game.data(me)?;
    let finished = log.iter().filter(|(_, state)| state.was_finished);
    let quests = finished.filter_map(|(vnum, _)| game.world.atlas.quests.get(vnum));
    let names = words::list(quests.map(|quest| &quest.name));
    if names.is_empty() {
        return game.reply(me, "You have finished no quests yet.");
    }
    game.reply(me, format!("You have finished: {names}."))
}

fn show(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let quest = choose_own(game, me, Some(typed))?;
    game.tell(me, Style::Heading.on(&quest.name));
    narrate(game, me, &quest.offer);
    if let Some(active) = find_active(&game.world, me, quest.vnum) {
        tell_task(game, me, &active);
    }
    Ok(())
}

fn abandon(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let quest = choose_own(game, me, typed)?;
    progress::abandon(game, me, quest.vnum);
    game.reply(me, format!("You give up '{}'. You can take it on again.", quest.name))
}

/// Shows the wanted ones of the quests on offer, numbered among them all. Returns whether there were any.
fn show_offers(game: &mut Game, me: CharId, is_wanted: impl Fn(&Quest) -> bool) -> bool {
    let quests = on_offer(game, me);
    numbering::remember(game, me, List::Offers, marks(&quests));
    let mut has_shown_any = false;
    for (index, quest) in quests.iter().enumerate() {
        if !is_wanted(quest) {
            continue;
        }
        let reward = describe_reward(&game.world.atlas, quest);
        let number = if quests.len() > 1 { format!(" {}", index + 1) } else { String::new() };
        let mark = if quest.daily { " (daily)" } else { "" };
        game.tell(me, Style::Heading.on(format!("\n{}{mark}", quest.name)));
        game.tell(me, Output::Prose(quest.offer.styled(Style::Speech)));
        game.tell(me, Style::Notice.on(format!("{reward}Type 'quest accept{number}'.")));
        has_shown_any = true;
    }
    has_shown_any
}

/// A sentence with a space after it, or nothing if the quest has no reward.
pub(super) fn describe_reward(atlas: &Atlas, quest: &Quest) -> String {
    let mut parts = Vec::new();
    if quest.xp > 0 {
        parts.push(format!("{} {}", quest.xp, atlas.rules.words.xp));
    }
    if quest.gold > Gold::NONE {
        parts.push(atlas.rules.words.sum(quest.gold));
    }
    for vnum in &quest.items {
        if let Some(proto) = atlas.objects.get(vnum) {
            parts.push(proto.name.clone());
        }
    }
    let reward = words::list(parts);
    if reward.is_empty() { String::new() } else { format!("Reward: {reward}. ") }
}

fn accept(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let offered = on_offer(game, me);
    // A quest that the player cannot take is looked for too, so that they are told why not.
    let all = given_here(game, me);
    let chosen =
        choose(game, me, List::Offers, &offered, typed).or_else(|| choose(game, me, List::Offers, &all, typed));
    match chosen {
        Some(quest) => start_quest(game, me, quest),
        None if offered.is_empty() => refuse!("Nobody here has a quest for you."),
        None => refuse!("Say which, as in 'quest accept 1'. 'quest list' shows them."),
    }
}

/// Starts a quest for the player, if they may take it.
pub fn start_quest(game: &mut Game, me: CharId, quest: Arc<Quest>) -> Outcome {
    payouts::must_have_room(game, &game.player(me)?.name)?;
    may_take(game, me, &quest)?;
    if (quest.repeatable || quest.daily) && experience::earned_level(game, me) > *quest.levels.end() {
        refuse!("That quest is for levels up to {}, and what you have pooled takes you past that.", quest.levels.end());
    }
    if active_quests(&game.world, me).len() >= MAX_UNDER_WAY {
        refuse!("You can be on {MAX_UNDER_WAY} quests at once. Finish one, or 'quest abandon' it.");
    }
    game.tell(me, format!("You take on '{}'. 'quest' shows your quests.", quest.name));
    progress::start(game, me, quest);
    Ok(())
}

/// `talk`: meets the goals that wait on a mobile, hands it what it is to get, and hears its offers.
pub fn talk(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let other = game.find_person(me, &pick)?;
    let Some(mobile) = game.world[other].mobile() else { refuse!("To talk to a player, use 'say' or 'tell'.") };
    let proto = mobile.proto.clone();
    if game.world[other].fighting.is_some() {
        refuse!("{} is busy fighting.", proto.name);
    }
    Scene::of(me).target(other).tell_room(game, "$n talks with $N.");
    let mut has_answered = progress::advance_where(game, me, |_, goal| goal == Goal::Talk(proto.vnum));
    for item in game.world[me].carried().to_vec() {
        // The script of an earlier item may have done away with this one.
        if game.world[me].carried().contains(&item) {
            has_answered |= progress::deliver(game, me, item, other)?;
        }
    }
    has_answered |= show_offers(game, me, |quest| quest.giver == Some(proto.vnum));
    game.announce(Happening::TalkedTo { who: me, mobile: other });
    has_answered |= proto.offers_a_service() && proto.says.is_empty();
    if !has_answered && !game.is_scripted(Thing::Person(other), Cue::Talk) {
        small_talk(game, me, other, &proto);
    }
    Ok(())
}

/// A mobile with nothing new to tell says one of its lines, and repeats what it has asked of the player.
fn small_talk(game: &mut Game, me: CharId, mobile: CharId, proto: &MobileProto) {
    let mut its_quests = active_quests(&game.world, me);
    its_quests.retain(|active| active.quest.giver == Some(proto.vnum));
    if !proto.says.is_empty() {
        let line = &proto.says[game.random.random_range(0..proto.says.len())];
        Scene::of(mobile).text(line).style(Style::Speech).tell(game, me, "$n says, '$t'");
    } else if its_quests.is_empty() && proto.topics.is_empty() {
        Scene::of(mobile).tell(game, me, "$n has nothing to say to you.");
    }
    for active in &its_quests {
        tell_task(game, me, active);
    }
}
