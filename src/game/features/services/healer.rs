//! `heal`: spells for a price.

use std::sync::Arc;

use super::{must_find, pay};
use crate::area::{MobileFlag, Power};
use crate::game::core::pointing::{Likelihood, Offers};
use crate::game::core::{Game, Outcome, audit_log};
use crate::game::engine::magic;
use crate::rules::Gold;
use crate::text::page::Action;
use crate::text::{Style, Table, words};
use crate::world::{CharId, World};

/// What a customer types, the power that is cast, and its price.
const MENU: [(&str, &str, u64); 10] = [
    ("light", "cure light", 100),
    ("serious", "cure serious", 160),
    ("critical", "cure critical", 250),
    ("heal", "heal", 500),
    ("blind", "cure blindness", 200),
    ("disease", "cure disease", 150),
    ("poison", "cure poison", 250),
    ("uncurse", "remove curse", 500),
    ("refresh", "refresh", 50),
    ("mana", "restore mana", 100),
];

/// A game's own data may lack some of the powers.
fn on_offer(world: &World) -> impl Iterator<Item = (&'static str, &Arc<Power>, Gold)> {
    MENU.into_iter().filter_map(|(word, name, price)| Some((word, world.atlas.power(name)?, Gold(price))))
}

/// Offers the cures that the player has need of.
pub(super) fn offer(game: &Game, me: CharId, offers: &mut Offers) {
    offers.add(Likelihood::Likely, || Action::new("Cures", "heal"));
    for (word, power, price) in on_offer(&game.world) {
        if magic::would_help(&game.world, &magic::for_anyone(power), me) {
            let label = format!("{}, for {}", words::capitalised(&power.name), game.world.coins(price));
            offers.add(Likelihood::Usual, || Action::new(label, format!("heal {word}")));
        }
    }
}

pub fn heal(game: &mut Game, me: CharId, wanted: Option<&str>) -> Outcome {
    let healer = must_find(game, me, MobileFlag::Healer, "healer")?;
    let Some(typed) = wanted else { return list(game, me, healer) };
    let is_meant = |(word, power, _): &(&str, &Arc<Power>, Gold)| {
        let last_word = power.name.rsplit(' ').next().unwrap_or("");
        [word, power.name.as_str(), last_word].iter().any(|name| words::starts_with(name, typed))
    };
    let name = game.world[healer].name().to_owned();
    let Some((_, power, price)) = on_offer(&game.world).find(is_meant) else {
        refuse!("{name} offers no '{}'. Type 'heal' for the list.", words::excerpt(typed));
    };
    let power = magic::for_anyone(power);
    if !magic::would_help(&game.world, &power, me) {
        refuse!("You have no need of {}, so {name} will not take your money.", power.name);
    }
    pay(game, me, price)?;
    let sum = game.world.coins(price);
    audit_log::record(game, me, audit_log::Kind::Sale, format!("paid {sum} to {name}, for {}", power.name));
    game.tell(me, format!("You pay {name} {sum}."));
    magic::cast_as_character(game, healer, &power, Some(me));
    Ok(())
}

fn list(game: &mut Game, me: CharId, healer: CharId) -> Outcome {
    let mut table = Table::new(&["Type", "Price", "For"]);
    for (word, power, price) in on_offer(&game.world) {
        table.row([format!("heal {word}"), format!("{:>5}", price.0), power.name.clone()]);
    }
    let name = words::capitalised(game.world[healer].name());
    if table.is_empty() {
        refuse!("{name} knows no cure that works in this game.");
    }
    game.tell(me, format!("{name} offers:"));
    game.tell(me, table);
    game.reply(me, Style::Faint.on("These help the good and the evil alike."))
}
