//! Lets a newly loaded atlas share its unchanged prototypes with the running one.
//!
//! The comparing is done off the game's thread. The game can then tell by its address that a prototype is unchanged.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Atlas, MobileProto, ObjectProto, RoomProto};
use crate::rules::Vnum;

/// The prototypes that live things point to.
#[derive(Debug, Default)]
pub struct Prototypes {
    rooms: BTreeMap<Vnum, Arc<RoomProto>>,
    mobiles: BTreeMap<Vnum, Arc<MobileProto>>,
    objects: BTreeMap<Vnum, Arc<ObjectProto>>,
}

impl Prototypes {
    pub fn of(atlas: &Atlas) -> Prototypes {
        Prototypes { rooms: atlas.rooms.clone(), mobiles: atlas.mobiles.clone(), objects: atlas.objects.clone() }
    }

    /// Puts each of these in the place of its equal in the atlas.
    pub(super) fn share_with(&self, atlas: &mut Atlas) {
        share(&self.rooms, &mut atlas.rooms);
        share(&self.mobiles, &mut atlas.mobiles);
        share(&self.objects, &mut atlas.objects);
    }
}

fn share<P: PartialEq>(running: &BTreeMap<Vnum, Arc<P>>, loaded: &mut BTreeMap<Vnum, Arc<P>>) {
    for (vnum, proto) in loaded {
        if let Some(old) = running.get(vnum)
            && old == proto
        {
            *proto = old.clone();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::area::jobs::Library;
    use crate::area::load::{Origin, Revision, load};

    #[test]
    fn only_what_has_changed_is_new_after_a_reload() {
        let text = include_str!("../../tests/fixtures/proving-ground.toml");
        let old = load(&[Origin::Text(text.into())], None).atlas;
        let revision = Revision { running: Prototypes::of(&old), ..Revision::default() };
        let origins = vec![Origin::Text(text.replace("Muster Yard", "Parade Ground"))];
        let new = Library::new(origins, None).load(revision).atlas;

        let is_shared = |vnum| Arc::ptr_eq(&old.rooms[&Vnum(vnum)], &new.rooms[&Vnum(vnum)]);
        assert_eq!([9900, 9901, 9902].map(is_shared), [false, true, true]);
        assert!(Arc::ptr_eq(&old.mobiles[&Vnum(9900)], &new.mobiles[&Vnum(9900)]));
        assert!(Arc::ptr_eq(&old.objects[&Vnum(9900)], &new.objects[&Vnum(9900)]));
    }
}
