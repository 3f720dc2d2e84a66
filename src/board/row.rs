//! One row of a board: a scanned line, and where it stands in the text.

use std::sync::Arc;

use super::row_values::RowValues;
use super::scan::Scan;
use super::{Cell, Spelling, Value};
use crate::format::{Format, Role, Tile};

/// How many cells are listed as linked to one.
const MOST_LINKED: usize = 64;

#[derive(Clone, Debug)]
pub struct Row {
    pub(super) line: u32,
    /// Bytes from the start of the line to the row.
    pub(super) offset: u32,
    /// The scan's cells, less the padding past the board's width.
    pub(super) len: u32,
    /// These two are copied from the scan, so that a rule passes over the rows of a large board without looking into each.
    is_all_tiles: bool,
    may_be_miscased: bool,
    pub(super) scan: Arc<Scan>,
}

impl Row {
    pub(super) fn new(line: u32, offset: u32, len: u32, scan: Arc<Scan>) -> Self {
        Self { line, offset, len, is_all_tiles: scan.is_all_tiles, may_be_miscased: scan.miscased, scan }
    }

    pub fn line(&self) -> usize {
        self.line as usize
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// With all of its trailing spaces.
    pub fn written_len(&self) -> usize {
        self.scan.cells.len()
    }

    /// With none of them.
    pub fn solid_len(&self) -> usize {
        self.scan.solid()
    }

    pub fn cells(&self) -> &[Value] {
        &self.scan.cells[..self.len()]
    }

    pub fn get(&self, x: usize) -> Option<Value> {
        (x < self.len()).then(|| self.scan.cells.at(x))
    }

    /// The cells. Unlike [`Self::cells`], this leaves a long row as small as it was.
    pub fn to_vec(&self) -> Vec<Value> {
        let mut cells = vec![Value::of_tile(0); self.len()];
        self.translate(&mut cells, |value| value);
        cells
    }

    /// Fills `out`, which is no longer than the row, with what each cell means. It is cheaper than [`Self::cells`].
    pub fn translate<T: Copy>(&self, out: &mut [T], meaning: impl Fn(Value) -> T) {
        self.scan.cells.translate(out, meaning);
    }

    pub fn spelling(&self) -> Spelling {
        self.scan.spelling
    }

    /// Each value in the row and how often it occurs, without looking at the cells.
    pub fn counts(&self) -> impl Iterator<Item = (Value, usize)> {
        self.scan
            .counts
            .iter()
            .map(|&(value, count)| (value, count as usize - self.dropped(value)))
            .filter(|&(_, count)| count > 0)
    }

    pub fn count(&self, value: Value) -> usize {
        self.scan.count(value) - self.dropped(value)
    }

    fn dropped(&self, value: Value) -> usize {
        if self.len() < self.scan.cells.len() && self.scan.cells.at(self.len()) == value {
            self.scan.cells.len() - self.len()
        } else {
            0
        }
    }

    /// Bytes of white space before the row.
    pub fn indent(&self) -> usize {
        self.scan.lead as usize
    }

    pub fn is_all_tiles(&self) -> bool {
        self.is_all_tiles
    }

    pub fn may_be_miscased(&self) -> bool {
        self.may_be_miscased
    }

    /// Whether white space that is no cell stands before or after the row.
    pub fn has_margin(&self) -> bool {
        self.scan.lead > 0 || (self.scan.trail > 0 && !self.has_comment()) || self.len() < self.scan.cells.len()
    }

    pub fn has_comment(&self) -> bool {
        self.scan.comment.is_some()
    }

    /// Bytes from the start of the line to its comment.
    pub fn comment_start(&self) -> Option<usize> {
        self.scan.comment.map(|start| start as usize)
    }

    /// The cells of these rows whose value is wanted. Rows without one are not looked into.
    pub fn cells_where<'a>(
        rows: &'a [Row],
        wanted: impl Fn(Value) -> bool + Copy + 'a,
    ) -> impl Iterator<Item = Cell> + 'a {
        let rows =
            rows.iter().enumerate().filter(move |(_, row)| row.scan.counts.iter().any(|&(value, _)| wanted(value)));
        rows.flat_map(move |(y, row)| {
            let cells = row.to_vec().into_iter().enumerate();
            cells.filter(move |&(_, value)| wanted(value)).map(move |(x, _)| Cell::at(x, y))
        })
    }

    /// The cells of these rows that `tile` at `cell` is linked to. A teleporter leads to a landing where there is one.
    pub fn linked(rows: &[Row], format: &Format, cell: Cell, tile: &Tile) -> Vec<Cell> {
        let with = |role: Role| {
            let is_partner = move |other: &Tile| other.role == role && other.link == tile.link;
            let cells = Self::cells_where(rows, move |value| format.tiles.get(value.index()).is_some_and(is_partner));
            cells.filter(move |&other| other != cell)
        };
        let roles = tile.role.partners();
        let has_landing = tile.role == Role::Teleporter && with(Role::Landing).next().is_some();
        let roles = if has_landing { &roles[..1] } else { roles };
        roles.iter().flat_map(|&role| with(role)).take(MOST_LINKED).collect()
    }

    /// A row with these cells that stands in no text, for trying out a change.
    pub fn of_cells(cells: Vec<Value>) -> Self {
        let mut sorted = cells.clone();
        sorted.sort_unstable();
        let counts = sorted.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect();
        let len = cells.len() as u32;
        let scan = Scan {
            cells: RowValues::Values(cells.into()),
            counts,
            lead: 0,
            bytes: 0,
            trail: 0,
            comment: None,
            is_ignored: false,
            places: None,
            padding: 0,
            miscased: false,
            is_all_tiles: false,
            spelling: Spelling::Chars,
            fence: None,
        };
        Self::new(0, 0, len, Arc::new(scan))
    }

    /// Whether this is the very row of an earlier reading, which is cheaper to tell than equality.
    pub fn is_same(&self, other: &Row) -> bool {
        self.len == other.len && Arc::ptr_eq(&self.scan, &other.scan)
    }
}
