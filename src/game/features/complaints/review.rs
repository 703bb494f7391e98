//! `complaints`, by which the staff read complaints and close them.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::sequence::preceded;

use super::Complaint;
use crate::command::{Parse, keyword, number, text};
use crate::game::core::{Game, Outcome, audit_log, pager, saving};
use crate::rules::{PlayerName, WallTime};
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

/// The forms of `complaints`.
pub enum ComplaintsCommand<'a> {
    List,
    Read(u64),
    Close { number: u64, answer: Option<&'a str> },
}

pub fn grammar(input: &str) -> Parse<'_, ComplaintsCommand<'_>> {
    let close = preceded(keyword("close"), cut((number, opt(text))))
        .map(|(number, answer)| ComplaintsCommand::Close { number, answer });
    let read = opt(preceded(opt(keyword("read")), number));
    alt((close, read.map(|number| number.map_or(ComplaintsCommand::List, ComplaintsCommand::Read)))).parse(input)
}

pub fn complaints(game: &mut Game, me: CharId, command: ComplaintsCommand) -> Outcome {
    match command {
        ComplaintsCommand::List => list(game, me),
        ComplaintsCommand::Read(number) => read(game, me, number),
        ComplaintsCommand::Close { number, answer } => close(game, me, number, answer.unwrap_or("")),
    }
}

fn readable(game: &Game, me: CharId) -> impl Iterator<Item = (&u64, &Complaint)> {
    game.records::<Complaint>().iter().filter(move |(_, complaint)| complaint.may_be_read_by(game, me))
}

fn open(game: &Game, me: CharId) -> impl Iterator<Item = (&u64, &Complaint)> {
    readable(game, me).filter(|(_, complaint)| complaint.closed.is_none())
}

pub fn tell_of_open(game: &mut Game, me: CharId) {
    let count = if game.world[me].rank().is_staff() { open(game, me).count() } else { 0 };
    if count > 0 {
        let complaints = words::count(count, "open complaint");
        game.tell(me, Style::Notice.on(format!("You have {complaints} to read. Type 'complaints'.")));
    }
}

fn list(game: &mut Game, me: CharId) -> Outcome {
    let mut table = Table::new(&["No.", "When (UTC)", "From", "About", "Reason"]);
    for (number, Complaint { at, by, about, reason, .. }) in open(game, me) {
        table.row([format!("{number:>3}"), at.to_string(), by.label(), about.label(), words::excerpt(reason)]);
    }
    if table.is_empty() {
        refuse!("There are no open complaints.");
    }
    let footer = Style::Faint.on("'complaints NUMBER' shows one, with the game's record.");
    pager::page(game, me, vec![table.into(), footer.into()])
}

fn find(game: &Game, me: CharId, number: u64) -> Outcome<&Complaint> {
    match game.records::<Complaint>().get(&number) {
        Some(complaint) if complaint.may_be_read_by(game, me) => Ok(complaint),
        _ => refuse!("There is no complaint {number}. 'complaints' lists those that are open."),
    }
}

fn read(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let Complaint { at, room, by, about, reason, record, closed } = find(game, me, number)?;
    let closing = closed.as_ref().map_or(String::new(), |(closer, answer)| format!("by {closer}. {answer}"));
    let facts = [("When", format!("{at} UTC, in room {room}")), ("Reason", reason.clone()), ("Closed", closing)];
    let heading = format!("Complaint {number}: {} about {}", by.label(), about.label());
    let mut outputs: Vec<Output> = vec![Style::Heading.on(heading).into(), Table::of_facts(facts).into(), "".into()];
    let mut table = Table::new(&["When (UTC)", &format!("The game's record, as {} saw it", by.name)]);
    for remark in record {
        table.row([remark.at.to_string(), remark.text.clone()]);
    }
    if closed.is_some() {
        outputs.push("The game's record went when it was closed.".into());
    } else {
        outputs.push(if table.is_empty() {
            "The game has no record of anything between them.".into()
        } else {
            table.into()
        });
        let next = format!(
            "See 'dossier {}'. 'complaints close {number} [ANSWER]' closes it, and wipes the record.",
            about.name
        );
        outputs.push(Style::Faint.on(next).into());
    }
    pager::page(game, me, outputs)
}

fn close(game: &mut Game, me: CharId, number: u64, answer: &str) -> Outcome {
    let closer = game.name_of(me)?;
    let complaint = find(game, me, number)?.clone();
    if complaint.closed.is_some() {
        refuse!("Complaint {number} is closed already.");
    }
    if !complaint.by.is_deleted {
        let news = format!("The staff have dealt with your complaint about {}. {answer}", complaint.about.name);
        game.tell_now_or_later(&complaint.by.name, Style::Notice.on(news.trim_end()));
    }
    let entry = format!("closed complaint {number}");
    audit_log::record(game, me, audit_log::Kind::Report, entry);
    game.put_record(number, Complaint { record: Vec::new(), closed: Some((closer, answer.into())), ..complaint });
    saving::confirm(game, me, format!("Complaint {number} is closed."));
    Ok(())
}

/// The complaints by or about a player that this reader may see: when each was made, by whom, and what it says.
pub fn concerning(game: &Game, me: CharId, name: &PlayerName) -> Vec<(WallTime, String, String)> {
    let theirs = readable(game, me).filter(|(_, complaint)| complaint.about.is(name) || complaint.by.is(name));
    let summary = |(number, Complaint { at, by, about, reason, closed, .. }): (&u64, &Complaint)| {
        let state = if closed.is_some() { "closed" } else { "open" };
        (*at, by.label(), format!("complaint {number} about {} ({state}): {}", about.label(), words::excerpt(reason)))
    };
    theirs.map(summary).collect()
}
