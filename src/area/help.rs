//! Help pages: a first line of `# keyword, keyword`, then plain text.

use super::Findings;
use super::files::TextFile;
use crate::text::Markup;

/// One page of help.
#[derive(Debug, Clone)]
pub struct HelpEntry {
    /// In lower case. The first is the title.
    pub keywords: Vec<String>,
    pub text: Markup,
    pub staff_only: bool,
    /// It came with an imported world, and so describes that world's own server.
    pub imported: bool,
}

pub(super) fn read(file: &TextFile, findings: &mut Findings) -> Option<HelpEntry> {
    let text = file.text.trim_start();
    let (heading, body) = text.split_once('\n').unwrap_or((text, ""));
    let listed = heading.strip_prefix('#').unwrap_or("");
    let keywords: Vec<String> =
        listed.split(',').map(|word| word.trim().to_lowercase()).filter(|word| !word.is_empty()).collect();
    if keywords.is_empty() {
        findings.error("syntax", &file.source, None, "a help page starts with its keywords, as in '# get, take'");
        return None;
    }
    Some(HelpEntry { keywords, text: Markup::new(body), staff_only: false, imported: false })
}
