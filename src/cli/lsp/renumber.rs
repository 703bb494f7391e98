//! Renaming a vnum renumbers its prototype in every file. Renaming the first of an area's `vnums` moves all of it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use lsp_types::{MessageType, RenameParams, TextDocumentPositionParams, WorkspaceEdit};

use super::Answer;
use super::diagnostics::message_to_show;
use super::navigation::{self, Found, Names};
use super::positions::Positions;
use super::workspace::{Context, Workspace};
use crate::area::mend::definitions;
use crate::area::mend::splice::{self, Splice};
use crate::area::mentions::{self, Mention};
use crate::area::outline::{Node, Outline};
use crate::area::{self, Series};
use crate::cli::place::USUAL_CONFIG;
use crate::rules::Vnum;
use crate::settings::mistakes::Lines;
use crate::text::words;

/// So many places are named that a person must look at.
const MOST_NAMED: usize = 8;

/// The new vnum of each prototype that is renumbered.
type Moves = BTreeMap<(Series, Vnum), Vnum>;

/// The two ends of an area's `vnums`.
fn ends_of_area<'a>(outline: &'a Outline) -> Option<[(Node<'a>, Vnum); 2]> {
    let mut ends = outline.root().get("area")?.get("vnums")?.children().map(|end| Some((end, mentions::vnum_of(end)?)));
    Some([ends.next()??, ends.next()??])
}

/// Where the area's lowest vnum is, if the cursor is on it.
fn start_of_area_at(outline: &Outline, offset: usize) -> Option<Range<usize>> {
    let [(lowest, _), _] = ends_of_area(outline)?;
    Some(lowest.span()).filter(|span| (span.start..=span.end).contains(&offset))
}

pub fn prepare(workspace: &mut Workspace, place: TextDocumentPositionParams) -> Answer<lsp_types::Range> {
    let Some(context) = workspace.context(&place.text_document.uri) else { return Ok(None) };
    let positions = Positions::in_text(context.text);
    let of_area = start_of_area_at(&Outline::of(context.text), positions.offset(place.position));
    let span = of_area.or_else(|| Some(navigation::mention_at(&context, place.position)?.1.span));
    Ok(span.map(|span| positions.range(span)))
}

pub fn renumber(workspace: &mut Workspace, request: RenameParams) -> Answer<WorkspaceEdit> {
    // Not every editor tells of files that others have written.
    workspace.disk_has_changed();
    let place = request.text_document_position;
    let Some(context) = workspace.context(&place.text_document.uri) else { return Ok(None) };
    let Ok(new) = request.new_name.trim().parse().map(Vnum) else {
        return Err(format!("'{}' is no vnum. Give a whole number.", words::excerpt(&request.new_name)));
    };
    let outline = Outline::of(context.text);
    let names = Names::new(&context, &outline);
    let mut splices: BTreeMap<Arc<str>, Vec<Splice>> = BTreeMap::new();
    let moves = if start_of_area_at(&outline, Positions::in_text(context.text).offset(place.position)).is_some() {
        move_area(&context, &outline, new, splices.entry(context.name.clone()).or_default())?
    } else {
        let (series, mention) =
            navigation::mention_at(&context, place.position).ok_or("Only a vnum can be renamed.")?;
        must_have_room_for(&context, &names, series, mention.vnum, new)?;
        Moves::from([((series, mention.vnum), new)])
    };
    for (&(series, _), &new) in &moves {
        let is_vacated = moves.contains_key(&(series, new));
        if !is_vacated && let Some(name) = names.of(series, new) {
            return Err(format!("The {series} {new} is {name} already. Choose a vnum that is free."));
        }
    }
    let doubtful = follow(&context, &moves, &mut splices);
    let warnings = warnings(&context, &moves, &doubtful);
    let edit = context.edit(splices).ok_or("A file has just changed on disk. Try it again.")?;
    context.outbox.extend(warnings.iter().map(|warning| message_to_show(MessageType::WARNING, warning)));
    Ok(Some(edit))
}

fn must_have_room_for(context: &Context, names: &Names, series: Series, old: Vnum, new: Vnum) -> Result<(), String> {
    let atlas = &context.game.loaded.atlas;
    let file = match atlas.source_of(series, old) {
        _ if names.is_in_this_file(series, old) => &context.name,
        Some(source) if context.text_of(&source.file).is_some() => &source.file,
        Some(source) => return Err(format!("That {series} is in {}, which is no native area.", source.file)),
        None => return Err(format!("There is no {series} {old} to renumber.")),
    };
    match atlas.zones.iter().find(|zone| zone.source.file == *file) {
        Some(zone) if !zone.source.imported && !zone.vnums.contains(&new) => {
            let (lowest, highest) = zone.vnums.clone().into_inner();
            Err(format!(
                "{} has the vnums {lowest} to {highest}. Choose one of them, or widen its 'vnums' first.",
                zone.name
            ))
        }
        _ => Ok(()),
    }
}

/// Moves the area's range so that it starts at `start`, and with it all that the file defines within that.
fn move_area(context: &Context, outline: &Outline, start: Vnum, splices: &mut Vec<Splice>) -> Result<Moves, String> {
    let [(first, lowest), (last, highest)] = ends_of_area(outline).ok_or("The area needs both of its 'vnums'.")?;
    let moved = |old: Vnum| old.0.checked_sub(lowest.0)?.checked_add(start.0).map(Vnum);
    let end = moved(highest).ok_or("The area does not fit there. Choose a lower vnum.")?;
    let mut others = context.game.loaded.atlas.zones.iter().filter(|zone| zone.source.file != context.name);
    if let Some(zone) = others.find(|zone| *zone.vnums.start() <= end && start <= *zone.vnums.end()) {
        return Err(format!("{} has some of the vnums {start} to {end}. Choose a range that is free.", zone.name));
    }
    splices.extend([splice::set_number(first, start.0.into()), splice::set_number(last, end.0.into())]);
    let within = definitions::in_text(outline).filter(|&(_, vnum, _)| vnum <= highest);
    Ok(within.filter_map(|(series, vnum, _)| Some(((series, vnum), moved(vnum)?))).collect())
}

/// Adds a splice for each mention of what moves. It returns the places in scripts where one may be meant.
fn follow(context: &Context, moves: &Moves, splices: &mut BTreeMap<Arc<str>, Vec<Splice>>) -> Vec<String> {
    let old_vnums: BTreeSet<Vnum> = moves.keys().map(|&(_, vnum)| vnum).collect();
    // With several vnums, no file can be passed over for its digits.
    let digits = match old_vnums.first() {
        Some(only) if old_vnums.len() == 1 => only.to_string(),
        _ => String::new(),
    };
    let mut doubtful = Vec::new();
    for Found { file, text, mentions } in navigation::search(context, &digits, |own| old_vnums.contains(&own.vnum)) {
        let lines = Lines::of(&text);
        for Mention { span, vnum, series, .. } in mentions {
            let Some(series) = series else {
                let name = file.rsplit('/').next().unwrap_or(&file);
                doubtful.push(format!("{name}:{}", lines.number_at(span.start)));
                continue;
            };
            if let Some(new) = moves.get(&(series, vnum)) {
                splices.entry(file.clone()).or_default().push(Splice { span, text: new.to_string() });
            }
        }
    }
    doubtful.dedup();
    doubtful
}

/// What the renumbering does not reach.
fn warnings(context: &Context, moves: &Moves, doubtful: &[String]) -> Vec<String> {
    let mut warnings = Vec::new();
    if !doubtful.is_empty() {
        let places = words::list(doubtful.iter().take(MOST_NAMED));
        let lines = words::count(doubtful.len(), "line");
        warnings.push(format!("An old vnum is left in {lines} of script, where it may mean something else: {places}"));
    }
    if !context.game.loaded.imports.is_empty() {
        warnings.push("The game's areas in other servers' formats are not changed.".into());
    }
    let settings =
        context.game.home().and_then(|home| area::read_text(&home.join(USUAL_CONFIG)).ok()).unwrap_or_default();
    let start = Outline::of(&settings).root().get("start_room").and_then(mentions::vnum_of);
    if let Some(new) = start.and_then(|room| moves.get(&(Series::Room, room))) {
        warnings.push(format!("Set start_room to {new} in {USUAL_CONFIG} too."));
    }
    warnings
}
