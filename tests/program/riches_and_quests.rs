//! What `check` finds of endless profit, and of quests that cannot be finished.

use std::fs;

use crate::running::{YARD, checked, tinkers};

/// Each is an old text and a new one.
type Replacements<'a> = &'a [(&'a str, &'a str)];

/// The messages of one rule, once the yard has been changed and added to.
fn found(rule: &str, replacements: Replacements, more: &str) -> Vec<String> {
    let folder = tinkers();
    // A script may bring whatever it names, so the yard's is taken out.
    let mut text = YARD.split("[[trigger]]").next().unwrap().replace("triggers = [100]\n", "");
    for (old, new) in replacements {
        assert!(text.contains(old), "{old}");
        text = text.replacen(old, new, 1);
    }
    fs::write(folder.path().join("areas/yard.toml"), text + more).unwrap();
    let report = checked(&folder, &["areas"]);
    let findings = report["findings"].as_array().unwrap();
    assert!(findings.iter().all(|finding| finding["severity"] != "error"), "{findings:?}");
    let of_rule = findings.iter().filter(|finding| finding["rule"] == rule);
    of_rule.map(|finding| finding["message"].as_str().unwrap().split(". If it is").next().unwrap().into()).collect()
}

#[test]
fn goods_that_one_shop_sells_for_less_than_another_pays_are_found() {
    let profit = |ring: &str, shop: &str| {
        let more = format!("[[shop]]\nkeeper = 101\nmarkup = 200\n{shop}");
        found("endless-profit", &[("level = 20", &format!("value = 100\n{ring}"))], &more)
    };
    assert_eq!(
        profit("", "buys = ['armor']\noffer = 109"),
        ["a tin ring can be bought from the tinker (mobile 100) for 108 with the best charisma, and sold to a goat \
          (mobile 101) for 109, without end; raise this shop's markup, or lower that one's offer"]
    );
    let sound = [
        ("", "buys = ['armor']\noffer = 108"),
        ("", "buys = ['weapon']\noffer = 150"),
        ("", "buys = ['armor']\noffer = 150\npurse = 0"),
        ("flags = ['no-sell']", "buys = ['armor']\noffer = 150"),
        ("allow.endless-profit = 'It is a trade route.'", "buys = ['armor']\noffer = 150"),
    ];
    for (ring, shop) in sound {
        assert_eq!(profit(ring, shop), [""; 0], "{ring} {shop}");
    }
}

#[test]
fn so_is_money_on_sale_and_a_repeatable_quest_that_pays_more_than_its_goods_cost() {
    let coins = found("endless-profit", &[("type = \"armor\"", "type = 'money'\ncoins = 30\nvalue = 10")], "");
    assert!(coins[0].contains("for 11 with the best charisma, and is 30 in coin"), "{coins:?}");
    let errand = |keys: &str| {
        let steps = format!("steps = [{{ fetch = 101, count = 2 }}]\n{keys}");
        found("endless-profit", &[("level = 20", "value = 100"), ("steps = [{ kill = 101 }]", &steps)], "")
    };
    assert!(errand("repeatable = true\nreward.gold = 217")[0].contains("pays 217 for goods that can be had for 216"));
    assert!(errand("repeatable = true\nreward.gold = 216").is_empty());
    assert!(errand("repeatable = true\ngives = [101, 101]\nreward.gold = 1")[0].contains("can be had for 0"));
    assert!(errand("daily = true\nreward.gold = 999").is_empty());
}

#[test]
fn a_quest_that_cannot_be_finished_is_told_with_what_stands_in_its_way() {
    const KILL: &str = "{ kill = 101 }]";
    const SPARE: &str = "[[object]]\nvnum = 150\nkeywords = 'sieve'\nname = 'a sieve'\nlook = ''\ntype = 'other'\n";
    const LATER: &str = "[[quest]]\nvnum = 101\nname = 'Later'\ngiver = 100\noffer = ''\nsteps = [{ visit = 200 }]\n";
    let key_within = ("object = 103\nroom = 100", "object = 103\nroom = 101");
    let pickproof = ("key = 103", "key = 103, pickproof = true");
    let cases: [(Replacements, String, &str); 11] = [
        (
            &[("[[spawn]]\nmobile = 100\nroom = 100", "")],
            "".into(),
            "its giver is mobile 100 (the tinker), which never comes",
        ),
        (&[(KILL, "{ kill = 100 }]")], "".into(), "step 1 needs mobile 100 (the tinker), which cannot be attacked"),
        (
            &[key_within, pickproof, ("thac0 = 5", "flags = ['sentinel']")],
            "".into(),
            "(a goat), which loads only where no player can get to",
        ),
        (&[key_within, pickproof, (KILL, "{ talk = 100 }, { visit = 101 }]")], "".into(), "step 2 needs room 101"),
        (&[(KILL, "{ clear = 100 }]")], "".into(), "cleared, but the tinker stays there and cannot be killed"),
        (&[(KILL, "{ fetch = 150 }]")], SPARE.into(), "object 150 (a sieve), which never comes into the game"),
        (&[(KILL, "{ fetch = 150 }]\nreward.items = [150]")], SPARE.into(), "comes only from this quest's reward"),
        (
            &[(KILL, "{ fetch = 150, count = 2 }]\ngives = [150]")],
            SPARE.into(),
            "2 of object 150 (a sieve), but only 1 can be had",
        ),
        (
            &[(KILL, "{ fetch = 150 }]")],
            format!("{SPARE}flags = ['fixed']\n[[spawn]]\nobject = 150\nroom = 100"),
            "is fixed where it lies",
        ),
        (&[(KILL, "{ kill = 101 }]\nafter = 101")], format!("{LATER}after = 100"), "it comes after itself"),
        (
            &[(KILL, "{ kill = 101 }]\nafter = 101\nlevels = [1, 5]")],
            format!("{LATER}levels = [6, 9]"),
            "up to 5, but comes after 'Later', which starts at 6",
        ),
    ];
    for (replacements, more, expected) in cases {
        let messages = found("quest-impossible", replacements, &more);
        let first = messages.first().map_or("", String::as_str);
        assert!(
            first.starts_with("nobody can finish the quest 'The Sieve'") && first.contains(expected),
            "{expected}: {messages:?}"
        );
    }
    let at_times =
        [key_within, ("state = \"locked\", key = 103", "key = 103, pickproof = true"), (KILL, "{ visit = 101 }]")];
    let lock = "[[spawn]]\nroom = 100\ndoor = 'north'\nstate = 'locked'\n";
    assert_eq!(found("quest-impossible", &at_times, lock).len(), 1);
    assert_eq!(found("quest-impossible", &at_times, &format!("{lock}chance = 10")), [""; 0]);
    let waived = [(KILL, "{ kill = 100 }]\nallow.quest-impossible = 'The staff finish it.'")];
    let given = [(KILL, "{ deliver = 150, to = 101 }]\ngives = [150]")];
    for replacements in [&[key_within][..], &[pickproof], &waived, &given] {
        assert_eq!(found("quest-impossible", replacements, SPARE), [""; 0], "{replacements:?}");
    }
}
