//! Rectangles of cells: reading them, and writing them somewhere else.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::cell_text::PlannedCell;
use super::{Plan, Refusal, not_a_location, refuse, stroke};
use crate::board::{Board, Cell};
use crate::text::wording::quoted;

/// A rectangle, by its top left cell and its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

/// Rows of cells. `None` is a cell that a short row lacks.
pub(super) type Patch = Vec<Vec<Option<PlannedCell>>>;

impl FromStr for Region {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split(',').map(|number| number.trim().parse()).collect::<Result<Vec<i64>, _>>().as_deref() {
            Ok(&[x, y, width, height]) => Ok(Self { x, y, width, height }),
            _ => Err("a region is four whole numbers with commas between, such as 1,1,3,2"),
        }
    }
}

impl Region {
    pub fn whole(board: &Board) -> Self {
        Self { x: 0, y: 0, width: board.width as i64, height: board.height as i64 }
    }

    pub fn corner(self) -> Cell {
        Cell { x: self.x, y: self.y }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.x..self.x + self.width).contains(&cell.x) && (self.y..self.y + self.height).contains(&cell.y)
    }

    /// Refuses a rectangle that is empty, or not all on the board.
    pub(super) fn require(self, board: &Board) -> Result<(), Refusal> {
        if self.width < 1 || self.height < 1 {
            return refuse(format!("A rectangle is at least 1×1, not {}×{}.", self.width, self.height));
        }
        let corners = [self.corner(), self.corner().plus((self.width - 1, self.height - 1))];
        match corners.into_iter().find(|&corner| !board.contains(corner)) {
            Some(outside) => Err(not_a_location(board, outside)),
            None => Plan::check_size((self.x + self.width) as usize, self.height as usize),
        }
    }

    /// Its values, with what pads a short row where the board has none.
    pub fn rows(self, board: &Board) -> Result<Vec<Vec<String>>, Refusal> {
        let mut plan = Plan::new(board)?;
        let patch = plan.patch(self)?;
        let mut text = |cell: Option<PlannedCell>| {
            let cell = cell.map_or_else(|| plan.filler(), Ok)?;
            Ok(plan.values.text(cell.value).to_string())
        };
        patch.into_iter().map(|row| row.into_iter().map(&mut text).collect()).collect()
    }
}

/// A row as `show` prints it and `paste` reads it.
pub fn joined(board: &Board, row: &[String]) -> String {
    row.join(if board.spelling().is_one_character() { "" } else { " " })
}

/// The values that are empty or hold a space, from the longest.
fn spaced_values(board: &Board) -> Vec<&str> {
    let on_board = board.rows.iter().flat_map(|row| row.counts()).map(|(value, _)| board.text_of(value));
    let all = on_board.chain(board.format.tiles.iter().map(|tile| &*tile.value)).chain(board.format.empty());
    let mut values: Vec<&str> = all.filter(|value| value.is_empty() || value.contains(' ')).collect();
    values.sort_unstable_by_key(|value| (std::cmp::Reverse(value.len()), *value));
    values.dedup();
    values
}

/// The cells of a line that [`joined`] wrote.
fn split(board: &Board, spaced: &[&str], line: &str) -> Vec<String> {
    if board.spelling().is_one_character() {
        return line.graphemes(true).map(String::from).collect();
    }
    if spaced.is_empty() || line.is_empty() {
        return line.split_whitespace().map(String::from).collect();
    }
    let (mut cells, mut rest) = (Vec::new(), Some(line));
    while let Some(text) = rest {
        let is_next =
            |value: &&str| text.strip_prefix(*value).is_some_and(|after| after.is_empty() || after.starts_with(' '));
        let known = spaced.iter().copied().find(is_next);
        let cell = known.unwrap_or_else(|| text.split(' ').next().unwrap_or_default());
        // Spaces that are no cell only line the columns up.
        if known.is_some() || !cell.is_empty() {
            cells.push(cell.into());
        }
        rest = text[cell.len()..].strip_prefix(' ');
    }
    cells
}

