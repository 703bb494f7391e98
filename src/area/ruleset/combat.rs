//! Reads `combat.toml`: the words of a fight, its openings, and the few numbers that lie on top of the formulas.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::reading;
use crate::area::files::TextFile;
use crate::area::native::{Document, Fields};
use crate::area::{Findings, Line, TargetState};
use crate::rules::{Named, named};

/// From this level on, a player is outmatched in full.
const SEASONED_LEVEL: i32 = 10;

named! {
    /// Something in a fight that has a line.
    pub enum Moment as "moment" {
        Hit, Power, Shot, Critical, Harmless, Miss, Glance, Parry, Dodge, Block, Riposte, Avoided, Healed, Fumbled,
        WeakPoint, Resisted, Immune, Seized, Softened, Braced, Ducked, Turned, Death,
    }
}

/// One game's fights, as far as its data decides them.
#[derive(Debug, Default)]
pub struct Combat {
    pub critical: Critical,
    pub outmatched: Outmatched,
    /// From the lightest wound to the heaviest.
    pub ladder: Vec<Rung>,
    pub lines: BTreeMap<Moment, Vec<Line>>,
    /// What a creature of no family shows as it weakens.
    pub wounds: Vec<Line>,
    pub openings: BTreeMap<String, Opening>,
}

/// Blows that land especially well.
#[derive(Debug, Default, Clone, Copy, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Critical {
    /// The percentage of wounds that are critical.
    pub chance: u8,
    /// Their damage, as a percentage of the usual.
    pub damage: u16,
}

/// How a creature far above a player's level hits harder, and is harder to hurt.
#[derive(Debug, Default, Clone, Copy, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Outmatched {
    /// A lead of this many levels makes no difference.
    pub after: u8,
    /// What each level beyond that adds.
    pub percent: u8,
    /// The most that they add together.
    pub most: u16,
}

impl Outmatched {
    /// The percentage that the creature gains. Beginners, who have few powers to lean on, feel only a part of it.
    pub fn edge(self, player_level: i32, creature_level: i32) -> i32 {
        let levels = (creature_level - player_level - i32::from(self.after)).max(0);
        let edge = (levels * i32::from(self.percent)).min(self.most.into());
        edge * player_level.min(SEASONED_LEVEL) / SEASONED_LEVEL
    }
}

/// How wounds of some size read.
#[derive(Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rung {
    /// The least damage that reads so.
    pub from: u32,
    /// It ends the line of the blow, after a comma.
    pub line: Line,
}

/// A state that a foe is in for a moment, and that powers can make use of.
#[derive(Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    /// Required. How long it lasts, from 1 to 120.
    pub seconds: u8,
    /// Required. Told when a power brings it about.
    pub line: Line,
    /// The percentage of rounds in which a creature falls into it by itself.
    #[serde(default)]
    pub chance: u8,
    /// Told when a creature falls into it by itself; `line` by default.
    pub own_line: Option<Line>,
    /// The percentage of damage that a power loses against it, unless a `bonus` applies.
    #[serde(default)]
    pub softens: u8,
}

/// Each key that is left out keeps what the stock game has.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CombatSpec {
    /// The percent `chance` that a wound is critical, and its `damage`, from 100 to 1000 percent.
    critical: Option<Critical>,
    /// A higher creature's edge: `percent` for each level of its lead past `after`, up to `most`.
    outmatched: Option<Outmatched>,
    /// How wounds read: rungs with a rising damage `from`, and a `line` that ends the blow's.
    ladder: Option<Vec<Rung>>,
    /// Lines for a creature, `$N`, at three quarters, half and a quarter of its hit points.
    wounds: Option<Vec<Line>>,
    /// For each moment of a fight, lines of which one is told at random.
    lines: BTreeMap<Moment, Vec<Line>>,
    /// The states that powers name in `opens`, `bonus` and `needs`.
    openings: BTreeMap<String, Opening>,
}

impl Combat {
    pub fn rung(&self, damage: i32) -> Option<&Line> {
        let reached = self.ladder.iter().rfind(|rung| i64::from(rung.from) <= damage.into());
        reached.or(self.ladder.first()).map(|rung| &rung.line)
    }

    pub fn lines(&self, moment: Moment) -> &[Line] {
        self.lines.get(&moment).map_or(&[], Vec::as_slice)
    }

    /// The names that a power's `bonus` and `needs` may have.
    pub fn states(&self) -> Vec<&str> {
        let conditions = TargetState::ALL.iter().map(|condition| condition.words());
        conditions.chain(self.openings.keys().map(String::as_str)).collect()
    }
}

/// A state's name as it is compared and shown.
pub fn state_name(written: &str) -> String {
    crate::text::words::single_spaced(&written.to_lowercase().replace(['-', '_'], " "))
}

/// Lays one file over what the rules have so far.
pub(super) fn read(file: &TextFile, combat: &mut Combat, findings: &mut Findings) {
    let Some(entry) = Document::parse(file, findings).and_then(Document::whole::<CombatSpec>) else { return };
    let (spec, mut fields) = entry.open("the file", findings);
    if let Some(critical) = spec.critical {
        let chance = fields.within("critical.chance", critical.chance, 0..=100);
        let damage = fields.within("critical.damage", critical.damage, 100..=1000);
        combat.critical = Critical { chance, damage };
    }
    if let Some(outmatched) = spec.outmatched {
        combat.outmatched = outmatched;
    }
    if let Some(ladder) = spec.ladder {
        if ladder.is_empty() || !ladder.is_sorted_by(|low, high| low.from < high.from) {
            fields.invalid("ladder", "it needs at least one rung, and each 'from' must be above the last");
        }
        combat.ladder = ladder;
    }
    if let Some(wounds) = spec.wounds {
        fields.within("wounds", wounds.len(), 0..=3);
        combat.wounds = wounds;
    }
    for (moment, lines) in spec.lines {
        if lines.is_empty() {
            fields.invalid(&format!("lines.{moment}"), "it needs at least one line; leave it out for the stock ones");
        }
        combat.lines.insert(moment, lines);
    }
    add_openings(spec.openings, combat, &mut fields);
}

fn add_openings(openings: BTreeMap<String, Opening>, combat: &mut Combat, fields: &mut Fields) {
    if openings.len() > reading::MOST_OF_A_KIND {
        return fields.invalid("openings", format_args!("a game has at most {}", reading::MOST_OF_A_KIND));
    }
    for (written, opening) in openings {
        let path = format!("openings.{written}");
        let name = state_name(&written);
        fields.within(&format!("{path}.seconds"), opening.seconds, 1..=120);
        fields.within(&format!("{path}.chance"), opening.chance, 0..=100);
        fields.within(&format!("{path}.softens"), opening.softens, 0..=100);
        if TargetState::from_name(&name).is_some() {
            fields.invalid(&path, "the game works that one out by itself; choose another name");
        } else if reading::is_usable_name(&path, &name, fields) {
            combat.openings.insert(name, opening);
        }
    }
}
