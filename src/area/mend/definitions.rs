//! Finding the table in which a prototype is defined, and the prototype that a finding is about.

use crate::area::outline::{Node, Outline};
use crate::area::{Atlas, Finding, Series, mentions};
use crate::rules::{Named, Vnum};

/// The prototypes that a text defines, each with its table.
pub fn in_text<'a>(outline: &'a Outline) -> impl Iterator<Item = (Series, Vnum, Node<'a>)> {
    Series::ALL.iter().flat_map(move |&series| {
        outline.tables(series.name()).filter_map(move |table| {
            let vnum = mentions::vnum_of(table.get("vnum")?)?;
            Some((series, vnum, table))
        })
    })
}

/// The prototype in whose table a finding lies. A vnum alone does not say, since each series has its own.
pub fn holding(atlas: &Atlas, finding: &Finding) -> Option<(Series, Vnum)> {
    let vnum = finding.vnum?;
    let is_about = |&series: &Series| atlas.source_of(series, vnum).is_some_and(|at| finding.is_about(at, vnum));
    let series = Series::ALL.iter().copied().find(is_about)?;
    Some((series, vnum))
}
