//! The layouts of mobiles.

mod head;
mod rows;
mod tidy;

pub use head::Head;
use head::{Columns, STOCK_LENGTH, TBA_LENGTH};
pub use rows::starts_with_positions;
use rows::{Rows, dikus_rows, level_column, roms_rows};
pub use tidy::tidied;

use super::picker::Picker;
use super::{Layout, Opened, most, wrapping};
use crate::area::legacy::dialect::{Dialect, Lineage};
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::{Parsed, Word};
use crate::area::legacy::written::{Code, Combat, Flags, Kind, Mobile, Scale, Traits};
use crate::text::words::count;

/// ROM's mobiles have their race as a fifth string.
const ROM_STRINGS: usize = 5;
/// The affects that ROT keeps among its shields: invisibility, sanctuary, and protection from evil and good.
const SHIELDS: u128 = 1 << 1 | 1 << 7 | 1 << 13 | 1 << 14;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    dialect: Dialect,
    version: i64,
    strings: usize,
    head: Head,
    /// Whether it has Diku's long form.
    is_long: bool,
}

pub struct MobileLayout {
    shape: Shape,
    columns: Columns,
    level_column: usize,
    rows: Rows,
}

impl Layout for MobileLayout {
    const KIND: Kind = Kind::Mobile;
    type Shape = Shape;
    type Record<'a> = Mobile<'a>;

    fn shape(record: &Opened) -> Shape {
        let home = record.place.home;
        let head = Head::of(&record.fields);
        let is_long = home.dialect == Dialect::Diku && record.fields.row(1).len() == wrapping::LONG_FORM;
        Shape { dialect: home.dialect, version: home.version, strings: record.strings.len(), head, is_long }
    }

    fn choose(shape: Shape, group: &[Opened], reader: &mut Reader) -> MobileLayout {
        let head = shape.head;
        let has_position_words = |record: &Opened| {
            (head.level_row..record.fields.row_count()).any(|row| starts_with_positions(record.fields.row(row)))
        };
        let may_be_roms = shape.dialect.lineage() == Lineage::Merc;
        let is_roms =
            may_be_roms && ((head.dice >= 3 && shape.strings >= ROM_STRINGS) || most(group, has_position_words));
        let rows = if is_roms {
            roms_rows(head, group, reader)
        } else if shape.is_long {
            Rows::LongForm
        } else if head.dice == 0 {
            Rows::NoDice
        } else {
            dikus_rows(head, group, reader)
        };
        let layout = MobileLayout {
            columns: Columns::choose(head, is_roms, group, reader),
            level_column: reader.hints.columns.level.unwrap_or_else(|| level_column(head, is_roms, group)),
            shape,
            rows,
        };
        if !layout.has_usual_level_line() && reader.hints.columns.level.is_none() {
            let field = layout.level_column + 1;
            let line = match head.dice {
                0 => "no dice".into(),
                dice => format!("{} and {} of dice", count(head.before_dice, "number"), count(dice, "set")),
            };
            reader.guess(format!(
                "mobiles like this have {line} on their level's line, which no known server has, so their hit points \
                 and damage are a guess. The level is taken to be field {field}; if it is another, say so in \
                 import.toml, as in: [fields] level = {field}"
            ));
        }
        layout
    }

