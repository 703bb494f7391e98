//! Reading the fields of a player or a mobile.

use super::{flag, item_reference, newest_item, next_in_list, person_reference};
use crate::area::{MobileFlag, MobileProto};
use crate::game::core::{Game, Thing, sight};
use crate::game::engine::magic;
use crate::game::features::{bestiary, party, quests};
use crate::game::scripts::references::is_called;
use crate::game::scripts::run::Run;
use crate::game::scripts::variables;
use crate::rules::{Apply, Named, Needs, Sex, Slot, Vnum};
use crate::script::mask::masked;
use crate::script::{Field, Property, affect_called, integer};
use crate::text::words;
use crate::world::{CharId, Character, Switch, World};

/// The variable in which a character's quest points are kept.
pub(super) const QUEST_POINTS: &str = "questpoints";

/// Characters have no weight of their own, so one of medium size is given this, in pounds.
const USUAL_WEIGHT: i32 = 160;

/// What `skill` gives for a power that is known, since powers have no rank.
const KNOWN_POWER_RANK: i32 = 80;

/// tbaMUD's names for the slots. A script may also give a slot's index in this table.
const TBAMUD_SLOTS: [(&str, Slot); 18] = [
    ("light", Slot::Light),
    ("rfinger", Slot::RightFinger),
    ("lfinger", Slot::LeftFinger),
    ("neck1", Slot::Neck),
    ("neck2", Slot::Throat),
    ("body", Slot::Body),
    ("head", Slot::Head),
    ("legs", Slot::Legs),
    ("feet", Slot::Feet),
    ("hands", Slot::Hands),
    ("arms", Slot::Arms),
    ("shield", Slot::Shield),
    ("about", Slot::About),
    ("waist", Slot::Waist),
    ("rwrist", Slot::RightWrist),
    ("lwrist", Slot::LeftWrist),
    ("wield", Slot::Wield),
    ("hold", Slot::Hold),
];

/// Reads a slot by tbaMUD's name or number for it, or by our name.
pub fn slot_called(word: &str) -> Option<Slot> {
    let entry = match word.parse::<usize>() {
        Ok(number) => TBAMUD_SLOTS.get(number),
        Err(_) => TBAMUD_SLOTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)),
    };
    match entry {
        Some(&(_, slot)) => Some(slot),
        None => Slot::from_name(word),
    }
}

pub(super) fn read(run: &Run, game: &Game, id: CharId, field: Field, argument: &str) -> Option<String> {
    // Scripts that were written before these were fields keep variables of their names.
    let newer = [
        (Field::Race, "race"),
        (Field::Clan, "clan"),
        (Field::Size, "size"),
        (Field::Weight, "weight"),
        (Field::Qp, "qp"),
        (Field::Qpnts, "qpnts"),
        (Field::Npcflag, "npcflag"),
    ];
    if newer.iter().any(|&(own, name)| own == field && variables::stored(game, Thing::Person(id), name).is_some()) {
        return None;
    }
    if let Some(number) = read_number(game, id, field, argument) {
        return Some(number.to_string());
    }
    if let Some(is_true) = read_flag(run, &game.world, id, field, argument) {
        return Some(flag(is_true));
    }
    read_reference(&game.world, id, field, argument).or_else(|| read_text(run, game, id, field, argument))
}

fn read_number(game: &Game, id: CharId, field: Field, argument: &str) -> Option<i32> {
    let character = &game.world[id];
    let needs = character.player().map_or(Needs::SATED, |player| player.needs);
    Some(match field {
        Field::Level => character.level,
        Field::Align => character.alignment.value(),
        Field::Hitp => character.vitals.hp,
        Field::Maxhitp => character.max_vitals().hp,
        Field::Mana => character.vitals.mana,
        Field::Maxmana => character.max_vitals().mana,
        Field::Move => character.vitals.moves,
        Field::Maxmove => character.max_vitals().moves,
        Field::Str | Field::Int | Field::Wis | Field::Dex | Field::Con | Field::Cha => character.stat(field.stat()?),
        // Diku's armour class starts at 100, and is better when lower.
        Field::Armor => 100 - character.bonus(Apply::Armor),
        Field::Hitroll => character.bonus(Apply::Hitroll),
        Field::Damroll => character.bonus(Apply::Damroll),
        Field::Hunger => needs.food,
        Field::Thirst => needs.water,
        Field::Drunk => needs.drink,
        Field::Weight => {
            USUAL_WEIGHT * character.size().carrying_percent() as i32 / 100 + character.bonus(Apply::Weight)
        }
        Field::Skill => skill_rank(&game.world, id, argument),
        Field::PartySize => party::name_and_size(game, id).map_or(1, |(_, size)| size as i32),
        _ => return None,
    })
}

fn read_flag(run: &Run, world: &World, id: CharId, field: Field, argument: &str) -> Option<bool> {
    let character = &world[id];
    Some(match field {
        Field::IsKiller | Field::IsThief => false,
        Field::IsPc => character.player().is_some(),
        Field::Npcflag => character.mobile().is_some_and(|mobile| has_tbamuds_flag(&mobile.proto, argument)),
        Field::IsInBrowser => character.is_in_browser(),
        Field::IsStaff => character.rank().is_staff(),
        Field::Knows => knows_power(world, id, argument),
        Field::Canbeseen => {
            run.owner.person().is_none_or(|owner| world.character(owner).is_some() && sight::sees(world, owner, id))
        }
        Field::Pref => Switch::from_name(argument).is_some_and(|switch| character.wants(switch)),
        Field::Affect => is_affected_by(character, argument),
        Field::HasItem => {
            let mut items = character.belongings().flat_map(|outer| world.tree(outer));
            items.any(|item| is_called(world, item, argument))
        }
        Field::Wears => character.worn().any(|(_, item)| is_called(world, item, argument)),
        Field::Eq if argument == "*" => character.worn().next().is_some(),
        _ => return None,
    })
}

