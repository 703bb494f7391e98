//! The editors, in ROM's manner: while one is open its field names are verbs, and other commands still work.

use nom::Parser;
use nom::combinator::opt;

use super::{Edit, Subject, draft_of, own_zone, reload, rooms};
use crate::area::edit::{Draft, Section};
use crate::area::{self, Atlas, Finding, Loaded, Severity, Source, write};
use crate::command::{self, Parse, text, vnum, word};
use crate::game::commands;
use crate::game::core::{Game, Outcome, Refusal, Scene, pager, text_editor};
use crate::game::engine::movement::walk;
use crate::game::engine::talk::socials;
use crate::rules::{Direction, Named, Rank, Vnum};
use crate::text::{Output, Style, words};
use crate::world::CharId;

/// ROM's words for our keys. `look` is only `long`, so that a builder can still look at things.
const ALIASES: &str = "desc=description long=look short=name room=flags act=flags extra=flags hitdice=hp damdice=damage \
    cost=value addaffect=applies affect=affects align=alignment";
/// Without words after them, these open the text editor.
const PROSE: [&str; 4] = ["script", "description", "offer", "thanks"];
/// They decide who may do what, or reach beyond the area.
const FOR_ADMINS: [&str; 5] = ["builders", "vnums", "imported", "start_room", "starter_kit"];

fn verb_of(section: Section) -> String {
    format!("{}edit", &section.name()[..if section == Section::Trigger { 4 } else { 1 }])
}

fn source_of(atlas: &Atlas, (section, vnum): Subject) -> Option<&Source> {
    match section {
        Section::Room => atlas.rooms.get(&vnum).map(|room| &room.source),
        Section::Mobile => atlas.mobiles.get(&vnum).map(|mobile| &mobile.source),
        Section::Object => atlas.objects.get(&vnum).map(|object| &object.source),
        Section::Quest => atlas.quests.get(&vnum).map(|quest| &quest.source),
        Section::Trigger => atlas.triggers.get(&vnum).map(|trigger| &trigger.source),
        Section::Shop => atlas.shops.iter().find(|shop| shop.keeper == Some(vnum)).map(|shop| &shop.source),
        Section::Area => atlas.zones.iter().find(|zone| zone.vnums.contains(&vnum)).map(|zone| &zone.source),
    }
}

/// The room editor works on whatever room its builder is in.
fn open_subject(game: &Game, me: CharId) -> Option<Subject> {
    let &(section, vnum) = game.workshop().editors.get(&me).filter(|_| game.world[me].rank().is_staff())?;
    Some((section, if section == Section::Room { game.world.room_of(me).proto.vnum } else { vnum }))
}

pub fn prompt_mark(game: &Game, me: CharId) -> Option<String> {
    open_subject(game, me).map(|(section, vnum)| format!("[{} {vnum}] ", verb_of(section)))
}

pub fn grammar(input: &str) -> Parse<'_, (bool, Option<Vnum>, Option<&str>)> {
    (opt(command::keyword("create")).map(|create| create.is_some()), opt(vnum), opt(text)).parse(input)
}

/// With a field after it, it makes that one change and opens nothing.
pub fn open(
    game: &mut Game,
    me: CharId,
    section: Section,
    (creates, vnum, rest): (bool, Option<Vnum>, Option<&str>),
) -> Outcome {
    if creates {
        return if section == Section::Area {
            create_area(game, me, vnum, rest)
        } else {
            create(game, me, section, vnum)
        };
    }
    let here = Some(game.world.room_of(me).proto.vnum).filter(|_| matches!(section, Section::Room | Section::Area));
    let vnum = vnum.or(here).ok_or(Refusal::Usage)?;
    let lowest = *own_zone(game, me, vnum)?.vnums.start();
    let subject = (section, if section == Section::Area { lowest } else { vnum });
    if source_of(&game.world.atlas, subject).is_none() {
        refuse!("There is no {section} {0}. '{1} create {0}' makes it.", subject.1, verb_of(section));
    } else if let Some(line) = rest {
        return field(game, me, subject, line)
            .unwrap_or_else(|| refuse!("A {section} has these fields: {}.", fields(section)));
    }
    enter(game, me, subject);
    show(game, me, subject)
}

