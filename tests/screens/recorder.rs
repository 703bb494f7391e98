//! Plays a game, and writes down everything that each connection is sent.

use std::collections::BTreeMap;
use std::fmt::Write;

use mudlark::{Client, Sandbox};

pub const AREAS: [&str; 4] = [
    include_str!("../fixtures/proving-ground.toml"),
    include_str!("../fixtures/annex.toml"),
    include_str!("../fixtures/butts.toml"),
    include_str!("../fixtures/playhouse.toml"),
];
const PASSWORD: &str = "correct horse";

// The telnet bytes that matter here.
const IAC: u8 = 255;
const DONT: u8 = 254;
const DO: u8 = 253;
const WILL: u8 = 251;
const SB: u8 = 250;
const SE: u8 = 240;
const GMCP: u8 = 201;

/// A game, and the record of it so far.
pub struct Recorder {
    pub sandbox: Sandbox,
    clients: BTreeMap<String, Client>,
    /// Those whose clients take GMCP.
    subscribers: Vec<String>,
    pub record: String,
}

impl Recorder {
    pub fn new(areas: &[&str], settings: &[&str]) -> Recorder {
        let settings = [&["limits.commands_per_second=0"], settings].concat();
        let sandbox = Sandbox::new(areas, &settings);
        Recorder { sandbox, clients: BTreeMap::new(), subscribers: Vec::new(), record: String::new() }
    }

    pub fn is_open(&mut self, name: &str) -> bool {
        self.clients.get(name).is_some_and(|&client| self.sandbox.is_open(client))
    }

    /// Plays each line of the script. See `step`.
    pub fn play(&mut self, script: &str) {
        for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
            self.step(line);
        }
    }

    /// `Ann> look` is typed by Ann. The other steps are `wait SECONDS`, `crash`, `create NAME CLASS`, `login NAME`,
    /// `drop NAME`, and `gmcp NAME`, which holds from that player's next connection.
    pub fn step(&mut self, line: &str) {
        writeln!(self.record, "==== {line}").unwrap();
        let words: Vec<&str> = line.split(' ').collect();
        match words[..] {
            ["wait", seconds] => self.sandbox.pulse(seconds.parse::<u64>().unwrap() * 10),
            ["crash"] => self.sandbox.crash(None),
            ["create", name, class] => self.connect(name, &format!("{name}\ny\n{PASSWORD}\n{PASSWORD}\n{class}\n")),
            ["login", name] => self.connect(name, &format!("{name}\n{PASSWORD}\n")),
            ["drop", name] => self.sandbox.disconnect(self.clients[name]),
            ["gmcp", name] => self.subscribers.push(name.into()),
            _ => {
                let (name, typed) = line.split_once('>').expect("the step is one of those above");
                let typed = typed.trim().replace("PASSWORD", PASSWORD);
                self.sandbox.send(self.clients[name], format!("{typed}\r\n").as_bytes());
            }
        }
        self.write_screens();
        assert_eq!(self.sandbox.audit(), Ok(()), "after {line}");
    }

    fn connect(&mut self, name: &str, answers: &str) {
        let client = self.sandbox.connect();
        if self.subscribers.iter().any(|subscriber| subscriber == name) {
            self.sandbox.send(client, &[IAC, DO, GMCP]);
        }
        self.sandbox.send(client, answers.as_bytes());
        // The connection that this one replaces has had its last words.
        if let Some(old) = self.clients.insert(name.into(), client) {
            write_screen(&mut self.record, &format!("{name} before"), &self.sandbox.read(old));
        }
    }

    fn write_screens(&mut self) {
        for (name, &client) in &self.clients {
            write_screen(&mut self.record, name, &self.sandbox.read(client));
        }
    }
}

/// Colours are written as `{31}`. GMCP follows the text, sorted by package, since no order between packages is promised.
fn write_screen(record: &mut String, name: &str, bytes: &[u8]) {
    let (text, mut messages) = split_telnet(bytes);
    for line in text.lines() {
        writeln!(record, "{name}| {}", show_colours(line).trim_end()).unwrap();
    }
    messages.sort_by_key(|message| message.split(' ').next().map(String::from));
    for message in messages {
        writeln!(record, "{name}# {message}").unwrap();
    }
}

fn show_colours(line: &str) -> String {
    let mut parts = line.split("\x1b[");
    let mut shown = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        shown += "{";
        shown += &part.replacen('m', "}", 1);
    }
    shown
}

/// Parts the text from the GMCP messages, and drops the rest of telnet.
fn split_telnet(mut bytes: &[u8]) -> (String, Vec<String>) {
    let mut text = Vec::new();
    let mut messages = Vec::new();
    loop {
        bytes = match bytes {
            [] => return (String::from_utf8(text).expect("the game sends UTF-8"), messages),
            [IAC, SB, option, rest @ ..] => {
                let end = rest.windows(2).position(|pair| pair == [IAC, SE]).expect("a subnegotiation ends");
                if *option == GMCP {
                    messages.push(String::from_utf8_lossy(&rest[..end]).into_owned());
                }
                &rest[end + 2..]
            }
            [IAC, WILL..=DONT, _, rest @ ..] | [IAC, _, rest @ ..] | [b'\r', rest @ ..] => rest,
            [byte, rest @ ..] => {
                text.push(*byte);
                rest
            }
        };
    }
}
