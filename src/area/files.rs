//! Reading the files that people write.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Findings, Source};
use crate::text::words;

const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_TOTAL_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 100_000;
const MAX_FOLDER_DEPTH: usize = 8;

/// The decoded text of a file, with its name.
pub struct TextFile {
    pub source: Source,
    pub text: std::sync::Arc<str>,
}

/// How much one load has read. An index can name the same file again and again, so the total has a bound too.
#[derive(Debug, Default)]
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

impl TextFile {
    pub fn read(path: &Path, findings: &mut Findings) -> Option<TextFile> {
        // The file that went past the bound has been reported.
        if findings.volume.is_over() {
            return None;
        }
        let name = path.to_string_lossy();
        let read = read_bytes(path);
        findings.volume.files += 1;
        findings.volume.bytes += match &read {
            Ok(bytes) => bytes.len() as u64,
            Err(_) => path.metadata().map_or(0, |metadata| metadata.len()).min(MAX_FILE_BYTES),
        };
        let problem = match read {
            _ if findings.volume.is_over() => format!(
                "with this file there are over {MAX_FILES} files or {} MiB, so no more are read; load fewer areas",
                MAX_TOTAL_BYTES >> 20
            ),
            Ok(bytes) => return TextFile::from_bytes(&name, &bytes, findings),
            Err(problem) => problem,
        };
        findings.error("unreadable", &Source::file(&name), None, problem);
        None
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

/// The files in the folder itself, in order of name.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    paths.sort();
    paths
}

/// The files that an index names, up to its `$`.
pub fn listed_in(index: &Path, findings: &mut Findings) -> Vec<PathBuf> {
    let text = TextFile::read(index, findings).map(|index| index.text).unwrap_or_default();
    let names = text.lines().filter(|line| !line.starts_with('*')).flat_map(str::split_whitespace);
    // One more than the bound is enough for reading them to report it.
    names.take_while(|name| !name.starts_with('$')).take(MAX_FILES + 1).map(|name| index.with_file_name(name)).collect()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
