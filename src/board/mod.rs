//! Boards: the cells that a text holds under a format, and where each one is in that text.

mod appearance;
mod cell;
mod cell_set;
pub mod detect;
mod document;
pub mod escapes;
mod fact;
pub mod fault;
mod fit;
pub mod lattice;
pub mod likeness;
mod limits;
mod list;
pub mod literal;
mod load;
pub mod pack;
pub mod picture;
pub mod prose;
mod read;
mod row;
mod row_values;
pub mod run_length;
mod scan;
mod spelling;
pub mod syntax;
#[cfg(test)]
mod tests;
mod values;
mod walls;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use ropey::Rope;

pub use appearance::Appearance;
pub use cell::Cell;
pub use cell_set::CellSet;
pub use document::Document;
pub use fact::{Fact, Flaw, Header, StoredMoves};
pub use limits::{MAX_BYTES, MAX_CELLS, MAX_LINES, MAX_VALUES, too_large};
pub use list::differing;
pub use literal::Literal;
pub use prose::has_word;
pub use read::header::is_number;
pub use read::host::{Amount, Arithmetic, Kind as TokenKind, Tokens, tokens};
pub use read::host::{Variable, names_in, numbers_beside, variable, with_constants};
pub use row::Row;
pub use spelling::{QUOTES, Sheet, Spelling};
pub use syntax::Arrangement;
pub use values::{Value, Values};
pub use walls::{Wall, Walls};

use list::Shift;

use crate::format::{Code, Colour, Format, Role, Severity, Tile};
use crate::text::{Lines, Span, shifted, span_within};

#[derive(Clone, Debug)]
pub struct Board {
    pub text: Rope,
    pub format: Arc<Format>,
    pub values: Arc<Values>,
    /// Its place among the file's boards, from 0.
    pub index: usize,
    /// Two boards of a format with one key have the same text, and so the same faults and verdict.
    pub key: u64,
    pub title: Option<String>,
    /// The lines that belong to it, title and notes included.
    pub lines: Range<usize>,
    /// As declared, or else as the rows are. Rows may disagree with it.
    pub width: usize,
    pub height: usize,
    pub rows: Vec<Row>,
    pub header: Header,
    /// Another width was as common as the one chosen.
    pub width_is_tie: bool,
    pub arrangement: Arrangement,
    pub facts: Vec<Fact>,
    pub stored_moves: Vec<StoredMoves>,
    /// For a board in a host.
    pub literal: Option<Arc<Literal>>,
    /// For a maze with walls between its cells.
    pub walls: Option<Arc<Walls>>,
}

impl Board {
    /// This board, after its text has moved.
    fn moved(mut self, text: &Rope, shift: Shift) -> Self {
        self.text = text.clone();
        self.lines = shift.of_lines(&self.lines);
        self.rows.iter_mut().for_each(|row| row.line = row.line().wrapping_add_signed(shift.lines) as u32);
        self.header.shift(shift);
        self.facts.iter_mut().for_each(|fact| fact.shift(shift));
        self.stored_moves.iter_mut().for_each(|moves| moves.lines = shift.of_lines(&moves.lines));
        self
    }

    /// Where its first line starts.
    pub fn origin(&self) -> usize {
        self.text.line_to_byte(self.lines.start)
    }

    /// A start that the header or the format gives in numbers.
    pub fn given_start(&self) -> Option<Cell> {
        self.header
            .start
            .as_ref()
            .map(|(cell, _)| *cell)
            .or(self.format.start.map(|[x, y]| Cell { x: x.into(), y: y.into() }))
    }

    pub fn given_goal(&self) -> Option<Cell> {
        self.header
            .goal
            .as_ref()
            .map(|(cell, _)| *cell)
            .or(self.format.goal.map(|[x, y]| Cell { x: x.into(), y: y.into() }))
    }

    /// How many of the required items win, where that need not be all of them.
    pub fn need(&self) -> Option<usize> {
        self.header.need.as_ref().map(|(need, _)| *need).or(self.format.need.map(|need| need as usize))
    }

