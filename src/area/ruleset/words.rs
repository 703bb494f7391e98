//! Reads `words.toml`: what things are called, and the elements, attacks and calendar.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::calendar::{self, CalendarSpec};
use super::elements::{self, ElementForm};
use super::{Ruleset, reading};
use crate::area::Findings;
use crate::area::files::TextFile;
use crate::area::native::{Document, Fields};
use crate::rules::{Attack, LONGEST_NAME};
use crate::text::Lexicon;
use crate::text::words::single_spaced;

const USUAL_PROMPT: &str = "<%h{hp} %m{mp} %v{mv}%f%t>";
const LONGEST_PROMPT: usize = 120;

/// What a game calls things. Each key that is left out keeps the stock game's word.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WordsSpec {
    /// One piece of money.
    coin: Option<String>,
    /// The plural of `coin`.
    coins: Option<String>,
    /// Money in general; it follows a change to `coins`.
    gold: Option<String>,
    /// The points that wounds cost.
    hit_points: Option<String>,
    /// The points that spells cost.
    mana: Option<String>,
    /// The points that walking costs.
    moves: Option<String>,
    /// The points that bring levels.
    experience: Option<String>,
    /// Short for `hit_points`.
    hp: Option<String>,
    /// Short for `mana`; by default its first letter.
    mp: Option<String>,
    /// Short for `moves`.
    mv: Option<String>,
    /// Short for `experience`.
    xp: Option<String>,
    /// A power that is cast.
    spell: Option<String>,
    /// The plural of `spell`, and the command that lists them.
    spells: Option<String>,
    /// The command that uses a spell.
    cast: Option<String>,
    /// That verb as an onlooker reads it.
    casts: Option<String>,
    /// The default prompt, in the codes of `help prompt`. It may name `{hp}` and the like.
    prompt: Option<String>,
    /// What a player who quits is told.
    farewell: Option<String>,
    /// For each element, a new name, a table, or `false` to remove it.
    elements: BTreeMap<String, ElementForm>,
    /// More verbs for blows, each with the form that an onlooker reads.
    attacks: BTreeMap<String, String>,
    /// The months, weekdays and wording of dates.
    calendar: Option<CalendarSpec>,
}

/// Lays one file over what the rules have so far.
pub(super) fn read(file: &TextFile, rules: &mut Ruleset, findings: &mut Findings) {
    let Some(entry) = Document::parse(file, findings).and_then(Document::whole::<WordsSpec>) else { return };
    let (mut spec, mut fields) = entry.open("the file", findings);
    derive_missing_forms(&mut spec);
    refuse_misplaced_words(&mut spec, &mut fields);
    apply_words(&spec, &mut rules.words, &mut fields);
    let prompt = fields.text("prompt", Some(spec.prompt.unwrap_or(USUAL_PROMPT.into())));
    fields.within("prompt", prompt.chars().count(), 0..=LONGEST_PROMPT);
    rules.prompt = rules.words.fill(&prompt);
    if let Some(farewell) = spec.farewell {
        rules.farewell = fields.text("farewell", Some(farewell));
    }
    elements::apply(spec.elements, rules, &mut fields);
    apply_attacks(spec.attacks, rules, &mut fields);
    if let Some(calendar) = spec.calendar {
        calendar::apply(calendar, &mut rules.calendar, &mut fields);
    }
    rules.words_source = fields.source;
}

/// TOML puts a line that is added at the end of the file in its last table, where a word would pass for something else.
fn refuse_misplaced_words(spec: &mut WordsSpec, fields: &mut Fields) {
    for key in Lexicon::default().by_key().into_keys().chain(["prompt", "farewell"]) {
        let is_among_attacks = spec.attacks.remove(key).is_some();
        let is_among_elements = matches!(spec.elements.get(key), Some(ElementForm::Renamed(_)));
        if is_among_elements {
            spec.elements.remove(key);
        }
        if is_among_attacks || is_among_elements {
            let table = if is_among_attacks { "attacks" } else { "elements" };
            fields.invalid(
                &format!("{table}.{key}"),
                format_args!("'{key}' is a word, and goes above the first [heading]"),
            );
        }
    }
}

