//! The things that a keeper has for sale, and how a customer points one out.

use std::sync::Arc;

use crate::area::ObjectProto;
use crate::command::{Fit, Pick};
use crate::game::core::numbering::{self, List, Mark, Numbered};
use crate::game::core::{Game, Outcome};
use crate::game::engine::things::describe::full_name;
use crate::rules::Gold;
use crate::world::{CharId, ItemId, World};

/// One thing that a keeper has for sale.
#[derive(Clone, PartialEq)]
pub enum Ware {
    /// One of the shop's own wares, which are in endless supply.
    Shelf(Arc<ObjectProto>),
    /// A second-hand item, in the till or in the keeper's hands.
    Stock(ItemId),
}

impl Ware {
    pub fn proto<'a>(&'a self, world: &'a World) -> &'a ObjectProto {
        match self {
            Ware::Shelf(proto) => proto,
            Ware::Stock(item) => &world[*item].proto,
        }
    }

    pub fn value(&self, world: &World) -> Gold {
        match self {
            Ware::Shelf(proto) => proto.value,
            Ware::Stock(item) => world[*item].value(),
        }
    }

    pub fn name(&self, world: &World) -> String {
        match self {
            Ware::Shelf(proto) => match proto.ammo() {
                Some(ammo) => format!("{} ({})", proto.name, ammo.count),
                None => proto.name.clone(),
            },
            Ware::Stock(item) => full_name(world, *item),
        }
    }

    /// Whether it is a second-hand item that no longer exists.
    pub fn is_gone(&self, world: &World) -> bool {
        match self {
            Ware::Shelf(_) => false,
            Ware::Stock(item) => world.item(*item).is_none(),
        }
    }

    pub fn fit(&self, world: &World, pick: &Pick) -> Option<Fit> {
        let proto = self.proto(world);
        pick.fit(&proto.keywords, &proto.name)
    }

    /// Wares that a buyer could not tell apart have the same mark, and share a line of the list.
    pub fn mark(&self, world: &World) -> Mark {
        let is_on_shelf = matches!(self, Ware::Shelf(_));
        Mark::of((is_on_shelf, self.proto(world).vnum, self.name(world), self.value(world).0))
    }
}

/// How a customer has pointed out a line of a shop's list.
pub enum Choice<'a> {
    Numbered(u64),
    Named(Pick<'a>),
}

/// The index of the line that had that number when the customer last saw the list.
pub fn numbered_line(game: &Game, customer: CharId, list: List, number: u64, lines: &[Mark]) -> Outcome<Option<usize>> {
    match numbering::find(game, customer, list, number, lines) {
        Numbered::At(index) => Ok(Some(index)),
        Numbered::Gone => refuse!("What you saw as number {number} is no longer for sale. Type 'list' again."),
        Numbered::Nothing => Ok(None),
    }
}
