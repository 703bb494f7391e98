//! What features keep on a player. The world saves it without knowing what it is.

use std::any::{Any, TypeId};
use std::fmt::Debug;

use crate::record::{Persistent, Sections};

/// One value of each type that a feature saves on players, and the sections that no feature has claimed.
#[derive(Debug, Default)]
pub struct PlayerData {
    values: Vec<(TypeId, Box<dyn Value>)>,
    unclaimed: Sections,
}

/// A `Persistent` value whose type has been forgotten.
trait Value: Any + Debug + Send {
    fn save_in(&self, sections: &mut Sections);
}

impl<T: Persistent> Value for T {
    fn save_in(&self, sections: &mut Sections) {
        if !self.is_blank() {
            sections.put(&self.save());
        }
    }
}

const UNLISTED: &str = "a feature's row lists all that it saves on players";

impl PlayerData {
    pub(super) fn from_sections(unclaimed: Sections) -> PlayerData {
        PlayerData { values: Vec::new(), unclaimed }
    }

    pub(super) fn to_sections(&self) -> Sections {
        let mut sections = self.unclaimed.clone();
        for (_, value) in &self.values {
            value.save_in(&mut sections);
        }
        sections
    }

    /// Makes a `T` from its section, or the default if there is none.
    pub fn claim<T: Persistent + Default>(&mut self) {
        let value = self.unclaimed.take().map(T::restore).unwrap_or_default();
        self.values.push((TypeId::of::<T>(), Box::new(value)));
    }

    pub fn get<T: Persistent>(&self) -> &T {
        let value: &dyn Any = &*self.values[self.position::<T>()].1;
        value.downcast_ref().expect(UNLISTED)
    }

    pub fn get_mut<T: Persistent>(&mut self) -> &mut T {
        let index = self.position::<T>();
        let value: &mut dyn Any = &mut *self.values[index].1;
        value.downcast_mut().expect(UNLISTED)
    }

    fn position<T: Persistent>(&self) -> usize {
        self.values.iter().position(|(id, _)| *id == TypeId::of::<T>()).expect(UNLISTED)
    }
}
