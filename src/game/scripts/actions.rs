//! The commands that act on characters. Whoever a script commands has only a mortal's commands.

use rand::Rng;

use super::firing::{Occasion, fire};
use super::references::{by_id, parse_vnum, replace_references};
use super::restraint::{Reward, over_limit};
use super::run::{self, Flow, Halt, Run, time_count};
use super::{memory, schedule, triggers};
use crate::area::Cue;
use crate::command;
use crate::game::commands::{self, Will};
use crate::game::core::{Game, Scene, Stay, Thing};
use crate::game::engine::combat;
use crate::game::engine::movement::walk;
use crate::game::engine::talk::socials;
use crate::game::features::quests;
use crate::rules::{Rank, Span};
use crate::script::mask::bare;
use crate::script::{Verb, first_word, integer};
use crate::text::words;
use crate::world::{CharId, RoomId};

/// The unit in which ROM counts a mobile's delay.
const MOBILE_PULSE: Span = Span::seconds(4);
/// In tbaMUD death comes only at -11 hit points, and its scripts count on that to leave someone stunned.
const TBAMUD_DEATH_MARGIN: i64 = 10;

/// One of the game's commands counts as this many steps of a script.
const STEPS_A_COMMAND: usize = 5;

/// Makes someone carry out a command, unless they have gone or it is one that no script may give.
pub(super) fn force(game: &mut Game, who: CharId, line: &str) {
    let (verb, _) = first_word(line);
    let command = commands::resolve(game, Rank::Player, verb.trim_start_matches('/'));
    let is_barred = command.is_some_and(|command| command.is_beyond_scripts);
    if game.world.character(who).is_some() && !is_barred {
        run::count_steps(game, STEPS_A_COMMAND);
        let outcome = commands::perform(game, who, line, Will::Compelled);
        game.report(who, outcome);
    }
}

/// Takes a mobile to another room for one command. Unless that moves it on, it comes back and resumes any fight.
fn force_elsewhere(game: &mut Game, me: CharId, room: RoomId, line: &str) {
    let home = game.world[me].room();
    let foe = game.world[me].fighting;
    walk::change_room(game, me, room, Stay::Brief);
    force(game, me, line);
    if Thing::Person(me).room(&game.world) != Some(room) {
        return;
    }
    walk::change_room(game, me, home, Stay::Brief);
    if let Some(foe) = foe
        && game.world[home].people().contains(&foe)
    {
        combat::engage(game, me, foe);
    }
}

fn is_game_command(game: &Game, verb: &str) -> bool {
    commands::resolve(game, Rank::Player, verb).is_some()
        || socials::find(game, verb, true).is_some()
        || verb.len() == 1
}

impl Run {
    pub fn run_action(&mut self, game: &mut Game, verb: Verb, arguments: &str) -> Flow {
        let (first, rest) = first_word(arguments);
        match verb {
            Verb::Load => self.load(game, arguments),
            Verb::Purge => self.purge(game, first),
            Verb::Junk => self.junk(game, first),
            Verb::Transform => self.transform(game, first),
            Verb::Door => self.change_exit(game, arguments),
            Verb::Move => self.move_items(game, arguments),
            Verb::At => self.at(game, first, rest),
            Verb::Force => self.force_people(game, first, rest),
            Verb::Teleport => self.teleport(game, first, rest),
            Verb::Goto => self.goto(game, first),
            Verb::Damage => self.damage(game, first, &bare(rest)),
            Verb::DgCast => self.cast(game, arguments),
            Verb::DgAffect => self.affect(game, first, rest),
            Verb::Kill => self.kill(game, first),
            Verb::Follow => self.follow(game, first),
            Verb::Hunt => self.hunt(game, first),
            Verb::Remember => self.remember(game, first, rest),
            Verb::Forget => self.forget(game, first),
            Verb::Timer => self.set_timer(game, first, Span::GAME_HOUR),
            Verb::Delay => self.set_timer(game, first, MOBILE_PULSE),
            Verb::Attach | Verb::Detach => self.attach_or_detach(game, verb, first, rest),
            Verb::Quest => self.quest(game, first, rest),
            Verb::Teach => self.teach(game, first, rest),
            _ => Ok(()),
        }
    }

