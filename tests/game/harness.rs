//! Plays transcripts. Each line of one is:
//!
//! ```text
//! Alice> get sword     Alice types that; the lines below check what she has been shown since she last typed
//! Alice# goto 100      sets a scene: Alice is lent a rank for this one staff command, and is then a mortal again
//! Bob:                 the lines below check what Bob has been shown
//! You get a sword.     must appear, after whatever was checked before it; `...` stands for any text
//! ! corpse             must not appear in what is left
//! wait 20              seconds pass
//! until You gain       seconds pass, at most ten minutes of them, until that appears
//! crash                kill -9 and restart; everyone logs in again
//! ```
//!
//! Players are mortals unless a test says otherwise, because the staff are exempt from rules that need testing.

use std::collections::BTreeMap;
use std::path::Path;

use mudlark::{Client, Sandbox};

pub use crate::plain::plain;

pub const PROVING_GROUND: &str = include_str!("../fixtures/proving-ground.toml");
pub const ANNEX: &str = include_str!("../fixtures/annex.toml");
pub const BUTTS: &str = include_str!("../fixtures/butts.toml");
pub const BONEYARD: &str = include_str!("../fixtures/boneyard.toml");
pub const BACKYARD: &str = include_str!("../fixtures/backyard.toml");
pub const PASSWORD: &str = "correct horse";

/// The owner who lends ranks. He is in the game only while he does so, and no transcript sees him.
const STAGEHAND: &str = "Sceneshifter";

const UNHURRIED: [&str; 3] = ["limits.commands_per_second=0", "game.idle_minutes=0", "limits.new_characters=0"];

pub struct Mud {
    pub sandbox: Sandbox,
    screens: BTreeMap<String, Screen>,
    watched: String,
    has_stagehand: bool,
}

struct Screen {
    client: Client,
    unread: String,
}

/// Mortal warriors in the Muster Yard.
pub fn mud(names: &[&str]) -> Mud {
    mud_with(&[], names)
}

pub fn mud_with(settings: &[&str], names: &[&str]) -> Mud {
    let mut mud = Mud::new(&[PROVING_GROUND, ANNEX, BUTTS], &[&["start_room=9900"], settings].concat());
    mud.join_as_warriors(names);
    mud
}

/// Mortal warriors in the Backyard, with some more of its area's text.
pub fn backyard_with(more: &str, names: &[&str]) -> Mud {
    let mut mud = Mud::new(&[PROVING_GROUND, ANNEX, &format!("{BACKYARD}\n{more}")], &["start_room=500"]);
    mud.join_as_warriors(names);
    mud
}

pub fn backyard(names: &[&str]) -> Mud {
    backyard_with("", names)
}

/// Warriors in the Muster Yard. The first is the owner, and the others are admins.
pub fn staff(names: &[&str]) -> Mud {
    let mut mud = mud(&[]);
    mud.join_as_staff(names);
    mud
}

