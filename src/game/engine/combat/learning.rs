//! Skills growing by use, and the rules that keep anyone from grinding them in safety.

use crate::game::core::{Game, Outcome, Scene};
use crate::rules::skills::{BLOOD_ROUNDS, LESSONS_A_LIFE};
use crate::rules::{Named, Skill, Slot, Span};
use crate::text::{Style, Table};
use crate::world::{CharId, Pupil};

/// A spell takes a caster's whole round, and costs mana besides.
pub const LESSONS_A_SPELL: u32 = 2;

fn pupil(game: &mut Game, player: CharId, creature: CharId) -> Option<&mut Pupil> {
    let name = game.world[player].player()?.name.clone();
    game.world.character(creature)?;
    Some(game.world[creature].mobile_mut()?.pupils.entry(name).or_default())
}

fn explain(game: &mut Game, player: CharId, creature: CharId, skill: Skill, reason: &'static str) {
    if let Some(pupil) = pupil(game, player, creature).filter(|pupil| !pupil.told.contains(&reason)) {
        pupil.told.push(reason);
        Scene::of(player).target(creature).text(skill.name()).style(Style::Faint).tell(game, player, reason);
    }
}

fn cap(game: &Game, player: CharId) -> i32 {
    game.world[player].level + game.settings.game.skill_lead
}

pub fn teach(game: &mut Game, player: CharId, creature: CharId, skill: Skill, lessons: u32) {
    let Some(before) = game.world[player].player().map(|player| player.skill(skill)) else { return };
    let (level, is_capped) = (game.world[player].level, before.rank >= cap(game, player));
    if is_capped || pupil(game, player, creature).is_none() {
        return;
    } else if before.outclasses(game.world[creature].level) {
        return explain(game, player, creature, skill, "$N is too weak to teach you more of the $t skill.");
    }
    let Some(given) = pupil(game, player, creature).map(|pupil| pupil.lessons.entry(skill).or_default()) else {
        return;
    };
    if *given >= LESSONS_A_LIFE {
        return explain(
            game,
            player,
            creature,
            skill,
            "You have learnt all the $t that $N can teach you. Find another foe.",
        );
    }
    *given += lessons;
    let after = before.after_lessons(lessons, level);
    if let Some(player) = game.world.player_mut(player) {
        player.skills.insert(skill, after);
    }
    if after.rank > before.rank {
        let limit = if after.rank >= cap(game, player) { " It can go no higher until you gain a level." } else { "" };
        game.tell(player, Style::Good.on(format!("Your {skill} skill rises to {}!{limit}", after.rank)));
    }
}

/// Counts blows without blood, and says whether there have just been enough to be worth a word.
fn is_dry_spell(pupil: &mut Pupil, side: usize, drew_blood: bool) -> bool {
    pupil.dry_blows[side] = if drew_blood { 0 } else { pupil.dry_blows[side] + 1 };
    pupil.dry_blows[side] == BLOOD_ROUNDS
}

/// What both sides learn from a blow or a shot.
pub fn from_blow(game: &mut Game, attacker: CharId, victim: CharId, skill: Skill, drew_blood: bool) {
    if drew_blood {
        teach(game, attacker, victim, skill, 1);
    }
    if pupil(game, attacker, victim).is_some_and(|pupil| is_dry_spell(pupil, 0, drew_blood)) {
        explain(game, attacker, victim, skill, "Blows that do not hurt $N teach you nothing of $t.");
    }

    let now = game.world.now;
    let Some(defender) = pupil(game, victim, attacker) else { return };
    defender.bled_at = if drew_blood { Some(now) } else { defender.bled_at };
    if is_dry_spell(defender, 1, drew_blood) {
        explain(game, victim, attacker, Skill::Defence, "$N is not hurting you, so you learn nothing of $t.");
    } else if is_real_fight(game, victim, attacker) {
        teach(game, victim, attacker, Skill::Defence, 1);
        if game.world[victim].wearing(Slot::Shield).is_some() {
            teach(game, victim, attacker, Skill::Shield, 1);
        }
    }
}

pub fn note_blood(game: &mut Game, player: CharId, creature: CharId) {
    let now = game.world.now;
    pupil(game, player, creature).into_iter().for_each(|pupil| pupil.bled_at = Some(now));
}

pub fn explain_idle_healing(game: &mut Game, healer: CharId) {
    if game.world[healer]
        .player_mut()
        .is_some_and(|player| !std::mem::replace(&mut player.visit.knows_of_idle_healing, true))
    {
        game.tell(
            healer,
            Style::Faint.on("Healing teaches you magic only while the foe that gave the wounds is still at it."),
        );
    }
}

/// Whether the creature has hurt the player lately.
pub fn is_real_fight(game: &mut Game, player: CharId, creature: CharId) -> bool {
    let now = game.world.now;
    pupil(game, player, creature)
        .and_then(|pupil| pupil.bled_at)
        .is_some_and(|bled| now.since(bled) <= Span::ROUND.times(BLOOD_ROUNDS))
}

pub fn skills(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let (player, cap) = (game.player(me)?, cap(game, me));
    let mut table = Table::new(&["Skill", "Rank", "To the next", "Grows by"]);
    for &skill in Skill::ALL {
        let proficiency = player.skill(skill);
        let percent = (proficiency.practice * 100 / proficiency.practice_needed()) as usize;
        let progress = if proficiency.rank >= cap {
            "at its limit".into()
        } else {
            format!("[{:<10}] {percent:>2}%", "#".repeat(percent / 10))
        };
        let source = match skill {
            Skill::Sword | Skill::Axe | Skill::Club => "wounding with one",
            Skill::Range => "wounding with a shot",
            Skill::Unarmed => "wounding bare-handed",
            Skill::Shield => "fighting behind one",
            Skill::Defence => "facing a foe that hurts you",
            Skill::Magic => "spells that wound, or heal in a fight",
        };
        table.row([skill.to_string(), format!("{:>4}", proficiency.rank), progress, source.into()]);
    }
    game.tell(me, table);
    game.reply(me, format!("At your level a skill goes up to {cap}. 'spells' lists your spells and moves."))
}
