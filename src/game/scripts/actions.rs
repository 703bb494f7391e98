//! The commands that act on characters. Whoever a script commands has only a mortal's commands.

use rand::Rng;

use super::cues::{Occasion, fire};
use super::objects::vnum;
use super::references::{by_id, spelled};
use super::run::{Flow, Halt, Run};
use super::schedule;
use crate::area::{Cue, Lasting};
use crate::game::commands;
use crate::game::core::{Game, Scene, Stay, Thing};
use crate::game::engine::combat;
use crate::game::engine::magic::{self, affects};
use crate::game::engine::movement::walk;
use crate::game::engine::talk::socials;
use crate::game::features::quests;
use crate::rules::{Affect, Position, Rank, Span};
use crate::script::mask::bare;
use crate::script::{Verb, affect_called, first_word, integer};
use crate::world::{CharId, RoomId};

const MOST_REMEMBERED: usize = 50;
/// ROM counts a mobile's delay in these.
const MOBILE_PULSE: Span = Span::seconds(4);

impl Run {
    pub fn mobile(&self) -> Flow<CharId> {
        self.owner.person().ok_or_else(|| Halt::Fault("only a mobile can do that".into()))
    }

    /// As a player would have typed it.
    fn typed(&self, game: &Game, line: &str) -> String {
        let (world, verb) = (&game.world, bare(first_word(line).0).to_lowercase());
        let is_talk = commands::resolve(Rank::Player, &verb).is_some_and(|command| command.takes_words);
        spelled(world, &self.trigger.markup(line).plain(), |thing| match thing {
            Thing::Person(id) if is_talk => world[id].name().into(),
            Thing::Item(id) if is_talk => world[id].name().into(),
            Thing::Person(id) => format!("#{}", id.handle()),
            Thing::Item(id) => format!("#{}", world[id].serial().0),
            Thing::Room(id) => world[id].proto.vnum.to_string(),
        })
    }

    pub fn ordinary(&mut self, game: &mut Game, line: &str) -> Flow {
        let (line, home) = (self.typed(game, line), self.owner.room(&game.world).ok_or(Halt::Absent)?);
        let verb = crate::command::split(&line).map_or("", |line| line.verb);
        let is_known = commands::resolve(Rank::Player, verb).is_some()
            || socials::find(game, verb, true).is_some()
            || verb.len() == 1;
        let me = self.owner.person().filter(|_| is_known).ok_or_else(|| {
            Halt::Fault(format!(
                "'{}' is no command, or is one that only a mobile can use",
                crate::text::words::excerpt(verb)
            ))
        })?;
        let Some(room) = self.elsewhere.filter(|&room| room != home) else {
            schedule::obey(game, me, &line);
            return Ok(());
        };
        let foe = game.world[me].fighting;
        walk::change_room(game, me, room, Stay::Brief);
        schedule::obey(game, me, &line);
        if self.owner.room(&game.world) == Some(room) {
            walk::change_room(game, me, home, Stay::Brief);
            foe.filter(|foe| game.world[home].people().contains(foe))
                .into_iter()
                .for_each(|foe| combat::engage(game, me, foe));
        }
        Ok(())
    }

