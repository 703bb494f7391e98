//! Reading the files that people write.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Findings, Source};
use crate::text::words;

const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_TOTAL_BYTES: u64 = 256 << 20;
pub const MAX_FILES: usize = 100_000;
const MAX_FOLDER_DEPTH: usize = 8;

/// The decoded text of a file, with its name.
pub struct TextFile {
    pub source: Source,
    pub text: std::sync::Arc<str>,
}

/// How much one load has read. An index can name the same file again and again, so the total has a bound too.
#[derive(Debug, Clone, Default)]
pub struct Volume {
    files: usize,
    bytes: u64,
}

impl Volume {
    fn is_over(&self) -> bool {
        self.files > MAX_FILES || self.bytes > MAX_TOTAL_BYTES
    }
}

/// Reads any file that people write. The error says why it cannot be used.
pub fn read_text(path: &Path) -> Result<String, String> {
    words::decode_file(&read_bytes(path)?)
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    match read {
        Ok(length) if length as u64 <= MAX_FILE_BYTES => Ok(bytes),
        Ok(_) => Err(format!("the file is over {} MiB; split it, or shorten it", MAX_FILE_BYTES >> 20)),
        Err(error) => Err(format!("the file cannot be read: {error}")),
    }
}

/// The first few lines of a file.
pub fn read_start(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    fs::File::open(path).ok()?.take(256).read_to_end(&mut bytes).ok()?;
    words::decode_file(&bytes).ok()
}

/// Diku stops reading at a file's end mark, and some games have left zeros and old text after it.
fn up_to_padding(bytes: &[u8]) -> &[u8] {
    let text = &bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())];
    let last = text.trim_ascii_end();
    if [&b"\n$"[..], b"\n$~", b"\n#$"].iter().any(|mark| last.ends_with(mark)) { text } else { bytes }
}

impl TextFile {
    pub fn read(path: &Path, findings: &mut Findings) -> Option<TextFile> {
        let read = TextFile::try_read(path, findings)?;
        read.map_err(|problem| findings.error("unreadable", &Source::file(&path.to_string_lossy()), None, problem)).ok()
    }

    /// Reads a file of an imported world, which may be left out if it cannot be read.
    pub fn read_or_leave_out(path: &Path, findings: &mut Findings) -> Option<TextFile> {
        let source = Source::file(&path.to_string_lossy());
        let read = TextFile::try_read(path, findings)?;
        read.map_err(|problem| findings.leave_out("unreadable", &source, None, "this file", &problem)).ok()
    }

    /// It is `None` for a file that has gone, and once too much has been read, which is reported here.
    fn try_read(path: &Path, findings: &mut Findings) -> Option<Result<TextFile, String>> {
        if findings.volume.is_over() {
            return None;
        }
        let name = path.to_string_lossy();
        if let Some(text) = findings.pinned.get(&*name).cloned() {
            // An empty text stands for a file that has gone.
            return if text.is_empty() { None } else { Some(Ok(TextFile::new(&name, text, findings))) };
        }
        let read = read_bytes(path);
        findings.volume.files += 1;
        findings.volume.bytes += match &read {
            Ok(bytes) => bytes.len() as u64,
            Err(_) => path.metadata().map_or(0, |metadata| metadata.len()).min(MAX_FILE_BYTES),
        };
        if findings.volume.is_over() {
            let problem = format!(
                "with this file there are over {MAX_FILES} files or {} MiB, so no more are read; load fewer areas",
                MAX_TOTAL_BYTES >> 20
            );
            findings.error("unreadable", &Source::file(&name), None, problem);
            return None;
        }
        let text = read.and_then(|bytes| words::decode_file(up_to_padding(&bytes)));
        Some(text.map(|text| TextFile::new(&name, text.into(), findings)))
    }

    pub fn from_bytes(name: &str, bytes: &[u8], findings: &mut Findings) -> Option<TextFile> {
        match words::decode_file(bytes) {
            Ok(text) => Some(TextFile::new(name, text.into(), findings)),
            Err(problem) => {
                findings.error("unreadable", &Source::file(name), None, problem);
                None
            }
        }
    }

    pub fn new(name: &str, text: std::sync::Arc<str>, findings: &mut Findings) -> TextFile {
        let file = TextFile { source: Source::file(name), text };
        findings.keep_text(&file);
        file
    }
}

/// Every file below `folder`, in order of name. Hidden files and folders are passed by.
pub fn files_below(folder: &Path, findings: &mut Findings) -> Vec<PathBuf> {
    let mut walk = Walk::default();
    if let Err(error) = walk.folder(folder, 0) {
        let source = Source::file(&folder.to_string_lossy());
        findings.error("unreadable", &source, None, format!("the folder cannot be read: {error}"));
    }
    let mut found = walk.found;
    found.sort();
    found
}

/// A walk through a folder and those within it.
#[derive(Default)]
struct Walk {
    found: Vec<PathBuf>,
    /// Folders count too, since a few links between them can make a great many paths.
    entries: usize,
}

impl Walk {
    fn folder(&mut self, folder: &Path, depth: usize) -> io::Result<()> {
        if depth > MAX_FOLDER_DEPTH {
            return Err(io::Error::other(format!("it is more than {MAX_FOLDER_DEPTH} folders deep")));
        }
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with('.') {
                continue;
            }
            self.entries += 1;
            if self.entries > MAX_FILES {
                return Err(io::Error::other(format!("it holds more than {MAX_FILES} files")));
            }
            let path = entry.path();
            match path.metadata() {
                Ok(metadata) if metadata.is_dir() => self.folder(&path, depth + 1)?,
                // Reading a pipe would wait for ever.
                Ok(metadata) if !metadata.is_file() => {}
                // A broken link is kept, so that reading it says what is wrong.
                _ => self.found.push(path),
            }
        }
        Ok(())
    }
}

/// What is in the folder itself, in order of name.
fn entries_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(Path::new(".").join(folder)) else { return Vec::new() };
    let mut paths: Vec<PathBuf> =
        entries.flatten().take(MAX_FILES).map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    paths
}

/// The files in the folder itself, in order of name.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    entries_in(folder).into_iter().filter(|path| path.is_file()).collect()
}

/// The folders in the folder itself, in order of name. Hidden ones are passed by.
pub fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let is_hidden = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    entries_in(folder).into_iter().filter(|path| path.is_dir() && !is_hidden(path)).collect()
}

/// Finds files whose names may be in another letter case, as those of a game that has been through DOS are.
#[derive(Default)]
pub struct CaseFinder {
    /// What each folder holds, by its name in small letters.
    folders: HashMap<PathBuf, HashMap<OsString, PathBuf>>,
}

impl CaseFinder {
    pub fn find(&mut self, path: &Path) -> Option<PathBuf> {
        if path.exists() {
            return Some(path.to_owned());
        }
        let folder = path.parent()?;
        let by_name = |entry: PathBuf| Some((entry.file_name()?.to_ascii_lowercase(), entry));
        let list = || entries_in(folder).into_iter().filter_map(by_name).collect();
        let entries = self.folders.entry(folder.to_owned()).or_insert_with(list);
        entries.get(&path.file_name()?.to_ascii_lowercase()).cloned()
    }
}

pub fn in_any_case(path: &Path) -> Option<PathBuf> {
    CaseFinder::default().find(path)
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The path without its `folder/..` parts, for showing.
pub fn tidy_path(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        if part == std::path::Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else {
            tidy.push(part);
        }
    }
    tidy
}
