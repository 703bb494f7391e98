//! What players and their clients are shown of parties: `party` with no name, `parties`, `members` and the updates.

use super::payout::Payout;
use super::{Member, PartyId, active_party, share};
use crate::game::core::{CharacterTimer, Game, Outcome, Timer, pager, votes};
use crate::game::engine::things::describe::{describe, thing};
use crate::rules::{PlayerName, Span};
use crate::text::update::{self, Update};
use crate::text::{Style, Table, words};
use crate::world::{CharId, Switch};

/// The staff's list of all parties stops at this many.
const MAX_LISTED: usize = 300;
/// A client is sent the newest things of a pool, up to this many.
const MOST_ITEMS_SENT: usize = 100;

pub(super) fn state(game: &Game, viewer: CharId, id: PartyId) -> update::Party {
    let party = game.party(id);
    let world = &game.world;
    let pooled = world[id].pooled();
    let newest = &pooled[pooled.len().saturating_sub(MOST_ITEMS_SENT)..];
    update::Party {
        name: party.name.clone(),
        members: party.members.iter().map(|(name, member)| member_state(game, viewer, name, member)).collect(),
        xp: party.xp,
        gold: world[id].gold().0,
        items: newest.iter().map(|&item| thing(world, item)).collect(),
    }
}

fn member_state(game: &Game, viewer: CharId, name: &PlayerName, member: &Member) -> update::Member {
    let character = game.online_to(viewer, name).map(|id| &game.world[id]);
    update::Member {
        name: name.to_string(),
        level: game.level_of(name, member),
        hp: character.map(|character| [character.vitals.hp, character.max_vitals().hp]),
        mana: character.map(|character| [character.vitals.mana, character.max_vitals().mana]),
        given: member.contribution.given,
        received: member.contribution.received,
        healed: member.contribution.healed,
    }
}

/// Sends the player's client the state of their active party.
pub(super) fn send_state(game: &mut Game, me: CharId) {
    let state = active_party(game, me).map(|party| state(game, me, party));
    game.tell(me, Update::Party(state));
}

/// Has the party's state sent, once this event is over, to each member for whom it is the active one.
pub(super) fn send_to_members(game: &mut Game, party: PartyId) {
    game.parties_mut().changed.insert(party);
}

pub(super) fn send_changed(game: &mut Game) {
    while let Some(party) = game.parties_mut().changed.pop_first() {
        if !game.parties().exists(party) {
            continue;
        }
        for member in game.members_online(party) {
            if active_party(game, member) == Some(party) {
                send_state(game, member);
            }
        }
    }
}

/// Sends all that a client needs on logging in.
pub(super) fn send_all(game: &mut Game, me: CharId) {
    send_state(game, me);
    if game.is_subscribed(me)
        && let Ok(player) = game.player(me)
    {
        let name = player.name.clone();
        votes::send_state(game, &name);
        share::send_state(game, me);
    }
}

pub(super) fn schedule_health(game: &mut Game, me: CharId) {
    game.after(Span::seconds(1), Timer::Character(me, CharacterTimer::Party));
}

/// Sends the members' vitals. It repeats once a second, for as long as a party is active and the client takes updates.
pub fn send_health(game: &mut Game, me: CharId) {
    send_state(game, me);
    if game.is_subscribed(me) && active_party(game, me).is_some() {
        schedule_health(game, me);
    }
}

/// `group`, and `party` with no name: shows each of the player's parties in full.
pub fn group(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let own: Vec<PartyId> = game.parties().of(&game.player(me)?.name).collect();
    if own.is_empty() {
        refuse!("You are in no party. 'party NAME' founds one; 'help party' explains.");
    }
    for party in own {
        show_party(game, me, party)?;
    }
    Ok(())
}

/// Shows a member of staff one party in full, or a list of them all.
pub fn show_to_staff(game: &mut Game, me: CharId, name: Option<&str>) -> Outcome {
    if let Some(name) = name {
        let party = game.find_party(name)?;
        return show_party(game, me, party);
    }
    let gold = words::capitalised(&game.world.words().gold);
    let mut table = Table::new(&["Party", &game.world.words().xp, &gold, "Things", "Members"]);
    for (&id, party) in game.parties().all.iter().take(MAX_LISTED) {
        let pool = &game.world[id];
        table.row([
            party.name.clone(),
            party.xp.to_string(),
            pool.gold().to_string(),
            pool.pooled().len().to_string(),
            words::list(party.members.keys()),
        ]);
    }
    if table.is_empty() {
        refuse!("There are no parties.");
    }
    pager::page(game, me, vec![table.into()])
}

