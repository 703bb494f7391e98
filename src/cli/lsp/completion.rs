//! Completion of keys, of words, of vnums by their names, and of the words of scripts.
//!
//! The text is outlined up to the cursor with one more letter typed. Where that letter falls says what is wanted.

use lsp_types::{CompletionItem, CompletionItemKind, CompletionList, CompletionParams, TextEdit};
use strum::VariantNames;

use super::Answer;
use super::navigation::Names;
use super::positions::Positions;
use super::workspace::{Workspace, kind_of};
use crate::area::outline::{Node, Outline, Shape};
use crate::area::schema::{FileKind, Part};
use crate::area::{self, Atlas, RULES, Series, mentions};
use crate::script::{Field, MOBILE_COMMANDS, Verb};

/// A longer list is cut, and is asked for again as more is typed.
const MOST_ITEMS: usize = 300;
const BLOCK_WORDS: [&str; 10] = ["if", "elseif", "else", "end", "while", "done", "switch", "case", "default", "break"];
const SCRIPT_VARIABLES: [&str; 9] = ["actor", "self", "victim", "object", "arg", "cmd", "speech", "random", "time"];

/// What may be typed at the cursor, in place of the last so many bytes before it.
struct Offer {
    typed: usize,
    items: Vec<Item>,
    /// Whether they have been picked by what is typed, so that more typing needs another list.
    is_narrowed: bool,
}

struct Item {
    label: String,
    text: String,
    kind: CompletionItemKind,
    detail: Option<String>,
}

impl Item {
    fn word(word: &str, kind: CompletionItemKind) -> Item {
        Item { label: word.into(), text: word.into(), kind, detail: None }
    }
}

/// The place of the cursor, and all that is known around it.
struct Cursor<'a> {
    /// The text before it.
    before: &'a str,
    /// The outline of the whole text.
    whole: &'a Outline<'a>,
    kind: FileKind,
    schema: &'a serde_json::Value,
    atlas: &'a Atlas,
    names: Names<'a>,
}

pub fn complete(workspace: &mut Workspace, request: CompletionParams) -> Answer<CompletionList> {
    let place = request.text_document_position;
    let Some(context) = workspace.context(&place.text_document.uri) else { return Ok(None) };
    let Some(kind) = kind_of(&context.name) else { return Ok(None) };
    let schema = context.game.schema(kind);
    let positions = Positions::in_text(context.text);
    let offset = positions.offset(place.position);
    let whole = Outline::of(context.text);
    let names = Names::new(&context, &whole);
    let cursor = Cursor {
        before: &context.text[..offset],
        whole: &whole,
        kind,
        schema: &schema,
        atlas: &context.game.loaded.atlas,
        names,
    };
    let Some(Offer { typed, items, is_narrowed }) = cursor.offer() else { return Ok(None) };

    let range = positions.range(offset - typed..offset);
    let item = |(place, Item { label, text, kind, detail }): (usize, Item)| CompletionItem {
        // An editor would drop a name that has the typed word only in its middle.
        filter_text: Some(if is_narrowed {
            format!("{} {label}", &context.text[offset - typed..offset])
        } else {
            label.clone()
        }),
        sort_text: Some(format!("{place:04}")),
        text_edit: Some(TextEdit::new(range, text).into()),
        label,
        kind: Some(kind),
        detail,
        ..CompletionItem::default()
    };
    let is_incomplete = is_narrowed || items.len() > MOST_ITEMS;
    Ok(Some(CompletionList {
        is_incomplete,
        items: items.into_iter().take(MOST_ITEMS).enumerate().map(item).collect(),
    }))
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_' || letter == '-').len()..]
}

