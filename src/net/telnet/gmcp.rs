//! GMCP: which packages a client wants, and what it asks for.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{option, subnegotiate};
use crate::net::feed::{Feed, Message};
use crate::text::{Notice, Secret};

const MOST_PACKAGES: usize = 100;

/// One client's subscriptions.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Gmcp {
    /// The packages that it has listed, in lower case. A client that has never listed any gets them all.
    supports: Option<Vec<String>>,
}

impl Gmcp {
    fn wants(&self, package: &str) -> bool {
        if covers("core", package) || covers("char.login", package) {
            return true;
        }
        match &self.supports {
            Some(names) => names.iter().any(|name| covers(name, package)),
            None => true,
        }
    }

    /// Writes those of the messages that the client wants.
    pub fn send(&self, messages: impl IntoIterator<Item = Message>, out: &mut Vec<u8>) {
        for (package, data) in messages {
            if self.wants(package) {
                subnegotiate(option::GMCP, [package, " ", &data].concat().as_bytes(), out);
            }
        }
    }

    /// Answers one message from the client. What is unknown or malformed is ignored.
    pub fn receive(&mut self, payload: &[u8], feed: &Feed, out: &mut Vec<u8>) -> Option<Notice> {
        let text = std::str::from_utf8(payload).ok()?.trim();
        let (package, data) = text.split_once(char::is_whitespace).unwrap_or((text, "null"));
        let data: Value = serde_json::from_str(data).ok()?;
        match package.to_lowercase().as_str() {
            "core.ping" => subnegotiate(option::GMCP, b"Core.Ping", out),
            "char.items.inv" => self.send(feed.inventory(), out),
            "char.items.room" => self.send(feed.room_items(), out),
            "char.items.contents" => {
                // The container's id may come as a number or as a string.
                let id = data.to_string();
                return Some(Notice::WantsContents(id.trim_matches('"').into()));
            }
            "char.login.credentials" => return credentials(&data),
            "core.supports.set" => self.change_supports(Change::Set, data.as_array()?, feed, out),
            "core.supports.add" => self.change_supports(Change::Add, data.as_array()?, feed, out),
            "core.supports.remove" => self.change_supports(Change::Remove, data.as_array()?, feed, out),
            _ => {}
        }
        None
    }

    fn change_supports(&mut self, change: Change, entries: &[Value], feed: &Feed, out: &mut Vec<u8>) {
        // A client that gets everything has no list to remove from.
        if change == Change::Remove && self.supports.is_none() {
            return;
        }
        let listed: Vec<String> = entries.iter().filter_map(package_name).take(MOST_PACKAGES).collect();
        let asks_for_login = change != Change::Remove && listed.iter().any(|name| name == "char.login");
        let before = self.clone();
        let names = self.supports.get_or_insert_default();
        match change {
            Change::Set => *names = listed,
            Change::Add => {
                names.retain(|name| !listed.contains(name));
                names.extend(listed);
            }
            Change::Remove => names.retain(|name| !listed.contains(name)),
        }
        names.truncate(MOST_PACKAGES);
        // Only a client that has not logged in yet is asked to.
        if asks_for_login && feed.state().is_empty() {
            self.send([("Char.Login.Default", json!({ "type": ["password-credentials"] }).to_string())], out);
        }
        let missed = feed.everything().into_iter().filter(|(package, _)| !before.wants(package));
        self.send(missed, out);
    }
}

/// What a `Core.Supports` message does to the list of packages.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Set,
    Add,
    Remove,
}

/// Whether `package` is the one with that name, or lies under it as `char.vitals` lies under `char`.
fn covers(name: &str, package: &str) -> bool {
    let Some((start, rest)) = package.split_at_checked(name.len()) else { return false };
    start.eq_ignore_ascii_case(name) && (rest.is_empty() || rest.starts_with('.'))
}

/// The name in an entry such as `"Char.Items 1"`, in lower case. One that is too long to be real is ignored.
fn package_name(entry: &Value) -> Option<String> {
    let name = entry.as_str()?.split(' ').next()?.to_lowercase();
    if name.len() < 64 { Some(name) } else { None }
}

/// Reads `Char.Login.Credentials`. An account may be written `account:character`, and the character is what we want.
fn credentials(data: &Value) -> Option<Notice> {
    let account = text_field(data, "account")?;
    let password = text_field(data, "password")?;
    let character = account.rsplit(':').next()?;
    Some(Notice::Credentials { account: character.to_owned(), password: Secret(password.to_owned()) })
}

/// The string under that key of an object, whatever the key's letter case.
fn text_field<'a>(data: &'a Value, name: &str) -> Option<&'a str> {
    let (_, value) = data.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
    value.as_str()
}