    /// What an `[[override]]` that names this board says of a code.
    pub fn overridden(&self, code: Code) -> Option<Severity> {
        self.format.named_rules.severity(self.title.as_deref()?, code)
    }

    pub fn severity(&self, code: Code) -> Severity {
        self.overridden(code).unwrap_or_else(|| self.format.severity(code))
    }

    /// Whether this rule is on. One that is off must not hide the fault that another would report.
    pub fn reports(&self, code: Code) -> bool {
        self.severity(code) != Severity::Off
    }

    /// Whether gridls.toml gives this rule a severity here.
    pub fn names_rule(&self, code: Code) -> bool {
        self.format.rules.contains_key(&code) || self.overridden(code).is_some()
    }

    pub fn has_tile(&self, wanted: impl Fn(&Tile) -> bool) -> bool {
        self.format.tiles.iter().any(&wanted)
            && self.rows.iter().flat_map(Row::counts).any(|(value, _)| self.tile(value).is_some_and(&wanted))
    }

    /// The cells that this one is linked to.
    pub fn linked(&self, cell: Cell) -> Vec<Cell> {
        self.tile_at(cell).map_or(Vec::new(), |tile| Row::linked(&self.rows, &self.format, cell, tile))
    }

    /// In a host, the text of its literal.
    pub fn literal_span(&self) -> Option<Span> {
        self.literal.as_ref().map(|literal| shifted(literal.span.clone(), self.origin()))
    }

    /// The cells that it has or declares, as a measure of what looking at all of it costs.
    pub fn area(&self) -> usize {
        self.cell_count().max(self.width.saturating_mul(self.height.max(self.rows.len())))
    }