    fn read<'a>(&self, record: &Opened<'a>) -> Parsed<Mobile<'a>> {
        let mut picker = Picker::new(record);
        let mut mobile = Mobile::new(record.place, record.texts(), self.scale());
        self.read_head(&mut picker, &mut mobile)?;
        let level_row = self.shape.head.level_row;
        mobile.combat.line = record.fields.after_row(level_row).line;
        let mut strings = Kind::Mobile.strings().len();
        let last_row = match self.rows {
            Rows::Diku { gold, positions } => self.read_dikus(&mut picker, &mut mobile, gold, positions)?,
            Rows::Rom { armour, traits, positions } => {
                mobile.race = record.strings.get(strings).copied().unwrap_or("");
                strings += 1;
                self.read_roms_level_line(&mut picker, &mut mobile)?;
                read_roms_rows(&mut picker, &mut mobile, [armour, traits, positions])?.unwrap_or(level_row)
            }
            Rows::NoDice => self.read_without_dice(&mut picker, &mut mobile),
            Rows::LongForm => read_long_form(&mut picker, &mut mobile)?,
        };
        if !matches!(self.rows, Rows::LongForm) {
            mobile.level = picker.number((level_row, self.level_column), "the level")?;
        }
        mobile.blocks = record.blocks(Kind::Mobile, last_row, strings)?;
        picker.note_surplus(last_row, &mut mobile.blocks);
        Ok(mobile)
    }

    fn flags_column(&self) -> usize {
        0
    }

    fn describe(&self) -> String {
        let Shape { head, strings, .. } = self.shape;
        let base = match self.rows {
            Rows::Diku { .. } if head.length == TBA_LENGTH => "128-bit flags",
            Rows::Diku { .. } if self.shape.dialect.is_smaug() => "SMAUG's lines",
            Rows::Diku { .. } => "Diku's lines",
            Rows::Rom { .. } if self.columns.shields.is_some() => "ROT's lines",
            Rows::Rom { .. } => "ROM's lines",
            Rows::NoDice => "no dice",
            Rows::LongForm => "Diku's long form",
        };
        if self.is_known() {
            return base.into();
        }
        let what = if self.columns.is_alliance { "alliance" } else { "alignment" };
        format!("{base}, {strings} strings, {what} in field {} of {}", self.columns.alignment + 1, head.length)
    }

    fn is_known(&self) -> bool {
        let Shape { head, strings, dialect, .. } = self.shape;
        let stock_strings = if matches!(self.rows, Rows::Rom { .. }) { ROM_STRINGS } else { 4 };
        let has_known_head = match head.length {
            STOCK_LENGTH => self.columns.alignment == 2,
            TBA_LENGTH => dialect.lineage() == Lineage::Circle,
            length => dialect == Dialect::Dystopia && length == 3,
        };
        has_known_head && strings == stock_strings && self.has_usual_level_line()
    }
}

impl MobileLayout {
    fn scale(&self) -> Scale {
        match self.rows {
            Rows::Rom { .. } => Scale::Rom,
            Rows::Diku { .. } if self.shape.dialect.is_smaug() => Scale::Smaug,
            Rows::Diku { .. } if self.shape.dialect.lineage() == Lineage::Merc => Scale::Level,
            Rows::Diku { .. } | Rows::LongForm => Scale::Diku,
            Rows::NoDice => Scale::Level,
        }
    }

    fn has_usual_level_line(&self) -> bool {
        let Head { before_dice, dice, .. } = self.shape.head;
        match self.rows {
            Rows::Diku { .. } => (before_dice, dice) == (3, 2),
            Rows::Rom { .. } => (before_dice, dice) == (2, 3),
            Rows::NoDice => matches!(self.shape.dialect, Dialect::Ack | Dialect::Dystopia),
            Rows::LongForm => true,
        }
    }

