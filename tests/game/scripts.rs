//! The language, its limits, and MOBprogs.

use crate::harness::Mud;

/// A hall with an imp and a gem, and a yard to the north. `owners` are those of "room", "imp" and "gem" that have it.
fn area(owners: &str, on: &str, keys: &str, script: &str) -> String {
    let triggers = |owner| if owners.contains(owner) { "triggers = [1]" } else { "" };
    format!(
        "format = 1\narea = {{ name = 'Stage', vnums = [1, 99] }}
        [[room]]\nvnum = 1\nname = 'Hall'\ndescription = ''\nexits.north = 2\n{}
        [[room]]\nvnum = 2\nname = 'Yard'\ndescription = ''\nexits.south = 1
        [[mobile]]\nvnum = 1\nkeywords = 'imp'\nname = 'an imp'\nlook = 'An imp.'\nlevel = 1\nflags = ['sentinel']\n{}
        [[object]]\nvnum = 1\nkeywords = 'gem'\nname = 'a gem'\nlook = 'A gem.'\ntype = 'food'\nfood = {{ hours = 1 }}\nwear = ['hold']\n{}
        [[spawn]]\nmobile = 1\nroom = 1\n[[spawn]]\nobject = 1\nroom = 1
        [[quest]]\nvnum = 1\nname = 'Errand'\ngiver = 1\noffer = 'Go.'\nsteps = [{{ kill = 1 }}]\nreward = {{ gold = 5 }}
        [[trigger]]\nvnum = 1\non = [{on}]\n{keys}\nscript = '''\n{}\n'''",
        triggers("room"),
        triggers("imp"),
        triggers("gem"),
        script.replace("; ", "\n"),
    )
}

/// Alice, a mortal, in the hall.
fn stage(owners: &str, on: &str, keys: &str, script: &str) -> Mud {
    let mut mud = Mud::new(&[&area(owners, on, keys, script)], &[]);
    mud.join("Alice", "warrior");
    mud
}

/// The imp runs it at the command `go`.
fn imp(script: &str) -> Mud {
    stage("imp", "'command'", "text = 'go'", script)
}

/// Like `stage`, but Alice is the owner.
fn staffed_stage(owners: &str, on: &str, keys: &str, script: &str) -> Mud {
    let mut mud = Mud::new(&[&area(owners, on, keys, script)], &[]);
    mud.join_as_staff(&["Alice"]);
    mud
}

#[test]
fn expressions_and_blocks_go_as_existing_scripts_expect() {
    for (script, expected) in [
        ("eval x 10 - 2 - 3; eval y 10 - 2 + 3; eval z (10 - 2) - 3; eval w 7 / 0; say %x% %y% %z% %w%", "11 5 5 0"),
        ("if ABC == abc && 9 < 10 && hello /= ELL && !%unset% && !(0 || 0x); say yes; else; say no; end", "yes"),
        (
            "set way north; eval to %%self.room.%way%(vnum)%%; say %to% 50% of %self.room.north(room).name%",
            "2 50% of Yard",
        ),
        (
            "switch 2; case 1; set a 1; case 2; set a %a%2; case 3; set a %a%3; break; default; set a 4; done; say %a%",
            "23",
        ),
        ("set i 0; while %i% < 5; eval i %i% + 1; if %i% == 3; break; end; done; say %i%", "3"),
        ("if 0; say a; elseif 1; say b; else; say c; endif; end; if 0; say d", "b"),
        ("set t one two three; extract w 3 %t%; say %t.car% %t.cdr.strlen% %w% %cmd.mudcommand%", "one 9 three go"),
        ("set k 1; global k; context 7; set k 2; global k; set a %k%; context 0; say %a% %self.k%", "2 1"),
    ] {
        imp(script).play(&format!("Alice> go\nAn imp says, '{expected}'"));
    }
}

