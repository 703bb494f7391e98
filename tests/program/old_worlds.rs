//! What the tests of other servers' worlds share.

use std::path::{Path, PathBuf};

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
}

/// One of the sample worlds, for the tests that are ignored without them.
pub fn stock_world(name: &str) -> PathBuf {
    Path::new(&std::env::var("MUDLARK_WORLDS").expect("MUDLARK_WORLDS names the sample worlds")).join(name)
}
