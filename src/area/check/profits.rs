//! Goods that can be bought and got rid of at a profit, again and again. A shop's own wares never run out.

use std::collections::BTreeMap;

use super::Judge;
use super::obtainable::{Feat, Obtainable};
use crate::area::{Atlas, Findings, Function, Goal, ObjectFlag, ObjectProto, ObjectType, Quest, Shop, Step};
use crate::rules::{Gold, Vnum};

const RULE: &str = "endless-profit";

/// The shops that buy each type of object, with those that offer most first.
type Buyers<'a> = BTreeMap<ObjectType, Vec<&'a Shop>>;

/// Where a ware is cheapest, for the customer with the best charisma.
struct Bargain<'a> {
    shop: &'a Shop,
    /// Its place in the shop's `sells`.
    index: usize,
    price: Gold,
}

pub fn check(atlas: &Atlas, obtainable: &Obtainable, findings: &mut Findings) {
    let is_kept = |shop: &&Shop| {
        let keeper = shop.keeper.filter(|keeper| atlas.mobiles.contains_key(keeper));
        keeper.is_some_and(|keeper| obtainable.allows(Feat::Meet(keeper), atlas))
    };
    let shops: Vec<&Shop> = atlas.shops.iter().map(|shop| &**shop).filter(is_kept).collect();
    let bargains = bargains(atlas, &shops);
    let buyers = buyers_by_type(&shops);
    for (vnum, bargain) in &bargains {
        let object = &atlas.objects[vnum];
        let Some(way_out) = profit_on(atlas, object, bargain.price, &buyers) else { continue };
        let seller = keeper_of(atlas, bargain.shop);
        let is_discounted = bargain.price < bargain.shop.price(object.value, 0);
        let haggling = if is_discounted { " with the best charisma" } else { "" };
        let message = format!("{} can be bought from {seller} for {}{haggling}, {way_out}", object.name, bargain.price);
        let at = bargain.shop.source.of_key(&format!("sells.{}", bargain.index));
        let mut judge = Judge { findings, source: &object.source, vnum: object.vnum, allow: &object.allow };
        judge.warn_in(RULE, &at, message);
    }
    let repeatable = atlas.quests.values().filter(|quest| quest.repeatable);
    for quest in repeatable.filter(|quest| obtainable.allows(Feat::Finish(quest.vnum), atlas)) {
        let Some(cost) = cost_of_buying(quest, &bargains) else { continue };
        let prizes = quest.items.iter().filter_map(|vnum| atlas.objects.get(vnum));
        let fetched = prizes.filter_map(|prize| best_offer(prize, Gold::NONE, &buyers)).map(|(_, offer)| offer.0);
        let pay = fetched.fold(quest.gold.0, u64::saturating_add);
        if pay > cost {
            let message = format!(
                "the quest '{}' pays {pay} for goods that can be had for {cost}, and can be repeated without end; \
                 lower the reward, or make it daily",
                quest.name
            );
            let mut judge = Judge { findings, source: &quest.source, vnum: quest.vnum, allow: &quest.allow };
            judge.warn(RULE, "reward", message);
        }
    }
}

fn keeper_of(atlas: &Atlas, shop: &Shop) -> String {
    let keeper = shop.keeper.unwrap_or_default();
    format!("{} (mobile {keeper})", atlas.mobiles[&keeper].name)
}

fn bargains<'a>(atlas: &Atlas, shops: &[&'a Shop]) -> BTreeMap<Vnum, Bargain<'a>> {
    let mut bargains: BTreeMap<Vnum, Bargain> = BTreeMap::new();
    for &shop in shops {
        for (index, vnum) in shop.sells.iter().enumerate() {
            let Some(object) = atlas.objects.get(vnum) else { continue };
            let price = shop.price(object.value, Shop::MOST_DISCOUNT);
            if bargains.get(vnum).is_none_or(|best| price < best.price) {
                bargains.insert(*vnum, Bargain { shop, index, price });
            }
        }
    }
    bargains
}

fn buyers_by_type<'a>(shops: &[&'a Shop]) -> Buyers<'a> {
    let mut shops = shops.to_vec();
    shops.sort_by_key(|shop| std::cmp::Reverse(shop.offer));
    let mut buyers = Buyers::new();
    for shop in shops {
        for buys in &shop.buys {
            buyers.entry(buys.kind).or_default().push(shop);
        }
    }
    buyers
}

/// How more than its price can be had for an object, and what to do about it.
fn profit_on(atlas: &Atlas, object: &ObjectProto, price: Gold, buyers: &Buyers) -> Option<String> {
    if let Function::Money(coins) = object.function
        && coins > price
    {
        return Some(format!("and is {coins} in coin, so it makes money without end; raise its value"));
    }
    let (shop, offer) = best_offer(object, price, buyers)?;
    let buyer = keeper_of(atlas, shop);
    Some(format!("and sold to {buyer} for {offer}, without end; raise this shop's markup, or lower that one's offer"))
}

/// The most generous shop that pays more than `least` for an object, and what it pays.
fn best_offer<'a>(object: &ObjectProto, least: Gold, buyers: &Buyers<'a>) -> Option<(&'a Shop, Gold)> {
    if object.has(ObjectFlag::NoSell) || object.has(ObjectFlag::Cursed) {
        return None;
    }
    let generous = buyers.get(&object.kind)?.iter().take_while(|shop| shop.offer_for(object.value, false) > least);
    for &shop in generous.filter(|shop| shop.buys.iter().any(|buys| buys.accepts(object))) {
        let offer = shop.offer_for(object.value, shop.sells.contains(&object.vnum));
        // A purse is filled again each game day, so it only slows the profit.
        if offer > least && (shop.endless_gold || shop.purse > least) {
            return Some((shop, offer));
        }
    }
    None
}

/// What it costs to buy all that a quest asks for. One that pays for a fight, or only for a walk, has no such cost.
fn cost_of_buying(quest: &Quest, bargains: &BTreeMap<Vnum, Bargain>) -> Option<u64> {
    let is_at_the_giver = |step: &Step| match step.goal {
        Goal::Fetch(_) => true,
        Goal::Talk(mobile) | Goal::Deliver { to: mobile, .. } => quest.giver == Some(mobile),
        _ => false,
    };
    let mut cost = quest.steps.iter().all(is_at_the_giver).then_some(0);
    for step in &quest.steps {
        match step.goal {
            Goal::Fetch(object) | Goal::Deliver { object, .. } if quest.gives.contains(&object) => {}
            Goal::Fetch(object) | Goal::Deliver { object, .. } => {
                let price = bargains.get(&object)?.price.0.saturating_mul(step.count.into());
                cost = Some(price.saturating_add(cost.unwrap_or(0)));
            }
            Goal::Talk(_) | Goal::Visit(_) => {}
            Goal::Kill(_) | Goal::Clear(_) => return None,
        }
    }
    cost
}
