//! The conversion from format 1. The migration, `restore` and `player import` all come through here.

use serde::Serialize;

use super::parts::{Bestiary, Body, ItemState, Profile};
use super::types::{Holder, Holding, Item, ItemOrigin, Loose, Player, Record, Terms};
use crate::record::{self, FeatureRecord, HoldingRecord, ItemRecord, LooseRecord, PlayerRecord, Sections};

/// Any section's first version. It is encoded just as the section's own enum encodes it.
#[derive(Serialize)]
enum FirstVersion<T> {
    V1(T),
}

fn put(sections: &mut Sections, name: &'static str, value: impl Serialize) {
    sections.put_named(name, &FirstVersion::V1(value));
}

impl From<Record> for record::Record {
    fn from(old: Record) -> record::Record {
        match old {
            Record::Player(player) => record::Record::Player(Box::new((*player).into())),
            Record::Loose(loose) => record::Record::Loose(loose.into()),
            Record::Holding(holding) => record::Record::Holding(holding.into()),
            Record::Post(post) => feature_record("post", post.number, post),
            Record::Ban(ban) => feature_record("ban", ban.number, ban),
        }
    }
}

fn feature_record(kind: &'static str, number: u64, value: impl Serialize) -> record::Record {
    let mut sections = Sections::default();
    put(&mut sections, kind, value);
    record::Record::Feature(FeatureRecord { kind: kind.into(), number, sections })
}

impl From<Player> for PlayerRecord {
    fn from(old: Player) -> PlayerRecord {
        let profile = Profile {
            class: old.class,
            sex: old.sex,
            title: old.title,
            created: old.created,
            played: old.played,
            level: old.level,
            xp: old.xp,
            alignment: old.alignment,
        };
        let body = Body {
            hp: old.hp,
            mana: old.mana,
            moves: old.moves,
            needs: old.needs,
            position: old.position,
            room: old.room,
        };
        let mut sections = Sections::default();
        put(&mut sections, "profile", profile);
        put(&mut sections, "body", body);
        put(&mut sections, "skills", old.skills);
        put(&mut sections, "affects", old.affects);
        put(&mut sections, "cooldowns", old.cooldowns);
        put(&mut sections, "learnt", old.lore.learnt);
        put(&mut sections, "flags", old.standing);
        put(&mut sections, "preferences", old.preferences);
        put(&mut sections, "quests", old.quests);
        put(&mut sections, "bestiary", Bestiary { entries: old.lore.entries, insight: old.lore.insight });
        put(&mut sections, "hud", old.lore.slots);
        put(&mut sections, "mail", old.papers.mail);
        put(&mut sections, "posts_read", old.papers.read_up_to);
        put(&mut sections, "variables", old.variables);
        put(&mut sections, "active_party", old.active_party);
        PlayerRecord {
            name: old.name,
            password_hash: old.password_hash,
            rank: old.rank,
            gold: old.gold,
            bank: old.bank,
            carried: old.carried.into_iter().map(ItemRecord::from).collect(),
            worn: old.worn.into_iter().map(|(slot, item)| (slot, item.into())).collect(),
            sections,
        }
    }
}

impl From<Item> for ItemRecord {
    fn from(old: Item) -> ItemRecord {
        let origin = match old.origin {
            ItemOrigin::Object { vnum, keywords, name } => record::ItemOrigin::Object { vnum, keywords, name },
            ItemOrigin::Coins => record::ItemOrigin::Coins,
            ItemOrigin::Corpse { of, owner, party } => record::ItemOrigin::Corpse { of, owner, party },
        };
        let state = ItemState { uses: old.uses, liquid: old.liquid, poisoned: old.poisoned, lid: old.lid };
        let mut sections = Sections::default();
        put(&mut sections, "state", state);
        ItemRecord {
            serial: old.serial,
            origin,
            claimed: old.claimed,
            placed_at: old.placed_at,
            gold: old.gold,
            contents: old.contents.into_iter().map(ItemRecord::from).collect(),
            sections,
        }
    }
}

impl From<Loose> for LooseRecord {
    fn from(old: Loose) -> LooseRecord {
        let holder = match old.holder {
            Holder::Floor => record::Holder::Floor,
            Holder::Mobile(vnum) => record::Holder::Mobile(vnum),
            Holder::Container(vnum) => record::Holder::Container(vnum),
        };
        LooseRecord { room: old.room, holder, item: old.item.into() }
    }
}

impl From<Holding> for HoldingRecord {
    fn from(old: Holding) -> HoldingRecord {
        let mut items = Vec::new();
        for (item, loan) in old.items {
            let loan = loan.map(|loan| record::Loan { borrower: loan.borrower, slot: loan.slot });
            items.push((item.into(), loan));
        }
        let mut sections = Sections::default();
        match old.terms {
            Terms::Party(party) => put(&mut sections, "party", party),
            Terms::Account(account) => put(&mut sections, "debt", account),
            Terms::Till(till) => put(&mut sections, "till", till),
            Terms::Listing(listing) => put(&mut sections, "listing", listing),
            Terms::Auction(auction) => put(&mut sections, "auction", auction),
        }
        HoldingRecord { serial: old.serial, gold: old.gold, items, sections }
    }
}
