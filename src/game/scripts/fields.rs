//! The fields of text, characters, objects and rooms. Names are masked like speech, since players choose some.

use super::references::{id_of, is_called, reference};
use super::run::{Flow, Halt, Run};
use super::variables;
use crate::area::{Function, ObjectType, RoomFlag};
use crate::game::commands;
use crate::game::core::{Game, Thing, sight};
use crate::game::engine::combat::experience;
use crate::game::engine::life::sky::Weather;
use crate::game::engine::{life, magic};
use crate::game::features::{bestiary, party, quests};
use crate::rules::*;
use crate::script::mask::{REFERENCE, bare, masked};
use crate::script::{Field, Step, affect_called, first_word, integer, is_lacking_field};
use crate::text::words;
use crate::world::{CharId, ItemId, Place, Purse, RoomId, Switch, World};

fn flag(holds: bool) -> String {
    u8::from(holds).to_string()
}

fn person(id: Option<CharId>) -> String {
    id.map(Thing::Person).map(reference).unwrap_or_default()
}

fn item(id: Option<ItemId>) -> String {
    id.map(Thing::Item).map(reference).unwrap_or_default()
}

/// Scripts walk a list from its newest entry.
fn before<T: Copy + PartialEq>(list: &[T], id: T) -> Option<T> {
    list.iter().take_while(|&&other| other != id).last().copied()
}

fn newest(world: &World, list: &[ItemId], wanted: &str) -> String {
    item(list.iter().rev().copied().find(|&id| wanted.is_empty() || is_called(world, id, wanted)))
}

pub(super) fn slot_called(word: &str) -> Option<Slot> {
    const THEIRS: &str =
        "light rfinger lfinger neck1 neck2 body head legs feet hands arms shield about waist rwrist lwrist wield hold";
    let index = THEIRS.split(' ').position(|name| name.eq_ignore_ascii_case(word)).or(word.parse().ok());
    index.and_then(|index| Slot::ALL.get(index).copied()).or(Slot::from_name(word))
}

fn of_text(text: &str, field: Field, argument: &str) -> Option<String> {
    Some(match field {
        Field::Strlen => text.chars().count().to_string(),
        Field::Trim => text.trim().into(),
        Field::Contains => {
            flag(!argument.is_empty() && bare(text).to_lowercase().contains(&bare(argument).to_lowercase()))
        }
        Field::Car => first_word(text).0.into(),
        Field::Cdr => first_word(text).1.into(),
        Field::Charat => usize::try_from(integer(argument).saturating_sub(1))
            .ok()
            .and_then(|index| text.chars().nth(index))
            .map(String::from)
            .unwrap_or_default(),
        Field::Toupper => masked(&words::capitalised(&bare(text))),
        Field::Mudcommand => masked(
            commands::resolve(Rank::Player, &bare(text))
                .filter(|_| !text.is_empty())
                .map_or("", |command| command.name),
        ),
        _ => return None,
    })
}

impl Run {
    pub fn field(&mut self, game: &mut Game, value: &str, step: &Step, argument: &str) -> Flow<String> {
        if let Some(text) = step.field.and_then(|field| of_text(value, field, argument)) {
            return Ok(text);
        }
        let is_vnum = !value.starts_with(REFERENCE) && bare(value).parse::<u32>().is_ok();
        let Ok(thing) = (if is_vnum { self.room(game, value).map(Thing::Room) } else { self.find(game, value) }) else {
            return Ok(String::new());
        };
        let (world, word) = (&game.world, bare(argument).to_lowercase());
        let vnum = match thing {
            Thing::Person(id) => world[id].vnum(),
            Thing::Item(id) => world[id].vnum(),
            Thing::Room(id) => Some(world[id].proto.vnum),
        };
        let vnum = vnum.map_or(-1, |vnum| i64::from(vnum.0));
        let known = match (step.field, thing) {
            (None, _) => None,
            (Some(Field::Id), _) => Some(id_of(thing).to_string()),
            (Some(Field::Vnum), _) => {
                Some(if word.is_empty() { vnum.to_string() } else { flag(vnum == integer(&word)) })
            }
            (Some(Field::Room), _) => Some(thing.room(world).map(Thing::Room).map(reference).unwrap_or_default()),
            (Some(Field::Varexists), _) => Some(flag(variables::stored(game, thing, &word).is_some())),
            (Some(Field::Timer), _) => {
                let due = game.scripts().notes.get(&thing).and_then(|notes| notes.timer);
                Some(due.map_or(0, |due| due.since(world.now).0.div_ceil(Span::GAME_HOUR.0)).to_string())
            }
            (Some(field), Thing::Person(id)) => {
                if !word.is_empty() {
                    change(game, id, field, argument)?;
                }
                self.of_person(game, id, field, &word)
            }
            (Some(field), Thing::Item(id)) => of_item(world, id, field, &word),
            (Some(field), Thing::Room(id)) => of_room(game, id, field, &step.name, &word),
        };
        match known.or_else(|| variables::stored(game, thing, &step.name).cloned()) {
            None if is_lacking_field(&step.name) => {
                Err(Halt::Fault(format!("Mudlark does not have the field '{}'", step.name)))
            }
            value => Ok(value.unwrap_or_default()),
        }
    }

