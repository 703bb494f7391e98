//! Commands, moves and channels of a game's own.

use crate::harness::Mud;
use crate::own_game::Station;

fn with_commands(station: &Station, commands: &str) -> Mud {
    station.append("data/commands.toml", commands);
    let mut mud = station.start();
    mud.create("Ann", "belter\nmarine").create("Bob", "belter\nengineer");
    mud
}

#[test]
fn a_command_is_listed_abbreviated_and_suggested_after_the_built_in_ones() {
    with_commands(&Station::new(), "").play(
        "Ann> scroll 0
        Ann> commands
        ! kick
        burst ... status
        Ann> statu
        All decks answer, Ann.
        Ann> sta
        You are standing
        Ann> stauts
        Did you mean 'status'?
        Ann> bur
        You are not fighting, so name a target for burst.
        Olga> stat ann
        Ann [player]",
    );
}

#[test]
fn a_command_heeds_its_position_its_rank_and_the_mute() {
    with_commands(&Station::new(),
        "[[command]]\nname = 'vent'\nrank = 'admin'\nposition = 'standing'\nhelp = 'Vents.'\nscript = '%echo% Air howls.'
        [[command]]\nname = 'page'\nspeech = true\nhelp = 'Pages.'\nscript = '%gecho% Paging %arg%.'",
    )
    .play(
        "Ann> vent
        There is no command 'vent'.
        Ann> help vent
        ! Vents.
        Olga> sit
        Olga> vent
        Type 'stand' first.
        Olga> stand
        Olga> vent
        Ann: Air howls.
        Olga> force ann vent
        There is no command 'vent'.
        Olga> audit vent
        Olga ... vent
        Ann> page {red}%actor.level% $n
        Bob: Paging {red}%actor.level% $n.
        Olga> mute ann
        Ann> page Bob
        The staff have muted you.",
    );
}

#[test]
fn each_player_has_their_own_run_of_a_script_and_their_own_saved_variables() {
    let script = "eval dives %dives% + 1\nglobal dives\nwait 3 s\n%send% %actor% Dive %dives%.\n%teleport% %actor% 101";
    with_commands(
        &Station::new(),
        &format!("[[command]]\nname = 'dive'\nhelp = 'Dives.'\nscript = '''\n{script}\n'''"),
    )
    .play(
        "Ann> dive
        Ann> dive
        You have not finished the last 'dive' yet.
        Bob> dive
        wait 4
        Ann: Dive 1. ... The Hold
        Bob: Dive 1. ... The Hold
        Bob> dive
        Bob> quit
        wait 4
        crash
        Ann> dive
        until Dive 2.",
    );
}

#[test]
fn a_command_can_run_a_power_or_be_another_name_or_take_a_built_in_ones_place() {
    let station = Station::new();
    station.append(
        "data/powers.toml",
        "[breathe]\nabout = 'Rests.'\naim = 'myself'\neffects = [{ restore = { moves = 5 } }]",
    );
    station.append(
        "data/commands.toml",
        "[[command]]\nname = 'arc'\nhelp = 'Arcs.'\npower = 'plasma arc'
        [[command]]\nname = 'gasp'\nhelp = 'Gasps.'\npower = 'breathe'
        [[command]]\nname = 'jettison'\nsame_as = 'drop'
        [[command]]\nname = 'weather'\nhelp = 'There is none.'\nscript = '%send% %actor% Vacuum.'",
    );
    station.start().create("Bob", "belter\nengineer").play(
        "Olga> arc
        Only an engineer learns plasma arc.
        Olga> gasp
        You feel refreshed.
        Bob> weat
        Vacuum.
        Bob> help weather
        There is none.
        Bob> jettison 2 credits
        You drop 2 credits.
        Bob> jettison
        Usage: jettison ITEM
        Bob> help jettison
        drop ITEM
        Bob> north
        Bob> arc drone
        You cast plasma arc.",
    );
}

#[test]
fn moves_come_and_go_as_commands_with_the_data() {
    let station = Station::new();
    let mut mud = station.start();
    for name in ["rifle butt", "rifle sweep", "kick", "kick sand"] {
        let effects = "effects = [{ restore = { moves = 1 } }]";
        let rest = format!(
            "about = 'A drill.'\nclasses = {{ marine = 1 }}\naim = 'myself'\nmove = true\ncooldown = 60\n{effects}"
        );
        station.append("data/powers.toml", &format!("['{name}']\n{rest}"));
    }
    station.replace("data/powers.toml", "[burst]", "[volley]");
    mud.play(
        "Olga> reload
        Olga> burst
        There is no command 'burst'.
        Olga> volley
        name a target for volley.
        Olga> rif sw
        You feel refreshed.
        wait 3
        Olga> rifle sweep
        You can use rifle sweep again in
        Olga> rifle b
        You feel refreshed.
        wait 3
        Olga> kic
        You feel refreshed.
        wait 3
        Olga> kick sand
        You feel refreshed.",
    );
}

#[test]
fn a_games_channels_replace_ours_and_a_mute_outlasts_its_channel() {
    let station = Station::new();
    let channels = "[comms]\nabout = 'all hands'\n[local]\nabout = 'this deck'\nreach = 'area'";
    station.write("data/channels.toml", channels);
    let far = "format = 1\narea = { name = 'Far', vnums = [200, 299] }\nroom = [{ vnum = 200, name = 'Far', description = '' }]";
    station.write("areas/far.toml", far);
    let mut mud = station.start();
    mud.create("Ann", "belter\nmarine").play(
        "Ann> gossip hello
        There is no command 'gossip'.
        Ann> .hello
        Olga: [comms] Ann: hello
        Ann> loca near
        Olga: [local] Ann: near
        Olga> goto 200
        Ann> local far
        Olga:
        ! far
        Ann> channels com off
        Ann> channels
        comms muted all hands local on this deck auction on
        Ann> help local
        This deck. Heard in the speaker's area",
    );
    station.write("data/channels.toml", "");
    mud.play("Ann> save\ncrash\nAnn> comms hello\nThere is no command 'comms'.\nAnn> save");
    station.write("data/channels.toml", channels);
    mud.play("crash\nAnn> comms hello\nYou have comms muted.");
}