    pub fn act(&mut self, game: &mut Game, verb: Verb, words: &str) -> Flow {
        let (first, rest) = first_word(words);
        match verb {
            Verb::Load => self.load(game, words)?,
            Verb::Purge => self.purge(game, first)?,
            Verb::Junk => self.junk(game, first)?,
            Verb::Transform => self.transform(game, first)?,
            Verb::Door => self.door(game, words)?,
            Verb::Move if rest.is_empty() => self.move_items(game, Vec::from_iter(self.owner.item()), first)?,
            Verb::Move if first == "all" => {
                self.move_items(game, game.world[self.here(game)?].items().to_vec(), rest)?
            }
            Verb::Move => self.move_items(game, Vec::from_iter(self.find(game, first)?.item()), rest)?,
            Verb::At if self.elsewhere.is_some() => return Err(Halt::Fault("one %at% cannot hold another".into())),
            Verb::At => {
                self.elsewhere = Some(self.room(game, first)?);
                let outcome = self.line(game, rest);
                self.elsewhere = None;
                outcome?;
            }
            Verb::Force => {
                let line = self.typed(game, rest);
                self.people(game, first)?.into_iter().for_each(|victim| schedule::obey(game, victim, &line));
            }
            Verb::Teleport => {
                let room = self.room(game, first_word(rest).0)?;
                self.people(game, first)?.into_iter().for_each(|traveller| self.send(game, traveller, room));
            }
            Verb::Goto => self.send(game, self.mobile()?, self.room(game, first)?),
            Verb::Damage => self.damage(game, first, &bare(rest))?,
            Verb::DgCast => self.cast(game, words)?,
            Verb::DgAffect => self.affect(game, self.person(game, first)?, &bare(rest))?,
            Verb::Kill => {
                let (me, victim) = (self.mobile()?, self.person(game, first)?);
                let is_at_hand =
                    game.world[me].room() == game.world[victim].room() && game.world[me].fighting.is_none();
                if is_at_hand && combat::is_fair_fight(game, me, victim) {
                    combat::attack(game, me, victim);
                }
            }
            Verb::Follow => {
                self.ordinary(game, &format!("follow {}", if first.is_empty() { "self" } else { first }))?
            }
            Verb::Hunt => combat::pursuit::hunt(game, self.mobile()?, self.person(game, first)?),
            Verb::Remember | Verb::Forget => {
                let (face, line) = (self.person(game, first)?, self.typed(game, rest));
                let memory = &mut game.scripts_mut().notes.entry(self.owner).or_default().memory;
                memory.retain(|(other, _)| *other != face);
                memory.extend((verb == Verb::Remember).then_some((face, line)));
                memory.drain(..memory.len().saturating_sub(MOST_REMEMBERED));
            }
            Verb::Timer | Verb::Delay => {
                let unit = if verb == Verb::Timer { Span::GAME_HOUR } else { MOBILE_PULSE };
                schedule::set_timer(game, self.owner, unit.times(integer(first).clamp(0, 1_000_000) as u32));
            }
            Verb::Attach | Verb::Detach => {
                let owner = by_id(&game.world, rest)
                    .filter(|owner| owner.person().is_none_or(|id| !game.world[id].is_player()))
                    .ok_or(Halt::Absent)?;
                match Some(vnum(first)).filter(|_| first != "all") {
                    Some(vnum) if !game.world.atlas.triggers.contains_key(&vnum) => {
                        return Err(Halt::Fault(format!("there is no trigger {first}")));
                    }
                    Some(vnum) if verb == Verb::Attach => crate::game::scripts::attach(game, owner, vnum),
                    vnum => drop(crate::game::scripts::detach(game, owner, vnum)),
                }
            }
            Verb::Quest => {
                let (who, (what, number)) = (self.person(game, first)?, first_word(rest));
                let quest = game
                    .world
                    .atlas
                    .quests
                    .get(&vnum(number))
                    .ok_or_else(|| Halt::Fault(format!("there is no quest {number}")))?
                    .clone();
                match what {
                    "start" => drop(quests::commands::take_on(game, who, quest)),
                    "advance" => quests::advance_by_script(game, who, quest.vnum),
                    _ => return Err(Halt::Fault("%quest% takes 'start' or 'advance'".into())),
                }
            }
            Verb::Teach => {
                let (who, name) = (self.person(game, first)?, self.power(game, rest)?.0.name.clone());
                if game.world.player_mut(who).is_some_and(|player| player.learnt.insert(name.clone())) {
                    game.tell(who, crate::text::Style::Good.on(format!("You learn {name}! Type 'use {name}'.")));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// tbaMUD's scripts have the traveller look about for themselves.
    fn send(&self, game: &mut Game, traveller: CharId, room: RoomId) {
        if game.world.character(traveller).is_none() {
            return;
        } else if self.trigger.is_tbamuds() {
            walk::put(game, traveller, room);
        } else {
            walk::relocate(game, traveller, room, Scene::of(traveller), ["", ""]);
        }
        fire(game, Thing::Room(room), &Occasion::by(Cue::Enter, traveller).with("direction", "none"));
    }

    /// An amount, or a least and a most, and perhaps `spare`. In tbaMUD death comes only at -11 hit points, and its scripts
    /// count on that to leave someone stunned.
    fn damage(&self, game: &mut Game, whom: &str, words: &str) -> Flow {
        const DIKUS_MARGIN: i64 = 10;
        let (least, rest) = first_word(words);
        let (least, most) =
            (integer(least), Some(integer(rest)).filter(|_| rest.starts_with(|first: char| first.is_ascii_digit())));
        for victim in self.people(game, whom)? {
            let Some(hp) = game.world.character(victim).map(|victim| i64::from(victim.vitals.hp)) else { continue };
            let amount = most.filter(|&most| most > least).map_or(least, |most| game.random.random_range(least..=most));
            let is_spared = words.ends_with("spare") || (self.trigger.is_tbamuds() && amount <= hp + DIKUS_MARGIN);
            if amount < 0 {
                game.world[victim].vitals.hp =
                    hp.saturating_sub(amount).min(game.world[victim].max_vitals().hp.into()) as i32;
                game.world.touch(victim);
            } else {
                combat::hurt(game, None, victim, amount.min(hp - i64::from(is_spared)) as i32);
            }
        }
        Ok(())
    }

    fn power<'a>(&self, game: &Game, words: &'a str) -> Flow<(std::sync::Arc<crate::area::Power>, &'a str)> {
        let (name, rest) = words.trim_start_matches('\'').split_once('\'').unwrap_or((words, ""));
        let power = game
            .world
            .atlas
            .power_called(&bare(name))
            .ok_or_else(|| Halt::Fault(format!("there is no spell '{name}'")))?;
        Ok((power.clone(), rest.trim()))
    }

    fn cast(&self, game: &mut Game, words: &str) -> Flow {
        let ((power, rest), here) = (self.power(game, words)?, self.here(game)?);
        let target = (!rest.is_empty()).then(|| self.person(game, first_word(rest).0)).transpose()?;
        let source = self.owner.item().map_or("the air".into(), |item| game.world[item].name().into_owned());
        magic::cast_by_script(game, self.owner.person().ok_or((here, source)), &power, target);
        Ok(())
    }

    /// The property, its amount or `on` or `off`, and game hours.
    fn affect(&self, game: &mut Game, target: CharId, words: &str) -> Flow {
        let (name, rest) = first_word(words);
        let (value, hours) = first_word(rest);
        let what = affect_called(name).ok_or_else(|| Halt::Fault(format!("there is no affect '{name}'")))?;
        let source = format!("a spell of {}", what.map_or_else(|apply| apply.to_string(), |affect| affect.to_string()));
        if value == "off" {
            affects::end(game, target, |timed| timed.source == source);
            return Ok(());
        }
        // Diku's armour and saves are better when lower.
        let is_reversed = self.trigger.source.imported
            && what
                .is_err_and(|apply| apply == crate::rules::Apply::Armor || name.to_lowercase().starts_with("saving"));
        let amount = integer(value).clamp(-1000, 1000) as i32 * if is_reversed { -1 } else { 1 };
        let lasting = Lasting {
            seconds: integer(hours).clamp(1, 1000) as u32 * 75,
            gives: Vec::from_iter(what.ok().filter(|&affect| affect != Affect::Charm)),
            applies: what.err().map(|apply| (apply, amount)).into_iter().collect(),
            hostile: what.map_or(amount < 0, Affect::is_hostile),
            feels: format!("You come under {source}."),
        };
        affects::give(game, target, target, &source, &lasting, f64::from(game.world[target].level + 4));
        if game.world[target].posture == Position::Sleeping {
            game.world.disengage(target);
        }
        Ok(())
    }
}
