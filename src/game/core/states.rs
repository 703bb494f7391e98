//! What features keep in memory. The core holds it by type, so that it need not name them.

use std::any::{Any, TypeId};

use foldhash::HashMap;

const UNLISTED: &str = "a feature's row lists all the state that it keeps";

/// A type that a feature keeps one value of. It starts as the default.
#[derive(Clone, Copy)]
pub struct StateKind {
    create: fn() -> State,
}

impl StateKind {
    pub const fn of<T: Any + Default + Send>() -> StateKind {
        StateKind { create: || (TypeId::of::<T>(), Box::new(T::default())) }
    }
}

/// One value, with its type.
type State = (TypeId, Box<dyn Any + Send>);

/// One value of each kind that the table of features lists.
pub struct States(HashMap<TypeId, Box<dyn Any + Send>>);

impl States {
    pub(super) fn new(kinds: impl Iterator<Item = StateKind>) -> States {
        States(kinds.map(|kind| (kind.create)()).collect())
    }

    pub fn get<T: Any>(&self) -> &T {
        self.0.get(&TypeId::of::<T>()).and_then(|value| value.downcast_ref()).expect(UNLISTED)
    }

    pub fn get_mut<T: Any>(&mut self) -> &mut T {
        self.0.get_mut(&TypeId::of::<T>()).and_then(|value| value.downcast_mut()).expect(UNLISTED)
    }
}