    fn read_head<'a>(&self, picker: &mut Picker<'_, 'a>, mobile: &mut Mobile<'a>) -> Parsed<()> {
        let Columns { alignment, is_alliance, affects, shields, form } = self.columns;
        if alignment > 0 {
            mobile.act = picker.flags((0, 0), "the act flags")?;
        }
        mobile.alignment = picker.number(picker.locate(alignment), "the alignment")?;
        if is_alliance {
            mobile.alignment = mobile.alignment * 1000 / 3;
        }
        if let Some(affects) = affects {
            mobile.affects = picker.flags(picker.locate(affects), "the affects")?;
        }
        if let Flags::Bits(bits) = &mut mobile.affects {
            if let Some(shields) = shields {
                *bits |= picker.bits(picker.locate(shields), "the shields")? & SHIELDS;
            }
            // Circle's affects are one bit lower than those of the games that write a set as four words.
            if self.shape.dialect.lineage() == Lineage::Circle && self.shape.head.flag_line < TBA_LENGTH {
                *bits <<= 1;
            }
        }
        if let Some(form) = form {
            let letter = picker.word(picker.locate(form), "the letter")?;
            if !letter.is_letter() {
                return Err(letter.is_not("a letter such as 'S' after the alignment"));
            }
        } else if mobile.scale == Scale::Rom && self.shape.head.length == STOCK_LENGTH && alignment == 2 {
            mobile.is_grouped = picker.number(picker.locate(3), "the group")? != 0;
        }
        Ok(())
    }

    /// Reads the dice, of which the first are the hit points and the last the damage.
    fn read_dice(&self, picker: &mut Picker, combat: &mut Combat) -> Parsed<()> {
        let Head { level_row, before_dice, dice, .. } = self.shape.head;
        for column in 0..before_dice {
            let word = picker.fields.row(level_row)[column];
            if !word.is_number() {
                return Err(word.is_not("numbers and then dice on the level's line"));
            }
        }
        // Either may be written as a plain number.
        let (hp, damage) = match dice {
            0 => return Ok(()),
            1 if before_dice > 3 => (before_dice - 1, before_dice),
            1 => (before_dice, before_dice + 1),
            _ => (before_dice, before_dice + dice.min(3) - 1),
        };
        combat.hp = Some(picker.dice((level_row, hp), "the hit dice")?);
        combat.damage = Some(picker.dice((level_row, damage), "the damage dice")?);
        for mana in hp + 1..damage {
            picker.optional((level_row, mana));
        }
        Ok(())
    }

    /// Returns the last row that it reads.
    fn read_dikus<'a>(
        &self,
        picker: &mut Picker<'_, 'a>,
        mobile: &mut Mobile<'a>,
        gold: Option<usize>,
        positions: Option<usize>,
    ) -> Parsed<usize> {
        let level_row = self.shape.head.level_row;
        self.read_dice(picker, &mut mobile.combat)?;
        mobile.combat.thac0 = picker.optional_number((level_row, self.level_column + 1));
        mobile.combat.ac = picker.optional_number((level_row, self.level_column + 2));
        if let Some(row) = gold {
            mobile.gold = picker.number((row, 0), "the gold")?;
            if picker.fields.row(row).len() > 1 {
                picker.number((row, 1), "the experience")?;
            }
        }
        let Some(row) = positions else { return Ok(gold.unwrap_or(level_row)) };
        picker.number((row, 0), "the position")?;
        // Envy has the race here.
        if !picker.word((row, 1), "the default position")?.is_string {
            mobile.position = Some(Code::Number(picker.number((row, 1), "the default position")?));
        }
        mobile.sex = Code::Number(picker.number((row, 2), "the sex")?);
        if mobile.scale == Scale::Smaug { read_smaugs_rows(picker, mobile, row) } else { Ok(row) }
    }

    fn read_roms_level_line<'a>(&self, picker: &mut Picker<'_, 'a>, mobile: &mut Mobile<'a>) -> Parsed<()> {
        let Head { level_row, before_dice, dice, .. } = self.shape.head;
        self.read_dice(picker, &mut mobile.combat)?;
        mobile.combat.hitroll = picker.optional_number((level_row, self.level_column + 1)).unwrap_or(0);
        if dice > 0
            && let Some(attack) = picker.optional((level_row, before_dice + dice))
        {
            mobile.attack = Code::of(attack.text);
        }
        Ok(())
    }

    fn read_without_dice<'a>(&self, picker: &mut Picker<'_, 'a>, mobile: &mut Mobile<'a>) -> usize {
        let sex = match self.shape.dialect {
            Dialect::Ack => (1, 1),
            Dialect::Dystopia => (2, 0),
            _ => return 1,
        };
        mobile.sex = Code::Number(picker.optional_number(sex).unwrap_or(0));
        picker.ignore(1, 6);
        if !picker.fields.row(2).first().is_some_and(Word::is_number) {
            return 1;
        }
        picker.ignore(2, 3);
        2
    }
}

