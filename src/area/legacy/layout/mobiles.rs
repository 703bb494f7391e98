//! The layouts of mobiles.

use super::mobile_head::{Columns, Head, STOCK_LENGTH, TBA_LENGTH};
use super::opening::odd_strings;
use super::picker::Picker;
use super::{A_PATTERN, Layout, Opened, evidence, most, sound, wrapping};
use crate::area::legacy::dialect::{Dialect, Lineage};
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::{Fault, Parsed, Word};
use crate::area::legacy::written::{Code, Combat, Flags, Kind, Mobile, Scale, Traits};
use crate::text::words::{count, starts_with};

/// ROM's mobiles have their race as a fifth string.
const ROM_STRINGS: usize = 5;
/// The affects that ROT keeps among its shields: invisibility, sanctuary, and protection from evil and good.
const SHIELDS: u128 = 1 << 1 | 1 << 7 | 1 << 13 | 1 << 14;

/// Mends the line breaks of one list's mobiles, and leaves out those that lack what the others have.
pub fn tidied<'a>(mut records: Vec<Opened<'a>>, reader: &mut Reader) -> Vec<Opened<'a>> {
    for record in &mut records {
        wrapping::rewrap_to_stock(&mut record.fields, &wrapping::MOBILES);
        join_level_to_dice(record);
    }
    let Some((usual, strings)) =
        evidence::usual(records.iter().map(|record| (Head::of(&record.fields), record.strings.len())))
    else {
        return sound(records, Kind::Mobile, reader, |record| {
            lack(record, Head::of(&record.fields), record.strings.len())
        });
    };
    let model = records.iter().find(|record| Head::of(&record.fields) == usual);
    let usual_rows = model.map(|record| record.fields.lengths(usual.level_row)).unwrap_or_default();
    for record in &mut records {
        let own = Head::of(&record.fields);
        if own != usual && own.dice > 0 && usual.dice > 0 && own.dice_start() == usual.dice_start() {
            let level_line = record.fields.start_of(own.level_row + 1) - usual.length;
            record.fields.rewrap(&[&usual_rows[..], &[level_line]].concat());
        }
    }
    if reader.dialect.lineage() != Lineage::Circle && !reader.dialect.is_smaug() {
        wrap_like_the_others(&mut records, usual);
    }
    sound(records, Kind::Mobile, reader, |record| lack(record, usual, strings))
}

/// Gives the lines after the level's the lengths that they have in most of the records, where the fields are as many.
fn wrap_like_the_others(records: &mut [Opened], usual: Head) {
    let rows = usual.level_row + if usual.dice >= 3 { 5 } else { 3 };
    let Some(lengths) = evidence::usual(records.iter().map(|record| record.fields.lengths(rows))) else { return };
    let total = lengths.iter().sum();
    for record in records.iter_mut().filter(|record| Head::of(&record.fields) == usual) {
        let fields = &mut record.fields;
        let ends_a_line = (0..=fields.row_count()).any(|row| fields.start_of(row) == total);
        if ends_a_line && wrapping::end_after(fields, total) {
            fields.rewrap(&lengths);
        }
    }
}

/// Some games break the line between the level and the dice.
fn join_level_to_dice(record: &mut Opened) {
    let head = Head::of(&record.fields);
    if head.dice > 0 && head.before_dice == 0 && head.level_row >= 2 {
        let mut lengths = record.fields.lengths(head.level_row);
        lengths[head.level_row - 1] += record.fields.row(head.level_row).len();
        record.fields.rewrap(&lengths);
    }
}

/// What the mobile lacks, of what the usual one in its list has.
fn lack(record: &Opened, usual: Head, usual_strings: usize) -> Option<Fault> {
    let own = Head::of(&record.fields);
    let has_a_form = record.fields.row(0).iter().skip(2).any(|word| word.is_letter() && "SECVZ".contains(word.text));
    let is_long_form = record.fields.row(1).len() == wrapping::LONG_FORM;
    if own.level_row == 0 || (own.dice > 0 && own.before_dice == 0) {
        Some(record.fault(own.level_row, "expected the level, and then the dice, on a line after the flags"))
    } else if record.strings.len() != usual_strings {
        if own == usual { Some(odd_strings(record, usual_strings)) } else { None }
    } else if !is_long_form && own.before_dice + own.dice < usual.before_dice + usual.dice {
        let wanted = format!("{} and then {} dice", count(usual.before_dice, "number"), usual.dice);
        Some(record.fault(own.level_row, &format!("the level's line should have {wanted}, as the others here have")))
    } else if own.length < usual.length && !has_a_form {
        Some(record.fault(0, "the line of flags has fewer fields than the others here; one is lost"))
    } else {
        None
    }
}

/// Whether the row is ROM's line of two positions, the sex and the wealth.
pub fn starts_with_positions(row: &[Word]) -> bool {
    const POSITIONS: [&str; 9] = ["dead", "mort", "incap", "stun", "sleep", "rest", "sit", "fight", "stand"];
    let is_a_position = |word: &Word| POSITIONS.iter().any(|name| starts_with(word.text, name));
    row.len() >= 3 && is_a_position(&row[0]) && (is_a_position(&row[1]) || row.last().is_some_and(Word::is_number))
}