fn enter(game: &mut Game, me: CharId, (section, vnum): Subject) {
    game.states.get_mut::<super::Workshop>().editors.retain(|&id, _| game.world.character(id).is_some());
    game.workshop_mut().editors.insert(me, (section, vnum));
    if section == Section::Room {
        go_to(game, me, vnum);
    }
    game.tell(
        me,
        Style::Faint.on("Type a field and its value. '?' lists the fields, 'show' the values; 'done' saves."),
    );
}

fn go_to(game: &mut Game, me: CharId, vnum: Vnum) {
    if let Some(room) = game.world.room_id(vnum).filter(|&room| room != game.world[me].room()) {
        walk::relocate(game, me, room, Scene::of(me), ["$n vanishes.", "$n appears out of nowhere."]);
    }
}

/// The lowest of the area that the builder stands in.
pub fn free_vnum(game: &Game, me: CharId, section: Section) -> Outcome<Vnum> {
    let zone = own_zone(game, me, game.world.room_of(me).proto.vnum)?;
    let free = (zone.vnums.start().0..=zone.vnums.end().0)
        .map(Vnum)
        .find(|&vnum| source_of(&game.world.atlas, (section, vnum)).is_none());
    free.ok_or_else(|| {
        format!("{} has no {section} vnum left. An admin can widen it with 'aedit vnums'.", zone.name).into()
    })
}

fn create(game: &mut Game, me: CharId, section: Section, vnum: Option<Vnum>) -> Outcome {
    if section == Section::Shop && vnum.is_none() {
        refuse!("Name its keeper, as in 'sedit create 3001'.");
    }
    let vnum = vnum.map_or_else(|| free_vnum(game, me, section), Ok)?;
    if source_of(&game.world.atlas, (section, vnum)).is_some() {
        refuse!("There is a {section} {vnum} already. '{} {vnum}' edits it.", verb_of(section));
    }
    let (room, people) = (game.world.room_of(me).proto.vnum, game.world.room_of(me).people());
    let giver = people.iter().find_map(|&id| game.world[id].vnum());
    let edit = Edit { opens_editor: true, ..Edit::about((section, vnum), format!("Made {section} {vnum}.")) };
    let make = |draft: &mut Draft| {
        match (section, giver) {
            (Section::Quest, None) => return Err("Stand beside the mobile that is to give the quest.".into()),
            (Section::Quest, Some(giver)) => draft.add(
                "quest",
                &format!(
                    "vnum = {vnum}\nname = \"A Quest\"\ngiver = {giver}\noffer = \"\"\nsteps = [{{ visit = {room} }}]"
                ),
            ),
            _ => draft.create(section, vnum),
        }
        Ok(())
    };
    edit.change(game, me, vnum, make)?.submit(game, me)
}

fn create_area(game: &mut Game, me: CharId, lowest: Option<Vnum>, name: Option<&str>) -> Outcome {
    let (atlas, name) = (&game.world.atlas, name.filter(|name| !write::slug(name).is_empty()).ok_or(Refusal::Usage)?);
    if game.world[me].rank() < Rank::Admin {
        refuse!("Only an admin can start an area. Ask one to make it and give it to you.");
    }
    let folder =
        game.workshop().folder.as_ref().ok_or("The game has no folder of native areas. 'mudlark init' makes one.")?;
    let file = folder.join(write::slug(name) + ".toml").to_string_lossy().into();
    let lowest = lowest.or(atlas.free_vnums()).ok_or("No hundred vnums are free.")?;
    let highest = Vnum(lowest.0.saturating_add(99));
    if let Some(zone) = atlas
        .zones
        .iter()
        .find(|zone| zone.source.file == file || (*zone.vnums.start() <= highest && *zone.vnums.end() >= lowest))
    {
        refuse!("{} has that name or those vnums already.", zone.name);
    }
    let mut draft = Draft::new_area(name, [lowest, highest]);
    draft.create(Section::Room, lowest);
    let edit =
        Edit::about((Section::Area, lowest), format!("Made {name}, with vnums {lowest} to {highest} and one room."));
    Edit { files: vec![(file, None, draft.text().into())], opens_editor: true, leads_to: Some(lowest), ..edit }
        .submit(game, me)
}

