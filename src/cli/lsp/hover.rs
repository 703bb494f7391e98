//! What is shown on hover: an object's budget, a mobile's odds, and what a key is for.

use lsp_types::{Hover, HoverContents, HoverParams, MarkupContent, MarkupKind};

use super::Answer;
use super::navigation;
use super::positions::Positions;
use super::workspace::{Context, Workspace, kind_of};
use crate::area::outline::Outline;
use crate::area::schema::Part;
use crate::area::{Appraisal, Atlas, MobileProto, ObjectProto, Placements, Series, mentions};
use crate::game::simulation::{Contender, Foe, HIGHEST_LEVEL, Simulator};
use crate::rules::{Named, Vnum};
use crate::text::words;

const FIGHTS: u32 = 50;
const MOST_CLASSES: usize = 6;

pub fn hover(workspace: &mut Workspace, request: HoverParams) -> Answer<Hover> {
    let place = request.text_document_position_params;
    let Some(mut context) = workspace.context(&place.text_document.uri) else { return Ok(None) };
    let paragraphs = match navigation::mention_at(&context, place.position) {
        Some((series, mention)) => Vec::from_iter(card(&context.game.loaded.atlas, series, mention.vnum)),
        None => {
            let offset = Positions::in_text(context.text).offset(place.position);
            within_table(&mut context, offset)
        }
    };
    // As plain text, nothing that a builder has written can be taken for markup.
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::PlainText, value: paragraphs.join("\n\n") });
    Ok((!paragraphs.is_empty()).then_some(Hover { contents, range: None }))
}

/// What the key at that byte is for, and the card of the mobile or object that it belongs to.
fn within_table(context: &mut Context, offset: usize) -> Vec<String> {
    let Some(kind) = kind_of(&context.name) else { return Vec::new() };
    let schema = context.game.schema(kind);
    let outline = Outline::of(context.text);
    let node = outline.at(offset);
    let mut paragraphs = Vec::new();
    if !node.name().is_empty()
        && let Some(description) = Part::at(&schema, node).and_then(Part::description)
    {
        paragraphs.push(format!("{}: {}", node.name(), words::single_spaced(description)));
    }
    if let Some((section, table)) = node.entry()
        && let Some(series @ (Series::Mobile | Series::Object)) = Series::from_name(section)
        && let Some(vnum) = table.get("vnum").and_then(mentions::vnum_of)
    {
        paragraphs.extend(card(&context.game.loaded.atlas, series, vnum));
    }
    paragraphs
}

fn card(atlas: &Atlas, series: Series, vnum: Vnum) -> Option<String> {
    let mut lines = vec![format!("{} ({series} {vnum})", atlas.name_of(series, vnum)?)];
    match series {
        Series::Object => lines.extend(budget(atlas, &atlas.objects[&vnum])),
        Series::Mobile => {
            let mobile = &atlas.mobiles[&vnum];
            lines.extend(mobile.beside_its_row(&atlas.balance));
            lines.extend(
                odds(atlas, mobile).unwrap_or_else(|why| vec![format!("The fights could not be played: {why}")]),
            );
        }
        Series::Room => {
            let room = &atlas.rooms[&vnum];
            lines.push(format!("In {}", atlas.zones[room.zone.0].name));
            lines.push(room.description.plain());
        }
        Series::Quest => lines.push(atlas.quests[&vnum].offer.plain()),
        Series::Trigger => lines.push(format!("On {}", words::list(atlas.triggers[&vnum].on))),
    }
    Some(lines.join("\n"))
}

fn budget(atlas: &Atlas, object: &ObjectProto) -> Vec<String> {
    match Appraisal::of(atlas, object, &Placements::in_atlas(atlas)) {
        Some(appraisal) => appraisal.in_words(object),
        None => vec!["It loads above the balance table, so its numbers are not judged".into()],
    }
}

fn odds(atlas: &Atlas, mobile: &MobileProto) -> Result<Vec<String>, String> {
    let mut simulator = Simulator::beside(atlas)?;
    simulator.move_to_floor_of(mobile.vnum);
    let level = mobile.level.clamp(1, HIGHEST_LEVEL);
    let mut lines = vec![String::new(), format!("In {FIGHTS} simulated fights, alone at level {level}:")];
    for contender in Contender::of_each_class(&atlas.rules, level).into_iter().take(MOST_CLASSES) {
        let tally = simulator.run(&[contender], Foe::Written(mobile.vnum), FIGHTS)?;
        lines.push(format!(
            "{} wins {:.0} % in {}, and loses {:.0} % of its hit points",
            words::with_article(&tally.class),
            tally.wins * 100.0,
            words::count(tally.rounds, "round"),
            tally.hp_lost * 100.0
        ));
    }
    Ok(lines)
}
