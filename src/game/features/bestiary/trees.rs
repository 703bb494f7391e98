//! Skill trees, and `learn`.

use super::{Bestiary, bestiary_of, entries};
use crate::area::{Atlas, Family, Node};
use crate::game::core::{Game, Outcome, Refusal, pager, saving};
use crate::game::engine::magic::commands::cost;
use crate::text::{Output, Style, Text, update, words};
use crate::world::{CharId, Player};

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum NodeState {
    Locked,
    Open,
    Learnt,
}

fn lacking<'a>(player: &Player, node: &'a Node) -> Vec<&'a String> {
    node.needs.iter().filter(|need| !player.learnt.contains(*need)).collect()
}

fn node_state(player: &Player, node: &Node) -> NodeState {
    match (player.learnt.contains(&node.ability), lacking(player, node).is_empty()) {
        (true, _) => NodeState::Learnt,
        (_, true) => NodeState::Open,
        _ => NodeState::Locked,
    }
}

fn insight(player: &Player, family: &Family) -> u32 {
    bestiary_of(player).insight.get(&family.name).copied().unwrap_or(0)
}

pub fn may_learn(player: &Player, family: &Family, node: &Node) -> Outcome {
    let (name, has) = (&node.ability, insight(player, family));
    match node_state(player, node) {
        NodeState::Learnt => refuse!("You have learnt {name} already."),
        NodeState::Locked => refuse!("You must learn {} before {name}.", words::list(lacking(player, node))),
        NodeState::Open if has < node.cost => {
            refuse!("{name} costs {} insight into {}, and you have {has}. Kill more of them.", node.cost, family.name)
        }
        NodeState::Open => Ok(()),
    }
}

/// The families that the player has met one of.
pub fn met(game: &Game, me: CharId) -> Outcome<Vec<&Family>> {
    let (atlas, player) = (&game.world.atlas, game.player(me)?);
    let seen: std::collections::BTreeSet<&String> = bestiary_of(player)
        .entries
        .keys()
        .filter_map(|vnum| Some(&atlas.family_of(atlas.mobiles.get(vnum)?)?.name))
        .collect();
    Ok(atlas
        .families
        .iter()
        .filter(|family| seen.contains(&family.name) || bestiary_of(player).insight.contains_key(&family.name))
        .collect())
}

/// Each node hangs under the first that it needs.
pub fn draw(atlas: &Atlas, player: &Player, family: &Family) -> Vec<Output> {
    let heading = Style::Heading
        .on(format!("\nTree of {}", family.name))
        .and(format!(": you have {} insight", insight(player, family)));
    let (mut drawn, mut spoken) = (Text::default(), Text::default());
    let under =
        |parent: Option<&String>| family.tree.iter().filter(|node| node.needs.first() == parent).collect::<Vec<_>>();
    let branches = |parent, indent: String| {
        let nodes = under(parent);
        (0..nodes.len()).rev().map(|index| (nodes[index], indent.clone(), index + 1 == nodes.len())).collect::<Vec<_>>()
    };
    let mut stack = branches(None, String::new());
    while let Some((node, indent, is_last)) = stack.pop() {
        let (mark, style, state) = match node_state(player, node) {
            NodeState::Learnt => ("[*]", Style::Good, "learnt".into()),
            NodeState::Open => ("[ ]", Style::Notice, format!("open, {} insight", node.cost)),
            NodeState::Locked => (
                "[-]",
                Style::Faint,
                format!("locked, {} insight, needs {}", node.cost, words::list(lacking(player, node))),
            ),
        };
        let (about, below) = (
            atlas.power(&node.ability).map_or("", |power| &power.about),
            indent.clone() + if is_last { "    " } else { "|   " },
        );
        let (twigs, gap) = (branches(Some(&node.ability), below.clone()), if drawn.is_empty() { "" } else { "\n" });
        let stem = if twigs.is_empty() { "   " } else { "|  " };
        drawn = drawn
            .and(format!("{gap}{indent}{}-- ", if is_last { '`' } else { '+' }))
            .and(style.on(format!("{mark} {}: {state}", node.ability)));
        drawn = drawn.and(format!("\n{below}{stem} {about}"));
        spoken = spoken.and(format!("{gap}{}: {state}. {about}", node.ability));
        stack.extend(twigs);
    }
    vec![heading.into(), Output::Figure { drawn, spoken }]
}

