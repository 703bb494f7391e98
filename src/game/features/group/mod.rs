//! Quick groups: players who travel together, and are paid at each kill. A group owns nothing, and is not saved.

mod clients;
pub mod coins;
pub mod commands;

use std::collections::BTreeMap;

pub use clients::send_health;

use crate::game::core::feature::{StateKind, Verdict, ensure};
use crate::game::core::pointing::{Likelihood, Offers, Subject};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening};
use crate::text::Style;
use crate::text::page::Action;
use crate::world::CharId;

const MAX_MEMBERS: usize = 20;

pub const FEATURE: Feature = Feature {
    name: "groups",
    states: &[StateKind::of::<Groups>()],
    hears: Some(hear),
    answers: Answers { group_of: Some(members_with), offer_actions: Some(offer), ..Answers::NONE },
    audit: Some(audit),
    ..Feature::NONE
};

/// All the groups. Each has two members or more.
#[derive(Default)]
struct Groups {
    /// The members of each leader's group, starting with the leader.
    members: BTreeMap<CharId, Vec<CharId>>,
    /// The leader of each who is in a group.
    leaders: BTreeMap<CharId, CharId>,
}

fn offer(game: &Game, me: CharId, subject: Subject, offers: &mut Offers) {
    let Some(other) = subject.other_player(&game.world, me) else { return };
    let name = game.world[other].name();
    let group = game.group_of(me);
    if group.contains(&other) {
        offers.add(Likelihood::Rare, || Action::new("Leave the group", "ungroup"));
    } else if game.world[other].leader == Some(me) && subject == Subject::Person(other) {
        offers.add(Likelihood::Rare, || Action::new("Add to your group", format!("group {name}")));
    }
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Leaving(who) => leave(game, who),
        Happening::Unfollowed { who, leader } if is_led_with(game, who, leader) => leave(game, who),
        Happening::CoinsLooted { who, amount } => coins::split_loot(game, who, amount),
        Happening::StateSent(me) => clients::keep_informed(game, me),
        _ => {}
    }
}

fn members_with(game: &Game, id: CharId) -> &[CharId] {
    let groups = game.states.get::<Groups>();
    groups.leaders.get(&id).map_or(&[], |leader| &groups.members[leader])
}

/// Whether the two are in one group, which the first does not lead.
fn is_led_with(game: &Game, id: CharId, other: CharId) -> bool {
    members_with(game, id)
        .split_first()
        .is_some_and(|(&leader, others)| leader != id && (leader == other || others.contains(&other)))
}

fn tell_all(game: &mut Game, members: Vec<CharId>, news: &str) {
    game.tell_each(members, Style::Exits.on(format!("[group] {news}")));
}

/// Puts a player who is in no group into the leader's, which it founds if need be.
pub fn enrol(game: &mut Game, leader: CharId, member: CharId) {
    let groups = game.states.get_mut::<Groups>();
    groups.members.entry(leader).or_insert(vec![leader]).push(member);
    groups.leaders.insert(leader, leader);
    groups.leaders.insert(member, leader);
}

/// Takes a player out of their group. The next in line leads what is left, unless they would be alone.
pub fn leave(game: &mut Game, me: CharId) {
    let groups = game.states.get_mut::<Groups>();
    let Some(&leader) = groups.leaders.get(&me) else { return };
    let mut left = groups.members.remove(&leader).unwrap_or_default();
    for member in &left {
        groups.leaders.remove(member);
    }
    left.retain(|&member| member != me);
    for &member in &left[1..] {
        enrol(game, left[0], member);
    }

    let mut news = format!("{} has left the group.", game.world[me].name());
    if left.len() == 1 {
        news += " You are on your own.";
    } else if leader == me {
        news += &format!(" {} leads it now.", game.world[left[0]].name());
    }
    tell_all(game, vec![me], "You leave the group.");
    tell_all(game, left, &news);
}

fn audit(game: &Game) -> Verdict {
    let groups = game.states.get::<Groups>();
    let listed: usize = groups.members.values().map(Vec::len).sum();
    ensure(listed == groups.leaders.len(), "the index of leaders is out of date")?;
    for (leader, members) in &groups.members {
        ensure(members.len() >= 2 && members[0] == *leader, "a group lacks a leader or a follower")?;
        for member in members {
            ensure(game.world.character(*member).is_some(), "a member has left the game")?;
            ensure(groups.leaders.get(member) == Some(leader), "a member is filed under another leader")?;
        }
    }
    Ok(())
}
