use mudlark::Sandbox;

use crate::harness::{Mud, PROVING_GROUND, staff};

#[test]
fn only_the_code_makes_an_owner_and_only_once() {
    Mud::new(&[PROVING_GROUND], &[]).join("First", "mage").join("Second", "mage").play(
        "First> goto 9901
        There is no command 'goto'
        First> claim guess
        not the code
        Second> claim sandbox
        You are now the owner
        crash
        First> claim sandbox
        has its staff already",
    );
}

#[test]
fn nobody_acts_on_an_equal_or_grants_their_own_rank() {
    staff(&["Alice", "Bob", "Cara"]).join("Dan", "cleric").play(
        "Bob> grant cara player
        not below you
        Bob> advance alice 2
        not below you
        Bob> grant dan admin
        only ranks below your own
        Bob> grant dan builder
        Dan> stat newt
        hp 81/81
        Dan> shutdown
        There is no command
        Bob> advance dan 31
        from 1 to 30",
    );
}

#[test]
fn shutdown_saves_everyone() {
    let mut mud = staff(&["Alice", "Bob"]);
    mud.play("Bob> get sword\nAlice> shutdown\nBob: Your character is saved.");
    assert!(!mud.is_open("Bob"));
    mud.play("crash\nBob> i\na notched sword");
}

/// Alice is the owner, Bob an admin, Mod a moderator, Bill a builder, and Pat a player.
pub fn ranks() -> Mud {
    let mut mud = staff(&["Alice", "Bob"]);
    mud.join("Mod", "mage").join("Bill", "thief").join("Pat", "cleric");
    mud.play("Alice> grant mod moderator\nAlice> grant bill builder");
    mud
}

fn staff_commands() -> impl Iterator<Item = &'static str> {
    Sandbox::command_names().into_iter().filter(|name| Sandbox::rank_for(name).unwrap() != "player")
}

#[test]
fn no_road_leads_to_a_command_above_ones_rank() {
    let mut mud = ranks();
    mud.join("Max", "mage").play("Alice> grant max moderator\nMax> switch rat");
    let socials = mud.play("Pat> scroll 0").typed("Pat", "socials");
    let listed = mud.typed("Pat", "commands");
    assert!(listed.contains(" look ") && socials.contains(" smile "));
    assert_eq!(staff_commands().find(|name| listed.contains(&format!(" {name} "))), None);
    mud.play("Alice> scroll 0");
    for name in staff_commands() {
        // A few are also the start of a mortal's command or of a social.
        let is_abbreviation = listed.contains(&format!(" {name}")) || socials.contains(&format!(" {name}"));
        let unknown = format!("no command '{name}'");
        mud.typed("Pat", &format!("alias x {name}"));
        let mut roads =
            vec![("Pat", "x".to_owned()), ("Pat", format!("/{name}")), ("Alice", format!("force bob {name}"))];
        roads.extend((name != "return").then(|| ("Max", name.to_owned())));
        if Sandbox::rank_for(name).unwrap() == "admin" {
            roads.extend([("Mod", format!("at 9901 {name}")), ("Mod", format!("at 9901 force bill {name}"))]);
        }
        for (who, line) in roads {
            let seen = mud.typed(who, &line);
            assert!(
                seen.contains(&unknown) || is_abbreviation || seen.contains("type it in full"),
                "{who}: {line}: {seen}"
            );
        }
        let page = mud.typed("Alice", &format!("help {name}"));
        let (page, _prompt) = page.rsplit_once('<').unwrap();
        assert!(!mud.typed("Pat", &format!("help {name}")).contains(page), "help {name}");
    }
    mud.play("Alice> audit staff alice\nAlice staff force bob");
    for who in ["pat", "bob", "bill"] {
        let log = mud.typed("Alice", &format!("audit staff {who}"));
        assert!(!log.to_lowercase().contains(&format!("{who} staff")), "{log}");
    }
}

#[test]
fn no_command_changes_an_equal_or_a_higher_rank_in_the_game_or_out_of_it() {
    let mut mud = ranks();
    mud.join("Twin", "mage").join("Gone", "mage").play("Alice> grant twin admin\nAlice> grant gone admin\nGone> quit");
    let sheets = |mud: &mut Mud| ["alice", "twin", "gone"].map(|name| mud.typed("Alice", &format!("stat {name}")));
    let before = sheets(&mut mud);
    assert!(before.iter().all(|sheet| sheet.contains("gold 100")), "{before:?}");
    for name in staff_commands().filter(|name| !["shutdown", "copyover"].contains(name) && !name.ends_with("edit")) {
        for target in ["alice", "twin", "gone", "all"] {
            for rest in ["", "9901", "5", "gold 7", "sword 9", "player", "drop 5 coins"] {
                for line in [format!("{name} {target} {rest}"), ".q".into(), "return".into(), "goto 9900".into()] {
                    mud.typed("Bob", &line);
                }
            }
        }
        assert_eq!(sheets(&mut mud), before, "after {name}");
        // Bob is still obeyed where he has the right, so it was rank that stopped him.
        mud.play("Bob> set pat gold 7\nPat now has gold 7.");
    }
    mud.play("Twin> say secret\nBob:\n! %").log_in("Gone").play("Welcome back");
}

