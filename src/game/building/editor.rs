//! Opening and closing the editors, which work in ROM's manner: while one is open its field names are verbs, and other
//! commands still work.

use nom::Parser;
use nom::combinator::opt;

use super::feedback::{self, Detail};
use super::subject::{Subject, editor_command};
use super::{Workshop, create, editable_zone, fields, reload, vnum_here, walking};
use crate::area::edit::{Draft, Section};
use crate::command::{Parse, keyword, text, vnum};
use crate::game::core::{Game, Outcome, Refusal, Scene, pager};
use crate::game::engine::movement::walk;
use crate::rules::Vnum;
use crate::text::{Output, Style};
use crate::world::CharId;

/// What a builder has open. The room editor works on whatever room they are in.
fn current_subject(game: &Game, me: CharId) -> Option<Subject> {
    let mut subject = *game.workshop().editors.get(&me)?;
    if !game.world[me].rank().is_staff() {
        return None;
    }
    if subject.section == Section::Room {
        subject.vnum = vnum_here(game, me);
    }
    Some(subject)
}

/// What comes before the prompt while an editor is open.
pub fn prompt_mark(game: &Game, me: CharId) -> Option<String> {
    let Subject { section, vnum } = current_subject(game, me)?;
    Some(format!("[{} {vnum}] ", editor_command(section)))
}

/// Reads whether `create` was typed, a vnum, and the rest of the line.
pub fn grammar(input: &str) -> Parse<'_, (bool, Option<Vnum>, Option<&str>)> {
    let creates = opt(keyword("create")).map(|create| create.is_some());
    (creates, opt(vnum), opt(text)).parse(input)
}

/// `redit`, `medit` and the others. With a field after it, the command makes that one change and opens nothing.
pub fn open(
    game: &mut Game,
    me: CharId,
    section: Section,
    (creates, vnum, rest): (bool, Option<Vnum>, Option<&str>),
) -> Outcome {
    if creates {
        return match section {
            Section::Area => create::area(game, me, vnum, rest),
            _ => create::entry(game, me, section, vnum),
        };
    }
    let subject = find_subject(game, me, section, vnum)?;
    let Some(line) = rest else {
        enter(game, me, subject);
        return show(game, me, subject);
    };
    match fields::interpret(game, me, subject, line) {
        Some(outcome) => outcome,
        None => refuse!("A {section} has these fields: {}.", fields::names(section)),
    }
}

/// Finds what the builder means, if it exists and is theirs to edit. Only a room or an area can go without a vnum.
fn find_subject(game: &Game, me: CharId, section: Section, typed: Option<Vnum>) -> Outcome<Subject> {
    let vnum = match (typed, section) {
        (Some(vnum), _) => vnum,
        (None, Section::Room | Section::Area) => vnum_here(game, me),
        (None, _) => return Err(Refusal::Usage),
    };
    let zone = editable_zone(game, me, vnum)?;
    let vnum = if section == Section::Area { *zone.vnums.start() } else { vnum };
    let subject = Subject::new(section, vnum);
    if !subject.exists(&game.world.atlas) {
        refuse!("There is no {section} {vnum}. '{} create {vnum}' makes it.", editor_command(section));
    }
    Ok(subject)
}

pub(super) fn enter(game: &mut Game, me: CharId, subject: Subject) {
    let editors = &mut game.states.get_mut::<Workshop>().editors;
    // Nothing else closes the editors of those who have left the game.
    editors.retain(|&id, _| game.world.character(id).is_some());
    editors.insert(me, subject);
    if subject.section == Section::Room {
        go_to(game, me, subject.vnum);
    }
    let hint = "Type a field and its value. '?' lists the fields, 'show' the values; 'done' saves.";
    game.tell(me, Style::Faint.on(hint));
}

pub(super) fn go_to(game: &mut Game, me: CharId, vnum: Vnum) {
    let Some(room) = game.world.room_id(vnum) else { return };
    if room != game.world[me].room() {
        walk::relocate(game, me, room, Scene::of(me), ["$n vanishes.", "$n appears out of nowhere."]);
    }
}

/// Shows the subject as its file has it, and what the checks have found about it.
pub(super) fn show(game: &mut Game, me: CharId, subject: Subject) -> Outcome {
    let zone = editable_zone(game, me, subject.vnum)?;
    let mut draft = Draft::parse(&game.workshop().texts[&zone.source.file])?;
    let mut outputs: Vec<Output> = vec![draft.show(subject.section, subject.vnum)?.into()];
    outputs.extend(feedback::about(game, subject, Detail::Full));
    pager::page(game, me, outputs)
}

/// Offers a typed line to `buildwalk`, and to the builder's open editor. Returns `None` if it is for neither.
pub fn takes(game: &mut Game, me: CharId, line: &str) -> Option<Outcome> {
    if let Some(outcome) = walking::takes(game, me, line) {
        return Some(outcome);
    }
    let subject = current_subject(game, me)?;
    let line = line.trim();
    if line.eq_ignore_ascii_case("done") {
        return Some(close(game, me));
    }
    fields::interpret(game, me, subject, line)
}

fn close(game: &mut Game, me: CharId) -> Outcome {
    game.workshop_mut().editors.remove(&me);
    game.tell(me, "You close the editor.");
    if reload::unsaved_files(game, me).is_empty() {
        return Ok(());
    }
    reload::save(game, me, None)
}
