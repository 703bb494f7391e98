//! How many connections the system lets us hold.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Kept for the database, backups, areas, the ports, and clients who are being told that the game is full.
const RESERVED_FILES: u64 = 128;

/// Raises the limit on open files, and returns `wanted`, or as many as then fit.
pub fn connections(wanted: u32) -> u32 {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    // Browsers that fetch the page are counted apart, hence twice. macOS refuses 10,241 or more unless it is tuned.
    for target in [u64::from(wanted) * 2 + RESERVED_FILES, 10_240] {
        let target = target.min(maximum.unwrap_or(u64::MAX));
        if current.is_none_or(|current| current >= target)
            || setrlimit(Resource::Nofile, Rlimit { current: Some(target), maximum }).is_ok()
        {
            break;
        }
    }
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    let fitting = u32::try_from(files.saturating_sub(RESERVED_FILES)).unwrap_or(u32::MAX).max(1);
    if fitting < wanted {
        tracing::info!("{fitting} connections fit the system's limit on open files; for more, raise 'ulimit -Hn'");
    }
    fitting.min(wanted)
}
