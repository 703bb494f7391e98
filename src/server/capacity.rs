//! How many connections the system lets us hold.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// The files kept for the database, backups, areas, the ports, and clients who are being told that the game is full.
const RESERVED_FILES: u64 = 128;
/// macOS refuses a higher limit on open files than this, unless it is tuned.
const MACOS_MOST_FILES: u64 = 10_240;

/// Raises the limit on open files, and returns `wanted`, or as many connections as then fit.
pub fn connections(wanted: u32) -> u32 {
    // Browsers that fetch the page are counted apart from players, so twice as many sockets may be open.
    let files_needed = u64::from(wanted) * 2 + RESERVED_FILES;
    if !raise_file_limit(files_needed) {
        raise_file_limit(MACOS_MOST_FILES);
    }
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    let spare_files = files.saturating_sub(RESERVED_FILES);
    let fitting = u32::try_from(spare_files).unwrap_or(u32::MAX).max(1);
    if fitting < wanted {
        tracing::info!("{fitting} connections fit the system's limit on open files; for more, raise 'ulimit -Hn'");
    }
    fitting.min(wanted)
}

/// Raises the limit on open files to `target`, or to the hard limit if that is lower. Returns whether that worked.
fn raise_file_limit(target: u64) -> bool {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let target = target.min(maximum.unwrap_or(u64::MAX));
    if current.is_none_or(|current| current >= target) {
        return true;
    }
    setrlimit(Resource::Nofile, Rlimit { current: Some(target), maximum }).is_ok()
}
