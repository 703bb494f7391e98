//! What features keep in memory. The core holds it by type, so that it need not name them.

use std::any::{Any, TypeId};

const UNLISTED: &str = "a feature's row lists all the state that it keeps";

/// A type that a feature keeps one value of. It starts as the default.
#[derive(Clone, Copy)]
pub struct StateKind {
    create: fn() -> State,
}

impl StateKind {
    pub const fn of<T: Any + Default + Send>() -> StateKind {
        StateKind { create: || State { type_id: TypeId::of::<T>(), value: Box::new(T::default()) } }
    }
}

/// One value, with its type beside it so that a search makes no dynamic calls.
struct State {
    type_id: TypeId,
    value: Box<dyn Any + Send>,
}

/// One value of each kind that the table of features lists.
pub struct States(Vec<State>);

impl States {
    pub(super) fn new(kinds: impl Iterator<Item = StateKind>) -> States {
        States(kinds.map(|kind| (kind.create)()).collect())
    }

    pub fn get<T: Any>(&self) -> &T {
        let index = self.position::<T>();
        self.0[index].value.downcast_ref().expect(UNLISTED)
    }

    pub fn get_mut<T: Any>(&mut self) -> &mut T {
        let index = self.position::<T>();
        self.0[index].value.downcast_mut().expect(UNLISTED)
    }

    fn position<T: Any>(&self) -> usize {
        self.0.iter().position(|state| state.type_id == TypeId::of::<T>()).expect(UNLISTED)
    }
}
