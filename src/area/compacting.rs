//! Makes what has been loaded take little memory, for a game that is to keep it.
//!
//! Loading leaves each prototype among the scraps of its making, with spare room in every list. The system gets no page
//! back while one prototype is on it, so a large world took twice the memory that it needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Atlas, Loaded, PackedFindings, Trigger};
use crate::rules::Vnum;

impl Loaded {
    /// For a game's start, after which the findings may never be asked for.
    pub fn ready_to_serve(mut self) -> Loaded {
        self.packed_findings = Some(PackedFindings::of(std::mem::take(&mut self.findings)));
        self.compacted()
    }

    /// The same world, copied close together. Its scripts are compiled again when they first run.
    pub fn compacted(mut self) -> Loaded {
        // Each thread allocates from pages of its own, so a new one puts the copies apart from the scraps.
        let copy = || (self.atlas.copied(), self.findings.clone());
        let copies = std::thread::scope(|scope| scope.spawn(copy).join());
        (self.atlas, self.findings) = copies.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        mimalloc::collect(true);
        self
    }
}

impl Atlas {
    fn copied(&self) -> Atlas {
        let uncompiled = |trigger: &Arc<Trigger>| Arc::new(trigger.uncompiled());
        let programs = self.programs.iter().map(|(&owner, own)| (owner, own.iter().map(uncompiled).collect()));
        Atlas {
            zones: self.zones.iter().map(copy_of).collect(),
            rooms: copies_of(&self.rooms),
            mobiles: copies_of(&self.mobiles),
            objects: copies_of(&self.objects),
            triggers: self.triggers.iter().map(|(&vnum, trigger)| (vnum, uncompiled(trigger))).collect(),
            programs: programs.collect(),
            quests: copies_of(&self.quests),
            shops: self.shops.iter().map(copy_of).collect(),
            ..self.clone()
        }
    }
}

fn copies_of<T: Clone>(series: &BTreeMap<Vnum, Arc<T>>) -> BTreeMap<Vnum, Arc<T>> {
    series.iter().map(|(&vnum, proto)| (vnum, copy_of(proto))).collect()
}

/// What is shared with the running game must keep its address, which is how the game knows that it is unchanged.
fn copy_of<T: Clone>(original: &Arc<T>) -> Arc<T> {
    let is_shared = Arc::strong_count(original) > 1;
    if is_shared { original.clone() } else { Arc::new(T::clone(original)) }
}
