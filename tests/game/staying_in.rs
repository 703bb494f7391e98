//! The tokens by which a browser stays signed in, and the session that waits for it.

use serde_json::{Value, json};

use crate::harness::{Mud, PASSWORD, appears, mud, mud_with};
use crate::sharing::picking;
use crate::tab::Tab;

fn is_refused(mud: &mut Mud, keepsake: &Value) -> bool {
    let tab = Tab::resume(mud, "other", keepsake);
    assert_eq!(tab.data("Page.SignIn")["state"] == "refused", !tab.is_in());
    !tab.is_in()
}

#[test]
fn a_token_outlasts_a_crash_and_opens_no_other_character() {
    let mut mud = mud(&[]);
    let ann = Tab::create(&mut mud, "Ann").keepsake();
    let mut bea = Tab::create(&mut mud, "Bea").keepsake();
    mud.sandbox.crash(None);
    bea["token"] = ann["token"].clone();
    assert!(is_refused(&mut mud, &bea));
    assert!(Tab::resume(&mut mud, "first", &ann).text().contains("Welcome back, Ann."));
}

#[test]
fn quitting_anywhere_ends_every_token() {
    let mut mud = mud(&[]);
    let phone = Tab::create(&mut mud, "Ann").keepsake();
    let mut desk = Tab::sign_in(&mut mud, "Ann");
    let keepsake = desk.keepsake();
    desk.line(&mut mud, "quit");
    assert_eq!(desk.data("Page.SignIn")["state"], "ended");
    mud.sandbox.crash(None);
    assert!(is_refused(&mut mud, &phone) && is_refused(&mut mud, &keepsake));

    let keepsake = Tab::sign_in(&mut mud, "Ann").keepsake();
    mud.log_in("Ann").play("Ann> quit\nSaved.");
    assert!(is_refused(&mut mud, &keepsake));
}

#[test]
fn a_new_password_ends_every_token_and_only_whoever_chose_it_gets_another() {
    let mut mud = mud(&["Bob"]);
    let mut ann = Tab::create(&mut mud, "Ann");
    let old = ann.keepsake();
    for line in ["password", PASSWORD, "battery staple", "battery staple"] {
        ann.line(&mut mud, line);
    }
    assert_eq!(ann.data("Page.SignIn")["state"], "stale");
    assert!(is_refused(&mut mud, &old));
    let new = ann.post(&mut mud, json!({ "remember": {} })).keepsake();
    assert!(new["token"].is_string());

    mud.play("Bob# resetpassword ann\nThe password of Ann is now");
    assert_eq!(ann.post(&mut mud, json!({ "remember": {} })).keepsake()["token"], new["token"]);
    assert!(is_refused(&mut mud, &new));
}

#[test]
fn a_token_can_be_revoked_and_cannot_breed() {
    let mut mud = mud(&[]);
    let stolen = Tab::create(&mut mud, "Ann").keepsake();
    let mut thief = Tab::resume(&mut mud, "other", &stolen);
    assert!(thief.is_in());
    assert!(thief.post(&mut mud, json!({ "remember": {} })).data("Page.SignIn").is_null());
    mud.log_in("Ann").play(
        "Ann> browsers
        127.0.0.1
        Ann> browsers forget
        You sign out 1 browser.
        Ann> browsers
        No browser stays signed in as you.",
    );
    assert!(is_refused(&mut mud, &stolen));
}

#[test]
fn a_token_expires_only_if_it_goes_unused() {
    let mut mud = mud_with(&["web.remember_days=3"], &[]);
    let keepsake = Tab::create(&mut mud, "Ann").keepsake();
    for (days, has_expired) in [(2, false), (2, false), (3, true)] {
        mud.sandbox.skip_days(days);
        assert_eq!(is_refused(&mut mud, &keepsake), has_expired);
    }
}

#[test]
fn a_token_is_no_way_round_a_ban_and_no_namesake_inherits_it() {
    let mut mud = mud(&["Bob"]);
    let mut ann = Tab::create(&mut mud, "Ann");
    let keepsake = ann.keepsake();
    ann.line(&mut mud, "delete");
    ann.line(&mut mud, PASSWORD);
    let namesake = Tab::create(&mut mud, "Ann").keepsake();
    assert!(is_refused(&mut mud, &keepsake));

    mud.play("Bob# ban ann");
    let banned = Tab::resume(&mut mud, "other", &namesake);
    assert!(!banned.is_in() && banned.text().contains("banned"), "{}", banned.text());
}

