//! Following vnums: the name beside each, where one is defined, where it is used, and what a file defines.

use std::collections::BTreeMap;
use std::sync::Arc;

use lsp_types::{
    DocumentSymbol, DocumentSymbolParams, GotoDefinitionParams, InlayHint, InlayHintLabel, InlayHintParams, Location,
    Position, Range, ReferenceParams, SymbolKind,
};

use super::Answer;
use super::positions::Positions;
use super::workspace::{Context, Workspace, kind_of};
use crate::area::Series;
use crate::area::mend::definitions;
use crate::area::mentions::{self, Mention};
use crate::area::outline::{Node, Outline};
use crate::rules::Vnum;
use crate::text::{Markup, words};

/// The names of all prototypes. Those of the open file come from its text, which may be newer than the last load.
pub struct Names<'a> {
    context: &'a Context<'a>,
    own: BTreeMap<(Series, Vnum), String>,
}

impl<'a> Names<'a> {
    pub fn new(context: &'a Context<'a>, outline: &Outline) -> Names<'a> {
        let own = definitions::in_text(outline).map(|(series, vnum, table)| ((series, vnum), name_in(table))).collect();
        Names { context, own }
    }

    pub fn of(&self, series: Series, vnum: Vnum) -> Option<String> {
        let name =
            self.own.get(&(series, vnum)).cloned().or_else(|| self.context.game.loaded.atlas.name_of(series, vnum))?;
        Some(words::single_spaced(&name))
    }

    pub fn vnums(&self, series: Series) -> Vec<Vnum> {
        let mut vnums = self.context.game.loaded.atlas.vnums_of(series);
        vnums.extend(self.own.keys().filter(|(own, _)| *own == series).map(|&(_, vnum)| vnum));
        vnums.sort();
        vnums.dedup();
        vnums
    }

    pub fn is_in_this_file(&self, series: Series, vnum: Vnum) -> bool {
        self.own.contains_key(&(series, vnum))
    }
}

fn name_in(table: Node) -> String {
    Markup::new(&table.get("name").and_then(Node::string).unwrap_or_default()).plain()
}

pub fn mentions_in(name: &str, text: &str) -> Vec<Mention> {
    kind_of(name).map_or(Vec::new(), |kind| mentions::all(kind, &Outline::of(text)))
}

/// The vnum under the cursor, and what it is of.
pub fn mention_at(context: &Context, position: Position) -> Option<(Series, Mention)> {
    let offset = Positions::in_text(context.text).offset(position);
    let is_there = |mention: &Mention| mention.span.start <= offset && offset <= mention.span.end;
    let mention = mentions_in(&context.name, context.text).into_iter().find(is_there)?;
    Some((mention.series?, mention))
}

/// Like `mention_at`. On a key, where an editor's jump to a finding lands, it is the first vnum of its value.
fn mention_near(context: &Context, position: Position) -> Option<(Series, Mention)> {
    mention_at(context, position).or_else(|| {
        let positions = Positions::in_text(context.text);
        let outline = Outline::of(context.text);
        let node = outline.at(positions.offset(position));
        let value = if node.is_list() { node.children().next().unwrap_or(node) } else { node };
        mention_at(context, positions.position(value.span().start))
    })
}

/// The mentions in one file.
pub struct Found {
    pub file: Arc<str>,
    pub text: Arc<str>,
    pub mentions: Vec<Mention>,
}

/// The wanted mentions in every file that has those digits in it.
pub fn search(context: &Context, digits: &str, is_wanted: impl Fn(&Mention) -> bool) -> Vec<Found> {
    let mut found = Vec::new();
    for file in context.files() {
        // A number may be written with underscores.
        let has_digits = |text: &Arc<str>| text.contains(digits) || has_grouped_digits(text);
        let Some(text) = context.text_of(&file).filter(has_digits) else { continue };
        let mut mentions = mentions_in(&file, &text);
        mentions.retain(&is_wanted);
        if !mentions.is_empty() {
            found.push(Found { file, text, mentions });
        }
    }
    found
}

