//! Edits that change the size.

use super::cell_text::PlannedCell;
use super::outer_wall::Lines;
use super::plan::PlannedRow;
use super::{NOT_A_LOCATION, Plan, Refusal, refuse};
use crate::board::{Cell, Value, syntax};
use crate::format::{Field, Role};
use crate::text::wording::{count, quoted};

/// An index below `size`, or for an insert up to it.
fn index(at: i64, size: usize, is_insert: bool, what: &str) -> Result<usize, Refusal> {
    match usize::try_from(at) {
        Ok(at) if at < size + usize::from(is_insert) => Ok(at),
        _ => refuse(format!(
            "{NOT_A_LOCATION} There is no {what} {at}: the board has {}, numbered from 0.",
            count(size, what)
        )),
    }
}

impl Plan<'_> {
    /// The size that the rows have, where it is clear, since that is what the user sees.
    fn shape(&self) -> (usize, usize) {
        (self.board.common_width().filter(|_| !self.board.format.ragged).unwrap_or(self.board.width), self.rows.len())
    }

    /// Refuses a size that the format or the code around the board does not allow.
    fn check_may_become(&self, width: usize, height: usize) -> Result<(), Refusal> {
        if let Some(reason) = syntax::of(&self.board.format).size_is_kept_by()
            && (width, height) != (self.board.width, self.board.height)
        {
            return refuse(reason);
        }
        let layout = &self.board.format.layout;
        for (side, fixed, wanted) in [("width", layout.width, width), ("height", layout.height, height)] {
            if let Some(fixed) = fixed.filter(|&fixed| fixed != wanted) {
                return refuse(format!("The {side} is fixed at {fixed} in gridls.toml, so it cannot become {wanted}."));
            }
        }
        if width != height && layout.header.iter().chain(&layout.footer).any(|line| line.fields.contains(&Field::Size))
        {
            return refuse(format!("One number gives both sides of this board, so it cannot become {width}×{height}."));
        }
        let (old_width, old_height) = (self.shape().0, self.board.rows.len());
        let declared = self.board.literal.iter().flat_map(|literal| {
            [(&literal.declares_width, width != old_width), (&literal.declares_height, height != old_height)]
        });
        match declared.filter(|&(_, changes)| changes).find_map(|(declaration, _)| declaration.as_ref()) {
            Some(text) => refuse(format!(
                "The code gives this board's size in {}, which would then be wrong. Change the two together by hand.",
                quoted(text)
            )),
            None => Ok(()),
        }
    }

    pub(super) fn set_size(&mut self, width: usize, height: usize) -> Result<(), Refusal> {
        self.check_may_become(width, height)?;
        self.size = Some((width, height));
        Self::check_size(width, height)
    }

    fn empty_row(&mut self, width: usize) -> Result<PlannedRow, Refusal> {
        let mut cells = vec![self.empty()?; width];
        // In a collection a row of spaces ends the board, so another floor tile has to hold it open.
        cells[0] = self.visible_floor().unwrap_or(cells[0]);
        Ok(PlannedRow::New(cells))
    }

    /// In a collection, the floor to write where a space would not show.
    fn visible_floor(&self) -> Option<PlannedCell> {
        let format = &self.board.format;
        let visible = format.tiles.iter().position(|tile| tile.role == Role::Floor && tile.value != " ");
        visible.map(|index| PlannedCell::new(Value::of_tile(index))).filter(|_| syntax::of(format).hides_outer_spaces())
    }

    /// Makes each row that has grown to this width end in something that shows.
    fn show_last_column(&mut self, width: usize) {
        let Some(floor) = self.visible_floor().filter(|_| width > self.board.width) else { return };
        for y in 0..self.rows.len() {
            if self.get(width - 1, y).is_some_and(|value| self.values.text(value) == " ") {
                self.cells_mut(y)[width - 1] = floor;
            }
        }
    }

    pub(super) fn insert_row(&mut self, y: i64, keep_border: bool) -> Result<(), Refusal> {
        let (width, height) = self.shape();
        let y = index(y, height, true, "row")?;
        let lines = Lines { board: self.board, are_rows: true };
        let y = if keep_border { lines.inside_wall(y) } else { y };
        self.set_size(width, height + 1)?;
        let row = self.empty_row(width)?;
        self.rows.insert(y, row);
        for (x, wall) in if keep_border { lines.walls_to_continue(y) } else { Vec::new() } {
            self.put(y, x..x + 1, PlannedCell::new(wall))?;
        }
        self.move_given_places(|cell| (cell.y >= y as i64).then(|| cell.plus((0, 1))))?;
        self.change_walls(|walls| walls.insert_rows(y, 1));
        Ok(())
    }

    pub(super) fn delete_row(&mut self, y: i64) -> Result<(), Refusal> {
        let (width, height) = self.shape();
        self.rows.remove(self.require_row(y)?);
        self.set_size(width, height - 1)?;
        self.move_given_places(|cell| (cell.y > y).then(|| cell.plus((0, -1))))?;
        self.change_walls(|walls| walls.delete_rows(y as usize, 1));
        Ok(())
    }

    pub(super) fn insert_column(&mut self, x: i64, keep_border: bool) -> Result<(), Refusal> {
        let (width, height) = self.shape();
        let x = index(x, width, true, "column")?;
        let lines = Lines { board: self.board, are_rows: false };
        let x = if keep_border { lines.inside_wall(x) } else { x };
        self.set_size(width + 1, height)?;
        let empty = self.empty()?;
        (0..height).filter(|&y| x <= self.board.rows[y].len()).for_each(|y| self.cells_mut(y).insert(x, empty));
        for (y, wall) in if keep_border { lines.walls_to_continue(x) } else { Vec::new() } {
            self.put(y, x..x + 1, PlannedCell::new(wall))?;
        }
        self.show_last_column(width + 1);
        self.move_given_places(|cell| (cell.x >= x as i64).then(|| cell.plus((1, 0))))?;
        self.change_walls(|walls| walls.sideways(|walls| walls.insert_rows(x, 1)));
        Ok(())
    }

    pub(super) fn delete_column(&mut self, x: i64) -> Result<(), Refusal> {
        let (width, height) = self.shape();
        let x = index(x, width, false, "column")?;
        self.set_size(width - 1, height)?;
        (0..height).filter(|&y| x < self.board.rows[y].len()).for_each(|y| _ = self.cells_mut(y).remove(x));
        self.move_given_places(|cell| (cell.x > x as i64).then(|| cell.plus((-1, 0))))?;
        self.change_walls(|walls| walls.sideways(|walls| walls.delete_rows(x, 1)));
        Ok(())
    }

    pub(super) fn resize(&mut self, width: i64, height: i64) -> Result<(), Refusal> {
        let [width, height] = [width, height].map(|size| usize::try_from(size).unwrap_or(0));
        self.set_size(width, height)?;
        self.rows.truncate(height);
        let pads = !self.board.format.ragged || width > self.board.width;
        for y in 0..self.rows.len() {
            match self.len(y) {
                length if length > width => self.cells_mut(y).truncate(width),
                length if length < width && pads => {
                    self.filler().and_then(|filler| self.put(y, length..width, filler))?
                }
                _ => {}
            }
        }
        if self.rows.len() < height {
            let row = self.empty_row(width)?;
            self.rows.resize(height, row);
        }
        self.show_last_column(width);
        self.change_walls(|walls| walls.resize(width, height));
        Ok(())
    }

    /// Resizes in front of the last row and column, and draws the outer ring out along the new cells.
    pub(super) fn resize_inside(&mut self, width: i64, height: i64) -> Result<(), Refusal> {
        if self.walls.is_some() {
            return self.resize(width, height);
        }
        let (old_width, old_height) = self.shape();
        if width.min(height) < 3 || old_width.min(old_height) < 3 {
            return refuse("To keep its border, a board must be at least 3×3 before and after.");
        }
        let (width, height) = (width as usize, height as usize);
        self.set_size(width, height)?;
        let (empty, kept) = (self.empty()?, width.min(old_width) - 1);
        self.rows.drain(height.min(old_height) - 1..old_height - 1);
        let last = self.rows.len() - 1;
        for y in (0..=last).filter(|_| width != old_width) {
            // A short row of a ragged board keeps its own end.
            let Some(end) = self.len(y).checked_sub(1).filter(|&end| end >= kept) else { continue };
            let cells = self.cells_mut(y);
            let (edge, added) = (cells[end], if y == 0 || y == last { cells[end - 1] } else { empty });
            cells.truncate(kept);
            cells.resize(width - 1, added);
            cells.push(edge);
        }
        let corner = self.cells(last).last().copied().unwrap_or(empty);
        let wall = self.board.format.wall().map(|tile| self.value(&tile.value)).transpose()?;
        let is_walled = self.board.role(corner.value) == Role::Wall;
        let above = self.cells(last - 1).into_owned();
        let edge = |cell: Option<&PlannedCell>| wall.filter(|_| is_walled).or(cell.copied()).unwrap_or(empty);
        let mut cells = vec![empty; width];
        (cells[0], cells[width - 1]) = (edge(above.first()), edge(above.last()));
        self.rows.splice(last..last, std::iter::repeat_n(PlannedRow::New(cells), height - 1 - last));
        let moved = |at: i64, old: usize, new: usize| if at + 1 == old as i64 { new as i64 - 1 } else { at };
        self.move_given_places(|Cell { x, y }| {
            Some(Cell { x: moved(x, old_width, width), y: moved(y, old_height, height) })
        })
    }
}
