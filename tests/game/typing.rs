use mudlark::Sandbox;

use crate::harness::{Mud, mud, mud_with, plain, staff};

#[test]
fn verbs_are_abbreviated_repeated_slashed_and_corrected() {
    mud(&["Alice"]).play(
        "Alice> /L
        The Muster Yard
        Alice> !
        The Muster Yard
        Alice> 'hello
        You say, 'hello'
        Alice> scroe
        Did you mean 'score'?
        Alice> qui
        type it in full
        Alice> give
        Usage: give ITEM PERSON",
    );
}

#[test]
fn aliases_expand_once_and_arguments_cannot_add_commands() {
    mud(&["Alice"]).play(
        "Alice> alias hi say hello $1; say and $2
        Alice> hi Bob Cara;quit
        You say, 'hello Bob' ... You say, 'and Cara;quit'
        Alice> alias say say well,
        Alice> say then
        You say, 'well, then'
        wait 1
        crash
        Alice> unalias hi
        The alias is gone.",
    );
}

#[test]
fn pasted_lines_all_run_in_order_at_the_rate_and_can_be_cancelled() {
    let mut mud = mud_with(&["limits.commands_per_second=10"], &["Alice"]);
    let paste: String = (1..=50).map(|n| format!("say {n}\n")).collect();
    mud.play("wait 1").send("Alice", paste.as_bytes()).play("'10'\n! '11'\nwait 2\n'11' ... '30'\n! '31'");
    mud.play("Alice> --\n20 waiting commands cancelled.\nwait 5\n! You say");
}

#[test]
fn bad_input_is_explained_and_costs_nothing() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.send("Alice", &[b"drop 50 coins", &[b' '; 100_000][..], b"\n"].concat()).play("too long");
    mud.play("Bob> utf8 on").send("Alice", b"say caf\xe9\n").play("not valid UTF-8\nBob: Alice says, 'café'");
    mud.send("Alice", b"say \x1b[2Jhi $n {red}\n").play("Control codes\nBob: Alice says, 'hi $n {red}'");
    mud.play(
        "Alice> give -5 coins bob
        negative
        Alice> give 99999999999999999999 coins bob
        too large
        Alice> give 101 coins bob
        You have only 100 coins.
        Alice> get 'notched sword
        did not close it
        Alice> score
        Gold: 100",
    );
}

#[test]
fn no_argument_panics_any_command_of_a_mortal() {
    try_every_argument(mud(&["Alice", "Bob"]), false);
}

#[test]
fn no_argument_panics_any_command_of_the_staff() {
    try_every_argument(staff(&["Alice", "Bob"]), true);
}

fn try_every_argument(mut mud: Mud, is_staff: bool) {
    #[rustfmt::skip]
    let arguments = [
        "", "0", "-1", "1", "all", "all all", "all.", "2.", "1000000000000", "self", "bob", "bob bob", "'", "''", "é",
        "2.é é", "in", "$n", "sword", "1 coins", "n", "on",
    ];
    mud.play("Alice> scroll 0");
    let mut commands = Sandbox::command_names();
    commands.retain(|name| !["quit", "shutdown", "reboot", "password", "recovery"].contains(name));
    commands.retain(|name| (Sandbox::rank_for(name).unwrap() != "player") == is_staff);
    for command in commands {
        for argument in arguments {
            mud.typed("Alice", &format!("{command} {argument}"));
            if ["mail", "setmotd", "setimotd", "switch", "delete"].contains(&command) {
                mud.play("Alice> .q\nAlice> return");
            }
            // A line that was left waiting would never be tried.
            mud.catch_up("Alice");
        }
        let home = if is_staff { "Alice> goto 9900" } else { "Alice# goto 9900" };
        mud.play("wait 30").play(home).play("Alice> stand\nAlice> say still here\nuntil You say, 'still here'");
    }
}

#[test]
fn help_is_found_by_name_by_abbreviation_and_by_search_and_long_lists_page() {
    mud(&["Bob"]).play(
        "Bob> help inv
        inventory
        Bob> help search corpse
        These pages mention 'corpse' ... death
        Bob> help goto
        There is no help on 'goto'
        Bob> scroll 6
        Bob> commands
        Enter to go on
        Bob>
        Enter to go on
        Bob> look
        The Muster Yard ... <30hp",
    );
}

#[test]
fn text_wraps_to_the_window_and_colour_can_be_turned_off() {
    let mut mud = mud(&["Alice"]);
    let client = mud.client("Alice");
    mud.send("Alice", b"\xff\xfa\x1f\x00\x1e\x00\x18\xff\xf0look\n");
    let shown = mud.sandbox.read(client);
    assert!(shown.contains(&27) && plain(&shown).lines().all(|line| line.len() <= 30));
    mud.play("Alice> colour off\nAlice> prompt [%h/%H %g %e]\n[30/30 100 n (d)]\nwait 1\ncrash")
        .send("Alice", b"look\n");
    let shown = mud.sandbox.read(mud.client("Alice"));
    assert!(!shown.contains(&27) && plain(&shown).contains("The Muster Yard"));
}
