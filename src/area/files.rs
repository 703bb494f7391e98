//! Reading the files that people write.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Findings, Source};
use crate::text::words;

const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_FOLDER_DEPTH: usize = 8;

/// The decoded text of a file, with its name.
pub struct TextFile {
    pub source: Source,
    pub text: std::sync::Arc<str>,
}

impl TextFile {
    pub fn read(path: &Path, findings: &mut Findings) -> Option<TextFile> {
        let name = path.to_string_lossy();
        let mut bytes = Vec::new();
        let read = fs::File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        let problem = match read {
            Ok(length) if length as u64 <= MAX_FILE_BYTES => return TextFile::from_bytes(&name, &bytes, findings),
            Ok(_) => format!("the file is over {} MiB; split it", MAX_FILE_BYTES >> 20),
            Err(error) => format!("the file cannot be read: {error}"),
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
    fn walk(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with('.') {
                continue;
            }
            let path = entry.path();
            if !path.is_dir() {
                found.push(path);
            } else if depth < MAX_FOLDER_DEPTH {
                walk(&path, depth + 1, found)?;
            } else {
                return Err(io::Error::other(format!("it is more than {MAX_FOLDER_DEPTH} folders deep")));
            }
        }
        Ok(())
    }
    let mut found = Vec::new();
    if let Err(error) = walk(folder, 0, &mut found) {
        let source = Source::file(&folder.to_string_lossy());
        findings.error("unreadable", &source, None, format!("the folder cannot be read: {error}"));
    }
    found.sort();
    found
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
    names.take_while(|name| !name.starts_with('$')).map(|name| index.with_file_name(name)).collect()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