fn show_party(game: &mut Game, me: CharId, id: PartyId) -> Outcome {
    let party = state(game, me, id);
    let status = if active_party(game, me) == Some(id) {
        "active".into()
    } else if game.parties().includes(id, &game.player(me)?.name) {
        format!("'party {}' makes it active", party.name)
    } else {
        "you are no member".into()
    };
    let pool = &game.world[id];
    let loot = describe(&game.world, pool.pooled(), pool.gold(), "no loot");
    let is_paid_at_once = game.party(id).payout == Payout::Earned;
    let rule =
        if is_paid_at_once { format!("; {} is paid as it is earned", game.world.words().xp) } else { String::new() };
    game.tell(me, Style::Heading.on(party.name).and(format!(" ({status}{rule})")));
    game.tell(me, member_table(party.members, &words::capitalised(&game.world.words().mana)));
    game.reply(me, Style::Faint.on(format!("  Pooled: {} {}; {loot}.", party.xp, game.world.words().xp)))
}

fn member_table(members: Vec<update::Member>, mana: &str) -> Table {
    let mut table = Table::new(&["", "Member", "Level", "Health", mana, "Dealt", "Taken", "Healed"]);
    for member in members {
        let health = match member.hp {
            Some([hp, max_hp]) => format!("{hp}/{max_hp}"),
            None => "offline".into(),
        };
        table.row([
            String::new(),
            member.name,
            format!("{:>5}", member.level),
            health,
            member.mana.map(|[mana, max_mana]| format!("{mana}/{max_mana}")).unwrap_or_default(),
            format!("{:>5}", member.given),
            format!("{:>5}", member.received),
            format!("{:>6}", member.healed),
        ]);
    }
    table
}

/// Whether the viewer may know that `name` is in the party. Fellow members always may.
fn is_known_to(game: &Game, viewer: &PlayerName, party: PartyId, name: &PlayerName) -> bool {
    let is_hidden = match game.world.player_named(name) {
        Some(id) => game.world[id].wants(Switch::Hideparties),
        None => game.party(party).members[name].hidden,
    };
    !is_hidden || game.parties().includes(party, viewer)
}

/// `parties`: names the player's own parties, or another player's.
pub fn parties(game: &mut Game, me: CharId, whose: Option<&str>) -> Outcome {
    let viewer = &game.player(me)?.name;
    let name = match whose {
        Some(typed) => PlayerName::parse(typed).ok_or("That is not a player's name. Give it in full.")?,
        None => viewer.clone(),
    };
    let is_me = name == *viewer;
    let mut known = Vec::new();
    for party in game.parties().of(&name) {
        if is_known_to(game, viewer, party, &name) {
            let mark = if is_me && active_party(game, me) == Some(party) { " (active)" } else { "" };
            known.push(format!("{}{mark}", game.party(party).name));
        }
    }
    let known = words::list(known);
    let answer = if is_me && known.is_empty() {
        "You are in no party. 'party NAME' founds one.".into()
    } else if is_me {
        format!("You are in {known}.")
    } else if known.is_empty() {
        format!("{name} is in no party that you know of.")
    } else {
        format!("{name} is in {known}.")
    };
    game.reply(me, answer)
}

/// `members`: names the members of any party, and only counts those who are hidden.
pub fn members(game: &mut Game, me: CharId, party: Option<&str>) -> Outcome {
    let viewer = &game.player(me)?.name;
    let party = match party {
        Some(typed) => game.find_party(typed)?,
        None => game.own_party(me, None)?,
    };
    let mut names = Vec::new();
    let mut hidden: usize = 0;
    for name in game.party(party).members.keys() {
        if !is_known_to(game, viewer, party, name) {
            hidden += 1;
        } else if game.online_to(me, name).is_some() {
            names.push(name.to_string());
        } else {
            names.push(format!("{name} (offline)"));
        }
    }
    if hidden > 0 {
        names.push(words::count(hidden, "unnamed member"));
    }
    game.reply(me, format!("{} has {}.", game.party(party).name, words::list(names)))
}
