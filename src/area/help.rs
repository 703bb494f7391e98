//! Help pages. A file of one has a first line of `# keyword, keyword`, and then plain text.

use std::collections::BTreeSet;

use super::files::TextFile;
use super::ruleset::Does;
use super::{Atlas, Findings, Source};
use crate::rules::{Channel, Named, named};
use crate::text::{Lexicon, Markup, words};

/// One page of help.
#[derive(Debug, Clone)]
pub struct HelpEntry {
    /// In lower case. The first is the title.
    pub keywords: Vec<String>,
    pub text: Markup,
    pub staff_only: bool,
    pub origin: Origin,
    pub source: Source,
}

/// Where a page comes from. This is a scale: of two pages with one keyword, the one that is earlier here is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// It is made from one of the game's own commands.
    Command,
    /// It is in the game's `help/`.
    Folder,
    /// It is a `[[help]]` of a native area.
    Area,
    Engine,
    /// It is made from the data of the class that is its title. So are the next three from theirs.
    Class,
    Race,
    Channel,
    Power,
    /// It came with an imported world, and so describes that world's own server.
    Imported,
}

impl Origin {
    pub fn is_a_world(self) -> bool {
        matches!(self, Origin::Area | Origin::Imported)
    }
}

named! {
    /// A table that is made from the data, where a page has a line such as `{list classes}`.
    pub enum List as "list" { Classes, Races, Skills, Elements, Channels, Calendar }
}

impl List {
    /// The list that a line asks for, or what is wrong with its name. Any other line gives `None`.
    pub fn on_line(line: &str) -> Option<Result<List, String>> {
        let name = line.trim().strip_prefix("{list ")?.strip_suffix('}')?;
        Some(List::parse(name))
    }
}

impl HelpEntry {
    pub fn new(keywords: Vec<String>, text: Markup, origin: Origin) -> HelpEntry {
        HelpEntry { keywords, text, staff_only: false, origin, source: Source::default() }
    }

    pub fn title(&self) -> &str {
        self.keywords.first().map_or("", String::as_str)
    }

    pub fn has_keyword(&self, wanted: &str) -> bool {
        self.keywords.iter().any(|keyword| keyword == wanted)
    }

    fn fill_in(&mut self, words: &Lexicon) {
        self.text = Markup::new(&fill_text(self.text.source(), words));
        let mut seen = BTreeSet::new();
        let filled = self.keywords.iter().map(|keyword| words.fill(keyword).to_lowercase());
        self.keywords = filled.filter(|keyword| seen.insert(keyword.clone())).collect();
    }
}

/// The spaces between the columns of a table in a page.
const GAP: usize = 3;

/// Puts the game's words in a page. A table that has one in its first column is lined up again.
fn fill_text(text: &str, words: &Lexicon) -> String {
    let lines: Vec<&str> = text.split('\n').collect();
    let mut filled = Vec::new();
    for block in lines.chunk_by(|one, next| cells(one).is_some() && cells(next).is_some()) {
        let rows: Vec<(&str, &str)> = block.iter().filter_map(|line| cells(line)).collect();
        if rows.iter().all(|&(first, _)| words.fill(first) == first) {
            filled.extend(block.iter().map(|line| words.fill(line)));
            continue;
        }
        let widths = rows.iter().map(|(first, _)| words.fill(first).chars().count());
        let width = widths.max().unwrap_or(0) + GAP;
        filled.extend(rows.iter().map(|(first, rest)| format!("  {:width$}{}", words.fill(first), words.fill(rest))));
    }
    filled.join("\n")
}

/// The first column and the rest, if the line is a row: indented by two spaces, and with a gap of two or more.
fn cells(line: &str) -> Option<(&str, &str)> {
    let row = line.strip_prefix("  ").filter(|row| !row.starts_with(' '))?;
    let (first, rest) = row.split_once("  ")?;
    Some((first, rest.trim_start()))
}

