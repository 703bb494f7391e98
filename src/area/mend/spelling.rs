//! Corrects a misspelt key or word that has one likely meaning.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value;

use super::splice::{self, Splice};
use super::{Fix, Mender};
use crate::area::outline::{Node, Shape};
use crate::area::schema::{self, FileKind, Part};
use crate::rules::only_nearest;
use crate::settings::mistakes::Lines;

/// A word as it was written, the word that is meant, and the splices that put it in.
struct Correction<'a> {
    written: String,
    meant: &'a str,
    splices: Vec<Splice>,
}

/// Takes the errors of each file that may be slips.
pub fn fixes(mender: &Mender, errors: &BTreeMap<&str, Vec<usize>>) -> Vec<Fix> {
    if errors.is_empty() {
        return Vec::new();
    }
    let schema = schema::of(FileKind::Area, &mender.loaded.atlas.rules);
    errors.iter().flat_map(|(name, errors)| in_file(mender, &schema, name, errors)).collect()
}

fn in_file(mender: &Mender, schema: &Value, name: &str, errors: &[usize]) -> Vec<Fix> {
    let Some(file) = mender.file(name) else { return Vec::new() };
    let findings = &mender.loaded.findings;
    // The reader's own suggestion shows that it has stumbled on that very word.
    let mut by_place: HashMap<(u32, String), usize> = HashMap::new();
    for &index in errors {
        if let Some((before, _)) = findings[index].message.rsplit_once("'; did you mean '")
            && let Some((_, written)) = before.rsplit_once('\'')
        {
            by_place.insert((findings[index].line, written.to_lowercase()), index);
        }
    }
    let lines = Lines::of(file.outline.text);
    let error_at =
        |offset: usize, written: &str| by_place.get(&(lines.number_at(offset), written.to_lowercase())).copied();

    let mut fixes = Vec::new();
    let mut keys_given = HashSet::new();
    for node in file.outline.nodes() {
        let in_key = node.keys().iter().find_map(|key| error_at(key.start, node.name()));
        let in_value = || error_at(node.span().start, node.raw().get(1..node.raw().len().checked_sub(1)?)?);
        let (finding, correction) = if let Some(finding) = in_key {
            let table = node.parent().map(Node::index);
            // Two slips for one key must not both become it.
            (finding, of_key(schema, node).filter(|correction| keys_given.insert((table, correction.meant))))
        } else if let Some(finding) = node.is_string().then(in_value).flatten() {
            (finding, of_value(schema, node))
        } else {
            continue;
        };
        if let Some(Correction { written, meant, splices }) = correction {
            let summary = format!("'{written}' to '{meant}'");
            fixes.push(Fix { file: name.into(), summary, splices, findings: vec![finding] });
        }
    }
    fixes
}

fn of_key<'a>(schema: &'a Value, node: Node) -> Option<Correction<'a>> {
    let table = node.parent()?;
    let part = Part::at(schema, table)?;
    let meant = only_nearest(node.name(), &part.keys())?;
    // A waiver that begins to work is a waiver added.
    if meant == "allow" || meant == node.name() || !part.key(meant)?.suits(node) {
        return None;
    }
    if table.get(meant).is_some_and(|known| !can_join(node, known)) {
        return None;
    }
    let splices = node.keys().iter().map(|key| Splice { span: key.clone(), text: meant.into() }).collect();
    Some(Correction { written: node.name().into(), meant, splices })
}

/// Whether TOML lets both have one key, as it does `exits.north` and `exits.south`, or two `[[room]]`s.
fn can_join(one: Node, other: Node) -> bool {
    match (one.shape(), other.shape()) {
        (Shape::Tables, Shape::Tables) => true,
        (Shape::Dotted, Shape::Dotted) => one.children().all(|child| other.get(child.name()).is_none()),
        _ => false,
    }
}

fn of_value<'a>(schema: &'a Value, node: Node) -> Option<Correction<'a>> {
    let written = node.string()?;
    let meant = only_nearest(&written, &Part::at(schema, node)?.words()).filter(|&meant| meant != written)?;
    Some(Correction { written, meant, splices: vec![splice::set_word(node, meant)] })
}
