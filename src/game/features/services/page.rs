//! Services on the page.

use super::{healer, provider, serves};
use crate::area::MobileFlag;
use crate::game::core::Game;
use crate::game::core::pointing::{Likelihood, Offers, Subject, item_handle};
use crate::text::page::{Action, WindowName};
use crate::world::CharId;

pub(super) fn offer(game: &Game, me: CharId, subject: Subject, offers: &mut Offers) {
    let world = &game.world;
    if let Some(mobile) = subject.mobile(world) {
        if serves(world, mobile, MobileFlag::Healer) {
            healer::offer(game, me, offers);
        }
        let services = [
            (MobileFlag::Trainer, "Train", "train"),
            (MobileFlag::Repairer, "Repairs", "repair"),
            (MobileFlag::Reforger, "Reforging", "reforge"),
        ];
        for (flag, label, command) in services {
            if serves(world, mobile, flag) {
                offers.add(Likelihood::Likely, || Action::new(label, command));
            }
        }
        if serves(world, mobile, MobileFlag::Postmaster) {
            offers.add(Likelihood::Likely, || Action::opening("Mail", WindowName::Mail));
        }
    }
    let Some(item) = subject.carried(world, me) else { return };
    let handle = item_handle(world, item);
    if world[item].uses_lacking() > 0 && provider(world, me, MobileFlag::Repairer).is_some() {
        offers.add(Likelihood::Usual, || Action::new("Repair", format!("repair {handle}")));
    }
    if world[item].proto.rolled.is_some() && provider(world, me, MobileFlag::Reforger).is_some() {
        offers.add(Likelihood::Usual, || Action::new("Reforge", format!("reforge {handle}")));
    }
}
