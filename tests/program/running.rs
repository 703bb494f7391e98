//! Starting the program, and talking to it on loopback.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

pub const PROVING_GROUND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/proving-ground.toml");
pub const YARD: &str = include_str!("../fixtures/tinkers/yard.toml");

/// Runs in `folder`, so that no file of the project is picked up by default.
pub fn mudlark(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mudlark"));
    command.current_dir(folder).args(arguments);
    command
}

/// The exit code, and all that was printed.
pub fn finished(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let Output { status, stdout, stderr } = mudlark(folder, arguments).output().unwrap();
    (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

/// Runs a command line that must end with that code and say that text. It returns all that was printed.
#[track_caller]
pub fn run(folder: impl AsRef<Path>, line: &str, code: i32, expected: &str) -> String {
    let (exit, said) = finished(folder.as_ref(), &line.split(' ').collect::<Vec<_>>());
    assert!(exit == code && said.contains(expected), "{line}: no {expected:?}: {exit}: {said}");
    said
}

/// A folder with two small areas in its `areas/`, which have slips in them.
pub fn tinkers() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("areas")).unwrap();
    std::fs::write(folder.path().join("areas/yard.toml"), YARD).unwrap();
    std::fs::write(folder.path().join("areas/lane.toml"), include_str!("../fixtures/tinkers/lane.toml")).unwrap();
    folder
}

/// The findings and all else that `check` prints as JSON.
pub fn checked(folder: impl AsRef<Path>, flags: &[&str]) -> serde_json::Value {
    let (_, said) = finished(folder.as_ref(), &[&["check", "--format", "json"], flags].concat());
    serde_json::from_str(&said).unwrap_or_else(|_| panic!("{said}"))
}

pub struct Server {
    pub process: Child,
    pub port: u16,
    ports: BTreeMap<String, u16>,
    pub claim_code: Option<String>,
    /// All that it printed before it was ready.
    pub announced: String,
}

impl Server {
    /// Its log goes to `log` in that folder.
    pub fn start(folder: &Path, arguments: &[&str]) -> Server {
        Server::start_program(env!("CARGO_BIN_EXE_mudlark").as_ref(), folder, arguments)
    }

    pub fn start_program(program: &Path, folder: &Path, arguments: &[&str]) -> Server {
        let usual = ["serve", "--port", "0", "--set", "passwords.memory_kib=64", "--set", "log=debug"];
        let log = std::fs::File::create(folder.join("log")).unwrap();
        let process = Command::new(program)
            .current_dir(folder)
            .args(usual)
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(log)
            .spawn()
            .unwrap();
        let mut server =
            Server { process, port: 0, ports: BTreeMap::new(), claim_code: None, announced: String::new() };
        for line in BufReader::new(server.process.stdout.take().unwrap()).lines().map(Result::unwrap) {
            server.announced += &format!("{line}\n");
            if let Some((kind, port)) = line.split_once(" listening on 127.0.0.1:") {
                server.ports.insert(kind.into(), port.parse().unwrap());
            } else if let Some((_, code)) = line.split_once("claim ") {
                server.claim_code = Some(code.into());
            } else if line.starts_with("Ready") {
                server.port = server.ports["telnet"];
                return server;
            }
        }
        panic!("the server did not start: {}", std::fs::read_to_string(folder.join("log")).unwrap());
    }

    pub fn connect(&self) -> Connection {
        self.connect_to("telnet")
    }

    pub fn port_of(&self, kind: &str) -> u16 {
        self.ports[kind]
    }

    pub fn connect_to(&self, kind: &str) -> Connection {
        let socket = TcpStream::connect(("127.0.0.1", self.port_of(kind))).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        Connection { socket, unread: String::new() }
    }

    pub fn create(&self, name: &str) -> Connection {
        let mut player = self.connect();
        player.ask(&format!("{name}\ny\nsecret-word\nsecret-word\nwarrior"), "<30hp ");
        player
    }

    pub fn owner(&self, name: &str) -> Connection {
        let mut player = self.create(name);
        player.ask(&format!("claim {}", self.claim_code.as_ref().unwrap()), "owner");
        player
    }

    pub fn log_in(&self, name: &str) -> Connection {
        let mut player = self.connect();
        player.ask(&format!("{name}\nsecret-word"), "> ");
        player
    }
}

/// This is `kill -9`.
impl Drop for Server {
    fn drop(&mut self) {
        drop(self.process.kill());
        drop(self.process.wait());
    }
}

/// How many bytes came, or `None` at the end of the stream or of the wait.
///
/// A read that has a timeout is cut short when another test's child process ends, and must then be made again.
pub fn read_some(stream: &mut impl Read, buffer: &mut [u8]) -> Option<usize> {
    loop {
        match stream.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            read => return read.ok().filter(|&count| count > 0),
        }
    }
}

pub struct Connection {
    pub socket: TcpStream,
    unread: String,
}

impl Connection {
    pub fn ask(&mut self, line: &str, answer: &str) -> String {
        self.socket.write_all(format!("{line}\r\n").as_bytes()).unwrap();
        self.expect(answer)
    }

    /// Reads up to and including `text`.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        let Some(seen) = self.read_to(text) else { panic!("{text:?} never came after:\n{}", self.unread) };
        seen
    }

    /// `None` if the connection ends first.
    pub fn read_to(&mut self, text: &str) -> Option<String> {
        let mut buffer = [0; 8192];
        loop {
            if let Some(at) = self.unread.find(text) {
                return Some(self.unread.drain(..at + text.len()).collect());
            }
            let count = read_some(&mut self.socket, &mut buffer)?;
            self.unread += &String::from_utf8_lossy(&buffer[..count]);
        }
    }
}
