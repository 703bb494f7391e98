//! Areas that play like tbaMUD or ROM, beside the same areas in our own ways.

use crate::harness::{Mud, world};

/// Two rooms, a porter and a stone. The porter and the far room have the triggers or programs that `more` gives.
fn lodge(plays_like: &str, porter: &str, more: &str) -> Mud {
    let ways = if plays_like.is_empty() { String::new() } else { format!(", plays_like = '{plays_like}'") };
    let area = format!(
        "format = 1
        area = {{ name = 'Lodge', vnums = [100, 199], reset_minutes = 1{ways} }}
        room = [
          {{ vnum = 100, name = 'Porch', description = '', exits = {{ north = 101 }} }},
          {{ vnum = 101, name = 'Parlour', description = '', exits = {{ south = 100 }}, triggers = [101] }},
        ]
        mobile = [{{ vnum = 100, keywords = 'porter', name = 'the porter', look = 'A porter.', level = 1, hp = '0d0+9000', damage = '0d0', flags = ['sentinel'], {porter} }}]
        object = [{{ vnum = 100, keywords = 'stone', name = 'a stone', look = 'A stone.', type = 'treasure', value = 40, wear = ['hold'] }}]
        {more}
        [[spawn]]\nmobile = 100\nroom = 100\n"
    );
    let unused =
        if more.contains("vnum = 101") { "" } else { "[[trigger]]\nvnum = 101\non = ['login']\nscript = 'halt'" };
    let mut mud = Mud::new(&[&(area + unused)], &[]);
    mud.join("Alice", "warrior");
    mud
}

fn porter_with(plays_like: &str, on: &str, text: &str, script: &str) -> Mud {
    let trigger = format!("[[trigger]]\nvnum = 100\non = ['{on}']\ntext = '{text}'\nscript = '''\n{script}\n'''");
    lodge(plays_like, "triggers = [100]", &trigger)
}

fn porter_with_programs(plays_like: &str, programs: &[(&str, &str, &str)]) -> Mud {
    let program = |(on, text, script): &(_, _, _)| {
        format!("{{ dialect = 'rom', on = '{on}', text = '{text}', script = '{script}' }}")
    };
    lodge(plays_like, &format!("programs = [{}]", programs.iter().map(program).collect::<Vec<_>>().join(", ")), "")
}

#[test]
fn an_enter_trigger_runs_after_the_move_only_where_the_area_says_so() {
    let trigger =
        "[[trigger]]\nvnum = 101\non = ['enter']\nscript = '''\n%send% %actor% In %actor.room.vnum%.\nreturn 0\n'''";
    lodge("tbamud", "says = []", trigger).play("Alice> north\nIn 101.\n! Parlour\nAlice> look\nPorch");
    lodge("", "says = []", trigger).play("Alice> north\nIn 100.\n! Parlour\nAlice> look\nPorch");
}

#[test]
fn tbamuds_mobile_bars_no_way_while_it_fights_or_cannot_see() {
    let barring = |plays_like| porter_with(plays_like, "leave", "", "say Halt.\nreturn 0");
    barring("tbamud").play("Alice> north\nHalt.\nAlice> kill porter").retry("Alice", "flee", "Parlour");
    let unseen = "Alice# set self class thief\nAlice# advance self 2\nAlice> hide\nwait 3\nAlice> north\n";
    barring("tbamud").play(&format!("{unseen}Parlour"));
    barring("").play(&format!("{unseen}Halt."));
}

#[test]
fn tbamuds_triggers_are_offered_boards_and_mail_and_ours_are_not() {
    let listening = |plays_like| porter_with(plays_like, "command", "*", "say You typed %cmd% for %cmd.mudcommand%.");
    listening("tbamud").play(
        "Alice> board ship
        You typed board for board.
        Alice> 2
        You typed 2 for .
        Alice> ent
        You typed ent for enter.
        Alice> don
        You typed don for donate.
        Alice> holl
        You typed holl for holler.
        Alice> password
        ! You typed",
    );
    listening("").play("Alice> mail\nYou have no mail.");
}

#[test]
fn tbamuds_fields_answer_and_change() {
    let script = "nop %actor.exp(10000)%
        nop %actor.hunger(-1)%
        nop %actor.qp(3)%
        nop %actor.hitroll(2)%
        nop %actor.hitroll(2)%
        say %actor.exp% %actor.sex% %actor.weight% %actor.qp% %actor.quest% %actor.hitroll% %self.npcflag(sentinel)%%self.npcflag(aggr)%.
        %load% obj 100
        nop %lastloaded.cost(5)%";
    porter_with("tbamud", "speech", "go", script).play("Alice> say go\n200 male 160 3 0 4 10.");
    let later = "if %speech% == first\n%load% obj 100\nnop %lastloaded.cost(5)%\nnop %actor.hunger(-1)%\nelse\n\
                 say Worth %lastloaded.cost%, hunger %actor.hunger%.\nend";
    porter_with("tbamud", "speech", "*", later)
        .play("Alice> say first\nwait 400\nAlice> say then\nWorth 45, hunger -1.");
}

