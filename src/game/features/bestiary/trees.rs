//! Skill trees, and `learn`.

use std::collections::BTreeSet;

use super::{Bestiary, bestiary_of, entries};
use crate::area::{Atlas, Family, Node, Power};
use crate::command::Pick;
use crate::game::core::{Game, Outcome, Refusal, pager, saving};
use crate::game::engine::magic::describe::cost;
use crate::text::Lexicon;
use crate::text::{Output, Style, Table, Text, update, words};
use crate::world::{CharId, Player};

/// How far a player is from having one ability of a tree.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum NodeState {
    /// Another ability must be learnt first.
    Locked,
    /// The ability can be learnt as soon as the player has enough insight.
    Open,
    Learnt,
}

/// The abilities that the player must still learn before this one.
fn missing_needs<'a>(player: &Player, node: &'a Node) -> Vec<&'a String> {
    node.needs.iter().filter(|need| !player.learnt.contains(*need)).collect()
}

fn node_state(player: &Player, node: &Node) -> NodeState {
    if player.learnt.contains(&node.ability) {
        NodeState::Learnt
    } else if missing_needs(player, node).is_empty() {
        NodeState::Open
    } else {
        NodeState::Locked
    }
}

fn insight(player: &Player, family: &Family) -> u32 {
    bestiary_of(player).insight.get(&family.name).copied().unwrap_or(0)
}

/// What the node's ability does, in a sentence.
fn about<'a>(atlas: &'a Atlas, node: &Node) -> &'a str {
    atlas.power(&node.ability).map_or("", |power| &power.about)
}

pub(super) fn may_learn(player: &Player, family: &Family, node: &Node) -> Outcome {
    let name = &node.ability;
    match node_state(player, node) {
        NodeState::Learnt => refuse!("You have learnt {name} already."),
        NodeState::Locked => refuse!("You must learn {} before {name}.", words::list(missing_needs(player, node))),
        NodeState::Open => {}
    }
    let insight = insight(player, family);
    if insight < node.cost {
        refuse!("{name} costs {} insight into {}, and you have {insight}. Kill more of them.", node.cost, family.name);
    }
    Ok(())
}

/// The families that the player has met one of.
pub(super) fn families_met(game: &Game, me: CharId) -> Outcome<Vec<&Family>> {
    let atlas = &game.world.atlas;
    let bestiary = bestiary_of(game.player(me)?);
    let mut seen = BTreeSet::new();
    for vnum in bestiary.entries.keys() {
        if let Some(proto) = atlas.mobiles.get(vnum)
            && let Some(family) = atlas.family_of(proto)
        {
            seen.insert(&family.name);
        }
    }
    let is_met = |family: &&Family| seen.contains(&family.name) || bestiary.insight.contains_key(&family.name);
    Ok(atlas.families.iter().filter(is_met).collect())
}

/// A node that is waiting to be drawn.
struct Branch<'a> {
    node: &'a Node,
    /// What stands to its left: the lines that run down from the nodes above it.
    indent: String,
    is_last_child: bool,
}

/// The nodes that hang under `parent`, or the roots. Each node hangs under the first that it needs.
///
/// They come last first, so that a stack gives them back in order.
fn branches<'a>(family: &'a Family, parent: Option<&String>, indent: &str) -> Vec<Branch<'a>> {
    let mut branches = Vec::new();
    for node in family.tree.iter().rev() {
        if node.needs.first() == parent {
            let is_last_child = branches.is_empty();
            branches.push(Branch { node, indent: indent.into(), is_last_child });
        }
    }
    branches
}

/// A heading and a figure of the family's tree, which a screen reader gets as plain lines.
pub(super) fn draw(atlas: &Atlas, player: &Player, family: &Family) -> Vec<Output> {
    let title = Style::Heading.on(format!("\nTree of {}", family.name));
    let heading = title.and(format!(": you have {} insight", insight(player, family)));
    let mut drawn = Text::default();
    let mut spoken = Text::default();
    let mut stack = branches(family, None, "");
    while let Some(Branch { node, indent, is_last_child }) = stack.pop() {
        let (checkbox, style) = match node_state(player, node) {
            NodeState::Learnt => ("[*]", Style::Good),
            NodeState::Open => ("[ ]", Style::Notice),
            NodeState::Locked => ("[-]", Style::Faint),
        };
        let status = describe_status(player, node);
        let about = about(atlas, node);
        let newline = if drawn.is_empty() { "" } else { "\n" };
        let corner = if is_last_child { '`' } else { '+' };
        let child_indent = if is_last_child { format!("{indent}    ") } else { format!("{indent}|   ") };
        let children = branches(family, Some(&node.ability), &child_indent);
        let stem = if children.is_empty() { "   " } else { "|  " };

        drawn = drawn.and(format!("{newline}{indent}{corner}-- "));
        drawn = drawn.and(style.on(format!("{checkbox} {}: {status}", node.ability)));
        drawn = drawn.and(format!("\n{child_indent}{stem} {about}"));
        spoken = spoken.and(format!("{newline}{}: {status}. {about}", node.ability));
        stack.extend(children);
    }
    vec![heading.into(), Output::Figure { drawn, spoken }]
}

