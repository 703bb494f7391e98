//! Plays transcripts. Each line of one is:
//!
//! ```text
//! Alice> get sword     Alice types that; the lines below check what she has been shown since she last typed
//! Bob:                 the lines below check what Bob has been shown
//! You get a sword.     must appear, after whatever was checked before it; `...` stands for any text
//! ! corpse             must not appear in what is left
//! wait 20              seconds pass
//! until You gain       seconds pass, at most ten minutes of them, until that appears
//! crash                kill -9 and restart; everyone logs in again
//! ```

use std::collections::BTreeMap;

use mudlark::{Client, Sandbox};

pub const PROVING_GROUND: &str = include_str!("../fixtures/proving-ground.toml");
pub const ANNEX: &str = include_str!("../fixtures/annex.toml");
pub const BUTTS: &str = include_str!("../fixtures/butts.toml");
pub const PASSWORD: &str = "correct horse";

pub struct Mud {
    pub sandbox: Sandbox,
    screens: BTreeMap<String, Screen>,
    watched: String,
}

struct Screen {
    client: Client,
    unread: String,
}

/// Warriors in the Muster Yard. The first is the owner, and the others are admins.
pub fn mud(names: &[&str]) -> Mud {
    mud_with(&[], names)
}

pub fn mud_with(settings: &[&str], names: &[&str]) -> Mud {
    let mut mud = Mud::new(&[PROVING_GROUND, ANNEX, BUTTS], &[&["start_room=9900"], settings].concat());
    mud.join_as_staff(names);
    mud
}

/// Alice, the owner, of that class and level, in room 200.
pub fn hero(class: &str, level: u32) -> Mud {
    let mut mud = mud(&[]);
    mud.join("Alice", class).play(&format!("Alice> claim sandbox\nAlice> advance alice {level}\nAlice> goto 200"));
    mud
}

impl Mud {
    /// Types the line every other round until the answer has that in it.
    #[track_caller]
    pub fn retry(&mut self, label: &str, line: &str, wanted: &str) -> &mut Mud {
        for _ in 0..40 {
            self.sandbox.pulse(40);
            if self.typed(label, line).contains(wanted) {
                return self;
            }
        }
        panic!("{line:?} never gave {wanted:?}: {}", self.screen());
    }
    pub fn new(areas: &[&str], settings: &[&str]) -> Mud {
        let settings = [&["limits.commands_per_second=0", "game.idle_minutes=0"], settings].concat();
        Mud { sandbox: Sandbox::new(areas, &settings), screens: BTreeMap::new(), watched: String::new() }
    }

    /// A new connection, which transcripts know by that label.
    pub fn connect(&mut self, label: &str) -> &mut Mud {
        self.connect_from(label, "127.0.0.1")
    }

    pub fn connect_from(&mut self, label: &str, address: &str) -> &mut Mud {
        let client = self.sandbox.connect_from(address.parse().unwrap());
        self.screens.insert(label.into(), Screen { client, unread: String::new() });
        self.watched = label.into();
        self
    }

    pub fn join(&mut self, name: &str, class: &str) -> &mut Mud {
        self.connect(name).send(name, format!("{name}\ny\n{PASSWORD}\n{PASSWORD}\n{class}\n").as_bytes());
        self.play("Welcome, ... <30hp")
    }

    pub fn join_as_staff(&mut self, names: &[&str]) {
        for name in names {
            self.join(name, "warrior");
            let command = if *name == names[0] {
                format!("claim {}", Sandbox::CLAIM_CODE)
            } else {
                format!("grant {name} admin")
            };
            self.typed(names[0], &command);
        }
    }

    pub fn log_in(&mut self, name: &str) -> &mut Mud {
        self.connect(name).send(name, format!("{name}\n{PASSWORD}\n").as_bytes());
        self
    }

    /// The first founds the party Rats, and the others join it in turn.
    pub fn form_party(&mut self, names: &[&str]) -> &mut Mud {
        self.typed(names[0], "party Rats");
        for (index, guest) in names.iter().enumerate().skip(1) {
            self.typed(names[0], &format!("invite {guest}"));
            names[1..=index].iter().for_each(|voter| drop(self.typed(voter, "yes")));
            self.play("You join Rats.");
        }
        self
    }

