//! These folders are built into the binary, so a change to them is a reason to rebuild.

fn main() {
    for folder in ["areas", "data", "help", "web/public", "src/cli/templates/blank"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