/// Alice, a mortal of that class and level, in room 200.
pub fn hero(class: &str, level: u32) -> Mud {
    let mut mud = mud(&[]);
    mud.join("Alice", class).play(&format!("Alice# advance alice {level}\nAlice# goto 200"));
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
        Mud::of(Sandbox::new(areas, &[&UNHURRIED, settings].concat()))
    }

    /// The game of a folder, with its own data.
    pub fn in_folder(folder: &Path) -> Mud {
        Mud::of(Sandbox::in_folder(folder, &UNHURRIED))
    }

    fn of(sandbox: Sandbox) -> Mud {
        Mud { sandbox, screens: BTreeMap::new(), watched: String::new(), has_stagehand: false }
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
        self.create(name, class).play("Welcome, ... <30hp")
    }

    pub fn join_as_warriors(&mut self, names: &[&str]) {
        for name in names {
            self.join(name, "warrior");
        }
    }

    /// Makes a character as far as its password, and types those answers.
    pub fn create(&mut self, name: &str, answers: &str) -> &mut Mud {
        self.connect(name).send(name, format!("{name}\ny\n{PASSWORD}\n{PASSWORD}\n{answers}\n").as_bytes())
    }

    /// The first becomes the owner, and the others admins. Such a game has no stagehand, so `#` cannot be used in it.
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

    /// Has a mortal type staff commands, with a rank that is taken away again before any time passes.
    #[track_caller]
    pub fn set_scene(&mut self, name: &str, lines: &[&str]) -> &mut Mud {
        self.grant(name, "admin");
        for line in lines {
            let verb = line.split(' ').next().unwrap();
            let is_for_staff = Sandbox::rank_for(verb).is_some_and(|rank| rank != "player");
            assert!(is_for_staff, "{name} needs no rank for {line:?}");
            self.typed(name, line);
            assert!(!self.sandbox.is_busy(self.client(name)), "{name} must wait before {line:?} can run");
        }
        self.grant(name, "player")
    }

    /// The stagehand logs in, changes the player's rank and leaves. What anyone is shown of that is thrown away.
    #[track_caller]
    pub fn grant(&mut self, name: &str, rank: &str) -> &mut Mud {
        for screen in self.screens.values_mut() {
            screen.unread += &readable(&self.sandbox.read(screen.client));
        }
        let entrance = if self.has_stagehand {
            format!("{STAGEHAND}\n{PASSWORD}")
        } else {
            let code = Sandbox::CLAIM_CODE;
            format!("{STAGEHAND}\ny\n{PASSWORD}\n{PASSWORD}\nwarrior\nclaim {code}\ninvis\nnohassle on")
        };
        self.has_stagehand = true;
        let stagehand = self.sandbox.connect();
        self.sandbox.send(stagehand, format!("{entrance}\ngrant {name} {rank}\nquit\n").as_bytes());
        let seen = readable(&self.sandbox.read(stagehand));
        assert!(seen.contains(&format!("now has the rank of {rank}")), "the stagehand saw:\n{seen}");
        assert!(!self.sandbox.is_open(stagehand), "the stagehand could not leave:\n{seen}");
        for screen in self.screens.values() {
            self.sandbox.read(screen.client);
        }
        self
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
            for voter in &names[1..=index] {
                self.typed(voter, "yes");
            }
            self.play("You join Rats.");
        }
        self
    }

    /// A dummy is worth 400 XP and 7 coins, and dies at the first hit. The killer must be somewhere that allows it.
    pub fn kill_dummy(&mut self, killer: &str) -> &mut Mud {
        self.play(&format!("{killer}# load mob 101\n{killer}> kill dummy\nuntil is dead!\n{killer}> get all corpse"))
    }

    pub fn update(&self, label: &str, kind: &str) -> serde_json::Value {
        serde_json::from_str(&self.sandbox.update(self.client(label), kind)).unwrap()
    }

    pub fn client(&self, label: &str) -> Client {
        self.screens[label].client
    }

    /// How many items of that name are on disk, once all has been saved.
    pub fn saved(&mut self, name: &str) -> usize {
        self.sandbox.pulse(10);
        self.sandbox.census().items.iter().filter(|(_, other)| other == name).count()
    }

    /// All the gold that is on disk but for the stagehand's, once all has been saved.
    pub fn saved_gold(&mut self) -> u64 {
        self.sandbox.pulse(10);
        self.sandbox.census().gold - if self.has_stagehand { 100 } else { 0 }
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

    /// What that player has been shown and no check has passed yet. It then counts as read.
    pub fn take_unread(&mut self, label: &str) -> String {
        self.watched = label.into();
        std::mem::take(self.screen())
    }

    /// Lets time pass until every line that the player has typed has run.
    #[track_caller]
    pub fn catch_up(&mut self, label: &str) -> &mut Mud {
        for _ in 0..6000 {
            if !self.sandbox.is_busy(self.client(label)) {
                return self;
            }
            self.sandbox.pulse(1);
        }
        panic!("{label} still has lines waiting");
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
            if let Some(label) = label('#') {
                self.set_scene(label, &[rest]);
                continue;
            }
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
                        if appears(self.screen(), rest) {
                            break;
                        }
                        self.sandbox.pulse(1);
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

/// Whether the pattern, written as in a transcript, is on the screen.
pub fn appears(screen: &str, pattern: &str) -> bool {
    end_of(screen, pattern).is_some()
}

fn end_of(screen: &str, pattern: &str) -> Option<usize> {
    pattern.split("...").map(str::trim).try_fold(0, |from, part| Some(from + screen[from..].find(part)? + part.len()))
}

fn readable(bytes: &[u8]) -> String {
    plain(bytes).split_whitespace().flat_map(|word| [word, " "]).collect()
}

/// The folder of sample worlds, for the tests that are ignored without it.
pub fn world(name: &str) -> String {
    format!("{}/{name}", std::env::var("MUDLARK_WORLDS").expect("MUDLARK_WORLDS names the sample worlds"))
}
