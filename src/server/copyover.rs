//! Becoming another binary without closing the sockets.
//!
//! They stay open across `exec`, and a file says which is whose. The file holds no password and no typed text.

use std::ffi::OsString;
use std::io::{Seek, Write};
use std::net::{TcpListener, TcpStream};
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd};
use serde::{Deserialize, Serialize};

use crate::net::Line;
use crate::settings::Port;

/// Holds our process id and the number of the open file.
const VARIABLE: &str = "MUDLARK_HANDOVER";
/// A dry run prints it, to say that it can take over from a server that writes this form of `Manifest`.
pub const READY: &str = "It can take over in a copyover (handover format 1).";
const REHEARSAL_TIME: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Sockets {
    pub listeners: Vec<(Port, TcpListener)>,
    pub lines: Vec<(TcpStream, Line)>,
}

#[derive(Serialize, Deserialize)]
struct Manifest<L> {
    listeners: Vec<(Port, RawFd)>,
    lines: Vec<(RawFd, L)>,
}

/// How this server was started.
#[derive(Clone)]
pub struct Successor {
    program: PathBuf,
    arguments: Vec<OsString>,
}

impl Successor {
    /// By the path that was typed, so that a symbolic link is followed anew each time.
    pub fn of_this_process() -> Successor {
        let mut arguments = std::env::args_os();
        let typed = PathBuf::from(arguments.next().unwrap_or_default());
        let program = if typed.components().count() > 1 { typed } else { std::env::current_exe().unwrap_or(typed) };
        Successor { program, arguments: arguments.collect() }
    }

    /// Has the new binary check the settings, the areas and the saves.
    pub async fn rehearse(self) -> Result<(), String> {
        let mut command = tokio::process::Command::new(&self.program);
        let run = command
            .args(&self.arguments)
            .arg("--dry-run")
            .env_remove(VARIABLE)
            .stdin(Stdio::null())
            .kill_on_drop(true)
            .output();
        let program = self.program.display();
        let output = tokio::time::timeout(REHEARSAL_TIME, run)
            .await
            .map_err(|_| format!("{program} did not finish its check in a minute"))?;
        let output = output.map_err(|error| format!("cannot run {program}: {error}"))?;
        if output.status.success() && String::from_utf8_lossy(&output.stdout).contains(READY) {
            return Ok(());
        }
        let complaint = String::from_utf8_lossy(&output.stderr).lines().take(20).collect::<Vec<_>>().join("\n");
        Err(if complaint.is_empty() {
            format!("{program} is no Mudlark that can take over from this one")
        } else {
            complaint
        })
    }

    /// Returns only if it fails, and then the sockets are as they were.
    pub fn take_over(&self, sockets: &Sockets, data: &Path) -> std::io::Error {
        let listeners = sockets.listeners.iter().map(|(_, socket)| socket.as_fd());
        let all: Vec<_> = listeners.chain(sockets.lines.iter().map(|(socket, _)| socket.as_fd())).collect();
        let manifest = Manifest {
            listeners: sockets.listeners.iter().map(|(port, socket)| (*port, socket.as_raw_fd())).collect(),
            lines: sockets.lines.iter().map(|(socket, line)| (socket.as_raw_fd(), line)).collect(),
        };
        let attempt = || -> std::io::Result<std::convert::Infallible> {
            // It has no name once it is open, so nothing stale is ever found at a later start.
            let path = data.join("handover");
            let mut file =
                std::fs::File::options().read(true).write(true).create(true).truncate(true).mode(0o600).open(&path)?;
            std::fs::remove_file(&path)?;
            file.write_all(&serde_json::to_vec(&manifest)?)?;
            file.rewind()?;
            all.iter().chain([&file.as_fd()]).try_for_each(|open| fcntl_setfd(open, FdFlags::empty()))?;
            let note = format!("{} {}", std::process::id(), file.as_raw_fd());
            Err(Command::new(&self.program).args(&self.arguments).env(VARIABLE, note).exec())
        };
        let Err(error) = attempt();
        all.iter().for_each(|open| fcntl_setfd(open, FdFlags::CLOEXEC).unwrap_or_default());
        error
    }
}

/// What the server before this one left open. To be called once.
pub fn inherit() -> Result<Sockets, String> {
    let note = std::env::var(VARIABLE).unwrap_or_default();
    let own = note.strip_prefix(&format!("{} ", std::process::id()));
    let Some(number) = own.and_then(|number| number.parse().ok()) else { return Ok(Sockets::default()) };
    let file = std::io::BufReader::new(std::fs::File::from(adopt(number)));
    let manifest: Manifest<Line> =
        serde_json::from_reader(file).map_err(|error| format!("cannot take over: {error}"))?;
    Ok(Sockets {
        listeners: manifest.listeners.into_iter().map(|(port, number)| (port, adopt(number).into())).collect(),
        lines: manifest.lines.into_iter().map(|(number, line)| (adopt(number).into(), line)).collect(),
    })
}

#[expect(unsafe_code, reason = "after exec, a descriptor is only a number")]
fn adopt(number: RawFd) -> OwnedFd {
    // SAFETY: `take_over` left it open in this same process and listed it once, and nothing since has claimed it.
    let open = unsafe { OwnedFd::from_raw_fd(number) };
    fcntl_setfd(&open, FdFlags::CLOEXEC).unwrap_or_default();
    open
}