#[test]
fn a_mobile_that_is_switched_into_can_try_every_command_and_may_not_touch_its_betters() {
    let mut mud = ranks();
    mud.play("Mod> switch quartermaster\nYou are now the quartermaster ... [the quartermaster]\nPat> say hello\nMod: Pat says, 'hello'");
    for name in Sandbox::command_names().into_iter().filter(|&name| name != "return") {
        for rest in ["", "pat", "1", "all", "sword pat", "5 coins pat"] {
            mud.typed("Mod", &format!("{name} {rest}"));
        }
    }
    mud.play(
        "Mod> return
        yourself again
        Alice> goto 9901
        Mod> switch rat
        Mod> kill alice
        Alice is not below you
        Alice> slay rat
        Alice> slay rat
        Mod> purge
        is gone, so that was not run",
    );
}

#[test]
fn commands_reach_players_who_are_offline_and_nobody_sees_them_come_or_go() {
    let mut mud = ranks();
    mud.play(
        "Pat> get sword
        Pat> quit
        Bill> look
        Bob> set pat gold 500
        Bob> advance pat 3
        Bob> skillset pat axe 20
        Bob> teleport pat 9901
        Pat is now at The Old Barn.
        Bob> mute pat
        Bob> stat pat
        gold 500 ... a notched sword ... axe 20 ... offline and muted
        Bob> set nobody gold 1
        There is nobody called 'nobody'.
        Bill:
        ! Pat
        crash
        Pat: The Old Barn
        Pat> score
        level 3 ... Gold: 500
        Pat> quit",
    );
    mud.play("Bob> resetpassword alice\nAlice is not below you in rank.");
    let answer = mud.play("Bob> resetpassword pat\nThe password of Pat is now").screen().clone();
    let password = answer.split_whitespace().next().unwrap();
    assert!(!mud.typed("Bob", "audit pat").contains(password));
    mud.log_in("Pat").play(&format!("Wrong password\nPat> {password}\nWelcome back"));
}

#[test]
fn the_staff_find_make_and_unmake_things() {
    ranks().play(
        "Bill> vnum obj sword
        9900 a notched sword
        Bill> vstat m 9901
        A cave newt ... hp 60/60
        Bill> mwhere rat
        9900 a barn rat The Old Barn [9901]
        Pat> get sword
        Bill> owhere notched
        with Pat, The Muster Yard [9900]
        Pat> drop sword
        Bill> purge
        is not your area
        Mod> purge
        You purge the quartermaster.
        Mod> zreset
        Mod> at 9901 transfer pat
        Pat: Mod has transferred you. The Old Barn
        Mod> look
        A notched sword ... The quartermaster
        Mod> force pat kill rat
        Mod> at pat peace
        Pat: all fighting stops
        Mod> force pat password
        Nobody can be made to use 'password'
        Bob> snoop pat
        Pat> password oops
        Pat> time
        Bob: % Type 'password' on its own ... % > time % It is
        ! oops
        Mod> at 1 at 1 look
        There is no room 1.",
    );
}

#[test]
fn invis_hides_from_lower_ranks_everywhere() {
    let mut mud = ranks();
    let roads = [
        ("Pat", "who"),
        ("Bill", "look"),
        ("Pat", "where"),
        ("Pat", "tell bob hi"),
        ("Mod", "users"),
        ("Mod", "mwhere bob"),
    ];
    for (who, line) in roads {
        assert!(mud.typed(who, line).contains("Bob"), "{line}");
    }
    mud.play("Bob> invis\nBill> holylight\nBob> say boo\nPat: Someone says\nAlice: Bob says");
    for (who, line) in roads {
        assert!(!mud.typed(who, line).contains("Bob"), "{line}");
    }
}

#[test]
fn the_audit_log_has_staff_commands_trades_shares_and_sales_after_a_crash() {
    let mut mud = ranks();
    mud.form_party(&["Mod", "Pat"]).play(
        "Mod> goto 9901
        Mod> load mob 101
        Mod> kill dummy
        until is dead!
        Mod> get all corpse
        Bob> show party rats
        Pooled: 400 XP; 7 coins.
        Bob> settle party cats
        There is no party called 'cats'.
        Bob> settle party rats
        Mod: You gain 400 experience
        Bill> get sword
        Bill> market sell sword for 9
        Pat> market buy 1
        Pat> auction sword
        Bill> bid 30
        Bob> settle auction 1
        Bill: You get back your bid.
        Pat> market sell sword for 9
        Bob> settle listing 2
        Pat> collect
        a notched sword
        Pat> trade bill
        Bill> trade accept
        Pat> trade add 4 gold
        Pat> trade offer
        Bill> trade offer
        Pat> trade deal
        Bill> trade deal
        crash
        Bob> scroll 0
        Bob> width 200
        Bob> audit
        Bill trade gave Pat nothing, and got 4 coins ... Bob staff settle auction 1 ... Pat sale bought a notched sword from Bill ... Mod share settled with Rats
        Bob> audit sale 100%
        nothing like that
        Mod> last pat
        Pat login from 127.0.0.1, by telnet",
    );
}

#[test]
fn a_countdown_warns_and_can_be_called_off_and_a_copyover_that_would_fail_is_not_tried() {
    ranks().play(
        "Bob> shutdown 40 new roof
        Pat: The game will shut down in 40 seconds. Reason: new roof
        until in 30 seconds
        Bob> shutdown cancel
        Bob> copyover
        There was no copyover
        wait 60
        Bob> shutdown 15
        Pat: not shut down after all
        until in 10 seconds
        until Your character is saved.",
    );
}