impl Plan<'_> {
    /// The board's own cells in a rectangle.
    fn patch(&self, region: Region) -> Result<Patch, Refusal> {
        region.require(self.board)?;
        let row = |y: i64| {
            let cells = self.texts.row(self.board, y as usize);
            (region.x..region.x + region.width).map(|x| cells.get(x as usize).copied()).collect()
        };
        Ok((region.y..region.y + region.height).map(row).collect())
    }

    /// Writes a patch over the cells from `corner`.
    pub(super) fn stamp(&mut self, corner: Cell, patch: &Patch) -> Result<(), Refusal> {
        let (width, height) = (patch.iter().map(Vec::len).max().unwrap_or(0) as i64, patch.len() as i64);
        Region { x: corner.x, y: corner.y, width, height }.require(self.board)?;
        for (y, row) in (corner.y as usize..).zip(patch) {
            for (x, &cell) in (corner.x as usize..).zip(row) {
                let cell = cell.map_or_else(|| self.filler(), Ok)?;
                let is_past_end = self.board.format.ragged && x >= self.len(y);
                if !(is_past_end && self.filler().is_ok_and(|filler| filler.value == cell.value)) {
                    self.put(y, x..x + 1, cell)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn clear_region(&mut self, region: Region) -> Result<(), Refusal> {
        let empty = self.empty()?;
        let cleared = |row: Vec<Option<PlannedCell>>| row.into_iter().map(|cell| cell.map(|_| empty)).collect();
        self.stamp(region.corner(), &self.patch(region)?.into_iter().map(cleared).collect())?;
        self.change_walls(|walls| walls.clear(region));
        Ok(())
    }

    pub(super) fn replace_in_region(&mut self, region: Region, old: &str, new: &str) -> Result<(), Refusal> {
        region.require(self.board)?;
        match Vec::from_iter(self.board.find(old).filter(|&cell| region.contains(cell))) {
            cells if cells.is_empty() => refuse(format!("No cell of this rectangle holds {}.", quoted(old))),
            cells => self.paint(&cells, new),
        }
    }

    pub(super) fn outline(&mut self, region: Region, text: &str) -> Result<(), Refusal> {
        region.require(self.board)?;
        let Region { x, y, width, height } = region;
        let rows = [y, y + height - 1].map(|y| (Cell { x, y }, width, 1));
        let columns = [x, x + width - 1].map(|x| (Cell { x, y }, 1, height));
        rows.into_iter().chain(columns).try_for_each(|(from, width, height)| self.fill(from, width, height, text))
    }

    pub(super) fn copy(&mut self, region: Region, to: Cell) -> Result<(), Refusal> {
        self.stamp(to, &self.patch(region)?)?;
        self.copy_walls(region, None, to);
        Ok(())
    }

    pub(super) fn shift(&mut self, region: Region, to: Cell) -> Result<(), Refusal> {
        self.clear_region(region)?;
        self.copy(region, to)?;
        self.move_given_places(|cell| region.contains(cell).then(|| cell.plus((to.x - region.x, to.y - region.y))))?;
        Ok(())
    }

    pub(super) fn paste(&mut self, corner: Cell, rows: &[Vec<String>], text: &str) -> Result<(), Refusal> {
        let spaced = spaced_values(self.board);
        let lines = text.lines().map(|line| split(self.board, &spaced, line));
        let rows: Vec<Vec<String>> = rows.iter().cloned().chain(lines).collect();
        let rows = &rows[..rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1)];
        if rows.is_empty() {
            return refuse("There are no cells to paste. Copy a rectangle first.");
        }
        let patch = rows.iter().map(|row| row.iter().map(|text| self.value(text).map(Some)).collect());
        let patch = patch.collect::<Result<Patch, Refusal>>()?;
        self.stamp(corner, &patch)
    }

    pub(super) fn line(&mut self, from: Cell, to: Cell, text: &str) -> Result<(), Refusal> {
        self.paint(&[from, to], text)?;
        self.paint(&stroke::line(from, to), text)
    }
}