fn has_grouped_digits(text: &str) -> bool {
    text.match_indices('_').any(|(at, _)| text[at + 1..].starts_with(|next: char| next.is_ascii_digit()))
}

fn locations(context: &Context, vnum: Vnum, is_wanted: impl Fn(&Mention) -> bool) -> Vec<Location> {
    let mut locations = Vec::new();
    for Found { file, text, mentions } in search(context, &vnum.to_string(), |own| own.vnum == vnum && is_wanted(own)) {
        let Some(uri) = context.uri_of(&file) else { continue };
        let positions = Positions::in_text(&text);
        locations.extend(mentions.into_iter().map(|mention| Location::new(uri.clone(), positions.range(mention.span))));
    }
    locations
}

pub fn definition(workspace: &mut Workspace, request: GotoDefinitionParams) -> Answer<Location> {
    let place = request.text_document_position_params;
    let Some(context) = workspace.context(&place.text_document.uri) else { return Ok(None) };
    let Some((series, Mention { vnum, .. })) = mention_near(&context, place.position) else { return Ok(None) };
    let native = locations(&context, vnum, |own| own.is_definition && own.series == Some(series)).into_iter().next();
    let imported = || {
        let source = context.game.loaded.atlas.source_of(series, vnum)?;
        let start = Position::new(source.line.saturating_sub(1), 0);
        Some(Location::new(context.uri_of(&source.file)?, Range::new(start, start)))
    };
    Ok(native.or_else(imported))
}

pub fn references(workspace: &mut Workspace, request: ReferenceParams) -> Answer<Vec<Location>> {
    let place = request.text_document_position;
    let Some(context) = workspace.context(&place.text_document.uri) else { return Ok(None) };
    let Some((series, Mention { vnum, .. })) = mention_near(&context, place.position) else { return Ok(None) };
    let is_wanted =
        |own: &Mention| own.series == Some(series) && (request.context.include_declaration || !own.is_definition);
    Ok(Some(locations(&context, vnum, is_wanted)))
}

pub fn names(workspace: &mut Workspace, request: InlayHintParams) -> Answer<Vec<InlayHint>> {
    let Some(context) = workspace.context(&request.text_document.uri) else { return Ok(None) };
    let Some(kind) = kind_of(&context.name) else { return Ok(None) };
    let outline = Outline::of(context.text);
    let positions = Positions::in_text(context.text);
    let names = Names::new(&context, &outline);
    let wanted = positions.offset(request.range.start)..=positions.offset(request.range.end);
    let hint = |mention: Mention| {
        let name = names.of(mention.series?, mention.vnum).filter(|name| !name.is_empty())?;
        Some(InlayHint {
            position: positions.position(mention.span.end),
            label: InlayHintLabel::String(words::excerpt(&name)),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            tooltip: None,
            data: None,
        })
    };
    let mentions = mentions::all(kind, &outline).into_iter();
    Ok(Some(mentions.filter(|own| !own.is_definition && wanted.contains(&own.span.start)).filter_map(hint).collect()))
}

#[expect(deprecated, reason = "the protocol's own type has a field that must still be given")]
pub fn symbols(workspace: &mut Workspace, request: DocumentSymbolParams) -> Answer<Vec<DocumentSymbol>> {
    let Some(context) = workspace.context(&request.text_document.uri) else { return Ok(None) };
    let outline = Outline::of(context.text);
    let positions = Positions::in_text(context.text);
    let symbol = |(series, vnum, table): (Series, Vnum, Node)| {
        let range = positions.range(table.span());
        DocumentSymbol {
            name: format!("{series} {vnum} {}", words::single_spaced(&name_in(table))),
            kind: SymbolKind::STRUCT,
            range,
            selection_range: Range::new(range.start, range.start),
            detail: None,
            tags: None,
            deprecated: None,
            children: None,
        }
    };
    Ok(Some(definitions::in_text(&outline).map(symbol).collect()))
}
