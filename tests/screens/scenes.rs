//! Whole screens, for the moments at which several features have something to say.

use insta::assert_snapshot;

use crate::recorder::{AREAS, Recorder};

/// Ann the owner, a mage, and Bob, a warrior, in the Muster Yard. What it took to get there is left out.
fn screens(script: &str) -> String {
    let mut game = Recorder::new(&AREAS, &["start_room=9900"]);
    game.play("create Ann mage\ncreate Bob warrior\nAnn> claim sandbox");
    game.record.clear();
    game.play(script);
    game.record
}

#[test]
fn a_newcomers_first_screens() {
    assert_snapshot!(screens(
        "create Cara cleric
        Cara> score
        Cara> skills
        Cara> spells
        Cara> get sword
        Cara> wield sword
        Cara> equipment
        Cara> look quartermaster
        Cara> list
        Cara> buy cap
        Cara> examine cap
        Cara> inventory
        Cara> exits
        Cara> scan
        Cara> map
        Cara> who
        Cara> toggle
        Cara> channels
        Cara> hud
        Cara> hint
        Cara> 'hello
        Cara> :waves.
        Cara> .anyone?
        Cara> qui
        Cara> lok
        Cara> give
        Cara> screenreader
        Cara> score
        Cara> map
        Cara> quit"
    ));
}

#[test]
fn coming_back_to_mail_news_a_party_and_a_debt() {
    assert_snapshot!(screens(
        "gmcp Bob
        Bob> get sword
        Bob> market sell sword for 9
        Ann> load obj 9901
        Ann> auction cap
        Ann> party Rats
        Ann> invite bob
        Bob> yes
        Bob> quit
        Ann> market buy 1
        Ann> setmotd Mind the tide.
        Ann> board post news Floods
        Ann> The cellar is wet.
        Ann> @
        Ann> mail bob Hello
        Ann> Come back soon.
        Ann> @
        login Bob
        Bob> collect
        Bob> mail read
        Bob> news
        drop Bob
        login Bob
        login Bob
        Bob> bug The hatch sticks.
        Ann> reports close 3 Oiled.
        Bob> mail
        crash
        login Bob
        login Ann"
    ));
}

#[test]
fn a_trade_and_each_thing_that_ends_one() {
    let open = "Ann> trade bob\nBob> trade accept";
    assert_snapshot!(screens(&format!(
        "Ann> get sword
        {open}
        Ann> trade add sword
        Ann> trade offer
        Bob> trade add 20 gold
        Bob> trade offer
        Ann> trade deal
        Bob> trade remove 5 gold
        Bob> trade offer
        Ann> trade deal
        wait 3
        Ann> trade deal
        Bob> trade deal
        {open}
        Bob> north
        Bob> south
        {open}
        Ann> at 9901 look
        {open}
        drop Bob
        login Bob
        {open}
        login Bob
        {open}
        Ann> freeze bob
        Bob> look
        Bob> who
        Ann> thaw bob
        {open}
        Ann> slay bob
        {open}
        Bob> quit
        login Bob
        Bob> trade quartermaster
        Bob> trade ask cap
        Ann> purge quartermaster
        Ann> goto 301
        Ann> trade usher
        Ann> say interval
        Ann> trade
        Ann> goto 300
        Ann> transfer bob
        Ann> load obj 9902
        {open}
        Ann> say vanish
        {open}
        Bob> kill actor"
    )));
}

#[test]
fn a_party_fights_loots_and_shares() {
    assert_snapshot!(screens(
        "Ann> party Rats
        Ann> invite bob
        Bob> votes
        Bob> yes
        Ann> goto 122
        Ann> transfer bob
        Bob> kill scarecrow
        wait 8
        Bob> get all corpse
        Bob> drop sword
        Bob> stash tooth
        Ann> load mob 101
        Ann> cast 'fire bolt' dummy
        wait 8
        Ann> get all corpse
        Ann> ptell Well done.
        Ann> party
        Bob> delete
        Ann> share
        Bob> yes
        Ann> equal
        Bob> equal
        Ann> pick 1
        Bob> pick 1
        Ann> no more
        Bob> no more
        Bob> bestiary
        Bob> bestiary scarecrow
        Bob> /quit rats"
    ));
}

#[test]
fn a_quest_a_death_and_a_deletion() {
    assert_snapshot!(screens(
        "Ann> advance bob 10
        Ann> load mob 201
        Bob> look
        Bob> quest list
        Bob> quest accept
        Bob> quest
        Ann> transfer bob 220
        Ann> at 220 load mob 202
        Bob> kill fox
        wait 40
        Bob> get all corpse
        Bob> hint
        Ann> transfer bob 100
        Bob> down
        Ann> at bob load mob 100
        wait 60
        Bob> delete
        create Cara thief
        Cara> delete
        Cara> PASSWORD
        Ann> audit account"
    ));
}

#[test]
fn staff_in_other_bodies_and_scripts_that_step_in() {
    assert_snapshot!(screens(
        "Ann> snoop bob
        Bob> say Is anyone there?
        Bob> password hunter2
        Ann> force bob quit
        login Bob
        Ann> force bob alias x y
        Ann> goto 300
        Ann> switch actor
        Ann> say To be.
        Ann> goto 9900
        Ann> return
        Ann> transfer bob
        Bob> talk actor
        Bob> give 5 coins actor
        Bob> drop 1 coins
        Bob> close curtain
        Ann> stat bob
        Bob> kill actor
        Ann> slay actor
        Bob> get all corpse
        Bob> wear mask
        Bob> quit
        Ann> stat bob
        Ann> set bob gold 7
        login Bob
        Ann> zreset"
    ));
}
