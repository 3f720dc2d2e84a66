//! Flips, turns and mirrors. Arrows turn with the cells, and a start or goal in the header moves with them.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::cell_text::PlannedCell;
use super::plan::PlannedRow;
use super::region::{Patch, Region};
use super::{Plan, Refusal, refuse};
use crate::board::{Board, Cell, Row, Value, numbers_beside};
use crate::format::{Field, Tile};
use crate::text::wording::quoted;
use crate::text::{Lines, Span, TextEdit};

#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    FlipX,
    FlipY,
    Rotate,
    Transpose,
}

/// A half of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Turn {
    pub fn swaps_sides(self) -> bool {
        matches!(self, Turn::Rotate | Turn::Transpose)
    }

    /// Where a cell of a rectangle of this size goes. In one of a single cell, that is how a direction turns.
    pub fn of(self, (x, y): (i64, i64), (width, height): (i64, i64)) -> (i64, i64) {
        match self {
            Turn::FlipX => (width - 1 - x, y),
            Turn::FlipY => (x, height - 1 - y),
            Turn::Rotate => (height - 1 - y, x),
            Turn::Transpose => (y, x),
        }
    }

    fn of_cell(self, board: &Board, cell: PlannedCell) -> Result<PlannedCell, Refusal> {
        let Some((tile, direction)) = board.tile(cell.value).and_then(|tile| Some((tile, tile.direction?.offset())))
        else {
            return Ok(cell);
        };
        let wanted = Some(self.of(direction, (1, 1)));
        let fits = |other: &Tile| other.role == tile.role && other.direction.map(|way| way.offset()) == wanted;
        match board.format.tiles.iter().position(fits) {
            _ if fits(tile) => Ok(cell),
            Some(index) => Ok(PlannedCell::new(Value::of_tile(index))),
            None => refuse(format!(
                "The tile {} cannot be turned: the legend has no {} that points the new way.",
                quoted(&tile.value),
                tile.role.name()
            )),
        }
    }

    /// The cells of a rectangle, turned.
    fn of_region(self, plan: &Plan, region: Region) -> Result<Patch, Refusal> {
        let size = (region.width, region.height);
        let (width, height) = if self.swaps_sides() { (size.1, size.0) } else { size };
        let mut patch = vec![vec![None; width as usize]; height as usize];
        for y in 0..region.height {
            let row = plan.texts.row(plan.board, (region.y + y) as usize);
            for (x, &cell) in (0..region.width).zip(row.iter().skip(region.x as usize)) {
                let (x, y) = self.of((x, y), size);
                patch[y as usize][x as usize] = Some(self.of_cell(plan.board, cell)?);
            }
        }
        Ok(patch)
    }
}