#[test]
fn scripts_wait_change_the_world_and_leave_variables_that_are_saved() {
    imp("if %actor.varexists(met)%; say Again, %actor.met%?; halt; end; set met friend; remote met %actor.id%
        %door% 1 down room 2; %door% 1 down flags ab; wait 2 s; %load% obj 1 %actor% hold; nop %actor.gold(-30)%
        %echo% ~%actor% and |%self% {red}gem.; %quest% %actor% start 1; %quest% %actor% advance 1; %teach% %actor% 'acid spit'
        %teleport% %actor% 2")
    .play(
        "Alice> go
        Alice> go
        ! Again
        Alice> down
        The door is closed.
        until You and an imp's gem.
        You have finished the quest 'Errand'. ... You learn acid spit! ... Yard
        Alice> south
        wait 1
        crash
        Alice> go
        Again, friend?
        Alice# stat self
        gold 75 ... a gem ... met = friend",
    );
}

#[test]
fn a_trigger_can_forbid_each_act() {
    for (owner, on, before, act, not_seen) in [
        ("room", "leave", "", "north", "Yard"),
        ("room", "enter", "Alice> north", "south", "Hall"),
        ("room", "drop", "Alice> get gem", "drop gem", "You drop"),
        ("room", "cast", "Alice# advance self 2\nAlice# set self class mage", "cast 'fire bolt' imp", "You cast"),
        ("imp", "receive", "Alice> get gem", "give gem imp", "You give"),
        ("gem", "get", "", "get gem", "You get"),
        ("gem", "give", "Alice> get gem", "give gem imp", "You give"),
        ("gem", "wear", "Alice> get gem", "hold gem", "You hold"),
        ("gem", "remove", "Alice> get gem\nAlice> hold gem", "remove gem", "You stop"),
        ("gem", "consume", "Alice> get gem", "eat gem", "You eat"),
    ] {
        let mut mud = stage(owner, &format!("'{on}'"), "", "%send% %actor% Not so.; return 0");
        mud.play(&format!("{before}\nAlice> {act}\n! {not_seen}\nNot so."));
    }
}

#[test]
fn each_other_cue_fires() {
    for (on, keys, act) in [
        ("speech", "text = 'open sesame'\nnumber = 0", "Alice> say Now, open sesame!"),
        ("act", "text = 'smiles'", "Alice> smile"),
        ("greet", "", "Alice> north\nAlice> south"),
        ("bribe", "number = 5", "Alice> give 5 coins imp"),
        ("talk", "", "Alice> talk imp"),
        ("random", "", "Alice> look"),
        ("time", "number = 8", "Alice> look"),
        ("load", "", "Alice# load mob 1"),
        ("engage", "", "Alice> kill imp"),
        ("fight", "", "Alice> kill imp"),
        ("hit-percent", "number = 100", "Alice> kill imp"),
        ("damage", "", "Alice# advance self 9\nAlice> kill imp"),
        ("death", "", "Alice# advance self 9\nAlice> kill imp"),
    ] {
        stage("imp", &format!("'{on}'"), keys, "%echo% Cued.").play(&format!("{act}\nuntil Cued."));
    }
}

#[test]
fn what_a_player_types_is_never_script_and_a_script_has_no_rank() {
    let script =
        "eval heard %speech%; set again %%heard%%; eval twice %again%; %echo% Heard %twice%; %speech%; %at% 1 %speech%";
    let mut mud = stage("imp", "'speech'", "text = '*'", script);
    for speech in ["%actor.gold(500)%", "1 + 1", "mpurge self", "%load% obj 1", "{red}x ~alice", "halt", "\u{F0100}1 x"]
    {
        mud.play(&format!("Alice> say {speech}\nHeard {}", speech.trim_start_matches('\u{F0100}')));
    }
    mud.play("Alice# stat imp\n! gem\ntriggers 1\nAlice> score\nGold: 100");
    let script = "shutdown; %force% %actor% shutdown; %force% %actor% load obj 1; %force% %actor% quit; %force% %actor% delete; say done";
    staffed_stage("imp", "'command'", "text = 'go'", script)
        .play("Alice> go\n! You create\nsays, 'done'\nAlice> quit\nGoodbye");
    staffed_stage("room", "'command'", "text = '*'", "return 1")
        .play("Alice> look\n! Hall\nAlice> goto 1\nHall\nAlice> quit\nGoodbye");
}

#[test]
fn a_script_past_a_limit_is_stopped_and_its_builder_told() {
    for (script, told) in [
        ("while 1; done", "a loop went round more than 100 times"),
        ("set a x; while 1; set a %a%%a%; done", "a text grew past 16 KiB"),
        ("while 1; %load% obj 1; %load% mob 1; done", "it has loaded 100 things"),
        (
            "while 1; set i 0; while %i% < 20; eval i %i% + 1; eval n %n% + 1; set v%n% x; done; done",
            "at most 1000 variables",
        ),
        ("%load% mob 1; %force% %lastloaded% go; %force% all go", "set each other off 10 deep"),
        ("%load% obj 77", "line 1 (%load% obj 77): there is no object 77"),
    ] {
        staffed_stage("imp", "'command'", "text = 'go'", script)
            .play(&format!("Alice> go\nuntil [script] Trigger 1, ... {told}\nwait 20\nAlice> tstat 1\nlast error"));
    }
}

#[test]
fn a_script_may_do_away_with_anything_at_any_moment() {
    #[rustfmt::skip]
    let cues = [
        "command", "speech", "act", "greet", "entry", "receive", "fight", "death", "bribe", "leave", "enter", "damage",
        "get", "drop", "give", "wear", "remove", "consume", "cast", "engage",
    ];
    let acts = [
        "Alice> get all",
        "Alice> hold gem",
        "Alice> remove all",
        "Alice> give all imp",
        "Alice> drop all",
        "Alice> eat gem",
        "Alice> say x",
        "Alice> give 100 coins imp",
        "Alice> north",
        "Alice> north\nAlice> south",
        "Olga> at 1 force imp get all",
        "Olga> at 1 force imp north",
        "Alice> cast 'fire bolt' imp",
        "Alice> kill imp",
        "Olga> at 1 purge\nOlga> at 1 load mob 1\nOlga> set imp hp 1\nAlice> kill imp\nwait 20",
    ];
    let deeds = [
        "%purge% %self%",
        "%purge% %actor%",
        "%purge% %object%; %purge%",
        "%damage% all 9999",
        "%teleport% all 2",
        "%force% %actor% drop all",
        "detach all %self.id%",
    ];
    for (cue, deed) in cues.into_iter().flat_map(|cue| deeds.map(|deed| (cue, deed))) {
        let script = format!("{deed}; return 1; wait 1; say %actor.name% %self.name%");
        let area = area("room imp gem", &format!("'{cue}'"), "text = '*'", &script);
        let mut mud = Mud::new(&[&area], &["start_room=2"]);
        mud.join_as_staff(&["Olga"]);
        mud.join("Alice", "mage").play("Olga> nohassle on\nOlga> advance alice 5");
        for act in acts {
            mud.play(
                "Olga> teleport alice 1
                Olga> at 1 load mob 1
                Olga> load obj 1
                Olga> at 1 give gem alice
                Olga> load obj 1
                Olga> at 1 drop gem",
            );
            mud.play(act).play("wait 3");
        }
        assert!(!mud.sandbox.script_report().is_empty(), "{cue} never set off {deed}");
    }
}

#[test]
fn a_builder_writes_attaches_and_traces_a_trigger_while_another_waits_across_the_reload() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("stage.toml");
    std::fs::write(&file, area("imp", "'command'", "text = 'go'", "wait 5 s; say Still here.")).unwrap();
    let mut mud = Mud::new(&[file.to_str().unwrap()], &[]);
    mud.join_as_staff(&["Alice"]);
    mud.play(
        "Alice> go
        Alice> trigedit create
        Made trigger 2.
        Alice> on greet
        Alice> script
        Alice> if %actor.levl%
        Alice> %echo% Mind the step.
        Alice> @
        this 'if' has no 'end' ... did you mean 'level'?
        Alice> script = \"%echo% Mind the step.\"
        Alice> done
        until Still here.
        Alice> attach mob 2 imp
        The mobile has trigger 2 for now.
        Alice> ttrace 2
        You will see each line of trigger 2
        Alice> north
        Alice> south
        [2:1] %echo% Mind the step. Mind the step.
        Alice> tlist
        2 greet
        Alice> detach mob 2 imp
        It is detached.
        Alice> detach mob 2 imp
        has no such trigger
        Alice> north
        Alice> south
        ! Mind the step.
        Alice> stat imp
        triggers 1",
    );
}