impl Cursor<'_> {
    fn offer(&self) -> Option<Offer> {
        let probe = format!("{}x", self.before);
        let outline = Outline::of(&probe);
        let ends_here = |span: &std::ops::Range<usize>| span.end == probe.len();
        if let Some(node) = outline.nodes().rev().find(|node| node.keys().last().is_some_and(ends_here)) {
            return self.keys(node);
        }
        let node = outline.nodes().rev().find(|node| node.shape() == Shape::Plain && ends_here(&node.span()))?;
        if mentions::is_script(node) {
            return self.in_script(node);
        }
        match mentions::series_at(self.kind, &node.path()) {
            Some(series) => Some(self.vnums(series, node.raw().strip_suffix('x')?)),
            None => self.words(node),
        }
    }

    fn keys(&self, node: Node) -> Option<Offer> {
        let table = node.parent()?;
        let part = Part::at(self.schema, table)?;
        let is_a_heading = node.shape() != Shape::Plain;
        let mut keys = part.keys();
        match table.name() {
            "allow" => keys.extend(RULES.iter().filter(|rule| area::can_be_waived(rule))),
            "resist" => keys.extend(self.atlas.rules.elements.iter().map(|element| element.name.as_str())),
            "class_kits" => keys.extend(self.atlas.rules.classes.iter().map(|class| class.name.as_str())),
            _ => {}
        }
        let holds_tables = |own: Part| own.takes("object") || own.entry().is_some_and(|entry| entry.takes("object"));
        let in_whole = self.whole.node(table.index()).filter(|same| same.name() == table.name());
        let is_elsewhere =
            |known: &Node| !known.keys().iter().any(|key| (key.start..=key.end).contains(&self.before.len()));
        let is_taken = |key: &str| {
            in_whole
                .and_then(|table| table.get(key))
                .filter(is_elsewhere)
                .is_some_and(|known| known.shape() != Shape::Dotted)
        };
        keys.retain(|&key| if is_a_heading { part.key(key).is_some_and(holds_tables) } else { !is_taken(key) });
        let item = |key: &str| {
            let detail = part.key(key).and_then(Part::description).map(crate::text::words::single_spaced);
            Item { detail, ..Item::word(key, CompletionItemKind::PROPERTY) }
        };
        Some(Offer {
            typed: last_word(self.before).len(),
            items: keys.into_iter().map(item).collect(),
            is_narrowed: false,
        })
    }

    fn words(&self, node: Node) -> Option<Offer> {
        let part = Part::at(self.schema, node)?;
        let typed = node.raw().strip_suffix('x')?;
        let mut words = part.words();
        words.extend(self.names_for(&node.path()));
        let quote = if node.is_string() { "" } else { "\"" };
        let item = |word: &str| Item {
            text: format!("{quote}{word}{quote}"),
            ..Item::word(word, CompletionItemKind::ENUM_MEMBER)
        };
        let mut items: Vec<Item> = words.into_iter().map(item).collect();
        if part.takes("boolean") && !node.is_string() {
            items.extend(["true", "false"].map(|word| Item::word(word, CompletionItemKind::KEYWORD)));
        }
        let typed = typed.trim_start_matches(['"', '\'']);
        // A text of several lines is prose.
        if typed.contains('\n') { None } else { Some(Offer { typed: typed.len(), items, is_narrowed: false }) }
    }

    /// The names that the game's files define, which no schema has.
    fn names_for(&self, path: &[&str]) -> Vec<&str> {
        let atlas = self.atlas;
        match path {
            [.., "casts" | "abilities" | "spell" | "spells" | "ability"] | ["family", "tree", "needs"] => {
                atlas.powers.iter().map(|power| power.name.as_str()).collect()
            }
            ["mobile", "family"] => atlas.families.iter().map(|family| family.name.as_str()).collect(),
            [_, _, "loot"] => atlas.loot.iter().map(|table| table.name.as_str()).collect(),
            [.., "during"] => {
                atlas.cycles.iter().flat_map(|cycle| &cycle.phases).map(|phase| phase.name.as_str()).collect()
            }
            ["finds", "renews"] => atlas.cycles.iter().map(|cycle| cycle.name.as_str()).collect(),
            ["dungeon", "twists"] => atlas.twists.iter().map(|twist| twist.name.as_str()).collect(),
            _ => Vec::new(),
        }
    }

    /// Those whose vnum starts with what is typed, or whose name has it. The file's own come first.
    fn vnums(&self, series: Series, typed: &str) -> Offer {
        let wanted = typed.trim_start_matches(['"', '\'']).to_lowercase();
        let mut vnums = self.names.vnums(series);
        vnums.sort_by_key(|&vnum| !self.names.is_in_this_file(series, vnum));
        let mut items = Vec::new();
        for vnum in vnums {
            let name = self.names.of(series, vnum).unwrap_or_default();
            let text = vnum.to_string();
            if text.starts_with(&wanted) || name.to_lowercase().contains(&wanted) {
                let label = format!("{vnum} {name}");
                items.push(Item { label, text, kind: CompletionItemKind::REFERENCE, detail: Some(series.to_string()) });
            }
        }
        Offer { typed: typed.len(), items, is_narrowed: true }
    }

    fn in_script(&self, script: Node) -> Option<Offer> {
        let line = self.before.get(mentions::lines_of_script(script).last()?.start..)?;
        let typed = last_word(line);
        let lead = &line[..line.len() - typed.len()];
        if let Some(series) = mentions::series_after(lead, script) {
            return Some(self.vnums(series, typed));
        }
        let is_in_variable = lead.matches('%').count() % 2 == 1;
        let spelt = |verb: &&str| if Verb::called(verb).is_some() { verb.to_string() } else { format!("%{verb}%") };
        let mut words: Vec<String> = Vec::new();
        let mut typed = typed.len();
        match lead.trim_start() {
            "" => {
                words.extend(Verb::VARIANTS.iter().map(spelt));
                words.extend(BLOCK_WORDS.iter().chain(MOBILE_COMMANDS).map(ToString::to_string));
            }
            "%" => {
                words.extend(Verb::VARIANTS.iter().map(spelt).filter(|verb| verb.starts_with('%')));
                typed += 1;
            }
            _ if is_in_variable && lead.ends_with('.') => words.extend(Field::VARIANTS.iter().map(ToString::to_string)),
            _ if is_in_variable && lead.ends_with('%') => words.extend(SCRIPT_VARIABLES.map(String::from)),
            _ => return None,
        }
        let items = words.iter().map(|word| Item::word(word, CompletionItemKind::KEYWORD)).collect();
        Some(Offer { typed, items, is_narrowed: false })
    }
}