impl Plan<'_> {
    pub(super) fn turn(&mut self, turn: Turn) -> Result<(), Refusal> {
        let board = self.board;
        if board.common_width().is_none() && !board.format.ragged {
            return refuse("The rows differ in length. Mend them first, so that every cell has a place to go.");
        }
        let (width, height) = (board.rows.iter().map(Row::len).max().unwrap_or(0), board.rows.len());
        Self::check_size(width, height)?;
        if turn.swaps_sides() {
            self.set_size(height, width)?;
        }
        let filler = if board.common_width().is_none() { Some(self.filler()?) } else { None };
        let is_padding = |cell: PlannedCell| board.format.ragged && board.text_of(cell.value) == " ";
        let row = |(y, mut cells): (usize, Vec<Option<PlannedCell>>)| {
            while cells.pop_if(|cell| cell.is_none_or(is_padding)).is_some() {}
            let cells = cells.into_iter().filter_map(|cell| cell.or(filler)).collect();
            if y < height { PlannedRow::Changed(y, cells) } else { PlannedRow::New(cells) }
        };
        let whole = Region { x: 0, y: 0, width: width as i64, height: height as i64 };
        self.rows = turn.of_region(self, whole)?.into_iter().enumerate().map(row).collect();
        self.turn_given_places(turn, whole)?;
        self.change_walls(|walls| walls.turn(turn));
        Ok(())
    }

    pub(super) fn turn_region(&mut self, turn: Turn, region: Region) -> Result<(), Refusal> {
        region.require(self.board)?;
        if turn.swaps_sides() && region.width != region.height {
            return refuse(format!("Only a square can be turned in place, not {}×{}.", region.width, region.height));
        }
        self.turn_given_places(turn, region)?;
        self.copy_walls(region, Some(turn), region.corner());
        self.stamp(region.corner(), &turn.of_region(self, region)?)
    }

    /// A start or goal that the header puts in the half that is written over goes to its reflection.
    pub(super) fn mirror(&mut self, side: Side) -> Result<(), Refusal> {
        let (width, height) = (self.board.width as i64, self.board.height.min(self.rows.len()) as i64);
        let (turn, first, second) = match side {
            Side::Left | Side::Right => {
                let half = Region { x: 0, y: 0, width: width / 2, height };
                (Turn::FlipX, half, Region { x: width - width / 2, ..half })
            }
            Side::Top | Side::Bottom => {
                let half = Region { x: 0, y: 0, width, height: height / 2 };
                (Turn::FlipY, half, Region { y: height - height / 2, ..half })
            }
        };
        let (kept, replaced) = if matches!(side, Side::Left | Side::Top) { (first, second) } else { (second, first) };
        if kept.require(self.board).is_err() {
            return refuse(format!("A board of {width}×{height} has no such half to reflect."));
        }
        let reflection = |cell: Cell| Cell::default().plus(turn.of((cell.x, cell.y), (width, height)));
        self.move_given_places(|cell| replaced.contains(cell).then(|| reflection(cell)))?;
        self.copy_walls(kept, Some(turn), replaced.corner());
        self.stamp(replaced.corner(), &turn.of_region(self, kept)?)
    }

    fn turn_given_places(&mut self, turn: Turn, region: Region) -> Result<(), Refusal> {
        let turned = |cell: Cell| turn.of((cell.x - region.x, cell.y - region.y), (region.width, region.height));
        self.move_given_places(|cell| region.contains(cell).then(|| region.corner().plus(turned(cell))))
    }

    /// Rewrites the start and the goal that the header, the footer or a key beside the board gives, where `moved` has a new cell for them.
    pub(super) fn move_given_places(&mut self, moved: impl Fn(Cell) -> Option<Cell>) -> Result<(), Refusal> {
        let board = self.board;
        let (layout, header) = (&board.format.layout, &board.header);
        let place = |field: Field| {
            layout.header.iter().chain(&layout.footer).flat_map(|line| &line.fields).position(|&other| other == field)
        };
        let start = (&header.start, &board.format.keys.start, Field::StartX, Field::StartY);
        let goal = (&header.goal, &board.format.keys.goal, Field::GoalX, Field::GoalY);
        for (given, key, x, y) in [start, goal] {
            if let (None, Some(key)) = (given, key.as_deref().filter(|_| board.literal.is_some())) {
                return refuse(format!(
                    "The key {} beside this board cannot be read, so it could not follow its cell. Mend it first.",
                    quoted(key)
                ));
            }
            let Some((from, span)) = given else { continue };
            let Some(to) = moved(*from).filter(|to| to != from) else { continue };
            if let Some(spans) = key.as_deref().and_then(|key| numbers_beside(board, key)) {
                self.header_edits.extend(renumbered(board, spans, [to.x, to.y]));
            } else if place(x).is_some() {
                let numbers = if place(y) < place(x) { [to.y, to.x] } else { [to.x, to.y] };
                self.header_edits.extend(renumbered(board, numbers_at_ends(board, span), numbers));
            }
        }
        Ok(())
    }
}

fn numbers_at_ends(board: &Board, span: &Span) -> Vec<Span> {
    let (text, is_digit) = (board.text.text_at(span.clone()), |c: char| c.is_ascii_digit());
    let first = span.start..span.end - text.trim_start_matches(['+', '-']).trim_start_matches(is_digit).len();
    let last = span.start + text.trim_end_matches(is_digit).len()..span.end;
    vec![first, last]
}

/// Replaces the numbers where they differ.
fn renumbered(board: &Board, spans: Vec<Span>, numbers: [i64; 2]) -> Vec<TextEdit> {
    let differs = |(span, number): &(Span, i64)| board.text.text_at(span.clone()).parse() != Ok(*number);
    let changed = spans.into_iter().zip(numbers).filter(differs);
    changed.map(|(span, number)| TextEdit::replace(span, number.to_string())).collect()
}
