//! What a character has from its class and its race.

use std::sync::Arc;

use super::{Character, Role, Vitals};
use crate::area::ruleset::{ElementRules, Identity, Path};
use crate::area::{Archetype, Power, Ruleset};
use crate::rules::progress::{self, Growth};
use crate::rules::{Apply, Attack, Size, Stat};

impl Character {
    /// Finds its class and its race in the rules. A player whose class has gone plays as the game's first.
    pub(super) fn look_up_archetypes(&mut self, rules: &Ruleset) {
        let race = match &self.role {
            Role::Player(player) => &player.race,
            Role::Mobile(mobile) => &mobile.proto.race,
        };
        self.race = race.as_ref().and_then(|race| rules.race(race.as_str())).cloned();
        let class = self.player().and_then(|player| rules.class(player.class.as_str()).or(rules.usual_class()));
        self.class = class.cloned();
    }

    /// The class that it plays as. A mobile has none.
    pub fn class(&self) -> Option<&Arc<Archetype>> {
        self.class.as_ref()
    }

    pub fn race(&self) -> Option<&Arc<Archetype>> {
        self.race.as_ref()
    }

    /// The name of its class, which is empty for a mobile.
    pub fn class_name(&self) -> &str {
        self.class().map_or("", |class| &class.name)
    }

    pub fn race_name(&self) -> Option<&str> {
        self.race().map(|race| race.name.as_str())
    }

    /// What a player is, as in "warrior" or "dwarf warrior".
    pub fn race_and_class(&self) -> String {
        match self.race_name() {
            Some(race) => format!("{race} {}", self.class_name()),
            None => self.class_name().into(),
        }
    }

    pub fn identity(&self) -> Identity<'_> {
        Identity { class: self.class_name(), race: self.race_name(), virtue: self.alignment.virtue() }
    }

    /// Its race and then its class, as far as it has them.
    pub fn archetypes(&self) -> impl Iterator<Item = &Archetype> {
        self.race.iter().chain(&self.class).map(|archetype| &**archetype)
    }

    /// The path that a player follows, as long as their class has it and their level allows it.
    pub fn path(&self) -> Option<&Path> {
        let chosen = self.player()?.path.as_ref()?;
        let class = self.class().filter(|class| self.level >= class.path_level)?;
        class.paths.iter().find(|path| path.name == *chosen)
    }

    /// The level at which its class, its path or its race brings that power, if any does.
    pub fn level_for(&self, power: &Power) -> Option<i32> {
        let by_birth = power.level_for(self.class_name(), self.race_name());
        if power.paths.is_empty() {
            return by_birth;
        }
        let by_path = self.path().and_then(|path| power.paths.get(&path.name));
        by_birth.into_iter().chain(by_path.copied()).min()
    }

    pub fn size(&self) -> Size {
        self.archetypes().find_map(|archetype| archetype.size).unwrap_or(Size::Medium)
    }

    /// The blow that it strikes with no weapon.
    pub fn bare_attack(&self) -> Attack {
        match self.mobile() {
            Some(mobile) => mobile.proto.attack.clone(),
            None => self.archetypes().find_map(|archetype| archetype.attack.clone()).unwrap_or(Attack::PUNCH),
        }
    }

    pub fn resistance(&self, element: &ElementRules) -> i32 {
        let of_mobile = self.mobile().map(|mobile| &mobile.proto.resist);
        let own = element.innate_resistance(self.archetypes().map(|archetype| &archetype.resist).chain(of_mobile));
        if element.stopped_by.is_some_and(|ward| self.has(ward)) {
            own.max(100)
        } else if element.resisted_by.is_some_and(|ward| self.has(ward)) {
            let raised = (own + 50).min(100);
            own.max(raised)
        } else {
            own
        }
    }

    /// An attribute as class and race give it. A mobile's numbers are its builder's, whatever its race.
    pub fn inborn_stat(&self, stat: Stat) -> i32 {
        if !self.is_player() {
            return Stat::PLAIN;
        }
        let changes: i32 = self.archetypes().filter_map(|archetype| archetype.stats.get(&stat)).sum();
        Stat::PLAIN + changes
    }

    pub fn stat(&self, stat: Stat) -> i32 {
        let by_staff = self.player().and_then(|player| player.stat_changes.get(&stat)).unwrap_or(&0);
        let sum = self.inborn_stat(stat) + by_staff + self.bonus(stat.into());
        sum.clamp(*Stat::RANGE.start(), *Stat::RANGE.end())
    }

    pub fn max_vitals(&self) -> Vitals {
        let own = match self.mobile() {
            Some(mobile) => {
                Vitals { hp: mobile.max_hp, mana: 20 + 8 * self.level, moves: progress::mobile_moves(self.level) }
            }
            None => self.players_vitals(),
        };
        Vitals {
            hp: (own.hp + self.bonus(Apply::MaxHit) + self.bonus(Apply::HitPoints)).max(1),
            mana: (own.mana + self.bonus(Apply::Mana)).max(0),
            moves: (own.moves + self.bonus(Apply::Move)).max(10),
        }
    }

    /// A player's vitals before gear and spells add to them directly.
    fn players_vitals(&self) -> Vitals {
        let grown = |growth: fn(&Archetype) -> Growth| -> i32 {
            self.archetypes().map(|archetype| growth(archetype).at(self.level)).sum()
        };
        Vitals {
            hp: grown(|archetype| archetype.hp) + progress::bonus_of_stat(self.stat(Stat::Con), self.level),
            mana: grown(|archetype| archetype.mana) + progress::bonus_of_stat(self.stat(Stat::Wis), self.level),
            moves: grown(|archetype| archetype.moves),
        }
    }
}
