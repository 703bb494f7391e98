//! An exact name beats a partial one, everywhere.

use crate::harness::{backyard, backyard_with};

#[test]
fn the_thing_that_is_named_exactly_is_the_one_that_is_meant() {
    for (line, answer) in [
        ("buy bread", "You buy a loaf of bread"),
        ("buy 2.bread", "You buy a waybread"),
        ("buy way", "You buy a waybread"),
        ("exa bow", "A weapon for the club skill"),
        ("look bowy", "The bowyer is unhurt."),
        ("drop bow", "You drop a bow."),
        ("drop all.bow\nAlice> inventory", "a bowl"),
        ("drop bo", "You drop a bowl."),
        ("sell bow", "You sell a bow for"),
        ("junk bow", "You throw away a bow for good."),
        ("wield bow\nAlice> junk bow", "You are using a bow. Remove it first."),
        ("drop all\nAlice> get bow", "You get a bow."),
        ("market sell bow for 5", "You leave a bow for sale"),
        ("market sell bowl for bow", "for a bow."),
        ("trade bowyer\nAlice> trade ask bread", "a loaf of bread"),
        ("trade bowyer\nAlice> trade ask loaf\nAlice> trade ask way\nAlice> trade remove bread", "a waybread"),
    ] {
        let mut mud = backyard(&["Alice"]);
        mud.play("Alice# load obj 504\nAlice# load obj 505").play(&format!("Alice> {line}\n{answer}"));
    }
}

#[test]
fn the_staffs_commands_and_scripts_prefer_an_exact_name_too() {
    let script = "[[trigger]]\nvnum = 500\non = ['command']\ntext = 'go'\nscript = '%purge% %actor.inventory(bow)%'";
    let mut mud = backyard_with(script, &["Alice", "Bob", "Bobby"]);
    mud.play(
        "Alice# load obj 504
        Alice# purge bow
        You purge a bow.
        Bob> quit
        Alice# set bob gold 7
        Bob now has gold 7
        Alice# load obj 504
        Alice# load obj 505
        Alice# attach room 500
        Alice> go
        Alice> inventory
        carrying: a bowl <",
    );
}

#[test]
fn a_gift_needs_enough_of_a_name_to_tell_two_players_apart() {
    backyard(&["Bob", "Alan", "Alice"]).play(
        "Bob> give 5 coins al
        That could be Alice or Alan. Type more of the name.
        Bob> give 5 coins ala
        You give 5 coins to Alan.",
    );
}

#[test]
fn a_name_has_twelve_words_at_most() {
    let name = |words: usize| "bow ".repeat(words);
    let mut mud = backyard(&["Alice"]);
    mud.play("Alice# load obj 504");
    for line in ["get #", "get # from sack", "market sell # for 5", "market sell bow for #", "drop #", "look #"] {
        for words in [14, 1000] {
            mud.play(&format!("Alice> {}\nA name has at most 12 words.", line.replace('#', &name(words))));
        }
    }
    mud.play(&format!("Alice> drop {}\nat most 12 words\nAlice> drop {}\nYou drop a bow.", name(13), name(12)));
}

#[test]
fn of_two_doors_the_one_that_the_command_could_move_is_meant() {
    backyard(&["Alice"]).play(
        "Alice> open door
        You open the door.
        Alice> close door
        There is one to the north and to the south. Say which
        Alice> close door south
        Alice> close door
        Alice> exits
        north the door is closed ... south the door is closed",
    );
}