    fn of_person(&self, game: &Game, id: CharId, field: Field, word: &str) -> Option<String> {
        let (world, character) = (&game.world, &game.world[id]);
        let (player, now, most) = (character.player(), character.vitals, character.max_vitals());
        let needs = player.map_or(Needs::SATED, |player| player.needs);
        let knows = || {
            world
                .atlas
                .power_called(word)
                .is_some_and(|power| magic::known(world, id).any(|own| own.name == power.name))
        };
        let vnum = word.parse().ok().map(Vnum);
        let number = match field {
            Field::Level => character.level,
            Field::Align => character.alignment.value(),
            Field::Hitp => now.hp,
            Field::Maxhitp => most.hp,
            Field::Mana => now.mana,
            Field::Maxmana => most.mana,
            Field::Move => now.moves,
            Field::Maxmove => most.moves,
            Field::Str | Field::Int | Field::Wis | Field::Dex | Field::Con | Field::Cha => {
                character.stat(field.stat()?)
            }
            Field::Armor => 100 - character.bonus(Apply::Armor),
            Field::Hitroll => character.bonus(Apply::Hitroll),
            Field::Damroll => character.bonus(Apply::Damroll),
            Field::Hunger => needs.food,
            Field::Thirst => needs.water,
            Field::Drunk => needs.drink,
            Field::Skill => player
                .zip(Skill::from_name(word))
                .map_or(if knows() { 80 } else { 0 }, |(player, skill)| player.skill(skill).rank),
            Field::PartySize => party::name_and_size(game, id).map_or(1, |(_, size)| size as i32),
            Field::IsKiller | Field::IsThief => 0,
            Field::IsPc => player.is_some().into(),
            Field::IsStaff => character.rank().is_staff().into(),
            Field::Knows => knows().into(),
            Field::Canbeseen => self
                .owner
                .person()
                .is_none_or(|owner| world.character(owner).is_some() && sight::sees(world, owner, id))
                .into(),
            Field::Pref => Switch::from_name(word).is_some_and(|switch| character.wants(switch)).into(),
            Field::Affect => (matches!(affect_called(word), Some(Ok(affect)) if character.has(affect))
                || character.timed.iter().any(|timed| timed.source == word))
            .into(),
            Field::HasItem => character
                .belongings()
                .flat_map(|outer| world.tree(outer))
                .any(|item| is_called(world, item, word))
                .into(),
            Field::Wears => character.worn().any(|(_, item)| is_called(world, item, word)).into(),
            _ => {
                return Some(match field {
                    Field::Name => masked(character.name()),
                    Field::Alias => masked(character.keywords()),
                    Field::Title => masked(player.map_or("", |player| &player.title)),
                    Field::Heshe | Field::Himher | Field::Hisher => field.pronoun(character.sex)?.into(),
                    Field::Sex => ["neutral", "male", "female", "neutral"][character.sex as usize].into(),
                    Field::Class => match player.map(|player| player.class) {
                        Some(Class::Mage) if self.trigger.is_tbamuds() => "Magic User".into(),
                        class => words::capitalised(class.map_or("", Named::name)),
                    },
                    Field::Pos => words::capitalised(character.position().name()),
                    Field::Gold => character.gold().to_string(),
                    Field::Exp => player.map_or(0, |player| player.xp).to_string(),
                    Field::Questpoints => variables::stored(game, Thing::Person(id), "questpoints")
                        .map_or(0, |points| integer(points))
                        .to_string(),
                    Field::Fighting => person(character.fighting),
                    Field::Master => person(character.leader.filter(|&leader| world.character(leader).is_some())),
                    Field::Follower => person(
                        world.room_of(id).people().iter().copied().find(|&other| world[other].leader == Some(id)),
                    ),
                    Field::NextInRoom => person(before(world.room_of(id).people(), id)),
                    Field::Inventory => newest(world, character.carried(), word),
                    Field::Eq if word == "*" => flag(character.worn().next().is_some()),
                    Field::Eq => item(slot_called(word).and_then(|slot| character.wearing(slot))),
                    Field::Party => masked(party::name_and_size(game, id).map_or("", |(name, _)| name)),
                    Field::Kills => vnum.map_or(0, |vnum| bestiary::kills(game, id, vnum)).to_string(),
                    Field::Quest => match vnum.map(|vnum| quests::state_of(world, id, vnum)).unwrap_or_default() {
                        quests::QuestState { progress: Some((step, _)), .. } => (step + 1).to_string(),
                        state => if state.was_finished { "done" } else { "" }.into(),
                    },
                    _ => return None,
                });
            }
        };
        Some(number.to_string())
    }
}

