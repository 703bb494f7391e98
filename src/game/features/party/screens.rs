//! `party` with no name, `parties` and `members`.

use super::{Member, PartyId, active_party};
use crate::game::core::{Game, Outcome};
use crate::game::engine::things::describe::{describe, thing};
use crate::rules::PlayerName;
use crate::text::update::{self, Update};
use crate::text::{Style, Table, words};
use crate::world::{CharId, Switch};

fn state(game: &Game, id: PartyId) -> update::Party {
    let (party, world) = (game.party(id), &game.world);
    let member = |(name, member): (&PlayerName, &Member)| update::Member {
        name: name.to_string(),
        level: game.level_of(name, member),
        hp: game.online(name).map(|id| [world[id].vitals.hp, world[id].max_vitals().hp]),
        given: member.contribution.given,
        received: member.contribution.received,
        healed: member.contribution.healed,
    };
    update::Party {
        name: party.name.clone(),
        members: party.members.iter().map(member).collect(),
        xp: party.xp,
        gold: world[id].gold().0,
        items: world[id].pooled().iter().map(|&item| thing(world, item)).collect(),
    }
}

pub fn send_state(game: &mut Game, me: CharId) {
    game.tell(me, Update::Party(active_party(game, me).map(|party| state(game, party))));
}

/// All that a client needs on logging in.
pub(super) fn send_all(game: &mut Game, me: CharId) {
    send_state(game, me);
    if game.is_subscribed(me)
        && let Ok(player) = game.player(me)
    {
        super::vote::send_state(game, &player.name.clone());
    }
}

/// Once a second, for as long as a party is active and the client takes updates.
pub fn send_health(game: &mut Game, me: CharId) {
    let (world, party) = (&game.world, active_party(game, me).filter(|_| game.is_subscribed(me)));
    let member = |id: CharId| {
        let (character, now, most) = (&world[id], world[id].vitals, world[id].max_vitals());
        let to_next = crate::rules::progress::xp_for_level(character.level + 1)
            .saturating_sub(character.player().map_or(0, |player| player.xp));
        let figures = [
            ("hp", now.hp),
            ("mhp", most.hp),
            ("mn", now.mana),
            ("mmn", most.mana),
            ("mv", now.moves),
            ("mmv", most.moves),
            ("lvl", character.level),
        ];
        let more = [("tnl", to_next as i64), ("here", (character.room() == world[me].room()).into())];
        update::GroupMember {
            name: character.name().into(),
            info: figures.map(|(key, figure)| (key, i64::from(figure))).into_iter().chain(more).collect(),
        }
    };
    let group = party.map(|party| {
        let members: Vec<_> = game.members_online(party).into_iter().map(member).collect();
        update::Group {
            groupname: game.party(party).name.clone(),
            leader: String::new(),
            count: members.len(),
            members,
        }
    });
    game.tell(me, Update::Group(group));
    send_state(game, me);
    if party.is_some() {
        game.after(
            crate::rules::Span::seconds(1),
            crate::game::core::Timer::Character(me, crate::game::core::Personal::Group),
        );
    }
}

pub fn send_to_members(game: &mut Game, party: PartyId) {
    for member in game.members_online(party) {
        if active_party(game, member) == Some(party) {
            send_state(game, member);
        }
    }
}

pub fn group(game: &mut Game, me: CharId, (): ()) -> Outcome {
    overview(game, me)
}

pub fn overview(game: &mut Game, me: CharId) -> Outcome {
    let own: Vec<PartyId> = game.parties().of(&game.player(me)?.name).collect();
    if own.is_empty() {
        refuse!("You are in no party. 'party NAME' founds one; 'help party' explains.");
    }
    tabulate(game, me, own)
}

