//! A file that holds levels, and what it takes to read them.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::board::detect::{self, Claiming};
use crate::board::{Board, Document, Row, Spelling};
use crate::format::Format;
use crate::format::config::Config;

pub struct LevelFile {
    pub path: PathBuf,
    pub text: String,
    /// Read with no legend.
    pub boards: Vec<Board>,
    pub layout: Layout,
    /// The numbers on each header line of the first board.
    pub header: Vec<Vec<i64>>,
    /// Patterns for the lines that are no rows.
    pub ignore: Vec<String>,
    /// In a host, the titles of the pictures that are no levels.
    pub other_titles: Vec<Option<String>>,
}

impl LevelFile {
    /// With its boards still to be read.
    pub fn new(path: &Path, text: &str, layout: Layout) -> Self {
        let (boards, header, ignore, other_titles) = Default::default();
        Self { path: path.into(), text: text.into(), boards, layout, header, ignore, other_titles }
    }

    /// Its text in one of this config's formats, whatever the globs say.
    pub fn read_as(&self, config: &Config, format: &Arc<Format>) -> Option<Document> {
        let host =
            detect::of_host(config, &self.path, Claiming { chosen: Some(format), ..Claiming::default() }).ok()?;
        Some(Document::new(self.text.as_str(), host.unwrap_or(format.clone())))
    }
}

/// Files of one format agree on all of this.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub is_host: bool,
    /// The value of `cells`, if one is needed.
    pub cells: Option<&'static str>,
    /// How many numbers each line has.
    pub header: Vec<usize>,
    pub footer: Vec<usize>,
    pub begin: Option<&'static str>,
    pub row_prefix: String,
    /// The width of a level that is on one line.
    pub flows_at: Option<usize>,
    pub cell_width: Option<usize>,
}

pub fn cells_key(spelling: Spelling) -> Option<&'static str> {
    match spelling {
        Spelling::Spaced => Some("spaced"),
        Spelling::Csv(_) => Some("csv"),
        Spelling::Array => None,
        _ => Some("chars"),
    }
}

/// How often each value occurs.
pub fn tally<'a>(boards: impl IntoIterator<Item = &'a Board>) -> HashMap<&'a str, usize> {
    let mut tally = HashMap::new();
    for board in boards {
        board
            .rows
            .iter()
            .flat_map(Row::counts)
            .for_each(|(value, count)| *tally.entry(board.text_of(value)).or_default() += count);
    }
    tally
}

/// The share of these cells whose value is in `legend`.
pub fn share_in(cells: &HashMap<&str, usize>, legend: &HashMap<&str, usize>) -> f64 {
    let known: usize = cells.iter().filter(|(value, _)| legend.contains_key(*value)).map(|(_, count)| count).sum();
    known as f64 / cells.values().sum::<usize>().max(1) as f64
}

/// A project's files, by their folders.
#[derive(Default)]
pub struct Folders(HashMap<PathBuf, BTreeSet<PathBuf>>);

impl Folders {
    pub fn add(&mut self, file: PathBuf) {
        self.0.entry(file.with_file_name("")).or_default().insert(file);
    }

    pub fn all(&self) -> impl Iterator<Item = &Path> {
        self.0.values().flatten().map(PathBuf::as_path)
    }

    /// The files in the folder of this one, in order.
    pub fn beside(&self, file: &Path) -> impl Iterator<Item = &PathBuf> {
        self.0.get(&file.with_file_name("")).into_iter().flatten()
    }
}

/// A file's folder and extension.
pub fn kind_of(path: &Path) -> (PathBuf, Option<OsString>) {
    (path.with_file_name(""), path.extension().map(ToOwned::to_owned))
}
