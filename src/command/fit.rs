//! How well typed words fit a name. An exact name beats a partial one wherever a thing is chosen.

use std::cmp::Reverse;

use super::pick::MOST_WORDS;
use super::{Pick, Which};
use crate::text::words::starts_with;

const ARTICLES: [&str; 4] = ["a", "an", "the", "some"];

/// From the worst fit to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Some word is only the start of a keyword, as `bow` is of `bowyer`.
    Start,
    /// Some word is only in the name that is shown, or is the singular of a keyword.
    Word,
    Keyword,
    /// Each word is a keyword and is in the name too, as `bread` is for a loaf of bread but not for a waybread.
    KeywordInName,
    /// The words are the name, with or without its article.
    WholeName,
}

fn fit_of_word(typed: &str, keywords: &str, name: &str) -> Option<Fit> {
    let endings = keywords.split(' ').filter(|keyword| starts_with(keyword, typed));
    let shortest_ending =
        endings.map(|keyword| keyword.get(typed.len()..).unwrap_or(keyword)).min_by_key(|rest| rest.len());
    let is_in_name = name.split([' ', '-']).any(|word| word.eq_ignore_ascii_case(typed));
    match shortest_ending {
        Some("") if is_in_name => Some(Fit::KeywordInName),
        Some("") => Some(Fit::Keyword),
        Some("s") => Some(Fit::Word),
        // Words such as "of" are in too many names to mean anything.
        _ if is_in_name && typed.len() > 2 => Some(Fit::Word),
        Some(_) => Some(Fit::Start),
        None => None,
    }
}

impl Pick<'_> {
    /// Each word typed must start one of the keywords, or be a word of the name that the player was shown.
    pub fn fit(&self, keywords: &str, name: &str) -> Option<Fit> {
        if self.words.len() > MOST_WORDS {
            return None;
        }
        let mut worst = Fit::KeywordInName;
        for typed in &self.words {
            worst = worst.min(fit_of_word(typed, keywords, name)?);
        }
        Some(if self.is_whole_name(name) { Fit::WholeName } else { worst })
    }

    pub fn matches(&self, keywords: &str, name: &str) -> bool {
        self.fit(keywords, name).is_some()
    }

    fn is_whole_name(&self, name: &str) -> bool {
        let is_just = |name: &str| {
            let mut words = name.split(' ');
            let all_agree =
                self.words.iter().all(|typed| words.next().is_some_and(|word| word.eq_ignore_ascii_case(typed)));
            all_agree && words.next().is_none()
        };
        let is_article = |word: &str| ARTICLES.iter().any(|article| article.eq_ignore_ascii_case(word));
        is_just(name) || name.split_once(' ').is_some_and(|(first, rest)| is_article(first) && is_just(rest))
    }

    /// Those that are meant. Better fits come first, and equal ones keep their order.
    pub fn choose_best<T>(&self, among: impl Iterator<Item = T>, fit: impl Fn(&T) -> Option<Fit>) -> Vec<T> {
        let mut fitting: Vec<(Fit, T)> = among.filter_map(|each| Some((fit(&each)?, each))).collect();
        // `drop all.key` spares a keystone, unless there is no key.
        let wants_several = !matches!(self.which, Which::Nth(_));
        if wants_several && fitting.iter().any(|&(fit, _)| fit > Fit::Start) {
            fitting.retain(|&(fit, _)| fit > Fit::Start);
        }
        if self.which != Which::All {
            fitting.sort_by_key(|&(fit, _)| Reverse(fit));
        }
        self.choose(fitting.into_iter().map(|(_, each)| each))
    }
}
