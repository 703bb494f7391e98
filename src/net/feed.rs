//! Structured updates as GMCP packages, for MUD clients and the browser alike. Only changes go out.

use std::mem::discriminant;

use serde_json::{Value, json};

use crate::text::update::{Item, Items, Update};

pub type Message = (&'static str, Value);

/// The latest state of each kind.
#[derive(Debug, Default)]
pub struct Feed(Vec<Update>);

impl Feed {
    pub fn state(&self) -> &[Update] {
        &self.0
    }

    /// Returns what the client must be told of it.
    pub fn note(&mut self, update: &Update) -> Vec<Message> {
        if matches!(update, Update::Chat(_) | Update::Login(_) | Update::Goodbye(_)) {
            return messages(update);
        }
        match self.0.iter_mut().find(|known| discriminant(*known) == discriminant(update)) {
            Some(known) if known == update => Vec::new(),
            Some(known) => match (std::mem::replace(known, update.clone()), update) {
                (Update::Items(old), Update::Items(new)) => {
                    [changes("inv", &old.inv, &new.inv), changes("room", &old.room, &new.room)].concat()
                }
                _ => messages(update),
            },
            None => {
                self.0.push(update.clone());
                messages(update)
            }
        }
    }

    pub fn everything(&self) -> Vec<Message> {
        self.0.iter().flat_map(messages).collect()
    }

    /// `inv`, `room`, or `rep` and a container's id.
    pub fn items_at(&self, location: &str) -> Option<Message> {
        let Items { inv, room } =
            self.0.iter().find_map(|known| if let Update::Items(items) = known { Some(items) } else { None })?;
        let items = match location {
            "inv" => inv,
            "room" => room,
            _ => &inv.iter().chain(room).find(|item| location.strip_prefix("rep") == Some(&item.id))?.contents,
        };
        Some(list(location, items))
    }
}

fn list(location: &str, items: &[Item]) -> Message {
    ("Char.Items.List", json!({ "location": location, "items": items }))
}

/// Where all is new, as on entering a room, one list says it better.
fn changes(location: &str, old: &[Item], new: &[Item]) -> Vec<Message> {
    let twin = |items: &'_ [Item], item: &Item| items.iter().position(|other| other.id == item.id);
    let message = |package, item: &Item| (package, json!({ "location": location, "item": item }));
    let gone = old.iter().filter(|item| twin(new, item).is_none()).map(|item| message("Char.Items.Remove", item));
    let changed = new.iter().filter_map(|item| match twin(old, item).map(|index| &old[index]) {
        None => Some(message("Char.Items.Add", item)),
        Some(was) => ((&was.name, &was.attrib, was.pooled) != (&item.name, &item.attrib, item.pooled))
            .then(|| message("Char.Items.Update", item)),
    });
    let changes: Vec<Message> = gone.chain(changed).collect();
    if changes.len() > 1 && changes.len() == old.len() + new.len() { vec![list(location, new)] } else { changes }
}

fn messages(update: &Update) -> Vec<Message> {
    vec![match update {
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
    }]
}
