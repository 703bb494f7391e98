//! What mobiles answer to `ask`.

use crate::area::Topic;
use crate::game::core::pointing::{Likelihood, Offers, Subject, person_handle};
use crate::game::core::{Game, Outcome, Scene};
use crate::text::page::Action;
use crate::text::{Style, words};
use crate::world::{CharId, World};

/// A word of a question that starts a keyword counts if it is this long.
const SHORTEST_START: usize = 4;
/// The most topics that are named when a mobile says what it knows of.
const MOST_LISTED: usize = 12;
/// Words that say nothing of what is asked about.
const FILLERS: [&str; 6] = ["about", "the", "a", "an", "of", "your"];

fn topics_of(world: &World, id: CharId) -> &[Topic] {
    world[id].mobile().map_or(&[], |mobile| &mobile.proto.topics)
}

pub fn has_any(world: &World, id: CharId) -> bool {
    !topics_of(world, id).is_empty()
}

/// How well the words of a question fit a topic. Its name counts for more than its other keywords.
fn fit(topic: &Topic, question: &[&str]) -> usize {
    let means = |word: &str, keyword: &str| {
        word.trim_end_matches('s') == keyword.trim_end_matches('s')
            || (word.len() >= SHORTEST_START && keyword.starts_with(word))
    };
    let asked =
        topic.keywords.split(' ').enumerate().filter(|(_, keyword)| question.iter().any(|word| means(word, keyword)));
    asked.map(|(index, _)| if index == 0 { 3 } else { 2 }).sum()
}

pub fn answer(game: &mut Game, me: CharId, mobile: CharId, question: &str) -> Outcome {
    let name = game.world[mobile].name();
    if game.world[mobile].fighting.is_some() {
        refuse!("{name} is busy fighting.");
    }
    if !game.world[mobile].is_awake() {
        refuse!("{name} is asleep.");
    }
    let question = question.to_lowercase();
    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '-';
    let asked: Vec<&str> = question.split(is_gap).filter(|word| word.len() > 1 && !FILLERS.contains(word)).collect();
    // Of equals, the first that was written wins.
    let fitting = topics_of(&game.world, mobile).iter().rev().filter(|topic| fit(topic, &asked) > 0);
    match fitting.max_by_key(|topic| fit(topic, &asked)).cloned() {
        Some(topic) => Scene::of(mobile).text(&topic.says).style(Style::Speech).tell(game, me, "$n says, '$t'"),
        None => {
            Scene::of(mobile).tell(game, me, "$n knows nothing of that.");
            suggest(game, me, mobile);
        }
    }
    Ok(())
}

fn names_of_topics(world: &World, mobile: CharId) -> impl Iterator<Item = &str> {
    topics_of(world, mobile).iter().take(MOST_LISTED).filter_map(|topic| topic.keywords.split(' ').next())
}

pub(super) fn offer(game: &Game, _: CharId, subject: Subject, offers: &mut Offers) {
    let Some(mobile) = subject.mobile(&game.world) else { return };
    for name in names_of_topics(&game.world, mobile) {
        let command = format!("ask {} about {name}", person_handle(mobile));
        offers.add(Likelihood::Rare, || Action::new(format!("Ask about {name}"), command));
    }
}

/// Tells the player what the mobile can be asked about, if anything.
pub fn suggest(game: &mut Game, me: CharId, mobile: CharId) {
    let names: Vec<&str> = names_of_topics(&game.world, mobile).collect();
    if names.is_empty() {
        return;
    }
    let keyword = game.world[mobile].keywords().split(' ').next().unwrap_or("").to_lowercase();
    let how = format!("You could 'ask {keyword} about' {}.", words::alternatives(names));
    game.tell(me, Style::Faint.on(how));
}
