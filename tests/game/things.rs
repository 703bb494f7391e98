use crate::harness::mud;

#[test]
fn things_are_picked_by_number_count_and_all() {
    mud(&["Alice", "Bob"]).play(
        "Alice> get notched sword
        You get a notched sword.
        Alice# load obj 105
        Alice# load obj 105
        Alice# load obj 105
        Alice> give 2.bread to bob
        Bob: Alice gives you some bread.
        Alice> drop all.bread
        You drop some bread. You drop some bread. <
        Bob> get 1 bread
        You get some bread. <
        Alice> give 50 coins bob
        Alice> drop 5 gold
        Bob> get all
        You get 5 coins. You get some bread.
        Bob> score
        Gold: 155",
    );
}

#[test]
fn containers_have_lids_and_limits_and_cannot_swallow_themselves() {
    mud(&["Alice"]).play(
        "Alice# load obj 101
        Alice> put bag in bag
        inside itself
        Alice> get sword
        Alice> put all bag
        You put a notched sword in a bag.
        Alice# load obj 103
        Alice> put boat bag
        no room in a bag for a boat
        Alice# load obj 103
        on the ground
        Alice> get boat
        cannot carry that much weight
        Alice> close bag
        Alice> get sword bag
        A bag is closed.
        Alice> open bag
        Alice> look in bag
        It holds: a notched sword
        Alice> junk bag
        Empty it first.",
    );
}

#[test]
fn gear_changes_numbers_and_respects_class_and_curses() {
    mud(&["Alice"]).play(
        "Alice> get sword
        Alice# load obj 104
        Alice# load obj 109
        Alice> wear all
        No warrior can use a wizard's staff. ... on your right finger. You wield a notched sword.
        Alice> score
        Hit points: 30/40 ... Attack: 5.4
        Alice> remove all
        it is cursed. You stop using a notched sword.
        Alice> eq
        right finger a cursed ring",
    );
}

#[test]
fn hunger_comes_and_food_and_drink_answer_it() {
    mud(&["Alice"]).play(
        "Alice# goto 100
        Alice# load obj 106
        Alice> fill flask
        There is something else in a flask.
        Alice> drink flask
        You drink ale
        Alice> drink flask
        A flask is empty.
        Alice> fill flask well
        Alice> look in flask
        2 draughts of water
        Alice> drop flask
        wait 3300
        Alice> score
        hungry
        Alice# load obj 105
        Alice> eat bread
        Alice> drink
        You drink water from a well.
        Alice> score
        You are standing.",
    );
}

#[test]
fn only_a_weapon_is_wielded_and_only_some_things_held() {
    mud(&["Alice"]).play(
        "Alice> equipment
        You are using nothing.
        Alice> take sword
        You get a notched sword.
        Alice> take sword
        You see no 'sword' here.
        Alice# load obj 102
        Alice> hold sword
        You cannot hold a notched sword.
        Alice> wield torch
        You cannot wield a torch.
        Alice> wield sword
        You wield a notched sword.
        Alice> hold torch
        You hold up a torch for light.
        Alice> equipment
        light a torch wielded a notched sword
        Alice> inventory
        carrying nothing",
    );
}

#[test]
fn drink_is_poured_between_vessels_or_away_and_food_is_eaten_once() {
    mud(&["Alice"]).play(
        "Alice# load obj 106
        Alice# load obj 106
        Alice# load obj 105
        Alice> pour flask 2.flask
        You fill a flask from a flask.
        Alice> look in 2.flask
        It holds 2 draughts of ale.
        Alice> pour flask out
        A flask is empty already.
        Alice> pour 2.flask out
        You empty a flask.
        Alice> look in 2.flask
        It is empty.
        Alice> pour bread out
        Some bread holds no drink.
        Alice> eat flask
        You cannot eat a flask.
        Alice> eat bread
        You eat some bread.
        Alice> inventory
        ! bread",
    );
}