/// `None` if the line is not for an open editor.
pub fn takes(game: &mut Game, me: CharId, line: &str) -> Option<Outcome> {
    let subject = open_subject(game, me)?;
    if !line.trim().eq_ignore_ascii_case("done") {
        return field(game, me, subject, line.trim());
    }
    game.workshop_mut().editors.remove(&me);
    game.tell(me, "You close the editor.");
    Some(if reload::unsaved_files(game, me).is_empty() { Ok(()) } else { reload::save(game, me, None) })
}

fn fields(section: Section) -> String {
    section.keys().into_iter().map(|key| if key == "look" { "long" } else { key }).collect::<Vec<_>>().join(", ")
}

fn field(game: &mut Game, me: CharId, subject @ (section, vnum): Subject, line: &str) -> Option<Outcome> {
    let (verb, rest) = line.split_once(' ').map_or((line, ""), |(verb, rest)| (verb, rest.trim()));
    let verb = verb.to_lowercase().replace('-', "_");
    let key = ALIASES.split(' ').find_map(|pair| pair.strip_prefix(verb.as_str())?.strip_prefix('=')).unwrap_or(&verb);
    let way = Direction::ALL
        .iter()
        .find(|way| [way.name(), way.short()].contains(&key))
        .filter(|_| section == Section::Room && !rest.is_empty());
    Some(match (key, way) {
        (_, Some(&way)) => rooms::exit(game, me, vnum, way, rest),
        ("show", _) if rest.is_empty() => show(game, me, subject),
        ("?", _) => game.reply(
            me,
            format!(
                "Fields: {}.\nAlso: show, {}delete, done. See 'help {}'.",
                fields(section),
                if section.keys().contains(&"extras") { "ed, " } else { "" },
                verb_of(section)
            ),
        ),
        ("ed", _) if section.keys().contains(&"extras") => extra(game, me, subject, rest),
        ("delete", _) if section != Section::Area => delete(game, me, subject, rest),
        ("shop", _) if section == Section::Mobile => open(
            game,
            me,
            Section::Shop,
            (source_of(&game.world.atlas, (Section::Shop, vnum)).is_none(), Some(vnum), None),
        ),
        _ if verb == "look" => return None,
        _ if !section.keys().contains(&key) => {
            let is_command = commands::resolve(game.world[me].rank(), &verb).is_some()
                || !verb.starts_with(char::is_alphabetic)
                || socials::find(game, &verb, true).is_some();
            return (!is_command).then(|| {
                refuse!("'{}' is no command, and no field of a {section}. '?' lists the fields.", words::excerpt(&verb))
            });
        }
        _ if FOR_ADMINS.contains(&key) && game.world[me].rank() < Rank::Admin => {
            Err(format!("Only an admin can change '{key}'.").into())
        }
        _ if rest.is_empty() && PROSE.contains(&key) && section != Section::Shop => {
            compose(game, me, Passage { subject, key: key.into(), is_extra: false })
        }
        // On their own these are commands that a builder needs.
        ("exits" | "wear" | "drink" | "value" | "affects", _) if rest.is_empty() => return None,
        _ => Edit::about(subject, format!("Set {key}."))
            .change(game, me, vnum, |draft| draft.set(section, vnum, &format!("{key} {rest}")))
            .and_then(|edit| edit.submit(game, me)),
    })
}

fn delete(game: &mut Game, me: CharId, (section, vnum): Subject, typed: &str) -> Outcome {
    if typed != vnum.to_string() {
        refuse!("To delete this {section}, type 'delete {vnum}'.");
    }
    let change = |draft: &mut Draft| {
        draft.delete(section, vnum);
        Ok(())
    };
    Edit::about((section, vnum), format!("Deleted {section} {vnum}.")).change(game, me, vnum, change)?.submit(game, me)
}

/// A long text that a builder is typing.
struct Passage {
    subject: Subject,
    /// The key, or an extra description's keywords.
    key: String,
    is_extra: bool,
}

fn compose(game: &mut Game, me: CharId, passage: Passage) -> Outcome {
    own_zone(game, me, passage.subject.1)?;
    text_editor::begin(game, me, move |game, text| written(game, me, &passage, text))
}