    /// A dummy is worth 400 XP and 7 coins, and dies at the first hit. The killer must be somewhere that allows it.
    pub fn kill_dummy(&mut self, killer: &str) -> &mut Mud {
        self.play(&format!("{killer}> load mob 101\n{killer}> kill dummy\nuntil is dead!\n{killer}> get all corpse"))
    }

    pub fn update(&self, label: &str, kind: &str) -> serde_json::Value {
        serde_json::from_str(&self.sandbox.update(self.client(label), kind)).unwrap()
    }

    pub fn client(&self, label: &str) -> Client {
        self.screens[label].client
    }

    pub fn is_open(&mut self, label: &str) -> bool {
        self.sandbox.is_open(self.client(label))
    }

    pub fn drop_link(&mut self, label: &str) -> &mut Mud {
        self.sandbox.disconnect(self.client(label));
        self
    }

    pub fn send(&mut self, label: &str, bytes: &[u8]) -> &mut Mud {
        self.watched = label.into();
        self.screen().clear();
        self.sandbox.send(self.client(label), bytes);
        self
    }

    /// Types a line and returns the answer.
    pub fn typed(&mut self, label: &str, line: &str) -> String {
        self.send(label, format!("{line}\r\n").as_bytes()).screen().clone()
    }

    /// What the watched player has been shown and no check has passed yet, with single blanks between the words.
    pub fn screen(&mut self) -> &mut String {
        let screen = self.screens.get_mut(&self.watched).expect("the transcript names someone who is connected");
        screen.unread += &readable(&self.sandbox.read(screen.client));
        &mut screen.unread
    }

    pub fn crash(&mut self, areas: Option<&[&str]>) -> &mut Mud {
        self.sandbox.crash(areas);
        let watched = self.watched.clone();
        for name in self.screens.keys().cloned().collect::<Vec<_>>() {
            self.log_in(&name);
        }
        self.watched = watched;
        self
    }

    #[track_caller]
    pub fn play(&mut self, transcript: &str) -> &mut Mud {
        for line in transcript.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
            let label = |mark| first.strip_suffix(mark).filter(|label| self.screens.contains_key(*label));
            match (first, label('>'), label(':')) {
                (_, Some(label), _) => drop(self.typed(label, rest)),
                (_, _, Some(label)) => {
                    self.watched = label.into();
                    self.expect(rest);
                }
                ("wait", ..) => self.sandbox.pulse(rest.parse::<u64>().expect("a number of seconds") * 10),
                ("crash", ..) => drop(self.crash(None)),
                ("!", ..) => {
                    let screen = self.screen().clone();
                    assert!(!screen.contains(rest), "{} should not see {rest:?} in:\n{screen}", self.watched);
                }
                ("until", ..) => {
                    for _ in 0..6000 {
                        if end_of(self.screen(), rest).is_none() {
                            self.sandbox.pulse(1);
                        }
                    }
                    self.expect(rest);
                }
                _ => self.expect(line),
            }
        }
        assert_eq!(self.sandbox.audit(), Ok(()));
        self
    }

    #[track_caller]
    fn expect(&mut self, pattern: &str) {
        let who = self.watched.clone();
        let screen = self.screen();
        let Some(end) = end_of(screen, pattern) else { panic!("{who} should see {pattern:?} in:\n{screen}") };
        screen.drain(..end);
    }
}

fn end_of(screen: &str, pattern: &str) -> Option<usize> {
    pattern.split("...").map(str::trim).try_fold(0, |from, part| Some(from + screen[from..].find(part)? + part.len()))
}

/// Without telnet commands and colours.
pub fn plain(bytes: &[u8]) -> String {
    let (mut text, mut bytes) = (Vec::new(), bytes.iter().copied());
    while let Some(byte) = bytes.next() {
        match byte {
            255 => match bytes.next() {
                Some(250) => while bytes.any(|byte| byte == 255) && bytes.next() != Some(240) {},
                Some(251..) => drop(bytes.next()),
                _ => {}
            },
            27 => drop(bytes.find(|&byte| byte == b'm')),
            b'\r' => {}
            _ => text.push(byte),
        }
    }
    String::from_utf8(text).expect("the game sends UTF-8")
}

fn readable(bytes: &[u8]) -> String {
    plain(bytes).split_whitespace().flat_map(|word| [word, " "]).collect()
}

/// The folder of sample worlds, for the tests that are ignored without it.
pub fn world(name: &str) -> String {
    format!("{}/{name}", std::env::var("MUDLARK_WORLDS").expect("MUDLARK_WORLDS names the sample worlds"))
}
