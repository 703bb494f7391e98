//! The entry points that `fuzz/run` feeds. No input may panic, hang or exhaust memory.

use crate::area::{Loaded, Severity, fuzzing as areas};
use crate::game::{Effect, Event, GameLoop};
use crate::net::Terminal;
use crate::record::{self, Saved, Sealed};
use crate::rules::WallTime;
use crate::server::sandbox::Sandbox;
use crate::settings::Settings;
use crate::text;

const FIXTURES: [&str; 2] =
    [include_str!("../tests/fixtures/proving-ground.toml"), include_str!("../tests/fixtures/annex.toml")];

pub fn feed(parser: &str, bytes: &[u8]) {
    match parser {
        "telnet" => telnet(bytes),
        "commands" => commands(bytes),
        "native" => run(areas::native(bytes)),
        "circle" => run(areas::circle(bytes)),
        // They differ in their seeds.
        "merc" | "smaug" | "keyed" => run(areas::merc(bytes)),
        "scripts" => run(areas::native(area_with_script(&String::from_utf8_lossy(bytes)).as_bytes())),
        "records" => {
            drop(Sealed { version: record::VERSION, checksum: crc32fast::hash(bytes), body: bytes.into() }.open())
        }
        other => panic!("there is no parser '{other}'"),
    }
}

fn telnet(bytes: &[u8]) {
    let mut terminal = Terminal::new();
    for &byte in bytes {
        if let Some(crate::net::Received::Line(input)) = terminal.receive(byte) {
            assert!(!input.line.contains(text::is_unprintable), "{:?}", input.line);
            terminal.show(&text::Output::Prose(input.line.into()));
            terminal.outgoing().clear();
        }
    }
}

/// Plays lines as the transcripts have them. Alice is the owner, and Bob a mortal.
fn commands(bytes: &[u8]) {
    let mut game = Sandbox::new(&FIXTURES, &["start_room=9900", "limits.commands_per_second=0"]);
    let [alice, bob] = ["Alice", "Bob"].map(|name| {
        let client = game.connect();
        game.send(client, format!("{name}\ny\npassword\npassword\nmage\nclaim {}\n", Sandbox::CLAIM_CODE).as_bytes());
        client
    });
    for line in bytes.split_inclusive(|&byte| byte == b'\n').take(200) {
        let typed = line.splitn(2, |&byte| byte == b'>').last().unwrap_or(line);
        let player = if line.starts_with(b"B") { bob } else { alice };
        game.send(player, typed);
        game.pulse(10);
    }
    assert_eq!(game.audit(), Ok(()));
}

fn area_with_script(script: &str) -> String {
    format!(
        "format = 1\n[area]\nname = 'A'\nvnums = [1, 9]\n\
         [[room]]\nvnum = 1\nname = 'R'\ndescription = 'D'\n\
         [[object]]\nvnum = 1\nkeywords = 'o'\nname = 'o'\nlook = 'o'\ntype = 'trash'\n\
         [[mobile]]\nvnum = 1\nkeywords = 'm'\nname = 'm'\nlook = 'm'\nlevel = 1\ntriggers = [1]\n\
         [[spawn]]\nmobile = 1\nroom = 1\ncount = 2\n\
         [[trigger]]\nvnum = 1\nname = 'T'\non = ['load']\nscript = {}",
        toml::Value::from(format!("set actor %self%\n{script}"))
    )
}

/// What `check` passes must also start.
fn run(loaded: Loaded) {
    if loaded.count(Severity::Error) == 0
        && let Ok(mut game) = GameLoop::new(loaded, Saved::default(), Settings::default(), 1, None)
    {
        for pulse in 0..30 {
            let mut effects = game.handle(WallTime(pulse), Event::Pulse);
            assert!(!effects.any(|effect| matches!(effect, Effect::Panicked)));
        }
        assert_eq!(game.audit(), Ok(()));
    }
}

#[test]
fn what_the_fuzzer_has_found_is_harmless() {
    assert_eq!(areas::native(area_with_script("wait 1").as_bytes()).count(Severity::Error), 0);
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/fuzz")).unwrap().flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        let parser = name.split('-').next().unwrap();
        feed(parser, &std::fs::read(file.path()).unwrap());
    }
}