    /// Whether it has every team's tile. Such a board has no one player.
    pub fn is_for_teams(&self) -> bool {
        let tiles = &self.format.private.team_tiles;
        !tiles.is_empty() && tiles.iter().all(|tile| self.count_text(tile) > 0)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width as i64).contains(&cell.x) && (0..self.height.min(self.rows.len()) as i64).contains(&cell.y)
    }

    /// `None` outside the board, and past the end of a short row.
    pub fn get(&self, cell: Cell) -> Option<Value> {
        self.written(cell).filter(|_| self.contains(cell))
    }

    /// The value of a cell that the text has, even outside the declared size.
    pub fn written(&self, cell: Cell) -> Option<Value> {
        self.rows.get(cell.y as usize)?.get(cell.x as usize)
    }

    /// The rows that start on one of these lines.
    pub fn rows_within(&self, lines: &RangeInclusive<usize>) -> Range<usize> {
        self.rows.partition_point(|row| row.line() < *lines.start())
            ..self.rows.partition_point(|row| row.line() <= *lines.end())
    }

    pub fn tile(&self, value: Value) -> Option<&Tile> {
        self.format.tiles.get(value.index())
    }

    pub fn tile_at(&self, cell: Cell) -> Option<&Tile> {
        self.tile(self.get(cell)?)
    }

    /// A value outside the legend is floor.
    pub fn role(&self, value: Value) -> Role {
        self.tile(value).map_or(Role::Floor, |tile| tile.role)
    }

    /// Where there is no cell there is void.
    pub fn role_at(&self, cell: Cell) -> Role {
        self.get(cell).map_or(Role::Void, |value| self.role(value))
    }

    pub fn colour(&self, value: Value) -> Colour {
        let text = self.text_of(value);
        let plain = || {
            if self.format.empty() == Some(text) || text.trim().is_empty() {
                Role::Floor.colour()
            } else {
                Colour::of_value(text)
            }
        };
        self.tile(value).map_or_else(plain, |tile| tile.colour)
    }

    pub fn text_of(&self, value: Value) -> &str {
        self.values.text(value)
    }

    pub fn texts(&self, y: usize) -> impl Iterator<Item = &str> {
        self.rows[y].cells().iter().map(|&value| self.text_of(value))
    }

    pub fn spelling(&self) -> Spelling {
        self.rows.first().map_or(Spelling::Chars, Row::spelling)
    }

    /// The rows that the text draws, so that each may be too short or too long. Values that flow have none.
    pub fn drawn_rows(&self) -> Range<usize> {
        if self.arrangement == Arrangement::Flowing { 0..0 } else { 0..self.rows.len() }
    }

    /// How many values there are, where they flow.
    pub fn value_count(&self) -> Option<usize> {
        self.facts.iter().find_map(|fact| if let Fact::ValueCount(count) = fact { Some(*count) } else { None })
    }

    pub fn cell_count(&self) -> usize {
        self.rows.iter().map(Row::len).sum()
    }

    /// The width that every row has, if they agree.
    pub fn common_width(&self) -> Option<usize> {
        let width = self.rows.first()?.len();
        self.rows.iter().all(|row| row.len() == width).then_some(width)
    }

    pub fn too_large(&self) -> Option<String> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::TooLarge { what, .. } => Some(too_large(what)),
            _ => None,
        })
    }

    /// The text of a size line that could not be read.
    pub fn malformed_size(&self) -> Option<Span> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::MalformedSize { span, is_missing: false, .. } => Some(span.clone()),
            _ => None,
        })
    }

    /// Whether the text is at least three characters, all of them tiles or else cells of this board.
    pub fn could_be_row(&self, text: &str) -> bool {
        let is_cell = |cell: &str| cell == " " || self.format.tile(cell).is_some() || self.count_text(cell) > 0;
        text.len() >= 3 && text.split_inclusive(|_| true).all(is_cell)
    }

    pub fn count(&self, value: Value) -> usize {
        self.rows.iter().map(|row| row.count(value)).sum()
    }

    /// How often each tile of the legend occurs.
    pub fn tile_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.format.tiles.len()];
        for (value, count) in self.rows.iter().flat_map(Row::counts) {
            if let Some(total) = counts.get_mut(value.index()) {
                *total += count;
            }
        }
        counts
    }

    /// The cells whose value is wanted, in reading order.
    pub fn cells_where<'a>(&'a self, wanted: impl Fn(Value) -> bool + Copy + 'a) -> impl Iterator<Item = Cell> + 'a {
        Row::cells_where(&self.rows, wanted)
    }

    pub fn tiles_where<'a>(&'a self, wanted: impl Fn(&Tile) -> bool + Copy + 'a) -> impl Iterator<Item = Cell> + 'a {
        self.cells_where(move |value| self.tile(value).is_some_and(wanted))
    }

    pub fn find<'a>(&'a self, text: &str) -> impl Iterator<Item = Cell> + use<'a> {
        self.value_of(text).into_iter().flat_map(|found| self.cells_where(move |value| value == found))
    }

    pub fn count_text(&self, text: &str) -> usize {
        self.value_of(text).map_or(0, |value| self.count(value))
    }

    /// Letter case counts here, even where the reader forgives it.
    fn value_of(&self, text: &str) -> Option<Value> {
        self.values.get(text).filter(|&value| self.text_of(value) == text)
    }

    /// The cells that are tiles typed in the other letter case, with their text.
    pub fn miscased(&self) -> impl Iterator<Item = (Cell, Span, &Tile)> {
        self.rows.iter().enumerate().filter(|(_, row)| row.may_be_miscased()).flat_map(move |(y, row)| {
            let places = self.places(y);
            let text = self.text.text_at(places.row.clone());
            (0..prose::start(self, y).unwrap_or(row.len())).filter_map(move |x| {
                let (tile, span) = (self.tile(row.get(x)?)?, places.cell(x));
                let written = text[span.start - places.row.start..span.end - places.row.start].trim_matches(' ');
                let span = shifted(span_within(&text, written), places.row.start);
                (written != tile.value && written.eq_ignore_ascii_case(&tile.value)).then_some((
                    Cell::at(x, y),
                    span,
                    tile,
                ))
            })
        })
    }

    /// The cells around `x` in row `y` that have its role.
    pub fn run_at(&self, x: usize, y: usize) -> Range<usize> {
        let cells = self.rows[y].cells();
        let alike = |value: &&Value| self.role(**value) == self.role(cells[x]);
        x - cells[..x].iter().rev().take_while(alike).count()..x + cells[x..].iter().take_while(alike).count()
    }

    /// The row's text, with any brackets or closing dot.
    pub fn row_span(&self, y: usize) -> Span {
        let row = &self.rows[y];
        shifted(0..row.scan.bytes as usize, self.text.line_start(row.line()) + row.offset as usize)
    }

    /// Where the cells of a row are. This can cost the row's length, so keep it for several cells.
    pub fn places(&self, y: usize) -> Places {
        let (row, span) = (&self.rows[y], self.row_span(y));
        let is_bytewise =
            matches!(row.spelling(), Spelling::Chars | Spelling::CharsWithSpaces) && span.len() == row.scan.cells.len();
        let spans = match &row.scan.places {
            Some(places) => Some(places.iter().map(|place| place.start as usize..place.end as usize).collect()),
            None => (!is_bytewise).then(|| row.spelling().spans(&self.text.text_at(span.clone()))),
        };
        Places { row: span, len: row.len(), spans }
    }

    /// The text of a cell, or the nearest place to where it would be.
    pub fn span_of(&self, cell: Cell) -> Span {
        match self.rows.len().checked_sub(1) {
            Some(last) => self.places((cell.y.max(0) as usize).min(last)).cell(cell.x.max(0) as usize),
            None => shifted(0..0, self.text.line_start(self.lines.start)),
        }
    }

    /// Pairs cells with their text, looking at each row once if they come row by row.
    pub fn with_spans(&self, cells: impl IntoIterator<Item = Cell>) -> impl Iterator<Item = (Cell, Span)> {
        let mut current: Option<(i64, Places)> = None;
        cells.into_iter().map(move |cell| {
            current.take_if(|(y, _)| *y != cell.y);
            let (_, places) = current.get_or_insert_with(|| (cell.y, self.places(cell.y as usize)));
            (cell, places.cell(cell.x as usize))
        })
    }

    /// The cell at a byte offset. Between cells and at a row's end, that is the one before.
    pub fn cell_at(&self, offset: usize) -> Option<Cell> {
        let line = self.text.byte_to_line(offset);
        let column = offset.saturating_sub(self.text.line_start(line));
        let after = self.rows.partition_point(|row| (row.line(), row.offset as usize) <= (line, column));
        let begins_line = |y: usize| self.rows.get(y).is_some_and(|row| row.line() == line);
        let y = match after.checked_sub(1) {
            Some(y) if begins_line(y) || offset <= self.row_span(y).end => y,
            _ if begins_line(after) && self.drawn_rows().contains(&after) => after,
            _ => return None,
        };
        if let Spelling::Walled(lattice) = self.rows[y].spelling() {
            let row = self.row_span(y);
            return Some(Cell::at(
                lattice.column_after(&self.text.text_at(row.start..offset.clamp(row.start, row.end))),
                y,
            ));
        }
        Some(Cell::at(self.places(y).index_at(offset)?, y))
    }
}

/// The text of each cell in one row.
pub struct Places {
    pub row: Span,
    len: usize,
    /// Relative to the row. `None` where each byte is a cell.
    spans: Option<Vec<Span>>,
}

impl Places {
    /// Past the last cell, this is the empty span after it.
    pub fn cell(&self, x: usize) -> Span {
        if x >= self.len {
            let end = self.len.checked_sub(1).map_or(self.row.start, |last| self.cell(last).end);
            return end..end;
        }
        shifted(self.spans.as_ref().map_or(x..x + 1, |spans| spans[x].clone()), self.row.start)
    }

    /// `cells` is not empty.
    pub fn run(&self, cells: Range<usize>) -> Span {
        let (first, last) = (self.cell(cells.start), self.cell(cells.end - 1));
        first.start.min(last.start)..first.end.max(last.end)
    }

    fn index_at(&self, offset: usize) -> Option<usize> {
        let offset = offset.saturating_sub(self.row.start);
        let x = self.spans.as_ref().map_or(offset, |spans| {
            let exact = spans.iter().position(|span| span.contains(&offset));
            exact.or_else(|| spans.iter().rposition(|span| span.start <= offset)).unwrap_or(0)
        });
        Some(x.min(self.len.checked_sub(1)?))
    }
}
