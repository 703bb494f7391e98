//! Times `mudlark lsp` as an editor sees it, in the largest area of a world.

#[path = "../tests/program/editor.rs"]
mod editor;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use editor::Editor;
use serde_json::json;

const TRIES: usize = 40;

fn main() {
    let named = std::env::var("WORLD").ok().filter(|world| !world.is_empty());
    let folder = named.map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("areas"), PathBuf::from);
    let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let texts = files.map(|file| (fs::read_to_string(folder.join(&file)).unwrap(), file));
    let is_an_area = |text: &str| ["[[room]]", "[[mobile]]", "[[object]]"].iter().all(|heading| text.contains(heading));
    let (text, file) = texts.filter(|(text, _)| is_an_area(text)).max_by_key(|(text, _)| text.len()).unwrap();
    println!("{file}, of {} lines\n\n| what | median ms | most ms |\n|---|---|---|", text.lines().count());

    let mut editor = Editor::start(&folder);
    time("opening it", 1, |_| editor.write(&file, &text));
    // Each new line moves every finding of the file.
    time("an edit, to its findings", TRIES, |round| editor.write(&file, &("\n".repeat(round + 1) + &text)));
    let requests = [
        ("completion of a vnum", "completion", "\nroom = "),
        ("hover on an object", "hover", "\n[[object]"),
        ("hover on a mobile", "hover", "\n[[mobile]"),
        ("code actions", "codeAction", "\nlevel = "),
        ("references", "references", "\nroom = "),
    ];
    for (what, method, mark) in requests {
        let more = json!({ "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 } });
        time(what, TRIES, |_| assert!(!editor.ask_at(method, &file, mark, more.clone()).unwrap().is_null()));
    }
    assert!(editor.shown.is_empty() && editor.diagnostics.contains_key(&editor.uri(&file)));
    assert!(editor.quit());
}

fn time(what: &str, tries: usize, mut work: impl FnMut(usize)) {
    let mut times = Vec::new();
    for round in 0..tries {
        let start = Instant::now();
        work(round);
        times.push(start.elapsed().as_millis());
    }
    times.sort_unstable();
    println!("| {what} | {} | {} |", times[tries / 2], times[tries - 1]);
}
