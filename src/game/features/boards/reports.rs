//! `bug`, `typo` and `idea`, and the staff's `reports`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::sequence::preceded;

use super::{Post, REPORTS, add_post, posts_on};
use crate::command::{Parse, keyword, named, number, text};
use crate::game::core::writing::{self, Writing};
use crate::game::core::{Game, Happening, Outcome, audit_log, pager, reach, saving, wiznet};
use crate::rules::{Named, named};
use crate::text::{Style, Table};
use crate::world::CharId;

const MAX_OPEN: usize = 2000;
const MAX_OPEN_PER_PLAYER: usize = 50;
/// The list stops once it has this many bytes of reports. Closing some brings the next into view.
const MOST_LISTED_BYTES: usize = 128 * 1024;

named! {
    /// The kinds of report that a player can file.
    pub enum Report as "kind of report" { Bug, Typo, Idea }
}

/// Files a report, as a post whose subject is its kind.
pub fn file(game: &mut Game, me: CharId, kind: Report, text: &str) -> Outcome {
    // It is signed with no subject, which even a silenced player may do.
    let mut report = writing::sign(game, me, "", text)?;
    report.subject = kind.to_string();
    let player = game.player(me)?;
    let own = posts_on(game, REPORTS).filter(|post| post.is_by(player)).count();
    if own >= MAX_OPEN_PER_PLAYER || posts_on(game, REPORTS).count() >= MAX_OPEN {
        refuse!("There are too many open reports to take another. Tell the staff, or try again later.");
    }
    let number = add_post(game, me, REPORTS, report);
    wiznet::notify(game, &format!("{} has filed report {number} ({kind}).", game.world[me].name()));
    saving::confirm(game, me, format!("Thank you. That is report {number}, noted with the room that you are in."));
    Ok(())
}

/// The forms of `reports`.
pub enum ReportsCommand<'a> {
    /// Lists the open reports of one kind, or else all of them.
    List(Option<Report>),
    Close {
        number: u64,
        answer: Option<&'a str>,
    },
}

pub fn grammar(input: &str) -> Parse<'_, ReportsCommand<'_>> {
    let close = preceded(keyword("close"), cut((number, opt(text))))
        .map(|(number, answer)| ReportsCommand::Close { number, answer });
    let list = opt(named).map(ReportsCommand::List);
    alt((close, list)).parse(input)
}

pub fn reports(game: &mut Game, me: CharId, command: ReportsCommand) -> Outcome {
    match command {
        ReportsCommand::List(kind) => list(game, me, kind),
        ReportsCommand::Close { number, answer } => close(game, me, number, answer),
    }
}

fn list(game: &mut Game, me: CharId, kind: Option<Report>) -> Outcome {
    let is_wanted = |post: &&Post| kind.is_none_or(|kind| kind.name() == post.writing.subject);
    let mut table = Table::new(&["No.", "Kind", "From", "Room", "Report"]);
    let mut bytes = 0;
    let mut unlisted = 0;
    for Post { number, room, writing, .. } in posts_on(game, REPORTS).filter(is_wanted) {
        bytes += writing.text.len();
        if bytes > MOST_LISTED_BYTES {
            unlisted += 1;
            continue;
        }
        table.row([
            format!("{number:>3}"),
            writing.subject.clone(),
            writing.author.to_string(),
            room.to_string(),
            writing.text.clone(),
        ]);
    }
    if table.is_empty() {
        let which = if kind.is_some() { " of that kind" } else { "" };
        refuse!("There are no open reports{which}.");
    }
    let rest = if unlisted > 0 { format!("{unlisted} more wait behind these. ") } else { String::new() };
    let footer = Style::Faint.on(rest + "'reports close NUMBER' closes one. Words after it are mailed to its author.");
    pager::page(game, me, vec![table.into(), footer.into()])
}

/// Removes a report, and mails the answer, if there is one, to its author.
fn close(game: &mut Game, me: CharId, number: u64, answer: Option<&str>) -> Outcome {
    let post = posts_on(game, REPORTS).find(|post| post.number == number).ok_or("No open report has that number.")?;
    let post = post.clone();
    let Writing { author, subject: kind, text, .. } = post.writing.clone();
    // The letter is signed first, so that the report stays open if that is refused.
    let letter = match answer {
        Some(answer) => Some(writing::sign(game, me, &format!("Your {kind} report"), &format!("> {text}\n{answer}"))?),
        None => None,
    };
    game.remove_record::<Post>(number);
    audit_log::record(game, me, audit_log::Kind::Report, format!("closed {author}'s {kind} {number}: {text}"));
    saving::confirm(game, me, format!("Report {number} is closed."));
    match letter {
        Some(letter) => mail_answer(game, me, post, letter),
        None => Ok(()),
    }
}

fn mail_answer(game: &mut Game, me: CharId, report: Post, letter: Writing) -> Outcome {
    reach::with_named(game, me, report.writing.author.clone(), move |game, reader| {
        let reader = reader.filter(|&id| game.player(id).is_ok_and(|player| report.is_by(player)));
        let reader = reader.ok_or("Its author has gone, so your answer was not sent.")?;
        game.tell(reader, Style::Notice.on("The staff have answered your report. Type 'mail read'."));
        game.announce(Happening::WrittenTo { reader, writing: &letter });
        Ok(())
    })
}
