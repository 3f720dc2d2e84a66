//! The `[[override]]` tables: other severities for some files and boards.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use globset::Glob;
use indexmap::IndexMap;

use super::globs::Globs;
use crate::format::schema::OverrideTable;
use crate::format::{Code, Format, Severity};

#[derive(Debug, Default)]
pub struct Overrides {
    tables: Vec<OverrideTable>,
    groups: Vec<Group>,
    /// Each glob's place in `groups`.
    globs: Globs<usize>,
    /// By the name of the format. Files with the same effect share one, since a legend is costly to copy.
    made: Mutex<HashMap<(String, Effect), Arc<Format>>>,
}

/// The tables that have one glob, by their numbers.
#[derive(Debug, Default)]
struct Group {
    /// For each code, the last table without `names` that sets it.
    last_to_set: BTreeMap<Code, usize>,
    with_names: Vec<usize>,
}

/// What the tables do to one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effect {
    rules: BTreeMap<Code, Severity>,
    groups_with_names: Vec<usize>,
}

impl Overrides {
    pub fn new(parsed: Vec<(Vec<Glob>, OverrideTable)>) -> Self {
        let mut groups: IndexMap<Glob, Group> = IndexMap::new();
        let mut tables = Vec::new();
        for (number, (globs, table)) in parsed.into_iter().enumerate() {
            for glob in globs {
                let group = groups.entry(glob).or_default();
                if table.names.is_empty() {
                    group.last_to_set.extend(table.rules.keys().map(|&code| (code, number)));
                } else {
                    group.with_names.push(number);
                }
            }
            tables.push(table);
        }
        let globs = Globs::new(groups.keys().cloned().zip(0..));
        Self { tables, groups: groups.into_values().collect(), globs, made: Mutex::default() }
    }

    /// `None` where the tables leave the file as it is.
    pub fn effect_on(&self, path: &Path) -> Option<Effect> {
        let (mut effect, mut last_to_set) = (Effect::default(), BTreeMap::new());
        for &index in self.globs.matching(path) {
            let group = &self.groups[index];
            for (&code, &table) in &group.last_to_set {
                let last = last_to_set.entry(code).or_insert(table);
                *last = table.max(*last);
            }
            if !group.with_names.is_empty() {
                effect.groups_with_names.push(index);
            }
        }
        effect.rules = last_to_set.into_iter().map(|(code, table)| (code, self.tables[table].rules[&code])).collect();
        if effect == Effect::default() { None } else { Some(effect) }
    }

    /// `own` are the project's formats. Only those are known by their names.
    pub fn apply(&self, effect: &Effect, format: &Arc<Format>, own: &IndexMap<String, Arc<Format>>) -> Arc<Format> {
        if !own.get(&format.name).is_some_and(|own| Arc::ptr_eq(own, format)) {
            return self.make(effect, format, own);
        }
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        made.entry((format.name.clone(), effect.clone())).or_insert_with(|| self.make(effect, format, own)).clone()
    }

    fn make(&self, effect: &Effect, format: &Format, own: &IndexMap<String, Arc<Format>>) -> Arc<Format> {
        let mut format = format.clone();
        format.rules.extend(&effect.rules);
        if let Some(host) = format.host.as_mut().map(Arc::make_mut) {
            // The boards have these formats, and not the host's.
            for inner in host.claims.iter_mut().chain(&mut host.by_content).chain(&mut host.guess) {
                *inner = self.apply(effect, inner, own);
            }
            return Arc::new(format);
        }
        let mut numbers: Vec<usize> =
            effect.groups_with_names.iter().flat_map(|&group| &self.groups[group].with_names).copied().collect();
        numbers.sort_unstable();
        numbers.dedup();
        for OverrideTable { names, rules, .. } in numbers.into_iter().map(|number| &self.tables[number]) {
            format.named_rules.push(names, rules.clone().into_iter().collect());
        }
        Arc::new(format)
    }
}
