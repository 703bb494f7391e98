//! `bug`, `typo` and `idea`, and the staff's `reports`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::sequence::preceded;

use super::{Post, pin, posts_on};
use crate::command::{Parse, keyword, named, number, text};
use crate::game::core::writing::{self, Writing};
use crate::game::core::{Game, Happening, Outcome, audit_log, pager, reach, saving, wiznet};
use crate::rules::{Named, named};
use crate::text::{Style, Table};
use crate::world::CharId;

const REPORTS: &str = "reports";
const MOST_OPEN: usize = 2000;
const MOST_BY_ONE_PLAYER: usize = 50;

named! {
    pub enum Report as "kind of report" { Bug, Typo, Idea }
}

pub fn file(game: &mut Game, me: CharId, kind: Report, text: &str) -> Outcome {
    let report = Writing { subject: kind.to_string(), ..writing::sign(game, me, "", text)? };
    let own = posts_on(game, REPORTS).filter(|post| post.writing.author == report.author).count();
    if own >= MOST_BY_ONE_PLAYER || posts_on(game, REPORTS).count() >= MOST_OPEN {
        refuse!("There are too many open reports to take another. Tell the staff, or try again later.");
    }
    let number = pin(game, me, REPORTS, report);
    wiznet::notify(game, &format!("{} has filed report {number} ({kind}).", game.world[me].name()));
    saving::confirm(game, me, format!("Thank you. That is report {number}, noted with the room that you are in."));
    Ok(())
}

pub enum ReportsCommand<'a> {
    List(Option<Report>),
    Close(u64, Option<&'a str>),
}

pub fn grammar(input: &str) -> Parse<'_, ReportsCommand<'_>> {
    let close = preceded(keyword("close"), cut((number, opt(text))))
        .map(|(number, answer)| ReportsCommand::Close(number, answer));
    alt((close, opt(named).map(ReportsCommand::List))).parse(input)
}

pub fn reports(game: &mut Game, me: CharId, command: ReportsCommand) -> Outcome {
    match command {
        ReportsCommand::List(kind) => {
            let mut table = Table::new(&["No.", "Kind", "From", "Room", "Report"]);
            for Post { number, room, writing, .. } in
                posts_on(game, REPORTS).filter(|post| kind.is_none_or(|kind| kind.name() == post.writing.subject))
            {
                table.row([
                    format!("{number:>3}"),
                    writing.subject.clone(),
                    writing.author.to_string(),
                    room.to_string(),
                    writing.text.clone(),
                ]);
            }
            if table.is_empty() {
                refuse!("There are no open reports{}.", if kind.is_some() { " of that kind" } else { "" });
            }
            pager::page(
                game,
                me,
                vec![
                    table.into(),
                    Style::Faint
                        .on("'reports close NUMBER' closes one. Words after it are mailed to its author.")
                        .into(),
                ],
            )
        }
        ReportsCommand::Close(number, answer) => {
            let post =
                posts_on(game, REPORTS).find(|post| post.number == number).ok_or("No open report has that number.")?;
            let Writing { author, subject, text, .. } = post.writing.clone();
            let reply = answer
                .map(|answer| {
                    writing::sign(game, me, &format!("Your {subject} report"), &format!("> {text}\n{answer}"))
                })
                .transpose()?;
            game.remove_record::<Post>(number);
            audit_log::record(
                game,
                me,
                audit_log::Kind::Report,
                format!("closed {author}'s {subject} {number}: {text}"),
            );
            saving::confirm(game, me, format!("Report {number} is closed."));
            let Some(writing) = reply else { return Ok(()) };
            reach::with_named(game, me, author, move |game, reader| {
                let reader = reader.ok_or("Its author has gone, so your answer was not sent.")?;
                game.tell(reader, Style::Notice.on("The staff have answered your report. Type 'mail read'."));
                game.announce(Happening::WrittenTo { reader, writing: &writing });
                Ok(())
            })
        }
    }
}
