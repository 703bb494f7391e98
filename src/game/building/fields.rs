//! The lines typed in an editor: a field and its value, or one of the editor's own commands.

use super::edit::Edit;
use super::subject::{Subject, editor_command};
use super::{editable_zone, editor, rooms, shared_text};
use crate::area::Extra;
use crate::area::edit::{Draft, Section};
use crate::command::{self, text, word};
use crate::game::commands;
use crate::game::core::{Game, Outcome, audit_log, gates, text_editor};
use crate::game::engine::talk::socials;
use crate::rules::{Direction, Named, Rank};
use crate::text::words;
use crate::world::CharId;

/// ROM's words for our keys. The key `look` is typed only as `long`, so that a builder can still look at things.
const ALIASES: [(&str, &str); 12] = [
    ("desc", "description"),
    ("long", "look"),
    ("short", "name"),
    ("room", "flags"),
    ("act", "flags"),
    ("extra", "flags"),
    ("hitdice", "hp"),
    ("damdice", "damage"),
    ("cost", "value"),
    ("addaffect", "applies"),
    ("affect", "affects"),
    ("align", "alignment"),
];
/// With no words after them, these keys open the text editor.
const LONG_TEXT_KEYS: [&str; 6] = ["script", "description", "browser_description", "lore", "offer", "thanks"];
/// With no words after them, these keys are the game's commands of the same name, which a builder needs.
const COMMAND_KEYS: [&str; 5] = ["exits", "wear", "drink", "value", "affects"];
/// Only an admin may set these keys, since they decide who may do what, or reach beyond the area.
const ADMIN_KEYS: [&str; 8] =
    ["builders", "vnums", "imported", "plays_like", "start_room", "newcomer_room", "starter_kit", "class_kits"];

/// Where a text from the text editor is to go.
#[derive(Clone)]
enum LongText {
    Field { key: String },
    ExtraDescription { keywords: String },
}

/// The fields of a section, as a builder types them.
pub(super) fn names(section: Section) -> String {
    let names: Vec<&str> = section.keys().into_iter().map(|key| if key == "look" { "long" } else { key }).collect();
    names.join(", ")
}

fn key_for(verb: &str) -> &str {
    match ALIASES.iter().find(|(alias, _)| *alias == verb) {
        Some((_, key)) => key,
        None => verb,
    }
}

fn has_extras(section: Section) -> bool {
    section.keys().contains(&"extras")
}

/// Carries out a line. Returns `None` if it is for the game's ordinary commands.
pub(super) fn interpret(game: &mut Game, me: CharId, subject: Subject, line: &str) -> Option<Outcome> {
    let section = subject.section;
    // A finding shows its waiver as it is written in a file, and that form can be typed here too.
    let (verb, rest) = match line.strip_prefix("allow.") {
        Some(waiver) => ("allow", waiver),
        None => line.split_once(' ').unwrap_or((line, "")),
    };
    let verb = verb.to_lowercase().replace('-', "_");
    let rest = rest.trim();
    let key = key_for(&verb);

    // A direction on its own is left to move the builder.
    if section == Section::Room
        && !rest.is_empty()
        && let Some(&way) = Direction::ALL.iter().find(|way| key == way.name() || key == way.short())
    {
        return Some(rooms::edit_exit(game, me, subject.vnum, way, rest));
    }
    match key {
        "show" if rest.is_empty() => return Some(editor::show(game, me, subject)),
        "?" => return Some(list_fields(game, me, section)),
        "ed" if has_extras(section) => return Some(edit_extra(game, me, subject, rest)),
        "delete" if section != Section::Area => return Some(delete(game, me, subject, rest)),
        "shop" if section == Section::Mobile => return Some(open_shop(game, me, subject)),
        _ => {}
    }
    if verb == "look" {
        return None;
    }
    if !section.keys().contains(&key) {
        if is_game_command(game, me, &verb) {
            return None;
        }
        return Some(refuse_unknown(section, &verb));
    }
    if rest.is_empty() && COMMAND_KEYS.contains(&key) {
        return None;
    }
    Some(set_field(game, me, subject, key, rest))
}

fn is_game_command(game: &Game, me: CharId, verb: &str) -> bool {
    commands::resolve(game, game.world[me].rank(), verb).is_some()
        || !verb.starts_with(char::is_alphabetic)
        || socials::find(game, verb, true).is_some()
}

fn refuse_unknown(section: Section, verb: &str) -> Outcome {
    refuse!("'{}' is no command, and no field of a {section}. '?' lists the fields.", words::excerpt(verb))
}

fn list_fields(game: &mut Game, me: CharId, section: Section) -> Outcome {
    let fields = names(section);
    let ed = if has_extras(section) { "ed, " } else { "" };
    let topic = editor_command(section);
    game.reply(me, format!("Fields: {fields}.\nAlso: show, {ed}delete, undo, redo, done. See 'help {topic}'."))
}