/// Whether the row is Diku's line of two positions and the sex. Envy has the race for the second position.
fn is_dikus_positions(row: &[Word]) -> bool {
    let is_a_position = |word: &Word| matches!(word.number(), Some(0..=20 | 100..=120));
    let [first, second, sex, ..] = row else { return false };
    is_a_position(first) && (is_a_position(second) || second.is_string) && matches!(sex.number(), Some(0..=3))
}

/// The lines that follow the level's.
#[derive(Clone, Copy)]
enum Rows {
    /// Merc, Circle and SMAUG have these too.
    Diku {
        gold: Option<usize>,
        positions: Option<usize>,
    },
    Rom {
        armour: Option<usize>,
        traits: Option<usize>,
        positions: Option<usize>,
    },
    /// ACK!MUD and Dystopia have no dice, and make everything from the level.
    NoDice,
    LongForm,
}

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

fn roms_rows(head: Head, group: &[Opened], reader: &mut Reader) -> Rows {
    let first = head.level_row + 1;
    let has = |row: usize, test: &dyn Fn(&[Word]) -> bool| most(group, |record| test(record.fields.row(row)));
    let by_words = [first + 2].into_iter().chain(first..first + 10).find(|&row| has(row, &starts_with_positions));
    let by_numbers = || (first + 2..first + 10).find(|&row| has(row, &|row| row.len() >= 4 && is_dikus_positions(row)));
    let Some(positions) = by_words.or_else(by_numbers) else {
        if group.len() < A_PATTERN {
            return Rows::Rom { armour: Some(first), traits: Some(first + 1), positions: Some(first + 2) };
        }
        reader.guess(
            "mobiles like this have no line of positions that we know, so their armour, sex and wealth are not read"
                .into(),
        );
        return Rows::Rom { armour: None, traits: None, positions: None };
    };
    if positions == first + 2 {
        return Rows::Rom { armour: Some(first), traits: Some(first + 1), positions: Some(positions) };
    }
    let long_rows: Vec<usize> = (first..positions).filter(|&row| has(row, &|row| row.len() >= 4)).collect();
    let armour = long_rows.iter().copied().find(|&row| has(row, &|row| row.iter().take(4).all(Word::is_number)));
    let traits = long_rows.last().copied().filter(|&row| Some(row) != armour);
    if long_rows.len() != 2 {
        reader
            .guess("mobiles like this have other lines than ROM's, so their armour and resistances are a guess".into());
    }
    Rows::Rom { armour, traits, positions: Some(positions) }
}

fn dikus_rows(head: Head, group: &[Opened], reader: &mut Reader) -> Rows {
    let first = head.level_row + 1;
    let has = |row: usize, test: &dyn Fn(&[Word]) -> bool| most(group, |record| test(record.fields.row(row)));
    let is_numbers = |row: &[Word]| row.len() >= 3 && row[0].is_number() && row[2].is_number();
    let like_positions: Vec<usize> = (first + 1..first + 4).filter(|&row| has(row, &is_dikus_positions)).collect();
    // A game's own line of small numbers looks like positions too, but most mobiles are awake.
    let is_awake = |row: &[Word]| {
        is_dikus_positions(row) && row[0].number() >= Some(5) && (row[0].text == row[1].text || row[1].is_string)
    };
    let awake: Vec<usize> =
        [first + 1, first, first + 2, first + 3].into_iter().filter(|&row| has(row, &is_awake)).collect();
    let surely = awake.first().copied();
    let is_as_stock = has(first, &|row| row.len() == 2) && has(first + 1, &|row| row.len() == 3 && is_numbers(row));
    let positions = match (surely, like_positions.first()) {
        (Some(row), _) => Some(row),
        (None, Some(&row)) if !is_as_stock => Some(row),
        _ if group.len() < A_PATTERN || has(first + 1, &is_numbers) => Some(first + 1),
        _ => None,
    };
    let above = first..positions.unwrap_or(first + 1);
    let gold = above.clone().find(|&row| has(row, &|row| row.len() >= 2)).or(above.clone().next());
    let is_one_of_several = awake.len() > 1 || (surely.is_none() && like_positions.len() > 1);
    if positions.is_none() || above.len() != 1 || is_one_of_several {
        reader.guess(
            "mobiles like this have other lines than Diku's, so their gold, position and sex are a guess".into(),
        );
    }
    let has_numbers = |&row: &usize| positions.is_some() || has(row, &|row| row.first().is_some_and(Word::is_number));
    Rows::Diku { gold: gold.filter(has_numbers), positions }
}

/// The level starts its line, unless the line has numbers to spare and starts with one that never changes.
fn level_column(head: Head, is_roms: bool, group: &[Opened]) -> usize {
    let spare = head.before_dice.saturating_sub(if is_roms { 2 } else { 3 });
    let varies = |&column: &usize| {
        let value = |record: &Opened| record.fields.row(head.level_row)[column].number();
        group.iter().any(|record| value(record) != value(&group[0]))
    };
    if spare == 0 { 0 } else { (0..=spare).find(varies).unwrap_or(0) }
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
            let line = format!("{} and {} dice", count(head.before_dice, "number"), head.dice);
            reader.guess(format!(
                "mobiles like this have {line} on their level's line, which no known server has. The level is taken \
                 to be field {field}; if it is another, say so in import.toml, as in: [fields] level = {field}"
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
