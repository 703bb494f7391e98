//! `group`, `ungroup`, `gsay` and `report`.

use super::{MAX_MEMBERS, enrol, leave, tell_all};
use crate::command::{self, Pick};
use crate::game::core::talk::{Carries, Forum};
use crate::game::core::{Game, Outcome, Scene, gates, scene, sight};
use crate::game::engine::movement::follow;
use crate::text::{Style, Table, words};
use crate::world::{CharId, World};

const HOW: &str = "One player types 'follow LEADER', and then the leader types 'group NAME'.";

fn must_be_in_one(game: &Game, me: CharId) -> Outcome<Vec<CharId>> {
    match game.group_of(me) {
        [] => refuse!("You are in no group, and in no party. {HOW} 'help party' tells of the other kind."),
        members => Ok(members.to_vec()),
    }
}

/// The members, with their health and where they are.
pub fn show(game: &mut Game, me: CharId) -> Outcome {
    let members = must_be_in_one(game, me)?;
    let world = &game.world;
    let names = world.words();
    let vitals = [&names.hit_points, &names.mana, &names.moves].map(|name| words::capitalised(name));
    let mut table = Table::new(&["Member", "Level", &vitals[0], &vitals[1], &vitals[2], "Now"]);
    for &id in members.iter().filter(|&&id| !sight::is_wizinvis_to(world, me, id)) {
        let member = &world[id];
        let now = member.vitals;
        let most = member.max_vitals();
        let style = if member.health_percent() < 50 { Style::Bad } else { Style::Plain };
        let cells = [
            member.name().to_owned(),
            format!("{:>2} {}", member.level, member.class_name()),
            format!("{}/{}", now.hp, most.hp),
            format!("{}/{}", now.mana, most.mana),
            format!("{}/{}", now.moves, most.moves),
            doing(world, me, id),
        ];
        table.row(cells.map(|cell| style.on(cell)));
    }
    let heading = format!("The group of {}", sight::name_for(world, me, members[0]));
    game.tell(me, Style::Heading.on(heading));
    game.reply(me, table)
}

fn doing(world: &World, me: CharId, id: CharId) -> String {
    let room = world.room_of(id);
    if world[id].room() != world[me].room() {
        format!("at {}", room.proto.name.plain())
    } else if room.people().iter().any(|&other| world[other].fighting == Some(id)) {
        "under attack".into()
    } else {
        world[id].position().to_string()
    }
}

/// `group` with words after it. It takes tbaMUD's forms too.
pub fn change(game: &mut Game, me: CharId, words: &str) -> Outcome {
    game.player(me)?;
    let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
    match (first.to_lowercase().as_str(), rest.trim()) {
        ("all", "") => add_all(game, me),
        ("leave", "") => ungroup(game, me, None),
        ("new" | "list" | "option", _) => {
            game.reply(me, format!("A group needs no founding, and has no options. {HOW}"))
        }
        ("join", leader) if !leader.is_empty() => follow::follow(game, me, Some(Pick::first(leader))),
        ("kick", member) if !member.is_empty() => ungroup(game, me, Some(member)),
        _ => {
            let member = game.find_person(me, &command::parse(command::pick, words)?)?;
            add(game, me, member)
        }
    }
}

fn must_lead(game: &Game, me: CharId) -> Outcome {
    match game.group_of(me).first() {
        Some(&leader) if leader != me => {
            refuse!("Only {}, who leads the group, can do that.", game.world[leader].name())
        }
        _ => Ok(()),
    }
}

fn add_all(game: &mut Game, me: CharId) -> Outcome {
    let world = &game.world;
    let is_waiting = |&id: &CharId| {
        world[id].is_player()
            && world[id].leader == Some(me)
            && game.group_of(id).is_empty()
            && sight::sees(world, me, id)
    };
    let followers: Vec<CharId> = world.room_of(me).people().iter().copied().filter(is_waiting).collect();
    if followers.is_empty() {
        refuse!("Nobody here follows you and is in no group yet. {HOW}");
    }
    followers.into_iter().try_for_each(|follower| add(game, me, follower))
}

/// Following is how a player agrees to be in a group.
fn add(game: &mut Game, me: CharId, member: CharId) -> Outcome {
    must_lead(game, me)?;
    gates::must_be_visible(game, me)?;
    let name = game.world[member].name().to_owned();
    if member == me {
        refuse!("You are always in your own group. {HOW}");
    }
    if !game.world[member].is_player() {
        refuse!("A group is for players. A pet fights for you without being in one.");
    }
    if game.group_of(me).contains(&member) {
        refuse!("{name} is in your group already. 'ungroup {name}' would put them out.");
    }
    if game.world[member].leader != Some(me) {
        refuse!("{name} must first type 'follow {}'.", game.world[me].name());
    }
    if !game.group_of(member).is_empty() {
        refuse!("{name} is in another group, and must first type 'ungroup'.");
    }
    if game.group_of(me).len() >= MAX_MEMBERS {
        refuse!("A group has at most {MAX_MEMBERS} members.");
    }

    enrol(game, me, member);
    let mut others = game.group_of(me).to_vec();
    others.retain(|&other| other != member);
    tell_all(game, others, &format!("{name} joins the group."));
    let welcome = format!(
        "You join the group of {}, and share the {} of each kill. 'group' shows it, and 'gsay TEXT' talks to it.",
        game.world[me].name(),
        game.world.words().experience
    );
    tell_all(game, vec![member], &welcome);
    Ok(())
}

/// `ungroup`: leaves the group, or puts a member out of it.
pub fn ungroup(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let members = must_be_in_one(game, me)?;
    let leaver = match typed {
        Some(typed) => game.find_player(me, typed)?,
        None => me,
    };
    if leaver != me {
        must_lead(game, me)?;
    }
    if !members.contains(&leaver) {
        refuse!("{} is not in your group.", game.world[leaver].name());
    }
    if leaver != me {
        Scene::of(me).tell(game, leaver, "$n puts you out of the group.");
    }
    leave(game, leaver);
    if game.world[leaver].leader.is_some_and(|followed| members.contains(&followed)) {
        follow::unfollow(game, leaver, ())?;
    }
    Ok(())
}

pub fn say(game: &mut Game, me: CharId, text: &str) -> Outcome {
    let mut listeners = must_be_in_one(game, me)?;
    game.may_talk(me, Carries::Chosen, text)?;
    listeners.retain(|&listener| !scene::ignores(&game.world, listener, me));
    game.chat_from(me, listeners, Forum::Group, |talker| Style::Exits.on(format!("[group] {talker}: {text}")));
    Ok(())
}

/// `report`: gives one's vitals to one's companions, wherever they are, or with none to the room.
pub fn report(game: &mut Game, me: CharId, (): ()) -> Outcome {
    game.may_talk(me, Carries::Chosen, "")?;
    let now = game.world[me].vitals;
    let most = game.world[me].max_vitals();
    let names = game.world.words();
    let figures = format!(
        "{}/{} {}, {}/{} {} and {}/{} {}",
        now.hp, most.hp, names.hit_points, now.mana, most.mana, names.mana, now.moves, most.moves, names.moves
    );
    let scene = Scene::of(me).text(&figures).talk();
    let mut companions = game.companions(me);
    if companions.len() < 2 {
        scene.show(game, "You report $t.", "$n reports $t.");
        return Ok(());
    }
    scene.tell(game, me, "You report $t.");
    companions.retain(|&companion| companion != me && !scene::ignores(&game.world, companion, me));
    game.chat_from(me, companions, Forum::Group, |talker| format!("{talker} reports {figures}.").into());
    Ok(())
}
