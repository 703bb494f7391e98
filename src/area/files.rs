//! Reading the files that people write.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Findings, Source};
use crate::text::words;

const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_FOLDER_DEPTH: usize = 8;

pub struct TextFile {
    pub source: Source,
    pub text: std::sync::Arc<str>,
}

impl TextFile {
    pub fn read(path: &Path, findings: &mut Findings) -> Option<TextFile> {
        let name = path.to_string_lossy();
        let mut bytes = Vec::new();
        let problem = match fs::File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        {
            Ok(length) if length as u64 <= MAX_FILE_BYTES => return TextFile::from_bytes(&name, &bytes, findings),
            Ok(_) => format!("the file is over {} MiB; split it", MAX_FILE_BYTES >> 20),
            Err(error) => format!("the file cannot be read: {error}"),
        };
        findings.error("unreadable", &Source::file(&name), None, problem);
        None
    }

    pub fn from_bytes(name: &str, bytes: &[u8], findings: &mut Findings) -> Option<TextFile> {
        let source = Source::file(name);
        let text = words::decode_file(bytes).map_err(|problem| findings.error("unreadable", &source, None, problem));
        Some(TextFile::new(name, text.ok()?.into(), findings))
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
            match entry.path() {
                _ if entry.file_name().to_string_lossy().starts_with('.') => {}
                path if !path.is_dir() => found.push(path),
                path if depth < MAX_FOLDER_DEPTH => walk(&path, depth + 1, found)?,
                _ => return Err(io::Error::other(format!("it is more than {MAX_FOLDER_DEPTH} folders deep"))),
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

/// In order of name, and not those in folders below.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
        .collect();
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