#[test]
fn the_context_starts_at_0_in_each_run_only_in_tbamuds_ways() {
    let script = "say It is [%mood%].\ncontext 7\nset mood glad\nglobal mood";
    porter_with("tbamud", "speech", "go", script).play("Alice> say go\nAlice> say go\nIt is [].");
    porter_with("", "speech", "go", script).play("Alice> say go\nAlice> say go\nIt is [glad].");
}

#[test]
fn a_not_works_within_a_condition_and_a_word_may_still_end_with_one() {
    let script = "if 1 && if !%self.fighting%\nsay Calm.\nend\nif 1 && if !%actor.is_pc%\nsay Wrong.\nend\nset cry hi!\nif %cry% == hi!\nsay Same.\nend";
    porter_with("tbamud", "speech", "go", script).play("Alice> say go\nCalm.\n! Wrong.\nSame.");
}

#[test]
fn tbamuds_mobile_greets_one_who_logs_in() {
    porter_with("tbamud", "greet", "", "say Morning.").play("Alice> quit").log_in("Alice").play("Porch\nMorning.");
    porter_with("", "greet", "", "say Morning.").play("Alice> quit").log_in("Alice").play("Porch\n! Morning.");
}

#[test]
fn roms_programs_run_when_they_would_there() {
    let greetings = [("greet", "100", "say One."), ("greet", "100", "say Two.")];
    porter_with_programs("rom", &greetings).play("Alice> north\nAlice> south\nOne.\n! Two.");
    porter_with_programs("", &greetings).play("Alice> north\nAlice> south\nOne.\nTwo.");

    porter_with_programs("rom", &[("speech", "key", "mob oload 100 0 W")])
        .play("Alice> tell porter the key\nYou tell the porter, 'the key'\nAlice> look porter\nheld ... a stone");
    porter_with_programs("rom", &[("random", "100", "say Tick.")])
        .play("Alice> look\nwait 9\nTick.\nTick.\nAlice> kill porter\nwait 20\n! Tick.");

    let unseen = "Alice# set self class thief\nAlice# advance self 2\nAlice> hide\nwait 3\nAlice> north\n";
    porter_with_programs("rom", &[("exit", "0", "say Halt.")]).play(&format!("Alice> north\nHalt.\n{unseen}Parlour"));
    porter_with_programs("rom", &[("exall", "0", "say Halt.")]).play(&format!("{unseen}Halt."));
}

#[test]
fn what_roms_resets_leave_lying_is_worthless_and_waits_for_an_empty_area() {
    let spawn = "[[spawn]]\nobject = 100\nroom = 100";
    let scene = "Alice> get stone\nAlice> examine stone\nworth WORTH coins\nwait 130\nAlice> look\n";
    lodge("rom", "says = []", spawn).play(&(scene.replace("WORTH", "0") + "! A stone."));
    lodge("", "says = []", spawn).play(&(scene.replace("WORTH", "40") + "A stone."));
}

#[test]
fn roms_keeper_pays_half_for_what_it_has_already() {
    let shop = "[[shop]]\nkeeper = 100\nbuys = ['treasure']";
    let scene = "Alice# load obj 100\nAlice# load obj 100\nAlice> sell stone\nfor 20 coins\nAlice> sell stone\n";
    lodge("rom", "says = []", shop).play(&format!("{scene}for 10 coins"));
    lodge("", "says = []", shop).play(&format!("{scene}for 20 coins"));
}

#[test]
fn rom_gives_a_mobile_a_thing_over_its_limit_now_and_then() {
    let spawn = "[[spawn]]\nmobile = 100\nroom = 101\ncount = 50\nwears = [{ object = 100, limit = 1 }]";
    let stones = |plays_like| {
        let mut mud = lodge(plays_like, "says = []", spawn);
        mud.play("Alice> north");
        (1..=50).filter(|number| mud.typed("Alice", &format!("look {number}.porter")).contains("a stone")).count()
    };
    assert_eq!(stones(""), 1);
    assert!((4..=20).contains(&stones("rom")), "{}", stones("rom"));
}

