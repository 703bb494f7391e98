//! What features keep in memory. The core holds it by type, so that it need not name them.

use std::any::{Any, TypeId};

/// A type that a feature keeps one value of. It starts as the default.
#[derive(Clone, Copy)]
pub struct StateKind(fn() -> (TypeId, Box<dyn Any + Send>));

impl StateKind {
    pub const fn of<T: Any + Default + Send>() -> StateKind {
        StateKind(|| (TypeId::of::<T>(), Box::new(T::default())))
    }
}

/// One value of each kind that the table of features lists.
pub struct States(Vec<(TypeId, Box<dyn Any + Send>)>);

const UNLISTED: &str = "a feature's row lists all the state that it keeps";

impl States {
    pub(super) fn new(kinds: impl Iterator<Item = StateKind>) -> States {
        States(kinds.map(|StateKind(make)| make()).collect())
    }

    pub fn get<T: Any>(&self) -> &T {
        self.0[self.position::<T>()].1.downcast_ref().expect(UNLISTED)
    }

    pub fn get_mut<T: Any>(&mut self) -> &mut T {
        let index = self.position::<T>();
        self.0[index].1.downcast_mut().expect(UNLISTED)
    }

    fn position<T: Any>(&self) -> usize {
        self.0.iter().position(|(id, _)| *id == TypeId::of::<T>()).expect(UNLISTED)
    }
}
