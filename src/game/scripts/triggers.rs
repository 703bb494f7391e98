//! Which triggers a thing has: those of its prototype, give or take those attached and detached since.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::area::{Cue, OwnerKind, Trigger};
use crate::game::core::{Game, Thing, TriggerKey};
use crate::rules::Vnum;
use crate::world::World;

/// A change to one thing's triggers, which overrides its prototype.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attachment {
    Attached,
    Detached,
}

pub(super) fn key_of(trigger: &Trigger) -> TriggerKey {
    (trigger.vnum, trigger.program.map(|program| program.index))
}

fn prototype_vnums(world: &World, owner: Thing) -> &[Vnum] {
    match owner {
        Thing::Person(id) => world[id].mobile().map_or(&[], |mobile| &mobile.proto.triggers),
        Thing::Item(id) => &world[id].proto.triggers,
        Thing::Room(id) => &world[id].proto.triggers,
    }
}

/// The vnums of a thing's triggers, with those of its prototype first.
pub(super) fn vnums_of(game: &Game, owner: Thing) -> impl Iterator<Item = Vnum> {
    let inherited = prototype_vnums(&game.world, owner);
    let changes = game.scripts().attachments.get(&owner);
    let is_detached = move |vnum: &Vnum| changes.and_then(|changes| changes.get(vnum)) == Some(&Attachment::Detached);
    let kept = inherited.iter().filter(move |vnum| !is_detached(vnum));
    let gained = changes
        .into_iter()
        .flatten()
        .filter(move |&(vnum, &change)| change == Attachment::Attached && !inherited.contains(vnum))
        .map(|(vnum, _)| vnum);
    kept.chain(gained).copied()
}

/// A thing's triggers, followed by its MOBprogs.
pub(super) fn triggers_of(game: &Game, owner: Thing) -> impl Iterator<Item = &Arc<Trigger>> {
    let atlas = &game.world.atlas;
    let triggers = vnums_of(game, owner).filter_map(|vnum| atlas.triggers.get(&vnum));
    let prototype = match owner {
        Thing::Person(id) => game.world[id].vnum().map(|vnum| (OwnerKind::Mobile, vnum)),
        Thing::Item(id) => Some((OwnerKind::Object, game.world[id].proto.vnum)),
        Thing::Room(id) => Some((OwnerKind::Room, game.world[id].proto.vnum)),
    };
    let programs = prototype.and_then(|prototype| atlas.programs.get(&prototype));
    triggers.chain(programs.into_iter().flatten())
}

/// Whether the thing has a trigger of that type. A player never has.
pub(super) fn listens(game: &Game, owner: Thing, cue: Cue) -> bool {
    let is_player = owner.person().is_some_and(|id| game.world[id].is_player());
    !is_player && may_have_triggers(game, owner) && triggers_of(game, owner).any(|trigger| trigger.on.contains(cue))
}

/// Every command asks this of all that is around, and most things have none.
fn may_have_triggers(game: &Game, owner: Thing) -> bool {
    !prototype_vnums(&game.world, owner).is_empty()
        || !game.world.atlas.programs.is_empty()
        || game.scripts().attachments.contains_key(&owner)
}

fn attachments_mut(game: &mut Game, owner: Thing) -> &mut BTreeMap<Vnum, Attachment> {
    game.scripts_mut().attachments.entry(owner).or_default()
}

pub(super) fn attach(game: &mut Game, owner: Thing, trigger: Vnum) {
    attachments_mut(game, owner).insert(trigger, Attachment::Attached);
}

/// Detaches one trigger, or all with `None`, and stops any that is waiting. Returns whether there was any.
pub(super) fn detach(game: &mut Game, owner: Thing, trigger: Option<Vnum>) -> bool {
    let is_meant = |&vnum: &Vnum| trigger.is_none_or(|trigger| trigger == vnum);
    let detached: Vec<Vnum> = vnums_of(game, owner).filter(is_meant).collect();
    for &vnum in &detached {
        attachments_mut(game, owner).remove(&vnum);
        if prototype_vnums(&game.world, owner).contains(&vnum) {
            attachments_mut(game, owner).insert(vnum, Attachment::Detached);
        }
        game.scripts_mut().busy.remove(&(owner, (vnum, None)));
    }
    !detached.is_empty()
}

/// Gives a thing these triggers in place of those that it has. None that is waiting is stopped.
pub(super) fn replace(game: &mut Game, owner: Thing, wanted: Vec<Vnum>) {
    let present: Vec<Vnum> = vnums_of(game, owner).collect();
    let changes = attachments_mut(game, owner);
    for vnum in present {
        changes.insert(vnum, Attachment::Detached);
    }
    for vnum in wanted {
        changes.insert(vnum, Attachment::Attached);
    }
}
