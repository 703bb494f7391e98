//! Reads how the browser's page is to look: `page.toml`, and the icon beside it.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::area::data::{DataFolder, ICONS};
use crate::area::native::{Document, Fields};
use crate::area::{Findings, Source, files};
use crate::rules::{Named, named};
use crate::text::{Icon, Theme};

const LARGEST_ICON: usize = 256 << 10;

named! {
    /// What a colour of the page is for. Each is a variable of the style sheet.
    enum Part as "part of the page" { Background, Panel, Raised, Edge, Text, Faint, Accent, Exits, Good, Bad }
}

/// How the browser's page looks. Its icon is the file icon.svg or icon.png beside this one.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PageSpec {
    /// The page's title; by default the setting `name`.
    title: Option<String>,
    /// What the first screen says of the game.
    about: Option<String>,
    /// A colour such as `"#e8b65a"` for each part of the page.
    #[serde(alias = "colors")]
    colours: BTreeMap<Part, String>,
}

pub(super) fn read(data: &DataFolder, findings: &mut Findings) -> Theme {
    let mut theme = Theme { icon: icon(data, findings), ..Theme::default() };
    let Some(file) = data.file("page.toml", findings) else { return theme };
    let Some(entry) = Document::parse(&file, findings).and_then(Document::whole::<PageSpec>) else { return theme };
    let (spec, mut fields) = entry.open("the file", findings);
    theme.title = spec.title.map(|title| fields.text("title", Some(title)));
    theme.about = spec.about.map(|about| fields.text("about", Some(about)));
    for (part, written) in spec.colours {
        if let Some(colour) = colour(part, &written, &mut fields) {
            theme.colours.push((part.name(), colour));
        }
    }
    theme
}

fn colour(part: Part, written: &str, fields: &mut Fields) -> Option<[u8; 3]> {
    let digits = written.trim().strip_prefix('#').unwrap_or("");
    let is_hexadecimal = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    // In the short form, each digit stands for two.
    let digits: String =
        if digits.len() == 3 { digits.chars().flat_map(|digit| [digit; 2]).collect() } else { digits.into() };
    if !is_hexadecimal || digits.len() != 6 {
        fields.invalid(&format!("colours.{part}"), format_args!("'{written}' is no colour; write it like \"#e8b65a\""));
        return None;
    }
    let [_, red, green, blue] = u32::from_str_radix(&digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

fn icon(data: &DataFolder, findings: &mut Findings) -> Option<Icon> {
    let mut found = ICONS.into_iter().filter_map(|name| Some((name, data.own(name)?)));
    let (file_name, path) = found.next()?;
    let problem = match files::read_bytes(&path) {
        _ if found.next().is_some() => "there is an icon.png too, and the page has only one icon; remove either".into(),
        Ok(bytes) if bytes.len() <= LARGEST_ICON => return Some(Icon { file_name, bytes }),
        Ok(_) => format!("the icon is over {} KiB; make it smaller", LARGEST_ICON >> 10),
        Err(problem) => problem,
    };
    findings.error("unreadable", &Source::file(&path.to_string_lossy()), None, problem);
    None
}