pub(super) fn read_all(files: &[TextFile], origin: Origin, atlas: &mut Atlas, findings: &mut Findings) {
    for file in files {
        atlas.help.extend(read(file, origin, findings));
    }
}

/// The keywords of a page as a file has it, and the text below them.
pub fn split(text: &str) -> (Vec<String>, &str) {
    let text = text.trim_start();
    let (heading, body) = text.split_once('\n').unwrap_or((text, ""));
    let listed = heading.strip_prefix('#').unwrap_or("");
    (listed.split(',').map(|word| word.trim().to_lowercase()).filter(|word| !word.is_empty()).collect(), body)
}

fn read(file: &TextFile, origin: Origin, findings: &mut Findings) -> Option<HelpEntry> {
    let (keywords, body) = split(&file.text);
    if keywords.is_empty() {
        findings.error("syntax", &file.source, None, "a help page starts with its keywords, as in '# get, take'");
        return None;
    }
    for (index, line) in file.text.lines().enumerate() {
        if let Some(Err(unknown)) = List::on_line(line) {
            findings.error("bad-value", &file.source.at(index as u32 + 1), None, unknown);
        }
    }
    Some(HelpEntry { source: file.source.clone(), ..HelpEntry::new(keywords, Markup::new(body), origin) })
}

/// Adds the pages that are made from the data, puts in the game's words, and sorts the pages by who wins a keyword.
pub(super) fn arrange(atlas: &mut Atlas) {
    let mut pages = std::mem::take(&mut atlas.help);
    pages.extend(made_from_data(atlas));
    for page in pages.iter_mut().filter(|page| page.origin != Origin::Imported) {
        page.fill_in(&atlas.rules.words);
    }
    pages.sort_by_key(|page| page.origin);
    // A folder that `init` has made has a copy of each of the engine's pages.
    let in_folder = pages.iter().filter(|page| page.origin == Origin::Folder);
    let taken: BTreeSet<String> = in_folder.flat_map(|page| page.keywords.clone()).collect();
    pages.retain(|page| page.origin != Origin::Engine || !page.keywords.iter().all(|keyword| taken.contains(keyword)));
    atlas.help = pages;
}

fn made_from_data(atlas: &Atlas) -> Vec<HelpEntry> {
    let rules = &atlas.rules;
    let mut pages = Vec::new();
    let mut add = |name: &str, text: Markup, origin| pages.push(HelpEntry::new(vec![name.into()], text, origin));
    let in_full = |about: &str, more: &str| {
        // The line is plain text, and the rest may have colours.
        let about = words::capitalised(about).replace('{', "{{");
        let stop = if about.ends_with(|last: char| last.is_ascii_punctuation()) { "" } else { "." };
        Markup::new(&format!("{about}{stop}\n\n{more}"))
    };
    for command in &rules.commands {
        let shares_a_page = matches!(command.does, Does::SameAs(_)) && command.help.is_empty();
        if !shares_a_page {
            add(&command.name, command.help.clone(), Origin::Command);
        }
    }
    for class in &rules.classes {
        add(&class.name, in_full(&class.about, class.help.source()), Origin::Class);
    }
    for race in &rules.races {
        add(&race.name, in_full(&race.about, race.help.source()), Origin::Race);
    }
    for channel in rules.channels.iter().filter(|channel| channel.name != Channel::AUCTION) {
        add(channel.name.as_str(), in_full(&channel.about, ""), Origin::Channel);
    }
    for power in &atlas.powers {
        add(&power.name, in_full(&power.about, &power.help), Origin::Power);
    }
    pages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_lined_up_again_and_other_lines_are_left() {
        let words = Lexicon { mana: "inner calm".into(), ..Lexicon::default() };
        let page = "Of {mana}:\n  {Mana}   spent\n  Armour   worn\n\n  a      holds {mana}\n";
        let filled = "Of inner calm:\n  Inner calm   spent\n  Armour       worn\n\n  a      holds inner calm\n";
        assert_eq!(fill_text(page, &words), filled);
    }
}
