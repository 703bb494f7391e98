use crate::harness::{hero, mud};

#[test]
fn a_chain_of_quests_is_offered_followed_saved_and_paid_once() {
    hero("warrior", 1).play(
        "Alice> quest
        You are on no quest.
        Alice> n
        The warden waits. (quest)
        Alice> quest accept post
        You must finish 'Vermin' first.
        Alice> talk warden
        Vermin ... Reward: 30 XP, 5 coins and a bow. Type 'quest accept'.
        Alice> quest accept
        [Vermin] Go to The Den.
        Alice# goto 220
        [Vermin] Kill a fox.
        Alice> kill fox
        until [Vermin] Take a fox's brush to the warden.
        Alice> get brush corpse
        wait 1
        crash
        Alice> quests
        1 Vermin Take a fox's brush
        Alice> s
        Alice> give brush warden
        That is the one. You have finished the quest 'Vermin'. You are given a bow and 5 coins. You gain 30
        Alice> quest accept vermin
        You have finished that quest.
        Alice> quest accept
        You are given a letter.
        Alice> quest abandon 1
        Alice> quest accept
        ! You are given
        Alice# goto 204
        Alice> talk to guard
        You hand a letter to a guard. He reads it twice. [Post] Talk to the warden.
        Alice# goto 210
        Alice> talk warden
        You have finished the quest 'Post'.
        Alice> talk warden
        The warden says, 'Mind the arrows.'
        Alice> quest history
        Vermin and Post",
    );
}

#[test]
fn a_pooled_thing_cannot_leave_by_a_quest() {
    mud(&["Alice", "Bob"]).form_party(&["Alice", "Bob"]).play(
        "Alice# goto 210
        Alice> quest accept
        Alice# goto 220
        Alice> kill fox
        until is dead!
        Alice> get all corpse
        Alice> s
        Alice> talk warden
        is pooled",
    );
}
