//! A script that a builder can edit has no more power than the builder.

use std::fs;

use crate::harness::{ANNEX, BACKYARD, Mud, PROVING_GROUND};

/// The Backyard runs the script at the command `go`. Olga is the owner, Bob a builder and Cara a mortal.
fn area(builders: &str, script: &str) -> String {
    let area = BACKYARD.replace("reset_minutes = 10", &format!("builders = [{builders}]"));
    let area = area.replace("description = \"Weeds.\"", "description = \"Weeds.\"\ntriggers = [500]");
    format!(
        "{area}\n[[trigger]]\nvnum = 500\non = ['command']\ntext = 'go'\nscript = '''\n{}\n'''",
        script.replace("; ", "\n")
    )
}

fn game(area: &str, settings: &[&str]) -> Mud {
    let mut mud = Mud::new(&[PROVING_GROUND, ANNEX, area], &[&["start_room=500"], settings].concat());
    mud.join_as_staff(&["Olga"]);
    mud.join("Bob", "warrior").join("Cara", "warrior");
    mud.play("Olga> grant bob builder\nOlga> load obj 504\nOlga> load obj 504\nOlga> give bow cara");
    mud
}

#[test]
fn it_cannot_act_on_staff_above_its_builders() {
    for script in [
        "%force% WHO drop bow",
        "%force% all drop bow",
        "%damage% WHO 5",
        "%teleport% WHO 501",
        "%load% obj 501 WHO",
        "dg_affect WHO sanctuary on 5",
        "dg_cast 'armor' WHO",
        "set who WHO; nop %who.gold(-77)%",
        "set who WHO; nop %who.title(the fool)%",
        "set who WHO; %purge% %who.inventory(bow)%",
        "set who WHO; %move% %who.inventory(bow)% 501",
        "set who WHO; set mark 1; remote mark %who.id%",
    ] {
        for (builders, victim, is_changed) in [("'Bob'", "Olga", false), ("'Bob'", "Cara", true), ("", "Olga", true)] {
            let mut mud = game(&area(builders, &script.replace("WHO", victim)), &[]);
            let own_view =
                |mud: &mut Mud| ["score", "inventory", "affects"].map(|line| mud.typed(victim, line)).concat();
            let before = (own_view(&mut mud), mud.typed("Olga", &format!("stat {victim}")));
            mud.typed("Bob", "go");
            let after = (own_view(&mut mud), mud.typed("Olga", &format!("stat {victim}")));
            assert_eq!(before != after, is_changed, "{script} by [{builders}] on {victim}: {after:?}");
        }
    }
}

#[test]
fn it_cannot_set_a_creature_on_them_or_read_or_block_their_commands() {
    let mut mud = game(&area("'Bob'", "%load% mob 504; %force% sentry kill %arg%"), &[]);
    mud.play("Bob> go olga\n! attacks\nBob> go cara\nA sentry attacks Cara!");

    let spy = area("'Bob'", "%send% Bob Heard %cmd% %arg%").replace("text = 'go'", "text = '*'");
    game(&spy, &[]).play(
        "Olga> tell cara A secret.
        You tell Cara
        Olga> wizn Another.
        Olga> pull lever
        Bob: Heard pull lever
        ! secret",
    );
}

#[test]
fn it_cannot_purge_or_change_anothers_area() {
    for (script, change) in [
        ("%at% 9901 %purge%", "rat"),
        ("%at% 9901 %purge% rat; %at% 9901 %purge% rat", "rat"),
        ("%at% 9901 %damage% all 500", "noses"),
        ("%at% 9901 %teleport% all 500; %purge%", "rat"),
        ("%door% 9901 south purge", "Exits: s"),
    ] {
        for (builders, is_left) in [("'Bob'", true), ("", false)] {
            let mut mud = game(&area(builders, script), &[]);
            mud.typed("Bob", "go");
            assert_eq!(mud.typed("Olga", "at 9901 look").contains(change), is_left, "{script} by [{builders}]");
        }
    }
    game(&area("'Bob'", "%at% 9901 %purge%; %at% 504 %purge%"), &[]).play(
        "Bob> go
        cannot do that in another's area
        Olga> at 504 look
        ! sentry",
    );
}

#[test]
fn its_rewards_have_a_limit_that_an_admin_sets() {
    let script = "nop %actor.gold(400)%; nop %actor.gold(1000000)%; nop %actor.exp(1000000)%";
    let limits = ["scripts.most_gold=500", "scripts.most_xp=50"];
    game(&area("'Bob'", script), &limits).play(
        "Cara> go
        You gain 50 experience points.
        Cara> go
        Cara> score
        Gold: 600
        Bob: that reward would pass scripts.most_gold
        wait 1800
        Cara> go
        Cara> score
        Gold: 1100",
    );
    game(&area("", script), &limits).play("Cara> go\nCara> score\nGold: 1000500");

    let through_a_mobile = "%load% mob 502; nop %lastloaded.gold(1000000)%; %force% crow give 500 coins cara; %force% crow give 1 coins cara";
    game(&area("'Bob'", through_a_mobile), &limits).play("Cara> go\nCara> go\nCara> score\nGold: 600");
}

#[test]
fn an_edit_to_a_script_is_audited_whole_and_a_frozen_builder_cannot_save_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("yard.toml"), area("'Bob'", "nop")).unwrap();
    let mut mud = Mud::new(&[folder.path().to_str().unwrap()], &["start_room=500"]);
    mud.join_as_staff(&["Olga"]);
    mud.join("Bob", "warrior").play(
        "Olga> grant bob builder
        Olga> scroll 0
        Bob> trigedit 500 script
        Bob> %echo% First line.
        Bob> %damage% olga 5
        Bob> @
        Olga> audit bob
        %echo% First line. ... %damage% olga 5
        Bob> trigedit 500 script
        Bob> %echo% Too late.
        Olga> freeze bob
        Bob> @
        The staff have frozen you.",
    );
}
