//! Writes the difference between an object and its mended self into its table.

use super::splice::{self, Splice};
use super::{Fix, Mender, gear};
use crate::area::outline::Node;
use crate::area::{Appraisal, Function, ObjectProto, Series};
use crate::rules::{Affect, Apply, Named, Vnum};

/// The changes to one table, each with its words.
struct Changes<'a> {
    table: Node<'a>,
    splices: Vec<Splice>,
    words: Vec<String>,
}

pub fn fix(mender: &Mender, vnum: Vnum, findings: Vec<usize>) -> Option<Fix> {
    let atlas = &mender.loaded.atlas;
    let old = atlas.objects.get(&vnum)?;
    if mender.doubts.has_misplaced(old, &mender.placements) {
        return None;
    }
    let limits = Appraisal::of(atlas, old, &mender.placements)?;
    let new = gear::fit(atlas, old, &limits, &|rule| mender.scope.has_rule(rule));

    let mut changes = Changes { table: mender.table(Series::Object, vnum)?, splices: Vec::new(), words: Vec::new() };
    changes.number(&["armor"], old.armor.into(), new.armor.into())?;
    changes.number(&["value"], old.value.0 as i64, new.value.0 as i64)?;
    changes.function(&old.function, &new.function)?;
    changes.applies(old, &new)?;
    changes.affects(old, &new)?;
    let summary = format!("{}: {}", old.name, changes.words.join(", "));
    Some(Fix { file: old.source.file.clone(), summary, splices: splice::in_order(changes.splices), findings })
}

/// Each method gives `None` if a key that must change is not written.
impl Changes<'_> {
    fn number(&mut self, path: &[&str], old: i64, new: i64) -> Option<()> {
        if old != new {
            let node = path.iter().try_fold(self.table, |table, key| table.get(key))?;
            self.splices.push(splice::set_number(node, new));
            self.words.push(format!("{} {old} to {new}", path.join(" ")));
        }
        Some(())
    }

    fn function(&mut self, old: &Function, new: &Function) -> Option<()> {
        match (old, new) {
            (Function::Money(old), Function::Money(new)) => {
                let key = if self.table.get("coins").is_some() { "coins" } else { "value" };
                self.number(&[key], old.0 as i64, new.0 as i64)?;
            }
            (Function::Magic(old), Function::Magic(new)) => {
                self.number(&["magic", "level"], old.level.into(), new.level.into())?;
                self.number(&["magic", "charges"], old.charges.into(), new.charges.into())?;
            }
            (Function::Weapon(old), Function::Weapon(new)) if old.damage != new.damage => {
                self.splices.push(splice::set_dice(self.table.get("weapon")?.get("damage")?, new.damage));
                self.words.push(format!("damage {} to {}", old.damage, new.damage));
            }
            _ => {}
        }
        Some(())
    }

    fn applies(&mut self, old: &ObjectProto, new: &ObjectProto) -> Option<()> {
        if old.applies == new.applies {
            return Some(());
        }
        let table = self.table.get("applies")?;
        let amounts = |node: Node| {
            let apply = Apply::from_name(node.name())?;
            Some((old.apply(apply), new.apply(apply))).filter(|(was, is)| was != is)
        };
        for node in table.children() {
            match amounts(node) {
                Some((was, 0)) => self.words.push(format!("drops {was:+} {}", node.name())),
                Some((was, is)) => {
                    self.splices.push(splice::set_number(node, is.into()));
                    self.words.push(format!("{} {was} to {is}", node.name()));
                }
                None => {}
            }
        }
        self.splices.extend(splice::remove(table, |node| matches!(amounts(node), Some((_, 0)))));
        Some(())
    }

    fn affects(&mut self, old: &ObjectProto, new: &ObjectProto) -> Option<()> {
        let dropped = old.affects - new.affects;
        if !dropped.is_empty() {
            let is_dropped = |node: Node| {
                node.string().and_then(|name| Affect::from_name(&name)).is_some_and(|own| dropped.contains(own))
            };
            self.splices.extend(splice::remove(self.table.get("affects")?, is_dropped));
            self.words.extend(dropped.iter().map(|affect| format!("drops {affect}")));
        }
        Some(())
    }
}