#[test]
fn a_script_can_ask_for_a_players_clan() {
    let program = r#"programs = [{ dialect = "rom", on = "speech", text = "hail", script = "if clan $n eels\nsay Friend.\nelse\nsay Stranger.\nendif" }]"#;
    let area =
        area("", "'load'", "", "halt").replace("flags = ['sentinel']", &format!("flags = ['sentinel']\n{program}"));
    Mud::new(&[&area], &["clans.level=1", "clans.price=0"]).join("Bob", "mage").play(
        "Bob> say hail
        Stranger.
        Bob> clan found Eels
        Bob> say hail
        Friend.",
    );
}

#[test]
fn mobprogs_of_both_dialects_run() {
    let programs = r#"programs = [
        { dialect = "merc", on = "speech", text = "p good day", script = "if level($n) > 5\nor isnpc($n)\nsay Sir.\nelse\nmpechoat $n $I eyes $m, 100%.\nendif" },
        { dialect = "rom", on = "give", text = "1", script = "if carries $i gem\nand rand 100\nmob junk gem\nmob remember $n\nmob delay 1" },
        { dialect = "rom", on = "delay", text = "100", script = "if hastarget $i\nmob transfer $q 2\nendif" },
        { dialect = "rom", on = "exit", text = "0", script = "say Not north, $n." },
    ]"#;
    let mut mud = Mud::new(
        &[&area("", "'load'", "", "halt")
            .replace("flags = ['sentinel']", &format!("flags = ['sentinel']\n{programs}"))],
        &[],
    );
    mud.join("Bob", "mage").play(
        "Bob> say Good day!
        An imp eyes them, 100%.
        Bob> north
        Not north, Bob.
        ! Yard
        Bob> get gem
        Bob> give gem imp
        until Yard",
    );
}
