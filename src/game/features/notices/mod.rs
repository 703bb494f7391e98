//! News for a player who is away, which is kept until their next login.

use serde::{Deserialize, Serialize};

use crate::game::core::feature::RecordKind;
use crate::game::core::{Feature, Game, Happening};
use crate::record::{Persistent, Section};
use crate::rules::PlayerName;
use crate::text::Style;
use crate::world::CharId;

/// Beyond this many for one player, the oldest is dropped.
const MOST_KEPT: usize = 20;

pub const FEATURE: Feature =
    Feature { name: "notices", records: &[RecordKind::of::<Notice>()], hears: Some(hear), ..Feature::NONE };

#[derive(Debug)]
struct Notice {
    reader: PlayerName,
    text: String,
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Missed { reader, news } => keep(game, reader, news),
        Happening::Entered(me) => deliver(game, me),
        Happening::Deleted(name) => game.remove_records(|notice: &Notice| notice.reader == *name),
        Happening::Renamed { old, new } => {
            game.change_records(|notice: &Notice| notice.reader == *old, |notice| notice.reader = new.clone());
        }
        _ => {}
    }
}

fn numbers_for(game: &Game, reader: &PlayerName) -> Vec<u64> {
    game.record_numbers(|notice: &Notice| notice.reader == *reader)
}

fn keep(game: &mut Game, reader: &PlayerName, news: &str) {
    let waiting = numbers_for(game, reader);
    if waiting.len() >= MOST_KEPT {
        game.remove_record::<Notice>(waiting[0]);
    }
    let number = game.next_record_number::<Notice>();
    game.put_record(number, Notice { reader: reader.clone(), text: news.into() });
}

fn deliver(game: &mut Game, me: CharId) {
    let Ok(player) = game.player(me) else { return };
    for number in numbers_for(game, &player.name) {
        let news = format!("While you were away: {}", game.records::<Notice>()[&number].text);
        game.tell(me, Style::Notice.on(news));
        game.remove_record::<Notice>(number);
    }
}

/// One piece of news, and whom it is for.
#[derive(Serialize, Deserialize)]
enum SavedNotice {
    V1 { reader: PlayerName, text: String },
}

impl Section for SavedNotice {
    const NAME: &'static str = "notice";
}

impl Persistent for Notice {
    type Saved = SavedNotice;

    fn save(&self) -> SavedNotice {
        SavedNotice::V1 { reader: self.reader.clone(), text: self.text.clone() }
    }

    fn restore(SavedNotice::V1 { reader, text }: SavedNotice) -> Notice {
        Notice { reader, text }
    }
}
