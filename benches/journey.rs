//! A bot of each class plays the built-in world from level 1 to 30, and finishes every quest. It prints what that took.

#[path = "../tests/bot/mod.rs"]
mod bot;

use bot::guide::Guide;
use bot::{BAND_TOPS, Bot};

fn main() {
    let guide = Guide::read();
    let chosen = std::env::var("CLASS").unwrap_or_default();
    println!("| class | levels | hours | kills | deaths | gold earned | gold spent |\n|---|---|---|---|---|---|---|");
    for class in
        ["warrior", "thief", "cleric", "mage"].into_iter().filter(|class| chosen.is_empty() || chosen.contains(class))
    {
        let mut bot = Bot::new(&guide, class, 1);
        bot.play_to(30);
        assert_eq!((bot.finished.len(), bot.game.audit()), (guide.quests.len(), Ok(())));
        for (index, band) in bot.bands.iter().enumerate() {
            let (lowest, hours) =
                (index.checked_sub(1).map_or(1, |below| BAND_TOPS[below] + 1), band.pulses as f64 / 36_000.0);
            println!(
                "| {class} | {lowest}-{} | {hours:.1} | {} | {} | {} | {} |",
                BAND_TOPS[index], band.kills, band.deaths, band.earned, band.spent
            );
        }
        let minutes = bot.second_level_at.unwrap_or(0) as f64 / 600.0;
        println!(
            "{class}: level 2 in {minutes:.0} minutes; level 30 and {} quests in {:.1} hours",
            bot.finished.len(),
            bot.now as f64 / 36_000.0
        );
    }
}
