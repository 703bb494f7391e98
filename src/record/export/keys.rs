//! Finds the keys of an export that would otherwise be passed over in silence: misspelt ones, and repeated ones.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

/// The path to each key that is in `given` but not in `understood`, which is what was read, written out again.
pub fn unread(given: &Value, understood: &Value) -> Vec<Vec<String>> {
    let children: Vec<(String, &Value, Option<&Value>)> = match (given, understood) {
        (Value::Object(fields), _) => {
            fields.iter().map(|(key, value)| (key.clone(), value, understood.get(key))).collect()
        }
        (Value::Array(values), Value::Array(read)) => {
            // A set may come back shorter than it was given.
            let pairs = values.iter().zip(read);
            pairs.enumerate().map(|(index, (value, read))| (index.to_string(), value, Some(read))).collect()
        }
        _ => return Vec::new(),
    };
    let mut paths = Vec::new();
    for (key, value, read) in children {
        let below = match read {
            Some(read) => unread(value, read),
            None if is_empty_object(value) => Vec::new(),
            None => vec![Vec::new()],
        };
        for mut path in below {
            path.insert(0, key.clone());
            paths.push(path);
        }
    }
    paths
}

fn is_empty_object(value: &Value) -> bool {
    value.as_object().is_some_and(|fields| fields.is_empty())
}

/// Any JSON in which no object has the same key twice. A `Value` would keep only the last.
pub struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<UniqueKeys, D::Error> {
        deserializer.deserialize_any(UniqueKeys)
    }
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = UniqueKeys;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<UniqueKeys, A::Error> {
        let mut seen = BTreeSet::new();
        while let Some(key) = map.next_key::<String>()? {
            if let Some(key) = seen.replace(key) {
                return Err(de::Error::custom(format!("the key {key:?} is given twice")));
            }
            map.next_value::<UniqueKeys>()?;
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<UniqueKeys, A::Error> {
        while values.next_element::<UniqueKeys>()?.is_some() {}
        Ok(self)
    }

    fn visit_unit<E>(self) -> Result<UniqueKeys, E> {
        Ok(self)
    }

    fn visit_bool<E>(self, _: bool) -> Result<UniqueKeys, E> {
        Ok(self)
    }

    fn visit_i64<E>(self, _: i64) -> Result<UniqueKeys, E> {
        Ok(self)
    }

    fn visit_u64<E>(self, _: u64) -> Result<UniqueKeys, E> {
        Ok(self)
    }

    fn visit_f64<E>(self, _: f64) -> Result<UniqueKeys, E> {
        Ok(self)
    }

    fn visit_str<E>(self, _: &str) -> Result<UniqueKeys, E> {
        Ok(self)
    }
}
