//! Skills growing by use, and the rules that keep anyone from grinding them in safety.

use crate::game::core::{Game, Outcome, Scene};
use crate::rules::melee::Blow;
use crate::rules::skills::{BLOOD_ROUNDS, LESSONS_A_LIFE};
use crate::rules::{Skill, Slot, Span};
use crate::text::{Style, Table};
use crate::world::{CharId, Learning};

/// A spell teaches more than a blow, because it takes a caster's whole round and costs mana besides.
pub const LESSONS_A_SPELL: u32 = 2;
/// An archer gets one such shot in a fight, and a swordsman a dozen blows.
pub const LESSONS_A_SURPRISE_SHOT: u32 = 12;

/// Who struck a blow in a fight between a player and a creature.
#[derive(Clone, Copy)]
enum Striker {
    Player,
    Creature,
}

/// The creature's record of what the player has learnt from it, which is opened on first use.
///
/// There is none unless the one is a player and the other a living mobile.
fn learning_record(game: &mut Game, player: CharId, creature: CharId) -> Option<&mut Learning> {
    let name = game.world[player].player()?.name.clone();
    game.world.character(creature)?;
    let mobile = game.world[creature].mobile_mut()?;
    Some(mobile.learning.entry(name).or_default())
}

/// Tells the player why they learn nothing. Each reason is given once for each creature.
fn explain_once(game: &mut Game, player: CharId, creature: CharId, skill: &Skill, reason: &'static str) {
    let Some(record) = learning_record(game, player, creature) else { return };
    if record.told.contains(&reason) {
        return;
    }
    record.told.push(reason);
    let name = game.world.rules().skill_name(skill).to_owned();
    Scene::of(player).target(creature).text(&name).style(Style::Faint).tell(game, player, reason);
}

fn skill_cap(game: &Game, player: CharId) -> i32 {
    game.world[player].level + game.settings.game.skill_lead
}

/// Gives the player practice in a skill, if the creature has any left to give.
pub fn teach(game: &mut Game, player: CharId, creature: CharId, skill: &Skill, lessons: u32) {
    let Some(learner) = game.world[player].player() else { return };
    let before = learner.skill(skill);
    let cap = skill_cap(game, player);
    if before.rank >= cap || learning_record(game, player, creature).is_none() {
        return;
    }
    if before.outclasses(game.world[creature].level) {
        explain_once(game, player, creature, skill, "$N is too weak to teach you more of the $t skill.");
        return;
    }

    let Some(record) = learning_record(game, player, creature) else { return };
    let lessons_given = record.lessons.entry(skill.clone()).or_default();
    if *lessons_given >= LESSONS_A_LIFE {
        let reason = "You have learnt all the $t that $N can teach you. Find another foe.";
        explain_once(game, player, creature, skill, reason);
        return;
    }
    *lessons_given += lessons;

    let after = before.after_lessons(lessons, game.world[player].level);
    if let Some(learner) = game.world.player_mut(player) {
        learner.skills.insert(skill.clone(), after);
    }
    if after.rank > before.rank {
        let limit = if after.rank >= cap { " It can go no higher until you gain a level." } else { "" };
        let skill = game.world.rules().skill_name(skill);
        game.tell(player, Style::Good.on(format!("Your {skill} skill rises to {}!{limit}", after.rank)));
    }
}

/// Has both sides learn from a blow or a shot.
pub fn from_blow(game: &mut Game, attacker: CharId, victim: CharId, skill: &Skill, blow: Blow) {
    learn_from_attacking(game, attacker, victim, skill, blow);
    learn_from_defending(game, victim, attacker, blow);
}

fn learn_from_attacking(game: &mut Game, player: CharId, creature: CharId, skill: &Skill, blow: Blow) {
    if blow.damage() > 0 {
        teach(game, player, creature, skill, 1);
    }
    let Some(record) = learning_record(game, player, creature) else { return };
    if count_harmless_blows(record, Striker::Player, blow) == BLOOD_ROUNDS {
        explain_once(game, player, creature, skill, "Blows that do not hurt $N teach you nothing of $t.");
    }
}

fn learn_from_defending(game: &mut Game, player: CharId, creature: CharId, blow: Blow) {
    let now = game.world.now;
    let Some(record) = learning_record(game, player, creature) else { return };
    if blow.damage() > 0 {
        record.bled_at = Some(now);
    }
    if count_harmless_blows(record, Striker::Creature, blow) == BLOOD_ROUNDS {
        explain_once(game, player, creature, &Skill::DEFENCE, "$N is not hurting you, so you learn nothing of $t.");
    } else if is_real_fight(game, player, creature) {
        teach(game, player, creature, &Skill::DEFENCE, 1);
        if game.world[player].wearing(Slot::Shield).is_some() {
            teach(game, player, creature, &Skill::SHIELD, 1);
        }
    }
}

/// Records a blow, and returns how many of the striker's blows in a row have now done no damage.
fn count_harmless_blows(record: &mut Learning, striker: Striker, blow: Blow) -> u32 {
    let [by_player, by_creature] = &mut record.bloodless_blows;
    let count = match striker {
        Striker::Player => by_player,
        Striker::Creature => by_creature,
    };
    if blow.damage() > 0 {
        *count = 0;
    } else {
        *count += 1;
    }
    *count
}

/// Records that the creature has just hurt the player.
pub fn record_wound(game: &mut Game, player: CharId, creature: CharId) {
    let now = game.world.now;
    if let Some(record) = learning_record(game, player, creature) {
        record.bled_at = Some(now);
    }
}

/// Whether the creature has hurt the player lately.
pub fn is_real_fight(game: &mut Game, player: CharId, creature: CharId) -> bool {
    let Some(record) = learning_record(game, player, creature) else { return false };
    let Some(wounded_at) = record.bled_at else { return false };
    game.world.now.since(wounded_at) <= Span::ROUND.times(BLOOD_ROUNDS)
}

/// Tells a player, once in a visit, that healing outside a fight teaches nothing.
pub fn explain_idle_healing(game: &mut Game, healer: CharId) {
    let Some(player) = game.world[healer].player_mut() else { return };
    if player.visit.knows_of_idle_healing {
        return;
    }
    player.visit.knows_of_idle_healing = true;
    let magic = game.world.rules().skill_name(&Skill::MAGIC).to_owned();
    let reason = format!("Healing teaches you {magic} only while the foe that gave the wounds is still at it.");
    game.tell(healer, Style::Faint.on(reason));
}

pub fn skills(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let player = game.player(me)?;
    let cap = skill_cap(game, me);
    let mut table = Table::new(&["Skill", "Rank", "To the next", "Grows by"]);
    let words = game.world.words();
    for skill in &game.world.rules().skills {
        let proficiency = player.skill(&skill.id);
        let percent = (proficiency.practice * 100 / proficiency.practice_needed()) as usize;
        let progress = if proficiency.rank >= cap { "at its limit".into() } else { progress_bar(percent) };
        table.row([skill.name.clone(), format!("{:>4}", proficiency.rank), progress, words.fill(&skill.about)]);
    }
    let footer = format!("At your level a skill goes up to {cap}. '{0}' lists your {0} and moves.", words.spells);
    game.tell(me, table);
    game.reply(me, footer)
}

fn progress_bar(percent: usize) -> String {
    format!("[{:<10}] {percent:>2}%", "#".repeat(percent / 10))
}