#[test]
fn a_page_that_is_gone_for_a_moment_keeps_its_trade_and_misses_nothing() {
    let mut mud = mud(&["Bob"]);
    let mut ann = Tab::create(&mut mud, "Ann");
    ann.line(&mut mud, "trade bob");
    mud.play("Bob> trade accept\nBob> say one");
    let keepsake = ann.read(&mut mud).keepsake();
    mud.play("Bob> say two");
    mud.sandbox.disconnect(ann.client);
    mud.play("Bob> trade add 5 gold\nwait 20\n! link");

    let ann = Tab::resume(&mut mud, "reloaded", &keepsake);
    let text = ann.text();
    assert!(text.contains("'two'") && !text.contains("'one'") && !text.contains("Welcome"), "{text}");
    assert_eq!(ann.data("Mudlark.Trade")["theirs"]["gold"], 5);
    mud.play("wait 60\nBob:\n! link");

    mud.sandbox.disconnect(ann.client);
    mud.play("Bob> say three\nwait 31\nBob:\nAnn has lost\nThe trade is off");
    let text = Tab::resume(&mut mud, "late", &keepsake).text();
    assert!(appears(&text, "'three'...You are back in your body"), "{text}");
}

#[test]
fn what_was_waiting_to_run_is_cancelled_and_a_letter_is_not() {
    let mut mud = mud(&["Bob"]);
    let mut ann = Tab::create(&mut mud, "Ann");
    for line in ["north", "kick rat", "say late"] {
        ann.line(&mut mud, line);
    }
    mud.sandbox.disconnect(ann.client);
    let keepsake = ann.keepsake();
    let mut ann = Tab::resume(&mut mud, "first", &keepsake);
    assert!(ann.text().contains("The lost link cancelled 1 waiting command."), "{}", ann.text());

    mud.sandbox.pulse(100);
    for line in ["mail bob Rats", "They bite."] {
        ann.line(&mut mud, line);
    }
    let mut ann = Tab::resume(&mut mud, "first", &keepsake);
    assert!(ann.line(&mut mud, "@").contains("Your letter to Bob is sent."));
    mud.play("Bob> mail read\nThey bite.");
}

#[test]
fn a_page_that_comes_back_by_itself_takes_the_character_from_nobody() {
    let mut mud = mud(&[]);
    let mut keepsake = Tab::create(&mut mud, "Ann").keepsake();
    keepsake["is_automatic"] = true.into();
    assert!(Tab::resume(&mut mud, "first", &keepsake).is_in());
    assert!(!Tab::resume(&mut mud, "other", &keepsake).is_in());
    mud.log_in("Ann");
    assert!(Tab::resume(&mut mud, "first", &keepsake).text().contains("You are playing somewhere else now."));
    mud.play("Ann> look\nThe Muster Yard");
}

#[test]
fn a_share_comes_back_with_its_time() {
    let mut mud = picking();
    mud.play("Alice> pick 4").drop_link("Alice").play("wait 10");
    let alice = Tab::sign_in(&mut mud, "Alice");
    let share = alice.data("Mudlark.Share");
    assert_eq!([&share["spent"], &share["seconds"]], [5, 110]);
}

#[test]
fn a_page_without_its_character_can_still_end_its_token() {
    let mut mud = mud(&[]);
    let keepsake = Tab::create(&mut mud, "Ann").keepsake();
    let mut tab = Tab::open(&mut mud, "other");
    tab.post(&mut mud, json!({ "forget": { "name": "Ann", "token": "a guess" } }));
    assert!(!is_refused(&mut mud, &keepsake));
    tab.post(&mut mud, json!({ "forget": { "name": "Ann", "token": keepsake["token"] } }));
    assert!(is_refused(&mut mud, &keepsake));
}

#[test]
fn a_question_for_a_password_comes_back_only_to_the_tab_that_was_asked() {
    let mut mud = mud(&[]);
    let mut ann = Tab::create(&mut mud, "Ann");
    ann.line(&mut mud, "password");
    ann.line(&mut mud, PASSWORD);
    for (tab, asks) in [("first", "new-password"), ("other", "command")] {
        assert_eq!(Tab::resume(&mut mud, tab, &ann.keepsake()).events.last().unwrap()["asks"], asks);
    }
}
