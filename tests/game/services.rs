//! Portals, furniture, healers and the other services and things of an area.

use crate::harness::Mud;

const SPA: &str = include_str!("../fixtures/spa.toml");

fn spa(names: &[&str]) -> Mud {
    let mut mud = Mud::new(&[SPA], &[]);
    mud.join_as_warriors(names);
    mud
}

#[test]
fn a_portal_takes_followers_too_and_fades_after_its_last_use() {
    spa(&["Alice", "Bob"]).play(
        "Bob> follow alice
        Alice> look arch
        A portal to 'enter', with 3 uses left.
        Alice> enter arch
        You step into an arch.
        Grotto
        Bob:
        You follow Alice.
        Grotto
        Bob> unfollow
        Alice> enter hatch
        A hatch is closed.
        Alice> open hatch
        Alice> enter hatch
        Something holds you here.
        Alice> up
        Alice> enter
        Grotto
        Alice> up
        Pump Hall
        ! arch
        Alice> enter arch
        You see no 'arch' to enter here.",
    );
}

#[test]
fn enter_and_leave_take_the_ways_in_and_out() {
    spa(&["Alice"]).play(
        "Alice> leave
        Terrace
        Alice> leave
        You are outdoors already.
        Alice> enter wicket
        The wicket is closed.
        Alice> open wicket
        Alice> enter wicket
        Potting Shed",
    );
}

#[test]
fn a_room_and_its_furniture_multiply_recovery() {
    // Resting gives 11 % of 120 hit points in a step, which is 13.
    spa(&["Alice", "Bob"]).play(
        "Alice# advance self 10
        Alice> north
        Alice> sit couch
        A couch is not for sitting on.
        Alice> rest on couch
        You settle down to rest on a couch.
        Bob> north
        Alice is resting on a couch.
        Bob> sleep couch
        There is no more room on a couch.
        Alice# set self hp 1
        Alice# set self mana 1
        wait 6
        Alice> score
        Hit points: 79/120 ... Mana: 1/
        Alice> stand
        Bob> sleep couch
        You lie down and go to sleep on a couch.",
    );
}

#[test]
fn a_room_keeps_to_its_levels() {
    spa(&["Alice"]).play(
        "Alice> west
        You must be level 5 to go there.
        Alice> east
        Nursery
        Alice# advance self 5
        Alice> west
        Alice> east
        That place is only for those of level 2 or less.
        Alice> west
        Long Gallery",
    );
}

#[test]
fn pills_are_eaten_and_other_things_are_only_tried() {
    spa(&["Alice"]).play(
        "Alice# load obj 703
        Alice> eat pill
        You swallow a pill.
        The air hardens about you.
        wait 3
        Alice> eat pill
        not carrying
        Alice# load obj 711
        Alice> sip flask
        It is tea, and it tastes wrong.
        ! stomach
        Alice# load obj 708
        Alice> taste bun
        It is food, and it tastes as it should.",
    );
}

#[test]
fn a_weapons_flags_add_to_its_blows() {
    spa(&["Alice"]).play(
        "Alice# load obj 704
        Alice# load mob 707
        Alice> examine brand
        flaming; vampiric; poison
        Alice> wield brand
        Alice> kill sack
        until A brand drains a sack. [1]
        until A brand burns a sack. [1]
        until Your venom takes hold of a sack.
        Alice> score
        Alignment: -",
    );
}

#[test]
fn a_healer_cures_even_the_evil_and_takes_money_only_for_what_is_needed() {
    spa(&["Alice"]).play(
        "Alice> heal
        There is no healer here. There is one at Steam Room.
        Alice# set self alignment -900
        Alice> north
        A nurse is here. (healer)
        Alice> heal
        heal light ... 100 ... cure light
        Alice> heal light
        You have no need of cure light
        Alice# set self hp 2
        Alice> heal heal
        That takes 500 coins, and you have only 100.
        Alice> heal light
        You pay the nurse 100 coins.
        The nurse lays a warm hand on your wounds.
        Alice> score
        Gold: 0",
    );
}

#[test]
fn a_trainer_says_what_to_work_on_and_what_comes_next() {
    spa(&["Alice"]).play(
        "Alice# advance self 2
        Alice> down
        Alice> talk coach
        Type 'train'
        ! nothing to say
        Alice> train
        The coach tells you, 'Skills grow by use
        At level 3 you gain rescue.
        Alice> gain bash
        Bash comes to you at level 4.
        Alice> practice fireball
        Fireball is not for your class.",
    );
}

#[test]
fn a_repair_shop_fills_a_wand_for_more_than_it_gains_in_worth() {
    spa(&["Alice"]).play(
        "Alice# load obj 705
        Alice> down
        Alice> repair wand
        A wand needs no repair.
        Alice> zap wand self
        wait 3
        Alice> repair
        24 ... a wand
        Alice> repair wand
        The tinker makes a wand as good as new, for 24 coins.
        wait 1
        crash
        Alice> examine wand
        2 charges",
    );
}

#[test]
fn a_changer_or_a_card_is_a_bank() {
    spa(&["Alice"]).play(
        "Alice> down
        Alice> give 10 coins cashier
        one kind of money
        Alice> deposit 100
        You have 100 coins in the bank
        Alice> up
        Alice> north
        Alice> withdraw 1
        You must be at a bank
        Alice# load obj 713
        Alice> grab token
        You hold a token.
        Alice> withdraw 1
        You withdraw 1 coin.",
    );
}

#[test]
fn the_post_office_and_the_inn_take_the_old_words() {
    spa(&["Alice", "Bob"]).play(
        "Bob> mail alice Buns
        Bob> They are fresh.
        Bob> @
        Alice> down
        Alice> check
        Bob ... Buns
        Alice> receive
        They are fresh.
        Alice> rent
        The clerk tells you, 'There is no rent
        Bob> offer
        There is no rent",
    );
}

