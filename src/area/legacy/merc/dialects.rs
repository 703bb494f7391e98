//! Which code base each file was written for. One world's files may differ, and a small one may show no sign.

use super::header::Header;
use super::sections::{Content, Part, Section};
use crate::area::legacy::dialect::Dialect;
use crate::area::legacy::layout::{self, most_common};
use crate::area::legacy::written::Kind;

/// What one file shows.
struct Signs {
    /// The code base that its records or its header can only be of.
    own: Option<Dialect>,
    /// Whether it has records in Merc's plain layout, in sections that do not say that they are old.
    is_plain: bool,
    has_keyed_header: bool,
}

fn of_records(sections: &[Section], kind: Kind) -> Option<Dialect> {
    let of_section = |section: &Section| match (&section.content, section.part) {
        (Content::Records { records, is_keyed: false }, Part::Records(own))
            if own == kind && !section.name.ends_with("OLD") =>
        {
            layout::dialect_of(kind, records, Dialect::Merc)
        }
        _ => None,
    };
    sections.iter().filter_map(of_section).max()
}

impl Signs {
    fn of(sections: &[Section], text: &str) -> Signs {
        let has = |names: &[&str]| sections.iter().any(|section| names.contains(&section.name.as_str()));
        let headers = sections.iter().filter(|section| matches!(section.part, Part::Header | Part::KeyedHeader));
        let by_header = headers.filter_map(|section| Header::read(section).dialect).next();
        let by_sections = if has(&["FUSSAREA", "AFKAREA"]) {
            Some(if text.contains("\nVIPFlags") || text.contains("\nSpecfun2") { Dialect::Swr } else { Dialect::Smaug })
        } else if has(&["AUTHOR", "RANGES", "REPAIRS"]) || (has(&["VERSION"]) && has(&["RESETMSG", "ECONOMY", "FLAGS"]))
        {
            Some(Dialect::Smaug)
        } else {
            None
        };
        let records = [Kind::Mobile, Kind::Object].map(|kind| of_records(sections, kind));
        let by_records = records.into_iter().flatten().find(|&dialect| dialect != Dialect::Merc);
        let own = match (by_header, by_records) {
            (Some(Dialect::Dawn), _) => by_header,
            (Some(Dialect::Rom), Some(Dialect::EarlyRom)) => by_header,
            _ => by_records.or(by_sections).or(by_header),
        };
        Signs { own, is_plain: records.contains(&Some(Dialect::Merc)), has_keyed_header: has(&["AREADATA"]) }
    }
}

/// The dialect of each file, given its sections and its text.
pub fn of_files<'a>(files: impl Iterator<Item = (&'a [Section<'a>], &'a str)>) -> Vec<Dialect> {
    let signs: Vec<Signs> = files.map(|(sections, text)| Signs::of(sections, text)).collect();
    let shown = |signs: &Signs| signs.own.or(signs.is_plain.then_some(Dialect::Merc));
    let usual = most_common(signs.iter().filter_map(shown));
    // A simple mobile of SMAUG's, or one of Envy's with no race, looks just like one of Merc's.
    let takes_plain =
        usual.filter(|usual| usual.is_smaug() || matches!(usual, Dialect::Envy | Dialect::Dystopia | Dialect::Ack));
    let is_swr = signs.iter().any(|signs| signs.own == Some(Dialect::Swr));
    let of_file = |signs: &Signs| {
        let dialect = match signs.own {
            Some(own) => own,
            None if signs.is_plain => takes_plain.unwrap_or(Dialect::Merc),
            None => usual.unwrap_or(if signs.has_keyed_header { Dialect::Rom } else { Dialect::Merc }),
        };
        if is_swr && dialect == Dialect::Smaug { Dialect::Swr } else { dialect }
    };
    signs.iter().map(of_file).collect()
}
