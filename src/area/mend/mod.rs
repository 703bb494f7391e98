//! Mends the findings that have a plain answer, as changes to the text of native areas.
//!
//! `check --fix`, `zcheck fix` and the language server all take their fixes from `propose`.

pub mod definitions;
mod dice;
mod doors;
mod doubts;
mod gear;
mod mobiles;
mod objects;
mod spelling;
pub mod splice;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use doubts::Doubts;
use serde::Serialize;
use splice::Splice;

use super::jobs::Library;
use super::outline::{Node, Outline};
use super::{Finding, Loaded, Memo, Placements, Revision, Series, Texts};
use crate::rules::Vnum;
use crate::settings::mistakes::{self, Lines};

/// One fix can bring another to light, as a misspelt `level` does. No real file has a longer chain of them.
const MOST_ROUNDS: usize = 20;

/// What may be mended.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// With none, every rule.
    pub rules: Vec<String>,
    /// The files that may be changed, if not all.
    pub files: Option<BTreeSet<Arc<str>>>,
}

impl Scope {
    fn has_rule(&self, rule: &str) -> bool {
        self.rules.is_empty() || self.rules.iter().any(|own| own == rule)
    }

    pub fn has_file(&self, file: &str) -> bool {
        self.files.as_ref().is_none_or(|files| files.contains(file))
    }
}

/// A change to one file that does away with some findings.
#[derive(Debug)]
pub struct Fix {
    pub file: Arc<str>,
    /// What it changes, as in "a rat: hp 9d9 to 9d3".
    pub summary: String,
    pub splices: Vec<Splice>,
    /// Their places in `Loaded::findings`.
    pub findings: Vec<usize>,
}

/// A fix as people and scripts are told of it.
#[derive(Debug, Serialize)]
pub struct Described {
    pub file: String,
    pub line: u32,
    pub vnum: Option<Vnum>,
    pub rules: Vec<&'static str>,
    pub summary: String,
    pub edits: Vec<Edit>,
}

/// Lines and columns count from 1, and a column is a character. The end is just after the old text.
#[derive(Debug, Serialize)]
pub struct Edit {
    line: u32,
    column: usize,
    end_line: u32,
    end_column: usize,
    old: String,
    new: String,
}

impl std::fmt::Display for Described {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}: fix[{}]: {}", self.file, self.line, self.rules.join(", "), self.summary)
    }
}

/// The areas once all has been mended that can be.
#[derive(Debug)]
pub struct Mended {
    /// What each file that has changed was before.
    pub old_texts: Texts,
    pub loaded: Loaded,
    pub fixes: Vec<Described>,
}

/// Mends round after round, until there is nothing left that it can. Nothing is written.
pub fn all(library: &Library, revision: Revision, scope: &Scope) -> Mended {
    let Revision { pinned, only, running } = revision;
    let mut rounds = Rounds { pinned, only, ..Rounds::new(library) };
    let loaded = rounds.load();
    let mut mended = rounds.mend(loaded, scope);
    running.share_with(&mut mended.loaded.atlas);
    mended
}

/// The two steps of `all`, for a caller that must see the first load to know its scope.
pub struct Rounds<'a> {
    library: &'a Library,
    /// The texts that take the place of files, which include those mended so far.
    pinned: Texts,
    only: Option<String>,
    memo: Memo,
}