fn extra(game: &mut Game, me: CharId, subject @ (section, vnum): Subject, typed: &str) -> Outcome {
    match command::parse((word, text), typed) {
        Ok(("add" | "edit", keywords)) => compose(game, me, Passage { subject, key: keywords.into(), is_extra: true }),
        Ok(("delete", keywords)) => Edit::about(subject, "Set extras.")
            .change(game, me, vnum, |draft| draft.set_extra(section, vnum, keywords, None))?
            .submit(game, me),
        _ => refuse!("Type 'ed add KEYWORDS' or 'ed delete KEYWORDS'."),
    }
}

fn written(
    game: &mut Game,
    me: CharId,
    Passage { subject: (section, vnum), key, is_extra }: &Passage,
    text: &str,
) -> Outcome {
    let change = |draft: &mut Draft| {
        if *is_extra {
            draft.set_extra(*section, *vnum, key, Some(text))
        } else {
            draft.set_text(*section, *vnum, key, text)
        }
    };
    Edit::about((*section, *vnum), format!("Set {}.", if *is_extra { "the extra description" } else { key }))
        .change(game, me, *vnum, change)?
        .submit(game, me)
}

fn show(game: &mut Game, me: CharId, subject @ (section, vnum): Subject) -> Outcome {
    let mut outputs: Vec<Output> = vec![draft_of(game, me, vnum)?.show(section, vnum)?.into()];
    outputs.extend(feedback(game, subject, true));
    pager::page(game, me, outputs)
}

/// That a thing has no reset yet is worth saying only `in_full`, and not after every field.
fn feedback(game: &Game, subject @ (section, vnum): Subject, in_full: bool) -> Vec<Output> {
    let (atlas, line) = (&game.world.atlas, |finding: &Finding| {
        let excerpt = if section == Section::Trigger { format!("\n  {}", finding.excerpt) } else { String::new() };
        Style::Notice.on(format!("[{}] {}{excerpt}", finding.rule, finding.message)).into()
    });
    let Some(source) = source_of(atlas, subject) else { return Vec::new() };
    let mut findings: Vec<Finding> = game
        .workshop()
        .findings
        .iter()
        .filter(|finding| {
            finding.is_about(source, vnum)
                || (section == Section::Trigger && finding.vnum == Some(vnum) && finding.rule.starts_with("script-"))
        })
        .cloned()
        .collect();
    if section == Section::Object && findings.iter().any(|finding| finding.rule == "never-loads") {
        findings.extend(area::judge_unplaced(atlas, &atlas.objects[&vnum]));
    }
    findings.retain(|finding| in_full || finding.rule != "never-loads");
    for finding in findings.iter_mut().filter(|finding| finding.rule == "never-loads") {
        finding.message =
            format!("It has no reset yet. '{}reset {vnum}' loads it where you stand.", &section.name()[..1]);
    }
    findings.iter().map(line).collect()
}

pub(super) fn edited(game: &mut Game, me: Option<CharId>, loaded: Loaded, edit: Edit) {
    let warnings_before =
        game.workshop().findings.iter().filter(|finding| finding.severity == Severity::Warning).count();
    let (warnings, adopted) = (loaded.count(Severity::Warning), reload::adopt(game, loaded));
    for (file, was, _) in edit.files.into_iter().filter(|_| adopted.is_ok()) {
        game.workshop_mut().unsaved.entry(file).or_insert(was);
    }
    let Some(me) = me else { return };
    if let Err(errors) = adopted {
        let reasons: Vec<String> = errors
            .iter()
            .take(5)
            .map(|error| match error.vnum.filter(|_| error.rule == "broken-reference") {
                Some(vnum) => format!("It would break vnum {vnum}: {}", error.message),
                None => words::capitalised(&error.message),
            })
            .collect();
        return game.tell(me, Style::Bad.on(format!("Nothing was changed. {}.", reasons.join(".\n"))));
    }
    game.tell(me, edit.news);
    edit.leads_to.into_iter().for_each(|vnum| go_to(game, me, vnum));
    let Some(subject) = edit.subject else { return };
    if edit.opens_editor {
        enter(game, me, subject);
    }
    let feedback = feedback(game, subject, edit.opens_editor);
    if feedback.is_empty() && warnings > warnings_before {
        game.tell(me, Style::Notice.on("That has brought a warning elsewhere. 'zcheck' shows it."));
    }
    feedback.into_iter().for_each(|line| game.tell(me, line));
}
