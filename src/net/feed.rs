//! Structured updates as GMCP packages, for MUD clients and the browser alike. Only changes go out.

use std::hash::BuildHasher;
use std::mem::{Discriminant, discriminant};

use foldhash::HashMap;
use foldhash::quality::RandomState;
use serde::Serialize;
use serde_json::json;

use crate::text::update::{Item, Items, Update};

/// With more changes than this to a list of items, the whole list is sent instead.
const MOST_ITEM_CHANGES: usize = 50;

/// The name of a GMCP package, and its data as JSON.
pub type Message = (&'static str, String);

/// The latest state of each kind.
#[derive(Debug, Default)]
pub struct Feed(Vec<Update>);

impl Feed {
    pub fn state(&self) -> &[Update] {
        &self.0
    }

    /// Records an update, and returns what the client must be told of it.
    pub fn note(&mut self, update: &Update) -> Vec<Message> {
        if update.is_event() {
            return messages(update);
        }
        let Some(known) = self.0.iter_mut().find(|known| discriminant(*known) == discriminant(update)) else {
            // An update is large and this happens once for each kind, so spare room would only be wasted.
            self.0.reserve_exact(1);
            self.0.push(update.clone());
            return messages(update);
        };
        if known == update {
            return Vec::new();
        }
        let previous = std::mem::replace(known, update.clone());
        if let (Update::Items(old), Update::Items(new)) = (&previous, update) {
            let mut changes = item_changes("inv", &old.inv, &new.inv);
            changes.extend(item_changes("room", &old.room, &new.room));
            return changes;
        }
        messages(update)
    }

    /// The messages that bring a client up to date from nothing.
    pub fn everything(&self) -> Vec<Message> {
        self.0.iter().flat_map(messages).collect()
    }

    pub fn inventory(&self) -> Option<Message> {
        self.items().map(|items| list("inv", &items.inv))
    }

    pub fn room_items(&self) -> Option<Message> {
        self.items().map(|items| list("room", &items.room))
    }

    fn items(&self) -> Option<&Items> {
        self.0.iter().find_map(|known| match known {
            Update::Items(items) => Some(items),
            _ => None,
        })
    }
}

/// A feed for a client that never asks to be told anything again. Most state is then kept only as a hash.
#[derive(Default)]
pub struct BriefFeed {
    /// Items go out as changes to their lists, so these are kept whole.
    items: Feed,
    hashes: Vec<(Discriminant<Update>, u64)>,
    hasher: RandomState,
}

impl BriefFeed {
    /// Records an update, and returns what the client must be told of it.
    pub fn note(&mut self, update: &Update) -> Vec<Message> {
        if update.is_event() || matches!(update, Update::Items(_)) {
            return self.items.note(update);
        }
        let kind = discriminant(update);
        let hash = self.hasher.hash_one(update);
        match self.hashes.iter_mut().find(|(known, _)| *known == kind) {
            Some((_, last)) if *last == hash => return Vec::new(),
            Some((_, last)) => *last = hash,
            None => self.hashes.push((kind, hash)),
        }
        messages(update)
    }
}

/// The data as JSON. Going through a tree of values would cost several times as much.
pub fn text_of(data: &impl Serialize) -> String {
    serde_json::to_string(data).unwrap_or_default()
}

fn list(location: &str, items: &[Item]) -> Message {
    #[derive(Serialize)]
    struct List<'a> {
        items: &'a [Item],
        location: &'a str,
    }
    ("Char.Items.List", text_of(&List { items, location }))
}

fn change(package: &'static str, location: &str, item: &Item) -> Message {
    #[derive(Serialize)]
    struct Change<'a> {
        item: &'a Item,
        location: &'a str,
    }
    (package, text_of(&Change { item, location }))
}

/// The messages that turn the `old` list of a location into the `new` one.
fn item_changes(location: &str, old: &[Item], new: &[Item]) -> Vec<Message> {
    if old == new {
        return Vec::new();
    }
    let old_by_id = by_id(old);
    let new_by_id = by_id(new);
    let mut changes = Vec::new();
    for item in old {
        if !new_by_id.contains_key(item.id.as_str()) {
            changes.push(("Char.Items.Remove", item));
        }
    }
    for item in new {
        match old_by_id.get(item.id.as_str()) {
            None => changes.push(("Char.Items.Add", item)),
            Some(&before) if before != item => changes.push(("Char.Items.Update", item)),
            Some(_) => {}
        }
    }
    // Where all is new, as on entering a room, one list says it better.
    let is_all_new = changes.len() == old.len() + new.len();
    if (is_all_new && changes.len() > 1) || changes.len() > MOST_ITEM_CHANGES {
        return vec![list(location, new)];
    }
    changes.into_iter().map(|(package, item)| change(package, location, item)).collect()
}

fn by_id(items: &[Item]) -> HashMap<&str, &Item> {
    items.iter().map(|item| (item.id.as_str(), item)).collect()
}

/// The messages that say the whole of an update.
fn messages(update: &Update) -> Vec<Message> {
    let (package, data) = match update {
        Update::Items(items) => return vec![list("inv", &items.inv), list("room", &items.room)],
        Update::Contents(contents) => return vec![list(&format!("rep{}", contents.container), &contents.items)],
        Update::Vitals(vitals) => ("Char.Vitals", text_of(vitals)),
        Update::Status(status) => ("Char.Status", text_of(status)),
        Update::Room(room) => ("Room.Info", text_of(room)),
        Update::Group(Some(group)) => ("Group", text_of(group)),
        Update::Group(None) => {
            ("Group", json!({ "groupname": "", "leader": "", "count": 0, "members": [] }).to_string())
        }
        Update::Chat(chat) => ("Comm.Channel.Text", text_of(chat)),
        Update::Login(login) => ("Char.Login.Result", text_of(login)),
        Update::Goodbye(goodbye) => ("Core.Goodbye", text_of(&goodbye.reason)),
        Update::Game(game) => ("Mudlark.Game", text_of(game)),
        Update::Hud(slots) => ("Mudlark.Hud", text_of(slots)),
        Update::Party(party) => ("Mudlark.Party", text_of(party)),
        Update::Votes(votes) => ("Mudlark.Votes", text_of(votes)),
        Update::Share(share) => ("Mudlark.Share", text_of(share)),
        Update::Trade(trade) => ("Mudlark.Trade", text_of(trade)),
        Update::Auctions(auctions) => ("Mudlark.Auctions", text_of(auctions)),
        Update::Bestiary(bestiary) => ("Mudlark.Bestiary", text_of(bestiary)),
        Update::Welcome(welcome) => ("Page.Welcome", text_of(welcome)),
        Update::SignIn(sign_in) => ("Page.SignIn", text_of(sign_in)),
        Update::Seen(count) => ("Page.Seen", text_of(count)),
        Update::Here(here) => ("Page.Here", text_of(here)),
        Update::Menu(menu) => ("Page.Menu", text_of(menu)),
        Update::Map(map) => ("Page.Map", text_of(map)),
        Update::Sheet(sheet) => ("Page.Sheet", text_of(sheet)),
        Update::Conditions(conditions) => ("Page.Conditions", text_of(conditions)),
        Update::Invitations(invitations) => ("Page.Invitations", text_of(invitations)),
        Update::Tasks(tasks) => ("Page.Tasks", text_of(tasks)),
        Update::Unread(count) => ("Page.Unread", text_of(count)),
    };
    vec![(package, data)]
}
