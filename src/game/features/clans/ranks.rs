//! Ranks within a clan, and what each may do.

use std::collections::{BTreeMap, BTreeSet};

use super::{Clan, Seat, membership};
use crate::game::core::{Game, Outcome, saving};
use crate::rules::{Named, PlayerName, named};
use crate::text::{Style, Table, words};
use crate::world::CharId;

named! {
    /// A member's standing. This is a scale, lowest first, so ranks are compared by order.
    pub enum ClanRank as "rank in a clan" { Recruit, Member, Officer, Leader }
}

named! {
    /// Something that a rank may be allowed to do. The leader may do them all.
    pub enum Right as "right" { Invite, Expel, Promote, Withdraw, Get, Post, Remove }
}

impl Right {
    fn meaning(self) -> &'static str {
        match self {
            Right::Invite => "invite players",
            Right::Expel => "expel those of a lower rank",
            Right::Promote => "promote and demote those of a lower rank",
            Right::Withdraw => "withdraw from the treasury",
            Right::Get => "get things from the store",
            Right::Post => "post on the board",
            Right::Remove => "remove others' posts",
        }
    }
}

pub(super) fn first_rights() -> BTreeMap<ClanRank, BTreeSet<Right>> {
    BTreeMap::from([
        (ClanRank::Recruit, BTreeSet::from([Right::Post])),
        (ClanRank::Member, BTreeSet::from([Right::Post, Right::Get])),
        (ClanRank::Officer, Right::ALL.iter().copied().collect()),
    ])
}

impl Clan {
    fn allows(&self, rank: ClanRank, right: Right) -> bool {
        rank == ClanRank::Leader || self.rights.get(&rank).is_some_and(|rights| rights.contains(&right))
    }
}

impl Seat {
    pub(super) fn must_have(&self, game: &Game, right: Right) -> Outcome {
        if !game.clan(self.clan).allows(self.rank, right) {
            refuse!(
                "As {} you may not {}. 'clan ranks' shows who may.",
                words::with_article(self.rank),
                right.meaning()
            );
        }
        Ok(())
    }

    pub(super) fn must_lead(&self, game: &Game) -> Outcome {
        match game.clan(self.clan).leader() {
            Some(leader) if *leader != self.name => refuse!("Only {leader}, who leads the clan, can do that."),
            _ => Ok(()),
        }
    }

    /// Finds another member who is of a lower rank, and returns their name and their rank.
    pub(super) fn one_below(&self, game: &Game, typed: &str) -> Outcome<(PlayerName, ClanRank)> {
        let name = membership::find_member(game, self.clan, typed)?;
        let rank = game.clan(self.clan).members[&name].rank;
        if name == self.name {
            refuse!("You cannot do that to yourself.");
        }
        if rank >= self.rank {
            refuse!("{name} is not below you in the clan.");
        }
        Ok((name, rank))
    }
}

pub(super) fn promote(game: &mut Game, me: CharId, typed: &str, wanted: Option<ClanRank>) -> Outcome {
    let seat = game.seat(me)?;
    seat.must_have(game, Right::Promote)?;
    let (name, rank) = seat.one_below(game, typed)?;
    let next = wanted.unwrap_or(ClanRank::ALL[rank as usize + 1]);
    if next <= rank {
        refuse!("{name} is {} already.", words::with_article(rank));
    }
    if next == ClanRank::Leader && seat.rank == ClanRank::Leader {
        refuse!("A clan has one leader. 'clan leader {name}' hands the lead over.");
    }
    if next >= seat.rank {
        refuse!("You can promote only to ranks below your own.");
    }
    set_rank(game, me, &seat, &name, next)
}

pub(super) fn demote(game: &mut Game, me: CharId, typed: &str, wanted: Option<ClanRank>) -> Outcome {
    let seat = game.seat(me)?;
    seat.must_have(game, Right::Promote)?;
    let (name, rank) = seat.one_below(game, typed)?;
    let Some(below) = (rank as usize).checked_sub(1) else {
        refuse!("{name} has the lowest rank already. 'clan expel {name}' puts them out.");
    };
    let next = wanted.unwrap_or(ClanRank::ALL[below]);
    if next >= rank {
        refuse!("{name} is only {}.", words::with_article(rank));
    }
    set_rank(game, me, &seat, &name, next)
}

fn set_rank(game: &mut Game, me: CharId, seat: &Seat, name: &PlayerName, rank: ClanRank) -> Outcome {
    if let Some(member) = game.member_mut(name) {
        member.rank = rank;
    }
    let rank = words::with_article(rank);
    game.tell_now_or_later(name, game.clan_news(seat.clan, &format!("You are now {rank}.")));
    saving::confirm(game, me, format!("{name} is now {rank}."));
    Ok(())
}

pub(super) fn set_right(game: &mut Game, me: CharId, rank: ClanRank, right: Right, is_allowed: bool) -> Outcome {
    let seat = game.seat(me)?;
    seat.must_lead(game)?;
    if rank == ClanRank::Leader {
        refuse!("The leader always has every right.");
    }
    let rights = game.clan_mut(seat.clan).rights.entry(rank).or_default();
    if is_allowed {
        rights.insert(right);
    } else {
        rights.remove(&right);
    }
    let may = if is_allowed { "may now" } else { "may no longer" };
    saving::confirm(game, me, words::capitalised(&format!("{rank}s {may} {}.", right.meaning())));
    Ok(())
}

pub(super) fn show(game: &mut Game, me: CharId) -> Outcome {
    let clan = game.clan(game.seat(me)?.clan);
    let mut table = Table::new(&["Right", "To", "Who has it"]);
    for &right in Right::ALL {
        let ranks = ClanRank::ALL.iter().rev().filter(|&&rank| clan.allows(rank, right));
        table.row([right.to_string(), right.meaning().into(), words::list(ranks)]);
    }
    game.tell(me, table);
    game.reply(
        me,
        Style::Faint.on("The leader changes these with 'clan allow RANK RIGHT' and 'clan forbid RANK RIGHT'."),
    )
}
