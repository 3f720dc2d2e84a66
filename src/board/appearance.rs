//! How a board is drawn, where that depends on the whole of it.

use std::collections::HashMap;

use super::{Board, Cell, CellSet, Row, Value};
use crate::format::{Border, Colour, Role};

pub struct Appearance<'a> {
    board: &'a Board,
    /// For a board that is only guessed, the values that look like its wall and its floor.
    wall: Option<Value>,
    floor: Option<Value>,
}

impl<'a> Appearance<'a> {
    pub fn of(board: &'a Board) -> Self {
        if !board.format.is_guess() {
            return Self { board, wall: None, floor: None };
        }
        // A level is walled in, or else it stands on its ground.
        let bottom = board.rows.last().and_then(|row| commonest(row.counts()));
        let wall = bottom.filter(|&value| !matches!(board.text_of(value), " " | "." | "0"));
        let floor = commonest(board.rows.iter().flat_map(Row::counts).filter(|&(value, _)| Some(value) != wall));
        Self { board, wall, floor }
    }

    /// The role that a value is drawn as. No verdict rests on it.
    pub fn role(&self, value: Value) -> Role {
        if Some(value) == self.wall { Role::Wall } else { self.board.role(value) }
    }

    pub fn colour(&self, value: Value) -> Colour {
        if Some(value) == self.wall || Some(value) == self.floor {
            self.role(value).colour()
        } else if self.board.format.is_guess() {
            self.board.colour(value).mixed_with(Colour(0xa8a8a8))
        } else {
            self.board.colour(value)
        }
    }

    /// Whether a value is mere ground, so that it needs no label.
    pub fn is_scenery(&self, value: Value) -> bool {
        Some(value) == self.wall || Some(value) == self.floor
    }

    /// The floor around an enclosed board's walls, which is only its margin.
    pub fn outside(&self) -> CellSet {
        let board = self.board;
        let mut outside = CellSet::new(&board.rows);
        if board.format.border != Border::Enclosed || !board.format.margin_is_floor() {
            return outside;
        }
        let is_floor = |cell: Cell| board.role_at(cell) == Role::Floor;
        let is_open_to_void = |cell: &Cell| cell.neighbours().iter().any(|&next| board.get(next).is_none());
        let mut pending: Vec<Cell> =
            board.tiles_where(|tile| tile.role == Role::Floor).filter(is_open_to_void).collect();
        while let Some(cell) = pending.pop() {
            let role = board.role_at(cell);
            if is_floor(cell) && outside.insert(cell) {
                pending.extend(cell.neighbours());
            } else if !matches!(role, Role::Floor | Role::Void) && !role.is_solid() {
                return self.indents();
            }
        }
        outside
    }

    /// Where the wall has a hole, only the spaces that start a row are surely outside it.
    fn indents(&self) -> CellSet {
        let mut indents = CellSet::new(&self.board.rows);
        for y in 0..self.board.rows.len() {
            for x in 0..self.board.texts(y).take_while(|&text| text == " ").count() {
                indents.insert(Cell::at(x, y));
            }
        }
        indents
    }
}

fn commonest(counts: impl Iterator<Item = (Value, usize)>) -> Option<Value> {
    let mut totals = HashMap::new();
    for (value, count) in counts {
        *totals.entry(value).or_insert(0) += count;
    }
    totals.into_iter().max_by_key(|&(value, total)| (total, value.index())).map(|(value, _)| value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::document;

    fn outside(text: &str) -> Vec<(i64, i64)> {
        let document = document("sokoban", text);
        Appearance::of(&document.boards[0]).outside().cells().map(|cell| (cell.x, cell.y)).collect()
    }

    #[test]
    fn the_margin_is_outside_on_every_side() {
        assert_eq!(outside(" ### ###\n##@### #\n# $.   #\n########\n"), [(0, 0), (4, 0)]);
        assert_eq!(outside(" ### ###\n##@# # #\n# $.   #\n########\n"), [(0, 0)]);
    }
}