#[test]
fn a_hint_leads_a_newcomer_along_the_schools_course_before_its_arena() {
    let area = "format = 1
        area = { name = 'School', vnums = [100, 199], start_room = 103, newcomer_room = 100 }
        room = [
          { vnum = 100, name = 'Gate', description = '', exits = { north = 101, south = 103 } },
          { vnum = 101, name = 'Corridor', description = '', exits = { north = 102 } },
          { vnum = 102, name = 'Cage', description = '', exits = { down = 103 } },
          { vnum = 103, name = 'Arena', description = '', exits = { north = 100 } },
        ]
        mobile = [
          { vnum = 100, keywords = 'dummy', name = 'the dummy', look = 'A dummy.', level = 1, flags = ['sentinel'] },
          { vnum = 101, keywords = 'hare', name = 'the hare', look = 'A hare.', level = 1, flags = ['sentinel'] },
        ]
        object = [{ vnum = 100, keywords = 'cap', name = 'a cap', look = 'A cap.', type = 'armor', wear = ['head'] }]
        spawn = [{ mobile = 100, room = 102, carries = [{ object = 100 }] }, { mobile = 101, room = 103 }]";
    Mud::new(&[area], &[]).join("Alice", "warrior").play(
        "Alice> hint
        Try the dummy ... The way to Cage: 2 north.
        Alice# at 102 purge dummy
        Alice> hint
        Try the hare ... The way to Arena: south.",
    );
}

#[test]
fn a_hint_leads_neither_through_a_staff_room_nor_to_a_pack() {
    let area = "format = 1
        area = { name = 'Moor', vnums = [100, 199] }
        room = [
          { vnum = 100, name = 'Gate', description = '', exits = { up = 101, east = 102, west = 104 } },
          { vnum = 101, name = 'Loft', description = '', flags = ['staff-only'], exits = { down = 105 } },
          { vnum = 102, name = 'Lane', description = '', exits = { east = 103 } },
          { vnum = 103, name = 'Stile', description = '', exits = { east = 105 } },
          { vnum = 104, name = 'Den', description = '', exits = { east = 100 } },
          { vnum = 105, name = 'Meadow', description = '', exits = { west = 103 } },
        ]
        mobile = [
          { vnum = 100, keywords = 'stoat', name = 'a stoat', look = 'A stoat.', level = 1, flags = ['sentinel', 'helper'] },
          { vnum = 101, keywords = 'hare', name = 'the hare', look = 'A hare.', level = 1, flags = ['sentinel'] },
        ]
        spawn = [{ mobile = 100, room = 104, count = 3 }, { mobile = 101, room = 105 }]";
    Mud::new(&[area], &[]).join("Alice", "warrior").play("Alice> hint\nTry the hare ... The way to Meadow: 3 east.");
}

#[test]
#[ignore = "needs the sample worlds"]
fn tbamuds_scenes_play_as_at_home() {
    let mut mud = Mud::new(&[&world("tbamud")], &[]);
    mud.join("Alice", "warrior");
    mud.play("Alice> credits\nNyboe\nElson\nAlice> equipment\nbreast plate\nsmall sword\nAlice# advance self 30\nAlice# set self gold 5000");
    for scene in [
        "Alice# goto 120\nAlice> enter portal\nuntil The Temple Of Midgaard",
        "Alice# goto 13000\nAlice> enter mist\nuntil In the Mist",
        "Alice# goto 10302\nAlice> enter teleporter\nuntil Lookout",
        "Alice# goto 10304\nAlice> board cloud\nuntil jump onto the cloud\nwait 60",
        "Alice# goto 20158\nAlice> 1\nuntil Old Fool\nwait 60",
        "Alice# goto 17517\nAlice> say e\nuntil porthole\nAlice> up\nwait 3\nAlice# stat room\n17519",
        "Alice# goto 23610\nAlice> give 400 coins lieutenant\nuntil unlocks the door",
        "Alice# goto 55532\nAlice> open shelf\nwait 3\nAlice> south\nwait 3\nAlice# stat room\n55528",
        "Alice# goto 26108\nAlice> west\nis closed",
        "Alice# load obj 31429\nAlice# load obj 3022\nAlice> put long pack\nYou put",
        "Alice# goto 3000\nAlice> look board\n! not working\nAlice> write Hello\nType or paste\nAlice> .q",
        "Alice# goto 3031\nAlice> buy kitten\nYou buy the kitten",
        "Alice# load mob 15017\nAlice# stat cleaning\njanitor",
        "Alice# goto 3023\nAlice> practice kick\ntells you",
        "Alice# load obj 3022\nAlice> donate long\nIt goes to\nAlice# goto 3063\nlong sword",
        "Alice# goto 20127\nAlice> south\nuntil slides her body\nAlice# goto 3001",
        "Alice# goto 13086\nAlice> west\nuntil attacks you\nAlice# purge mist",
        "Alice# goto 17506\nAlice> kill squid\nwait 3",
    ] {
        mud.play(scene);
    }
    mud.retry("Alice", "flee", "You flee");
}
