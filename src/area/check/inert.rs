//! What loads but does nothing in play, so that no builder counts on it.

use crate::area::{Atlas, Findings, ObjectType};
use crate::rules::{Affect, Apply};

pub fn check(atlas: &Atlas, findings: &mut Findings) {
    // These two mean something only when a spell brings them, with its caster and its end.
    let only_from_spells = Affect::Sleep | Affect::Charm;
    for mobile in atlas.mobiles.values() {
        for affect in mobile.affects & only_from_spells {
            findings.no_effect(&mobile.source, Some(mobile.vnum), &format!("being born with '{affect}'"));
        }
    }
    for object in atlas.objects.values() {
        let mut note = |what: &str| findings.no_effect(&object.source, Some(object.vnum), what);
        for affect in object.affects & only_from_spells {
            note(&format!("'{affect}' on an object"));
        }
        for (apply, _) in &object.applies {
            if matches!(apply, Apply::Age | Apply::Height | Apply::Weight) {
                note(&format!("the apply '{apply}'"));
            }
        }
        if object.kind == ObjectType::Pen {
            note("the object type 'pen'");
        }
        if object.kind == ObjectType::Furniture && object.furniture().is_none() {
            note("furniture that nobody can sit or lie on");
        }
    }
}