pub fn state(game: &Game, me: CharId) -> Outcome<Vec<update::Family>> {
    let player = game.player(me)?;
    let node = |node: &Node| update::Node {
        ability: node.ability.clone(),
        about: game.world.atlas.power(&node.ability).map_or(String::new(), |power| power.about.clone()),
        cost: node.cost,
        needs: node.needs.clone(),
        state: node_state(player, node).into(),
    };
    let family = |family: &Family| update::Family {
        name: family.name.clone(),
        lore: family.lore.clone(),
        insight: insight(player, family),
        tree: family.tree.iter().map(node).collect(),
    };
    Ok(met(game, me)?.into_iter().map(family).collect())
}

fn overview(game: &mut Game, me: CharId) -> Outcome {
    let (player, mut table) = (game.player(me)?, crate::text::Table::new(&["Family", "Insight", "Open to you"]));
    for family in met(game, me)? {
        let open = family.tree.iter().filter(|node| node_state(player, node) == NodeState::Open);
        let priced = |node: &Node| {
            format!(
                "{} ({}{})",
                node.ability,
                node.cost,
                if node.cost <= insight(player, family) { ", you can learn it" } else { "" }
            )
        };
        table.row([family.name.clone(), format!("{:>7}", insight(player, family)), words::list(open.map(priced))]);
    }
    if table.is_empty() {
        refuse!("You have met no creature with anything to teach. See 'help bestiary'.");
    }
    pager::page(
        game,
        me,
        vec![table.into(), Style::Faint.on("'learn ABILITY' spends insight. 'bestiary FAMILY' draws its tree.").into()],
    )
}

pub fn learn(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let Some(typed) = typed else { return overview(game, me) };
    let (player, pick) = (game.player(me)?, crate::command::Pick::first(typed.trim_matches(['\'', '"'])));
    let nodes = met(game, me)?.into_iter().flat_map(|family| family.tree.iter().map(move |node| (family, node)));
    let rank = |(family, node): &(&Family, &Node)| {
        (node.ability != pick.words.join(" "), may_learn(player, family, node).is_err())
    };
    let found = nodes.filter(|(_, node)| !pick.words.is_empty() && pick.matches(&node.ability, "")).min_by_key(rank);
    let (family, node) =
        found.ok_or_else(|| format!("No creature that you have met teaches '{pick}'. 'learn' lists what is open."))?;
    may_learn(player, family, node)?;
    let (family, price, power) =
        (family.name.clone(), node.cost, game.world.atlas.power(&node.ability).ok_or(Refusal::Usage)?.clone());
    let player = game.player_mut(me)?;
    *player.data.get_mut::<Bestiary>().insight.entry(family).or_default() -= price;
    player.learnt.insert(power.name.clone());
    let (slot, name) =
        (player.data.get::<super::hud::Keys>().0.iter().position(Option::is_none).unwrap_or(0) + 1, &power.name);
    let cooldown = if power.cooldown > 0 { format!(", once in {} seconds", power.cooldown) } else { String::new() };
    let how = format!(
        "\n{} Cost: {}{cooldown}.\nType 'use {name}'. Or 'bind {slot} {name}', and then just '{slot}'.",
        power.about,
        cost(&power)
    );
    game.tell(me, entries::state(game, me)?);
    saving::confirm(game, me, Style::Good.on(format!("You learn {name}!")).and(how));
    Ok(())
}
