//! Changing the help pages and the socials of a file.

use toml_edit::{Array, Item, RawString, Table, TableLike, Value};

use super::{Draft, replace};
use crate::area::Social;

impl Draft {
    /// The place of the first `[[help]]` that has the keyword.
    fn find_help(&mut self, keyword: &str) -> Result<usize, String> {
        let has_it = |table: &Table| strings_of(table, "keywords").any(|own| own.to_lowercase() == keyword);
        self.tables("help").iter().position(has_it).ok_or_else(|| "That page cannot be found in its file.".into())
    }

    /// A `[[help]]` as a file of the help folder would have it.
    pub fn help_page(&mut self, keyword: &str) -> Result<String, String> {
        let index = self.find_help(keyword)?;
        let page = self.tables("help").get(index).ok_or("That page has gone.")?;
        let text = page.get("text").and_then(Item::as_str).unwrap_or("");
        let keywords: Vec<&str> = strings_of(page, "keywords").collect();
        Ok(format!("# {}\n\n{}", keywords.join(", "), text.trim_start_matches('\n')))
    }

    /// Rewrites the `[[help]]` that has the keyword, or with no page takes it away.
    pub fn set_help(&mut self, keyword: &str, page: Option<(&[String], &str)>) -> Result<(), String> {
        let index = self.find_help(keyword)?;
        let tables = self.tables("help");
        match (tables.get_mut(index), page) {
            (Some(table), Some((keywords, text))) => {
                replace(table, "keywords", Array::from_iter(keywords).into());
                replace(table, "text", text.into());
            }
            _ => drop(tables.remove(index)),
        }
        Ok(())
    }

    /// Writes a social, or with none takes away that of the name. It is a `[[social]]` if it is `in_area`.
    pub fn set_social(&mut self, name: &str, in_area: bool, social: Option<&Social>) {
        let is_it =
            |table: &Table| table.get("name").and_then(Item::as_str).is_some_and(|own| own.eq_ignore_ascii_case(name));
        let written = self.0.iter().map(|(key, _)| key).find(|key| key.eq_ignore_ascii_case(name));
        let key = written.unwrap_or(name).to_owned();
        let Some(social) = social else {
            return if in_area { self.tables("social").retain(|table| !is_it(table)) } else { self.remove_table(&key) };
        };
        let table = if in_area {
            self.tables("social").iter_mut().find(|table| is_it(table)).map(|table| table as &mut dyn TableLike)
        } else {
            self.0.entry(&key).or_insert(Table::new().into()).as_table_like_mut()
        };
        let Some(table) = table else { return };
        for (key, lines) in [("alone", &social.alone[..]), ("target", &social.target), ("self", &social.on_self)] {
            if !strings_of(table, key).eq(lines.iter().map(String::as_str)) {
                replace(table, key, Array::from_iter(lines).into());
            }
        }
    }

    /// The comments at the top of the file belong to its first table, so they go to the one that is first then.
    fn remove_table(&mut self, key: &str) {
        let is_first = self.0.iter().next().is_some_and(|(first, _)| first == key);
        let Some(Item::Table(removed)) = self.0.remove(key) else { return };
        if is_first && let Some((_, Item::Table(next))) = self.0.iter_mut().next() {
            let [above, own] =
                [&removed, &*next].map(|table| table.decor().prefix().and_then(RawString::as_str).unwrap_or(""));
            let both = format!("{above}{}", own.trim_start());
            next.decor_mut().set_prefix(both);
        }
    }
}

fn strings_of<'a>(table: &'a dyn TableLike, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    table.get(key).and_then(Item::as_array).into_iter().flatten().filter_map(Value::as_str)
}
