//! The HUD: eight slots, each a key for one spell, move or ability.

use crate::game::core::{Game, Outcome, gates};
use crate::game::engine::magic::{self, commands};
use crate::rules::{Position, Span};
use crate::text::update::{Slot, SlotState};
use crate::text::{Style, Table};
use crate::world::{CharId, World};

/// The name of the power that each key is bound to.
#[derive(Debug, Default)]
pub(super) struct Keys(pub [Option<String>; 8]);

pub fn slots(world: &World, me: CharId) -> Vec<Slot> {
    let slot = |(name, key): (&Option<String>, u8)| {
        let Some(power) = name.as_ref().and_then(|name| magic::known(world, me).find(|power| power.name == *name))
        else {
            return Slot {
                key,
                name: name.clone(),
                state: if name.is_some() { SlotState::Lost } else { SlotState::Empty },
                ..Slot::default()
            };
        };
        let wait = magic::time_to_ready(world, me, power);
        let state = match magic::must_afford(world, me, power) {
            _ if wait > Span(0) => SlotState::Cooling,
            Err(_) => SlotState::Unaffordable,
            Ok(()) => SlotState::Ready,
        };
        let (mana, moves, cooldown) = (Some(power.mana), power.moves, power.cooldown);
        Slot {
            key,
            name: name.clone(),
            symbol: Some(power.symbol()),
            mana,
            moves,
            cooldown,
            ready_in: wait.whole_seconds(),
            state,
        }
    };
    world[me].player().into_iter().flat_map(|player| player.data.get::<Keys>().0.iter().zip(1..)).map(slot).collect()
}

fn price(slot: &Slot) -> String {
    match (slot.mana, slot.moves) {
        (None, _) => String::new(),
        (Some(0), 0) => "free".into(),
        (Some(0), moves) => format!("{moves}mv"),
        (Some(mana), _) => mana.to_string(),
    }
}

/// For the prompt: `1^6` costs 6 mana, `2>free`, `3~(4s)` is cooling, `4+!8` cannot be paid for, and `5-` is empty.
pub fn one_line(world: &World, me: CharId) -> String {
    let cell = |slot: &Slot| {
        let state = match slot.state {
            SlotState::Empty => "-".into(),
            SlotState::Lost => "?".into(),
            SlotState::Cooling => format!("({}s)", slot.ready_in),
            SlotState::Unaffordable => format!("!{}", price(slot)),
            SlotState::Ready => price(slot),
        };
        format!("{}{}{state}", slot.key, String::from_iter(slot.symbol))
    };
    if world[me].wants(crate::world::Switch::Screenreader) {
        let waiting = slots(world, me).into_iter().filter(|slot| slot.state == SlotState::Cooling);
        return crate::text::words::list(
            waiting.filter_map(|slot| Some(format!("{} in {}", slot.name?, slot.ready_in))),
        );
    }
    slots(world, me).iter().map(cell).collect::<Vec<_>>().join(" ")
}

pub fn show(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let (mut table, vitals) = (Table::new(&["Key", "Sign", "Ability", "Cost", "Ready"]), game.world[me].vitals);
    for slot in slots(&game.world, me) {
        let (style, state) = match slot.state {
            SlotState::Empty => (Style::Faint, String::new()),
            SlotState::Lost => (Style::Faint, "not yours just now".into()),
            SlotState::Cooling => (Style::Notice, format!("in {}", Span::seconds(slot.ready_in as u32))),
            SlotState::Unaffordable if slot.mana.is_some_and(|mana| i32::from(mana) > vitals.mana) => {
                (Style::Bad, "too little mana".into())
            }
            SlotState::Unaffordable if i32::from(slot.moves) > vitals.moves => (Style::Bad, "too few moves".into()),
            SlotState::Unaffordable => (Style::Bad, "not in this place".into()),
            SlotState::Ready => (Style::Plain, "now".into()),
        };
        let cost = format!("{:>4}", price(&slot));
        table.row(
            [
                format!("{:>3}", slot.key),
                String::from_iter(slot.symbol),
                slot.name.unwrap_or("(empty)".into()),
                cost,
                state,
            ]
            .map(|cell| style.on(cell)),
        );
    }
    game.tell(me, table);
    game.reply(
        me,
        Style::Faint.on("Type a key to use it. 'bind KEY ABILITY' fills one; 'prompt hud' keeps it in view."),
    )
}

fn slot(game: &mut Game, me: CharId, key: u64) -> Outcome<&mut Option<String>> {
    game.data_mut::<Keys>(me)?
        .0
        .get_mut((key as usize).wrapping_sub(1))
        .ok_or("The slots are 1 to 8. 'hud' shows them.".into())
}

pub fn bind(game: &mut Game, me: CharId, (key, typed): (u64, &str)) -> Outcome {
    slot(game, me, key)?;
    let (power, _) = commands::find(game, me, typed)?;
    commands::must_know(game, me, &power)?;
    *slot(game, me, key)? = Some(power.name.clone());
    game.reply(me, format!("Slot {key} is now {}. Type '{key}', or '{key} TARGET'.", power.name))
}

pub fn unbind(game: &mut Game, me: CharId, key: u64) -> Outcome {
    let name = slot(game, me, key)?.take().ok_or_else(|| format!("Slot {key} is empty already."))?;
    game.reply(me, format!("Slot {key} is empty. It was {name}."))
}

/// A line that starts with a number.
pub fn press(game: &mut Game, me: CharId, digits: &str, target: &str) -> Outcome {
    let key = digits.parse().unwrap_or(0);
    let name =
        slot(game, me, key)?.clone().ok_or_else(|| format!("Slot {key} is empty. 'bind {key} NAME' fills it."))?;
    gates::require_position(game, me, Position::Fighting)?;
    commands::perform(game, me, &name, Some(target).filter(|target| !target.is_empty()))
}
