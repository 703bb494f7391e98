//! `replay` and `history`. What they show is kept from whoever snoops, who was not there when it was said.

use super::aimed::{Aimed, Kind};
use super::{channels, overheard};
use crate::command;
use crate::game::core::talk::{Forum, Remark};
use crate::game::core::{Game, Outcome};
use crate::rules::{Channel, WallTime};
use crate::text::{Style, Table, words};
use crate::world::CharId;

/// Missed tells are shown however old they are.
const MOST_TELLS_SHOWN: usize = 20;
const TELLS: &str = "tells";

/// `replay`: the latest tells, or with a channel's name its history.
pub fn replay(game: &mut Game, me: CharId, channel: Option<&str>) -> Outcome {
    match channel {
        Some(_) => history(game, me, channel),
        None => replay_tells(game, me),
    }
}

fn replay_tells(game: &mut Game, me: CharId) -> Outcome {
    let name = game.name_of(me)?;
    let lines = game.personal(&name).map_or(&[][..], |Aimed(lines)| lines);
    let is_tell = |kind| matches!(kind, Kind::Tell | Kind::MissedTell | Kind::SentTell);
    let tells: Vec<_> = lines.iter().filter(|line| is_tell(line.kind)).collect();
    if tells.is_empty() {
        refuse!("You have had no tells lately. 'history CHANNEL' shows what was said on a channel.");
    }
    let first_shown = tells.len().saturating_sub(MOST_TELLS_SHOWN);
    let mut table = Table::new(&[]);
    for (index, line) in tells.iter().enumerate() {
        let is_missed = line.kind == Kind::MissedTell;
        if is_missed || index >= first_shown {
            let mark = if is_missed { "(new) " } else { "" };
            let text = Style::Notice.on(mark).and(Style::Tell.on(&line.remark.text));
            table.row([Style::Faint.on(age(game.wall, &line.remark)), text]);
        }
    }
    let had_missed = tells.iter().any(|line| line.kind == Kind::MissedTell);
    game.tell_in_private(me, table);
    if had_missed {
        let Aimed(lines) = game.personal_mut(&name);
        for line in lines.iter_mut().filter(|line| line.kind == Kind::MissedTell) {
            line.kind = Kind::Tell;
        }
    }
    Ok(())
}

fn age(now: WallTime, remark: &Remark) -> String {
    format!("{} ago", now.span_since(remark.at))
}

pub(super) fn tell_of_missed(game: &mut Game, me: CharId) {
    let Ok(player) = game.player(me) else { return };
    let missed = game.personal::<Aimed>(&player.name).map_or(0, |aimed| aimed.missed().count());
    if missed > 0 {
        let tells = words::count(missed, "tell");
        game.tell(me, Style::Notice.on(format!("{tells} came while you were away. Type 'replay'.")));
    }
}

/// `history`: the latest lines of a channel.
pub fn history(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let name = game.name_of(me)?;
    let rules = game.world.atlas.rules.clone();
    let public = rules.channels.iter().filter(|channel| channel.name != Channel::AUCTION);
    let mut forums: Vec<Forum> = public.map(|channel| Forum::Channel(channel.name.as_str())).collect();
    forums.extend([Forum::Group, Forum::Party, Forum::Clan]);
    if game.world[me].rank().is_staff() {
        forums.push(Forum::Staff);
    }
    let mut names: Vec<&str> = forums.iter().map(|forum| forum.name()).collect();
    names.push(TELLS);
    let Some(typed) = typed else {
        return game.reply(me, format!("Type 'history' and one of these: {}.", words::alternatives(names)));
    };
    let chosen = command::choose("channel", typed, &names)?;
    let Some(&forum) = forums.iter().find(|forum| forum.name() == chosen) else { return replay_tells(game, me) };
    let remarks = match channels::log_for(game, me, forum) {
        Some(log) => channels::read(game, me, &log),
        None => overheard::on(game, &name, chosen),
    };
    if remarks.is_empty() {
        refuse!("Nothing has been said on the {chosen} channel lately, that you could hear.");
    }
    let mut table = Table::new(&[]);
    for remark in &remarks[remarks.len().saturating_sub(channels::MOST_LINES)..] {
        table.row([Style::Faint.on(age(game.wall, remark)), Style::Channel.on(&remark.text)]);
    }
    game.tell_in_private(me, table);
    Ok(())
}