/// A number in a field's brackets is added to it.
fn change(game: &mut Game, id: CharId, field: Field, argument: &str) -> Flow {
    let amount = integer(argument).clamp(-1_000_000_000, 1_000_000_000);
    let add = |value: &mut i32, least: i32, most: i32| {
        *value = (i64::from(*value) + amount).clamp(least.into(), most.into()) as i32
    };
    let (most, character) = (game.world[id].max_vitals(), &mut game.world[id]);
    let is_fighting = character.fighting.is_some();
    match (field, character.player_mut()) {
        (Field::Hunger, Some(player)) => player.needs.food = amount.clamp(0, MAX_NEED.into()) as i32,
        (Field::Thirst, Some(player)) => player.needs.water = amount.clamp(0, MAX_NEED.into()) as i32,
        (Field::Drunk, Some(player)) => player.needs.drink = amount.clamp(0, MAX_NEED.into()) as i32,
        (Field::Title, Some(player)) => {
            player.title = crate::game::commands::preferences::fit_title(&bare(argument)).map_err(|_| Halt::Absent)?
        }
        (Field::Exp, Some(player)) if amount <= 0 => player.xp = player.xp.saturating_sub(amount.unsigned_abs()),
        (Field::Exp, Some(_)) => experience::gain(game, id, amount as u64),
        (Field::Hitp, _) => add(&mut character.vitals.hp, 1, most.hp),
        (Field::Mana, _) => add(&mut character.vitals.mana, 0, most.mana),
        (Field::Move, _) => add(&mut character.vitals.moves, 0, most.moves),
        (Field::Align, _) => character.alignment = Alignment::clamped(amount),
        (Field::Pos, _) if !is_fighting => {
            character.posture = Position::from_prefix(&bare(argument))
                .filter(|&position| position != Position::Fighting)
                .unwrap_or(character.posture)
        }
        (Field::Gold, _) if amount < 0 => {
            game.world.pour_gold(Purse::Character(id), Purse::Outside, Gold(amount.unsigned_abs()));
        }
        (Field::Gold, _) => game.world.mint(Purse::Character(id), Gold(amount as u64)),
        (Field::Questpoints, _) => {
            let points = variables::stored(game, Thing::Person(id), "questpoints").map_or(0, |points| integer(points));
            variables::store(
                game,
                Thing::Person(id),
                0,
                "questpoints",
                Some(points.saturating_add(amount).to_string()),
            )?;
        }
        (
            Field::Str
            | Field::Int
            | Field::Wis
            | Field::Dex
            | Field::Con
            | Field::Cha
            | Field::Maxhitp
            | Field::Maxmana
            | Field::Maxmove
            | Field::Level
            | Field::Class,
            _,
        ) => {
            return Err(Halt::Fault(
                "Mudlark cannot change that field for good; dg_affect changes it for a while".into(),
            ));
        }
        _ => return Ok(()),
    }
    game.world.touch(id);
    life::body::start_mending(game, id);
    Ok(())
}

