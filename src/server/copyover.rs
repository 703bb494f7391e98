//! Becoming another binary without closing the sockets.
//!
//! They stay open across `exec`, and a file says which is whose. The file holds no password and no typed text.

use std::convert::Infallible;
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, Seek, Write};
use std::net::{TcpListener, TcpStream};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd};
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use crate::net::Line;
use crate::settings::Port;

/// The environment variable that holds our process id and the number of the open manifest.
const VARIABLE: &str = "MUDLARK_HANDOVER";
/// A dry run prints it, to say that it can take over from a server that writes this form of `Manifest`.
pub const READY: &str = "It can take over in a copyover (handover format 1).";
const DRY_RUN_TIME: Duration = Duration::from_secs(60);
/// How many lines of a failed dry run's errors are passed on.
const MOST_ERROR_LINES: usize = 20;

/// The sockets that stay open across a copyover.
#[derive(Default)]
pub struct Sockets {
    pub listeners: Vec<(Port, TcpListener)>,
    pub lines: Vec<(TcpStream, Line)>,
}

/// The contents of the file that says which descriptor is which socket. `L` is a `Line`, or a reference to one.
#[derive(Serialize, Deserialize)]
struct Manifest<L> {
    listeners: Vec<(Port, RawFd)>,
    lines: Vec<(RawFd, L)>,
}

/// The command that started this server, which a copyover runs again.
#[derive(Clone)]
pub struct Successor {
    program: PathBuf,
    arguments: Vec<OsString>,
}

impl Successor {
    /// Keeps the path as it was typed, so that a symbolic link is followed anew each time.
    pub fn of_this_process() -> Successor {
        let mut arguments = env::args_os();
        let typed = PathBuf::from(arguments.next().unwrap_or_default());
        let has_folder = typed.components().count() > 1;
        let program = if has_folder { typed } else { env::current_exe().unwrap_or(typed) };
        Successor { program, arguments: arguments.collect() }
    }

    /// Has the new binary check the settings, the areas and the saves.
    pub async fn dry_run(self) -> Result<(), String> {
        let mut command = tokio::process::Command::new(&self.program);
        command.args(&self.arguments).arg("--dry-run");
        command.env_remove(VARIABLE).stdin(Stdio::null()).kill_on_drop(true);

        let program = self.program.display();
        let output = match timeout(DRY_RUN_TIME, command.output()).await {
            Ok(Ok(output)) => output,
            Ok(Err(error)) => return Err(format!("cannot run {program}: {error}")),
            Err(_) => return Err(format!("{program} did not finish its check in a minute")),
        };
        if output.status.success() && String::from_utf8_lossy(&output.stdout).contains(READY) {
            return Ok(());
        }
        let errors = String::from_utf8_lossy(&output.stderr);
        let first_lines: Vec<&str> = errors.lines().take(MOST_ERROR_LINES).collect();
        let complaint = first_lines.join("\n");
        if complaint.is_empty() {
            return Err(format!("{program} is no Mudlark that can take over from this one"));
        }
        Err(complaint)
    }

    /// Replaces this process with the new binary. It returns only if that fails, and then the sockets are as they were.
    pub fn take_over(&self, sockets: &Sockets, data: &Path) -> io::Error {
        let Err(error) = self.exec(sockets, data);
        for socket in sockets.descriptors() {
            close_on_exec(socket);
        }
        error
    }

    fn exec(&self, sockets: &Sockets, data: &Path) -> io::Result<Infallible> {
        let manifest = write_manifest(sockets, data)?;
        for socket in sockets.descriptors() {
            keep_across_exec(socket)?;
        }
        keep_across_exec(manifest.as_fd())?;
        let note = format!("{} {}", process::id(), manifest.as_raw_fd());
        Err(Command::new(&self.program).args(&self.arguments).env(VARIABLE, note).exec())
    }
}

impl Sockets {
    fn descriptors(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        let listeners = self.listeners.iter().map(|(_, socket)| socket.as_fd());
        let lines = self.lines.iter().map(|(socket, _)| socket.as_fd());
        listeners.chain(lines)
    }
}

/// Writes the manifest, and returns its file, open and ready to be read.
fn write_manifest(sockets: &Sockets, data: &Path) -> io::Result<File> {
    let manifest = Manifest {
        listeners: sockets.listeners.iter().map(|(port, socket)| (*port, socket.as_raw_fd())).collect(),
        lines: sockets.lines.iter().map(|(socket, line)| (socket.as_raw_fd(), line)).collect(),
    };
    let path = data.join("handover");
    let mut file = File::options().read(true).write(true).create(true).truncate(true).mode(0o600).open(&path)?;
    // The file has no name once it is open, so nothing stale is ever found at a later start.
    fs::remove_file(&path)?;
    file.write_all(&serde_json::to_vec(&manifest)?)?;
    file.rewind()?;
    Ok(file)
}

fn keep_across_exec(descriptor: BorrowedFd) -> io::Result<()> {
    Ok(fcntl_setfd(descriptor, FdFlags::empty())?)
}

fn close_on_exec(descriptor: BorrowedFd) {
    let _ = fcntl_setfd(descriptor, FdFlags::CLOEXEC);
}

/// Takes the sockets that the server before this one left open, if there was one. It must be called only once.
pub fn inherit() -> Result<Sockets, String> {
    let Some(number) = manifest_descriptor() else { return Ok(Sockets::default()) };
    let file = BufReader::new(File::from(adopt(number)));
    let manifest: Manifest<Line> =
        serde_json::from_reader(file).map_err(|error| format!("cannot take over: {error}"))?;
    Ok(Sockets {
        listeners: manifest.listeners.into_iter().map(|(port, number)| (port, adopt(number).into())).collect(),
        lines: manifest.lines.into_iter().map(|(number, line)| (adopt(number).into(), line)).collect(),
    })
}

/// The number of the open manifest. A variable that was set for another process does not count.
fn manifest_descriptor() -> Option<RawFd> {
    let note = env::var(VARIABLE).ok()?;
    let number = note.strip_prefix(&format!("{} ", process::id()))?;
    number.parse().ok()
}

#[expect(unsafe_code, reason = "after exec, a descriptor is only a number")]
fn adopt(number: RawFd) -> OwnedFd {
    // SAFETY: `take_over` left it open in this same process and listed it once, and nothing since has claimed it.
    let open = unsafe { OwnedFd::from_raw_fd(number) };
    close_on_exec(open.as_fd());
    open
}
