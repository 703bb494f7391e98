//! `reforge` and `hone`: paying a smith to work on one bonus of a rolled item.

use super::{must_find, pay};
use crate::area::rolling::{self, Unworkable, Work};
use crate::area::{MobileFlag, ObjectProto};
use crate::command;
use crate::game::core::{Game, Outcome, Scene, audit_log, saving};
use crate::game::engine::life::body;
use crate::game::engine::things::describe::with_numbers;
use crate::game::engine::things::limits;
use crate::rules::{Apply, Gold, Named};
use crate::text::{Style, Table, words};
use crate::world::{Change, CharId, ItemId};

/// The first reforging costs two of so many parts of the item's value, and each later job one more.
const PARTS_OF_VALUE: u64 = 10;
/// An item counts as worth this much for each of its levels, however cheap it is.
const LEAST_VALUE_A_LEVEL: u64 = 20;
const HONING_FACTOR: u64 = 2;

fn price(item: &ObjectProto, work: Work) -> Option<Gold> {
    let value = item.value.0.max(LEAST_VALUE_A_LEVEL * item.level.max(1) as u64);
    let reforging = value.saturating_mul(2 + u64::from(item.rolled.as_ref()?.reworked)) / PARTS_OF_VALUE;
    Some(Gold(if work == Work::Hone { reforging.saturating_mul(HONING_FACTOR) } else { reforging }))
}

fn verb(work: Work) -> &'static str {
    match work {
        Work::Reforge => "reforge",
        Work::Hone => "hone",
    }
}

pub fn rework(game: &mut Game, me: CharId, work: Work, typed: Option<&str>) -> Outcome {
    let smith = must_find(game, me, MobileFlag::Reforger, "reforger")?;
    let Some(typed) = typed else { return list_prices(game, me) };
    let (item, bonus) = item_and_bonus(game, me, typed)?;
    limits::must_be_own(game, item)?;
    let old = game.world[item].proto.clone();
    let Some(price) = price(&old, work) else {
        refuse!("{} was not rolled, so it is as its maker meant it. 'help rolled' explains.", old.name);
    };
    let Some(bonus) = bonus else {
        let bonuses = old.applies.iter().filter(|(_, amount)| *amount > 0);
        let names = words::alternatives(bonuses.map(|&(apply, _)| game.world.rules().apply_name(apply)));
        let verb = verb(work);
        refuse!("Name the bonus after the item: {names}. To {verb} it takes {}.", game.world.coins(price));
    };

    let bonus_name = game.world.rules().apply_name(bonus).to_owned();
    let (new, result) = match rolling::rework(&game.world.atlas, &old, work, bonus, &mut game.random) {
        Ok(reworked) => reworked,
        Err(Unworkable::NotRolled) => refuse!("Nobody knows any more how {} was made.", old.name),
        Err(Unworkable::NoSuchBonus) => refuse!("{} has no bonus to {bonus_name}.", old.name),
        Err(Unworkable::AtItsLimit) => refuse!("{} can hold no more {bonus_name}. You keep your money.", old.name),
    };
    pay(game, me, price)?;
    Scene::of(me).target(smith).item(item).tell_room(game, "$N works on $p for $n.");
    for change in Change::between(&old, &new) {
        game.world.change_item(item, change);
    }
    body::start_regenerating(game, me);

    let sum = game.world.coins(price);
    let smith_name = words::capitalised(game.world[smith].name());
    let before = format!("{:+} {bonus_name}", old.apply(bonus));
    let after = format!("{:+} {}", new.apply(result), game.world.rules().apply_name(result));
    let entry = format!("paid {sum} to {} {}: {before} became {after}", verb(work), old.name);
    audit_log::record(game, me, audit_log::Kind::Sale, entry);
    // The result is shown only once it is on disk, so that a crash cannot take back a lucky roll.
    let now = with_numbers(&game.world, item);
    saving::confirm(game, me, format!("{smith_name} takes {sum}, and {before} becomes {after}.\nYou have {now}."));
    Ok(())
}

/// Reads "boathook str" or "old coat max hit". Words that are all an item's name leave the bonus open.
fn item_and_bonus(game: &Game, me: CharId, typed: &str) -> Outcome<(ItemId, Option<Apply>)> {
    let find = |name: &str| {
        let pick = command::parse(command::pick, name).ok()?;
        let belongings = || game.world[me].belongings();
        let rolled = belongings().filter(|&item| game.world[item].proto.rolled.is_some());
        let found = game.items_among(me, &pick, rolled).first().copied();
        found.or_else(|| game.items_among(me, &pick, belongings()).first().copied())
    };
    let rules = game.world.rules();
    for (gap, _) in typed.match_indices(' ') {
        let ending = typed[gap..].trim();
        let Some(item) = find(&typed[..gap]) else { continue };
        // Two applies may go by one word, so the item's own come first.
        let own = game.world[item].proto.applies.iter().map(|&(apply, _)| apply);
        let mut applies = own.chain(Apply::ALL.iter().copied());
        let is_meant = |&apply: &Apply| {
            Apply::from_name(ending) == Some(apply) || rules.apply_name(apply).eq_ignore_ascii_case(ending)
        };
        if let Some(apply) = applies.find(is_meant) {
            return Ok((item, Some(apply)));
        }
    }
    let without_last_word = typed.rsplit_once(' ').map(|(start, _)| start);
    match find(typed).or_else(|| find(without_last_word?)) {
        Some(item) => Ok((item, None)),
        None => refuse!("You have no '{}'.", words::excerpt(typed)),
    }
}

fn list_prices(game: &mut Game, me: CharId) -> Outcome {
    let mut table = Table::new(&["Reforge", "Hone", "Item"]);
    for item in game.world[me].belongings() {
        let proto = &game.world[item].proto;
        if let Some(reforging) = price(proto, Work::Reforge)
            && let Some(honing) = price(proto, Work::Hone)
        {
            table.row([format!("{:>7}", reforging.0), format!("{:>5}", honing.0), with_numbers(&game.world, item)]);
        }
    }
    if table.is_empty() {
        refuse!("You have nothing rolled. 'help rolled' says where such things are found.");
    }
    game.tell(me, table);
    let how = "'reforge ITEM BONUS' rolls one bonus again, and 'hone ITEM BONUS' raises it.";
    game.reply(me, Style::Faint.on(how))
}
