//! One tab of the browser's page, played against the sandbox in the JSON that the real one speaks.

use std::collections::BTreeMap;

use mudlark::Client;
use serde_json::{Value, json};

use crate::harness::{Mud, PASSWORD};

pub struct Tab {
    pub client: Client,
    /// The latest data of each package.
    packages: BTreeMap<String, Value>,
    /// The events other than data that have come since the tab last sent anything.
    pub events: Vec<Value>,
}

impl Tab {
    pub fn open(mud: &mut Mud, id: &str) -> Tab {
        let mut tab = Tab { client: mud.sandbox.connect_page(id), packages: BTreeMap::new(), events: Vec::new() };
        tab.read(mud);
        tab
    }

    /// Makes a warrior, and stays signed in.
    pub fn create(mud: &mut Mud, name: &str) -> Tab {
        Tab::answer(mud, &[name, "yes", PASSWORD, PASSWORD, "warrior"])
    }

    pub fn sign_in(mud: &mut Mud, name: &str) -> Tab {
        Tab::answer(mud, &[name, PASSWORD])
    }

    fn answer(mud: &mut Mud, answers: &[&str]) -> Tab {
        let mut tab = Tab::open(mud, "first");
        for answer in answers {
            tab.line(mud, answer);
        }
        tab.post(mud, json!({ "remember": {} }));
        assert_eq!(tab.data("Page.SignIn")["state"], "issued");
        tab
    }

    /// What the tab would send in order to come back.
    pub fn keepsake(&self) -> Value {
        json!({
            "name": self.data("Char.Status")["name"],
            "token": self.data("Page.SignIn")["token"],
            "seen": self.data("Page.Seen"),
            "is_automatic": false,
        })
    }

    pub fn resume(mud: &mut Mud, id: &str, keepsake: &Value) -> Tab {
        let mut tab = Tab::open(mud, id);
        tab.post(mud, json!({ "resume": keepsake }));
        tab
    }

    pub fn is_in(&self) -> bool {
        !self.data("Char.Status").is_null()
    }

    pub fn data(&self, package: &str) -> &Value {
        self.packages.get(package).unwrap_or(&Value::Null)
    }

    pub fn read(&mut self, mud: &mut Mud) -> &mut Tab {
        let message = mud.sandbox.read(self.client);
        let events: Vec<Value> =
            if message.is_empty() { Vec::new() } else { serde_json::from_slice(&message).unwrap() };
        for event in events {
            match event["name"].as_str() {
                Some(name) => drop(self.packages.insert(name.into(), event["data"].clone())),
                None => self.events.push(event),
            }
        }
        self
    }

    pub fn post(&mut self, mud: &mut Mud, message: Value) -> &mut Tab {
        self.read(mud).events.clear();
        mud.sandbox.send(self.client, message.to_string().as_bytes());
        self.read(mud)
    }

    /// Sends a line, and returns the text that answers it.
    pub fn line(&mut self, mud: &mut Mud, line: &str) -> String {
        self.post(mud, json!({ "line": line })).text()
    }

    fn spans(&self) -> impl Iterator<Item = &Value> {
        self.events.iter().filter_map(|event| event["spans"].as_array()).flatten()
    }

    pub fn text(&self) -> String {
        self.spans().map(|span| span[1].as_str().unwrap()).collect()
    }

    /// The commands of the links in the text.
    pub fn links(&self) -> Vec<&str> {
        self.spans().filter_map(|span| span[2].as_str()).collect()
    }

    pub fn menu(&mut self, mud: &mut Mud, subject: &str) -> Vec<Value> {
        self.post(mud, json!({ "menu": subject }));
        self.data("Page.Menu")["actions"].as_array().unwrap().clone()
    }

    /// The id of what is in the room under that name.
    pub fn id_of(&self, name: &str) -> String {
        let entries = self.data("Page.Here")["entries"].as_array().unwrap();
        entries.iter().find(|entry| entry["name"] == name).unwrap()["id"].as_str().unwrap().into()
    }
}
