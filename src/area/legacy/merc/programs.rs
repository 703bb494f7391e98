//! MOBprogs, as they are laid out in files.

use std::path::Path;

use super::{Pending, lists};
use crate::area::files::TextFile;
use crate::area::legacy::Dialect;
use crate::area::legacy::cursor::{Cursor, Parsed, expected, vnum};
use crate::area::{Program, ProgramDialect};

/// Reads Merc's programs up to the closing `|`. A file of programs may not name another.
pub fn merc_list(cursor: &mut Cursor, may_name_files: bool) -> Parsed<Vec<Program>> {
    let mut programs = Vec::new();
    loop {
        match cursor.letter("'>' or the closing '|'")? {
            '|' => return Ok(programs),
            '>' => {}
            other => return Err(expected("'>' or the closing '|'", &other.to_string())),
        }
        let on = cursor.token("the trigger")?.to_lowercase().trim_end_matches("_prog").to_owned();
        let text = cursor.string("the trigger's argument")?.trim().to_owned();
        if on == "in_file" && may_name_files {
            programs.extend(from_file(cursor, &text));
        } else {
            let script = cursor.string("the program")?.into();
            programs.push(Program { dialect: ProgramDialect::Merc, on, text, script });
        }
    }
}

fn from_file(cursor: &mut Cursor, name: &str) -> Vec<Program> {
    let path = Path::new(&*cursor.source.file).with_file_name("MOBProgs").join(name);
    if name.contains(['/', '\\']) || !path.is_file() {
        cursor.warn(format!(
            "there is no file '{name}' in the folder MOBProgs beside this one, so its programs are left out"
        ));
        return Vec::new();
    }
    let Some(file) = TextFile::read(&path, cursor.findings) else { return Vec::new() };
    let mut inner = Cursor::over_tokens(&file, Dialect::Merc, cursor.findings);
    match merc_list(&mut inner, false) {
        Ok(programs) => programs,
        Err(message) => {
            inner.fail(message);
            Vec::new()
        }
    }
}

/// Reads `#MOBPROGS`. ROM's holds the programs themselves, and Merc's names files of them.
pub fn section(cursor: &mut Cursor, pending: &mut Pending) {
    if cursor.upcoming().starts_with('#') {
        let scripts = cursor.token_records(|cursor, vnum| Ok((vnum, cursor.string("the program")?.to_owned())));
        pending.scripts.extend(scripts);
        return;
    }
    lists::each_line(cursor, "S", |cursor| {
        cursor.letter("'M'")?;
        let mobile = vnum(cursor.integer("the mobile")?)?;
        let name = cursor.token("the file's name")?;
        for program in from_file(cursor, name) {
            pending.programs.push((cursor.source.clone(), mobile, program));
        }
        Ok(())
    });
}
