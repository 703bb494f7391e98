//! GMCP: which packages a client wants, and what it asks for.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{option, subnegotiate};
use crate::net::feed::{Feed, Message};
use crate::text::{Notice, Secret};

const MOST_PACKAGES: usize = 100;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Gmcp {
    /// In lower case. A client that has never listed any gets them all.
    supports: Option<Vec<String>>,
}

impl Gmcp {
    fn wants(&self, package: &str) -> bool {
        let package = package.to_lowercase();
        let covers = |name: &String| {
            package.strip_prefix(name.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        package.starts_with("core.")
            || package.starts_with("char.login.")
            || self.supports.as_ref().is_none_or(|names| names.iter().any(covers))
    }

    pub fn send(&self, messages: impl IntoIterator<Item = Message>, out: &mut Vec<u8>) {
        for (package, data) in messages.into_iter().filter(|(package, _)| self.wants(package)) {
            subnegotiate(option::GMCP, format!("{package} {data}").as_bytes(), out);
        }
    }

    /// What is unknown or malformed is ignored.
    pub fn receive(&mut self, payload: &[u8], feed: &Feed, out: &mut Vec<u8>) -> Option<Notice> {
        let text = std::str::from_utf8(payload).ok()?.trim();
        let (package, data) = text.split_once(char::is_whitespace).unwrap_or((text, "null"));
        let data: Value = serde_json::from_str(data).ok()?;
        match package.to_lowercase().as_str() {
            "core.ping" => subnegotiate(option::GMCP, b"Core.Ping", out),
            "char.items.inv" => self.send(feed.items_at("inv"), out),
            "char.items.room" => self.send(feed.items_at("room"), out),
            "char.items.contents" => {
                self.send(feed.items_at(&format!("rep{}", data.to_string().trim_matches('"'))), out)
            }
            "char.login.credentials" => {
                let field =
                    |name: &str| data.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1.as_str();
                let account = field("account")?.rsplit(':').next()?.to_owned();
                return Some(Notice::Credentials { account, password: Secret(field("password")?.into()) });
            }
            other => self.change_supports(other.strip_prefix("core.supports.")?, data.as_array()?, feed, out),
        }
        None
    }

    fn change_supports(&mut self, verb: &str, listed: &[Value], feed: &Feed, out: &mut Vec<u8>) {
        let listed: Vec<String> = listed
            .iter()
            .filter_map(|entry| Some(entry.as_str()?.split(' ').next()?.to_lowercase()))
            .filter(|name| name.len() < 64)
            .collect();
        let before = self.clone();
        let mut names = self.supports.clone().filter(|_| verb != "set").unwrap_or_default();
        names.retain(|name| !listed.contains(name));
        match verb {
            "set" | "add" => names.extend(listed.iter().cloned()),
            "remove" if self.supports.is_some() => {}
            _ => return,
        }
        names.truncate(MOST_PACKAGES);
        self.supports = Some(names);
        // Only a client that has not logged in yet is asked to.
        if verb != "remove" && listed.iter().any(|name| name == "char.login") && feed.state().is_empty() {
            self.send([("Char.Login.Default", json!({ "type": ["password-credentials"] }))], out);
        }
        self.send(feed.everything().into_iter().filter(|(package, _)| !before.wants(package)), out);
    }
}
