//! `quest` and `talk`.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::{
    ActiveQuest, active_quests, bestow, deliver, given_by, look_around, may_take, meet, narrate, set_progress,
    tell_task,
};
use crate::area::{Cue, Goal, Quest};
use crate::command::{Parse, Pick, end, keyword, text};
use crate::game::core::{Game, Happening, Outcome, Scene, Thing, pager, sight};
use crate::rules::{Gold, Vnum};
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

const MAX_UNDER_WAY: usize = 20;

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

/// Those of the givers here that the player could take.
fn on_offer(game: &Game, me: CharId) -> Vec<Arc<Quest>> {
    let mut quests = of_givers_here(game, me);
    quests.retain(|quest| may_take(&game.world, me, quest).is_ok());
    quests
}

fn of_givers_here(game: &Game, me: CharId) -> Vec<Arc<Quest>> {
    let givers = game.world.room_of(me).people().iter().filter(|&&id| sight::sees(&game.world, me, id));
    let mut quests: Vec<_> = givers.flat_map(|&giver| given_by(&game.world, giver)).cloned().collect();
    quests.sort_by_key(|quest| quest.vnum);
    quests.dedup_by_key(|quest| quest.vnum);
    quests
}

/// By its number in the list, by words of its name, or as the only one.
fn choose(quests: &[Arc<Quest>], typed: Option<&str>) -> Option<Arc<Quest>> {
    match (typed, quests) {
        (None, [only]) => Some(only),
        (None, _) => None,
        (Some(typed), _) => match typed.parse::<usize>() {
            Ok(number) => quests.get(number.wrapping_sub(1)),
            Err(_) => quests.iter().find(|quest| Pick::first(typed).matches(&quest.name, "")),
        },
    }
    .cloned()
}

pub fn quest(game: &mut Game, me: CharId, command: QuestCommand) -> Outcome {
    let under_way: Vec<Arc<Quest>> = active_quests(&game.world, me).into_iter().map(|active| active.quest).collect();
    let own = |typed| choose(&under_way, typed).ok_or("Name one of your quests, by its number in 'quest'.");
    match command {
        QuestCommand::Log => log(game, me),
        QuestCommand::List => offer(game, me, |_| true).then_some(()).ok_or("Nobody here has a quest for you.".into()),
        QuestCommand::Accept(typed) => accept(game, me, typed),
        QuestCommand::History => {
            let finished = game.data::<super::QuestLog>(me)?.0.iter().filter(|(_, state)| state.was_finished);
            match words::list(finished.filter_map(|(vnum, _)| Some(&game.world.atlas.quests.get(vnum)?.name))) {
                names if names.is_empty() => game.reply(me, "You have finished no quests yet."),
                names => game.reply(me, format!("You have finished: {names}.")),
            }
        }
        QuestCommand::Show(typed) => {
            let quest = own(Some(typed))?;
            game.tell(me, Style::Heading.on(&quest.name));
            narrate(game, me, &quest.offer);
            active_quests(&game.world, me)
                .iter()
                .filter(|active| active.quest.vnum == quest.vnum)
                .for_each(|active| tell_task(game, me, active));
            Ok(())
        }
        QuestCommand::Abandon(typed) => {
            let quest = own(typed)?;
            set_progress(game, me, quest.vnum, None);
            game.reply(me, format!("You give up '{}'. You can take it on again.", quest.name))
        }
    }
}

fn log(game: &mut Game, me: CharId) -> Outcome {
    let mut table = Table::new(&["No.", "Quest", "Next"]);
    for (index, active) in active_quests(&game.world, me).iter().enumerate() {
        table.row([format!("{:>3}", index + 1), active.quest.name.clone(), active.task(&game.world.atlas)]);
    }
    if table.is_empty() {
        game.tell(me, "You are on no quest. Those marked (quest) have one for you: 'talk' to them.");
        return crate::game::features::quests::hint::hint(game, me, ());
    }
    pager::page(
        game,
        me,
        vec![table.into(), Style::Faint.on("'hint' tells the way. 'quest NUMBER' repeats what you were asked.").into()],
    )
}

