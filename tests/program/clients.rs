//! Debian's `telnet`, `tintin++` and `tf5`, through login and a fight.

use std::process::Command;

use tempfile::tempdir;

use crate::running::{PROVING_GROUND, Server};

fn shell(folder: &std::path::Path, script: &str) -> String {
    let output = Command::new("sh").arg("-c").arg(script).current_dir(folder).env("HOME", folder).output().unwrap();
    String::from_utf8_lossy(&output.stdout).into()
}

#[test]
#[ignore = "needs telnet"]
fn telnet_makes_a_character_and_wins_a_fight() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &["--areas", PROVING_GROUND, "--seed", "1", "--set", "pulse_ms=2"]);
    let typing = r"printf 'tess\ny\nsecret-word\nsecret-word\nwarrior\nget sword\nwield sword\nn\nkill rat\n'; sleep 3; echo quit; sleep 1";
    let seen = shell(folder.path(), &format!("({typing}) | timeout 20 telnet 127.0.0.1 {}", server.port));
    assert!(seen.contains("A barn rat is dead!") && seen.contains("Goodbye"), "{seen}");
}

#[test]
#[ignore = "needs tintin++"]
fn tintin_triggers_on_every_prompt_and_wins_a_fight() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &["--areas", PROVING_GROUND, "--seed", "1", "--set", "pulse_ms=2"]);
    let script = "#action {^Name:} {#send tim}\n#action {^Create Tim} {#send y}\n#action {assword:} {#send secret-word}\n\
        #action {^Class} {#send thief}\n#action {^Welcome, Tim} {#send get sword; #send wield sword; #send n; #send kill rat}\n\
        #action {^You gain} {#send quit}\n#action {Goodbye} {#end}\n";
    std::fs::write(
        folder.path().join("t.tin"),
        format!("{script}#ses t 127.0.0.1 {}\n#log overwrite seen\n", server.port),
    )
    .unwrap();
    let seen = shell(folder.path(), "true | PATH=$PATH:/usr/games timeout 30 tt++ -G -H t.tin; cat seen");
    assert!(seen.contains("A barn rat is dead!"), "{seen}");
}

#[test]
#[ignore = "needs tf5"]
fn tinyfugue_hooks_every_prompt_and_wins_a_fight() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &["--areas", PROVING_GROUND, "--seed", "1", "--set", "pulse_ms=2"]);
    let script = r#"/def -mglob -h"PROMPT Name:*" = /send tina
/def -mglob -h"PROMPT Create*" = /send y
/def -mglob -h"PROMPT *assword:*" = /send secret-word
/def -mglob -h"PROMPT Class*" = /send warrior
/def -mglob -t"Welcome, Tina*" = /send get sword%; /send wield sword%; /send n%; /send kill rat
/def -mglob -t"You gain*experience*" = /send quit
/def -hDISCONNECT = /quit -y
/log seen"#;
    std::fs::write(folder.path().join("t.tf"), format!("{script}\n/connect 127.0.0.1 {}\n", server.port)).unwrap();
    let seen = shell(folder.path(), "true | timeout 30 tf5 -n -v -f./t.tf >/dev/null && cat seen");
    assert!(seen.contains("A barn rat is dead!") && seen.contains("Goodbye"), "{seen}");
}

#[test]
#[ignore = "needs tintin++ and tf5"]
fn tintin_under_compression_and_tinyfugue_play_on_through_a_copyover() {
    let tintin = "#action {^Name:} {#send alice}\n#action {^Password:} {#send secret-word}\n#action {^Welcome back} {#send copyover}\n\
        #action {^The game is back} {#delay 0.5 {#send save; #send quit}}\n#action {Goodbye} {#end}\n#config {debug telnet} on\n#ses t 127.0.0.1 PORT\n#log overwrite seen\n";
    let tinyfugue = r#"/def -mglob -h"PROMPT Name:*" = /send alice
/def -mglob -h"PROMPT Password:*" = /send secret-word
/def -mglob -t"Welcome back*" = /send copyover
/def -mglob -t"The game is back*" = /send quit
/def -hDISCONNECT = /quit -y
/log seen
/connect 127.0.0.1 PORT
"#;
    for (script, client) in [(tintin, "tt++ -G -H script"), (tinyfugue, "tf5 -n -v -f./script")] {
        let folder = tempdir().unwrap();
        let server = Server::start(folder.path(), &["--areas", PROVING_GROUND]);
        server.owner("Alice").ask("quit", "Goodbye");
        std::fs::write(folder.path().join("script"), script.replace("PORT", &server.port.to_string())).unwrap();
        let seen =
            shell(folder.path(), &format!("true | PATH=$PATH:/usr/games timeout 30 {client} >/dev/null; cat seen"));
        let after = seen.split_once("The game is back").map_or("", |(_, after)| after);
        assert!(after.contains("The Muster Yard") && after.contains("Saved."), "{seen}");
        assert_eq!(seen.matches("MCCP2 INITIALIZED").count(), if script == tintin { 2 } else { 0 }, "{seen}");
    }
}