fn of_item(world: &World, id: ItemId, field: Field, word: &str) -> Option<String> {
    let (thing, proto) = (&world[id], &world[id].proto);
    let inside = || world.tree(id).into_iter().skip(1).filter(|&inner| is_called(world, inner, word)).count();
    Some(match (field, thing.place()) {
        (Field::Name | Field::Alias, _) => masked(&proto.keywords),
        (Field::Shortdesc, _) => masked(&thing.name()),
        (Field::Type, _) => match proto.kind {
            _ if thing.is_corpse() => "CONTAINER".into(),
            ObjectType::Drink => "LIQ CONTAINER".into(),
            ObjectType::Clothing => "WORN".into(),
            kind => kind.name().to_uppercase(),
        },
        (Field::Cost, _) => thing.value().to_string(),
        (Field::Weight, _) => proto.weight.to_string(),
        (Field::Level, _) => proto.level.to_string(),
        (Field::WornBy, Place::Worn(bearer, _)) | (Field::CarriedBy, Place::Carried(bearer)) => person(Some(bearer)),
        (Field::IsInroom, Place::Floor(room)) => reference(Thing::Room(room)),
        (Field::NextInList, Place::Floor(room)) => item(before(world[room].items(), id)),
        (Field::NextInList, Place::Carried(bearer)) => item(before(world[bearer].carried(), id)),
        (Field::NextInList, Place::Inside(outer)) => item(before(world[outer].contents(), id)),
        (Field::Contents, _) => newest(world, thing.contents(), word),
        (Field::Count, _) => inside().to_string(),
        (Field::HasIn, _) => flag(inside() > 0),
        (Field::Wearflag, _) => flag(WearSpot::from_name(word).is_some_and(|spot| proto.wear.contains(spot))),
        (Field::Affects, _) => flag(matches!(affect_called(word), Some(Ok(affect)) if proto.affects.contains(affect))),
        (Field::Val0 | Field::Val1 | Field::Val2 | Field::Val3, _) => {
            let (left, poisoned) = (thing.uses.map_or(-1, i64::from), i64::from(thing.poisoned));
            let values = match &proto.function {
                Function::Light { .. } => [0, 0, left, 0],
                Function::Magic(magic) => [magic.level.into(), magic.charges.into(), left, 0],
                Function::Container(container) => {
                    [container.capacity.into(), 0, container.key.map_or(-1, |key| key.0.into()), 0]
                }
                Function::Vessel(vessel) => [
                    vessel.capacity.map_or(-1, i64::from),
                    left,
                    thing.liquid.map_or(0, |liquid| liquid as i64),
                    poisoned,
                ],
                Function::Food { hours, .. } => [(*hours).into(), 0, 0, poisoned],
                Function::Money(_) => [thing.gold().0 as i64, 0, 0, 0],
                _ => [proto.armor.into(), 0, 0, thing.is_corpse().into()],
            };
            values[field.value_index()?].to_string()
        }
        _ => return None,
    })
}

fn of_room(game: &Game, id: RoomId, field: Field, name: &str, word: &str) -> Option<String> {
    let (world, room) = (&game.world, &game.world[id]);
    let players = || room.people().iter().filter(|&&id| world[id].is_player()).count();
    Some(match field {
        Field::Name => masked(&room.proto.name.plain()),
        Field::People => person(room.people().last().copied()),
        Field::Contents => newest(world, room.items(), word),
        Field::Sector => words::capitalised(room.proto.sector.name()),
        Field::Weather => match life::sky::weather_now(game) {
            Weather::Clear => "sunny".into(),
            Weather::Cloudy => "cloudy".into(),
            Weather::Rain => "rainy".into(),
            Weather::Storm => "lightning".into(),
        },
        Field::Roomflag => flag(RoomFlag::from_name(word).is_some_and(|wanted| room.has(wanted))),
        Field::Floor => room.proto.floor.to_string(),
        Field::Zonename => masked(&world.atlas.zones[room.proto.zone.0].name),
        Field::Players => players().to_string(),
        Field::Mobiles => (room.people().len() - players()).to_string(),
        Field::HasMobile => {
            let is_meant = |mobile: &crate::world::Mobile| {
                mobile.proto.vnum.to_string() == word || mobile.proto.keywords.split(' ').any(|keyword| keyword == word)
            };
            flag(room.people().iter().filter_map(|&id| world[id].mobile()).any(is_meant))
        }
        _ => {
            let way = Direction::from_name(name)?;
            let (exit, state) = (room.exit(way)?, room.door_state(way));
            let or_none = |vnum: Option<Vnum>| vnum.map_or("-1".into(), |vnum| vnum.to_string());
            match (word, &exit.door) {
                ("vnum", _) => or_none(exit.to),
                ("key", door) => or_none(door.as_ref().and_then(|door| door.key)),
                ("room", _) => world.beyond(id, way).map(Thing::Room).map(reference).unwrap_or_default(),
                (_, None) => "NOBITS".into(),
                (_, Some(door)) => {
                    let bits = [
                        (true, "DOOR"),
                        (state != DoorState::Open, " CLOSED"),
                        (state == DoorState::Locked, " LOCKED"),
                        (door.pickproof, " PICKPROOF"),
                    ];
                    bits.into_iter().filter_map(|(is_set, bit)| is_set.then_some(bit)).collect()
                }
            }
        }
    })
}
