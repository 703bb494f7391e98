//! Structured updates as GMCP packages, for MUD clients and the browser alike. Only changes go out.

use std::mem::discriminant;

use serde_json::{Value, json};

use crate::text::update::{Item, Items, Update};

/// The name of a GMCP package, and its data.
pub type Message = (&'static str, Value);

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

    /// The list of the items at a location, which is `inv`, `room`, or `rep` and a container's id.
    pub fn items_at(&self, location: &str) -> Option<Message> {
        let Items { inv, room } = self.items()?;
        let items = match location {
            "inv" => inv,
            "room" => room,
            _ => {
                let id = location.strip_prefix("rep")?;
                let container = inv.iter().chain(room).find(|item| item.id == id)?;
                &container.contents
            }
        };
        Some(list(location, items))
    }

    fn items(&self) -> Option<&Items> {
        self.0.iter().find_map(|known| match known {
            Update::Items(items) => Some(items),
            _ => None,
        })
    }
}

fn list(location: &str, items: &[Item]) -> Message {
    ("Char.Items.List", json!({ "location": location, "items": items }))
}

/// The messages that turn the `old` list of a location into the `new` one.
fn item_changes(location: &str, old: &[Item], new: &[Item]) -> Vec<Message> {
    let message = |package, item: &Item| (package, json!({ "location": location, "item": item }));
    let mut changes = Vec::new();
    for item in old {
        if !new.iter().any(|other| other.id == item.id) {
            changes.push(message("Char.Items.Remove", item));
        }
    }
    for item in new {
        match old.iter().find(|other| other.id == item.id) {
            None => changes.push(message("Char.Items.Add", item)),
            Some(before) if !looks_the_same(before, item) => changes.push(message("Char.Items.Update", item)),
            Some(_) => {}
        }
    }
    // Where all is new, as on entering a room, one list says it better.
    let is_all_new = changes.len() == old.len() + new.len();
    if is_all_new && changes.len() > 1 { vec![list(location, new)] } else { changes }
}

/// Contents are left out of it, since they are not sent with the item.
fn looks_the_same(one: &Item, other: &Item) -> bool {
    one.name == other.name && one.attrib == other.attrib && one.pooled == other.pooled
}

/// The messages that say the whole of an update.
fn messages(update: &Update) -> Vec<Message> {
    let message = match update {
        Update::Items(items) => return vec![list("inv", &items.inv), list("room", &items.room)],
        Update::Vitals(vitals) => ("Char.Vitals", json!(vitals)),
        Update::Status(status) => ("Char.Status", json!(status)),
        Update::Room(room) => ("Room.Info", json!(room)),
        Update::Group(Some(group)) => ("Group", json!(group)),
        Update::Group(None) => ("Group", json!({ "groupname": "", "leader": "", "count": 0, "members": [] })),
        Update::Chat(chat) => ("Comm.Channel.Text", json!(chat)),
        Update::Login(login) => ("Char.Login.Result", json!(login)),
        Update::Goodbye(goodbye) => ("Core.Goodbye", json!(goodbye.reason)),
        Update::Hud(slots) => ("Mudlark.Hud", json!(slots)),
        Update::Party(party) => ("Mudlark.Party", json!(party)),
        Update::Votes(votes) => ("Mudlark.Votes", json!(votes)),
        Update::Share(share) => ("Mudlark.Share", json!(share)),
        Update::Trade(trade) => ("Mudlark.Trade", json!(trade)),
        Update::Auctions(auctions) => ("Mudlark.Auctions", json!(auctions)),
        Update::Bestiary(bestiary) => ("Mudlark.Bestiary", json!(bestiary)),
    };
    vec![message]
}