fn read_reference(world: &World, id: CharId, field: Field, argument: &str) -> Option<String> {
    let character = &world[id];
    Some(match field {
        Field::Fighting => person_reference(character.fighting),
        Field::Master => person_reference(character.leader.filter(|&leader| world.character(leader).is_some())),
        Field::Follower => {
            let mut people = world.room_of(id).people().iter().copied();
            person_reference(people.find(|&other| world[other].leader == Some(id)))
        }
        Field::NextInRoom => person_reference(next_in_list(world.room_of(id).people(), id)),
        Field::Inventory => newest_item(world, character.carried(), argument),
        Field::Eq => item_reference(slot_called(argument).and_then(|slot| character.wearing(slot))),
        _ => return None,
    })
}

fn read_text(run: &Run, game: &Game, id: CharId, field: Field, argument: &str) -> Option<String> {
    let character = &game.world[id];
    let player = character.player();
    let vnum = argument.parse().ok().map(Vnum);
    Some(match field {
        Field::Name => masked(character.name()),
        Field::Alias => masked(character.keywords()),
        Field::Title => masked(player.map_or("", |player| &player.title)),
        Field::Heshe | Field::Himher | Field::Hisher => field.pronoun(character.sex)?.into(),
        // tbaMUD's players are all male or female, and its triggers know no others. The name decides, so that it stays.
        Field::Sex if run.trigger.plays_like_tbamud() && player.is_some() && sex_name(character.sex) == "neutral" => {
            sex_name(if character.name().len().is_multiple_of(2) { Sex::Female } else { Sex::Male }).into()
        }
        Field::Sex => sex_name(character.sex).into(),
        Field::Class => match character.class().and_then(|class| class.tbamud_name.as_ref()) {
            Some(name) if run.trigger.is_tbamuds() => name.clone(),
            _ => words::capitalised(character.class_name()),
        },
        Field::Race => words::capitalised(character.race_name().unwrap_or("")),
        Field::Size => character.size().to_string(),
        Field::Pos => words::capitalised(character.position().name()),
        Field::Gold => character.gold().to_string(),
        Field::Exp => player.map_or(0, |player| player.xp).to_string(),
        Field::Questpoints | Field::Qp | Field::Qpnts => quest_points(game, id).to_string(),
        Field::Clan => masked(character.clan().map_or("", |clan| &clan.name)),
        Field::Party => masked(party::name_and_size(game, id).map_or("", |(name, _)| name)),
        Field::Kills => vnum.map_or(0, |vnum| bestiary::kills(game, id, vnum)).to_string(),
        Field::Quest if argument.is_empty() => {
            quests::first_under_way(&game.world, id).map_or(0, |vnum| vnum.0).to_string()
        }
        Field::Quest => vnum.map(|vnum| quest_progress(&game.world, id, vnum)).unwrap_or_default(),
        _ => return None,
    })
}

fn has_tbamuds_flag(mobile: &MobileProto, name: &str) -> bool {
    let ours = match name {
        "isnpc" => return true,
        "spec" => return mobile.special.is_some(),
        "aggr" => "aggressive",
        "stay-zone" | "stay_zone" => "stay-area",
        "aggr_evil" => "attacks-evil",
        "aggr_good" => "attacks-good",
        "aggr_neutral" => "attacks-neutral",
        "no_summn" => "no-summon",
        "no_kill" => "protected",
        _ => name,
    };
    MobileFlag::from_name(ours).is_some_and(|flag| mobile.has(flag))
}

fn sex_name(sex: Sex) -> &'static str {
    match sex {
        Sex::Male => "male",
        Sex::Female => "female",
        Sex::Neuter | Sex::Plural => "neutral",
    }
}

fn knows_power(world: &World, id: CharId, name: &str) -> bool {
    let Some(power) = world.atlas.power_called(name) else { return false };
    magic::known(world, id).any(|known| known.name == power.name)
}

fn skill_rank(world: &World, id: CharId, name: &str) -> i32 {
    if let Some(player) = world[id].player()
        && let Some(skill) = world.rules().skill_called(name)
    {
        return player.skill(&skill.id).rank;
    }
    if knows_power(world, id, name) { KNOWN_POWER_RANK } else { 0 }
}

/// The name is that of an affect, or of the spell that gave one.
fn is_affected_by(character: &Character, name: &str) -> bool {
    let has_affect = matches!(affect_called(name), Some(Property::Affect(affect)) if character.has(affect));
    has_affect || character.has_effect_of(name)
}

pub(super) fn quest_points(game: &Game, id: CharId) -> i64 {
    variables::stored(game, Thing::Person(id), QUEST_POINTS).map_or(0, |points| integer(points))
}

/// The number of the step that someone has reached, or "done", or nothing if they have not started the quest.
fn quest_progress(world: &World, id: CharId, quest: Vnum) -> String {
    let state = quests::state_of(world, id, quest);
    match state.progress {
        Some((step, _)) => (step + 1).to_string(),
        None if state.was_finished => "done".into(),
        None => String::new(),
    }
}
