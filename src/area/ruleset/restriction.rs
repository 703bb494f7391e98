//! Who may use an item, enter a room or be served in a shop.

use super::Ruleset;
use crate::rules::{Group, Named, Virtue};
use crate::text::words;

/// The classes, races and alignments that something is kept for, or kept from.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Restriction {
    /// If this names any classes, one must be of one of them. So it is with races, and with alignments.
    pub only: Vec<Group>,
    pub anti: Vec<Group>,
}

/// What a restriction goes by.
#[derive(Clone, Copy)]
pub struct Identity<'a> {
    pub class: &'a str,
    pub race: Option<&'a str>,
    pub virtue: Virtue,
}

/// Why someone is barred.
pub enum Bar<'a> {
    /// Their class or their race is barred.
    Being(&'a str),
    Alignment(Virtue),
    /// It is kept for these, and they are none of them.
    KeptFor(String),
}

/// What kind of name a `Group` is.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Class,
    Race,
    Alignment,
}

impl Kind {
    fn of(group: &Group, rules: &Ruleset) -> Kind {
        if Virtue::from_name(group.as_str()).is_some() {
            Kind::Alignment
        } else if rules.race(group.as_str()).is_some() {
            Kind::Race
        } else {
            Kind::Class
        }
    }
}

impl Restriction {
    pub fn is_empty(&self) -> bool {
        self.only.is_empty() && self.anti.is_empty()
    }

    /// Whether `anti` has that class, race or alignment.
    pub fn excludes(&self, name: &str) -> bool {
        self.anti.iter().any(|group| group.as_str() == name)
    }

    /// The reason why someone is barred, if they are.
    pub fn bar<'a>(&self, who: Identity<'a>, rules: &Ruleset) -> Option<Bar<'a>> {
        if self.is_empty() {
            return None;
        }
        if let Some(name) = [Some(who.class), who.race].into_iter().flatten().find(|name| self.excludes(name)) {
            return Some(Bar::Being(name));
        }
        if self.bars_alignment(who.virtue) {
            return Some(Bar::Alignment(who.virtue));
        }
        for (kind, own) in [(Kind::Class, Some(who.class)), (Kind::Race, who.race)] {
            let allowed = self.kept_for(kind, rules);
            if !allowed.is_empty() && own.is_none_or(|own| !allowed.contains(&own)) {
                return Some(Bar::KeptFor(words::with_article(words::alternatives(allowed))));
            }
        }
        None
    }

    pub fn bars_alignment(&self, virtue: Virtue) -> bool {
        let allowed: Vec<Virtue> = self.only.iter().filter_map(|group| Virtue::from_name(group.as_str())).collect();
        self.excludes(virtue.name()) || (!allowed.is_empty() && !allowed.contains(&virtue))
    }

    /// Of the pairs of a playable class and a playable race, how many it allows, and how many there are.
    pub fn allowed_pairs(&self, rules: &Ruleset) -> (usize, usize) {
        let allowed_classes = rules.playable_classes().filter(|class| self.allows(Kind::Class, &class.name, rules));
        let allowed_races = rules.playable_races().filter(|race| self.allows(Kind::Race, &race.name, rules));
        let classes = rules.playable_classes().count();
        match rules.playable_races().count() {
            0 => (allowed_classes.count(), classes),
            races => (allowed_classes.count() * allowed_races.count(), classes * races),
        }
    }

    fn allows(&self, kind: Kind, name: &str, rules: &Ruleset) -> bool {
        let kept_for = self.kept_for(kind, rules);
        !self.excludes(name) && (kept_for.is_empty() || kept_for.contains(&name))
    }

    /// The names of that kind in `only`.
    fn kept_for(&self, kind: Kind, rules: &Ruleset) -> Vec<&str> {
        self.only.iter().filter(|group| Kind::of(group, rules) == kind).map(Group::as_str).collect()
    }
}
