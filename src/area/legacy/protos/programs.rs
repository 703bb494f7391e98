//! The programs of Merc, ROM and SMAUG, and the scripts of tbaMUD, as we keep them.

use std::path::{Path, PathBuf};

use crate::area::files::TextFile;
use crate::area::legacy::colour::{self, Colours};
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::{self, Cursor, expected};
use crate::area::legacy::written::Block;
use crate::area::{Program, ProgramDialect};

/// The folders that hold files of programs, from an area's own.
const FOLDERS: [&str; 3] = ["MOBProgs", "mobprogs", "../mudprogs"];

/// A script without the colour codes that would not be understood when it runs. Those of `kept` are.
pub fn script(text: &str, kept: Colours, reader: &Reader) -> String {
    let others = reader.own_colours() - kept;
    if others.is_empty() {
        return text.into();
    }
    text.split('\n').map(|line| without_colours(line, others)).collect::<Vec<_>>().join("\n")
}

fn without_colours(line: &str, colours: Colours) -> String {
    // In a condition these marks are operators.
    let is_a_condition =
        ["if ", "or ", "and ", "elseif ", "while ", "eval "].iter().any(|word| line.trim_start().starts_with(word));
    if is_a_condition { line.into() } else { colour::to_markup(line, colours).plain().replace('\n', " ") }
}

/// A program in Merc's manner, which is written where its owner is.
pub fn program(on: &str, argument: &str, text: &str, reader: &Reader) -> Program {
    let dialect = if reader.dialect.is_smaug() { ProgramDialect::Smaug } else { ProgramDialect::Merc };
    let on = on.to_lowercase().trim_end_matches("_prog").to_owned();
    let is_an_echo = |line: &str| {
        let word = line.split_whitespace().next().unwrap_or("").to_lowercase();
        ["mpe", "mpas", "mea", "mer"].iter().any(|start| word.starts_with(start))
    };
    let colours = reader.own_colours();
    let translate = |line: &str| match line {
        _ if colours.is_empty() => line.to_owned(),
        // An echo is shown as our markup. What a mobile says has no colours.
        _ if is_an_echo(line) => colour::to_markup(line, colours).source().replace('\n', " "),
        _ => without_colours(line, colours),
    };
    Program {
        dialect,
        on,
        text: argument.trim().into(),
        script: text.split('\n').map(translate).collect::<Vec<_>>().join("\n"),
    }
}

/// A name with a folder in it is never found, so that an area cannot have files read from elsewhere.
fn find_file(name: &str, area: &Path) -> Option<PathBuf> {
    if name.contains(['/', '\\']) {
        return None;
    }
    FOLDERS.iter().map(|folder| area.with_file_name(folder).join(name)).find(|path| path.is_file())
}

/// Reads a file of programs. It may not name another.
pub fn from_file(name: &str, reader: &mut Reader) -> Vec<Program> {
    let area = Path::new(&*reader.source.file);
    let Some(path) = find_file(name, area) else {
        reader.warn(format!(
            "there is no file '{name}' in the folder MOBProgs beside this one, so its programs are left out"
        ));
        return Vec::new();
    };
    let Some(file) = TextFile::read(&path, reader.findings) else { return Vec::new() };
    let mut cursor = Cursor::new(&file.text);
    let mut programs = Vec::new();
    let fault = loop {
        match scan::program(&mut cursor) {
            Ok(Some(Block::Program { on, argument, script })) => programs.push(program(on, argument, script, reader)),
            Ok(_) if cursor.peek_line().starts_with('|') => return programs,
            Ok(_) => {
                let line = cursor.next_line();
                break cursor.fault(expected("'>' and a program, or the closing '|'", line));
            }
            Err(fault) => break fault,
        }
    };
    let owner = std::mem::replace(&mut reader.source, file.source.clone());
    let vnum = reader.vnum.take();
    reader.leave_out("program", fault);
    reader.source = owner;
    reader.vnum = vnum;
    programs
}