    /// Has the owner carry out one of the game's ordinary commands, as only a mobile can.
    pub fn run_game_command(&self, game: &mut Game, line: &str) -> Flow {
        let line = self.as_typed(game, line);
        let home = self.owner.room(&game.world).ok_or(Halt::Absent)?;
        let verb = command::split(&line).map_or("", |line| line.verb);
        let me = match self.owner {
            Thing::Person(me) if is_game_command(game, verb) => me,
            _ => {
                let verb = words::excerpt(verb);
                return Err(Halt::Fault(format!("'{verb}' is no command, or is one that only a mobile can use")));
            }
        };
        match self.at_room {
            Some(room) if room != home => force_elsewhere(game, me, room, &line),
            _ => force(game, me, &line),
        }
        Ok(())
    }

    /// The line as a player would have typed it. A reference becomes a name in speech, and an exact handle elsewhere.
    fn as_typed(&self, game: &Game, line: &str) -> String {
        let world = &game.world;
        let (verb, _) = first_word(line);
        let verb = bare(verb).to_lowercase();
        let is_speech = commands::resolve(game, Rank::Player, &verb).is_some_and(|command| command.takes_words);
        let plain = self.trigger.markup(line).plain();
        replace_references(world, &plain, |thing| match thing {
            Thing::Person(id) if is_speech => world[id].name().into(),
            Thing::Item(id) if is_speech => world[id].name().into(),
            Thing::Person(id) => format!("#{}", id.handle()),
            Thing::Item(id) => format!("#{}", world[id].serial().0),
            Thing::Room(id) => world[id].proto.vnum.to_string(),
        })
    }

    fn at(&mut self, game: &mut Game, room: &str, line: &str) -> Flow {
        if self.at_room.is_some() {
            return Err(Halt::Fault("one %at% cannot hold another".into()));
        }
        self.at_room = Some(self.find_room(game, room)?);
        let flow = self.run_line(game, line);
        self.at_room = None;
        flow
    }

    fn force_people(&self, game: &mut Game, whom: &str, line: &str) -> Flow {
        let line = self.as_typed(game, line);
        for victim in self.find_people(game, whom)? {
            force(game, victim, &line);
        }
        Ok(())
    }

    fn teleport(&self, game: &mut Game, whom: &str, arguments: &str) -> Flow {
        let (destination, _) = first_word(arguments);
        let room = self.find_room(game, destination)?;
        for traveller in self.find_people(game, whom)? {
            if game.world.character(traveller).is_some() {
                self.must_be_own(game, Thing::Person(traveller))?;
                self.move_person(game, traveller, room);
            }
        }
        Ok(())
    }

    fn goto(&self, game: &mut Game, destination: &str) -> Flow {
        let me = self.mobile()?;
        let room = self.find_room(game, destination)?;
        self.move_person(game, me, room);
        Ok(())
    }

    fn move_person(&self, game: &mut Game, traveller: CharId, room: RoomId) {
        if game.world.character(traveller).is_none() {
            return;
        }
        if self.trigger.is_tbamuds() {
            // tbaMUD's scripts have the traveller look about for themselves.
            walk::move_silently(game, traveller, room);
        } else {
            walk::relocate(game, traveller, room, Scene::of(traveller), ["", ""]);
        }
        let occasion = Occasion::by(Cue::Enter, traveller).with_text("direction", "none");
        fire(game, Thing::Room(room), &occasion);
    }

    /// The arguments are an amount, or the least and the most, and perhaps `spare`. A negative amount heals.
    fn damage(&self, game: &mut Game, whom: &str, arguments: &str) -> Flow {
        let (least, rest) = first_word(arguments);
        let least = integer(least);
        let has_range = rest.starts_with(|first: char| first.is_ascii_digit());
        let most = if has_range { integer(rest) } else { least };
        for victim in self.find_people(game, whom)? {
            let Some(character) = game.world.character(victim) else { continue };
            let hp = i64::from(character.vitals.hp);
            let amount = if most > least { game.random.random_range(least..=most) } else { least };
            if amount < 0 {
                let max_hp = game.world[victim].max_vitals().hp;
                game.world[victim].vitals.hp = hp.saturating_sub(amount).min(max_hp.into()) as i32;
                game.world.touch(victim);
            } else {
                let would_only_stun = self.trigger.is_tbamuds() && amount <= hp + TBAMUD_DEATH_MARGIN;
                let is_spared = arguments.ends_with("spare") || would_only_stun;
                let max_damage = if is_spared { hp - 1 } else { hp };
                combat::hurt(game, None, victim, amount.min(max_damage) as i32);
            }
        }
        Ok(())
    }