/// Returns whether there were any.
fn offer(game: &mut Game, me: CharId, is_wanted: impl Fn(&Quest) -> bool) -> bool {
    let quests = on_offer(game, me);
    for (index, quest) in quests.iter().enumerate().filter(|(_, quest)| is_wanted(quest)) {
        let items = quest.items.iter().filter_map(|vnum| Some(game.world.atlas.objects.get(vnum)?.name.clone()));
        let sums = [(quest.xp, format!("{} XP", quest.xp)), (quest.gold.0, quest.gold.coins())];
        let reward = words::list(sums.into_iter().filter(|&(sum, _)| sum > 0).map(|(_, words)| words).chain(items));
        let reward = if reward.is_empty() { reward } else { format!("Reward: {reward}. ") };
        let number = if quests.len() > 1 { format!(" {}", index + 1) } else { String::new() };
        game.tell(me, Style::Heading.on(format!("\n{}", quest.name)));
        game.tell(me, Output::Prose(quest.offer.styled(Style::Speech)));
        game.tell(me, Style::Notice.on(format!("{reward}Type 'quest accept{number}'.")));
    }
    quests.iter().any(|quest| is_wanted(quest))
}

fn accept(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let offered = on_offer(game, me);
    let quest = match choose(&offered, typed).or_else(|| choose(&of_givers_here(game, me), typed)) {
        Some(quest) => quest,
        None if offered.is_empty() => refuse!("Nobody here has a quest for you."),
        None => refuse!("Say which, as in 'quest accept 1'. 'quest list' shows them."),
    };
    take_on(game, me, quest)
}

pub fn take_on(game: &mut Game, me: CharId, quest: Arc<Quest>) -> Outcome {
    game.player(me)?;
    may_take(&game.world, me, &quest)?;
    if active_quests(&game.world, me).len() >= MAX_UNDER_WAY {
        refuse!("You can be on {MAX_UNDER_WAY} quests at once. Finish one, or 'quest abandon' it.");
    }
    game.tell(me, format!("You take on '{}'. 'quest' shows your quests.", quest.name));
    let lacks = |vnum: &Vnum| game.world[me].belongings().all(|item| game.world[item].vnum() != Some(*vnum));
    let handed: Vec<Vnum> = quest.gives.iter().copied().filter(lacks).collect();
    bestow(game, me, Gold::NONE, &handed);
    set_progress(game, me, quest.vnum, Some((0, 0)));
    tell_task(game, me, &ActiveQuest { quest, index: 0, done: 0 });
    look_around(game, me);
    Ok(())
}

pub fn talk(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let other = game.find_person(me, &pick)?;
    let Some(proto) = game.world[other].mobile().map(|mobile| mobile.proto.clone()) else {
        refuse!("To talk to a player, use 'say' or 'tell'.")
    };
    if game.world[other].fighting.is_some() {
        refuse!("{} is busy fighting.", proto.name);
    }
    Scene::of(me).target(other).tell_room(game, "$n talks with $N.");
    let mut has_answered = meet(game, me, |_, goal| goal == Goal::Talk(proto.vnum));
    for item in game.world[me].carried().to_vec() {
        has_answered |= deliver(game, me, item, other)?;
    }
    has_answered |= offer(game, me, |quest| quest.giver == Some(proto.vnum));
    game.announce(Happening::TalkedTo { who: me, mobile: other });
    if has_answered || game.is_scripted(Thing::Person(other), Cue::Talk) {
        return Ok(());
    }
    let awaited: Vec<ActiveQuest> =
        active_quests(&game.world, me).into_iter().filter(|active| active.quest.giver == Some(proto.vnum)).collect();
    if !proto.says.is_empty() {
        let line = &proto.says[rand::Rng::random_range(&mut game.random, 0..proto.says.len())];
        Scene::of(other).text(line).style(Style::Speech).tell(game, me, "$n says, '$t'");
    } else if awaited.is_empty() {
        Scene::of(other).tell(game, me, "$n has nothing to say to you.");
    }
    awaited.iter().for_each(|active| tell_task(game, me, active));
    Ok(())
}
