//! Skill trees, and `learn`.

use super::entries;
use crate::area::{Atlas, Family, Node};
use crate::game::magic::commands::cost;
use crate::game::session::pager;
use crate::game::{Game, Outcome, Refusal, saving};
use crate::record::Lore;
use crate::text::{Output, Style, Text, update, words};
use crate::world::CharId;

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Standing {
    Locked,
    Open,
    Learnt,
}

fn lacking<'a>(lore: &Lore, node: &'a Node) -> Vec<&'a String> {
    node.needs.iter().filter(|need| !lore.learnt.contains(*need)).collect()
}

fn standing(lore: &Lore, node: &Node) -> Standing {
    match (lore.learnt.contains(&node.ability), lacking(lore, node).is_empty()) {
        (true, _) => Standing::Learnt,
        (_, true) => Standing::Open,
        _ => Standing::Locked,
    }
}

fn insight(lore: &Lore, family: &Family) -> u32 {
    lore.insight.get(&family.name).copied().unwrap_or(0)
}

pub fn may_learn(lore: &Lore, family: &Family, node: &Node) -> Outcome {
    let (name, has) = (&node.ability, insight(lore, family));
    match standing(lore, node) {
        Standing::Learnt => refuse!("You have learnt {name} already."),
        Standing::Locked => refuse!("You must learn {} before {name}.", words::list(lacking(lore, node))),
        Standing::Open if has < node.cost => {
            refuse!("{name} costs {} insight into {}, and you have {has}. Kill more of them.", node.cost, family.name)
        }
        Standing::Open => Ok(()),
    }
}

/// The families that the player has met one of.
pub fn met(game: &Game, me: CharId) -> Outcome<Vec<&Family>> {
    let (atlas, lore) = (&game.world.atlas, &game.player(me)?.lore);
    let seen: std::collections::BTreeSet<&String> =
        lore.entries.keys().filter_map(|vnum| Some(&atlas.family_of(atlas.mobiles.get(vnum)?)?.name)).collect();
    Ok(atlas
        .families
        .iter()
        .filter(|family| seen.contains(&family.name) || lore.insight.contains_key(&family.name))
        .collect())
}

/// Each node hangs under the first that it needs.
pub fn draw(atlas: &Atlas, lore: &Lore, family: &Family) -> Vec<Output> {
    let heading = Style::Heading
        .on(format!("\nTree of {}", family.name))
        .and(format!(": you have {} insight", insight(lore, family)));
    let (mut drawn, mut spoken) = (Text::default(), Text::default());
    let under =
        |parent: Option<&String>| family.tree.iter().filter(|node| node.needs.first() == parent).collect::<Vec<_>>();
    let branches = |parent, indent: String| {
        let nodes = under(parent);
        (0..nodes.len()).rev().map(|index| (nodes[index], indent.clone(), index + 1 == nodes.len())).collect::<Vec<_>>()
    };
    let mut stack = branches(None, String::new());
    while let Some((node, indent, is_last)) = stack.pop() {
        let (mark, style, state) = match standing(lore, node) {
            Standing::Learnt => ("[*]", Style::Good, "learnt".into()),
            Standing::Open => ("[ ]", Style::Notice, format!("open, {} insight", node.cost)),
            Standing::Locked => (
                "[-]",
                Style::Faint,
                format!("locked, {} insight, needs {}", node.cost, words::list(lacking(lore, node))),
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
    let lore = &game.player(me)?.lore;
    let node = |node: &Node| update::Node {
        ability: node.ability.clone(),
        about: game.world.atlas.power(&node.ability).map_or(String::new(), |power| power.about.clone()),
        cost: node.cost,
        needs: node.needs.clone(),
        state: standing(lore, node).into(),
    };
    let family = |family: &Family| update::Family {
        name: family.name.clone(),
        lore: family.lore.clone(),
        insight: insight(lore, family),
        tree: family.tree.iter().map(node).collect(),
    };
    Ok(met(game, me)?.into_iter().map(family).collect())
}

fn overview(game: &mut Game, me: CharId) -> Outcome {
    let (lore, mut table) = (&game.player(me)?.lore, crate::text::Table::new(&["Family", "Insight", "Open to you"]));
    for family in met(game, me)? {
        let open = family.tree.iter().filter(|node| standing(lore, node) == Standing::Open);
        let priced = |node: &Node| {
            format!(
                "{} ({}{})",
                node.ability,
                node.cost,
                if node.cost <= insight(lore, family) { ", you can learn it" } else { "" }
            )
        };
        table.row([family.name.clone(), format!("{:>7}", insight(lore, family)), words::list(open.map(priced))]);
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
    let (lore, pick) = (&game.player(me)?.lore, crate::command::Pick::first(typed.trim_matches(['\'', '"'])));
    let nodes = met(game, me)?.into_iter().flat_map(|family| family.tree.iter().map(move |node| (family, node)));
    let rank = |(family, node): &(&Family, &Node)| {
        (node.ability != pick.words.join(" "), may_learn(lore, family, node).is_err())
    };
    let found = nodes.filter(|(_, node)| !pick.words.is_empty() && pick.matches(&node.ability, "")).min_by_key(rank);
    let (family, node) =
        found.ok_or_else(|| format!("No creature that you have met teaches '{pick}'. 'learn' lists what is open."))?;
    may_learn(lore, family, node)?;
    let (family, price, power) =
        (family.name.clone(), node.cost, game.world.atlas.power(&node.ability).ok_or(Refusal::Usage)?.clone());
    let lore = &mut game.player_mut(me)?.lore;
    *lore.insight.entry(family).or_default() -= price;
    lore.learnt.insert(power.name.clone());
    let (slot, name) = (lore.slots.iter().position(Option::is_none).unwrap_or(0) + 1, &power.name);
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
