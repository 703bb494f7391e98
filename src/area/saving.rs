//! Writing a builder's file again. It is whole at every moment, and keeps its encoding and its line ends.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::files;
use crate::text::words::{self, FileEncoding};

/// Replaces a file, and keeps what it was beside it as `.bak`. An empty text takes the file away.
pub fn with_backup(path: &Path, text: &str) -> io::Result<()> {
    if path.exists() {
        fs::copy(path, with_suffix(path, "bak"))?;
    }
    match text {
        "" if path.exists() => fs::remove_file(path),
        "" => Ok(()),
        _ => replace(path, text),
    }
}

/// Gives a file a new text. The lines that have not changed keep their bytes.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A link stays a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let bytes = match files::read_bytes(&path) {
        Ok(old) => written_like(&old, text),
        Err(_) => text.into(),
    };
    let new = with_suffix(&path, "new");
    let saved = save_through(&new, &path, &bytes);
    if saved.is_err() {
        drop(fs::remove_file(&new));
    }
    saved
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{suffix}"));
    name.into()
}

fn save_through(new: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = Path::new(".").join(path).with_file_name("");
    fs::create_dir_all(&folder)?;
    let mut file = fs::File::create(new)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    if path.exists() {
        fs::set_permissions(new, path.metadata()?.permissions())?;
    }
    fs::rename(new, path)?;
    // The rename is durable only once the folder has been synced.
    fs::File::open(folder)?.sync_all()
}

/// The bytes of a text, in the manner of the file that it replaces.
fn written_like(old: &[u8], text: &str) -> Vec<u8> {
    let encoding = FileEncoding::of(old);
    let raw = encoding.decode(old);
    match words::decode_file(old) {
        Ok(cleaned) if cleaned != raw => encoding.encode(&with_raw_lines(&raw, &cleaned, text)),
        _ => encoding.encode(text),
    }
}

/// The new text, with each line that it shares with the cleaned one as it was before it was cleaned.
fn with_raw_lines(raw: &str, cleaned: &str, new: &str) -> String {
    let separator = if raw.contains('\n') { '\n' } else { '\r' };
    let mut raw_lines = raw.split_inclusive(separator);
    // With so much context, one hunk has every line.
    let patch = diffy::DiffOptions::new().set_context_len(cleaned.len()).create_patch(cleaned, new);
    let Some(hunk) = patch.hunks().first() else { return raw.into() };
    let mut text = String::new();
    // A new line ends as the last old one did.
    let mut ending = raw.split_inclusive(separator).next().and_then(ending_of).unwrap_or("\n");
    for line in hunk.lines() {
        if let diffy::Line::Insert(line) = line {
            text.push_str(&line.replace('\n', ending));
            continue;
        }
        let raw_line = raw_lines.next().unwrap_or("");
        ending = ending_of(raw_line).unwrap_or(ending);
        if matches!(line, diffy::Line::Context(_)) {
            text.push_str(raw_line);
        }
    }
    text
}

fn ending_of(line: &str) -> Option<&'static str> {
    ["\r\n", "\n", "\r"].into_iter().find(|ending| line.ends_with(ending))
}
