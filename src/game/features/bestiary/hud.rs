//! The HUD: eight slots, each a key for one spell, move or ability.

use crate::game::core::{Game, Outcome, gates};
use crate::game::engine::magic::{self, commands};
use crate::rules::{Named, Position, Span};
use crate::text::update::{Slot, SlotState};
use crate::text::{Lexicon, Style, Table, words};
use crate::world::{CharId, Character, Switch, World};

/// The name of the power that each key is bound to.
#[derive(Debug, Default)]
pub(super) struct Keys(pub [Option<String>; 8]);

impl Keys {
    /// The key that the power is on, or else the lowest that is not bound.
    fn key_for(&self, name: &str) -> Option<u64> {
        let own = self.0.iter().position(|bound| bound.as_deref() == Some(name));
        let index = own.or_else(|| self.0.iter().position(Option::is_none))?;
        Some(index as u64 + 1)
    }
}

/// The player's slots as they stand now. A mobile has none.
pub(super) fn slots(world: &World, me: CharId) -> Vec<Slot> {
    let Some(player) = world[me].player() else { return Vec::new() };
    let Keys(bindings) = player.data.get();
    bindings.iter().zip(1..).map(|(binding, key)| slot(world, me, key, binding.as_deref())).collect()
}

fn slot(world: &World, me: CharId, key: u8, binding: Option<&str>) -> Slot {
    let Some(name) = binding else {
        return Slot { key, state: SlotState::Empty, ..Slot::default() };
    };
    let Some(power) = magic::known(world, me).find(|power| power.name == name) else {
        return Slot { key, name: Some(name.into()), state: SlotState::Lost, ..Slot::default() };
    };
    let wait = magic::time_to_ready(world, me, power);
    let state = if wait > Span(0) {
        SlotState::Cooling
    } else if magic::must_be_usable(world, me, power).is_err() {
        SlotState::Unaffordable
    } else {
        SlotState::Ready
    };
    Slot {
        key,
        name: Some(name.into()),
        symbol: Some(power.symbol(world.rules())),
        icon: Some(magic::describe::icon(power)),
        aim: Some(power.aim.name()),
        mana: Some(magic::mana_cost(world, me, power) as u16),
        moves: power.moves,
        cooldown: power.cooldown,
        ready_in: wait.whole_seconds(),
        state,
    }
}

/// The cost in mana, or else in moves. It is empty if the slot has no power.
fn short_cost(names: &Lexicon, slot: &Slot) -> String {
    let Some(mana) = slot.mana else { return String::new() };
    if mana > 0 {
        mana.to_string()
    } else if slot.moves > 0 {
        format!("{}{}", slot.moves, names.mv)
    } else {
        "free".into()
    }
}

fn symbol(slot: &Slot) -> String {
    slot.symbol.map(String::from).unwrap_or_default()
}

/// The HUD as the prompt shows it. A screen reader is given only the slots that are cooling.
pub fn for_prompt(world: &World, me: CharId) -> String {
    let slots = slots(world, me);
    if world[me].wants(Switch::Screenreader) {
        return spoken_cooldowns(&slots);
    }
    let cells: Vec<String> = slots.iter().map(|slot| prompt_cell(world.words(), slot)).collect();
    cells.join(" ")
}

/// One slot in the prompt: `1^6` costs 6 mana, `2>free` costs nothing, `3~(4s)` is cooling, `4+!8` cannot be paid for,
/// and `5-` is empty.
fn prompt_cell(names: &Lexicon, slot: &Slot) -> String {
    let state = match slot.state {
        SlotState::Empty => "-".into(),
        SlotState::Lost => "?".into(),
        SlotState::Cooling => format!("({}s)", slot.ready_in),
        SlotState::Unaffordable => format!("!{}", short_cost(names, slot)),
        SlotState::Ready => short_cost(names, slot),
    };
    format!("{}{}{state}", slot.key, symbol(slot))
}

fn spoken_cooldowns(slots: &[Slot]) -> String {
    let mut parts = Vec::new();
    for slot in slots {
        if slot.state == SlotState::Cooling
            && let Some(name) = &slot.name
        {
            parts.push(format!("{name} in {}", slot.ready_in));
        }
    }
    words::list(parts)
}

