//! Idle lines, townsfolk's hours and topics, ambushes, daily quests and the months.

use crate::harness::Mud;
use crate::sinkhole::{SINKHOLE, on_the_quay, on_the_quay_of};

#[test]
fn a_room_tells_each_of_its_lines_once_and_then_rests() {
    let mut mud = on_the_quay(&["Alice", "Bob"]);
    mud.play("Bob> noambient\nYou turn noambient on\nwait 200\n! creaks\n! complains");
    let seen = mud.take_unread("Alice");
    assert_eq!(["A rope creaks.", "A gull complains."].map(|line| seen.matches(line).count()), [1, 1], "{seen}");
    mud.play("Alice:\nuntil A rope creaks.");
}

#[test]
fn a_creatures_lines_are_told_where_it_is() {
    on_the_quay(&["Alice"]).play("Alice> run 2n\nuntil The netmaker ties a knot.");
}

#[test]
fn three_minutes_in_the_inn_are_not_silent() {
    let mut mud = Mud::new(&[], &[]);
    mud.join("Alice", "warrior").play("Alice# goto 70012\nAlice> sit\nYou sit ... mv>\nwait 180");
    let seen = mud.take_unread("Alice");
    assert!(seen.matches("mv>").count() >= 3, "{seen}");
}

#[test]
fn townsfolk_walk_to_each_stop_at_its_hour_and_get_up_again() {
    on_the_quay(&["Alice", "Bob"]).play(
        "Alice> run 2n
        Bob> east
        Alice:
        until The netmaker shoulders a net. The netmaker leaves south.
        Bob:
        until The netmaker arrives from the west.
        Bob> look
        The netmaker sits mending.
        until The netmaker leaves west.
        wait 5
        Alice> south
        The netmaker is sleeping here.
        until The netmaker leaves north.",
    );
}

#[test]
fn one_whose_area_was_empty_is_where_it_should_be_at_once() {
    let area = SINKHOLE.replace("  { hour = 9, room = 803, position = \"sleeping\" },\n", "");
    let mut mud = on_the_quay_of(&area, &["Alice"]);
    mud.play("Alice> east\nAlice> quit\nwait 160");
    mud.log_in("Alice").play("wait 2\nThe netmaker arrives.");
}

#[test]
fn ask_finds_the_topic_that_fits_best_and_otherwise_lists_them() {
    on_the_quay(&["Alice"]).play(
        "Alice> run 2n
        wait 1
        Alice> ask curator about the Tides?
        You ask the curator about the Tides? ... The curator says, 'It comes and goes.'
        Alice> ask curator sea shell
        Bring me one of each.
        Alice> ask curator about the moon
        The curator knows nothing of that. You could 'ask curator about' tide or shells.
        Alice> talk curator
        The Round (daily) ... You could 'ask curator about' tide or shells.",
    );
}

#[test]
fn nobody_runs_past_an_ambusher_unless_they_outclass_it_or_sneak() {
    let at_the_den = |class: &str, level: u32| {
        let mut mud = on_the_quay(&[]);
        mud.join("Alice", class).play(&format!("Alice# advance self {level}\nAlice> n\nAlice> open panel"));
        mud
    };
    at_the_den("warrior", 7).send("Alice", b"e\ne\n").play("A lurker sets upon you! ... Not in the middle of a fight!");
    at_the_den("warrior", 8).send("Alice", b"e\ne\n").play("The Back of the Den");
    at_the_den("thief", 7)
        .retry("Alice", "sneak", "You tread softly")
        .play("wait 4")
        .send("Alice", b"e\ne\n")
        .play("The Back of the Den");
}

#[test]
fn a_naked_thief_of_level_15_cannot_run_to_floor_6_untouched() {
    let mut mud = Mud::new(&[], &[]);
    mud.join("Alice", "thief").play("Alice# advance self 15\nAlice# restore\nAlice> remove all\nAlice> hold lantern");
    let route = "n n e d d s s d n n d s s s s d s s d e e d".replace(' ', "\n");
    mud.send("Alice", format!("{route}\n").as_bytes()).play("sets upon you!\n! (floor 6)\nwait 20");
    let vitals = mud.send("Alice", &[255, 253, 201]).update("Alice", "vitals");
    assert!(vitals["hp"].as_i64() < vitals["maxhp"].as_i64(), "{vitals}");
}

#[test]
fn a_daily_quest_can_be_done_again_on_the_next_real_day() {
    let mut mud = on_the_quay(&["Alice"]);
    let round = "Alice> quest accept\nAlice> south\nYou are given 7 coins.\nAlice> north";
    mud.play("Alice> run 2n\nwait 1")
        .play(round)
        .play("Alice> save\ncrash\nAlice> quest accept\nIt can be done again in 23 hours.");
    mud.sandbox.skip_days(1);
    mud.play(round);
}

#[test]
fn the_built_in_world_has_daily_work_for_every_level() {
    let areas = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/areas")).unwrap();
    let files =
        areas.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap().parse::<toml::Table>().unwrap());
    let quests: Vec<toml::Value> = files.filter_map(|file| file.get("quest")?.as_array().cloned()).flatten().collect();
    for level in 1..=30 {
        let suits = |quest: &toml::Value| {
            let bound = |index: usize| quest["levels"][index].as_integer().unwrap();
            quest.get("daily").is_some() && (bound(0)..=bound(1)).contains(&level)
        };
        assert!(quests.iter().any(suits), "level {level}");
    }
}

#[test]
fn the_months_have_names() {
    on_the_quay(&["Alice"]).play("Alice> time\non day 1 of Thaw in the year 1.");
}