#[test]
fn a_board_in_a_room_is_read_and_written_as_in_diku() {
    spa(&["Alice"]).play(
        "Alice> write Buns
        There is no board here.
        Alice> down
        Alice> write Buns
        Type or paste the text.
        Alice> Who took them?
        Alice> @
        Alice> look board
        Alice ... Buns
        Alice> read 1
        Who took them?
        Alice> remove 1
        Alice> read 1
        There is no post 1.",
    );
}

#[test]
fn what_is_donated_can_be_used_but_not_sold() {
    spa(&["Alice", "Bob"]).play(
        "Alice# load obj 708
        Alice# load obj 709
        Alice# load obj 713
        Alice> donate token
        A token cannot be donated.
        Alice> donate bun
        You donate a bun. It goes to Office.
        Alice> donate helm
        Bob> down
        Bob> get helm bin
        for someone of level 9 or more
        Bob> get bun bin
        wait 1
        crash
        Bob> sell bun
        The vendor will give nothing for a bun.",
    );
}

#[test]
fn a_keeper_has_its_own_words() {
    spa(&["Alice"]).play(
        "Alice> down
        Alice> buy cake
        The vendor tells you, 'Only buns, Alice.'
        Alice> buy bun
        The vendor tells you, 'That is 12.'
        Alice> sell bun
        The vendor tells you, 'Here is 5.'
        Alice> buy 20 bun
        The vendor tells you, 'No credit.'
        Alice> remove robe
        Alice> sell robe
        The vendor tells you, 'Not my line.'",
    );
}

#[test]
fn a_pet_comes_back_with_its_owner_until_it_dies() {
    spa(&["Alice"]).play(
        "Alice> south
        Alice> buy terrier
        Alice> recall
        A terrier fades into view.
        wait 3
        crash
        Alice> look
        A terrier is here.
        ! A terrier is here.
        Alice# slay terrier
        Alice> save
        crash
        Alice> look
        Pump Hall
        ! A terrier is here.",
    );
}

#[test]
fn an_items_timer_goes_on_from_where_it_was_and_rings_once() {
    // Two game hours are 150 seconds.
    spa(&["Alice"]).play(
        "Alice# load obj 712
        wait 100
        Alice> save
        crash
        Alice> look
        wait 40
        ! cracks
        wait 15
        The egg cracks.
        Alice> save
        crash
        Alice> look
        wait 200
        ! cracks",
    );
}

#[test]
fn a_beginner_is_fitted_out_again_but_not_for_profit() {
    spa(&["Alice"]).play(
        "Alice> outfit
        You lack nothing
        Alice> remove robe
        Alice> drop robe
        Alice> outfit
        You are fitted out with a robe.
        Alice> remove robe
        Alice> south
        Alice> examine robe
        worth 0 coins
        Alice> drop robe
        Alice> outfit
        You can be fitted out again in",
    );
}

#[test]
fn a_description_is_saved_and_stays_text() {
    spa(&["Alice", "Bob"]).play(
        "Alice> description Tall, and {red}damp.
        Others now see that
        Alice> save
        crash
        Bob> look alice
        Tall, and {red}damp.
        Alice> description clear
        Bob> look alice
        ! Tall",
    );
}

/// Gives Alice a scroll of the spell, of a high level.
fn with_scroll(spell: &str) -> Mud {
    let scroll = format!(
        "format = 1\narea = {{ name = 'Scrolls', vnums = [800, 899] }}\nobject = [{{ vnum = 800, keywords = 'scroll', \
         name = 'a scroll', look = 'A scroll.', type = 'scroll', magic = {{ spell = '{spell}', level = 30 }} }}]"
    );
    let mut mud = Mud::new(&[SPA, &scroll], &[]);
    mud.join("Alice", "warrior").join("Bob", "warrior");
    mud.play("Alice# advance self 30\nAlice# load obj 800");
    mud
}

#[test]
fn the_spells_of_other_servers_do_what_they_say() {
    for (spell, scene) in [
        ("pass door", "Alice> recite scroll\nwait 3\nAlice> south\nAlice> east\nPotting Shed"),
        ("gate", "Alice> recite scroll nurse\nSteam Room"),
        (
            "portal",
            "Alice> recite scroll nurse\nBob> enter portal\nSteam Room\nAlice:\nuntil A shimmering portal fades away.",
        ),
        ("create spring", "Alice> recite scroll\nBob> drink\nYou drink water from a spring."),
        (
            "recharge",
            "Alice# load obj 705\nAlice> zap wand self\nwait 3\nAlice> recite scroll wand\nwait 3\nAlice> examine wand\n2 charges",
        ),
        (
            "cancellation",
            "Alice# load obj 703\nAlice> eat pill\nwait 3\nAlice> recite scroll\nThe effect of armor ends.",
        ),
        ("change sex", "Alice> recite scroll bob\nonly on yourself\nAlice> recite scroll\nYou feel quite different."),
        ("restore mana", "Alice# set self mana 0\nAlice> recite scroll\nYou feel refreshed. ... 30m"),
        ("calm", "Alice# load mob 707\nBob> kill sack\nAlice> recite scroll\nthe fighting stops\nBob> south\nTerrace"),
        ("plague", "Alice# load mob 707\nAlice> recite scroll sack\nuntil A sack shudders with fever."),
        ("slow", "Alice# load mob 707\nAlice> recite scroll sack\nYou thicken the air around a sack"),
        (
            "faerie fog",
            "Bob# set self class thief\nBob# advance self 2\nBob> hide\nAlice> recite scroll\nBob:\nThe effect of hide ends.",
        ),
    ] {
        with_scroll(spell).play(scene);
    }
}