/// `hud`: shows the slots as a table.
pub fn show(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let mut table = Table::new(&["Key", "Sign", "Ability", "Cost", "Ready"]);
    for slot in slots(&game.world, me) {
        let (style, readiness) = match slot.state {
            SlotState::Empty => (Style::Faint, String::new()),
            SlotState::Lost => (Style::Faint, "not yours just now".into()),
            SlotState::Cooling => (Style::Notice, format!("in {}", Span::seconds(slot.ready_in as u32))),
            SlotState::Unaffordable => (Style::Bad, game.world.words().fill(why_unaffordable(&slot, &game.world[me]))),
            SlotState::Ready => (Style::Plain, "now".into()),
        };
        let cells = [
            format!("{:>3}", slot.key),
            symbol(&slot),
            slot.name.as_deref().unwrap_or("(empty)").into(),
            format!("{:>4}", short_cost(game.world.words(), &slot)),
            readiness,
        ];
        table.row(cells.map(|cell| style.on(cell)));
    }
    game.tell(me, table);
    let footer = Style::Faint.on("Type a key to use it. 'bind KEY ABILITY' fills one; 'prompt hud' keeps it in view.");
    game.reply(me, footer)
}

fn why_unaffordable(slot: &Slot, character: &Character) -> &'static str {
    if slot.mana.is_some_and(|mana| i32::from(mana) > character.vitals.mana) {
        "too little {mana}"
    } else if i32::from(slot.moves) > character.vitals.moves {
        "too few {moves}"
    } else {
        "not in this place"
    }
}

/// The name of the power that a key is bound to. Keys count from 1.
fn binding_mut(game: &mut Game, me: CharId, key: u64) -> Outcome<&mut Option<String>> {
    let Keys(bindings) = game.data_mut(me)?;
    if !(1..=bindings.len() as u64).contains(&key) {
        refuse!("The slots are 1 to 8. 'hud' shows them.");
    }
    Ok(&mut bindings[key as usize - 1])
}

/// `bind`: with no key, it takes the one that the power has already, or else the first that is free.
pub fn bind(game: &mut Game, me: CharId, (key, typed): (Option<u64>, &str)) -> Outcome {
    // A bad key is refused before a bad power.
    binding_mut(game, me, key.unwrap_or(1))?;
    let (power, _) = commands::find(game, me, typed)?;
    commands::must_know(game, me, &power)?;
    if power.is_passive() {
        refuse!("{} works by itself, and needs no key.", power.name);
    }
    let Some(key) = key.or(game.data::<Keys>(me)?.key_for(&power.name)) else {
        refuse!("All eight slots are in use. 'bind KEY {}' replaces one, and 'hud' shows them.", power.name);
    };
    let replaced = match binding_mut(game, me, key)?.replace(power.name.clone()) {
        Some(old) if old != power.name => format!(", in place of {old}"),
        _ => String::new(),
    };
    game.reply(me, format!("Slot {key} is now {}{replaced}. Type '{key}', or '{key} TARGET'.", power.name))
}

/// The name of the power that the player has on that key.
pub fn bound_to<'a>(world: &'a World, me: CharId, key: &str) -> Option<&'a str> {
    let Keys(bindings) = world[me].player()?.data.get();
    let index = key.parse::<usize>().ok()?.checked_sub(1)?;
    bindings.get(index)?.as_deref()
}

/// The key that the player has the power on.
pub fn key_of(world: &World, me: CharId, power: &str) -> Option<usize> {
    let Keys(bindings) = world[me].player()?.data.get();
    Some(bindings.iter().position(|bound| bound.as_deref() == Some(power))? + 1)
}

pub fn unbind(game: &mut Game, me: CharId, key: u64) -> Outcome {
    let Some(name) = binding_mut(game, me, key)?.take() else { refuse!("Slot {key} is empty already.") };
    game.reply(me, format!("Slot {key} is empty. It was {name}."))
}

/// Handles a line that starts with a number, by using the power that is bound to that key.
pub fn press(game: &mut Game, me: CharId, digits: &str, target: &str) -> Outcome {
    let key = digits.parse().unwrap_or(0);
    let Some(name) = binding_mut(game, me, key)?.clone() else {
        refuse!("Slot {key} is empty. 'bind {key} NAME' fills it.")
    };
    gates::require_position(game, me, Position::Fighting)?;
    let target = if target.is_empty() { None } else { Some(target) };
    commands::perform(game, me, &name, target)
}
