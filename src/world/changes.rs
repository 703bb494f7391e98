//! How one item differs from its prototype, as when it has been enchanted or has lost its price.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ItemId, World};
use crate::area::{Extra, Function, MAX_APPLY, ObjectFlag, ObjectProto, Rolled, WeaponFlag};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Affect, Apply, Dice, Gold};
use crate::text::Markup;

/// One difference. These are saved, so the enum only grows at its end.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Keywords(String),
    Name(String),
    /// This and the other texts are markup.
    Look(String),
    Description(String),
    /// Each has its keywords and its text.
    Extras(Vec<(String, String)>),
    Value(Gold),
    Weight(u32),
    Level(i32),
    Armor(i32),
    Damage(Dice),
    WeaponFlags(Vec<WeaponFlag>),
    Flags(Vec<ObjectFlag>),
    Applies(Vec<(Apply, i32)>),
    Affects(Vec<Affect>),
    Spells {
        spells: Vec<String>,
        level: i32,
    },
    Rolled(Rolled),
}

impl Change {
    /// A saved change may have been edited by hand, so each number is kept within its bounds.
    fn make(&self, object: &mut ObjectProto) {
        let bounded = |amount: i32| amount.clamp(-MAX_APPLY, MAX_APPLY);
        match (self, &mut object.function) {
            (Change::Keywords(keywords), _) => object.keywords.clone_from(keywords),
            (Change::Name(name), _) => object.name.clone_from(name),
            (Change::Look(look), _) => object.look = Markup::new(look),
            (Change::Description(text), _) => object.description = Markup::new(text),
            (Change::Extras(extras), _) => {
                let extra =
                    |(keywords, text): &(String, String)| Extra { keywords: keywords.clone(), text: Markup::new(text) };
                object.extras = extras.iter().map(extra).collect();
            }
            (Change::Value(value), _) => object.value = Gold(value.0.min(u32::MAX.into())),
            (Change::Weight(weight), _) => object.weight = *weight,
            (Change::Level(level), _) => object.level = (*level).clamp(0, MAX_LEVEL),
            (Change::Armor(armor), _) => object.armor = bounded(*armor),
            (Change::Damage(dice), Function::Weapon(weapon)) => weapon.damage = *dice,
            (Change::WeaponFlags(flags), Function::Weapon(weapon)) => weapon.flags = flags.iter().collect(),
            (Change::Flags(flags), _) => object.flags = flags.iter().collect(),
            (Change::Applies(applies), _) => {
                object.applies =
                    applies.iter().take(MOST_APPLIES).map(|&(apply, amount)| (apply, bounded(amount))).collect();
            }
            (Change::Affects(affects), _) => object.affects = affects.iter().collect(),
            (Change::Spells { spells, level }, Function::Magic(magic)) => {
                magic.spells.clone_from(spells);
                magic.level = (*level).clamp(0, MAX_LEVEL);
            }
            (Change::Rolled(rolled), _) => object.rolled = Some(Box::new(rolled.clone())),
            // A builder has made it another kind of thing since.
            (Change::Damage(_) | Change::WeaponFlags(_) | Change::Spells { .. }, _) => {}
        }
    }

    /// What would make one object into the other, as far as a change can.
    pub fn between(old: &ObjectProto, new: &ObjectProto) -> Vec<Change> {
        let mut changes = Change::all_of(new);
        let unchanged = Change::all_of(old);
        changes.retain(|change| !unchanged.contains(change));
        changes
    }

    fn all_of(object: &ObjectProto) -> Vec<Change> {
        let extras = object.extras.iter().map(|extra| (extra.keywords.clone(), extra.text.source().into()));
        let mut all = vec![
            Change::Keywords(object.keywords.clone()),
            Change::Name(object.name.clone()),
            Change::Look(object.look.source().into()),
            Change::Description(object.description.source().into()),
            Change::Extras(extras.collect()),
            Change::Value(object.value),
            Change::Weight(object.weight),
            Change::Level(object.level),
            Change::Armor(object.armor),
            Change::Flags(object.flags.iter().collect()),
            Change::Applies(object.applies.clone()),
            Change::Affects(object.affects.iter().collect()),
        ];
        if let Some(weapon) = object.weapon() {
            all.push(Change::Damage(weapon.damage));
            all.push(Change::WeaponFlags(weapon.flags.iter().collect()));
        }
        if let Some(magic) = object.magic() {
            all.push(Change::Spells { spells: magic.spells.clone(), level: magic.level });
        }
        if let Some(rolled) = &object.rolled {
            all.push(Change::Rolled(Rolled::clone(rolled)));
        }
        all
    }
}

/// There are fewer kinds of apply than this.
const MOST_APPLIES: usize = 32;

/// The prototype as it is with those changes.
pub(super) fn changed(proto: &Arc<ObjectProto>, changes: &[Change]) -> Arc<ObjectProto> {
    let mut proto = proto.clone();
    for change in changes {
        change.make(Arc::make_mut(&mut proto));
    }
    proto
}

impl World {
    /// Gives an item the words of its builder's object again. Its other changes stay.
    pub fn restore_words(&mut self, id: ItemId, original: &Arc<ObjectProto>) {
        let is_of_words = |change: &Change| {
            matches!(change, Change::Keywords(_) | Change::Name(_) | Change::Look(_) | Change::Description(_))
        };
        self.item_mut(id).changes.retain(|change| !is_of_words(change));
        self.set_proto(id, changed(original, &self[id].changes));
    }

    /// Changes one item for good. It takes the place of any earlier change of that kind.
    pub fn change_item(&mut self, id: ItemId, change: Change) {
        let proto = changed(&self[id].proto, std::slice::from_ref(&change));
        let changes = &mut self.item_mut(id).changes;
        changes.retain(|earlier| std::mem::discriminant(earlier) != std::mem::discriminant(&change));
        changes.push(change);
        self.set_proto(id, proto);
        if let Some(bearer) = self.bearer(id) {
            self.refresh(bearer);
        }
    }
}
