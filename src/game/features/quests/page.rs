//! Quests on the page: what a giver offers, the tracker and the window.

use super::commands::{describe_reward, on_offer};
use super::{active_quests, given_by, is_worth_talking_to, may_take};
use crate::area::Quest;
use crate::game::core::numbering::Mark;
use crate::game::core::pointing::{Likelihood, Offers, Subject, person_handle};
use crate::game::core::{Game, Outcome};
use crate::game::engine::movement::routes;
use crate::text::page::{Action, Row, Sheet, Task, WindowName};
use crate::text::update::Update;
use crate::text::words::single_spaced;
use crate::world::CharId;

pub(super) fn offer(game: &Game, me: CharId, subject: Subject, offers: &mut Offers) {
    let Some(mobile) = subject.mobile(&game.world) else { return };
    if !is_worth_talking_to(game, me, mobile) {
        return;
    }
    offers.add(Likelihood::Pressing, || Action::new("Talk", format!("talk {}", person_handle(mobile))));
    for quest in given_by(&game.world, mobile).filter(|quest| may_take(game, me, quest).is_ok()) {
        offers.add(Likelihood::Likely, || on_quest(format!("Accept: {}", quest.name), "accept", quest));
    }
}

fn on_quest(label: impl Into<String>, verb: &str, quest: &Quest) -> Action {
    Action::new(label, format!("quest {verb} {}", Mark::of(quest.vnum).number()))
}

pub(super) fn send_tracker(game: &mut Game, me: CharId) {
    let mut tasks = Vec::new();
    for active in active_quests(&game.world, me) {
        tasks.push(Task { quest: active.quest.name.clone(), step: active.task(&game.world.atlas) });
    }
    game.tell(me, Update::Tasks(tasks));
}

pub(super) fn sheet(game: &mut Game, me: CharId) -> Outcome<Sheet> {
    let atlas = &game.world.atlas;
    let mut sheet = Sheet::new(WindowName::Quests, "Quests");
    sheet.actions.push(Action::reading("What next?", "hint"));
    sheet.actions.push(Action::reading("Walk there", routes::verb(&game.world)));
    sheet.actions.push(Action::reading("Finished", "quest history"));

    let mut under_way = Vec::new();
    for active in active_quests(&game.world, me) {
        let quest = &active.quest;
        let mut row = Row::new(quest.vnum, &quest.name);
        row.note = format!("step {} of {}", active.step_index + 1, quest.steps.len());
        row.detail = format!("{}\n{}", active.task(atlas), describe_reward(atlas, quest));
        row.actions.push(Action { is_read: true, ..on_quest("Read again", "show", quest) });
        row.actions.push(on_quest("Give up", "abandon", quest).warning(format!("Give up '{}'?", quest.name)));
        under_way.push(row);
    }
    sheet.list("Under way", under_way, "You are on no quest. Talk to someone who is marked 'quest'.");

    let mut offered = Vec::new();
    for quest in on_offer(game, me) {
        let mut row = Row::new(quest.vnum, &quest.name);
        row.detail = format!("{}\n{}", single_spaced(&quest.offer.plain()), describe_reward(atlas, &quest));
        row.actions.push(on_quest("Accept", "accept", &quest));
        offered.push(row);
    }
    sheet.list("Offered here", offered, "Nobody here has a quest for you.");
    Ok(sheet)
}
