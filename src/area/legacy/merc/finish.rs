//! What Merc and ROM leave to be worked out from the whole world.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::area::legacy::dialect::Dialect;
use crate::area::{
    Action, Atlas, Findings, Function, MobileFlag, MobileProto, ObjectProto, ObjectType, Program, Source, Special,
    Wearing,
};
use crate::rules::{Dice, Gold, Named, Vnum};

/// What can be settled only once every file has been read.
#[derive(Default)]
pub struct Pending {
    pub first_zone: usize,
    pub first_shop: usize,
    /// The objects whose numbers follow from their level, each with the code base whose rules say how.
    pub levelled_objects: BTreeMap<Vnum, Dialect>,
    pub specials: Vec<(Source, Vnum, String)>,
    pub repairers: Vec<(Source, Vnum)>,
    pub programs: Vec<(Source, Vnum, Program)>,
    /// ROM's programs by vnum.
    pub scripts: BTreeMap<Vnum, String>,
    /// Each mobile that names one of those, with the trigger and the program's vnum.
    pub calls: Vec<(Source, Vnum, Program, Vnum)>,
}

pub fn run(pending: Pending, atlas: &mut Atlas, findings: &mut Findings) {
    stock_shops(&pending, atlas);
    let levels = levels_of_objects(&pending, atlas);
    for (vnum, &dialect) in &pending.levelled_objects {
        if let Some(object) = atlas.objects.get_mut(vnum) {
            scale(Arc::make_mut(object), levels.get(vnum).copied().unwrap_or(0), dialect);
        }
    }
    let mut programs = pending.programs;
    for (source, mobile, program, vnum) in pending.calls {
        match pending.scripts.get(&vnum) {
            Some(script) => {
                programs.push((source, mobile, Program { script: with_calls(script, &pending.scripts, 0), ..program }))
            }
            None => {
                let message = format!("the mobile has program {vnum}, which does not exist");
                findings.warning("broken-reference", &source, Some(mobile), message);
            }
        }
    }
    for (source, vnum, program) in programs {
        if let Some(mobile) = mobile(atlas, findings, &source, vnum) {
            mobile.programs.push(program);
        }
    }
    for (source, vnum) in pending.repairers {
        if let Some(mobile) = mobile(atlas, findings, &source, vnum) {
            mobile.flags |= MobileFlag::Repairer;
        }
    }
    for (source, vnum, name) in pending.specials {
        let Some(special) = Special::from_name(&name) else {
            findings.no_effect(&source, Some(vnum), &format!("the special '{name}'"));
            continue;
        };
        let Some(mobile) = mobile(atlas, findings, &source, vnum) else { continue };
        if let Some(earlier) = mobile.special.replace(special) {
            let message = format!("mobile {vnum} is given two specials; the first, '{earlier}', is passed over");
            findings.warning("passed-over", &source, Some(vnum), message);
        }
    }
}

/// Each `mob call` is replaced by the program that it names.
fn with_calls(script: &str, scripts: &BTreeMap<Vnum, String>, depth: u8) -> String {
    const DEEPEST: u8 = 3;
    const LONGEST: usize = 64 << 10;
    let mut whole = String::new();
    for line in script.split_inclusive('\n') {
        let words = line.to_lowercase();
        let called = match words.split_whitespace().collect::<Vec<_>>()[..] {
            ["mob", "call", vnum, ..] if depth < DEEPEST && whole.len() < LONGEST => {
                vnum.parse().ok().and_then(|vnum| scripts.get(&Vnum(vnum)))
            }
            _ => None,
        };
        match called {
            Some(called) => {
                whole += &with_calls(called, scripts, depth + 1);
                whole.push('\n');
            }
            None => whole += line,
        }
    }
    whole
}

/// The mobile that a line names, or a warning if there is none.
fn mobile<'a>(
    atlas: &'a mut Atlas,
    findings: &mut Findings,
    source: &Source,
    vnum: Vnum,
) -> Option<&'a mut MobileProto> {
    let mobile = atlas.mobiles.get_mut(&vnum).map(Arc::make_mut);
    if mobile.is_none() {
        let message = format!("the line names mobile {vnum}, which does not exist; load its area too");
        findings.warning("broken-reference", source, Some(vnum), message);
    }
    mobile
}

/// What a keeper is given is the shop's endless stock.
fn stock_shops(pending: &Pending, atlas: &mut Atlas) {
    let mut shops: BTreeMap<Vnum, _> = atlas.shops[pending.first_shop..]
        .iter_mut()
        .filter_map(|shop| Some((shop.keeper?, Arc::make_mut(shop))))
        .collect();
    for reset in atlas.zones[pending.first_zone..].iter().flat_map(|zone| &zone.resets) {
        let Action::Mobile { mobile, things, .. } = &reset.action else { continue };
        let Some(shop) = shops.get_mut(mobile) else { continue };
        for load in things.iter().filter(|load| load.wearing == Wearing::No) {
            if !shop.sells.contains(&load.object) {
                shop.sells.push(load.object);
            }
        }
    }
}

/// The level at which Merc would load each object: two below the latest mobile's, or in a shop the least of what Merc
/// draws from. The lowest counts.
fn levels_of_objects(pending: &Pending, atlas: &Atlas) -> BTreeMap<Vnum, i32> {
    let mut levels = BTreeMap::new();
    let mut note = |object: Vnum, level: i32| {
        let lowest = levels.entry(object).or_insert(level);
        *lowest = level.min(*lowest);
    };
    for zone in &atlas.zones[pending.first_zone..] {
        let mut latest = 0;
        for reset in &zone.resets {
            match reset.action {
                Action::Mobile { mobile, .. } => {
                    latest = atlas.mobiles.get(&mobile).map_or(0, |mobile| (mobile.level - 2).clamp(0, 30))
                }
                Action::Object { object, .. } | Action::Put { object, .. } => note(object, latest),
                _ => {}
            }
            for load in reset.loads() {
                note(load.object, latest);
            }
        }
    }
    let stock = atlas.shops[pending.first_shop..].iter().flat_map(|shop| &shop.sells);
    for object in stock.filter_map(|vnum| atlas.objects.get(vnum)) {
        note(object.vnum, if matches!(object.kind, ObjectType::Armor | ObjectType::Weapon) { 5 } else { 0 });
    }
    levels
}

/// Gives an object the damage, armour and value that its server would make from that level.
fn scale(object: &mut ObjectProto, level: i32, dialect: Dialect) {
    // ACK!MUD and SMAUG may have the level in the file.
    let level = if object.level > 0 { object.level } else { level };
    let (least, most, armor) = match dialect {
        Dialect::Ack => (level / 8 + 3, 3 * level / 8 + 4, level / 12 + 4),
        _ => (level / 4 + 2, 3 * level / 4 + 6, level / 4 + 2),
    };
    // SMAUG does so only where the file has 0.
    let overwrites = !dialect.is_smaug();
    if let Function::Weapon(weapon) = &mut object.function {
        if overwrites || weapon.damage.average() == 0.0 {
            weapon.damage = Dice::new(1, (most - least + 1) as u32, least - 1);
        }
    } else if object.kind == ObjectType::Armor && (overwrites || object.armor == 0) {
        object.armor = armor;
    }
    if overwrites && object.value == Gold::NONE {
        object.value = Gold(10 * level.pow(2) as u64);
    }
}
