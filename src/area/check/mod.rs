//! Checks that need the whole atlas.

mod inert;
mod references;

use super::{Atlas, Findings};

pub fn run(atlas: &Atlas, findings: &mut Findings) {
    references::check(atlas, findings);
    inert::check(atlas, findings);
}