/// One party in full, or a list of them all.
pub fn for_staff(game: &mut Game, me: CharId, name: Option<&str>) -> Outcome {
    if let Some(name) = name {
        return tabulate(game, me, vec![game.find_party(name)?]);
    }
    let mut table = Table::new(&["Party", "XP", "Gold", "Things", "Members"]);
    for (&id, party) in game.parties().all.iter().take(300) {
        let (gold, things) = (game.world[id].gold(), game.world[id].pooled().len());
        table.row([
            party.name.clone(),
            party.xp.to_string(),
            gold.to_string(),
            things.to_string(),
            words::list(party.members.keys()),
        ]);
    }
    if table.is_empty() {
        refuse!("There are no parties.")
    } else {
        crate::game::core::pager::page(game, me, vec![table.into()])
    }
}

fn tabulate(game: &mut Game, me: CharId, parties: Vec<PartyId>) -> Outcome {
    for id in parties {
        let party = state(game, id);
        let activity = if active_party(game, me) == Some(id) {
            "active".into()
        } else if !game.parties().includes(id, &game.player(me)?.name) {
            "you are no member".into()
        } else {
            format!("'party {}' makes it active", party.name)
        };
        let mut table = Table::new(&["", "Member", "Level", "Health", "Dealt", "Taken", "Healed"]);
        for member in party.members {
            let health = member.hp.map_or("offline".into(), |[now, most]| format!("{now}/{most}"));
            let [level, given, received] =
                [member.level as u64, member.given, member.received].map(|number| format!("{number:>5}"));
            table.row([String::new(), member.name, level, health, given, received, format!("{:>6}", member.healed)]);
        }
        let loot = describe(&game.world, game.world[id].pooled(), game.world[id].gold(), "no loot");
        game.tell(me, Style::Heading.on(party.name).and(format!(" ({activity})")));
        game.tell(me, table);
        game.tell(me, Style::Faint.on(format!("  Pooled: {} XP; {loot}.", party.xp)));
    }
    Ok(())
}

/// Fellow members always know.
fn is_known_to(game: &Game, viewer: &PlayerName, party: PartyId, name: &PlayerName) -> bool {
    let hides = game
        .world
        .player_named(name)
        .map_or(game.party(party).members[name].hidden, |id| game.world[id].wants(Switch::Hideparties));
    !hides || game.parties().includes(party, viewer)
}

pub fn parties(game: &mut Game, me: CharId, whose: Option<&str>) -> Outcome {
    let viewer = &game.player(me)?.name;
    let name =
        whose.map_or(Some(viewer.clone()), PlayerName::parse).ok_or("That is not a player's name. Give it in full.")?;
    let label = |party| {
        let is_active = name == *viewer && active_party(game, me) == Some(party);
        format!("{}{}", game.party(party).name, if is_active { " (active)" } else { "" })
    };
    let known =
        words::list(game.parties().of(&name).filter(|&party| is_known_to(game, viewer, party, &name)).map(label));
    let answer = match (name == *viewer, known.is_empty()) {
        (true, true) => "You are in no party. 'party NAME' founds one.".into(),
        (true, false) => format!("You are in {known}."),
        (false, true) => format!("{name} is in no party that you know of."),
        (false, false) => format!("{name} is in {known}."),
    };
    game.reply(me, answer)
}

pub fn members(game: &mut Game, me: CharId, party: Option<&str>) -> Outcome {
    let (viewer, party) =
        (&game.player(me)?.name, party.map_or_else(|| game.own_party(me, None), |name| game.find_party(name))?);
    let (known, hidden): (Vec<_>, Vec<_>) =
        game.party(party).members.keys().partition(|name| is_known_to(game, viewer, party, name));
    let mut names: Vec<String> = known
        .iter()
        .map(|name| format!("{name}{}", if game.online(name).is_some() { "" } else { " (offline)" }))
        .collect();
    if !hidden.is_empty() {
        names.push(words::count(hidden.len(), "unnamed member"));
    }
    game.reply(me, format!("{} has {}.", game.party(party).name, words::list(names)))
}
