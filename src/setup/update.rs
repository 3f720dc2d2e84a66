//! Adding to a `gridls.toml` that is there already. Nothing that it says is changed.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;
use toml_edit::{DocumentMut, Item};

use super::find::{share_in, tally};
use super::toml::slashed;
use super::{Disk, Drafted, Table};
use crate::board::detect::{self, Claiming};
use crate::board::{Board, Document};
use crate::format::Format;
use crate::format::config::amend::{Amended, NOT_KNOWN};
use crate::format::config::{Config, FILE_NAME};
use crate::format::host::Language;
use crate::text::wording::{count, listed, quoted};

/// A level of a format has at least this share of its cells in the legend.
const KNOWN_SHARE: f64 = 0.85;
const FEWEST_CELLS: usize = 12;

/// For a file that no format takes in: what to do, if it looks like a level of one.
pub fn hint(config: &Config, path: &Path, text: &str) -> Option<String> {
    if Language::of(path).is_some() || !is_unclaimed(config, path) {
        return None;
    }
    let format = quoted(&home(config, path, text)?.name);
    Some(format!("This looks like a level of {format}, but {FILE_NAME} does not list it, so it is not checked."))
}

fn is_unclaimed(config: &Config, path: &Path) -> bool {
    !config.excludes(path) && config.claims(path).is_ok_and(|formats| formats.is_empty())
}

/// The format of the project's that reads this file as levels.
fn home<'a>(config: &'a Config, path: &'a Path, text: &str) -> Option<&'a Arc<Format>> {
    config.formats_of_kind(path).find(|format| {
        let boards = boards(config, format, path, text);
        let (cells, legend) = (tally(&boards), format.tiles.iter().map(|tile| (tile.value.as_str(), 1)).collect());
        let is_grid = boards.iter().any(|board| board.rows.len() > 2 && board.cell_count() >= FEWEST_CELLS);
        is_grid && cells.len() > 1 && share_in(&cells, &legend) >= KNOWN_SHARE
    })
}

fn boards(config: &Config, format: &Arc<Format>, path: &Path, text: &str) -> Vec<Board> {
    let is_claimed = !is_unclaimed(config, path);
    let claiming = Claiming { chosen: if is_claimed { None } else { Some(format) }, ..Claiming::default() };
    let host = detect::of_host(config, path, claiming).ok().flatten();
    let document = Document::new(text, host.unwrap_or(format.clone()));
    document.boards.iter().filter(|board| board.format.name == format.name).cloned().collect()
}

/// The new text, and a sentence for each addition. `fresh` is a draft made as if there were no such file.
pub fn update(text: &str, config: &Config, fresh: &Drafted, disk: &Disk) -> Result<(String, Vec<String>), String> {
    let mut updater =
        Updater { config, fresh, disk, amended: Amended::parse(text)?, joined: Vec::new(), summary: Vec::new() };
    let mut new_tables = String::new();
    let mut names = HashSet::from_iter(config.formats().map(|format| format.name.clone()));
    for table in &fresh.tables {
        let homeless = updater.add_files(table)?;
        if homeless.len() == table.paths.len() {
            new_tables += &updater.add_table(table, &mut names);
        } else {
            let advice = "It is unlike the other levels. Give it a format of its own.";
            updater.summary.extend(homeless.iter().map(|path| format!("{} was left out. {advice}", path.display())));
        }
    }
    for format in config.formats().filter(|format| format.has_legend()) {
        updater.add_values(format)?;
    }
    Ok((updater.amended.text_with(&new_tables), updater.summary))
}

struct Updater<'a> {
    config: &'a Config,
    fresh: &'a Drafted,
    disk: &'a Disk<'a>,
    amended: Amended,
    /// The files that have been added, each with the name of its format.
    joined: Vec<(&'a Path, &'a str)>,
    summary: Vec<String>,
}

impl<'a> Updater<'a> {
    /// Returns the new files that no format can read.
    fn add_files(&mut self, table: &'a Table) -> Result<Vec<&'a PathBuf>, String> {
        let (config, mut homeless) = (self.config, Vec::new());
        let of_sibling = table.paths.iter().find_map(|path| config.claims(path).ok()?.into_iter().next());
        let of_sibling = of_sibling.and_then(|format| config.format(&format.name).ok());
        for path in table.paths.iter().filter(|path| is_unclaimed(config, path)) {
            let text = (self.disk.read)(path).unwrap_or_default();
            let Some(format) = home(config, path, &text).or(of_sibling) else {
                homeless.push(path);
                continue;
            };
            self.amended.add_glob(&format.name, &globset::escape(&slashed(path)))?;
            self.joined.push((path, &format.name));
            self.summary.push(format!("{}: added {}", format.name, path.display()));
        }
        Ok(homeless)
    }

    /// Returns its text, under a name that is not taken.
    fn add_table(&mut self, table: &Table, names: &mut HashSet<String>) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", table.name));
        let name =
            [table.name.clone()].into_iter().chain(numbered).find(|name| !names.contains(name)).unwrap_or_default();
        names.insert(name.clone());
        self.summary.push(format!(
            "{name}: a new format for {}, such as {}",
            count(table.paths.len(), "file"),
            table.paths[0].display()
        ));
        table.text.replace(&format!("\n[format.{}", table.name), &format!("\n[format.{name}"))
    }

    fn add_values(&mut self, format: &Arc<Format>) -> Result<(), String> {
        let is_its = |path: &&Path| {
            let is_claimed =
                self.config.claims(path).is_ok_and(|all| all.iter().any(|other| other.name == format.name));
            (is_claimed && !self.config.excludes(path)) || self.joined.contains(&(path, &format.name))
        };
        let paths = BTreeSet::from_iter(self.disk.files.all().filter(is_its));
        let mut added = IndexSet::new();
        for path in paths {
            let boards = boards(self.config, format, path, &(self.disk.read)(path).unwrap_or_default());
            let unknown = tally(&boards).into_keys().filter(|value| format.tile(value).is_none() && !value.is_empty());
            for value in BTreeSet::from_iter(unknown) {
                if added.insert(quoted(value)) {
                    self.amended.add_tile(&format.name, value, self.drafted_tile(path, value))?;
                }
            }
        }
        if !added.is_empty() {
            self.summary.push(format!("{}: added {} to its tiles", format.name, listed(added, "and")));
        }
        Ok(())
    }

    fn drafted_tile(&self, path: &Path, value: &str) -> Item {
        let guessed =
            self.fresh.tables.iter().find(|table| table.paths.iter().any(|it| it == path)).and_then(|table| {
                let draft: DocumentMut = table.text.parse().ok()?;
                draft.get("format")?.get(&table.name)?.get("tiles")?.get(value).cloned()
            });
        guessed.unwrap_or_else(|| {
            let unknown = toml_edit::InlineTable::from_iter([("role", "unmodelled")]);
            Item::Value(toml_edit::Value::from(unknown).decorated(" ", format!("  {NOT_KNOWN}")))
        })
    }
}
