//! The severities that `[[override]]` gives to boards by their titles.

use std::collections::{BTreeMap, HashMap};

use super::host::is_named;
use super::{Code, Severity};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedRules {
    tables: Vec<BTreeMap<Code, Severity>>,
    /// Each name with its table, under its text up to the first wildcard. A title then meets only names that may match.
    by_start: HashMap<String, Vec<(String, usize)>>,
}

impl NamedRules {
    /// A later table wins over an earlier one.
    pub fn push(&mut self, names: &[String], rules: BTreeMap<Code, Severity>) {
        for name in names {
            let start = name.split(['*', '?']).next().unwrap_or_default();
            self.by_start.entry(start.into()).or_default().push((name.clone(), self.tables.len()));
        }
        self.tables.push(rules);
    }

    pub fn severity(&self, title: &str, code: Code) -> Option<Severity> {
        if self.tables.is_empty() {
            return None;
        }
        let starts = title.char_indices().map(|(end, _)| &title[..end]).chain([title]);
        let names = starts.filter_map(|start| self.by_start.get(start)).flatten();
        let setting = names.filter(|(_, table)| self.tables[*table].contains_key(&code));
        let last =
            setting.filter(|(name, _)| is_named(std::slice::from_ref(name), title)).map(|(_, table)| *table).max()?;
        Some(self.tables[last][&code])
    }
}