fn set_field(game: &mut Game, me: CharId, subject: Subject, key: &str, value: &str) -> Outcome {
    let Subject { section, vnum } = subject;
    if ADMIN_KEYS.contains(&key) && game.world[me].rank() < Rank::Admin {
        refuse!("Only an admin can change '{key}'.");
    }
    if value.is_empty() && LONG_TEXT_KEYS.contains(&key) && section != Section::Shop {
        return open_text_editor(game, me, subject, LongText::Field { key: key.into() });
    }
    let mut edit = Edit::new(subject, format!("Set {key}."));
    let rules = game.world.atlas.rules.clone();
    edit.try_change(game, me, vnum, |draft| draft.set(section, vnum, &format!("{key} {value}"), &rules))?;
    edit.submit(game, me)
}

/// Goes from a mobile to its shop, which is made if it has none.
fn open_shop(game: &mut Game, me: CharId, keeper: Subject) -> Outcome {
    let creates = !Subject::new(Section::Shop, keeper.vnum).exists(&game.world.atlas);
    editor::open(game, me, Section::Shop, (creates, Some(keeper.vnum), None))
}

/// The builder must type the vnum too, so that nothing is deleted by accident.
fn delete(game: &mut Game, me: CharId, subject: Subject, typed: &str) -> Outcome {
    let Subject { section, vnum } = subject;
    if typed != vnum.to_string() {
        refuse!("To delete this {section}, type 'delete {vnum}'.");
    }
    let mut edit = Edit::new(subject, format!("Deleted {section} {vnum}."));
    edit.is_deletion = true;
    edit.change(game, me, vnum, |draft| draft.delete(section, vnum))?;
    edit.submit(game, me)
}

/// `ed`, for extra descriptions.
fn edit_extra(game: &mut Game, me: CharId, subject: Subject, typed: &str) -> Outcome {
    let Subject { section, vnum } = subject;
    // One keyword is enough to name an extra that has several.
    let in_full =
        |typed: &str| extra_called(game, subject, typed).map_or(typed.to_owned(), |extra| extra.keywords.clone());
    match command::parse((word, text), typed) {
        Ok(("add", keywords)) => {
            open_text_editor(game, me, subject, LongText::ExtraDescription { keywords: keywords.into() })
        }
        Ok(("edit", keywords)) => {
            let keywords = in_full(keywords);
            open_text_editor(game, me, subject, LongText::ExtraDescription { keywords })
        }
        Ok(("delete", keywords)) => {
            let keywords = &in_full(keywords);
            let mut edit = Edit::new(subject, "Set extras.");
            edit.try_change(game, me, vnum, |draft| draft.set_extra(section, vnum, keywords, None))?;
            edit.submit(game, me)
        }
        _ => refuse!("Type 'ed add KEYWORDS', 'ed edit KEYWORD' or 'ed delete KEYWORD'."),
    }
}

/// The extra description that has just those keywords, or else the first that has that one among its own.
fn extra_called<'a>(game: &'a Game, subject: Subject, typed: &str) -> Option<&'a Extra> {
    let atlas = &game.world.atlas;
    let extras = match subject.section {
        Section::Room => &atlas.rooms.get(&subject.vnum)?.extras,
        Section::Mobile => &atlas.mobiles.get(&subject.vnum)?.extras,
        _ => &atlas.objects.get(&subject.vnum)?.extras,
    };
    let has_it = |extra: &&Extra| extra.keywords.split_whitespace().any(|own| own.eq_ignore_ascii_case(typed));
    extras.iter().find(|extra| extra.keywords == typed).or_else(|| extras.iter().find(has_it))
}

fn open_text_editor(game: &mut Game, me: CharId, subject: Subject, target: LongText) -> Outcome {
    // A builder who may not change the area should hear so before typing the text.
    let file = editable_zone(game, me, subject.vnum)?.source.file.clone();
    let is_script = matches!(&target, LongText::Field { key } if key == "script");
    let kind = if is_script { text_editor::Kind::Script } else { text_editor::Kind::Prose };
    let source = target.clone();
    let read = move |game: &Game| long_text(game, &file, subject, &source).unwrap_or_default();
    shared_text::open(game, me, None, kind, read, move |game, text| set_long_text(game, me, subject, &target, text))
}

fn long_text(game: &Game, file: &str, subject: Subject, source: &LongText) -> Option<String> {
    match source {
        LongText::Field { key } => {
            Draft::parse(&game.workshop().text_of(file)?).ok()?.text_of(subject.section, subject.vnum, key).ok()
        }
        LongText::ExtraDescription { keywords } => {
            let extra = extra_called(game, subject, keywords).filter(|extra| extra.keywords == *keywords)?;
            Some(extra.text.source().into())
        }
    }
}

fn set_long_text(game: &mut Game, me: CharId, subject: Subject, target: &LongText, text: &str) -> Outcome {
    let Subject { section, vnum } = subject;
    let what = match target {
        LongText::Field { key } => key,
        LongText::ExtraDescription { .. } => "the extra description",
    };
    gates::must_not_be_frozen(game, me)?;
    // The command that opened the editor is in the log already, but a script is what it says.
    if what == "script" {
        audit_log::record(game, me, audit_log::Kind::Staff, format!("set the script of trigger {vnum} to:\n{text}"));
    }
    let mut edit = Edit::new(subject, format!("Set {what}."));
    edit.try_change(game, me, vnum, |draft| match target {
        LongText::Field { key } => draft.set_text(section, vnum, key, text),
        LongText::ExtraDescription { keywords } => draft.set_extra(section, vnum, keywords, Some(text)),
    })?;
    edit.submit(game, me)
}
