//! Each place in a file where a prototype is named by its vnum, in a key's value or in a script.

use std::ops::Range;

use super::outline::{Node, Outline};
use crate::area::Series;
use crate::area::schema::FileKind;
use crate::rules::{Named, Vnum};
use crate::script::vnums;

/// One vnum as it is written.
#[derive(Debug, Clone)]
pub struct Mention {
    pub span: Range<usize>,
    pub vnum: Vnum,
    /// A number in a script has none where its line does not say what it stands for.
    pub series: Option<Series>,
    pub is_definition: bool,
}

/// The kind of prototype that the values at that path are vnums of.
pub fn series_at(kind: FileKind, path: &[&str]) -> Option<Series> {
    use Series::*;
    match (kind, path) {
        (FileKind::Classes | FileKind::Races, [_, "kit"]) => return Some(Object),
        (FileKind::Classes | FileKind::Races, [_, "start_room"]) => return Some(Room),
        (FileKind::Area | FileKind::Bestiary, _) => {}
        _ => return None,
    }
    Some(match path {
        [section, "vnum"] => Series::from_name(section)?,
        ["room" | "mobile" | "object", "triggers"] | ["spawn", "attach"] => Trigger,
        ["quest", "after"] => Quest,

        ["area", "start_room" | "newcomer_room"]
        | ["room", "pets_from"]
        | ["room", "exits", _]
        | ["room", "exits", _, "to"]
        | ["room", "passages", "to"]
        | ["room", "changes", "opens", _]
        | ["room", "changes", "covered", "washes_to"]
        | ["mobile", "routine", "room"]
        | ["object", "portal", "to"]
        | ["spawn", "room"]
        | ["shop" | "finds", "rooms"]
        | ["quest", "steps", "visit" | "clear"]
        | ["dungeon", "entrances" | "stairs" | "rooms" | "landings"] => Room,

        ["mobile", "phases", "helpers"]
        | ["spawn", "mobile"]
        | ["shop" | "collection", "keeper"]
        | ["quest", "giver"]
        | ["quest", "steps", "kill" | "talk" | "to"]
        | ["finds", "things", "mobile"]
        | ["dungeon", "guardians"]
        | ["dungeon", "bands", "mobiles"] => Mobile,

        ["area", "starter_kit"]
        | ["area", "class_kits", _]
        | ["room", "exits", _, "key"]
        | ["object", "container" | "portal", "key"]
        | ["spawn", "into" | "remove"]
        | ["spawn", .., "object"]
        | ["shop", "sells" | "auctions"]
        | ["quest", "gives"]
        | ["quest", "steps", "fetch" | "deliver"]
        | ["quest" | "collection", "reward", "items"]
        | ["loot" | "collection", "objects"]
        | ["finds", "tool"]
        | ["finds", "things", "object"] => Object,
        _ => return None,
    })
}

/// Every mention, in the order of the text.
pub fn all(kind: FileKind, outline: &Outline) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for node in outline.nodes() {
        if let Some(vnum) = vnum_of(node)
            && let Some(series) = series_at(kind, &node.path())
        {
            let is_definition = node.name() == "vnum";
            mentions.push(Mention { span: node.span(), vnum, series: Some(series), is_definition });
        } else if is_script(node) || is_programs_text(node) {
            in_script(node, &mut mentions);
        }
    }
    mentions
}

pub fn vnum_of(node: Node) -> Option<Vnum> {
    u32::try_from(node.number()?).ok().map(Vnum)
}

pub fn is_script(node: Node) -> bool {
    node.name() == "script" && node.is_string()
}

/// What sets a MOBprog off may be the vnum of a gift.
fn is_programs_text(node: Node) -> bool {
    node.name() == "text" && node.is_string() && node.path().contains(&"programs")
}

/// Where each line of a script is. In a text of one line, they are parted by `\n`.
pub fn lines_of_script(node: Node) -> Vec<Range<usize>> {
    let raw = node.raw();
    let quotes = if raw.starts_with("\"\"\"") || raw.starts_with("'''") { 3 } else { 1 };
    let mut start = node.span().start + quotes;
    let mut lines = Vec::new();
    for line in raw[quotes..].split('\n') {
        for part in line.split("\\n") {
            lines.push(start..start + part.len());
            start += part.len() + 2;
        }
        // The last part was followed by one byte, and not by two.
        start -= 1;
    }
    lines
}

/// The kind of prototype that a number is of, by the text of its line before it.
pub fn series_after(before: &str, script: Node) -> Option<Series> {
    // A written tab is two letters, which would hide the verb.
    let before = before.replace("\\t", " ");
    match Series::meant_by(vnums::meaning_after(&before)?) {
        [only] => Some(*only),
        several => {
            let (section, _) = script.entry()?;
            // `mtransform` and `otransform` say whose script it is, and a program is in its owner's table.
            let by_verb = match before.trim_start().get(..2) {
                Some("mt") => Some(Series::Mobile),
                Some("ot") => Some(Series::Object),
                _ => None,
            };
            by_verb.or(Series::from_name(section)).filter(|series| several.contains(series))
        }
    }
}

fn in_script(node: Node, mentions: &mut Vec<Mention>) {
    for place in lines_of_script(node) {
        let line = &node.text()[place.clone()];
        if line.trim_start().starts_with('*') {
            continue;
        }
        for number in vnums::numbers_in(line) {
            let Ok(vnum) = line[number.clone()].parse().map(Vnum) else { continue };
            let series = series_after(&line[..number.start], node);
            let span = place.start + number.start..place.start + number.end;
            mentions.push(Mention { span, vnum, series, is_definition: false });
        }
    }
}
