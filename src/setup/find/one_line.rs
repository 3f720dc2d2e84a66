//! A level with no line breaks. Only the code knows where its rows end.

use std::path::{Path, PathBuf};

use super::found::{Layout, LevelFile};
use crate::board::Document;
use crate::format::config::Config;
use crate::setup::code::{Code, Passage, Sense, Spot};
use crate::setup::toml;

const FEWEST_CELLS: usize = 24;
const MOST_VALUES: usize = 24;

pub struct OneLine {
    pub path: PathBuf,
    text: String,
    cells: &'static str,
}

impl OneLine {
    pub fn find(path: &Path, text: &str) -> Option<Self> {
        let line = Some(text.trim_end_matches(['\r', '\n'])).filter(|line| !line.contains('\n'))?;
        let is_spaced = line.split_whitespace().count() * 4 > line.len() && !line.contains("  ");
        let cells = if line.matches(',').count() * 5 > line.len() {
            "csv"
        } else if is_spaced {
            "spaced"
        } else {
            "chars"
        };
        let found = Self { path: path.into(), text: text.into(), cells };
        let mut values = found.values();
        let count = values.len();
        values.sort_unstable();
        values.dedup();
        (count >= FEWEST_CELLS && (2..=MOST_VALUES.min(count / 6)).contains(&values.len())).then_some(found)
    }

    fn values(&self) -> Vec<&str> {
        let line = self.text.trim_end_matches(['\r', '\n']);
        match self.cells {
            "chars" => line.split_inclusive(|_| true).collect(),
            _ => line.split([',', ' ']).filter(|value| !value.is_empty()).collect(),
        }
    }

    /// Of the widths that the code divides by, or names, it takes the one at which most cells are like the one above.
    pub fn read(&self, code: &Code) -> Option<LevelFile> {
        let values = self.values();
        let divisors =
            code.spots().filter(|spot| spot.is("%")).filter_map(|it| code.number(Passage::expression(it.next())));
        let is_width = |name: Spot| name.senses().has_any(&[Sense::Columns, Sense::Width, Sense::Size]);
        let named = code.definitions.iter().filter(|it| is_width(it.name)).filter_map(|it| code.number_named(*it));
        let fits = |&width: &usize| width >= 4 && values.len() >= 3 * width && values.len().is_multiple_of(width);
        let sameness = |&width: &usize| {
            let above = values.iter().zip(&values[width..]).filter(|(above, below)| above == below).count();
            above * 1000 / (values.len() - width)
        };
        let widths =
            |numbers: &mut dyn Iterator<Item = f64>| numbers.map(|it| it as usize).filter(fits).max_by_key(sameness);
        let width = widths(&mut divisors.map(|it| it.value)).or_else(|| widths(&mut named.map(|it| it.value)))?;
        let layout = Layout { cells: Some(self.cells), flows_at: Some(width), ..Layout::default() };
        let mut file = LevelFile::new(&self.path, &self.text, layout);
        let config = Config::parse(&format!("[format.found]\n{}", toml::layout_keys(&[&file], false))).ok()?;
        file.boards =
            Document::new(self.text.as_str(), config.format("found").ok()?.clone()).boards.iter().cloned().collect();
        Some(file)
    }
}