/// A game that changes one form of a word must not be left with the stock game's other forms.
fn derive_missing_forms(spec: &mut WordsSpec) {
    complete_pair(&mut spec.coin, &mut spec.coins);
    complete_pair(&mut spec.spell, &mut spec.spells);
    complete_pair(&mut spec.cast, &mut spec.casts);
    if spec.gold.is_none() {
        spec.gold.clone_from(&spec.coins);
    }
    if spec.mp.is_none() {
        spec.mp = spec.mana.as_ref().and_then(|mana| mana.trim().chars().next()).map(String::from);
    }
}

fn complete_pair(plain: &mut Option<String>, with_s: &mut Option<String>) {
    match (plain.as_deref().map(str::trim), with_s.as_deref().map(str::trim)) {
        (Some(word), None) => *with_s = Some(with_ending(word)),
        (None, Some(word)) => *plain = Some(word.strip_suffix('s').unwrap_or(word).into()),
        _ => {}
    }
}

/// The plural of a noun, or the third person of a verb, by the usual rules of English.
fn with_ending(word: &str) -> String {
    if ["s", "x", "z", "sh", "ch"].iter().any(|end| word.ends_with(end)) {
        return format!("{word}es");
    }
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{stem}ies"),
        _ => format!("{word}s"),
    }
}

fn apply_words(spec: &WordsSpec, words: &mut Lexicon, fields: &mut Fields) {
    let changes = [
        ("coin", &spec.coin, &mut words.coin),
        ("coins", &spec.coins, &mut words.coins),
        ("gold", &spec.gold, &mut words.gold),
        ("hit_points", &spec.hit_points, &mut words.hit_points),
        ("mana", &spec.mana, &mut words.mana),
        ("moves", &spec.moves, &mut words.moves),
        ("experience", &spec.experience, &mut words.experience),
        ("hp", &spec.hp, &mut words.hp),
        ("mp", &spec.mp, &mut words.mp),
        ("mv", &spec.mv, &mut words.mv),
        ("xp", &spec.xp, &mut words.xp),
        ("spell", &spec.spell, &mut words.spell),
        ("spells", &spec.spells, &mut words.spells),
        ("cast", &spec.cast, &mut words.cast),
        ("casts", &spec.casts, &mut words.casts),
    ];
    for (key, written, word) in changes {
        let Some(written) = written else { continue };
        *word = single_spaced(written);
        // A form that was derived has the fault of the word that it came from.
        if fields.has(key) {
            check_word(key, word, fields);
        }
    }
    reading::is_usable_verb("cast", &words.cast, fields);
    reading::is_usable_verb(if fields.has("spells") { "spells" } else { "spell" }, &words.spells, fields);
}

/// Words are put into templates of several kinds, so they may hold none of the marks that those read.
fn check_word(key: &str, word: &str, fields: &mut Fields) {
    if word.is_empty() || word.chars().count() > LONGEST_NAME {
        fields.invalid(key, format_args!("a word has 1 to {LONGEST_NAME} characters"));
    } else if let Some(mark) = word.chars().find(|mark| "{}$%|".contains(*mark)) {
        fields.invalid(key, format_args!("a word cannot have '{mark}' in it"));
    }
}

fn apply_attacks(written: BTreeMap<String, String>, rules: &mut Ruleset, fields: &mut Fields) {
    if written.len() > reading::MOST_OF_A_KIND {
        return fields.invalid("attacks", format_args!("a game has at most {}", reading::MOST_OF_A_KIND));
    }
    for (verb, third_person) in written {
        let path = format!("attacks.{verb}");
        let attack = Attack::new(&verb);
        let third_person = Attack::new(&third_person).to_string();
        if reading::is_usable_name(&path, attack.as_str(), fields)
            && reading::is_usable_name(&path, &third_person, fields)
        {
            rules.attacks.insert(attack, third_person);
        }
    }
}