    fn kill(&self, game: &mut Game, victim: &str) -> Flow {
        let me = self.mobile()?;
        let victim = self.find_person(game, victim)?;
        let is_in_same_room = game.world[me].room() == game.world[victim].room();
        let is_free = game.world[me].fighting.is_none();
        if is_in_same_room && is_free && combat::is_fair_fight(game, me, victim) {
            combat::attack(game, me, victim);
        }
        Ok(())
    }

    /// With no leader, the mobile stops following.
    fn follow(&self, game: &mut Game, leader: &str) -> Flow {
        let leader = if leader.is_empty() { "self" } else { leader };
        self.run_game_command(game, &format!("follow {leader}"))
    }

    fn hunt(&self, game: &mut Game, victim: &str) -> Flow {
        let me = self.mobile()?;
        let victim = self.find_person(game, victim)?;
        combat::pursuit::hunt(game, me, victim);
        Ok(())
    }

    fn remember(&self, game: &mut Game, person: &str, command: &str) -> Flow {
        let person = self.find_person(game, person)?;
        let command = self.as_typed(game, command);
        memory::remember(game, self.owner, person, command);
        Ok(())
    }

    fn forget(&self, game: &mut Game, person: &str) -> Flow {
        let person = self.find_person(game, person)?;
        memory::forget(game, self.owner, person);
        Ok(())
    }

    fn set_timer(&self, game: &mut Game, count: &str, unit: Span) -> Flow {
        schedule::set_timer(game, self.owner, unit.times(time_count(count)));
        Ok(())
    }

    /// `attach TRIGGER ID` and `detach TRIGGER ID`. `detach all ID` detaches them all.
    fn attach_or_detach(&self, game: &mut Game, verb: Verb, trigger: &str, id: &str) -> Flow {
        let owner = by_id(&game.world, id).ok_or(Halt::Absent)?;
        if owner.person().is_some_and(|id| game.world[id].is_player()) {
            return Err(Halt::Absent);
        }
        self.may_change(game, owner)?;
        if trigger == "all" && verb == Verb::Detach {
            triggers::detach(game, owner, None);
            return Ok(());
        }
        let vnum = parse_vnum(trigger);
        if !game.world.atlas.triggers.contains_key(&vnum) {
            return Err(Halt::Fault(format!("there is no trigger {trigger}")));
        }
        if verb == Verb::Attach {
            triggers::attach(game, owner, vnum);
        } else {
            triggers::detach(game, owner, Some(vnum));
        }
        Ok(())
    }

    /// `%quest% PLAYER start VNUM` and `%quest% PLAYER advance VNUM`.
    fn quest(&self, game: &mut Game, player: &str, arguments: &str) -> Flow {
        let player = self.find_person(game, player)?;
        let (action, number) = first_word(arguments);
        let Some(quest) = game.world.atlas.quests.get(&parse_vnum(number)).cloned() else {
            return Err(Halt::Fault(format!("there is no quest {number}")));
        };
        match action {
            "start" => {
                // It is no fault of the script's if the player cannot take the quest.
                let _ = quests::commands::start_quest(game, player, quest);
            }
            "advance" => {
                if quests::is_on_last_goal(&game.world, player, quest.vnum) {
                    for (kind, amount) in [(Reward::Gold, quest.gold.0), (Reward::Xp, quest.xp)] {
                        if self.allow_reward(game, Some(player), kind, amount) < amount {
                            return Err(over_limit(kind));
                        }
                    }
                }
                quests::advance_by_script(game, player, quest.vnum);
            }
            _ => return Err(Halt::Fault("%quest% takes 'start' or 'advance'".into())),
        }
        Ok(())
    }
}