fn describe_status(player: &Player, node: &Node) -> String {
    match node_state(player, node) {
        NodeState::Learnt => "learnt".into(),
        NodeState::Open => format!("open, {} insight", node.cost),
        NodeState::Locked => {
            format!("locked, {} insight, needs {}", node.cost, words::list(missing_needs(player, node)))
        }
    }
}

/// The trees of the families that the player has met, as a client is told of them.
pub(super) fn state(game: &Game, me: CharId) -> Outcome<Vec<update::Family>> {
    let player = game.player(me)?;
    let describe_node = |node: &Node| update::Node {
        ability: node.ability.clone(),
        about: about(&game.world.atlas, node).into(),
        cost: node.cost,
        needs: node.needs.clone(),
        state: node_state(player, node).into(),
    };
    let describe_family = |family: &Family| update::Family {
        name: family.name.clone(),
        lore: family.lore.clone(),
        insight: insight(player, family),
        tree: family.tree.iter().map(describe_node).collect(),
    };
    Ok(families_met(game, me)?.into_iter().map(describe_family).collect())
}

/// `learn`: spends insight on an ability, or lists those that are open.
pub fn learn(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let Some(typed) = typed else { return list_open(game, me) };
    let (family, node) = find_node(game, me, typed)?;
    may_learn(game.player(me)?, family, node)?;
    let power = game.world.atlas.power(&node.ability).ok_or(Refusal::Usage)?.clone();
    let family_name = family.name.clone();
    let price = node.cost;

    let player = game.player_mut(me)?;
    let insight = player.data.get_mut::<Bestiary>().insight.entry(family_name).or_default();
    *insight -= price;
    player.learnt.insert(power.name.clone());
    game.world.refresh(me);

    let news = Style::Good.on(format!("You learn {}!", power.name));
    game.tell(me, entries::state(game, me)?);
    saving::confirm(game, me, news.and(how_to_use(game.world.words(), &power)));
    Ok(())
}

fn list_open(game: &mut Game, me: CharId) -> Outcome {
    let player = game.player(me)?;
    let mut table = Table::new(&["Family", "Insight", "Open to you"]);
    for family in families_met(game, me)? {
        let insight = insight(player, family);
        let mut open = Vec::new();
        for node in &family.tree {
            if node_state(player, node) == NodeState::Open {
                let remark = if node.cost <= insight { ", you can learn it" } else { "" };
                open.push(format!("{} ({}{remark})", node.ability, node.cost));
            }
        }
        table.row([family.name.clone(), format!("{insight:>7}"), words::list(open)]);
    }
    if table.is_empty() {
        refuse!("You have met no creature with anything to teach. See 'help bestiary'.");
    }
    let footer = Style::Faint.on("'learn ABILITY' spends insight. 'bestiary FAMILY' draws its tree.");
    pager::page(game, me, vec![table.into(), footer.into()])
}

/// Finds an ability in the trees of the families that the player has met.
fn find_node<'a>(game: &'a Game, me: CharId, typed: &str) -> Outcome<(&'a Family, &'a Node)> {
    let player = game.player(me)?;
    let pick = Pick::first(typed.trim_matches(['\'', '"']));
    let mut matching = Vec::new();
    for family in families_met(game, me)? {
        for node in &family.tree {
            if !pick.words.is_empty() && pick.matches(&node.ability, "") {
                matching.push((family, node));
            }
        }
    }
    // An exact name comes first, and then an ability that can be learnt now.
    let typed_name = pick.words.join(" ");
    let best = matching.into_iter().min_by_key(|(family, node)| {
        let is_exact = node.ability == typed_name;
        let is_learnable = may_learn(player, family, node).is_ok();
        (!is_exact, !is_learnable)
    });
    match best {
        Some(found) => Ok(found),
        None => refuse!("No creature that you have met teaches '{pick}'. 'learn' lists what is open."),
    }
}

/// What a new ability does and costs, and how to use it.
fn how_to_use(names: &Lexicon, power: &Power) -> String {
    let Power { name, about, .. } = power;
    let cooldown = if power.cooldown > 0 { format!(", once in {} seconds", power.cooldown) } else { String::new() };
    let cost = cost(names, power);
    if power.is_passive() {
        return format!("\n{about} It works by itself.");
    }
    format!("\n{about} Cost: {cost}{cooldown}.\nType 'use {name}'. Or 'bind {name}' puts it on a free key.")
}