impl<'a> Rounds<'a> {
    pub fn new(library: &'a Library) -> Rounds<'a> {
        Rounds { library, pinned: Texts::new(), only: None, memo: Memo::default() }
    }

    pub fn load(&mut self) -> Loaded {
        let revision = Revision { pinned: self.pinned.clone(), only: self.only.clone(), ..Revision::default() };
        self.library.load_again(revision, &mut self.memo)
    }

    /// Starts from what `load` has given.
    pub fn mend(mut self, loaded: Loaded, scope: &Scope) -> Mended {
        let mut mended = Mended { old_texts: Texts::new(), loaded, fixes: Vec::new() };
        for _ in 0..MOST_ROUNDS {
            let mut fixes = propose(&mended.loaded, scope, |_| true);
            let texts = texts_after(&fixes, &mended.loaded);
            if texts.is_empty() {
                break;
            }
            fixes.retain(|fix| texts.contains_key(&fix.file));
            mended.fixes.extend(describe(&fixes, &mended.loaded));
            for (file, text) in texts {
                mended.old_texts.entry(file.clone()).or_insert_with(|| mended.loaded.texts[&file].clone());
                self.pinned.insert(file, text);
            }
            mended.loaded = self.load();
        }
        mended
    }
}

/// What the files become. TOML has ways to write a table that no splice can join, so a file that would break is left.
fn texts_after(fixes: &[Fix], loaded: &Loaded) -> Texts {
    let mut texts = Texts::new();
    for (file, splices) in splices_by_file(fixes) {
        let text = splice::apply(&loaded.texts[&file], splices);
        if mistakes::parse(&Lines::of(&text)).is_ok() {
            texts.insert(file, text.into());
        }
    }
    texts
}

pub fn splices_by_file(fixes: &[Fix]) -> BTreeMap<Arc<str>, Vec<Splice>> {
    let mut by_file: BTreeMap<Arc<str>, Vec<Splice>> = BTreeMap::new();
    for fix in fixes {
        by_file.entry(fix.file.clone()).or_default().extend(fix.splices.iter().cloned());
    }
    by_file
}

pub fn describe(fixes: &[Fix], loaded: &Loaded) -> Vec<Described> {
    let mut lines_of_files = HashMap::new();
    let mut described = Vec::new();
    for fix in fixes {
        let text = &loaded.texts[&fix.file];
        let lines = lines_of_files.entry(&fix.file).or_insert_with(|| Lines::of(text));
        let edit = |splice: &Splice| {
            let (line, before) = lines.place_of(splice.span.start);
            let (end_line, before_end) = lines.place_of(splice.span.end);
            let column = before.chars().count() + 1;
            let end_column = before_end.chars().count() + 1;
            Edit { line, column, end_line, end_column, old: text[splice.span.clone()].into(), new: splice.text.clone() }
        };
        let edits: Vec<Edit> = fix.splices.iter().map(edit).collect();
        let findings = || fix.findings.iter().map(|&index| &loaded.findings[index]);
        let rules: BTreeSet<&str> = findings().map(|finding| finding.rule).collect();
        described.push(Described {
            file: fix.file.to_string(),
            line: edits.iter().map(|edit| edit.line).min().unwrap_or(1),
            vnum: findings().find_map(|finding| finding.vnum),
            rules: rules.into_iter().collect(),
            summary: fix.summary.clone(),
            edits,
        });
    }
    described
}

/// Whether the warnings of a rule have fixes at all.
pub fn has_fixes(rule: &str) -> bool {
    rule == "door-mismatch" || rule.starts_with("mobile-") || gear::RULES.contains(&rule)
}

/// The fixes for the wanted findings. No two of them touch the same text.
pub fn propose(loaded: &Loaded, scope: &Scope, is_wanted: impl Fn(&Finding) -> bool) -> Vec<Fix> {
    let mender = Mender {
        loaded,
        scope,
        doubts: Doubts::of(loaded),
        placements: Placements::in_atlas(&loaded.atlas),
        files: loaded.texts.keys().map(|name| (&**name, OnceCell::new())).collect(),
    };
    let mut fixes = Vec::new();
    let mut misspelt: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let mut of_objects: BTreeMap<Vnum, Vec<usize>> = BTreeMap::new();
    for (index, finding) in loaded.findings.iter().enumerate() {
        let may_change = scope.has_file(&finding.file) && loaded.texts.contains_key(finding.file.as_str());
        if !may_change || !scope.has_rule(finding.rule) || !is_wanted(finding) {
            continue;
        }
        match (finding.rule, finding.vnum) {
            ("unknown-key" | "bad-value", _) => misspelt.entry(&finding.file).or_default().push(index),
            ("door-mismatch", Some(room)) => fixes.extend(doors::fix(&mender, room, index)),
            (rule, Some(mobile)) if rule.starts_with("mobile-") => fixes.extend(mobiles::fix(&mender, mobile, index)),
            (rule, Some(object)) if gear::RULES.contains(&rule) => of_objects.entry(object).or_default().push(index),
            _ => {}
        }
    }
    fixes.extend(spelling::fixes(&mender, &misspelt));
    fixes.extend(of_objects.into_iter().filter_map(|(object, findings)| objects::fix(&mender, object, findings)));
    fixes.retain(|fix| !fix.splices.is_empty() && scope.has_file(&fix.file));
    fixes.sort_by_key(|fix| fix.findings[0]);
    without_clashes(fixes)
}

/// A fix that touches the text of an earlier one is left for the next round.
fn without_clashes(mut fixes: Vec<Fix>) -> Vec<Fix> {
    let mut ends_by_start: HashMap<Arc<str>, BTreeMap<usize, usize>> = HashMap::new();
    fixes.retain(|fix| {
        let taken = ends_by_start.entry(fix.file.clone()).or_default();
        let clashes = |splice: &Splice| {
            let before = taken.range(..=splice.span.end).next_back();
            before.is_some_and(|(_, &end)| end >= splice.span.start)
        };
        if fix.splices.iter().any(clashes) {
            return false;
        }
        taken.extend(fix.splices.iter().map(|splice| (splice.span.start, splice.span.end)));
        true
    });
    fixes
}

/// What every kind of fix goes by.
struct Mender<'a> {
    loaded: &'a Loaded,
    scope: &'a Scope,
    doubts: Doubts<'a>,
    placements: Placements,
    /// Each is outlined when it is first needed.
    files: HashMap<&'a str, OnceCell<File<'a>>>,
}

struct File<'a> {
    outline: Outline<'a>,
    /// The node of each prototype's table.
    tables: HashMap<(Series, Vnum), usize>,
}

impl<'a> Mender<'a> {
    fn file(&self, name: &str) -> Option<&File<'a>> {
        let text = self.loaded.texts.get(name)?;
        Some(self.files.get(name)?.get_or_init(|| {
            let outline = Outline::of(text);
            let mut tables = HashMap::new();
            for (series, vnum, table) in definitions::in_text(&outline) {
                // Of two with one vnum, the atlas has the first.
                tables.entry((series, vnum)).or_insert(table.index());
            }
            File { outline, tables }
        }))
    }

    /// The table of a prototype, if it is in a native file and has been read without a mistake.
    fn table(&self, series: Series, vnum: Vnum) -> Option<Node<'_>> {
        if self.doubts.has_misread(series, vnum) {
            return None;
        }
        let file = self.file(&self.loaded.atlas.source_of(series, vnum)?.file)?;
        file.outline.node(*file.tables.get(&(series, vnum))?)
    }
}