/// Reads the lines of a complex mobile, which follow the positions. It returns the last of them.
fn read_smaugs_rows<'a>(picker: &mut Picker<'_, 'a>, mobile: &mut Mobile<'a>, positions: usize) -> Parsed<usize> {
    let is_fields = |row: usize| picker.fields.row(row).first().is_some_and(Word::is_number);
    let last_row = (positions + 1..).take_while(|&row| is_fields(row)).last().unwrap_or(positions);
    let row = positions + 4;
    if row <= last_row && picker.fields.row(row).len() >= 8 {
        mobile.combat.hitroll = picker.number((row, 0), "the hitroll")?;
        mobile.combat.damroll = picker.number((row, 1), "the damroll")?;
        mobile.traits = Traits {
            resistant: picker.flags((row, 3), "the resistances")?,
            immune: picker.flags((row, 4), "the immunities")?,
            vulnerable: picker.flags((row, 5), "the susceptibilities")?,
            offence: picker.flags((row, 6), "the attacks")?,
            defence: picker.flags((row, 7), "the defences")?,
        };
    }
    // The others hold attributes, saves, race and class, and then a fork's own line.
    for row in positions + 1..=last_row.min(positions + 5) {
        picker.ignore(row, 12);
    }
    Ok(last_row)
}

/// Returns the last row that it reads, if any.
fn read_roms_rows<'a>(
    picker: &mut Picker<'_, 'a>,
    mobile: &mut Mobile<'a>,
    [armour, traits, positions]: [Option<usize>; 3],
) -> Parsed<Option<usize>> {
    if let Some(row) = armour {
        // The fourth is against magic.
        let mut total = 0;
        for column in 0..3 {
            total += picker.number((row, column), "the armour classes")?.clamp(-1000, 1000);
        }
        picker.number((row, 3), "the armour classes")?;
        mobile.combat.ac = Some(total / 3);
    }
    if let Some(row) = traits {
        mobile.traits.offence = picker.flags((row, 0), "the offence")?;
        mobile.traits.immune = picker.flags((row, 1), "the immunities")?;
        mobile.traits.resistant = picker.flags((row, 2), "the resistances")?;
        mobile.traits.vulnerable = picker.flags((row, 3), "the vulnerabilities")?;
    }
    let Some(row) = positions else { return Ok(None) };
    picker.word((row, 0), "the position")?;
    mobile.position = Some(Code::of(picker.word((row, 1), "the default position")?.text));
    mobile.sex = Code::of(picker.word((row, 2), "the sex")?.text);
    let first_number = picker.fields.row(row).iter().skip(3).position(Word::is_number);
    mobile.gold = picker.number((row, 3 + first_number.unwrap_or(0)), "the wealth")?;
    // The form, the parts, the size and the material. A game that has dropped them may have a block here.
    let body = picker.fields.row(row + 1);
    let is_a_block = body.first().is_some_and(Word::is_letter) && body.iter().any(|word| word.is_string);
    if body.len() < 4 || is_a_block {
        return Ok(Some(row));
    }
    picker.ignore(row + 1, 4);
    Ok(Some(row + 1))
}

fn read_long_form<'a>(picker: &mut Picker<'_, 'a>, mobile: &mut Mobile<'a>) -> Parsed<usize> {
    let mut numbers = [0; wrapping::LONG_FORM];
    for (column, number) in numbers.iter_mut().enumerate() {
        *number = picker.number((1, column), "the long form")?;
    }
    let [_, _, _, _, _, least, most, ac, _, _, gold, _, _, position, sex, _, level, ..] = numbers;
    mobile.level = level;
    mobile.gold = gold;
    mobile.position = Some(Code::Number(position));
    mobile.sex = Code::Number(sex);
    mobile.combat.thac0 = Some(20 - level.saturating_sub(3).clamp(1, 1000));
    mobile.combat.ac = Some(ac);
    mobile.combat.hp = Some([1, most.saturating_sub(least).saturating_add(1), least.saturating_sub(1)]);
    mobile.combat.damage = Some([1, 6, 0]);
    Ok(1)
}
