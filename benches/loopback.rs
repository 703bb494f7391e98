//! Boot time and command latency of the real program. `WORLD` names the areas; the default is the built-in ones.

#[path = "../tests/program/running.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod running;

use std::time::{Duration, Instant};

use running::Server;

fn timed(times: usize, mut step: impl FnMut(usize)) -> Vec<Duration> {
    let mut samples: Vec<Duration> = (0..times)
        .map(|index| {
            let start = Instant::now();
            step(index);
            start.elapsed()
        })
        .collect();
    samples.sort();
    samples
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let world =
        std::env::var("WORLD").ok().filter(|path| !path.is_empty()).map(|path| std::fs::canonicalize(path).unwrap());
    let mut arguments = vec!["--set", "limits.commands_per_second=0"];
    arguments.extend(world.iter().flat_map(|path| ["--areas", path.to_str().unwrap()]));

    let boots = timed(10, |_| drop(Server::start(folder.path(), &arguments)));
    println!("boot: median {:.0?}", boots[boots.len() / 2]);

    let server = Server::start(folder.path(), &arguments);
    let mut player = server.create("Bench");
    player.socket.set_nodelay(true).unwrap();
    player.expect("mv> ");
    let commands = timed(10_000, |index| drop(player.ask(["look", "score", "inventory"][index % 3], "mv> ")));
    println!("command: median {:.0?}, 99th percentile {:.0?}", commands[5000], commands[9900]);
}
